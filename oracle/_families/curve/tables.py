"""The tables of a game on a curve: the return at each target, and where the outcome lands."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial

from oracle._core.numbers import one_in
from oracle._families.curve.published import (
    published_buckets,
    published_settings,
    published_targets,
)
from oracle._rules.curve import bets, counting, odds
from oracle._rules.curve.play import CurvePlay
from oracle._rules.curve.spec import CurveSpec
from oracle._rules.fields import Values
from oracle._tables.model import Column, Table, chance, in_full, percent, times
from oracle._tables.returns import at_stakes, precise

_BELOW_ANY_OUTCOME = -(10**100)


def published_tables(spec: CurveSpec) -> Iterator[tuple[str, Table]]:
    make = targets_table if spec.has_bets else outcomes_table
    with suppress(counting.OddsNotKnown):  # `table` gives the reason
        table = by_fields(spec, published_settings(spec), make)
        yield table.name, table


def by_fields(
    spec: CurveSpec, settings: Sequence[Values], make: Callable[[CurveSpec, Values], Table]
) -> Table:
    """One table from those of each setting's curve, with a first column for each field."""
    with counting.bounded_work():
        tables = [make(spec.at(values), values) for values in settings]
    names = [option.name for option in spec.options]
    columns = [Column(name, name.replace("_", " ").capitalize()) for name in names]
    rows = [
        (*(values[name] for name in names), *row)
        for values, table in zip(settings, tables, strict=True)
        for row in table.rows
    ]
    notes = list(dict.fromkeys(note for table in tables for note in table.notes))
    return replace(tables[0], columns=[*columns, *tables[0].columns], rows=rows, notes=notes)


def targets_table(
    spec: CurveSpec,
    values: Values,
    targets: Sequence[Fraction] = (),
    stakes: Sequence[Fraction] = (),
) -> Table:
    targets = targets or published_targets(spec)
    trues, notes = true_chances(spec, (bets.least_winning(spec, target) for target in targets))
    rows = []
    for target, true in zip(targets, trues, strict=True):
        ideal, factor = odds.win_chance(spec, target), bets.factor(spec, target)
        rows.append((target, ideal, ideal * factor, true, None if true is None else true * factor))
    if spec.stated_rtp and any(row[2] < spec.rtp for row in rows):
        notes.append(f"Some returns are below the spec's rtp of {in_full(spec.rtp * 100)}%.")
    notes += payout_notes(spec)
    columns = [
        Column("target", "Target", times),
        Column("win_chance", "Win chance", chance),
        Column("return", "Return", percent),
        Column("true_win_chance", "True win chance", partial(chance, digits=8)),
        Column("true_return", "True return", precise),
    ]
    table = Table(spec.id, "targets", f"{spec.title}: targets", {}, columns, rows, notes)
    return at_stakes(table, CurvePlay(spec), [{**values, "target": t} for t in targets], stakes)


def payout_notes(spec: CurveSpec) -> list[str]:
    """What a table of returns must say where a win may not pay stake × multiplier."""
    note = "The returns leave out payout.formula; --stake shows them with it."
    return [note] if spec.payout.formula else []


def outcomes_table(spec: CurveSpec, _: Values) -> Table:
    """Where the number shown lands, by the formula alone."""
    buckets = published_buckets(spec)
    lows = [int(low * spec.scale) for low, _ in buckets]
    ideals = [*(odds.chance_of_reaching(spec, low) for low in lows), Fraction(0)]
    trues, notes = true_chances(spec, lows)
    trues.append(Fraction(0))
    rows = []
    for at, (low, high) in enumerate(buckets):
        from_low, from_high = trues[at], trues[at + 1]
        true = None if from_low is None or from_high is None else from_low - from_high
        rows.append((low, high, ideals[at] - ideals[at + 1], ideals[at], true))
    columns = [
        Column("low", "From", times),
        Column("high", "To under", times),
        Column("chance", "Chance", chance),
        Column("chance_from_low", "This or more", chance),
        Column("true_chance", "True chance", partial(chance, digits=8)),
    ]
    return Table(spec.id, "buckets", f"{spec.title}: the number shown", {}, columns, rows, notes)


def true_chances(spec: CurveSpec, levels: Iterable[int]) -> tuple[list[Fraction | None], list[str]]:
    """The true chance of reaching each level, or None; and the notes that a table owes them."""
    note = (
        f"The true figures count the spec's {spec.draw.size:,} draws exactly; the others take an "
        "ideal uniform draw."
    )
    found: list[Fraction | None] = []
    for units in levels:
        try:
            found.append(counting.true_chance_of_reaching(spec, units))
        except counting.OddsNotKnown as reason:
            found.append(None)
            note = f"The true odds are not known where they are left out: {reason}."
    notes = [note]
    if None not in found:
        notes += _open_note(spec)
    if spec.instant:
        notes.append(
            f"One round in {spec.instant} ends at once, on top of the formula's own edge, and "
            "every figure counts that."
        )
    return found, notes


def _open_note(spec: CurveSpec) -> list[str]:
    """What a table must say where its true figures count draws that have no outcome."""
    with suppress(counting.OddsNotKnown):
        # Under a cap, a division by zero reaches every outcome; without one, it reaches none.
        spans = counting.draws_reaching(spec, _BELOW_ANY_OUTCOME)
        if share := 1 - Fraction(sum(span.stop - span.start for span in spans), spec.draw.size):
            return [
                f"The formula divides by zero in {one_in(share)} rounds. The spec leaves those "
                "open, and the true figures count them as losses."
            ]
    return []
