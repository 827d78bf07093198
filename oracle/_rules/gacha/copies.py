"""How many copies of one item a number of pulls brings."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from oracle._core.errors import InvalidInput
from oracle._rules.gacha.banner import Banner
from oracle._rules.gacha.solving.banner_distribution import BannerDistribution
from oracle._rules.gacha.solving.distribution import difference
from oracle._rules.gacha.spec import MAX_COPIES

NEGLIGIBLE = Fraction(1, 10**12)


def copies_brought(
    banner: Banner, pulls: int
) -> Iterator[tuple[str, int, Decimal | Fraction, Decimal | Fraction]]:
    """(item, copies, the chance of exactly that many, and of at least that many).

    To have k copies or more is to be done with a banner that wants k.
    """
    book = banner.book
    if sum(map(bool, banner.wanted)) > 1:
        raise InvalidInput("copies are counted for one item at a time, so want only one")
    if book.reads_missing or book.reads_wanted:
        raise InvalidInput(
            "this banner's chances depend on how many items are wanted, so copies cannot be "
            "counted; ask for the chance of each number with --pulls"
        )
    item = next(name for name, count in zip(book.items, banner.wanted, strict=True) if count)

    @lru_cache(maxsize=2)
    def wanting(copies: int) -> BannerDistribution:
        wanted = tuple(copies if name == item else 0 for name in book.items)
        return BannerDistribution(book, wanted, banner.start, banner.bonuses.made)

    def at_least(copies: int) -> Decimal | Fraction:
        is_certain = not copies or wanting(copies).is_certain(pulls)
        return Fraction(1) if is_certain else wanting(copies).cdf(pulls)

    if pulls > banner.moments()[0] / sum(banner.wanted) * MAX_COPIES:
        raise _too_many(pulls)
    here = at_least(0)
    for copies in range(MAX_COPIES):
        beyond = at_least(copies + 1)
        if beyond < 1 - NEGLIGIBLE:
            exactly = difference(
                wanting(copies) if copies else None, pulls, (wanting(copies + 1), pulls)
            )
            is_sure = isinstance(here, Fraction) and not beyond
            yield item, copies, here if is_sure else exactly, here
        if beyond < NEGLIGIBLE:
            return
        here = beyond
    raise _too_many(pulls)


def _too_many(pulls: int) -> InvalidInput:
    return InvalidInput(f"{pulls:,} pulls can bring over {MAX_COPIES} copies; ask about fewer")
