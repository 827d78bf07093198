"""What becomes of a mutant: a case catches it, a gap names it, or brute force finds it alike."""

import os
from functools import cached_property
from itertools import islice
from unittest.mock import patch

from oracle._faults.coverage import catches, in_trial_order
from oracle._faults.mutants import mutations
from oracle._faults.rivals import MutantOracle
from oracle._suites.added import close_gaps
from oracle._vectors.cases import CaseSet
from oracle.api import load_spec

_LIKELY, _FEW_ROUNDS = 8, 2_000
_NOT_UNDERSTOOD = LookupError, ValueError, TypeError, ArithmeticError, AssertionError, RuntimeError
"""The brute force knows only what generated specs say."""


def some_mutants(spec, random, most=None):
    listed = list(mutations(spec))
    if most:
        random.shuffle(listed)
    return islice(((each, mutant) for each in listed if (mutant := each.applied_to(spec))), most)


class Fates:
    """The cases that a user gets take seconds to make, so a quick part of them is tried first."""

    def __init__(self, spec, ops):
        self._spec, quick = spec, QuickCases(spec, ops)
        self._quick = in_trial_order(quick.read())
        if spec.game == "gacha" and quick.gaps:  # what can be afforded depends on the rest
            self._quick = in_trial_order(self._whole.read())

    def of(self, mutation, mutant, ops, differs):
        """Its fate in code that offers these operations. None if it passes in silence."""
        rival = MutantOracle(mutant)
        quick = (case for case in self._quick if case.op in ops)
        if self._is_caught(rival, islice(quick, _LIKELY)):
            return "caught"
        try:
            if not differs():
                return "alike"
        except _NOT_UNDERSTOOD:
            return "caught" if self._is_caught(rival, quick) else "beyond the brute force"
        if self._is_caught(rival, quick):
            return "caught"
        if any(catches(case, rival) for case in self._planned if case.op in ops):
            return "caught"
        if any(catches(case, rival) for case in self._closed if case.op in ops):
            return "caught by an added case"
        gaps = (gap for gap in self._whole.gaps if gap.kind != "unasked" and gap.op in ("", *ops))
        return "reported" if any(f"'{mutation}'" in gap.text for gap in gaps) else None

    def _is_caught(self, rival, cases):
        """The case that catches it moves to the front, for the next mutant."""
        if catcher := next((case for case in cases if catches(case, rival)), None):
            self._quick = [catcher, *(case for case in self._quick if case is not catcher)]
        return catcher is not None

    @cached_property
    def _whole(self):
        return CaseSet(self._spec)

    @cached_property
    def _planned(self):
        cases = self._whole.read()
        by_id = {case.id: case for case in cases}
        assert all(by_id.get(case.id) == case for case in self._quick)
        return cases

    @cached_property
    def _closed(self):
        with patch.dict(os.environ, ODDS_ORACLE_CACHE="off", ODDS_ORACLE_CLOSING="on"):
            close_gaps(self._whole, lambda _: None)
        return self._whole.read()


class QuickCases(CaseSet):
    """The planned cases of some operations, but for those that take a search."""

    def __init__(self, spec, ops):
        self._ops = ops
        with (
            patch("oracle._families.draws.scanned_rounds._WORK", -1),
            patch("oracle._families.curve.step_goals._SAMPLED_DRAWS", _FEW_ROUNDS // 4),
            patch("oracle._families.source.cases._with_rare_outcomes", lambda *_: ()),
            patch("oracle._vectors.drafts._SHORT_SCAN", range(_FEW_ROUNDS)),
            patch("oracle._vectors.drafts.cheap_witnesses", lambda *_: []),
        ):
            super().__init__(load_spec(spec.lineage[0]))  # anew, to share no remembered work

    def add(self, draft):
        if draft.op in self._ops:
            super().add(draft)
