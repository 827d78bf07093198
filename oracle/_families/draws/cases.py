"""The cases of a declared draw's rounds."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate

from oracle._core.errors import InvalidInput
from oracle._families.draws.allowance import allowance, evenly
from oracle._families.draws.bet_cases import bet_drafts
from oracle._families.draws.edge_cases import LABEL_EDGE, edge_drafts
from oracle._families.draws.goals import goals_with_rounds
from oracle._families.draws.picking_digests import edge_digests
from oracle._families.draws.scanned_rounds import scanned_round_drafts
from oracle._families.source.cases import seed_drafts, seeded_drafts
from oracle._families.source.word_places import arbitrary_digest
from oracle._rules.choices import combinations
from oracle._rules.draws.play import DrawPlay
from oracle._rules.draws.spec import DrawSpec
from oracle._rules.fields import Values
from oracle._rules.source.operations import round_input
from oracle._rules.source.seeds import Round
from oracle._vectors.drafts import (
    Draft,
    core,
    edge,
    invalid,
    name_of,
    named_witnesses,
    ordinary_round,
    scramble,
)
from oracle._vectors.gaps import Gap, unasked
from oracle._witness.search import Witness

_ORDINARY_ROUNDS = 100
_MOST_VARIANTS = 100
_STEPS_OF_A_CASE = 30
"""Longer rounds use up more of the allowance."""
_PROBES = 200
_RARE_SHARE = Fraction(15, 100)
_ESCAPE = Fraction(1, 1_000)
"""A mangled seed may give the right answers by chance about this often."""
_MOST_REPEATS = 8
_MOST_EDGES = 12


def drafts(spec: DrawSpec) -> Iterator[Draft | Gap]:
    play = DrawPlay(spec)
    yield from seed_drafts(spec)
    every = _unlike_rounds(spec)
    ordinary, witnesses = list(_ordinary_rounds(spec, every)), list(_witnessed_rounds(spec))
    yield from _rounds(spec, play, ordinary, witnesses)
    longest = max(_variants(spec), key=lambda values: spec.draw.steps(spec.draw.urn(values)))
    yield from scanned_round_drafts(spec, f"{spec.game}.round", spec.draw.urn(longest), longest)
    left = len(every) - len({name_of(values) for _, values in ordinary})
    yield unasked(f"{spec.game}.round", "combinations of the fields", left=left, of=len(every))
    if spec.has_from_digest:
        yield from _digests(spec)
    at_edges = [(w.round, values) for _, w, values in witnesses if w.goal.flag == LABEL_EDGE]
    yield from edge_drafts(spec, [*ordinary, *at_edges])
    if spec.pay:
        yield from bet_drafts(spec, play)


def _variants(spec: DrawSpec) -> list[Values]:
    sampled = combinations(spec.draw.options, sampled=True)
    return [*sampled[: -1 : -(-len(sampled) // _MOST_VARIANTS)], sampled[-1]]


def _is_long(spec: DrawSpec, values: Values) -> bool:
    return spec.draw.steps(spec.draw.urn(values)) > _MOST_VARIANTS


def _unlike_rounds(spec: DrawSpec) -> list[Values]:
    """The combinations of the round's fields, but for long rounds that only prolong a variant."""
    variants, urn = _variants(spec), spec.draw.urn
    shapes = {replace(urn(values), count=1) for values in variants}
    return [
        values
        for values in combinations(spec.draw.options)
        if values in variants
        or not (_is_long(spec, values) and replace(urn(values), count=1) in shapes)
    ]


def _witnessed_rounds(spec: DrawSpec) -> Iterator[tuple[str, Witness, Values]]:
    rounds = goals_with_rounds(spec)
    for name, witness in named_witnesses(spec):
        yield from ((name, witness, values) for values in rounds[witness.goal.name][1])


