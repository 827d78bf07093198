"""Where a witness of a curve can land."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from oracle._core.errors import InvalidInput
from oracle._core.numbers import input_text
from oracle._families.curve import boundaries, disagreement
from oracle._families.curve.first_word import among_draws, among_words, lies_in_prefix
from oracle._families.curve.published import main_settings, published_buckets
from oracle._families.curve.step_goals import is_met_in_a_sample, step_goals
from oracle._rules.curve import counting, rounds
from oracle._rules.curve.spec import CurveSpec
from oracle._rules.fields import Values
from oracle._rules.source import seeds
from oracle._rules.source.seeds import Round
from oracle._vectors.drafts import name_of
from oracle._witness.goals import COMMON, PREFIX_BITS, Goal, prefixes

_MOST_SKIPS = 5
RIVAL_INSTANTS = (20, 25, 33, 50, 100, 101)


def goals(spec: CurveSpec) -> list[Goal]:
    return [goal for goal, _ in goals_with_fields(spec).values()]


@lru_cache(maxsize=32)
def goals_with_fields(spec: CurveSpec) -> dict[str, tuple[Goal, Values]]:
    """Each goal by name, with the values of the round's fields under which it is one."""
    found = {}
    with counting.bounded_work():
        of_settings = [(each, _goals_of_curve(spec.at(each))) for each in main_settings(spec)]
    for values, of_setting in of_settings:
        for goal in of_setting:
            name = f"{goal.name}-{name_of(values)}" if values else goal.name
            found[name] = replace(goal, name=name), values
    return found


def _goals_of_curve(spec: CurveSpec) -> list[Goal]:
    found: list[Goal] = []
    with suppress(counting.OddsNotKnown):
        found += (*_outcome_goals(spec), *_jackpot_goals(spec))
        if not spec.built_in:  # those have chosen buckets and stored witnesses
            found += _formula_goals(spec)
    return [*found, *_word_goals(spec), *step_goals(spec), *_instant_goals(spec)]


def _outcome_goals(spec: CurveSpec) -> Iterator[Goal]:
    curve = rounds.curve(spec)

    def nearest(units: int, *, reaches: bool) -> list[range]:
        """The draws with the nearest outcome that reaches `units`, or that misses it."""
        pairs = boundaries.edge_draws(spec, units)
        outcomes = [curve(inside if reaches else outside) for inside, outside in pairs]
        defined = [value for value in outcomes if value is not None]
        if not defined:
            return []
        value = min(defined) if reaches else max(defined)
        return boundaries.draws_between(spec, value, value + 1)

    for clamp, units in (("min", spec.min), ("max", spec.max)):
        if units is None:
            continue
        for place, spans in (
            ("under", nearest(units, reaches=False)),
            ("at", boundaries.draws_between(spec, units, units + 1)),
            ("over", nearest(units + 1, reaches=True)),
        ):
            nearness = "exactly at" if place == "at" else f"the nearest {place}"
            summary = f"Before the clamps, the outcome is {nearness} {clamp}."
            yield among_draws(spec, f"{place}-{clamp}", summary, "clamp-boundary", spans)

    for low, high in published_buckets(spec):
        first = int(low * spec.scale)
        if high is None:
            spans = list(counting.draws_reaching(spec, first))
        else:
            spans = boundaries.draws_between(spec, first, int(high * spec.scale))
        summary = f"The outcome is in the bucket from ×{input_text(low)}."
        yield among_draws(spec, f"bucket-{input_text(low)}", summary, "bucket", spans)


def _formula_goals(spec: CurveSpec) -> Iterator[Goal]:
    """Each power of ten, where ever finer digits of a constant show, and each branch."""
    for times in (10**power for power in range(1, 6)):
        low = times * spec.scale
        if spec.max is None or low < spec.max:
            spans = boundaries.draws_between(spec, low, min(10 * low, spec.max or 10 * low))
            summary = f"The outcome is from ×{times:,} to under ten times that."
            yield among_draws(spec, f"from-{times}", summary, "bucket", spans)
    for name, lead in boundaries.branches(spec):
        summary = "This side of one of the formula's min and max is the larger."
        yield among_draws(spec, name, summary, "boundary", counting.draws_reaching(lead, 1))


