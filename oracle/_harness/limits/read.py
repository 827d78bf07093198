"""Reading a limit from its text, which is the same in a hello reply, a file and an option."""

import operator
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from oracle._core.errors import InvalidInput, OracleError, quote
from oracle._core.numbers import decimal_text, read_number
from oracle._harness.limits.limit import DomainCondition, Limit, LooserTolerance, SkippedFlag
from oracle._harness.plain_text import spelled
from oracle._rules.compare import Tolerance

LOOSEST = Fraction(1, 100)

_SCOPED = re.compile(r"\s*(?:([^\s:=<>~!]+)\s*:)?\s*(.*?)\s*", re.S)
_CONDITION = re.compile(r"([\w.-]+)\s*(<=|>=|!=|==|[=<>~])\s*(.+)", re.S)
_POWER = re.compile(r"([0-9]{1,3})\s*(?:\^|\*\*)\s*([0-9]{1,3})\s*([+-]\s*[0-9]{1,9})?")
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_LONGEST = 1_000
_MOST_IN_HELLO = 100


def declared_in(hello: Mapping[str, Any]) -> tuple[list[Limit], list[str]]:
    """The limits, and a warning for each that is unreadable: ignoring one only tests more."""
    limits, warnings = [], []
    for key in KINDS:
        given = hello.get(key) or []
        texts = given if isinstance(given, list) else [given]
        if len(texts) > _MOST_IN_HELLO:
            warnings.append(f"the hello reply's {key} is ignored after {_MOST_IN_HELLO} entries")
        for text in texts[:_MOST_IN_HELLO]:
            try:
                limits.append(read_limit(key, spelled(text)))
            except OracleError as error:
                warnings.append(f"the hello reply's {key} is ignored where {error}")
    return limits, warnings


def read_limit(kind: str, text: str) -> Limit:
    """The limit that a text declares. `kind` is a key of KINDS."""
    found = _SCOPED.fullmatch(text) if len(text) <= _LONGEST else None
    if not found:
        raise OracleError(f"{quote(text)} has more than {_LONGEST:,} characters")
    return KINDS[kind](text.strip(), (found[1] or "*").lower(), found[2])


def _condition(text: str, scope: str, rest: str) -> Limit:
    if not (found := _CONDITION.fullmatch(rest)):
        raise OracleError(
            f"{quote(text)} is no condition; write one such as 'nonce < 2^53', 'rtp = 99%', "
            "'server_seed.length = 64' or 'client_seed ~ [a-z0-9]+'"
        )
    field, sign, value = found[1].lower(), found[2].replace("==", "="), found[3]
    return DomainCondition(text, scope, field, _test(sign, value, text), sign, value)


def _test(sign: str, value: str, text: str) -> Callable[[Any], bool]:
    if sign == "~":
        try:
            pattern = re.compile(value)
        except (re.error, OverflowError, RecursionError) as error:
            raise OracleError(f"{quote(text)} has no valid regular expression: {error}") from None
        return lambda given: pattern.fullmatch(spelled(given)) is not None
    if sign in _ORDERS:
        if (bound := number_in(value)) is None:
            raise OracleError(f"{quote(text)} needs a number after {sign}, such as 1000 or 2^53")
        return lambda given: (n := number_in(given)) is not None and _ORDERS[sign](n, bound)
    choices = {_comparable(choice) for choice in choices_in(value)}
    return lambda given: (_comparable(given) in choices) == (sign == "=")


def choices_in(value: str) -> list[str]:
    return [choice.strip() for choice in value.split(",")]


def number_in(value: Any) -> Fraction | None:
    if power := _POWER.fullmatch(spelled(value)):
        return Fraction(int(power[1]) ** int(power[2]) + int((power[3] or "0").replace(" ", "")))
    try:
        return read_number(value, "")
    except InvalidInput:
        return None


def _comparable(value: Any) -> Fraction | str:
    number = number_in(value)
    return spelled(value).lower() if number is None else number


def _skipped_flag(text: str, scope: str, rest: str) -> Limit:
    return SkippedFlag(text, scope, rest.lower())


def _looser_tolerance(text: str, scope: str, rest: str) -> Limit:
    amount = rest.lower().removesuffix("absolute")
    number = number_in(amount.removesuffix("relative"))
    if number is None or not 0 < number <= LOOSEST:
        raise OracleError(
            f"{quote(text)} is no tolerance; write a number above 0 and at most "
            f"{decimal_text(LOOSEST)}, such as '1e-8' or '2e-9 absolute'"
        )
    size = decimal_text(number)
    tolerance = Tolerance(size) if amount == rest.lower() else Tolerance("0", size)
    return LooserTolerance(text, scope, tolerance)


KINDS: dict[str, Callable[[str, str, str], Limit]] = {
    "domain": _condition,
    "skip_flags": _skipped_flag,
    "tolerance": _looser_tolerance,
}
"""The reader of each kind of limit, by its key in a hello reply."""