def _ordinary_rounds(spec: DrawSpec, every: list[Values]) -> Iterator[tuple[Round, Values]]:
    """Several for a sample of the fields' values, and one for each of the others."""
    variants = _variants(spec)
    others = [values for values in every if values not in variants]
    steps = sum(spec.draw.steps(spec.draw.urn(values)) for values in others)
    affordable = len(others) * allowance(spec) * _STEPS_OF_A_CASE // max(steps, 1)
    for values in (*variants, *evenly(others, min(allowance(spec), affordable))):
        # The seeds depend on the fields alone, so that adding a value renames no case.
        start = int(scramble(name_of(values))[:6], 16) if values else 0
        is_single = _is_long(spec, values) or values not in variants
        for number in range(1 if is_single else max(3, _ORDINARY_ROUNDS // len(variants))):
            yield ordinary_round(spec.seeds, start + number), values


def _rounds(
    spec: DrawSpec,
    play: DrawPlay,
    ordinary: list[tuple[Round, Values]],
    witnesses: list[tuple[str, Witness, Values]],
) -> Iterator[Draft]:
    op = f"{spec.game}.round"
    flags = ("ordinary", "draw-count") if spec.draw.options else ("ordinary",)
    for round, values in ordinary:
        name = name_of({**values, "seed": round.server_seed[:8]})
        yield core(op, name, *flags, **round_input(spec.seeds, round), **values)
    yield from seeded_drafts(spec, op, *_rare_outcome_test(spec, play), **play.usual)

    for name, witness, values in witnesses:
        label, round = f"{name}-{name_of(values)}".rstrip("-"), witness.round
        yield edge(op, label, witness.goal.flag, **round_input(spec.seeds, round), **values)

    for option in spec.draw.options:
        first = {**round_input(spec.seeds, ordinary_round(spec.seeds, 0)), **play.usual}
        for name, value in option.unoffered():
            yield invalid(op, f"{option.name}-{name}", "domain-end", **first | {option.name: value})
        for number in range(_MOST_REPEATS) if option.default is not None else ():
            given = {**round_input(spec.seeds, ordinary_round(spec.seeds, number)), **play.usual}
            del given[option.name]
            yield core(op, f"{option.name}-left-out-{number}", "default", **given)


def _rare_outcome_test(spec: DrawSpec, play: DrawPlay) -> tuple[Callable[[Round], bool], int]:
    """A test for the rarer outcomes, and how many of those it takes to tell a mangled seed."""

    def outcome(round: Round) -> object:
        with suppress(InvalidInput):
            return play.outcome_of(round, play.usual)
        return None

    seen = Counter(outcome(ordinary_round(spec.seeds, number)) for number in range(_PROBES))
    if len(seen) > _PROBES * 95 // 100:
        return lambda _: True, 1
    counts = sorted(seen.values())
    most = counts[bisect_left(list(accumulate(counts)), _RARE_SHARE * _PROBES)]
    chance = Fraction(most + 1, _PROBES)
    repeats = next((n for n in range(1, _MOST_REPEATS) if chance**n <= _ESCAPE), _MOST_REPEATS)
    return lambda round: seen[outcome(round)] <= most, repeats


def _digests(spec: DrawSpec) -> Iterator[Draft]:
    op, bits = f"{spec.game}.from_digest", spec.seeds.bits
    for values in _variants(spec)[:_MOST_EDGES]:
        urn, prefix = spec.draw.urn(values), f"{name_of(values)}-".lstrip("-")
        for number in range(8):
            text = arbitrary_digest(bits, f"digest {number}").hex()
            yield core(op, f"{prefix}digest-{text[:8]}", digest=text, **values)
        for name, flag, digest in edge_digests(spec.picker, urn):
            yield edge(op, prefix + name, flag, digest=digest.hex(), **values)

    for name, text in (("too-short", "ab" * 3), ("not-hex", "z" * (bits // 4)), ("empty", "")):
        yield invalid(op, name, digest=text, **_variants(spec)[0])
