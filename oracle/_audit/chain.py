"""Whether the hashes of a file's shared rounds follow one another on a chain, down to its end."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from oracle._audit.bet import Bet
from oracle._audit.chain_walks import MOST_LINKS, WalkedChain, Walks
from oracle._audit.findings import Findings, HistoryFinding, Severity
from oracle._core.errors import counted
from oracle._rules.source.chain import walk
from oracle._rules.source.scheme import Shared

_FARTHEST_UNNUMBERED = 100
_NEAR = 1_000
_LINKS_TO_FIND_ANCHOR = 1_000_000
_SPARE_LINKS = 5_000_000
"""The walks that rows which turn out to be off the chain may use up in one file."""
_MOST_STRETCHES_PLACED = 1_000
_UNLINKED = "no row near it is on the same chain"


class ChainGame(NamedTuple):
    hash: str | None
    salt: str
    number: int | None


@dataclass(eq=False)
class LinkedRows:
    """Rows whose hashes are linked, where no numbers say how. Places count from its first row's."""

    first_row: int
    first_hash: str
    places: set[int]
    last_hash: str
    last_place: int = 0
    rows: int = 1


def linked_by_number(walks: Walks, link: str, games: Sequence[ChainGame]) -> list[ChainGame] | None:
    """The games that lead to an earlier one in as many links as their numbers say, in order.

    None if no two could be compared.
    """
    ordered = sorted({(g.number, g.hash, g) for g in games if g.hash and g.number is not None})
    pairs = [*pairwise(ordered), *zip(ordered, ordered[2:], strict=False)]
    held: set[tuple[int, ChainGame]] = set()
    spent = 0
    for (low, earlier, _), (high, later, game) in sorted(pairs, key=lambda p: p[1][0] - p[0][0]):
        links = high - low
        if (held and links > _NEAR) or spent + links > _LINKS_TO_FIND_ANCHOR:
            break
        spent += links
        if links > _NEAR:
            reached = walks.chain_from(link, high, later).hash_of(low)
        else:
            reached = walk(link, later, links)[0]
        if links and reached == earlier:
            held.add((high, game))
    return [game for _, game in sorted(held)] if spent else None


