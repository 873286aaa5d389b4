"""Numbers, dates, categories and ids, however they are written."""

from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from riskeval_gui.errors import UserError
from riskeval_gui.loading.cells import Cells
from riskeval_gui.loading.column import Column
from riskeval_gui.settings.source import Source


def column(*texts, mark=None, **source):
    return Column("x", [Cells.of(texts)], [mark], Source(**source))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[(text, 0.1) for text in ("0.1", "0,1", ".1", "10%", "10 %", "10,0%", "1e-1", "1,0E-01", "１０％", "100‰")],
        *[(text, 1234.5) for text in ("1,234.5", "1.234,5", "1 234,5", "1\u00a0234,50", "1'234.5", "１２３４．５")],
        *[(text, 1234.5) for text in ("$1,234.50", "1.234,50 €", "¥1234.5", "￥1,234.5", "1234.5元", "EUR 1234.5")],
        *[(text, -1234.5) for text in ("(1,234.50)", "$(1,234.50)", "-$1,234.50", "1234.5-", "−1234.5")],
        *[(text, 7) for text in ("   7", "7\t", "'7", '="007"', '"7"', "+7", "7.", "\u30007")],
        ("12,34,567", 1234567),
        ("1.234.567", 1234567),
        ("1.5万", 15000),
        ("57.7%", 0.577),
        ("1e999", np.inf),
    ],
)
def test_a_number_is_read_exactly(text, value):
    numbers = column(text).numbers
    assert numbers.values.tolist() == [value]
    assert not len(numbers.strays)


@given(st.floats(allow_nan=False, allow_infinity=False), st.sampled_from(".,"))
def test_every_float_survives(value, mark):
    assert column(repr(value).replace(".", mark), decimal=mark).numbers.values[0] == value


@given(st.lists(st.text("0123456789.,-+e%()$ '=\"万x", max_size=7), min_size=1, max_size=5), st.sampled_from(".,"))
def test_any_text_is_a_number_a_blank_or_a_stray(texts, mark):
    numbers = column(*texts, decimal=mark).numbers
    assert np.isnan(numbers.values[numbers.strays]).all()
    for row, text in enumerate(texts):
        if any(map(str.isdigit, text)):
            assert np.isnan(numbers.values[row]) == (row in numbers.strays)


@pytest.mark.parametrize("blank", ["", " ", ".", "   .", "NA", "n/a", "NULL", "NaN", "#N/A", "#DIV/0!", "\\N", ".A"])
def test_a_blank_number_is_no_stray(blank):
    numbers = column("1", blank, "2").numbers
    assert np.isnan(numbers.values).tolist() == [False, True, False]
    assert not len(numbers.strays)


@pytest.mark.parametrize("stray", ["error", "1 2", "1,2,3", "1.2.3", "12-15", "<0.01", "0x10"])
def test_a_stray_is_missing_and_found(stray):
    numbers = column("0.5", stray, "0.25").numbers
    assert numbers.strays.tolist() == [1]
    np.testing.assert_array_equal(numbers.values, [0.5, np.nan, 0.25])


def test_an_ambiguous_mark_is_settled_by_the_column_the_file_or_the_user():
    assert column("1,234", "2,5").numbers.values[0] == 1.234
    assert column("1,234", "1,234,567").numbers.values[0] == 1234
    assert column("1,234", mark=".").numbers.values[0] == 1234
    assert column("1,234", decimal=",").numbers.values[0] == 1.234
    with pytest.raises(UserError, match="1,234") as asked:
        _ = column("1,234", "5,678", "12").numbers
    assert (asked.value.setting, asked.value.option) == ("decimal", "--decimal")


def test_three_decimals_are_asked_about_only_where_commas_could_be_the_mark(opened):
    assert opened("x,y\n1.234,1\n2.345,0\n").column("x").numbers.values[0] == 1.234
    assert opened("x;y\n1.234;0,5\n2.345;0,7\n").column("x").numbers.values[0] == 1234
    with pytest.raises(UserError, match="decimal mark"):
        _ = opened("x;y\n1.234;1\n2.345;0\n").column("x").numbers


@pytest.mark.parametrize(
    "text",
    [
        *("2024-03-15", "2024/3/15", "2024.03.15", "2024-03-15 23:59:01", "2024-03-15T10:00:00+08:00", "20240315"),
        *("15/03/2024", "3/15/2024", "15.03.2024", "15-03-24", "3/15/2024 1:05 PM", "20240315103000", "20240315.0"),
        *("15MAR2024", "15MAR2024:10:30:00", "15-Mar-24", "15 March 2024", "March 15, 2024", "15. März 2024"),
        *("2024年3月15日", "２０２４－０３－１５", "45366", "45366.75", "23450", "1710500000"),
    ],
)
def test_a_day_is_read(text):
    assert column(text).dates.days.tolist() == [date(2024, 3, 15)]


@pytest.mark.parametrize(
    "text",
    ["2024-04", "2024/4", "202404", "Apr-2024", "Apr-24", "APR2024", "2024年4月", "04/2024", "2024Q2", "2024M04"],
)
def test_a_period_is_its_first_day(text):
    assert column(text).dates.days.tolist() == [date(2024, 4, 1)]


@pytest.mark.parametrize("first", [1_710_460_800, 1_710_460_800_000, 20240315000000, 45366])
def test_many_moments_are_their_days(first):
    step = 1e-5 if first == 45366 else 1
    assert set(column(*(str(first + i * step) for i in range(20_000))).dates.days.tolist()) == {date(2024, 3, 15)}


def test_impossible_dates_are_strays():
    dates = column("2024-02-30", "soon", "NULL", "9999-12-31", "2024-02-29").dates
    assert dates.days.tolist() == [None, None, None, None, date(2024, 2, 29)]
    assert dates.strays.tolist() == [0, 1, 3]


def test_day_or_month_first_is_proven_or_asked():
    assert column("03/04/2024", "13/04/2024").dates.days[0] == date(2024, 4, 3)
    assert column("03/04/2024", "04/13/2024").dates.days[0] == date(2024, 3, 4)
    assert column("03/04/2024", date_order="month-first").dates.days[0] == date(2024, 3, 4)
    for texts in (("03/04/2024", "05/06/2024"), ("13/04/2024", "04/13/2024")):
        with pytest.raises(UserError, match="day or the month") as asked:
            _ = column(*texts).dates
        assert asked.value.option == "--date-order"


def test_na_and_none_stay_categories():
    labels = column("NA", "None", "EU", "", "#N/A", " eu ", "EU").labels
    assert labels.names == ("EU", "NA", "None")
    assert labels.codes.tolist() == [1, 2, 0, -1, -1, 0, 0]


def test_categories_are_in_natural_order_and_keep_leading_zeros():
    assert column("10", "2.0", "2", "007", "-1", "7").labels.names == ("-1", "2", "007", "7", "10")


@pytest.mark.parametrize(
    ("texts", "groups"),
    [
        (("007", "7", "007", "", " 7"), [0, 1, 0, -1, 1]),
        (("5", "3", "5"), [0, 1, 0]),
        (("110101199003071234567", "110101199003071234568"), [0, 1]),
    ],
)
def test_ids_are_equal_only_when_their_text_is(texts, groups):
    assert column(*texts).ids.tolist() == groups
