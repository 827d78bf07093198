"""Where a witness of a curve can land."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from oracle._core.numbers import input_text
from oracle._families.curve import disagreement
from oracle._families.curve.step_goals import step_goals
from oracle._rules.curve import counting, rounds
from oracle._rules.curve.fields import published_buckets
from oracle._rules.curve.spec import CurveSpec
from oracle._rules.source import seeds
from oracle._rules.source.seeds import Round
from oracle._witness.goals import COMMON, PREFIX_BITS, Goal, limit_goals, prefixes, within

_MOST_SKIPS = 5
RIVAL_INSTANTS = (20, 25, 33, 50, 100, 101)


def goals(spec: CurveSpec) -> list[Goal]:
    found: list[Goal] = []
    with suppress(counting.Uncountable):
        found += (*_outcome_goals(spec), *_jackpot_goals(spec))
    return [*found, *_word_goals(spec), *step_goals(spec), *_instant_goals(spec)]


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
