"""Stratified, seeded bootstraps. They resample the counts between the corners of the ROC curve, never rows."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from riskeval_gui.core.arrays import Floats, Indices, first_highest, ratio, running
from riskeval_gui.core.confusion import Prices
from riskeval_gui.core.discrimination import area
from riskeval_gui.core.ranking import Ranking
from riskeval_gui.core.tally import Totals

SEED = 20_240_101
REPORT_CELLS = 256
"""A review pools a longer curve to so many cells, which moves an interval by less than resampling itself does."""
_BATCH = 250_000


def percentile_interval(draws: Floats) -> tuple[float, float]:
    low, high = np.quantile(draws, [0.025, 0.975], method="nearest")
    return float(low), float(high)


def _draws(cells: Totals, resamples: int, rng: np.random.Generator) -> Floats:
    """The weight in each cell of each resample of one class."""
    filled = np.flatnonzero(cells.records)
    records, mean = cells.records[filled], cells.mass[filled] / cells.records[filled]
    total = round(records.sum())
    if total < 4 * len(filled):
        # With hardly more records than cells, picking each record's cell is the cheaper way to the same counts.
        picks = np.repeat(np.arange(len(filled)), records.round().astype(int))[
            rng.integers(total, size=(resamples, total))
        ]
        picks += np.arange(resamples)[:, None] * len(filled)
        counts = np.bincount(picks.ravel(), minlength=resamples * len(filled)).reshape(resamples, -1)
    else:
        counts = rng.multinomial(total, records / records.sum(), resamples)
    mass = counts * mean
    variance = cells.squares[filled] / records - mean**2
    if (uneven := variance > 1e-9 * mean**2).any():
        # The records of a cell differ in weight: their sum is drawn with the mean and variance that it would have.
        scale = variance[uneven] / mean[uneven]
        mass[:, uneven] = rng.gamma(mass[:, uneven] / scale, scale)
    drawn = np.zeros((resamples, len(cells.records)))
    drawn[:, filled] = mass
    return drawn


def _curves(bads: Totals, goods: Totals, resamples: int) -> Iterator[tuple[Floats, Floats]]:
    """The running totals of both classes, for a batch of resamples at a time."""
    rng, batch = np.random.default_rng(SEED), max(1, _BATCH // len(bads.records))
    for done in range(0, resamples, batch):
        size = min(batch, resamples - done)
        yield running(_draws(bads, size, rng)), running(_draws(goods, size, rng))


def _grid(ranking: Ranking, cells: int | None, keep: int) -> Indices:
    """The corners that bound the cells. Each cell of the full grid is a run of goods with the tie that follows it."""
    corners = ranking.corners
    position = corners.recall + corners.fpr
    if cells is None or len(position) <= 2 * cells:
        return np.unique(np.append(np.flatnonzero(np.diff(position, prepend=-1.0)), keep))
    marks = position.searchsorted(np.linspace(0, 2, cells)[1:-1])
    wide = marks[position[marks] - position[marks - 1] > 1 / cells]
    return np.unique(np.concatenate(([0, keep, len(position) - 1], marks, wide - 1)))


def _peak_interval(at_best: Floats, highest: Floats) -> tuple[float, float]:
    """For a figure that is the highest over all cut-offs, from each resample's value at the sample's best and its own.

    A maximum flatters itself, and the plain percentile interval of one covers only about 85%. So this is the
    percentile interval at the sample's best cut-off, with its lower end moved by what choosing afresh gains.
    """
    low, high = percentile_interval(at_best)
    return max(low - float((highest - at_best).mean()), 0.0), high


@dataclass(frozen=True, eq=False)
class Resampled:
    auc: Floats
    """Of each resample."""
    ks_interval: tuple[float, float]


def resample(ranking: Ranking, resamples: int, cells: int | None = None) -> Resampled:
    """With pooled cells, each AUC is moved by what the pooling took from the sample's own."""
    tpr, fpr = ranking.corners.recall, ranking.corners.fpr
    best = first_highest(np.abs(tpr - fpr))
    grid, (bad_rows, good_rows) = _grid(ranking, cells, best), ranking.corner_rows
    batches = []
    for bads, goods in _curves(ranking.bad.between(bad_rows[grid]), ranking.good.between(good_rows[grid]), resamples):
        bads, goods = ratio(bads, bads[:, -1:]), ratio(goods, goods[:, -1:])
        gaps = np.abs(bads - goods)
        batches.append(np.stack((area(goods, bads), gaps[:, grid.searchsorted(best)], gaps.max(axis=1))))
    aucs, at_best, highest = np.concatenate(batches, axis=1)
    lost = area(fpr, tpr) - area(fpr[grid], tpr[grid])
    return Resampled(np.clip(aucs + lost, 0, 1), _peak_interval(at_best, highest))


@dataclass(frozen=True)
class Optimum:
    """95% intervals for the lowest-cost cut-off, mildest first, and for its saving against accepting everybody."""

    cutoffs: tuple[float, float]
    savings: tuple[float, float]


def resample_optimum(ranking: Ranking, prices: Prices, resamples: int, cells: int | None = None) -> Optimum:
    best = first_highest(-ranking.corners.cost(prices))
    grid, (bad_rows, good_rows) = _grid(ranking, cells, best), ranking.corner_rows
    bads = ranking.bad.losses(bad_rows[grid], prices.miss, prices.loss_rate)
    goods = ranking.good.losses(good_rows[grid], prices.false_alarm, prices.margin)
    batches = []
    for avoided, lost in _curves(bads, goods, resamples):
        savings = avoided - lost
        batches.append(np.stack((savings.argmax(axis=1), savings[:, grid.searchsorted(best)], savings.max(axis=1))))
    places, at_best, highest = np.concatenate(batches, axis=1)
    mildest, strictest = (ranking.corner_cutoff(grid[int(place)]) for place in percentile_interval(places))
    return Optimum((mildest, strictest), _peak_interval(at_best, highest))
