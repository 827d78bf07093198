"""The work of a large draw that the length of its cases does not show.

A step is about a microsecond of one core.
"""

from contextlib import suppress
from functools import lru_cache

from oracle._core.errors import InvalidInput
from oracle._diagnosis.steps import Effort
from oracle._rules.draws.measures import Measure
from oracle._rules.draws.odds import Odds
from oracle._rules.draws.pay import Backing, Pay
from oracle._rules.draws.spec import DrawSpec
from oracle._rules.draws.urn import Urn
from oracle._vectors.model import Case

_IN_THE_USUAL_PRICE = 2_000
"""Less work than this is left to the usual price of an answer."""
_IN_THE_USUAL_SPEC = 32_000
_URN, _CELL, _LABEL, _RESULT, _PICK = 60, 10, 20, 4, 15
_LABELS_IN_A_STEP = 40
_PAIRS_IN_A_STEP, _BITS_THAT_DOUBLE_A_PAIR = 16, 3_000


def loading_steps(spec: DrawSpec) -> int:
    """One formula, or one `else`, can make thousands of urns, cells or labels."""
    cells = sum(len(row.rules) for row in spec.pay.rows.values()) if spec.pay else 0
    urns = spec.draw.urns.values()
    labels = sum({id(strip): len(strip.labels) for urn in urns for strip in urn.strips}.values())
    return max(_URN * len(urns) + _CELL * cells + _LABEL * labels - _IN_THE_USUAL_SPEC, 0)


def trial_effort(spec: DrawSpec, case: Case, is_model: bool) -> Effort | None:
    if case.op.startswith("seed."):
        return None
    chosen = tuple(case.input.get(option.name, option.default) for option in spec.draw.options)
    urn = spec.draw.urns.get(chosen, spec.largest_urn)
    if spec.pay and not case.op.endswith((".round", ".from_digest")):
        steps = _pricing_steps(spec.pay, urn, case) + (_longest_row(spec.pay) if is_model else 0)
    else:
        steps = _labelling_steps(spec, urn) if is_model else 0
    return Effort(steps) if steps > _IN_THE_USUAL_PRICE else None


def _labelling_steps(spec: DrawSpec, urn: Urn) -> int:
    """The second model adds up all the weights for each pick."""
    adding = len(urn.strips[0].labels) // _LABELS_IN_A_STEP if urn.strips else 0
    if not adding:
        return 0
    picking = _PICK * spec.picker.steps(urn) * spec.seeds.hashings
    return picking + adding * urn.count * (urn.rows or 1)


@lru_cache(maxsize=4)
def _longest_row(pay: Pay) -> int:
    """A fault may copy a whole row of prices for one answer."""
    if pay.backs is Backing.NOTHING:
        return max(len(row.rules) for row in pay.rows.values())
    return len(pay.rows) // len(pay.draw.urns)


def _pricing_steps(pay: Pay, urn: Urn, case: Case) -> int:
    if pay.picks and pay.measure is Measure.MATCHES:
        picks = case.input.get(pay.picks.name)
        return _steps_to_count(len(picks), urn) if isinstance(picks, list) else 0
    if pay.picks and urn.reels:
        return _steps_to_count(urn.count, urn)
    if pay.backs in (Backing.SIDE, Backing.BAND, Backing.STEPS) and (
        urn.strips or pay.measure is not Measure.ONE
    ):
        with suppress(InvalidInput):
            odds = Odds(pay.draw.picker, pay.draw.outcomes, urn)
            return _RESULT * len(odds.tally(pay.measure))
    return 0


def _steps_to_count(events: int, urn: Urn) -> int:
    """Each event meets each count so far, in numbers that grow with every event."""
    bits = events * urn.size.bit_length() * (urn.count if urn.rows else 1)
    pairs = events**2 * (_BITS_THAT_DOUBLE_A_PAIR + bits) // _BITS_THAT_DOUBLE_A_PAIR
    return _PICK * events + pairs // _PAIRS_IN_A_STEP
