"""Video Poker once more, step by step, and the mistakes that are made in it."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from math import lcm
from typing import cast

from oracle._families.draws.round_model import Input
from oracle._families.hands.poker_counting import RUNS, WholePrices, best_mean
from oracle._families.hands.second_model import Cards, HandModel
from oracle._faults.fault import faults_in, unchecked
from oracle._faults.second_model import Answerers
from oracle._rules.hands.poker import VideoPoker

Five = Sequence[str]
_ORDER = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
_STRAIGHTS = [set(["A", *_ORDER][low : low + 5]) for low in range(10)]
_WHEEL, _BROADWAY = _STRAIGHTS[0], _STRAIGHTS[-1]
_WRAPPING = [{_ORDER[(low + step) % 13] for step in range(5)} for low in (9, 10, 11)]
_PLURALS = (
    *("twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines", "tens"),
    *("jacks", "queens", "kings"),
)
_PAIR_NAMES = [*(f"{plural}_or_better" for plural in _PLURALS), "pair_of_aces"]
_BY_MATCHES = {4: "full_house", 3: "three_of_a_kind", 2: "two_pair"}
"""By how many of the ten couples among five cards are of one rank."""


class PokerModel(HandModel):
    @property
    def rules(self) -> VideoPoker:
        return cast(VideoPoker, self.spec.rules)

    def is_by_place(self) -> bool:
        return self.rules.replacement.value == "by-place"

    def discards(self, dealt: Five, held: Five) -> list[int]:
        """The places to fill, in the order in which they are filled."""
        return [at for at in range(5) if dealt[at] not in held]

    def replacements(self, cards: Cards, discards: list[int]) -> list[str]:
        if not self.is_by_place():
            return [next(cards) for _ in discards]
        second_row = [next(cards) for _ in range(max(discards, default=-1) + 1)]
        return [second_row[at] for at in discards]

    def arranged(self, dealt: Five, new: dict[int, str]) -> list[str]:
        return [new.get(at, card) for at, card in enumerate(dealt)]

    def shown(self, cards: Cards, given: Input) -> list[str]:
        dealt, held = [next(cards) for _ in range(5)], given["held"]
        self.require("choice", sum(card in held for card in set(dealt)) == len(held))
        discards = self.discards(dealt, held)
        new = self.replacements(cards, discards)
        return self.arranged(dealt, dict(zip(discards, new, strict=True)))

    def is_straight(self, ranks: set[str]) -> bool:
        return ranks in _STRAIGHTS

    def is_flush(self, five: Five) -> bool:
        return all(card[-1] == five[0][-1] for card in five)

    def is_royal(self, ranks: set[str]) -> bool:
        """Whether a straight flush of these ranks is a royal flush."""
        return ranks == _BROADWAY

    def pair_height(self, rank: str) -> int:
        return _ORDER.index(rank)

    def pair_names(self, rank: str) -> list[str]:
        return _PAIR_NAMES[: self.pair_height(rank) + 1][::-1]

    def four_names(self, rank: str, kicker: str) -> list[str]:
        groups = {"A": "aces"} | dict.fromkeys("234", "twos_to_fours")
        name = f"four_{(groups | dict.fromkeys('JQK', 'jacks_to_kings')).get(rank)}"
        return [*([f"{name}_with_kicker"] if kicker in groups else []), name, "four_of_a_kind"]

    def names(self, five: Five) -> list[str]:
        """What the cards could be called, the best first."""
        ranks = [card[:-1] for card in five]
        matches = [one for one, other in combinations(ranks, 2) if one == other]
        is_straight, is_flush = self.is_straight(set(ranks)), self.is_flush(five)
        if is_straight and is_flush:
            return ["royal_flush" if self.is_royal(set(ranks)) else "straight_flush"]
        if len(matches) >= 6:
            return self.four_names(matches[0], min(ranks, key=ranks.count))
        if len(matches) != 4 and (is_flush or is_straight):
            return ["flush" if is_flush else "straight"]
        if len(matches) == 1:
            return self.pair_names(matches[0])
        return [_BY_MATCHES[len(matches)]] if matches else []

    def hand(self, five: Five) -> str:
        return next((name for name in self.names(five) if name in self.rules.prices), "none")

    def price_of(self, five: Five) -> Fraction:
        return self.rules.prices.get(self.hand(five), Fraction(0))

    def price(self, cards: Cards, given: Input) -> Fraction:
        return self.price_of(self.shown(cards, given))

    def mean(self, given: Input) -> Fraction:
        factors = {
            price: self.factor(price) for price in (Fraction(0), *self.rules.prices.values())
        }
        unit = lcm(*(factor.denominator for factor in factors.values()))

        def whole(*ranks: int, suits: str = "SHDCS") -> int:
            five = [_ORDER[rank % 13] + suit for rank, suit in zip(ranks, suits, strict=True)]
            return int(factors[self.price_of(five)] * unit)

        prices = WholePrices(
            (whole(0, 0, 0, 1, 1), whole(0, 0, 0, 1, 7), whole(0, 0, 1, 1, 7)),
            tuple(whole(r, r, r + 2, r + 5, r + 8) for r in range(13)),
            tuple(
                tuple(whole(r, r, r, r, k) if k != r else 0 for k in range(13)) for r in range(13)
            ),
            tuple(whole(*run) for run in RUNS),
            tuple(whole(*run, suits="SSSSS") for run in RUNS),
            whole(0, 2, 4, 6, 8, suits="SSSSS"),
        )
        return best_mean(prices) / unit

    def answerers(self) -> Answerers:
        return super().answerers() | {"rank": self.answer_rank}

    def answer_rank(self, cards: Five) -> str:
        self.require("five-cards", len(cards) == 5)
        dealt = self.from_list(cards)
        return self.hand([next(dealt) for _ in cards])


def _card_burnt(_: PokerModel, cards: Cards, discards: list[int]) -> list[str]:
    return [next(cards) for _ in range(len(discards) + bool(discards))][1:]


def _renamed(model: PokerModel, five: Five, old: str, new: str) -> list[str]:
    return [new if name == old else name for name in Right.names(model, five)]


def _spans_five(ranks: set[str]) -> bool:
    heights = [_ORDER.index(rank) for rank in ranks]
    return max(heights) - min(heights) == 4 or ranks == _WHEEL


Right = PokerModel
drawing = faults_in("poker.round", "poker.payout")
ranking = faults_in("poker.payout", "poker.rank")
_REPLACE = "Replace as the spec's replacement says; verify --explain shows each card."
_ACE = "An ace is high, or low in A-2-3-4-5 alone."
_PAIR = "A lone pair counts from the rank that the paytable names, and an ace is the highest."
_ORDER_OF_HANDS = "Try the hands from the best down, and take the first that the cards make."

FAULTS = [
    drawing(
        "replaced-by-place",
        "The discard in place p gets card 5 + p, not the next unused card.",
        _REPLACE,
        only=lambda s: s.rules.replacement.value != "by-place",
        is_by_place=lambda _: True,
    ),
    drawing(
        "card-burnt-before-replacements",
        "The replacements start at card seven.",
        _REPLACE,
        replacements=_card_burnt,
    ),
    drawing(
        "held-cards-discarded",
        "The held cards are replaced, and the others are kept.",
        "held lists the cards that stay.",
        discards=lambda _, dealt, held: [at for at in range(5) if dealt[at] in held],
    ),
    faults_in("poker.round")(
        "replaced-from-right",
        "The discards are replaced from right to left.",
        _REPLACE,
        discards=lambda m, dealt, held: Right.discards(m, dealt, held)[::-1],
    ),
    faults_in("poker.round")(
        "held-cards-moved-left",
        "The held cards come first, and then the replacements.",
        "A held card keeps its place.",
        arranged=lambda _, dealt, new: [
            *(card for at, card in enumerate(dealt) if at not in new),
            *new.values(),
        ],
    ),
    ranking(
        "wheel-not-a-straight",
        "A-2-3-4-5 is not taken as a straight.",
        _ACE,
        is_straight=lambda _, ranks: ranks in _STRAIGHTS[1:],
    ),
    ranking(
        "ace-only-low-in-straights",
        "10-J-Q-K-A is not taken as a straight.",
        _ACE,
        is_straight=lambda _, ranks: ranks in _STRAIGHTS[:-1],
    ),
    ranking(
        "straights-wrap",
        "A run through the ace, such as Q-K-A-2-3, is taken as a straight.",
        _ACE,
        is_straight=lambda _, ranks: ranks in _STRAIGHTS or ranks in _WRAPPING,
    ),
    ranking(
        "straight-by-span",
        "Any hand whose highest rank is four above its lowest is a straight, even with a pair.",
        "A straight has five different ranks.",
        is_straight=lambda _, ranks: _spans_five(ranks),
    ),
    ranking(
        "flush-by-colour",
        "Five cards of one colour are taken as a flush.",
        "A flush is five cards of one suit.",
        is_flush=lambda _, five: len({card[-1] in "HD" for card in five}) == 1,
    ),
    ranking(
        "royal-as-straight-flush",
        "A royal flush is taken as a straight flush.",
        _ORDER_OF_HANDS,
        is_royal=lambda _, ranks: False,
    ),
    *(
        ranking(
            f"any-{name}-makes-royal",
            f"Any straight flush with {card} is taken as a royal flush, even {run}.",
            "A royal flush is 10-J-Q-K-A of one suit.",
            is_royal=lambda _, ranks, rank=run[0 if name == "ace" else -1]: rank in ranks,
        )
        for name, card, run in (("ace", "an ace", "A-2-3-4-5"), ("king", "a king", "9-10-J-Q-K"))
    ),
    *(
        ranking(
            f"{old}-as-{new}".replace("_", "-"),
            f"A {old} is taken as {article}{new}.".replace("_", " "),
            _ORDER_OF_HANDS,
            names=lambda m, five, old=old, new=new: _renamed(m, five, old, new),
        )
        for old, article, new in (
            ("straight_flush", "a ", "flush"),
            ("full_house", "", "three_of_a_kind"),
        )
    ),
    ranking(
        "lower-pair-pays",
        "A pair one rank too low pays, such as tens in Jacks or Better.",
        _PAIR,
        pair_height=lambda m, rank: Right.pair_height(m, rank) + 1,
    ),
    ranking(
        "least-pair-loses",
        "The least pair that should pay does not, such as jacks in Jacks or Better.",
        _PAIR,
        pair_height=lambda m, rank: Right.pair_height(m, rank) - 1,
    ),
    ranking(
        "pair-of-aces-low",
        "A pair of aces is taken as the lowest pair.",
        _PAIR,
        pair_height=lambda m, rank: 0 if rank == "A" else Right.pair_height(m, rank),
    ),
    ranking("any-pair-pays", "Every pair pays.", _PAIR, pair_height=lambda _, rank: 12),
    faults_in("poker.rank")(
        "hand-size-not-checked",
        "A list of more or fewer than five cards gets a rank.",
        "Reject a hand that does not have five cards.",
        require=unchecked("five-cards"),
    ),
]
