import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from riskeval_gui.core import grades, points
from riskeval_gui.core.ranking import Ranking
from riskeval_gui.core.tally import Records

SCALE = points.scale(600, 50, 20)


def scored(seed, as_points, rows=500):
    generator = np.random.default_rng(seed)
    pd = np.maximum(points.expit(generator.normal(-3, 1.2, rows)).round(3), 0.001)
    bad = (generator.random(rows) < pd).astype(np.int8)
    scores, probability = (SCALE.points(pd).round(), SCALE.pd) if as_points else (pd, lambda x: x)
    return Ranking(scores, not as_points, Records(bad)), probability, probability(scores), bad


@given(st.integers(0, 999), st.booleans())
def test_grades_hold_the_rows_whose_pd_is_within_their_bounds(seed, as_points):
    ranking, probability, pd, bad = scored(seed, as_points)
    bounds = [1e-6, 0.01, 0.01001, 0.05, 0.2, 0.9999]
    graded, codes = grades.grade(ranking, probability, bounds), (pd[:, None] >= bounds).sum(1)
    assert graded.tally.known.records.tolist() == np.bincount(codes, minlength=7).tolist()
    assert graded.tally.bad.records.tolist() == np.bincount(codes, bad, 7).tolist()
    assert graded.mean_pd[3] == pytest.approx(pd[codes == 3].mean())


@given(st.integers(0, 999), st.booleans(), st.integers(2, 25), st.sampled_from([1, 3, 500]))
def test_a_proposed_scale_ascends_and_each_pd_is_in_its_grade(seed, as_points, count, rows):
    ranking, probability, *_ = scored(seed, as_points, rows)
    bounds, pds = np.array(grades.proposed_scale(ranking, probability, count)).T
    assert len(bounds) == count and bounds[-1] == 1
    assert (pds < bounds).all() and (pds[1:] >= bounds[:-1]).all() and pds[0] > 0


def test_steps_of_points_descend_by_whole_doublings():
    ranking, probability, *_ = scored(0, True)
    steps = grades.point_steps(ranking, probability, SCALE, 600, 20)
    assert 600 in steps and set(np.diff(steps)) == {-20}
