"""What one pull does under a rulebook."""

from collections.abc import Mapping
from fractions import Fraction
from math import lcm
from typing import NamedTuple, TypeAlias

from oracle._core.errors import InvalidSpec, quote
from oracle._core.numbers import decimal_text
from oracle._rules.gacha.rulebook import PITY, BannerRule, Expression, Rulebook
from oracle._rules.gacha.work import spend

_MAX_COUNTER = 10**12
_RUNNING = "running its rules in every state"

Counters: TypeAlias = tuple[int, ...]
"""The pity, then the rulebook's own counters."""
Missing: TypeAlias = tuple[int, ...]
"""How many of each of the rulebook's items are still wanted."""


class RareBands(NamedTuple):
    """How a rare item is shared out: in order, (weight, the item's position, the counters)."""

    shares: list[tuple[int, int | None, Counters]]
    denominator: int


def less_one(missing: Missing, item: int | None) -> Missing:
    if item is None or not missing[item]:
        return missing
    return (*missing[:item], missing[item] - 1, *missing[item + 1 :])


class OnePull:
    """The steps of a pull, for a player who wants these items."""

    def __init__(self, book: Rulebook, wanted: Missing) -> None:
        self.book, self.wanted = book, wanted
        self._begun: dict[object, tuple[bool, Counters]] = {}
        self._bands: dict[object, RareBands] = {}
        self._steps = 3 + sum(rule.condition.steps for rule in book.rules if rule.condition) // 2
        self.rules_hit: set[int] = set()
        """The positions of the rules that have had a chance so far."""

    def begin(self, missing: Missing, counters: Counters) -> tuple[int, Counters]:
        """The numerator of this pull's chance of a rare item, and the counters during it."""
        book, pity = self.book, counters[0]
        last = len(book.rare_chances) - 1
        # Once the chance stays as it is, only a formula could tell one pity from another.
        during = (pity + 1 if book.uses_pity or pity < last else last, *counters[1:])
        if book.each_pull or book.rare.certain_if:
            key = self.seen(missing, during)
            if key not in self._begun:
                self._begun[key] = self._run_each_pull(missing, during)
            is_certain, others = self._begun[key]
            during = (during[0], *others)
            if is_certain:
                return book.rare_unit, during
        return book.rare_chances[min(pity, last)], during

    def bands(self, missing: Missing, during: Counters) -> RareBands:
        key = self.seen(missing, during)
        if key not in self._bands:
            self._bands[key] = self.share_out(missing, during)
        return self._bands[key]

    def seen(self, missing: Missing, during: Counters) -> object:
        """All that formulas can tell apart."""
        book = self.book
        return (missing if book.reads_missing else None), (during if book.uses_pity else during[1:])

    def _run_each_pull(self, missing: Missing, during: Counters) -> tuple[bool, Counters]:
        book, values = self.book, [*during, *missing, *self.wanted]
        spend(3 + (book.rare.certain_if.steps if book.rare.certain_if else 0), _RUNNING)
        self._assign(book.each_pull, values, values)
        is_certain = book.rare.certain_if is not None and bool(book.rare.certain_if(values))
        return is_certain, tuple(values[1 : len(during)])

    def _assign(self, sets: Mapping[str, Expression], old: list[int], new: list[int]) -> None:
        for name, formula in sets.items():
            spend(formula.steps, _RUNNING)
            new[self.book.positions[name]] = value = int(formula(old))
            if name == PITY and value < 0:
                raise InvalidSpec(f"{formula.place}: the pity cannot be set to {value}")
            if abs(value) > _MAX_COUNTER:
                raise InvalidSpec(
                    f"{formula.place}: the counter {quote(name)} grows without end, or beyond "
                    f"{_MAX_COUNTER:,}; hold it with min(...)"
                )

    def share_out(self, missing: Missing, during: Counters) -> RareBands:
        """How a rare item is shared out. Unlike `bands`, it keeps nothing."""
        spend(self._steps, _RUNNING)
        values, reset = [*during, *missing, *self.wanted], (0, *during[1:])
        shares: list[tuple[int, int | None, Counters]] = []
        left = denominator = 1
        for position, rule in enumerate(self.book.rules):
            if rule.condition and not rule.condition(values):
                continue
            weight = left
            if rule.chance:
                spend(rule.chance.steps, _RUNNING)
                numerator, divisor = rule.chance(values).as_integer_ratio()
                if denominator % divisor:
                    finer = lcm(denominator, divisor) // denominator
                    shares = [(share * finer, item, after) for share, item, after in shares]
                    left, denominator = left * finer, denominator * finer
                weight = numerator * denominator // divisor
                if not 0 <= weight <= left:
                    raise self._bad_chance(rule, during, weight, left, denominator)
            if weight:
                after = list(reset)
                self._assign(rule.sets, values, after)
                item = self.book.items.index(rule.item) if rule.item else None
                shares.append((weight, item, tuple(after)))
                left -= weight
                self.rules_hit.add(position)
            if not rule.chance:
                break
        return RareBands([*shares, (left, None, reset)] if left else shares, denominator)

    def after_rule(self, position: int, missing: Missing, during: Counters) -> Counters | None:
        """The counters after one rule is hit, without running the others. None if it cannot be."""
        rule, values = self.book.rules[position], [*during, *missing, *self.wanted]
        takers = (each for each in self.book.rules[:position] if not each.chance)
        spend(self._steps // 4 + (rule.chance.steps if rule.chance else 0), _RUNNING)
        if (
            any(not each.condition or each.condition(values) for each in takers)
            or (rule.condition and not rule.condition(values))
            or not (rule.chance(values) > 0 if rule.chance else self._leaves_some(position, values))
        ):
            return None
        after = [0, *during[1:]]
        self._assign(rule.sets, values, after)
        return tuple(after)

    def _leaves_some(self, position: int, values: list[int]) -> bool:
        earlier = (r for r in self.book.rules[:position] if not r.condition or r.condition(values))
        spend(3 * position, _RUNNING)
        return bool(sum(rule.chance(values) for rule in earlier if rule.chance) < 1)

    def _bad_chance(
        self, rule: BannerRule, during: Counters, weight: int, left: int, denominator: int
    ) -> InvalidSpec:
        named = zip(self.book.counters, during[1:], strict=True)
        when = " and ".join(f"{name} is {value}" for name, value in named)
        total = decimal_text(Fraction(100 * (denominator - left + weight), denominator))
        problem = (
            "this rule's chance is below 0"
            if weight < 0
            else f"with this rule the chances add up to {total}%, which is more than 100%"
        )
        if when:
            problem += f", when {when}"
        return InvalidSpec(f"{rule.place}: {problem}")
