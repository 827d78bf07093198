"""How many cases one part of a spec may have, and which are asked where there are more."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from oracle._rules.spec import Spec

T = TypeVar("T")

_MOST_CASES = 1_000
_MOST_PUBLISHED_CASES = 300
"""For a built-in spec, whose vectors everybody installs."""


def allowance(spec: Spec) -> int:
    return _MOST_PUBLISHED_CASES if spec.built_in else _MOST_CASES


def evenly(items: Sequence[T], most: int) -> list[T]:
    """All of them or, of more than `most`, an even spread that has both ends."""
    if len(items) <= most:
        return list(items)
    return [items[at * (len(items) - 1) // max(most - 1, 1)] for at in range(most)]


def affordable(items: Sequence[T], work_of: Callable[[T], int], most_work: int) -> list[T]:
    """All of them or an even spread, with both ends, that takes about so much work."""
    work = sum(map(work_of, items))
    return evenly(items, max(len(items) * most_work // max(work, 1), 2))
