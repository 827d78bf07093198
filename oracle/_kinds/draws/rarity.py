"""How rarely a rival way of picking parts from the spec's."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from oracle._faults.fault import Fault, faultless
from oracle._specs.model import Spec

SAMPLE_ROUNDS = 1_000


def share(spec: Any, rival: Fault | Spec, _: Sequence[int]) -> tuple[Fraction, bool]:
    """(the share of rounds that differ, or 0 if unknown; whether that is only an upper bound)."""
    if not isinstance(rival, Fault) or set(rival.steps) != {"limit"}:
        return Fraction(0), False
    urn = spec.largest_urn
    models: list[Any] = [faultless(spec), rival.model(spec)]
    right, wrong = models
    for model in models:
        model.first_n = urn.size
    words = sum(abs(right.limit(n) - wrong.limit(n)) for n in spec.picker.sizes(urn))
    return Fraction(words * (urn.rows or 1), right.W), True


def shares(spec: Any, faults: Sequence[Fault], _: Fraction) -> dict[str, tuple[Fraction, bool]]:
    bounds = {fault.name: share(spec, fault, ())[0] for fault in faults}
    return {name: (bound, False) for name, bound in bounds.items() if bound}
