"""Reading the keys of `draw` that say how a digest is cut into words."""

import math
import re
from fractions import Fraction

from oracle._core.arithmetics import FRACTIONS, Undecided, intervals
from oracle._core.document import Entry
from oracle._core.errors import InvalidInput, quote
from oracle._core.formula import Arithmetic, Formula, parse_formula
from oracle._core.numbers import read_count
from oracle._rules.source.words import DIGIT_BITS, Slice, Window, WordCut
from oracle._specs import keys

_USUAL_BITS = 32
_SELECTOR = re.compile(r"\bdigits\s*\(\s*(-?[0-9]{1,9})\s*,\s*([0-9]{1,9})\s*\)")
_Bounds = tuple[Fraction, Fraction]

KEYS = {
    "bits": keys.number("The width of a word; by default all the digits read, or else 32."),
    "digits": keys.number("How many hex digits are read for a word; low bits beyond bits go."),
    "at": keys.listed(keys.number(), 128, least=1)
    | {
        "type": ["string", "number", "array"],
        "description": "The first word's digit, a list of every word's, or a formula in "
        "digits(start, count) that places a window.",
    },
    "stride": keys.number("How many digits lie between one word's start and the next one's."),
    "byte_order": keys.choice("big-endian", "little-endian"),
    "last_word": keys.section(
        "at",
        "digits",
        at=keys.number("The digit at which the word starts that serves when all are skipped."),
        digits=keys.number(),
    ),
}


def read_cut(draw: Entry, digest_bits: int) -> WordCut:
    """The cut that a spec's `draw` section states, for digests of this width."""
    bits, bits_read = _widths(draw, digest_bits)
    is_little_endian = draw["byte_order"].choice("big-endian") == "little-endian"
    if is_little_endian and bits_read % 8:
        raise draw["byte_order"].error(
            f"a little-endian word is read from whole bytes, and {bits_read} bits are not; "
            "give draw.digits as an even number"
        )
    at, stride = draw["at"], draw["stride"]
    step = bits_read
    if stride:
        step = DIGIT_BITS * stride.read(read_count, 1, digest_bits // DIGIT_BITS)
    window, end = None, digest_bits - bits_read + 1
    if isinstance(at.value, list):
        stride.has_no_effect(f"{at.name} lists every word")
        starts = tuple(each.read(_start, bits_read, digest_bits) for each in at)
    elif at and re.search("[a-zA-Z]", at.text()):
        window = at.read(_window, bits_read, digest_bits)
        starts = tuple(range(0, end - window.earliest, step)) if stride else (0,)
    else:
        starts = tuple(range(at.read(_start, bits_read, digest_bits) if at else 0, end, step))
    last_word = _last_word(draw, bits, digest_bits)
    return WordCut(digest_bits, bits, bits_read, starts, is_little_endian, window, last_word)


def _widths(draw: Entry, digest_bits: int) -> tuple[int, int]:
    """The width of a word, and how many bits are read for it."""
    bits = draw["bits"].read(read_count, 1, digest_bits) if draw["bits"] else None
    if not draw["digits"]:
        return bits or _USUAL_BITS, bits or _USUAL_BITS
    digits = draw["digits"].read(read_count, 1, digest_bits // DIGIT_BITS)
    bits_read = DIGIT_BITS * digits
    if bits and bits > bits_read:
        raise draw["digits"].error(
            f"{digits} digits hold {bits_read} bits, but draw.bits is {bits} "
            f"at {draw['bits'].place}"
        )
    return bits or bits_read, bits_read


def _start(value: object, name: str, bits: int, digest_bits: int) -> int:
    """A digit, counted from 0 or back from the end, as the bit at which so many bits start."""
    digits = digest_bits // DIGIT_BITS
    start = DIGIT_BITS * (read_count(value, name, -digits, digits - 1) % digits)
    if start + bits > digest_bits:
        raise InvalidInput(
            f"{name}: {math.ceil(bits / DIGIT_BITS)} digits from digit {value} run past the end "
            f"of a digest, which has {digits}"
        )
    return start


def _window(value: object, name: str, bits_read: int, digest_bits: int) -> Window:
    text = " ".join(str(value).split())
    selectors: dict[str, Slice] = {}

    def named(match: re.Match[str]) -> str:
        bits = DIGIT_BITS * read_count(match[2], f"the count in {match[0]}", 1)
        start = _start(match[1], f"the start in {match[0]}", bits, digest_bits)
        variable = f"digits_{start // DIGIT_BITS}_{bits // DIGIT_BITS}"
        selectors[variable] = Slice(start, bits)
        return variable

    source = _SELECTOR.sub(named, text)
    if not selectors or re.search(r"\bdigits\b", source):
        raise InvalidInput(
            f"{name} must be a digit's number, a list of those, or a formula in "
            f"digits(start, count) such as digits(0, 2) % 50, not {quote(text)}"
        )
    formula = Formula(text, parse_formula(source, list(selectors)).term)
    earliest, latest = _reach(formula, selectors)
    last = (digest_bits - bits_read) // DIGIT_BITS
    if earliest < 0 or latest > last:
        raise InvalidInput(
            f"{name} may give digits from {quote(earliest)} to {quote(latest)}, but a word lies "
            f"within the digest only from 0 to {last}"
        )
    places = DIGIT_BITS * earliest, DIGIT_BITS * latest
    return Window(formula, tuple(selectors), tuple(selectors.values()), *places)


def _reach(formula: Formula, selectors: dict[str, Slice]) -> tuple[int, int]:
    """Bounds on the digit that a window's formula gives."""
    enclosing = intervals(FRACTIONS)

    def remainder(a: _Bounds, b: _Bounds) -> _Bounds:
        try:
            bounds: _Bounds = enclosing.operators["%"](a, b)
        except Undecided:
            if b[0] <= 0:
                raise
            return Fraction(0), b[1] - 1
        return bounds

    arithmetic: Arithmetic = enclosing._replace(operators={**enclosing.operators, "%": remainder})
    ranges = [(Fraction(0), Fraction((1 << each.bits) - 1)) for each in selectors.values()]
    try:
        low, high = formula.compile(arithmetic, list(selectors), {})(ranges)
    except (Undecided, ZeroDivisionError):
        raise InvalidInput(f"{formula.text} may divide by zero") from None
    return math.floor(low), math.ceil(high)


def _last_word(draw: Entry, bits: int, digest_bits: int) -> Slice | None:
    entry = draw["last_word"]
    if not entry:
        return None
    if not draw["accept_below"]:
        entry.has_no_effect("without draw.accept_below no word is skipped")
        return None
    width = DIGIT_BITS * entry["digits"].read(read_count, 1)
    if width > bits:
        raise entry["digits"].error(f"the last word cannot be wider than the others' {bits} bits")
    return Slice(entry["at"].read(_start, width, digest_bits), width)
