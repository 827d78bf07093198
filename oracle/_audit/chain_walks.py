"""Walks along hash chains, each made once for all the rows and files of an audit."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from oracle._core.errors import InvalidInput, quote
from oracle._core.numbers import read_count
from oracle._rules.fields import read_hash
from oracle._rules.source.chain import hashes, walk
from oracle._rules.source.scheme import Shared

MOST_LINKS = 20_000_000
UNASKED_LINKS = 2_000_000
"""How far a hash without a number is walked towards the end, unless the user asks for more."""
_LINKS_PER_LANDMARK = 256
_FIRST_STAGE = 1_000


class GivenHash(NamedTuple):
    hash: str
    number: int | None


def read_given_hash(text: str) -> GivenHash:
    number, has_number, digits = text.strip().rpartition(":")
    found = read_hash(digits.strip().removeprefix("0x"), "the HASH of --game-hash").hex()
    if not has_number:
        return GivenHash(found, None)
    if not re.fullmatch(r"#?[0-9]+|#?[0-9]{1,3}([,._ ][0-9]{3})+", number.strip()):
        raise InvalidInput(f"--game-hash takes [NUMBER:]HASH, and {quote(number)} is no number")
    return GivenHash(found, read_count(re.sub("[^0-9]", "", number), "NUMBER", 0, 10**18))


class WalkedChain:
    """A stretch of one chain, whose hashes are found from the landmarks that its walks left."""

    def __init__(self, link: str, number: int, game_hash: str) -> None:
        self.link = link
        self._numbers, self._hashes = [number], [game_hash]
        """The landmarks, from the earliest game to the latest."""
        self._block: list[str] = []
        self._block_top = number

    @property
    def top(self) -> int:
        """The latest game that is known."""
        return self._numbers[-1]

    def links_needed(self, number: int) -> int:
        """How far the game lies from the stretch."""
        return max(number - self.top, self._numbers[0] - number, 0)

    def hash_of(self, number: int) -> str:
        """The game must be no later than the top."""
        if not 0 <= self._block_top - number < len(self._block):
            self._descend(number)
            at = bisect_left(self._numbers, number)
            self._block_top = self._numbers[at]
            below = self._numbers[at - 1] if at else number - 1
            self._block = list(islice(hashes(self.link, self._hashes[at]), self._block_top - below))
        return self._block[self._block_top - number]

    def holds(self, number: int, game_hash: str) -> bool:
        """Whether this game has this hash. A later game that does becomes the top."""
        if number <= self.top:
            return self.hash_of(number) == game_hash
        later = WalkedChain(self.link, number, game_hash)
        later._descend(self.top, is_exact=True)
        if later._hashes[0] != self._hashes[-1]:
            return False
        # Rows that come one game at a time must not each leave a landmark.
        is_near = len(self._numbers) > 1
        if is_near and later._numbers[1] - self._numbers[-2] <= _LINKS_PER_LANDMARK:
            del self._numbers[-1], self._hashes[-1]
        self._numbers += later._numbers[1:]
        self._hashes += later._hashes[1:]
        return True

    def _descend(self, number: int, *, is_exact: bool = False) -> None:
        at, game_hash, numbers, found = self._numbers[0], self._hashes[0], [], []
        while at > number:
            links = min(at - number, _LINKS_PER_LANDMARK) if is_exact else _LINKS_PER_LANDMARK
            at, game_hash = at - links, walk(self.link, game_hash, links)[0]
            numbers.append(at)
            found.append(game_hash)
        self._numbers[:0], self._hashes[:0] = numbers[::-1], found[::-1]

    def number_of(self, game_hash: str, most_links: int) -> int | None:
        """The number of an earlier hash, looked for down to so many links below the top."""
        tail = islice(hashes(self.link, game_hash), _LINKS_PER_LANDMARK + 1)
        links = {each: at for at, each in enumerate(tail)}
        depth = min(most_links, self.top - self._numbers[0])
        while True:
            self._descend(self.top - depth - 1)
            for number, landmark in zip(self._numbers, self._hashes, strict=True):
                if landmark in links and number + links[landmark] <= self.top:
                    return number + links[landmark]
            if depth >= most_links:
                return None
            depth = min(most_links, depth + max(_FIRST_STAGE, depth // 8))

    def renumbered(self, shift: int) -> "WalkedChain":
        chain = WalkedChain(self.link, self.top + shift, self._hashes[-1])
        chain._numbers, chain._hashes = [each + shift for each in self._numbers], [*self._hashes]
        return chain

    def continue_with(self, earlier: "WalkedChain") -> None:
        """Takes over the landmarks of an earlier stretch, which this one has reached."""
        below = bisect_left(earlier._numbers, self._numbers[0])
        self._numbers[:0], self._hashes[:0] = earlier._numbers[:below], earlier._hashes[:below]


class Walks:
    """All the chains that one audit has walked, and the hash that the user gave."""

    def __init__(self, given: GivenHash | None = None, is_end_required: bool = False) -> None:
        self.given = given
        self.is_given_used = False
        self.reach = MOST_LINKS if is_end_required or given else UNASKED_LINKS
        self._chains: dict[tuple[str, int, str], WalkedChain] = {}
        self._ended: dict[Shared, WalkedChain] = {}
        """For each published end, the longest chain that is known to reach it."""
        self._placed: dict[tuple[Shared, ...], Shared | None] = {}

    def chain_from(self, link: str, number: int, game_hash: str) -> WalkedChain:
        key = link, number, game_hash
        if key not in self._chains:
            self._chains[key] = WalkedChain(link, number, game_hash)
        return self._chains[key]

    def reaches_end(self, shared: Shared, chain: WalkedChain) -> bool:
        """Whether the chain reaches the published end at the number that the spec gives it."""
        ended = self._ended.get(shared)
        if ended and ended.links_needed(chain.top) <= MOST_LINKS:
            return ended.holds(chain.top, chain.hash_of(chain.top))
        number = shared.first_game - 1
        if not shared.end or chain.top < number or chain.links_needed(number) > MOST_LINKS:
            return False
        if chain.hash_of(number) == shared.end:
            self._ended[shared] = chain
        return shared in self._ended and self._ended[shared] is chain

    def place(self, shared: Shared, game_hash: str, most_links: int) -> WalkedChain | None:
        """A chain that reaches the published end and has this hash, numbered as the games are."""
        ended, end = self._ended.get(shared), shared.end or ""
        if ended and ended.number_of(game_hash, 0) is not None:
            return ended
        number, goal = (
            (ended.top, ended.hash_of(ended.top)) if ended else (shared.first_game - 1, end)
        )
        chain = self.chain_from(shared.link or "", 0, game_hash)
        if (at := chain.number_of(goal, most_links)) is None:
            return None
        placed = chain.renumbered(number - at)
        if ended:
            placed.continue_with(ended)
        self._ended[shared] = placed
        return placed

    def given_chain(self, shared: Shared, candidates: Sequence[Shared]) -> WalkedChain | None:
        """The chain of the hash given. One without a number is walked to each candidate's end."""
        if self.given is None:
            return None
        game_hash, number = self.given
        if number is not None:
            return self.chain_from(shared.link or "", number, game_hash)
        ends = tuple(each for each in dict.fromkeys((*candidates, shared)) if each.end)
        if ends not in self._placed:
            self._placed[ends] = self._whose_end(game_hash, ends)
        found = self._placed[ends]
        is_same = found and (found.link, found.end) == (shared.link, shared.end)
        return self._ended[found] if found and is_same else None

    def _whose_end(self, game_hash: str, ends: Sequence[Shared]) -> Shared | None:
        """All are walked towards in stages, as a wrong one takes the longest walk that there is."""
        links = 0
        while links < MOST_LINKS:
            links = min(MOST_LINKS, links + max(_FIRST_STAGE, links // 4))
            for shared in ends:
                if self.place(shared, game_hash, links):
                    return shared
        return None
