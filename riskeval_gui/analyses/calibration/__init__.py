"""Whether the probabilities are right."""

import math

import numpy as np

from riskeval_gui.analyses.calibration import grades, recalibration
from riskeval_gui.analyses.calibration.overall import fitted, line_of
from riskeval_gui.analyses.parts import metrics, rows
from riskeval_gui.analyses.parts.checks import Case, alarm, light, present, verdict
from riskeval_gui.analyses.parts.wording import labelled, on_sample
from riskeval_gui.core.calibration import Fit
from riskeval_gui.document.blocks import Badge, Block, Column, Figures, Finding, Paragraph, Status, Table
from riskeval_gui.document.structure import NotRun, Section
from riskeval_gui.i18n import Text, sentences, tr, trn
from riskeval_gui.study.scope import Scope, sample_name
from riskeval_gui.study.score import Score
from riskeval_gui.study.study import Sample

RATIO = Column(
    "observed_expected",
    tr("Observed / expected"),
    "factor",
    tr("The bads that occurred, divided by those that the PDs predicted. Above 1, the PDs are too low."),
)
BRIER = Column(
    "brier", tr("Brier"), "fine", tr("The mean squared gap between the PD and what happened. Lower is better.")
)
LOG_LOSS = Column(
    "log_loss",
    tr("Log loss"),
    "fine",
    tr("Like Brier, but it punishes confident mistakes much harder. Lower is better."),
)
SLOPE = Column(
    "slope",
    tr("Slope"),
    "factor",
    tr("It is 1 when the PDs are spread just right. Below 1, high PDs are too high and low ones too low."),
)


def section(scope: Scope) -> Section:
    title = tr("Calibration")
    scores = [score for score in scope.study.scores if scope.probability(score)]
    shown = scores[0] if scope.complete and scores else scope.score
    skipped = [
        NotRun(tr("Calibration of {score}", score=score.name), _why_not(score), "scaling")
        for score in (scope.study.scores if scope.complete else [shown])
        if score not in scores
    ]
    if shown not in scores:
        return Section("calibration", title, not_run=skipped)
    fit, line = fitted(scope, shown, scope.sample), _line(scope, shown, scope.sample)
    lines = [_line(scope, score, sample) for score, sample in rows.every(scope, scores)]
    start = [*rows.keys(scope), metrics.ROWS, metrics.BADS]
    tests = [
        Column("intercept", tr("Intercept"), "difference"),
        Column("spiegelhalter_z", tr("Spiegelhalter z"), "factor"),
        Column("hosmer_lemeshow_p", tr("Hosmer-Lemeshow p"), "p"),
    ]
    note = tr(
        "Right PDs have a slope of 1 and an intercept of 0. A z beyond ±2.6, or a p under 0.01, is hardly chance."
    )
    slope = rows.column([line], "slope")[0]
    status = line["status"] if isinstance(line["status"], Badge) else None
    blocks: list[Block] = [
        Paragraph(_lead(scope, shown, fit)),
        Figures(
            [
                metrics.tile(metrics.MEAN_PD, fit.expected, tr("bad rate {rate:rate}", rate=fit.observed)),
                metrics.tile(RATIO, fit.ratio, tr("1 is right"), status),
                metrics.tile(SLOPE, slope, tr("1 is right")),
                metrics.tile(BRIER, fit.brier, tr("log loss {loss:fine}", loss=fit.log_loss)),
            ]
        ),
        *grades.charts(scope, shown),
        Table(
            "calibration",
            tr("Predicted against observed"),
            [*start, metrics.BAD_RATE, metrics.MEAN_PD, RATIO, metrics.STATUS],
            lines,
        ),
        Table(
            "calibration_tests", tr("Tests of calibration"), [*start, BRIER, LOG_LOSS, SLOPE, *tests], lines, note=note
        ),
        *grades.tables(scope, shown, scores),
        *recalibration.blocks(scope, shown, [RATIO, BRIER, LOG_LOSS]),
    ]
    if not scope.complete:
        return Section("calibration", title, blocks)
    reviewed = [score for score in scores if score in scope.reviewed_scores]
    levels = [_miscalibrated(scope, score) or grades.finding(scope, score, _tests(scope)) for score in reviewed]
    findings = present([*levels, *(_impossible(scope, score) for score in reviewed)])
    evidence = tr(
        "Observed / expected is {ratio:factor} for {where}", ratio=fit.ratio, where=labelled(shown.name, scope.sample)
    )
    thin = scope.study.ranking(shown, scope.sample).bads < scope.limits.thin_bads
    return Section("calibration", title, blocks, findings, verdict(findings, evidence, thin=thin), skipped)


