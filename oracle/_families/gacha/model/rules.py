"""The model of `model: rules`. A state is (missing, pity, counters, exchanges in hand)."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TypeAlias

from oracle._families.gacha.model.rare import RareModel
from oracle._families.gacha.model.walk import Banner, Moves, State, Walk
from oracle._rules.gacha.reach import reach
from oracle._rules.gacha.rulebook import Bonus, Expression, Rule
from oracle._rules.gacha.spec import RulesSpec

Values: TypeAlias = dict[str, int]
"""All that formulas see, in their order: the pity, the counters, missing.* and wanted.*."""


class RulesModel(RareModel[RulesSpec]):
    def __init__(self, spec: RulesSpec) -> None:
        super().__init__(spec)
        self.book = spec.book
        self._moves: dict[object, Moves] = {}
        self._outcomes: dict[object, list[tuple[Fraction, str | None, Values]]] = {}

    def defaults(self) -> Banner:
        start = {"pity": 0, **self.book.counters, "pulls": 0}
        return {"want": {self.book.items[0]: 1}, "start": start}

    def filled(self, banner: Banner) -> Banner:
        defaults = self.defaults()
        want, start = banner.get("want", defaults["want"]), banner.get("start", {})
        self.require(
            "banner", set(want) <= set(self.book.items) and set(start) <= set(defaults["start"])
        )
        self.require("banner", min(want.values(), default=0) >= 0 and any(want.values()))
        return {
            "want": dict.fromkeys(self.book.items, 0) | want,
            "start": defaults["start"] | start,
        }

    def ramp(self) -> tuple[Fraction, Mapping[int, Fraction], int | None]:
        rare = self.spec.book.rare
        return rare.base, rare.raises, rare.certain

    def given_pity(self, banner: Banner) -> int:
        return int(banner["start"]["pity"])

    def probes(self) -> list[Banner]:
        book, want = self.book, dict.fromkeys(self.book.items, 3)
        starts = [{name: max(values)} for name, values in reach(book).values.items()]
        starts += [{"pulls": bonus.at + d} for bonus in book.bonuses for d in (-1, 0)]
        return [{"want": want, "start": start} for start in [{}, *starts]]

    def start(self, banner: Banner) -> State:
        start, wanted = banner["start"], tuple(banner["want"].values())
        for name, values in reach(self.book, wanted).values.items():
            is_endless = name == "pity" and self.book.has_endless_pity and start[name] >= 0
            self.require(
                "pity" if name == "pity" else "banner", start[name] in values or is_endless
            )
        self.require("banner", start["pulls"] >= 0)
        held = tuple(self.held_at_start(banner, bonus) for bonus in self.book.bonuses)
        counters = tuple(self.starting_counter(banner, name) for name in self.book.counters)
        return wanted, self.starting_pity(banner), counters, held

    def starting_counter(self, banner: Banner, name: str) -> int:
        return int(banner["start"][name])

    def made(self, banner: Banner) -> int:
        return int(banner["start"]["pulls"])

    def held_at_start(self, banner: Banner, bonus: Bonus) -> int:
        is_kept = bonus.is_exchange and bonus.chance is None
        return is_kept * sum(self.comes(bonus, pull + 1) for pull in range(self.made(banner)))

    def value(self, formula: Expression, values: Values) -> Fraction | int:
        result: Fraction | int = formula(list(values.values()))
        return result

    def each_pull(self, values: Values) -> Values:
        for name, formula in self.book.each_pull.items():
            values = values | {name: int(self.value(formula, values))}
        return values

    def is_forced(self, values: Values) -> bool:
        condition = self.book.rare.certain_if
        return bool(condition and self.value(condition, values))

    def rules(self) -> Sequence[Rule]:
        return self.book.rules

    def holds(self, rule: Rule, values: Values) -> bool:
        return not rule.condition or bool(self.value(rule.condition, values))

    def width(self, rule: Rule, chance: Fraction, left: Fraction) -> Fraction:
        """A rule's band, where `left` of the rare item is still free."""
        return min(self.share(chance), left)

    def assigned(self, rule: Rule, values: Values) -> Values:
        return {name: int(self.value(formula, values)) for name, formula in rule.sets.items()}

    def shares(self, values: Values) -> Iterator[tuple[Fraction, Rule]]:
        left = Fraction(1)
        for rule in self.rules():
            if left and self.holds(rule, values):
                if rule.item and self.skips_the_rules(values["pity"]):
                    yield left, rule
                    return
                chance = Fraction(self.value(rule.chance, values)) if rule.chance else None
                width = left if chance is None else self.width(rule, chance, left)
                yield width, rule
                left -= width
        yield left, Rule("")

    def _outcomes_of(self, values: Values) -> list[tuple[Fraction, str | None, Values]]:
        """Kept for all the states that the rules cannot tell apart."""
        pity, *others = values.values()
        key = pity if self.book.uses_pity else self.skips_the_rules(pity), *others
        if key not in self._outcomes:
            shares = [(width, rule) for width, rule in self.shares(values) if width]
            self._outcomes[key] = [
                (w, rule.item, self.assigned(rule, values)) for w, rule in shares
            ]
        return self._outcomes[key]

    def moves(self, banner: Banner, state: State) -> Moves:
        wanted = self.book.reads_wanted and tuple(banner["want"].values())
        key = state, wanted, self.pity_after_item(banner)
        if key not in self._moves:
            self._moves[key] = self._pull(banner, state)
        return self._moves[key]

    def _pull(self, banner: Banner, state: State) -> Moves:
        book, (missing, pity, counters, held) = self.book, state
        values = {"pity": pity + 1, **dict(zip(book.counters, counters, strict=True))}
        values |= {f"missing.{item}": n for item, n in zip(book.items, missing, strict=True)}
        values = self.each_pull(values | {f"wanted.{i}": n for i, n in banner["want"].items()})
        rare = Fraction(1) if self.is_forced(values) else self.chance_on(pity + 1)

        rares = []
        for width, item, sets in self._outcomes_of(values) if rare else ():
            reset = self.pity_after_item(banner) if item else self.pity_after_miss(pity + 1)
            after = self._kept(values | sets)
            left = self.less_one(missing, item) if item else missing
            rares.append((rare * width, (left, sets.get("pity", reset), after, held)))
        # An endless pity is held where the chance has long stopped changing.
        later = min(pity + 1, len(book.rare_chances) + 1) if book.has_endless_pity else pity + 1
        return [
            *self.stretches(rares),
            (1 - rare, (missing, later, self._kept(values), held)),
        ]

    def _kept(self, values: Values) -> tuple[int, ...]:
        """A fault can make a counter run away, so it is held just beyond its true range."""
        if type(self) is RulesModel or self.book.reads_missing or self.book.reads_wanted:
            return tuple(values[name] for name in self.book.counters)
        return tuple(min(max(values[name], low), high) for name, low, high in self._ranges)

    @cached_property
    def _ranges(self) -> list[tuple[str, int, int]]:
        values = reach(self.book).values
        widths = ((name, min(values[name]), max(values[name])) for name in self.book.counters)
        return [(name, 2 * low - high - 1, 2 * high - low + 1) for name, low, high in widths]

    def less_one(self, missing: tuple[int, ...], item: str | None) -> tuple[int, ...]:
        pairs = zip(self.book.items, missing, strict=True)
        return tuple(max(count - (name == item), 0) for name, count in pairs)

    def comes(self, bonus: Bonus, pull: int) -> bool:
        return pull == bonus.at or bool(
            bonus.every and pull > bonus.at and (pull - bonus.at) % bonus.every == 0
        )

    def tries(self, bonus: Bonus) -> int:
        return bonus.tries

    def bonuses(self, banner: Banner, pulls: int) -> list[int]:
        pull, bonuses = self.made(banner) + pulls, enumerate(self.book.bonuses)
        return [k for k, b in bonuses if self.comes(b, pull) for _ in range(self.tries(b))]

    def takes_a_draw(self, bonus: int) -> bool:
        return self.book.bonuses[bonus].chance is not None

    def bonus_moves(self, banner: Banner, state: State, bonus: int) -> Moves:
        (missing, pity, counters, held), gift = state, self.book.bonuses[bonus]
        if gift.is_exchange:
            most = sum(banner["want"].values())
            held = tuple(min(count + (k == bonus), most) for k, count in enumerate(held))
        else:
            missing = self.less_one(missing, gift.items[0])
        chance = gift.chance or Fraction(1)
        return [(chance, (missing, pity, counters, held)), (1 - chance, state)]

    def offer(self, bonus: Bonus) -> Sequence[str]:
        """What an exchange can buy."""
        return bonus.items

    def can_buy(self, missing: tuple[int, ...], held: tuple[int, ...]) -> bool:
        """Tries each exchange in hand for the first missing item."""
        if sum(missing) > sum(held) or not any(missing):
            return not any(missing)
        item = next(name for name, n in zip(self.book.items, missing, strict=True) if n)
        return any(
            self.can_buy(self.less_one(missing, item), (*held[:k], held[k] - 1, *held[k + 1 :]))
            for k, bonus in enumerate(self.book.bonuses)
            if held[k] and item in self.offer(bonus)
        )

    def batch(self) -> int:
        return self.book.batch

    def stage(self, banner: Banner, pulls: int) -> bool:
        """Whether the player may stop here."""
        return pulls % self.batch() == 0

    def is_done(self, banner: Banner, state: State, stage: bool) -> bool:
        return stage and self.can_buy(state[0], state[3])

    def has_maximum(self, walk: Walk) -> bool:
        """There is none if, after all the bonuses that can matter, the live states recur."""
        wanted = sum(walk.banner["want"].values())
        settled = max((b.at + wanted * (b.every or 0) for b in self.book.bonuses), default=0)
        walk.advance_while(lambda: walk.pulls < settled)
        seen = set()
        while walk.alive:
            pulls = walk.pulls
            if (key := (pulls % self.book.batch, frozenset(walk.alive))) in seen:
                return False
            seen.add(key)
            walk.advance_while(lambda: walk.pulls == pulls)  # noqa: B023
        return True
