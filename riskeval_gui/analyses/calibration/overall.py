"""The calibration figures that take a pass over every row, cached."""

from collections.abc import Callable
from typing import TypeVar

from riskeval_gui.core.calibration import Fit, Line, Probability, calibration_line, fit
from riskeval_gui.core.ranking import Ranking
from riskeval_gui.study.scope import Scope
from riskeval_gui.study.score import Score
from riskeval_gui.study.study import Sample

Value = TypeVar("Value")


def cached(scope: Scope, score: Score, sample: Sample, compute: Callable[[Ranking, Probability], Value]) -> Value:
    probability, ranking = scope.probability(score), scope.study.ranking(score, sample)
    assert probability is not None
    return scope.study.memo((compute, score.name, sample), (score, probability), lambda: compute(ranking, probability))


def fitted(scope: Scope, score: Score, sample: Sample) -> Fit:
    return cached(scope, score, sample, fit)


def line_of(scope: Scope, score: Score, sample: Sample) -> Line:
    return cached(scope, score, sample, calibration_line)
