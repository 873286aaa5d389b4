"""The rules that choose a cut-off. Among equal optima each rejects fewest."""

import math
from dataclasses import dataclass

import numpy as np

from riskeval_gui.core.arrays import ROUNDING, first_highest, ratio
from riskeval_gui.core.confusion import Prices
from riskeval_gui.core.inference import Estimate
from riskeval_gui.core.ranking import Ranking

NEAR_BEST = 0.02


def lowest_cost(ranking: Ranking, prices: Prices) -> float:
    # Rejecting a good never saves money, so the optimum is at a corner, with amounts too.
    return ranking.corner_cutoff(first_highest(-ranking.corners.cost(prices)))


def near_lowest_cost(ranking: Ranking, prices: Prices) -> tuple[float, float]:
    """The mildest and the strictest cut-off that cost within 2% of the lowest."""
    costs = ranking.corners.cost(prices)
    limit = costs.min() * (1 + NEAR_BEST + ROUNDING)
    near = np.flatnonzero(costs <= limit)
    last = ranking.corners.tp[near[-1]]
    strictest = ranking.strictest(lambda at: at.tp < last or (at.tp == last and at.cost(prices) <= limit))
    return ranking.corner_cutoff(int(near[0])), strictest


def approving(ranking: Ranking, share: float) -> float:
    """The strictest cut-off that approves at least the share."""
    return ranking.strictest(lambda at: at.approval_rate >= share - ROUNDING)


def losing_goods(ranking: Ranking, share: float) -> float:
    """The strictest cut-off that rejects at most this share of the goods."""
    return ranking.strictest(lambda at: at.fpr <= share + ROUNDING)


def catching(ranking: Ranking, share: float) -> float:
    """The mildest cut-off that catches at least this share of the bads."""
    return ranking.corner_cutoff(int(np.argmax(ranking.corners.recall >= share - ROUNDING)))


def capping_bad_rate(ranking: Ranking, cap: float) -> float:
    """The most approvals with an accepted bad rate within the cap; if there are none, everybody is rejected."""
    within = ranking.corners.accepted_bad_rate <= cap + ROUNDING
    return ranking.corner_cutoff(int(np.argmax(within))) if within.any() else ranking.reject_everybody


def lowest_bad_rate(ranking: Ranking) -> float:
    """The cut-off whose accepted rows have the lowest bad rate."""
    return ranking.corner_cutoff(first_highest(-np.nan_to_num(ranking.corners.accepted_bad_rate, nan=2.0)))


def extra_cost(ranking: Ranking, prices: Prices, cutoff: float, against: float) -> Estimate:
    """What one cut-off costs more than another, with the error that it would have if they truly cost the same.

    Only the records between the two make it vary. If the cut-offs cost the same, the bads and the goods there lose
    equally much; the few bads that happen to lie there would understate how much that can vary.
    """
    at_stake, variance_per_loss = 0.0, 0.0
    for side, flat, rate in (
        (ranking.bad, prices.miss, prices.loss_rate),
        (ranking.good, prices.false_alarm, prices.margin),
    ):
        between = np.sort(ranking.rejected(side, np.array([cutoff, against])))
        losses = side.losses(np.array([0, *between, len(side)]), flat, rate)
        at_stake = max(at_stake, losses.mass[1])
        variance_per_loss += np.nan_to_num(ratio(losses.squares.sum(), losses.mass.sum()))
    extra = ranking.at(cutoff).cost(prices) - ranking.at(against).cost(prices)
    return Estimate(extra, math.sqrt(at_stake * variance_per_loss))


@dataclass(frozen=True)
class ReviewZone:
    """The applicants on the safe side of the cut-off whom a person looks at. The goods among them are accepted."""

    share: float
    reviewed: float
    bads: float
    caught: float
    fees: float
    saving: float
    """Losses avoided, less the fees."""


def review_zone(ranking: Ranking, prices: Prices, cutoff: float, end: float, fee: float, catch: float) -> ReviewZone:
    inner, outer = ranking.at(cutoff), ranking.at(end)
    if outer.tp + outer.fp < inner.tp + inner.fp:
        outer = inner
    bads = outer.tp - inner.tp
    reviewed = bads + outer.fp - inner.fp
    at_stake = bads * prices.miss + (outer.stopped_amount - inner.stopped_amount) * prices.loss_rate
    fees = reviewed * fee
    return ReviewZone(ratio(reviewed, inner.total), reviewed, bads, bads * catch, fees, at_stake * catch - fees)


def best_review_end(ranking: Ranking, prices: Prices, cutoff: float, fee: float, catch: float, most: float) -> float:
    """The safe end of the review zone that saves most while holding at most a share of the applicants."""
    corners, start = ranking.corners, ranking.at(cutoff)
    reviewed = corners.tp + corners.fp - (start.tp + start.fp)
    at_stake = (corners.tp - start.tp) * prices.miss + (
        corners.stopped_amount - start.stopped_amount
    ) * prices.loss_rate
    possible = (reviewed > 0) & (reviewed <= (most + ROUNDING) * start.total)
    savings = np.where(possible, at_stake * catch - reviewed * fee, 0.0)
    return ranking.corner_cutoff(first_highest(savings)) if savings.max() > 0 else cutoff
