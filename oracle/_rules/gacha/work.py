"""The work that a banner may take. It is counted in steps, so no result depends on the clock.

Each stage of a computation prices itself from the sizes of its inputs before it starts, and is
refused if the allowance cannot pay. A step is about a microsecond of one core.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from math import isqrt
from typing import TypeVar

from oracle._core.errors import TooLarge

MAX_STEPS = 7_000_000
_ENDLESS = 2**62

T = TypeVar("T")


def too_large(reason: str) -> TooLarge:
    return TooLarge(f"the banner is too large to solve: {reason}")


class Allowance:
    """The steps that the work within a `with` may take. They count towards any outer one too."""

    def __init__(self, steps: int = MAX_STEPS) -> None:
        self.left = steps

    def __enter__(self) -> "Allowance":
        self._outer = _CURRENT.get()
        if self._outer:
            self.left = min(self.left, self._outer.left)
        self._at_first, self._token = self.left, _CURRENT.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        _CURRENT.reset(self._token)
        if self._outer:
            self._outer.left -= self._at_first - self.left


_CURRENT: ContextVar[Allowance | None] = ContextVar("allowance", default=None)
_FORGETTERS: list[Callable[[], None]] = []


def kept(make: Callable[..., T], most: int) -> Callable[..., T]:
    """A cache of objects that store work as they do it. A refused question empties it."""
    cached = lru_cache(most)(make)
    _FORGETTERS.append(cached.cache_clear)
    return cached


@contextmanager
def one_question(steps: int = MAX_STEPS) -> Iterator[None]:
    """An allowance whose work is forgotten if it runs out, so that a second try is no cheaper."""
    is_whole_job = _CURRENT.get() is None
    try:
        with Allowance(steps):
            yield
    except TooLarge:
        if is_whole_job:
            for forget in _FORGETTERS:
                forget()
        raise


def spend(steps: int, task: str) -> None:
    """Pays for a task that is about to start, or refuses it."""
    if allowance := _CURRENT.get():
        if steps > allowance.left:
            raise too_large(f"{task} takes more work than one question is allowed")
        allowance.left -= steps


@contextmanager
def long_job() -> Iterator[None]:
    """Work that no allowance pays for, since the user chose its size."""
    token = _CURRENT.set(None)
    try:
        yield
    finally:
        _CURRENT.reset(token)


@contextmanager
def counted(report: Callable[[int], None]) -> Iterator[None]:
    """Work whose steps are reported at its end. Each question keeps its own limit."""
    try:
        with Allowance(_ENDLESS) as allowance:
            yield
    finally:
        report(_ENDLESS - allowance.left)


def multiplying(a_bits: int, b_bits: int) -> int:
    """The steps in which Python multiplies two integers. Long ones go by Karatsuba's method."""
    shorter, longer = (a_bits, b_bits) if a_bits < b_bits else (b_bits, a_bits)
    return longer * min(shorter + 30, isqrt(4_000 * shorter)) // 700_000


def dividing(bits: int) -> int:
    """The steps in which Python reduces a fraction of this size, or writes it as a decimal."""
    return bits // 100 + bits * bits // 500_000
