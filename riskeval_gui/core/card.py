"""A points scorecard: logistic regression of the odds of good on WOE, rounded to whole points per bin."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from riskeval_gui.core.arrays import Floats, Indices, dot, ratio
from riskeval_gui.core.inference import Estimate
from riskeval_gui.core.points import Scale, expit
from riskeval_gui.core.tally import Records
from riskeval_gui.core.woe import Coded, blocks

RIDGE = 0.01
"""Too slight to move a coefficient that the data settle; it keeps duplicates and perfect splits finite."""


@dataclass(frozen=True)
class Regression:
    """ln(odds of good) = intercept + Σ slope × WOE, so a slope should be positive."""

    intercept: Estimate
    slopes: tuple[Estimate, ...]


def regress(columns: Sequence[Coded], rows: Indices, records: Records, start: Sequence[float] = ()) -> Regression:
    """Newton's method on the given rows, which `records` describes. Both classes must be among them."""
    good, mass = (records.outcome == 0).astype(float), records.scaled_mass()
    weights = mass if records.count is None else np.nan_to_num(ratio(mass, records.count))
    # Weights are scaled to add up to the effective number of records, so that their unit plays no part.
    unit = float(mass.sum()) / dot(mass, weights)
    mass, weights = mass * unit, weights * unit
    ridge = np.r_[0.0, np.full(len(columns), RIDGE)]
    beta = np.r_[math.log(dot(mass, good) / dot(mass, 1 - good)), start or np.zeros(len(columns))]
    step, best = np.zeros_like(beta), -math.inf
    for _ in range(100):
        likelihood, gradient, hessian = -dot(ridge, beta**2) / 2, -ridge * beta, np.diag(ridge)
        for run, matrix in blocks(columns, rows):
            chance = expit(beta @ matrix)
            error = good[run] - chance
            likelihood += dot(mass[run], np.log(np.maximum(1 - np.abs(error), 1e-300)))
            gradient += matrix @ (mass[run] * error)
            matrix *= np.sqrt(mass[run] * chance * (1 - chance))
            hessian += matrix @ matrix.T
        if likelihood < best:  # the step went past the top, so take half of it back
            step /= 2
            beta -= step
            continue
        covariance = np.linalg.pinv(hessian, hermitian=True)
        step, best = covariance @ gradient, likelihood
        beta += step
        if gradient @ step < 1e-6:
            break
    if np.ptp(weights[mass > 0]) > 1e-12:  # unequal weights add no evidence, which the sandwich allows for
        scatter = np.zeros_like(covariance)
        for run, matrix in blocks(columns, rows):
            matrix *= np.sqrt(mass[run] * weights[run]) * (good[run] - expit(beta @ matrix))
            scatter += matrix @ matrix.T
        covariance = covariance @ scatter @ covariance
    errors = np.sqrt(np.maximum(np.diag(covariance), 0))
    intercept, *slopes = (Estimate(float(value), float(se)) for value, se in zip(beta, errors, strict=True))
    return Regression(intercept, tuple(slopes))


@dataclass(frozen=True, eq=False)
class Points:
    base: int
    by_bin: tuple[NDArray[np.int64], ...]
    """For each feature."""

    def total(self, columns: Sequence[Coded]) -> Floats:
        total = np.full(len(columns[0].codes), float(self.base))
        for points, column in zip(self.by_bin, columns, strict=True):
            total += points.astype(float).take(column.codes)
        return total


def allot(regression: Regression, columns: Sequence[Coded], scale: Scale) -> Points:
    """A bin as risky as the average gets no points."""
    pairs = zip(regression.slopes, columns, strict=True)
    by_bin = tuple(np.rint(scale.factor * slope.value * column.values).astype(np.int64) for slope, column in pairs)
    return Points(round(scale.offset + scale.factor * regression.intercept.value), by_bin)


def held_out(outcome: NDArray[np.int8], share: float, seed: int) -> NDArray[np.bool_]:
    """The same seeded share of each outcome, unknown ones included. One row of each is always left to fit on."""
    chosen, generator = np.zeros(len(outcome), np.bool_), np.random.default_rng(seed)
    for value in np.unique(outcome):
        rows = np.flatnonzero(outcome == value)
        size = min(max(round(share * len(rows)), 1), len(rows) - 1)
        chosen[generator.permutation(rows)[:size]] = True
    return chosen
