"""What a solver can know about a stretch of pulls, and how such stretches combine."""

from typing import NamedTuple, Protocol, TypeVar

T = TypeVar("T")


class Wait(NamedTuple):
    """For each number of pulls in ascending order, the numerator of its chance."""

    chances: dict[int, int]
    denominator: int


class Algebra(Protocol[T]):
    def wait(self, wait: Wait) -> T: ...

    def either(self, a: T, b: T) -> T:
        """Two ways that exclude each other."""

    def then(self, a: T, b: T) -> T:
        """One stretch after the other."""

    def after_loops(self, loop: T, ways_out: list[T]) -> list[T]:
        """Each way out, after any number of turns round the loop."""


def repeated(algebra: Algebra[T], stretch: T, times: int) -> T:
    """That many such stretches in a row, for at least one."""
    result = stretch
    for bit in f"{times:b}"[1:]:
        result = algebra.then(result, result)
        if bit == "1":
            result = algebra.then(result, stretch)
    return result
