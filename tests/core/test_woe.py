import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

from riskeval_gui.core import woe
from riskeval_gui.core.discrimination import measure
from riskeval_gui.core.ranking import Ranking
from riskeval_gui.core.tally import Records, tally


def counted(bads, goods):
    bins = len(bads)
    records = Records(np.repeat([1, 0], bins).astype(np.int8), count=np.array([*bads, *goods], float))
    return tally(np.tile(np.arange(bins), 2), bins, records)


def test_woe_and_iv_of_the_german_checking_account():
    evidence = woe.weigh(counted([135, 105, 14, 46], [139, 164, 49, 348]))
    assert evidence.woe == pytest.approx([-0.8180987, -0.4013918, 0.4054651, 1.1762632])
    assert evidence.iv == pytest.approx(0.6660115)


def test_an_empty_cell_is_half_a_record_and_an_empty_bin_is_neutral():
    evidence = woe.weigh(counted([10, 0, 0], [60, 40, 0]))
    assert evidence.woe[1] == pytest.approx(np.log(0.4 / 0.05))
    assert np.isnan(evidence.woe[2]) and evidence.coding[2] == 0


def test_one_class_has_no_iv():
    assert np.isnan(woe.weigh(counted([0, 0], [5, 5])).iv)


@given(st.integers(0, 1000))
def test_the_auc_of_each_group_is_that_of_its_rows(seed):
    generator = np.random.default_rng(seed)
    codes, groups = generator.integers(0, 5, 400), generator.integers(-1, 3, 400)
    records = Records(generator.integers(-1, 2, 400).astype(np.int8), count=generator.integers(1, 4, 400) * 1.0)
    coding = generator.integers(-2, 3, 5) / 2
    found = woe.binned_auc(woe.cross_tally(groups, 3, codes, 5, records), coding)
    for group in range(3):
        rows = np.flatnonzero((groups == group) & (records.outcome >= 0))
        own, values = records.take(rows), coding[codes[rows]]
        assert found.values[group] == pytest.approx(roc_auc_score(own.outcome, -values, sample_weight=own.count))
        assert found.estimate(group).se == pytest.approx(measure(Ranking(values, False, own)).auc.se)


def timeline(seed, leak_from):
    generator = np.random.default_rng(seed)
    months, bad = generator.integers(0, 12, 6000), generator.random(6000) < 0.06
    chance = np.where(bad, np.where(months >= leak_from, 0.95, 0.4), 0.3)
    return woe.cross_tally(months, 12, generator.binomial(3, chance), 4, Records(bad.astype(np.int8)))


def test_a_jump_is_found_where_it_happens():
    jump = woe.sharpest_jump(timeline(0, 8), 20)
    assert jump.start == 8 and jump.before < 0.65 < 0.9 < jump.after and jump.p < 1e-9


def test_a_steady_link_seldom_seems_to_jump():
    assert sum(woe.sharpest_jump(timeline(seed, 99), 20).p < 0.05 for seed in range(200)) <= 10
    assert woe.sharpest_jump(timeline(0, 8), 1000) is None


def test_a_sign_change_needs_size_on_both_sides():
    before, after = (
        woe.weigh(counted([300, 100, 100], [1000, 2000, 730])),
        woe.weigh(counted([50, 400, 100], [1000, 2000, 530])),
    )
    changes = woe.sign_changes(before, after, 0.1)
    assert [place for place, _ in changes] == [0, 1]
    assert all(p < 1e-6 for _, p in changes)


def test_correlations_are_those_of_the_coded_rows(monkeypatch):
    monkeypatch.setattr(woe, "BLOCK_CELLS", 100)
    generator = np.random.default_rng(0)
    codes, mass = generator.integers(0, 3, (2, 500)), generator.random(250)
    columns = [woe.Coded(c, generator.normal(size=5)) for c in (codes[0], codes.sum(0), np.zeros(500, int))]
    rows = np.arange(0, 500, 2)
    found = woe.correlations(columns, rows, mass)
    covariance = np.cov([column.values[column.codes[rows]] for column in columns[:2]], aweights=mass)
    assert found[0, 1] == pytest.approx(covariance[0, 1] / np.sqrt(covariance[0, 0] * covariance[1, 1]))
    assert np.isnan(found[2]).all()
