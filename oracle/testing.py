"""The cases as ordinary parametrised pytest tests. With `oracle.api`, this is the public API."""

import os
from collections.abc import Callable, Sequence
from copy import deepcopy
from fractions import Fraction
from pathlib import Path
from typing import Any

import pytest

from oracle._core.errors import printable
from oracle._core.numbers import decimal_text, input_text, places_of
from oracle._harness.plain_text import with_plain_nonce
from oracle._harness.reports.document import failure_details
from oracle._harness.reports.wording import failure_lines
from oracle._harness.results import NEEDS_INPUT, grade, leaves_out_input
from oracle._harness.selection import CaseFilters
from oracle._harness.transport.protocol import Reply
from oracle._rules.spec import Spec
from oracle._suites.read import load_suite
from oracle._vectors.model import Case

__all__ = ["check", "parametrize"]

_SAMPLES_IN_SESSION = 1_000
"""A test cannot know how many others run, so the false-alarm rate is split this many ways."""


def parametrize(
    spec: Spec | str | os.PathLike[str],
    op: str,
    *,
    tiers: Sequence[str] = ("core", "edge"),
    vectors: str | os.PathLike[str] | None = None,
) -> pytest.MarkDecorator:
    """Runs a test once for each `case` of an operation. Finding no case is an error."""
    reference = spec if isinstance(spec, Spec) else os.fspath(spec)
    suite = load_suite(reference, None if vectors is None else Path(vectors))
    cases = CaseFilters([op], [tiers] if isinstance(tiers, str) else tiers).apply(suite)
    return pytest.mark.parametrize("case", cases, ids=[case.id for case in cases])


def check(case: Case, function: Callable[..., object]) -> None:
    """Calls `function(**case.input)` and asserts that it is right. To reject, raise ValueError.

    A nonce is passed without leading zeros. A case that leaves out an optional input is skipped
    if the function refuses to do without it.
    """
    __tracebackhide__ = True
    try:
        reply = Reply("output", _plain(function(**with_plain_nonce(deepcopy(case.input)))))
    except (ValueError, TypeError, KeyError) as error:  # the last two: a missing argument or field
        if leaves_out_input(case):
            pytest.skip(printable(f"{NEEDS_INPUT}: {error!r}"))
        if case.reject is None or not isinstance(error, ValueError):
            raise
        reply = Reply("reject", str(error))
    result = grade(case, reply, _SAMPLES_IN_SESSION)
    if result.status != "passed":
        lines = [f"{case.id}: {result.message}", *failure_lines(failure_details(result))]
        raise AssertionError("\n".join(map(printable, lines)))


def _plain(output: Any) -> Any:
    """The output as an adapter would have sent it."""
    output = output.tolist() if hasattr(output, "tolist") else output  # as NumPy's values have
    if isinstance(output, list | tuple | set | frozenset):
        return [_plain(each) for each in output]
    if isinstance(output, bytes):
        return output.hex()
    if isinstance(output, Fraction):
        return input_text(output) if places_of(output) is not None else decimal_text(output)
    return output if output is None or isinstance(output, str | int | float) else str(output)
