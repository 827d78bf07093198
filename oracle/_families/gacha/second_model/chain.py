"""A banner as a Markov chain, taken from the rulebook one step at a time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from itertools import groupby
from typing import Any

from oracle._families.gacha.second_model.bonuses import BonusSteps
from oracle._families.gacha.second_model.states import (
    BannerInput,
    Branches,
    ChainState,
    Counts,
    Shares,
    Variables,
)
from oracle._rules.gacha.rulebook import BannerRule, Expression
from oracle._rules.gacha.spec import GachaSpec

_ONE = Fraction(1)
_MISS = BannerRule("")


class BannerChain(BonusSteps):
    """The states of a banner, and the chances of going from one to another."""

    def __init__(self, spec: GachaSpec) -> None:
        super().__init__(spec)
        self._chance_on = cache(self.rare_chance)
        self._counter_values = cache(self._search_counters)
        self._branches: dict[object, Branches] = {}
        self._outcomes: dict[object, list[tuple[Fraction, str | None, Variables]]] = {}
        players = self.form.players.values()
        rules = [*self.book.rules, *(rule for each in players for rule in each)]
        formulas = [*self.book.each_pull.values(), self.book.rare.certain_if]
        formulas += [f for r in rules for f in (r.condition, r.chance, *r.sets.values())]
        names = {part.partition(".")[0] for f in formulas if f for part in f.formula.parts()}
        self._sees_missing = "missing" in names
        self._sees_want = self._sees_missing or "wanted" in names
        self._sees_pity = "pity" in names or any("pity" in rule.sets for rule in rules)

    @cached_property
    def faultless(self) -> "BannerChain":
        return _faultless_chain(self.spec)

    # A player's banner

    def read(self, banner: Mapping[str, Any]) -> BannerInput:
        book, form = self.book, self.form
        first = {"pity": 0, **book.counters, "pulls": 0}
        groups = {key: value for key, value in banner.items() if isinstance(value, Mapping)}
        want, start = groups.get("want", form.usual_want), dict(groups.get("start", {}))
        if form.is_flat:
            want = {**want, **{item: banner[item] for item in book.items if item in banner}}
            start |= {name: banner[name] for name in first if name in banner and name not in want}
        self.require("banner", set(want) <= set(book.items) and set(start) <= set(first))
        self.require("banner", min(want.values(), default=0) >= 0 and any(want.values()))
        start = {name: int(value) for name, value in (first | start).items()}
        made = start.pop("pulls")
        player = banner.get("player", next(iter(form.players), None))
        exchange = banner.get("exchange", self.default_exchange())
        self.require("banner", made >= 0 and (exchange is None or exchange > 0))
        self.require("banner", player is None or player in form.players)
        want = {item: want.get(item, 0) for item in book.items}
        for name, value in start.items():
            if value != first[name]:
                self.require("banner", self.faultless.can_start(want, name, value))
        any_of = None if form.is_flat else banner.get("any")
        self.require("banner", any_of is None or 0 < any_of <= sum(map(bool, want.values())))
        return BannerInput(want, start, made, player, exchange, any_of)

    def default_exchange(self) -> int | None:
        return self.form.exchange

    def can_start(self, want: Mapping[str, int], counter: str, value: int) -> bool:
        if counter == "pity" and self.is_pity_endless:
            return value >= 0
        return value in self.starts(want)[counter]

    def starts(self, want: Mapping[str, int]) -> Mapping[str, Sequence[int]]:
        """The values that each counter can have between two pulls, in rising order."""
        form = self.form
        if form.is_flat:
            highest = {"pity": 0, **form.counts, **form.switches}
            return {name: range(most + 1) for name, most in highest.items()}
        return self._counter_values(tuple(want.values()) if self._sees_want else ())

    def _search_counters(self, wanted: Counts) -> dict[str, list[int]]:
        """The counters' values in every state of a player who, once done, starts again."""
        book, wanted = self.book, wanted or (1,) * len(self.book.items)
        banner = self.read({"want": dict(zip(book.items, wanted, strict=True))})
        given = [bonus.items[0] for bonus in book.bonuses if not bonus.is_exchange]
        states = [self.start(banner)]
        seen = set(states)
        for state in states:
            rare, after_rare, after_common = self._pull(banner, state)
            following = [target for _, target in after_rare]
            if rare != 1:
                following.append(after_common)
            if self._sees_missing:
                following += [(self.less_one(state[0], item), *state[1:]) for item in given]
            for missing, pity, counters, won in following:
                left = missing if self._sees_missing and any(missing) else wanted
                if (target := (left, pity, counters, won)) not in seen:
                    seen.add(target)
                    states.append(target)
        columns = zip(*((pity, *counters) for _, pity, counters, _ in states), strict=True)
        return {name: sorted(set(c)) for name, c in zip(banner.start, columns, strict=True)}

    def start(self, banner: BannerInput) -> ChainState:
        counters = tuple(self.starting_counter(banner, name) for name in self.book.counters)
        won = (0,) * len(self.book.bonuses)
        return tuple(banner.want.values()), self.starting_pity(banner), counters, won

    def starting_pity(self, banner: BannerInput) -> int:
        return banner.start["pity"]

    def starting_counter(self, banner: BannerInput, name: str) -> int:
        return banner.start[name]

    # The chance of a rare item, on the pull with a given number since the last

    def raises(self) -> list[tuple[int, Fraction]]:
        return sorted(self.book.rare.raises.items())

    def rise(self, pull: int) -> Fraction:
        total, end = Fraction(0), pull
        for first, step in reversed(self.raises()):
            if first <= end:
                total, end = total + step * (end - first + 1), first - 1
        return total

    def is_certain(self, pull: int) -> bool:
        certain = self.book.rare.certain
        return certain is not None and pull >= certain

    def rare_chance(self, pull: int) -> Fraction:
        return _ONE if self.is_certain(pull) else min(self.book.rare.base + self.rise(pull), _ONE)

    def is_forced(self, values: Variables) -> bool:
        condition = self.book.rare.certain_if
        return bool(condition and self.value(condition, values))

    @cached_property
    def last_rise(self) -> int:
        """The pull from which the spec's chance stays as it is."""
        chance, rare = self.faultless._chance_on, self.book.rare
        pull, last_stated = 1, max([*rare.raises, rare.certain or 1])
        while chance(pull) < 1 and (pull < last_stated or chance(pull + 1) > chance(pull)):
            pull += 1
        return pull

    @cached_property
    def is_pity_endless(self) -> bool:
        """Whether the spec treats every pity beyond the last rise alike."""
        return self.faultless.rare_chance(self.last_rise) < 1 and not self._sees_pity

    # The rules that share out a rare item

    def value(self, formula: Expression, values: Variables) -> Fraction | int:
        result: Fraction | int = formula(list(values.values()))
        return result

    def player(self, banner: BannerInput) -> str | None:
        return banner.player

    def rules(self, player: str | None) -> Sequence[BannerRule]:
        return self.form.players[player] if player else self.book.rules

    def skips_the_rules(self, pull: int) -> bool:
        """Whether a rare item on this pull is the wanted one, whatever the rules say."""
        return False

    def share(self, chance: Expression, values: Variables) -> Fraction:
        """A rule's stated share of the rare item."""
        return Fraction(self.value(chance, values))

    def width(self, rule: BannerRule, share: Fraction, left: Fraction) -> Fraction:
        """A rule's band, where `left` of the rare item is still free."""
        return min(share, left)

    def parts(self, width: Fraction, rule: BannerRule, values: Variables) -> Shares:
        """What becomes of the draws in a rule's band."""
        return [(width, rule)]

    def _shares(
        self, player: str | None, values: Variables
    ) -> Iterator[tuple[Fraction, BannerRule]]:
        left = _ONE
        for rule in self.rules(player):
            if not left or (rule.condition and not self.value(rule.condition, values)):
                continue
            width = left
            if rule.chance and not (rule.item and self.skips_the_rules(values["pity"])):
                width = self.width(rule, self.share(rule.chance, values), left)
            yield from self.parts(width, rule, values)
            left -= width
        yield left, _MISS

    def order_of_kinds(self, kinds: list[Shares]) -> list[Shares]:
        """The order in which the kinds of item take their draws, where the spec has kinds."""
        return kinds

    def order_in_band(self, shares: Shares) -> Shares:
        """The order of the outcomes of one kind of item, or else of the whole rare item."""
        return shares

    def _ordered(self, shares: Iterable[tuple[Fraction, BannerRule]]) -> Shares:
        *kinds, rest = (list(group) for _, group in groupby(shares, lambda share: share[1].kind))
        bands = [*self.order_of_kinds(kinds), rest]
        return [share for band in bands for share in self.order_in_band(band)]

    # The counters

    def each_pull(self, values: Variables) -> Variables:
        for name, formula in self.book.each_pull.items():
            values = values | {name: int(self.value(formula, values))}
        return values

    def assigned(self, rule: BannerRule, values: Variables) -> Variables:
        return {name: int(self.value(formula, values)) for name, formula in rule.sets.items()}

    def set_by_item(self, rule: BannerRule, values: Variables) -> Variables:
        return self.assigned(rule, values)

    def set_by_miss(self, rule: BannerRule, values: Variables) -> Variables:
        return self.assigned(rule, values)

    def pity_after_item(self, banner: BannerInput) -> int:
        return 0

    def pity_after_miss(self, pull: int) -> int:
        return 0

    def _kept(self, values: Variables) -> Counts:
        """The counters. A fault can make one run away, so it is held beyond its true range."""
        if not self.replaced or self._sees_want:
            return tuple([values[name] for name in self.book.counters])
        return tuple([min(max(values[name], low), high) for name, low, high in self._ranges])

    @cached_property
    def _ranges(self) -> list[tuple[str, int, int]]:
        ranges = []
        for name in self.book.counters:
            values = self.faultless.starts({})[name]
            margin = values[-1] - values[0] + 1
            ranges.append((name, values[0] - margin, values[-1] + margin))
        return ranges

    # One pull

    def branches(self, banner: BannerInput, state: ChainState) -> Branches:
        wanted = tuple(banner.want.values()) if self._sees_want else ()
        key = state, wanted, banner.player, self.pity_after_item(banner)
        if key not in self._branches:
            rare, after_rare, after_common = self._pull(banner, state)
            self._branches[key] = [
                *((rare * share, target) for share, target in after_rare),
                (1 - rare, after_common),
            ]
        return self._branches[key]

    def _pull(
        self, banner: BannerInput, state: ChainState
    ) -> tuple[Fraction, Branches, ChainState]:
        """The chance of a rare item, what follows one, and the state after any other pull."""
        missing, pity, counters, won = state
        book, pull = self.book, pity + 1
        values = {"pity": pull, **dict(zip(book.counters, counters, strict=True))}
        values |= {f"missing.{item}": n for item, n in zip(book.items, missing, strict=True)}
        values = self.each_pull(values | {f"wanted.{i}": n for i, n in banner.want.items()})
        rare = _ONE if self.is_forced(values) else self._chance_on(pull)
        outcomes = self._outcomes_of(self.player(banner), values) if rare else []
        after_rare = []
        for share, item, sets in outcomes:
            reset = self.pity_after_item(banner) if item else self.pity_after_miss(pull)
            left = self.less_one(missing, item) if item else missing
            after = left, sets.get("pity", reset), self._kept(values | sets), won
            after_rare.append((share, after))
        later = min(pull, self.last_rise + 1) if self.is_pity_endless else pull
        return rare, after_rare, (missing, later, self._kept(values), won)

    def _outcomes_of(
        self, player: str | None, values: Variables
    ) -> list[tuple[Fraction, str | None, Variables]]:
        """A rare item's shares, with their items and counters, for all states that look alike."""
        pity, *others = values.values()
        key = player, (pity if self._sees_pity else self.skips_the_rules(pity)), *others
        if key not in self._outcomes:
            self._outcomes[key] = [
                (share, rule.item, self._set_by(rule, values))
                for share, rule in self._ordered(self._shares(player, values))
                if share
            ]
        return self._outcomes[key]

    def _set_by(self, rule: BannerRule, values: Variables) -> Variables:
        return self.set_by_item(rule, values) if rule.item else self.set_by_miss(rule, values)


_faultless_chain = lru_cache(maxsize=8)(BannerChain)
