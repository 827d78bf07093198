"""Rows of one game in one file, held to one spec."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any

from oracle._audit.bet import Bet
from oracle._audit.chain import Chain
from oracle._audit.chain_gaps import GapFinder
from oracle._audit.findings import Findings, Place, WrongBet
from oracle._audit.game import game_of
from oracle._audit.outcomes import CutOutcomeCells, outcomes_of
from oracle._audit.quick import BARE, QuickPass
from oracle._audit.reading.plain import Cells
from oracle._audit.recheck import recheck_command
from oracle._audit.routing import Route
from oracle._audit.seeding import Seeding
from oracle._audit.setting import Setting
from oracle._audit.settling import Settler
from oracle._audit.terms import reader_of
from oracle._audit.values import is_blank
from oracle._core.errors import InvalidInput
from oracle._rules.spec import Spec

MONEY = frozenset(("multiplier", "best_multiplier", "payout", "booked"))
_HASH = "server_seed_hash"
_MOST_STUDIED = 100
_ROWS_JUDGED = 30
_SAME_ROUND = "several of its bets are on one round"


class Checker:
    def __init__(
        self,
        spec: Spec,
        setting: Setting,
        count_key: str = "pick_count",
        modes: dict[Any, str] | None = None,
        route: Route | None = None,
    ) -> None:
        """`modes` says of some columns whether they are cut or rounded.

        Without the `route` that led rows to it, the spec is only tried in the search for a fit.
        """
        self.route = route
        self.spec, self.setting, self.count_key = spec, setting, count_key
        self.game = game = game_of(spec)
        self.findings = Findings(setting.most_kept, setting.source.name, setting.source.unit)
        self.outcomes = outcomes_of(game, setting)
        self._seeding = seeding = Seeding(game, setting.revealed)
        self._terms = reader_of(game, setting.numbers, count_key)
        self.settler = Settler(game, setting, self._terms, modes or {})
        self._seed_names = seeding.secret_field.name, seeding.salt_field.name
        link = spec.seeds.link
        self._chain = Chain(link, *self._seed_names, setting.sample) if link else None
        self._has_hashes = setting.has(_HASH) and not link
        self._has_payouts = setting.has("payout")
        self._needs_round = bool(game.play.round_fields)
        self._last_round: tuple[Any, ...] = ()
        if self.outcomes.key in setting.source.columns.guessed and self._holds_no_outcomes():
            self.outcomes.key = "no column"
        self._quick = self._quick_pass()
        self.wrong_bets: list[Bet] = []
        """The first few wrong bets, for the search for a spec that fits."""
        self._gaps = self._gap_finder(setting.sample)

    def _gap_finder(self, sample: Sequence[Cells]) -> GapFinder | None:
        shared, chain = self.spec.seeds.shared, self._chain
        if not (shared and shared.uncovered and chain):
            return None
        games = ((chain.game(cells), partial(self._gives_outcome, cells)) for cells in sample)
        return GapFinder(shared, [(game, test) for game, test in games if game])

    def _gives_outcome(self, cells: Cells) -> bool:
        """Whether a shared round's recorded outcome follows from its seeds."""
        seeding, cell = Seeding(self.game, self.setting.revealed), cells.get(self.outcomes.key)
        with suppress(InvalidInput):
            seeding.read(self._seed_cells(cells))
            round = self._round(cells, cell) if self._needs_round else {}
            if not (is_blank(cell) or isinstance(round, str) or seeding.lacking):
                outcomes = outcomes_of(self.game, self.setting)
                return outcomes.is_right(cell, seeding.outcome(0, round), round)
        return False

    def _holds_no_outcomes(self) -> bool:
        """Whether a column such as `result` holds "won" and "lost", or the multipliers paid."""
        rows = [row for row in self.setting.sample[:_ROWS_JUDGED] if row.get(self.outcomes.key)]
        impossible = len(rows) - sum(map(self.could_show, rows))
        return impossible == len(rows) or impossible > max(1, len(rows) // 5)

    def _quick_pass(self) -> QuickPass | None:
        from_digest, found = self.game.play.from_digest, self.setting.source.found
        is_bare = found >= set(BARE) and found.isdisjoint({*MONEY, _HASH})
        if (
            from_digest
            and is_bare
            and self._seeding.is_plain
            and isinstance(self.outcomes, CutOutcomeCells)
        ):
            return QuickPass(self.spec.seeds, from_digest, self.outcomes.units)
        return None

    def check(self, rows: Sequence[tuple[int, Cells]]) -> None:
        findings, check, is_shared = self.findings, self._check, self._seeding.is_shared
        if self._quick:
            count, rows = len(rows), self._quick.others(rows)
            findings.add_right(self.game.outcome_name, count - len(rows))
        for number, cells in rows:
            bet = Bet(findings, number, cells)
            try:
                check(bet, cells)
                if is_shared:
                    self._check_shared(bet, self._seeding.cells)
            except InvalidInput as error:
                if not bet.wrong:
                    findings.cannot_read(number, str(error))
                    continue
            if bet.wrong:
                self._record_wrong(bet)
            elif bet.is_right and not bet.why_not:
                findings.right_bets += 1
            else:
                agrees = "; what else it records agrees" if bet.is_right else ""
                findings.leave_out(number, (bet.why_not or "it records no result") + agrees)

    def examine(self, number: int, cells: Cells) -> Bet | None:
        """One row checked by itself, with findings of its own, or None if it cannot be read."""
        bet = Bet(Findings(0), number, cells)
        try:
            self._check(bet, cells)
        except InvalidInput:
            return bet if bet.wrong else None
        return bet

    def could_show(self, cells: Cells) -> bool:
        """Whether some round of this spec has the row's outcome, whatever the seeds."""
        cell = cells.get(self.outcomes.key)
        with suppress(InvalidInput):
            round = self._round(cells, cell)
            if not isinstance(round, str):
                return is_blank(cell) or bool(self.outcomes.possible(cell, round))
        return False

    def _seed_cells(self, cells: Cells) -> tuple[Any, ...]:
        (secret, salt), further = self._seed_names, self._seeding.further_names
        usual = cells.get(secret), cells.get(_HASH), cells.get(salt)
        return (*usual, *map(cells.get, further)) if further else usual

    def _check(self, bet: Bet, cells: Cells) -> None:
        seeding, seed_cells = self._seeding, self._seed_cells(cells)
        if seed_cells != seeding.cells:
            seeding.read(seed_cells)
        if seeding.commitment is not None or self._has_hashes:
            self._check_commitment(bet)
        is_recomputed = self._check_outcome(bet, cells)
        if self._has_payouts or not MONEY.isdisjoint(cells):
            self.settler.settle(bet)
        if is_recomputed and bet.is_right:
            self.findings.recomputed += 1

    def _check_commitment(self, bet: Bet) -> None:
        seeding, findings = self._seeding, bet.findings
        if seeding.is_wrongly_paired:
            findings.remark(
                bet.number,
                "the server_seed belongs to another commitment, so the revealed seed that has "
                "this one was used",
            )
        if seeding.commitment is None:
            findings.cannot_check(bet.number, _HASH, "it is blank")
        elif seeding.right_commitment is None:
            bet.cannot_check(_HASH, seeding.why_no_commitment())
        elif seeding.right_commitment == seeding.commitment:
            findings.right[_HASH] += 1
        else:
            bet.mismatch(_HASH, seeding.cells[1], seeding.right_commitment.hex(), seeding.hint())

    def _check_outcome(self, bet: Bet, cells: Cells) -> bool:
        """Checks the outcome, and gives whether it came from the seeds."""
        seeding, outcomes, name = self._seeding, self.outcomes, self.game.outcome_name
        cell = cells.get(outcomes.key)
        if is_blank(cell):
            cell = None
            self.findings.cannot_check(bet.number, name, "none is recorded")
        round = bet.round = self._round(cells, cell) if self._needs_round else {}
        nonce = cells.get("nonce") if seeding.has_nonce else 0
        if isinstance(round, str) or nonce is None or seeding.lacking:
            if cell is not None:
                lacking = round if isinstance(round, str) else "no nonce"
                if not isinstance(round, str):
                    bet.outcomes = outcomes.possible(cell, round)
                bet.cannot_check(name, seeding.lacking or lacking)
            return False
        outcome = seeding.outcome(nonce, round)
        is_right = cell is not None and outcomes.is_right(cell, outcome, round)
        if self._gaps and (why := self._why_uncovered(bet, is_right)):
            bet.outcomes = [] if cell is None else outcomes.possible(cell, round)
            bet.cannot_check(name, why)
            return False
        bet.outcomes = [outcome]
        if cell is None:
            return True
        self.findings.compared += 1
        if is_right:
            bet.right(name)
        else:
            right, is_cut = self.game.play.show(outcome), self.game.play.cut_places is not None
            bet.mismatch(name, cell, right, seeding.hint(), Fraction(right) if is_cut else None)
        return True

    def _why_uncovered(self, bet: Bet, is_confirmed: bool) -> str | None:
        assert self._chain
        assert self._gaps
        game = self._chain.game(bet.cells)
        # Many specs are tried on a file, so a walk needs some sign that this is the right one.
        has_sign = self._chain.is_seen or self.findings.right_bets > 1
        is_judging = self.route is not None and (self.route.is_stated or has_sign)
        may_walk = is_judging and bet.findings is self.findings
        if game is None:
            return None
        return self._gaps.why_uncovered(game, is_confirmed=is_confirmed, may_walk=may_walk)

    def _round(self, cells: Cells, outcome: Any) -> Any:
        round = self._terms.round(cells)
        if isinstance(round, str) and outcome is not None:
            implied = {name: str(value) for name, value in self.outcomes.implied(outcome).items()}
            return self._terms.round(cells | implied)
        return round

    def _check_shared(self, bet: Bet, seed_cells: tuple[Any, ...]) -> None:
        seeding, findings = self._seeding, self.findings
        if self._chain:
            self._chain.check(bet)
        name, usual = seeding.salt_field.name, seeding.salt_field.default
        if usual is not None and seeding.salt != usual:
            findings.overrides[name] += 1
            findings.remark(bet.number, f"the {name} is not the one that the spec has")
        if seed_cells == self._last_round and seeding.secret:
            for account in self.settler.ledger.accounts.values():
                account.why_no_chance = _SAME_ROUND
        self._last_round = seed_cells

    def _record_wrong(self, bet: Bet) -> None:
        findings, command, rule = self.findings, "", self.setting.rule
        if len(findings.kept) < findings.most_kept:
            is_of_books = rule and all(each.field == "booked" for each, _ in bet.wrong)
            spec = (rule and is_of_books and rule.booked_under()) or self.spec
            cells = bet.cells | {self.count_key: None, "pick_count": bet.cells.get(self.count_key)}
            with suppress(InvalidInput):  # a part of the row cannot be read
                command = recheck_command(
                    self.game, self._seeding, self.setting.numbers, bet, cells, spec
                )
        place = Place(findings.file, findings.unit, bet.number)
        findings.add_wrong(WrongBet(place, self.spec.id, [each for each, _ in bet.wrong], command))
        if len(self.wrong_bets) < _MOST_STUDIED:
            self.wrong_bets.append(bet)
