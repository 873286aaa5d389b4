import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from riskeval_gui.core.arrays import sort_order
from riskeval_gui.core.comparison import multiclass, paired_difference
from riskeval_gui.core.decimals import shortest_between
from riskeval_gui.core.discrimination import accuracy_ratio, average_precision, measure, partial_auc, riskiest
from riskeval_gui.core.ranking import Ranking
from riskeval_gui.core.tally import Records
from tests.core.oracles import Loans, loans


@given(loans())
def test_measures_match_scikit_learn(table):
    ranking, arguments, weights = table.ranking(), (table.bad, table.risk), {"sample_weight": table.mass}
    measured, (fpr, tpr, _) = measure(ranking), metrics.roc_curve(*arguments, **weights)
    assert measured.auc.value == pytest.approx(metrics.roc_auc_score(*arguments, **weights))
    assert measured.ks.value == pytest.approx(np.abs(tpr - fpr).max())
    assert accuracy_ratio(ranking) == pytest.approx(measured.gini.value, abs=1e-9)
    assert average_precision(ranking) == pytest.approx(metrics.average_precision_score(*arguments, **weights))
    assert partial_auc(ranking, 0, 0.25)[1] == pytest.approx(metrics.roc_auc_score(*arguments, max_fpr=0.25, **weights))
    assert partial_auc(ranking, 0, 0.25)[0] + partial_auc(ranking, 0.25, 1)[0] == pytest.approx(measured.auc.value)


@given(loans())
def test_delong_matches_the_double_sum_over_records(table):
    records = table.expanded()
    assert measure(table.ranking()).auc.se ** 2 == pytest.approx(records.delong_variance(records.wins()), abs=1e-12)


@given(loans(), st.integers(0, 99))
def test_paired_delong_matches_the_double_sum(table, seed):
    other = replace(
        table, score=np.round(table.score + np.random.default_rng(seed).normal(size=len(table.bad))), riskier=True
    )
    difference = paired_difference(table.ranking(aligned=True), other.ranking(aligned=True), len(table.bad))
    wins = table.expanded().wins() - other.expanded().wins()
    assert difference.se**2 == pytest.approx(table.expanded().delong_variance(wins), abs=1e-12)
    assert difference.value == pytest.approx(measure(table.ranking()).auc.value - measure(other.ranking()).auc.value)


@given(loans(), st.floats(-3, 3))
def test_the_matrix_follows_the_stated_side_of_the_cutoff(table, typed):
    for cutoff in (typed, table.score[0], math.inf, -math.inf):
        at, rejected = table.ranking().at(cutoff), table.rejected(cutoff)
        matrix = metrics.confusion_matrix(table.bad, rejected, sample_weight=table.mass, labels=[False, True])
        assert [at.tn, at.fp, at.fn, at.tp] == pytest.approx(matrix.ravel(), abs=1e-9)
        assert at.f1 == pytest.approx(metrics.f1_score(table.bad, rejected, sample_weight=table.mass))
        assert (table.rejected(table.ranking().tidy(cutoff)) == rejected).all()


@given(loans())
def test_stepping_visits_every_split_in_both_directions(table):
    ranking = table.ranking()
    for stricter, cutoff, splits in (
        (True, ranking.reject_nobody, table.splits()),
        (False, ranking.reject_everybody, table.splits()[::-1]),
    ):
        for split in splits:
            assert (table.rejected(cutoff) == split).all()
            cutoff = ranking.next_cutoff(cutoff, stricter)


def test_hanley_and_mcneil_1982():
    count = np.array([33, 6, 6, 11, 2, 3, 2, 2, 11, 33], float)
    auc = measure(Loans(np.tile(np.arange(1.0, 6), 2), np.arange(10) >= 5, True, count=count).ranking()).auc
    assert (round(auc.value, 3), round(auc.se, 3)) == (0.893, 0.031)


def test_rows_without_a_score_or_an_outcome_are_in_no_figure():
    scores, outcome = np.array([0.9, np.nan, 0.2, 0.1, 0.95, np.nan]), np.array([1, 1, 0, 0, -1, 0], np.int8)
    for records in (Records(outcome), Records(outcome, np.ones(6))):
        ranking = Ranking(scores, True, records)
        assert (ranking.rows, ranking.bads, ranking.unknown.total_records) == (3, 1, 1)
        assert measure(ranking).auc.value == 1
        assert math.isnan(measure(ranking).auc.low)


@pytest.mark.parametrize("levels", [7, 400, 10**9])
def test_a_thinned_curve_is_short_complete_and_close(levels):
    rng = np.random.default_rng(1)
    bad = rng.random(200_000) < 0.01
    ranking = Loans(np.round(rng.normal(bad * 1.5) * levels / 8), bad, False).ranking()
    curve = ranking.curve
    assert len(curve.tp) <= 1000
    assert (curve.fpr[0], curve.recall[0], curve.fpr[-1], curve.recall[-1]) == (0, 0, 1, 1)
    assert np.trapezoid(curve.recall, curve.fpr) == pytest.approx(measure(ranking).auc.value, abs=2e-4)


def test_the_riskiest_share_interpolates_inside_a_tie():
    ranking = Loans(np.array([2.0] * 4 + [1.0] * 6), np.array([1, 1, 0, 0, 1, 0, 0, 0, 0, 0], bool), True).ranking()
    assert vars(riskiest(ranking, 0.2)) == pytest.approx({"recall": 1 / 3, "precision": 0.5, "lift": 5 / 3})


@pytest.mark.parametrize(
    ("low", "high", "shortest"),
    [(0.0591, 0.0612, 0.06), (590, 640, 600), (0.2, 0.3, 0.3), (0.11, 0.19, 0.15), (-0.4, 7, 0), (-0.3, -0.2, -0.2)],
)
def test_shortest_decimals(low, high, shortest):
    assert shortest_between(low, high) == shortest


@given(st.floats(-1e12, 1e12))
def test_even_neighbouring_floats_are_separated(low):
    assert shortest_between(low, math.nextafter(low, math.inf)) == math.nextafter(low, math.inf)


@given(st.lists(st.floats(allow_nan=False), max_size=40))
def test_the_packed_sort_is_exact_even_for_neighbouring_floats(values):
    keys = np.array([*(math.nextafter(value, 0) for value in values), *values], float)
    ordered, order = sort_order(keys)
    assert ordered.tolist() == keys[order].tolist() == sorted(keys)
    assert sorted(order) == list(range(len(keys)))


def test_multiclass_averages_match_scikit_learn():
    rng = np.random.default_rng(2)
    classes, weight = rng.choice(3, 500, p=[0.7, 0.2, 0.1]), rng.random(500)
    odds = np.exp(rng.normal(np.eye(3)[classes])).round(1)
    probabilities = odds / odds.sum(axis=1, keepdims=True)
    result = multiclass(classes, list(probabilities.T), Records(np.zeros(500, np.int8), weight))
    for average in ("macro", "weighted", "micro"):
        expected = metrics.roc_auc_score(
            classes, probabilities, multi_class="ovr", average=average, sample_weight=weight
        )
        assert getattr(result, average) == pytest.approx(expected)
