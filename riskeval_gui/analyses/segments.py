"""Whether the score works for every kind of customer, and what the shared cut-off does to each."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from riskeval_gui.analyses.parts import metrics, rows, slices
from riskeval_gui.analyses.parts.checks import Case, alarm, present, verdict
from riskeval_gui.analyses.parts.wording import labelled, on_sample, strength
from riskeval_gui.document.blocks import Block, Column, Finding, Heading, Paragraph, Table
from riskeval_gui.document.chart import Axis, Chart, Guide, Series
from riskeval_gui.document.structure import NotRun, Section
from riskeval_gui.i18n import Text, compose, tr
from riskeval_gui.study.scope import Scope
from riskeval_gui.study.score import Score
from riskeval_gui.study.study import Sample

CHARTED = 15
_RANKING = [
    metrics.ROWS,
    metrics.BADS,
    replace(metrics.BAD_RATE, bar=True),
    metrics.GINI,
    metrics.interval(metrics.GINI),
    metrics.KS,
    metrics.minor(metrics.PSI),
    metrics.APPROVAL_RATE,
    metrics.ACCEPTED_BAD_RATE,
    metrics.minor(metrics.RECALL),
    metrics.STATUS,
]


def section(scope: Scope) -> Section:
    title, columns = tr("Segments"), list(scope.study.portfolio.segments)
    if not columns:
        return Section("segments", title, not_run=[NotRun(title, tr("No segment column was chosen"), "segments")])
    blocks = [block for column in columns for block in _blocks(scope, column, headed=len(columns) > 1)]
    if not scope.complete:
        return Section("segments", title, blocks)
    findings = present(_weak(scope, score, columns) for score in scope.reviewed_scores)
    evidence = tr("No segment is significantly under an AUC of {limit:factor}", limit=scope.limits.auc_amber)
    if scope.study.measure(scope.score, None).auc.value < scope.limits.auc_amber:
        evidence = tr("No segment ranks backwards")
    thin = scope.study.ranking(scope.score, None).bads < 2 * scope.limits.thin_bads
    return Section("segments", title, blocks, findings, verdict(findings, evidence, thin=thin))


def _parts(scope: Scope, score: Score, column: str, sample: Sample = None) -> list[slices.Slice]:
    return list(slices.slices(scope, score, scope.study.segments(column), ("segment", column), sample))


def _lines(scope: Scope, score: Score, column: str, sample: Sample = None) -> list[rows.Cells]:
    lines = []
    for part in _parts(scope, score, column, sample):
        line = {"score": score.name, "column": column, "segment": part.name, **slices.cells(scope, score, part)}
        line["status"] = strength(part.measured.auc.value, part.ranking.bads, scope.limits)
        if scope.strategy.costs:
            scale = scope.money_scale(scope.study.ranking(score, sample))
            line["saving"] = part.ranking.at(scope.cutoff(score)).saving(scope.prices) * scale
        lines.append(line if sample is None else line | {"sample": sample})
    return lines


def _blocks(scope: Scope, column: str, headed: bool) -> Iterator[Block]:
    score, lines = scope.score, _lines(scope, scope.score, column)
    money = [metrics.minor(metrics.SAVING)] if scope.strategy.costs else []
    columns = [Column("segment", column), *_RANKING[:-1], *money, _RANKING[-1]]
    if headed:
        yield Heading(column)
    yield Paragraph(_lead(scope, column))
    yield from _charts(scope, column, lines[:CHARTED])

    def title(one: Score, sample: Sample) -> Text:
        return tr("By {column}: {where}", column=column, where=labelled(one.name, sample))

    note = tr("PSI compares a segment with the whole reference sample. Grey rows have too few bads to judge.")
    yield Table("segments", title(score, None), columns, lines, note=note)
    if scope.sample is not None:
        yield Table(
            "segments_by_sample", title(score, scope.sample), columns, _lines(scope, score, column, scope.sample)
        )
    for other in scope.study.scores if scope.complete else ():
        if other is not score:
            yield Table("segments", title(other, None), columns, _lines(scope, other, column), appendix=True)


def _lead(scope: Scope, column: str) -> Text:
    parts = [part for part in _parts(scope, scope.score, column) if part.ranking.has_both_classes]
    parts = [part for part in parts if part.ranking.bads >= scope.limits.thin_bads]
    if len(parts) < 2:
        return tr("Fewer than two values of {column!b} have enough bads to be compared.", column=column)
    worst, *_, best = sorted(parts, key=lambda part: part.measured.gini.value)
    gap = best.measured.gini.minus(worst.measured.gini)
    sure = gap.p < scope.limits.significance / math.comb(len(parts), 2)
    return tr(
        "By {column!b}, the Gini of {score!b} on all rows runs from {low:ratio} for {worst!b} to {high:ratio} for "
        "{best!b}. {judgement}",
        column=column,
        score=scope.score.name,
        low=worst.measured.gini.value,
        worst=worst.name,
        high=best.measured.gini.value,
        best=best.name,
        judgement=tr("The difference is real.") if sure else tr("The difference is no more than chance."),
    )


def _charts(scope: Scope, column: str, lines: list[rows.Cells]) -> Iterator[Chart]:
    names = [name if isinstance(name := line["segment"], str | Text) else "" for line in lines]
    places, axis = list(range(len(lines))), Axis(categories=names)

    def points(thin: bool) -> Series:
        own = [line if ("_tone" in line) == thin else {} for line in lines]
        gini, low, high = (rows.column(own, name) for name in ("gini", "gini_low", "gini_high"))
        return Series("", gini, places, "reference" if thin else "primary", "points", low, high)

    overall = scope.study.measure(scope.score, None).gini.value
    guides = [] if math.isnan(overall) else [Guide("x", overall, label=tr("all segments"))]
    title = tr("{gini:ratio} over all segments", gini=overall)
    series = [points(thin=False), points(thin=True)]
    yield Chart(f"gini_by:{column}", tr("Gini"), title, Axis(tr("Gini"), "ratio"), axis, series, guides)
    title = tr("At the cut-off of {cutoff}", cutoff=scope.score.cite(scope.cutoff(scope.score)))
    series = [Series("", rows.column(lines, "approval_rate"), places, "primary", "bars")]
    approval = Axis(metrics.APPROVAL_RATE.title, "percent", 0, 1)
    yield Chart(f"approval_by:{column}", metrics.APPROVAL_RATE.title, title, approval, axis, series)


def _weak(scope: Scope, score: Score, columns: list[str]) -> Finding | None:
    limits, cases = scope.limits, []
    for column, sample in product(columns, dict.fromkeys((None, scope.sample))):
        overall = scope.study.measure(score, sample).auc.value
        for part in _parts(scope, score, column, sample):
            auc, where = part.measured.auc, compose("{column} = {segment}", column=column, segment=part.name)
            seen = tr(
                "Where {where}, {score} has an AUC of {auc:ratio} on {sample}, against {overall:ratio} overall.",
                sample=on_sample(sample),
                where=where,
                score=score.name,
                auc=auc.value,
                overall=overall,
            )
            # A score that is weak everywhere has its own finding; then only a backwards segment is news.
            p = auc.p_below(limits.auc_amber if overall >= limits.auc_amber else min(overall, 0.5))
            cases.append(
                Case(-auc.value, p if part.ranking.bads >= limits.thin_bads else 1.0, labelled(where, sample), seen)
            )
    raised = alarm(cases, -limits.auc_amber, -limits.auc_red, limits, tests=len(cases) * len(scope.reviewed_scores))
    if not raised:
        return None
    return raised.finding(
        "weak_discrimination",
        tr("{score} ranks risk weakly in a segment", score=score.name),
        tr("These customers are decided almost blind, although the overall figure looks better."),
        tr("See whether the inputs are missing or mean something else there, and whether it needs its own model."),
        f"{score.name}/segments",
    )
