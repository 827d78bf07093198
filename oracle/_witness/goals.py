"""Where a witness can be asked to land. A goal is about the first 8 bytes of one digest."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from oracle._core.arithmetics import FRACTIONS
from oracle._core.errors import InvalidInput, OracleError, quote, suggest
from oracle._core.numbers import input_text
from oracle._games import seeds
from oracle._games.gacha.trials import machine_of
from oracle._games.limbo import disagreement, draws, rounds
from oracle._games.mines import layout
from oracle._games.seeds import Round
from oracle._operations import published
from oracle._specs.load import load_relative
from oracle._specs.model import WORD_BITS, GachaSpec, LimboSpec, MinesSpec, Spec

PREFIX_BITS = 64
UNLIKE = "unlike:"
_CUTS = (16, 24, 32, 40, 48, 52, 53, 56)
_NEARNESS = (3, 6, 9, 10)
_HIGH_WORDS = 4
_MOST_SKIPS = 5
_COMMON = Fraction(1, 20_000)


@dataclass(frozen=True)
class Step:
    """Says where a goal's hits lie: at a step of a Limbo curve, or where two curves part."""

    spec: LimboSpec
    kept_bits: int = PREFIX_BITS
    slack: float = 0.0
    other: LimboSpec | None = None


@dataclass(frozen=True)
class Goal:
    name: str
    summary: str
    flag: str
    holds: Callable[[Round, int], bool]
    """The exact test, given the round and its digest's prefix."""
    where: Sequence[range] | Step | None
    """The prefixes worth testing; None for all of them."""
    share: Callable[[], Fraction]
    """The share of nonces that hit, exact or estimated; 0 where that is unknown."""
    cursor: int = 0
    is_common: bool = False
    """Whether `generate` finds it by itself, in a short scan."""
    identity: Callable[[int], object] = lambda prefix: prefix
    """Two hits with one identity prove the same thing."""

    def is_hit(self, spec: Spec, round: Round) -> bool:
        return self.holds(round, prefix_of(spec, round, self.cursor))


def prefix_of(spec: Spec, round: Round, cursor: int) -> int:
    return seeds.words(seeds.digest(spec.seeds, round, cursor), PREFIX_BITS)[0]


@lru_cache(maxsize=32)
def goals_of(spec: Spec) -> dict[str, Goal]:
    """The goals that some digest can reach under this spec."""
    found: list[Goal] = []
    if isinstance(spec, LimboSpec):
        with suppress(draws.Uncountable):
            found += _limbo_outcome_goals(spec)
        found += [*_limbo_word_goals(spec), *_limbo_step_goals(spec)]
    elif isinstance(spec, MinesSpec):
        found += _mines_goals(spec)
    elif isinstance(spec, GachaSpec):
        found += _gacha_goals(spec)
    return {goal.name: goal for goal in found if goal.where != []}


def goal_named(spec: Spec, name: str) -> Goal:
    if name.startswith(UNLIKE):
        other = load_relative(name.removeprefix(UNLIKE), spec.lineage[0].parent)
        return _unlike(spec, other, name)
    goals = goals_of(spec)
    if name not in goals:
        raise OracleError(f"{spec.id} has no goal {quote(name)}; {suggest(name, goals)}")
    return goals[name]


def _within(name: str, summary: str, flag: str, spans: Iterable[range], cursor: int = 0) -> Goal:
    """A goal that is a set of prefixes. The spans may not overlap."""
    ordered = sorted((span for span in spans if span), key=lambda span: span.start)
    edges = [edge for span in ordered for edge in (span.start, span.stop)]
    share = Fraction(sum(span.stop - span.start for span in ordered), 1 << PREFIX_BITS)
    return Goal(
        name,
        summary,
        flag,
        lambda _, prefix: bisect_right(edges, prefix) % 2 == 1,
        ordered,
        lambda: share,
        cursor,
        is_common=share > _COMMON,
    )


def _prefixes(words: range, bits: int) -> range:
    return range(words.start << PREFIX_BITS - bits, words.stop << PREFIX_BITS - bits)


def _draw_prefixes(spec: LimboSpec, spans: Iterable[range]) -> Iterator[range]:
    draw = spec.draw
    cycles = range(0, draw.skip_from, draw.size)[:1_000]
    for span in spans:
        for base in cycles:
            words = range(base + span.start, min(base + span.stop, draw.skip_from))
            yield _prefixes(words, draw.bits)


