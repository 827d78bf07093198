"""The targets at which a curve's rules of winning and of money show."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from oracle._core.errors import InvalidInput
from oracle._rules.curve import bets
from oracle._rules.curve.spec import CurveSpec
from oracle._rules.money import Money

_USUAL = tuple(map(Fraction, ("1.1", "1.5", "2", "3.35", "10", "100")))
_TARGETS_TRIED = 400
_MOST_STEPS = 1 << 62


@lru_cache(maxsize=32)
def derived_targets(spec: CurveSpec) -> frozenset[Fraction]:
    """Usual targets, those beside each bound, and one for each way that a multiplier rounds."""
    offered = spec.targets
    steps = range(min(int((offered.max - offered.min) / offered.step) + 1, _MOST_STEPS))

    def target(step: int) -> Fraction:
        return offered.min + step * offered.step

    found = {usual // offered.step * offered.step for usual in _USUAL}
    found.update(target(step) for step in _beside_bounds(spec, steps, target))
    if offered.cash_out:
        found.update((offered.cash_out // offered.step + k) * offered.step for k in (-1, 0, 1))
    if spec.multiplier.round or spec.worth != 1:
        tried = map(target, reversed(steps[:_TARGETS_TRIED]))
        found.update({_kind(spec, each): each for each in tried}.values())
    if spec.worth != 1:
        found.update(_closest_calls(spec, map(target, steps[:_TARGETS_TRIED])))
    return frozenset(each for each in found if offered.min <= each <= offered.max)


def prize_at(spec: CurveSpec, target: Fraction) -> Money | None:
    with suppress(InvalidInput):  # a house's formula may have no value at this target
        return bets.prize(spec, target)
    return None


def _beside_bounds(
    spec: CurveSpec, steps: range, target: Callable[[int], Fraction]
) -> Iterator[int]:
    """The steps around those at which a rising multiplier leaves its minimum and meets its cap."""

    def multiplier(step: int) -> Fraction:
        prize = prize_at(spec, target(step))
        return prize.unrounded if prize else Fraction(0)

    least, most = spec.multiplier.min, spec.multiplier.max
    if least is not None:
        first = bisect_left(steps, True, key=lambda step: multiplier(step) > least)
        yield from (first - 2, first - 1, first)
    if most is not None:
        first = bisect_left(steps, True, key=lambda step: multiplier(step) >= most)
        yield from (first - 1, first, first + 1)


def _closest_calls(spec: CurveSpec, targets: Iterable[Fraction]) -> Iterator[Fraction]:
    """The two whose least winning outcome moves first, as the edge is made smaller or larger."""
    least = {target: bets.least_winning(spec, target) for target in targets}
    if can_win := [each for each, units in least.items() if units <= (spec.max or units)]:
        yield max(can_win, key=lambda target: (least[target] - 1) / target)
        yield min(can_win, key=lambda target: least[target] / target)


def _kind(spec: CurveSpec, target: Fraction) -> tuple[object, ...]:
    """Whether an outcome can tie with the target, and how its multiplier is rounded."""
    can_tie = (target / spec.worth * spec.scale).denominator == 1
    prize, rounding = prize_at(spec, target), spec.multiplier.round
    if prize is None or rounding is None:
        return (can_tie,)
    whole, part = divmod(prize.unrounded * Fraction(10) ** rounding.places_for(prize.unrounded), 1)
    is_half = 2 * part == 1
    return can_tie, part > 0, 2 * part > 1, is_half, is_half and whole % 2
