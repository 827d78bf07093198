"""Which of a file's games lie on a stretch of their chain that the spec does not cover."""

from collections.abc import Callable, Sequence
from itertools import islice

from oracle._audit.chain import ChainGame
from oracle._rules.source import chain
from oracle._rules.source.scheme import Shared

_ROWS_TRIED = 20
_LINKS_PER_LANDMARK = 1_000
_WHOLE_WALKS = 2
"""A hash that is on no chain takes a whole walk, so only so many are tried in one file."""


class GapFinder:
    """A game's place is known by its number, or else by a walk to the chain's published end."""

    def __init__(
        self, shared: Shared, sample: Sequence[tuple[ChainGame, Callable[[], bool]]]
    ) -> None:
        """The sample has some of the file's games, each with a test of its recorded outcome."""
        self._shared = shared
        self._reach = chain.links_to_last_gap(shared)
        self._walks_left = _WHOLE_WALKS
        self._landmarks = {shared.end or "": 0}
        """Hashes along the walks so far, each with its links to the end."""
        self._nearby: dict[str, int] = {}
        in_gaps = (is_right for game, is_right in sample if self._by_number(game))
        verdicts = [is_right() for is_right in islice(in_gaps, _ROWS_TRIED)]
        # Rules that do not hold cannot give most outcomes, so such numbers are not the games'.
        self._trusts_numbers = 2 * sum(verdicts) <= len(verdicts)
        self._is_near_gap = bool(self._reach) and not all(test() for _, test in sample[:3])

    def why_uncovered(self, game: ChainGame, *, is_confirmed: bool, may_walk: bool) -> str | None:
        """Walking is slow, so a game whose outcome is confirmed is looked for only near a gap."""
        if self._trusts_numbers and (why := self._by_number(game)):
            return why
        if not (may_walk and self._reach and game.hash) or (is_confirmed and not self._is_near_gap):
            return None
        links = self._links_to_end(game.hash)
        number = None if links is None else chain.game_number(self._shared, links)
        why = self._by_number(game._replace(number=number))
        self._is_near_gap = why is not None
        return why

    def _by_number(self, game: ChainGame) -> str | None:
        if game.number is None:
            return None
        gap = chain.gap_at(self._shared, game.number, game.salt or self._shared.default_salt)
        return f"the spec does not cover {gap}" if gap else None

    def _links_to_end(self, game_hash: str) -> int | None:
        """None if the end is further away than the last gap, or if the allowance is used up."""
        if game_hash in self._nearby:
            return self._nearby[game_hash]
        if not self._walks_left and len(self._landmarks) == 1:
            return None
        most = self._reach if self._walks_left else _LINKS_PER_LANDMARK
        recent: list[str] = []
        passed: dict[str, int] = {}
        for taken, earlier in enumerate(chain.hashes(self._shared.link or "", game_hash)):
            rest = self._landmarks.get(earlier, self._nearby.get(earlier))
            if rest is not None:
                self._landmarks |= {each: rest + taken - at for each, at in passed.items()}
                self._nearby = {each: rest + taken - at for at, each in enumerate(recent)}
                return rest + taken
            if taken == most:
                break
            if taken % _LINKS_PER_LANDMARK == 0:
                passed[earlier] = taken
            if taken < _LINKS_PER_LANDMARK:
                recent.append(earlier)
        self._walks_left = max(self._walks_left - 1, 0)
        return None
