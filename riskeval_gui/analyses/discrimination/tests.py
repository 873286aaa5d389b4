"""The validator's tests of ranking, each as a table if it can be run."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from riskeval_gui.analyses.parts import metrics, rows
from riskeval_gui.analyses.parts.checks import light
from riskeval_gui.analyses.parts.slices import compared_samples, reference_gini
from riskeval_gui.analyses.parts.wording import on_sample
from riskeval_gui.core.arrays import ratio
from riskeval_gui.core.bootstrap import REPORT_CELLS, percentile_interval, resample
from riskeval_gui.core.comparison import multiclass
from riskeval_gui.core.discrimination import measure
from riskeval_gui.core.inference import Estimate
from riskeval_gui.core.ranking import Ranking
from riskeval_gui.core.tally import group_means
from riskeval_gui.document.blocks import Badge, Block, Column, Paragraph, Status, Table
from riskeval_gui.i18n import tr
from riskeval_gui.study.scope import Scope
from riskeval_gui.study.score import Score
from riskeval_gui.study.study import Sample


@dataclass(frozen=True)
class Decay:
    score: Score
    sample: Sample
    before: Estimate
    after: Estimate

    @property
    def change(self) -> Estimate:
        return self.after.minus(self.before)

    @property
    def loss(self) -> float:
        """As a share of the reference Gini."""
        return -ratio(self.change.value, max(self.before.value, 0.0))


def decays(scope: Scope) -> list[Decay]:
    return [
        Decay(score, sample, reference_gini(scope, score), scope.study.measure(score, sample).gini)
        for score in scope.study.scores
        for sample in compared_samples(scope, score)
    ]


def decay(scope: Scope) -> Iterator[Table]:
    limits, found, lines = scope.limits, decays(scope), []
    for one in found:
        sure = one.change.p_below() < limits.significance / len(found)
        thin = scope.study.ranking(one.score, one.sample).bads < limits.thin_bads or np.isnan(one.change.value)
        lines.append(
            {
                **rows.start(scope, one.score, one.sample),
                "reference_gini": one.before.value,
                "gini": one.after.value,
                **rows.estimate("change", one.change),
                "decay": one.loss,
                "p": one.change.p_below(),
                "status": Badge(Status.GREY)
                if thin
                else light(one.loss, limits.decay_amber, limits.decay_red, sure=sure),
            }
        )
    columns = [
        *rows.keys(scope),
        metrics.ROWS,
        metrics.BADS,
        Column("reference_gini", tr("Reference Gini"), "ratio"),
        metrics.GINI,
        Column("change", tr("Change"), "difference"),
        Column("decay", tr("Decay"), "percent", tr("The share of the reference Gini that was lost. Below 0 it rose.")),
        metrics.P_VALUE,
        metrics.STATUS,
    ]
    if lines:
        note = tr("A small p means that Gini really fell.")
        yield Table("gini_decay", tr("Gini against the reference sample"), columns, lines, note=note)


def graded_auc(scope: Scope, sample: Sample) -> tuple[Ranking, Estimate]:
    """The champion's AUC as the ECB measures it: on the grades if there are any, ordered by their mean score."""
    study, score, grade = scope.study, scope.study.scores[0], scope.study.portfolio.grade
    if not grade:
        return study.ranking(score, sample), study.measure(score, sample).auc
    records, members = study.records(score).without_amounts(), study.rows(sample)
    codes = np.where(np.isnan(score.values), -1, grade.codes)
    means = study.memo("grade order", score, lambda: group_means(codes, len(grade.names), score.values, records))
    ranking = Ranking(np.append(means, np.nan)[codes[members]], score.riskier, records.take(members))
    return ranking, measure(ranking).auc


