import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from riskeval_gui.errors import UserError
from riskeval_gui.gui.widgets.numbers import NumberRule


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("5,000", 5000),
        ("1,234,567.25", 1234567.25),
        ("0.0347", 0.0347),
        (".5", 0.5),
        ("2%", 0.02),
        ("3.47 %", 0.0347),
        ("５，０００", 5000),
        ("０。０３５", 0.035),
        ("5 000", 5000),
        ("1.5万", 15000),
        ("2K", 2000),
        ("1e-3", 0.001),
        ("−650", -650),
    ],
)
def test_numbers_are_read_as_people_type_them(typed, value):
    assert NumberRule(-math.inf).read(typed) == value


@pytest.mark.parametrize("typed", ["", "abc", "1,5", "0,035", "1.2.3", "nan", "inf", "1e999", "-1", "5,00"])
def test_what_is_not_clearly_an_allowed_number_is_refused(typed):
    with pytest.raises(UserError):
        NumberRule().read(typed)


def test_a_share_may_be_typed_three_ways():
    assert {NumberRule(0, 1, percent=True).read(typed) for typed in ("80%", "80", "0.8")} == {0.8}


def test_bounds_are_named_in_the_field_s_own_unit():
    with pytest.raises(UserError, match="below 100%"):
        NumberRule(0, 1, ends=False, percent=True).read("100")
    with pytest.raises(UserError, match="whole"):
        NumberRule(whole=True).read("2.5")


@given(st.floats(-1e15, 1e15), st.booleans())
def test_what_is_shown_reads_back_exactly(value, percent):
    rule = NumberRule(-math.inf, percent=percent)
    assert rule.read(rule.write(value)) == value
