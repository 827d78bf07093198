"""How words become picks: the keys that a Mines layout and a declared draw have in common."""

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property, partial

from oracle._core.arithmetics import RATIOS
from oracle._core.document import Entry
from oracle._core.errors import InvalidInput, quote
from oracle._core.formula import Formula, Step, Term
from oracle._core.numbers import read_count
from oracle._specs import keys
from oracle._specs.money import read_formula

WITHOUT_REPLACEMENT = ("swap-from-end", "swap-from-start", "remove")
REDRAW = "redraw"
"""Each step picks among all the candidates, and a repeat is drawn again."""
# Nearly every house picks in one of these two ways, which are worth a shortcut.
_SCALE = Step("floor", (Step("/", (Step("*", ("w", "n")), "W")),))
_MODULO = Step("%", ("w", "n"))
KEYS = {
    "words": keys.choice("per-step", "stream", description="A digest a step, or a run of words."),
    "bits": keys.number("The width of a word; 32 by default."),
    "accept_below": keys.number("Words from here up are skipped; a formula in n and W."),
    "index": keys.text("Which of the n candidates a word picks; a formula in w, n and W."),
}


@dataclass(frozen=True)
class Urn:
    """`count` picks among `size` candidates, afresh for each of `rows` where there are rows."""

    size: int
    count: int
    rows: int | None = None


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
            return [urn.size] * urn.count
        steps = urn.size - 1 if self.selection == "swap-from-end" else urn.count
        return list(range(urn.size, urn.size - steps, -1))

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


def read_picker(entry: Entry) -> Picker:
    limit = entry["accept_below"]
    return Picker(
        entry["words"].choice("stream"),
        entry["bits"].read(read_count, 8, 64) if entry["bits"] else 32,
        read_formula(limit, ["n", "W"]) if limit else None,
        read_formula(entry["index"], ["w", "n", "W"]),
        entry["selection"].choice("repeat"),
    )


def check_picker(entry: Entry, picker: Picker, sizes: Iterable[int]) -> None:
    """Refuses formulas that leave their range at an end of the words."""
    words = 1 << picker.bits

    def check(key: str, n: int, value: Callable[[], int], valid: range) -> None:
        if (result := entry[key].read(lambda *_: value())) not in valid:
            raise entry[key].error(
                f"{key} gives {quote(result)} at n = {n}; "
                f"it must be from {valid[0]:,} to {valid[-1]:,}"
            )

    for n in sizes:
        if picker.accept_below:
            check("accept_below", n, partial(picker.limit, n), range(words // 2, words + 1))
        for word in (0, picker.limit(n) - 1):
            check("index", n, partial(picker._indexes, word, n), range(n))
