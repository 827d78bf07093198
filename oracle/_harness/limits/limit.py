"""What an implementation declares that it does not do. A case that this excuses is not tested."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fnmatch import fnmatchcase
from fractions import Fraction
from typing import Any, ClassVar

from oracle._core.errors import InvalidInput, quote, suggest
from oracle._harness.plain_text import named_inputs
from oracle._rules.compare import Tolerance, as_number
from oracle._rules.games import operations_of
from oracle._rules.spec import Spec
from oracle._vectors.model import Case

_LENGTH = ".length"


@dataclass(frozen=True)
class Limit:
    """One declaration, as it was written."""

    kind: ClassVar[str]
    """The name of its option."""
    text: str
    scope: str
    """A pattern for the operations or specs that it is about."""

    def __str__(self) -> str:
        return f"{self.kind} {self.text}"

    def covers(self, case: Case) -> bool:
        return self.is_about(case.spec, case.op)

    def is_about(self, spec: str, op: str) -> bool:
        return any(fnmatchcase(name.lower(), self.scope) for name in (op, spec))

    def concerns(self, case: Case) -> bool:
        """Whether it says anything about this case."""
        return self.covers(case)

    def excludes(self, case: Case) -> bool:
        """Whether the case is not even to be sent."""
        return False

    def why_unused(self, cases: Sequence[Case]) -> str:
        """The reason why the limit concerns none of these cases."""
        if covered := [case for case in cases if self.covers(case)]:
            return self._what_is_missing(covered)
        names = dict.fromkeys(name for case in cases for name in (case.op, case.spec))
        return f"no operation or spec is like {quote(self.scope)}; {suggest(self.scope, names)}"

    def _what_is_missing(self, cases: Sequence[Case]) -> str:
        return "every answer here is exact; to loosen one, name its operation, as in 'OP: 1e-9'"


@dataclass(frozen=True)
class DomainCondition(Limit):
    """A narrower domain: something that holds of one input."""

    kind = "domain"
    field: str
    holds: Callable[[Any], bool]
    sign: str
    value: str

    @property
    def input_name(self) -> str:
        return self.field.removesuffix(_LENGTH)

    @property
    def is_on_length(self) -> bool:
        return self.field.endswith(_LENGTH)

    def concerns(self, case: Case) -> bool:
        return self.covers(case) and self.input_name in named_inputs(case)

    def excludes(self, case: Case) -> bool:
        value = named_inputs(case).get(self.input_name) if self.covers(case) else None
        return value is not None and not self.admits(value)

    def admits(self, value: Any) -> bool:
        if self.is_on_length:
            return self.holds(len(value if isinstance(value, list) else str(value)))
        return all(map(self.admits, value)) if isinstance(value, list) else self.holds(value)

    def _what_is_missing(self, cases: Sequence[Case]) -> str:
        names = dict.fromkeys(name for case in cases for name in named_inputs(case))
        return f"no case has the input {quote(self.input_name)}; {suggest(self.input_name, names)}"


@dataclass(frozen=True)
class SkippedFlag(Limit):
    """A flag whose cases are left out."""

    kind = "skip-flag"
    flag: str

    def concerns(self, case: Case) -> bool:
        return self.flag in case.flags and self.covers(case)

    excludes = concerns

    def _what_is_missing(self, cases: Sequence[Case]) -> str:
        flags = dict.fromkeys(flag for case in cases for flag in case.flags)
        return f"no case has the flag {quote(self.flag)}; {suggest(self.flag, flags)}"


@dataclass(frozen=True)
class LooserTolerance(Limit):
    """An error that the implementation admits to, beyond the published tolerance."""

    kind = "tolerance"
    tolerance: Tolerance

    def concerns(self, case: Case) -> bool:
        """Whether it loosens the case. It loosens an exact one only by naming its operation."""
        is_loose = case.tolerance is not None or _is_quantile(case) or self.scope == case.op
        return is_loose and case.reject is None and self.covers(case)

    def admits(self, case: Case, output: Any, spec: Spec | None) -> bool:
        wanted, given = as_number(case.output), as_number(output)
        if wanted is None or given is None or not self.concerns(case):
            return False
        if not _is_quantile(case):
            return self.tolerance.admits(wanted, given)
        return spec is not None and self._is_quantile_nearby(case, given, spec)

    def _is_quantile_nearby(self, case: Case, given: Decimal, spec: Spec) -> bool:
        """Whether it is the quantile of a nearby q, as a small error moves it by whole steps."""
        q = Fraction(case.input["q"])
        slack = max(q * Fraction(self.tolerance.relative), Fraction(self.tolerance.absolute))

        def quantile(share: Fraction, beyond: float) -> Any:
            try:
                return operations_of(spec)[case.op].answer(spec, {**case.input, "q": share}).output
            except InvalidInput:
                return beyond

        least, most = quantile(q - slack, 0), quantile(min(q + slack, Fraction(1)), float("inf"))
        return bool(least <= given <= most and given == given.to_integral_value())


def _is_quantile(case: Case) -> bool:
    return "q" in case.input and isinstance(case.output, int)
