"""How words become picks."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import cache, cached_property
from typing import NamedTuple

from oracle._core.arithmetics import BINARY64, RATIOS
from oracle._core.errors import InvalidInput
from oracle._core.formula import Formula, Step, Term
from oracle._core.rounding import Rounding
from oracle._rules.draws.urn import Urn
from oracle._rules.source.scheme import Seeds
from oracle._rules.source.words import WordCut


class WordSource(str, Enum):
    """Which digest a step takes its word from."""

    STREAM = "stream"
    """The digests of cursors 0, 1, ... are one run of words."""
    PER_STEP = "per-step"
    """Step s starts at the digest of cursor s."""
    PER_SLOT = "per-slot"
    """In a shuffle from the end, the step that fills slot i starts at the digest of cursor i."""
    PER_ROW = "per-row"
    """Row r has the words of the digest of cursor r, and no others."""

    __str__ = str.__str__


class Selection(str, Enum):
    """What becomes of a candidate that was picked."""

    REPEAT = "repeat"
    REDRAW = "redraw"
    """Each step picks among all the candidates, and a repeat is drawn again."""
    SWAP_FROM_END = "swap-from-end"
    SWAP_FROM_START = "swap-from-start"
    REMOVE = "remove"
    SORT = "sort"
    """Each candidate gets a key, and the first in the keys' order are the picks."""

    __str__ = str.__str__


REDRAW = Selection.REDRAW
WITHOUT_REPLACEMENT = ("swap-from-end", "swap-from-start", "remove")
"""The selections in which each step picks among those that are left."""
# Nearly every house picks in one of these two ways, which are worth a shortcut.
SCALE = Step("floor", (Step("/", (Step("*", ("w", "n")), "W")),))
REMAINDER = Step("%", ("w", "n"))


class Sorting(NamedTuple):
    """How an order is got by sorting. Equal keys keep their order."""

    rotates: bool = False
    """Whether position i's key is the pass's digest rotated left by i digits, and not a word."""
    is_descending: bool = False
    passes: int = 1


@dataclass(frozen=True, eq=False)
class Picker:
    """How words pick among the candidates of an urn."""

    words: WordSource
    cut: WordCut
    accept_below: Formula | None
    index: Formula | None
    """None in a sort, which has `sorting` instead."""
    selection: Selection
    sorting: Sorting | None = None
    modulo: int | None = None
    """An accepted word is taken modulo this, before the index sees it."""
    rounding: Rounding | None = None
    """Of u, before the index sees it."""
    is_binary64: bool = False
    is_slow_to_count: bool = False
    """Whether the words are too much work to count for all the spec's numbers of candidates."""

    @property
    def bits(self) -> int:
        return self.cut.bits

    @property
    def span(self) -> int:
        """How many values `w` can have, which is what `u` divides it by."""
        return self.modulo or 1 << self.bits

    @property
    def repeats(self) -> bool:
        return self.selection is Selection.REPEAT

    @property
    def scales(self) -> bool:
        return self.index is not None and "%" not in self.index.parts()

    @property
    def reads_words(self) -> bool:
        return not (self.sorting and self.sorting.rotates)

    @cached_property
    def usual_index(self) -> Term | None:
        """`SCALE` or `REMAINDER`, where the index is just that, on a whole word and exactly."""
        if self.index is None or self.modulo or self.is_binary64:
            return None
        return next((term for term in (SCALE, REMAINDER) if term == self.index.term), None)

    def sizes(self, urn: Urn) -> list[int]:
        """How many candidates each step of one row picks among, if none is drawn again."""
        match self.selection:
            case Selection.REPEAT | Selection.REDRAW:
                return list(urn.ranges)
            case Selection.SWAP_FROM_END:
                return list(range(urn.size, 1, -1))
            case Selection.SWAP_FROM_START | Selection.REMOVE:
                return list(range(urn.size, urn.size - urn.count, -1))
            case Selection.SORT:
                assert self.sorting
                keys_drawn = 1 if self.sorting.rotates else urn.size
                return [urn.size] * keys_drawn * self.sorting.passes

    @property
    def shuffles_all(self) -> bool:
        """Whether no pick is known before all the candidates are in order."""
        return self.selection in (Selection.SWAP_FROM_END, Selection.SORT)

    def steps(self, urn: Urn) -> int:
        """How many steps a whole round has, if no pick is drawn again."""
        return len(self.sizes(urn)) * (urn.rows or 1)

    def fits_one_digest(self, urn: Urn, seeds: Seeds) -> bool:
        if not self.reads_words:
            return self.steps(urn) == 1
        match self.words:
            case WordSource.STREAM:
                return self.steps(urn) <= self.cut.per_digest
            case WordSource.PER_STEP:
                return self.steps(urn) == 1
            case WordSource.PER_SLOT:
                return False
            case WordSource.PER_ROW:
                return (urn.rows or 1) == 1 and self.steps(urn) <= self.cut.per_digest

    def limit(self, n: int) -> int:
        """Words from here up are skipped."""
        return self._limits(n)

    def u(self, w: int) -> Fraction:
        share = Fraction(w, self.span)
        return self.rounding(share) if self.rounding else share

    def sort_key(self, word: int) -> int | float | Fraction:
        """The word's `u`, or anything else that is in the same order."""
        w = word % self.span
        if self.is_binary64:
            return float(self.u(w))
        return self.u(w) if self.rounding else w

    def index_of(self, word: int, n: int) -> int:
        index = self.unchecked_index(word, n)
        if not 0 <= index < n:
            assert self.index
            raise InvalidInput(
                f"the index {self.index.text} gives {index} for the word {word} at n = {n}"
            )
        return index

    @cached_property
    def unchecked_index(self) -> Callable[[int, int], int]:
        """The index of a word among n candidates, whether or not it is below n."""
        assert self.index
        bits = self.bits
        if self.usual_index is SCALE:
            return lambda word, n: word * n >> bits
        if self.usual_index is REMAINDER:
            return operator.mod
        return self._in_doubles(self.index) if self.is_binary64 else self._exactly(self.index)

    @cached_property
    def _limits(self) -> Callable[[int], int]:
        if self.accept_below is None:
            words = 1 << self.bits
            return lambda _: words
        limit = self._exactly(self.accept_below)
        return cache(lambda n: limit(0, n))

    def _exactly(self, formula: Formula) -> Callable[[int, int], int]:
        evaluate = formula.compile(RATIOS, ["w", "n", "u"], {"W": Fraction(1 << self.bits)})
        span, is_rounded = self.span, bool(self.rounding)

        def value(word: int, n: int) -> int:
            w = word % span
            u = self.u(w).as_integer_ratio() if is_rounded else (w, span)
            try:
                numerator, denominator = evaluate(((w, 1), (n, 1), u))
            except ZeroDivisionError:
                raise InvalidInput(f"{formula.text} divides by zero at n = {n}") from None
            return int(numerator // denominator)

        return value

    def _in_doubles(self, formula: Formula) -> Callable[[int, int], int]:
        evaluate = formula.compile(BINARY64, ["w", "n", "u"], {"W": Fraction(1 << self.bits)})
        span, is_rounded = self.span, bool(self.rounding)

        def value(word: int, n: int) -> int:
            w = word % span
            u = float(self.u(w)) if is_rounded else w / span  # an int over an int rounds once
            try:
                return math.floor(float(evaluate((float(w), float(n), u))))
            except ZeroDivisionError:
                raise InvalidInput(f"{formula.text} divides by zero at n = {n}") from None
            except (OverflowError, ValueError):
                raise InvalidInput(f"{formula.text} overflows a double at n = {n}") from None

        return value
