"""Whether a case catches a wrong implementation."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from oracle._core.errors import TooLarge
from oracle._faults.second_model import Garbage, Rejected
from oracle._vectors.model import Case, is_right, is_statistical, sample_verdict

_SAMPLES_IN_RUN = 1_000
"""A sample must catch a fault even when it shares the false-alarm rate with this many."""


class Answerer(Protocol):
    def answer(self, op: str, input: Mapping[str, Any]) -> Any:
        """Raises Rejected or Garbage where it has no output."""


def catches(case: Case, model: Answerer) -> bool:
    try:
        output = model.answer(case.op, case.input)
        if is_statistical(case):
            return not sample_verdict(case, output, _SAMPLES_IN_RUN).passed
        return case.reject is not None or (output != case.output and not is_right(case, output))
    except Rejected:
        return case.reject is None
    except Garbage:
        return True
    except TooLarge:  # our limit on work says nothing about the rival's rules
        return False


def in_trial_order(cases: Sequence[Case]) -> list[Case]:
    """Cheap cases first, and the kinds of case in turn, so that a catch comes early."""
    met: Counter[tuple[object, ...]] = Counter()

    def key(case: Case) -> tuple[int, int]:
        cost = _cost(case.input)
        kind = case.op, cost, *case.flags
        met[kind] += 1
        return cost, met[kind]

    return sorted(cases, key=key)


def _cost(input: Mapping[str, Any]) -> int:
    """Items times trials. A user's game may have fields of these names, which are no banners."""
    banner = input.get("banner")
    if not isinstance(banner, Mapping):
        return 0
    wanted = banner.get("want", banner)
    counts = (n for name, n in wanted.items() if name not in ("pity", "exchange"))
    items = sum(count for count in counts if type(count) is int)
    return int(max(items, 2) * max(input.get("trials", 0), 100))
