"""Baccarat: the deal, the third cards, what each spot pays, and its exact distribution."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement, product
from math import prod
from typing import Any, NamedTuple

from oracle._core.errors import InvalidInput
from oracle._rules import compare
from oracle._rules.choices import Option
from oracle._rules.fields import Field, Values
from oracle._rules.hands.cards import DECK, Shoe, rank
from oracle._rules.hands.deal import Deal
from oracle._rules.hands.spec import HandRules, Payoff, Played, hand_field
from oracle._rules.operation import Answer, Operation

SIDES = ("player", "banker")
PAIR_SPOTS = ("player_pair", "banker_pair", "either_pair", "perfect_pair")
NATURAL = 8
LONGEST_ROUND = 6
_LOST, _RETURNED = Fraction(0), Fraction(1)
_IN_A_DECK = (16, 4, 4, 4, 4, 4, 4, 4, 4, 4)
"""How many cards of a deck are worth 0, 1, and so on."""


def worth(card: str) -> int:
    """An ace counts 1, and tens and pictures 0."""
    return rank(card) if rank(card) < 10 else 0


def total(cards: Iterable[str]) -> int:
    return sum(map(worth, cards)) % 10


@dataclass(frozen=True)
class ThirdCards:
    """The totals on which each side draws, when neither has a natural."""

    player: frozenset[int]
    banker: frozenset[int]
    """If Player stood."""
    banker_against: tuple[frozenset[int], ...]
    """If Player drew: for each total of Banker's, the worths of that card at which Banker draws."""

    def banker_draws(self, banker: int, players_third: int | None) -> bool:
        if players_third is None:
            return banker in self.banker
        return players_third in self.banker_against[banker]


class Score(NamedTuple):
    """All that the spots other than pairs depend on."""

    player: int
    banker: int
    has_natural: bool


@dataclass(frozen=True, eq=False)
class Coup(Played):
    """A finished round of Baccarat."""

    player: tuple[str, ...]
    banker: tuple[str, ...]
    score: Score


@dataclass(frozen=True, eq=False)
class Baccarat(HandRules[Coup]):
    shoe: Shoe
    order: tuple[str, ...]
    """Who gets each of the first four cards."""
    third_cards: ThirdCards
    prices: Mapping[str, Fraction]
    """The multiplier of each spot that is offered, other than a bonus."""
    banker_six: Fraction | None
    """What `banker` pays instead, where Banker wins with a total of 6."""
    bonus_odds: Mapping[str, Fraction]
    """For a win with a `natural`, and for each margin of a win without one."""
    bonus_scales: Mapping[str, Fraction]
    """For each side that has a bonus: a win pays 1 + scale × odds."""

    shape = compare.Shape("text", 2)
    shows = "Player's cards, and then Banker's"

    def play(self, deal: Deal, choices: Values) -> Coup:
        hands: dict[str, list[str]] = {side: [] for side in SIDES}
        for side in self.order:
            hands[side].append(deal.take(f"{side.title()}'s card"))
        player, banker = hands.values()
        deal.tell("totals", f"Player has {total(player)}, and Banker {total(banker)}")
        has_natural = max(total(player), total(banker)) >= NATURAL
        if has_natural:
            deal.tell("natural", "neither side draws")
        else:
            third = None
            if total(player) in self.third_cards.player:
                player.append(deal.take("Player's third card"))
                third = worth(player[2])
            else:
                deal.tell("Player", f"stands on {total(player)}")
            draws = self.third_cards.banker_draws(total(banker), third)
            against = "" if third is None else f" against a third card worth {third}"
            deal.tell("Banker", f"{'draws' if draws else 'stands'} on {total(banker)}{against}")
            if draws:
                banker.append(deal.take("Banker's third card"))
            deal.flag("third-card")
        score = Score(total(player), total(banker), has_natural)
        deal.tell("result", f"Player {score.player}, Banker {score.banker}")
        return Coup((tuple(player), tuple(banker)), tuple(player), tuple(banker), score)

    def price(self, played: Coup, bet: Values) -> Fraction:
        spot = bet["spot"]
        if spot not in PAIR_SPOTS:
            return self._by_score(spot, played.score)
        player, banker = (rank(hand[0]) == rank(hand[1]) for hand in played.shown)
        wins = {
            "player_pair": player,
            "banker_pair": banker,
            "either_pair": player or banker,
            "perfect_pair": any(hand[0] == hand[1] for hand in played.shown),
        }
        return self.prices[spot] if wins[spot] else _LOST

    def _by_score(self, spot: str, score: Score) -> Fraction:
        if spot == "tie":
            return self.prices[spot] if score.player == score.banker else _LOST
        side = spot.removesuffix("_bonus")
        margin = score.player - score.banker if side == "player" else score.banker - score.player
        if margin < 0:
            return _LOST
        if spot in SIDES:
            if margin and side == "banker" and score.banker == 6 and self.banker_six is not None:
                return self.banker_six
            return self.prices[spot] if margin else _RETURNED
        if margin == 0:
            return _RETURNED if score.has_natural else _LOST
        odds = self.bonus_odds.get("natural" if score.has_natural else str(margin))
        return _LOST if odds is None else 1 + self.bonus_scales[side] * odds

    def payoffs(self, bet: Values) -> Sequence[Payoff]:
        spot = bet["spot"]
        if spot in PAIR_SPOTS:
            chance = _chance_of_pair(self.shoe, spot)
            return [Payoff(chance, self.prices[spot]), Payoff(1 - chance, _LOST)]
        counts = _score_counts(self.shoe, self.third_cards)
        by_price: Counter[Fraction] = Counter()
        for score, count in counts.items():
            by_price[self._by_score(spot, score)] += count
        ordered = sorted(by_price.items(), reverse=True)
        return [Payoff(Fraction(count, counts.total()), price) for price, count in ordered]

    @cached_property
    def spots(self) -> tuple[str, ...]:
        return (*self.prices, *(f"{side}_bonus" for side in self.bonus_scales))

    @property
    def bet_fields(self) -> tuple[Field, ...]:
        return (Option("spot", self.spots, {}).field,)

    def order_drawn(self, shown: Any, choices: Values) -> Sequence[object]:
        if len(shown) != len(SIDES) or min(map(len, shown)) < 2:
            raise InvalidInput("outcome must list two or three cards for Player, and for Banker")
        hands = dict(zip(SIDES, map(iter, shown), strict=True))
        return [*(next(hands[side]) for side in self.order), *hands["player"], *hands["banker"]]

    def operations(self, game: str) -> Iterator[Operation]:
        yield Operation(
            f"{game}.total",
            "A hand's total, from 0 to 9.",
            (hand_field(1, 3),),
            compare.WHOLE,
            lambda _, /, cards: Answer(total(cards)),
        )


