"""Every rule against a search over all splits, with ties, weights, counts and amounts."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from riskeval_gui.core import cutoff as rules
from riskeval_gui.core.confusion import Prices
from riskeval_gui.core.discrimination import measure
from tests.core.oracles import loans

SLACK = 1e-11
shares = st.sampled_from([0, 0.05, 0.2, 0.25, 0.5, 0.8, 0.9, 1])
prices = st.builds(Prices, *(st.sampled_from(values) for values in ([0, 1, 5000], [0, 1, 200], [0, 0.6], [0, 0.05])))


def first_lowest(splits, values):
    return next(split for split, value in zip(splits, values, strict=True) if value <= min(values) + 1e-9)


@given(loans(), prices)
def test_lowest_cost(table, prices):
    costs, cutoff = [table.cost(split, prices) for split in table.splits()], rules.lowest_cost(table.ranking(), prices)
    assert (table.rejected(cutoff) == first_lowest(table.splits(), costs)).all()
    assert table.ranking().at(cutoff).cost(prices) == pytest.approx(min(costs), abs=1e-8)


@given(loans(), prices)
def test_the_range_near_the_lowest_cost(table, prices):
    lowest = min(table.cost(split, prices) for split in table.splits())
    near = [split for split in table.splits() if table.cost(split, prices) <= lowest * 1.02 + 1e-9]
    mildest, strictest = rules.near_lowest_cost(table.ranking(), prices)
    assert (table.rejected(mildest) == near[0]).all()
    assert (table.rejected(strictest) == near[-1]).all()


@given(loans())
def test_best_ks(table):
    gaps = [-abs(table.share(split, table.bad) - table.share(split, ~table.bad)) for split in table.splits()]
    assert (table.rejected(measure(table.ranking()).ks_cutoff) == first_lowest(table.splits(), gaps)).all()


@given(loans(), shares)
def test_targets(table, target):
    ranking, splits, everybody = table.ranking(), table.splits(), np.ones(len(table.bad), bool)
    wanted = {
        rules.approving: [s for s in splits if table.share(~s, everybody) >= target - SLACK][-1],
        rules.losing_goods: [s for s in splits if table.share(s, ~table.bad) <= target + SLACK][-1],
        rules.catching: next(s for s in splits if table.share(s, table.bad) >= target - SLACK),
        rules.capping_bad_rate: next((s for s in splits if table.share(table.bad, ~s) <= target + SLACK), everybody),
    }
    for rule, split in wanted.items():
        assert (table.rejected(rule(ranking, target)) == split).all(), rule.__name__


@given(loans())
def test_the_lowest_bad_rate_that_can_be_reached(table):
    lowest = min(table.share(table.bad, ~split) for split in table.splits()[:-1])
    ranking = table.ranking()
    assert ranking.at(rules.lowest_bad_rate(ranking)).accepted_bad_rate == pytest.approx(lowest)


@given(loans(), prices, shares, st.sampled_from([0, 20, 900]))
def test_the_best_review_zone(table, prices, capacity, fee):
    ranking, cutoff = table.ranking(), table.score[0]
    rejected = table.rejected(cutoff)

    def saving(outer):
        at_stake = table.cost(rejected, prices) - table.cost(rejected | (outer & table.bad), prices)
        return 0.7 * at_stake - fee * table.mass[outer & ~rejected].sum()

    possible = [s for s in table.splits() if table.mass[s & ~rejected].sum() <= (capacity + SLACK) * table.mass.sum()]
    zone = rules.review_zone(
        ranking, prices, cutoff, rules.best_review_end(ranking, prices, cutoff, fee, 0.7, capacity), fee, 0.7
    )
    assert zone.saving == pytest.approx(max(map(saving, possible)), abs=1e-7)
    assert zone.share <= capacity + SLACK
