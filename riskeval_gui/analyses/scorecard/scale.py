"""The score in focus as points and as grades."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from riskeval_gui.analyses.parts import metrics, rows
from riskeval_gui.analyses.parts.wording import labelled, on_sample
from riskeval_gui.core import grades
from riskeval_gui.core.arrays import ratio
from riskeval_gui.core.calibration import Probability
from riskeval_gui.document.blocks import Column, Table
from riskeval_gui.i18n import Text, sentences, tr
from riskeval_gui.settings.scorecard import Grade
from riskeval_gui.study.scaling import points_scale, proposed_scale
from riskeval_gui.study.scope import Scope
from riskeval_gui.study.score import interval_label

_OBSERVED = (metrics.ROWS, replace(metrics.SHARE, bar=True), metrics.BADS, metrics.BAD_RATE)


def describe(scope: Scope, probability: Probability) -> Text:
    scaling, score, cutoff = scope.scorecard.scaling, scope.score, scope.cutoff(scope.score)
    pd = probability(np.array([cutoff])) if math.isfinite(cutoff) else None
    return sentences(
        None
        if score.data.built_here
        else tr("Here {score!b} is converted to a standard points scale.", score=score.name),
        tr(
            "{points!b} points stand for {odds!b} goods to each bad, and every {double!b} points more double the odds.",
            points=scaling.base_points,
            odds=scaling.base_odds,
            double=scaling.double_odds,
        ),
        tr(
            "{score!b} is not a probability, so its PD is read off a logistic curve fitted on {where}.",
            score=score.name,
            where=on_sample(scope.study.reference_of(score)),
        )
        if not scope.probability(score)
        else None,
        tr(
            "The cut-off of {cutoff} on {score} is a PD of {pd:rate}, or {points!b:count} points on this scale.",
            cutoff=score.cite(cutoff),
            score=score.name,
            pd=float(pd[0]),
            points=float(points_scale(scope).points(pd)[0]),
        )
        if pd is not None
        else None,
    )


def _observed(graded: grades.Graded) -> list[rows.Cells]:
    counted = graded.tally
    empty: rows.Cells = {"why": tr("A dash: no rows fall here."), "_tone": "muted"}
    figures = zip(
        counted.known.records, counted.known.shares, counted.bad.records, counted.bad_rate, graded.mean_pd, strict=True
    )
    return [
        {"rows": n, "share": share, "bads": bads, "bad_rate": rate, "mean_pd": pd, **({} if n else empty)}
        for n, share, bads, rate, pd in figures
    ]


def points_table(scope: Scope, probability: Probability) -> Table:
    scale, scaling, score = points_scale(scope), scope.scorecard.scaling, scope.score
    steps = grades.point_steps(scope.reference(score), probability, scale, scaling.base_points, scaling.double_odds)
    # Points are whole numbers, so a row belongs to a step from half a point below it.
    graded = grades.grade(scope.ranking, probability, scale.pd(np.ceil(steps) - 0.5).tolist())
    bounds, pds = [math.inf, *steps.round(6).tolist(), -math.inf], [*scale.pd(steps).tolist(), math.nan]
    lines: list[rows.Cells] = [
        {
            "score": score.name,
            "sample": scope.sample,
            "band": interval_label(low, high),
            "points": low,
            "odds": None if math.isnan(pd) else ratio(1 - pd, pd),
            "pd": None if math.isnan(pd) else pd,
            **observed,
        }
        for high, low, pd, observed in zip(bounds, bounds[1:], pds, _observed(graded), strict=False)
    ]
    columns = [
        Column("band", tr("Points") if score.data.built_here else tr("Rescaled points")),
        Column("odds", tr("Odds from"), "number", tr("Goods per bad at the band's lowest points."), blank=""),
        Column("pd", tr("PD up to"), "rate", tr("The probability of bad at the band's lowest points."), blank=""),
        *_OBSERVED,
        metrics.MEAN_PD,
    ]
    title = tr("Points to PD: {where}", where=labelled(score.name, scope.sample))
    note = tr(
        "These points are worked out from the PD, on the scale above. They are not the values of {score}.",
        score=score.name,
    )
    return Table("points_to_pd", title, columns, lines, note="" if score.data.built_here else note)


def master_scale(scope: Scope, probability: Probability) -> Table:
    adopted, score = scope.scorecard.master_scale, scope.score
    scale: Sequence[Grade] = adopted or proposed_scale(scope, score, probability)
    bounds = [grade.below for grade in scale[:-1]]
    graded = grades.grade(scope.ranking, probability, bounds)
    points = [*points_scale(scope).points(np.array(bounds)).tolist(), math.nan]
    lines: list[rows.Cells] = [
        {
            "score": score.name,
            "sample": scope.sample,
            "grade": grade.name,
            "pd_from": low,
            "pd_below": high,
            "pd": grade.pd,
            "points_from": math.floor(fewest + 1e-9) + 1 if math.isfinite(fewest) else None,
            "adopted": bool(adopted),
            **observed,
        }
        for grade, low, high, fewest, observed in zip(
            scale, [0.0, *bounds], [*bounds, 1.0], points, _observed(graded), strict=True
        )
    ]
    columns = [
        Column("grade", tr("Grade")),
        Column("pd_from", tr("PD from"), "rate"),
        Column("pd_below", tr("PD below"), "rate"),
        Column("pd", tr("Grade PD"), "rate"),
        Column(
            "points_from",
            tr("Points from"),
            "count",
            tr("Grades go by the PD, so rounded points can differ by one."),
            blank="",
        ),
        *_OBSERVED,
    ]
    where = labelled(score.name, scope.sample)
    if adopted:
        title, note = tr("Master scale: {where}", where=where), tr("The grade tests of the calibration use this scale.")
    else:
        title = tr("Proposed master scale: {where}", where=where)
        note = tr(
            "The odds of bad rise by about the same factor from grade to grade, and each PD is the grade's mean on "
            "{where}. The grade tests use the scale only once it is adopted.",
            where=on_sample(scope.study.reference_of(score)),
        )
    return Table("master_scale", title, columns, lines, note=note, sheet=tr("Master scale"))
