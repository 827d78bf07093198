"""A spec's formula: parsed against a short whitelist, then compiled for one arithmetic."""

import ast
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from oracle._core.errors import InvalidInput, quote, suggest
from oracle._core.numbers import as_literal, read_number

MAX_FORMULA_LENGTH = 300
_MAX_CONSTANT_BITS = 512
_MAX_RESULT_BITS = 1_000
_VARIABLE_BITS = 64

_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Mod: "%"}
_FUNCTIONS = {"floor": 1, "ceil": 1, "min": 2, "max": 2}
_COMPARISONS = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}
_ALWAYS_WHOLE = {"floor", "ceil", "and", "or", "not", *_COMPARISONS.values()}
# A % that touches its number, and that no operand follows, is a percentage and no remainder.
_PERCENTAGE = re.compile(r"(?<![\w.])([0-9.]+(?:e-?[0-9]+)?)%(?!\s*(?!(?:and|or)\b)[\w(.])")


@dataclass(frozen=True)
class Step:
    """One operator of a formula, with the terms that it takes."""

    operator: str
    operands: tuple["Term", ...]


Term: TypeAlias = Fraction | str | Step
"""A constant, a variable's name, or a step applied to other terms."""


class Arithmetic(NamedTuple):
    """How constants are represented, and what each operator does to them."""

    constant: Callable[[Fraction], Any]
    operators: Mapping[str, Callable[..., Any]]


@dataclass(frozen=True)
class Formula:
    """A formula as a spec writes it, and as a tree of steps."""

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
            if term.operator in ("and", "or"):
                return _lazily(term.operator, *map(build, term.operands))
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


def _lazily(
    operator: str, left: Callable[[Any], Any], right: Callable[[Any], Any]
) -> Callable[[Sequence[Any]], bool]:
    """The right side is read only if it matters, so the left can guard a division."""
    if operator == "and":
        return lambda values: bool(left(values) and right(values))
    return lambda values: bool(left(values) or right(values))


def parse_formula(
    text: str, whole: Sequence[str], fractional: Sequence[str] = (), *, is_whole: bool = True
) -> Formula:
    """Parses arithmetic over the named variables. By default, its result must be a whole number."""
    source = _one_line(text)
    formula = Formula(source, _Parser(source, [*whole, *fractional]).term())
    return _whole(formula, whole) if is_whole else formula


def parse_logic(text: str, names: Sequence[str], *, whole: bool = False) -> Formula:
    """Parses a formula over whole numbers that may also compare them, and hold percentages.

    True is 1. It runs in the arithmetic `LOGIC`.
    """
    written = _one_line(text)
    source = _PERCENTAGE.sub(r"(\1/100)", written.lower())
    formula = Formula(written, _LogicParser(source, names).term())
    return _whole(formula, names) if whole else formula


def _one_line(text: str) -> str:
    if len(text) > MAX_FORMULA_LENGTH:
        raise InvalidInput(f"a formula has at most {MAX_FORMULA_LENGTH} characters")
    return " ".join(text.split())


def _whole(formula: Formula, whole: Sequence[str]) -> Formula:
    if not _is_whole(formula.term, whole):
        raise InvalidInput("the formula must give a whole number: wrap it in floor(...)")
    return formula


class _Parser:
    allowed = "+ - * / // % **, floor(x), ceil(x), min(x, y) and max(x, y)"

    def __init__(self, source: str, names: Sequence[str]) -> None:
        self.source, self.names = source, names

    def term(self) -> Term:
        try:
            tree = ast.parse(self.source, mode="eval").body
        except (SyntaxError, ValueError, MemoryError) as error:
            reason = getattr(error, "msg", "it is not arithmetic")
            raise InvalidInput(f"cannot read the formula {quote(self.source)}: {reason}") from None
        term = self.convert(tree)
        if _bits(term) > _MAX_RESULT_BITS:
            raise InvalidInput(f"the formula's numbers can grow beyond 2**±{_MAX_RESULT_BITS}")
        return term

    def written(self, node: ast.expr) -> str:
        return ast.get_source_segment(self.source, node) or self.source

    def variable(self, name: str) -> str:
        if name not in self.names:
            raise InvalidInput(f"unknown name {quote(name)}; {suggest(name, self.names)}")
        return name

    def operands(self, *nodes: ast.expr) -> tuple[Term, ...]:
        return tuple(map(self.convert, nodes))

    def convert(self, node: ast.expr) -> Term:
        match node:
            case ast.Constant(value=int() | float()):
                written = self.written(node)
                return _bounded(read_number(as_literal(written), "a constant"), written)
            case ast.Name(id=name):
                return self.variable(name)
            case ast.UnaryOp(op=ast.USub()):
                term = self.convert(node.operand)
                return -term if isinstance(term, Fraction) else Step("-", (Fraction(0), term))
            case ast.BinOp(op=ast.Pow()):
                return _power(self.operands(node.left, node.right), self.written(node))
            case ast.BinOp(op=ast.FloorDiv()):
                return Step("floor", (Step("/", self.operands(node.left, node.right)),))
            case ast.BinOp() if type(node.op) in _OPERATORS:
                return Step(_OPERATORS[type(node.op)], self.operands(node.left, node.right))
            case ast.Call(func=ast.Name(id=name), keywords=[]):
                if _FUNCTIONS.get(name) == len(node.args):
                    return Step(name, self.operands(*node.args))
            case ast.BinOp(op=ast.BitXor()):
                raise InvalidInput(
                    "^ is not allowed in a formula; write a power with **, as in 2**32"
                )
        raise InvalidInput(
            f"{quote(self.written(node))} is not allowed in a formula; use numbers, "
            f"{', '.join(self.names)}, {self.allowed}"
        )


class _LogicParser(_Parser):
    allowed = f"== != < <= > >=, and, or, not, {_Parser.allowed}"

    def convert(self, node: ast.expr) -> Term:
        match node:
            case ast.Name(id="true" | "false" as word):
                return Fraction(word == "true")
            case ast.Attribute(value=ast.Name(id=owner), attr=name):
                return self.variable(f"{owner}.{name}")
            case ast.UnaryOp(op=ast.Not()):
                return Step("not", self.operands(node.operand))
            case ast.BoolOp():
                operator = "and" if isinstance(node.op, ast.And) else "or"
                return joined(operator, self.operands(*node.values))
            case ast.Compare() if all(type(op) in _COMPARISONS for op in node.ops):
                sides = self.operands(node.left, *node.comparators)
                pairs = enumerate(node.ops)
                return joined(
                    "and", [Step(_COMPARISONS[type(op)], sides[k : k + 2]) for k, op in pairs]
                )
        return super().convert(node)


def joined(operator: str, terms: Sequence[Term]) -> Term:
    """The terms with this operator between them, taken from the left."""
    return reduce(lambda left, right: Step(operator, (left, right)), terms)


def _bits(term: Term) -> int:
    """About how many bits the term's largest value, or its finest fraction, takes."""
    if isinstance(term, Fraction):
        return max(abs(term.numerator), term.denominator).bit_length()
    if isinstance(term, str):
        return _VARIABLE_BITS
    sizes = [_bits(operand) for operand in term.operands]
    return sum(sizes) if term.operator in ("*", "/") else max(sizes)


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
    if term.operator in _ALWAYS_WHOLE:
        return True
    return term.operator != "/" and all(_is_whole(each, whole) for each in term.operands)
