"""Blackjack once more, step by step, and the mistakes that are made in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from itertools import product
from math import perm
from typing import cast

from oracle._families.draws.round_model import Input
from oracle._families.hands.second_model import Cards, HandModel
from oracle._faults.fault import faults_in, unchecked
from oracle._faults.second_model import Answerers
from oracle._rules.hands.blackjack import Blackjack
from oracle._rules.hands.blackjack_rules import TableRules

_RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
_POINTS = dict(zip(_RANKS, (11, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10), strict=True))

_Count = tuple[int, bool]
"""A total, and whether an ace counts 11 in it."""


def _plus(count: _Count, points: int) -> _Count:
    total, elevens = count[0] + points, count[1] + (points == 11)
    while total > 21 and elevens:
        total, elevens = total - 10, elevens - 1
    return total, elevens > 0


@dataclass
class _Round:
    first: list[str]
    dealer: list[str]
    hands: list[list[str]]
    bets: list[int] = field(default_factory=lambda: [1])
    is_insured: bool = False


class BlackjackModel(HandModel):
    @property
    def rules(self) -> Blackjack:
        return cast(Blackjack, self.spec.rules)

    @property
    def table(self) -> TableRules:
        return self.rules.table

    def count(self, cards: Sequence[str]) -> _Count:
        count = 0, False
        for card in cards:
            count = _plus(count, _POINTS[card[:-1]])
        return count

    def total(self, cards: Sequence[str]) -> int:
        return self.count(cards)[0]

    def order(self) -> Sequence[str]:
        return self.rules.order

    def insures_naturals(self) -> bool:
        return self.table.insurance == "always"

    def peeks(self, up: str) -> bool:
        return True

    def hits_soft_17(self) -> bool:
        return self.table.hits_soft_17

    def draws_after_busts(self) -> bool:
        return self.table.draws_after_busts

    def draws_against_natural(self) -> bool:
        return False

    def splits_by(self) -> str:
        return self.table.splits

    def doubles_after_split(self) -> bool:
        return self.table.doubles_after_split

    def second_cards_at_once(self) -> bool:
        return self.table.second_cards_at_once

    def second_hand_first(self) -> bool:
        return self.table.second_hand_first

    def split_21_acts(self) -> bool:
        return self.table.split_21_acts

    def split_aces_act(self) -> bool:
        return self.table.split_aces_act

    def stops_by_itself(self, count: _Count) -> bool:
        return count[0] >= 21

    def dealer_hits(self, count: _Count) -> bool:
        return count[0] < 17 or (count == (17, True) and self.hits_soft_17())

    def may_double(self, total: int, is_split: bool) -> bool:
        totals = self.table.double_totals
        return (totals is None or total in totals) and (self.doubles_after_split() or not is_split)

    def acts_after_split(self, is_ace: bool, total: int) -> bool:
        return (self.split_aces_act() or not is_ace) and (self.split_21_acts() or total != 21)

    def played(self, cards: Cards, given: Input) -> _Round:
        actions = list(given["actions"])
        dealt = [(seat, next(cards)) for seat in self.order()]
        first, up, hole = (
            [c for to, c in dealt if to == seat] for seat in ("player", "up", "hole")
        )
        round, has_natural = _Round(first, up + hole, [first[:]]), self.total(first) == 21
        is_offered = self.table.insurance != "never" and (
            self.insures_naturals() or not has_natural
        )
        if up[0][0] == "A" and is_offered:
            round.is_insured = self.next_of(actions, "insurance", "no_insurance") == "insurance"
        dealer_plays = has_natural and self.draws_against_natural()
        if not (has_natural or (self.total(round.dealer) == 21 and self.peeks(up[0]))):
            if actions[:1] == ["split"]:
                self.split(round, cards, actions)
            else:
                round.bets = [self.play_out(round.hands[0], cards, actions, is_split=False)]
            dealer_plays = self.draws_after_busts() or min(map(self.total, round.hands)) < 22
        self.require("choice", not actions)
        while dealer_plays and self.dealer_hits(self.count(round.dealer)):
            round.dealer.append(next(cards))
        return round

    def next_of(self, actions: list[str], *allowed: str) -> str:
        self.require("choice", bool(actions) and actions[0] in allowed)
        return actions.pop(0)

    def split(self, round: _Round, cards: Cards, actions: list[str]) -> None:
        actions.pop(0)
        ranks = {card[:-1] for card in round.first}
        self.require("choice", self.splits_by() != "never" and len({*map(_POINTS.get, ranks)}) == 1)
        self.require("ranks", self.splits_by() == "value" or len(ranks) == 1)
        round.hands, round.bets = [[card] for card in round.first], [1, 1]
        for hand in round.hands if self.second_cards_at_once() else []:
            hand.append(next(cards))
        for at in sorted(range(2), reverse=self.second_hand_first()):
            hand = round.hands[at]
            if len(hand) == 1:
                hand.append(next(cards))
            if self.acts_after_split(ranks == {"A"}, self.total(hand)):
                round.bets[at] = self.play_out(hand, cards, actions, is_split=True)

    def play_out(self, hand: list[str], cards: Cards, actions: list[str], is_split: bool) -> int:
        """How many stakes the hand ends with."""
        if actions[:1] == ["double"] and self.may_double(self.total(hand), is_split):
            actions.pop(0)
            hand.append(next(cards))
            return 2
        while self.next_of(actions, "hit", "stand") == "hit":
            hand.append(next(cards))
            if self.stops_by_itself(self.count(hand)):
                break
        return 1

    def shown(self, cards: Cards, given: Input) -> list[list[str]]:
        round = self.played(cards, given)
        return [round.dealer, *round.hands]

    def natural_pays(self) -> Fraction:
        return self.table.natural_pays

    def insurance_back(self) -> Fraction:
        return self.table.insurance_pays / 2

    def is_natural(self, hand: Sequence[str], is_split: bool) -> bool:
        return not is_split and len(hand) == 2 and self.total(hand) == 21

    def profit(self, total: int, dealer: int) -> int:
        if total > 21 or total < dealer <= 21:
            return -1
        return 0 if total == dealer else 1

    def back_for(self, stakes: int, profit: int) -> int:
        return stakes * (1 + profit)

    def spot(self, given: Input) -> str:
        spot = given.get("spot", "main")
        self.require("bet", spot == "main" or spot in self.rules.side_bets)
        return str(spot)

    def price(self, cards: Cards, given: Input) -> Fraction:
        spot, round = self.spot(given), self.played(cards, given)
        if spot != "main":
            return self.side_price(spot, self.side_hands(spot, self.side_cards(round)))
        dealer_has_natural = self.is_natural(round.dealer, False)
        back = self.insurance_back() if round.is_insured and dealer_has_natural else Fraction(0)
        for hand, stakes in zip(round.hands, round.bets, strict=True):
            if self.is_natural(hand, len(round.hands) > 1):
                back += 1 if dealer_has_natural else self.natural_pays()
            elif not dealer_has_natural:
                back += self.back_for(
                    stakes, self.profit(self.total(hand), self.total(round.dealer))
                )
        return back

    def side_cards(self, round: _Round) -> list[str]:
        return [*round.first, round.dealer[0]]

    def straights(self) -> list[set[str]]:
        run = (*_RANKS, "A")
        return [set(run[at : at + 3]) for at in range(12)]

    def is_one_colour(self, suits: set[str]) -> bool:
        return suits <= {"H", "D"} or suits <= {"S", "C"}

    def side_hands(self, spot: str, cards: Sequence[str]) -> Iterator[str]:
        used = cards[:2] if spot == "perfect_pairs" else cards
        ranks, suits = {card[:-1] for card in used}, {card[-1] for card in used}
        alike, suited, runs = len(ranks) == 1, len(suits) == 1, ranks in self.straights()
        holds = {
            "perfect_pair": alike and suited,
            "coloured_pair": alike and self.is_one_colour(suits),
            "mixed_pair": alike,
            "suited_trips": alike and suited,
            "straight_flush": runs and suited,
            "three_of_a_kind": alike,
            "straight": runs,
            "flush": suited,
        }
        return (hand for hand, held in holds.items() if held)

    def side_price(self, spot: str, hands: Iterator[str]) -> Fraction:
        table = self.rules.side_bets[spot]
        return next((table[hand] for hand in hands if hand in table), Fraction(0))

    def decks(self) -> int | None:
        """None for a shoe without end."""
        return None if self.picker.repeats else self.urn({}).size // 52

    def mean(self, given: Input) -> Fraction:
        spot, decks = self.spot(given), self.decks()
        if spot == "main":
            self.require("bet", self.picker.repeats)
            return 1 + sum((self.mean_against(up) for up in _POINTS.values()), Fraction(0)) / 13

        def ways(supply: int, times: int) -> int:
            return int(supply**times) if decks is None else perm(supply * decks, times)

        one, two, three = (ways(1, times) for times in (1, 2, 3))
        if spot == "perfect_pairs":
            kinds = {"7S 7S": 52 * two, "7S 7C": 52 * one**2, "7S 7H": 104 * one**2}
        else:
            kinds = {
                "7S 7S 7S": 52 * three,
                "7S 7H 7D": 13 * ways(4, 3) - 52 * three,
                "5S 6S 7S": 12 * 6 * 4 * one**3,
                "5S 6H 7D": 12 * 6 * 60 * one**3,
                "2S 9S KS": 4 * ways(13, 3) - 52 * three - 12 * 6 * 4 * one**3,
            }
        paid = sum(
            number * self.factor(self.side_price(spot, self.side_hands(spot, cards.split())))
            for cards, number in kinds.items()
        )
        return Fraction(paid) / ways(52, 2 if spot == "perfect_pairs" else 3)

    def mean_against(self, up: int) -> Fraction:
        """The mean profit of the best play. It follows means alone, and no distribution."""
        points = list(_POINTS.values())
        holes = [hole for hole in points if up + hole != 21]

        def mean_of(values: Iterator[Fraction]) -> Fraction:
            return sum(values, Fraction(0)) / 13

        @cache
        def against_dealer(total: int, dealer: _Count) -> Fraction:
            if not self.dealer_hits(dealer):
                return Fraction(self.profit(total, dealer[0]))
            return mean_of(against_dealer(total, _plus(dealer, each)) for each in points)

        @cache
        def stand(total: int) -> Fraction:
            if not 16 <= total <= 22:
                return stand(16 if total < 16 else 22)
            dealers = (_plus((up, up == 11), hole) for hole in holes)
            return mean_of(against_dealer(total, each) for each in dealers) * 13 / len(holes)

        @cache
        def hit(count: _Count) -> Fraction:
            after = (_plus(count, each) for each in points)
            return mean_of(stand(c[0]) if c[0] >= 21 else max(stand(c[0]), hit(c)) for c in after)

        @cache
        def two_cards(count: _Count, is_split: bool) -> Fraction:
            best = max(stand(count[0]), hit(count))
            if not self.may_double(count[0], is_split):
                return best
            return max(best, 2 * mean_of(stand(_plus(count, each)[0]) for each in points))

        def split(kept: int) -> Fraction:
            hands = (_plus((kept, kept == 11), each) for each in points)
            return 2 * mean_of(
                two_cards(c, True) if self.acts_after_split(kept == 11, c[0]) else stand(c[0])
                for c in hands
            )

        natural, whole = Fraction(13 - len(holes), 13), Fraction(0)

        @cache
        def insuring(*, pushed: bool) -> Fraction:
            """What insurance adds, if it gains. It comes back in one sum with a pushed stake."""
            if natural * self.insurance_back() <= Fraction(1, 2):
                return Fraction(0)
            return natural * (self.factor(self.insurance_back() + pushed) - pushed) - Fraction(1, 2)

        for one, other in product(_RANKS, repeat=2):
            count = _plus((_POINTS[one], one == "A"), _POINTS[other])
            is_offered = up == 11 and self.table.insurance != "never"
            if is_offered and (count[0] < 21 or self.insures_naturals()):
                whole += insuring(pushed=count[0] == 21)
            if count[0] == 21:
                whole += (1 - natural) * (self.factor(self.natural_pays()) - 1)
                continue
            best = two_cards(count, False)
            shared = {"rank": one == other, "value": _POINTS[one] == _POINTS[other], "never": False}
            if shared[self.splits_by()]:
                best = max(best, split(_POINTS[one]))
            whole += (1 - natural) * best - natural
        return whole / 13**2

    def answerers(self) -> Answerers:
        return super().answerers() | {"total": self.answer_total}

    def answer_total(self, cards: Sequence[str]) -> int:
        dealt = self.from_list(cards)
        return self.total([next(dealt) for _ in cards])


def _first_ace_always_11(m: BlackjackModel, cards: Sequence[str]) -> _Count:
    aces = sum(card[0] == "A" for card in cards)
    return sum(_POINTS[card[:-1]] for card in cards) - 10 * max(aces - 1, 0), aces > 0


def _aces_counted_as_dealt(m: BlackjackModel, cards: Sequence[str]) -> _Count:
    total = 0
    for points in (_POINTS[card[:-1]] for card in cards):
        total += 1 if points == 11 and total > 10 else points
    return total, Right.count(m, cards)[1]


Right = BlackjackModel
_ROUNDS = ("blackjack.round", "blackjack.payout")
playing = faults_in(*_ROUNDS)
ruling = faults_in(*_ROUNDS, "blackjack.rtp")
paying = faults_in("blackjack.payout")
side = faults_in("blackjack.payout", when=lambda s: s.rules.side_bets)
counting = faults_in(*_ROUNDS, "blackjack.total")
_ORDERS = {
    "in-alternation": ("player", "up", "player", "hole"),
    "in-pairs": ("player", "player", "up", "hole"),
    "hole-card-first": ("player", "hole", "player", "up"),
}
_ACE = "An ace is 11 unless that busts the hand, whenever it was dealt."

FAULTS = [
    *(
        playing(
            f"blackjack-dealt-{name}",
            f"The first four cards are dealt {', '.join(order)}.",
            "Deal in the order of the spec's deal.",
            only=lambda s, order=order: s.rules.order != order,
            order=lambda _, order=order: order,
        )
        for name, order in _ORDERS.items()
    ),
    playing(
        "natural-insured-otherwise",
        "A natural is offered insurance where it should not be, or the reverse.",
        "Follow the spec's insurance.",
        insures_naturals=lambda m: not Right.insures_naturals(m),
    ),
    playing(
        "split-needs-one-rank",
        "Only cards of one rank are split, where a king and a queen may be.",
        "Follow the spec's split.by.",
        only=lambda s: s.rules.table.splits == "value",
        splits_by=lambda _: "rank",
    ),
    playing(
        "split-of-two-ranks-accepted",
        "A king and a queen are split, where only cards of one rank may be.",
        "Follow the spec's split.by.",
        only=lambda s: s.rules.table.splits == "rank",
        require=unchecked("ranks"),
    ),
    playing(
        "other-split-hand-first",
        "The split hands are played in the other order.",
        "Follow the spec's split.played_first.",
        second_hand_first=lambda m: not Right.second_hand_first(m),
    ),
    playing(
        "second-cards-dealt-otherwise",
        "A split hand gets its second card only in its turn, where both should at once, or the "
        "reverse.",
        "Follow the spec's split.second_cards.",
        second_cards_at_once=lambda m: not Right.second_cards_at_once(m),
    ),
    playing(
        "split-21-treated-otherwise",
        "A two-card 21 after a split is played on where it should end, or the reverse.",
        "Follow the spec's split.twenty_one.",
        split_21_acts=lambda m: not Right.split_21_acts(m),
    ),
    ruling(
        "split-aces-treated-otherwise",
        "Split aces are played on where they should get one card each, or the reverse.",
        "Follow the spec's split.aces.",
        split_aces_act=lambda m: not Right.split_aces_act(m),
    ),
    ruling(
        "no-double-after-split",
        "A split hand may not be doubled.",
        "Follow the spec's double.after_split.",
        doubles_after_split=lambda _: False,
    ),
    ruling(
        "double-only-on-9-to-11",
        "Only totals of 9, 10 and 11 may be doubled.",
        "Follow the spec's double.totals; by default, any two cards may be.",
        may_double=lambda m, total, is_split: (
            9 <= total <= 11 and Right.may_double(m, total, is_split)
        ),
    ),
    ruling(
        "soft-17-treated-otherwise",
        "The dealer hits soft 17 where the rule is to stand, or the reverse.",
        "Follow the spec's dealer.soft_17.",
        hits_soft_17=lambda m: not Right.hits_soft_17(m),
    ),
    playing(
        "dealer-after-busts-otherwise",
        "When every hand is bust, the dealer draws where the rule is to stand, or the reverse.",
        "Follow the spec's dealer.after_busts.",
        draws_after_busts=lambda m: not Right.draws_after_busts(m),
    ),
    playing(
        "dealer-draws-against-natural",
        "The dealer draws although the player has a natural.",
        "A natural on either side ends the round.",
        draws_against_natural=lambda _: True,
    ),
    playing(
        "no-peek-under-a-ten",
        "With a ten-value card up, play goes on although the dealer has a natural.",
        "A dealer's natural ends the round, with an ace or a ten-value card up.",
        peeks=lambda _, up: up[0] == "A",
    ),
    playing(
        "soft-21-played-on",
        "A hand that is hit to a soft 21 is asked for another action.",
        "A hand that is hit to 21 ends by itself, soft or hard.",
        stops_by_itself=lambda _, count: count[0] >= 21 and not count[1],
    ),
    counting(
        "ace-never-counts-1",
        "One ace stays 11 when it busts the hand.",
        _ACE,
        count=_first_ace_always_11,
    ),
    counting(
        "aces-counted-as-dealt",
        "An ace's value is fixed when it is dealt.",
        _ACE,
        count=_aces_counted_as_dealt,
    ),
    paying(
        "split-21-paid-as-natural",
        "A two-card 21 after a split is paid as a natural.",
        "It is an ordinary 21, and a win pays 2.",
        is_natural=lambda m, hand, _: Right.is_natural(m, hand, False),
    ),
    faults_in("blackjack.payout", "blackjack.rtp")(
        "natural-pays-as-a-win",
        "A natural pays 2, as any other win does.",
        "Pay the spec's pay.natural.",
        natural_pays=lambda _: Fraction(2),
    ),
    paying(
        "insurance-stake-kept",
        "Insurance that wins pays its profit, but not its own stake.",
        "Return half the first stake times the spec's pay.insurance.",
        insurance_back=lambda m: Right.insurance_back(m) - Fraction(1, 2),
    ),
    paying(
        "double-paid-on-one-stake",
        "A doubled hand is paid on the first stake alone.",
        "A double adds one stake, and both are paid.",
        back_for=lambda _, stakes, profit: 1 + profit,
    ),
    paying(
        "both-bust-is-a-tie",
        "A bust hand gets its stake back when the dealer busts too.",
        "A bust loses, whatever the dealer does.",
        profit=lambda m, *totals: 0 if min(totals) > 21 else Right.profit(m, *totals),
    ),
    side(
        "side-bets-read-after-split",
        "After a split, the side bets read the first hand's two cards.",
        "They read the player's first two cards.",
        side_cards=lambda _, round: [*round.hands[0][:2], round.dealer[0]],
    ),
    side(
        "side-bet-reads-hole-card",
        "21+3 takes the hole card.",
        "It takes the up card.",
        side_cards=lambda _, round: [*round.first, round.dealer[1]],
    ),
    *(
        side(
            name,
            cause,
            "A straight may be A-2-3 or Q-K-A, but not K-A-2.",
            straights=lambda m, other=other: [
                *(each for each in Right.straights(m) if each != other),
                *([] if other in Right.straights(m) else [other]),
            ],
        )
        for name, cause, other in (
            ("side-straight-wraps", "K-A-2 counts as a straight.", {"K", "A", "2"}),
            ("side-ace-never-high", "Q-K-A does not count as a straight.", {"Q", "K", "A"}),
            ("side-ace-never-low", "A-2-3 does not count as a straight.", {"A", "2", "3"}),
        )
    ),
    side(
        "colours-mixed-up",
        "Spades go with hearts, and diamonds with clubs, in a coloured pair.",
        "Hearts and diamonds are red; spades and clubs are black.",
        is_one_colour=lambda _, suits: suits <= {"S", "H"} or suits <= {"D", "C"},
    ),
    faults_in("blackjack.rtp", when=lambda s: s.rules.side_bets)(
        "side-bets-of-another-shoe",
        "A side bet's return is that of eight decks where the shoe has no end, or the reverse.",
        "Price the spec's own shoe.",
        decks=lambda m: None if Right.decks(m) else 8,
    ),
]
