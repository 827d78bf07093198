"""Whether the hashes of a file's shared rounds follow one another on a chain."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from oracle._audit.bet import Bet
from oracle._audit.reading.plain import Cells
from oracle._rules.source.chain import walk

_FARTHEST_NUMBERED = 1_000_000
_FARTHEST_UNNUMBERED = 100
_SPARE_LINKS = 5_000_000
_ROWS_TRIED = 20


class ChainGame(NamedTuple):
    hash: str
    salt: str
    number: int | None


class Chain:
    """Each row is held against the last that was on the chain, or else the one before it."""

    def __init__(self, link: str, secret: str, salt: str, sample: Sequence[Cells]) -> None:
        self._link, self._secret, self._salt = link, secret, salt
        self._spare = _SPARE_LINKS
        self._anchor: ChainGame | None = None
        self._last: ChainGame | None = None
        games = [game for cells in sample[:_ROWS_TRIED] if (game := self.game(cells))]
        pairs = [*pairwise(games), *zip(games, games[2:], strict=False)]
        # A column of numbers counts the games only if it is seen to.
        self._are_numbered = any(self._by_number(a, b) for a, b in pairs if a.hash != b.hash)
        self._first = next(
            (a for a in games if any(self._joins(a, b) for b in games[:3] if b.hash != a.hash)),
            None,
        )
        """The first row that is seen to be on the chain; those before it may be forged."""

    @property
    def is_seen(self) -> bool:
        """Whether some of the file's first rows are linked as this chain's are."""
        return self._first is not None

    def game(self, cells: Cells) -> ChainGame | None:
        """The game of a row, if it has a hash."""
        numbers = (cells.get(name) for name in ("game_number", "game", "nonce"))
        texts = (str(each) for each in numbers if each is not None)
        number = next((int(each) for each in texts if each.isdecimal() and len(each) < 20), None)
        found = cells.get(self._secret)
        if not isinstance(found, str) or len(found) != 64 or found.strip("0123456789abcdefABCDEF"):
            return None
        text = found if self._link == "text" else found.lower()
        return ChainGame(text, str(cells.get(self._salt) or ""), number)

    def check(self, bet: Bet) -> None:
        game = self.game(bet.cells)
        if game is None:
            return
        name, findings, last = self._secret, bet.findings, self._last
        earlier = [e for e in dict.fromkeys((self._anchor or self._first, last)) if e]
        earlier = [each for each in earlier if each.salt == game.salt]
        self._last, self._spare = game, self._spare + 2 * _FARTHEST_UNNUMBERED
        if any(self._joins(each, game) for each in earlier):
            self._anchor = game
            findings.right[name] += 1
        elif earlier and self._are_numbered and self._by_number(earlier[0], game) is False:
            other = earlier[0]
            steps = (other.number or 0) - (game.number or 0)
            right = f"a hash that leads to {other.hash} in {-steps:,} link(s)"
            right = walk(self._link, other.hash, steps)[0] if steps >= 0 else right
            bet.mismatch(name, game.hash, right, f"it is not on the chain of game {other.number}")
        else:
            findings.cannot_check(bet.number, name, "no row near it is on the same chain")

    def _joins(self, a: ChainGame, b: ChainGame) -> bool:
        if self._are_numbered and a.number is not None and b.number is not None:
            return bool(self._by_number(a, b))
        return a.hash == b.hash or any(
            walk(self._link, later.hash, most, earlier.hash)[0] == earlier.hash
            for most in (1, _FARTHEST_UNNUMBERED)
            for later, earlier in ((a, b), (b, a))
        )

    def _by_number(self, a: ChainGame, b: ChainGame) -> bool | None:
        """None if the two are too far apart to tell."""
        if a.number is None or b.number is None:
            return None
        earlier, later = (a, b) if a.number < b.number else (b, a)
        steps = abs(a.number - b.number)
        if steps > min(_FARTHEST_NUMBERED, self._spare):
            return None
        self._spare -= steps
        return walk(self._link, later.hash, steps)[0] == earlier.hash
