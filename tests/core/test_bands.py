import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from riskeval_gui.core import bands
from riskeval_gui.core.inference import rate_interval
from riskeval_gui.core.stability import Spread, shift
from riskeval_gui.core.tally import tally
from tests.core.oracles import Loans, loans


@given(loans(), st.integers(2, 12), st.sampled_from([bands.equal_counts, bands.equal_widths]))
def test_bands_hold_the_rows_that_their_edges_say(table, wanted, cut):
    ranking = table.ranking()
    edges = cut(ranking, wanted)
    place = np.searchsorted(edges, table.score, "right")
    place = len(edges) - place if table.riskier else place
    assert len(edges) < wanted
    assert (bands.band_codes(table.score, table.riskier, edges) == place).all()
    for counted in (ranking.banded(edges), tally(place, len(edges) + 1, table.records)):
        assert counted.known.mass == pytest.approx(np.bincount(place, table.mass, len(edges) + 1))
        assert counted.bad.mass == pytest.approx(np.bincount(place, table.mass * table.bad, len(edges) + 1), abs=1e-9)
    if len(np.unique(table.score)) <= wanted:
        assert len(edges) + 1 == len(np.unique(table.score))


@given(loans())
def test_a_count_is_exactly_so_many_rows(table):
    counted, expanded = table.ranking(), table.expanded().ranking()
    edges = bands.equal_counts(counted, 5)
    assert edges == bands.equal_counts(expanded, 5)
    for name, values in vars(counted.banded(edges).known).items():
        assert values == pytest.approx(getattr(expanded.banded(edges).known, name))


def test_distinct_scores_give_equal_bands_and_a_reversal_is_found():
    bad = np.concatenate([np.arange(1000) < bads for bads in (10, 150, 50, 400)])
    ranking = Loans(np.arange(4000.0), bad, True).ranking()
    counted = ranking.banded(bands.equal_counts(ranking, 4))
    assert counted.known.records.tolist() == [1000] * 4
    assert bands.gains(counted).cumulative_bads == pytest.approx(np.cumsum([400, 50, 150, 10]) / 610)
    (reversal,) = bands.reversals(counted)
    assert (reversal.band, reversal.factor) == (2, pytest.approx(3))
    assert reversal.p == pytest.approx(stats.chi2_contingency([[150, 850], [50, 950]]).pvalue / 2)


@pytest.mark.parametrize(("bads", "rows"), [(0, 40), (3, 10), (250, 9000), (7, 7)])
def test_rate_intervals_are_wilsons(bads, rows):
    interval = rate_interval(np.array([bads / rows]), np.array([float(rows)]))
    assert np.ravel(interval) == pytest.approx(stats.binomtest(bads, rows).proportion_ci(method="wilson"), abs=1e-12)


def test_psi_takes_an_empty_band_as_half_a_record():
    moved = shift(Spread(np.array([0.5, 0.3, 0.2, 0]), 100), Spread(np.array([0.6, 0.4, 0, 0]), 50))
    assert moved.psi == pytest.approx(0.1 * np.log(1.2) + 0.1 * np.log(4 / 3) + (0.01 - 0.2) * np.log(0.01 / 0.2))
    assert moved.critical(0.01) == pytest.approx(stats.chi2.ppf(0.99, 2) * (1 / 100 + 1 / 50))