class Chain:
    """Numbered rows are held against one walk. Others are held against the rows before them."""

    def __init__(
        self, shared: Shared, walks: Walks, sample: Sequence[ChainGame], given: WalkedChain | None
    ) -> None:
        self._shared, self._walks, self._link = shared, walks, shared.link or ""
        self._spare = _SPARE_LINKS
        self.numbers: set[int] = set()
        """The games of the rows that are on the walked chain."""
        self._direction = 1
        self._stretches: list[LinkedRows] = []
        self._recent: list[LinkedRows] = []
        """The last stretch that had a link, and the last that was begun."""
        self.salt = ""
        self.walked: WalkedChain | None = None
        """The chain that the file's numbers count the games of, if they are seen to."""
        self._are_numbers_refuted = False
        hashed = [each for each in sample if each.hash]
        if given and (found := next((g for g in hashed if is_on(given, g)), None)):
            self.walked, self.salt = given, found.salt
        elif linked := linked_by_number(walks, self._link, hashed):
            # The middle one is on the chain of most rows, if another chain's rows stand among them.
            game_hash, self.salt, number = linked[len(linked) // 2]
            self.walked = walks.chain_from(self._link, number or 0, game_hash or "")
        else:
            self._are_numbers_refuted = linked is not None
        first = [each.hash or "" for each in hashed[:4]]
        self.is_seen = self.walked is not None or any(self._links(*two) for two in pairwise(first))
        """Whether some of the file's first rows are linked as this chain's are."""

    def check(self, bet: Bet, game: ChainGame, *, is_covered: bool) -> None:
        """A game that the spec does not cover, or with another salt, may be on another chain."""
        name, walked, number = self._shared.secret, self.walked, game.number
        if game.hash is None:
            return
        if walked is None or number is None:
            self._follow(bet, game.hash)
            return
        links = walked.links_needed(number)
        if links > min(MOST_LINKS, self._spare + _NEAR):
            self._follow(bet, game.hash)
        elif walked.holds(number, game.hash):
            self.numbers.add(number)
            bet.findings.right[name] += 1
        else:
            self._spare = max(0, self._spare - links)
            if is_covered and game.salt == self.salt:
                self._accuse(bet, walked, number, game.hash)
            else:
                self._follow(bet, game.hash)

    def _accuse(self, bet: Bet, walked: WalkedChain, number: int, game_hash: str) -> None:
        top = walked.top
        if number <= top:
            right = walked.hash_of(number)
        else:
            right = f"a hash that leads to {walked.hash_of(top)} in {counted(number - top, 'link')}"
        bet.mismatch(self._shared.secret, game_hash, right, f"it is not on the chain of game {top}")

    def _follow(self, bet: Bet, game_hash: str) -> None:
        for stretch in reversed(self._recent):
            if (links := self._links(game_hash, stretch.last_hash)) is not None:
                stretch.last_hash, stretch.last_place = game_hash, stretch.last_place + links
                stretch.places.add(stretch.last_place)
                stretch.rows += 1
                if links:
                    self._recent = [stretch]
                return
        self._stretches.append(LinkedRows(bet.number, game_hash, {0}, game_hash))
        self._recent = [*self._recent[:1], self._stretches[-1]]
        if len(self._recent) > 1 and len(self._recent[0].places) == 1 and len(self._stretches) > 2:
            self._recent[0] = self._stretches[-2]

    def _links(self, game_hash: str, other: str) -> int | None:
        """How many games later than the other it is, if they are near."""
        for most in (1, _FARTHEST_UNNUMBERED):
            for sign in (self._direction, -self._direction):
                later, earlier = (game_hash, other) if sign > 0 else (other, game_hash)
                reached, links = walk(self._link, later, most, earlier)
                if reached == earlier:
                    self._direction = sign
                    return sign * links
        return None

    def _reaches_end(self) -> bool:
        """Whether the numbered games are shown to be those of the spec's own chain."""
        return self.walked is not None and self._walks.reaches_end(self._shared, self.walked)

    def is_published(self) -> bool:
        """Whether most of the games, numbered or not, are shown to be on the spec's own chain."""
        if not self._shared.end:
            return False
        if self.numbers:
            return self._is_walk_placed()
        longest = max(self._stretches, key=lambda each: len(each.places), default=None)
        reach = self._walks.reach
        return bool(longest and self._walks.place(self._shared, longest.first_hash, reach))

    def finish(self, findings: Findings, *, are_bets: bool) -> Iterator[HistoryFinding]:
        """Counts the rows that were held by no number, and says what holds of the whole."""
        shared, stretches = self._shared, self._stretches
        unplaced = self._unplaced(may_walk=not findings.wrong)
        lone = [each for each in unplaced if len(each.places) == 1]
        for each in lone:
            for _ in range(each.rows):
                findings.cannot_check(each.first_row, shared.secret, _UNLINKED)
        if linked := sum(each.rows for each in stretches) - sum(each.rows for each in lone):
            findings.right[shared.secret] += linked
        if self._are_numbers_refuted and stretches and len(lone) == len(stretches):
            text = (
                "no link of the chain holds between its games, whose numbers may not be the games'"
            )
            yield HistoryFinding("chain-unlinked", Severity.INCOMPLETE, text)
        elif shared.end and (unplaced or not (findings.wrong or self._is_walk_placed())):
            yield self._end_not_reached()
        elif lone and (len(stretches) > 1 or self.numbers):
            text = f"the hash of {counted(len(lone), 'game')} is linked to no other"
            yield HistoryFinding("chain-unlinked", Severity.OPEN, text, None, "the games' numbers")
        spans = [self.numbers, *(each.places for each in stretches)]
        missing = sum(max(each) - min(each) + 1 - len(each) for each in spans if each)
        if missing and not are_bets:
            are = "is" if missing == 1 else "are"
            text = f"{counted(missing, 'game')} of the chain between its rows {are} missing"
            yield HistoryFinding("games-missing", Severity.SUSPICIOUS, text)

    def _is_walk_placed(self) -> bool:
        """Numbers that count the games may still start elsewhere than the spec's do."""
        if self.walked is None or not self.numbers or self._reaches_end():
            return True
        earliest = self.walked.hash_of(min(self.numbers))
        return self._walks.place(self._shared, earliest, self._walks.reach) is not None

    def _unplaced(self, *, may_walk: bool) -> list[LinkedRows]:
        """The stretches that are not shown to reach the published end."""
        if not self._shared.end:
            return self._stretches
        if self.numbers and may_walk:
            self._reaches_end()  # so that the walks below can stop at its landmarks
        longest_first = sorted(self._stretches, key=lambda each: -len(each.places))
        reach = self._walks.reach if may_walk else 0
        placed: set[LinkedRows] = set()
        for each in longest_first[:_MOST_STRETCHES_PLACED]:
            if self._walks.place(self._shared, each.first_hash, reach):
                placed.add(each)
            else:
                reach = 0  # a hash that is on no chain takes the longest walk, so one is enough
        return [each for each in self._stretches if each not in placed]

    def _end_not_reached(self) -> HistoryFinding:
        text = "its hashes are not shown to reach the chain's published end, so they may be made up"
        to_get = "a hash that the site shows, with its game's number, for --game-hash NUMBER:HASH"
        if self._walks.reach < MOST_LINKS:
            to_get += f"; or add --require, which walks up to {MOST_LINKS:,} links"
        return HistoryFinding("chain-end", Severity.OPEN, text, None, to_get)


def is_on(chain: WalkedChain, game: ChainGame) -> bool:
    """Whether the game is no later than the chain's top, and has the hash of its number."""
    if game.number is None or game.number > chain.top:
        return False
    return chain.links_needed(game.number) <= MOST_LINKS and chain.hash_of(game.number) == game.hash
