from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle._core.arithmetics import BINARY64, FRACTIONS, LOGIC, RATIOS, Undecided, intervals
from oracle._core.errors import InvalidInput
from oracle._core.formula import parse_formula, parse_logic

expressions = st.recursive(
    st.sampled_from(["w", "w", "3", "0.7", "100", "2**5", "-2"]),
    lambda inner: (
        st.builds(
            "({} {} {})".format, inner, st.sampled_from(["+", "-", "*", "/", "//", "%"]), inner
        )
        | st.builds("{}({})".format, st.sampled_from(["floor", "ceil"]), inner)
        | st.builds("{}({}, {})".format, st.sampled_from(["min", "max"]), inner, inner)
    ),
    max_leaves=6,
)


def compiled(text, arithmetic):
    return parse_formula(f"floor({text})", ["w"]).compile(arithmetic, ["w"], {})


def value_or_none(function, w):
    try:
        return function((w,))
    except ZeroDivisionError:
        return None


@pytest.mark.parametrize(
    "text",
    [
        "__import__('os').system('true')",
        "w.real",
        "floor(x)",
        "w if w else 1",
        "9**9**9",
        "2**w",
        "floor(w, 2)",
        "[w][0]",
        "'a'",
        "True",
        "w ^ 2",
        "floor(",
        "1e999999",
        "-" * 5000 + "w",
    ],
)
def test_anything_off_the_whitelist_is_refused(text):
    with pytest.raises(InvalidInput):
        parse_formula(text, ["w"])


def test_a_formula_must_give_a_whole_number():
    with pytest.raises(InvalidInput, match="floor"):
        parse_formula("100 / w", ["w"])


def test_constants_are_read_from_their_text_and_steps_keep_their_order():
    assert compiled("0.57 * 100", FRACTIONS)(()) == 57
    assert compiled("0.57 * 100", BINARY64)(()) == 56
    assert compiled("100 * 57 / 100", BINARY64)(()) == 57


@given(expressions, st.integers(0, 50))
def test_unreduced_ratios_agree_with_fractions(text, w):
    ratio = value_or_none(compiled(text, RATIOS), (w, 1))
    assert (ratio and Fraction(*ratio)) == value_or_none(compiled(text, FRACTIONS), Fraction(w))


@given(expressions, st.integers(0, 50), st.integers(0, 4), st.sampled_from([BINARY64, FRACTIONS]))
def test_an_interval_encloses_every_point_in_it(text, first, width, points):
    ws = [points.constant(Fraction(w)) for w in range(first, first + width + 1)]
    values = [value_or_none(compiled(text, points), w) for w in ws]
    try:
        low, high = compiled(text, intervals(points))(((ws[0], ws[-1]),))
    except ZeroDivisionError:
        assert set(values) == {None}
    except Undecided:
        assert width > 0
    else:
        assert all(low <= value <= high for value in values)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 < n <= 3", 1),
        ("(n == 3) + (n != 3) + (not n)", 1),
        ("n and 5", 1),
        ("n == 3 or 1 / 0", 1),
        ("50% * missing.a", Fraction(1)),
        ("50% - 0.5%", Fraction(99, 200)),
        ("7%n + 7 % 4 + 7%(2)", 5),
        ("n > 50% and TRUE", 1),
    ],
)
def test_logic_compares_and_reads_percentages(text, value):
    names = ["n", "missing.a"]
    assert parse_logic(text, names).compile(LOGIC, names, {})([3, 2]) == value


def test_plain_formulas_do_not_compare():
    with pytest.raises(InvalidInput, match="not allowed"):
        parse_formula("w > 1", ["w"])


def test_a_formula_of_many_huge_factors_is_refused():
    with pytest.raises(InvalidInput, match="can grow beyond"):
        parse_formula("w*" + "*".join(["2**511"] * 40), ["w"])
