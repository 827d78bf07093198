"""The return of Video Poker by a second method: the draws of every hold are counted outright.

The oracle subtracts the hands that contain a discard. Here the cards that are left of each rank
are chosen from directly, for each kind of hand. A set of a deal's places is a bit mask.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement, product
from math import comb, lcm, prod
from operator import mul
from typing import NamedTuple

Numbers = tuple[int, ...]
_ALL_DRAWS = lcm(*(comb(47, drawn) for drawn in range(6)))
_WEIGHTS = [_ALL_DRAWS // comb(47, 5 - hold.bit_count()) for hold in range(32)]
_SHAPES = ((3, 2), (3, 1, 1), (2, 2, 1))
RUNS = [frozenset((low + step) % 13 for step in range(5)) for low in range(13)]
"""Every five ranks in a row, whether or not they make a straight."""


class WholePrices(NamedTuple):
    """What each hand pays, in one unit that makes all of them whole. Ranks are 0 to 12."""

    by_shape: Numbers
    """A full house, three of a kind and two pair."""
    pairs: Numbers
    fours: tuple[Numbers, ...]
    """By the rank of the four, and that of the fifth card."""
    runs: Numbers
    suited_runs: Numbers
    flush: int


@lru_cache(maxsize=16)
def best_mean(prices: WholePrices) -> Fraction:
    flushes = cache(lambda ranks: _flushes(prices, ranks))
    repeats = cache(lambda *deal: _repeats(prices.by_shape, *deal))
    total = 0
    for cards in combinations_with_replacement(range(13), 5):
        if cards[0] == cards[4]:
            continue
        counts = Counter(cards)
        dealt = tuple(counts.values())
        order = [*counts, *(rank for rank in range(13) if rank not in counts)]
        pairs = tuple([prices.pairs[rank] for rank in order])
        fours = tuple([prices.fours[rank][fifth] for rank in order for fifth in order])
        means = repeats(dealt, pairs, fours).copy()
        for run, price in zip(RUNS, prices.runs, strict=True):
            if price:
                for hold, ways in _run_ways(dealt, tuple([rank in run for rank in counts])):
                    means[hold] += price * ways
        suit_masks, suitings = _suit_patterns(dealt)
        of_suit = {
            mask: list(zip(holds, flushes(tuple([cards[at] for at in places])), strict=True))
            for mask, (places, holds) in suit_masks.items()
        }
        for suits, ways in suitings.items():
            with_flushes = means.copy()
            for mask in suits:
                for hold, more in of_suit[mask]:
                    with_flushes[hold] += more
            total += ways * max(with_flushes)
    return Fraction(total, comb(52, 5) * _ALL_DRAWS)


def _held_of_each(dealt: Numbers, hold: int) -> Iterator[int]:
    for count in dealt:
        yield (hold % 2**count).bit_count()
        hold >>= count


@cache
def _ways(ranks: tuple[tuple[int, int], ...], shape: Numbers) -> int:
    """The draws that end with these counts of some ranks. A rank is (cards left, cards held)."""
    if not ranks:
        return int(not shape)
    (left, held), rest = ranks[0], ranks[1:]
    ways = 0 if held else _ways(rest, shape)
    for count in set(shape):
        if count >= held:
            at = shape.index(count)
            ways += comb(left, count - held) * _ways(rest, shape[:at] + shape[at + 1 :])
    return ways


@cache
def _repeat_ways(dealt: Numbers, held: Numbers) -> tuple[Numbers, Numbers, Numbers]:
    """The draws to each shape, to a pair of each rank, and to each four with each fifth card."""
    ranks = [(4 - count, kept) for count, kept in zip(dealt, held, strict=True)]
    ranks += [(4, 0)] * (13 - len(ranks))

    def ending(at: int, count: int) -> int:
        left, kept = ranks[at]
        return comb(left, count - kept) if count >= kept else 0

    shapes = tuple(_ways(tuple(sorted(ranks)), shape) for shape in _SHAPES)
    pairs = tuple(
        ending(at, 2) * _ways(tuple(sorted(ranks[:at] + ranks[at + 1 :])), (1, 1, 1))
        for at in range(13)
    )
    fours = tuple(
        ending(four, 4) * ending(fifth, 1)
        if four != fifth and ranks[four][1] + ranks[fifth][1] == sum(held)
        else 0
        for four, fifth in product(range(13), repeat=2)
    )
    return shapes, pairs, fours


def _repeats(by_shape: Numbers, dealt: Numbers, pairs: Numbers, fours: Numbers) -> list[int]:
    """For each hold, what the hands with a repeated rank are worth. Dealt ranks come first."""
    means = []
    for hold, weight in enumerate(_WEIGHTS):
        ways = _repeat_ways(dealt, tuple(_held_of_each(dealt, hold)))
        parts = zip(ways, (by_shape, pairs, fours), strict=True)
        means.append(weight * sum(sum(map(mul, *part)) for part in parts))
    return means


@cache
def _run_ways(dealt: Numbers, is_in_run: tuple[bool, ...]) -> list[tuple[int, int]]:
    """The holds that can become a run, and their weighted draws, given which ranks are in it."""
    found = []
    for hold, weight in enumerate(_WEIGHTS):
        ranks = list(zip(dealt, _held_of_each(dealt, hold), is_in_run, strict=True))
        if all(held <= inside for _, held, inside in ranks):
            needed = prod(4 - count for count, held, inside in ranks if inside and not held)
            found.append((hold, weight * needed * 4 ** (5 - sum(is_in_run))))
    return found


def _flushes(prices: WholePrices, ranks: Numbers) -> list[int]:
    """What one suit's flushes add to each hold among its dealt ranks, the empty hold first."""
    holds = range(2 ** len(ranks))
    added = [prices.flush * comb(13 - len(ranks), 5 - hold.bit_count()) for hold in holds]
    for run, plain, suited in zip(RUNS, prices.runs, prices.suited_runs, strict=True):
        # Only the hold of exactly the run's dealt cards can draw to it.
        hold = sum(2**at for at, rank in enumerate(ranks) if rank in run)
        added[hold] += suited - plain - prices.flush
    return [more * weight for more, weight in zip(added, _WEIGHTS, strict=False)]


@cache
def _suit_patterns(dealt: Numbers) -> tuple[dict[int, tuple[Numbers, Numbers]], Counter[Numbers]]:
    """The places and the holds of each mask that a suit can have, and each way to share them."""
    suitings: Counter[Numbers] = Counter()
    for chosen in product(*(combinations("SHDC", count) for count in dealt)):
        suits = sum(chosen, ())
        masks = (sum(2**at for at in range(5) if suits[at] == suit) for suit in "SHDC")
        suitings[tuple(sorted(masks))] += 1
    return {
        mask: (
            tuple(at for at in range(5) if mask >> at & 1),
            tuple(hold for hold in range(32) if hold | mask == mask),
        )
        for masks in suitings
        for mask in masks
    }, suitings
