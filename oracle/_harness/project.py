"""The project file: the options of `check`, kept beside the code so that CI is one line."""

import re
from collections.abc import Collection

from oracle._core.document import Entry, read_document
from oracle._core.errors import quote, suggest
from oracle._harness.spelling import split_command
from oracle._specs.patterns import PROJECT_FILE


def read_project(options: Collection[str]) -> dict[str, tuple[list[str], Entry]]:
    """The words given for each option, and their place. A key may be plural, or have _ for -."""
    settings: dict[str, tuple[list[str], Entry]] = {}
    document = read_document(PROJECT_FILE, "project file")
    for key, entry in document.mapping().items():
        spelt = re.sub("[ _]", "-", key.lstrip("-"))
        name = spelt if spelt in options else spelt.removesuffix("s")
        if name not in options:
            raise entry.error(f"there is no option {quote(key)}; {suggest(spelt, options)}")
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
    return [word for each in (list(entry) or [entry]) for word in _texts(each)]


def _texts(entry: Entry) -> list[str]:
    """YAML reads an unquoted `gacha.cdf: 1e-8` as a mapping, so that is joined up again."""
    if isinstance(entry.value, dict):
        return [f"{key}: {text}" for key, each in entry.value.items() for text in _texts(each)]
    if isinstance(entry.value, list):
        return [text for each in entry for text in _texts(each)]
    return [entry.value] if entry.value is not None else []
