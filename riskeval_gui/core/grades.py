"""A score cut at bounds on its PD: the grades of a master scale, and the steps of a points scale."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from riskeval_gui.core.arrays import Floats
from riskeval_gui.core.bands import band_means
from riskeval_gui.core.calibration import Probability
from riskeval_gui.core.decimals import shortest_between
from riskeval_gui.core.points import Scale, expit, logit
from riskeval_gui.core.ranking import Ranking
from riskeval_gui.core.side import Side
from riskeval_gui.core.tally import Tally

LOWEST_PD, HIGHEST_PD = 1e-5, 0.999
MOST_STEPS = 16


@dataclass(frozen=True, eq=False)
class Graded:
    """Safest grade first."""

    tally: Tally
    mean_pd: Floats
    cutoffs: tuple[float, ...]
    """The score at each bound."""


def grade(ranking: Ranking, probability: Probability, bounds: Sequence[float]) -> Graded:
    """Bounds ascend, and a PD on one is in the riskier grade. The PD must rise with the score's risk."""
    ascending = [probability(ranking.scores(side))[::-1] for side in (ranking.bad, ranking.good)]
    bads, goods = (len(pd) - np.ascontiguousarray(pd).searchsorted(bounds) for pd in ascending)
    cutoffs = tuple(map(ranking.cutoff_of, bads, goods))
    edges = sorted(cutoffs)
    return Graded(ranking.banded(edges).map(np.flip), band_means(ranking, edges, probability)[::-1], cutoffs)


def pd_range(ranking: Ranking, probability: Probability, tail: float) -> tuple[float, float]:
    """From the PD of the safest goods to that of the riskiest bads, less a tail of each."""

    def pd(side: Side, share: float) -> float:
        score = side.quantile_keys(np.array([share])) * ranking.sign
        return float(np.clip(probability(score)[0], LOWEST_PD, HIGHEST_PD))

    ends = [pd(side, share) for side in (ranking.bad, ranking.good) if len(side) for share in (tail, 1 - tail)]
    return min(ends), max(ends)


def proposed_scale(ranking: Ranking, probability: Probability, grades: int) -> list[tuple[float, float]]:
    """Each grade's upper bound and PD. The odds rise by one factor from grade to grade, and bounds are round."""
    low, high = logit(np.array(pd_range(ranking, probability, 0.01)))
    step = max(high - low, 0.5) / grades
    centres = low + step * np.arange(1, grades)
    leeway = zip(expit(centres - step / 6), expit(centres + step / 6), strict=True)
    bounds = [shortest_between(*gap) for gap in leeway]
    middles = expit(low + step * (np.arange(grades) + 0.5))
    means = grade(ranking, probability, bounds).mean_pd
    pds = np.clip(np.where(np.isnan(means), middles, means), LOWEST_PD / 2, HIGHEST_PD)
    proposal = []
    for lower, upper, pd in zip([0.0, *bounds], [*bounds, 1.0], pds.tolist(), strict=True):
        rounded = float(f"{pd:.3g}")
        proposal.append((upper, rounded if lower <= rounded < upper else pd))
    return proposal


def point_steps(ranking: Ranking, probability: Probability, scale: Scale, base: float, step: float) -> Floats:
    """Descending points, a whole number of steps from the base, that cover nearly all rows."""
    most, fewest = scale.points(np.array(pd_range(ranking, probability, 0.002)))
    step *= max(math.ceil((most - fewest) / step / MOST_STEPS), 1)
    top = math.floor((most - base) / step)
    return base + step * np.arange(top, min(math.floor((fewest - base) / step), top - 1), -1.0)
