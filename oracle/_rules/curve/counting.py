"""A curve's true odds: the draws that reach an outcome, counted exactly by halving intervals."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import Any

from oracle._core.arithmetics import BINARY64, FRACTIONS, Undecided, intervals
from oracle._core.errors import InvalidInput
from oracle._rules.curve import bets, instant, rounds
from oracle._rules.curve.spec import CurveArithmetic, CurveDraw, CurveSpec

_MAX_STEPS = 200_000
"""The work for one outcome. A step is one part of the formula, taken on one interval."""
_MAX_STEPS_TOGETHER = 400_000
_MOST_DRAWS_TRIED = 1 << 16
_DRAWS_IN_A_STEP = 30
_BITS_IN_A_STEP = 80


class OddsNotKnown(InvalidInput):
    """A curve's true odds cannot be counted. The message says why."""


@dataclass
class _Allowance:
    """The steps that are left, and the counts that have been paid for."""

    steps: int
    paid: set[tuple[CurveSpec, int]] = field(default_factory=set)


_ALLOWANCE: ContextVar[_Allowance | None] = ContextVar("allowance", default=None)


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
    if reason := instant.why_not_counted(spec.draw, spec.instant, len(reaching)):
        raise OddsNotKnown(reason)
    return share - instant.share_ending_at_once(spec.draw, spec.instant, reaching)


def share_of_words(draw: CurveDraw, spans: Iterable[range]) -> Fraction:
    """The share of the accepted words that give one of these draws."""
    cycles, rest = divmod(draw.accept_below, draw.size)

    def words_below(value: int) -> int:
        return cycles * value + min(rest, value)

    words = sum(words_below(span.stop) - words_below(span.start) for span in spans)
    return Fraction(words, draw.accept_below)


@contextmanager
def bounded_work() -> Iterator[None]:
    """Bounds the work of all counts that are made meanwhile. Later ones raise OddsNotKnown.

    A count that is cached costs what it did at first, so no result depends on what ran before.
    """
    token = _ALLOWANCE.set(_Allowance(_MAX_STEPS_TOGETHER))
    try:
        yield
    finally:
        _ALLOWANCE.reset(token)


def draws_reaching(spec: CurveSpec, units: int) -> tuple[range, ...]:
    """The draws whose outcome before the clamps is at least `units`, ascending."""
    allowance = _ALLOWANCE.get() or _Allowance(_MAX_STEPS_TOGETHER)
    if (spec, units) not in allowance.paid:
        if allowance.steps <= 0:
            raise OddsNotKnown(
                f"the draws of {spec.id} take too much work to count for so many outcomes at once"
            )
        allowance.steps -= _count(spec, units)[1]
        allowance.paid.add((spec, units))
    if (spans := _count(spec, units)[0]) is None:
        raise OddsNotKnown(f"the formula of {spec.id} rises and falls too often to count its draws")
    return spans


@lru_cache(maxsize=4096)
def _count(spec: CurveSpec, units: int) -> tuple[tuple[range, ...] | None, int]:
    """The draws that reach `units`, or None if that is too much work; and the steps taken."""
    size, parts = spec.draw.size, spec.formula.parts()
    if "%" in parts and size <= _MOST_DRAWS_TRIED:
        spans = _runs(outcome >= units for outcome in _every_outcome(spec))
        return spans, size // _DRAWS_IN_A_STEP + len(spans)
    of_interval = len(parts) * (1 + size.bit_length() // _BITS_IN_A_STEP)
    most_intervals, enclose = _MAX_STEPS // of_interval, _enclosure(spec)
    if _is_jagged(spec, most_intervals):
        return None, 0
    found: list[range] = []
    # Where the curve only rises or falls, one cut at its crossing spares all the halving.
    cut = _crossing(spec, units)
    pending = [span for span in (range(cut, size), range(cut)) if span]
    for taken in range(1, most_intervals + 1):
        span = pending.pop()
        low, high = enclose(span.start, span.stop - 1)
        if low >= units:
            joins = bool(found) and found[-1].stop == span.start
            found.append(range(found.pop().start if joins else span.start, span.stop))
        elif high >= units:
            middle = (span.start + span.stop) // 2
            pending += [range(middle, span.stop), range(span.start, middle)]
        if not pending:
            return tuple(found), (taken + size.bit_length() // 8) * of_interval
    return None, _MAX_STEPS


@lru_cache(maxsize=256)
def _is_jagged(spec: CurveSpec, most_intervals: int) -> bool:
    """An estimate that more intervals than these are needed, as such narrow ones have no bounds."""
    size = spec.draw.size
    starts = (size * seventh // 7 for seventh in range(1, 7))
    bounds = (_enclosure(spec)(start, start + size // most_intervals) for start in starts)
    return all(each == (-math.inf, math.inf) for each in bounds)


@lru_cache(maxsize=8)
def _every_outcome(spec: CurveSpec) -> list[float]:
    on_zero_division = -math.inf if spec.max is None else math.inf
    outcomes = map(rounds.curve(spec), range(spec.draw.size))
    return [on_zero_division if units is None else units for units in outcomes]


def _runs(marks: Iterable[bool]) -> tuple[range, ...]:
    return tuple(range(*run.span()) for run in re.finditer(b"\1+", bytes(marks)))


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
