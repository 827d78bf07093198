"""The return at each target of a game on a curve."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial

from oracle._rules.curve import counting, odds
from oracle._rules.curve.fields import published_targets
from oracle._rules.curve.play import CurvePlay
from oracle._rules.curve.spec import CurveSpec
from oracle._tables.model import Column, Table, chance, in_full, percent, times
from oracle._tables.returns import at_stakes, precise


def published_tables(spec: CurveSpec) -> Iterator[tuple[str, Table]]:
    yield "targets", targets_table(spec)


def targets_table(
    spec: CurveSpec, targets: Sequence[Fraction] = (), stakes: Sequence[Fraction] = ()
) -> Table:
    targets = targets or published_targets(spec)
    notes = [
        f"The true figures count the spec's {spec.draw.size:,} draws exactly; the others take an "
        "ideal uniform draw.",
        *counting.open_note(spec),
    ]
    rows = []
    for target in targets:
        ideal, true = odds.win_chance(spec, target), counting.true_win_chance(spec, target)
        rows.append((target, ideal, ideal * target, true, true * target))
    if spec.instant:
        notes.append(
            f"One round in {spec.instant} ends at once, on top of the formula's own edge, and "
            "every figure counts that."
        )
    if any(row[2] < spec.rtp for row in rows):
        notes.append(f"Some returns are below the spec's rtp of {in_full(spec.rtp * 100)}%.")
    columns = [
        Column("target", "Target", times),
        Column("win_chance", "Win chance", chance),
        Column("return", "Return", percent),
        Column("true_win_chance", "True win chance", partial(chance, digits=8)),
        Column("true_return", "True return", precise),
    ]
    table = Table(spec.id, "targets", f"{spec.title}: targets", {}, columns, rows, notes)
    return at_stakes(table, CurvePlay(spec), [{"target": target} for target in targets], stakes)
