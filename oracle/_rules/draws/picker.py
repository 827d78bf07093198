"""How words become picks."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property, partial

from oracle._core.arithmetics import RATIOS
from oracle._core.errors import InvalidInput
from oracle._core.formula import Formula, Step, Term
from oracle._rules.draws.urn import Urn
from oracle._rules.source.scheme import Seeds

WITHOUT_REPLACEMENT = ("swap-from-end", "swap-from-start", "remove")
REDRAW = "redraw"
"""Each step picks among all the candidates, and a repeat is drawn again."""
# Nearly every house picks in one of these two ways, which are worth a shortcut.
_SCALE = Step("floor", (Step("/", (Step("*", ("w", "n")), "W")),))
_MODULO = Step("%", ("w", "n"))


@dataclass(frozen=True, eq=False)
class Picker:
    words: str
    bits: int
    accept_below: Formula | None
    index: Formula
    selection: str

    @property
    def repeats(self) -> bool:
        return self.selection == "repeat"

    @property
    def scales(self) -> bool:
        return "%" not in self.index.parts()

    def sizes(self, urn: Urn) -> list[int]:
        """How many candidates each step of one row picks among, if none is drawn again."""
        if self.selection in ("repeat", REDRAW):
            return list(urn.ranges)
        steps = urn.size - 1 if self.selection == "swap-from-end" else urn.count
        return list(range(urn.size, urn.size - steps, -1))

    def steps(self, urn: Urn) -> int:
        """How many steps a whole round has, if no pick is drawn again."""
        return len(self.sizes(urn)) * (urn.rows or 1)

    def fits_one_digest(self, urn: Urn, seeds: Seeds) -> bool:
        return self.steps(urn) <= (seeds.bits // self.bits if self.words == "stream" else 1)

    def limit(self, n: int) -> int:
        """Words from here up are skipped."""
        return self._limits(n)

    def index_of(self, word: int, n: int) -> int:
        index = self._indexes(word, n)
        if not 0 <= index < n:
            raise InvalidInput(
                f"the index {self.index.text} gives {index} for the word {word} at n = {n}"
            )
        return index

    @cached_property
    def _limits(self) -> Callable[[int], int]:
        if self.accept_below is None:
            return lambda _: 1 << self.bits
        return cache(partial(self._compiled(self.accept_below), 0))

    @cached_property
    def _indexes(self) -> Callable[[int, int], int]:
        bits = self.bits
        usual: dict[Term, Callable[[int, int], int]] = {
            _SCALE: lambda word, n: word * n >> bits,
            _MODULO: operator.mod,
        }
        return usual.get(self.index.term) or self._compiled(self.index)

    def _compiled(self, formula: Formula) -> Callable[[int, int], int]:
        evaluate = formula.compile(RATIOS, ["w", "n"], {"W": Fraction(1 << self.bits)})

        def value(word: int, n: int) -> int:
            try:
                numerator, denominator = evaluate(((word, 1), (n, 1)))
            except ZeroDivisionError:
                raise InvalidInput(f"{formula.text} divides by zero at n = {n}") from None
            return int(numerator // denominator)

        return value
