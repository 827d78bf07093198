"""How often a wrong implementation would show in real play."""

import json
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import cycle, islice
from typing import Any

from oracle._core.errors import InvalidInput
from oracle._core.numbers import one_in
from oracle._diagnosis.rival_code import RivalCodePool
from oracle._faults.second_model import Garbage, Rejected
from oracle._fitting.observation import Observation
from oracle._fitting.suspects import Input, Suspect
from oracle._rules.games import seeded_operation
from oracle._rules.source.operations import round_input, seed_fields
from oracle._rules.spec import Spec
from oracle._toolkit import toolkit_of
from oracle._vectors.drafts import ordinary_round
from oracle._vectors.model import is_statistical

_ENOUGH_DIFFERENCES = 100
_TOO_FEW_DIFFERENCES = 10
_MOST_ROUNDS = 500
_MOST_DRAWS = 100
_STEPS_OF_AN_ESTIMATE = 100_000
_SEEDS = {"server_seed", "client_seed", "nonce", "cursor", "digest"}
"""The fields of a round's input that a player does not choose, where the spec is not at hand."""


def in_the_run(spec: Spec | None, observations: Sequence[Observation]) -> str | None:
    """One sentence on the cases of the operations that failed."""
    seeds = _SEEDS | {each.name for each in seed_fields(spec.seeds)} if spec else _SEEDS
    ops = {seen.case.op for seen in observations if not seen.passed and seen.case.reject is None}
    valid = [seen for seen in observations if seen.case.op in ops and seen.case.reject is None]
    ordinary = [seen for seen in valid if "ordinary" in seen.case.flags]
    # Any bet that the rules allow can be made at will, however special its case may look.
    chosen = [seen for seen in valid if not seeds.intersection(seen.case.input)]
    if not valid:
        return "Only input that must be rejected got a wrong answer."
    if wrong := sum(not seen.passed for seen in ordinary):
        return f"{wrong:,} of {len(ordinary):,} ordinary cases failed, so real play would show it."
    if any(not seen.passed and is_statistical(seen.case) for seen in valid):
        return None
    if wrong := sum(not seen.passed for seen in chosen):
        return (
            f"{wrong:,} of {len(chosen):,} cases without seeds failed, and anyone who gives "
            "such an input would meet it."
        )
    if not ordinary:
        return None
    usual = [_settings(seen, seeds) for seen in ordinary]
    if any(_settings(seen, seeds) not in usual for seen in valid if not seen.passed):
        return f"None of {len(ordinary):,} ordinary cases failed, but other settings may show it."
    return f"None of {len(ordinary):,} ordinary cases failed: it takes rare or unusual input."


def in_real_play(
    pool: RivalCodePool, suspect: Suspect, explains: Sequence[Observation]
) -> str | None:
    """A sentence about the game's seeded rounds; None if the suspect spoilt none in the run."""
    spec, rival = pool.rival(()).spec or pool.spec, pool.rival((suspect,))
    if not spec.has_seeds:
        return None
    operation, toolkit = seeded_operation(spec), toolkit_of(spec.family)
    wrong = [each for each in explains if each.case.op == operation.name and not each.case.reject]
    if not wrong or suspect.fits or not rival.spec:
        return None

    def differs(input: Input) -> bool:
        try:
            right = pool.rival(()).answer(operation.name, input)
            return not operation.shape.matches(right, rival.answer(operation.name, input))
        except (Rejected, InvalidInput, Garbage):
            return True

    assert operation.usual
    seeds = {each.name for each in seed_fields(spec.seeds)}
    settings = {} if toolkit.choices_in else operation.usual()
    most = min(toolkit.sample_rounds, _MOST_ROUNDS)
    differing, tried = sampled(spec, differs, [settings], most)
    if settings and differing < _TOO_FEW_DIFFERENCES:
        # Some faults need a long round, and are then anything but rare.
        failing = [_settings(each, seeds) for each in wrong]
        other = max(failing[:200], key=failing.count)
        counts = sampled(spec, differs, [other], most // 10)
        if counts[0] >= _TOO_FEW_DIFFERENCES:
            settings, (differing, tried) = other, counts
    where = f" with {spelt(settings)}" if settings else ""
    measured = f"{differing:,} of {tried:,} ordinary rounds{where} differ"
    if differing < _ENOUGH_DIFFERENCES:
        draws = [int(each.case.trace["draw"]) for each in explains if "draw" in each.case.trace]
        pool.spend(_STEPS_OF_AN_ESTIMATE)
        share, is_bound = toolkit.rival_share(
            spec, suspect.fault or rival.spec, draws[:_MOST_DRAWS]
        )
        if share and is_bound:
            return f"It shows in at most {one_in(share)} rounds (from the words affected)."
        if share:
            return f"It shows in {rate(share)} rounds (estimated from where the two part)."
    if differing >= _TOO_FEW_DIFFERENCES:
        return f"It shows in {rate(Fraction(differing, tried))} rounds ({measured})."
    return f"It is rare, or needs unusual input: {measured}."


def sampled(
    spec: Spec,
    differs: Callable[[Input], bool],
    settings: Sequence[Input],
    most: int,
    enough: int = _ENOUGH_DIFFERENCES,
) -> tuple[int, int]:
    """(how many differ, how many were tried) of ordinary rounds, under each setting in turn."""
    differing = tried = 0
    choices_in = toolkit_of(spec.family).choices_in
    for each in islice(cycle(settings), most):
        round = ordinary_round(spec.seeds, tried)
        chosen = choices_in(spec, round) if choices_in else each
        differing += differs({**round_input(spec.seeds, round), **chosen})
        tried += 1
        if differing >= enough:
            break
    return differing, tried


def rate(share: Fraction) -> str:
    """Words that go before "rounds"."""
    return f"about {round(100 * share)}% of" if share > Fraction(1, 5) else f"about {one_in(share)}"


def spelt(settings: Input) -> str:
    return ", ".join(
        f"{name} {value if isinstance(value, str) else json.dumps(value)}"
        for name, value in settings.items()
    )


def _settings(seen: Observation, seeds: set[str]) -> dict[str, Any]:
    return {name: value for name, value in seen.case.input.items() if name not in seeds}
