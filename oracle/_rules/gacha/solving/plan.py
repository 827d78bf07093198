"""Several banners pulled one after another, from one budget."""

from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from itertools import accumulate, pairwise

from oracle._rules.gacha.solving.bounds import EXACT, Bounds, Span
from oracle._rules.gacha.solving.distribution import Distribution
from oracle._rules.gacha.solving.kronecker import pack, product, unpack
from oracle._rules.gacha.solving.support import SupportAlgebra
from oracle._rules.gacha.work import spend


class BannerPlan(Distribution):
    """The pulls of several banners: a sum of independent parts, since they share no counter."""

    def __init__(self, parts: Sequence[Distribution]) -> None:
        super().__init__()
        self.parts = parts

    @cached_property
    def least(self) -> int:
        return sum(part.least for part in self.parts)

    @cached_property
    def most(self) -> int | None:
        mosts = [part.most for part in self.parts]
        return None if None in mosts else sum(filter(None, mosts))

    @cached_property
    def usual_horizon(self) -> int:
        return sum(part.usual_horizon for part in self.parts)

    def possible(self, up_to: int) -> list[int]:
        supports = SupportAlgebra(up_to)
        each = [supports.merged((n, n) for n in part.possible(up_to)) for part in self.parts]
        spans = reduce(supports.then, each)
        return [n for least, most in spans for n in range(least, min(most, up_to) + 1)]

    def moment_spans(self) -> Iterator[tuple[Span, Span]]:
        for each in zip(*(part.moment_spans() for part in self.parts), strict=True):
            means, variances = zip(*each, strict=True)
            yield Span.total(means), Span.total(variances)

    def _solve(self, horizon: int, bits: int) -> Bounds:
        each = (part.bounds(min(horizon, part.most or horizon), bits) for part in self.parts)
        return reduce(lambda a, b: _one_after_another(a, b, horizon, bits), each, Bounds([1], 0, 1))


def _one_after_another(a: Bounds, b: Bounds, horizon: int, bits: int) -> Bounds:
    """The convolution of two lower CDFs, which is short by no more than both together."""
    scale, lost = a.scale * b.scale, a.lost * b.scale + b.lost * a.scale
    size = scale.bit_length() // 8 + 1
    spend(horizon * (5 + size // 20), "joining its banners")
    first, second = (pack(_steps(each, horizon), size) for each in (a, b))
    terms = unpack(product(first, second, size), size)
    lower = list(accumulate((terms + [0] * (horizon + 1))[: horizon + 1]))
    if bits == EXACT:
        return Bounds(lower, lost, scale)
    return Bounds([(low << bits) // scale for low in lower], (lost << bits) // scale + 2, 1 << bits)


def _steps(bounds: Bounds, horizon: int) -> list[int]:
    lower = (bounds.lower[pulls] for pulls in range(min(horizon, bounds.horizon) + 1))
    return [high - low for low, high in pairwise(accumulate(lower, max, initial=0))]
