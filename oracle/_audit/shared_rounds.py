"""What an audit adds for rounds that all players share: their chain, and their salt."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from oracle._audit.bet import Bet
from oracle._audit.chain import Chain
from oracle._audit.chain_gaps import GapFinder
from oracle._audit.findings import Findings
from oracle._audit.game import Game
from oracle._audit.ledger import Ledger
from oracle._audit.reading.plain import Cells, NumberedRow
from oracle._audit.routing import Route
from oracle._audit.seeding import Seeding
from oracle._audit.setting import Setting

_SAME_ROUND = "several of its bets are on one round"


class SharedRounds:
    """One file's shared rounds under one spec."""

    def __init__(
        self,
        game: Game,
        setting: Setting,
        route: Route | None,
        findings: Findings,
        gives_outcome: Callable[[Cells], bool],
    ) -> None:
        self._route, self._findings = route, findings
        self._last_round: tuple[Any, ...] = ()
        self._chain = self._gaps = None
        shared, link = game.spec.seeds.shared, game.spec.seeds.link
        if shared and link:
            seeding = Seeding(game, setting)
            names = seeding.secret_field.name, seeding.salt_field.name
            self._chain = chain = Chain(link, *names, setting.sample)
            if shared.uncovered:
                games = ((chain.game(c), partial(gives_outcome, c)) for c in setting.sample)
                self._gaps = GapFinder(shared, [(each, test) for each, test in games if each])

    def prepare(self, rows: Sequence[NumberedRow]) -> Sequence[NumberedRow]:
        """The next rows, as they are to be checked."""
        return rows

    def why_uncovered(self, bet: Bet, is_confirmed: bool) -> str | None:
        """Why the spec does not hold for the bet's game, if it does not."""
        if not (self._chain and self._gaps and (game := self._chain.game(bet.cells))):
            return None
        # Many specs are tried on a file, so a walk needs some sign that this is the right one.
        has_sign = self._chain.is_seen or self._findings.right_bets > 1
        is_judging = self._route is not None and (self._route.is_stated or has_sign)
        may_walk = is_judging and bet.findings is self._findings
        return self._gaps.why_uncovered(game, is_confirmed=is_confirmed, may_walk=may_walk)

    def check(self, bet: Bet, seeding: Seeding, ledger: Ledger) -> None:
        if self._chain:
            self._chain.check(bet)
        name, usual = seeding.salt_field.name, seeding.salt_field.default
        if usual is not None and seeding.salt != usual:
            self._findings.overrides[name] += 1
            self._findings.remark(bet.number, f"the {name} is not the one that the spec has")
        if seeding.cells == self._last_round and seeding.secret:
            for account in ledger.accounts.values():
                account.why_no_chance = _SAME_ROUND
        self._last_round = seeding.cells

    def finish(self) -> None:
        """Adds what holds for the rounds as a whole, once this spec is chosen for them."""
