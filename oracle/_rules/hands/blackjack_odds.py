"""The exact distribution of Blackjack's payout under the best play, for unlimited decks.

Each card is then independent of the others, so a hand is its hard total and whether it has an ace.
Of two actions with one mean, the earlier of stand, hit, double and split is taken.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import product
from typing import NamedTuple, TypeAlias, TypeVar

from oracle._rules.hands.blackjack_rules import TableRules, count, returned
from oracle._rules.hands.spec import Payoff

K = TypeVar("K")
Chances: TypeAlias = dict[K, Fraction]
_Money: TypeAlias = tuple[Fraction | int, Fraction | int]
"""What was staked and what came back, in first stakes."""

_VALUES = {value: Fraction(4 if value == 10 else 1, 13) for value in range(1, 11)}
_CERTAIN = Fraction(1)
_LOW, _BUST = 16, 22
"""All totals up to the first fare alike, and so do all from the second."""


class _End(NamedTuple):
    total: int
    stakes: int


def _mixed(parts: Iterable[tuple[Fraction, Chances[K]]]) -> Chances[K]:
    whole: Chances[K] = defaultdict(Fraction)
    for weight, part in parts:
        for key, chance in part.items():
            whole[key] += weight * chance
    return whole


def _after_a_card(hard: int, has_ace: bool, then: Callable[[int, bool], Chances[K]]) -> Chances[K]:
    return _mixed((p, then(hard + value, has_ace or value == 1)) for value, p in _VALUES.items())


def _ended(hard: int, has_ace: bool, stakes: int = 1) -> Chances[_End]:
    return {_End(min(max(count(hard, has_ace), _LOW), _BUST), stakes): _CERTAIN}


@lru_cache(maxsize=16)
def best_play(rules: TableRules) -> list[Payoff]:
    @cache
    def dealer_ends(hard: int, has_ace: bool) -> Chances[int]:
        total = count(hard, has_ace)
        if rules.dealer_draws(total, total != hard):
            return _after_a_card(hard, has_ace, dealer_ends)
        return {min(total, _BUST): _CERTAIN}

    def against(up: int) -> Chances[_Money]:
        holes = {hole: p for hole, p in _VALUES.items() if {up, hole} != {1, 10}}
        no_natural = sum(holes.values(), Fraction(0))
        dealer = _mixed(
            (p / no_natural, dealer_ends(up + h, 1 in (up, h))) for h, p in holes.items()
        )
        return _mixed(_rounds(rules, up, 1 - no_natural, _Seat(rules, dealer)))

    whole = _mixed((chance, against(up)) for up, chance in _VALUES.items())
    return [
        Payoff(chance, Fraction(back), Fraction(staked))
        for (staked, back), chance in sorted(whole.items())
        if chance
    ]


def _rounds(
    rules: TableRules, up: int, dealer_natural: Fraction, seat: "_Seat"
) -> Iterator[tuple[Fraction, Chances[_Money]]]:
    """For the player's first two cards and each kind of hole card: the chance, and the money."""
    starts = Counter(
        (*sorted((min(first, 10), min(second, 10))), rules.may_split(first, second))
        for first, second in product(range(1, 14), repeat=2)
    )
    for (low, high, may_split), ways in starts.items():
        chance, has_natural = Fraction(ways, 13**2), (low, high) == (1, 10)
        is_offered = up == 1 and rules.offers_insurance(has_natural)
        cost = Fraction(1, 2) if is_offered and dealer_natural * rules.insurance_pays > 1 else 0
        back = cost * rules.insurance_pays + (1 if has_natural else 0)
        yield chance * dealer_natural, {(1 + cost, back): _CERTAIN}
        if has_natural:
            money: Chances[_Money] = {(1, rules.natural_pays): _CERTAIN}
        else:
            money = seat.first_two(low, high, bool(may_split))
        yield chance * (1 - dealer_natural), {(s + cost, b): p for (s, b), p in money.items()}


class _Seat:
    """The best play against one up card, once the dealer is known to have no natural."""

    def __init__(self, rules: TableRules, dealer: Chances[int]) -> None:
        self._rules, self._dealer = rules, dealer
        self._profits = {
            total: sum((p * (returned(total, end) - 1) for end, p in dealer.items()), Fraction(0))
            for total in range(_LOW, _BUST + 1)
        }
        self._after_hit, self._two_cards = cache(self._played_on), cache(self._best_of_two)
        self._unsplit = cache(lambda *hand: self._money(self._two_cards(*hand, False), hands=1))

    def first_two(self, low: int, high: int, may_split: bool) -> Chances[_Money]:
        hand = low + high, low == 1
        if may_split:
            each = _after_a_card(low, low == 1, lambda *two: self._split_hand(low, *two))
            if 2 * self._mean(each) > self._mean(self._two_cards(*hand, False)):
                return self._money(each, hands=2)
        return self._unsplit(*hand)

    def _mean(self, ends: Chances[_End]) -> Fraction:
        return sum(
            (p * end.stakes * self._profits[end.total] for end, p in ends.items()), Fraction(0)
        )

    def _played_on(self, hard: int, has_ace: bool) -> Chances[_End]:
        stand = _ended(hard, has_ace)
        if count(hard, has_ace) >= 21:
            return stand
        return max(stand, _after_a_card(hard, has_ace, self._after_hit), key=self._mean)

    def _best_of_two(self, hard: int, has_ace: bool, is_split: bool) -> Chances[_End]:
        total = count(hard, has_ace)
        if total == 21:
            ways = [_ended(hard, has_ace), _after_a_card(hard, has_ace, self._after_hit)]
        else:
            ways = [self._after_hit(hard, has_ace)]
        if self._rules.may_double(total, is_split=is_split):
            ways.append(_after_a_card(hard, has_ace, partial(_ended, stakes=2)))
        return max(ways, key=self._mean)

    def _split_hand(self, kept: int, hard: int, has_ace: bool) -> Chances[_End]:
        if self._rules.acts_after_split(kept, count(hard, has_ace)):
            return self._two_cards(hard, has_ace, True)
        return _ended(hard, has_ace)

    def _money(self, ends: Chances[_End], *, hands: int) -> Chances[_Money]:
        """Split hands meet one dealer, and are independent once the dealer's total is known."""

        def against(dealer: int) -> Chances[_Money]:
            one: Chances[_Money] = defaultdict(Fraction)
            for (total, stakes), chance in ends.items():
                one[stakes, stakes * returned(total, dealer)] += chance
            if hands == 1:
                return one
            pairs = product(one.items(), repeat=2)
            return _mixed((p, {(a[0] + b[0], a[1] + b[1]): q}) for (a, p), (b, q) in pairs)

        return _mixed((chance, against(dealer)) for dealer, chance in self._dealer.items())