def _limbo_outcome_goals(spec: LimboSpec) -> Iterator[Goal]:
    curve = rounds.curve(spec)

    def nearest(units: int, side: int) -> list[range]:
        """The draws with the nearest outcome that reaches `units` (side 0) or misses it (1)."""
        outcomes = [curve(pair[side]) for pair in draws.edge_draws(spec, units)]
        defined = [value for value in outcomes if value is not None]
        if not defined:
            return []
        value = max(defined) if side else min(defined)
        return draws.draws_between(spec, value, value + 1)

    for clamp, units in (("min", spec.min), ("max", spec.max)):
        if units is None:
            continue
        at = draws.draws_between(spec, units, units + 1)
        for place, spans in (
            ("under", nearest(units, 1)),
            ("at", at),
            ("over", nearest(units + 1, 0)),
        ):
            nearness = "exactly at" if place == "at" else f"the nearest {place}"
            summary = f"Before the clamps, the outcome is {nearness} {clamp}."
            yield _within(
                f"{place}-{clamp}", summary, "clamp-boundary", _draw_prefixes(spec, spans)
            )

    for low, high in published.buckets(spec):
        first = int(low * spec.scale)
        if high is None:
            spans = list(draws.draws_reaching(spec, first))
        else:
            spans = draws.draws_between(spec, first, int(high * spec.scale))
        summary = f"The outcome is in the bucket from ×{input_text(low)}."
        yield _within(f"bucket-{input_text(low)}", summary, "bucket", _draw_prefixes(spec, spans))


