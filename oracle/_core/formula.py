"""A spec's formula: parsed against a short whitelist, then compiled for one arithmetic."""

import ast
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import itemgetter
from typing import Any, TypeAlias

from oracle._core.errors import InvalidInput, quote, suggest
from oracle._core.numbers import read_number

MAX_FORMULA_LENGTH = 300
_MAX_CONSTANT_BITS = 512

_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Mod: "%"}
_FUNCTIONS = {"floor": 1, "ceil": 1, "min": 2, "max": 2}


@dataclass(frozen=True)
class Step:
    operator: str
    operands: tuple["Term", ...]


Term: TypeAlias = Fraction | str | Step
"""A constant, a variable's name, or a step applied to other terms."""


@dataclass(frozen=True)
class Arithmetic:
    """How constants are represented, and what each operator does to them."""

    constant: Callable[[Fraction], Any]
    operators: Mapping[str, Callable[..., Any]]


@dataclass(frozen=True)
class Formula:
    text: str
    term: Term

    def compile(
        self, arithmetic: Arithmetic, variables: Sequence[str], constants: Mapping[str, Fraction]
    ) -> Callable[[Sequence[Any]], Any]:
        """A function of the variables' values that takes each step in the written order."""

        def is_constant(term: Term) -> bool:
            return not isinstance(term, Step) and term not in variables

        def build(term: Term) -> Callable[[Sequence[Any]], Any]:
            if isinstance(term, str) and term in variables:
                return itemgetter(variables.index(term))
            if not isinstance(term, Step):
                value = arithmetic.constant(constants[term] if isinstance(term, str) else term)
                return lambda _: value
            apply = arithmetic.operators[term.operator]
            left = build(term.operands[0])
            if len(term.operands) == 1:
                return lambda values: apply(left(values))
            right = build(term.operands[1])
            # A constant operand is read now, which spares a call for every round.
            if is_constant(term.operands[0]):
                first = left(())
                return lambda values: apply(first, right(values))
            if is_constant(term.operands[1]):
                second = right(())
                return lambda values: apply(left(values), second)
            return lambda values: apply(left(values), right(values))

        return build(self.term)

    def unrounded(self) -> "Formula":
        """The formula without its outermost `floor` or `ceil`."""
        if isinstance(self.term, Step) and self.term.operator in ("floor", "ceil"):
            return Formula(self.text, self.term.operands[0])
        return self

    def parts(self) -> list[str]:
        """Every variable and operator, once for each use."""

        def walk(term: Term) -> list[str]:
            if isinstance(term, Step):
                return [term.operator, *(part for each in term.operands for part in walk(each))]
            return [term] if isinstance(term, str) else []

        return walk(self.term)


def parse_formula(text: str, whole: Sequence[str], fractional: Sequence[str] = ()) -> Formula:
    """Parses a formula over the named variables. Its result must be a whole number."""
    if len(text) > MAX_FORMULA_LENGTH:
        raise InvalidInput(f"a formula has at most {MAX_FORMULA_LENGTH} characters")
    source = " ".join(text.split())
    try:
        tree = ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError, MemoryError) as error:
        reason = getattr(error, "msg", "it is not arithmetic")
        raise InvalidInput(f"cannot read the formula {quote(source)}: {reason}") from None
    term = _convert(tree, source, [*whole, *fractional])
    if not _is_whole(term, whole):
        raise InvalidInput("the formula must give a whole number: wrap it in floor(...)")
    return Formula(source, term)


def _convert(node: ast.expr, source: str, names: Sequence[str]) -> Term:
    def convert(*children: ast.expr) -> tuple[Term, ...]:
        return tuple(_convert(child, source, names) for child in children)

    written = ast.get_source_segment(source, node) or source
    match node:
        case ast.Constant(value=int() | float()):
            return _bounded(read_number(written.replace("_", ""), "a constant"), written)
        case ast.Name(id=name):
            if name not in names:
                raise InvalidInput(f"unknown name {quote(name)}; {suggest(name, names)}")
            return name
        case ast.UnaryOp(op=ast.USub()):
            (operand,) = convert(node.operand)
            return -operand if isinstance(operand, Fraction) else Step("-", (Fraction(0), operand))
        case ast.BinOp(op=ast.Pow()):
            return _power(convert(node.left, node.right), written)
        case ast.BinOp(op=ast.FloorDiv()):
            return Step("floor", (Step("/", convert(node.left, node.right)),))
        case ast.BinOp() if type(node.op) in _OPERATORS:
            return Step(_OPERATORS[type(node.op)], convert(node.left, node.right))
        case ast.Call(func=ast.Name(id=name), keywords=[]) if _FUNCTIONS.get(name) == len(
            node.args
        ):
            return Step(name, convert(*node.args))
    raise InvalidInput(
        f"{quote(written)} is not allowed in a formula; use numbers, {', '.join(names)}, "
        "+ - * / // % **, floor(x), ceil(x), min(x, y) and max(x, y)"
    )


def _power(operands: tuple[Term, ...], written: str) -> Fraction:
    match operands:
        case (Fraction() as base, Fraction(denominator=1) as exponent) if base != 0:
            if abs(exponent) > _MAX_CONSTANT_BITS:
                raise InvalidInput(f"the exponent in {quote(written)} is too large")
            return _bounded(base**exponent.numerator, written)
    raise InvalidInput(f"{quote(written)}: ** takes a number and a whole exponent, as in 2**32")


def _bounded(value: Fraction, written: str) -> Fraction:
    if max(abs(value.numerator), value.denominator).bit_length() > _MAX_CONSTANT_BITS:
        raise InvalidInput(f"the constant {quote(written)} is beyond 2**±{_MAX_CONSTANT_BITS}")
    return value


def _is_whole(term: Term, whole: Sequence[str]) -> bool:
    if isinstance(term, Fraction):
        return term.denominator == 1
    if isinstance(term, str):
        return term in whole
    if term.operator in ("floor", "ceil"):
        return True
    return term.operator != "/" and all(_is_whole(each, whole) for each in term.operands)
