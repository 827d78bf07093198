"""Putting cases to an implementation, one at a time."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from oracle._core.errors import OracleError, quote, suggest
from oracle._harness.results import Result, grade
from oracle._harness.transport.protocol import Hello, Implementation, NeverStarted
from oracle._operations.operation import built_in_operations
from oracle._vectors.model import Case, is_statistical

GIVE_UP_AFTER = 5
EVERYTHING = "all"
_NOT_OFFERED = "the implementation does not offer this operation"
_NO_REJECTS = 'the invalid tier needs "rejects": true in the hello reply, or --tier invalid'
_MOST_UNKNOWN_OPS = 5


@dataclass(frozen=True)
class Plan:
    cases: Sequence[Case]
    with_invalid: bool = False
    """Whether the invalid tier runs whatever the hello reply says."""
    known_failures: Collection[str] = frozenset()
    required: Collection[str] = frozenset()
    """The operations and tiers that must not go untested, or EVERYTHING."""

    def __post_init__(self) -> None:
        names: dict[str, Any] = dict.fromkeys(n for c in self.cases for n in (c.op, c.tier))
        for name in self.required:
            if name not in (*names, EVERYTHING):
                raise OracleError(
                    f"--require {quote(name)} is no operation or tier of the cases selected; "
                    f"{suggest(name, names)}"
                )


@dataclass
class Run:
    name: str = "the adapter"
    results: list[Result] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    stopped: str | None = None
    """Why the run ended early."""


def run_cases(plan: Plan, implementation: Implementation, advance: Callable[[int], None]) -> Run:
    run = Run()
    try:
        hello = implementation.start()
        run.name = hello.name
        run.warnings += unknown_operations(hello)
        _exchange(plan, hello, implementation, run, advance)
    except NeverStarted as error:
        run.stopped = str(error)
    finally:
        implementation.close()
    rest = plan.cases[len(run.results) :]
    run.results += (Result(case, "not-run", "the run stopped early") for case in rest)
    run.warnings += implementation.warnings
    for result in run.results:
        _apply_expectations(plan, result)
    return run


def unknown_operations(hello: Hello) -> list[str]:
    known = built_in_operations()
    unknown = sorted(hello.ops - known.keys())[:_MOST_UNKNOWN_OPS]
    return [f"unknown operation {quote(op)} in ops; {suggest(op, known)}" for op in unknown]


def _exchange(
    plan: Plan,
    hello: Hello,
    implementation: Implementation,
    run: Run,
    advance: Callable[[int], None],
) -> None:
    samples = sum(is_statistical(case) for case in plan.cases if case.op in hello.ops)
    with_invalid = plan.with_invalid or hello.rejects
    asked: list[Result] = []

    def take_late_complaint() -> None:
        complaint, implementation.late_complaint = implementation.late_complaint, None
        if complaint and asked:
            last = asked[-1]
            last.status, last.message, last.reply, last.sample = "lost", complaint, "broken", None

    def is_hopeless() -> bool:
        if not asked or asked[-1].reply != "broken":
            return False
        recent = [r for r in asked[-GIVE_UP_AFTER:] if r.case.id not in plan.known_failures]
        return sum(result.reply == "broken" for result in recent) == GIVE_UP_AFTER

    for case in plan.cases:
        if case.op not in hello.ops:
            run.results.append(Result(case, "not-tested", _NOT_OFFERED))
        elif case.tier == "invalid" and not with_invalid:
            run.results.append(Result(case, "not-tested", _NO_REJECTS))
        else:
            reply = implementation.ask(case)
            take_late_complaint()
            was_hopeless = is_hopeless()
            asked.append(grade(case, reply, samples))
            run.results.append(asked[-1])
            if was_hopeless or is_hopeless():
                run.stopped = f"gave up after losing {GIVE_UP_AFTER} cases in a row"
                return
        advance(1)
    implementation.finish()
    take_late_complaint()


def _apply_expectations(plan: Plan, result: Result) -> None:
    case = result.case
    if result.status == "not-tested":
        # Naming an operation does not switch on its invalid tier.
        by_op = case.op in plan.required and result.message != _NO_REJECTS
        result.required = by_op or case.tier in plan.required or EVERYTHING in plan.required
    elif case.id in plan.known_failures:
        if result.status == "passed":
            result.status = "unexpected-pass"
            result.message = "it passes, but is listed as a known failure; take it off the list"
        elif result.status in ("failed", "lost"):
            result.status = "known-failure"
