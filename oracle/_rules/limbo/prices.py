"""Limbo's prices under an ideal uniform draw."""

from decimal import Decimal
from fractions import Fraction

from oracle._core import certain
from oracle._rules.curve import bets, odds
from oracle._rules.curve.spec import CurveSpec

MAX_HITS = 10_000


def win_chance(spec: CurveSpec, target: Fraction) -> Fraction:
    """The curve's own chance. Under the usual formula, that is RTP ÷ target."""
    least = bets.least_winning(spec, target)
    chance = odds.chance_of_reaching(spec, least)
    # An outcome with very many decimals is taken as continuous, so a target between two is met.
    if spec.scale >= odds.FINE_GRID and chance * least * spec.worth == spec.rtp * spec.scale:
        return spec.rtp / bets.settled_at(spec, target)
    return chance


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
    return odds.chance_of_reaching(spec, int(bound * spec.scale))
