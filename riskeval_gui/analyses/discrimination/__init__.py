"""Whether the score ranks bads above goods."""

import math

from riskeval_gui.analyses.discrimination import checks, tests
from riskeval_gui.analyses.parts import curves, metrics, rows
from riskeval_gui.analyses.parts.checks import verdict
from riskeval_gui.analyses.parts.wording import ranks_risk, strength
from riskeval_gui.core.discrimination import accuracy_ratio, average_precision, partial_auc
from riskeval_gui.document.blocks import Block, Column, Paragraph, Table
from riskeval_gui.document.chart import Axis, Chart, Guide, Series
from riskeval_gui.document.structure import NotRun, Section
from riskeval_gui.i18n import sentences, tr
from riskeval_gui.study.desk import Desk
from riskeval_gui.study.scope import Scope
from riskeval_gui.study.score import Score
from riskeval_gui.study.study import Sample

AVERAGE_PRECISION = Column(
    "average_precision",
    tr("Average precision"),
    "ratio",
    tr("The area under the precision-recall curve. A random score gets the bad rate, so compare it with that."),
)
PARTIAL_AUC = Column(
    "partial_auc",
    tr("Partial AUC"),
    "fine",
    tr("The AUC over only a range of goods lost. It suits fraud, where few goods can be stopped."),
)


def section(scope: Scope) -> Section:
    desk, measured = Desk(scope), scope.study.measure(scope.score, scope.sample)
    lines = [_line(scope, score, sample) for score, sample in rows.every(scope)]
    self_check = tr(
        "The accuracy ratio, measured separately on the CAP curve, is {ratio:ratio} and should equal Gini.",
        ratio=accuracy_ratio(scope.ranking),
    )
    main = [metrics.BAD_RATE, metrics.AUC, metrics.interval(metrics.AUC), metrics.GINI, metrics.KS, metrics.STATUS]
    blocks: list[Block] = [
        Paragraph(sentences(ranks_risk(scope), None if math.isnan(measured.auc.value) else self_check)),
        curves.tiles(scope),
        curves.roc(scope, desk),
        curves.cap(scope, desk),
        curves.ks(scope, desk),
        _precision_recall(scope, desk),
        Table(
            "discrimination",
            tr("Discrimination by sample"),
            [*rows.keys(scope), metrics.ROWS, metrics.BADS, *main],
            lines,
        ),
        *tests.decay(scope),
        *tests.initial_auc(scope),
        _further(scope, lines),
        *tests.bootstrap(scope),
        *tests.classes(scope),
    ]
    title = tr("Discrimination")
    if not scope.complete:
        return Section("discrimination", title, blocks)
    skipped = []
    if not scope.study.samples and not scope.baseline:
        skipped.append(NotRun(tr("Gini against the reference sample"), tr("There is only one sample"), "sample"))
    if scope.validation.initial_auc is None:
        skipped.append(NotRun(tr("AUC against its initial value"), tr("No initial AUC was given"), "initial_auc"))
    findings = checks.findings(scope)
    evidence = tr("AUC {auc:ratio}; limit {limit:factor}", auc=measured.auc.value, limit=scope.limits.auc_amber)
    thin = scope.ranking.bads < scope.limits.thin_bads
    return Section("discrimination", title, blocks, findings, verdict(findings, evidence, thin=thin), skipped)


def _line(scope: Scope, score: Score, sample: Sample) -> rows.Cells:
    ranking, measured = scope.study.ranking(score, sample), scope.study.measure(score, sample)
    raw, standardised = partial_auc(ranking, *scope.validation.partial_auc)
    return {
        **rows.start(scope, score, sample),
        **rows.estimate("auc", measured.auc),
        **rows.estimate("gini", measured.gini),
        "accuracy_ratio": accuracy_ratio(ranking),
        "ks": measured.ks.value,
        **rows.cutoff(score, measured.ks_cutoff, "ks_cutoff"),
        "average_precision": average_precision(ranking),
        "partial_auc": raw,
        "partial_auc_standardised": standardised,
        "status": strength(measured.auc.value, ranking.bads, scope.limits),
    }


def _further(scope: Scope, lines: list[rows.Cells]) -> Table:
    low, high = scope.validation.partial_auc
    columns = [
        Column("accuracy_ratio", tr("Accuracy ratio"), "ratio"),
        Column("ks_cutoff_label", tr("KS at"), "exact"),
        AVERAGE_PRECISION,
        PARTIAL_AUC,
        Column("partial_auc_standardised", tr("Standardised"), "ratio"),
    ]
    note = tr(
        "The partial AUC covers {low:share} to {high:share} of goods lost. Standardised, 0.5 is a coin toss.",
        low=low,
        high=high,
    )
    counts = [*rows.keys(scope), metrics.ROWS, metrics.BADS]
    return Table("further_measures", tr("Further measures of ranking"), counts + columns, lines, note=note)


def _precision_recall(scope: Scope, desk: Desk) -> Chart:
    series = []
    for sample, colour in curves.overlaid(scope):
        curve = scope.study.ranking(scope.score, sample).curve
        series.append(Series(curves.name_of(scope, sample), curve.recall, curve.precision, colour))
    return Chart(
        "precision_recall",
        tr("Precision and recall"),
        tr("Average precision is {value:ratio}", value=average_precision(scope.ranking)),
        curves.BADS_CAUGHT,
        Axis(tr("Bad among the rejected"), "percent", 0, 1),
        series,
        [Guide("y", scope.ranking.curve.bad_rate, label=tr("random score"))] if scope.ranking.rows else [],
        cutoff=desk.mark("recall", "precision"),
        legend="upper right",
        help=AVERAGE_PRECISION.help or "",
    )
