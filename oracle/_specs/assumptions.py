"""Reading a spec's `assumptions`."""

import re
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

from oracle._core.data import data_path
from oracle._core.document import Entry
from oracle._core.errors import quote
from oracle._rules.assumptions import Assumption, Leeway, ValueTest
from oracle._rules.compare import as_number
from oracle._rules.operation import OPEN
from oracle._rules.source.chain import assumed_cover
from oracle._rules.source.scheme import Seeds
from oracle._specs import keys

_FLAG_NAME = re.compile(r"[a-z0-9][a-z0-9-]*")
_VALUE_TEST = keys.section(above=keys.number(), below=keys.number(), starts_with=keys.number()) | {
    "type": ["string", "number", "boolean", "array", "object"],
    "items": keys.SCALAR,
}
_TESTS = keys.named(_VALUE_TEST, 20)
_ASSUMPTION = keys.section(
    "text",
    text=keys.text(),
    applies_to=keys.listed(keys.text("An operation or flag whose cases rest on it."), 200),
    when=_TESTS | keys.listed(_TESTS, 20) | {"type": ["object", "array"]},
    tested=keys.choice("always", "never", description="Whether the cases of `when` are asked."),
    unsure_of=keys.choice("outcome", "payout", description="What audit never calls wrong by it."),
    may_be=keys.section(
        multiplier=keys.number(),
        places=keys.number(),
        percent_lower=keys.number(),
        any_win=keys.choice("always", description="A win may have any price above 0."),
        after_draw=keys.number(),
    ),
) | {"type": ["string", "object"]}
KEYS = keys.named(_ASSUMPTION, 100)


def read_assumptions(document: Entry, seeds: Seeds, *, built_in: bool) -> dict[str, Assumption]:
    found = {}
    if seeds.shared and seeds.shared.uncovered:
        round_op = f"{document['game'].choice()}.round"
        found["covered-game"] = Assumption(assumed_cover(seeds.shared.uncovered), (round_op,))
    for name, entry in document["assumptions"].mapping().items():
        if entry:
            found[name] = _assumption(name, entry, built_in)
    return found


def is_from_built_in(entry: Entry) -> bool:
    return data_path("spec") in Path(entry.file).parents


def alternatives(when: Entry) -> list[Entry]:
    """The mappings of a `when`, of which a case must meet one."""
    return [when] if when.mapping() else list(when)


def _assumption(name: str, entry: Entry, built_in: bool) -> Assumption:
    if isinstance(entry.value, str):
        return Assumption(entry.value, ())
    when, tested = tuple(map(_tests, alternatives(entry["when"]))), entry["tested"]
    if when and (name == OPEN or not _FLAG_NAME.fullmatch(name)):
        raise entry.error(f"{quote(name)} cannot name a flag; use small letters, digits and -")
    if tested and not when:
        raise tested.error(f"{tested.name} needs 'when', to say which cases it is about")
    # Another house that borrows a built-in spec's rules keeps the cases that it has always had.
    is_borrowed = not built_in and bool(tested) and is_from_built_in(tested)
    applies_to = tuple(each.choice() for each in entry["applies_to"])
    is_tested = is_borrowed or tested.choice("always") == "always"
    unsure = entry["unsure_of"]
    if unsure and not (when or applies_to):
        raise unsure.error(f"{unsure.name} needs 'applies_to' or 'when', to name its rounds")
    may_be = entry["may_be"]
    if may_be and not unsure:
        raise may_be.error(f"{may_be.name} needs 'unsure_of'")
    unsure_of = unsure.choice() if unsure else None
    leeway = _leeway(may_be) if may_be else None
    return Assumption(entry["text"].text(), applies_to, when, is_tested, unsure_of, leeway)


def _leeway(entry: Entry) -> Leeway:
    multiplier, percent = _bound(entry["multiplier"]), _bound(entry["percent_lower"])
    return Leeway(
        None if multiplier is None else Fraction(multiplier),
        _count(entry["places"], 30),
        None if percent is None else Fraction(percent) / 100,
        bool(entry["any_win"] and entry["any_win"].choice()),
        _count(entry["after_draw"], 1000),
    )


def _count(entry: Entry, most: int) -> int | None:
    count = _bound(entry)
    if count is not None and count not in range(most + 1):
        raise entry.error(f"{entry.name} must be a whole number from 0 to {most}")
    return None if count is None else int(count)


def _tests(entry: Entry) -> Mapping[str, ValueTest]:
    tests = {name: _test(each) for name, each in entry.mapping().items() if each}
    if not tests:
        raise entry.error(f"{entry.name} must name a value, as in {{risk: high}}")
    return tests


def _test(entry: Entry) -> ValueTest:
    if entry.mapping():
        start = entry["starts_with"].text() if entry["starts_with"] else ""
        test = ValueTest((), _bound(entry["above"]), _bound(entry["below"]), start)
    else:
        test = ValueTest(tuple(each.text() for each in entry.leaves()))
    if test == ValueTest():
        raise entry.error(f"{entry.name} needs a value, or above, below or starts_with")
    return test


def _bound(entry: Entry) -> Decimal | None:
    bound = as_number(entry.text()) if entry else None
    if entry and bound is None:
        raise entry.error(f"{entry.name} must be a plain number, not {quote(entry.text())}")
    return bound
