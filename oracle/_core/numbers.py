"""Reading numbers from their text, and writing them exactly or correctly rounded."""

import re
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction

from oracle._core.errors import InvalidInput, quote

PUBLISHED_DIGITS = 30
MAX_NUMBER_LENGTH = 4_000
MAX_EXPONENT = 400

EXACT = Context(prec=MAX_PREC, Emin=MIN_EMIN, Emax=MAX_EMAX)
"""Adds and multiplies decimals without rounding. Never divide with it."""

_TOO_LONG = 10**MAX_NUMBER_LENGTH
_LONGEST_COUNT = _TOO_LONG - 1
_PUBLISHED = Context(PUBLISHED_DIGITS, ROUND_HALF_EVEN, MIN_EMIN, MAX_EMAX)
_DECIMAL = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE]([+-]?[0-9]+))?"
_NUMBER = re.compile(rf"({_DECIMAL})(?:\s*(%)|\s*/\s*([0-9]+))?")
_NOT_DECIMAL = re.compile(r"[+-]?0(?:x(?:_?[0-9a-f])+|o(?:_?[0-7])+|b(?:_?[01])+)", re.IGNORECASE)
_GROUPING = re.compile(r"(?<=[0-9])_(?=[0-9])")


class Literal(str):
    """Text such as `0xFF` or `10_000` from a file of rules. Only `read_number` sees a number in it.

    So a seed stays as it was typed, and an operation's input still has to be decimal.
    """

    def as_decimal(self) -> int | str:
        return int(self, 0) if _NOT_DECIMAL.fullmatch(self) else _GROUPING.sub("", self)


def as_literal(text: str) -> str:
    """Marks text in which YAML and programming languages see a number."""
    return Literal(text) if _NOT_DECIMAL.fullmatch(text) or _GROUPING.search(text) else text


def read_number(value: object, name: str) -> Fraction:
    """`0.99`, `99%` and `99/100` are one value. A float is refused: it has already been rounded."""
    if isinstance(value, Literal):
        value = value.as_decimal()
    if isinstance(value, float):
        raise InvalidInput(f"{name} must be given as text, such as '{value}', not as a float")
    if isinstance(value, Fraction | int) and not isinstance(value, bool):
        return _within_length(Fraction(value), name)
    text = str(value).strip() if isinstance(value, str | Decimal) else ""
    if len(text) > MAX_NUMBER_LENGTH:
        raise InvalidInput(f"{name} has more than {MAX_NUMBER_LENGTH:,} digits")
    match = _NUMBER.fullmatch(text)
    if match is None:
        hint = ": use a decimal point and no thousands separator" if "," in text else ""
        raise InvalidInput(f"{name} must be a number, not {quote(value)}{hint}")
    digits, exponent, percent, divisor = match.groups()
    if abs(int(exponent or 0)) > MAX_EXPONENT:
        raise InvalidInput(f"{name} {quote(value)} has an exponent beyond ±{MAX_EXPONENT}")
    denominator = 100 if percent else int(divisor or 1)
    if denominator == 0:
        raise InvalidInput(f"{name} {quote(value)} divides by zero")
    number = Fraction(Decimal(digits)) / denominator
    return _within_length(number, name) if exponent else number


def _within_length(number: Fraction, name: str) -> Fraction:
    """Python refuses to print an integer of over 4,300 digits, so none may reach a message."""
    if max(abs(number.numerator), number.denominator) >= _TOO_LONG:
        raise InvalidInput(f"{name} has more than {MAX_NUMBER_LENGTH:,} digits")
    return number


def read_count(value: object, name: str, least: int = 0, most: int | None = None) -> int:
    if type(value) is int and 0 <= least <= value <= (_LONGEST_COUNT if most is None else most):
        return value  # as below, without a Fraction
    number = read_number(value, name)
    if number.denominator != 1:
        raise InvalidInput(f"{name} must be a whole number, not {quote(value)}")
    if number < least or (most is not None and number > most):
        allowed = f"at least {least:,}" if most is None else f"from {least:,} to {most:,}"
        raise InvalidInput(f"{name} must be {allowed}, not {quote(number)}")
    return number.numerator


