"""Putting cases to an implementation, one at a time."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import groupby
from time import perf_counter

from oracle._core.errors import quote, suggest
from oracle._harness.limits.limit import Limit
from oracle._harness.limits.read import declared_in
from oracle._harness.required import Requirement
from oracle._harness.results import Result, excuse, grade
from oracle._harness.transport.protocol import Hello, Implementation, NeverStarted
from oracle._specs.load import built_in_operations
from oracle._vectors.model import Case, Suite, is_statistical

GIVE_UP_AFTER = 5
_NOT_OFFERED = "the implementation does not offer this operation"
_NO_REJECTS = 'the invalid tier needs "rejects": true in the hello reply, or --tier invalid'
_ONLY_REJECTS = "a rejection shows nothing, as no valid case of this operation got an answer"
_ONLY_INVALID = "only invalid input was selected, so code that rejects everything would pass"
_MOST_UNKNOWN_OPS = 5
_LIKE_A_TYPO = 0.9


@dataclass(frozen=True)
class CheckPlan:
    """The cases of a run, and what is expected of them."""

    suites: Mapping[str, Suite]
    cases: Sequence[Case]
    """The cases selected, with those of each spec together."""
    with_invalid: bool = False
    """Whether the invalid tier runs whatever the hello reply says."""
    known_failures: Collection[str] = frozenset()
    required: Requirement = field(default_factory=Requirement)
    limits: Sequence[Limit] = ()


@dataclass
class CheckRun:
    """The results of a run."""

    name: str = "the adapter"
    results: dict[str, list[Result]] = field(default_factory=dict)
    """The results of each spec."""
    stopped: dict[str, str] = field(default_factory=dict)
    """Why a spec's cases ended early."""
    limits: list[Limit] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def run_cases(
    plan: CheckPlan, implementation: Implementation, advance: Callable[[int], None]
) -> CheckRun:
    by_spec = {spec: list(cases) for spec, cases in groupby(plan.cases, lambda case: case.spec)}
    run = CheckRun(results={spec: [] for spec in by_spec}, limits=list(plan.limits))
    stopped = ""
    try:
        hello = implementation.start()
        declared, unread = declared_in(hello.about)
        run.name = hello.name
        run.limits += declared
        every = [case for suite in plan.suites.values() for case in suite.cases]
        run.warnings += [*unknown_operations(hello, {case.op for case in every}), *unread]
        run.warnings += _unused_limits(run.limits, every)
        exchange = _Exchange(plan, hello, implementation, run)
        for spec, cases in by_spec.items():
            if not exchange.put(cases, run.results[spec], advance):
                run.stopped[spec] = f"gave up after losing {GIVE_UP_AFTER} cases in a row"
        if spec not in run.stopped:
            exchange.finish()
    except NeverStarted as error:
        stopped = str(error)
    finally:
        implementation.close()
    for spec, results in run.results.items():
        if rest := by_spec[spec][len(results) :]:
            run.stopped.setdefault(spec, stopped)
        results += (Result(case, "not-run", "the run stopped early") for case in rest)
        _set_aside_blanket_rejections(plan, results)
        tested_ops = {r.case.op for r in results if r.is_answered and r.case.reject is None}
        for result in results:
            # --require forgives the need for an input only where other cases test the operation.
            if not (result.needs_input and result.case.op in tested_ops):
                _apply_expectations(plan, result)
    if plan.cases and all(case.reject is not None for case in plan.cases):
        run.warnings.append(_ONLY_INVALID)
    run.warnings += implementation.warnings
    return run


def _set_aside_blanket_rejections(plan: CheckPlan, results: list[Result]) -> None:
    """Gives no credit for rejections to an operation that answers none of its valid cases.

    Code that rejects everything would otherwise pass, once its valid cases were all beyond a
    declared limit or listed as known failures.
    """
    valid = [result for result in results if result.case.reject is None]
    unanswered = {r.case.op for r in valid} - {r.case.op for r in valid if r.reply == "output"}
    for position, result in enumerate(results):
        case = result.case
        is_forgiven = result.status == "passed" or case.id in plan.known_failures
        if (
            case.op in unanswered
            and result.reply == "reject"
            and result.is_answered
            and is_forgiven
        ):
            results[position] = Result(case, "not-tested", _ONLY_REJECTS, seconds=result.seconds)


