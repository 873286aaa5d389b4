import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from riskeval_gui.document.chart import Axis, Chart, Guide, Series
from riskeval_gui.document.ticks import axis_range, ticks


def chart(x, y, x_axis=None, y_axis=None, kind="line", guides=()):
    return Chart("c", "", "", x_axis or Axis(), y_axis or Axis(), [Series("", x, y, kind=kind)], guides)


def labels(axis, low, high, most=6):
    return [label for _, label in ticks(axis, low, high, "en", most)]


bound = st.none() | st.floats(-1e9, 1e9).map(lambda value: round(value, 6))
value = st.floats(-1e12, 1e12).map(lambda value: round(value, 9)) | st.sampled_from([math.nan, math.inf])


@given(st.lists(value, max_size=5), bound, bound, st.booleans())
def test_a_range_is_never_empty_and_its_ticks_lie_inside_and_differ(values, low, high, log):
    axis = Axis(low=low, high=high, log=log)
    start, end = axis_range(chart(range(len(values)), values, y_axis=axis), "y")
    assert start < end and (start > 0 or not log)
    slack = (end - start) * 1e-6
    found = ticks(axis, start, end, "en")
    assert all(start - slack <= place <= end + slack for place, _ in found)
    assert len(found) <= 7


def test_a_fitted_range_is_round_and_holds_the_limit_lines():
    assert axis_range(chart([0, 1], [0.013, 0.04], guides=[Guide("y", 0.25)]), "y") == (0, 0.25)


def test_bars_start_at_zero():
    assert axis_range(chart([0, 1], [80, 95], Axis(categories="ab"), kind="bars"), "y") == (0, 100)


def test_only_the_visible_part_of_a_curve_sets_the_height():
    assert axis_range(chart([0, 1, 9], [2, 6, 900], Axis(low=0, high=1)), "y") == (2, 6)


@pytest.mark.parametrize(
    ("axis", "low", "high", "expected"),
    [
        (Axis(format="share"), 0, 1, ["0%", "25%", "50%", "75%", "100%"]),
        (Axis(format="rate", log=True), 0.0001, 1, ["0.01%", "0.1%", "1%", "10%", "100%"]),
        (Axis(), 0.5, 0.7, ["0.50", "0.55", "0.60", "0.65", "0.70"]),
        (Axis(format="count"), 0, 2, ["0", "1", "2"]),
        (Axis(format="money"), 1_000_000, 1_002_000, ["1,000,000", "1,000,500", "1,001,000", "1,001,500", "1,002,000"]),
        (Axis(categories="abcdefghij"), -0.5, 9.5, list("acegi")),
    ],
)
def test_labels(axis, low, high, expected):
    assert labels(axis, low, high) == expected
