import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from riskeval_gui.core import card, points
from riskeval_gui.core.tally import Records
from riskeval_gui.core.woe import Coded


def sample(seed, rows=3000):
    generator = np.random.default_rng(seed)
    columns = [Coded(generator.integers(0, 4, rows), np.array([-1, -0.2, 0.3, 0.9]) * size) for size in (1, 0.5, 0.8)]
    matrix = np.column_stack([column.values[column.codes] for column in columns])
    bad = generator.random(rows) < points.expit(-1.5 - matrix @ [1, 0.7, -0.4])
    return columns, matrix, bad.astype(np.int8), np.arange(rows)


def figures(regression):
    return np.array([(estimate.value, estimate.se) for estimate in (regression.intercept, *regression.slopes)]).T


@pytest.mark.parametrize("weighted", [False, True])
def test_coefficients_are_those_of_scikit_learn(weighted):
    columns, matrix, bad, rows = sample(0)
    weight = np.random.default_rng(1).uniform(10, 90, len(rows)) if weighted else None
    oracle = LogisticRegression(C=1e9, tol=1e-10).fit(matrix, 1 - bad, sample_weight=weight)
    values, _ = figures(card.regress(columns, rows, Records(bad, weight)))
    assert values == pytest.approx([*oracle.intercept_, *oracle.coef_[0]], abs=1e-3)


def test_a_count_is_so_many_rows():
    columns, _, bad, rows = sample(2, 300)
    count = np.random.default_rng(3).integers(1, 5, 300)
    repeated = np.repeat(rows, count)
    expected = figures(card.regress(columns, repeated, Records(bad[repeated])))
    assert figures(card.regress(columns, rows, Records(bad, count=count * 1.0))) == pytest.approx(expected)


@pytest.mark.parametrize("weighted", [False, True])
def test_standard_errors_match_the_scatter_over_samples(weighted):
    found = []
    for seed in range(150):
        columns, _, bad, rows = sample(seed, 1000)
        weight = np.random.default_rng(seed + 999).choice([1.0, 8.0], 1000) if weighted else None
        found.append(figures(card.regress(columns, rows, Records(bad, weight))))
    values, errors = np.swapaxes(found, 0, 1)
    assert errors.mean(0) == pytest.approx(values.std(0), rel=0.2)


def test_a_perfect_split_and_a_duplicate_stay_finite():
    bad = np.repeat([0, 1], 50).astype(np.int8)
    column = Coded(bad, np.array([4.6, -4.6]))
    values, errors = figures(card.regress([column, column], np.arange(100), Records(bad)))
    assert np.isfinite([values, errors]).all() and values[1] == pytest.approx(values[2]) and values[1] > 0


def test_points_are_the_model_s_odds_to_within_rounding():
    columns, matrix, bad, rows = sample(4)
    regression, scale = card.regress(columns, rows, Records(bad)), points.scale(600, 50, 20)
    values, _ = figures(regression)
    total = card.allot(regression, columns, scale).total(columns)
    assert (total == total.round()).all()
    assert np.abs(total - scale.points(points.expit(-values[0] - matrix @ values[1:]))).max() <= 0.5 * 4


def test_the_hold_out_is_stratified_seeded_and_leaves_something_to_fit():
    outcome = np.repeat([1, 0, -1], [100, 900, 50]).astype(np.int8)
    chosen = card.held_out(outcome, 0.3, 1)
    assert [chosen[outcome == value].sum() for value in (1, 0, -1)] == [30, 270, 15]
    assert (chosen == card.held_out(outcome, 0.3, 1)).all() and (chosen != card.held_out(outcome, 0.3, 2)).any()
    assert card.held_out(np.array([1, 0, 0], np.int8), 0.9, 1).sum() == 1
