"""The cases of Video Poker: every hand and its near misses, and every one of the 32 holds."""

from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import suppress
from fractions import Fraction
from itertools import compress, product
from math import comb
from typing import Any, ClassVar

from oracle._core.errors import InvalidInput
from oracle._diagnosis.steps import Effort
from oracle._families.draws.word_goals import place_of, word_goal
from oracle._families.hands.cases import named
from oracle._families.hands.plan import HandPlan, Stacked
from oracle._faults.second_model import SecondModel
from oracle._rules.draws.picker import Selection
from oracle._rules.fields import Choose, Values
from oracle._rules.games import operation_named
from oracle._rules.hands.cards import DECK, RANKS, SUITS
from oracle._rules.hands.deal import Deal
from oracle._rules.hands.poker import LONGEST_ROUND, PLACES, PokerRound, Replacement, VideoPoker
from oracle._rules.hands.poker_ranks import ACE, HAND_SIZE, KING, WHEEL, hand_of
from oracle._vectors.drafts import Draft, core, invalid
from oracle._witness.goals import Goal

_STEPS_TO_SOLVE, _STEPS_TO_COUNT, _STEPS_TO_LIST_PRICES = 500_000, 1_000_000, 2_000
_HOLDS = list(product((False, True), repeat=HAND_SIZE))
_RUNS = [[RANKS[(low + at) % 13] for at in PLACES] for low in range(13)]
"""Five ranks in a row, from the wheel up. The last three wrap round the ace."""
_RARE_SETS = [{rank + suit for rank in run} for run in _RUNS[:10] for suit in SUITS]
_RARE_SETS += [{rank + suit for suit in SUITS} for rank in RANKS]
_OTHER_HANDS = (
    *("AH KH QH JH 9H", "2C 3C 4C 5C 7C", "AD 9D 7D 4D 2D", "10S JS QS KS AH", "AS KD QH JC 9S"),
    *("AS 3D 4H 5C 6S", "2S 3D 4H 5C 7S", "AS AD AH KC KS", "2S 2D 2H 3C 3S", "JS JD 10H 10C 10S"),
    *("AS AD AH KC QS", "2S 2D 2H 3C 6S", "10S 10D 10H 4C 9S", "AS AD KH KC QS", "2S 2D 3H 3C 6S"),
    *("JS JD 4H 4C 9S", "10S 10D 9H 9C AS", "5S 5D 6H 7C 9S", "5S 5D 6H 7C 8S", "10S 10D JH QC AS"),
    *("2H 5H 9H JH KD", "3S 6S 8S QS AC", "2H 6H 8H JH JD"),
)


def _hands() -> Iterator[list[str]]:
    """Hands on both sides of every line between two ranks of hands."""
    for at, run in enumerate(_RUNS):
        yield [rank + SUITS[at % 4] for rank in run]
        yield [rank + SUITS[(at + place) % 4] for place, rank in enumerate(run)]
    for at, rank in enumerate(RANKS):
        others = (RANKS[(at + step) % 13] + SUITS[step % 4] for step in (2, 5, 8))
        yield [rank + SUITS[at % 4], rank + SUITS[at % 4 - 1], *others]
        for kicker in ("A", "2", "4", "5", "K") if at < 4 else ("A",):
            if kicker != rank:
                yield [*(rank + suit for suit in SUITS), kicker + SUITS[at % 4]]
    yield from map(str.split, _OTHER_HANDS)


def _shuffled(cards: Sequence[str], turn: int) -> list[str]:
    """The same five out of order, so that code which does not sort them is caught."""
    return [cards[(turn + at * (2 + turn % 2)) % HAND_SIZE] for at in PLACES]


