"""Holding the odds of a card game or a slot against the brute force, on one generated spec."""

import json
from collections import Counter
from fractions import Fraction
from functools import partial
from random import Random

from click.testing import CliRunner

from generated.agreement import REJECTED, STAKES, Tally
from generated.brute import cards
from generated.brute.arithmetic import decimal_text
from generated.brute.candidates import read
from generated.brute.money import Money
from generated.brute.slots import Slot
from generated.brute.words import LISTED_BITS, Picker
from oracle import api
from oracle._cli.main import cli
from oracle._faults import second_model

_THIRTY_DIGITS = Fraction(5, 10**30)
"""The most that correct rounding to 30 digits can change a number, as a share of it."""


class OddsComparison(Tally):
    """One spec's odds, found in each way. `disagreements` says where they differ."""

    def __init__(self, text, folder):
        super().__init__(text, folder)
        self.keys = read(text)
        self.game, self.stake = self.keys["game"], Random(text).choice(STAKES)
        doubles = self.keys.get("arithmetic") == "binary64"
        self.money = Money(self.keys, "cell", doubles)
        self.picker = Picker(self.keys["draw"], doubles)
        self.has_listed_words = self.picker.words.bits <= LISTED_BITS

    def run(self):
        {"slot": self._slot, "poker": self._poker}.get(self.game, self._cards)()
        return self

    def _same(self, kind, where, got, right):
        if REJECTED in (got, right) or None in (got, right):
            self._hold(kind, got == right, f"{where} gives {got}, not {right}")
        else:
            holds = abs(Fraction(got) - right) <= _THIRTY_DIGITS * abs(right)
            self._hold(kind, holds, f"{where} gives {got}, not {float(right)!r}")

    def _answer(self, answer, bet):
        try:
            with self._timed():
                return answer(f"{self.game}.rtp", bet)
        except (api.InvalidInput, second_model.Rejected):
            return REJECTED

    def _rtp(self, bet, right):
        ways = {"oracle": partial(api.evaluate, self.spec), "second model": self.model.answer}
        for who, answer in ways.items():
            self._same(f"rtp of the {who}", bet, self._answer(answer, bet), right)

    def _rows(self, *command):
        with self._timed():
            result = CliRunner().invoke(cli, [*command, "--spec", str(self.path), "--format=json"])
        self._hold("command", result.exit_code == 0, f"{command}: {result.exception!r}")
        return json.loads(result.stdout)["rows"] if result.exit_code == 0 else []

    def _par(self, row, figures, kind="par's"):
        """A figure may be missing from the sheet, but only with a reason."""
        for name, right in figures.items():
            if row[name] is None:
                self._hold(f"{kind} reason", name in row["unknown"], f"{row['name']}: no {name}")
            elif right is not None:
                self._same(f"{kind} {name}", row["name"], row[name], right)

    def _true_return(self, row, right):
        if row["true_return"] is not None:
            self._same("par's true_return", row["name"], row["true_return"], right)
        elif row["true_return_low"] is not None:
            low, high = (Fraction(row[f"true_return_{end}"]) for end in ("low", "high"))
            details = f"{row['name']}: {low} to {high} does not hold {float(right)}"
            self._hold("par's true bounds", low <= right <= high, details)

    # Card games

    def _poker(self):
        """No brute force is quick enough, so the second model is the only witness."""
        right = Fraction(self._answer(self.model.answer, {}))
        got = Fraction(self._answer(partial(api.evaluate, self.spec), {}))
        self._hold("rtp of both", abs(got - right) <= _THIRTY_DIGITS * right, f"{got}, {right}")

    def _paid(self, results, stake=None):
        """The results after the multiplier's rules or, for a stake, after the payout's too."""
        paid = Counter()
        for (staked, price), chance in results.items():
            variables = {"cell": Fraction(price)}
            if price and stake:
                price = self.money.payout(variables, stake) / stake
            elif price:
                price = self.money.multiplier_paid(variables)
            paid[staked, price] += chance
        return +paid

    def _cards(self):
        bets = list(getattr(cards, self.game)(self.keys))
        for bet, results in bets:
            self._rtp(bet, _figures(self._paid(results))["return"] if results else REJECTED)
        by_name = {_name(bet): results for bet, results in bets}
        for stake in (None, self.stake):
            options = ["--stake", decimal_text(stake)] if stake else []
            for row in self._rows("par", *options):
                if results := by_name[_name(row["bet"])]:
                    paid = self._paid(results, stake)
                    self._par(row, _figures(paid), "par's staked" if stake else "par's")
                    if self.game == "hilo" and self.has_listed_words:
                        chance = cards.true_chance(self.keys, row["bet"], self.picker)
                        self._true_return(row, chance * max(back for _, back in paid))
                else:
                    self._same("par's return", row["name"], row["return"], None)

    # Slots

    def _slot(self):
        slot = Slot(self.keys)
        for bought in (False, True):
            is_offered = not bought or "buy" in slot.free
            self._rtp({"bought": bought}, slot.mean(bought) if is_offered else REJECTED)
        for row in self._rows("table"):
            mean, square = slot.round(slot.lines[:1], row["bought"]).moments()
            self._same("variance", row["bought"], row["variance_of_one_line"], square - mean**2)
            self._hold("fraction", Fraction(row["fraction"]) == mean, f"{row} is not {mean}")
        if self.keys["payout"] and not slot.free:
            self._slot_at_stake(slot)
        true = Slot(self.keys, self._weights)
        for row in self._rows("par"):
            lines, bought = slot.lines[: row["bet"]["lines"]], row["bet"]["bought"]
            if round := slot.round(lines, bought):
                self._par(row, _slot_figures(round))
            if self.has_listed_words:
                means = [true.round([line], bought) for line in lines]
                if any(each.never_ends() for each in means):
                    self._same("par's true bounds", row["name"], row["true_return_high"], None)
                else:
                    self._true_return(row, sum(each.moments()[0] for each in means) / len(lines))

    def _slot_at_stake(self, slot):
        for row in self._rows("par", "--stake", decimal_text(self.stake)):
            if spin := slot.spin(tuple(slot.lines[: row["bet"]["lines"]])):
                results = {(1, pay): chance for (pay, _), chance in spin.items()}
                self._par(row, _figures(self._paid(results, self.stake)), "par's staked")

    def _weights(self, stops):
        chances = self.picker.index_chances(stops)
        return [int(chances.get(stop, 0) * self.picker.words.size) for stop in range(stops)]


def _name(bet):
    """The suit of Hilo's start card changes nothing."""
    return bet["spot"] if "spot" in bet else (bet["start"][:-1], *bet["actions"])


def _figures(results):
    """The columns of a par sheet."""

    def mean(value):
        return sum(value(staked, back) * chance for (staked, back), chance in results.items())

    profit, top = mean(lambda staked, back: back - staked), max(back for _, back in results)
    return {
        "return": 1 + profit,
        "variance": mean(lambda staked, back: (back - staked - profit) ** 2),
        "payout_chance": mean(lambda _, back: back > 0),
        "profit_chance": mean(lambda staked, back: back > staked),
        "top_multiplier": top,
        "top_chance": mean(lambda _, back: back == top),
        "mean_stake": mean(lambda staked, _: staked),
    }


def _slot_figures(round):
    mean, square = round.moments()
    figures = {"return": mean, "variance": square - mean**2}
    figures |= {"payout_chance": round.chance_above(0), "profit_chance": round.chance_above(1)}
    if not round.is_uncapped:
        figures["top_multiplier"], figures["top_chance"] = round.top()
    return figures
