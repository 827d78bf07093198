"""What the second model knows of a player: the banner asked for, and the state of its chain."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from oracle._rules.gacha.rulebook import BannerRule

Counts: TypeAlias = tuple[int, ...]
Variables: TypeAlias = dict[str, int]
"""All that formulas see, in their order: the pity, the counters, missing.* and wanted.*."""
Shares: TypeAlias = list[tuple[Fraction, BannerRule]]
"""Rules in the order of their draws, each with its share of the rare item."""


@dataclass(frozen=True)
class BannerInput:
    """A player's banner, with every default filled in."""

    want: Mapping[str, int]
    start: Mapping[str, int]
    made: int
    player: str | None
    exchange: int | None
    any_of: int | None = None
    """How many of the wanted items are enough, if not all."""


class Stage(NamedTuple):
    """All that being done depends on, of the number of pulls made."""

    may_stop: bool
    earned: Counts
    """For each bonus, the exchanges in hand that came without a try."""


ChainState: TypeAlias = tuple[Counts, int, Counts, Counts]
"""What is missing, the pity, the counters, and the exchanges won by each bonus's free tries.

It is a plain tuple because there are many, and the garbage collector skips only plain ones.
"""
Branches: TypeAlias = list[tuple[Fraction, ChainState]]
"""The width and the next state of each stretch of u, from 0 up to 1."""
