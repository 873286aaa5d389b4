import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given
from scipy import special, stats
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

from riskeval_gui.core.calibration import calibration_line, concentration, fit, grade_tests, isotonic
from riskeval_gui.core.discrimination import measure
from riskeval_gui.core.points import scale
from tests.core.oracles import Loans, loans


def as_given(scores):
    return scores


def with_pds(table):
    return replace(table, score=special.expit(np.clip(table.score, -8, 8)), riskier=True)


def test_the_ecb_test_vector():
    rows, bads, pd = np.array([400, 300, 200, 100]), np.array([2, 6, 10, 18]), np.array([0.005, 0.02, 0.04, 0.1])
    ranking = Loans(np.tile(pd, 2), np.arange(8) < 4, True, count=np.append(bads, rows - bads).astype(float)).ranking()
    grades = ranking.banded([0.01, 0.03, 0.05]).map(np.flip)
    tests, auc = grade_tests(grades, pd), measure(ranking).auc
    assert tests.jeffreys_p == pytest.approx([0.450945, 0.473183, 0.226862, 0.006821], abs=5e-7)
    assert grade_tests(grades.overall, np.array([rows @ pd / 1000])).jeffreys_p == pytest.approx([0.028105], abs=5e-7)
    assert (auc.value, auc.p_below(0.85)) == pytest.approx((0.811203, 0.133340), abs=5e-7)
    assert auc.se**2 == pytest.approx(0.00122001, abs=5e-9)
    assert concentration(grades.known.shares) == pytest.approx((0.447214, 0.131517), abs=5e-7)
    assert tests.binomial_p == pytest.approx(stats.binom.sf(bads - 1, rows, pd))
    statistic = ((bads - rows * pd) ** 2 / (rows * pd * (1 - pd))).sum()
    assert tests.hosmer_lemeshow_p == pytest.approx(stats.chi2.sf(statistic, 4))


@given(loans().map(with_pds))
def test_losses_match_scikit_learn(table):
    fitted = fit(table.ranking(), as_given)
    assert fitted.brier == pytest.approx(metrics.brier_score_loss(table.bad, table.score, sample_weight=table.mass))
    assert fitted.log_loss == pytest.approx(metrics.log_loss(table.bad, table.score, sample_weight=table.mass))
    assert fitted.ratio == pytest.approx(table.mass @ table.bad / (table.mass @ table.score))


@given(loans().map(with_pds))
def test_the_calibration_line_matches_scikit_learn(table):
    bads, goods = table.score[table.bad], table.score[~table.bad]
    assume(bads.min() < goods.max() and goods.min() < bads.max())
    model = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12)
    model.fit(special.logit(table.score)[:, None], table.bad, sample_weight=table.mass)
    line = calibration_line(table.ranking(), as_given)
    assert (line.intercept, line.slope) == pytest.approx((model.intercept_[0], model.coef_[0, 0]), rel=1e-4, abs=1e-5)


def test_a_large_weighted_sample_matches_scikit_learn():
    rng = np.random.default_rng(1)
    log_odds, weight = rng.normal(-3, 1.5, 150_000), rng.random(150_000)
    table = Loans(special.expit(log_odds), rng.random(150_000) < special.expit(0.6 * log_odds), True, weight)
    model = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12).fit(log_odds[:, None], table.bad, weight)
    line = calibration_line(table.ranking(), as_given)
    assert (line.intercept, line.slope) == pytest.approx((model.intercept_[0], model.coef_[0, 0]), abs=1e-7)
    assert fit(table.ranking(), as_given).brier == pytest.approx(
        np.average((table.bad - table.score) ** 2, weights=weight)
    )


def test_a_pd_of_zero_that_defaulted_is_counted():
    ranking = Loans(np.array([0, 0, 0.2, 0.6, 1]), np.array([1, 0, 0, 1, 0], bool), True).ranking()
    fitted = fit(ranking, as_given)
    assert fitted.impossible == 2
    assert math.isfinite(fitted.log_loss + calibration_line(ranking, as_given).slope)
    assert grade_tests(ranking.banded([0.1]), np.array([0.6, 0])).hosmer_lemeshow_p == 0


def test_isotonic_pools_a_reversal():
    knots, levels = isotonic(
        Loans(np.array([0.1, 0.2, 0.3, 0.4]), np.array([0, 1, 0, 1], bool), True).ranking(), as_given
    )
    assert np.interp([0.1, 0.2, 0.3, 0.4], knots, levels).tolist() == [0, 0.5, 0.5, 1]


def test_points_double_the_odds():
    assert scale(600, 50, 20).pd(np.array([600.0, 620.0])) == pytest.approx([1 / 51, 1 / 101])
