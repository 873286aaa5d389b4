import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score, roc_curve

from riskeval_gui.core.ranking import Ranking
from riskeval_gui.core.rejects import ThroughTheDoor, declined_rank
from riskeval_gui.core.tally import Records


def applicants(seed, riskier):
    generator = np.random.default_rng(seed)
    pd, weight = generator.integers(1, 30, 300) / 50, generator.integers(1, 4, 300) * 1.0
    outcome = np.where(pd + generator.normal(0, 0.1, 300) > 0.4, -1, generator.random(300) < pd).astype(np.int8)
    sign = 1 if riskier else -1
    door = ThroughTheDoor(Ranking(pd * sign, riskier, Records(outcome, weight)), lambda scores: scores * sign)
    return door, pd, outcome, weight


@given(st.integers(0, 999), st.booleans(), st.sampled_from([1.0, 2.0, 5.0]))
def test_figures_are_those_of_each_declined_row_written_twice(seed, riskier, uplift):
    door, pd, outcome, weight = applicants(seed, riskier)
    odds = uplift * pd / (1 - pd)
    badness = np.where(outcome < 0, odds / (1 + odds), outcome)
    labels, scores, weights = np.repeat([1, 0], 300), np.tile(pd, 2), np.r_[badness * weight, (1 - badness) * weight]
    (inferred,) = door.infer([uplift])
    fpr, tpr, _ = roc_curve(labels, scores, sample_weight=weights)
    assert inferred.gini == pytest.approx(2 * roc_auc_score(labels, scores, sample_weight=weights) - 1)
    assert inferred.ks == pytest.approx(np.abs(tpr - fpr).max())
    assert inferred.declined_bad_rate == pytest.approx(np.average(badness[outcome < 0], weights=weight[outcome < 0]))
    at, accepted = door.along(uplift, np.array([0.45 if riskier else -0.45])), pd < 0.45
    assert at.accepted_bad_rate[0] == pytest.approx(np.average(badness[accepted], weights=weight[accepted]))
    assert at.approval_rate[0] == pytest.approx(weight[accepted].sum() / weight.sum())


@given(st.integers(0, 999), st.booleans(), st.floats(0, 1))
def test_approving_is_the_strictest_cut_off_that_approves_the_share(seed, riskier, share):
    door, pd, _, weight = applicants(seed, riskier)
    reachable = [weight[pd <= top].sum() / weight.sum() for top in (0, *np.unique(pd))]
    found = door.along(1, np.array([door.approving(share)])).approval_rate[0]
    assert found == pytest.approx(min(rate for rate in reachable if rate >= share - 1e-12), abs=1e-9)


def test_the_declined_rank_is_an_auc():
    door, pd, outcome, weight = applicants(0, False)
    assert declined_rank(door.ranking) == pytest.approx(roc_auc_score(outcome < 0, pd, sample_weight=weight))
