"""Where a witness of a curve can land."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from oracle._core.arithmetics import BINARY64, FRACTIONS
from oracle._core.errors import InvalidInput
from oracle._core.numbers import input_text
from oracle._hashing import seeds
from oracle._hashing.seeds import Round
from oracle._kinds.curve import counting, disagreement, rounds
from oracle._kinds.curve.fields import published_buckets
from oracle._kinds.curve.rules import CurveSpec
from oracle._kinds.curve.step import Step
from oracle._witness.goals import COMMON, PREFIX_BITS, Goal, limit_goals, prefixes, within

_CUTS = (16, 24, 32, 40, 48, 52, 53, 56)
_NEARNESS = (3, 6, 9, 10)
_MOST_SKIPS = 5
RIVAL_INSTANTS = (20, 25, 33, 50, 100, 101)


def goals(spec: CurveSpec) -> list[Goal]:
    found: list[Goal] = []
    with suppress(counting.Uncountable):
        found += (*_outcome_goals(spec), *_jackpot_goals(spec))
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


def _jackpot_goals(spec: CurveSpec) -> Iterator[Goal]:
    """Near the formula's pole every bit of the draw shows, and integers overflow."""
    curve, own = rounds.curve(spec), disagreement.shown_by(spec, rounds.curve(spec))

    def reaching(units: int) -> Iterator[range]:
        return _draw_prefixes(spec, counting.draws_reaching(spec, units))

    def wraps(bits: int) -> Goal:
        def changes(draw: int) -> bool:
            units, least = curve(draw), 2**bits - 2**32
            wrapped = ((units or 0) - least) % 2**32 + least
            if units is None or rounds.clamp(spec, wrapped) == own(draw):
                return False
            return not rounds.is_open(spec, draw)

        def holds(_: Round, prefix: int) -> bool:
            draw = (prefix >> PREFIX_BITS - spec.draw.bits) % spec.draw.size
            return anywhere.might_hold(prefix) and changes(draw)

        def share() -> Fraction:
            spans = counting.draws_reaching(spec, 2**bits)
            tried = [
                d for s in spans for d in range(s.start, s.stop, (s.stop - s.start) // 500 + 1)
            ]
            return anywhere.share() * sum(map(changes, tried)) / max(len(tried), 1)

        signed = "a signed" if bits == 31 else "an unsigned"
        summary = f"Holding the outcome in {signed} 32-bit integer changes it."
        anywhere = within(f"overflows-{bits}-bits", summary, "overflow", reaching(2**bits))
        return replace(anywhere, holds=holds, share=share)

    if (million := 10**6 * spec.scale) < (spec.max or math.inf):
        summary = "The outcome is above ×1,000,000."
        yield within("over-a-million", summary, "upper-clamp", reaching(million + 1))
    yield from map(wraps, (31, 32))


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
        return replace(found, is_common=kept <= (24 if spec.draw.rounding else 32))

    def u_rounded(places: int) -> Goal:
        doubles = rounds.compile_curve(spec, BINARY64)

        def other(draw: int) -> float:
            with suppress(ZeroDivisionError):
                return rounds.clamp(spec, int(doubles((float(draw), round(draw / size, places)))))
            return own(draw)

        summary = f"Rounding u to {places} decimal places changes the outcome."
        step = Step(spec, u_slack=10.0**-places)
        return parting(f"u-to-{places}-places", summary, "draw-width", other, step)

    def beside_step(name: str, way: int) -> Goal:
        summary = f"The draw is the {name} of those that show its outcome."

        def neighbour(draw: int) -> float:
            return own(min(max(draw + way, 0), size - 1))

        return parting(f"{name}-of-outcome", summary, "boundary", neighbour, Step(spec))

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

    def tie_share() -> Fraction:
        return Fraction(sum(past_step(draw) == 0 for draw in disagreement.tie_draws(spec)), size)

    def near(side: str, places: int) -> Goal:
        gap = Fraction(1, 10**places)

        def test(draw: int) -> bool:
            part = past_step(draw)
            return bool(part) and part is not None and (1 - part if side == "under" else part) < gap

        # Of few draws, or of a draw that is first shortened, none need lie that near.
        is_dense = gap * size >= 1000 and not (spec.draw.rounding or _floors_twice(spec))
        share = gap if is_dense or gap * 1000 >= 1 else Fraction(0)
        summary = f"The exact value is less than 1e-{places} of a unit {side} a step."
        found = goal(
            f"{side}-step-{places}", summary, "near-step", test, Step(spec, slack=float(gap))
        )
        return replace(found, share=lambda: share, is_common=gap * 1000 >= 1)

    if size == 1 << bits:
        yield from (cut_to(kept) for kept in _CUTS if kept < bits)
    if spec.draw.rounding:  # otherwise, neighbouring draws differ at any jackpot
        yield from map(beside_step, ("first", "last"), (-1, 1))
    if spec.arithmetic == "binary64" and "u" in spec.formula.parts():
        yield u_rounded(12)
    if not spec.admits_doubles:
        yield from (binary64("higher", 1), binary64("lower", -1))
    if spec.formula.unrounded() is not spec.formula:
        yield from (near(side, places) for side in ("under", "over") for places in _NEARNESS)
        if bits <= 40 and not spec.admits_doubles:
            summary = "The exact value is a whole number of units, so any rounding error shows."
            tie = goal("tie", summary, "arithmetic", lambda draw: past_step(draw) == 0, Step(spec))
            yield replace(tie, identity=outcome, share=tie_share)


def _floors_twice(spec: CurveSpec) -> bool:
    return "floor" in spec.formula.unrounded().parts()


def _estimate(spec: CurveSpec, other: disagreement.Shown) -> Fraction:
    if not disagreement.is_ordered(spec):
        return Fraction(0)
    return disagreement.estimate_share(spec, other, effort=1 / 4)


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
        if not comparable or spec.draw != other.draw or not disagreement.is_ordered(other):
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
