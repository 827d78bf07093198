"""The project file: the options of `check`, kept beside the code so that CI is one line."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

import click
from click.core import ParameterSource

from oracle._core.document import Entry, read_document
from oracle._core.errors import OracleError, quote, suggest
from oracle._harness.plain_text import split_command
from oracle._specs.patterns import PROJECT_FILE

_IMPLEMENTATION = ("command", "template", "replies", "write_requests")
_EXEC_SETTINGS = ("unit", "reject_status")
_REPORTS = {"json": "json_path", "junit": "junit", "html": "html"}
"""The name that the command has for each option that asks for a report."""


def with_project(context: click.Context) -> dict[str, Any]:
    """The command's options, filled in from the file if they lack specs or an implementation."""
    values = dict(context.params)
    if not _is_project_read(values):
        return values
    parameters = {each.opts[0].lstrip("-"): each for each in context.command.params}
    overruled: list[str] = []
    if _has_implementation(values):
        overruled += (*_IMPLEMENTATION, *_EXEC_SETTINGS)
    if values["write_requests"]:
        overruled += _REPORTS.values()
    if (new_list := values["write_known_failures"]) and not new_list.exists():
        overruled.append("known_failures")  # the project may name the list that is being started
    for option, (words, entry) in _read_project(parameters).items():
        parameter = parameters[option]
        name = str(parameter.name)
        if name in overruled or context.get_parameter_source(name) != ParameterSource.DEFAULT:
            continue
        takes_many = parameter.multiple or parameter.nargs < 0
        if not takes_many and len(words) != 1:
            raise entry.error(f"{option} takes one value")
        try:
            values[name] = parameter.process_value(context, words if takes_many else words[0])
        except click.BadParameter as error:
            raise entry.error(f"{option}: {error.message}") from None
        except OracleError as error:
            raise entry.error(f"{option}: {error}") from None
    return values


def specs_of_project() -> list[str]:
    """The specs that the file lists, for a command that takes nothing else from it."""
    keys = read_document(PROJECT_FILE, "project file").mapping() if PROJECT_FILE.is_file() else {}
    entries = (entry for key, entry in keys.items() if _option_named(key, ["spec"]) == "spec")
    if listed := [text for entry in entries for text in _texts(entry)]:
        return listed
    raise OracleError(f"name a spec: give --spec, or list specs in {PROJECT_FILE}")


def reports_of_project(typed: Mapping[str, Any]) -> dict[str, list[str]]:
    """The reports that the file would add to these options, whatever else is wrong with it."""
    found = {}
    if _is_project_read(typed) and not typed["write_requests"]:
        with suppress(OracleError, OSError):
            for key, entry in read_document(PROJECT_FILE, "project file").mapping().items():
                if name := _REPORTS.get(_option_named(key, _REPORTS)):
                    found[name] = _texts(entry)
    return found


def _has_implementation(typed: Mapping[str, Any]) -> bool:
    return any(typed[name] for name in _IMPLEMENTATION)


def _is_project_read(typed: Mapping[str, Any]) -> bool:
    return not (typed["references"] and _has_implementation(typed)) and PROJECT_FILE.is_file()


def _option_named(key: str, options: Collection[str]) -> str:
    """The option that a key stands for. A key may be plural, or have _ for -."""
    spelt = re.sub("[ _]", "-", key.lstrip("-"))
    return spelt if spelt in options else spelt.removesuffix("s")


def _read_project(options: Collection[str]) -> dict[str, tuple[list[str], Entry]]:
    """The words given for each option, and their place."""
    settings: dict[str, tuple[list[str], Entry]] = {}
    document = read_document(PROJECT_FILE, "project file")
    for key, entry in document.mapping().items():
        name = _option_named(key, options)
        if name not in options:
            raise entry.error(f"there is no option {quote(key)}; {suggest(name, options)}")
        if name in settings:
            raise entry.error(f"{name} is already given at {settings[name][1].place}")
        if entry:
            settings[name] = _words(name, entry), entry
    return settings


def _words(name: str, entry: Entry) -> list[str]:
    if name == "command" and isinstance(entry.value, str):
        try:
            return split_command(entry.value)
        except ValueError as error:
            raise entry.error(f"command cannot be split into words: {error}") from None
    return [word for each in list(entry) or [entry] for word in _texts(each)]


def _texts(entry: Entry) -> list[str]:
    """An entry's texts. YAML reads an unquoted `gacha.cdf: 1e-8` as a mapping, which is undone."""
    if isinstance(entry.value, dict):
        return [f"{key}: {text}" for key, each in entry.value.items() for text in _texts(each)]
    if isinstance(entry.value, list):
        return [text for each in entry for text in _texts(each)]
    return [entry.value] if entry.value is not None else []