def read_share(value: object, name: str, *, zero: bool = False) -> Fraction:
    """An RTP, a quantile or a chance: above 0 (or 0 itself, with `zero`) and at most 1."""
    number = read_number(value, name)
    if 1 < number <= 100 and "%" not in str(value):
        raise InvalidInput(
            f"{name} {quote(value)} is above 1: "
            f"write {decimal_text(number)}% or {decimal_text(number / 100)}"
        )
    if not 0 <= number <= 1 or (number == 0 and not zero):
        lowest = "at least 0" if zero else "above 0"
        raise InvalidInput(f"{name} must be {lowest} and at most 1 (100%), not {quote(value)}")
    return number


def read_amount(value: object, name: str) -> Fraction:
    number = read_number(value, name)
    if number < 0:
        raise InvalidInput(f"{name} must be at least 0, not {quote(value)}")
    return number


def read_flag(value: object, name: str) -> bool:
    spelled = str(value).lower()
    if spelled not in ("true", "false", "yes", "no"):
        raise InvalidInput(f"{name} must be true or false, not {quote(value)}")
    return spelled in ("true", "yes")


def published(value: Fraction | Decimal) -> Decimal:
    """The value, correctly rounded to 30 significant digits."""
    if isinstance(value, Fraction):
        numerator, denominator = value.as_integer_ratio()
        if denominator >= _TOO_LONG:
            value = _leading_digits(numerator, denominator)
        else:
            value = _PUBLISHED.divide(Decimal(numerator), Decimal(denominator))
    return _PUBLISHED.normalize(value)


def _leading_digits(numerator: int, denominator: int) -> Decimal:
    """A decimal that rounds to 30 digits as the quotient does. Long integers convert slowly.

    It has some ten digits to spare, and then a 1 if anything is left, so that no tie is made up.
    """
    magnitude = (numerator.bit_length() - denominator.bit_length()) * 30_103 // 100_000
    places = PUBLISHED_DIGITS + 10 - magnitude
    whole, rest = divmod(abs(numerator) * 10 ** max(places, 0), denominator * 10 ** max(-places, 0))
    return Decimal(f"{'-' if numerator < 0 else ''}{whole}{1 if rest else 0}e{-places - 1}")


def decimal_text(value: Fraction | Decimal) -> str:
    """A published decimal: exact, or correctly rounded to 30 significant digits."""
    rounded = published(value)
    return format(rounded, "e" if rounded.adjusted() < -PUBLISHED_DIGITS else "f")


def fixed_text(value: Fraction, places: int) -> str:
    """A value that is already on the grid of `places` decimal places, with all of them shown."""
    numerator, denominator = value.as_integer_ratio()
    units, rest = divmod(numerator * 10 ** max(places, 0), denominator * 10 ** max(-places, 0))
    if rest:
        raise ArithmeticError(f"{value} has more than {places} decimal places")
    return format(EXACT.scaleb(Decimal(units), -places), "f")


def places_of(value: Fraction) -> int | None:
    """How many decimal places the value has, or None if its digits never end."""
    places, rest = 0, value.denominator
    while rest > 1:
        factor = next((f for f in (10, 5, 2) if rest % f == 0), None)
        if factor is None:
            return None
        places, rest = places + 1, rest // factor
    return places


def fraction_text(value: Fraction) -> str:
    """What `str` would give, but for any number of digits."""
    return f"{Decimal(value.numerator):f}/{Decimal(value.denominator):f}".removesuffix("/1")


def input_text(value: Fraction, least_places: int = 0) -> str:
    """Text that reads back as the same value: a decimal if there is one, else a fraction."""
    places = places_of(value)
    return fraction_text(value) if places is None else fixed_text(value, max(places, least_places))


def one_in(share: Fraction) -> str:
    """A share above 0 as `1 in 300` or `1 in 3.6e10`, to two significant digits."""
    odds = Context(prec=2).divide(Decimal(share.denominator), Decimal(share.numerator))
    return f"1 in {odds:,f}" if odds < 10**7 else f"1 in {odds:.1e}".replace("+", "")
