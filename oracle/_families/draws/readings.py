"""What the answers of code show directly about its draw and its prices."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from oracle._core.numbers import input_text
from oracle._families.draws.weights import other_weights
from oracle._families.money import ladder
from oracle._fitting.constants import FIX, Clues
from oracle._fitting.suspects import PARAMETER_WEIGHT, Path, Suspect, adding
from oracle._rules.draws.measures import Measure
from oracle._rules.draws.pay import Backing
from oracle._rules.draws.spec import DrawSpec
from oracle._rules.games import operation_named

_LADDERS = (Backing.STEPS, Backing.PICKS, Backing.CALLS, Backing.NUMBERS)


def readings(clues: Clues[DrawSpec]) -> Iterator[Suspect]:
    if clues.op in ("round", "from_digest"):
        yield from _uniform_sum(clues.spec)


def estimates(clues: Clues[DrawSpec]) -> Iterator[Suspect]:
    yield from other_weights(clues)
    pay = clues.spec.pay
    if pay and pay.backs is not Backing.NOTHING:
        for suspect in ladder.other_prices(clues, clues.spec.payout):
            yield _as_fixed_prices(clues, suspect)


def _uniform_sum(spec: DrawSpec) -> Iterator[Suspect]:
    outcomes, draw = spec.draw.outcomes, spec.document["draw"]
    below, count = draw["below"].plain(), draw["count"].plain()
    if outcomes.kind is not Measure.SUM or outcomes.labels or outcomes.first:
        return
    if isinstance(below, str) and count and outcomes.repeats:
        sums = f"{count} + 1" if below == "2" else f"({count}) * ({below} - 1) + 1"
        yield Suspect(
            "parameter",
            "uniform-sum",
            f"They pick the outcome with one draw, so all are equally likely, where {spec.id} adds "
            "up several draws.",
            FIX,
            PARAMETER_WEIGHT,
            settings={("draw", "below"): sums, ("draw", "count"): "1"},
        )


def _as_fixed_prices(clues: Clues[DrawSpec], suspect: Suspect) -> Suspect:
    """The suspect as `pay.kind: fixed` with their whole ladder, if that gives the same answers."""
    spec, pay, op = clues.spec, clues.spec.pay, clues.seen[0].case.op
    assert pay
    is_paid_as_shown = not spec.multiplier.round or spec.money.pays_rounded_multiplier
    if clues.op != "multiplier" or pay.backs not in _LADDERS or not is_paid_as_shown:
        return suspect
    wrong, rows = ladder.wrong_cells(clues), dict[Path, dict[int, str]]()
    for case in (seen.case for seen in clues.seen if seen.case.reject is None):
        cell = ladder.cell_of(clues.pool.spec, op, case.input)
        answer = operation_named(spec, op).answer(spec, case.input)
        exact = None if spec.multiplier.round else answer.trace.get("fraction")
        *levels, size = (value for _, value in cell)
        row = rows.setdefault(("pay", "table", *map(str, levels)), {})
        row[size] = input_text(wrong[cell]) if cell in wrong else exact or answer.output
    settings: dict[Path, Any] = {("pay", "kind"): "fixed", ("rtp",): None}
    settings["pay", "by"] = [option.name for option in pay.options]
    for path, row in rows.items():
        settings[path] = [row[size] for size in sorted(row)]
    for key in ("formula", "per_pick", "max", "min"):
        if spec.document["multiplier"][key]:
            settings["multiplier", key] = None
    fixed = replace(suspect, name="pay.table", fix=FIX, settings=settings, translate=None)
    listed, stated = (clues.pool.rival(adding(clues.hypothesis, s)) for s in (suspect, fixed))
    return fixed if all(map(stated.agrees, filter(listed.agrees, clues.seen))) else suspect
