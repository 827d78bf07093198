"""The balance after each bet, beside its expectation, as SVG. Floats only place the lines."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import accumulate
from math import floor, log10

from oracle._audit.ledger import Account
from oracle._harness.reports.markup import Markup, tag

_WIDTH, _HEIGHT = 720, 260
_LEFT, _RIGHT, _TOP, _BOTTOM = 96, 24, 12, 30
_MOST_SLICES = 300


def chart(accounts: Sequence[Account], title: str) -> Markup:
    times, gains, expected = ([x for a in accounts for x in a.steps[at::3]] for at in range(3))
    order = sorted(range(len(times)), key=times.__getitem__)
    lines = {
        name: list(_extremes([0.0, *accumulate(map(steps.__getitem__, order))]))
        for name, steps in (("expected", expected), ("balance", gains))
    }
    heights = [height for points in lines.values() for _, height in points]
    ticks = _ticks(min(heights), max(heights))
    low, high = float(ticks[0]), float(ticks[-1])

    def x(bet: int) -> str:
        return f"{_LEFT + (_WIDTH - _LEFT - _RIGHT) * bet / len(order):.1f}"

    def y(height: float) -> str:
        return f"{_TOP + (_HEIGHT - _TOP - _BOTTOM) * (high - height) / (high - low):.1f}"

    parts = [tag("title", title)]
    for tick in ticks:
        at, kind = y(float(tick)), "grid" if tick else "grid zero"
        parts.append(tag("line", x1=x(0), x2=x(len(order)), y1=at, y2=at, class_=kind))
        parts.append(tag("text", f"{tick:,f}", x=str(_LEFT - 8), y=at, class_="height"))
    for bet in dict.fromkeys((0, len(order) // 2, len(order))):
        parts.append(tag("text", f"{bet:,}", x=x(bet), y=str(_HEIGHT - 8), class_="bet"))
    for name, points in lines.items():
        spelt = " ".join(f"{x(bet)},{y(height)}" for bet, height in points)
        parts.append(tag("polyline", points=spelt, class_=name))
    return tag("svg", *parts, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img")


def _extremes(heights: list[float]) -> Iterator[tuple[int, float]]:
    """The ends, and the lowest and highest of each slice, so that no peak is lost."""
    size = len(heights) // _MOST_SLICES + 1
    yield 0, heights[0]
    for start in range(1, len(heights), size):
        bets = range(start, min(start + size, len(heights)))
        kept = {min(bets, key=heights.__getitem__), max(bets, key=heights.__getitem__), bets[-1]}
        yield from ((bet, heights[bet]) for bet in sorted(kept))


def _ticks(low: float, high: float) -> list[Decimal]:
    """Round numbers that take in both."""
    rough = (high - low) / 5 or 1.0
    unit = Decimal(10) ** floor(log10(rough))
    step = next(unit * each for each in (1, 2, 5, 10, 20) if unit * each >= rough)
    first, last = floor(low / float(step)), -floor(-high / float(step))
    return [(step * at).normalize() for at in range(first, max(last, first + 1) + 1)]
