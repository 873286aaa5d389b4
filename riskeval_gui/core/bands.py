"""Band edges, and the gains table of a banded score. Edges ascend, and bands are open at both ends."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from riskeval_gui.core.arrays import Floats, Indices, ratio
from riskeval_gui.core.cutoff import approving
from riskeval_gui.core.decimals import shortest_between
from riskeval_gui.core.inference import p_rate_exceeds
from riskeval_gui.core.ranking import Ranking
from riskeval_gui.core.tally import Tally, Totals


def between_distinct(ranking: Ranking, most: int) -> tuple[float, ...] | None:
    """An edge between every two distinct scores, or None if there are more than `most` scores."""
    edges: list[float] = []
    cutoff = ranking.reject_nobody
    while math.isfinite(cutoff := ranking.next_cutoff(cutoff, stricter=True)):
        edges.append(cutoff)
        if len(edges) >= most:
            return None
    return tuple(sorted(edges))


def equal_counts(ranking: Ranking, bands: int) -> tuple[float, ...]:
    """Each edge is at the nearer end of the tie that its quantile falls in, so heavy ties give fewer bands."""
    if (edges := between_distinct(ranking, bands)) is not None:
        return edges

    def edge(share: float) -> float:
        milder = approving(ranking, share)
        ends = [end for end in (milder, ranking.next_cutoff(milder, stricter=True)) if math.isfinite(end)]
        return min(ends, key=lambda end: abs(ranking.at(end).approval_rate - share))

    return tuple(sorted({edge(step / bands) for step in range(1, bands)}))


def equal_widths(ranking: Ranking, bands: int) -> tuple[float, ...]:
    if (edges := between_distinct(ranking, bands)) is not None:
        return edges
    low, high = ranking.span()
    slack = (high - low) / bands / 200
    return tuple(sorted({shortest_between(e - slack, e + slack) for e in np.linspace(low, high, bands + 1)[1:-1]}))


def band_codes(scores: Floats, riskier: bool, edges: Sequence[float]) -> Indices:
    """Each row's band, riskiest first, or -1 without a score."""
    codes = np.zeros(len(scores), np.int16)
    for edge in edges:
        codes += scores < edge if riskier else scores >= edge
    codes[np.isnan(scores)] = -1
    return codes


def band_means(ranking: Ranking, edges: Sequence[float], of_score: Callable[[Floats], Floats]) -> Floats:
    """The weighted mean in each band of a function of the score."""
    sums = np.zeros(len(edges) + 1)
    for side in (ranking.bad, ranking.good):
        values = side.weighted(of_score(ranking.scores(side)))
        sums += [values[start:end].sum() for start, end in pairwise(ranking.cuts(side, edges))]
    return ratio(sums, ranking.banded(edges).known.mass)


def by_amount(tally: Tally) -> Tally:
    """The same groups, with each record weighing its amount."""
    parts = (tally.bad, tally.good, tally.unknown)
    return Tally(*(Totals(part.records, part.amount, part.squares * np.nan, part.amount) for part in parts))


@dataclass(frozen=True, eq=False)
class Gains:
    """The derived columns of a gains table, riskiest band first."""

    share: Floats
    bad_rate: Floats
    odds: Floats
    lift: Floats
    cumulative_share: Floats
    cumulative_bads: Floats
    cumulative_goods: Floats
    cumulative_bad_rate: Floats
    cumulative_lift: Floats
    ks: Floats


def gains(tally: Tally) -> Gains:
    so_far, overall = tally.map(np.cumsum), float(tally.overall.bad_rate[0])
    bads, goods = np.cumsum(tally.bad.shares), np.cumsum(tally.good.shares)
    return Gains(
        share=tally.known.shares,
        bad_rate=tally.bad_rate,
        odds=ratio(tally.good.mass, tally.bad.mass),
        lift=ratio(tally.bad_rate, overall),
        cumulative_share=np.cumsum(tally.known.shares),
        cumulative_bads=bads,
        cumulative_goods=goods,
        cumulative_bad_rate=so_far.bad_rate,
        cumulative_lift=ratio(so_far.bad_rate, overall),
        ks=np.abs(bads - goods),
    )


@dataclass(frozen=True)
class Reversal:
    band: int
    riskier_band: int
    factor: float
    """How many times the riskier band's bad rate the safer band has."""
    p: float


def reversals(tally: Tally) -> list[Reversal]:
    """The bands with a higher bad rate than the nearest riskier band that has any rows."""
    filled = np.flatnonzero(tally.known.mass > 0)
    rate, evidence = tally.bad_rate[filled], tally.known.evidence[filled]
    p = p_rate_exceeds(rate[1:], evidence[1:], rate[:-1], evidence[:-1])
    return [
        Reversal(int(filled[i + 1]), int(filled[i]), float(rate[i + 1] / rate[i]) if rate[i] else math.inf, float(p[i]))
        for i in np.flatnonzero(rate[1:] > rate[:-1] * (1 + 1e-9))
    ]


def mean_score(ranking: Ranking) -> float:
    """Over every scored row, with an outcome or not."""
    sides = (ranking.bad, ranking.good, ranking.unknown)
    return ratio(ranking.sign * sum(side.sum(side.keys) for side in sides), sum(side.total_mass for side in sides))


def middle_half(ranking: Ranking) -> list[float]:
    """The two quartiles of the goods' scores."""
    return [float(key * ranking.sign) for key in ranking.good.quantile_keys(np.array([0.25, 0.75]))]
