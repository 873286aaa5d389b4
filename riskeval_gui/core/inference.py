"""Intervals and tests. scipy is imported on use, since the window starts without it."""

import math
from dataclasses import dataclass

import numpy as np

from riskeval_gui.core.arrays import Floats, ratio

Z95 = 1.959963984540054


def upper_tail(z: float) -> float:
    return math.erfc(z / math.sqrt(2)) / 2


@dataclass(frozen=True)
class Estimate:
    """A figure with a normal error, and the range that it can lie in."""

    value: float
    se: float
    lowest: float = -math.inf
    highest: float = math.inf
    optimism: float = 0.0
    """How much the figure flatters itself by being a maximum. It extends the interval downwards."""

    @property
    def margin(self) -> float:
        return Z95 * self.se

    @property
    def low(self) -> float:
        return max(self.value - self.margin - self.optimism, self.lowest)

    @property
    def high(self) -> float:
        return min(self.value + self.margin, self.highest)

    def z(self, against: float = 0.0) -> float:
        gap = self.value - against
        if self.se == 0:
            return math.copysign(math.inf, gap) if gap else 0.0
        return gap / self.se

    def p_below(self, limit: float = 0.0) -> float:
        """Small when the figure is truly under the limit."""
        return upper_tail(-self.z(limit))

    def p_above(self, limit: float = 0.0) -> float:
        return upper_tail(self.z(limit))

    @property
    def p(self) -> float:
        """Two-sided, against zero."""
        return 2 * upper_tail(abs(self.z()))

    def minus(self, other: "Estimate") -> "Estimate":
        """The difference from a figure of an independent sample."""
        return Estimate(self.value - other.value, math.hypot(self.se, other.se))


def rate_interval(rate: Floats, evidence: Floats) -> tuple[Floats, Floats]:
    """Wilson's 95% interval, which stays sensible with no bads at all."""
    extra = ratio(np.full_like(evidence, Z95**2), evidence)
    centre = (rate + extra / 2) / (1 + extra)
    half = np.sqrt(extra * np.maximum(rate * (1 - rate), 0) + extra**2 / 4) / (1 + extra)
    return np.clip(centre - half, 0, rate), np.clip(centre + half, rate, 1)


def p_rate_exceeds(rate: Floats, evidence: Floats, other_rate: Floats, other_evidence: Floats) -> Floats:
    """Small when the first rate is truly the higher: the pooled z test with continuity correction."""
    inverse = ratio(evidence + other_evidence, evidence * other_evidence)
    pooled = ratio(rate * evidence + other_rate * other_evidence, evidence + other_evidence)
    z = ratio(rate - other_rate - inverse / 2, np.sqrt(np.maximum(pooled * (1 - pooled), 0) * inverse))
    return np.array([upper_tail(value) for value in z])


def beta_cdf(x: Floats, a: Floats, b: Floats) -> Floats:
    from scipy.special import betainc

    return np.asarray(betainc(a, b, x), float)


def chi_square_tail(statistic: float, freedom: float) -> float:
    from scipy.special import chdtrc

    return float(chdtrc(freedom, statistic)) if freedom > 0 else math.nan


def chi_square_critical(freedom: float, significance: float) -> float:
    from scipy.special import chdtri

    return float(chdtri(freedom, significance)) if freedom > 0 else math.nan


def trend(values: Floats, errors: Floats, times: Floats) -> Estimate:
    """The slope per unit of time, by least squares, with the error that the values' own errors give it."""
    weights = times - times.mean()
    weights /= (weights**2).sum()
    return Estimate(float((weights * values).sum()), float(np.sqrt(((weights * errors) ** 2).sum())))
