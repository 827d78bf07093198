"""Which cases catch which fault."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice
from typing import Any

from oracle._faults.fault import Fault, faults_of
from oracle._faults.model import Garbage, Model, Rejected
from oracle._specs import registry
from oracle._specs.model import Spec
from oracle._vectors.model import Case, is_right, is_statistical, sample_verdict

BEYOND_SEARCH = Fraction(1, 10**11)
"""A fault that shows in fewer rounds than this may fall to an injected digest alone."""
_SAMPLES_IN_RUN = 1_000
"""A sample must catch a fault even when it shares the false-alarm rate with this many."""


@dataclass(frozen=True)
class Coverage:
    fault: Fault
    spec: Spec
    catchers: Mapping[str, Sequence[str]]
    """For each operation that the fault would expose, the ids of cases that catch it."""
    digest_catchers: Sequence[str] = ()
    """Looked for only where no real seeds catch it."""
    share: Fraction | None = None
    """Then, the share of rounds in which it shows."""
    is_counted: bool = False
    """Whether that share is exact, not estimated."""

    @property
    def is_caught(self) -> bool:
        if self.digest_catchers and self.share is not None:
            return self.share < BEYOND_SEARCH
        return all(self.catchers.values())


def catches(case: Case, model: Model[Any]) -> bool:
    try:
        output = model.answer(case.op, case.input)
        if is_statistical(case):
            return not sample_verdict(case, output, _SAMPLES_IN_RUN).passed
        return not is_right(case, output)
    except Rejected:
        return case.reject is None
    except Garbage:
        return True


def in_trial_order(cases: Sequence[Case]) -> list[Case]:
    """Cheap cases first, and the kinds of case in turn, so that a catch comes early."""
    met: Counter[tuple[object, ...]] = Counter()

    def key(case: Case) -> tuple[int, int]:
        banner = case.input.get("banner", {})
        wanted = banner.get("want", banner)
        counts = (n for name, n in wanted.items() if name not in ("pity", "exchange"))
        items = sum(count for count in counts if type(count) is int)
        cost = max(items, 2) * max(case.input.get("trials", 0), 100)
        kind = case.op, cost, *case.flags
        met[kind] += 1
        return cost, met[kind]

    return sorted(cases, key=key)


def measure(
    spec: Spec, cases: Sequence[Case], faults: Iterable[Fault], most: int | None
) -> list[Coverage]:
    """The coverage of each fault that applies, with up to `most` cases for each operation."""
    by_op: dict[str, list[Case]] = {}
    for case in cases if most is None else in_trial_order(cases):
        by_op.setdefault(case.op, []).append(case)

    def catching(fault: Fault, model: Model[Any], op: str) -> list[Case]:
        fair = (c for c in by_op.get(op, []) if (c.reject is not None) == fault.is_about_rejecting)
        return list(islice((case for case in fair if catches(case, model)), most))

    def cover(fault: Fault) -> Coverage:
        model = fault.model(spec)
        found = {op: [case.id for case in catching(fault, model, op)] for op in fault.exposed(spec)}
        is_missed = found.get(f"{spec.game}.round") == []
        digests = catching(fault, model, f"{spec.game}.from_digest") if is_missed else []
        return Coverage(fault, spec, found, [case.id for case in digests])

    applying = {fault.name for fault in faults_of(spec)}
    return list(_with_shares(spec, [cover(fault) for fault in faults if fault.name in applying]))


def _with_shares(spec: Spec, results: list[Coverage]) -> Iterator[Coverage]:
    by_digest = [each.fault for each in results if each.digest_catchers]
    shares = (
        registry.part(spec.home, "rarity").shares(spec, by_digest, BEYOND_SEARCH)
        if by_digest
        else {}
    )
    for each in results:
        share, is_counted = shares.get(each.fault.name, (None, False))
        yield replace(each, share=share, is_counted=is_counted)
