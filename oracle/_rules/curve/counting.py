"""Which draws reach an outcome, counted exactly by halving intervals."""

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Any

from oracle._core.arithmetics import BINARY64, FRACTIONS, Undecided, intervals
from oracle._core.errors import InvalidInput
from oracle._core.numbers import one_in
from oracle._rules.curve import rounds
from oracle._rules.curve.spec import CurveSpec

_MAX_INTERVALS = 20_000


class Uncountable(InvalidInput):
    """The formula rises and falls too often for its draws to be counted."""


def true_win_chance(spec: CurveSpec, target: Fraction) -> Fraction:
    """The share of accepted words that win. Draws that the spec leaves open do not win."""
    needed = target / spec.rtp if spec.edge == "comparison" else target
    winning = draws_reaching(spec, math.ceil(needed * spec.scale))
    if spec.instant:
        return _share_without_instants(spec, spec.instant, winning)
    return Fraction(
        sum(_words_below(spec, r.stop) - _words_below(spec, r.start) for r in winning),
        spec.draw.skip_from,
    )


def _share_without_instants(spec: CurveSpec, modulus: int, spans: Iterable[range]) -> Fraction:
    """The share of all digests that begin with one of these draws and are not divisible."""
    shift = spec.seeds.bits - spec.draw.bits

    def kept_below(draw: int) -> int:
        return (draw << shift) + -(draw << shift) // modulus

    kept = sum(kept_below(span.stop) - kept_below(span.start) for span in spans)
    return Fraction(kept, 1 << spec.seeds.bits)


def draws_between(spec: CurveSpec, low: int, high: int) -> list[range]:
    """The draws whose outcome before the clamps is at least `low` and below `high`."""
    edges: set[int] = set()
    for span in (*draws_reaching(spec, low), *draws_reaching(spec, high)):
        edges ^= {span.start, span.stop}
    ordered = sorted(edges)
    return [range(start, stop) for start, stop in zip(ordered[::2], ordered[1::2], strict=True)]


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
    raise Uncountable(f"the formula of {spec.id} rises and falls too often to count its draws")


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


def _words_below(spec: CurveSpec, draw: int) -> int:
    """How many accepted words give a draw below this one."""
    cycles, rest = divmod(spec.draw.skip_from, spec.draw.size)
    return cycles * draw + min(rest, draw)


@lru_cache(maxsize=256)
def _enclosure(spec: CurveSpec) -> Callable[[int, int], tuple[Any, Any]]:
    points = FRACTIONS if spec.arithmetic == "exact" else BINARY64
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
            return (on_zero_division,) * 2 if first == last else (-math.inf, math.inf)
        return low, high

    return enclose


def edge_draws(spec: CurveSpec, units: int) -> list[tuple[int, int]]:
    """Neighbouring draws of which the first reaches `units` and the second does not."""
    spans = draws_reaching(spec, units)
    pairs = [pair for r in spans for pair in ((r.start, r.start - 1), (r.stop - 1, r.stop))]
    return [(inside, outside) for inside, outside in pairs if 0 <= outside < spec.draw.size]


def open_note(spec: CurveSpec) -> list[str]:
    """What a table must say where its true figures count draws that have no outcome."""
    with suppress(Uncountable):
        # Under a cap, a division by zero reaches every outcome; without one, it reaches none.
        defined = sum(span.stop - span.start for span in draws_reaching(spec, -(10**100)))
        if share := 1 - Fraction(defined, spec.draw.size):
            return [
                f"The formula divides by zero in {one_in(share)} rounds. The spec leaves those "
                "open, and the true figures count them as losses."
            ]
    return []
