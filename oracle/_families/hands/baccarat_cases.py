"""The cases of Baccarat: every cell of the drawing rule, and every way in which a spot can end."""

from collections.abc import Iterator, Sequence
from itertools import product

from oracle._families.hands.cases import named
from oracle._families.hands.plan import HandPlan, Stacked, cards_of
from oracle._rules.fields import Values
from oracle._rules.hands.baccarat import NATURAL, PAIR_SPOTS, SIDES, Baccarat, Coup, total, worth
from oracle._rules.hands.cards import is_red, rank
from oracle._vectors.drafts import Draft, core, invalid

_PAIRS = (["7S", "7S"], ["7H", "7D"], ["7S", "7H"], ["KS", "QS"], ["2S", "7C"])


class BaccaratPlan(HandPlan[Baccarat]):
    def branches(self, played: Coup) -> Iterator[str]:
        player, banker = total(played.player[:2]), total(played.banker[:2])
        if played.score.has_natural:
            side, natural, other = max(
                ("player", player, banker), ("banker", banker, player), key=lambda each: each[1]
            )
            yield f"{side}-natural-{natural}-against-{'low' if other < 6 else 'high'}"
            return
        if len(played.player) == 2:
            yield f"banker-{banker}-after-stand"
        else:
            yield f"banker-{banker}-against-{worth(played.player[2])}"
        yield f"player-{player}"

    def stacked(self) -> Iterator[Stacked]:
        for turn, (player, banker) in enumerate(product(range(10), repeat=2)):
            thirds = product(range(10), (1, 4, 6)) if max(player, banker) < NATURAL else [(3, 5)]
            for third, last in thirds:
                first, second = (turn + third) % 10, (turn + 3 * third + last) % 10
                worths = first, player - first, second, banker - second, third, last + turn
                ranks = [each % 10 or 10 + (turn + at) % 4 for at, each in enumerate(worths)]
                yield self._dealt(cards_of(ranks))
        for one, other in product(_PAIRS, repeat=2):
            higher = [card.replace("7", "3").replace("2", "4") for card in other]
            yield self._dealt([*one, *higher, "5D", "6D"])
        yield self._dealt(["7S", "3D", "7H", "4D", "5D", "6D"])

    def _dealt(self, cards: Sequence[str]) -> Stacked:
        """From Player's two cards, Banker's two, and those that follow."""
        hands = {"player": iter(cards[:2]), "banker": iter(cards[2:4])}
        return Stacked([*(next(hands[side]) for side in self.rules.order), *cards[4:]], {})

    def bets(self) -> Sequence[Values]:
        return [{"spot": spot} for spot in self.rules.spots]

    def cells(self, played: Coup, bet: Values) -> Iterator[str]:
        spot, score = bet["spot"], played.score
        if spot in PAIR_SPOTS:
            yield "-".join((spot, *(_likeness(*hand[:2]) for hand in played.shown)))
            return
        margin = score.player - score.banker
        winner = "tie" if not margin else SIDES[margin < 0]
        natural = "-natural" if score.has_natural else ""
        if spot.endswith("bonus"):
            yield f"{spot}-{winner}{natural}-by-{abs(margin) if winner in spot else 'any'}"
        else:
            yield f"{spot}-{winner}{natural}"
            yield f"{spot}-{winner}-with-{max(score[:2]) if winner == spot else 'any'}"
        # A cell of the drawing rule shows in a payout only if the other decision would change it.
        if spot == self.rules.spots[0] and self._turns_on_last_card(played):
            yield from self.branches(played)
        if spot == self.rules.spots[0]:
            yield from (f"{branch}-{winner}" for branch in self.branches(played))

    def _turns_on_last_card(self, played: Coup) -> bool:
        player, before, after = played.score.player, total(played.banker[:2]), played.score.banker
        return (player > before) != (player > after)

    def other_drafts(self) -> Iterator[Draft]:
        op = f"{self.spec.game}.total"
        hands = [[first, 1 + 5 * first % 13] for first in range(1, 14)]
        hands += [[first, 9, 14 - first] for first in range(1, 14)]
        for cards in map(cards_of, [*hands, [9, 9, 9], [10, 11, 13], [5, 5]]):
            yield core(op, "-".join(cards), cards=cards)
        yield invalid(op, named("no-such-card", {}), cards=["1X", "2S"])


def _likeness(first: str, second: str) -> str:
    if first == second:
        return "same"
    if rank(first) == rank(second):
        return "coloured" if is_red(first) == is_red(second) else "mixed"
    return "worth" if worth(first) == worth(second) else "apart"
