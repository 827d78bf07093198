"""How rarely a rival way of picking parts from the spec's."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from oracle._faults.fault import Fault, faultless
from oracle._faults.probes import Word
from oracle._rules.fields import Values
from oracle._rules.games import seeded_operation
from oracle._rules.spec import Spec

_MOST_STEPS = 52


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


def words(spec: Any) -> Iterator[tuple[Values, Word]]:
    """Words at the ends and limits of later steps, which no goal covers, each with its round."""
    picker, urn, usual = spec.picker, spec.largest_urn, seeded_operation(spec).usual
    assert usual
    top, per_digest = (1 << picker.bits) - 1, spec.seeds.bits // picker.bits
    for step, n in enumerate(picker.sizes(urn)[: 1 if picker.repeats else _MOST_STEPS]):
        cursor, position = divmod(step, per_digest) if picker.words == "stream" else (step, 0)
        limit = picker.limit(n)
        for value in sorted({0, top, limit - 1, min(limit, top)}):
            yield usual(), Word(value, picker.bits, cursor, position * picker.bits)
