"""Where a witness of a curve can land."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from oracle._core.arithmetics import FRACTIONS
from oracle._core.errors import InvalidInput
from oracle._core.numbers import input_text
from oracle._hashing import seeds
from oracle._hashing.seeds import Round
from oracle._kinds.curve import counting, disagreement, rounds
from oracle._kinds.curve.fields import published_buckets
from oracle._kinds.curve.rules import CurveSpec, moves_one_way
from oracle._kinds.curve.step import Step
from oracle._witness.goals import COMMON, PREFIX_BITS, Goal, limit_goals, prefixes, within

_CUTS = (16, 24, 32, 40, 48, 52, 53, 56)
_NEARNESS = (3, 6, 9, 10)
_MOST_SKIPS = 5
RIVAL_INSTANTS = (20, 25, 33, 50, 100, 101)


def goals(spec: CurveSpec) -> list[Goal]:
    found: list[Goal] = []
    with suppress(counting.Uncountable):
        found += _outcome_goals(spec)
    return [*found, *_word_goals(spec), *_step_goals(spec), *_instant_goals(spec)]


def _draw_prefixes(spec: CurveSpec, spans: Iterable[range]) -> Iterator[range]:
    draw = spec.draw
    cycles = range(0, draw.skip_from, draw.size)[:1_000]
    for span in spans:
        for base in cycles:
            words = range(base + span.start, min(base + span.stop, draw.skip_from))
            yield prefixes(words, draw.bits)


def _outcome_goals(spec: CurveSpec) -> Iterator[Goal]:
    curve = rounds.curve(spec)

    def nearest(units: int, side: int) -> list[range]:
        """The draws with the nearest outcome that reaches `units` (side 0) or misses it (1)."""
        outcomes = [curve(pair[side]) for pair in counting.edge_draws(spec, units)]
        defined = [value for value in outcomes if value is not None]
        if not defined:
            return []
        value = max(defined) if side else min(defined)
        return counting.draws_between(spec, value, value + 1)

    for clamp, units in (("min", spec.min), ("max", spec.max)):
        if units is None:
            continue
        at = counting.draws_between(spec, units, units + 1)
        for place, spans in (
            ("under", nearest(units, 1)),
            ("at", at),
            ("over", nearest(units + 1, 0)),
        ):
            nearness = "exactly at" if place == "at" else f"the nearest {place}"
            summary = f"Before the clamps, the outcome is {nearness} {clamp}."
            yield within(f"{place}-{clamp}", summary, "clamp-boundary", _draw_prefixes(spec, spans))

    for low, high in published_buckets(spec):
        first = int(low * spec.scale)
        if high is None:
            spans = list(counting.draws_reaching(spec, first))
        else:
            spans = counting.draws_between(spec, first, int(high * spec.scale))
        summary = f"The outcome is in the bucket from ×{input_text(low)}."
        yield within(f"bucket-{input_text(low)}", summary, "bucket", _draw_prefixes(spec, spans))


def _word_goals(spec: CurveSpec) -> Iterator[Goal]:
    draw = spec.draw
    for name, value in (("first", 0), ("last", draw.size - 1)):
        if draw.bits <= 40 and (rounds.curve(spec)(value) is not None or spec.max is not None):
            spans = _draw_prefixes(spec, [range(value, value + 1)])
            yield within(f"{name}-draw", f"The {name} possible draw.", "draw-end", spans)
    if draw.skip_from < 1 << draw.bits:
        yield from limit_goals(draw.skip_from, draw.bits)
        yield from (
            _skips(spec, count)
            for count in range(1, min(_MOST_SKIPS + 1, spec.seeds.bits // draw.bits))
        )


def _skips(spec: CurveSpec, count: int) -> Goal:
    bits, limit = spec.draw.bits, spec.draw.skip_from
    share = (1 - Fraction(limit, 1 << bits)) ** count

    def holds(round: Round, prefix: int) -> bool:
        for shift in range(PREFIX_BITS - bits, -1, -bits)[:count]:  # no need to hash again yet
            if prefix >> shift & (1 << bits) - 1 < limit:
                return False
        words = seeds.words(seeds.digest(spec.seeds, round), bits)
        return min(words[:count]) >= limit > words[count]

    summary = f"The draw comes from word {count + 1}, after {count} skipped."
    spans = [prefixes(range(limit, 1 << bits), bits)]
    return Goal(
        f"skips-{count}", summary, "skipped-word", holds, spans, lambda: share, 0, share > COMMON
    )


def _step_goals(spec: CurveSpec) -> Iterator[Goal]:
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
            value: Fraction = unrounded((Fraction(draw), spec.draw.u(draw)))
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
    if not spec.admits_doubles:
        yield from (binary64("higher", 1), binary64("lower", -1))
    if spec.formula.unrounded() is not spec.formula:
        yield from (near(side, places) for side in ("under", "over") for places in _NEARNESS)
        if bits <= 40 and not spec.admits_doubles:
            summary = "The exact value is a whole number of units, so any rounding error shows."
            tie = goal("tie", summary, "arithmetic", lambda draw: past_step(draw) == 0, Step(spec))
            yield replace(tie, identity=outcome)


def _estimate(spec: CurveSpec, other: disagreement.Shown) -> Fraction:
    if not moves_one_way(spec.formula):
        return Fraction(0)
    return disagreement.estimate_share(spec, other)


def unlike(spec: CurveSpec, other: CurveSpec, name: str) -> Goal:
    def holds(round: Round, _: int) -> bool:
        with suppress(InvalidInput):
            mine, theirs = (
                Fraction(rounds.outcome(each, seeds.digest(each.seeds, round)).shown, each.scale)
                for each in (spec, other)
            )
            return mine != theirs
        return False

    same_digest = hash_alike(spec, other)
    comparable = same_digest and spec.decimals == other.decimals

    def share() -> Fraction:
        if not comparable or spec.draw != other.draw or not moves_one_way(other.formula):
            return Fraction(0)
        return _estimate(spec, disagreement.shown_by(other, rounds.curve(other)))

    where = Step(spec, other=other) if comparable else None
    return Goal(name, f"{other.id} shows another outcome.", "neighbour", holds, where, share)


def hash_alike(spec: CurveSpec, other: CurveSpec) -> bool:
    mine, theirs = (
        (s.seeds.key, s.seeds.message, s.seeds.hash, s.seeds.shared, s.instant)
        for s in (spec, other)
    )
    return mine == theirs


def _instant_goals(spec: CurveSpec) -> Iterator[Goal]:
    """Shared rounds often have an instant crash, so another house's is a likely mistake."""

    def divisible_by(modulus: int) -> Goal:
        def holds(round: Round, _: int) -> bool:
            digest = seeds.digest(spec.seeds, round)
            if int.from_bytes(digest, "big") % modulus:
                return False
            outcome = rounds.outcome(spec, digest)
            is_own = outcome.is_instant and modulus != spec.instant
            return not is_own and (outcome.unclamped or 0) > spec.min

        summary = f"The digest is divisible by {modulus}, and the formula gives more than min."
        share = Fraction(1, modulus)
        name = f"divisible-by-{modulus}"
        return Goal(name, summary, "instant", holds, None, lambda: share, 0, share > COMMON)

    if spec.instant or spec.seeds.shared:
        own = spec.instant or 1
        yield from (divisible_by(m) for m in RIVAL_INSTANTS if own == 1 or m % own)
        yield from [divisible_by(own)] * (own > 1)
