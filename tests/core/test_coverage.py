"""Seeded simulations: a 95% interval holds the true value about 95 times in 100, from 100 bads up."""

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score

from riskeval_gui.core.bootstrap import REPORT_CELLS, _multinomial, percentile_interval, resample, resample_optimum
from riskeval_gui.core.comparison import paired_difference
from riskeval_gui.core.confusion import Prices
from riskeval_gui.core.discrimination import measure
from tests.core.oracles import Loans

GAP = 1.1
TRUE_AUC, TRUE_KS = stats.norm.cdf(GAP / np.sqrt(2)), 2 * stats.norm.cdf(GAP / 2) - 1


def sample(rng, bads, weighted):
    bad = np.arange(bads * 10) < bads
    return Loans(rng.normal(bad * GAP), bad, True, rng.lognormal(0, 0.5, len(bad)) if weighted else None)


def coverage(intervals, truth):
    return np.mean([low <= truth <= high for low, high in intervals])


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("bads", [100, 500])
def test_normal_intervals(bads, weighted):
    rng, measured, differences = np.random.default_rng(bads), [], []
    for _ in range(600):
        table = sample(rng, bads, weighted)
        noisier = Loans(table.score + rng.normal(size=len(table.bad)), table.bad, True, table.weight)
        measured.append(measure(table.ranking()))
        differences.append(
            paired_difference(table.ranking(aligned=True), noisier.ranking(aligned=True), len(table.bad))
        )
    assert 0.92 <= coverage([(one.auc.low, one.auc.high) for one in measured], TRUE_AUC) <= 0.975
    assert 0.92 <= coverage([(one.ks.low, one.ks.high) for one in measured], TRUE_KS) <= 0.975
    assert 0.92 <= coverage([(one.low, one.high) for one in differences], TRUE_AUC - stats.norm.cdf(GAP / 2)) <= 0.975


@pytest.mark.parametrize("weighted", [False, True])
def test_bootstrap_intervals(weighted):
    rng = np.random.default_rng(11)
    draws = [resample(sample(rng, 100, weighted).ranking(), 1000, REPORT_CELLS) for _ in range(300)]
    assert 0.91 <= coverage([percentile_interval(one.auc) for one in draws], TRUE_AUC) <= 0.98
    assert 0.91 <= coverage([one.ks_interval for one in draws], TRUE_KS) <= 0.99


@pytest.mark.parametrize("cells", [None, 64])
def test_resampling_cells_agrees_with_resampling_rows(cells):
    rng = np.random.default_rng(4)
    table = sample(rng, 300, weighted=True)
    sides = np.flatnonzero(table.bad), np.flatnonzero(~table.bad)
    picks = (np.concatenate([rng.choice(side, len(side)) for side in sides]) for _ in range(600))
    by_rows = [roc_auc_score(table.bad[rows], table.score[rows], sample_weight=table.weight[rows]) for rows in picks]
    by_cells = resample(table.ranking(), 4000, cells).auc
    assert by_cells.mean() == pytest.approx(np.mean(by_rows), abs=0.002)
    assert by_cells.std() == pytest.approx(np.std(by_rows), rel=0.08)
    assert (by_cells == resample(table.ranking(), 4000, cells).auc).all()


@pytest.mark.parametrize("mean", [2, 8, 500])
def test_each_way_of_drawing_counts_is_multinomial(mean):
    records = np.random.default_rng(1).integers(1, 2 * mean, 400).astype(float)
    counts, half = _multinomial(records, 8000, np.random.default_rng(2)), records[:200].sum()
    assert (counts.sum(axis=1) == records.sum()).all()
    assert counts.mean(axis=0) == pytest.approx(records, rel=0.05)
    assert counts[:, :200].sum(axis=1).var() == pytest.approx(half * (1 - half / records.sum()), rel=0.05)


def test_the_interval_for_the_best_cutoff_holds_the_true_one():
    rng, prices = np.random.default_rng(5), Prices(miss=9, false_alarm=1)
    optima = [resample_optimum(sample(rng, 400, False).ranking(), prices, 200, REPORT_CELLS) for _ in range(100)]
    assert coverage([sorted(one.cutoffs) for one in optima], GAP / 2) >= 0.88
    assert coverage([one.savings for one in optima], 3600 * TRUE_KS) >= 0.9
