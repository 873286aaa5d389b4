"""Stratified, seeded bootstraps. They resample the counts between the corners of the ROC curve, never rows."""

import math
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np

from riskeval_gui.core.arrays import Floats, Indices, first_highest, ratio, running
from riskeval_gui.core.confusion import Prices
from riskeval_gui.core.discrimination import area
from riskeval_gui.core.ranking import Ranking
from riskeval_gui.core.tally import Totals

SEED = 20_240_101
REPORT_CELLS = 256
"""A review pools a longer curve to so many cells, which moves an interval by less than resampling itself does."""
_BATCH = 600_000


def percentile_interval(draws: Floats) -> tuple[float, float]:
    low, high = np.quantile(draws, [0.025, 0.975], method="nearest")
    return float(low), float(high)


def _multinomial(records: Floats, resamples: int, rng: np.random.Generator) -> Indices:
    """How many records each cell gets in each resample. With many small cells there are quicker ways than numpy's."""
    total, cells = round(records.sum()), len(records)
    if total < 4 * cells:
        picks = np.repeat(np.arange(cells), records.round().astype(int)).take(
            rng.integers(total, size=(resamples, total))
        )
        picks += np.arange(resamples)[:, None] * cells
        return np.bincount(picks.ravel(), minlength=resamples * cells).reshape(resamples, cells)
    if total > cells**2 / 16:
        return rng.multinomial(total, records / records.sum(), resamples)
    # Poisson counts are multinomial given their sum. So aim a little low and pick the remaining records one by one.
    counts = rng.poisson(records * (1 - 2 / math.sqrt(total)), (resamples, cells))
    lacking = total - counts.sum(axis=1)
    whose = np.repeat(np.arange(resamples), np.maximum(lacking, 0))
    np.add.at(counts, (whose, np.cumsum(records).searchsorted(rng.integers(total, size=len(whose)), "right")), 1)
    counts[lacking < 0] = rng.multinomial(total, records / records.sum(), (lacking < 0).sum())
    return counts


def _running_draws(cells: Totals, resamples: int, rng: np.random.Generator) -> Floats:
    """One class's running total over the cells, in each resample."""
    filled = cells.records > 0
    records, mean = cells.records[filled], cells.mass[filled] / cells.records[filled]
    mass = _multinomial(records, resamples, rng) * mean
    variance = cells.squares[filled] / records - mean**2
    if (uneven := variance > 1e-9 * mean**2).any():
        # The records of a cell differ in weight: their sum is drawn with the mean and variance that it would have.
        scale = variance[uneven] / mean[uneven]
        mass[:, uneven] = rng.gamma(mass[:, uneven] / scale, scale)
    return running(mass).take(np.append(0, np.cumsum(filled)), axis=1)


def _summaries(bads: Totals, goods: Totals, resamples: int, summarise: Callable[[Floats, Floats], Any]) -> Floats:
    """A row for each figure that `summarise` takes from both classes' running totals, a column for each resample."""
    batch = max(1, min(_BATCH // len(bads.records), resamples // 4))

    def draw(start: int) -> Floats:
        # Each batch has its own seed, so the result does not depend on the threads.
        rng, size = np.random.Generator(np.random.SFC64([SEED, start])), min(batch, resamples - start)
        return np.stack(summarise(_running_draws(bads, size, rng), _running_draws(goods, size, rng)))

    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        return np.concatenate(list(pool.map(draw, range(0, resamples, batch))), axis=1)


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

    def summarise(bads: Floats, goods: Floats) -> tuple[Floats, ...]:
        bads *= ratio(np.ones((len(bads), 1)), bads[:, -1:])
        goods *= ratio(np.ones((len(goods), 1)), goods[:, -1:])
        aucs = area(goods, bads)
        gaps = np.abs(np.subtract(bads, goods, out=bads), out=bads)
        return aucs, gaps[:, grid.searchsorted(best)], gaps.max(axis=1)

    classes = ranking.bad.between(bad_rows[grid]), ranking.good.between(good_rows[grid])
    aucs, at_best, highest = _summaries(*classes, resamples, summarise)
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

    def summarise(avoided: Floats, lost: Floats) -> tuple[Floats, ...]:
        savings = avoided - lost
        return savings.argmax(axis=1), savings[:, grid.searchsorted(best)], savings.max(axis=1)

    places, at_best, highest = _summaries(bads, goods, resamples, summarise)
    mildest, strictest = (ranking.corner_cutoff(grid[int(place)]) for place in percentile_interval(places))
    return Optimum((mildest, strictest), _peak_interval(at_best, highest))
