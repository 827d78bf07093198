"""How many copies of one item a number of pulls brings."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from oracle._core.errors import InvalidInput
from oracle._core.numbers import published
from oracle._rules.gacha.banner import Banner
from oracle._rules.gacha.solving.banner_distribution import BannerDistribution
from oracle._rules.gacha.solving.bounds import EXACT
from oracle._rules.gacha.solving.by_chain import FIRST_BITS
from oracle._rules.gacha.solving.distribution import difference
from oracle._rules.gacha.solving.forward import ForwardRecursion
from oracle._rules.gacha.solving.renewal import UnsuitedToRenewal
from oracle._rules.gacha.spec import MAX_COPIES
from oracle._rules.gacha.work import dividing, spend

NEGLIGIBLE = Fraction(1, 10**12)
_CEILINGS = (16, 64, MAX_COPIES + 1)
"""The copies that a pass through the chain counts up to. A low ceiling has fewer states."""


class CopyCount(NamedTuple):
    """A number of copies, and its chances. A certainty is a fraction, and the rest are decimals."""

    copies: int
    exactly: Decimal | Fraction
    at_least: Decimal | Fraction


def counted_item(banner: Banner) -> str:
    book = banner.book
    if sum(map(bool, banner.wanted)) > 1:
        raise InvalidInput("copies are counted for one item at a time, so want only one")
    if book.reads_missing or book.reads_wanted:
        raise InvalidInput(
            "this banner's chances depend on how many items are wanted, so copies cannot be "
            "counted; ask for the chance of each number with --pulls"
        )
    return next(name for name, count in zip(book.items, banner.wanted, strict=True) if count)


def copies_brought(banner: Banner, pulls: int) -> list[CopyCount]:
    """The counts of the banner's one item, without the negligible ones at either end."""
    if len(banner.book.rare_chances) > 1:  # without a pity, the chain is small
        with suppress(UnsuitedToRenewal):
            return list(_by_renewal(banner, pulls))
    return _by_chain(banner, pulls)


def _wanting(banner: Banner, copies: int) -> BannerDistribution:
    wanted = tuple(copies if count else 0 for count in banner.wanted)
    return BannerDistribution(banner.book, wanted, banner.start, banner.bonuses.made)


def _by_renewal(banner: Banner, pulls: int) -> Iterator[CopyCount]:
    """To have k copies or more is to be done with a banner that wants k."""

    @lru_cache(maxsize=2)
    def wanting(copies: int) -> BannerDistribution:
        distribution = _wanting(banner, copies)
        distribution.require_renewal()
        return distribution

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
        for bits in (FIRST_BITS, 4 * FIRST_BITS, EXACT):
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
    masses: Counter[int] = Counter()
    for held, states in forward.alive.items():
        for state, mass in states.items():
            masses[ceiling - sum(wanting.graph.states[state][0]) + sum(held)] += mass
    counts, rest = [], scale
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


def _digits(low: int, high: int, scale: int) -> Decimal | None:
    value = published(Fraction(low, scale))
    return value if value == published(Fraction(high, scale)) else None


def _too_many(pulls: int) -> InvalidInput:
    return InvalidInput(f"{pulls:,} pulls can bring over {MAX_COPIES} copies; ask about fewer")
