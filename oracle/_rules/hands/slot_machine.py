"""A line slot's reels and paytable, and what one spin of them wins."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

WILD, SCATTER = "wild", "scatter"
_ZERO = Fraction(0)

Stops = tuple[int, ...]
"""One spin: where each reel stopped, counted from 0."""


class LineWin(NamedTuple):
    """A run from the left that pays. Its `cell` is in line stakes."""

    symbol: str
    length: int
    cell: Fraction
    is_helped: bool = False
    """Whether a wild stands for the symbol somewhere in the run."""


@dataclass(frozen=True)
class FreeSpins:
    scatters: int
    """So many in the window, or more, award `spins`, in a free spin too."""
    spins: int
    multiplier: Fraction
    at_most: int | None
    """The most that one round can be awarded in all."""
    buy: Fraction | None
    """The price of the first award, in stakes, where it is for sale."""

    def after_award(self, awarded: int) -> int:
        total = awarded + self.spins
        return total if self.at_most is None else min(total, self.at_most)


@dataclass(frozen=True, eq=False)
class Machine:
    """A slot as plain data. Rows count from 0 at the top."""

    reels: tuple[tuple[str, ...], ...]
    rows: int
    stop_row: int
    lines: tuple[tuple[int, ...], ...]
    """For each line, its row on each reel."""
    line_pays: Mapping[str, Mapping[int, Fraction]]
    scatter_pays: Mapping[int, Fraction]
    wild_multiplier: Fraction
    free_spins: FreeSpins | None

    @cached_property
    def columns(self) -> list[list[tuple[str, ...]]]:
        """For each reel and stop, what the window shows from top to bottom. Strips wrap."""
        offsets = [row - self.stop_row for row in range(self.rows)]
        return [
            [tuple(strip[(stop + by) % len(strip)] for by in offsets) for stop in range(len(strip))]
            for strip in self.reels
        ]

    def window(self, stops: Stops) -> list[tuple[str, ...]]:
        return [reel[stop] for reel, stop in zip(self.columns, stops, strict=True)]

    def scatters(self, stops: Stops) -> int:
        return sum(column.count(SCATTER) for column in self.window(stops))

    def awards_spins(self, scatters: int) -> bool:
        return self.free_spins is not None and scatters >= self.free_spins.scatters

    def scatter_pay(self, scatters: int) -> Fraction:
        """In whole stakes."""
        return self.scatter_pays.get(scatters, _ZERO)

    @lru_cache(maxsize=1024)  # noqa: B019 - a spin is read for its pay and again for its flags
    def wins(self, stops: Stops, lines: int) -> Mapping[int, LineWin]:
        """The wins on the first so many lines, by the line's number from 1."""
        window = self.window(stops)
        shown = (list(map(tuple.__getitem__, window, line)) for line in self.lines[:lines])
        return {number: win for number, win in enumerate(map(self.line_win, shown), 1) if win}

    def line_win(self, symbols: Sequence[str]) -> LineWin | None:
        """The run of the first symbol that is no wild, or that of the wilds if it pays more."""
        wilds = _run(symbols, WILD)
        wins = [self._win(WILD, wilds, is_helped=False)] if wilds else []
        if wilds < len(symbols):
            length = _run(symbols, symbol := symbols[wilds])
            wins.insert(0, self._win(symbol, length, is_helped=WILD in symbols[:length]))
        return max(filter(None, wins), key=self.line_pay, default=None)

    def _win(self, symbol: str, length: int, *, is_helped: bool) -> LineWin | None:
        cell = self.line_pays.get(symbol, {}).get(length)
        return LineWin(symbol, length, cell, is_helped) if cell else None

    def line_pay(self, win: LineWin) -> Fraction:
        """In line stakes."""
        return win.cell * self.wild_multiplier if win.is_helped else win.cell

    @lru_cache(maxsize=1024)  # noqa: B019 - the cases of one slot share most of their spins
    def spin_pay(self, stops: Stops, lines: int) -> Fraction:
        """In whole stakes, before the multiplier of a free spin."""
        won = sum(map(self.line_pay, self.wins(stops, lines).values()), _ZERO)
        return won / lines + self.scatter_pay(self.scatters(stops))


def _run(symbols: Sequence[str], symbol: str) -> int:
    """How many from the left are this symbol or a wild."""
    for at, each in enumerate(symbols):
        if each not in (symbol, WILD):
            return at
    return len(symbols)
