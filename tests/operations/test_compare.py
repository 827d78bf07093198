from decimal import Decimal

import pytest

from oracle._rules import compare
from oracle._rules.compare import Tolerance

LOOSE = Tolerance("1e-12")


@pytest.mark.parametrize("actual", ["1.5", "1.50", "15e-1", Decimal("1.5"), 1.5])
def test_numbers_compare_by_value(actual):
    assert compare.NUMBER.matches("1.50", actual, None)


@pytest.mark.parametrize(
    "actual", [True, None, [1], "", "NaN", "Infinity", "1e999999999", "1e" + "9" * 30, "١", "1_0"]
)
def test_what_is_not_the_number_never_passes(actual):
    assert not compare.NUMBER.matches("1", actual, LOOSE)


def test_a_tolerance_is_relative_so_zero_fails_for_a_tiny_chance():
    assert compare.NUMBER.matches("1e-200", "1.0000000000001e-200", LOOSE)
    assert not compare.NUMBER.matches("1e-200", "1.00000000001e-200", LOOSE)
    assert not compare.NUMBER.matches("1e-200", 0, LOOSE)


def test_a_board_may_come_in_any_order_but_a_list_may_not():
    assert compare.SET.matches([1, 2], ["2", 1], None)
    assert not compare.SET.matches([1, 2], [1, 2, 2], None)
    assert not compare.SET.matches([1, 2], [1, 2, "x"], None)
    assert not compare.LIST.matches([1, 2], [2, 1], None)
