"""How rarely a rival parts from the spec; for a banner, only a sample can tell."""

from fractions import Fraction

SAMPLE_ROUNDS = 200
MADE_UP = 8


def share(*_: object) -> tuple[Fraction, bool]:
    return Fraction(0), False
