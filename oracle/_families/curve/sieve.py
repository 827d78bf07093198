"""Which prefixes lie near a step of a curve, by interval arithmetic on arrays."""

from collections.abc import Callable
from typing import Any

import numpy as np

from oracle._core.formula import Arithmetic
from oracle._rules.curve import rounds
from oracle._rules.curve.spec import CurveSpec
from oracle._witness.goals import PREFIX_BITS
from oracle._witness.sieve import Mask, Prefixes

# Covers one rounding in the spec's arithmetic and one here, with room to spare.
_ROUNDING = 2.0**-50


@np.errstate(all="ignore")
def unsteady(
    spec: CurveSpec,
    other: CurveSpec | None,
    first: Prefixes,
    last: Prefixes,
    *,
    kept_bits: int,
    slack: float,
    u_slack: float,
) -> Mask:
    """For each stretch of prefixes, whether it may hold more than one outcome."""
    cut = np.uint64(PREFIX_BITS - kept_bits)
    low, high = _outcomes(spec, first >> cut << cut, last, slack, u_slack)
    steady: Mask = low == high  # false for NaN too
    if other:
        other_low, other_high = _outcomes(other, first, last)
        steady &= (other_low == low) & (other_high == low)
        for each in (spec, other):  # the draw then comes from a later word
            steady &= _words(each, last) <= np.uint64(each.draw.accept_below - 1)
    return ~steady


def _words(spec: CurveSpec, prefixes: Prefixes) -> Prefixes:
    return prefixes >> np.uint64(PREFIX_BITS - spec.draw.bits)


def _outcomes(
    spec: CurveSpec, first: Prefixes, last: Prefixes, slack: float = 0.0, u_slack: float = 0.0
) -> tuple[Any, Any]:
    """Bounds on the number shown."""
    low, high = _words(spec, first), _words(spec, last)
    size = spec.draw.size
    if not spec.draw.is_whole_word:
        wraps = low // np.uint64(size) != high // np.uint64(size)
        low = np.where(wraps, np.uint64(0), low % np.uint64(size))
        high = np.where(wraps, np.uint64(size - 1), high % np.uint64(size))
    w = low.astype(np.float64), high.astype(np.float64)
    u = _widen(w[0] / float(size) - u_slack, w[1] / float(size) + u_slack)
    if rounding := spec.draw.rounding:  # u is below 1, so digits are at least as fine as places
        unit = 10.0 ** -min(x for x in (rounding.places, rounding.digits) if x is not None)
        u = u[0] - unit, u[1] + unit
    unrounded = spec.formula.unrounded()
    bounds = rounds.compile_curve(spec, _INTERVALS, unrounded)((_widen(*w), u))
    to_whole = np.ceil if spec.formula.parts()[0] == "ceil" else np.floor
    lowest, highest = to_whole(bounds[0] - slack), to_whole(bounds[1] + slack)
    cap = np.inf if spec.max is None else float(spec.max)
    return np.clip(lowest, spec.min, cap), np.clip(highest, spec.min, cap)


def _widen(low: Any, high: Any) -> tuple[Any, Any]:
    return low - np.abs(low) * _ROUNDING, high + np.abs(high) * _ROUNDING


def _corners(apply: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def enclose(a: Any, b: Any) -> Any:
        if np.min(a[0], initial=0) >= 0 and np.min(b[0], initial=0) >= 0:  # the usual case
            x, y = (b[1], b[0]) if apply is np.divide else b
            return apply(a[0], x) * (1 - _ROUNDING), apply(a[1], y) * (1 + _ROUNDING)
        results = np.broadcast_arrays(*(apply(x, y) for x in a for y in b))
        return _widen(np.min(results, axis=0), np.max(results, axis=0))

    return enclose


def _divide(a: Any, b: Any) -> Any:
    low, high = _corners(np.divide)(a, b)
    spans_zero = (b[0] <= 0) & (b[1] >= 0)
    return np.where(spans_zero, np.nan, low), high


def _subtract(a: Any, b: Any) -> Any:
    return _widen(a[0] - b[1], a[1] - b[0])


def _floor(a: Any) -> Any:
    return np.floor(a[0]), np.floor(a[1])


_INTERVALS = Arithmetic(
    lambda value: _widen(np.float64(value), np.float64(value)),
    {
        "+": lambda a, b: _widen(a[0] + b[0], a[1] + b[1]),
        "-": _subtract,
        "*": _corners(np.multiply),
        "/": _divide,
        "%": lambda a, b: _subtract(a, _corners(np.multiply)(b, _floor(_divide(a, b)))),
        "min": lambda a, b: (np.minimum(a[0], b[0]), np.minimum(a[1], b[1])),
        "max": lambda a, b: (np.maximum(a[0], b[0]), np.maximum(a[1], b[1])),
        "floor": _floor,
        "ceil": lambda a: (np.ceil(a[0]), np.ceil(a[1])),
    },
)
