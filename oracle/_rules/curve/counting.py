"""A curve's true odds: the draws that reach an outcome, counted exactly by halving intervals."""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any

from oracle._core.arithmetics import BINARY64, FRACTIONS, Undecided, intervals
from oracle._core.errors import InvalidInput
from oracle._rules.curve import bets, instant, rounds
from oracle._rules.curve.spec import CurveArithmetic, CurveDraw, CurveSpec

_MAX_INTERVALS = 20_000


class OddsNotKnown(InvalidInput):
    """A curve's true odds cannot be counted. The message says why."""


def true_win_chance(spec: CurveSpec, target: Fraction) -> Fraction:
    return true_chance_of_reaching(spec, bets.least_winning(spec, target))


def true_chance_of_reaching(spec: CurveSpec, units: int) -> Fraction:
    """P(shown ≥ units), among digests that give a draw. One that is left open reaches nothing."""
    if units <= spec.min or (spec.max is not None and units > spec.max):
        return Fraction(units <= spec.min)
    if reason := spec.draw.cut.why_not_uniform:
        raise OddsNotKnown(reason)
    reaching = draws_reaching(spec, units)
    share = share_of_words(spec.draw, reaching)
    if spec.instant is None:
        return share
    if reason := instant.why_not_counted(spec.draw, spec.instant):
        raise OddsNotKnown(reason)
    return share - instant.share_ending_at_once(spec.draw, spec.instant, reaching)


def share_of_words(draw: CurveDraw, spans: Iterable[range]) -> Fraction:
    """The share of the accepted words that give one of these draws."""
    cycles, rest = divmod(draw.accept_below, draw.size)

    def words_below(value: int) -> int:
        return cycles * value + min(rest, value)

    words = sum(words_below(span.stop) - words_below(span.start) for span in spans)
    return Fraction(words, draw.accept_below)


@lru_cache(maxsize=4096)
def draws_reaching(spec: CurveSpec, units: int) -> tuple[range, ...]:
    """The draws whose outcome before the clamps is at least `units`, ascending."""
    enclose = _enclosure(spec)
    found: list[range] = []
    # Where the curve only rises or falls, one cut at its crossing spares all the halving.
    cut = _crossing(spec, units)
    pending = [span for span in (range(cut, spec.draw.size), range(cut)) if span]
    for _ in range(_MAX_INTERVALS):
        span = pending.pop()
        low, high = enclose(span.start, span.stop - 1)
        if low >= units:
            joins = bool(found) and found[-1].stop == span.start
            found.append(range(found.pop().start if joins else span.start, span.stop))
        elif high >= units:
            middle = (span.start + span.stop) // 2
            pending += [range(middle, span.stop), range(span.start, middle)]
        if not pending:
            return tuple(found)
    raise OddsNotKnown(f"the formula of {spec.id} rises and falls too often to count its draws")


def _crossing(spec: CurveSpec, units: int) -> int:
    """A draw at which the outcome passes `units`. Any other would be slower, but as right."""
    curve, low, high = rounds.curve(spec), 0, spec.draw.size - 1

    def reaches(draw: int) -> bool:
        return (value := curve(draw)) is None or value >= units

    at_top = reaches(high)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if reaches(middle) == at_top else (middle, high)
    return high


@lru_cache(maxsize=256)
def _enclosure(spec: CurveSpec) -> Callable[[int, int], tuple[Any, Any]]:
    """A function that bounds the outcomes of the draws from its first argument to its second."""
    points = FRACTIONS if spec.arithmetic is CurveArithmetic.EXACT else BINARY64
    evaluate = rounds.compile_curve(spec, intervals(points))
    on_zero_division = -math.inf if spec.max is None else math.inf

    def enclose(first: int, last: int) -> tuple[Any, Any]:
        w = tuple(points.constant(Fraction(draw)) for draw in (first, last))
        u = tuple(points.constant(spec.draw.u(draw)) for draw in (first, last))
        try:
            low, high = evaluate((w, u))
        except ZeroDivisionError:
            return on_zero_division, on_zero_division
        except (Undecided, OverflowError, ValueError):
            return (on_zero_division, on_zero_division) if first == last else (-math.inf, math.inf)
        return low, high

    return enclose
