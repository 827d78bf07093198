"""Implementations with planted faults, and how well a diagnosis names them."""

import random
import time
from dataclasses import dataclass
from functools import cache

from oracle._core.errors import InvalidInput
from oracle._diagnosis.diagnosis import diagnose
from oracle._diagnosis.observation import count_flags
from oracle._families.source.faults import FAULTS as SEED_FAULTS
from oracle._faults.fault import faults_of, go_together, model_with
from oracle._faults.second_model import Garbage, Rejected
from oracle._fitting.observation import Observation
from oracle._rules.games import built_in_games
from oracle._specs.load import built_in_specs
from oracle._toolkit import toolkit_of
from oracle._vectors.model import is_right, is_statistical, sample_verdict
from oracle.api import cases

_TOO_COSTLY = 1.5
"""Leaves out a banner's cases of three items or more, and its long samples."""
PARTS = ("commit", "digest", "from_digest")
"""The operations that show a part of a round, which most real code does not offer."""


@cache
def cases_of(spec):
    return cases(spec)


def observed(asked, answer):
    """What `check` would see of `answer(op, input)`."""
    seen = []
    for case in asked:
        try:
            output = answer(case.op, case.input)
        except (Rejected, InvalidInput):
            seen.append(Observation(case, case.reject is not None, True, None))
            continue
        except Garbage:
            output = "NaN"
        is_sample = is_statistical(case)
        passed = sample_verdict(case, output, 1).passed if is_sample else is_right(case, output)
        seen.append(Observation(case, passed, False, output))
    return seen


def diagnosed(spec, ops, answer, level="quick"):
    """Of the valid cases of these operations."""
    asked = [c for c in cases_of(spec) if c.op.partition(".")[2] in ops and c.reject is None]
    return diagnose(spec, observed(asked, answer), level)


def flags_left(found):
    return count_flags(seen.case for seen in found.unexplained)


@dataclass
class Score:
    spec: str
    showing: set
    """The planted faults without which some wrong answer would be another."""
    unnamed: set
    absent: set
    """The causes named where neither they nor any of their alternatives was planted."""
    seconds: float
    found: object


def score(seed, games=None):
    """The seed chooses the game, the spec, two or three faults and the operations offered."""
    chance, games = random.Random(seed), games or built_in_games()
    spec = chance.choice(built_in_specs(games[seed % len(games)]))
    cost = toolkit_of(spec.family).cost or (lambda _: 0)
    offers_parts, is_strict = chance.random() < 0.5, chance.random() < 0.5
    asked = [
        case
        for case in cases_of(spec)
        if (offers_parts or case.op.partition(".")[2] not in PARTS)
        and (is_strict or case.reject is None)
        and not (cost(case) >= _TOO_COSTLY or is_statistical(case))
    ]
    while True:
        faults = _some_faults(chance, spec)
        seen = observed(asked, model_with(spec, faults).answer)
        wrong = [each for each in seen if not each.passed]
        showing = {fault.name for fault in faults if _shows(spec, faults, fault, wrong)}
        if len(showing) >= 2:
            break
    started = time.process_time()
    found = diagnose(spec, seen)
    took = time.process_time() - started
    groups = [{cause.name, *cause.alternatives} for cause in found.causes]
    planted = {fault.name for fault in faults}
    absent = {c.name for c, names in zip(found.causes, groups, strict=True) if not names & planted}
    return Score(spec.id, showing, showing - set().union(*groups), absent, took, found)


def _some_faults(chance, spec):
    """Most of the catalogue mangles seeds, so the game's own faults get an even chance."""
    of_seeds = {fault.name for fault in SEED_FAULTS}
    pools = [[f for f in faults_of(spec) if (f.name in of_seeds) == side] for side in (True, False)]
    while True:
        faults = [chance.choice(chance.choice(pools)) for _ in range(chance.randint(2, 3))]
        if len({fault.name for fault in faults}) == len(faults) and go_together(faults):
            return faults


def _shows(spec, faults, fault, wrong):
    answer = model_with(spec, [each for each in faults if each is not fault]).answer

    def is_changed(seen):
        (other,) = observed([seen.case], answer)
        if other.rejected or seen.rejected or other.output == seen.output:
            return other.rejected != seen.rejected
        return not seen.case.shape.matches(other.output, seen.output, seen.case.tolerance)

    return any(map(is_changed, wrong))
