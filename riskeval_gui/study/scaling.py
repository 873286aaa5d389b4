"""Any score as a PD, as points and as a grade of the master scale."""

from collections.abc import Sequence
from dataclasses import astuple, replace

import numpy as np

from riskeval_gui.core import grades, points
from riskeval_gui.core.arrays import Floats
from riskeval_gui.core.calibration import Probability, logistic_line
from riskeval_gui.errors import UserError
from riskeval_gui.i18n import tr
from riskeval_gui.settings.scorecard import Grade
from riskeval_gui.study.scope import Scope
from riskeval_gui.study.score import Score


def fitted_probability(scope: Scope, score: Score) -> Probability | None:
    """A logistic curve through the reference sample's outcomes, unless it would run against the score's direction."""

    def fit() -> Probability | None:
        ranking, top = scope.reference(score), 100 if unit == "percent" else 1
        as_odds = score.lies_within(top)

        def predictor(scores: Floats) -> Floats:
            return points.logit(np.clip(scores / top, 1e-6, 1 - 1e-6)) if as_odds else scores

        line = logistic_line(ranking, predictor)
        return (lambda scores: line(predictor(scores))) if line.slope * ranking.sign < 0 else None

    unit = scope.unit(score)
    return scope.study.memo(("fitted probability", score.name), (score, unit), fit)


def probability_of(scope: Scope, score: Score) -> Probability | None:
    """The score's own PD if it has one, and else a fitted one."""
    if not scope.reference(score).rows:
        return None
    return scope.probability(score) or fitted_probability(scope, score)


def points_scale(scope: Scope) -> points.Scale:
    return points.scale(*astuple(scope.scorecard.scaling))


def proposed_scale(scope: Scope, score: Score, probability: Probability) -> tuple[Grade, ...]:
    def propose() -> tuple[Grade, ...]:
        proposal = grades.proposed_scale(scope.reference(score), probability, count)
        return tuple(Grade(f"R{place}", below, pd) for place, (below, pd) in enumerate(proposal, 1))

    count = scope.scorecard.proposed_grades
    return scope.study.memo(("proposed scale", score.name), (score, probability, count), propose)


def checked_scale(scale: Sequence[Grade]) -> tuple[Grade, ...]:
    """A typed master scale, safest first and with the last grade open-ended, unless it contradicts itself."""
    if len(scale) < 2:
        raise UserError(tr("A master scale needs at least two grades."), setting="master_scale")
    ordered = (*scale[:-1], replace(scale[-1], below=1.0))
    for place, (grade, lower) in enumerate(zip(ordered, (0.0, *(grade.below for grade in ordered)), strict=False)):
        fault = None
        if not grade.name.strip() or grade.name in (earlier.name for earlier in ordered[:place]):
            fault = tr("Give each grade a name of its own.")
        elif not lower < grade.below:
            fault = tr(
                "The bound of {grade!b} must be above that of the safer grade, and under 100%.", grade=grade.name
            )
        elif not (lower <= grade.pd <= grade.below and grade.pd > 0):
            fault = tr(
                "The PD of {grade!b} must be above 0 and within its bounds, {low:rate} to {high:rate}.",
                grade=grade.name,
                low=lower,
                high=grade.below,
            )
        if fault:
            raise UserError(fault, setting="master_scale")
    return ordered
