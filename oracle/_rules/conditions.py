"""The flags that a case gets from those of its spec's assumptions that have a `when`."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from functools import partial

from oracle._core.errors import InvalidInput
from oracle._core.numbers import decimal_text
from oracle._rules.fields import Json, Values
from oracle._rules.operation import OPEN, Answer, Operation
from oracle._rules.spec import Spec


def with_conditions(spec: Spec, plain: Mapping[str, Operation]) -> dict[str, Operation]:
    """The operations, each flagging the answers that meet an assumption."""
    if not any(each.when for each in spec.assumptions.values()):
        return dict(plain)
    return {
        name: each._replace(conditions_met=partial(_flags, spec, plain, each))
        for name, each in plain.items()
    }


def _flags(
    spec: Spec, plain: Mapping[str, Operation], asked: Operation, input: Values, answer: Answer
) -> tuple[str, ...]:
    given = asked.defaults | {
        name: decimal_text(value) if isinstance(value, Fraction) else value
        for name, value in input.items()
    }

    def amount(name: str) -> Json:
        """The answer of the operation of this name, where the case has all that it needs."""
        operation = plain.get(f"{spec.game}.{name}")
        if operation is asked:
            return answer.output
        if operation:
            needed = {
                each.name: input[each.name] for each in operation.fields if each.name in input
            }
            with suppress(InvalidInput):
                return operation.answer(spec, needed).output
        return None

    def value_of(name: str) -> Json:
        if name in given:
            return given[name]
        if name == "profit" and (payout := amount("payout")) is not None:
            return decimal_text(Fraction(payout) - asked.read(spec, input)["stake"])
        return amount(name) if name in ("multiplier", "payout") else None

    about = {asked.name, *answer.flags}
    met = [name for name, each in spec.assumptions.items() if each.is_met(about, value_of)]
    is_tested = all(spec.assumptions[name].is_tested for name in met)
    return tuple(met) if is_tested else (*met, OPEN)
