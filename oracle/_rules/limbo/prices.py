"""Limbo's prices under an ideal uniform draw."""

from decimal import Decimal
from fractions import Fraction

from oracle._core import certain
from oracle._rules.curve import bets, odds
from oracle._rules.curve.spec import CurveSpec

MAX_HITS = 10_000


def follows_rtp(spec: CurveSpec) -> bool:
    """Whether the RTP alone sets the prices. Otherwise they come from the formula, as any curve's.

    Beside an instant crash or a field, the RTP may be only a part of the edge, or all of it.
    """
    return spec.stated_rtp is not None and not spec.instant and not spec.options


def win_chance(spec: CurveSpec, target: Fraction) -> Fraction:
    return (
        spec.rtp / bets.settled_at(spec, target)
        if follows_rtp(spec)
        else odds.win_chance(spec, target)
    )


def swing(spec: CurveSpec, target: Fraction) -> Decimal:
    """The standard deviation of one round's result, per unit staked."""
    chance = win_chance(spec, target)
    return certain.square_root(bets.factor(spec, target) ** 2 * chance * (1 - chance))


def bucket(spec: CurveSpec, low: Fraction, high: Fraction | None) -> Fraction:
    """P(low ≤ shown < high)."""
    return _reaches(spec, low) - (0 if high is None else _reaches(spec, high))


def chase(spec: CurveSpec, target: Fraction, rounds: int) -> Decimal:
    """P(at least one win)."""
    return certain.one_minus_power(1 - win_chance(spec, target), rounds)


def losing_run(spec: CurveSpec, target: Fraction, rounds: int) -> Decimal:
    """P(no win)."""
    return certain.power(1 - win_chance(spec, target), rounds)


def hits(
    spec: CurveSpec, target: Fraction, rounds: int, wins: int
) -> tuple[Decimal | Fraction, Decimal | Fraction]:
    """P(exactly that many wins) and P(at least that many)."""
    if wins > rounds:
        return Fraction(0), Fraction(0)
    exactly, at_least = certain.binomial(win_chance(spec, target), rounds, wins)
    return exactly, at_least if wins else Fraction(1)


def _reaches(spec: CurveSpec, bound: Fraction) -> Fraction:
    """P(shown ≥ bound)."""
    if not follows_rtp(spec):
        return odds.chance_of_reaching(spec, int(bound * spec.scale))
    if bound * spec.scale <= spec.min:
        return Fraction(1)
    if spec.max is not None and bound * spec.scale > spec.max:
        return Fraction(0)
    return min(spec.rtp / (spec.worth * bound), Fraction(1))
