"""Faults in a bet on a target."""

import math
from fractions import Fraction

from oracle._faults.fault import faults_in, unchecked
from oracle._rules.curve.spec import Edge

payout = faults_in("*.payout")


def _hundredths_in_floats(value: Fraction) -> int:
    return math.floor(float(value) * 100)


FAULTS = [
    payout(
        "tie-loses",
        "An outcome equal to the target loses.",
        "A tie wins: compare with >=.",
        wins=lambda m, shown, target: m.worth(shown) > target,
    ),
    payout(
        "win-in-float-hundredths",
        "The outcome is turned into hundredths by flooring a double, and the target by rounding.",
        "Compare whole units, or exact decimals.",
        wins=lambda m, shown, target: _hundredths_in_floats(m.worth(shown)) >= target * 100,
    ),
    payout(
        "win-without-edge",
        "The outcome is compared with the target before the edge is taken.",
        "A bet wins when outcome × RTP ≥ target.",
        only=lambda s: s.edge is Edge.COMPARISON and s.rtp < 1,
        worth=lambda _, shown: shown,
    ),
    payout(
        "pays-the-outcome",
        "A win pays the number shown.",
        "Pay stake × target.",
        price=lambda _, shown, target: shown,
    ),
    payout(
        "edge-on-payout",
        "The edge is taken from the payout too.",
        "Pay stake × target.",
        only=lambda s: s.rtp < 1,
        price=lambda m, shown, target: target * m.spec.rtp,
    ),
    *(
        faults_in("*.payout", "*.win_chance", "*.rtp", "*.swing", "*.chase")(
            f"{rule}-not-checked",
            f"A target {what} gets an answer.",
            "Reject a target that the spec does not allow.",
            require=unchecked(rule),
        )
        for rule, what in (("target-range", "out of range"), ("target-grid", "between two steps"))
    ),
]
