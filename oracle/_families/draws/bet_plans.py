"""For each backing: the bets that are published, the outcomes that try them, and bad bets."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from itertools import chain, islice, product, repeat
from typing import Any

from oracle._core.numbers import input_text, places_of
from oracle._families.draws.allowance import evenly
from oracle._families.draws.table_results import deciding_outcomes
from oracle._rules.choices import Value
from oracle._rules.draws.measures import NUMERIC, SINGLE, Measure, measured
from oracle._rules.draws.pay import Backing, Pay, numeric_fields
from oracle._rules.draws.terms import Grid, PickList, most_steps
from oracle._rules.fields import Json, Values
from oracle._specs.backings import MOST_BACKED

_MOST_PUBLISHED = 60
_EXAMPLES_OF_A_CELL = 12
_SHARES = [Fraction(n, 200) for n in (2, 4, 20, 50, 99, 100, 101, 150, 180, 196)]
_FLOAT_TRAPS = 5
_STAND_INS = 7
_FEW_NUMBERS = 101
"""Of more targets or sizes than this, which one formula prices, a sample is asked."""
_LONG_SIZES = 5
_MOST_PAIRS_PRICED = 500_000
"""The work of pricing a list of picks grows with the square of its length."""
_MOST_VALUES_TO_DECIDE = 100_000
"""In all the outcomes that turn on the picks of one bet."""
_VALUES_IN_A_ROW, _VALUES_IN_A_CELL, _VALUES_IN_A_BACKING = 3, 10, 400
"""Each takes the work of so many values, beside those that it lists."""
_OUTCOMES_OF_A_BACKING = 4
_MOST_ASKED = 1_000
"""No spec has more labels. More plain numbers are all priced alike."""

Tries = Iterator[tuple[Any, str]]
Unoffered = Iterator[tuple[str, Values]]


class BetPlan:
    """A bet is JSON for the backing's own fields, beside the declared `values`."""

    def __init__(self, pay: Pay) -> None:
        self.pay, self.draw, self.outcomes = pay, pay.draw, pay.draw.outcomes

    def bets(self, values: Values) -> Iterator[Values]:
        """The bets to publish. Some may not be offered."""
        return iter([{}])

    def stand_ins(self, values: Values) -> Iterator[Values]:
        """Bets for fields under which none of `bets` is offered."""
        return iter(())

    def is_float_trap(self, bet: Values) -> bool:
        """Whether a bet is published only to catch an error of doubles."""
        return False

    def values_in_a_case(self, bet: Values) -> int:
        """The length of a bet with its outcome, with which the work on a case grows."""
        urn, picks = self.draw.urn(bet), self.pay.picks
        drawn = 1 if self.outcomes.kind in SINGLE else urn.count
        drawn = urn.rows * (drawn + _VALUES_IN_A_ROW) if urn.rows else drawn
        return drawn + (len(picks.of(bet)) if picks else 0)

    def values_in_cases(self, bet: Values) -> int:
        """About how long all the cases of `outcomes_for` are together."""
        if self.pay.backs is Backing.NOTHING:
            return len(self.pay.row(bet).rules) * (_VALUES_IN_A_CELL + self.values_in_a_case(bet))
        return _VALUES_IN_A_BACKING + _OUTCOMES_OF_A_BACKING * self.values_in_a_case(bet)

    def deciding_picks(self, bet: Values) -> list[int]:
        """The places of the picks that `deciding_outcomes` turn on. Of a long bet, some."""
        places = range(len(self.pay.picks.of(bet)) if self.pay.picks else 0)
        if self.outcomes.kind in SINGLE:
            return list(places)
        return evenly(places, _MOST_VALUES_TO_DECIDE // self.values_in_a_case(bet))

    def outcomes_for(self, bet: Values) -> Tries:
        """(outcome, flag) for the cases of this bet's payout. Some may be impossible."""
        tally = self.draw.odds(bet).tally(self.pay.measure)
        in_order = self.pay.measure in (Measure.LIST, Measure.RUN) or self.draw.urn(bet).reels
        for rule in self.pay.row(bet).rules:
            for result in rule.results[:: -(-len(rule.results) // _EXAMPLES_OF_A_CELL)]:
                drawn = tally[result].example
                # Equal values need not stand together.
                mixed = drawn if in_order else (*drawn[::2], *drawn[1::2])
                yield measured(self.outcomes.kind, mixed), "paytable"

    def every_bet(self, values: Values) -> Iterator[Values]:
        """A bet for each price and each value that can be backed, unless a grid has too many."""
        return self.bets(values)

    def deciding_outcomes(self, bet: Values) -> Iterator[Any]:
        """Outcomes that turn on one value, pick or row. Some may be impossible."""
        return deciding_outcomes(self.pay, bet)

    def ladder(self, values: Values) -> Iterator[Values]:
        """A bet at each price, where there are too many to publish."""
        return iter(())

    def ladders(self) -> list[Callable[[int], Values]]:
        """For each way to vary one number of a bet, the bet at so many steps of the grid."""
        return []

    def unoffered(self, values: Values) -> Unoffered:
        """(name, bet) for bets that must be rejected."""
        return iter(())


class _PicksPlan(BetPlan):
    """A paytable of hits or matches, picks that must be safe, or calls."""

    def __init__(self, pay: Pay, picks: PickList) -> None:
        super().__init__(pay)
        self.picks, self.name = picks, picks.name

    def spread(self, values: Values, size: int, salt: int = 0) -> list[Json]:
        """Some list of that size, which is not simply the first values."""
        chosen, choices = [], self.picks.choices(values)
        has_reels = bool(self.draw.urn(values).reels)
        for at in range(size):
            choices = self.picks.choices(values, at) if has_reels else choices
            stride = next(s for s in (7, 11, 13, 1) if len(choices) % s or s == 1)
            chosen.append(choices[(salt + stride * at) % len(choices)])
        return list(map(self.outcomes.show, chosen))

    def bets(self, values: Values) -> Iterator[Values]:
        sizes = self.picks.sizes(values)
        sizes = sizes if self.pay.backs is Backing.NOTHING else sizes[:_MOST_PUBLISHED]
        return ({self.name: self.spread(values, size, size)} for size in sizes)

    def outcomes_for(self, bet: Values) -> Tries:
        if self.pay.backs is Backing.NOTHING:
            counts = (count for rule in self.pay.row(bet).rules for count in rule.results)
            found = (self._with_right(bet, count) for count in counts)
            yield from ((outcome, "paytable") for outcome in found if outcome is not None)
            return
        places, needed = range(len(bet[self.name])), self.pay.needed(bet)
        spare = max(len(places) - needed, 0)
        # A clear win; then the most wrong picks that still win, and one more, from either end.
        for wrong in (
            (),
            *(p[:n] for n in (spare, spare + 1) if n for p in (places, places[::-1])),
        ):
            holds = [self.pay.drawn_are_safe != (place in wrong) for place in places]
            yield self._holding(bet, holds), "win-boundary" if wrong else "ordinary"

    def every_bet(self, values: Values) -> Iterator[Values]:
        sizes = self.picks.sizes(values)
        if self.name not in self.pay.by:
            sizes = sorted({*sizes[:_FEW_NUMBERS], *evenly(sizes, _LONG_SIZES)})
        yield from ({self.name: self.spread(values, size, size)} for size in sizes)
        if self.pay.picks_are_alike or not sizes:
            return
        # The price, and what can happen, depend on which values are picked.
        faces = range(len(self.picks.choices(values)))
        for size in evenly(sizes, _LONG_SIZES):
            for salt in evenly(faces, min(_FEW_NUMBERS, 1 + _MOST_PAIRS_PRICED // size**2)):
                listed = self.spread(values, size, salt)
                yield {self.name: listed}
                if self.picks.is_ordered:
                    yield {self.name: [*listed[:1], *listed[:-1]]}

    def deciding_outcomes(self, bet: Values) -> Iterator[Any]:
        """From each pick on, a run of right ones that is just long enough, and one too short."""
        size, urn = len(bet[self.name]), self.draw.urn(bet)
        if self.outcomes.kind in SINGLE:
            yield from bet[self.name]
            return
        if self.pay.backs is Backing.NOTHING:
            enough = size if self.picks.is_ordered else min(size, urn.count)
        else:
            enough = self.pay.needed(bet)
        may_turn = self.outcomes.kind is Measure.LIST and not (urn.rows or self.picks.is_ordered)
        for start, right in product(self.deciding_picks(bet), (enough - 1, enough)):
            is_right = [(place - start) % size < right for place in range(size)]
            outcome = self._holding(bet, [each == self.pay.drawn_are_safe for each in is_right])
            yield outcome
            if may_turn and not start:  # a hit counts wherever it is drawn
                yield from ((*outcome[by:], *outcome[:by]) for by in range(1, len(outcome)))

    def _with_right(self, bet: Values, count: int) -> Any:
        urn, picks = self.draw.urn(bet), bet[self.name]
        if self.picks.is_ordered:
            return self._holding(bet, [at >= len(picks) - count for at in range(len(picks))])
        if self.outcomes.kind in NUMERIC:
            return next((v for v in self.picks.choices(bet) if (v in picks) == count), None)
        if urn.reels:
            reels = [self.outcomes.faces(urn.step(at)) for at in range(urn.count)]
            able = [at for at, reel in enumerate(reels) if any(pick in reel for pick in picks)]
            drawn = [
                next(
                    (
                        v
                        for v in (*picks, *reel[: len(picks) + 1])
                        if v in reel and (v in picks) == (at in able[:count])
                    ),
                    reel[0],
                )
                for at, reel in enumerate(reels)
            ]
            return measured(self.outcomes.kind, drawn)

        def some(values: Iterator[Value], count: int) -> list[Value]:
            times = (repeat(value, self.outcomes.most_times(value, urn)) for value in values)
            return list(islice(chain.from_iterable(times), count))

        picked = set(picks)
        others = (value for value in self.outcomes.faces(urn) if value not in picked)
        drawn = some(others, urn.count - count) + some(reversed(picks), count)
        return measured(self.outcomes.kind, drawn) if len(drawn) == urn.count else None

    def _holding(self, bet: Values, holds: Sequence[bool]) -> Any:
        """An outcome that has each pick, in its place if it has one, just where `holds` says."""
        urn, picks = self.draw.urn(bet), bet[self.name]
        if not self.picks.is_ordered:
            return self._row(bet, picks, holds)
        if not urn.rows:
            return self._list(bet, picks, holds)
        rows = [self._row(bet, [pick], [held]) for pick, held in zip(picks, holds, strict=True)]
        # Later rows would lose, had the player gone on with the same pick.
        rest = self._row(bet, picks[-1:], [not self.pay.drawn_are_safe])
        return (*rows, *[rest] * (urn.rows - len(rows)))

    def _row(self, bet: Values, picks: Sequence[Value], holds: Sequence[bool]) -> Any:
        urn = self.draw.urn(bet)
        held = [pick for pick, is_held in zip(picks, holds, strict=True) if is_held]
        picked = set(picks)
        others = (value for value in self.outcomes.faces(urn) if value not in picked)
        times = urn.count if self.outcomes.repeats else 1
        free = max(urn.count - len(held), 0)
        filler = list(islice((value for value in others for _ in range(times)), free))
        copies = (v for v in filler for _ in range(self.outcomes.most_times(v, urn) - times))
        return measured(self.outcomes.kind, [*filler, *islice(copies, free - len(filler)), *held])

    def _list(self, bet: Values, calls: Sequence[Value], holds: Sequence[bool]) -> Any:
        """A wrong place shows another place's call where it can, to catch an order ignored."""
        urn = self.draw.urn(bet)
        drawn = {at: call for at, call in enumerate(calls) if holds[at]}
        faces = self.outcomes.faces(urn)
        enough = chain(calls, faces[: urn.count + 1])
        left = Counter({value: self.outcomes.most_times(value, urn) for value in enough})
        left -= Counter(drawn.values())
        for at in (at for at in range(urn.count) if at not in drawn):
            free: Iterable[Value] = left
            if urn.reels:
                faces = self.outcomes.faces(urn.step(at))
                free = filter(faces.__contains__, chain(calls, faces))
            own = calls[at : at + 1]
            drawn[at] = value = next((each for each in free if each not in own), faces[0])
            left[value] -= 1
            if left[value] <= 0:
                del left[value]
        return tuple(drawn[at] for at in range(urn.count))

    def unoffered(self, values: Values) -> Unoffered:
        sizes, show = self.picks.sizes(values), self.outcomes.show
        lists = {"none": [], "too-many": self.spread(values, max(sizes) + 1)}
        has_more = len(self.picks.choices(values)) > MOST_BACKED + 1
        if self.pay.backs is Backing.NUMBERS and has_more and sizes == range(1, MOST_BACKED + 1):
            del lists["too-many"]  # that limit is ours, and no rule of the game
        rest = self.spread(values, min(sizes))[1:]
        if self.outcomes.labels:
            lists["unknown"] = ["unheard-of", *rest]
            if self.outcomes.is_numeric:
                lists["unlisted"] = [max(map(int, self.picks.choices(values))) + 1, *rest]
        else:
            numbers: Any = self.picks.choices(values)
            lists["too-low"] = [show(numbers[0] - 1), *rest]
            lists["too-high"] = [show(numbers[-1] + 1), *rest]
        if not self.picks.is_ordered and (size := next((n for n in sizes if n > 1), None)):
            distinct = self.spread(values, size - 1)
            lists["repeated"] = [*distinct, distinct[0]]
        return ((f"{self.name}-{name}", {self.name: listed}) for name, listed in lists.items())


class _ValuesPlan(_PicksPlan):
    """One value, or several, that the outcome must be among."""

    def bets(self, values: Values) -> Iterator[Values]:
        choices, sizes = self.picks.choices(values), self.picks.sizes(values)
        some = dict.fromkeys((*choices[:: -(-len(choices) // _MOST_PUBLISHED)], choices[-1]))
        singles = map(self.outcomes.show, some)
        if self.picks.is_single:
            yield from ({self.name: value} for value in singles)
            return
        yield from ({self.name: [value]} for value in singles if 1 in sizes)
        for size in dict.fromkeys((*sizes[:_MOST_PUBLISHED], sizes[-1])):
            yield {self.name: self.spread(values, size, size)}

    def outcomes_for(self, bet: Values) -> Tries:
        backed = self.picks.of(bet)
        misses = (value for value in self.picks.choices(bet) if value not in backed)
        return ((value, "ordinary") for value in (backed[0], backed[-1], *islice(misses, 1)))

    def every_bet(self, values: Values) -> Iterator[Values]:
        choices = self.picks.choices(values)
        if len(choices) > _MOST_ASKED:
            yield from self.bets(values)
            return
        shown = list(map(self.outcomes.show, choices))
        if self.picks.is_single:
            yield from ({self.name: value} for value in shown)
            return
        least = min(self.picks.sizes(values))
        for start in range(0, len(shown), least):
            yield {self.name: (shown[start : start + least] + shown)[:least]}
        yield from super().every_bet(values)

    def deciding_outcomes(self, bet: Values) -> Iterator[Any]:
        """For the shortest bets and the longest, each value that is backed and those beside it."""
        backed, choices, sizes = self.picks.of(bet), self.picks.choices(bet), self.picks.sizes(bet)
        longest = max(size for size in (1, *sizes) if size < max(len(choices), 2))
        if self.picks.is_single or len(backed) in (min(sizes), longest):
            for at in map(choices.index, backed):
                yield from choices[max(at - 1, 0) : at + 2]

    def unoffered(self, values: Values) -> Unoffered:
        lists = super().unoffered(values)
        if not self.picks.is_single:
            return lists
        singles = ((name, bet[self.name]) for name, bet in lists if len(bet[self.name]) == 1)
        return ((name, {self.name: value}) for name, (value,) in singles)


class _StretchPlan(BetPlan):
    """A backing that wins on a stretch of numbers."""

    def outcomes_for(self, bet: Values) -> Tries:
        low, high = self.outcomes.ends(self.draw.urn(bet))
        marks = (bet[name] for name in numeric_fields(self.pay.fields, None))
        units = (math.floor(mark * 10**self.outcomes.decimals) for mark in marks)
        for edge in sorted({each + step for each in units for step in (0, 1)}):
            if low < edge <= high and self.pay.rule_for(edge - 1, bet) != self.pay.rule_for(
                edge, bet
            ):
                yield from ((edge + step, "win-boundary") for step in (-1, 0))
        yield from ((end, "ordinary") for end in (low, high))

    def deciding_outcomes(self, bet: Values) -> Iterator[Any]:
        return iter(())


class _StepsPlan(_StretchPlan):
    def bets(self, values: Values) -> Iterator[Values]:
        name, most = self.pay.fields[0].name, most_steps(self.draw, values)
        return ({name: n} for n in sorted({*range(1, most + 1, -(-most // 50)), most}))

    def every_bet(self, values: Values) -> Iterator[Values]:
        steps = range(1, most_steps(self.draw, values) + 1)
        return ({self.pay.fields[0].name: n} for n in evenly(steps, _MOST_ASKED))

    def unoffered(self, values: Values) -> Unoffered:
        field, most = self.pay.fields[0].name, most_steps(self.draw, values)
        for name, steps in (("none", 0), ("negative", -1), ("too-many", most + 1)):
            yield f"{field}-{name}", {field: steps}


class _GridPlan(_StretchPlan):
    def __init__(self, pay: Pay, grid: Grid) -> None:
        super().__init__(pay)
        self.grid, self.middle = grid, grid.counts[len(grid.counts) // 2] * grid.step

    def spelt(self, number: Fraction) -> str:
        return input_text(number, places_of(self.grid.step) or 0)

    def at(self, count: int) -> str:
        return self.spelt(count * self.grid.step)

    def ladder(self, values: Values) -> Iterator[Values]:
        return map(self.ladders()[-1], self.grid.counts)

    def every_bet(self, values: Values) -> Iterator[Values]:
        yield from self.bets(values)
        if len(self.grid.counts) <= _FEW_NUMBERS:
            yield from (rung(count) for rung in self.ladders() for count in self.grid.counts)

    def stand_ins(self, values: Values) -> Iterator[Values]:
        """The outcomes may all lie between two of the usual numbers."""
        unit, counts = 10**self.outcomes.decimals * self.grid.step, self.grid.counts
        low, high = (end // unit for end in self.outcomes.ends(self.draw.urn(values)))
        within = range(max(low, counts[0]), min(high + 1, counts[-1]) + 1)
        return (rung(count) for rung in self.ladders() for count in evenly(within, _STAND_INS))

    def some_numbers(self) -> list[str]:
        """The ends, round numbers, and some whose double times the scale is not whole."""
        return list(map(self.spelt, sorted(self._round_numbers() | self._traps())))

    def _traps(self) -> set[Fraction]:
        return set(_float_traps(self.grid.counts, self.grid.step, 10**self.outcomes.decimals))

    def _round_numbers(self) -> set[Fraction]:
        counts = self.grid.counts
        shares = (round((counts[-1] + counts[0]) * share) for share in _SHARES)
        return {n * self.grid.step for n in (*counts[:2], *counts[-2:], *shares) if n in counts}

    def is_float_trap(self, bet: Values) -> bool:
        numbers = {bet[name] for name in numeric_fields(self.pay.fields, None)}
        return bool((numbers & self._traps()) - self._round_numbers())

    def off_grid(self) -> dict[str, str]:
        return {
            "too-low": input_text(self.grid.least - self.grid.step),
            "too-high": input_text(self.grid.most + self.grid.step),
            "off-grid": input_text(self.middle + self.grid.step / 2),
        }


@lru_cache(maxsize=8)
def _float_traps(counts: range, step: Fraction, scale: int) -> tuple[Fraction, ...]:
    later = (count * step for count in counts[len(counts) // 100 :][:10_000])
    traps = (n for n in later if float(n) * scale < n * scale == int(n * scale))
    return tuple(islice(traps, _FLOAT_TRAPS))


class _SidePlan(_GridPlan):
    @property
    def sides(self) -> list[str]:
        return [side for (side,) in self.pay.rows]

    def bets(self, values: Values) -> Iterator[Values]:
        return ({"side": side, "target": t} for side in self.sides for t in self.some_numbers())

    def ladders(self) -> list[Callable[[int], Values]]:
        def rung(side: str, count: int) -> Values:
            return {"side": side, "target": self.at(count)}

        return [partial(rung, side) for side in self.sides]

    def unoffered(self, values: Values) -> Unoffered:
        for side in self.sides:
            for name, target in self.off_grid().items():
                yield f"{side}-target-{name}", {"side": side, "target": target}
        for side in ("over", "under", "unheard-of"):
            yield f"side-{side}", {"side": side, "target": self.spelt(self.middle)}


class _BandPlan(_GridPlan):
    def bets(self, values: Values) -> Iterator[Values]:
        numbers = self.some_numbers()
        first, last = numbers[0], numbers[-1]
        bands = [*((first, n) for n in numbers[1::2]), *((n, last) for n in numbers[::2])]
        bands += zip(numbers[1::2], numbers[4::2], strict=False)
        for lower, upper in bands:
            yield from ({"lower": lower, "upper": upper, "outside": way} for way in (False, True))
        yield {"lower": first, "upper": numbers[len(numbers) // 2]}

    def ladders(self) -> list[Callable[[int], Values]]:
        def rung(outside: bool, count: int) -> Values:
            lower = self.spelt(self.grid.least)
            return {"lower": lower, "upper": self.at(count), "outside": outside}

        return [partial(rung, outside) for outside in (True, False)]

    def unoffered(self, values: Values) -> Unoffered:
        numbers, bad = self.some_numbers(), self.off_grid()
        middle = numbers[len(numbers) // 2]
        for name, lower, upper in (
            ("band-empty", middle, middle),
            ("band-reversed", numbers[-1], middle),
            ("lower-too-low", bad["too-low"], middle),
            ("upper-too-high", middle, bad["too-high"]),
            ("lower-off-grid", bad["off-grid"], numbers[-1]),
        ):
            yield name, {"lower": lower, "upper": upper, "outside": False}


def plan_of(pay: Pay) -> BetPlan:
    match pay.backs:
        case Backing.SIDE | Backing.BAND:
            assert pay.grid
            return (_SidePlan if pay.backs is Backing.SIDE else _BandPlan)(pay, pay.grid)
        case Backing.STEPS:
            return _StepsPlan(pay)
        case Backing.ONE | Backing.NUMBERS:
            assert pay.picks
            return _ValuesPlan(pay, pay.picks)
        case Backing.NOTHING | Backing.PICKS | Backing.CALLS:
            return _PicksPlan(pay, pay.picks) if pay.picks else BetPlan(pay)


def counted_field(pay: Pay) -> str | None:
    """A list whose length, not its values, chooses a paytable's row."""
    return pay.picks.name if pay.picks and pay.backs is Backing.NOTHING else None
