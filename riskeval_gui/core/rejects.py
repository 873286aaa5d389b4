"""Reject inference: each declined applicant counts as part of a bad and the rest of a good."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from riskeval_gui.core.arrays import ROUNDING, Floats, Indices, ratio, running
from riskeval_gui.core.calibration import Probability
from riskeval_gui.core.confusion import Confusion
from riskeval_gui.core.decimals import shortest_between
from riskeval_gui.core.discrimination import area
from riskeval_gui.core.ranking import Ranking


@dataclass(frozen=True)
class Inferred:
    uplift: float
    declined_bad_rate: float
    gini: float
    ks: float


class ThroughTheDoor:
    """All applicants. The ranking's rows of unknown outcome are the declined."""

    def __init__(self, ranking: Ranking, probability: Probability) -> None:
        self.ranking = ranking
        self._pd = probability(ranking.scores(ranking.unknown))
        self._sides = (ranking.bad, ranking.good, ranking.unknown)

    def infer(self, uplifts: Sequence[float]) -> list[Inferred]:
        """With the odds of bad of the declined at each uplift times what their score gives."""
        # Between two scores that hold a bad or part of one, only goods are added, so these are all the corners.
        keys = np.unique(np.concatenate([[-np.inf, np.inf], self.ranking.bad.keys, self.ranking.unknown.keys]))
        bads, goods, declined = (
            np.column_stack([side.keys.searchsorted(keys), side.keys.searchsorted(keys, "right")]).ravel()
            for side in self._sides
        )
        observed, found = self.ranking.confusion(bads, goods), []
        for uplift in uplifts:
            inferred_bads = self._bads(uplift)
            curve = self._with_declined(observed, declined, inferred_bads)
            tpr, fpr = curve.recall, curve.fpr
            gini, ks = 2 * float(area(fpr, tpr)) - 1, float(np.abs(tpr - fpr).max())
            found.append(Inferred(uplift, float(inferred_bads[-1]) / self.ranking.unknown.total_mass, gini, ks))
        return found

    def along(self, uplift: float, cutoffs: Floats) -> Confusion[Floats]:
        declined = self.ranking.rejected(self.ranking.unknown, cutoffs)
        return self._with_declined(self.ranking.along(cutoffs), declined, self._bads(uplift))

    def _bads(self, uplift: float) -> Floats:
        """The running total of the declined rows' inferred bads, riskiest first."""
        return running(self.ranking.unknown.weighted(uplift * self._pd / (1 + (uplift - 1) * self._pd)))

    def _with_declined(self, observed: Confusion[Floats], rows: Indices, bads: Floats) -> Confusion[Floats]:
        declined, all_bads = self.ranking.unknown, float(bads[-1])
        tp, fp = observed.tp + bads[rows], observed.fp + declined.mass(rows) - bads[rows]
        totals = (observed.bads + all_bads, observed.goods + declined.total_mass - all_bads)
        nothing = np.broadcast_to(0.0, tp.shape)
        return Confusion(tp, fp, *totals, nothing, nothing, 0.0, 0.0)

    def approving(self, share: float) -> float:
        """The strictest cut-off that approves at least this share of all applicants."""
        most = (1 - share + ROUNDING) * sum(side.total_mass for side in self._sides)

        def too_many(key: float) -> bool:
            return bool(sum(side.mass(side.keys.searchsorted(key, "right")) for side in self._sides) > most)

        ends = [(side.keys, bisect_left(side.keys, True, key=too_many)) for side in self._sides]
        rejected = [keys[end - 1] for keys, end in ends if end]
        accepted = [keys[end] for keys, end in ends if end < len(keys)]
        if not rejected or not accepted:
            return self.ranking.reject_everybody if rejected else self.ranking.reject_nobody
        return shortest_between(*sorted((max(rejected) * self.ranking.sign, min(accepted) * self.ranking.sign)))


def declined_rank(ranking: Ranking) -> float:
    """The chance that a row without an outcome has a riskier score than one with: about 0.5 if it is merely recent."""
    keys, declined = ranking.unknown.keys, ranking.unknown
    safer = sum(
        side.total_mass
        - (side.mass(side.keys.searchsorted(keys)) + side.mass(side.keys.searchsorted(keys, "right"))) / 2
        for side in (ranking.bad, ranking.good)
    )
    return ratio(declined.sum(np.asarray(safer)), declined.total_mass * ranking.corners.total)
