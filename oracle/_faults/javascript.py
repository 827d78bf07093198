"""What JavaScript's built-ins do, where Python's nearest ones do something else."""

import json
import math
import re
from decimal import Decimal
from fractions import Fraction
from urllib.parse import quote

_SPACE = (
    "\t\n\v\f\r \u00a0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff"
    "\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
)
_DECIMAL = re.compile(r"[+-]?(Infinity|([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?)")
_OTHER_BASE = re.compile(r"0([xX][0-9a-fA-F]+|[oO][0-7]+|[bB][01]+)")
_MOST_PLAIN_DIGITS = 21


def trim(text: str) -> str:
    return text.strip(_SPACE)


def encode_uri_component(text: str) -> str:
    return quote(text, safe="!*'()")


def stringify(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def number(text: str) -> float:
    """`Number(text)`."""
    text = trim(text) or "0"
    if _OTHER_BASE.fullmatch(text):
        return float(Decimal(int(text, 0)))  # a Decimal overflows to infinity, where an int raises
    return float(text) if _DECIMAL.fullmatch(text) else math.nan


def string(value: float) -> str:
    """`String(value)`."""
    if not math.isfinite(value):
        return str(Decimal(value))
    shortest = Decimal(repr(value + 0.0)).normalize()
    return format(shortest, "f" if -7 < shortest.adjusted() < _MOST_PLAIN_DIGITS else "e")


def uint32(value: float) -> int:
    """`value >>> 0`."""
    return int(value) % 2**32 if math.isfinite(value) else 0


def int32(value: float) -> int:
    """`value | 0`."""
    return (uint32(value) + 2**31) % 2**32 - 2**31


def to_fixed(value: float, places: int) -> Fraction:
    """The value of `value.toFixed(places)`, for one that is not negative."""
    if value >= 10**_MOST_PLAIN_DIGITS:
        return Fraction(repr(value))
    return Fraction(math.floor(Fraction(value) * 10**places + Fraction(1, 2)), 10**places)


def hex_buffer(text: str) -> bytes:
    """Node's `Buffer.from(text, "hex")`: whatever pairs come before the first bad digit."""
    return bytes.fromhex(re.findall("^(?:[0-9a-fA-F]{2})*", text)[0])
