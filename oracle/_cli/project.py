"""Filling in a command's options from the project file."""

from typing import Any

import click
from click.core import ParameterSource

from oracle._core.errors import OracleError
from oracle._harness.project import read_project
from oracle._specs.patterns import PROJECT_FILE

_WAYS_IN = ("command", "template", "replies", "write_requests")
_OF_EXEC = ("unit", "reject_status")
_REPORTS = ("json_path", "junit", "html")


def with_project(context: click.Context) -> dict[str, Any]:
    """The command's values. The file is read only where they lack specs or an implementation."""
    values = dict(context.params)
    has_way_in = any(values[name] for name in _WAYS_IN)
    if (values["references"] and has_way_in) or not PROJECT_FILE.is_file():
        return values
    parameters = {each.opts[0].lstrip("-"): each for each in context.command.params}
    overruled = (*_WAYS_IN, *_OF_EXEC) * has_way_in + _REPORTS * bool(values["write_requests"])
    if (new_list := values["write_known_failures"]) and not new_list.exists():
        overruled += ("known_failures",)  # the project may name the list that is being started
    for option, (words, entry) in read_project(parameters).items():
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
