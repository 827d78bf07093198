"""Holding a simulator's sample against the exact distribution.

The Dvoretzky–Kiefer–Wolfowitz inequality, with Massart's constant, holds for every distribution
and every sample size n: P(the sample's CDF strays more than e anywhere) ≤ 2 exp(-2 n e²).
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_CEILING, Context, Decimal

from oracle._rules.compare import as_number
from oracle._rules.fields import Json

FALSE_ALARM_RATE = Decimal("1e-6")
"""For a whole run: the chance that any of its samples fails although the simulator is right."""

UNLISTED_TAIL = Decimal("1e-12")
"""A case lists its CDF until less than this is left."""


_MAX_PULLS = 10**15
_CONTEXT = Context(prec=40)
_UPWARD = Context(prec=4, rounding=ROUND_CEILING)


@dataclass(frozen=True)
class SampleVerdict:
    passed: bool
    explanation: str
    largest_gap: Decimal | None = None
    """The largest distance between the sample's CDF and the exact one; None if not compared."""
    at_pulls: int | None = None
    allowed_gap: Decimal | None = None
    hidden_gap: Decimal | None = None
    """How far the simulator's true CDF could lie from the exact one, given this sample."""


def allowed_gap(trials: int, samples_in_run: int) -> Decimal:
    """The gap that honest samples pass, with the run's false-alarm rate split evenly among them."""
    odds = _CONTEXT.divide(2 * samples_in_run, FALSE_ALARM_RATE)
    bound = _CONTEXT.divide(odds.ln(_CONTEXT), 2 * trials).sqrt(_CONTEXT)
    return _UPWARD.add(bound, UNLISTED_TAIL)


def judge_sample(
    cdf: Sequence[str],
    possible: Sequence[Sequence[int | None]],
    trials: int,
    sample: Json,
    samples_in_run: int,
) -> SampleVerdict:
    """`cdf[n]` is P(done within n pulls); `possible` lists [least, most or None] ranges."""
    if not isinstance(sample, list | tuple) or len(sample) != trials:
        given = f"{len(sample):,}" if isinstance(sample, list | tuple) else "no list"
        return SampleVerdict(False, f"expected a list of {trials:,} pull counts, and got {given}")
    counts: Counter[int] = Counter()
    for position, value in enumerate(sample):
        number = as_number(value)
        if number is None or not 0 <= number <= _MAX_PULLS or number != number.to_integral_value():
            return SampleVerdict(False, f"entry {position:,} of the sample is not a pull count")
        counts[int(number)] += 1
    for pulls in sorted(counts):
        if not any(
            (least or 0) <= pulls <= (pulls if most is None else most) for least, most in possible
        ):
            ranges = ", ".join(f"{a} or more" if b is None else f"{a} to {b}" for a, b in possible)
            return SampleVerdict(
                False, f"{pulls:,} pulls is impossible on this banner, which takes {ranges}"
            )

    seen, gap, at_pulls = 0, Decimal(0), 0
    for pulls, exact in enumerate(cdf):
        seen += counts[pulls]
        here = _CONTEXT.subtract(_CONTEXT.divide(seen, trials), Decimal(exact))
        if abs(here) > abs(gap):
            gap, at_pulls = here, pulls
    where = f"the sample's CDF is furthest from the exact one at {at_pulls:,} pulls:"
    return _verdict(where, gap, at_pulls, trials, samples_in_run)


def judge_rate(
    chance: str, pulls: int, trials: int, rate: Json, samples_in_run: int
) -> SampleVerdict:
    """A rate is a sample's CDF at one point, so the same gap is allowed."""
    exact, given = Decimal(chance), as_number(rate)
    if given is None or not 0 <= given <= 1:
        return SampleVerdict(False, "expected a share from 0 to 1, such as 0.25 for 25%")
    if exact in (0, 1) and given != exact:
        who = "every player" if exact else "no player"
        return SampleVerdict(False, f"{who} is done within {pulls:,} pulls, so the rate is {exact}")
    where = f"against the exact chance of {exact:.4f} within {pulls:,} pulls, the rate is"
    return _verdict(where, _CONTEXT.subtract(given, exact), pulls, trials, samples_in_run)


def _verdict(where: str, gap: Decimal, pulls: int, trials: int, samples: int) -> SampleVerdict:
    allowed, largest = allowed_gap(trials, samples), _UPWARD.abs(gap)
    hidden = _UPWARD.add(largest, allowed)
    passed = abs(gap) <= allowed
    side = "high" if gap > 0 else "low"
    explanation = f"{where} {largest:.4f} too {side}, where {allowed:.4f} is allowed"
    if passed:
        explanation += f"; {trials:,} trials could hide a deviation of up to {hidden:.4f}"
    return SampleVerdict(passed, explanation, largest, pulls, allowed, hidden)