def _limbo_word_goals(spec: LimboSpec) -> Iterator[Goal]:
    draw = spec.draw
    for name, value in (("first", 0), ("last", draw.size - 1)):
        if draw.bits <= 40 and (rounds.curve(spec)(value) is not None or spec.max is not None):
            spans = _draw_prefixes(spec, [range(value, value + 1)])
            yield _within(f"{name}-draw", f"The {name} possible draw.", "draw-end", spans)
    if draw.skip_from < 1 << draw.bits:
        yield from _limit_goals(draw.skip_from, draw.bits)
        yield from (
            _skips(spec, count) for count in range(1, min(_MOST_SKIPS + 1, 256 // draw.bits))
        )


def _skips(spec: LimboSpec, count: int) -> Goal:
    bits, limit = spec.draw.bits, spec.draw.skip_from
    share = (1 - Fraction(limit, 1 << bits)) ** count

    def holds(round: Round, prefix: int) -> bool:
        for shift in range(PREFIX_BITS - bits, -1, -bits)[:count]:  # no need to hash again yet
            if prefix >> shift & (1 << bits) - 1 < limit:
                return False
        words = seeds.words(seeds.digest(spec.seeds, round), bits)
        return min(words[:count]) >= limit > words[count]

    summary = f"The draw comes from word {count + 1}, after {count} skipped."
    spans = [_prefixes(range(limit, 1 << bits), bits)]
    return Goal(
        f"skips-{count}", summary, "skipped-word", holds, spans, lambda: share, 0, share > _COMMON
    )


def _limit_goals(limit: int, bits: int) -> Iterator[Goal]:
    for name, word, summary in (
        ("at-limit", limit, "The first word is the lowest that is skipped."),
        ("under-limit", limit - 1, "The first word is the highest that is accepted."),
    ):
        spans = [_prefixes(range(word, min(word + 1, 1 << bits)), bits)]
        yield _within(name, summary, "rejection-limit", spans)


def _limbo_step_goals(spec: LimboSpec) -> Iterator[Goal]:
    bits, size = spec.draw.bits, spec.draw.size
    own = disagreement.shown_by(spec, rounds.curve(spec))
    unrounded = rounds.compile_curve(spec, FRACTIONS, spec.formula.unrounded())

    def goal(name: str, summary: str, flag: str, test: Callable[[int], bool], step: Step) -> Goal:
        def holds(_: Round, prefix: int) -> bool:
            word = prefix >> PREFIX_BITS - bits
            return word < spec.draw.skip_from and own(word % size) < math.inf and test(word % size)

        return Goal(name, summary, flag, holds, step, Fraction)

    def parting(name: str, summary: str, flag: str, other: disagreement.Shown, step: Step) -> Goal:
        found = goal(name, summary, flag, lambda draw: other(draw) != own(draw), step)
        return replace(found, share=lambda: _estimate(spec, other))

    def cut_to(kept: int) -> Goal:
        summary = f"Keeping only the draw's top {kept} bits changes the outcome."
        cut = bits - kept
        step = Step(spec, kept_bits=kept)
        found = parting(f"cut-{kept}", summary, "draw-width", lambda d: own(d >> cut << cut), step)
        return replace(found, is_common=kept <= 32)

    def binary64(direction: str, sign: int) -> Goal:
        exact, rounded = (
            disagreement.shown_by(spec, rounds.curve(spec, name)) for name in ("exact", "binary64")
        )

        def one_way(draw: int) -> float:
            parts = sign * (rounded(draw) - exact(draw)) > 0
            return (
                (exact if spec.arithmetic == "binary64" else rounded)(draw) if parts else own(draw)
            )

        summary = f"Binary64 gives a {direction} outcome than exact arithmetic."
        found = parting(f"binary64-{direction}", summary, "arithmetic", one_way, Step(spec))
        return replace(found, identity=outcome)

    def outcome(prefix: int) -> float:
        return own((prefix >> PREFIX_BITS - bits) % size)

    def past_step(draw: int) -> Fraction | None:
        """The exact value's fractional part, where the clamps leave it a say."""
        with suppress(ZeroDivisionError):
            value: Fraction = unrounded((Fraction(draw), Fraction(draw, size)))
            if spec.min + Fraction(1, 2) < value < (spec.max or value) + Fraction(1, 2):
                return value % 1
        return None

    def near(side: str, places: int) -> Goal:
        gap = Fraction(1, 10**places)

        def test(draw: int) -> bool:
            part = past_step(draw)
            return bool(part) and part is not None and (1 - part if side == "under" else part) < gap

        summary = f"The exact value is less than 1e-{places} of a unit {side} a step."
        found = goal(
            f"{side}-step-{places}", summary, "near-step", test, Step(spec, slack=float(gap))
        )
        return replace(found, share=lambda: gap * (gap * size >= 1), is_common=gap * 1000 >= 1)

    if size == 1 << bits:
        yield from (cut_to(kept) for kept in _CUTS if kept < bits)
    yield from (binary64("higher", 1), binary64("lower", -1))
    if spec.formula.unrounded() is not spec.formula:
        yield from (near(side, places) for side in ("under", "over") for places in _NEARNESS)
        if bits <= 40:
            summary = "The exact value is a whole number of units, so any rounding error shows."
            tie = goal("tie", summary, "arithmetic", lambda draw: past_step(draw) == 0, Step(spec))
            yield replace(tie, identity=outcome)


def _estimate(spec: LimboSpec, other: disagreement.Shown) -> Fraction:
    if not disagreement.moves_one_way(spec):
        return Fraction(0)
    return disagreement.estimate_share(spec, other)


def _unlike(spec: Spec, other: Spec, name: str) -> Goal:
    if not isinstance(spec, LimboSpec) or not isinstance(other, LimboSpec):
        raise OracleError("only two Limbo specs can be searched against each other")

    def holds(round: Round, _: int) -> bool:
        with suppress(InvalidInput):
            mine, theirs = (
                Fraction(rounds.outcome(each, seeds.digest(each.seeds, round)).shown, each.scale)
                for each in (spec, other)
            )
            return mine != theirs
        return False

    same_digest = (spec.seeds.key, spec.seeds.message) == (other.seeds.key, other.seeds.message)
    comparable = same_digest and spec.decimals == other.decimals

    def share() -> Fraction:
        if not comparable or spec.draw != other.draw or not disagreement.moves_one_way(other):
            return Fraction(0)
        return _estimate(spec, disagreement.shown_by(other, rounds.curve(other)))

    where = Step(spec, other=other) if comparable else None
    return Goal(name, f"{other.id} shows another outcome.", "neighbour", holds, where, share)


def _mines_goals(spec: MinesSpec) -> Iterator[Goal]:
    tiles = spec.boards[0]
    if spec.layout.accept_below:
        yield from _limit_goals(layout.accept_below(spec, tiles), WORD_BITS)
        # Rival formulas for the limit part where n is a power of two.
        later = {1, tiles - (1 << tiles.bit_length() - 1)} if tiles > 2 else set()
        for step in sorted({0} | (later if spec.layout.words == "per-step" else set())):
            limit = layout.accept_below(spec, tiles - step)
            for name, flag, words, what in (
                ("skipped", "skipped-word", range(limit, layout.WORDS), "is skipped"),
                (
                    "high",
                    "rejection-limit",
                    range(limit - _HIGH_WORDS, limit),
                    "is only just accepted",
                ),
            ):
                summary = f"The first word of step {step} {what}."
                spans = [_prefixes(words, WORD_BITS)]
                yield _within(f"{name}-step-{step}", summary, flag, spans, cursor=step)
    if "%" not in spec.layout.index.parts():
        firsts = {
            bisect_left(range(layout.WORDS), index, key=lambda w: layout.index_of(spec, w, tiles))
            for index in range(1, tiles)
        }
        for name, offset in (("first", 0), ("last", -1)):
            spans = [_prefixes(range(w + offset, w + offset + 1), WORD_BITS) for w in firsts]
            summary = f"The first word is the {name} of those that pick its tile."
            yield _within(f"{name}-word-of-tile", summary, "draw-width", spans)


def _gacha_goals(spec: GachaSpec) -> Iterator[Goal]:
    limits = {x for banner in published.banners(spec) for x in machine_of(banner).limits[0][:-1]}
    for kept in (16, 24, 32):
        cell = 1 << PREFIX_BITS - kept
        # Of the limits that share a cell, the lowest covers the others.
        starts = {-(-limit // cell) * cell: limit for limit in sorted(limits, reverse=True)}
        summary = f"Keeping only its top {kept} bits moves the first pull into another band."
        spans = [range(start, stop) for stop, start in starts.items()]
        yield _within(f"cut-{kept}", summary, "draw-width", spans)
