"""What an audit adds for rounds that all players share: their chain, and their salt."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import Any

from oracle._audit.bet import Bet
from oracle._audit.chain import Chain, ChainGame
from oracle._audit.chain_gaps import GapFinder
from oracle._audit.chain_walks import MOST_LINKS, WalkedChain
from oracle._audit.findings import Findings, HistoryFinding, Severity
from oracle._audit.game import Game
from oracle._audit.ledger import Ledger
from oracle._audit.reading.plain import Cells, NumberedRow
from oracle._audit.routing import Route
from oracle._audit.seeding import Seeding
from oracle._audit.setting import Setting
from oracle._audit.values import Numbers, is_blank
from oracle._core.errors import InvalidInput, counted
from oracle._rules.source.chain import gap_at
from oracle._rules.source.scheme import Shared

_IS_HASH = re.compile("[0-9a-fA-F]{64}").fullmatch
_SAME_ROUND = "several of its bets are on one round"
_DERIVED = "derived"
"""The cell that marks a row whose hash was worked out, and so is no value that was checked."""
_ROWS_TRIED = 40
OUTCOMES_THAT_CONFIRM = 4
_REFUTED_FOR_EACH_WRONG = 15
_MOST_CHANGES_OF_SALT = 2


def game_number(cells: Cells, numbers: Numbers) -> int | None:
    for name in ("game_number", "game", "nonce"):
        cell = cells.get(name)
        if type(cell) is int:
            return cell
        if type(cell) is str and cell.isdecimal() and len(cell) < 20:
            return int(cell)
        if type(cell) is str and cell.strip(" #")[:1].isdigit():
            with suppress(InvalidInput):
                return numbers.count(cell.strip(" #"), name)
    return None


def awaits_hash(route: Route, setting: Setting, rows: Sequence[NumberedRow]) -> bool:
    """Whether some of these numbered games need a hash that a later row of the file may hold."""
    names = {s.seeds.shared.secret for s in route.specs if s.seeds.shared and s.seeds.link}
    return setting.walks.given is None and any(
        is_blank(cells.get(name)) and game_number(cells, setting.numbers) is not None
        for name in names
        if setting.rule is None or setting.has(name)
        for _, cells in rows
        if "client_seed" not in cells
    )


class SharedRounds:
    """One file's shared rounds under one spec."""

    def __init__(
        self,
        game: Game,
        shared: Shared,
        setting: Setting,
        route: Route | None,
        findings: Findings,
        gives_outcome: Callable[[Cells], bool | None],
        examine: Callable[[int, Cells], Bet | None],
    ) -> None:
        """`gives_outcome` is None for a row whose outcome cannot be compared."""
        self._shared, self._setting, self._route, self._findings = shared, setting, route, findings
        self._gives_outcome, self._examine, self._spec_id = gives_outcome, examine, game.spec.id
        self._last_round: tuple[Any, ...] = ()
        self._chain: Chain | None = None
        self._gaps: GapFinder | None = None
        self._source: WalkedChain | None = None
        """The chain from which games without a hash get theirs."""
        self._is_trusted: dict[str, bool] = {}
        """For the games of each salt, whether they are seen to be that chain's."""
        self._given: WalkedChain | None = None
        self._without_hash = self._of_other_salt = self._changes_of_salt = 0
        self._salts = [None, *dict.fromkeys(gap.salt for gap in shared.uncovered if gap.salt)]
        """The spec's salts, the one of the last row first. None is the default."""

    def _game(self, cells: Cells) -> ChainGame:
        found = cells.get(self._shared.secret)
        if not (isinstance(found, str) and _IS_HASH(found)):
            found = None
        elif self._shared.link != "text":
            found = found.lower()
        salt = str(cells.get(self._shared.salt) or "")
        is_known = salt == self._shared.default_salt
        return ChainGame(found, "" if is_known else salt, game_number(cells, self._setting.numbers))

    def _begin(self) -> Chain:
        shared, setting, walks = self._shared, self._setting, self._setting.walks
        games = list(map(self._game, setting.sample))
        specs = self._route.specs if self._route else ()
        candidates = [each.seeds.shared for each in specs if each.seeds.shared]
        if any(each.number is not None for each in games):
            self._given = walks.given_chain(shared, candidates)
        chain = Chain(shared, walks, games, self._given)
        self._source = chain.walked or self._given
        latest = [(g.number, g.hash) for g in games if g.hash and g.number is not None]
        if self._source is None and latest:
            self._source = walks.chain_from(shared.link or "", *max(latest))
        elif chain.walked and latest:
            self._is_trusted[chain.salt] = True
            if any(each.hash is None for each in games):
                for number, game_hash in sorted(latest, reverse=True)[:_ROWS_TRIED]:
                    if chain.walked.links_needed(number) > MOST_LINKS:
                        continue
                    if chain.walked.holds(number, game_hash):
                        break
        if shared.uncovered:
            tests = (partial(self._is_confirmed, cells) for cells in setting.sample)
            self._gaps = GapFinder(shared, list(zip(games, tests, strict=True)))
        return chain

    def _is_confirmed(self, cells: Cells) -> bool:
        return bool(self._gives_outcome(self._with_hash(cells)))

    def prepare(self, rows: Sequence[NumberedRow]) -> Sequence[NumberedRow]:
        """The next rows, with the hashes that follow from a later one, and their time's salt."""
        if not self._shared.link:
            return rows
        self._chain = self._chain or self._begin()
        name = self._shared.secret
        if not all(type(cell := row[1].get(name)) is str and len(cell) == 64 for row in rows):
            rows = [(number, self._with_trusted_hash(cells)) for number, cells in rows]
        return list(self._salted(rows)) if len(self._salts) > 1 else rows

    def for_fitting(self, rows: Sequence[NumberedRow]) -> list[NumberedRow]:
        """Those of the rows that the spec covers, with their hashes."""
        filled = [(number, self._with_trusted_hash(cells)) for number, cells in rows]
        return [row for row in filled if (bet := self._examine(*row)) and bet.is_recomputed]

    def _with_hash(self, cells: Cells) -> Cells:
        source, name = self._source, self._shared.secret
        if source is None or not is_blank(cells.get(name)):
            return cells
        number = game_number(cells, self._setting.numbers)
        if number is None or number > source.top or source.links_needed(number) > MOST_LINKS:
            return cells
        return cells | {name: source.hash_of(number), _DERIVED: True}

    def _with_trusted_hash(self, cells: Cells) -> Cells:
        if not is_blank(cells.get(self._shared.secret)):
            return cells
        filled = self._with_hash(cells)
        if filled is cells:
            self._without_hash += game_number(cells, self._setting.numbers) is not None
            return cells
        salt = self._game(cells).salt
        if salt not in self._is_trusted:
            self._is_trusted[salt] = self._are_of_source(salt, cells)
        if not self._is_trusted[salt]:
            return cells
        if self._chain and self._chain.walked is None:
            self._chain.walked, self._chain.salt = self._source, salt
        return filled

    def _are_of_source(self, salt: str, first: Cells) -> bool:
        """Whether the games of a salt are the source's. A hash that fits nothing accuses nobody."""
        alike = [c for c in self._setting.sample if self._game(c)[:2] == (None, salt)] or [first]
        source = self._source
        alike = [c for c in alike if source and (self._game(c).number or 0) <= source.top]
        tried = list(map(self._with_hash, alike[:: len(alike) // _ROWS_TRIED + 1]))
        verdicts = [v for cells in tried if (v := self._fits_some_salt(cells)) is not None]
        if verdicts:
            return sum(verdicts) >= min(OUTCOMES_THAT_CONFIRM, len(verdicts) // 2 + 1)
        walks = self._setting.walks
        is_placed = source is not None and not salt and walks.reaches_end(self._shared, source)
        if is_placed and self._setting.rule:  # its format says that the numbers are the games'
            return True
        rows, name = list(map(self._with_hash, alike)), self._shared.secret
        wrong = self._count_wrong(rows)
        if is_placed:
            return wrong <= max(1, len(rows) // 10)
        # Bets that nearly always end alike fit any hash, so most must fail on each other's games.
        swapped = [a | {name: b.get(name)} for a, b in pairwise(rows)] if wrong else []
        return wrong <= min(len(rows) // 50, self._count_wrong(swapped) // _REFUTED_FOR_EACH_WRONG)

    def _count_wrong(self, rows: Sequence[Cells]) -> int:
        bets = (self._examine(0, cells) for cells in rows)
        return sum(bool(each and each.wrong) for each in bets)

    def _fits_some_salt(self, cells: Cells) -> bool | None:
        verdicts = [self._gives_outcome(self._with_salt(cells, each)) for each in self._salts]
        return any(verdicts) or verdicts[0]

    def _with_salt(self, cells: Cells, salt: str | None) -> Cells:
        name = self._shared.salt
        return cells | {name: salt} if salt and is_blank(cells.get(name)) else cells

    def _salted(self, rows: Sequence[NumberedRow]) -> Iterator[NumberedRow]:
        """A salt holds until a row fits only another that the chain has had. That is seldom."""
        salts = self._salts

        def fits(cells: Cells, salt: str | None) -> bool | None:
            return self._gives_outcome(self._with_salt(cells, salt))

        is_settled = all(fits(cells, salts[0]) for _, cells in (*rows[:2], *rows[-2:]))
        for number, cells in rows:
            may_change = not is_settled and self._changes_of_salt <= _MOST_CHANGES_OF_SALT
            if may_change and fits(cells, salts[0]) is False:
                for at, salt in enumerate(salts):
                    if at and fits(cells, salt):
                        salts.insert(0, salts.pop(at))
                        self._changes_of_salt += 1
                        break
            yield number, self._with_salt(cells, salts[0])

    def why_uncovered(self, bet: Bet, is_confirmed: bool) -> str | None:
        """Why the spec does not hold for the bet's game, if it does not."""
        if not (self._chain and self._gaps):
            return None
        # Many specs are tried on a file, so a walk needs some sign that this is the right one.
        has_sign = self._chain.is_seen or self._findings.right_bets > 1
        is_judging = self._route is not None and (self._route.is_stated or has_sign)
        may_walk = is_judging and bet.findings is self._findings
        game = self._game(bet.cells)
        return self._gaps.why_uncovered(game, is_confirmed=is_confirmed, may_walk=may_walk)

    def check(self, bet: Bet, seeding: Seeding, ledger: Ledger) -> None:
        name, usual = seeding.salt_field.name, seeding.salt_field.default
        game, gap = self._game(bet.cells), None
        if game.number is not None and self._shared.uncovered:
            gap = gap_at(self._shared, game.number, usual)
        is_covered = gap is None or gap.is_of_salt
        if self._chain and game.number is not None and _DERIVED in bet.cells:
            self._chain.numbers.add(game.number)
        elif self._chain and (is_covered or bet.is_recomputed or self._chain.walked):
            on_chain = game._replace(salt="") if game.salt and game.salt in self._salts else game
            self._chain.check(bet, on_chain, is_covered=is_covered)
        if usual is not None and seeding.salt != usual and seeding.secret:
            self._of_other_salt += seeding.salt in self._salts
            if gap is None or gap.salt != seeding.salt:
                self._findings.overrides[name] += 1
                self._findings.remark(bet.number, f"the {name} is not the one that the spec has")
        if seeding.cells == self._last_round and seeding.secret:
            for account in ledger.accounts.values():
                account.why_no_chance = _SAME_ROUND
        self._last_round = seeding.cells

    def is_own_chain(self) -> bool:
        """Whether the games are shown to be on the spec's published chain, or it has no chain."""
        return self._chain is None or self._chain.is_published()

    def finish(self) -> None:
        """Adds what holds for the rounds as a whole, once this spec is chosen for them."""
        if self._chain is None:
            return
        findings = self._findings
        findings.history += self._chain.finish(findings, are_bets=self._setting.has("stake"))
        findings.history += self._on_hashes()
        has = self._setting.has
        if has("multiplier") and not (has("outcome") or has("target") or has("ending")):
            text = "its multipliers are taken for those of bets, which have no targets"
            to_get = "them read as the games' points, if they are, with --map outcome=multiplier"
            findings.history.append(HistoryFinding("no-points", Severity.NOTE, text, None, to_get))
        if self._of_other_salt:
            salts = " or ".join(filter(None, self._salts))
            rows = counted(self._of_other_salt, "row")
            text = f"the chain's other salt, {salts}, is that of {rows}"
            findings.history.append(HistoryFinding("other-salt", Severity.NOTE, text))

    def _on_hashes(self) -> Iterator[HistoryFinding]:
        walks, shared = self._setting.walks, self._shared
        later = "the hash of a later game of the chain, for --game-hash NUMBER:HASH"
        is_numbered = any(self._game(cells).number is not None for cells in self._setting.sample)
        walks.is_given_used |= is_numbered or shared.end is not None
        if walks.given and is_numbered and self._given is None:
            why = f"it does not reach the published end of {self._spec_id} in {MOST_LINKS:,} links"
            why = why if shared.end else f"{self._spec_id} has no published end"
            text = f"the number of the hash of --game-hash is not known, as {why}"
            to_get = "the number of that hash's game, for --game-hash NUMBER:HASH"
            yield HistoryFinding("game-hash", Severity.INCOMPLETE, text, None, to_get)
        elif not all(self._is_trusted.values()) or self._is_given_refuted():
            whose = "--game-hash" if self._given else "the latest game"
            text = (
                f"the games do not follow from the hash of {whose} under {self._spec_id}, so it "
                "may be of another chain, or the numbers may not be the games'"
            )
            yield HistoryFinding("game-hash", Severity.INCOMPLETE, text, None, later)
        elif self._without_hash:
            text = "no hash is known of some numbered games, or of any game after them"
            yield HistoryFinding("hash-lacking", Severity.NOTE, text, None, later)

    def _is_given_refuted(self) -> bool:
        """Whether the file's own numbered hashes are on another chain than the one given."""
        walked, given = self._chain and self._chain.walked, self._given
        if not (walked and given) or walked is given or walked.links_needed(given.top) > MOST_LINKS:
            return False
        return not walked.holds(given.top, given.hash_of(given.top))
