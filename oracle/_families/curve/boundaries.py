"""The draws at which a curve's outcome changes."""

from oracle._rules.curve.counting import draws_reaching
from oracle._rules.curve.spec import CurveSpec


def draws_between(spec: CurveSpec, low: int, high: int) -> list[range]:
    """The draws whose outcome before the clamps is at least `low` and below `high`."""
    edges: set[int] = set()
    for span in (*draws_reaching(spec, low), *draws_reaching(spec, high)):
        edges ^= {span.start, span.stop}
    ordered = sorted(edges)
    return [range(start, stop) for start, stop in zip(ordered[::2], ordered[1::2], strict=True)]


def edge_draws(spec: CurveSpec, units: int) -> list[tuple[int, int]]:
    """Neighbouring draws of which the first reaches `units` and the second does not."""
    spans = draws_reaching(spec, units)
    pairs = [pair for r in spans for pair in ((r.start, r.start - 1), (r.stop - 1, r.stop))]
    return [(inside, outside) for inside, outside in pairs if 0 <= outside < spec.draw.size]
