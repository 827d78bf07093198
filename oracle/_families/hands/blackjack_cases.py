"""The cases of Blackjack: naturals, insurance, doubles, splits, the dealer's rule and side bets."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import product

from oracle._core.errors import InvalidInput
from oracle._families.hands.cases import named
from oracle._families.hands.plan import HandPlan, Stacked, cards_of
from oracle._rules.fields import Choose, Values
from oracle._rules.hands.blackjack import (
    MAIN,
    Blackjack,
    Decide,
    Showdown,
    is_natural,
    is_soft,
    total,
)
from oracle._rules.hands.blackjack_rules import returned, value
from oracle._rules.hands.cards import rank
from oracle._rules.hands.deal import Deal
from oracle._rules.hands.side_bets import hands_held
from oracle._vectors.drafts import Draft, core, invalid
from oracle._witness.goals import Goal

_PLAYERS = (1, 13), (10, 12), (1, 1), (8, 8), (13, 13), (1, 6), (5, 6), (10, 6), (10, 8), (2, 3)
_DEALERS = (1, 11), (12, 1), (1, 6), (6, 1), (1, 9), (10, 7), (10, 8), (6, 10), (2, 4)
_LATER = (10, 11, 12, 13, 9, 8), (1, 10, 5, 3, 2, 9), (3, 1, 4, 10, 2, 1), (5, 2, 7, 6, 1, 11)
_SIDE_BETS = (
    "7S 7S 7S, 7S 7S 2H, 7H 7D 7H, 7S 7C 9S, 7S 7H 7D, 7D 7C 2C, KS QS 2H, 5H 6H 7H, 9C 7C 8C, "
    "AS 2S 3S, QD KD AD, AS 2H 3D, 3C 2D AC, QS KH AD, KS AH QD, KS AH 2D, KS AS 2S, 10S JH QD, "
    "9S 10H JD, 2S 9S KS, 2S 9S KC, 5S 7H 9D, 5S 5H 7D, 5S 6H 6D, 7S 2H 7S, 7S 7S 2S"
)
_RARER = {
    "natural-against-natural": 450,
    "natural-against-ace": 400,
    "split-aces": 200,
    "split-aces-21-left": 400,
}
"""Some branches, and about how many rounds it takes to meet each."""
_REFUSED = {
    "no-action": ((10, 6), (9, 8), []),
    "stops-early": ((2, 3), (9, 8), ["hit"]),
    "after-standing": ((10, 6), (9, 8), ["stand", "hit"]),
    "after-a-natural": ((1, 10), (9, 8), ["stand"]),
    "after-dealers-natural": ((10, 6), (10, 1), ["stand"]),
    "after-hitting-21": ((10, 9), (9, 8), ["hit", "stand"]),
    "double-after-hit": ((2, 3), (9, 8), ["hit", "double"]),
    "split-of-no-pair": ((9, 8), (9, 8), ["split", "stand", "stand"]),
    "split-of-king-and-queen": ((13, 12), (9, 8), ["split", "stand", "stand"]),
    "split-of-a-pair": ((8, 8), (9, 8), ["split", "stand", "stand"]),
    "second-split": ((2, 2), (9, 8), ["split", "split", "stand", "stand", "stand"]),
    "split-aces-played": ((1, 1), (9, 8), ["split", "stand", "stand"]),
    "double-after-split": ((8, 8), (9, 8), ["split", "double", "double"]),
    "insurance-without-ace": ((10, 6), (10, 8), ["insurance", "stand"]),
    "insurance-unanswered": ((10, 6), (1, 8), ["stand"]),
    "insurance-answered": ((10, 6), (1, 8), ["insurance", "stand"]),
    "natural-insured": ((1, 10), (1, 8), ["insurance"]),
    "natural-not-asked": ((1, 10), (1, 8), []),
    "unknown-action": ((10, 6), (9, 8), ["surrender"]),
}


def _player(*wanted: str, hits_below: int = 17) -> Decide:
    """One who takes the first of these actions that is allowed, and else hits below a total."""

    def decide(allowed: Sequence[str], cards: Sequence[str]) -> str:
        hit = ["hit"] if total(cards) < hits_below else []
        return next(each for each in (*wanted, *hit, *allowed) if each in allowed)

    return decide


_STYLES = (
    _player(),
    _player("insurance", "split", "double"),
    _player("split", hits_below=22),
    _player("insurance", hits_below=0),
    _player("split"),
    _player("double"),
    _player(hits_below=22),
)


class BlackjackPlan(HandPlan[Blackjack]):
    most_rounds = 4_000

    def ways(self, deal: Deal, choose: Choose) -> Iterator[Values]:
        first, met = choose(0, len(_STYLES) - 1), set()
        for style in (*_STYLES[first:], *_STYLES[:first]):
            with suppress(InvalidInput):
                if (actions := self.rules.played_by(deal.again(), style).actions) not in met:
                    met.add(actions)
                    yield {"actions": list(actions)}

    def branches(self, played: Showdown) -> Iterator[str]:
        dealer, hands, actions = played.dealer, played.hands, played.actions
        up = {1: "ace", 10: "ten"}.get(value(dealer[0]), "other")
        if "insurance" in actions:
            yield f"insurance-{'won' if is_natural(dealer) else 'lost'}"
        if is_natural(played.first_two):
            yield f"natural-against-{'natural' if is_natural(dealer) else up}"
            return
        if is_natural(dealer):
            yield f"dealers-natural-under-{up}"
            return
        split = "split-" if len(hands) > 1 else ""
        totals = [total(hand.cards) for hand in hands]
        if min(totals) > 21:
            yield f"{split}bust-against-{'low' if total(dealer[:2]) < 17 else 'high'}"
        else:
            yield from _dealers_branches(dealer)
        for (cards, stakes), ended in zip(hands, totals, strict=True):
            result = (
                "bust" if ended > 21 else ("lost", "tied", "won")[returned(ended, total(dealer))]
            )
            yield f"{split}{'double-' if stakes > 1 else ''}{result}"
            if stakes == 1 and len(cards) > 2 and ended == 21 and not split:
                yield f"hit-to-{'soft' if is_soft(cards) else 'hard'}-21"
            if is_soft(cards[:2]) and not is_soft(cards) and not split:
                yield "soft-hand-hardens"
            if split and total(cards[:2]) == 21:
                kept = "aces" if rank(cards[0]) == 1 else "tens"
                yield f"split-{kept}-21-{'played' if len(cards) > 2 else 'left'}"
        if split:
            ranks = {rank(card) for card in played.first_two}
            yield "split-aces" if ranks == {1} else f"split-of-{len(ranks)}-ranks"
            if all(len(hand.cards) > 2 for hand in hands):
                yield "split-both-draw"

    def goals(self) -> Iterator[Goal]:
        """A whole shoe is slow to shuffle, so the seeds of its rarer branches are worth storing."""
        if self.spec.picker.shuffles_all:
            for branch, one_in in _RARER.items():
                yield self.goal(
                    branch, f"The round can go this way: {branch}.", Fraction(1, one_in)
                )

    def cells(self, played: Showdown, bet: Values) -> Iterator[str]:
        spot, cards = bet["spot"], (*played.first_two, played.dealer[0])
        if spot == MAIN:
            price = str(self.rules.price(played, bet)).replace("/", "-in-")
            yield from (f"{branch}-pays-{price}" for branch in self.branches(played))
            if played.actions == ("double",):
                yield f"double-on-{'soft-' if is_soft(cards[:2]) else ''}{total(cards[:2])}"
            return
        held = "-".join(hands_held(spot, cards)[:1]) or "none"
        yield f"{spot}-{held}{'-split' if len(played.hands) > 1 else ''}"
        if " ".join(cards) in _SIDE_BETS.split(", "):
            yield "-".join((spot, *cards))

    def stacked(self) -> Iterator[Stacked]:
        for turn, ranks in enumerate(product(_PLAYERS, _DEALERS, _LATER)):
            cards = cards_of([*ranks[0], *ranks[1], *ranks[2], 7, 4, 9, 6, 10, 8, 13, 12])
            yield from self._played(cards, _STYLES, left_over=turn % 3)
        for player in self._doubles():
            yield from self._played(player, [_player("double")])
        for three in _SIDE_BETS.split(", "):
            cards = [*three.split(), "8D", "10C", "9H", "JC", "8H", "QC"]
            yield from self._played(cards, [_player(hits_below=0), _player("split", hits_below=0)])

    def _doubles(self) -> Iterator[list[str]]:
        """A round for each total of two cards, soft and hard."""
        pairs = [*((1, second) for second in range(1, 10)), *((2, n) for n in range(2, 11))]
        for pair in [*pairs, *((10, second) for second in range(3, 11))]:
            yield cards_of([*pair, 10, 6, 1, 11, 9])

    def _in_order(self, cards: Sequence[str]) -> list[str]:
        """From the player's two cards, the up card, the hole card and those that follow."""
        seats = {"player": iter(cards[:2]), "up": iter(cards[2:]), "hole": iter(cards[3:])}
        return [*(next(seats[seat]) for seat in self.rules.order), *cards[4:]]

    def _played(
        self, cards: Sequence[str], styles: Sequence[Decide], left_over: int = 0
    ) -> Iterator[Stacked]:
        ordered, met = self._in_order(cards), set()
        for style in styles:
            deal = Deal(ordered.__getitem__)
            with suppress(IndexError):
                if (actions := self.rules.played_by(deal, style).actions) not in met:
                    met.add(actions)
                    yield Stacked(
                        ordered[: len(deal.drawn) + left_over], {"actions": list(actions)}
                    )

    def bets(self) -> Sequence[Values]:
        return [{"spot": spot} for spot in (MAIN, *self.rules.side_bets)]

    def priced(self) -> Sequence[Values]:
        return self.bets()[0 if self.rules.shoe.is_unlimited else 1 :]

    def refused(self) -> Iterator[tuple[str, Stacked]]:
        for name, (player, dealer, actions) in _REFUSED.items():
            cards = cards_of([*player, *dealer, 2, 3, 4, 5, 6, 7])
            yield name, Stacked(self._in_order(cards), {"actions": actions})
        for cards in self._doubles():
            yield "double", Stacked(self._in_order(cards), {"actions": ["double"]})

    def refused_ways(self, deal: Deal) -> Iterator[tuple[str, Values]]:
        played = self.rules.played_by(deal, _player(hits_below=0))
        actions = list(played.actions)
        yield "stops-early", {"actions": actions[:-1]}
        yield "goes-on", {"actions": [*actions, "hit"]}
        yield "insurance-not-offered", {"actions": ["insurance", *actions]}
        if actions == ["stand"] and len(set(map(value, played.first_two))) > 1:
            yield "split-of-two-values", {"actions": ["split", "stand", "stand"]}
        if len(set(map(rank, played.first_two))) > 1:
            lenient = replace(self.rules, table=replace(self.rules.table, splits="value"))
            split = lenient.played_by(deal.again(), _player("split", hits_below=0)).actions
            yield "split-of-two-ranks", {"actions": list(split)}

    def other_drafts(self) -> Iterator[Draft]:
        game = self.spec.game
        hands = [[1, second] for second in range(1, 14)]
        hands += [[1, 1, 9], [1, 1, 10], [1, 5, 5], [1, 6, 10], [6, 10, 1], [1, 1, 1, 1], [7]]
        hands += [[10, 12], [11, 13, 2], [2, 3, 4, 5, 7], [9, 8, 1, 1, 13], [1, 9, 1, 10]]
        for cards in map(cards_of, hands):
            yield core(f"{game}.total", "-".join(cards), cards=cards)
        yield invalid(f"{game}.total", "no-such-card", cards=["1X", "2S"])
        for drawn, choices in self._played(cards_of([10, 9, 10, 8, 2]), _STYLES[:1]):
            input = {"cards": list(drawn), **choices, "stake": "1"}
            yield core(f"{game}.payout", named("spot-left-out", input), "default", **input)
        if self.rules.shoe.is_unlimited:
            yield core(f"{game}.rtp", "spot-left-out", "default")


def _dealers_branches(dealer: Sequence[str]) -> Iterator[str]:
    for length in range(2, len(dealer) + 1):
        if total(dealer[:length]) == 17 and is_soft(dealer[:length]):
            yield f"dealer-soft-17-of-{'two' if length == 2 else 'more'}"
    ended = total(dealer)
    yield (
        "dealer-bust"
        if ended > 21
        else f"dealer-{'soft' if is_soft(dealer) else 'hard'}-{min(ended, 18)}"
    )
    if is_soft(dealer[:2]) and not is_soft(dealer):
        yield "dealers-soft-hand-hardens"
