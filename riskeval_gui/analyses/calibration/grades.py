"""Calibration grade by grade: on the master scale if there is one, else on the grade column, else on the bands."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from riskeval_gui.analyses.parts import metrics, rows
from riskeval_gui.analyses.parts.checks import Case, alarm
from riskeval_gui.analyses.parts.wording import labelled, on_sample
from riskeval_gui.core.arrays import Floats, ratio
from riskeval_gui.core.bands import band_means
from riskeval_gui.core.calibration import GradeTests, concentration, grade_tests
from riskeval_gui.core.grades import grade
from riskeval_gui.core.inference import rate_interval
from riskeval_gui.core.tally import Tally, group_means, tally
from riskeval_gui.document.blocks import Badge, Block, Column, Finding, Paragraph, Status, Table
from riskeval_gui.document.chart import Axis, Chart, Series
from riskeval_gui.i18n import Words, tr
from riskeval_gui.study.groups import by_label
from riskeval_gui.study.scope import Scope
from riskeval_gui.study.score import Score
from riskeval_gui.study.study import Sample


@dataclass(frozen=True, eq=False)
class Graded:
    """Riskiest first."""

    names: Sequence[Words]
    tally: Tally
    pd: Floats

    @property
    def tests(self) -> GradeTests:
        return grade_tests(self.tally, self.pd)


def _has_grades(scope: Scope) -> bool:
    return bool(scope.scorecard.master_scale or scope.study.portfolio.grade)


def graded(scope: Scope, score: Score, sample: Sample) -> Graded:
    study, probability, scale, edges = (
        scope.study,
        scope.probability(score),
        scope.scorecard.master_scale,
        scope.edges(score),
    )
    assert probability is not None

    def build() -> Graded:
        ranking, column = study.ranking(score, sample), study.portfolio.grade
        if scale:
            counted = grade(ranking, probability, [one.below for one in scale[:-1]]).tally.map(np.flip)
            return Graded([one.name for one in scale[::-1]], counted, np.array([one.pd for one in scale[::-1]]))
        if not column:
            return Graded(score.band_labels(edges), ranking.banded(edges), band_means(ranking, edges, probability))
        members = study.rows(sample)
        pd, records = probability(score.values[members]), study.records(score).without_amounts().take(members)
        groups = study.memo("grades", None, lambda: by_label(column))
        codes = np.where(np.isnan(pd), -1, groups.codes[members])
        means = group_means(codes, len(groups.names), pd, records)
        order = np.argsort(-means, kind="stable")
        counted = tally(codes, len(groups.names), records).map(lambda values: values[order])
        return Graded([groups.names[i] for i in order], counted, means[order])

    return study.memo(("graded", score.name, sample), (score, probability, scale, edges), build)


def _lines(scope: Scope, score: Score, sample: Sample) -> list[rows.Cells]:
    grades, limits = graded(scope, score, sample), scope.limits
    counted, tests = grades.tally, grades.tests
    low, high = rate_interval(counted.bad_rate, counted.known.evidence)
    excess, lines = ratio(counted.bad_rate, grades.pd), []
    for i, name in enumerate(grades.names):
        sure = tests.jeffreys_p[i] < limits.significance / len(counted)
        status = (
            Badge(Status.AMBER, tr("PD too low"))
            if sure and excess[i] > limits.calibration_amber
            else Badge(Status.PASS)
        )
        line: rows.Cells = {
            "score": score.name,
            "sample": sample,
            "grade": name,
            "rows": counted.known.records[i],
            "share": counted.known.shares[i],
            "bads": counted.bad.records[i],
            "bad_rate": counted.bad_rate[i],
            "bad_rate_low": low[i],
            "bad_rate_high": high[i],
            "mean_pd": grades.pd[i],
            "jeffreys_p": tests.jeffreys_p[i],
            "binomial_p": tests.binomial_p[i],
            "status": Badge(Status.GREY) if counted.bad.records[i] < limits.thin_bads else status,
        }
        lines.append(line)
    return lines


def tables(scope: Scope, shown: Score, scores: Sequence[Score]) -> Iterator[Block]:
    explained = tr("Tests whether a grade had more bads than its PD allows. A small p means that the PD is too low.")
    columns = [
        Column("grade", tr("Grade") if _has_grades(scope) else tr("Band")),
        metrics.ROWS,
        metrics.minor(metrics.SHARE),
        metrics.BADS,
        metrics.BAD_RATE,
        metrics.interval(metrics.BAD_RATE),
        Column("mean_pd", tr("Grade PD"), "rate") if scope.scorecard.master_scale else metrics.MEAN_PD,
        Column("jeffreys_p", tr("Jeffreys p"), "p", explained),
        Column("binomial_p", tr("Binomial p"), "p", explained),
        metrics.STATUS,
    ]
    title = tr("Grade tests: {where}", where=labelled(shown.name, scope.sample))
    yield Table("grades_shown", title, columns, _lines(scope, shown, scope.sample), note=explained)
    pairs, spread = list(rows.every(scope, scores)), []
    for score, sample in pairs:
        variation, index = concentration(graded(scope, score, sample).tally.known.shares)
        spread.append(rows.start(scope, score, sample) | {"variation": variation, "herfindahl": index})
    shares = graded(scope, shown, scope.sample).tally.known.shares
    if _has_grades(scope) and not np.isnan(shares).any():
        yield Paragraph(
            tr(
                "The largest grade holds {share:percent} of the rows. The Herfindahl index is {index:ratio}, where 0 "
                "is "
                "an even spread and 1 is everybody in one grade.",
                share=shares.max(),
                index=concentration(shares)[1],
            )
        )
    if scope.complete:
        keys = [metrics.SCORE, metrics.SAMPLE]
        everything = [line for pair in pairs for line in _lines(scope, *pair)]
        yield Table("grades", tr("Grade tests"), keys + columns, everything, appendix=True)
        figures = [
            Column("variation", tr("Coefficient of variation"), "ratio"),
            Column("herfindahl", tr("Herfindahl index"), "ratio"),
        ]
        yield Table("concentration", tr("Concentration"), [*keys, metrics.ROWS, *figures], spread, appendix=True)


def finding(scope: Scope, score: Score, samples: int) -> Finding | None:
    """PDs can be right on average and still too low in some grades."""
    cases = []
    for sample in scope.study.separate_samples:
        grades = graded(scope, score, sample)
        for name, rate, pd, p in zip(
            grades.names, grades.tally.bad_rate, grades.pd, grades.tests.binomial_p, strict=True
        ):
            seen = tr(
                "On {where}, the customers in “{grade}” have a bad rate of {rate:rate} and a PD of {pd:rate}.",
                where=on_sample(sample),
                grade=name,
                rate=rate,
                pd=pd,
            )
            cases.append(Case(ratio(rate, pd), p, on_sample(sample), seen))
    # This is a second look at the same PDs, so it gets only a fifth of the allowance for false alarms.
    tests = 5 * samples * len(graded(scope, score, None).names)
    if not (raised := alarm(cases, scope.limits.calibration_red, np.inf, scope.limits, tests=tests)):
        return None
    return raised.finding(
        "grade_miscalibrated",
        tr("The PDs of {score} are too low in some grades", score=score.name),
        tr("The PDs are right on average, but customers in these grades are underpriced."),
        tr("Look at the reliability chart and the slope, and try recalibration."),
        score.name,
    )


def charts(scope: Scope, score: Score) -> Iterator[Chart]:
    lines = [line for line in _lines(scope, score, scope.sample) if line["rows"]]
    if not lines:
        return
    pd, rate, low, high = (
        np.array(rows.column(lines, key)) for key in ("mean_pd", "bad_rate", "bad_rate_low", "bad_rate_high")
    )
    inside = int(((low <= pd) & (pd <= high)).sum())
    title = tr("{inside:count} of {all:count} intervals hold the PD", inside=inside, all=len(lines))
    log = bool(0 < pd.min() < pd.max() / 20)
    bottom, top = (
        min(pd.min(), rate[rate > 0].min(initial=1)) / 2 if log else 0.0,
        min(max(pd.max(), high.max()) * 1.1, 1),
    )
    yield Chart(
        "reliability",
        tr("Reliability"),
        title,
        Axis(tr("Predicted PD"), "percent", bottom, top, log),
        Axis(tr("Observed bad rate"), "percent", bottom, top, log),
        [
            Series(score.name, pd, np.maximum(rate, bottom), "primary", "points", np.maximum(low, bottom), high),
            Series(tr("right PDs"), (bottom, top), (bottom, top), "guide", "dashed"),
        ],
        help=tr("Each point is a grade or band. Above the line, more customers went bad than the PD said."),
    )
    x, named = list(range(len(lines))), _has_grades(scope)
    names = [name if named and isinstance(name := line["grade"], str) else str(i + 1) for i, line in enumerate(lines)]
    yield Chart(
        "predicted_observed",
        tr("By grade") if named else tr("By band"),
        tr("Predicted beside observed"),
        Axis(tr("Grade, riskiest first") if named else tr("Band, riskiest first"), categories=names),
        Axis(tr("Bad rate"), "percent"),
        [
            Series(tr("observed"), x, rate, "primary", "bars", low, high),
            Series(tr("predicted"), x, pd, "reference", "bars"),
        ],
        legend="upper right",
    )
