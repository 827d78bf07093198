"""A curve and a bet on a target, step by step."""

import math
import re
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from typing import Any

from oracle._core.arithmetics import native
from oracle._core.formula import Arithmetic, Formula
from oracle._faults.model import Model, text
from oracle._rules.curve.spec import CurveSpec

_SMOOTH = Arithmetic(Fraction, {**native(Fraction).operators, "floor": Fraction, "ceil": Fraction})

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


class CurveModel(Model[CurveSpec]):
    def accepts(self, word: int) -> bool:
        return word < self.limit()

    def limit(self) -> float:
        draw = self.spec.draw
        return draw.skip_from if draw.skip_from < 2**draw.bits else math.inf

    def accepted_word(self, digest: bytes) -> int:
        bits = self.spec.draw.bits
        words = (self.word(digest, position, bits) for position in range(8 * len(digest) // bits))
        word = next(filter(self.accepts, words), None)
        self.require("words", word is not None)
        return word or 0

    def round_digest(self, server_seed: str, client_seed: str, nonce: str) -> bytes:
        return self.digest(server_seed, client_seed, nonce, 0)

    def instant(self) -> int | None:
        return self.spec.instant

    def is_instant(self, digest: bytes) -> bool:
        modulus = self.instant()
        return modulus is not None and int(digest.hex(), 16) % modulus == 0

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
        if self.spec.draw.rounding:
            return self.rounded(Fraction(draw, size), self.spec.draw.rounding)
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

    def multiplier(self, digest: bytes) -> str:
        if self.is_instant(digest):
            return text(Fraction(self.spec.min, self.spec.scale))
        return text(Fraction(self.shown(self.draw(self.accepted_word(digest)))) / self.spec.scale)

    def answer_round(self, server_seed: str, client_seed: str, nonce: str) -> str:
        return self.multiplier(self.round_digest(server_seed, client_seed, nonce))

    def answer_from_digest(self, digest: str) -> str:
        self.require("digest", re.fullmatch("[0-9a-fA-F]+", digest) is not None)
        self.require("digest", 4 * len(digest) == self.spec.seeds.bits)
        return self.multiplier(bytes.fromhex(digest))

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

    def answer_payout(self, target: str, stake: str, **outcome: str) -> str:
        (shown,), goal, bet = (
            map(Fraction, outcome.values()),
            self.target(target),
            self.stake(stake),
        )
        if not self.wins(shown, goal):
            return "0"
        return self.pays(bet, self.factor(shown, goal), self.spec.payout)

    def survives_instant(self) -> Fraction:
        modulus = self.instant()
        return Fraction(modulus - 1, modulus) if modulus else Fraction(1)

    def chance(self, target: Fraction) -> Fraction:
        """The share of a continuous draw between the formula's pole and its crossing the target."""
        spec = self.spec
        needed = math.ceil(target / self.worth(Fraction(1)) * spec.scale)
        needed -= self.round_last is math.ceil
        constants = {"rtp": self.rtp(), "W": Fraction(2**spec.draw.bits)}
        value = self.formula().compile(_SMOOTH, ["w", "u"], constants)

        def crossing(inverse: Fraction) -> Fraction:
            """Where 1 ÷ the outcome has this value; the cross-ratio carries three points over."""
            a, b, c = us = [Fraction(k, 5) for k in (1, 2, 3)]
            x, y, z = (1 / value((u * spec.draw.size, u)) for u in us)
            ratio = (inverse - x) * (y - z) / ((inverse - z) * (y - x)) * (b - a) / (b - c)
            return Fraction((a - ratio * c) / (1 - ratio))

        return abs(crossing(Fraction(1, needed)) - crossing(Fraction(0))) * self.survives_instant()

    def answer_win_chance(self, target: str) -> str:
        return text(self.chance(self.target(target)))

    def answer_rtp(self, target: str) -> str:
        return text(self.chance(self.target(target)) * Fraction(target))


def model_class(_: CurveSpec) -> type[CurveModel]:
    return CurveModel
