"""Points and probabilities: points = offset + factor × ln(good odds)."""

import math
from dataclasses import dataclass

import numpy as np

from riskeval_gui.core.arrays import Floats

SUREST = 1e-15
"""Logarithms take a probability of 0 or 1 as this far from it."""


def logit(probability: Floats) -> Floats:
    clipped = np.clip(probability, SUREST, 1 - SUREST)
    return np.log(clipped / (1 - clipped))


def expit(log_odds: Floats) -> Floats:
    odds_of_good: Floats = np.exp(np.minimum(-log_odds, 700))
    return 1 / (1 + odds_of_good)


@dataclass(frozen=True)
class Scale:
    offset: float
    factor: float

    def points(self, pd: Floats) -> Floats:
        return self.offset - self.factor * logit(pd)

    def pd(self, points: Floats) -> Floats:
        return expit((self.offset - points) / self.factor)

    __call__ = pd


def scale(base_points: float, base_odds: float, double_odds: float) -> Scale:
    factor = double_odds / math.log(2)
    return Scale(base_points - factor * math.log(base_odds), factor)
