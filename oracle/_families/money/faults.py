"""Payouts in any game: misplaced roundings and caps."""

import math
from fractions import Fraction
from typing import Any

from oracle._core.rounding import MODES, Rounding
from oracle._families.money.second_model import MoneyModel
from oracle._faults import javascript
from oracle._faults.fault import faults_in, unchecked
from oracle._rules.money import Amount

payout = faults_in("*.payout")
rounded = faults_in("*.payout", when=lambda s: s.payout.round)

_ONCE = "Compute the payout exactly, then round it once as the spec's payout.round says."
_CENTS = Rounding("half-up", 2)
_BILLION = Fraction(10**9)


def _in_floats(m: MoneyModel[Any], stake: Fraction, factor: Fraction, rule: Amount) -> Fraction:
    if not rule.round:  # another fault took it away
        return MoneyModel.paid(m, stake, factor, rule)
    amount = min(float(stake) * float(factor), float(rule.max or math.inf))
    scale = Fraction(10) ** rule.round.places_for(Fraction(amount))
    return m.to_whole(Fraction(amount * float(scale)), rule.round.mode) / scale


def _rounded_twice(m: MoneyModel[Any], amount: Fraction, rule: Amount, more: int) -> Fraction:
    first = rule.round and Rounding("half-up", rule.round.places_for(amount) + more)
    return MoneyModel.paid(m, Fraction(1), m.rounded(amount, first), rule)


FAULTS = [
    *(
        rounded(
            f"payout-rounded-{mode}",
            f"The payout is rounded by the rule {mode}.",
            _ONCE,
            only=lambda s, mode=mode: s.payout.round.mode != mode,
            payout_rule=lambda _, rule, mode=mode: rule._replace(
                round=rule.round and rule.round._replace(mode=mode)
            ),
        )
        for mode in MODES
    ),
    rounded(
        "payout-rounded-as-float",
        "The payout is rounded as a double, which can lie on the wrong side of a boundary.",
        _ONCE,
        paid=_in_floats,
    ),
    *(
        rounded(
            f"payout-rounded-twice-by-{more}",
            f"The payout is first rounded to {more} more place{'s' * (more > 1)}.",
            _ONCE,
            paid=lambda m, stake, factor, rule, more=more: _rounded_twice(
                m, stake * factor, rule, more
            ),
        )
        for more in (1, 8)
    ),
    rounded(
        "payout-not-rounded",
        "The payout is left unrounded.",
        _ONCE,
        payout_rule=lambda _, rule: rule._replace(round=None),
    ),
    payout(
        "payout-rounded-to-cents",
        "The payout is rounded half-up to cents, which the rules do not state.",
        "Round only as the spec's payout.round says, or describe it in a spec of your own.",
        only=lambda s: s.payout.round != _CENTS,
        payout_rule=lambda _, rule: rule._replace(round=_CENTS),
    ),
    *(
        payout(
            f"payout-to-fixed-{places}",
            f"The payout is a double that passes through JavaScript's toFixed({places}).",
            "Compute the payout exactly, and round only as the spec's payout.round says.",
            paid=lambda m, stake, factor, rule, places=places: javascript.to_fixed(
                float(m.capped(Fraction(float(stake) * float(factor)), rule)), places
            ),
        )
        for places in (2, 8)
    ),
    payout(
        "stake-rounded-to-cents",
        "The stake is rounded to cents first.",
        "Use the stake as given.",
        stake=lambda m, stake: round(MoneyModel.stake(m, stake), 2),
    ),
    payout(
        "zero-stake-replaced",
        "A stake of 0 is taken as missing, and becomes 1.",
        "Use the stake as given.",
        stake=lambda m, stake: MoneyModel.stake(m, stake) or Fraction(1),
    ),
    payout(
        "negative-stake-accepted",
        "A negative stake gets an answer.",
        "Reject a stake below 0.",
        require=unchecked("stake"),
    ),
    payout(
        "pays-profit-only",
        "The stake is left out of the amount returned.",
        "Return stake × multiplier.",
        paid=lambda m, stake, factor, rule: MoneyModel.paid(m, stake, factor - 1, rule),
    ),
    payout(
        "payout-capped-at-a-billion",
        "The payout is held to 1,000,000,000, a cap that the rules do not state.",
        "Remove the cap, or describe it in a spec of your own.",
        payout_rule=lambda _, rule: rule._replace(max=min(rule.max or _BILLION, _BILLION)),
    ),
    payout(
        "payout-cap-ignored",
        "The payout has no cap.",
        "Hold the payout to the spec's payout.max.",
        only=lambda s: s.payout.max,
        payout_rule=lambda _, rule: rule._replace(max=None),
    ),
    payout(
        "least-payout-ignored",
        "A small win is not raised to the least payout.",
        "Raise a win to the spec's payout.min.",
        only=lambda s: s.payout.min,
        payout_rule=lambda _, rule: rule._replace(min=None),
    ),
    payout(
        "payout-cap-on-profit",
        "The cap is applied to the profit.",
        "Hold the whole amount returned to the spec's payout.max.",
        only=lambda s: s.payout.max,
        paid=lambda m, stake, factor, rule: MoneyModel.paid(
            m, stake, factor, rule._replace(max=rule.max and rule.max + stake)
        ),
    ),
]
