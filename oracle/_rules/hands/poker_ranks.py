"""The ranks of poker hands, without wild cards."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from oracle._rules.hands.cards import rank, suit

HAND_SIZE = 5
JACK, KING, ACE = 11, 13, 14
WHEEL = (ACE, 5, 4, 3, 2)
NONE = "none"


class PokerHand(NamedTuple):
    """Five cards, as far as their rank as a hand depends on them."""

    ranks: tuple[int, ...]
    """Each rank once, from 2 to 14: the most frequent first, and then the highest."""
    counts: tuple[int, ...]
    """How many cards have each of those ranks."""
    is_flush: bool

    @property
    def is_straight(self) -> bool:
        """An ace is high, or low in A-2-3-4-5. No straight wraps round it."""
        ranks = self.ranks
        return len(ranks) == HAND_SIZE and (ranks[0] - ranks[-1] == 4 or ranks == WHEEL)


def hand_of_ranks(ranks: Iterable[int], is_flush: bool) -> PokerHand:
    counts = Counter(ranks)
    ordered = sorted(counts, key=lambda each: (counts[each], each), reverse=True)
    return PokerHand(tuple(ordered), tuple(counts[each] for each in ordered), is_flush)


def hand_of(cards: Sequence[str]) -> PokerHand:
    ranks = (ACE if rank(card) == 1 else rank(card) for card in cards)
    return hand_of_ranks(ranks, len(set(map(suit, cards))) == 1)


Test = Callable[[PokerHand], bool]


def _four(ranks: Sequence[int], kickers: Sequence[int] = range(2, ACE + 1)) -> Test:
    return lambda hand: (
        hand.counts == (4, 1) and hand.ranks[0] in ranks and hand.ranks[1] in kickers
    )


def _pair(least: int) -> Test:
    return lambda hand: hand.counts == (2, 1, 1, 1) and hand.ranks[0] >= least


_BONUSES = {
    "four_aces_with_kicker": _four([ACE], kickers=[2, 3, 4]),
    "four_twos_to_fours_with_kicker": _four([2, 3, 4], kickers=[ACE, 2, 3, 4]),
    "four_aces": _four([ACE]),
    "four_twos_to_fours": _four([2, 3, 4]),
    "four_jacks_to_kings": _four(range(JACK, KING + 1)),
}
_PLURALS = (
    *("twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines", "tens"),
    *("jacks", "queens", "kings"),
)
PAIRS = {"pair_of_aces": _pair(ACE)} | {
    f"{_PLURALS[least - 2]}_or_better": _pair(least) for least in range(KING, 1, -1)
}

HANDS: dict[str, Test] = {
    "royal_flush": lambda hand: hand.is_flush and hand.ranks == (ACE, KING, 12, JACK, 10),
    "straight_flush": lambda hand: hand.is_flush and hand.is_straight,
    **_BONUSES,
    "four_of_a_kind": lambda hand: hand.counts == (4, 1),
    "full_house": lambda hand: hand.counts == (3, 2),
    "flush": lambda hand: hand.is_flush,
    "straight": lambda hand: hand.is_straight,
    "three_of_a_kind": lambda hand: hand.counts == (3, 1, 1),
    "two_pair": lambda hand: hand.counts == (2, 2, 1),
    **PAIRS,
}
"""Every hand that a paytable can list, the best first."""
IN_EVERY_TABLE = tuple(name for name in HANDS if name not in _BONUSES and name not in PAIRS)


def name_of_hand(hand: PokerHand, listed: Iterable[str]) -> str:
    """The first of the listed hands that these cards make. The list is in the order of `HANDS`."""
    return next((name for name in listed if HANDS[name](hand)), NONE)
