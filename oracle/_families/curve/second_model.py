"""A curve and a bet on a target, step by step, with none of the oracle's logic."""

import math
import re
from collections.abc import Callable, Mapping
from copy import copy
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from oracle._core.arithmetics import native
from oracle._core.formula import Formula
from oracle._families.curve.second_odds import SecondOdds
from oracle._families.money.second_model import MoneyModel, Numbers
from oracle._families.source.word_model import WordModel
from oracle._faults.numbers import text
from oracle._faults.second_model import Answerers
from oracle._rules.choices import Option, Value
from oracle._rules.curve.spec import CurveArithmetic, CurveSpec, Edge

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


class CurveModel(WordModel[CurveSpec], MoneyModel[CurveSpec]):
    """A curve's second model. `numbers` are those that the round's fields give."""

    def __init__(self, spec: CurveSpec) -> None:
        super().__init__(spec, spec.draw.cut)
        self.money, self.numbers = spec.money, spec.numbers

    def answer(self, op: str, input: Mapping[str, Any]) -> Any:
        options = self.spec.options
        if not options or op.startswith("seed.") or op.endswith(".previous"):
            return super().answer(op, input)
        rest, numbers = dict(input), dict[str, Fraction]()
        for option in options:
            value = self.chosen(option, rest.pop(option.name, option.default))
            given = {option.name: value} if isinstance(value, int) else {}
            given |= option.constants.get(value, {})
            numbers |= {name: Fraction(number) for name, number in given.items()}
        of_round = copy(self)
        of_round.numbers = numbers
        vars(of_round).pop("evaluate", None)  # it was compiled for other numbers
        return super(CurveModel, of_round).answer(op, rest)

    def chosen(self, option: Option, value: Value) -> Value:
        self.require("field", value in option.values)
        return value

    def accepts(self, word: int) -> bool:
        return word < self.limit()

    def limit(self) -> float:
        draw = self.spec.draw
        return draw.accept_below if draw.accept_below < 2**draw.bits else math.inf

    def accepted_word(self, digest: bytes) -> int:
        if self.cut.is_plain and self.accepts(first := self.word(digest, 0, self.cut.bits)):
            return first  # nearly always, so the other words are not cut
        word = next(filter(self.accepts, self.words_of(digest)), self.last_word(digest))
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

    def arithmetic(self) -> CurveArithmetic:
        return self.spec.arithmetic

    def formula(self) -> Formula:
        return self.spec.formula.unrounded()

    def rtp(self) -> Fraction:
        return self.spec.rtp

    def constants(self) -> dict[str, Fraction]:
        return {"rtp": self.rtp(), "W": Fraction(2**self.spec.draw.bits), **self.numbers}

    def draw_bits(self, draw: int) -> int:
        return draw

    def u(self, draw: int) -> Fraction | float:
        size = self.spec.draw.size
        if self.spec.draw.rounding:
            return self.rounded(Fraction(draw, size), self.spec.draw.rounding)
        return Fraction(draw, size) if self.number_type is Fraction else draw / size

    def value(self, draw: int) -> Any:
        """The formula before its last rounding, in the spec's smallest unit."""
        return self.evaluate((self.number_type(draw), self.number_type(self.u(draw))))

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
        except (ZeroDivisionError, OverflowError):
            units = self.on_zero()
        return min(max(units, self.lowest()), self.highest())

    @cached_property
    def number_type(self) -> Callable[[Any], Any]:
        return Fraction if self.arithmetic() is CurveArithmetic.EXACT else float

    @cached_property
    def round_last(self) -> Callable[[Any], int]:
        return math.ceil if self.spec.formula.parts()[0] == "ceil" else math.floor

    @cached_property
    def evaluate(self) -> Callable[[Any], Any]:
        return self.formula().compile(native(self.number_type), ["w", "u"], self.constants())

    def multiplier(self, digest: bytes) -> str:
        word = self.accepted_word(digest)
        if self.is_instant(digest):
            return text(Fraction(self.spec.min, self.spec.scale))
        shown = self.shown(self.draw(word))
        self.require("division", shown < math.inf or self.spec.max is not None)
        return text(Fraction(shown) / self.spec.scale)

    def answerers(self) -> Answerers:
        return super().answerers() | {
            "round": self.answer_round,
            "from_digest": self.answer_from_digest,
            "payout": self.answer_payout,
            "win_chance": self.answer_win_chance,
            "rtp": self.answer_rtp,
        }

    def answer_round(self, server_seed: str, client_seed: str, nonce: str) -> str:
        return self.multiplier(self.round_digest(server_seed, client_seed, nonce))

    def answer_from_digest(self, digest: str) -> str:
        self.require("digest", re.fullmatch("[0-9a-fA-F]+", digest) is not None)
        self.require("digest", 4 * len(digest) == self.spec.seeds.bits)
        return self.multiplier(bytes.fromhex(digest))

    def target(self, target: str) -> Fraction:
        offered, value = self.spec.targets, Fraction(target)
        self.require("target-range", offered.min <= value <= offered.max)
        self.require("target-grid", value % offered.step == 0)
        return offered.cash_out if offered.cash_out and value > offered.cash_out else value

    def wins(self, shown: Fraction, target: Fraction) -> bool:
        return self.worth(shown) >= target

    def worth(self, shown: Fraction) -> Fraction:
        return shown * self.spec.rtp if self.spec.edge is Edge.COMPARISON else shown

    def price(self, shown: Fraction, target: Fraction) -> Fraction:
        return target

    def bet_numbers(self, price: Fraction) -> Numbers:
        return {"target": price, "rtp": self.spec.rtp, **self.numbers}

    def factor(self, target: Fraction) -> Fraction:
        """The multiplier that the stake of a win meets."""
        return self.paying_multiplier(self.raw_multiplier(target, self.bet_numbers(target)))

    def answer_payout(self, target: str, stake: str, **outcome: str) -> str:
        (shown,) = map(Fraction, outcome.values())
        units = shown * self.spec.scale
        self.require("shown", units % 1 == 0 and self.spec.min <= units <= (self.spec.max or units))
        goal, bet = self.target(target), self.stake(stake)
        if not self.wins(shown, goal):
            return "0"
        price = self.price(shown, goal)
        numbers = self.bet_numbers(price)
        return self.settled(bet, self.raw_multiplier(price, numbers), numbers)

    def survives_instant(self) -> Fraction:
        modulus = self.instant()
        return Fraction(modulus - 1, modulus) if modulus else Fraction(1)

    def reaching(self, units: int) -> Fraction:
        """The chance that a round goes on to the formula, and that this gives so many units."""
        odds = _odds(self.spec, tuple(self.constants().items()))
        return odds.share_reaching(units) * self.survives_instant()

    def chance(self, target: Fraction) -> Fraction:
        return self.reaching(math.ceil(target / self.worth(Fraction(1)) * self.spec.scale))

    def answer_win_chance(self, target: str) -> str:
        return text(self.chance(self.target(target)))

    def answer_rtp(self, target: str) -> str:
        goal = self.target(target)
        return text(self.chance(goal) * self.factor(goal))


@lru_cache(maxsize=256)
def _odds(spec: CurveSpec, constants: tuple[tuple[str, Fraction], ...]) -> SecondOdds:
    """The odds that all models with these constants share, as a fault of rounds spares prices."""
    model = CurveModel(spec)
    return SecondOdds(spec, dict(constants), model.number_type, model.u)


def model_class(_: CurveSpec) -> type[CurveModel]:
    return CurveModel
