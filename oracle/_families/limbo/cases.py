"""Limbo's cases: those of any curve, and its prices."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

from oracle._core.numbers import input_text
from oracle._families.curve.cases import (
    bad_targets,
    for_settings,
    payout_drafts,
    round_drafts,
    target_drafts,
    targets,
    with_known_odds,
)
from oracle._families.curve.published import main_settings, published_buckets, published_settings
from oracle._families.limbo import published
from oracle._rules.curve.counting import OddsNotKnown
from oracle._rules.curve.rounds import shown_text
from oracle._rules.curve.spec import CurveSpec
from oracle._rules.limbo import prices
from oracle._vectors.drafts import Draft, core, edge, invalid
from oracle._vectors.gaps import Gap

_SMALLEST_DOUBLE = Fraction(1, 10**300)


def drafts(spec: CurveSpec) -> Iterator[Draft | Gap]:
    yield from round_drafts(spec)
    if spec.has_bets:
        yield from payout_drafts(spec, shown="multiplier")
        yield from with_known_odds(spec, _prices(spec))


def _prices(spec: CurveSpec) -> Iterator[Draft]:
    for make in (_chances, _buckets):
        yield from for_settings(spec, published_settings(spec), make)
    yield from for_settings(spec, main_settings(spec), _runs)


def _chances(spec: CurveSpec) -> Iterator[Draft]:
    for op in ("limbo.win_chance", "limbo.swing"):
        yield from target_drafts(spec, op)


def _runs(spec: CurveSpec) -> Iterator[Draft]:
    usual, losses = published.martingale(spec)
    counts = published.chase_rounds(spec)
    runs = [(target, count) for target in published.chase_targets(spec) for count in counts]
    runs += [(usual, count) for count in (*range(losses + 1), 100, 1000)]
    runs += [(target, 3) for target, _, _ in targets(spec)]
    for op in ("limbo.chase", "limbo.losing_run"):
        for target, count in runs:
            text = input_text(target, 2)
            name, no_win = f"target-{text}-rounds-{count}", Decimal(1)
            with suppress(OddsNotKnown):  # the case is then counted as left out
                no_win = prices.losing_run(spec, target, count)
            if count == 0:
                yield edge(op, name, "domain-end", target=text, rounds=count)
            elif op == "limbo.chase" or no_win > Fraction(1, 10**9):
                yield core(op, name, target=text, rounds=count)
            elif no_win > _SMALLEST_DOUBLE:
                yield edge(op, name, "tiny-probability", target=text, rounds=count)
        yield invalid(op, "rounds-negative", target=input_text(usual, 2), rounds=-1)
        for name, text in bad_targets(spec).items():
            yield invalid(op, name, "target-range", target=text, rounds=10)


def _buckets(spec: CurveSpec) -> Iterator[Draft]:
    op = "limbo.bucket"

    def bounds(low: int, high: int | None) -> tuple[str, dict[str, str | None]]:
        texts = {"low": shown_text(spec, low), "high": shown_text(spec, high) if high else None}
        return f"from-{texts['low']}-to-{texts['high'] or 'no-end'}", texts

    for low, high in published_buckets(spec):
        for stop in (int(high * spec.scale) if high else None, None):
            name, texts = bounds(int(low * spec.scale), stop)
            yield core(op, name, **texts)
    singles = [spec.min, spec.min + 1, 2 * spec.min]
    if spec.max is not None:
        singles += [spec.max, spec.max + 1]
        # Doubles cannot take the difference of two chances that agree to more than six digits.
        if spec.max <= 10**6:
            singles.append(spec.max - 1)
    for units in singles:
        name, texts = bounds(units, units + 1)
        yield edge(op, name, "clamp-boundary", **texts)
    yield invalid(op, "high-below-low", **bounds(2 * spec.min, spec.min)[1])
    off_grid = input_text(Fraction(2 * spec.min + 1, 2 * spec.scale))
    yield invalid(op, "low-off-grid", low=off_grid, high=None)
