"""Closing the gaps in a spec's cases: each fault or mutant that would pass gets a case.

Most code offers only a round and a payout, so a rival counts as caught only where each operation
in which it shows has a case that catches it.
"""

import json
import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import chain, count, islice

from oracle._core.errors import counted
from oracle._core.numbers import one_in
from oracle._faults import probes
from oracle._faults.fault import Fault, faults_of
from oracle._faults.mutants import Mutation, mutations
from oracle._faults.rivals import (
    AllowanceSpent,
    Meter,
    MutantOracle,
    TriedRival,
    fault_rival,
    mutant_rival,
)
from oracle._faults.seed_search import Lead, SeedSearch
from oracle._faults.trial import Trials, naming_first
from oracle._rules.games import operations_of
from oracle._rules.spec import Spec
from oracle._toolkit import toolkit_of
from oracle._vectors.drafts import Draft, added_draft, size_flags
from oracle._vectors.flags import FLAGS
from oracle._vectors.gaps import Gap, GapKind
from oracle._vectors.model import Case

ALLOWANCE = 100_000
"""The steps for one spec, of which the faults may take half, and any one rival an eighth."""
_STEPS_FOR_A_NEW_ROUND = 3
_LIKELY_CASES = 12
_CASES_FOR_A_CLUE = 60
_PROBES = 16
_PROBES_FOR_MAIN = 160
"""For a round or a payout."""
_LENT_PROBES = 40
_MOST_LENDERS = 2


