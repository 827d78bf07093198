"""The outcomes on which a paytable's conditions depend, where a cell covers more than one."""

from collections.abc import Iterator
from typing import Any

from oracle._families.draws.allowance import evenly
from oracle._rules.draws.measures import SINGLE, measured
from oracle._rules.draws.pay import Pay, PayRow
from oracle._rules.fields import Values
from oracle._specs.paytable import covers_whole, result_label

_MOST_FACES = 12
_MOST_COMPARISONS = 100_000


def deciding_outcomes(pay: Pay, bet: Values) -> Iterator[Any]:
    outcomes, row = pay.draw.outcomes, pay.row(bet)
    if outcomes.kind in SINGLE:
        return
    faces = list(outcomes.faces(pay.draw.urn(bet)))
    if pay.measure is outcomes.kind:
        yield from _overlaps(pay, row)
        yield from _each_value_in_each_place(row)
        # One value changed shows that a condition needs it, and that a `*` does not.
        for rule in row.rules:
            drawn = rule.results[0]
            for at in range(len(drawn)):
                changed = ((*drawn[:at], f, *drawn[at + 1 :]) for f in evenly(faces, _MOST_FACES))
                yield from (measured(outcomes.kind, each) for each in changed)
        return
    # A measure must not depend on where a value stands, or on which one it is, unless it says so.
    tally, places = pay.draw.odds(bet).tally(pay.measure), {f: at for at, f in enumerate(faces)}
    for drawn in (tally[result].example for rule in row.rules for result in rule.results):
        for by in evenly(range(len(drawn)), _MOST_FACES):
            yield measured(outcomes.kind, (*drawn[by:], *drawn[:by]))
        for by in evenly(range(len(faces)), _MOST_FACES):
            yield measured(outcomes.kind, [faces[(places[f] + by) % len(faces)] for f in drawn])


def _overlaps(pay: Pay, row: PayRow) -> Iterator[Any]:
    """For each two keys that cover the same results, one of those, which shows their order."""
    outcomes = pay.draw.outcomes
    covers = covers_whole(outcomes)
    # A key that spells one result out can only be wholly hidden, which is no matter of order.
    spelt = {rule: result_label(pay.measure, rule.results[0], outcomes) for rule in row.rules}
    keys = [rule.label for rule in row.rules if str(rule.label).lower() != str(spelt[rule]).lower()]
    each_pair = _MOST_COMPARISONS // max(len(keys) * len(row.rules), 1) + 1
    for rule in row.rules:
        results = evenly(rule.results, each_pair)
        for key in (str(key) for key in keys if key != rule.label):
            yield from [result for result in results if covers(key, result)][:1]


def _each_value_in_each_place(row: PayRow) -> Iterator[Any]:
    for rule in row.rules:
        seen: set[tuple[int, Any]] = set()
        for result in rule.results:
            if not seen.issuperset(enumerate(result)):
                seen.update(enumerate(result))
                yield result
