"""How often a wrong implementation would show in real play."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from oracle._core.numbers import one_in
from oracle._faults.fault import Fault
from oracle._operations.operation import seeded_operation
from oracle._operations.source import round_input
from oracle._specs import registry
from oracle._specs.model import Spec
from oracle._vectors.drafts import ordinary_round

_ENOUGH_DIFFERENCES = 100
_TOO_FEW_DIFFERENCES = 10


def in_real_play(
    spec: Spec,
    rival: Fault | Spec,
    differs: Callable[[str, Mapping[str, Any]], bool],
    known_draws: Sequence[int],
) -> str:
    """A sentence about the game's seeded rounds. `known_draws` are some on which they differ."""
    operation, rarity = seeded_operation(spec), registry.part(spec.home, "rarity")
    assert operation.usual
    usual = operation.usual()
    tried = differing = 0
    while tried < rarity.SAMPLE_ROUNDS and differing < _ENOUGH_DIFFERENCES:
        round = round_input(spec.seeds, ordinary_round(spec.seeds, tried))
        differing += differs(operation.name, round | usual)
        tried += 1
    sampled = f"{differing:,} of {tried:,} ordinary rounds differ"
    if differing >= _TOO_FEW_DIFFERENCES:
        return f"{rate(Fraction(differing, tried))} ({sampled})."
    share, is_bound = rarity.share(spec, rival, known_draws)
    if share and is_bound:
        return f"It shows in at most {one_in(share)} rounds (from the words affected)."
    if share:
        return f"{rate(share)} (estimated from the draws at which the two part)."
    return f"It is rare, or needs unusual input: {sampled}."


def rate(share: Fraction) -> str:
    if share > Fraction(1, 2):
        return f"It shows in about {round(100 * share)}% of rounds"
    return f"It shows in about {one_in(share)} rounds"