class PokerPlan(HandPlan[VideoPoker]):
    most_rounds = 150_000
    """Some hold makes a royal flush in one round of 20,304, so about 1 spec in 1,600 finds none."""
    longest_choices: ClassVar[Values] = {"held": []}

    def keeping_the_deal(self, deal: Deal) -> Values:
        return {"held": [deal.take("the deal") for _ in PLACES]}

    def ways(self, deal: Deal, choose: Choose) -> Iterator[Values]:
        seen = deal.again()
        dealt, first = [seen.take("the deal") for _ in PLACES], choose(0, len(_HOLDS) - 1)
        for hold in _HOLDS[first:] + _HOLDS[:first]:
            yield {"held": list(compress(dealt, hold))}

    def might_reach(self, deal: Deal, branches: Set[str]) -> bool:
        if not all(each.startswith(("royal", "straight-flush", "four")) for each in branches):
            return True
        cards = set()
        with suppress(InvalidInput):  # a spec's words can run out
            for _ in range(LONGEST_ROUND):
                cards.add(deal.take("a card"))
        return any(each <= cards for each in _RARE_SETS)

    def branches(self, played: PokerRound) -> Iterator[str]:
        yield played.hand.replace("_", "-")
        if played.hand == "straight" and hand_of(played.shown).ranks == WHEEL:
            yield "wheel"
        if played.hand == "straight" and hand_of(played.shown).ranks[:2] == (ACE, KING):
            yield "straight-to-ace"
        yield f"holds-{sum(played.held)}"

    def goals(self) -> Iterator[Goal]:
        for branch, hands in (("royal-flush", 4), ("straight-flush", 36)):
            share = Fraction(hands * len(_HOLDS), comb(len(DECK), HAND_SIZE))
            yield self.goal(branch, f"Some hold makes a {branch.replace('-', ' ')}.", share)
        picker, n = self.spec.picker, LONGEST_ROUND + 1
        if picker.selection is Selection.SWAP_FROM_END and picker.accept_below:
            # An early step of this shuffle seldom moves a card that is dealt; this one always does.
            cursor, position = place_of(picker, len(DECK) - n, n)
            at_limit = range(picker.limit(n), min(picker.limit(n) + 1, 1 << picker.bits))
            summary = f"The first word of the step among {n} is the lowest that is skipped."
            if position == 0:
                yield word_goal(
                    picker, None, "late-at-limit", summary, "rejection-limit", [at_limit], cursor
                )

    def stacked(self) -> Iterator[Stacked]:
        for turn, hand in enumerate(_hands()):
            yield self._ending_in(_shuffled(hand, turn), _HOLDS[(31 - 7 * turn) % len(_HOLDS)])
        # Any other card in any place would spoil these, so the payout shows each replacement.
        for turn, hold in enumerate(_HOLDS):
            yield self._ending_in(_shuffled([rank + "C" for rank in _RUNS[turn % 10]], turn), hold)

    def _ending_in(self, final: Sequence[str], hold: Sequence[bool]) -> Stacked:
        held = list(compress(final, hold))
        drawn = [str(card) for card in self.rules.order_drawn(final, {"held": held})]
        if self.rules.replacement is Replacement.IN_ORDER and len(held) != 2:
            # With two held, the list ends with the round; otherwise cards are left over.
            drawn += [card for card in DECK if card not in drawn][: len(held)]
        return Stacked(drawn, {"held": held[::-1] if len(held) % 2 else held})

    def cells(self, played: PokerRound, bet: Values) -> Iterator[str]:
        name, ranks = played.hand.replace("_", "-"), sorted(card[:-1] for card in played.shown)
        yield f"{name}-{''.join(ranks)}"
        if name in ("straight-flush", "royal-flush"):
            yield f"hold-{''.join('01'[each] for each in played.held)}"

    def refused(self) -> Iterator[tuple[str, Stacked]]:
        cards = ["JS", "JD", "4H", "7C", "9S", "2D", "KH", "5C", "8D", "QC"]
        for name, held in _bad_holds(cards):
            yield name, Stacked(cards, held)
        yield "discard-drawn-again", Stacked([*cards[:5], "4H", *cards[6:]], {"held": []})
        yield "held-card-drawn-again", Stacked([*cards[:6], "JS", *cards[7:]], {"held": ["JS"]})

    def refused_ways(self, deal: Deal) -> Iterator[tuple[str, Values]]:
        return _bad_holds([deal.take("a card") for _ in range(LONGEST_ROUND)])

    def other_drafts(self) -> Iterator[Draft]:
        op = f"{self.spec.game}.rank"
        for turn, hand in enumerate(_hands()):
            cards = _shuffled(hand, turn + 1)
            yield core(op, "-".join(cards), cards=cards)
        for name, wrong in (
            ("four-cards", "AS KS QS JS"),
            ("six-cards", "AS KS QS JS 10S 9S"),
            ("card-twice", "AS AS QD 7C 2H"),
            ("no-such-card", "1X KS QD 7C 2H"),
        ):
            yield invalid(op, named(name, {"cards": wrong}), cards=wrong.split())

    def effort(
        self, model: SecondModel[Any] | None, op: str, input: Mapping[str, Any], output: Any
    ) -> Effort | None:
        """A paytable is solved only once, so a rival that keeps the spec's return costs little."""
        if op != f"{self.spec.game}.rtp":
            return None
        is_new = output not in (None, operation_named(self.spec, op).answer(self.spec, {}).output)
        if model:
            return Effort(_STEPS_TO_LIST_PRICES + (_STEPS_TO_COUNT if is_new else 0))
        return Effort(_STEPS_TO_SOLVE) if is_new else None


def _bad_holds(cards: Sequence[str]) -> Iterator[tuple[str, Values]]:
    yield "held-not-dealt", {"held": [cards[0], next(c for c in DECK if c not in cards)]}
    yield "held-is-sixth-card", {"held": [cards[HAND_SIZE]]}
    yield "held-twice", {"held": [cards[1], cards[1]]}
    yield "held-no-such-card", {"held": ["1X"]}
