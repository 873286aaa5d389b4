"""How well a score ranks: AUC and its relatives, all read off the corners of the ROC curve."""

import math
from dataclasses import dataclass

import numpy as np

from riskeval_gui.core.arrays import Floats, Indices, dot, first_highest, ratio
from riskeval_gui.core.inference import Estimate
from riskeval_gui.core.ranking import Ranking
from riskeval_gui.core.side import Side


@dataclass(frozen=True)
class Discrimination:
    auc: Estimate
    ks: Estimate
    """Its error is that of the gap at the best cut-off."""
    ks_cutoff: float

    @property
    def gini(self) -> Estimate:
        return gini_of(self.auc)


def gini_of(auc: Estimate) -> Estimate:
    return Estimate(2 * auc.value - 1, 2 * auc.se, -1, 1)


def area(x: Floats, y: Floats) -> Floats:
    """Under one curve of straight pieces, or under each of a stack of them."""
    return np.asarray(np.einsum("...i,...i", np.diff(x), y[..., 1:] + y[..., :-1]) / 2)


def placements(ranking: Ranking) -> tuple[Floats, Floats]:
    """For each piece of the curve, the share of goods that its bads outrank, and of bads that outrank its goods."""
    tpr, fpr = ranking.corners.recall, ranking.corners.fpr
    return 1 - (fpr[1:] + fpr[:-1]) / 2, (tpr[1:] + tpr[:-1]) / 2


def class_variance(side: Side, squared_deviations: float) -> float:
    """What one class adds to DeLong's variance, from its Σw²(V − AUC)²."""
    records = side.total_records
    return records / (records - 1) * squared_deviations / side.total_mass**2 if records >= 2 else math.nan


def measure(ranking: Ranking) -> Discrimination:
    if not ranking.has_both_classes:
        return Discrimination(Estimate(math.nan, math.nan), Estimate(math.nan, math.nan), math.nan)
    tpr, fpr = ranking.corners.recall, ranking.corners.fpr
    auc = min(float(area(fpr, tpr)), 1.0)
    sides = zip((ranking.bad, ranking.good), ranking.corner_rows, placements(ranking), strict=True)
    variance = sum(class_variance(side, dot(np.diff(side.squares(rows)), (v - auc) ** 2)) for side, rows, v in sides)
    gaps = np.abs(tpr - fpr)
    best = first_highest(gaps)
    bad_rows, good_rows = ranking.corner_rows
    ks_variance = _share_variance(ranking.bad, bad_rows[best]) + _share_variance(ranking.good, good_rows[best])
    # The bias of a smooth curve's sample maximum shrinks as n^(-2/3), which is the error to the power 4/3.
    ks = Estimate(float(gaps[best]), math.sqrt(ks_variance), 0, 1, optimism=ks_variance ** (2 / 3))
    return Discrimination(Estimate(auc, math.sqrt(variance), 0, 1), ks, ranking.corner_cutoff(best))


def _share_variance(side: Side, rows: int) -> float:
    cuts: Indices = np.array([0, rows, len(side)])
    parts = side.between(cuts)
    return class_variance(side, dot(parts.squares, parts.shares[::-1] ** 2))


def accuracy_ratio(ranking: Ranking) -> float:
    """From the CAP curve, and not from the AUC, so that its equality with Gini is a real check."""
    if not ranking.has_both_classes:
        return math.nan
    corners = ranking.corners
    return ratio(float(area(corners.rejection_rate, corners.recall)) - 0.5, 0.5 - corners.bad_rate / 2)


def average_precision(ranking: Ranking) -> float:
    if not ranking.has_both_classes:
        return math.nan
    return dot(np.diff(ranking.corners.recall), np.nan_to_num(ranking.corners.precision[1:]))


def partial_auc(ranking: Ranking, low: float, high: float) -> tuple[float, float]:
    """The area over a range of the false-positive rate: raw, and standardised after McClish."""
    if not ranking.has_both_classes:
        return math.nan, math.nan
    tpr, fpr = ranking.corners.recall, ranking.corners.fpr

    def area_up_to(limit: float) -> float:
        end = int(fpr.searchsorted(limit, "right"))
        height = np.interp(limit, fpr[end - 1 : end + 1], tpr[end - 1 : end + 1])
        return float(area(np.append(fpr[:end], limit), np.append(tpr[:end], height)))

    raw, by_chance = area_up_to(high) - area_up_to(low), (high**2 - low**2) / 2
    return raw, (1 + ratio(raw - by_chance, high - low - by_chance)) / 2


@dataclass(frozen=True)
class Top:
    recall: float
    precision: float
    lift: float


def riskiest(ranking: Ranking, share: float) -> Top:
    """What the riskiest share of the rows holds, interpolating inside a tie."""
    if not ranking.has_both_classes:
        return Top(math.nan, math.nan, math.nan)
    corners = ranking.corners
    recall = float(np.interp(share, corners.rejection_rate, corners.recall))
    return Top(recall, recall * corners.bad_rate / share, recall / share)
