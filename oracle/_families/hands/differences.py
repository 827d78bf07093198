"""Other rules that wrong answers suggest, and how often two specs play a round differently."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations
from typing import Any

from oracle._core.numbers import input_text
from oracle._diagnosis.diff.rounds import Share
from oracle._families.draws import differences as draws
from oracle._families.draws.picking_parameters import picking
from oracle._families.hands.plan import HandPlan
from oracle._families.money import parameters as money
from oracle._fitting.constants import Clues, choices, leaves, solved, to_digits, value_at
from oracle._fitting.observation import number
from oracle._fitting.suspects import Path, Suspect
from oracle._rules.fields import Values
from oracle._rules.hands.spec import HandSpec
from oracle._rules.source.seeds import Round
from oracle._specs import keys
from oracle._specs.readers import schema_of
from oracle._vectors.drafts import scramble

_SHARED_KEYS = ("seeds", "draw", "outcome", "payout", "multiplier", "arithmetic", "assumptions")
_USUAL_DECKS = ("1", "2", "4", "6", "8")
_ANSWERS_READ = 12


def parameters(clues: Clues[HandSpec]) -> Iterator[Suspect]:
    """Other values for the spec's keys, found from its schema so that no game lists them."""
    document, schema = clues.spec.document, schema_of(clues.spec.document)["properties"]
    yield from picking(clues)
    if clues.op in ("commit", "digest", "previous"):
        return
    if document["outcome"]["copies"] and (clues.is_seeded or clues.op == "rtp"):
        yield from choices(clues, ("outcome", "copies"), _USUAL_DECKS)
    for key in (key for key in schema if key not in _SHARED_KEYS):
        for path, valid in _named_choices(schema[key], (key,)):
            yield from choices(clues, path, valid)
    stated = [each.choice() for each in document["deal"]]
    for order in sorted(set(permutations(stated)) - {tuple(stated)}):
        settings: dict[Path, str | None] = {("deal", at): seat for at, seat in enumerate(order)}
        yield clues.parameter(
            settings, key=("deal",), found=", ".join(order), stated=", ".join(stated)
        )
    if clues.is_seeded:
        return
    yield from money.parameters(clues, with_multiplier="multiplier" in schema)
    if document["rtp"] and (rtp := value_at(clues.spec, ("rtp",))):
        yield from solved(clues, clues.share(("rtp",)), rtp)
    if clues.op == "payout":
        yield from _prices(clues)


def _named_choices(schema: keys.Schema, path: Path) -> Iterator[tuple[Path, list[str]]]:
    if "enum" in schema:
        yield path, schema["enum"]
    for key, inner in schema.get("properties", {}).items():
        yield from _named_choices(inner, (*path, key))


def _prices(clues: Clues[HandSpec]) -> Iterator[Suspect]:
    """Where the spec's answer is the stake times a price of its own, the price that was paid."""
    prices = {p: value_at(clues.spec, p) for p, _ in leaves(clues.spec.document["pay"], ("pay",))}
    found: dict[tuple[Path, Fraction], None] = {}
    for seen in clues.missed:
        stake, given = number(seen.case.input.get("stake")), number(seen.output)
        right = number(clues.rival.predict(seen))
        if stake and right and given and given > 0 and len(found) < _ANSWERS_READ:
            for path, price in prices.items():
                if price and abs(right / stake - price) < price / 10**6:
                    found[path, to_digits(given / stake, 12)] = None
    return (clues.parameter({path: input_text(price)}) for path, price in found)


def choices_in(plan: HandPlan[Any], round: Round) -> Values:
    ways = plan.tried(plan.deal(round), int(scramble(repr(round))[:8], 16))
    return next((each.choices for each in ways), {})


def rounds_changed(old: HandSpec, new: HandSpec) -> Share | None:
    """The share of rounds that differ, where it is certain to be none; otherwise None."""
    about_money = {"pay", "payout", "multiplier", "rtp", "id", "extends", "title", "sources"}
    unread = about_money | {"line_pays", "scatter_pays", "wild_multiplier"}
    unread |= {"assumptions", "publish", "seeds", "draw"}
    before, after = (
        {key: value for key, value in spec.document.plain().items() if key not in unread}
        for spec in (old, new)
    )
    picks = draws.rounds_changed(old, new) if before == after else None
    # A round can be longer than the picks that were counted, so only "none" carries over.
    return picks if picks and not picks.value else None
