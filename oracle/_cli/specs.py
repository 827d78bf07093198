"""`specs`: listing specs, and showing one."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, cast

import click
import yaml

from oracle._cli.references import all_specs
from oracle._cli.terminal import SPEC_HELP, say
from oracle._core.document import Entry
from oracle._rules.spec import Family, Spec
from oracle._specs.load import built_in_specs, effective_document, suite_settings
from oracle._specs.schema import editor_schema

if TYPE_CHECKING:
    from oracle._rules.gacha.spec import GachaSpec


@click.command()
@click.argument("reference", required=False, metavar="[SPEC]")
@click.option("--spec", "references", multiple=True, metavar="SPEC", help=SPEC_HELP)
@click.option("--schema", is_flag=True, help="Print the JSON Schema of spec files, for an editor.")
def specs(reference: str | None, references: tuple[str, ...], schema: bool) -> None:
    """List the built-in specs by operator and game, or show one with `extends` resolved.

    A pattern that matches several specs lists them.
    """
    if schema:
        click.echo(editor_schema(), nl=False)
        return
    match all_specs(references if reference is None else (reference, *references)):
        case []:
            lines = _overview()
        case [spec]:
            lines = _resolved(spec)
        case several:
            lines = _titles(several)
    for line in lines:
        say(line)


def _overview() -> Iterator[str]:
    every = built_in_specs()
    yield from _operators_by_games([spec.id for spec in every])
    yield ""
    yield "Give one of these ids to --spec. For another house or game, write a spec of your own."
    yield ""
    yield from _titles(every)


def _titles(listed: Sequence[Spec]) -> Iterator[str]:
    width = max(len(spec.id) for spec in listed)
    return (f"{spec.id:<{width}}  {spec.title}" for spec in listed)


def _operators_by_games(ids: list[str]) -> Iterator[str]:
    """A table of who offers each game. A spec's name begins with its operator's key."""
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


def _resolved(spec: Spec) -> Iterator[str]:
    yield f"# {spec.id}"
    rules = _plain(effective_document(spec), keeps_none=False)
    yield from yaml.safe_dump(
        rules, sort_keys=False, default_flow_style=None, width=100, allow_unicode=True
    ).splitlines()
    if spec.family is Family.GACHA:
        from oracle._families.gacha.meanings import counter_meanings

        for name, meaning in counter_meanings(cast("GachaSpec", spec)).items():
            yield f"# The counter {name} is {meaning}."


def _plain(entry: Entry, *, keeps_none: bool) -> Any:
    """An entry as plain data. A removed key goes, but `none` stays where it is a rule."""
    if isinstance(entry.value, dict):
        return {
            key: _plain(each, keeps_none=keeps_none or each.name == "pay.table")
            for key, each in entry.value.items()
            if each or keeps_none or each.name in ("min", "pay")
        }
    if isinstance(entry.value, list):
        return [_plain(each, keeps_none=keeps_none) for each in entry]
    return None if entry.value is None else str(entry.value)