def _why_not(score: Score) -> Text:
    if score.riskier or score.data.grades:
        return tr("It is not a probability of bad")
    if score.lies_within(1):
        return tr("A higher value is safer, so it is not a probability of bad")
    return tr("It is in points, and their scaling was not given")


def _off_by(fit: Fit) -> float:
    """The factor by which observed and expected differ, in either direction."""
    if fit.observed != fit.expected and 0 in (fit.observed, fit.expected):
        return math.inf
    return float(np.exp(np.abs(np.log(fit.ratio))))


def _tests(scope: Scope) -> int:
    return len(scope.study.separate_samples) * max(sum(bool(scope.probability(s)) for s in scope.reviewed_scores), 1)


def _line(scope: Scope, score: Score, sample: Sample) -> rows.Cells:
    fit, line, limits = fitted(scope, score, sample), line_of(scope, score, sample), scope.limits
    tested, sure = grades.graded(scope, score, sample).tests, fit.excess.p < limits.significance / _tests(scope)
    status = light(_off_by(fit), limits.calibration_amber, limits.calibration_red, sure=sure)
    return rows.start(scope, score, sample) | {
        "mean_pd": fit.expected,
        "observed_expected": fit.ratio,
        "p": fit.excess.p,
        "brier": fit.brier,
        "log_loss": fit.log_loss,
        "slope": line.slope,
        "intercept": line.intercept,
        "spiegelhalter_z": fit.spiegelhalter.z(),
        "spiegelhalter_p": fit.spiegelhalter.p,
        "hosmer_lemeshow": tested.hosmer_lemeshow,
        "hosmer_lemeshow_p": tested.hosmer_lemeshow_p,
        "impossible": fit.impossible,
        "status": Badge(Status.GREY) if scope.study.ranking(score, sample).bads < limits.thin_bads else status,
    }


def _seen(score: Score, sample: Sample, fit: Fit) -> Text:
    return tr(
        "On {where}, {score!b} predicts a bad rate of {expected!b:rate}, and {observed!b:rate} occurred.",
        where=on_sample(sample),
        score=score.name,
        expected=fit.expected,
        observed=fit.observed,
    )


def _lead(scope: Scope, score: Score, fit: Fit) -> Text:
    if math.isnan(fit.observed):
        return tr("This sample has no outcomes yet, so its probabilities cannot be tested.")
    judgement = tr("The difference is no more than chance.")
    if fit.excess.p < scope.limits.significance:
        judgement = tr("The PDs are too low.") if fit.excess.value > 0 else tr("The PDs are too high.")
        if not _off_by(fit) > scope.limits.calibration_amber:
            judgement = tr("The difference is real, but small.")
    uneven = None
    if (
        not _off_by(fit) > scope.limits.calibration_amber
        and grades.graded(scope, score, scope.sample).tests.hosmer_lemeshow_p < scope.limits.significance
    ):
        uneven = tr("But the average hides errors: from grade to grade, the PDs are off by more than chance.")
    return sentences(_seen(score, scope.sample, fit), judgement, uneven, _ruled_out(fit) if fit.impossible else None)


def _ruled_out(fit: Fit) -> Text:
    return trn(
        "{n:count} customer did what a PD of exactly 0 or 1 ruled out.",
        "{n:count} customers did what a PD of exactly 0 or 1 ruled out.",
        fit.impossible,
    )


def _miscalibrated(scope: Scope, score: Score) -> Finding | None:
    limits, fits = scope.limits, {sample: fitted(scope, score, sample) for sample in scope.study.separate_samples}
    cases = [Case(_off_by(fit), fit.excess.p, sample_name(s), _seen(score, s, fit)) for s, fit in fits.items()]
    if not (raised := alarm(cases, limits.calibration_amber, limits.calibration_red, limits, tests=_tests(scope))):
        return None
    worst = max((fit for fit in fits.values() if fit.excess.p < limits.significance), key=_off_by)
    low, high = (
        tr("The PDs of {score} are too low", score=score.name),
        tr("The PDs of {score} are too high", score=score.name),
    )
    return raised.finding(
        "miscalibrated",
        low if worst.excess.value > 0 else high,
        tr("Prices, provisions and capital that rest on these PDs are off by about the same factor."),
        tr("Check that the outcome window is complete and that the file was not resampled. If so, recalibrate."),
        score.name,
    )


def _impossible(scope: Scope, score: Score) -> Finding | None:
    if not (fit := fitted(scope, score, None)).impossible:
        return None
    return Finding(
        "impossible_outcome",
        "note",
        tr("{score} claims certainty, and is wrong", score=score.name),
        _ruled_out(fit),
        tr("No customer is certain. Log loss is infinite for these, and was computed with their PD moved by 1e-15."),
        tr("See whether the export rounded the PDs, and give the model a floor."),
        subject=score.name,
    )