def unknown_operations(hello: Hello, ops: Iterable[str]) -> list[str]:
    """A warning for each operation offered that looks like a mistake.

    An operation that a built-in spec of the same game has is none. Nor is one of a game outside
    the run, unless it looks like a typo.
    """
    known = sorted(ops)
    games = {op.partition(".")[0] for op in known} - {"seed"}
    unoffered = [op for op in known if op not in hello.ops]

    def is_mistake(op: str) -> bool:
        game, dot, _ = op.partition(".")
        if game in games and op in built_in_operations(game):
            return False
        is_near = get_close_matches(op.lower()[:100], unoffered, 1, _LIKE_A_TYPO)
        return bool(not dot or game in games or is_near)

    unknown = list(filter(is_mistake, sorted(hello.ops.difference(known))))[:_MOST_UNKNOWN_OPS]
    return [f"unknown operation {quote(op)} in ops; {suggest(op, known)}" for op in unknown]


def _unused_limits(limits: Sequence[Limit], cases: Sequence[Case]) -> list[str]:
    """A warning for each limit that excuses nothing, unless it is for other specs or operations."""
    return [
        f"{limit} excuses nothing: {limit.why_unused(cases)}"
        for limit in limits
        if not any(map(limit.concerns, cases)) and any(map(limit.covers, cases))
    ]


class _Exchange:
    """The requests and replies between hello and the end of a run."""

    def __init__(
        self, plan: CheckPlan, hello: Hello, implementation: Implementation, run: CheckRun
    ) -> None:
        self._plan, self._ops, self._implementation = plan, hello.ops, implementation
        self._limits = run.limits
        self._with_invalid = plan.with_invalid or hello.rejects
        self._samples = sum(is_statistical(case) for case in plan.cases if case.op in hello.ops)
        self._last: Result | None = None

    def put(
        self, cases: Sequence[Case], results: list[Result], advance: Callable[[int], None]
    ) -> bool:
        """Adds one spec's results. False on giving up, which leaves other specs their turn."""
        asked: list[Result] = []
        for case in cases:
            if (result := self._unsent(case)) is None:
                result = self._ask(case)
                kept_breaking = self._keeps_breaking(asked)
                asked.append(result)
                if kept_breaking or self._keeps_breaking(asked):
                    results.append(result)
                    return False
            results.append(result)
            advance(1)
        return True

    def finish(self) -> None:
        self._implementation.finish()
        self._take_late_error()

    def _unsent(self, case: Case) -> Result | None:
        if case.op not in self._ops:
            return Result(case, "not-tested", _NOT_OFFERED)
        if case.tier == "invalid" and not self._with_invalid:
            return Result(case, "not-tested", _NO_REJECTS)
        for limit in self._limits:
            if limit.excludes(case):
                return Result(case, "not-tested", f"left out by {limit}", limit=limit)
        return None

    def _ask(self, case: Case) -> Result:
        start = perf_counter()
        reply = self._implementation.ask(case)
        seconds = perf_counter() - start
        self._take_late_error()
        self._last = result = grade(case, reply, self._samples)
        result.seconds = seconds
        if self._limits:
            excuse(result, self._limits, self._plan.suites[case.spec].spec)
        return result

    def _take_late_error(self) -> None:
        if error := self._implementation.late_error:
            self._implementation.late_error = None
            if last := self._last:
                last.status, last.message, last.reply = "lost", error, "broken"
                last.sample = last.limit = None

    def _keeps_breaking(self, asked: Sequence[Result]) -> bool:
        if not asked or asked[-1].reply != "broken":
            return False
        recent = [r for r in asked[-GIVE_UP_AFTER:] if r.case.id not in self._plan.known_failures]
        return sum(result.reply == "broken" for result in recent) == GIVE_UP_AFTER


def _apply_expectations(plan: CheckPlan, result: Result) -> None:
    case = result.case
    if result.status == "not-tested":
        result.required = plan.required.asks_for(case, is_tier_on=result.message != _NO_REJECTS)
    elif case.id in plan.known_failures:
        if result.status == "passed":
            result.status = "unexpected-pass"
            result.message = "it passes, but is listed as a known failure; take it off the list"
        elif result.status in ("failed", "lost"):
            result.status = "known-failure"