def _chance_of_pair(shoe: Shoe, spot: str) -> Fraction:
    alike = 1 if spot == "perfect_pair" else 4
    one = shoe.chance(alike, 1, 1)
    if spot in ("player_pair", "banker_pair"):
        return one
    same_again = shoe.chance(alike, 2, 2)
    both = one * (
        same_again * shoe.chance(alike, 3, 3) + (1 - same_again) * shoe.chance(alike, 1, 3)
    )
    return 2 * one - both


@lru_cache(maxsize=32)
def _score_counts(shoe: Shoe, rule: ThirdCards) -> Counter[Score]:
    """How many of the ways to draw six cards give each score. The deal's order changes none."""
    in_shoe = [shoe.left(len(DECK), dealt) for dealt in range(LONGEST_ROUND)]
    unused = {used: prod(in_shoe[used:]) for used in (4, 5, 6)}
    taken = 0 if shoe.is_unlimited else 1
    counts: Counter[tuple[int, int, bool]] = Counter()
    pairs = list(combinations_with_replacement(range(10), 2))
    for (a, b), (c, d) in product(pairs, pairs):
        left, ways = [each * shoe.decks for each in _IN_A_DECK], (1 + (a != b)) * (1 + (c != d))
        for card in (a, b, c, d):
            ways *= left[card]
            left[card] -= taken
        player, banker = (a + b) % 10, (c + d) % 10
        if max(player, banker) >= NATURAL:
            counts[player, banker, True] += ways * unused[4]
            continue
        for third in range(10) if player in rule.player else [None]:
            if third is None:
                final, so_far, used = player, ways, 4
            else:
                final, so_far, used = (player + third) % 10, ways * left[third], 5
            if not rule.banker_draws(banker, third):
                counts[final, banker, False] += so_far * unused[used]
                continue
            for card in range(10):
                supply = left[card] - (taken if card == third else 0)
                counts[final, (banker + card) % 10, False] += so_far * supply * unused[used + 1]
    return Counter({Score(*score): count for score, count in counts.items() if count})
