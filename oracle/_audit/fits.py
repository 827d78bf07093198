"""Rules that fit rows which their spec does not: the specs tried, and what a fit means."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from oracle._audit.findings import Findings
from oracle._audit.game import built_in_games
from oracle._audit.house_search import LEAST_SUPPORT, HouseSearch
from oracle._audit.pipeline import Checker
from oracle._audit.reading.plain import NumberedRow
from oracle._audit.results import Fit
from oracle._audit.rival_house import Recorded, RivalHousePool, recorded_values
from oracle._core.errors import OracleError
from oracle._fitting.constants import dotted, entry_at, percent, value_at
from oracle._fitting.suspects import Hypothesis, changes, settings_of
from oracle._rules.spec import Spec
from oracle._specs.load import built_in_specs
from oracle._specs.variant import variant, variant_yaml

_DIFFERENCES = {
    ("pay", "table"): "another paytable",
    ("multiplier", "round"): "another rounding of amounts",
    ("payout", "round"): "another rounding of amounts",
    ("payout", "multiplier"): "another rounding of amounts",
    ("multiplier",): "another rule for multipliers",
    ("payout",): "another rule for payouts",
    ("max",): "another largest outcome",
    ("outcome", "instant"): "another share of instant crashes",
    ("pay", "ties"): "another rule for ties",
}
"""The keys besides the RTP that change what a player gets. The first that differs is named."""


class FitFinder:
    def __init__(
        self, best: Checker, rows: Sequence[NumberedRow], checker_of: Callable[[Spec], Checker]
    ) -> None:
        """`best` has checked the rows under the closest spec, and found some wrong."""
        self._best, self._rows, self._checker_of = best, rows, checker_of

    def find(self, tried: Sequence[Spec], is_stated: bool) -> Fit | None:
        """The simplest fit, from the closest spec and the built-in ones of the games tried."""
        closest = self._best.spec
        games = dict.fromkeys(spec.game for spec in (closest, *tried))
        others = (s for game in games if game in built_in_games() for s in built_in_specs(game))
        bases = list(dict.fromkeys((closest, *others)))
        for base, hypothesis in self._candidates(bases, is_stated):
            settings = settings_of(hypothesis)
            fitted = variant(base, changes(base, settings)) if settings else base
            checked = self._checked(fitted)
            # Nothing is explained by a spec under which fewer values can be read and checked.
            if checked and not checked.wrong and checked.right.total() >= self._values:
                return Fit(
                    base.id,
                    {dotted(path): value or "none" for path, value in settings.items()},
                    checked.bets - checked.unreadable_count,
                    variant_yaml(base, changes(base, settings)) if settings else None,
                    _finding(closest if is_stated else base, fitted, is_stated),
                )
        return None

    def _checked(self, spec: Spec) -> Findings | None:
        with suppress(OracleError):
            checker = self._checker_of(spec)
            checker.check(self._rows)
            return checker.findings
        return None

    @cached_property
    def _values(self) -> int:
        held = self._checked(self._best.spec)
        return held.right.total() + held.wrong.total() if held else 0

    def _candidates(
        self, bases: Sequence[Spec], is_stated: bool
    ) -> Iterator[tuple[Spec, Hypothesis]]:
        """Built-in specs as they are, then with other constants, then with other seed schemes."""
        if is_stated:
            yield from ((base, ()) for base in bases[1:])
        if self._best.findings.wrong_bets < LEAST_SUPPORT:
            return
        searches, longer = [], []
        for search in self._searches(bases):
            searches.append(search)
            is_near = search.pool.spec is bases[0] or search.may_give_outcomes(())
            if not is_near or (found := search.fitted(())) is None:
                continue
            if len(found) <= 1:
                yield search.pool.spec, found
            else:
                longer.append((search.pool.spec, found))
        yield from sorted(longer, key=lambda each: len(each[1]))
        if not self._is_scheme_in_doubt:
            return
        starts = [(search, scheme) for search in searches for scheme in search.schemes()]
        for search, scheme in sorted(starts, key=lambda each: len(each[1])):
            if search.gives_draws(scheme) and (found := search.fitted(scheme)):
                yield search.pool.spec, found

    def _searches(self, bases: Sequence[Spec]) -> Iterator[HouseSearch]:
        """One for each spec that could show the outcomes of the first wrong bets."""
        closest = self._checker_of(self._best.spec)
        readable = [row for row in self._rows if closest.examine(*row)]
        probes = [bet.cells for bet in self._best.wrong_bets[:LEAST_SUPPORT]]
        by_game: dict[tuple[str, bool], Recorded] = {}
        for base in bases:
            checker = self._checker_of(base)
            if not all(map(checker.could_show, probes)):
                continue
            # Specs of one game have the same operations, unless one settles no bets.
            key = base.game, checker.game.play.has_bets
            if key not in by_game:
                by_game[key] = recorded_values(checker, readable)
            if by_game[key]:
                yield HouseSearch(RivalHousePool(base, by_game[key], self._checker_of))

    @property
    def _is_scheme_in_doubt(self) -> bool:
        findings, name = self._best.findings, self._best.game.outcome_name
        if findings.right[name] or findings.wrong[name]:
            return findings.wrong[name] > findings.right[name]
        return findings.recomputed > 0


def _finding(held_to: Spec, fitted: Spec, is_stated: bool) -> str | None:
    """How the fit changes what a player gets. It is a guess: a few rounds fit several rules."""
    said, found = (value_at(each, ("rtp",)) for each in (held_to, fitted))
    facts = [
        f"{words} than {held_to.id} states"
        for path, words in _DIFFERENCES.items()
        if entry_at(held_to, path).plain() != entry_at(fitted, path).plain()
    ]
    if said and found and said != found:
        facts.insert(0, f"an RTP of {percent(found)}, where {held_to.id} states {percent(said)}")
    if not facts:
        return None
    fit = f"These rounds fit {facts[0]}. Other rules may fit them too."
    if is_stated:
        return f"FINDING: {fit} No fit excuses the difference."
    return f"{fit} The difference is a finding unless the site itself states it."
