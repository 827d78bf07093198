"""Inputs by name, and values as plain text, for whatever does not speak JSON."""

import json
import os
import re
import shlex
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from oracle._rules.compare import Shape
from oracle._vectors.model import Case

_LEADING_ZEROS = re.compile(r"^0+(?=[0-9]+$)")
_SEPARATORS = re.compile(r"[\n,;|\[\](){}]")
_INNERMOST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")


def named_inputs(case: Case) -> dict[str, Any]:
    """Each input, with the defaults that the case leaves out. Nested ones have dotted names."""
    return dict(_walk(case.defaults, "")) | dict(_walk(case.input, ""))


def _walk(values: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
    for name, value in values.items():
        yield prefix + name, value
        if isinstance(value, Mapping):
            yield from _walk(value, f"{prefix}{name}.")
        elif isinstance(value, list) and value and isinstance(value[0], Mapping):
            # Under a list of objects, a name stands for the list of all their values.
            gathered: dict[str, list[Any]] = defaultdict(list)
            for inner, each in (pair for e in value for pair in _walk(e, f"{prefix}{name}.")):
                gathered[inner].append(each)
            yield from gathered.items()


def with_plain_nonce(input: Mapping[str, Any]) -> dict[str, Any]:
    """The input without its nonce's leading zeros, for code that is called directly."""
    plain = dict(input)
    if isinstance(nonce := plain.get("nonce"), str):
        plain["nonce"] = _LEADING_ZEROS.sub("", nonce)
    return plain


def spelled(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def as_argument(value: Any) -> str:
    """A value as one argument: a flat list joined by commas, and anything nested as JSON."""
    if isinstance(value, list) and not any(isinstance(each, list | dict) for each in value):
        return ",".join(map(spelled, value))
    return "" if value is None else spelled(value)


def read_printed(printed: str, shape: Shape) -> Any:
    """What a program printed, as JSON of that shape. Any brackets, quotes and separators do."""
    if shape.depth == 2:
        rows = _INNERMOST.findall(printed) or re.split(r"\s*[\n;|]\s*", printed.strip(" ;|"))
        if rows == [printed] and ", " not in printed:  # one line, such as "0,1 2,3"
            rows = printed.split()
        return [_values(row, shape) for row in rows]
    if shape.depth == 1:
        return _values(printed, shape)
    if shape.values == "flag":
        return {"true": True, "false": False}.get(printed.lower(), printed)
    return printed.strip('"')


def _values(text: str, shape: Shape) -> list[str]:
    """The values of one list. Among labels, a space separates only where nothing else does."""
    values = [value.strip() for value in _SEPARATORS.split(text) if value.strip()]
    is_quoted = text.strip("[( ").startswith(("'", '"'))
    if shape.values != "text" or (len(values) == 1 and not is_quoted):
        values = [word for value in values for word in value.split()]
    return [value.strip("\"'") for value in values]


def split_command(command: str) -> list[str]:
    """A command's words, as a shell would split them. On Windows a backslash belongs to a path."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    lexer.escape = "" if os.name == "nt" else lexer.escape
    return list(lexer)
