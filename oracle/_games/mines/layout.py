"""From seeds to a board."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import count

from oracle._core.arithmetics import RATIOS
from oracle._core.errors import InvalidInput
from oracle._core.formula import Formula
from oracle._games import seeds
from oracle._games.seeds import Round
from oracle._specs.model import WORD_BITS, MinesSpec

WORDS = 1 << WORD_BITS


@dataclass(frozen=True)
class Choice:
    """One step: an accepted word picks `index` out of `n` candidates."""

    n: int
    skipped: int
    word: int
    index: int


@dataclass(frozen=True)
class Board:
    mines: list[int]
    choices: list[Choice]


def layout(spec: MinesSpec, round: Round, tiles: int, mines: int) -> Board:
    slots = list(range(spec.first_tile, spec.first_tile + tiles))
    selection = spec.layout.selection
    steps = tiles - 1 if selection == "swap-from-end" else mines
    stream = _words(spec, round, cursor=0)
    choices = []
    for step in range(steps):
        words = stream if spec.layout.words == "stream" else _words(spec, round, cursor=step)
        choice = _choose(spec, words, n=tiles - step)
        choices.append(choice)
        if selection == "swap-from-end":
            _exchange(slots, choice.n - 1, choice.index)
        elif selection == "swap-from-start":
            _exchange(slots, step, step + choice.index)
        else:  # the slots from `step` on are the tiles left, still ascending
            slots.insert(step, slots.pop(step + choice.index))
    return Board(sorted(slots[:mines]), choices)


def accept_below(spec: MinesSpec, n: int) -> int:
    formula = spec.layout.accept_below
    return WORDS if formula is None else _compiled(formula)(0, n)


def index_of(spec: MinesSpec, word: int, n: int) -> int:
    index = _compiled(spec.layout.index)(word, n)
    if not 0 <= index < n:
        raise InvalidInput(f"layout.index gives {index} for the word {word} at n = {n}")
    return index


def _choose(spec: MinesSpec, words: Iterator[int], n: int) -> Choice:
    limit = accept_below(spec, n)
    skipped, word = next(pair for pair in enumerate(words) if pair[1] < limit)
    return Choice(n, skipped, word, index_of(spec, word, n))


def _words(spec: MinesSpec, round: Round, cursor: int) -> Iterator[int]:
    for each in count(cursor):
        yield from seeds.words(seeds.digest(spec.seeds, round, each), WORD_BITS)


def _exchange(slots: list[int], a: int, b: int) -> None:
    slots[a], slots[b] = slots[b], slots[a]


@lru_cache(maxsize=256)
def _compiled(formula: Formula) -> Callable[[int, int], int]:
    evaluate = formula.compile(RATIOS, ["w", "n"], {"W": Fraction(WORDS)})

    def value(word: int, n: int) -> int:
        try:
            numerator, denominator = evaluate(((word, 1), (n, 1)))
        except ZeroDivisionError:
            raise InvalidInput(f"{formula.text} divides by zero at w = {word}, n = {n}") from None
        return int(numerator // denominator)

    return value
