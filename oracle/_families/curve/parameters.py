"""A curve's constants, as wrong answers suggest them."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from oracle._core.arithmetics import FRACTIONS
from oracle._families.money import parameters as money
from oracle._fitting import seeds as source
from oracle._fitting.constants import Clues, borrowed, choices, solved
from oracle._fitting.observation import number, numbers
from oracle._fitting.suspects import Suspect
from oracle._rules.curve.rounds import compile_curve
from oracle._rules.curve.spec import CurveSpec
from oracle._rules.operation import Answer
from oracle._vectors.model import Case

_BESIDE_A_STEP = Fraction(1, 2**48)
_MOST_MODULUS = 200


def parameters(clues: Clues) -> Iterator[Suspect]:
    yield from source.parameters(clues)
    yield from money.parameters(clues, with_multiplier=False)
    if clues.op in ("commit", "digest", "previous"):
        return
    yield from solved(clues, clues.share(("rtp",)), clues.spec.rtp)
    yield from borrowed(clues, ("rtp",), ("formula",), ("outcome", "instant"), ("edge",))
    if clues.is_seeded:
        yield from money.bounds(clues, (), numbers(clues.seen))
        yield from borrowed(clues, ("draw", "bits"))
        yield from choices(clues, ("arithmetic",), ("exact", "binary64"))
        yield from _instants(clues)


def _instants(clues: Clues) -> Iterator[Suspect]:
    """The divisors of the digests of rounds that ended at once, though they should not have."""
    spec = clues.spec
    lowest = Fraction(spec.min, spec.scale)
    sudden = [seen.case for seen in clues.missed if number(seen.output) == lowest]
    written = (case.input.get("digest") or case.trace.get("digest") for case in sudden)
    digests = [int(digest, 16) for digest in written if digest]
    if not digests or "outcome" not in spec.document.mapping():
        return
    divided = {m: sum(each % m == 0 for each in digests) for m in range(2, _MOST_MODULUS + 1)}
    # What a number divides beyond its fair share; of equals, the largest says most.
    likeliest = sorted(divided, key=lambda m: len(digests) / m - divided[m])[:3]
    common = math.gcd(*digests)
    moduli = [*likeliest, common] if 1 < common <= 10**6 else likeliest
    yield from choices(clues, ("outcome", "instant"), map(str, moduli))


def is_tie(spec: CurveSpec, case: Case, answer: Answer) -> bool:
    """Also where the formula's exact value is within a double's error of a whole unit."""
    if "draw" not in answer.trace:
        return money.is_tie(spec, case, answer)
    draw = int(answer.trace["draw"])
    unrounded: Any = compile_curve(spec, FRACTIONS, spec.formula.unrounded())
    try:
        value = unrounded((Fraction(draw), spec.draw.u(draw)))
    except ZeroDivisionError:
        return False
    return bool(abs(value - round(value)) <= abs(value) * _BESIDE_A_STEP)
