"""Everything that differs between two specs."""

from dataclasses import dataclass, field

from oracle._diagnosis.diff.answers import CaseChange, case_changes, compared_cases
from oracle._diagnosis.diff.returns import BetChange, Returns, returns
from oracle._diagnosis.diff.rounds import Share, rounds_changed
from oracle._diagnosis.diff.rules import RuleChange, have_the_same_rules, rule_changes
from oracle._rules.games import play_of
from oracle._rules.spec import Spec
from oracle._toolkit import toolkit_of
from oracle._vectors.model import Case


@dataclass(frozen=True)
class Comparison:
    old: Spec
    new: Spec
    is_same: bool
    """Whether the rules are the same, so that no answer can differ."""
    rules: list[RuleChange]
    cases: list[Case] = field(default_factory=list)
    """The old spec's cases."""
    changed: list[CaseChange] = field(default_factory=list)
    shown_by_new: list[CaseChange] = field(default_factory=list)
    """Where none of those changes: the new spec's cases that the old one answers otherwise."""
    returns: Returns | None = None
    mean_costs: list[BetChange] = field(default_factory=list)
    """The changes in mean cost, which a game without bets has in place of returns."""
    rounds: Share | None = None
    """The share of rounds that change, or None where the two have no rounds in common."""

    @property
    def is_shown(self) -> bool:
        """Whether some answer is known to change."""
        bets = self.returns.before_rounding + self.returns.at_stakes if self.returns else []
        in_rounds = self.rounds and self.rounds.value and self.rounds.method != "bound"
        in_figures = any(each.old != each.new for each in bets + self.mean_costs)
        return bool(self.changed or self.shown_by_new or in_rounds or in_figures)


def compare(old: Spec, new: Spec) -> Comparison:
    if (old.game, old.family) != (new.game, new.family):
        return Comparison(old, new, False, [])
    rules = rule_changes(old, new)
    if have_the_same_rules(old, new):
        return Comparison(old, new, True, rules)
    cases = compared_cases(old)
    changed = list(case_changes(cases, new))
    changed_cases = [each.case for each in changed]
    before, after = play_of(old), play_of(new)
    has_bets = before and after and before.has_bets and after.has_bets
    return Comparison(
        old,
        new,
        False,
        rules,
        cases,
        changed,
        [] if changed else list(case_changes(compared_cases(new), old)),
        returns(before, after) if has_bets and before and after else None,
        [] if before else list(toolkit_of(old.family).mean_costs(old, new)),
        rounds_changed(old, new, cases, changed_cases) if old.has_seeds and new.has_seeds else None,
    )