def initial_auc(scope: Scope) -> Iterator[Table]:
    """The ECB's test, which takes the initial AUC as a constant."""
    study, initial, lines = scope.study, scope.validation.initial_auc, []
    if initial is None:
        return
    for sample in study.all_samples:
        ranking, auc = graded_auc(scope, sample)
        figures = {"initial_auc": initial, **rows.estimate("auc", auc), "p": auc.p_below(initial)}
        lines.append({"score": study.scores[0].name, "sample": sample, **rows.counts(scope, ranking), **figures})
    columns = [
        metrics.ROWS,
        metrics.BADS,
        Column("initial_auc", tr("Initial AUC"), "ratio"),
        metrics.AUC,
        metrics.P_VALUE,
    ]
    note = tr("A small p means that the AUC is really below its initial value.")
    title = (
        tr("AUC of the grades against its initial value")
        if study.portfolio.grade
        else tr("AUC against its initial value")
    )
    yield Table("initial_auc", title, [*rows.keys(scope), *columns], lines, note=note)


def bootstrap(scope: Scope) -> Iterator[Table]:
    study, sample, resamples = scope.study, scope.sample, scope.validation.resamples

    def line(score: Score) -> rows.Cells:
        ranking, measured = study.ranking(score, sample), study.measure(score, sample)
        cells = rows.start(scope, score, sample) | {"gini": measured.gini.value, "ks": measured.ks.value}
        if "why" not in cells:
            key = (score, resamples)
            draws = study.memo(
                ("bootstrap", score.name, sample), key, lambda: resample(ranking, resamples, REPORT_CELLS)
            )
            cells["gini_low"], cells["gini_high"] = percentile_interval(2 * draws.auc - 1)
            cells["ks_low"], cells["ks_high"] = draws.ks_interval
        return cells

    figures = [metrics.GINI, metrics.interval(metrics.GINI), metrics.KS, metrics.interval(metrics.KS)]
    yield Table(
        "bootstrap",
        tr("Bootstrap intervals on {where}", where=on_sample(sample)),
        [metrics.SCORE, metrics.ROWS, metrics.BADS, *figures],
        [line(score) for score in study.scores],
        note=tr("From {resamples:count} seeded resamples of the bads and of the goods.", resamples=resamples),
    )


def classes(scope: Scope) -> Iterator[Block]:
    study, portfolio = scope.study, scope.study.portfolio
    if not portfolio.classes or not portfolio.class_scores:
        return
    names, columns = list(portfolio.class_scores), list(portfolio.class_scores.values())
    places = np.array([names.index(name) if name in names else len(names) for name in portfolio.classes.names])
    usable = (portfolio.classes.codes >= 0) & ~np.isnan(sum(columns))
    per_class: list[rows.Cells] = []
    averages: list[rows.Cells] = []
    titles = {
        "macro": tr("macro: every class counts the same"),
        "weighted": tr("weighted: by the size of each class"),
        "micro": tr("micro: all classes pooled"),
    }
    for sample in study.all_samples:
        members = np.arange(len(usable))[study.rows(sample)]
        members = members[usable[members]]
        records = study.records().take(members)
        result = multiclass(places[portfolio.classes.codes[members]], [p[members] for p in columns], records)
        size = {"sample": sample, "rows": len(members) if records.count is None else records.count.sum()}
        for name, auc, own in zip(names, result.aucs, result.records, strict=True):
            per_class.append({**size, "class": name, "in_class": own, **rows.estimate("auc", auc)})
        averages += (
            {**size, "average": key, "name": title, "auc": getattr(result, key)} for key, title in titles.items()
        )
    keys = [*([metrics.SAMPLE] if study.samples else []), metrics.ROWS]
    own_columns = [Column("class", tr("Class")), *keys, Column("in_class", tr("In the class"), "count")]
    yield Paragraph(
        tr("The outcome has several classes. Each is measured against all the rest, by its own probability.")
    )
    yield Table("classes", tr("AUC by class"), [*own_columns, metrics.AUC, metrics.interval(metrics.AUC)], per_class)
    yield Table(
        "multiclass", tr("Average AUC over the classes"), [Column("name", tr("Average")), *keys, metrics.AUC], averages
    )
