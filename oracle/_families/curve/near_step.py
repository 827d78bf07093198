"""Where the hits of a curve's goal lie: at a step, or where two curves part."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from oracle._rules.curve.spec import CurveSpec
from oracle._witness.goals import PREFIX_BITS


@dataclass(frozen=True)
class NearStep:
    """A filter that passes the prefixes whose outcome may not be steady."""

    spec: CurveSpec
    kept_bits: int = PREFIX_BITS
    slack: float = 0.0
    """How far from a step a hit may lie, in the outcome's units; `u_slack` is the same in u."""
    other: CurveSpec | None = None
    u_slack: float = 0.0

    def might_hit(self, alike: Sequence["NearStep"], first: Any, last: Any) -> Any:
        from oracle._families.curve.sieve import unsteady  # only the fast path has NumPy

        passed: Any = False
        for spec, other in {(step.spec, step.other) for step in alike}:
            # One filter that is wide enough for all serves all.
            steps = [step for step in alike if (step.spec, step.other) == (spec, other)]
            passed = passed | unsteady(
                spec,
                other,
                first,
                last,
                kept_bits=min(step.kept_bits for step in steps),
                slack=max(step.slack for step in steps),
                u_slack=max(step.u_slack for step in steps),
            )
        return passed
