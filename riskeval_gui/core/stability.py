"""Whether a population, or its outcomes, moved."""

import math
from dataclasses import dataclass

import numpy as np

from riskeval_gui.core.arrays import Floats, ratio
from riskeval_gui.core.inference import Estimate, chi_square_critical, chi_square_tail
from riskeval_gui.core.tally import Tally, Totals


@dataclass(frozen=True, eq=False)
class Spread:
    """How a sample falls into groups, and the effective number of records behind that."""

    shares: Floats
    evidence: float

    @property
    def smoothed(self) -> Floats:
        """An empty group counts as half a record."""
        return np.where(self.shares == 0, ratio(0.5, self.evidence), self.shares)


def spread(totals: Totals) -> Spread:
    return Spread(totals.shares, ratio(float(totals.mass.sum()) ** 2, float(totals.squares.sum())))


@dataclass(frozen=True, eq=False)
class Shift:
    contributions: Floats
    freedom: int
    noise: float
    """1/n + 1/m, which scales PSI to a chi-square statistic."""

    @property
    def psi(self) -> float:
        return float(self.contributions.sum())

    @property
    def p(self) -> float:
        return chi_square_tail(self.psi / self.noise, self.freedom)

    def critical(self, significance: float) -> float:
        return chi_square_critical(self.freedom, significance) * self.noise


def shift(expected: Spread, actual: Spread) -> Shift:
    """The population stability index. A group that is empty in both samples plays no part."""
    used = (expected.shares != 0) | (actual.shares != 0)
    before, after = expected.smoothed, actual.smoothed
    contributions = np.where(used, (after - before) * np.log(after / before), 0.0)
    return Shift(contributions, int(used.sum()) - 1, ratio(1.0, expected.evidence) + ratio(1.0, actual.evidence))


@dataclass(frozen=True)
class Shortfall:
    observed: float
    expected: float
    p: float

    @property
    def factor(self) -> float:
        return ratio(self.observed, self.expected)


def shortfall(earlier: Tally, later: Tally) -> Shortfall:
    """The later rows' bads against what the earlier rows' bad rates, band by band, lead one to expect."""
    usable = earlier.known.mass > 0
    rates, rows = earlier.bad_rate[usable], later.known.mass[usable]
    observed, expected = float(later.bad.mass[usable].sum()), float((rates * rows).sum())
    variance = rates * (1 - rates) * (later.known.squares[usable] + rows**2 / earlier.known.evidence[usable])
    return Shortfall(observed, expected, Estimate(observed, math.sqrt(variance.sum())).p_below(expected))
