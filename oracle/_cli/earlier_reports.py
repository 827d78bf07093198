"""Withdrawing the reports of an earlier run, so that none stands for a run that did not finish."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import click

from oracle._cli.project import reports_of_project
from oracle._cli.terminal import USAGE
from oracle._core.files import is_writable_file, opening_of, write_whole

_WHY = "The last run of odds-oracle has not finished. It was stopped, refused, or is still going."


def _unfinished_json() -> str:
    head = {"format": None, "oracle_version": version("odds-oracle"), "verdict": "unfinished"}
    return json.dumps(head | {"exit_status": USAGE, "summary": _WHY})


def _unfinished_junit() -> str:
    counts = 'name="odds-oracle" tests="1" failures="0" errors="1" time="0.000"'
    return (
        f'<?xml version="1.0" encoding="utf-8"?>\n<testsuites {counts}><testsuite {counts}>'
        '<testcase classname="odds-oracle" name="the run finished" time="0.000">'
        f'<error message="{_WHY}"/></testcase></testsuite></testsuites>'
    )


def _unfinished_html() -> str:
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">'
        f'<meta name="generator" content="odds-oracle"><title>Unfinished</title><p>{_WHY}</html>'
    )


class _ReportForm(NamedTuple):
    """A pattern that only our own finished reports open with, and what takes their place."""

    sign: bytes
    unfinished: Callable[[], str]


_FORMS = {
    "json_path": _ReportForm(rb'\A\{\s*"format": \d+,\s*"oracle_version":', _unfinished_json),
    "junit": _ReportForm(rb'<property name="manifest_sha256"', _unfinished_junit),
    "html": _ReportForm(rb'<meta name="generator" content="odds-oracle">', _unfinished_html),
}
"""Each form of report, by the name of the option that asks for it."""


def withdraw_earlier_reports(command: click.Command, words: Sequence[str]) -> None:
    """Marks as unfinished each report of ours that these words would have the command replace.

    It runs before the words are checked, and needs no handler, so it holds for a usage error and
    for SIGKILL alike. A file that cannot be read or written is left for the command to refuse.
    """
    for name, path in _reports_named(command, words):
        with suppress(OSError, ValueError):
            if is_writable_file(path) and re.search(_FORMS[name].sign, opening_of(path)):
                write_whole(path, f"{_FORMS[name].unfinished()}\n".encode())


def _reports_named(command: click.Command, words: Sequence[str]) -> Iterator[tuple[str, Path]]:
    context = click.Context(
        command,
        click.get_current_context(),
        resilient_parsing=True,
        ignore_unknown_options=True,
    )
    parsed, _, given = command.make_parser(context).parse_args(list(words))
    if command.get_help_option(context) in given:
        return
    typed = {each.name: _texts(parsed.get(each.name or "")) for each in command.params if each.name}
    named = reports_of_project(typed) if command.name == "check" else {}
    for name in _FORMS:
        for text in typed.get(name) or named.get(name, []):
            yield name, Path(text)


def _texts(value: Any) -> list[str]:
    """An option's words. Click has several ways to say that there are none."""
    values = value if isinstance(value, list | tuple) else [value]
    return [each for each in values if isinstance(each, str)]
