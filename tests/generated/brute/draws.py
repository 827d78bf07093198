"""Declared draws and Mines: rounds, bets and odds (docs/games.md)."""

import re
from collections import Counter
from fractions import Fraction
from functools import cached_property
from itertools import combinations, product
from math import prod

from generated.brute.arithmetic import Rejected, calculate, number
from generated.brute.candidates import Candidates, field_values, fits, measure, whole_or_name
from generated.brute.money import Money
from generated.brute.seeds import Source
from generated.brute.words import LISTED_BITS, Picker


class Draw:
    """A declared game under one choice of its fields. A bet is a mapping of its own fields."""

    def __init__(self, spec, setting):
        self.spec, self.setting = spec, setting
        self.source = Source(spec["seeds"])
        self.candidates = Candidates(spec, setting)
        self.sizes = [len(reel) for reel in self.candidates.reels]
        self.rows = self.candidates.rows
        doubles = spec.get("arithmetic") == "binary64"
        self.picker = Picker(spec["draw"], doubles)
        self.pay = spec.get("pay", {})
        self.backs, self.of = self.pay.get("backs"), self.pay.get("of", "outcome")
        named = {"one": "pick", "hits": "picks", "matches": "calls"}
        self.field = self.pay.get("field", named.get(self.backs or self.of, self.backs))
        self.money = Money(
            spec, "rtp * fair" if self.pay.get("kind") == "chance" else "cell", doubles
        )
        self._prices = {}

    def play(self, digest_at):
        picked = self.picker.play(digest_at, self.source.has_cursor, self.sizes, self.rows or 1)
        shown = tuple(map(self.candidates.shown, picked))
        return shown if self.rows else shown[0]

    def in_order(self, outcome):
        """An outcome with each set sorted."""
        if self.candidates.kind != "set":
            return outcome
        return tuple(tuple(sorted(row)) for row in outcome) if self.rows else tuple(sorted(outcome))

    @cached_property
    def ideal(self):
        """The chance of each outcome."""
        return self._through_rows(self.candidates.ideal_row())

    def has_true_odds(self, digest):
        return self.picker.has_true_odds(digest, self.sizes, self.rows or 1)

    @cached_property
    def true(self):
        """The true chance of each outcome, or None if the words are too many to try."""
        if self.picker.words.bits > LISTED_BITS:
            return None
        row = Counter()
        for picked, chance in self.picker.true_sequences(self.sizes):
            row[self.candidates.shown(picked)] += chance
        return self._through_rows(row)

    def _through_rows(self, row):
        if not self.rows:
            return row
        return {rows: prod(row[each] for each in rows) for rows in product(row, repeat=self.rows)}

    def bets(self):
        """Every bet that can be written down. `price` rejects those that are not offered."""
        values, places = self.candidates.values(), self.rows or len(self.sizes)
        match self.backs or self.of:
            case "one":
                choices = list(self.ideal)
            case "steps":
                choices = range(1, int(max(self.ideal)) + 1)
            case "numbers":
                choices = self._lists(combinations, list(self.ideal), range(1, 4))
            case "picks" if self.rows:
                choices = self._lists(_sequences, values, range(1, places + 1))
            case "picks" | "hits":
                choices = self._lists(combinations, values, range(1, len(values) + 1))
            case "calls" | "matches":
                reels = [values] * places if self.rows else self.candidates.reels
                choices = [
                    calls
                    for size in self._sizes([places])
                    for calls in product(*map(dict.fromkeys, reels[:size]))
                ]
            case "side":
                sides = self.pay.get("sides", ["over", "under"])
                return [{"side": side, "target": at} for side in sides for at in targets(self.spec)]
            case "band":
                bands = product(combinations(targets(self.spec), 2), [False, True])
                return [{"lower": a, "upper": b, "outside": outside} for (a, b), outside in bands]
            case _:
                return [{}]
        return [{self.field: choice} for choice in choices]

    def _sizes(self, by_default):
        return field_values(self.pay["sizes"]) if "sizes" in self.pay else by_default

    def _lists(self, lists_of, values, sizes_by_default):
        return [each for size in self._sizes(sizes_by_default) for each in lists_of(values, size)]

    def _numbers(self, bet):
        numbers = {
            name: len(value) if isinstance(value, tuple) else value for name, value in bet.items()
        }
        own = {name: value for name, value in numbers.items() if not isinstance(value, str)}
        return self.candidates.numbers | own

    def wins(self, bet, outcome):
        backed = bet.get(self.field)
        match self.backs:
            case "one":
                return outcome == backed
            case "numbers":
                return outcome in backed
            case "steps":
                return outcome >= backed
            case "band":
                return (bet["lower"] <= outcome < bet["upper"]) != bet["outside"]
            case "side" if outcome == bet["target"]:
                return self.pay.get("ties") in ("win", bet["side"])
            case "side":
                return (outcome > bet["target"]) == (bet["side"] == "over")
            case "picks" if not self.rows:
                right = sum(pick in outcome for pick in backed)
            case _:
                right = self._matches(backed, outcome)
        if self.pay.get("drawn") == "hazards":
            right = len(backed) - right
        if "at_least" in self.pay:
            return right >= calculate(self.pay["at_least"], self._numbers(bet))
        return right == len(backed)

    def _matches(self, calls, outcome):
        places = outcome if self.rows else [[value] for value in outcome]
        return sum(call in place for call, place in zip(calls, places, strict=False))

    def win_chance(self, bet):
        return sum(chance for outcome, chance in self.ideal.items() if self.wins(bet, outcome))

    def price(self, bet):
        """The variables from which a backed bet's money follows."""
        if (key := tuple(bet.values())) not in self._prices:
            self._prices[key] = self._numbers(bet) | self._price(bet)
        return self._prices[key]

    def _price(self, bet):
        chance = self.win_chance(bet)
        if chance in (0, 1):
            raise Rejected
        backed = bet.get(self.field)
        if self.pay["kind"] == "fixed":
            if self.backs in ("one", "steps"):
                return {"cell": _cell(self._row(), backed, None)}
            least = len(backed) if self.backs == "calls" else 1  # by default, every place is called
            sizes = self._sizes(range(least, len(backed) + 1))
            return {"cell": _cell(self._row(), len(backed), sizes)}
        if "out_of" in self.pay:
            chance *= Fraction(self.sizes[0], int(self.pay["out_of"]))
        return self.money.by_chance(chance, self._choices(backed))

    def _choices(self, backed):
        """How many choices are safe at each pick, and how many there are."""
        size, drawn = self.sizes[0], len(self.sizes)
        if self.backs == "steps":
            for step in range(backed):
                left = size if self.picker.selection == "repeat" else max(size - step, 1)
                before, after = (self.win_chance({self.field: step + k}) for k in (0, 1))
                yield Fraction(after) / before * left, left
            return
        are_hazards = self.pay.get("drawn") == "hazards"
        for place, pick in enumerate(backed):
            if self.rows:  # a row may draw one candidate twice
                held = sum(chance for rows, chance in self.ideal.items() if pick in rows[place])
                yield (1 - held if are_hazards else held) * size, size
            else:
                yield (size - drawn if are_hazards else drawn) - place, size - place

    def _row(self, size=None):
        chosen = self.setting | ({self.field: size} if size else {})
        row = self.pay["table"]
        for name in self.pay.get("by", chosen):
            row = row[str(chosen[name])]
        return row

    def settle(self, bet, outcome):
        """The variables of the money that a bet wins, or None if it loses."""
        if self.backs:
            price = self.price(bet)
            return price if self.wins(bet, outcome) else None
        cell = self._table_cell(bet, outcome)
        return self._numbers(bet) | {"cell": cell} if cell else None

    def result(self, bet, outcome):
        """The measure of an outcome that chooses a paytable's cell."""
        if self.of == "hits":
            return sum(value in bet["picks"] for value in outcome)
        if self.of == "matches":
            return self._matches(bet["calls"], outcome)
        return outcome if self.of == "outcome" else measure(self.of, outcome)

    def _table_cell(self, bet, outcome):
        result = self.result(bet, outcome)
        if self.of in ("hits", "matches"):
            row = self._row(len(bet[self.field]) if "sizes" in self.pay else None)
            return _cell(
                row, min(result, len(row) - 1) if isinstance(row, list) else result, range(99)
            )
        row = self._row()
        if isinstance(result, tuple):
            return next(number(row[key]) for key in row if self._holds(key, outcome))
        return _cell(row, result, self._results)

    @cached_property
    def _results(self):
        if self.candidates.kind == "one" and self.candidates.labels:
            return list(dict.fromkeys(map(whole_or_name, self.candidates.labels)))
        return sorted({self.result({}, outcome) for outcome in self.ideal})

    def _holds(self, condition, outcome):
        words = condition.split()
        if words[0] in ("sum", "least", "greatest", "pattern", "run"):
            return _covers(words[1], measure(words[0], outcome))
        wanted = [None if word == "*" else whole_or_name(word) for word in words]
        return condition == "else" or fits(wanted, outcome, self.candidates.kind)


