"""The parts of a report that sum up results."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from oracle._harness.limits.limit import Limit
from oracle._harness.results import NEEDS_INPUT, STATUSES, UNTESTED, WRONG, Result
from oracle._vectors.model import TIERS, Suite

NOTHING_TESTED = "nothing-tested"


def verdict_of_spec(results: Sequence[Result]) -> str:
    has_answers = any(result.is_answered for result in results)
    if not has_answers and all(result.status in UNTESTED for result in results):
        return NOTHING_TESTED
    if any(result.fails_run for result in results):
        return "failed"
    return "passed" if has_answers else NOTHING_TESTED


def limits(declared: Sequence[Limit], results: Sequence[Result]) -> list[dict[str, Any]]:
    excused = Counter(str(result.limit) for result in results if result.limit)
    return [
        {"kind": limit.kind, "text": limit.text, "cases": excused[name]}
        for name, limit in {str(limit): limit for limit in declared}.items()
        if any(limit.concerns(result.case) for result in results)
    ]


def counts(results: Iterable[Result]) -> dict[str, int]:
    counted = Counter(result.status for result in results)
    return {status: counted[status] for status in STATUSES}


def grouped(results: Iterable[Result], key: Callable[[Result], Any]) -> dict[Any, list[Result]]:
    groups: dict[Any, list[Result]] = {}
    for result in results:
        groups.setdefault(key(result), []).append(result)
    return groups


def verdicts(suite: Suite, by_op: Mapping[str, Sequence[Result]]) -> list[dict[str, Any]]:
    ops = dict.fromkeys(case.op for case in suite.cases)
    by_tier = {op: grouped(by_op.get(op, ()), lambda result: result.case.tier) for op in ops}
    return [
        {"op": op, "tier": tier, "verdict": _verdict(group), "counts": counts(group)}
        for op, tiers in by_tier.items()
        for tier in TIERS
        if (group := tiers.get(tier))
    ]


def _verdict(results: Sequence[Result]) -> str:
    statuses = {result.status for result in results}
    is_tolerated = any(result.limit and result.reply for result in results)
    if statuses in ({"not-tested"}, {"not-run"}) and not is_tolerated:
        return statuses.pop()
    if statuses.intersection(WRONG):
        return "failed"
    if statuses.intersection(UNTESTED):
        return "incomplete"
    return "known-failure" if "known-failure" in statuses else "passed"


def untested(results: Sequence[Result]) -> list[dict[str, Any]]:
    unsupported: dict[str, str] = {}

    def reason(result: Result) -> tuple[str, str, bool]:
        why = NEEDS_INPUT if result.needs_input else result.message
        if result.reply == "unsupported":  # each may be worded differently, so the first stands in
            why = unsupported.setdefault(result.case.op, why)
        return result.status, why, result.required

    left = (result for result in results if result.status in UNTESTED)
    return [
        {
            "status": status,
            "reason": why,
            "required": required,
            "cases": len(group),
            "ops": list(dict.fromkeys(result.case.op for result in group)),
        }
        for (status, why, required), group in grouped(left, reason).items()
    ]


def assumptions(results: Sequence[Result]) -> list[dict[str, Any]]:
    tested = (r for r in results if r.status not in UNTESTED)
    relied_on = Counter(pair for result in tested for pair in result.case.assumes.items())
    return [{"name": name, "text": text, "cases": n} for (name, text), n in relied_on.items()]