class Closing:
    """The cases that a spec's own lack, and the gaps that are left.

    With `is_thorough`, the work has no bound but the reach of a search.
    """

    def __init__(self, spec: Spec, cases: Sequence[Case], *, is_thorough: bool = False) -> None:
        self.drafts: list[Draft] = []
        self.gaps: list[Gap] = []
        self._spec, self._is_thorough = spec, is_thorough
        self._trials = Trials(spec, cases)
        self._meter = Meter(self._trials)
        self._search = SeedSearch(self._meter, is_thorough=is_thorough)
        self._main = self._trials.seeded, f"{spec.game}.payout"
        self._added: dict[str, list[Case]] = {}
        self._made_up: dict[str, list[Case]] = {}
        self._leads: list[Lead] = []
        self._without_leads: list[TriedRival] = []
        self._search_wanted: Callable[[], None] | None = None

    def run(self, report: Callable[[float], None] = lambda _: None) -> None:
        """`report` is told what share of the rivals has been tried."""
        allowance = math.inf if self._is_thorough else ALLOWANCE
        faults = faults_of(self._spec)
        possible = (each for each in mutations(self._spec) if each.has_a_place_in(self._spec))
        # The cells of a table come last, as there are so many.
        changes = sorted(possible, key=lambda mutation: max(len(mutation.path), 3))
        untried: list[str] = []
        broken: list[str] = []

        def attempt(name: str, work: Callable[[], None], most: float) -> bool:
            self._meter.limit = min(most, self._meter.spent + allowance / 8)
            try:
                work()
                return True
            except AllowanceSpent:
                untried.append(name)
            except Exception as error:  # the spec's own cases are sound, and must still be run
                broken.append(f"{name} ({type(error).__name__})")
            return False

        of_faults = [(f.name, partial(self._try_fault, f)) for f in faults]
        of_mutants = [(f"'{m}'", partial(self._try_mutant, m)) for m in changes]
        done, rivals = 0, len(faults) + len(changes)
        for group, most in ((of_faults, allowance / 2), (of_mutants, allowance)):
            # The searches for seeds wait, so that a few long ones do not crowd out the quick tries.
            searches: list[tuple[str, Callable[[], None]]] = []
            for name, work in group:
                self._search_wanted = None
                if attempt(name, work, most) and self._search_wanted:
                    searches.append((name, self._search_wanted))
                done += 1
                report(max((done - len(searches)) / rivals, self._meter.spent / allowance))
            for left, (name, search) in enumerate(searches, 1 - len(searches)):
                attempt(name, search, most)
                report(max((done + left) / rivals, self._meter.spent / allowance))
        self._meter.limit = math.inf
        try:
            self._follow_leads(allowance - self._meter.spent)
        except Exception as error:  # as in `attempt`
            broken += (f"{lead.rival.name} ({type(error).__name__})" for lead in self._leads)
        if toolkit_of(self._spec.family).has_narrow_words(self._spec):
            for left, rival in zip(count(len(self._without_leads), -1), self._without_leads):
                most = self._meter.spent + (allowance - self._meter.spent) / left
                attempt(rival.name, partial(self._play_blindly, rival), most)
        self._sum_up("untried", untried, "the allowance of work ran out, which leaves untried")
        self._sum_up("our-error", broken, "an error in odds-oracle leaves untried")
        if unsound := self._trials.unsound:
            ops = ", ".join(dict.fromkeys(case.op for case in unsound))
            text = f"our second model of this game is wrong in {ops}, so faults there go untried"
            self.gaps.append(Gap("our-error", "", 1, f"{text}; the error is odds-oracle's"))

    def _try_fault(self, fault: Fault) -> None:
        self._meter.spend(1)
        rival = fault_rival(self._spec, fault)
        if not fault.is_about_rejecting:
            self._try(rival)
            return
        for op in rival.ops:
            if self._meter.first_showing(rival, self._trials.cases_of(op, valid=False)):
                continue
            for case in self._trials.cases_for_rules(op):
                self._meter.spend_on(case, rival)
            if rule := self._trials.rule_let_through(op, rival.model):
                text = f"{rival.name} would pass, as no case breaks the rule '{rule}'"
                self.gaps.append(Gap("beyond-search", op, 1, f"{text}; no search makes such input"))

    def _try_mutant(self, mutation: Mutation) -> None:
        with self._meter.at_true_cost():
            self._meter.spend(self._meter.price_of_a_mutant)
            mutant = mutation.applied_to(self._spec)
        if mutant:
            self._try(mutant_rival(self._spec, mutation, mutant))

    def _try(self, rival: TriedRival) -> None:
        """What shows it in one operation is a clue in the next, so the main ones come last."""
        shown: dict[str, Case] = {}
        ops = sorted(rival.ops, key=lambda op: op in self._main)
        for op in ops:
            likely = islice(self._cases(rival, op, shown), _LIKELY_CASES)
            if case := self._meter.first_showing(rival, likely):
                shown[op] = case
        for op in ops:
            if op not in shown and (case := self._close(rival, op, shown)):
                shown[op] = case
        seeded = self._trials.seeded
        if seeded in ops and seeded not in shown:
            digest_case = shown.get(f"{self._spec.game}.from_digest")
            self._search_wanted = partial(self._find_seeds, rival, digest_case)
        if isinstance(rival.answerer, MutantOracle):
            for op in ops:
                if op not in shown and not (op.startswith("seed.") or self._is_odds(op)):
                    self._close_rejecting(rival, op, rival.answerer.spec)

    def _close(self, rival: TriedRival, op: str, shown: dict[str, Case]) -> Case | None:
        """A valid case that catches it, which is added if need be; None if no input shows it."""
        cases = islice(self._cases(rival, op, shown), _LIKELY_CASES, None)
        # Where no probe shows it, it matters little whether a case does, which spares most.
        first: int | None = 0 if shown or self._is_odds(op) else _CASES_FOR_A_CLUE
        if op == self._trials.seeded:
            first = None
        if caught := self._meter.first_showing(rival, islice(cases, first)):
            return caught
        probe = self._meter.first_showing(rival, chain(self._lent(op, shown), self._probes(op)))
        return probe and (self._meter.first_showing(rival, cases) or self._add(probe))

    def _close_rejecting(self, rival: TriedRival, op: str, mutant: Spec) -> None:
        """A mutant may offer a bet that the spec does not."""
        invalid = (case for case in self._added.get(op, ()) if case.reject is not None)
        if self._meter.first_showing(rival, chain(invalid, self._trials.cases_of(op, valid=False))):
            return
        offered = self._answered(op, probes.plain_inputs(self._spec, op, mutant, {}), _PROBES)
        # No adapter must learn to reject more, so only a reason that the plan has may be added.
        reasons = {_reason(case) for case in self._trials.cases_of(op, valid=False)}
        allowed = (case for case in offered if case.reject is None or _reason(case) in reasons)
        self._add(self._meter.first_showing(rival, allowed))

    def _find_seeds(self, rival: TriedRival, digest_case: Case | None) -> None:
        if self._meter.first_showing(rival, self._added.get(self._trials.seeded, ())):
            return
        found = self._search.quickly(rival, digest_case)
        if isinstance(found, Lead):
            self._leads.append(found)
        elif not (self._add(found) or self._report_if_left_open(rival)) and rival.mutation:
            self._without_leads.append(rival)

    def _play_blindly(self, rival: TriedRival) -> None:
        """With the steps that are left over. A rival that was tried so far is not untried."""
        with suppress(AllowanceSpent):
            if not self._meter.first_showing(rival, self._added.get(self._trials.seeded, ())):
                self._add(self._search.blindly(rival))

    def _report_if_left_open(self, rival: TriedRival) -> bool:
        if shows := self._search.shows_where_open(rival):
            text = f"{rival.name} would pass; it shows in rounds that `arithmetic: either` leaves"
            self.gaps.append(Gap("beyond-search", self._trials.seeded, 1, f"{text} untested"))
        return shows

    def _is_odds(self, op: str) -> bool:
        return operations_of(self._spec)[op].tolerance is not None

    def _follow_leads(self, steps_left: float) -> None:
        def is_open(lead: Lead) -> bool:
            added = self._added.get(self._trials.seeded, ())
            return not self._meter.first_showing(lead.rival, added)

        for _, case in self._search.by_hashing(list(filter(is_open, self._leads))):
            self._add(case)
        for lead in filter(is_open, sorted(self._leads, key=lambda lead: -lead.share)):
            before = self._meter.spent
            found, most = None, max(steps_left, 0) / _STEPS_FOR_A_NEW_ROUND
            self._meter.limit = before + most
            with suppress(AllowanceSpent):
                found = self._search.by_playing(lead, most)
            self._meter.limit = math.inf
            steps_left -= (self._meter.spent - before) * _STEPS_FOR_A_NEW_ROUND
            if self._add(found) or self._report_if_left_open(lead.rival):
                continue
            rarity = f"about {one_in(lead.share)} rounds" if lead.share else "rare rounds"
            text = f"{lead.rival.name} would pass; it shows in {rarity}"
            kind: GapKind = "beyond-search"
            if not self._search.is_within_reach(lead):
                text += ", and no search of ours reaches those"
            elif self._is_thorough:
                text += ", and the longest search found none"
            else:
                kind = "survivor"
            self.gaps.append(Gap(kind, self._trials.seeded, 1, text))

    def _cases(self, rival: TriedRival, op: str, shown: dict[str, Case]) -> Iterator[Case]:
        """The operation's valid cases, the likeliest to catch the rival first."""
        for case in islice(shown.values(), 1):
            yield from self._trials.like(op, case)[: _LIKELY_CASES // 2]
        cases = self._trials.cases_of(op)
        yield from naming_first(rival.mutation.path[2:], cases) if rival.mutation else cases
        yield from (case for case in self._added.get(op, ()) if case.reject is None)

    def _probes(self, op: str) -> Iterator[Case]:
        """Valid inputs that all rivals share, the shortest first."""
        if op not in self._made_up:
            inputs = probes.plain_inputs(self._spec, op, self._spec, {})
            made = self._answered(op, inputs, _PROBES_FOR_MAIN if op in self._main else _PROBES)
            valid = (case for case in made if case.reject is None)
            shortest = sorted(valid, key=lambda case: len(json.dumps(case.input)))
            if self._trials.usual_defaults(op):
                shortest += self._without_defaults(op, shortest[::2])
            self._made_up[op] = shortest
        yield from self._made_up[op]

    def _without_defaults(self, op: str, cases: Iterable[Case]) -> Iterator[Case]:
        """The same inputs with the optional ones left out, where a wrong default shows."""
        usual = self._trials.usual_defaults(op)
        if not usual:
            yield from cases
            return
        for case in cases:
            bare = {name: value for name, value in case.input.items() if name not in usual}
            if (made := probes.answered(self._spec, op, bare)) and made.reject is None:
                yield replace(made, flags={**case.flags, "default": FLAGS["default"]})

    def _lent(self, op: str, shown: dict[str, Case]) -> Iterator[Case]:
        """Valid inputs that keep what they can of the cases that show the rival elsewhere."""
        for lender in list(shown.values())[:_MOST_LENDERS] if op in self._main else ():
            made = self._answered(op, probes.lent_inputs(self._spec, op, lender), _LENT_PROBES)
            valid = (probes.flagged_like(lender, case) for case in made if case.reject is None)
            yield from self._without_defaults(op, valid) if "default" in lender.flags else valid

    def _answered(self, op: str, inputs: Iterable[dict[str, object]], most: int) -> Iterator[Case]:
        usual = self._trials.usual_defaults(op)
        for input in {repr(each): each for each in islice(inputs, most)}.values():
            with self._meter.at_true_cost():
                if case := probes.answered(self._spec, op, usual | input):
                    self._meter.spend_on(case)
            if case:
                yield case

    def _add(self, case: Case | None) -> Case | None:
        if case:
            self._added.setdefault(case.op, []).append(case)
            flags = *case.flags, *_amount_flags(case)
            self.drafts.append(added_draft(case.op, case.input, flags, case.reject is None))
        return case

    def _sum_up(self, kind: GapKind, names: Sequence[str], reason: str) -> None:
        if names:
            rivals = counted(len(names), "wrong implementation")
            self.gaps.append(Gap(kind, "", len(names), f"{reason} {rivals}: {', '.join(names)}"))


def _amount_flags(case: Case) -> Iterator[str]:
    """Code that leaves out the planned cases of extreme amounts must not meet added ones."""
    if case.reject is None and case.op.endswith(".payout"):
        yield from size_flags(Fraction(case.input["stake"]), Fraction(case.output))


def _reason(case: Case) -> str:
    """Why a case is rejected, without the numbers that it quotes."""
    return re.sub(r"[0-9][0-9.,]*", "", case.reject or "")
