"""Whether probabilities of bad are right, and how to mend them."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from riskeval_gui.core.arrays import Floats, dot, ratio
from riskeval_gui.core.inference import Estimate, beta_cdf, chi_square_tail
from riskeval_gui.core.points import SUREST, expit, logit
from riskeval_gui.core.ranking import Ranking
from riskeval_gui.core.side import Side
from riskeval_gui.core.tally import Tally

Probability: TypeAlias = Callable[[Floats], Floats]
"""Turns scores into probabilities of bad."""


@dataclass(frozen=True)
class Fit:
    observed: float
    """The bad rate."""
    expected: float
    """The mean PD."""
    excess: Estimate
    """Observed less expected, with the error that it would have if the PDs were right."""
    brier: float
    log_loss: float
    spiegelhalter: Estimate
    impossible: float
    """Records that did what their PD of exactly 0 or 1 ruled out."""

    @property
    def ratio(self) -> float:
        return ratio(self.observed, self.expected)


def _pieces(ranking: Ranking) -> list[tuple[Side, float]]:
    """Each with its outcome: 1 for bad."""
    return [(piece, outcome) for side, outcome in ((ranking.bad, 1.0), (ranking.good, 0.0)) for piece in side.pieces()]


def fit(ranking: Ranking, probability: Probability) -> Fit:
    expected = brier = log_loss = variance = drift = drift_variance = impossible = 0.0
    for side, outcome in _pieces(ranking):
        pd = probability(ranking.scores(side))
        error, lean = outcome - pd, 1 - 2 * pd
        likelihood, spread = 1 - np.abs(error), pd * (1 - pd)
        expected += side.sum(pd)
        brier += side.sum(error**2)
        log_loss -= side.sum(np.log(np.maximum(pd if outcome else likelihood, SUREST)))
        variance += side.sum_squared_weights(spread)
        drift += side.sum(error * lean)
        drift_variance += side.sum_squared_weights(lean**2 * spread)
        if len(ruled_out := np.flatnonzero(pd == 1 - outcome)):
            impossible += float((side.records(ruled_out + 1) - side.records(ruled_out)).sum())
    total = ranking.bad.total_mass + ranking.good.total_mass
    observed, expected = ratio(ranking.bad.total_mass, total), ratio(expected, total)
    excess = Estimate(observed - expected, ratio(math.sqrt(variance), total))
    spiegelhalter = Estimate(drift, math.sqrt(drift_variance) or math.nan)
    return Fit(observed, expected, excess, ratio(brier, total), ratio(log_loss, total), spiegelhalter, impossible)


@dataclass(frozen=True)
class Line:
    """logit(true PD) = intercept + slope × x. For x = logit(PD) and right PDs, they are 0 and 1."""

    intercept: float
    slope: float

    def __call__(self, x: Floats) -> Floats:
        return expit(self.intercept + self.slope * x)


def logistic_line(ranking: Ranking, predictor: Callable[[Floats], Floats]) -> Line:
    """Maximum likelihood by Newton's method: with two parameters it is over before scikit-learn has loaded."""
    if not ranking.has_both_classes:
        return Line(math.nan, math.nan)
    bad, good = (predictor(side.keys[[0, -1]] * ranking.sign) for side in (ranking.bad, ranking.good))
    if bad.min() >= good.max() or good.min() >= bad.max():
        return Line(math.nan, math.nan)
    centre, bads, goods = float(good.mean()), ranking.bad.total_mass, ranking.good.total_mass
    rows = [(predictor(ranking.scores(side)) - centre, side, outcome) for side, outcome in _pieces(ranking)]
    beta, tolerance = np.array([math.log(bads / goods), 0.0]), 1e-10 * min(bads, goods)
    # Runs of neighbouring rows, each as one point, find the way at little cost; the rows themselves have the last word.
    pooled = [
        _pooled(np.concatenate([x for x, _, own in rows if own == outcome]), side, outcome)
        for side, outcome in ((ranking.bad, 1.0), (ranking.good, 0.0))
    ]
    if len(rows) > 3 and np.isfinite(near := _newton(lambda: pooled, beta, tolerance)).all():
        beta = near
    beta = _newton(lambda: ((x, side.weighted(np.ones(len(x))), outcome) for x, side, outcome in rows), beta, tolerance)
    return Line(float(beta[0] - beta[1] * centre), float(beta[1]))


