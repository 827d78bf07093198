"""How often a wrong implementation would show in real play."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from oracle._core.numbers import one_in
from oracle._faults.fault import SEEDED, Fault
from oracle._faults.models.limbo import CURVE_STEPS, LimboModel
from oracle._faults.models.mines import MinesModel, W
from oracle._games.limbo import disagreement, rounds
from oracle._operations import published
from oracle._specs.model import GachaSpec, LimboSpec, MinesSpec, Spec
from oracle._vectors.plans.draft import round_input
from oracle._vectors.plans.seeds import ordinary_round

_SAMPLE_SIZES = {"limbo": 20_000, "mines": 1_000, "gacha": 200}
_ENOUGH_DIFFERENCES = 100
_TOO_FEW_DIFFERENCES = 10
_MOST_RUNS_TO_COUNT = 10**6
_USUAL_MINES = 3


def curve_of(spec: Spec, rival: Fault | Spec) -> disagreement.Shown | None:
    """The rival's outcome for each of the spec's draws, if that is all that they differ in."""
    if not isinstance(spec, LimboSpec) or not disagreement.moves_one_way(spec):
        return None
    if isinstance(rival, Fault):
        model = rival.model(spec)
        assert isinstance(model, LimboModel)
        return model.shown if CURVE_STEPS.issuperset(rival.steps) else None
    if not isinstance(rival, LimboSpec) or not disagreement.moves_one_way(rival):
        return None
    mine, theirs = ((s.seeds.key, s.seeds.message, s.draw, s.decimals) for s in (spec, rival))
    return disagreement.shown_by(rival, rounds.curve(rival)) if mine == theirs else None


def curve_shares(
    spec: Spec, faults: Sequence[Fault], count_below: Fraction
) -> dict[str, tuple[Fraction, bool]]:
    """(share of rounds, whether it is exact) for each of the faults that change only the curve."""
    curves = {fault.name: curve for fault in faults if (curve := curve_of(spec, fault))}
    if not curves or not isinstance(spec, LimboSpec):
        return {}
    least = Fraction(1, spec.draw.size)  # a digest has shown that some draw differs
    shares = {
        name: (max(disagreement.estimate_share(spec, curve), least), False)
        for name, curve in curves.items()
    }
    # Sampling can miss sparse rounding errors; on floats they can all be counted, though slowly.
    rare = [name for name, (share, _) in shares.items() if share < count_below]
    if rare and spec.arithmetic == "binary64" and 0 < (spec.max or 0) <= _MOST_RUNS_TO_COUNT:
        counts = disagreement.count_share(spec, [curves[name] for name in rare])
        shares |= {name: (share, True) for name, share in zip(rare, counts, strict=True)}
    return shares


def in_real_play(
    spec: Spec,
    rival: Fault | Spec,
    differs: Callable[[str, Mapping[str, Any]], bool],
    known_draws: Sequence[int],
) -> str:
    """A sentence about the game's seeded rounds. `known_draws` are some on which they differ."""
    usual: dict[str, Any] = {}
    if isinstance(spec, MinesSpec):
        usual = {"mines": min(_USUAL_MINES, spec.boards[0] - 1)}
    elif isinstance(spec, GachaSpec):
        usual = {"banner": published.banners(spec)[0].fields}
    tried = differing = 0
    while tried < _SAMPLE_SIZES[spec.game] and differing < _ENOUGH_DIFFERENCES:
        differing += differs(SEEDED[spec.game], round_input(ordinary_round(tried)) | usual)
        tried += 1
    sampled = f"{differing:,} of {tried:,} ordinary rounds differ"
    if differing >= _TOO_FEW_DIFFERENCES:
        return f"{rate(Fraction(differing, tried))} ({sampled})."

    curve = curve_of(spec, rival)
    if curve and isinstance(spec, LimboSpec):
        share = disagreement.estimate_share(spec, curve, known_draws)
        if share:
            return f"{rate(share)} (estimated from the draws at which the two part)."
    if isinstance(rival, Fault) and isinstance(spec, MinesSpec) and set(rival.steps) == {"limit"}:
        right, wrong = MinesModel(spec), rival.model(spec)
        assert isinstance(wrong, MinesModel)
        words = sum(abs(right.limit(n) - wrong.limit(n)) for n in range(2, spec.boards[0] + 1))
        return f"It shows in at most {one_in(Fraction(words, W))} boards (from the words affected)."
    return f"It is rare, or needs unusual input: {sampled}."


def rate(share: Fraction) -> str:
    if share > Fraction(1, 2):
        return f"It shows in about {round(100 * share)}% of rounds"
    return f"It shows in about {one_in(share)} rounds"
