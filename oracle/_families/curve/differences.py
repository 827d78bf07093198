"""What can be counted of the difference between two curves."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from oracle._core.numbers import input_text
from oracle._diagnosis.diff.rounds import Share, hash_alike
from oracle._diagnosis.diff.rules import alike
from oracle._families.curve.published import main_settings, published_targets
from oracle._rules.curve.counting import OddsNotKnown, true_chance_of_reaching
from oracle._rules.curve.spec import CurveSpec
from oracle._rules.fields import Values

_NO_CAP = 10**40
"""A cap in place of none, so that a draw which divides by zero counts as the highest."""


def bets(spec: CurveSpec) -> Iterator[Values]:
    if not spec.has_bets:
        return
    for values in main_settings(spec):
        yield from ({**values, "target": input_text(each)} for each in published_targets(spec))


def rounds_changed(old: CurveSpec, new: CurveSpec) -> Share | None:
    """The exact share of rounds that differ, where the two differ at most in their clamps."""
    if old.options or new.options:
        return None
    if not hash_alike(old, new) or not alike(_curve(old), _curve(new)):
        return None
    open_ended = replace(old, min=0, max=_NO_CAP)

    def reaching(units: int) -> Fraction:
        return true_chance_of_reaching(open_ended, units)

    floor, cap = max(old.min, new.min), min(old.max or _NO_CAP, new.max or _NO_CAP)
    with suppress(OddsNotKnown):
        below = 1 - reaching(floor) if old.min != new.min else Fraction(0)
        above = reaching(cap + 1) if old.max != new.max else Fraction(0)
        return Share(min(below + above, Fraction(1)), "exact")
    return None


def _curve(spec: CurveSpec) -> tuple[object, ...]:
    rtp = spec.rtp if "rtp" in spec.formula.parts() else None
    return spec.draw, spec.arithmetic, spec.formula, rtp, spec.instant, spec.decimals
