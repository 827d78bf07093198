"""Limbo's tables."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial

from oracle._core.numbers import input_text
from oracle._families.curve.published import (
    published_buckets,
    published_settings,
    published_targets,
)
from oracle._families.curve.tables import by_fields, outcomes_table, payout_notes, true_chances
from oracle._families.limbo import published
from oracle._rules.curve import bets
from oracle._rules.curve.counting import OddsNotKnown
from oracle._rules.curve.spec import CurveSpec
from oracle._rules.fields import Values
from oracle._rules.limbo import prices
from oracle._rules.limbo.play import LimboPlay
from oracle._tables.model import Column, Table, chance, in_full, percent, times, to_digits
from oracle._tables.returns import at_stakes

_TARGET = Column("target", "Target", times)


def published_tables(spec: CurveSpec) -> Iterator[tuple[str, Table]]:
    of_bets = (targets_table, buckets_table, chase_table, martingale_table)
    makers: Sequence[Callable[[CurveSpec, Values], Table]]
    makers = of_bets if spec.has_bets else (outcomes_table,)
    for make in makers:
        with suppress(OddsNotKnown):  # `table` gives the reason
            table = by_fields(spec, published_settings(spec), make)
            yield table.name, table


def targets_table(
    spec: CurveSpec,
    values: Values,
    targets: Sequence[Fraction] = (),
    stakes: Sequence[Fraction] = (),
) -> Table:
    targets = targets or published_targets(spec)
    trues, notes = true_chances(spec, (bets.least_winning(spec, target) for target in targets))
    notes.insert(0, "Swing is the standard deviation of one round, per unit staked.")
    notes += payout_notes(spec)
    rows = []
    for target, true in zip(targets, trues, strict=True):
        ideal, factor = prices.win_chance(spec, target), bets.factor(spec, target)
        priced = (ideal, ideal * factor, prices.swing(spec, target), 1 / ideal if ideal else None)
        rows.append((target, *priced, true, None if true is None else true * factor))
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
    return at_stakes(table, LimboPlay(spec), [{**values, "target": t} for t in targets], stakes)


def buckets_table(spec: CurveSpec, _: Values) -> Table:
    rows = []
    for low, high in published_buckets(spec):
        share = prices.bucket(spec, low, high)
        one_in = 1 / share if share else None
        rows.append((low, high, share, str(share), one_in, prices.bucket(spec, low, None)))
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
    spec: CurveSpec, _: Values, targets: Sequence[Fraction] = (), rounds: Sequence[int] = ()
) -> Table:
    rows = [
        (target, count, prices.chase(spec, target, count), prices.losing_run(spec, target, count))
        for target in targets or published.chase_targets(spec)
        for count in rounds or published.chase_rounds(spec)
    ]
    columns = [
        _TARGET,
        Column("rounds", "Rounds", "{:,}".format),
        Column("chase", "At least one win", chance),
        Column("losing_run", "No win", chance),
    ]
    return Table(spec.id, "chase", f"{spec.title}: chasing a target", {}, columns, rows)


def hits_table(
    spec: CurveSpec,
    _: Values,
    targets: Sequence[Fraction],
    rounds: Sequence[int],
    hits: Sequence[int],
) -> Table:
    rows = [
        (target, count, wins, *prices.hits(spec, target, count, wins))
        for target in targets or published.chase_targets(spec)
        for count in rounds or published.chase_rounds(spec)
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
    _: Values,
    target: Fraction | None = None,
    losses: int | None = None,
    stake: Fraction = Fraction(1),
) -> Table:
    """The stakes that win back a run's losses and the first bet's profit. At ×2, they double."""
    usual_target, usual_losses = published.martingale(spec)
    target, losses = target or usual_target, losses or usual_losses
    factor = bets.factor(spec, target)
    growth = factor / (factor - 1) if factor > 1 else None
    rows = [
        (
            run,
            prices.losing_run(spec, target, run),
            growth and stake * (growth**run - 1) / (growth - 1),
            growth and stake * growth**run,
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
    notes = [] if growth else ["A win at this target gains nothing, so no stake wins a loss back."]
    if spec.payout.formula:
        notes.append("The stakes leave out payout.formula.")
    return Table(spec.id, "martingale", title, parameters, columns, rows, notes)
