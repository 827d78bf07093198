"""A curve's constants, as wrong answers suggest them."""

import math
from collections.abc import Iterator
from fractions import Fraction

from oracle._families.money import parameters as money
from oracle._fitting import seeds as source
from oracle._fitting.constants import Clues, borrowed, choices, solved
from oracle._fitting.observation import number, numbers
from oracle._fitting.suspects import Suspect
from oracle._rules.curve.rounds import exact_value
from oracle._rules.curve.spec import CurveSpec
from oracle._rules.operation import Answer
from oracle._vectors.model import Case

_BESIDE_A_STEP = Fraction(1, 2**48)
_MOST_MODULUS = 200


def parameters(clues: Clues[CurveSpec]) -> Iterator[Suspect]:
    yield from source.parameters(clues)
    yield from money.parameters(clues, with_multiplier=bool(clues.spec.document["multiplier"]))
    if clues.op in ("commit", "digest", "previous"):
        return
    if clues.spec.stated_rtp:
        yield from solved(clues, clues.share(("rtp",)), clues.spec.rtp)
    yield from borrowed(clues, ("rtp",), ("formula",), ("outcome", "instant"), ("edge",))
    if clues.is_seeded:
        yield from money.bounds(clues, (), numbers(clues.seen))
        yield from borrowed(clues, ("draw", "bits"))
        yield from choices(clues, ("arithmetic",), ("exact", "binary64"))
        yield from _instants(clues)


def _instants(clues: Clues[CurveSpec]) -> Iterator[Suspect]:
    """The divisors of the digests of rounds that ended at once, though they should not have."""
    spec = clues.spec
    lowest = Fraction(spec.min, spec.scale)
    sudden = [seen.case for seen in clues.missed if number(seen.output) == lowest]
    written = (case.input.get("digest") or case.trace.get("digest") for case in sudden)
    digests = [int(digest, 16) for digest in written if digest]
    if not digests:
        return
    divided = {m: sum(each % m == 0 for each in digests) for m in range(2, _MOST_MODULUS + 1)}
    # What a number divides beyond its fair share; of equals, the largest says most.
    likeliest = sorted(divided, key=lambda m: len(digests) / m - divided[m])[:3]
    common = math.gcd(*digests)
    moduli = [*likeliest, common] if 1 < common <= 10**6 else likeliest
    yield from choices(clues, ("outcome", "instant"), map(str, moduli))


def is_tie(spec: CurveSpec, case: Case, answer: Answer) -> bool:
    """Whether a payout is a tie, or the formula's value within a double's error of a unit."""
    if "draw" not in answer.trace:
        return money.is_tie(spec, case, answer)
    draw = int(answer.trace["draw"])
    try:
        value = exact_value(spec.at(answer.trace.get("fields", {})), draw)
    except ZeroDivisionError:
        return False
    return abs(value - round(value)) <= abs(value) * _BESIDE_A_STEP
