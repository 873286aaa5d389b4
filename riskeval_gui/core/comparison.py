"""Two scores on the same rows, and one outcome with several classes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from riskeval_gui.core.arrays import Floats, Indices, ratio
from riskeval_gui.core.discrimination import class_variance, measure, placements
from riskeval_gui.core.inference import Estimate
from riskeval_gui.core.ranking import Ranking
from riskeval_gui.core.tally import Records


def paired_difference(first: Ranking, second: Ranking, rows: int) -> Estimate:
    """The first AUC less the second, with DeLong's paired error. Both are aligned rankings of the same `rows` rows."""
    if not first.has_both_classes:
        return Estimate(math.nan, math.nan)
    difference = measure(first).auc.value - measure(second).auc.value
    by_row, variance = np.empty(rows), 0.0
    own, other = placements(first), placements(second)
    for i, (side, other_side) in enumerate(((first.bad, second.bad), (first.good, second.good))):
        by_row[other_side.rows] = np.repeat(other[i], np.diff(second.corner_rows[i]))
        deviations = np.repeat(own[i] - difference, np.diff(first.corner_rows[i]))
        deviations -= by_row[side.rows]
        variance += class_variance(side, side.sum_squared_weights(np.square(deviations, out=deviations)))
    return Estimate(difference, math.sqrt(variance), -1, 1)


@dataclass(frozen=True)
class Multiclass:
    """One class against the rest, and the three averages."""

    aucs: tuple[Estimate, ...]
    records: tuple[float, ...]
    macro: float
    weighted: float
    micro: float


def multiclass(classes: Indices, probabilities: Sequence[Floats], records: Records) -> Multiclass:
    """`classes` is each row's place among the probabilities; a row of any other class is only ever "the rest"."""
    plain = Records(records.outcome, records.weight, records.count)
    outcomes = [(classes == index).astype(np.int8) for index in range(len(probabilities))]
    rankings = [Ranking(p, True, replace(plain, outcome=o)) for p, o in zip(probabilities, outcomes, strict=True)]
    aucs = tuple(measure(ranking).auc for ranking in rankings)
    present = [(auc.value, r.bad.total_mass) for auc, r in zip(aucs, rankings, strict=True) if r.has_both_classes]
    stacked = replace(plain.take(np.tile(np.arange(len(classes)), len(outcomes))), outcome=np.concatenate(outcomes))
    return Multiclass(
        aucs,
        tuple(ranking.bads for ranking in rankings),
        macro=ratio(sum(auc for auc, _ in present), len(present)),
        weighted=ratio(sum(auc * mass for auc, mass in present), sum(mass for _, mass in present)),
        micro=measure(Ranking(np.concatenate(probabilities), True, stacked)).auc.value,
    )
