"""What became of one case."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

from oracle._harness.limits.limit import Limit, LooserTolerance
from oracle._harness.transport.protocol import Reply, ReplyKind, shortened
from oracle._rules.spec import Spec
from oracle._vectors.model import Case, is_right, is_statistical, sample_verdict
from oracle._vectors.sampling import SampleVerdict

Status = Literal[
    "passed", "failed", "lost", "unexpected-pass", "known-failure", "not-tested", "not-run"
]
STATUSES: tuple[Status, ...] = get_args(Status)
WRONG: tuple[Status, ...] = ("failed", "lost", "unexpected-pass")
UNTESTED: tuple[Status, ...] = ("not-tested", "not-run")
NEEDS_INPUT = "the implementation refuses to do without an optional input (flag default)"
_LONGEST_KEPT_LIST = 1_000
_LONGEST_KEPT_ENTRY = 40


@dataclass(slots=True)
class Result:
    case: Case
    status: Status
    message: str = ""
    reply: ReplyKind | None = None
    """The kind of reply, or None where the case was never sent."""
    output: Any = None
    stderr: str = ""
    sample: SampleVerdict | None = None
    required: bool = False
    """Whether going untested fails the run."""
    limit: Limit | None = None
    """The declared limit by which it is not tested."""
    seconds: float = 0

    @property
    def fails_run(self) -> bool:
        return self.required or self.status in WRONG or self.status == "not-run"

    @property
    def needs_input(self) -> bool:
        """Whether the case leaves out an optional input, and was refused."""
        return self.status == "not-tested" and self.reply in ("reject", "error")

    @property
    def is_answered(self) -> bool:
        """Whether the reply says anything about the implementation's rules."""
        return self.reply in ("output", "reject") and not self.needs_input


def leaves_out_input(case: Case) -> bool:
    """Whether a valid case omits an optional input. Code for 1.0.0 was always sent every input."""
    return "default" in case.flags and case.reject is None


def grade(case: Case, reply: Reply, samples_in_run: int) -> Result:
    kind, value = reply.kind, reply.value
    if kind == "unsupported":
        return Result(case, "not-tested", f"unsupported: {value}", kind)
    if kind == "missing":
        return Result(case, "not-run", value, kind)
    if kind in ("reject", "error") and leaves_out_input(case):
        return Result(case, "not-tested", f"{NEEDS_INPUT}: {value}", kind)
    if kind in ("error", "broken"):
        message = f"error: {value}" if kind == "error" else value
        return Result(case, "lost", message, kind, stderr=reply.stderr)
    if kind == "reject":
        if case.reject is not None:
            return Result(case, "passed", reply=kind)
        return Result(case, "failed", f"rejected valid input: {value}", kind, stderr=reply.stderr)

    if is_right(case, value):
        return Result(case, "passed", "", kind, _kept(case, value, case.output))
    if is_statistical(case):
        sample = sample_verdict(case, value, samples_in_run)
        status: Status = "passed" if sample.passed else "failed"
        return Result(case, status, sample.explanation, kind, value, reply.stderr, sample)
    message = "a wrong answer" if case.reject is None else "answered input that must be rejected"
    if value is None:
        message += "; JSON.stringify writes NaN and Infinity as null"
    return Result(case, "failed", message, kind, _kept(case, value), reply.stderr)


def excuse(result: Result, limits: Sequence[Limit], spec: Spec | None) -> None:
    """Marks a wrong answer as not tested, if a looser tolerance admits it."""
    if result.status != "failed":
        return
    for limit in limits:
        if isinstance(limit, LooserTolerance) and limit.admits(result.case, result.output, spec):
            result.status, result.limit = "not-tested", limit
            result.message = f"right only within {limit}"
            return


def _kept(case: Case, output: Any, instead: Any = None) -> Any:
    """The output; or, so that memory stays bounded, `instead` or the start of its text."""
    if isinstance(output, str):
        short = shortened(output)
        return short if short is output or instead is None else instead
    if _is_small(output) or (isinstance(case.output, list) and _is_short_list(output)):
        return output
    if instead is not None:
        return instead
    try:
        return shortened(json.dumps(output))
    except RecursionError:
        return "a deeply nested value"


def _is_short_list(output: Any) -> bool:
    """Whether it is a short list of small values, or of lists of them."""
    if not isinstance(output, list) or len(output) > _LONGEST_KEPT_LIST:
        return False
    values = [value for row in output for value in (row if isinstance(row, list) else [row])]
    return len(values) <= _LONGEST_KEPT_LIST and all(map(_is_small, values))


def _is_small(value: Any) -> bool:
    return not isinstance(value, list | dict) and len(str(value)) <= _LONGEST_KEPT_ENTRY
