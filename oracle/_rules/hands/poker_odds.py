"""The exact chance of each poker hand, when every deal is held for the greatest mean pay.

A hand has a whole-number *score*, and the best hold is the one with the greatest mean score. That
mean has two parts. The first ignores suits, and depends only on the ranks dealt and held. The
second is what flushes add, and depends only on the ranks that were dealt in the hold's one suit.
Each comes from the total score of the hands that contain some cards, by inclusion and exclusion.

A set of a deal's five places is a bit mask. A *column* holds one number for each of many deals
whose ranks repeat in the same places, so that the inner loops run inside `map`.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement, product, repeat
from math import comb, lcm
from operator import add, mul, sub
from typing import NamedTuple

from oracle._rules.hands.poker_ranks import ACE, HAND_SIZE, NONE, hand_of_ranks, name_of_hand

Ranks = tuple[int, ...]
Column = list[int]

_HOLDS = range(1 << HAND_SIZE)
_ALL_PLACES = _HOLDS[-1]
_COLUMN_LENGTH = 128


class PokerDeck(NamedTuple):
    """A smaller deck than the usual one can be checked by brute force."""

    ranks: Ranks = tuple(range(2, ACE + 1))
    suits: int = 4


_WHOLE_DECK = PokerDeck()


@lru_cache(maxsize=64)
def hand_chances(
    pays: tuple[tuple[str, Fraction], ...], deck: PokerDeck = _WHOLE_DECK
) -> Mapping[str, Fraction]:
    """The chance of each listed hand, and of none. `pays` lists the best hand first.

    Among holds of equal mean pay, the one likeliest to make the first hand is taken; if they are
    still level, the one likeliest to make the second; and so on. So the chances are unique.
    """
    names, size = tuple(name for name, _ in pays), len(deck.ranks) * deck.suits
    draws = [comb(size - HAND_SIZE, HAND_SIZE - hold.bit_count()) for hold in _HOLDS]
    weights = [lcm(*draws) // each for each in draws]
    outcomes = comb(size, HAND_SIZE) * lcm(*draws)

    # A score has the pay as its leading digit, and below that a digit that counts each hand. So
    # comparing scores breaks ties by the rule, and adding them counts the hands.
    base, unit = 1 << outcomes.bit_length(), lcm(*(pay.denominator for _, pay in pays))
    digits = {name: base**at for at, name in enumerate(reversed(names))}
    scores = {name: int(pay * unit) * base ** len(names) + digits[name] for name, pay in pays}
    scores[NONE] = 0

    mixed, suited = _names(names, deck)
    plain = {ranks: scores[name] for ranks, name in mixed.items()}
    added = {ranks: scores[name] - plain[ranks] for ranks, name in suited.items()}
    totals = _totals(plain, deck.ranks, deck.suits), _totals(added, deck.ranks, 1)
    total = sum(_sum_of_best(deals, suitings, *totals, weights) for deals, suitings in _deals(deck))
    chances = {name: Fraction(total // digits[name] % base, outcomes) for name in names}
    return chances | {NONE: 1 - sum(chances.values(), Fraction(0))}


def _rank_sets(ranks: Ranks, suits: int, size: int) -> Iterator[Ranks]:
    """The ranks that so many cards can have, in rising order."""
    for chosen in combinations_with_replacement(ranks, size):
        if all(low != high for low, high in zip(chosen, chosen[suits:], strict=False)):
            yield chosen


@lru_cache(maxsize=4)
def _names(listed: tuple[str, ...], deck: PokerDeck) -> list[dict[Ranks, str]]:
    """What five cards of any ranks make in mixed suits, and what they make in one suit."""
    return [
        {
            ranks: name_of_hand(hand_of_ranks(ranks, is_flush), listed)
            for ranks in _rank_sets(deck.ranks, 1 if is_flush else deck.suits, HAND_SIZE)
        }
        for is_flush in (False, True)
    ]


def _key(ranks: Ranks) -> int:
    """A number for the ranks of some cards, which is the sum of the numbers of those cards."""
    return sum(1 << 3 * each for each in ranks)


def _totals(scores: Mapping[Ranks, int], ranks: Ranks, suits: int) -> dict[int, int]:
    """For the key of up to five given cards, the total score of the hands that contain them."""
    totals = {_key(hand): score for hand, score in scores.items()}
    keys = {each: _key((each,)) for each in ranks}
    for size in reversed(range(HAND_SIZE)):
        for cards in _rank_sets(ranks, suits, size):
            key = _key(cards)
            left = ((each, suits - cards.count(each)) for each in ranks)
            total = sum(count * totals[key + keys[each]] for each, count in left if count)
            # Each hand was reached once through each of its further cards.
            totals[key] = total // (HAND_SIZE - size)
    return totals


Suitings = Counter[tuple[int, ...]]
"""How many ways of giving suits to a deal there are, by the places that each suit gets."""


@lru_cache(maxsize=2)
def _deals(deck: PokerDeck) -> list[tuple[list[Column], Suitings]]:
    """Every deal, in batches: a column of keys for each set of places, and their suitings."""
    by_counts: dict[tuple[int, ...], list[Ranks]] = {}
    for ranks in _rank_sets(deck.ranks, deck.suits, HAND_SIZE):
        hand = hand_of_ranks(ranks, is_flush=False)
        by_counts.setdefault(hand.counts, []).append(tuple(sorted(ranks, key=hand.ranks.index)))
    batches = []
    for counts, deals in by_counts.items():
        suitings = _suitings(counts, deck.suits)
        for start in range(0, len(deals), _COLUMN_LENGTH):
            batch = deals[start : start + _COLUMN_LENGTH]
            keys = [[0] * len(batch)]
            for place in range(HAND_SIZE):
                card = [_key((deal[place],)) for deal in batch]
                keys += [list(map(add, column, card)) for column in keys]
            batches.append((keys, suitings))
    return batches


def _suitings(counts: Sequence[int], suits: int) -> Suitings:
    suitings = Suitings()
    for chosen in product(*(combinations(range(suits), count) for count in counts)):
        places = [0] * suits
        for place, suit in enumerate(suit for of_rank in chosen for suit in of_rank):
            places[suit] |= 1 << place
        suitings[tuple(sorted(places))] += 1
    return suitings


class _DrawTotals(dict[tuple[int, int], Column]):
    """By (held, discards): the total score of the hands that have each held card and no discard."""

    def __init__(self, keys: list[Column], totals: Mapping[int, int]) -> None:
        self._keys, self._totals = keys, totals

    def __missing__(self, places: tuple[int, int]) -> Column:
        held, discards = places
        if discards:
            last = 1 << (discards.bit_length() - 1)
            rest = discards - last
            self[places] = list(map(sub, self[held, rest], self[held + last, rest]))
        else:
            self[places] = [self._totals[key] for key in self._keys[held]]
        return self[places]


def _sum_of_best(
    keys: list[Column],
    suitings: Suitings,
    plain_totals: Mapping[int, int],
    added_totals: Mapping[int, int],
    weights: Sequence[int],
) -> int:
    """The sum over a batch of deals of the best hold's mean score, on the scale of the weights."""
    plain, added = _DrawTotals(keys, plain_totals), _DrawTotals(keys, added_totals)

    def mean(hold: int, total: Iterable[int]) -> Column:
        return list(map(mul, total, repeat(weights[hold])))

    def suited(hold: int, places: int) -> Column:
        return mean(hold, map(add, plain[hold, _ALL_PLACES - hold], added[hold, places - hold]))

    @cache
    def best_of_suit(places: int) -> Column:
        return _greatest(suited(hold, places) for hold in _HOLDS[1:] if hold & places == hold)

    @cache
    def flushes_from_nothing(places: int) -> Column:
        return mean(0, added[0, places])

    # A hold can make no flush exactly when it has two places of different suits.
    unsuited = [mean(hold, plain[hold, _ALL_PLACES - hold]) for hold in _HOLDS]
    best_with = {
        two: _greatest(unsuited[hold] for hold in _HOLDS if hold & two == two)
        for two in _HOLDS
        if two.bit_count() == 2
    }
    result = 0
    for suits, ways in suitings.items():
        mixed = (best_with[two] for two in best_with if all(two & each != two for each in suits))
        nothing = map(sum, zip(unsuited[0], *map(flushes_from_nothing, suits), strict=True))
        result += ways * sum(_greatest([nothing, *mixed, *map(best_of_suit, filter(None, suits))]))
    return result


def _greatest(columns: Iterable[Iterable[int]]) -> Column:
    return list(map(max, zip(*columns, strict=True)))
