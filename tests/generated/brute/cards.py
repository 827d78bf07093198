"""What each bet of Baccarat, Hilo and Blackjack can pay (docs/hands.md).

A bet's *results* are the chance of each pair of all that is staked and all that comes back, before
any bounds and rounding.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product
from math import prod

from generated.brute.arithmetic import number

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
DECK = list(product(range(1, 14), "SHDC"))
_BANKER_AGAINST = {
    **dict.fromkeys(range(3), range(10)),
    **{3: [*range(8), 9], 4: range(2, 8), 5: range(4, 8), 6: [6, 7], 7: []},
}


def decks_of(spec):
    """How many decks the cards leave, or None if each is a fresh draw."""
    if spec["draw"].get("selection", "repeat") == "repeat":
        return None
    return int(spec.get("outcome", {}).get("copies", 1))


def _numbers(items):
    return {int(item) for item in items}


def _ways(cards, decks):
    """In how many ways these cards can be drawn in this order."""
    return prod(decks - cards[:at].count(card) for at, card in enumerate(cards)) if decks else 1


def _chances(ways):
    total = sum(ways.values())
    return {key: Fraction(count, total) for key, count in ways.items() if count}


def _priced(chances, price):
    """The results of a bet of one stake, given the price of each thing that can happen."""
    results = Counter()
    for happening, chance in chances.items():
        results[1, price(happening)] += chance
    return results


# Baccarat


def baccarat(spec):
    """Each spot, with its results."""
    pay, decks = spec["pay"], decks_of(spec)
    table = {spot: number(price) for spot, price in pay["table"].items()}
    endings, bonus = _endings(spec.get("third_card", {}), decks), pay.get("bonus", {})

    def price(spot, ending):
        player, banker, is_natural = ending
        side, _, is_bonus = spot.partition("_")
        margin = player - banker if side == "player" else banker - player
        if spot == "tie":
            return table[spot] if margin == 0 else 0
        if margin == 0:
            return 1 if is_natural or not is_bonus else 0
        if margin < 0:
            return 0
        if is_bonus:
            odds = bonus["odds"].get("natural" if is_natural else str(margin))
            return 0 if odds is None else 1 + number(bonus["scale"][side]) * number(odds)
        if spot == "banker" and banker == 6 and "banker_six" in pay:
            return number(pay["banker_six"])
        return table[spot]

    for spot in [*table, *(f"{side}_bonus" for side in bonus.get("scale", {}))]:
        if spot.endswith("pair"):
            results = _priced(_pairs(decks), lambda won, spot=spot: table[spot] * (spot in won))
        else:
            results = _priced(endings, lambda ending, spot=spot: price(spot, ending))
        yield {"spot": spot}, results


def _endings(rules, decks):
    """The chance of each Player's total, Banker's total and whether there was a natural."""
    player_draws, banker_draws = (_numbers(rules.get(x, range(6))) for x in ("player", "banker"))
    against = _BANKER_AGAINST | {
        int(total): _numbers(worths) for total, worths in rules.get("banker_against", {}).items()
    }
    shoe = [(16 if worth == 0 else 4) * (decks or 1) for worth in range(10)]
    ways = Counter()

    def without(left, worth):
        return [count - (at == worth) for at, count in enumerate(left)] if decks else left

    # Every round is counted as six cards, whether it uses them or not.
    for one, other in product(combinations_with_replacement(range(10), 2), repeat=2):
        deals, left = len(set(one)) * len(set(other)), shoe
        for worth in one + other:
            deals, left = deals * left[worth], without(left, worth)
        player, banker = sum(one) % 10, sum(other) % 10
        is_natural = max(player, banker) >= 8
        if is_natural or (player not in player_draws and banker not in banker_draws):
            ways[player, banker, is_natural] += deals * sum(left) * sum(without(left, 0))
            continue
        for fifth in range(10):
            fives, rest = deals * left[fifth], without(left, fifth)
            if player not in player_draws:
                ways[player, (banker + fifth) % 10, False] += fives * sum(rest)
            elif fifth not in against[banker]:
                ways[(player + fifth) % 10, banker, False] += fives * sum(rest)
            else:
                for sixth in range(10):
                    ways[(player + fifth) % 10, (banker + sixth) % 10, False] += fives * rest[sixth]
    return _chances(ways)


@cache
def _pairs(decks):
    """The chance of each set of pair spots that win. Any first card is like any other."""
    ways = Counter()
    for cards in product(DECK[:1], DECK, DECK, DECK):
        a, b, c, d = cards
        ways[a[0] == b[0], c[0] == d[0], a == b or c == d] += _ways(cards, decks)
    return {
        ("player_pair",) * player
        + ("banker_pair",) * banker
        + ("either_pair",) * (player or banker)
        + ("perfect_pair",) * perfect: chance
        for (player, banker, perfect), chance in _chances(ways).items()
    }


# Hilo

_GUESSES = {
    "lowest": ["higher", "same"],
    "others": ["higher_or_same", "lower_or_same"],
    "highest": ["lower", "same"],
}


def hilo(spec):
    """Each guess on each rank, with its results."""
    for showing, rank in enumerate(_order(spec)):
        place = {0: "lowest", 12: "highest"}.get(showing, "others")
        for guess in (_GUESSES | spec.get("guesses", {}))[place]:
            chance = Fraction(sum(_wins(spec, rank, guess, turned) for turned in RANKS), 13)
            results = Counter({(1, number(spec["rtp"]) / chance): chance, (1, 0): 1 - chance})
            yield {"start": f"{rank}S", "actions": [guess]}, +results


def true_chance(spec, bet, picker):
    """The chance that a guess wins, from every word. The spec lists its one deck."""
    labels, showing, (guess,) = spec["outcome"]["labels"], bet["start"][:-1], bet["actions"]
    chances = picker.index_chances(52).items()
    return sum(p for index, p in chances if _wins(spec, showing, guess, labels[index][:-1]))


def _order(spec):
    return RANKS if spec.get("ace", "low").lower() == "low" else [*RANKS[1:], "A"]


def _wins(spec, showing, guess, turned):
    rise = _order(spec).index(turned) - _order(spec).index(showing)
    return ("higher" if rise > 0 else "lower" if rise < 0 else "same") in guess


# Blackjack


def blackjack(spec):
    """Each spot. The main bet of a finite shoe has no results."""
    decks = decks_of(spec)
    yield {"spot": "main"}, None if decks else _Table(spec).results()
    for spot, count in (("perfect_pairs", 2), ("21+3", 3)):
        if prices := spec.get("pay", {}).get(spot):

            def price(hands, prices=prices):
                return next((number(prices[hand]) for hand in hands if hand in prices), 0)

            yield {"spot": spot}, _priced(_side_hands(count, decks), price)


@cache
def _side_hands(count, decks):
    """The chance of each list of the hands that hold, from the best."""
    ways = Counter()
    for cards in product(DECK, repeat=count):
        ranks, suits = sorted(rank for rank, _ in cards), {suit for _, suit in cards}
        one_rank, one_suit = ranks[0] == ranks[-1], len(suits) == 1
        if count == 2:
            holds = {
                "perfect_pair": one_rank and one_suit,
                "coloured_pair": one_rank and (suits <= {"H", "D"} or suits <= {"S", "C"}),
                "mixed_pair": one_rank,
            }
        else:
            in_a_row = ranks in ([ranks[0], ranks[0] + 1, ranks[0] + 2], [1, 12, 13])
            holds = {
                "suited_trips": one_rank and one_suit,
                "straight_flush": in_a_row and one_suit,
                "three_of_a_kind": one_rank,
                "straight": in_a_row,
                "flush": one_suit,
            }
        ways[tuple(hand for hand in holds if holds[hand])] += _ways(cards, decks)
    return _chances(ways)


_WORTHS = {worth: Fraction(4 if worth == 10 else 1, 13) for worth in range(1, 11)}
_BUST = 22


def _total(hand):
    """A hand is the sum of its cards with aces as 1, and whether it has an ace."""
    low, has_ace = hand
    return min(low + 10 if has_ace and low <= 11 else low, _BUST)


def _with(hand, *worths):
    return hand[0] + sum(worths), hand[1] or 1 in worths


_EMPTY = (0, False)


def _mixed(parts):
    """The distribution that is each of some distributions with its chance."""
    mixed = Counter()
    for chance, part in parts:
        for key, share in part.items():
            mixed[key] += chance * share
    return mixed


def _profit(results):
    return sum((back - staked) * chance for (staked, back), chance in results.items())


class _Table:
    """The main bet from unlimited decks."""

    def __init__(self, spec):
        self.spec, self.pay = spec, {"natural": "2.5", "insurance": "3"} | spec.get("pay", {})
        self.double, self.split = spec.get("double", {}), spec.get("split", {})
        self.dealer_from = cache(self._dealer_from)

    def results(self):
        return _mixed((chance, self._against(up)) for up, chance in _WORTHS.items())

    def _dealer_from(self, hand):
        hits_soft_17 = self.spec.get("dealer", {}).get("soft_17") == "hit"
        if _total(hand) >= 17 and not (hits_soft_17 and hand == (7, True)):
            return {_total(hand): 1}
        return _mixed((p, self.dealer_from(_with(hand, worth))) for worth, p in _WORTHS.items())

    def _against(self, up):
        holes = {hole: p for hole, p in _WORTHS.items() if {up, hole} != {1, 10}}
        no_natural = sum(holes.values())
        dealer = _mixed(
            (p / no_natural, self.dealer_from(_with(_EMPTY, up, hole))) for hole, p in holes.items()
        )
        opening, deals = cache(_Player(self, dealer).opening), []
        insurance = self.spec.get("insurance", "always") if up == 1 else "never"
        for ranks in product(range(1, 14), repeat=2):
            worths = tuple(sorted(min(rank, 10) for rank in ranks))
            shared = {"rank": ranks, "value": worths, "never": (1, 2)}[self.split.get("by", "rank")]
            is_natural = worths == (1, 10)
            if is_natural:
                played = {(1, number(self.pay["natural"])): 1}
            else:
                played = opening(worths, shared[0] == shared[1])
            covers = [0]
            if insurance == "always" or (insurance == "not-to-a-natural" and not is_natural):
                covers.append(Fraction(1, 2))
            choices = []
            for cover in covers:
                lost = {(staked + cover, back): p for (staked, back), p in played.items()}
                won = {(1 + cover, is_natural + cover * number(self.pay["insurance"])): 1}
                choices.append(_mixed([(no_natural, lost), (1 - no_natural, won)]))
            deals.append((Fraction(1, 169), max(choices, key=_profit)))
        return +_mixed(deals)


class _Player:
    """The best play against one up card. A hand's *ends* are the chances of its stakes and total.

    `max` keeps the first of equal choices, which are listed as stand, hit, double and split.
    """

    def __init__(self, table, dealer):
        self.double, self.split, self.dealer = table.double, table.split, dealer
        self.after_hit = cache(self._after_hit)

    def opening(self, worths, may_split):
        choices = [self._settled(self._best(_with(_EMPTY, *worths), may_double=True))]
        if may_split:
            ends = _mixed((p, self._split_hand(worths[0], each)) for each, p in _WORTHS.items())
            choices.append(self._settled(ends, hands=2))
        return max(choices, key=_profit)

    def _split_hand(self, first, second):
        hand = _with(_EMPTY, first, second)
        if (first == 1 and self.split.get("aces") != "played") or (
            _total(hand) == 21 and self.split.get("twenty_one") != "played"
        ):
            return {(1, _total(hand)): 1}
        return self._best(hand, may_double=self.double.get("after_split") != "refused")

    def _best(self, hand, may_double):
        drawn = [(p, _with(hand, worth)) for worth, p in _WORTHS.items()]
        choices = [{(1, _total(hand)): 1}, _mixed((p, self.after_hit(new)) for p, new in drawn)]
        if may_double and _total(hand) in _numbers(self.double.get("totals", range(22))):
            choices.append(_mixed((p, {(2, _total(new)): 1}) for p, new in drawn))
        return max(choices, key=lambda ends: _profit(self._settled(ends)))

    def _after_hit(self, hand):
        return {(1, _total(hand)): 1} if _total(hand) >= 21 else self._best(hand, may_double=False)

    def _settled(self, ends, hands=1):
        """The results of one hand, or of two that meet the same dealer."""
        parts = []
        for dealer, chance in self.dealer.items():
            one = Counter()
            for (staked, total), p in ends.items():
                wins = total != _BUST and (dealer == _BUST or total > dealer)
                one[staked, staked * (2 if wins else total == dealer != _BUST)] += p
            if hands == 2:
                pairs = product(one.items(), repeat=2)
                one = _mixed((p * q, {(a[0] + b[0], a[1] + b[1]): 1}) for (a, p), (b, q) in pairs)
            parts.append((chance, one))
        return _mixed(parts)
