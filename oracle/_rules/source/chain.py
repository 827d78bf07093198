"""Hash chains: SHA-256 of a game's hash is the hash of the game before it."""

from binascii import hexlify
from collections.abc import Callable
from hashlib import sha256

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