def _pooled(x: Floats, side: Side, outcome: float) -> tuple[Floats, Floats, float]:
    cuts = np.linspace(0, len(x), min(len(x), 4096) + 1).astype(int)
    return np.add.reduceat(x, cuts[:-1]) / np.diff(cuts), np.diff(side.mass(cuts)), outcome


def _newton(points: Callable[[], Iterable[tuple[Floats, Floats, float]]], beta: Floats, tolerance: float) -> Floats:
    """`points` gives runs of x with their weights and their one outcome."""
    step: Floats = np.zeros(2)
    rise = math.inf
    for _ in range(100):
        gradient, curvature = np.zeros(2), np.zeros(3)
        for x, weights, outcome in points():
            pd = expit(beta[0] + beta[1] * x)
            error, spread = weights * (outcome - pd), weights * pd * (1 - pd)
            gradient += error.sum(), dot(error, x)
            curvature += spread.sum(), dot(spread, x), dot(spread * x, x)
        if -gradient @ step > rise / 2:  # the last step went far past the top, so take half of it back
            step, rise = step / 2, rise / 2
            beta = beta - step
            continue
        step = np.linalg.lstsq(curvature[[[0, 1], [1, 2]]], gradient, rcond=None)[0].astype(float)
        beta, rise = beta + step, float(gradient @ step)
        if rise < tolerance:
            return beta
    return np.full(2, np.nan)


def calibration_line(ranking: Ranking, probability: Probability) -> Line:
    """The calibration slope and intercept, which are also Platt's recalibration."""
    return logistic_line(ranking, lambda scores: logit(probability(scores)))


def isotonic(ranking: Ranking, probability: Probability) -> tuple[Floats, Floats]:
    """The knots of the closest non-decreasing map from the PD to the bad rate."""
    from sklearn.isotonic import IsotonicRegression

    sides = (ranking.bad, ranking.good)
    pd = np.concatenate([probability(ranking.scores(side)) for side in sides])
    weights = np.concatenate([side.weighted(np.ones(len(side))) for side in sides])
    model = IsotonicRegression().fit(pd, np.repeat([1.0, 0.0], [len(side) for side in sides]), sample_weight=weights)
    return model.X_thresholds_, model.y_thresholds_


@dataclass(frozen=True, eq=False)
class GradeTests:
    """A small p means that the grade's PD is too low."""

    jeffreys_p: Floats
    binomial_p: Floats
    hosmer_lemeshow: float
    hosmer_lemeshow_p: float


def grade_tests(grades: Tally, pd: Floats) -> GradeTests:
    records, bads = grades.known.evidence, grades.effective_bads
    pd = np.where(records > 0, np.clip(pd, 0, 1), np.nan)
    goods = np.maximum(records - bads, 0)
    binomial = np.where(bads > 0, beta_cdf(pd, np.where(bads > 0, bads, 1), goods + 1), pd * 0 + 1)
    tested = ~np.isnan(pd)
    gaps, variances = (bads - records * pd)[tested] ** 2, (records * pd * (1 - pd))[tested]
    statistic = float(np.where(variances > 0, ratio(gaps, variances), np.where(gaps > 1e-18, math.inf, 0)).sum())
    return GradeTests(beta_cdf(pd, bads + 0.5, goods + 0.5), binomial, statistic, chi_square_tail(statistic, len(gaps)))


def concentration(shares: Floats) -> tuple[float, float]:
    """The coefficient of variation and the Herfindahl index of the grades, as the ECB defines them."""
    grades = len(shares)
    if grades < 2:
        return math.nan, math.nan
    variation = math.sqrt(grades * float(((shares - 1 / grades) ** 2).sum()))
    return variation, 1 + math.log((variation**2 + 1) / grades) / math.log(grades)
