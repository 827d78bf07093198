"""Baccarat once more, step by step, and the mistakes that are made in it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from math import perm, prod
from typing import cast

from oracle._families.draws.round_model import Input
from oracle._families.hands.second_model import Cards, HandModel
from oracle._faults.fault import faults_in
from oracle._faults.second_model import Answerers
from oracle._rules.hands.baccarat import Baccarat, ThirdCards

Hand = list[str]
_WORTHS = {"A": 1, "10": 0, "J": 0, "Q": 0, "K": 0}


class BaccaratModel(HandModel):
    @property
    def rules(self) -> Baccarat:
        return cast(Baccarat, self.spec.rules)

    def worth(self, card: str) -> int:
        return _WORTHS[card[:-1]] if card[:-1] in _WORTHS else int(card[:-1])

    def total(self, hand: Sequence[str]) -> int:
        return sum(map(self.worth, hand)) % 10

    def order(self) -> Sequence[str]:
        return self.rules.order

    def player_may_draw(self, player: int, banker: int) -> bool:
        return player < 8 and banker < 8

    def banker_may_draw(self, player: int, banker: int) -> bool:
        return player < 8 and banker < 8

    def player_draws(self, total: int) -> bool:
        return total in self.rules.third_cards.player

    def banker_draws(self, total: int, third: int | None) -> bool:
        rule = self.rules.third_cards
        return total in rule.banker if third is None else third in rule.banker_against[total]

    def bankers_third(self, cards: Cards, player: Hand) -> str:
        return str(next(cards))

    def shown(self, cards: Cards, given: Input) -> list[Hand]:
        dealt = [(seat, next(cards)) for seat in self.order()]
        player, banker = ([c for seat, c in dealt if seat == s] for s in ("player", "banker"))
        first = self.total(player), self.total(banker)
        if self.player_may_draw(*first) and self.player_draws(first[0]):
            player.append(next(cards))
        third = self.worth(player[2]) if player[2:] else None
        if self.banker_may_draw(*first) and self.banker_draws(first[1], third):
            banker.append(self.bankers_third(cards, player))
        return [player, banker]

    def spot(self, given: Input) -> str:
        bonuses = [f"{side}_bonus" for side in self.rules.bonus_scales]
        self.require("bet", given["spot"] in [*self.rules.prices, *bonuses])
        return str(given["spot"])

    def is_pair(self, hand: Hand) -> bool:
        return hand[0][:-1] == hand[1][:-1]

    def perfect_pairs(self, hands: list[Hand]) -> int:
        """How many times the spot is paid."""
        return int(any(hand[0] == hand[1] for hand in hands))

    def on_a_tie(self) -> Fraction:
        return Fraction(1)

    def bonus(self, side: str, margin: int, is_natural: bool) -> Fraction:
        if margin <= 0:
            return Fraction(is_natural and margin == 0)
        key = "natural" if is_natural else str(margin)
        if key not in self.rules.bonus_odds:
            return Fraction(0)
        return self.rules.bonus_odds[key] * self.rules.bonus_scales[side] + 1

    def by_totals(self, spot: str, player: int, banker: int, is_natural: bool) -> Fraction:
        margin = player - banker if spot.startswith("player") else banker - player
        if spot.endswith("_bonus"):
            return self.bonus(spot.partition("_")[0], margin, is_natural)
        if spot == "tie":
            return self.rules.prices[spot] * (margin == 0)
        if margin <= 0:
            return self.on_a_tie() * (margin == 0)
        six = self.rules.banker_six if (spot, banker) == ("banker", 6) else None
        return self.rules.prices[spot] if six is None else six

    def price(self, cards: Cards, given: Input) -> Fraction:
        spot, hands = self.spot(given), self.shown(cards, given)
        if not spot.endswith("_pair"):
            is_natural = any(self.total(hand[:2]) > 7 for hand in hands)
            return self.by_totals(spot, self.total(hands[0]), self.total(hands[1]), is_natural)
        player, banker = map(self.is_pair, hands)
        times = {"player_pair": player, "banker_pair": banker, "either_pair": player or banker}
        return self.rules.prices[spot] * times.get(spot, self.perfect_pairs(hands))

    def decks(self) -> int | None:
        """None for a shoe without end."""
        return None if self.picker.repeats else self.urn({}).size // 52

    def mean(self, given: Input) -> Fraction:
        spot = self.spot(given)
        if spot.endswith("_pair"):
            sides = {"player_pair": [0], "banker_pair": [2]}.get(spot, [0, 2])
            fours = _fours(52 if spot == "perfect_pair" else 13, self.decks())
            won = sum(p for cards, p in fours if any(cards[at] == cards[at + 1] for at in sides))
            return won * self.factor(self.rules.prices[spot])
        chances = _final_totals(self.rules.third_cards, self.decks()).items()
        return sum((p * self.factor(self.by_totals(spot, *end)) for end, p in chances), Fraction(0))

    def answerers(self) -> Answerers:
        return super().answerers() | {"total": self.answer_total}

    def answer_total(self, cards: Sequence[str]) -> int:
        dealt = self.from_list(cards)
        return self.total([next(dealt) for _ in cards])


def _orders(supplies: Sequence[int], times: Sequence[int], decks: int | None) -> int:
    """The ways to draw each kind so many times, in one given order."""
    if decks is None:
        return prod(int(supply**n) for supply, n in zip(supplies, times, strict=True))
    return prod(perm(supply * decks, n) for supply, n in zip(supplies, times, strict=True))


def _fours(kinds: int, decks: int | None) -> Iterator[tuple[tuple[int, ...], Fraction]]:
    """Each pattern of four cards, with kinds numbered as they first come, and its chance."""
    for cards in product(range(4), repeat=4):
        times = Counter(cards)
        if list(times) == list(range(len(times))):
            ways = _orders([52 // kinds] * len(times), list(times.values()), decks)
            yield cards, Fraction(perm(kinds, len(times)) * ways, _orders([52], [4], decks))


@lru_cache(maxsize=16)
def _final_totals(rule: ThirdCards, decks: int | None) -> dict[tuple[int, int, bool], Fraction]:
    """Counts the orders of each set of worths that end in each way, and weighs the sets last."""
    starts = Counter(
        (tuple(sorted(c)), (c[0] + c[1]) % 10, (c[2] + c[3]) % 10)
        for c in product(range(10), repeat=4)
    )

    @cache
    def weight(cards: tuple[int, ...]) -> int:
        times = Counter(cards)
        return _orders([4 if each else 16 for each in times], list(times.values()), decks)

    ways: Counter[tuple[int, int, bool, int]] = Counter()
    for (cards, player, banker), orders in starts.items():
        natural = player > 7 or banker > 7
        for third in product(range(10), repeat=not natural and player in rule.player):
            draws = not natural and (
                third[0] in rule.banker_against[banker] if third else banker in rule.banker
            )
            for last in product(range(10), repeat=draws):
                used = tuple(sorted(cards + third + last))
                end = (player + sum(third)) % 10, (banker + sum(last)) % 10, natural, len(used)
                ways[end] += orders * weight(used)
    chances: dict[tuple[int, int, bool], Fraction] = {}
    for (player, banker, natural, length), number in ways.items():
        chance = Fraction(number, _orders([52], [length], decks))
        chances[player, banker, natural] = chances.get((player, banker, natural), 0) + chance
    return chances


def _sixth_card(_: BaccaratModel, cards: Cards, player: Hand) -> str:
    if len(player) == 2:
        next(cards)
    return str(next(cards))


Right = BaccaratModel
dealing = faults_in("baccarat.round", "baccarat.payout")
paying = faults_in("baccarat.payout")
_RULE = "Follow the spec's third_card; verify --explain shows each decision."
_PAY = "Follow the spec's pay; table --cells shows what each spot can pay."
_ORDERS = {
    "in-alternation": ("player", "banker", "player", "banker"),
    "in-pairs": ("player", "player", "banker", "banker"),
    "banker-first": ("banker", "banker", "player", "player"),
}

FAULTS = [
    *(
        dealing(
            f"baccarat-dealt-{name}",
            f"The first four cards go to {', '.join(order).title()}.",
            "Deal in the order of the spec's deal.",
            only=lambda s, order=order: s.rules.order != order,
            order=lambda _, order=order: order,
        )
        for name, order in _ORDERS.items()
    ),
    dealing(
        "banker-takes-sixth-card",
        "Banker's third card is always the sixth, even when Player stood.",
        "A third card is the next unused card.",
        bankers_third=_sixth_card,
    ),
    dealing(
        "banker-draws-against-natural",
        "Banker draws although Player has a natural.",
        "A two-card 8 or 9 on either side ends the round.",
        banker_may_draw=lambda _, player, banker: banker < 8,
    ),
    dealing(
        "player-draws-against-natural",
        "Player draws although Banker has a natural.",
        "A two-card 8 or 9 on either side ends the round.",
        player_may_draw=lambda _, player, banker: player < 8,
    ),
    dealing(
        "player-decides-otherwise-on-5",
        "Player stands on 5 where the rule is to draw, or the reverse.",
        _RULE,
        player_draws=lambda m, total: Right.player_draws(m, total) != (total == 5),
    ),
    dealing(
        "banker-ignores-third-card",
        "Banker draws by its own total alone, whatever Player drew.",
        _RULE,
        banker_draws=lambda m, total, _: Right.banker_draws(m, total, None),
    ),
    dealing(
        "stand-taken-as-third-card-of-0",
        "When Player stands, Banker decides as against a third card worth 0.",
        _RULE,
        banker_draws=lambda m, total, third: Right.banker_draws(m, total, third or 0),
    ),
    dealing(
        "third-card-of-0-taken-as-stand",
        "Against a third card worth 0, Banker decides as if Player had stood.",
        _RULE,
        banker_draws=lambda m, total, third: Right.banker_draws(m, total, third or None),
    ),
    *(
        dealing(
            f"banker-wrong-on-{total}-against-{third}",
            f"On {total}, against a third card worth {third}, Banker decides the other way.",
            _RULE,
            banker_draws=lambda m, *met, cell=(total, third): (
                Right.banker_draws(m, *met) != (met == cell)
            ),
        )
        for total, third in ((3, 8), (3, 9), (4, 1), (4, 2), (5, 3), (5, 4), (6, 6), (6, 7))
    ),
    faults_in("baccarat.round", "baccarat.payout", "baccarat.total")(
        "pictures-count-their-rank",
        "A jack, a queen and a king count 11, 12 and 13.",
        "Tens and pictures count 0.",
        worth=lambda m, card: "JQK".find(card[0]) + 1 or Right.worth(m, card),
    ),
    faults_in("baccarat.payout", "baccarat.rtp")(
        "tie-loses-main-spots",
        "A tie loses the stakes on Player and Banker.",
        "A tie returns them.",
        on_a_tie=lambda _: Fraction(0),
    ),
    paying(
        "pair-by-worth",
        "Two cards of one worth, such as a king and a queen, count as a pair.",
        "A pair is two cards of one rank.",
        is_pair=lambda m, hand: m.worth(hand[0]) == m.worth(hand[1]),
    ),
    paying(
        "perfect-pair-paid-twice",
        "A perfect pair on both sides is paid twice.",
        _PAY,
        perfect_pairs=lambda _, hands: sum(hand[0] == hand[1] for hand in hands),
    ),
    paying(
        "natural-bonus-by-margin",
        "A bonus pays a natural by its margin, and loses a tie of naturals.",
        _PAY,
        bonus=lambda m, side, margin, _: Right.bonus(m, side, margin, False),
    ),
    faults_in("baccarat.rtp")(
        "return-of-another-shoe",
        "The return is that of eight decks where the shoe has no end, or the reverse.",
        "Price the spec's own shoe.",
        decks=lambda m: None if Right.decks(m) else 8,
    ),
]
