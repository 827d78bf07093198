"""Several banners pulled one after another, from one budget."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, reduce
from itertools import accumulate, pairwise
from typing import TypeVar

from oracle._core.errors import OracleError
from oracle._rules.gacha.solving.bounds import EXACT, Bounds, Span
from oracle._rules.gacha.solving.distribution import Distribution
from oracle._rules.gacha.solving.kronecker import pack, product, unpack
from oracle._rules.gacha.solving.support import SupportAlgebra
from oracle._rules.gacha.work import spend

_OF_THE_PLAN = " of the plan)"

T = TypeVar("T")


@contextmanager
def at_entry(number: int) -> Iterator[None]:
    """Adds an entry's number to any error that has none yet."""
    try:
        yield
    except OracleError as error:
        if str(error).endswith(_OF_THE_PLAN):
            raise
        raise type(error)(f"{error} (entry {number}{_OF_THE_PLAN}") from None


class BannerPlan(Distribution):
    """The pulls of several banners: a sum of independent parts, since they share no counter."""

    _most_work = math.inf  # each part and each join has its own limit, which names the entry

    def __init__(self, parts: Sequence[Distribution], first: int = 1) -> None:
        """`first` is the number of the first part's entry."""
        super().__init__()
        self.parts, self._first = parts, first

    def _each(self, ask: Callable[[Distribution], T]) -> list[T]:
        answers = []
        for number, part in enumerate(self.parts, self._first):
            with at_entry(number):
                answers.append(ask(part))
        return answers

    @cached_property
    def least(self) -> int:
        return sum(self._each(lambda part: part.least))

    @cached_property
    def most(self) -> int | None:
        mosts = self._each(lambda part: part.most)
        return None if None in mosts else sum(filter(None, mosts))

    @cached_property
    def usual_horizon(self) -> int:
        return sum(self._each(lambda part: part.usual_horizon))

    def possible(self, up_to: int) -> list[int]:
        supports = SupportAlgebra(up_to)
        each = self._each(lambda part: supports.merged((n, n) for n in part.possible(up_to)))
        spans = reduce(supports.then, each)
        return [n for least, most in spans for n in range(least, min(most, up_to) + 1)]

    def moment_spans(self) -> Iterator[tuple[Span, Span]]:
        sources = [part.moment_spans() for part in self.parts]
        spans, due = dict[int, tuple[Span, Span]](), list(range(len(sources)))
        while True:
            for k in due:
                with at_entry(self._first + k):
                    spans[k] = next(sources[k])
            means, variances = zip(*spans.values(), strict=True)
            yield Span.total(means), Span.total(variances)
            # Narrowing a part that is already close enough would double its precision for nothing.
            due = [max(spans, key=lambda k: sum(span.width for span in spans[k]))]

    def _solve(self, horizon: int, bits: int) -> Bounds:
        joined = Bounds([1], 0, 1)
        for number, part in enumerate(self.parts, self._first):
            with at_entry(number):
                own = part.bounds(min(horizon, part.most or horizon), bits)
                # A join adds no chance beyond the two horizons together, so only the last goes on.
                is_last = number == self._first + len(self.parts) - 1
                reach = horizon if is_last else min(horizon, joined.horizon + own.horizon)
                joined = _one_after_another(joined, own, reach, bits)
        return joined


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
