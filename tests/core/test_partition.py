from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import xlogy

from riskeval_gui.core.partition import Partitions, spans

SHAPES = [("rising",), ("falling",), ("free",), ("rising", "falling"), ("falling", "rising")]


def follows_shape(bads, goods, shape):
    rates, odds = bads / (bads + goods), np.maximum(bads, 0.5) / np.maximum(goods, 0.5)
    moves = [
        "rising" if rate > 0 and odd > 0 else "falling" if rate < 0 and odd < 0 else "level"
        for rate, odd in zip(np.diff(rates), np.diff(odds), strict=True)
    ]
    turns = range(len(moves) + 1)
    return shape == ("free",) or any(moves == [shape[0]] * k + [shape[-1]] * (len(moves) - k) for k in turns)


def gain(bads, goods, cuts, shape, least, price):
    def likelihood(b, g):
        return (xlogy(b, b / (b + g)) + xlogy(g, g / (b + g))).sum()

    ends = list(pairwise((0, *cuts, len(bads))))
    b, g = (np.array([values[i:j].sum() for i, j in ends]) for values in (bads, goods))
    if (b + g).min() < least or not follows_shape(b, g, shape):
        return -np.inf
    return likelihood(b, g) - likelihood(bads.sum(), goods.sum()) - price * len(b)


@pytest.mark.parametrize("shape", SHAPES)
@given(
    st.lists(st.tuples(st.integers(0, 30), st.integers(1, 30)), min_size=1, max_size=7),
    st.integers(1, 5),
    st.floats(0, 0.4),
    st.sampled_from([0.0, 1.0]),
)
def test_no_search_finds_a_better_partition(shape, cells, most, share, price):
    bads, goods = np.array(cells, float).T
    least = share * (bads + goods).sum()
    found = Partitions(bads, goods, np.where(spans(bads + goods) >= least, price, np.inf), most).best(shape)
    every = (cuts for size in range(most) for cuts in combinations(range(1, len(bads)), size))
    assert found.gain == pytest.approx(max(gain(bads, goods, cuts, shape, least, price) for cuts in every), abs=1e-9)
    assert found.gain == pytest.approx(gain(bads, goods, found.cuts, shape, least, price), abs=1e-9)
    assert len(found.cuts) < most
