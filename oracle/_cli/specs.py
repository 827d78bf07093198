from collections.abc import Iterator
from typing import Any

import click
import yaml

from oracle._cli.terminal import say
from oracle._core.document import Entry
from oracle._specs.load import built_in_specs, load_spec, suite_settings
from oracle._specs.schema import editor_schema


@click.command()
@click.argument("reference", required=False, metavar="[SPEC]")
@click.option("--schema", is_flag=True, help="Print the JSON Schema of spec files, for an editor.")
def specs(reference: str | None, schema: bool) -> None:
    """List the built-in specs by operator and game, or show one with `extends` resolved."""
    if schema:
        click.echo(editor_schema(), nl=False)
        return
    for line in _listing() if reference is None else _resolved(reference):
        say(line)


def _listing() -> Iterator[str]:
    every = built_in_specs()
    yield from _operators_by_games([spec.id for spec in every])
    yield ""
    yield "Give one of these ids to --spec. For another house or game, write a spec of your own."
    yield ""
    width = max(len(spec.id) for spec in every)
    yield from (f"{spec.id:<{width}}  {spec.title}" for spec in every)


def _operators_by_games(ids: list[str]) -> Iterator[str]:
    """A spec belongs to the operator with whose key its name begins."""
    operators = {key: each.text() for key, each in suite_settings()["operators"].mapping().items()}
    pairs = [
        (game, name.partition("-")[0]) for game, _, name in (each.partition("/") for each in ids)
    ]
    games = dict.fromkeys(game for game, operator in pairs if operator in operators)

    def cell(game: str, operator: str) -> str:
        count = pairs.count((game, operator))
        return f"{count} specs" if count > 1 else "yes" if count else "-"

    rows = [
        ["", *operators.values()],
        *([game, *(cell(game, key) for key in operators)] for game in games),
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _resolved(reference: str) -> Iterator[str]:
    spec = load_spec(reference)
    yield f"# {spec.id}"
    rules = _plain(spec.document, keeps_none=False)
    rules.pop("extends", None)
    yield from yaml.safe_dump(
        rules, sort_keys=False, default_flow_style=None, width=100
    ).splitlines()


def _plain(entry: Entry, *, keeps_none: bool) -> Any:
    """A removed key goes, but `none` stays where it is a rule: no clamp, or no such bet."""
    if isinstance(entry.value, dict):
        return {
            key: _plain(each, keeps_none=keeps_none or each.name == "pay.table")
            for key, each in entry.value.items()
            if each or keeps_none or each.name == "min"
        }
    if isinstance(entry.value, list):
        return [_plain(each, keeps_none=keeps_none) for each in entry]
    return None if entry.value is None else str(entry.value)
