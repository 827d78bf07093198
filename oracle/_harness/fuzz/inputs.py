"""Made-up inputs, steered into a declared domain, which chance alone would seldom hit."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor
from typing import Any

from hypothesis import strategies as st

from oracle._core.numbers import input_text
from oracle._harness.limits.limit import DomainCondition
from oracle._harness.limits.read import choices_in, number_in
from oracle._rules.fields import LEFT_OUT, MAX_SEED_LENGTH, Values
from oracle._rules.operation import Operation
from oracle._rules.spec import Spec


def inputs_of(
    spec: Spec, operation: Operation, domain: Sequence[DomainCondition]
) -> st.SearchStrategy[Values]:
    """An operation's inputs. Some still fall outside the domain, or are invalid."""

    @st.composite
    def inputs(draw: st.DrawFn) -> Values:
        made: Values = {}
        for field in operation.fields:
            value = field.make(lambda low, high: draw(st.integers(low, high)), spec, made)
            if value is not LEFT_OUT:
                made[field.name] = _steered(draw, value, field.name, domain)
        return made

    return inputs()


def _steered(draw: st.DrawFn, value: Any, name: str, domain: Sequence[DomainCondition]) -> Any:
    if isinstance(value, dict):
        return {key: _steered(draw, each, f"{name}.{key}", domain) for key, each in value.items()}
    # Lengths come last, as a text that is repeated or cut often still matches its pattern.
    for condition in sorted(domain, key=lambda each: each.is_on_length):
        if condition.input_name == name and value is not None and not condition.admits(value):
            if not condition.is_on_length:
                value = _fitted(draw, value, condition)
            elif isinstance(value, str | list):
                length = min(_fitted(draw, len(value), condition), MAX_SEED_LENGTH)
                value = ((value or "0") * length)[:length]
    return value


def _fitted(draw: st.DrawFn, value: Any, condition: DomainCondition) -> Any:
    """A value of the same JSON type for which the condition holds; else the same value."""
    sign, wanted = condition.sign, condition.value
    if sign == "~" and isinstance(value, str):
        return draw(st.from_regex(wanted, fullmatch=True))
    if sign == "=":
        return _like(value, draw(st.sampled_from(choices_in(wanted))))
    bound, number = number_in(wanted), number_in(value)
    if bound is None or number is None or sign in ("~", "!="):
        return value
    end = floor(bound) + 1 if sign in ("<=", ">") else ceil(bound)
    moved = number + end if sign.startswith(">") else number % max(end, 1)
    return _like(value, input_text(Fraction(moved)))


def _like(value: Any, text: str) -> Any:
    number = number_in(text)
    if isinstance(value, bool):
        return text.lower() == "true"
    if isinstance(value, int):
        return value if number is None else int(number)
    return text if number is None or text.isdigit() else input_text(number)
