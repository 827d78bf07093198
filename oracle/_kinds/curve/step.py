"""Where the hits of a curve's goal lie: at a step, or where two curves part."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from oracle._kinds.curve.rules import CurveSpec
from oracle._witness.goals import PREFIX_BITS


@dataclass(frozen=True)
class Step:
    spec: CurveSpec
    kept_bits: int = PREFIX_BITS
    slack: float = 0.0
    other: CurveSpec | None = None

    def might_hit(self, alike: Sequence["Step"], first: Any, last: Any) -> Any:
        from oracle._kinds.curve.sieve import near_step  # only the fast path has NumPy

        passed: Any = False
        for spec, other in {(step.spec, step.other) for step in alike}:
            # One filter that is wide enough for all serves all.
            steps = [step for step in alike if (step.spec, step.other) == (spec, other)]
            kept, slack = min(s.kept_bits for s in steps), max(s.slack for s in steps)
            passed = passed | near_step(spec, kept, slack, other, first, last)
        return passed
