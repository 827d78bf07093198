"""Limbo's prices, beside the faults of any curve."""

from decimal import Decimal
from fractions import Fraction

from oracle._families.curve import faults as curve
from oracle._families.limbo.second_model import LimboModel as Right
from oracle._faults.fault import faults_in
from oracle._faults.numbers import WIDE, text

bucket = faults_in("limbo.bucket")

FAULTS = [
    *curve.FAULTS,
    faults_in("limbo.win_chance", "limbo.swing", "limbo.chase", "limbo.losing_run")(
        "chance-without-edge",
        "The win chance is 1 ÷ target.",
        "Use RTP ÷ target.",
        only=lambda s: s.rtp < 1,
        chance=lambda _, target: 1 / target,
    ),
    faults_in("limbo.win_chance", "limbo.chase")(
        "chance-rounded",
        "The win chance is rounded to 8 places.",
        "Round only for display.",
        chance=lambda m, target: round(Right.chance(m, target), 8),
    ),
    faults_in("limbo.swing")(
        "swing-of-a-fair-game",
        "The swing is √(target - 1).",
        "Use √(RTP × target - RTP²).",
        only=lambda s: s.rtp < 1,
        variance=lambda _, target: target - 1,
    ),
    faults_in("limbo.chase")(
        "chase-exactly-one",
        "The chance of exactly one win is given.",
        "Use 1 - (1 - p)^N, the chance of at least one.",
        any_win=lambda m, p, n: WIDE.multiply(Decimal(text(n * p)), m.no_win(p, n - 1)),
    ),
    faults_in("limbo.chase")(
        "chase-adds-chances",
        "The chances of the rounds are added.",
        "Use 1 - (1 - p)^N.",
        any_win=lambda _, chance, rounds: min(chance * rounds, Fraction(1)),
    ),
    faults_in("limbo.chase", "limbo.losing_run")(
        "run-one-long",
        "One round too many is counted.",
        "Use (1 - p)^N.",
        no_win=lambda m, chance, rounds: Right.no_win(m, chance, rounds + 1),
    ),
    faults_in("limbo.losing_run")(
        "run-from-complement",
        "The chance of no win is 1 minus the chance of a win, in doubles, so tiny ones become 0.",
        "Compute (1 - p)^N directly.",
        no_win=lambda m, chance, rounds: 1 - (1 - float(Right.no_win(m, chance, rounds))),
    ),
    bucket(
        "bucket-includes-high",
        "A bucket includes its upper bound.",
        "Count low ≤ shown < high.",
        bucket_end=lambda _, units: units + 1,
    ),
    bucket(
        "bucket-ignores-clamps",
        "Buckets follow the curve as if nothing were clamped.",
        "Give the lowest bucket, and the cap, every draw that is clamped to them.",
        at_least=lambda m, units: m.ideal_tail(units),
    ),
]
