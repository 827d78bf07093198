"""Goals that lie at a step of a curve, where another way to compute it shows."""

import math
import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import islice

from oracle._core.arithmetics import BINARY64
from oracle._core.errors import InvalidInput
from oracle._families.curve import disagreement
from oracle._families.curve.first_word import first_word, lies_in_prefix
from oracle._families.curve.near_step import NearStep
from oracle._rules.curve import rounds
from oracle._rules.curve.spec import CurveArithmetic, CurveSpec
from oracle._rules.source import seeds
from oracle._rules.source.seeds import Round
from oracle._witness.goals import PREFIX_BITS, Goal

KEPT_BITS = (16, 24, 32, 40, 48, 52, 53, 56)
_NEARNESS = (3, 6, 9, 10)
_STRETCH_BITS = 12
"""Draws that share so many top bits all show one outcome if their first and last do."""
_IN_A_SCAN = Fraction(1, 10**6)
_MOST_OPEN_DRAWS = 1_000
_SAMPLED_DRAWS = 1 << 15


def is_met_in_a_sample(spec: CurveSpec, test: Callable[[int], bool]) -> bool:
    """Whether any of many draws passes, and is not left open. Else a scan would run to its end."""
    size, generator = spec.draw.size, random.Random(0)
    sampled = (generator.randrange(size) for _ in range(_SAMPLED_DRAWS))
    passing = filter(test, range(size) if size <= _SAMPLED_DRAWS else sampled)
    settled = (d for d in islice(passing, _MOST_OPEN_DRAWS) if not rounds.is_open(spec, d))
    return next(settled, None) is not None


