"""A recorded Limbo round: its outcome and its payout."""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial
from operator import itemgetter
from typing import Any

from oracle._audit.auditor import Auditor, shown
from oracle._audit.columns import FIELDS
from oracle._audit.rows import Cells
from oracle._audit.values import is_blank, text_of
from oracle._core.numbers import EXACT, input_text
from oracle._hashing import seeds
from oracle._kinds.curve import rounds
from oracle._kinds.curve.fields import read_target
from oracle._kinds.curve.play import CurvePlay
from oracle._kinds.curve.rounds import shown_text
from oracle._kinds.curve.rules import CurveSpec

_OUTCOME, _PAYOUT = FIELDS.index("outcome"), FIELDS.index("payout")
_bet_of = itemgetter(*map(FIELDS.index, ("target", "stake", "payout")))
_REMEMBERED = 1 << 15


class LimboAuditor(Auditor[CurveSpec]):
    def __init__(self, spec: CurveSpec, *others: Any) -> None:
        super().__init__(spec, *others)
        self._shown = rounds.shown_from_digest(spec)
        self._around_nonce = lru_cache(_REMEMBERED)(partial(seeds.around_nonce, spec.seeds))
        self._units = lru_cache(_REMEMBERED)(self._read_units)
        self._bet = lru_cache(_REMEMBERED)(self._read_bet)

    def check_round(self, number: int, nonce: int | None, cells: Cells) -> None:
        findings, outcome = self.findings, cells[_OUTCOME]
        units: Any = None
        if outcome is not None:
            units = self._units(outcome if type(outcome) is str else text_of(outcome, "outcome"))
        recorded = units
        if nonce is not None and not self.lacking:
            before, after = self._around_nonce(self.client_seed)
            units = self._shown(self.sign(b"%b%d%b" % (before, nonce, after)))
            if units == recorded:
                findings.right["outcome"] += 1
            elif recorded is not None:
                self.seeded_mismatch(number, "outcome", outcome, shown_text(self.spec, units))
        elif recorded is not None:
            findings.cannot_check(number, "outcome", self.lacking or "no nonce")
        if recorded is None:
            findings.cannot_check(number, "outcome", "none is recorded")
        if cells[_PAYOUT] is not None and not is_blank(cells[_PAYOUT]):
            self._check_payout(number, units, *_bet_of(cells))

    def _read_units(self, text: str) -> Decimal | Fraction | None:
        if is_blank(text):
            return None
        value = self.numbers.decimal(text, "outcome")
        if isinstance(value, Decimal):
            return EXACT.scaleb(value, self.spec.decimals)
        return value * self.spec.scale

    def _read_bet(self, target: str, stake: str) -> tuple[Fraction, Fraction]:
        written = input_text(self.numbers.fraction(target, "target"))
        return read_target(self.spec, written), self.numbers.amount(stake, "stake")

    def _check_payout(self, number: int, units: Any, target: Any, stake: Any, payout: Any) -> None:
        lacking = [name for name, cell in (("target", target), ("stake", stake)) if is_blank(cell)]
        if lacking or units is None:
            self.findings.cannot_check(number, "payout", f"no {' or '.join(lacking) or 'outcome'}")
            return
        bet = self._bet(text_of(target, "target"), text_of(stake, "stake"))
        right = CurvePlay(self.spec).payout(Fraction(units), {"target": bet[0]}, bet[1])
        if self.is_right_amount("limbo.payout", self.numbers.fraction(payout, "payout"), right):
            self.findings.right["payout"] += 1
        else:
            self.findings.mismatch(number, "payout", shown(payout), right.text)