def _sequences(values, size):
    return product(values, repeat=size)


def _cell(row, result, results):
    if isinstance(row, list):
        return number(row[list(results).index(result)])
    return next(number(row[key]) for key in row if _covers(key, result))


def _covers(key, result):
    if key == "else" or isinstance(result, str):
        return key in ("else", result)
    if span := re.fullmatch(r"(\d+)-(\d+)", key):
        return int(span[1]) <= result <= int(span[2])
    return number(key) == result


def targets(spec):
    low, high, step = (number(spec["targets"][key]) for key in ("min", "max", "step"))
    return [low + at * step for at in range((high - low) // step + 1)]


def mines_as_draw(spec, tiles, mines):
    """Mines is a set of hazards drawn from a board, with a bet on picks that miss them all."""
    draw = {"arithmetic": "exact", "below": "tiles", "count": "mines"} | spec["draw"]
    declared = {
        "fields": {"tiles": [tiles], "mines": [mines]},
        "draw": draw,
        "outcome": {"kind": "set"} | spec.get("outcome", {}),
        "pay": {"kind": "chance", "backs": "picks", "drawn": "hazards"},
        "payout": {"multiplier": "unrounded"} | spec.get("payout", {}),
    }
    return Draw(spec | declared, {"tiles": tiles, "mines": mines})