def step_goals(spec: CurveSpec) -> Iterator[Goal]:
    bits, size = spec.draw.bits, spec.draw.size
    own = disagreement.shown_by(spec, rounds.curve(spec))
    in_prefix, cut = lies_in_prefix(spec), spec.draw.cut

    parts = spec.formula.parts()
    moves_one_way = parts.count("w") + parts.count("u") == 1 and "%" not in parts

    def goal(
        name: str, summary: str, flag: str, test: Callable[[int], bool], step: NearStep
    ) -> Goal:
        def holds(round: Round, prefix: int) -> bool:
            word = (
                prefix >> (PREFIX_BITS - bits) if in_prefix else first_word(spec.seeds, cut, round)
            )
            draw = word % size
            is_hit = word < spec.draw.accept_below and own(draw) < math.inf and test(draw)
            return is_hit and not rounds.is_open(spec, draw)

        return Goal(name, summary, flag, holds, step if in_prefix else None, Fraction)

    def is_often_met(test: Callable[[int], bool]) -> bool:
        return spec.built_in or is_met_in_a_sample(spec, lambda d: test(d) and own(d) < math.inf)

    def parting(
        name: str, summary: str, flag: str, other: disagreement.Shown, step: NearStep
    ) -> Goal:
        found = goal(name, summary, flag, lambda draw: other(draw) != own(draw), step)
        return replace(found, share=lambda: _estimate(spec, other))

    @cache
    def has_step(stretch: int) -> bool:
        width = size >> _STRETCH_BITS
        return own(stretch * width) != own((stretch + 1) * width - 1)

    def cut_to(kept: int) -> Goal:
        summary = f"Keeping only the draw's top {kept} bits changes the outcome."
        mask = -(1 << (bits - kept))
        step = NearStep(spec, kept_bits=kept)
        found = parting(f"cut-{kept}", summary, "draw-width", lambda d: own(d & mask), step)
        if in_prefix and moves_one_way:
            found = replace(found, might_hold=lambda p: has_step(p >> PREFIX_BITS - _STRETCH_BITS))
        is_common = kept <= (24 if spec.draw.rounding else 32) and (
            is_often_met(lambda draw: own(draw & mask) != own(draw)) or found.share() > _IN_A_SCAN
        )
        return replace(found, is_common=is_common)

    def u_rounded(places: int) -> Goal:
        doubles = rounds.compile_curve(spec, BINARY64)

        def other(draw: int) -> float:
            with suppress(ZeroDivisionError):
                return rounds.clamp(spec, int(doubles((float(draw), round(draw / size, places)))))
            return own(draw)

        summary = f"Rounding u to {places} decimal places changes the outcome."
        step = NearStep(spec, u_slack=10.0**-places)
        return parting(f"u-to-{places}-places", summary, "draw-width", other, step)

    def beside_step(name: str, way: int) -> Goal:
        summary = f"The draw is the {name} of those that show its outcome."

        def neighbour(draw: int) -> float:
            return own(min(max(draw + way, 0), size - 1))

        return parting(f"{name}-of-outcome", summary, "boundary", neighbour, NearStep(spec))

    def binary64(direction: str, sign: int) -> Goal:
        exact, rounded = (
            disagreement.shown_by(spec, rounds.curve(spec, name))
            for name in (CurveArithmetic.EXACT, CurveArithmetic.BINARY64)
        )

        def one_way(draw: int) -> float:
            parts = sign * (rounded(draw) - exact(draw)) > 0
            return (
                (exact if spec.arithmetic is CurveArithmetic.BINARY64 else rounded)(draw)
                if parts
                else own(draw)
            )

        summary = f"Binary64 gives a {direction} outcome than exact arithmetic."
        found = parting(f"binary64-{direction}", summary, "arithmetic", one_way, NearStep(spec))
        return replace(found, identity=outcome)

    def outcome(prefix: int) -> float:
        """What tells two hits apart: their outcome, if the prefix gives it away."""
        return own((prefix >> (PREFIX_BITS - bits)) % size) if in_prefix else prefix

    def past_step(draw: int) -> Fraction | None:
        """The exact value's fractional part, where the clamps leave it a say."""
        with suppress(ZeroDivisionError):
            value = rounds.exact_value(spec, draw)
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
            f"{side}-step-{places}", summary, "near-step", test, NearStep(spec, slack=float(gap))
        )
        is_common = gap * 1000 >= 1 and is_often_met(test)
        return replace(found, share=lambda: share, is_common=is_common)

    if spec.draw.is_whole_word:
        yield from (cut_to(kept) for kept in KEPT_BITS if kept < bits)
    if spec.draw.rounding:  # otherwise, neighbouring draws differ at any jackpot
        yield from map(beside_step, ("first", "last"), (-1, 1))
    if spec.arithmetic is CurveArithmetic.BINARY64 and "u" in spec.formula.parts():
        yield u_rounded(12)
    if not spec.admits_doubles:
        yield from (binary64("higher", 1), binary64("lower", -1))
    if spec.formula.unrounded() is not spec.formula:
        yield from (near(side, places) for side in ("under", "over") for places in _NEARNESS)
        if bits <= 40 and not spec.admits_doubles:
            summary = "The exact value is a whole number of units, so any rounding error shows."
            tie = goal(
                "tie", summary, "arithmetic", lambda draw: past_step(draw) == 0, NearStep(spec)
            )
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
                Fraction(rounds.play_round(each, seeds.digest(each.seeds, round)).shown, each.scale)
                for each in (spec, other)
            )
            return mine != theirs
        return False

    same_digest = are_hashed_alike(spec, other)
    comparable = same_digest and spec.decimals == other.decimals

    def share() -> Fraction:
        if not comparable or spec.draw != other.draw or not disagreement.is_ordered(other):
            return Fraction(0)
        return _estimate(spec, disagreement.shown_by(other, rounds.curve(other)))

    is_sifted = comparable and lies_in_prefix(spec) and lies_in_prefix(other)
    where = NearStep(spec, other=other) if is_sifted else None
    return Goal(name, f"{other.id} shows another outcome.", "neighbour", holds, where, share)


def are_hashed_alike(spec: CurveSpec, other: CurveSpec) -> bool:
    """Whether the same seeds give the same digest, and end at once under both or neither."""
    return spec.seeds.hashes_like(other.seeds) and spec.instant == other.instant
