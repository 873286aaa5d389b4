import numpy as np
import pytest

from riskeval_gui.loading.portfolio import Labels
from riskeval_gui.review.pipeline import Pipeline
from riskeval_gui.study.desk import Desk
from riskeval_gui.study.groups import by_label, by_period
from riskeval_gui.study.scope import Focus
from tests.portfolios import loans, settings_for


@pytest.fixture(scope="module", params=["pd", "points"])
def desk(request, tmp_path_factory):
    return Desk(Pipeline().scope(settings_for(loans(), tmp_path_factory.mktemp("desk")), Focus(request.param)))


@pytest.mark.parametrize("quantity", ["fpr", "recall", "rejection_rate", "approval_rate", "quantile"])
def test_a_drag_lands_under_the_pointer_on_a_short_number(desk, quantity):
    for place in (0.1, 0.37, 0.8):
        cutoff = desk.cutoff_at(quantity, place - 0.002, place + 0.002)
        assert desk.read(cutoff).coordinate(quantity) == pytest.approx(place, abs=0.012)
        assert cutoff == float(f"{cutoff:.3g}")


def test_a_drag_past_either_end_names_its_result(desk):
    ends = [str(desk.score.write(desk.cutoff_at("rejection_rate", low, low + 0.004))) for low in (-0.01, 1.01)]
    assert ends == ["reject nobody", "reject everybody"]
    assert desk.axis.low <= desk.read(np.inf).position <= desk.axis.high


@pytest.mark.parametrize("share", [1e-9, 0.01])
def test_an_arrow_key_always_moves(desk, share):
    up, down = (desk.read(desk.step(desk.cutoff, step)).quantile for step in (share, -share))
    assert down < desk.read(desk.cutoff).quantile < up < down + 0.04


def test_a_pd_piled_up_at_zero_gets_a_log_axis(tmp_path):
    table = loans()
    for power, log in ((1, False), (4, True)):
        assert Desk(Pipeline().scope(settings_for(table.assign(pd=table["pd"] ** power), tmp_path))).axis.log is log


@pytest.mark.parametrize(
    ("period", "names", "codes"),
    [
        ("week", ("2020-W53", "2021-W01", "2021-W26"), [2, 0, -1, 0, 1]),
        ("month", ("2020-12", "2021-01", "2021-07"), [2, 0, -1, 1, 1]),
        ("quarter", ("2020-Q4", "2021-Q1", "2021-Q3"), [2, 0, -1, 1, 1]),
    ],
)
def test_periods_follow_the_calendar(period, names, codes):
    groups = by_period(
        np.array(["2021-07-01", "2020-12-28", "NaT", "2021-01-03", "2021-01-04"], "datetime64[D]"), period
    )
    assert (groups.names, groups.codes.tolist()) == (names, codes)


def test_a_long_tail_of_segments_is_pooled_and_no_row_is_lost():
    codes = np.append(np.repeat(np.arange(300), np.arange(1, 301)), -1).astype(np.int32)
    groups = by_label(Labels(codes, tuple(map(str, range(300)))), pool=True)
    assert [str(name) for name in (groups.names[0], *groups.names[-2:])] == ["299", "(270 others)", "(blank)"]
    assert sum(map(len, groups.rows)) == len(codes)
