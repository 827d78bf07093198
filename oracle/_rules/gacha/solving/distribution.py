"""From a solver's bounds to answers: precision rises until every digit is certain."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from decimal import Decimal
from fractions import Fraction
from itertools import chain

from oracle._core.errors import InvalidInput, TooLarge
from oracle._core.numbers import PUBLISHED_DIGITS, published
from oracle._rules.gacha.solving.bounds import EXACT, FINE_BITS, ROUGH_BITS, Bounds, Span
from oracle._rules.gacha.work import MAX_STEPS, dividing, one_question, spend, too_large

_TIE_BITS = 120
"""Bounds that agree to this many bits, and still do not decide, are taken to hold a tie."""
BEYOND_DIGITS = Fraction(1, 10 ** (PUBLISHED_DIGITS + 2))
"""A chance within this of 1 is published as 1."""
_IMPOSSIBLE = Span(Fraction(0), Fraction(0))
_CERTAIN = Span(Fraction(1), Fraction(1))


def more_bits(bits: int) -> int:
    return 2 * bits + 1


MOMENT_TIE_BITS = more_bits(more_bits(FINE_BITS))
"""Moments that are still unsettled at this precision are taken to lie at a tie."""


class Distribution(ABC):
    """The number of pulls that one player needs."""

    _most_work: float = 8 * 10**7
    """The most for pulls × bits."""

    def __init__(self) -> None:
        self._known: dict[int, Bounds] = {}
        self._too_far_for_exact = EXACT
        self._spans: tuple[Span, Span] | None = None
        self.steps_left = MAX_STEPS
        """What preparing it has left of a question's allowance."""

    def allowance(self) -> AbstractContextManager[None]:
        """The work that one question about it may take."""
        return one_question(self.steps_left)

    @property
    @abstractmethod
    def least(self) -> int: ...

    @property
    @abstractmethod
    def most(self) -> int | None:
        """The largest possible number of pulls, if there is one."""

    @property
    @abstractmethod
    def usual_horizon(self) -> int:
        """A number of pulls that settles most questions."""

    @abstractmethod
    def possible(self, up_to: int) -> list[int]:
        """The numbers of pulls, up to a bound, whose chance is above 0."""

    @abstractmethod
    def moment_spans(self) -> Iterator[tuple[Span, Span]]:
        """Ever closer bounds on the mean and the variance."""

    @abstractmethod
    def _solve(self, horizon: int, bits: int) -> Bounds: ...

    def bounds(self, horizon: int, bits: int) -> Bounds:
        """Bounds that are at least this far and this fine."""
        for known_bits, known in self._known.items():
            if known_bits >= bits and known.horizon >= horizon:
                return known
        if bits != EXACT and horizon * bits > self._most_work:
            raise too_large(f"making the answer certain takes {horizon:,} pulls at {bits:,} bits")
        self._known[bits] = self._solve(horizon, bits)
        return self._known[bits]

    def at_a_tie(self, horizon: int, bits: int) -> Bounds:
        """Exact bounds if they can be afforded, and otherwise these bits."""
        if horizon < self._too_far_for_exact:
            with suppress(TooLarge):
                return self.bounds(horizon, EXACT)
            self._too_far_for_exact = horizon
        return self.bounds(horizon, bits)

    def quantile(self, q: Fraction) -> int:
        """The least number of pulls whose CDF is at least q."""
        share, whole = q.as_integer_ratio()
        if share == whole:
            if self.most is None:
                raise InvalidInput(
                    "q = 1 has no answer: without a guarantee, no number of pulls is certain"
                )
            return self.most
        horizon, bits, solve = self.usual_horizon, ROUGH_BITS, self.bounds
        while True:
            lower, lost, scale = solve(horizon, bits)
            needed = -(-share * scale // whole)
            pulls = bisect_left(lower, needed)
            is_first = pulls == 0 or lower[pulls - 1] + lost < needed
            if is_first and pulls < len(lower):
                return pulls
            if is_first:
                horizon = 2 * pulls
                continue
            if bits > whole.bit_length() + _TIE_BITS:
                solve = self.at_a_tie
            horizon, bits = min(pulls, self.most or pulls), more_bits(bits)

    def cdf(self, pulls: int) -> Decimal:
        """P(done within that many pulls), to 30 certain digits."""
        horizon = self.usual_horizon
        while horizon < pulls and not self.is_certain(pulls):
            if self.bounds(horizon, FINE_BITS).left(horizon) < BEYOND_DIGITS:
                return Decimal(1)
            horizon *= 2
        return difference(self, pulls)

    def is_certain(self, pulls: int) -> bool:
        return self.most is not None and pulls >= self.most

    def span(self, pulls: int, bits: int, *, is_tie: bool) -> Span:
        """Bounds on the CDF. They reach a round horizon, so that neighbours can share them."""
        horizon = self.usual_horizon
        while horizon < pulls:
            horizon *= 2
        while horizon >= 2 * pulls > 0 and bits > FINE_BITS:
            horizon //= 2
        return self.span_at(pulls, bits, is_tie=is_tie, horizon=horizon)

    def span_at(self, pulls: int, bits: int, *, is_tie: bool, horizon: int = 0) -> Span:
        """Bounds on the CDF, from a solution that need go no further than these pulls."""
        if pulls < self.least or self.is_certain(pulls):
            return _IMPOSSIBLE if pulls < self.least else _CERTAIN
        bounds = self.at_a_tie(pulls, bits) if is_tie else self.bounds(horizon or pulls, bits)
        spend(20 + 4 * dividing(bounds.scale.bit_length()), "working out the digits of its chances")
        low = bounds.lower[pulls]
        return Span(Fraction(low, bounds.scale), Fraction(low + bounds.lost, bounds.scale))

    @property
    def has_exact_moments(self) -> bool:
        self.moments()
        return all(span.low == span.high for span in self._spans or ())

    def moments(self, price: Fraction = Fraction(1)) -> tuple[Fraction, Fraction]:
        """The mean and the variance of the pulls × price: exact, or right to 30 digits."""
        for spans in chain(filter(None, [self._spans]), self.moment_spans()):
            self._spans = spans
            mean, variance = _settled(spans[0], price), _settled(spans[1], price * price)
            if mean is not None and variance is not None:
                return mean, variance
        raise AssertionError("the spans never end")


def _settled(span: Span, factor: Fraction) -> Fraction | None:
    """A value within the span that has the digits of all the others."""
    if span.low is span.high:
        return span.low if factor == 1 else span.low * factor
    low, high = span.low * factor, span.high * factor
    if published(low) != published(high):
        return None
    return min(max(Fraction(published(low)), low), high)


def difference(
    first: Distribution | None, pulls: int, less: tuple[Distribution, int] | None = None
) -> Decimal:
    """A CDF, less another if given, to 30 certain digits. Without a first CDF, that is 1."""
    bits, is_tie = FINE_BITS, False
    while True:
        low, high = whole = first.span(pulls, bits, is_tie=is_tie) if first else _CERTAIN
        if less:
            other = less[0].span(less[1], bits, is_tie=is_tie)
            low, high = whole.low - other.high, whole.high - other.low
        if (value := published(low)) == published(high):
            return value
        # A difference of exactly 0 is a tie too, though it shows as no relative closeness.
        is_close = (high - low) * 2**_TIE_BITS < low
        is_tie = is_close or (less is not None and bits > 16 * FINE_BITS)
        bits = more_bits(bits)
