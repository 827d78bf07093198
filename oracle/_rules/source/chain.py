"""Hash chains: SHA-256 of a game's hash is the hash of the game before it."""

from binascii import hexlify
from collections.abc import Callable, Iterator, Sequence
from hashlib import sha256

from oracle._rules.source.scheme import ChainGap, Shared

_LINKS_PER_REPORT = 100_000


def walk(
    link: str,
    game_hash: str,
    most: int,
    end: str | None = None,
    advance: Callable[[int], None] = lambda _: None,
) -> tuple[str, int]:
    """The hash that `most` links lead to, or `end` if that comes first; and the links taken."""
    as_bytes, run = (str.encode, _over_text) if link == "text" else (bytes.fromhex, _over_bytes)
    value, goal, links = as_bytes(game_hash), None if end is None else as_bytes(end), 0
    while links < most and value != goal:
        value, taken = run(value, min(most - links, _LINKS_PER_REPORT), goal)
        links += taken
        advance(taken)
    return value.decode() if link == "text" else value.hex(), links


def hashes(link: str, game_hash: str) -> Iterator[str]:
    """This hash, and then that of each game before it."""
    as_bytes = str.encode if link == "text" else bytes.fromhex
    while True:
        yield game_hash
        game_hash = sha256(as_bytes(game_hash)).hexdigest()


def game_number(shared: Shared, links: int) -> int:
    """The number of the game that is so many links from the published end."""
    return shared.first_game + links - 1


def gap_at(shared: Shared, number: int, salt: str | None) -> ChainGap | None:
    """The gap that keeps the spec from giving this game's outcome under this salt, if any."""
    for gap in shared.uncovered:
        is_inside = gap.first <= number and (gap.last is None or number <= gap.last)
        if is_inside and (salt == shared.default_salt or not gap.is_of_salt):
            return gap
    return None


def links_to_last_gap(shared: Shared) -> int:
    """The longest walk to the end that starts in a gap. A gap that never ends is left out."""
    lasts = (gap.last for gap in shared.uncovered if gap.last is not None and shared.end)
    return max((0, *(last - shared.first_game + 1 for last in lasts)))


def assumed_cover(gaps: Sequence[ChainGap]) -> str:
    """What an outcome rests on when nothing says where on the chain its game lies."""
    listed = "; nor ".join(map(str, gaps))
    return f"The outcome assumes a game that the spec covers. It does not cover {listed}."


# Two loops, because a call for each link would cost a fifth of the time.
def _over_text(value: bytes, links: int, goal: bytes | None) -> tuple[bytes, int]:
    for taken in range(1, links + 1):
        value = hexlify(sha256(value).digest())
        if value == goal:
            return value, taken
    return value, links


def _over_bytes(value: bytes, links: int, goal: bytes | None) -> tuple[bytes, int]:
    for taken in range(1, links + 1):
        value = sha256(value).digest()
        if value == goal:
            return value, taken
    return value, links
