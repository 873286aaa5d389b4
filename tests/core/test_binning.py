import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from riskeval_gui.core.binning import NumberBins, Rules, best_edges
from riskeval_gui.core.categories import best_groups
from riskeval_gui.core.points import expit
from riskeval_gui.core.tally import Records, tally
from riskeval_gui.core.woe import weigh

RULES = Rules(0.05, 8, False)


def outcomes(log_odds, seed=0):
    return Records((np.random.default_rng(seed).random(len(log_odds)) < expit(log_odds)).astype(np.int8))


def binned(values, records, rules=RULES, special=()):
    bins = NumberBins(best_edges(values, special, records, rules), special)
    return bins, tally(bins.codes(values), len(bins), records)


def test_a_value_on_an_edge_goes_above_it_and_codes_and_blanks_stand_apart():
    codes = NumberBins((0.0, 2.5), (-999.0,)).codes(np.array([-1, 0, 2.4999, 2.5, 99, -999, np.nan]))
    assert codes.tolist() == [0, 1, 1, 2, 2, 3, 4]


def test_hundreds_of_typed_edges_do_not_overflow():
    bins = NumberBins(tuple(map(float, range(300))))
    assert bins.codes(np.array([299.0, np.nan])).tolist() == [300, 301]


@pytest.mark.parametrize("slope", [1, -1])
def test_bins_are_monotone_large_enough_and_round(slope):
    x = np.random.default_rng(1).normal(size=20_000)
    bins, counted = binned(np.exp(8 + x), outcomes(slope * x - 2))
    assert len(bins.edges) == 7
    assert (np.diff(counted.bad_rate[:-1]) * slope > 0).all()
    assert counted.known.shares[:-1].min() >= 0.05
    assert all(float(f"{edge:.3g}") == edge for edge in bins.edges)


def test_a_valley_is_found_only_when_allowed():
    x = np.random.default_rng(2).normal(size=20_000)
    records = outcomes(0.6 * x**2 - 3)
    plain, turning = (binned(x, records, Rules(0.05, 8, turn))[1] for turn in (False, True))
    assert len(set(np.sign(np.diff(plain.bad_rate[:-1])))) == 1
    assert 0 < turning.bad_rate[:-1].argmin() < len(turning) - 2
    assert weigh(turning).iv > 1.5 * weigh(plain).iv


@pytest.mark.parametrize("filler", [0.0, np.nan])
def test_a_column_that_is_nearly_all_one_value_keeps_its_signal(filler):
    generator = np.random.default_rng(3)
    rest = np.where(generator.random(50_000) < 0.03, generator.uniform(1, 100, 50_000), 0)
    bins, counted = binned(np.where(rest > 0, rest, filler), outcomes(-3.5 + (rest > 0) + rest / 25))
    assert len(bins.edges) >= 3
    assert counted.known.records.max() == (rest == 0).sum()
    assert weigh(counted).iv > 1


def test_a_handful_of_rows_is_still_told_from_the_zeros():
    values = np.r_[np.zeros(200), np.arange(1.0, 8)]
    assert binned(values, outcomes(np.where(values > 0, 2.0, -3)))[0].edges == (1,)


def test_a_few_codes_keep_a_signal_that_has_no_order():
    codes = np.random.default_rng(4).choice(4, 10_000, p=[0.4, 0.02, 0.3, 0.28])
    bins, _ = binned(codes.astype(float), outcomes(np.array([-3.0, 0, -3, -1.5])[codes]))
    assert bins.edges == (1, 2, 3)


def test_noise_is_mostly_split_in_the_middle():
    middles = 0
    for seed in range(20):
        _, counted = binned(np.random.default_rng(seed + 100).random(5000), outcomes(np.full(5000, -2.0), seed))
        middles += len(counted) == 3 and abs(counted.known.shares[0] - 0.5) < 0.02
    assert middles >= 14


def test_special_codes_play_no_part_in_the_edges():
    x = np.random.default_rng(5).uniform(0, 1, 5000)
    values = np.where(np.arange(5000) % 4 == 0, -999.0, x)
    bins, counted = binned(values, outcomes(3 * x - 3), special=(-999.0,))
    assert min(bins.edges) > 0
    assert counted.known.records[-2] == 1250


rows = st.lists(
    st.tuples(st.integers(0, 60) | st.just(0) | st.just(np.nan), st.booleans(), st.integers(1, 30)),
    min_size=1,
    max_size=150,
)


@given(rows, st.randoms())
def test_a_count_is_so_many_rows_in_any_order(table, random):
    values, bad, count = np.array(table, float).T
    repeated = np.repeat(np.arange(len(values)), count.astype(int))
    random.shuffle(repeated)
    outcome = bad.astype(np.int8)
    counted = best_edges(values, (), Records(outcome, count=count), RULES)
    assert counted == best_edges(values[repeated], (), Records(outcome[repeated]), RULES)
    assert list(counted) == sorted(set(counted))


def test_the_unit_of_the_weights_moves_no_edge():
    generator = np.random.default_rng(6)
    x, weight = generator.normal(size=3000), generator.uniform(1, 3, 3000)
    outcome = outcomes(0.4 * x - 2).outcome
    assert len({best_edges(x, (), Records(outcome, weight * unit), RULES) for unit in (2**-10, 1, 2**10)}) == 1


def test_a_category_keeps_its_bin_from_five_percent_up():
    codes = np.repeat([0, 1, 2, 3, -1], [80, 5, 4, 1, 10])
    bins = best_groups(codes, 5, [], outcomes(np.zeros(100)), RULES)
    assert bins.groups == ((0,), (1,), (2, 3))
    assert bins.codes(np.array([3, 4, -1])).tolist() == [2, bins.unseen, bins.missing]


def test_given_groups_overrule_the_size():
    codes = np.repeat([0, 1, 2, 3], [80, 15, 4, 1])
    assert best_groups(codes, 4, [[1, 0], [3]], outcomes(np.zeros(100)), RULES).groups == ((0, 1), (3,), (2,))


def test_many_small_categories_pool_by_risk_only_if_they_differ():
    codes = np.random.default_rng(7).integers(0, 50, 30_000)
    alike, differing = (best_groups(codes, 50, [], outcomes(-3 + effect * (codes % 2)), RULES) for effect in (0, 2))
    assert len(alike.groups) == 1
    assert len(differing.groups) > 1
    assert all(len({category % 2 for category in group}) == 1 for group in differing.groups)