def _jackpot_goals(spec: CurveSpec) -> Iterator[Goal]:
    """Goals near the formula's pole, where every bit of the draw shows and integers overflow."""
    curve, own = rounds.curve(spec), disagreement.shown_by(spec, rounds.curve(spec))

    def wraps(bits: int) -> Goal:
        spans = counting.draws_reaching(spec, 2**bits)

        def changes(draw: int) -> bool:
            units, least = curve(draw), 2**bits - 2**32
            wrapped = ((units or 0) - least) % 2**32 + least
            if units is None or rounds.clamp(spec, wrapped) == own(draw):
                return False
            return not rounds.is_open(spec, draw)

        def holds(round: Round, prefix: int) -> bool:
            if not anywhere.holds(round, prefix):
                return False
            return changes(rounds.take_draw(spec, seeds.digest(spec.seeds, round))[1])

        def share() -> Fraction:
            tried = [
                d for s in spans[:4] for d in range(s.start, s.stop, (s.stop - s.start) // 500 + 1)
            ]
            return anywhere.share() * sum(map(changes, tried)) / max(len(tried), 1)

        signed = "a signed" if bits == 31 else "an unsigned"
        summary = f"Holding the outcome in {signed} 32-bit integer changes it."
        anywhere = among_draws(spec, f"overflows-{bits}-bits", summary, "overflow", spans)
        is_common = anywhere.is_common and share() > 0
        return replace(anywhere, holds=holds, share=share, is_common=is_common)

    if (million := 10**6 * spec.scale) < (spec.max or math.inf):
        summary = "The outcome is above ×1,000,000."
        above = counting.draws_reaching(spec, million + 1)
        yield among_draws(spec, "over-a-million", summary, "upper-clamp", above)
    yield from map(wraps, (31, 32))


def _word_goals(spec: CurveSpec) -> Iterator[Goal]:
    draw = spec.draw
    for name, value in (("first", 0), ("last", draw.size - 1)):
        if draw.bits <= 40 and (rounds.curve(spec)(value) is not None or spec.max is not None):
            summary = f"The {name} possible draw."
            yield among_draws(spec, f"{name}-draw", summary, "draw-end", [range(value, value + 1)])
    if not draw.skips:
        return
    for name, word, summary in (
        ("at-limit", draw.accept_below, "The first word is the lowest that is skipped."),
        ("under-limit", draw.accept_below - 1, "The first word is the highest that is accepted."),
    ):
        yield among_words(spec, name, summary, "rejection-limit", [range(word, word + 1)])
    for count in range(1, min(_MOST_SKIPS + 1, draw.cut.per_digest)):
        yield _skips(spec, count)


def _skips(spec: CurveSpec, count: int) -> Goal:
    cut, limit = spec.draw.cut, spec.draw.accept_below
    share, top = (1 - Fraction(limit, 1 << cut.bits)) ** count, 1 << cut.bits
    shifts = range(PREFIX_BITS - cut.bits, -1, -cut.bits)[:count] if cut.is_plain else ()

    def holds(round: Round, prefix: int) -> bool:
        if any((prefix >> shift) % top < limit for shift in shifts):  # no need to hash again
            return False
        words = cut.words(seeds.digest(spec.seeds, round))
        return min(words[:count]) >= limit > words[count]

    summary = f"The draw comes from word {count + 1}, after {count} skipped."
    where = [prefixes(range(limit, top), cut.bits)] if lies_in_prefix(spec) else None
    return Goal(
        f"skips-{count}", summary, "skipped-word", holds, where, lambda: share, 0, share > COMMON
    )


def _instant_goals(spec: CurveSpec) -> Iterator[Goal]:
    """Rounds that would end at once, under the spec or under another house's modulus."""

    curve = rounds.curve(spec)
    is_ever_above_min = is_met_in_a_sample(spec, lambda draw: (curve(draw) or 0) > spec.min)

    def divisible_by(modulus: int) -> Goal:
        def holds(round: Round, _: int) -> bool:
            digest = seeds.digest(spec.seeds, round)
            if int.from_bytes(digest, "big") % modulus:
                return False
            with suppress(InvalidInput):
                played = rounds.play_round(spec, digest)
                is_own = played.is_instant and modulus != spec.instant
                return not is_own and (played.unclamped or 0) > spec.min
            return False

        summary = f"The digest is divisible by {modulus}, and the formula gives more than min."
        share = Fraction(1, modulus) if is_ever_above_min else Fraction(0)
        name = f"divisible-by-{modulus}"
        return Goal(name, summary, "instant", holds, None, lambda: share, 0, share > COMMON)

    if spec.instant:
        yield from (divisible_by(m) for m in RIVAL_INSTANTS if m % spec.instant)
        yield divisible_by(spec.instant)
    elif spec.seeds.shared or not spec.has_bets:
        # Shared rounds often have an instant crash, and without prices only a round can show one.
        yield from map(divisible_by, RIVAL_INSTANTS)
