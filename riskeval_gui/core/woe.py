"""What binned features say about the outcome and about each other."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from riskeval_gui.core.arrays import Floats, Indices, ratio, running
from riskeval_gui.core.discrimination import area
from riskeval_gui.core.inference import Estimate
from riskeval_gui.core.stability import spread
from riskeval_gui.core.tally import Records, Tally, Totals, tally

BLOCK_CELLS = 2**20


@dataclass(frozen=True, eq=False)
class Evidence:
    woe: Floats
    """ln(share of goods / share of bads), undefined for a bin without outcomes."""
    se: Floats
    contributions: Floats

    @property
    def iv(self) -> float:
        return math.nan if np.isnan(self.woe).all() else float(np.nansum(self.contributions))

    @property
    def coding(self) -> Floats:
        """What a model puts in place of each bin. A bin without evidence is neutral."""
        return np.nan_to_num(self.woe)


def weigh(bins: Tally) -> Evidence:
    bad, good = spread(bins.bad), spread(bins.good)
    bads, goods = (np.where(bins.known.mass > 0, part.smoothed, np.nan) for part in (bad, good))
    woe = np.log(goods / bads)
    se = np.sqrt(ratio(1 - bads, bads * bad.evidence) + ratio(1 - goods, goods * good.evidence))
    return Evidence(woe, se, (goods - bads) * woe)


def cross_tally(groups: Indices, group_count: int, codes: Indices, bins: int, records: Records) -> Tally:
    """Totals with a row for each group and a column for each bin. The group -1 is left out."""
    cells = np.multiply(groups, bins, dtype=np.int32)
    cells += codes
    cells += bins
    return tally(cells, (group_count + 1) * bins, records).map(lambda totals: totals.reshape(-1, bins)[1:])


def part(crossed: Tally, groups: int | slice) -> Tally:
    """The bins of one group, or of a run of groups together."""
    return crossed.map(lambda totals: np.atleast_2d(totals[groups]).sum(0))


@dataclass(frozen=True, eq=False)
class BinnedAuc:
    """The AUC of the bins in order of their WOE, for each group of a cross tally at once."""

    values: Floats
    bad_spread: Floats
    """With `good_spread`, the variance of one record's placement."""
    good_spread: Floats
    bads: Floats
    """With `goods`, the effective number of records."""
    goods: Floats

    def estimate(self, group: int = 0) -> Estimate:
        bads, goods = float(self.bads[group]), float(self.goods[group])
        variance = ratio(float(self.bad_spread[group]), bads - 1) + ratio(float(self.good_spread[group]), goods - 1)
        return Estimate(float(self.values[group]), math.sqrt(variance) if min(bads, goods) >= 2 else math.nan, 0, 1)


def binned_auc(crossed: Tally, coding: Floats) -> BinnedAuc:
    ranks = np.unique(coding, return_inverse=True)[1]
    riskiest_first = np.eye(ranks.max() + 1)[ranks]

    def curve(totals: Totals) -> tuple[Floats, Floats]:
        mass = np.atleast_2d(totals.mass)
        whole = mass.sum(1)
        evidence = np.nan_to_num(ratio(whole**2, np.atleast_2d(totals.squares).sum(1)))
        return ratio(running(mass @ riskiest_first), whole[:, None]), evidence

    (tpr, bads), (fpr, goods) = curve(crossed.bad), curve(crossed.good)
    auc = np.minimum(area(fpr, tpr), 1.0)
    bad_spread = np.diff(tpr) * (1 - (fpr[:, 1:] + fpr[:, :-1]) / 2 - auc[:, None]) ** 2
    good_spread = np.diff(fpr) * ((tpr[:, 1:] + tpr[:, :-1]) / 2 - auc[:, None]) ** 2
    return BinnedAuc(auc, bad_spread.sum(1), good_spread.sum(1), bads, goods)


@dataclass(frozen=True)
class Jump:
    start: int
    """The first group after the jump."""
    before: float
    after: float
    p: float
    """Corrected for the places that were tried."""


def sharpest_jump(crossed: Tally, fewest: float) -> Jump | None:
    """The place in a run of groups at which the AUC before differs most surely from the AUC after."""
    whole = part(crossed, slice(None))
    # Ordering the bins on all groups favours none of them, as the reference sample's own order would.
    coding = weigh(whole).coding
    before = binned_auc(crossed.map(lambda totals: totals.cumsum(0)[:-1]), coding)
    after = binned_auc(crossed.map(lambda totals: totals[::-1].cumsum(0)[::-1][1:]), coding)
    places = np.flatnonzero(np.min([before.bads, before.goods, after.bads, after.goods], axis=0) >= max(fewest, 2))
    if not len(places):
        return None
    pooled = binned_auc(whole, coding)
    variance = pooled.bad_spread * (1 / before.bads[places] + 1 / after.bads[places])
    variance += pooled.good_spread * (1 / before.goods[places] + 1 / after.goods[places])
    gaps = (after.values - before.values)[places]
    best = int(np.nan_to_num(ratio(gaps**2, variance)).argmax())
    place, gap = int(places[best]), Estimate(float(gaps[best]), math.sqrt(variance[best]))
    return Jump(place + 1, float(before.values[place]), float(after.values[place]), min(gap.p * len(places), 1.0))


def sign_changes(reference: Evidence, other: Evidence, least: float) -> list[tuple[int, float]]:
    """The bins whose WOE is at least this far from 0 on opposite sides, each with the p of its weaker side."""
    changed = (reference.woe * other.woe < 0) & (np.minimum(np.abs(reference.woe), np.abs(other.woe)) >= least)
    return [
        (int(place), max(Estimate(float(side.woe[place]), float(side.se[place])).p for side in (reference, other)))
        for place in np.flatnonzero(changed)
    ]


@dataclass(frozen=True, eq=False)
class Coded:
    """A feature as a model sees it: each row's bin, and each bin's value."""

    codes: Indices
    values: Floats


def blocks(columns: Sequence[Coded], rows: Indices) -> Iterator[tuple[slice, Floats]]:
    """The matrix of a row of ones and a row per column, a few rows of the data at a time, to keep memory small."""
    step = max(BLOCK_CELLS // (len(columns) + 1), 1)
    for start in range(0, len(rows), step):
        run = slice(start, start + step)
        chosen = rows[run]
        matrix = np.empty((len(columns) + 1, len(chosen)))
        matrix[0] = 1
        for line, column in zip(matrix[1:], columns, strict=True):
            column.values.take(column.codes.take(chosen), out=line, mode="clip")
        yield run, matrix


def correlations(columns: Sequence[Coded], rows: Indices, mass: Floats | None) -> Floats:
    """Pearson's, on the given rows, whose weights `mass` holds. It is undefined for a constant column."""
    moments = np.zeros((len(columns) + 1, len(columns) + 1))
    for run, matrix in blocks(columns, rows):
        if mass is not None:
            matrix *= np.sqrt(mass[run])
        moments += matrix @ matrix.T
    moments = ratio(moments, float(moments[0, 0]))
    covariance = moments[1:, 1:] - np.outer(moments[0, 1:], moments[0, 1:])
    variance = np.diag(covariance)
    deviation = np.sqrt(np.where(variance > 1e-14, variance, np.nan))
    return np.asarray(np.clip(covariance / np.outer(deviation, deviation), -1, 1))
