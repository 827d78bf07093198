"""Where a witness of a declared draw can land."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from oracle._core.errors import InvalidInput
from oracle._families.draws.edge_cases import edge_goals
from oracle._families.draws.word_goals import (
    QUICK_TO_FIND,
    boundary_goals,
    end_goals,
    first_word,
    first_words,
    is_in_prefix,
    skipping_goals,
    word_goal,
)
from oracle._rules.choices import combinations
from oracle._rules.draws.measures import SINGLE
from oracle._rules.draws.picking import digests_of, first_cursor, pick
from oracle._rules.draws.play import DrawPlay
from oracle._rules.draws.spec import DrawSpec
from oracle._rules.fields import Values
from oracle._rules.source.seeds import Round
from oracle._witness.goals import COMMON, PREFIX_BITS, Goal

_MOST_SIZES = 6
_LONGEST_SHOWN = 60
_MOST_KEYS_FOR_A_HIT = 250_000
"""A sort must read all its keys to tell its first pick."""
_CUTS = (8, 16, 24, 31)


def goals(spec: DrawSpec) -> list[Goal]:
    return [goal for goal, _ in goals_with_rounds(spec).values()]


@lru_cache(maxsize=32)
def goals_with_rounds(spec: DrawSpec) -> dict[str, tuple[Goal, list[Values]]]:
    """Each goal, and the values of the round's fields under which its witnesses show."""
    draw, picker = spec.draw, spec.picker
    by_size: dict[int, list[Values]] = {}
    for values in sorted(combinations(draw.options), key=lambda each: draw.urn(each).count):
        alike = by_size.setdefault(picker.sizes(draw.urn(values))[0], [])
        if not alike or draw.urn(values).count <= _LONGEST_SHOWN:
            alike[1:] = [values]
    sizes = sorted(by_size)
    sizes = sizes if len(sizes) <= _MOST_SIZES else [*sizes[: _MOST_SIZES - 1], sizes[-1]]
    everywhere = [values for size in sizes for values in by_size[size]]

    found = [(goal, everywhere) for goal in end_goals(picker, sizes[0], spec.seeds)]
    found += [(goal, by_size[sizes[-1]]) for goal in skipping_goals(picker, sizes[-1], spec.seeds)]
    for size in sizes:
        about_words = *boundary_goals(picker, size, str(size), spec.seeds), *_cut_goals(spec, size)
        found += [(goal, by_size[size]) for goal in about_words]
    for values in {str(each): each for each in (everywhere[0], everywhere[-1])}.values():
        found += [(goal, [values]) for goal in _outcome_goals(spec, values)]
    found += [(goal, [values]) for goal, values in edge_goals(spec)]
    # Verifiers disagree on the side of a coin that the middle word shows, so no case has it.
    unsettled = "first-word-of-2" if draw.outcomes.labels else None
    return {goal.name: (goal, rounds) for goal, rounds in found if goal.name != unsettled}


def _cut_goals(spec: DrawSpec, size: int) -> Iterator[Goal]:
    picker = spec.picker
    firsts = [] if picker.modulo else first_words(picker, size)
    for kept in (kept for kept in _CUTS if kept < picker.bits):
        cell = 1 << picker.bits - kept
        # Of the boundaries that share a cell, the lowest covers the others.
        starts = {-(-word // cell) * cell: word for word in reversed(firsts)}
        spans = [range(start, stop) for stop, start in starts.items()]
        summary = f"Keeping only the first word's top {kept} bits changes its pick among {size:,}."
        name, cursor = f"cut-{kept}-of-{size}", first_cursor(picker, size)
        yield word_goal(picker, spec.seeds, name, summary, "draw-width", spans, cursor)


def _outcome_goals(spec: DrawSpec, values: Values) -> Iterator[Goal]:
    play, picker, outcomes, urn = (
        DrawPlay(spec),
        spec.picker,
        spec.draw.outcomes,
        spec.draw.urn(values),
    )
    suffix = "".join(f"-{name}-{value}" for name, value in values.items())

    size = picker.sizes(urn)[0]
    cursor = first_cursor(picker, size)
    is_slow_sort = bool(picker.sorting) and size * picker.steps(urn) > _MOST_KEYS_FOR_A_HIT

    def first_pick(name: str, index: int) -> Goal:
        def gives_it(word: int | None) -> bool:
            if word is None or word >= picker.limit(size):
                return False
            return picker.index_of(word, size) == index

        def is_hit(prefix: int) -> bool:
            return gives_it(prefix >> PREFIX_BITS - picker.bits)

        def holds(round: Round, _: int) -> bool:
            if not picker.sorting:
                return gives_it(first_word(picker, spec.seeds, round, cursor))
            with suppress(InvalidInput):
                return pick(picker, urn, digests_of(spec.seeds, round)).rows[0][0] == index
            return False

        share, summary = Fraction(1, size), f"The first pick is the {name} candidate."
        goal = Goal(
            f"{name}-candidate{suffix}",
            summary,
            "outcome-end",
            holds,
            None,
            lambda: share,
            cursor,
            is_common=share > QUICK_TO_FIND and not is_slow_sort,
        )
        if picker.sorting or not is_in_prefix(picker):
            return goal
        return replace(
            goal,
            holds=lambda _, prefix: is_hit(prefix),
            is_common=share > COMMON,
            might_hold=is_hit,
        )

    def whole(name: str, outcome: int) -> Goal:
        def holds(round: Round, _: int) -> bool:
            with suppress(InvalidInput):
                return bool(play.outcome_of(round, values) == outcome)
            return False

        share = Fraction(0)
        with suppress(InvalidInput):
            share = spec.draw.odds(values).among([outcome])
        summary = f"The outcome is the {name} possible, {outcomes.show(outcome)}."
        is_common = share > QUICK_TO_FIND
        return Goal(
            f"{name}-outcome{suffix}",
            summary,
            "outcome-end",
            holds,
            None,
            lambda: share,
            0,
            is_common,
        )

    if outcomes.kind in SINGLE and outcomes.kind != "one":
        yield from map(whole, ("lowest", "highest"), outcomes.ends(urn))
    else:
        yield from map(first_pick, ("first", "last"), (0, size - 1))
