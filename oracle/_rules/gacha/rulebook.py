"""The one model under every banner: counters, a rare item, rules that share it out, and bonuses."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple

from oracle._core.arithmetics import LOGIC
from oracle._core.errors import InvalidSpec, quote
from oracle._core.formula import Formula
from oracle._core.numbers import read_count
from oracle._rules.gacha.solving.algebra import Wait
from oracle._rules.gacha.solving.moments import MomentAlgebra, Spread, spread

PITY = "pity"
MAX_WAIT = 2_000
"""The pull by which the chance of a rare item must stop rising."""
_MAX_WAIT_BITS = 200_000


def variables(counters: Sequence[str], items: Sequence[str]) -> list[str]:
    """What formulas see, in the order in which they are given the values."""
    counts = (f"{kind}.{item}" for kind in ("missing", "wanted") for item in items)
    return [PITY, *counters, *counts]


def read_counter(value: object, name: str) -> int:
    """A counter's value: a whole number, where true is 1."""
    flags = {"true": 1, "yes": 1, "false": 0, "no": 0}
    if isinstance(value, str | bool) and str(value).lower() in flags:
        return flags[str(value).lower()]
    return read_count(value, name, -(10**9), 10**9)


class Expression:
    """A formula that is ready to run, and knows where it was written."""

    def __init__(self, formula: Formula, names: Sequence[str], place: str) -> None:
        self.formula, self.place = formula, place
        parts = formula.parts()
        self.steps = 1 + len(parts) // 5 + 2 * parts.count("/")
        """The work of running it once."""
        self._run = formula.compile(LOGIC, names, {})

    def __call__(self, values: Sequence[int]) -> Any:
        try:
            return self._run(values)
        except ZeroDivisionError:
            raise InvalidSpec(
                f"{self.place}: {quote(self.formula.text)} divides by zero; guard it with an "
                "'if', or divide by max(..., 1)"
            ) from None


@dataclass(frozen=True)
class BannerRule:
    """A band of the rare item. Without a chance, it takes all that is left."""

    place: str
    condition: Expression | None = None
    chance: Expression | None = None
    item: str | None = None
    sets: Mapping[str, Expression] = field(default_factory=dict)
    kind: str | None = None
    """The kind of item whose rate this band is a part of, where a spec states such rates."""

    @property
    def has_duplicates(self) -> bool:
        """Whether its chance depends on how many of its own item are missing."""
        return self.chance is not None and f"missing.{self.item}" in self.chance.formula.parts()


@dataclass(frozen=True)
class Rare:
    """The chance of a rare item, by the pulls since the last one."""

    place: str
    base: Fraction = Fraction(1)
    raises: Mapping[int, Fraction] = field(default_factory=dict)
    """From each of these pulls on, the step by which the chance rises."""
    certain: int | None = None
    certain_if: Expression | None = None

    def chances(self) -> tuple[list[int], int]:
        """The numerators for pulls 1, 2 and so on, and their denominator. The last one stays."""
        unit = lcm(self.base.denominator, *(step.denominator for step in self.raises.values()))
        last_change = max([*self.raises, self.certain or 1])
        chance, step, numerators = int(self.base * unit), 0, []
        for pull in range(1, MAX_WAIT + 1):
            step = int(self.raises[pull] * unit) if pull in self.raises else step
            chance = unit if pull == self.certain else min(chance + step, unit)
            numerators.append(chance)
            if chance == unit or (pull >= last_change and not step):
                return numerators, unit
        raise InvalidSpec(
            f"{self.place}: the chance is still rising after {MAX_WAIT:,} pulls; give 'certain'"
        )


@dataclass(frozen=True)
class Bonus:
    """An item, an exchange or free tries that come after a number of pulls."""

    items: tuple[str, ...]
    is_exchange: bool
    """Whether it buys any one of the items, as late as possible. Otherwise it is the item."""
    at: int
    every: int | None
    tries: int = 1
    chance: Fraction | None = None
    """The chance of each try, which takes a draw. Without one, the bonus is sure."""

    @property
    def is_sure(self) -> bool:
        return self.chance is None or self.chance == 1

    def times_by(self, pulls: int) -> int:
        """How often it has come within that many pulls."""
        if pulls < self.at:
            return 0
        return 1 + (pulls - self.at) // self.every if self.every else 1


class RareWait(NamedTuple):
    """The pulls until the next rare item."""

    chances: Wait
    spread: Spread


@dataclass(eq=False)
class Rulebook:
    """All that decides a pull."""

    items: tuple[str, ...]
    counters: Mapping[str, int]
    """Each counter but the built-in pity, with the value that it starts from."""
    each_pull: Mapping[str, Expression]
    rare: Rare
    rules: Sequence[BannerRule]
    bonuses: Sequence[Bonus] = ()
    batch: int = 1
    counter_places: Mapping[str, str] = field(default_factory=dict)
    meanings: Mapping[str, str] = field(default_factory=dict)
    """What the spec says that its counters stand for."""

    def __post_init__(self) -> None:
        self.rare_chances, self.rare_unit = self.rare.chances()
        if len(self.rare_chances) * self.rare_unit.bit_length() > _MAX_WAIT_BITS:
            raise InvalidSpec(f"{self.rare.place}: the chances of a rare item have too many digits")
        self.first_values = {PITY: 0, **self.counters}
        self.positions = {name: k for k, name in enumerate(self.first_values)}
        read = {part for each in self.expressions() for part in each.formula.parts()}
        self.reads_missing = any(part.startswith("missing.") for part in read)
        self.reads_wanted = any(part.startswith("wanted.") for part in read)
        self.uses_pity = PITY in read or any(PITY in rule.sets for rule in self.rules)
        self.has_endless_pity = self.rare_chances[-1] < self.rare_unit and not self.uses_pity
        """Whether the chance stops rising short of 100%, so that any later pity is alike."""
        self.has_one_wait = self.rare_chances[-1] == self.rare_unit and not (
            self.each_pull or self.rare.certain_if or self.uses_pity
        )
        """Whether counters change only on a rare item, and never change the wait for one."""
        self._fresh_wait = self._wait(0) if self.has_one_wait else None

    def wait_from(self, pity: int) -> RareWait:
        """The pulls until the next rare item, in a rulebook that has one wait."""
        return self._fresh_wait if self._fresh_wait and not pity else self._wait(pity)

    def _wait(self, pity: int) -> RareWait:
        ahead, unit = self.rare_chances[pity:] or [self.rare_unit], self.rare_unit
        left = whole = unit ** (len(ahead) - 1)
        chances = {}
        for pulls, chance in enumerate(ahead, 1):
            if chance:
                chances[pulls] = hit = left * chance // unit
                left -= hit
        wait = Wait(chances, whole)
        return RareWait(wait, spread(MomentAlgebra().wait(wait)))

    def expressions(self) -> Iterator[Expression]:
        yield from filter(None, (*self.each_pull.values(), self.rare.certain_if))
        for rule in self.rules:
            yield from filter(None, (rule.condition, rule.chance, *rule.sets.values()))
