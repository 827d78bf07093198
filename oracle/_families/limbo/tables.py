"""Limbo's tables."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial

from oracle._core.numbers import input_text
from oracle._rules.curve import counting
from oracle._rules.curve.fields import published_buckets, published_targets
from oracle._rules.curve.spec import CurveSpec
from oracle._rules.limbo import fields, prices
from oracle._rules.limbo.play import LimboPlay
from oracle._tables.model import Column, Table, chance, in_full, percent, times, to_digits
from oracle._tables.returns import at_stakes

_TARGET = Column("target", "Target", times)


def published_tables(spec: CurveSpec) -> Iterator[tuple[str, Table]]:
    for make in (targets_table, buckets_table, chase_table, martingale_table):
        table = make(spec)
        yield table.name, table


def targets_table(
    spec: CurveSpec, targets: Sequence[Fraction] = (), stakes: Sequence[Fraction] = ()
) -> Table:
    targets = targets or published_targets(spec)
    notes = [
        "Swing is the standard deviation of one round, per unit staked.",
        f"The true figures count the spec's {spec.draw.size:,} draws exactly; the others take an "
        "ideal uniform draw.",
        *counting.open_note(spec),
    ]
    rows = []
    for target in targets:
        ideal = prices.win_chance(spec, target)
        try:
            true = counting.true_win_chance(spec, target)
        except counting.Uncountable as reason:
            true, notes[1] = None, f"Some true figures are missing: {reason}."
        priced = (ideal, ideal * target, prices.swing(spec, target), 1 / ideal)
        rows.append((target, *priced, true, None if true is None else true * target))
    columns = [
        _TARGET,
        Column("win_chance", "Win chance", chance),
        Column("return", "Return", percent),
        Column("swing", "Swing", partial(to_digits, digits=4)),
        Column("fair_payout", "Fair payout", lambda value: f"×{to_digits(value, 5)}"),
        Column("true_win_chance", "True win chance", partial(chance, digits=8)),
        Column("true_return", "True return", percent),
    ]
    table = Table(spec.id, "targets", f"{spec.title}: targets", {}, columns, rows, notes)
    return at_stakes(table, LimboPlay(spec), [{"target": target} for target in targets], stakes)


def buckets_table(spec: CurveSpec) -> Table:
    rows = []
    for low, high in published_buckets(spec):
        share = prices.bucket(spec, low, high)
        rows.append((low, high, share, str(share), 1 / share, prices.bucket(spec, low, None)))
    columns = [
        Column("low", "From", times),
        Column("high", "To under", times),
        Column("chance", "Chance", chance),
        Column("fraction", "Exactly"),
        Column("one_in", "One round in", partial(to_digits, digits=3)),
        Column("chance_from_low", "This or more", chance),
    ]
    return Table(spec.id, "buckets", f"{spec.title}: the number shown", {}, columns, rows)


def chase_table(
    spec: CurveSpec, targets: Sequence[Fraction] = (), rounds: Sequence[int] = ()
) -> Table:
    rows = [
        (target, count, prices.chase(spec, target, count), prices.losing_run(spec, target, count))
        for target in targets or fields.chase_targets(spec)
        for count in rounds or fields.chase_rounds(spec)
    ]
    columns = [
        _TARGET,
        Column("rounds", "Rounds", "{:,}".format),
        Column("chase", "At least one win", chance),
        Column("losing_run", "No win", chance),
    ]
    return Table(spec.id, "chase", f"{spec.title}: chasing a target", {}, columns, rows)


def hits_table(
    spec: CurveSpec, targets: Sequence[Fraction], rounds: Sequence[int], hits: Sequence[int]
) -> Table:
    rows = [
        (target, count, wins, *prices.hits(spec, target, count, wins))
        for target in targets or fields.chase_targets(spec)
        for count in rounds or fields.chase_rounds(spec)
        for wins in hits
    ]
    columns = [
        _TARGET,
        Column("rounds", "Rounds", "{:,}".format),
        Column("hits", "Wins", "{:,}".format),
        Column("exactly", "Exactly", chance),
        Column("at_least", "At least", chance),
    ]
    return Table(spec.id, "hits", f"{spec.title}: the number of wins", {}, columns, rows)


def martingale_table(
    spec: CurveSpec,
    target: Fraction | None = None,
    losses: int | None = None,
    stake: Fraction = Fraction(1),
) -> Table:
    """Each stake wins back the run's losses and the first bet's profit: at ×2, it doubles."""
    usual_target, usual_losses = fields.martingale(spec)
    target, losses = target or usual_target, losses or usual_losses
    growth = target / (target - 1)
    rows = [
        (
            run,
            prices.losing_run(spec, target, run),
            stake * (growth**run - 1) / (growth - 1),
            stake * growth**run,
        )
        for run in range(1, losses + 1)
    ]

    def amount(value: Fraction) -> str:
        return in_full(value) if value.denominator == 1 else to_digits(value, 6)

    columns = [
        Column("losses", "Losses in a row"),
        Column("losing_run", "Chance", chance),
        Column("lost", "Lost so far", amount),
        Column("next_stake", "Next stake", amount),
    ]
    title = f"{spec.title}: the martingale at {times(target)}, from a stake of {in_full(stake)}"
    parameters = {"target": input_text(target), "stake": input_text(stake)}
    return Table(spec.id, "martingale", title, parameters, columns, rows)
