"""Quick ways past the pipeline, for bets that are plainly right.

They only ever say "right". What they cannot vouch for takes the pipeline's way, which says why.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from typing import Any

from oracle._audit.findings import Findings
from oracle._audit.game import Game
from oracle._audit.outcomes import CutOutcomeCells, OutcomeCells
from oracle._audit.reading.plain import Cells, NumberedRow
from oracle._audit.repeats import REPEATS
from oracle._audit.seeding import HASH, Seeding
from oracle._audit.setting import Setting
from oracle._audit.settling import MONEY, Settler
from oracle._audit.terms import TermsReader
from oracle._audit.values import is_blank
from oracle._core.errors import InvalidInput
from oracle._rules.fields import Values
from oracle._rules.source import bulk

_BARE = ("server_seed", "client_seed", "nonce", "outcome")
_BESIDE_BARE = {*_BARE, "", "id", "time"}
_CHECKED_APART = frozenset(("draws", REPEATS))
_SHORTEST_RUN = 4
"""Fewer bets are as quick one by one."""


class Shortcuts:
    """The shortcuts of one Checker, with whose steps they work."""

    def __init__(
        self,
        game: Game,
        seeding: Seeding,
        terms: TermsReader,
        outcomes: OutcomeCells,
        settler: Settler,
        findings: Findings,
    ) -> None:
        self._game, self._seeding, self._terms = game, seeding, terms
        self._outcomes, self._settler, self._findings = outcomes, settler, findings

    def rows_left(self, rows: Sequence[NumberedRow], setting: Setting) -> Iterable[NumberedRow]:
        """Counts the bets that are plainly right, and gives the rest, each in its turn."""
        from_digest, outcomes = self._game.play.from_digest, self._outcomes
        found = setting.source.found
        is_bare = found.issuperset(_BARE) and found.isdisjoint({*MONEY, HASH})
        if is_bare and from_digest and isinstance(outcomes, CutOutcomeCells):
            return self._past_bare_rounds(rows, from_digest, outcomes.units)
        return self._past_right_runs(rows) if setting.has("payout") else rows

    def _past_bare_rounds(
        self,
        rows: Sequence[NumberedRow],
        from_digest: Callable[[bytes], Any],
        read: Callable[[str], Any],
    ) -> list[NumberedRow]:
        """Counts the right ones among rounds with only seeds and an outcome, and gives the rest."""
        digest, cells_of, others = bulk.first_digests(self._game.spec.seeds), itemgetter(*_BARE), []
        for row in rows:
            try:
                secret, salt, nonce, outcome = cells_of(cells := row[1])
                if (
                    from_digest(digest(secret, salt, nonce)) == read(outcome)
                    and secret
                    and type(salt) is str
                    and (len(cells) == len(_BARE) or cells.keys() <= _BESIDE_BARE)
                ):
                    continue
            except (LookupError, TypeError, ValueError, AttributeError):
                pass  # the full check says what is amiss
            others.append(row)
        self._findings.add_right([self._game.outcome_name], len(rows) - len(others))
        return others

    def _past_right_runs(self, rows: Sequence[NumberedRow]) -> Iterator[NumberedRow]:
        for seeds, alike in groupby(rows, lambda row: self._seeding.seeds_in(row[1])):
            run = list(alike)
            if not self._count_run(seeds, [cells for _, cells in run]):
                yield from run

    def _count_run(self, seeds: tuple[Any, ...], run: list[Cells]) -> bool:
        """Counts bets with the same seeds if every one is plainly right, and says if it did.

        Each step is taken for all of them before the next, which keeps it in the processor's cache.
        """
        findings, seeding = self._findings, self._seeding
        # Where one bet was not right, more will be, and their outcomes would be worked out twice.
        if len(run) < _SHORTEST_RUN or findings.right_bets < findings.bets:
            return False
        if not (self._settler.are_plain(run) and all(map(_CHECKED_APART.isdisjoint, run))):
            return False
        with suppress(InvalidInput):
            if not seeding.are_sound(seeds):
                return False
            rounds = self._rounds(run)
            outcomes = rounds and self._right_outcomes(run, rounds)
            if amounts := outcomes and self._settler.settle_all_if_exact(run, rounds, outcomes):
                committed = [HASH] if seeding.commitment else []
                findings.add_right([*committed, self._game.outcome_name, *amounts], len(run))
                return True
        return False

    def _rounds(self, run: list[Cells]) -> list[Values]:
        """Each bet's round, or none at all if one lacks a value."""
        if not self._game.play.round_fields:
            return [{}] * len(run)
        rounds = [each for each in map(self._terms.round, run) if not isinstance(each, str)]
        return rounds if len(rounds) == len(run) else []

    def _right_outcomes(self, run: list[Cells], rounds: list[Values]) -> list[Any]:
        """Each bet's outcome from its seeds, or none at all unless every bet records its own."""
        key = self._outcomes.key
        nonces: list[Any] = [cells.get("nonce") for cells in run]
        recorded = [cells.get(key) for cells in run]
        if None in nonces or any(map(is_blank, recorded)):
            return []
        outcomes = list(map(self._seeding.outcome, nonces, rounds))
        are_right = all(map(self._outcomes.is_plainly_right, recorded, outcomes, rounds))
        return outcomes if are_right else []
