"""Platt and isotonic recalibration, fitted on the reference sample and judged on the others."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from riskeval_gui.analyses.calibration.overall import cached, fitted, line_of
from riskeval_gui.analyses.parts import metrics, rows
from riskeval_gui.analyses.parts.wording import on_sample
from riskeval_gui.core.arrays import Floats
from riskeval_gui.core.calibration import fit, isotonic
from riskeval_gui.core.points import logit
from riskeval_gui.document.blocks import Block, Column, Heading, Paragraph, Table
from riskeval_gui.document.chart import Axis, Chart, Series
from riskeval_gui.document.palette import series_colour
from riskeval_gui.i18n import sentences, tr
from riskeval_gui.study.scope import Scope
from riskeval_gui.study.score import Score


def blocks(scope: Scope, score: Score, figures: Sequence[Column]) -> Iterator[Block]:
    study, probability, reference = scope.study, scope.probability(score), scope.study.reference_of(score)
    if not scope.validation.recalibrate or not probability or not scope.reference(score).has_both_classes:
        return
    line, (knots, levels) = line_of(scope, score, reference), cached(scope, score, reference, isotonic)

    def platt(pd: Floats) -> Floats:
        return line(logit(pd))

    def stepped(pd: Floats) -> Floats:
        return np.interp(pd, knots, levels)

    def judge() -> list[rows.Cells]:
        lines: list[rows.Cells] = []
        for sample in study.samples[1:] or [reference]:
            ranking = study.ranking(score, sample)
            results = (
                (tr("as given"), fitted(scope, score, sample)),
                (tr("Platt"), fit(ranking, lambda scores: platt(probability(scores)))),
                (tr("isotonic"), fit(ranking, lambda scores: stepped(probability(scores)))),
            )
            for method, result in results:
                measured = {"observed_expected": result.ratio, "brier": result.brier, "log_loss": result.log_loss}
                lines.append(
                    {**rows.start(scope, score, sample), "method": method, "mean_pd": result.expected, **measured}
                )
        return lines

    formula = tr(
        "Platt's mapping is logit(new PD) = {intercept:fine} + {slope:fine} × logit(PD).",
        intercept=line.intercept,
        slope=line.slope,
    )
    yield Heading(tr("Recalibration"))
    yield Paragraph(
        sentences(
            tr("Both mappings were fitted on {where}.", where=on_sample(reference)),
            tr("Platt's cannot be fitted, since bads and goods do not overlap.") if math.isnan(line.slope) else formula,
            None
            if study.samples
            else tr("With no other sample they are judged on the same rows, which flatters them."),
        )
    )
    columns = [metrics.SAMPLE, Column("method", tr("Method")), metrics.ROWS, metrics.BADS, metrics.MEAN_PD, *figures]
    lines = study.memo(("recalibration", score.name), (score, probability, scope.limits), judge)
    yield Table("recalibration", tr("Before and after recalibration"), columns, lines)
    pd = np.unique(np.concatenate((knots, np.linspace(knots[0], knots[-1], 101))))
    yield Chart(
        "recalibration",
        tr("Mapping"),
        tr("From the given PD to the recalibrated one"),
        Axis(tr("Predicted PD"), "percent"),
        Axis(tr("Recalibrated PD"), "percent"),
        [
            Series(tr("Platt"), pd, platt(pd), series_colour(0)),
            Series(tr("isotonic"), pd, stepped(pd), series_colour(1)),
            Series(tr("as given"), pd[[0, -1]], pd[[0, -1]], "guide", "dashed"),
        ],
        wide=True,
        legend="upper left",
    )
    mapping = [{"pd": a, "platt": b, "isotonic": c} for a, b, c in zip(pd, platt(pd), stepped(pd), strict=True)]
    titles = (("pd", tr("Predicted PD")), ("platt", tr("Platt")), ("isotonic", tr("isotonic")))
    columns = [Column(key, title, "exact") for key, title in titles]
    note = tr("Between two rows, the isotonic mapping is a straight line.")
    yield Table("recalibration_map", tr("Recalibration mapping"), columns, mapping, note=note, appendix=True)
