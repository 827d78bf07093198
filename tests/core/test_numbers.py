from decimal import MIN_EMIN, Context, Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle._core import certain
from oracle._core.errors import InvalidInput
from oracle._core.numbers import (
    decimal_text,
    input_text,
    one_in,
    published,
    read_number,
    read_share,
)
from oracle._core.rounding import MODES, Rounding

pytestmark = pytest.mark.portable

fractions = st.fractions(min_value=0, max_value=10**9, max_denominator=10**12)


@pytest.mark.parametrize(
    "text", ["0.99", ".99", "99%", "99 %", "99/100", "9.9e-1", Decimal("0.99")]
)
def test_every_spelling_is_one_value(text):
    assert read_number(text, "rtp") == Fraction(99, 100)


@pytest.mark.parametrize(
    "value", [0.99, True, None, "", "NaN", "inf", "1/0", "1e999999999", "٩٩", "0,99", "9" * 5000]
)
def test_what_is_no_exact_number_is_refused_by_name(value):
    with pytest.raises(InvalidInput, match="stake"):
        read_number(value, "stake")


def test_a_bare_99_is_shown_both_spellings():
    with pytest.raises(InvalidInput, match=r"99% or 0\.99"):
        read_share("99", "rtp")


@given(fractions)
def test_input_text_reads_back_as_the_same_value(value):
    assert read_number(input_text(value), "x") == value


@given(fractions.filter(bool))
def test_a_published_decimal_is_within_half_a_unit_of_its_30th_digit(value):
    text = Decimal(decimal_text(value))
    assert abs(Fraction(text) - value) <= Fraction(10) ** (text.adjusted() - 29) / 2


def test_a_fraction_past_the_limit_on_printing_integers_is_published():
    assert decimal_text(Fraction(10**6000 + 1, 3 * 10**6000)) == "0." + "3" * 30


@given(fractions, st.sampled_from(list(MODES)), st.integers(0, 8))
def test_rounding_agrees_with_the_decimal_module(value, mode, places):
    value = Fraction(round(value * 10**9), 10**9)
    expected = Decimal(input_text(value)).quantize(
        Decimal(10) ** -places, "ROUND_" + mode.upper().replace("-", "_")
    )
    assert Rounding(mode, places).text(value) == f"{expected:f}"


@pytest.mark.parametrize(
    ("value", "text"), [("9.99996", "10.000"), ("0.001", "0.0010000"), ("123456", "123460")]
)
def test_significant_digits_survive_a_carry(value, text):
    assert Rounding("half-up", digits=5).text(Fraction(value)) == text


@given(
    st.fractions(Fraction(1, 100), Fraction(99, 100), max_denominator=10**4), st.integers(0, 900)
)
def test_interval_powers_agree_with_90_digit_decimals(base, extra):
    exponent = 40_001 // (base.denominator.bit_length() - 1) + 1 + extra
    context = Context(prec=90, Emin=MIN_EMIN)
    power = context.power(context.divide(base.numerator, base.denominator), exponent)
    assert certain.power(base, exponent) == published(power)
    assert certain.one_minus_power(base, exponent) == published(context.subtract(1, power))


@given(fractions.filter(bool))
def test_a_square_root_is_correctly_rounded(value):
    root = certain.square_root(value)
    half = Fraction(10) ** (root.adjusted() - 29) / 2
    assert (Fraction(root) - half) ** 2 <= value <= (Fraction(root) + half) ** 2


def test_rarities_have_two_digits():
    assert one_in(Fraction(512_858_118, 2**64)) == "1 in 3.6e10"
    assert one_in(Fraction(1, 1234)) == "1 in 1,200"
