"""Numbers, formulas and roundings, as docs/specs.md and docs/money.md describe them."""

import ast
import math
from bisect import bisect_right
from fractions import Fraction
from functools import cache, lru_cache

_POWERS = [Fraction(10) ** power for power in range(-99, 99)]


class Rejected(Exception):
    """The rules give no answer to this input."""


def number(text):
    text = str(text)
    return Fraction(text[:-1]) / 100 if text.endswith("%") else Fraction(text)


def calculate(formula, variables, doubles=False):
    """A formula's value: a float with `doubles`, and else a fraction."""
    return _calculated(str(formula), tuple(variables.items()), doubles)


@lru_cache(2**16)
def _calculated(formula, variables, doubles):
    kind = float if doubles else Fraction
    names = {name: kind(value) if not callable(value) else value for name, value in variables}
    names |= {"floor": lambda x: kind(math.floor(x)), "ceil": lambda x: kind(math.ceil(x))}
    names |= {"min": min, "max": max, "literal": kind}
    return kind(eval(_compiled(formula), {"__builtins__": {}}, names))


@cache
def _compiled(formula):
    class Literals(ast.NodeTransformer):
        def visit_Constant(self, node):
            text = ast.get_source_segment(formula, node)
            return ast.parse(f"literal({text!r})", mode="eval").body

        def visit_BinOp(self, node):
            self.generic_visit(node)
            return ast.Call(ast.Name("literal", ast.Load()), [node], [])

    tree = Literals().visit(ast.parse(formula, mode="eval"))
    return compile(ast.fix_missing_locations(tree), "formula", "eval")


def rounded(value, rounding, scale_as_double=False):
    """The value under a rounding, which may be None, as a fraction."""
    if rounding is None or value == 0:
        return Fraction(value)
    return _rounded(value, tuple(rounding.items()), scale_as_double)


@lru_cache(2**16)
def _rounded(value, keys, scale_as_double):
    rounding = dict(keys)
    places = [int(rounding["places"])] if "places" in rounding else []
    if "digits" in rounding:
        magnitude = bisect_right(_POWERS, value) - 99
        places.append(int(rounding["digits"]) - magnitude)
    scale = Fraction(10) ** min(places)
    scaled = Fraction(float(value) * float(scale)) if scale_as_double else Fraction(value) * scale
    half = Fraction(1, 2)
    whole = {
        "floor": math.floor(scaled),
        "ceiling": math.ceil(scaled),
        "half-up": math.floor(scaled + half),
        "half-down": math.ceil(scaled - half),
        "half-even": round(scaled),
    }
    return whole[rounding["mode"]] / scale


def decimal_text(value):
    """A fraction whose decimals end, written out."""
    value = Fraction(value)
    places = next(places for places in range(99) if (value * 10**places).denominator == 1)
    whole, part = divmod(int(abs(value) * 10**places), 10**places)
    sign = "-" if value < 0 else ""
    return f"{sign}{whole}.{part:0{places}}" if places else f"{sign}{whole}"
