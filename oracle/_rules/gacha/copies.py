"""How many copies of one item a number of pulls brings."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from oracle._core.errors import InvalidInput, TooLarge
from oracle._core.numbers import published
from oracle._rules.gacha.banner import Banner, unchecked_banner
from oracle._rules.gacha.solving.banner_distribution import BannerDistribution
from oracle._rules.gacha.solving.bounds import EXACT, FINE_BITS, Span
from oracle._rules.gacha.solving.by_chain import FIRST_BITS
from oracle._rules.gacha.solving.distribution import (
    BEYOND_DIGITS,
    MOMENT_TIE_BITS,
    difference,
    more_bits,
)
from oracle._rules.gacha.solving.forward import ForwardRecursion
from oracle._rules.gacha.solving.renewal import UnsuitedToRenewal
from oracle._rules.gacha.spec import MAX_COPIES, UNCOUNTABLE, GachaSpec
from oracle._rules.gacha.starts import refuse_half_said
from oracle._rules.gacha.work import MAX_STEPS, Allowance, dividing, one_question, spend

NEGLIGIBLE = Fraction(1, 10**12)
_CEILINGS = (16, 64, MAX_COPIES + 1)
"""The copies that a pass through the chain counts up to. A low ceiling has fewer states."""
_PASS_BITS = (FIRST_BITS, 4 * FIRST_BITS, EXACT)
_MEAN_TAIL_BITS = 110
"""A mean is first summed until the terms that are left hold this many bits less than it."""


class CopyCount(NamedTuple):
    """A number of copies, and its chances. A certainty is a fraction, and the rest are decimals."""

    copies: int
    exactly: Decimal | Fraction
    at_least: Decimal | Fraction


def is_countable(banner: Banner) -> bool:
    with suppress(InvalidInput):
        return bool(counted_item(banner))
    return False


def counted_item(banner: Banner) -> str:
    book = banner.book
    if sum(map(bool, banner.wanted)) > 1:
        raise InvalidInput("copies are counted for one item at a time, so want only one")
    if book.reads_missing or book.reads_wanted:
        raise InvalidInput(f"on this banner {UNCOUNTABLE}; ask for the chance of each number")
    return next(name for name, count in zip(book.items, banner.wanted, strict=True) if count)


def read_counted_banner(spec: GachaSpec, value: object) -> Banner:
    """A banner whose copies can be counted. It need not be one that a player can finish."""
    with one_question():
        banner = unchecked_banner(spec, value)
        refuse_half_said(banner, value)
    counted_item(banner)
    return banner


def chance_of_copies(banner: Banner, pulls: int, copies: int) -> Decimal:
    """P(at least that many copies), to 30 certain digits."""
    if not copies or copies > _most_copies(banner, pulls):
        return Decimal(int(not copies))
    if _has_pity(banner):
        # So many copies may take too long on average, though these pulls are few enough to step.
        with suppress(UnsuitedToRenewal, TooLarge), Allowance(MAX_STEPS * 3 // 4):
            renewing = _renewing(banner, copies)
            renewing.usual_horizon = min(renewing.usual_horizon, max(pulls, 1))
            return renewing.cdf(pulls)
    wanting, last = _wanting(banner, copies), pulls - pulls % banner.book.batch
    for bits in _PASS_BITS:
        forward = ForwardRecursion(wanting.graph, wanting.bonuses, bits)
        while forward.alive and forward.pulls < last:
            if forward.left + forward.lost < BEYOND_DIGITS * forward.scale:
                return Decimal(1)
            forward.go_to(min(forward.pulls * 5 // 4 + 1, last))
        if not forward.possible:
            return Decimal(0)
        done = forward.scale - forward.left
        if (chance := _digits(done - forward.lost, done, forward.scale)) is not None:
            return chance
    raise AssertionError("the last pass is exact")


def copies_brought(banner: Banner, pulls: int) -> list[CopyCount]:
    """The counts of the banner's one item, without the negligible ones at either end."""
    if _has_pity(banner):
        with suppress(UnsuitedToRenewal):
            return list(_by_renewal(banner, pulls))
    return _by_chain(banner, pulls)


def mean_copies(banner: Banner, pulls: int) -> Decimal:
    """The mean count, to 30 certain digits. It is the sum over k of P(at least k copies)."""
    if _has_pity(banner):
        with suppress(UnsuitedToRenewal):
            return _first_certain(_means_by_renewal(banner, pulls))
    return _first_certain(_means_by_chain(banner, pulls))


def _has_pity(banner: Banner) -> bool:
    """Without one, the chain is small, and quicker than renewal."""
    return len(banner.book.rare_chances) > 1


def _most_copies(banner: Banner, pulls: int) -> int:
    """A count that none can pass: one copy from every pull, every bonus and every try."""
    total = banner.bonuses.made + pulls
    return pulls + sum(bonus.tries * bonus.times_by(total) for bonus in banner.book.bonuses)


def _wanting(banner: Banner, copies: int) -> BannerDistribution:
    wanted = tuple(copies if count else 0 for count in banner.wanted)
    return BannerDistribution(banner.book, wanted, banner.start, banner.bonuses.made)


def _renewing(banner: Banner, copies: int) -> BannerDistribution:
    """To have k copies or more is to be done with a banner that wants k."""
    distribution = _wanting(banner, copies)
    distribution.require_renewal()
    return distribution


