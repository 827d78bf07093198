"""Numbers as second models write them, and as narrow machine types hold them."""

import struct
from decimal import Context, Decimal
from fractions import Fraction

WIDE = Context(prec=80)
HALF = Fraction(1, 2)


def text(value: Fraction | Decimal | float) -> str:
    if isinstance(value, Fraction):
        value = WIDE.divide(Decimal(value.numerator), Decimal(value.denominator))
    return str(value)


def signed(value: int, bits: int) -> int:
    return (value + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)


def as_float32(value: float) -> float:
    return float(struct.unpack("f", struct.pack("f", value))[0])
