"""What a player can back: each backing's fields, and the condition on which it wins."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from oracle._core.document import Entry
from oracle._core.numbers import places_of, read_amount
from oracle._rules.choices import Option, combinations
from oracle._rules.draws.draw import Draw
from oracle._rules.draws.measures import SINGLE, Measure
from oracle._rules.draws.odds import MAX_WORK, Odds
from oracle._rules.draws.pay import Backing
from oracle._rules.draws.terms import OUTSIDE, Grid, PickList, most_steps, steps_field
from oracle._rules.fields import Field, Values
from oracle._specs.fields import read_name, read_values
from oracle._specs.paytable import MAX_CELLS

MOST_BACKED = 1_000
_ENOUGH_TO_REFUSE = slice(MAX_CELLS + 1)
_MOST_CALLS_OF_A_DEAL = 10
_MOST_TALLIES = 8
"""How many of the largest tallies are as much work as a spec may take."""


@dataclass(frozen=True)
class Backed:
    """A backing, as it was read."""

    measure: Measure
    fields: tuple[Field, ...]
    wins_if: Mapping[Any, str]
    """A condition for each value of the field `chooser`; under None where there is no such."""
    chooser: str | None = None
    picks: PickList | None = None
    grid: Grid | None = None
    drawn_are_safe: bool = True
    levels: Callable[[Values], Mapping[Any, str]] = field(default=lambda _: {})
    """The values of the first field that a fixed price can depend on, each with its key."""


def read_backing(backs: Backing, document: Entry, draw: Draw) -> Backed:
    entry = document["pay"]
    match backs:
        case Backing.SIDE:
            return _side(document, draw)
        case Backing.BAND:
            return _band(document, draw)
        case Backing.STEPS:
            return _steps(entry, draw)
        case Backing.ONE | Backing.NUMBERS:
            return _values(entry, draw, is_single=backs is Backing.ONE)
        case Backing.PICKS:
            return _picks(entry, draw)
        case Backing.CALLS:
            calls = read_calls(entry, entry["backs"], draw)
            return _of_picks(calls, Measure.MATCHES, "result >= needed")
        case Backing.NOTHING:
            raise AssertionError("a paytable backs nothing")


def _side(document: Entry, draw: Draw) -> Backed:
    entry, grid = document["pay"], _grid(document, draw)
    sides = tuple(dict.fromkeys(each.choice() for each in entry["sides"])) or ("over", "under")
    ties = entry["ties"].choice("lose")
    wins_if = {
        "over": "result >= target" if ties in ("win", "over") else "result > target",
        "under": "result <= target" if ties in ("win", "under") else "result < target",
    }
    if ties in wins_if and ties not in sides:
        entry["ties"].has_no_effect(f"pay.sides does not offer {ties}")
    target = grid.field("target", "It is the number that the outcome must be over or under.")
    fields = (Option("side", sides, {}).field, target)
    return Backed(draw.outcomes.kind, fields, {s: wins_if[s] for s in sides}, "side", grid=grid)


def _band(document: Entry, draw: Draw) -> Backed:
    grid = _grid(document, draw)
    lower = grid.field("lower", "It is the lowest outcome in the band.")
    upper = grid.field("upper", "It is the first outcome above the band.", above="lower")
    wins_if = {False: "lower <= result < upper", True: "not lower <= result < upper"}
    return Backed(draw.outcomes.kind, (lower, upper, OUTSIDE), wins_if, "outside", grid=grid)


def _steps(entry: Entry, draw: Draw) -> Backed:
    _require_single(entry, draw, numeric=True)
    if draw.outcomes.decimals:
        raise entry["backs"].error("backing steps needs an outcome that is a whole number")

    def levels(values: Values) -> Mapping[Any, str]:
        return {n: str(n) for n in range(1, most_steps(draw, values) + 1)[_ENOUGH_TO_REFUSE]}

    steps = steps_field(field_name(entry, "steps"), draw)
    return Backed(draw.outcomes.kind, (steps,), {None: "result >= steps"}, levels=levels)


def _values(entry: Entry, draw: Draw, *, is_single: bool) -> Backed:
    """The outcome is the one value named, or among those listed."""
    _require_single(entry, draw, numeric=False)
    listed = read_sizes(entry["sizes"]) if entry["sizes"] and not is_single else None

    def sizes(values: Values) -> Sequence[int]:
        return listed or range(1, min(len(picks.choices(values)), MOST_BACKED + 1)) or [1]

    def labels(values: Values) -> Mapping[Any, str]:
        # A row lists every label, even one that has no weight in this round.
        strips = draw.urn(values).strips if draw.outcomes.kind is Measure.ONE else ()
        listed = strips[0].labels if strips else picks.choices(values)[_ENOUGH_TO_REFUSE]
        return {value: str(draw.outcomes.show(value)) for value in listed}

    name = field_name(entry, "pick" if is_single else "numbers")
    picks = PickList(name, draw, sizes, is_single=is_single)
    if is_single:
        return Backed(Measure.HITS, (picks.field,), {None: "result"}, picks=picks, levels=labels)
    return _of_picks(picks, Measure.HITS, "result")


def _picks(entry: Entry, draw: Draw) -> Backed:
    """The picks are safe: one pick a row or, without rows, several in the one draw."""
    outcomes = draw.outcomes
    is_plain = not outcomes.repeats and all(urn.is_plain for urn in draw.urns.values())
    if outcomes.kind in SINGLE or not (outcomes.has_rows or is_plain):
        raise entry["backs"].error(
            "backing picks needs draw.rows, or a list or set of different values drawn without "
            "replacement; to guess each value of a list in its place, back calls"
        )
    drawn_are_safe = entry["drawn"].choice("safe") == "safe"
    listed = read_sizes(entry["sizes"]) if entry["sizes"] else None
    may_miss = bool(entry["at_least"])

    def sizes(values: Values) -> Sequence[int]:
        urn = draw.urn(values)
        safe = urn.count if drawn_are_safe else urn.size - urn.count
        most = max(urn.rows or (urn.size - 1 if may_miss else safe), 1)
        return range(1, most + 1) if listed is None else [size for size in listed if size <= most]

    picks = PickList(field_name(entry, "picks"), draw, sizes, is_ordered=outcomes.has_rows)
    return all_safe(picks, drawn_are_safe=drawn_are_safe)


def all_safe(picks: PickList, *, drawn_are_safe: bool) -> Backed:
    measure = Measure.MATCHES if picks.is_ordered else Measure.HITS
    condition = "result >= needed" if drawn_are_safe else "picks - result >= needed"
    return _of_picks(picks, measure, condition, drawn_are_safe)


def _of_picks(
    picks: PickList, measure: Measure, condition: str, drawn_are_safe: bool = True
) -> Backed:
    return Backed(
        measure,
        (picks.field,),
        {None: condition},
        picks=picks,
        drawn_are_safe=drawn_are_safe,
        levels=lambda values: {size: str(size) for size in picks.sizes(values)},
    )


def read_calls(entry: Entry, asked_by: Entry, draw: Draw) -> PickList:
    """A guess for each place of a list, or each row, from the first. By default, for all."""
    outcomes = draw.outcomes
    if not outcomes.has_rows and outcomes.kind is not Measure.LIST:
        raise asked_by.error("calls are held against places, so they need a list, or draw.rows")
    listed = read_sizes(entry["sizes"]) if entry["sizes"] else None

    def sizes(values: Values) -> Sequence[int]:
        places = draw.urn(values).rows or draw.urn(values).count
        return [places] if listed is None else [size for size in listed if size <= places]

    most = max((max(sizes(each), default=0) for each in combinations(draw.options)), default=0)
    if not (outcomes.repeats or outcomes.has_rows) and most > _MOST_CALLS_OF_A_DEAL:
        raise asked_by.error(
            f"a draw without replacement takes at most {_MOST_CALLS_OF_A_DEAL} calls; "
            "limit them with pay.sizes"
        )
    return PickList(field_name(entry, "calls"), draw, sizes, is_ordered=True)


def read_sizes(entry: Entry) -> Sequence[int]:
    if not entry:
        raise entry.error(f"{entry.name} is missing")
    sizes = read_values(entry, least=1)
    numbers = [size for size in sizes if isinstance(size, int)]
    if not numbers:
        raise entry.error(f"{entry.name} must list whole numbers")
    return sizes if isinstance(sizes, range) else numbers


def field_name(entry: Entry, usual: str) -> str:
    return read_name(entry["field"], entry["field"].choice(usual))


def _grid(document: Entry, draw: Draw) -> Grid:
    """By default, every outcome and one unit above the last."""
    _require_single(document["pay"], draw, numeric=True)
    ends, given = [draw.outcomes.ends(urn) for urn in draw.urns.values()], document["targets"]
    usual = {"min": min(ends)[0], "max": max(high for _, high in ends) + 1, "step": 1}
    least, most, step = (
        given[key].read(read_amount) if given[key] else Fraction(units, 10**draw.outcomes.decimals)
        for key, units in usual.items()
    )
    if not step or places_of(step) is None or least % step or least > most:
        raise given.error("targets needs a decimal step above 0, a min on it, and a max above that")
    return Grid(least, most, step)


def _require_single(entry: Entry, draw: Draw, *, numeric: bool) -> None:
    outcomes = draw.outcomes
    if outcomes.kind not in SINGLE or (numeric and not outcomes.is_numeric):
        raise entry["backs"].error(
            f"backing {entry['backs'].choice()} needs an outcome that is a single "
            f"{'number' if numeric else 'value'}: of the kind {', '.join(SINGLE)}"
        )
    if outcomes.kind is not Measure.ONE:  # find out now whether it can be priced
        require_tallies(entry["backs"], draw, outcomes.kind)


def require_tallies(entry: Entry, draw: Draw, measure: Measure) -> None:
    """Refuses a measure whose results cannot be counted in a few seconds, over all the urns."""
    work, urns = 0, dict.fromkeys(draw.urns.values())
    for urn in urns:
        odds = Odds(draw.picker, draw.outcomes, urn)
        work += entry.read(lambda *_, odds=odds: odds.work_of(measure))
        if work > _MOST_TALLIES * MAX_WORK:
            raise entry.error(
                f"the fields give {len(urns):,} different draws, which together have too many "
                "outcomes to price; use fewer values, draws or candidates"
            )
