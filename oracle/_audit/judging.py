"""The audit of one game's rows in one file, under every spec and reading that could be meant."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from oracle._audit.findings import Findings
from oracle._audit.game import game_of
from oracle._audit.pipeline import Checker
from oracle._audit.reading.columns import LABELS, SEED_FIELDS
from oracle._audit.reading.plain import Cells
from oracle._audit.reading.source import SAMPLE_ROWS
from oracle._audit.results import Fit, Results
from oracle._audit.routing import Route
from oracle._audit.setting import Setting
from oracle._audit.settling import MONEY
from oracle._audit.shared_rounds import OUTCOMES_THAT_CONFIRM, awaits_hash
from oracle._rules.spec import Spec
from oracle._specs.load import load_spec

_BATCH_ROWS = 250
"""The rows checked at a time, which are few enough to stay in the processor's cache."""
_OPENING_ROWS = 40
_HOPELESS_LEAD = 25
_ROWS_FITTED = 200
_BETS_FOR_EACH_MISPAID = 50
_MOST_SEARCHES = 5
_WRONG_IN_A_STRETCH = 3
_ALWAYS_READ = {
    *SEED_FIELDS,
    *LABELS,
    *MONEY,
    "stake",
    "parts",
    "pick_count",
    "edge_percent",
    "ending",
    "draws",
}
_NO_SCHEME = "no known scheme accounts for it"
_OTHER_SEED = "the seed given does not give its outcome, and no commitment shows that it is its own"


def is_accused(*, is_stated: bool, is_own: bool, has_fit: bool) -> bool:
    """Whether values that are wrong under a spec count against the house.

    They do if the user or the format states the spec. Under one that was only found, they do if the
    rounds clearly are its own and no other rules fit them.
    """
    return is_stated or (is_own and not has_fit)