def _by_renewal(banner: Banner, pulls: int) -> Iterator[CopyCount]:
    wanting = lru_cache(maxsize=2)(partial(_renewing, banner))

    def at_least(copies: int) -> Decimal | Fraction:
        is_certain = not copies or wanting(copies).is_certain(pulls)
        return Fraction(1) if is_certain else wanting(copies).cdf(pulls)

    # The pulls from one copy to the next tell only when it is worth looking at the ceiling first.
    stride = wanting(2).quantile(Fraction(1, 2)) - wanting(1).quantile(Fraction(1, 2))
    if (
        pulls > max(stride, 1) * MAX_COPIES
        and wanting(MAX_COPIES + 1).quantile(NEGLIGIBLE) <= pulls
    ):
        raise _too_many(pulls)
    here = at_least(0)
    for copies in range(MAX_COPIES + 1):
        beyond = at_least(copies + 1)
        if beyond < 1 - NEGLIGIBLE:
            exactly = difference(
                wanting(copies) if copies else None, pulls, (wanting(copies + 1), pulls)
            )
            is_sure = isinstance(here, Fraction) and wanting(copies + 1).least > pulls
            yield CopyCount(copies, here if is_sure else exactly, here)
        if beyond < NEGLIGIBLE:
            return
        here = beyond
    raise _too_many(pulls)


def _by_chain(banner: Banner, pulls: int) -> list[CopyCount]:
    """A pass of so many pulls needs no end to the banner, so it suits a box that runs out."""
    for ceiling in _CEILINGS:
        wanting = _wanting(banner, ceiling)
        for bits in _PASS_BITS:
            forward = ForwardRecursion(wanting.graph, wanting.bonuses, bits)
            if _reaches_ceiling(forward, pulls - pulls % banner.book.batch):
                break
            if counts := _counts(wanting, forward):
                return counts
    raise _too_many(pulls)


def _reaches_ceiling(forward: ForwardRecursion, pulls: int) -> bool:
    """Goes on to that many pulls, unless the ceiling's chance is already more than negligible."""
    while 1 - Fraction(forward.left + forward.lost, forward.scale) < NEGLIGIBLE:
        if forward.pulls == pulls:
            return False
        forward.go_to(min(forward.pulls * 5 // 4 + 1, pulls))
    return True


def _counts(wanting: BannerDistribution, forward: ForwardRecursion) -> list[CopyCount] | None:
    """None if the pass was not fine enough to make every digit certain."""
    ceiling, scale, lost = sum(wanting.wanted), forward.scale, forward.lost
    masses, counts, rest = _masses(wanting, forward), [], scale
    for copies in range(min(masses), ceiling):
        spend(40 + 8 * dividing(scale.bit_length()), "working out the digits of its chances")
        mass = masses[copies]
        if rest - mass < (1 - NEGLIGIBLE) * scale:
            exactly = _digits(mass, mass + lost, scale) if copies in masses else Decimal(0)
            at_least = Fraction(1) if copies == min(masses) else _digits(rest - lost, rest, scale)
            if exactly is None or at_least is None:
                return None
            is_sure = len(masses) == 1 and not forward.possible
            counts.append(CopyCount(copies, Fraction(1) if is_sure else exactly, at_least))
        rest -= mass
        if rest - lost < NEGLIGIBLE * scale:
            break
    return counts


def _masses(wanting: BannerDistribution, forward: ForwardRecursion) -> Counter[int]:
    """The mass of each count below the ceiling."""
    masses: Counter[int] = Counter()
    for held, states in forward.alive.items():
        for state, mass in states.items():
            masses[sum(wanting.wanted) - sum(wanting.graph.states[state][0]) + sum(held)] += mass
    return masses


def _first_certain(spans: Iterator[Span]) -> Decimal:
    return next(published(low) for low, high in spans if published(low) == published(high))


def _means_by_renewal(banner: Banner, pulls: int) -> Iterator[Span]:
    """Ever closer bounds. No term that is left out is larger than the last one taken."""
    most, bits, tail_bits = _most_copies(banner, pulls), FINE_BITS, _MEAN_TAIL_BITS
    while True:
        total = Span(Fraction(0), Fraction(0))
        for copies in range(1, most + 1):
            term = _renewing(banner, copies).span_at(pulls, bits, is_tie=bits >= MOMENT_TIE_BITS)
            total, tail = Span.total([total, term]), term.high * (most - copies)
            if tail * 2**tail_bits <= total.low or term.width == term.high:
                total = Span(total.low, total.high + tail)
                break
        yield total
        bits, tail_bits = more_bits(bits), more_bits(tail_bits)


def _means_by_chain(banner: Banner, pulls: int) -> Iterator[Span]:
    """Ever closer bounds. A count that has reached the ceiling lies between that and the most."""
    most, ceiling, bits = _most_copies(banner, pulls), _CEILINGS[0], FIRST_BITS
    while True:
        wanting = _wanting(banner, ceiling)
        forward = ForwardRecursion(wanting.graph, wanting.bonuses, bits)
        forward.go_to(pulls - pulls % banner.book.batch)
        known = sum(copies * mass for copies, mass in _masses(wanting, forward).items())
        rest, lost = forward.scale - forward.left, forward.lost
        low, high = known + max(rest - lost, 0) * ceiling, known + rest * max(most, ceiling)
        yield Span(Fraction(low, forward.scale), Fraction(high, forward.scale))
        if rest > lost:
            ceiling *= 2
        else:
            bits = EXACT if bits > FIRST_BITS else 4 * bits


def _digits(low: int, high: int, scale: int) -> Decimal | None:
    value = published(Fraction(low, scale))
    return value if value == published(Fraction(high, scale)) else None


def _too_many(pulls: int) -> InvalidInput:
    return InvalidInput(f"{pulls:,} pulls can bring over {MAX_COPIES} copies; ask about fewer")
