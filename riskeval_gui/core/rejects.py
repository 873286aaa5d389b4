"""Reject inference: each declined applicant counts as part of a bad and the rest of a good."""

from dataclasses import dataclass

import numpy as np

from riskeval_gui.core.arrays import ROUNDING, Floats, Indices, ratio, running
from riskeval_gui.core.calibration import Probability
from riskeval_gui.core.confusion import Confusion
from riskeval_gui.core.decimals import shortest_between
from riskeval_gui.core.discrimination import area
from riskeval_gui.core.ranking import Ranking


@dataclass(frozen=True, eq=False)
class Inferred:
    uplift: float
    declined_bad_rate: float
    gini: float
    ks: float
    bads: Floats
    """The running total of the declined rows' inferred bads, riskiest first."""


class ThroughTheDoor:
    """All applicants. The ranking's rows of unknown outcome are the declined."""

    def __init__(self, ranking: Ranking, probability: Probability) -> None:
        self.ranking = ranking
        self._pd = probability(ranking.scores(ranking.unknown))
        sides = (ranking.bad, ranking.good, ranking.unknown)
        self._keys = np.unique(np.concatenate([[-np.inf], *(side.keys for side in sides)]))
        bads, goods, self._declined = (side.keys.searchsorted(self._keys, "right") for side in sides)
        self._observed = ranking.confusion(bads, goods)
        self._rejected = self._observed.tp + self._observed.fp + ranking.unknown.mass(self._declined)

    def infer(self, uplift: float) -> Inferred:
        """With the odds of bad of the declined at `uplift` times what their score gives."""
        declined = self.ranking.unknown
        bads = running(declined.weighted(uplift * self._pd / (1 + (uplift - 1) * self._pd)))
        curve = self._with_declined(self._observed, self._declined, bads)
        tpr, fpr = curve.recall, curve.fpr
        gini, ks = 2 * float(area(fpr, tpr)) - 1, float(np.abs(tpr - fpr).max())
        return Inferred(uplift, float(bads[-1]) / declined.total_mass, gini, ks, bads)

    def along(self, inferred: Inferred, cutoffs: Floats) -> Confusion[Floats]:
        declined = self.ranking.rejected(self.ranking.unknown, cutoffs)
        return self._with_declined(self.ranking.along(cutoffs), declined, inferred.bads)

    def _with_declined(self, observed: Confusion[Floats], rows: Indices, bads: Floats) -> Confusion[Floats]:
        declined, all_bads = self.ranking.unknown, float(bads[-1])
        tp, fp = observed.tp + bads[rows], observed.fp + declined.mass(rows) - bads[rows]
        totals = (observed.bads + all_bads, observed.goods + declined.total_mass - all_bads)
        nothing = np.broadcast_to(0.0, tp.shape)
        return Confusion(tp, fp, *totals, nothing, nothing, 0.0, 0.0)

    def approving(self, share: float) -> float:
        """The strictest cut-off that approves at least this share of all applicants."""
        keys, rejected = self._keys, self._rejected
        last = int(rejected.searchsorted((1 - share + ROUNDING) * rejected[-1], "right")) - 1
        if not 0 < last < len(keys) - 1:
            return self.ranking.reject_everybody if last else self.ranking.reject_nobody
        return shortest_between(*sorted(keys[last : last + 2] * self.ranking.sign))


def declined_rank(ranking: Ranking) -> float:
    """The chance that a row without an outcome has a riskier score than one with: about 0.5 if it is merely recent."""
    keys, declined = ranking.unknown.keys, ranking.unknown
    safer = sum(
        side.total_mass
        - (side.mass(side.keys.searchsorted(keys)) + side.mass(side.keys.searchsorted(keys, "right"))) / 2
        for side in (ranking.bad, ranking.good)
    )
    return ratio(declined.sum(np.asarray(safer)), declined.total_mass * ranking.corners.total)
