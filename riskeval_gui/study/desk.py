"""Everything that follows a dragged cut-off. A desk is built off the GUI thread; reading it is two binary searches."""

import math
from dataclasses import dataclass

import numpy as np

from riskeval_gui.core import cutoff as rules
from riskeval_gui.core.arrays import Floats
from riskeval_gui.core.confusion import Confusion
from riskeval_gui.core.decimals import shortest_between
from riskeval_gui.core.ranking import Ranking
from riskeval_gui.document.chart import Axis, CutoffMark
from riskeval_gui.i18n import tr
from riskeval_gui.settings.strategy import CutoffRule
from riskeval_gui.study.scope import Scope
from riskeval_gui.study.score import Score


@dataclass(frozen=True)
class Reading:
    cutoff: float
    position: float
    """Its place on a score axis, which is finite even when the cut-off is not."""
    quantile: float
    """The share of rows with a lower score, which is where a slider stands."""
    confusion: Confusion[float]
    cost: float
    saving: float
    """Against accepting everybody."""
    regret: float
    """Against this sample's own lowest cost."""

    def coordinate(self, quantity: str) -> float:
        """`position`, `quantile`, `cost`, or any rate of the confusion matrix, such as `fpr`."""
        return float(getattr(self if hasattr(self, quantity) else self.confusion, quantity))


class Desk:
    """For the score and sample in focus."""

    def __init__(self, scope: Scope) -> None:
        self.score, self.sample, self.ranking = scope.score, scope.sample, scope.ranking
        self.reference = scope.study.reference_of(self.score)
        self.rule, self.cutoff = scope.rule, scope.cutoff(self.score)
        self.prices, self.scale = scope.prices, scope.money_scale(self.ranking)
        self.priced = scope.strategy.costs is not None
        """If not, the costs are examples."""
        self.currency, self.monthly = scope.strategy.currency, bool(scope.strategy.monthly_volume)
        self.review = scope.strategy.review
        self.best = scope.lowest_cost(self.score, self.sample)
        """With hindsight, on this sample."""
        self.lowest_cost = self.ranking.at(self.best).cost(self.prices) * self.scale
        self.axis = _score_axis(self.score, self.ranking, self.cutoff)
        self._offset = 1.0 if self.score.data.grades else 0.0

    def read(self, cutoff: float) -> Reading:
        at = self.ranking.at(cutoff)
        cost = at.cost(self.prices) * self.scale
        quantile = at.approval_rate if self.score.riskier else at.rejection_rate
        position = float(self.positions(np.array(cutoff)))
        return Reading(
            cutoff, position, quantile, at, cost, at.saving(self.prices) * self.scale, cost - self.lowest_cost
        )

    def positions(self, cutoffs: Floats) -> Floats:
        return np.clip(cutoffs - self._offset, self.axis.low, self.axis.high)

    def histogram_edges(self, bins: int) -> Floats:
        """Equal steps along the axis. Whole-number scores get whole steps, so that the bins are alike."""
        low, high = ((end or 0.0) + self._offset for end in (self.axis.low, self.axis.high))
        if self.axis.log:
            return np.geomspace(low, high, bins + 1)
        keys = self.ranking.good.quantile_keys(np.linspace(0, 1, 50))
        if (keys != keys.round()).any():
            return np.linspace(low, high, bins + 1)
        step = math.ceil((high - low) / bins)
        return np.arange(math.ceil(low) - 0.5, high + step, step)

    def mark(self, along: str, *rings: str) -> CutoffMark:
        reading = self.read(self.cutoff)
        return CutoffMark(along, rings, reading.coordinate(along), [reading.coordinate(ring) for ring in rings])

    def cutoff_at(self, quantity: str, low: float, high: float) -> float:
        """The shortest cut-off that puts a mark between two coordinates, such as the two sides of a pixel."""
        first, last = sorted(self._cutoff_for(quantity, coordinate) for coordinate in (low, high))
        if math.isinf(first) or math.isinf(last):
            return first if math.isinf(first) else last
        return self.ranking.tidy(shortest_between(math.nextafter(first, -math.inf), last))

    def _cutoff_for(self, quantity: str, coordinate: float) -> float:
        ranking = self.ranking
        if quantity == "position":
            return coordinate + self._offset
        if quantity == "recall":
            return rules.catching(ranking, min(coordinate, 1.0))
        if quantity == "fpr":
            return rules.losing_goods(ranking, coordinate)
        approved = quantity == "approval_rate" or (quantity == "quantile" and self.score.riskier)
        return rules.approving(ranking, coordinate if approved else 1 - coordinate)

    def step(self, cutoff: float, share: float) -> float:
        """Moves up the score, or down it, by about this share of the rows and by one distinct score at least."""
        target, slack = self.read(cutoff).quantile + share, abs(share) / 4
        moved = self.cutoff_at("quantile", target - slack, target + slack)
        if (moved - self.ranking.tidy(cutoff)) * share > 0:
            return moved
        return self.ranking.next_cutoff(cutoff, stricter=(share < 0) == self.score.riskier)

    def fixed(self, cutoff: float) -> CutoffRule:
        """The rule that keeps a dragged or typed cut-off."""
        return CutoffRule("fixed", cutoff, self.score.name)


def _score_axis(score: Score, ranking: Ranking, cutoff: float) -> Axis:
    """Leaves out a thin tail, and turns logarithmic if most scores would still lie against the left edge."""
    title = tr("Cut-off on {score}", score=score.name)
    if grades := score.data.grades:
        return Axis(title, low=-0.5, high=len(grades) - 0.5, categories=grades)
    if not ranking.rows:
        return Axis(title, low=0.0, high=1.0)
    lowest, highest = ranking.span()
    cutoffs, curve = np.clip(ranking.curve_cutoffs, lowest, highest), ranking.curve
    rejected = curve.rejection_rate
    risky_end = min(int(rejected.searchsorted(0.01)), int(np.nan_to_num(curve.recall, nan=1).searchsorted(0.2)))
    *ends, median = cutoffs.take([risky_end - 1, *rejected.searchsorted([0.995, 0.5])], mode="clip").tolist()
    low, high = min(ends), max(ends)
    margin = (high - low) * 0.15
    low, high = (lowest if low - lowest <= margin else low), (highest if highest - high <= margin else high)
    if math.isfinite(cutoff):
        low, high = min(low, max(cutoff, lowest)), max(high, min(cutoff, highest))
    if low == high:
        low, high = low - (abs(low) or 1) / 2, high + (abs(high) or 1) / 2
    if low >= 0 and 0 < median < high * 0.04:
        return Axis(
            title, low=max(low, min(median / 100, cutoff if cutoff > 0 else median)), high=float(high), log=True
        )
    return Axis(title, low=0.0 if 0 < low < margin else float(low), high=float(high + (high - low) * 0.01))
