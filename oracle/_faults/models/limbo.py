"""Limbo, step by step."""

import math
import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any

from oracle._core.arithmetics import native
from oracle._core.formula import Formula
from oracle._faults.models.base import WIDE, Model, text
from oracle._specs.model import LimboSpec

CURVE_STEPS = frozenset(
    {
        "arithmetic",
        "formula",
        "rtp",
        "draw_bits",
        "u",
        "value",
        "whole",
        "lowest",
        "highest",
        "on_zero",
    }
)
"""The steps between a draw and the number shown."""


class LimboModel(Model[LimboSpec]):
    def accepts(self, word: int) -> bool:
        return word < self.spec.draw.skip_from

    def accepted_word(self, digest: bytes) -> int:
        bits = self.spec.draw.bits
        words = (self.word(digest, position, bits) for position in range(256 // bits))
        word = next(filter(self.accepts, words), None)
        self.require("words", word is not None)
        return word or 0

    def round_word(self, server_seed: str, client_seed: str, nonce: str) -> int:
        return self.accepted_word(self.digest(server_seed, client_seed, nonce, 0))

    def draw(self, word: int) -> int:
        return word % self.spec.draw.size

    def arithmetic(self) -> str:
        return self.spec.arithmetic

    def formula(self) -> Formula:
        return self.spec.formula.unrounded()

    def rtp(self) -> Fraction:
        return self.spec.rtp

    def draw_bits(self, draw: int) -> int:
        return draw

    def u(self, draw: int) -> Fraction | float:
        size = self.spec.draw.size
        return Fraction(draw, size) if self.number is Fraction else draw / size

    def value(self, draw: int) -> Any:
        """The formula before its last rounding, in the spec's smallest unit."""
        return self.evaluate((self.number(draw), self.number(self.u(draw))))

    def whole(self, value: Any) -> int:
        return int(self.round_last(value))

    def lowest(self) -> float:
        return self.spec.min

    def highest(self) -> float:
        return self.spec.max or math.inf

    def on_zero(self) -> float:
        return math.inf

    def shown(self, draw: int) -> float:
        try:
            units: float = self.whole(self.value(self.draw_bits(draw)))
        except ZeroDivisionError:
            units = self.on_zero()
        return min(max(units, self.lowest()), self.highest())

    @cached_property
    def number(self) -> Callable[[Any], Any]:
        return Fraction if self.arithmetic() == "exact" else float

    @cached_property
    def round_last(self) -> Callable[[Any], int]:
        return math.ceil if self.spec.formula.parts()[0] == "ceil" else math.floor

    @cached_property
    def evaluate(self) -> Callable[[Any], Any]:
        constants = {"rtp": self.rtp(), "W": Fraction(2**self.spec.draw.bits)}
        return self.formula().compile(native(self.number), ["w", "u"], constants)

    def multiplier(self, word: int) -> str:
        return text(Fraction(self.shown(self.draw(word))) / self.spec.scale)

    def limbo_round(self, server_seed: str, client_seed: str, nonce: str) -> str:
        return self.multiplier(self.round_word(server_seed, client_seed, nonce))

    def limbo_from_digest(self, digest: str) -> str:
        self.require("digest", re.fullmatch("[0-9a-fA-F]{64}", digest) is not None)
        return self.multiplier(self.accepted_word(bytes.fromhex(digest)))

    def target(self, target: str) -> Fraction:
        spec, value = self.spec, Fraction(target)
        self.require("target-range", spec.target_min <= value <= spec.target_max)
        self.require("target-grid", value % spec.target_step == 0)
        return value

    def wins(self, shown: Fraction, target: Fraction) -> bool:
        return self.worth(shown) >= target

    def worth(self, shown: Fraction) -> Fraction:
        return shown * self.spec.rtp if self.spec.edge == "comparison" else shown

    def factor(self, shown: Fraction, target: Fraction) -> Fraction:
        return target

    def limbo_payout(self, multiplier: str, target: str, stake: str) -> str:
        shown, goal, bet = Fraction(multiplier), self.target(target), self.stake(stake)
        if not self.wins(shown, goal):
            return "0"
        return text(self.paid(bet, self.factor(shown, goal), self.spec.payout))

    def chance(self, target: Fraction) -> Fraction:
        return self.spec.rtp / target

    def variance(self, target: Fraction) -> Fraction:
        chance = self.chance(target)
        return target**2 * chance * (1 - chance)

    def no_win(self, chance: Fraction, rounds: int) -> Decimal:
        return WIDE.power(Decimal(text(1 - chance)), rounds)

    def any_win(self, chance: Fraction, rounds: int) -> Decimal | Fraction:
        return WIDE.subtract(1, self.no_win(chance, rounds))

    def at_least(self, units: Fraction) -> Fraction:
        if units <= self.spec.min or units > (self.spec.max or units):
            return Fraction(units <= self.spec.min)
        return self.ideal_tail(units)

    def ideal_tail(self, units: Fraction) -> Fraction:
        return (self.spec.rtp if self.spec.edge == "formula" else 1) * self.spec.scale / units

    def bucket_end(self, units: Fraction) -> Fraction:
        return units

    def limbo_win_chance(self, target: str) -> str:
        return text(self.chance(self.target(target)))

    def limbo_swing(self, target: str) -> str:
        return text(Decimal(text(self.variance(self.target(target)))).sqrt(WIDE))

    def limbo_chase(self, target: str, rounds: int) -> str:
        self.require("rounds", rounds >= 0)
        return text(self.any_win(self.chance(self.target(target)), rounds))

    def limbo_losing_run(self, target: str, rounds: int) -> str:
        self.require("rounds", rounds >= 0)
        return text(self.no_win(self.chance(self.target(target)), rounds))

    def limbo_bucket(self, low: str, high: str | None) -> str:
        start = Fraction(low) * self.spec.scale
        self.require("bucket", start.denominator == 1)
        if high is None:
            return text(self.at_least(start))
        stop = Fraction(high) * self.spec.scale
        self.require("bucket", stop.denominator == 1 and stop > start)
        return text(self.at_least(start) - self.at_least(self.bucket_end(stop)))