class GameAudit:
    """It checks the rows under each candidate spec, drops the hopeless and judges by the best."""

    def __init__(self, route: Route, setting: Setting) -> None:
        self._route, self._setting = route, setting
        self._checkers: list[Checker] = []
        self._waiting: list[tuple[int, Cells]] = []
        self._opening: list[tuple[int, Cells]] = []
        self._batch = SAMPLE_ROWS
        self.names: set[str] = set()
        """The fields that were read."""

    def add(self, row: tuple[int, Cells]) -> None:
        self._waiting.append(row)
        if len(self._waiting) < self._batch:
            return
        if not self._checkers and awaits_hash(self._route, self._setting, self._waiting):
            self._batch = sys.maxsize
        else:
            self._flush()

    def _flush(self) -> None:
        rows, self._waiting = self._waiting, []
        if self._checkers:
            self._advance(rows)
            return
        self._setting.sample, self._opening = [cells for _, cells in rows], rows[:_ROWS_FITTED]
        self._checkers = [each for spec in self._route.specs for each in self._readings(spec)]
        self._advance(rows[:_OPENING_ROWS])
        self._checkers += self._later_checkers(rows[:_OPENING_ROWS])
        for start in range(_OPENING_ROWS, len(rows), _BATCH_ROWS):
            self._advance(rows[start : start + _BATCH_ROWS])
        self._checkers = [_with_better_modes(each, rows) for each in self._checkers]
        self._batch = _BATCH_ROWS

    def _later_checkers(self, rows: list[tuple[int, Cells]]) -> list[Checker]:
        """Those of the route's later specs that give the outcomes, if no other spec does."""
        best = max(self._checkers, key=_merit)
        is_settled = best.findings.right_bets == len(rows) or any(map(_leads, self._checkers))
        if is_settled:
            return []
        later = [each for name in self._route.later for each in self._readings(load_spec(name))]
        for each in later:
            each.check(rows)
        return list(filter(_leads, later))

    def _readings(self, spec: Spec) -> Iterator[Checker]:
        """A checker for each reading: single numbers may count the picks, or name the one pick."""
        yield Checker(spec, self._setting, route=self._route)
        steps, setting = game_of(spec).steps_field, self._setting
        if steps and steps.form.depth and setting.has_single_numbers(steps.name):
            yield Checker(spec, setting, steps.name, route=self._route)

    def _advance(self, rows: list[tuple[int, Cells]]) -> None:
        for each in self._checkers:
            each.check(rows)
        if len(self._checkers) > 1:
            best = max(self._checkers, key=_merit)
            least = _merit(best)[0] - _HOPELESS_LEAD
            is_settled = best.findings.wrong_bets > best.findings.right_bets + _ROWS_FITTED
            kept = (each for each in self._checkers if _merit(each)[0] > least)
            self._checkers = [best] if is_settled else list(kept)

    def finish(self, results: Results, is_alone: bool) -> Findings:
        self._flush()
        best = max(self._checkers, key=_merit)
        self.names = best.game.names - {best.game.outcome_name} | _ALWAYS_READ | {best.outcomes.key}
        name = "this file" if is_alone else self._setting.source.name
        findings = best.findings
        if findings.wrong:
            is_stated, is_own = self._route.is_stated, self._is_own(best)
            results.searches += 1
            # A search that may clear a house is never left out.
            is_searched = (is_own and not is_stated) or results.searches <= _MOST_SEARCHES
            fit = self._fit(best) if is_searched else None
            if is_searched and fit is None:
                fit = self._fit_of_stretch(best, results)
            results.add_fit(fit)
            if not is_accused(is_stated=is_stated, is_own=is_own, has_fit=fit is not None):
                self._leave_out(results, best, _NO_SCHEME)
                results.of_no_scheme += findings.bets
                results.identification[self._no_scheme(best, name)] = None
                return findings
            if fit is None and self._is_seed_in_doubt(best):
                self._leave_out(results, best, _OTHER_SEED)
                results.doubts[f"the seed given does not give the outcomes of {name}"] = None
                return findings
        if not self._route.is_stated and (findings.right or findings.wrong):
            results.identification[self._identification(best, name)] = None
        if best.shared:
            best.shared.finish()
        results.add(best.spec, findings)
        results.ledger.absorb(best.settler.ledger)
        self._describe(best, results)
        return findings

    def _is_own(self, best: Checker) -> bool:
        """Whether the rounds clearly are this spec's. Many houses draw alike, and pay otherwise."""
        findings = best.findings
        mispaid = max(findings.wrong[name] for name in MONEY)
        is_paid_alike = mispaid <= max(1, findings.bets // _BETS_FOR_EACH_MISPAID)
        is_mixed = len(best.wrong_bets) > 1 and any(
            all(map(other.explains, best.wrong_bets)) for other in best.rivals
        )
        # A chain's rule may change along it, and many houses' rules give most of the same points.
        if (
            best.shared
            and findings.wrong[best.game.outcome_name]
            and not best.shared.is_own_chain()
        ):
            return False
        return is_paid_alike and self._gives_outcomes(best) and not is_mixed

    def _fit_of_stretch(self, best: Checker, results: Results) -> Fit | None:
        """Rules that give all the games of a chain from its first wrong one to its last."""
        wrong = best.wrong_bets
        if not best.spec.seeds.link or len(wrong) < _WRONG_IN_A_STRETCH:
            return None
        first, last = wrong[0].number, wrong[-1].number
        fit = self._fit(best, range(first, last + 1))
        if fit:
            source = self._setting.source
            results.identification[
                f"The rule may have changed along the chain: the fit is to {source.unit}s "
                f"{first:,} to {last:,} of {source.name}, and not to the others."
            ] = None
        return fit

    def _fit(self, best: Checker, within: range = range(sys.maxsize)) -> Fit | None:
        from oracle._audit.fits import FitFinder  # a file without wrong values needs none of it

        rows = dict(self._opening) | {bet.number: bet.cells for bet in best.wrong_bets}
        setting = replace(self._setting, most_kept=0)
        checker_of = partial(Checker, setting=setting, count_key=best.count_key)
        tried = [row for row in rows.items() if row[0] in within]
        if best.shared and best.spec.seeds.link:
            tried = best.shared.for_fitting(tried)
            if {number for number, _ in tried}.isdisjoint(bet.number for bet in best.wrong_bets):
                return None  # any rules would fit
        finder = FitFinder(best, tried, checker_of)
        return finder.find(self._route.specs, self._route.is_stated)

    def _gives_outcomes(self, best: Checker) -> bool:
        """Whether more outcomes follow from their seeds than chance could explain."""
        findings, name = best.findings, best.game.outcome_name
        wrong = {bet.number for bet in best.wrong_bets if bet.is_wrong_in(name)}
        matched = {str(c.get(best.outcomes.key)) for n, c in self._opening if n not in wrong}
        enough = min(len(matched), findings.right[name]) >= OUTCOMES_THAT_CONFIRM
        return enough and findings.right[name] >= 2 * findings.wrong[name]

    def _is_seed_in_doubt(self, best: Checker) -> bool:
        """Whether the seed is only the user's word, and gives too few outcomes to be the rows'."""
        setting, findings, name = self._setting, best.findings, best.game.outcome_name
        has_own = any(c.get("server_seed") or c.get("server_seed_hash") for c in setting.sample)
        is_borrowed = setting.revealed.only and not (has_own or best.spec.seeds.link)
        return bool(is_borrowed) and findings.wrong[name] > 2 * findings.right[name]

    def _leave_out(self, results: Results, best: Checker, reason: str) -> None:
        judged = best.findings
        findings = Findings(0, judged.file, judged.unit)
        for number, _ in self._opening[:3]:
            findings.leave_out(number, reason)
        findings.unchecked_bets[reason].count = judged.bets
        results.add(None, findings)

    def _no_scheme(self, best: Checker, name: str) -> str:
        judged, sentence = best.findings, f"No built-in spec reproduces {name}."
        if self._gives_outcomes(best) and not judged.wrong[best.game.outcome_name]:
            sentence += f" {best.spec.id} gives its outcomes, but not all else that it records."
        elif self._gives_outcomes(best) and best.shared:
            wrong, first = judged.wrong[best.game.outcome_name], best.wrong_bets[0].number
            sentence += (
                f" {best.spec.id} gives all but {wrong:,} of its outcomes, the first of them in "
                f"{judged.unit} {first}."
            )
        return sentence

    def _identification(self, best: Checker, name: str) -> str:
        findings = best.findings
        if findings.wrong:
            return f"No built-in spec reproduces {name}. The closest is {best.spec.id}."
        equals = (each.spec.id for each in self._checkers if _merit(each) == _merit(best))
        ids = list(dict.fromkeys(equals))
        what = f"the rows of {name} that can be read" if findings.unreadable_count else name
        if list(findings.right) == ["server_seed_hash"]:
            what = f"only the commitments in {what}"
        if len(ids) == 1:
            return f"One built-in spec reproduces {what}: {ids[0]}."
        return (
            f"Several built-in specs reproduce {what}, and these rounds cannot tell them apart: "
            f"{', '.join(ids)}. What follows is for the first."
        )

    def _describe(self, best: Checker, results: Results) -> None:
        checked, steps = best.findings.right + best.findings.wrong, best.game.steps_field
        ways = [(name, each.describe()) for (name, _), each in best.settler.columns.items()]
        if best.game.outcome_name in checked and (way := best.outcomes.describe()):
            ways.insert(0, (best.game.outcome_name, way))
        for each in ways:
            results.precisions.setdefault(each, set()).add(best.spec.game)
        if self._setting.rule and self._setting.rule.note:
            results.readings[self._setting.rule.note] = None
        if not (self._setting.has("server_seed_hash") or best.spec.seeds.link):
            why = "none is recorded, so the seed may not have been fixed before play"
            results.unread[f"server_seed_hash: {why}"] = None
        if (shared := best.spec.seeds.shared) and shared.link and not shared.end:
            results.unread[f"the chain's published end: {best.spec.id} has none"] = None
        if steps and len(list(self._readings(best.spec))) > 1:
            self._describe_picks(best, steps.name, results)

    def _describe_picks(self, best: Checker, name: str, results: Results) -> None:
        as_count, as_one = f"--map pick_count={name}", f"--map {name}={name}"
        if best.count_key == name:
            reading = f"how many were made; {as_one} reads each as the one pick"
        else:
            reading = f"the one pick made; {as_count} reads each as a count"
        results.readings[f"{name} has single numbers, and each is read as {reading}."] = None
        is_told_apart = (
            best.findings.recomputed or best.game.outcome_name in self._setting.source.found
        )
        others = {row.get(name) for row in self._setting.sample} - {"1", "", None}
        if best.count_key != name and others and not is_told_apart:
            results.doubts[f"{name} is ambiguous; give {as_count} or {as_one}"] = None


def _leads(checker: Checker) -> bool:
    """Whether most of the outcomes that were read follow from their seeds."""
    findings, name = checker.findings, checker.game.outcome_name
    return findings.compared > 0 and findings.right[name] > findings.wrong[name]


def _merit(checker: Checker) -> tuple[int, bool, int]:
    """A spec's rank. One that finds nothing to check is worse than one that finds it wrong."""
    findings = checker.findings
    faults = findings.wrong.total() + findings.unreadable_count
    return findings.right.total(), findings.right_bets + findings.wrong_bets > 0, -faults


def _with_better_modes(checker: Checker, rows: list[tuple[int, Cells]]) -> Checker:
    """Checks the rows again if the first cell to tell cut from rounded was the odd one out."""
    columns = checker.settler.columns.items()
    modes = {key: mode for key, column in columns if (mode := column.better_mode)}
    if modes:
        checker = Checker(checker.spec, checker.setting, checker.count_key, modes, checker.route)
        checker.check(rows)
    return checker
