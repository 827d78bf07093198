"""The way of a bet through an audit, which `Checker._follow` takes in order.

1. Read: `reading` turns a file's entry into cells, and `run` hands them to a spec's Checker.
2. Join seeds: `seeding` finds the secrets that the bet is committed to.
3. Recompute: the spec's Play gives the outcome of those seeds.
4. Compare: `outcomes`, `settling` and `repeats` hold each recorded value against the right one.
5. Judge: the bet is counted as right, wrong or not checked. Then `judging` decides whether the
   spec may accuse, `history` judges what lies between the bets, and `verdict` sums it up.

Bets that are plainly right are spared this way by `shortcuts`, which comes to the same result.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import Any

from oracle._audit.bet import Bet
from oracle._audit.findings import Findings
from oracle._audit.game import DIFFERS_BY_GUESS, game_of
from oracle._audit.ledger import Ledger
from oracle._audit.outcomes import outcomes_of
from oracle._audit.reading.plain import Cells, NumberedRow
from oracle._audit.recheck import recheck_command
from oracle._audit.repeats import REPEATS, compare_repeats
from oracle._audit.routing import Route
from oracle._audit.seeding import Seeding
from oracle._audit.setting import Setting
from oracle._audit.settling import MONEY, Settler
from oracle._audit.shared_rounds import OUTCOMES_THAT_CONFIRM, SharedRounds
from oracle._audit.shortcuts import Shortcuts
from oracle._audit.terms import reader_of
from oracle._audit.values import is_blank
from oracle._core.errors import InvalidInput
from oracle._core.numbers import decimal_text
from oracle._rules.compare import FLAG, Shape
from oracle._rules.play import NotAllowed
from oracle._rules.spec import Spec

_MOST_STUDIED = 100
_MOST_PICKS = 1_000
_ROWS_JUDGED = 30
_TEXTS = Shape("text", 1)


class Checker:
    """The check of one game's rows in one file under one spec."""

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
        self.spec, self.setting, self.count_key, self.route = spec, setting, count_key, route
        self.game = game = game_of(spec)
        self.findings = Findings(setting.most_kept, setting.source.name, setting.source.unit)
        self.outcomes = outcomes_of(game, setting)
        self._seeding = Seeding(game, setting)
        self._terms = reader_of(game, setting.numbers, count_key)
        self.settler = Settler(game, setting, self._terms, modes or {})
        self._flags = [each.name for each in game.play.round_fields if each.form == FLAG]
        self._has_payouts = setting.has("payout")
        if self.outcomes.key in setting.source.columns.guessed and self._holds_no_outcomes():
            self.outcomes.key = "no column"
        self.shared = None
        if spec.seeds.shared:
            self.shared = SharedRounds(
                game,
                spec.seeds.shared,
                setting,
                route,
                self.findings,
                self._gives_outcome,
                self.examine,
            )
        self.wrong_bets: list[Bet] = []
        """The first few wrong bets, for the search for a spec that fits."""

    def check(self, rows: Sequence[NumberedRow]) -> None:
        findings, shared = self.findings, self.shared
        for number, cells in shared.prepare(rows) if shared else self._past_shortcuts(rows):
            bet = Bet(findings, number, cells)
            try:
                self._follow(bet)
                if shared:
                    shared.check(bet, self._seeding, self.settler.ledger)
            except InvalidInput as error:
                if not bet.wrong:
                    findings.cannot_read(number, str(error))
                    continue
            if bet.wrong and (doubt := self._other_reading(bet)):
                findings.cannot_read(number, doubt)
                continue
            bet.count(self.spec.id, self._command(bet) if bet.wrong else "")
            if bet.wrong and len(self.wrong_bets) < _MOST_STUDIED:
                self.wrong_bets.append(bet)

    def _follow(self, bet: Bet) -> None:
        cells = bet.cells
        recorded = cells.get(self.outcomes.key)
        if is_blank(recorded):
            recorded = None
        elif self._flags:
            cells = bet.cells = self._with_implied_flags(cells, recorded)
        self._seeding.join(bet)
        try:
            self._compare_outcome(bet, recorded, self._recompute(bet, recorded))
        except NotAllowed as reason:
            # Choices that suit the recorded cards, and not those of the seeds, show other cards.
            if recorded is None or not self.could_show(cells):
                raise
            if why_not := self._why_it_may_differ(bet, recorded):
                self._compare_outcome(bet, recorded, why_not)
            else:
                bet.is_recomputed = bet.is_compared = True
                hint = f"with the cards of its seeds, {reason}"
                bet.mismatch(self.game.outcome_name, recorded, "other cards", hint, None)
        if "draws" in cells and bet.is_recomputed:
            self._compare_draws(bet)
        if self._has_payouts or not MONEY.isdisjoint(cells):
            self.settler.settle(bet)
        if self.shared and bet.is_recomputed and (bet.is_settled or bet.wrong):
            bet.is_compared = True
        if REPEATS in cells:
            compare_repeats(bet, self.setting.numbers)

    def _recompute(self, bet: Bet, recorded: Any) -> str | None:
        """Gives the bet its round and the outcome of its seeds, or else says what is lacking."""
        seeding = self._seeding
        round = bet.round = self._round(bet.cells, recorded)
        nonce = bet.cells.get("nonce") if seeding.has_nonce else 0
        if seeding.lacking or isinstance(round, str):
            return seeding.lacking or str(round)
        if nonce is None:
            return "no nonce"
        bet.outcomes = [seeding.outcome(nonce, round)]
        return None

    def _compare_outcome(self, bet: Bet, recorded: Any, why_not: str | None) -> None:
        """An outcome that cannot be recomputed is taken as recorded, to settle the bet by."""
        name, round, play = self.game.outcome_name, bet.round, self.game.play
        is_right = False
        if why_not is None and not isinstance(round, str):
            if recorded is not None:
                is_right = self.outcomes.is_right(recorded, bet.outcomes[0], round)
            if self.shared and (why_not := self.shared.why_uncovered(bet, is_right)):
                bet.outcomes = []
                bet.why_not = bet.why_not or why_not
            elif recorded is not None and not is_right:
                why_not = self._why_it_may_differ(bet, recorded)
            elif recorded is None and (guess := self._open_end(bet, bet.outcomes)):
                bet.outcomes = []
                bet.why_not = why_not = f"its last draws rest on the assumption {guess}, a guess"
        bet.is_recomputed = why_not is None
        if recorded is None and self.shared and not self.setting.has(self.outcomes.key):
            # A shared round's point is not the bet's to record: how the bet ended is its result.
            bet.why_not = bet.why_not or why_not
        elif recorded is None:
            bet.findings.cannot_check(bet.number, name, "none is recorded")
        elif why_not:
            if not isinstance(round, str):
                bet.outcomes = self.outcomes.possible(recorded, round)
            bet.cannot_check(name, why_not)
        elif is_right:
            bet.is_compared = True
            bet.right(name)
        else:
            bet.is_compared, right = True, play.show(bet.outcomes[0])
            value = None if play.cut_places is None else Fraction(right)
            bet.mismatch(name, recorded, right, self._seeding.hint(), value)

    def _why_it_may_differ(self, bet: Bet, recorded: Any) -> str | None:
        """Why an honest house may record another outcome than the spec gives for these seeds."""
        game, round = self.game, bet.round
        if isinstance(round, str) or not any(a.unsure_of for a in self.spec.assumptions.values()):
            return None
        outcomes = list(bet.outcomes)
        with suppress(InvalidInput):
            outcomes += self.outcomes.possible(recorded, round)
        guesses = (n for n, a in game.guesses("outcome", outcomes, round).items() if not a.leeway)
        guess = next(guesses, None) or self._open_end(bet, outcomes[-1:]) or self._unconfirmed_guess
        return guess and DIFFERS_BY_GUESS.format(guess)

    def _open_end(self, bet: Bet, outcomes: list[Any]) -> str | None:
        """The assumption that leaves the end of a long round open, if its start is the seeds'."""
        for name, sure in self.game.last_sure_draw.items():
            for shown in map(self.game.play.show, outcomes):
                if isinstance(shown, list) and len(shown) > sure:
                    start = self._seeding.first_draws(bet.cells.get("nonce") or 0, sure)
                    if start is None and bet.outcomes:
                        start = list(self.game.play.show(bet.outcomes[0]))[:sure]
                    if shown[:sure] == start:
                        return name
        return None

    @cached_property
    def _unconfirmed_guess(self) -> str | None:
        """A guess behind every round, unless the file's own rounds bear it out."""
        if (guess := self.game.guess_behind_every_round()) is None:
            return None
        other = Checker(self.spec, self.setting, self.count_key)  # this one's seeds are in use
        verdicts = list(map(other._gives_outcome, self.setting.sample))
        is_borne_out = verdicts.count(True) >= max(OUTCOMES_THAT_CONFIRM, verdicts.count(False))
        return None if is_borne_out else guess

    def _compare_draws(self, bet: Bet) -> None:
        if is_blank(cell := bet.cells["draws"]):
            return
        recorded = self.setting.numbers.spelt(cell, _TEXTS, "draws")
        right = self._seeding.first_draws(bet.cells.get("nonce") or 0, len(recorded))
        if right is None:
            bet.findings.cannot_check(bet.number, "draws", "the game is no run of draws")
        elif [each.upper() for each in recorded] == [str(each).upper() for each in right]:
            bet.right("draws")
        elif not bet.wrong:
            if any(each.isdecimal() for each in recorded) and not str(right[0]).isdecimal():
                raise InvalidInput(f"draws has numbers, where the spec has such as {right[0]}")
            bet.mismatch("draws", cell, right)

    def _round(self, cells: Cells, outcome: Any) -> Any:
        if not self.game.play.round_fields:
            return {}
        round = self._terms.round(cells)
        if isinstance(round, str) and outcome is not None:
            implied = {name: str(value) for name, value in self.outcomes.implied(outcome).items()}
            return self._terms.round(cells | implied)
        return round

    def _with_implied_flags(self, cells: Cells, outcome: Any) -> Cells:
        """The row with each choice of true or false that it leaves out and its outcome shows."""
        lacking = [name for name in self._flags if is_blank(cells.get(name))]
        implied = self.outcomes.implied(outcome) if lacking else {}
        return cells | {name: implied[name] for name in lacking if name in implied}

    def _other_reading(self, bet: Bet) -> str | None:
        """Why a bet that is wrong as it was read may be right as it was meant."""
        if (name := self._counted_field) and all(each.field in MONEY for each, _ in bet.wrong):
            return (
                f"{name} has single numbers, which may be counts, and then the payout cannot be "
                f"checked; give --map pick_count={name} or --map {name}={name}"
            )
        for other in self.rivals if self.route and self.route.is_stated else ():
            if other.explains(bet):
                return (
                    f"it is right under {other.spec.id}, and other rows under {self.spec.id}; "
                    "audit the rows of each spec in a file of their own"
                )
        return None

    def explains(self, wrong: Bet) -> bool:
        """Whether this spec finds right all that another found wrong, and nothing else wrong."""
        bet = self.examine(wrong.number, wrong.cells)
        if bet is None or bet.wrong:
            return False
        return all(bet.findings.right[each.field] for each, _ in wrong.wrong)

    @cached_property
    def rivals(self) -> list["Checker"]:
        """A checker for each other spec of the route."""
        specs = (each for each in (self.route.specs if self.route else ()) if each is not self.spec)
        return [Checker(each, self.setting, self.count_key) for each in specs]

    @cached_property
    def _counted_field(self) -> str | None:
        """`picks`, where the outcome cannot be settled by a count and its cells may be counts."""
        field = next((each for each in self.game.bet_fields if each.name == "picks"), None)
        if not field or self.game.steps_field or not self.setting.has_single_numbers(field.name):
            return None
        cells = max(self.setting.sample, key=lambda row: _count_in(row.get(field.name)))
        picks = [str(each + 1) for each in range(min(_count_in(cells[field.name]), _MOST_PICKS))]
        return field.name if self.examine(0, cells | {field.name: picks}) else None

    def _command(self, bet: Bet) -> str:
        """The command that works a wrong bet out again, if the bet will be listed."""
        rule = self.setting.rule
        if len(self.findings.kept) < self.findings.most_kept:
            is_of_books = rule and all(each.field == "booked" for each, _ in bet.wrong)
            spec = (rule and is_of_books and rule.booked_under()) or self.spec
            cells = bet.cells | {self.count_key: None, "pick_count": bet.cells.get(self.count_key)}
            with suppress(InvalidInput):  # a part of the row cannot be read
                numbers = self.setting.numbers
                if rule and rule.has_total_stake and bet.outcomes and cells.get("stake"):
                    total = numbers.amount(cells["stake"], "stake")
                    cells["stake"] = decimal_text(total / self.game.play.staked(bet.outcomes[0]))
                return recheck_command(self.game, self._seeding, numbers, bet, cells, spec)
        return ""

    def examine(self, number: int, cells: Cells) -> Bet | None:
        """One row checked by itself, with findings of its own, or None if it cannot be read."""
        bet = Bet(Findings(0), number, cells)
        ledger, self.settler.ledger = self.settler.ledger, Ledger()  # its money must count once
        try:
            self._follow(bet)
        except InvalidInput:
            return bet if bet.wrong else None
        finally:
            self.settler.ledger = ledger
        return bet

    def could_show(self, cells: Cells) -> bool:
        """Whether some round of this spec has the row's outcome, whatever the seeds."""
        cell = cells.get(self.outcomes.key)
        with suppress(InvalidInput):
            round = self._round(cells, cell)
            if not isinstance(round, str):
                return is_blank(cell) or bool(self.outcomes.possible(cell, round))
        return False

    def digest_of(self, cells: Cells) -> bytes | None:
        """The first digest of the row's round, if it has all of its seeds."""
        with suppress(InvalidInput):
            self._seeding.join(Bet(Findings(0), 0, cells))
            return self._seeding.digest(cells.get("nonce") or 0)
        return None

    def _gives_outcome(self, cells: Cells) -> bool | None:
        """Whether a row's recorded outcome follows from its seeds, if it has both."""
        seeding, cell = self._seeding, cells.get(self.outcomes.key)
        with suppress(InvalidInput):
            seeding.join(Bet(Findings(0), 0, cells))
            round = self._round(cells, cell)
            nonce = cells.get("nonce") if seeding.has_nonce else 0
            if not (is_blank(cell) or isinstance(round, str) or seeding.lacking or nonce is None):
                return self.outcomes.is_right(cell, seeding.outcome(nonce, round), round)
        return None

    def _holds_no_outcomes(self) -> bool:
        """Whether a column such as `result` holds "won" and "lost", or the multipliers paid."""
        rows = [row for row in self.setting.sample[:_ROWS_JUDGED] if row.get(self.outcomes.key)]
        impossible = len(rows) - sum(map(self.could_show, rows))
        return impossible == len(rows) or impossible > max(1, len(rows) // 5)

    def _past_shortcuts(self, rows: Sequence[NumberedRow]) -> Iterable[NumberedRow]:
        if self._flags or not self._seeding.is_plain:
            return rows
        steps = self._seeding, self._terms, self.outcomes, self.settler
        return Shortcuts(self.game, *steps, self.findings).rows_left(rows, self.setting)


def _count_in(cell: Any) -> int:
    return -1 if is_blank(cell) else int(cell)
