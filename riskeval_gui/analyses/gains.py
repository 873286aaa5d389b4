"""Rank ordering: whether each band is safer than the one before."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from riskeval_gui.analyses.parts import curves, metrics, rows
from riskeval_gui.analyses.parts.checks import Case, alarm, present, verdict
from riskeval_gui.analyses.parts.wording import labelled, on_sample
from riskeval_gui.core import bands
from riskeval_gui.core.discrimination import riskiest
from riskeval_gui.core.inference import rate_interval
from riskeval_gui.core.tally import Tally
from riskeval_gui.document.blocks import Badge, Block, Column, Finding, Paragraph, Status, Table
from riskeval_gui.document.chart import Axis, Chart, Guide, Series
from riskeval_gui.document.structure import Section
from riskeval_gui.i18n import Text, sentences, tr, trn
from riskeval_gui.study.desk import Desk
from riskeval_gui.study.scope import Scope
from riskeval_gui.study.score import Score
from riskeval_gui.study.study import Sample

TOP_SHARES = (0.01, 0.05, 0.1, 0.2)
NOTABLE_REVERSAL = 1.1
"""A safer band's bad rate must be this many times the riskier one's before it is worth a finding."""

_BAND = [Column("rank", "#", "count"), Column("band", tr("Band"))]
_CUMULATIVE = [
    Column("cumulative_share", tr("Cum. share"), "percent"),
    Column("cumulative_bads", tr("Cum. bads"), "percent"),
    Column("cumulative_goods", tr("Cum. goods"), "percent"),
    metrics.KS,
    metrics.LIFT,
    Column("cumulative_lift", tr("Cum. lift"), "factor", minor=True),
    Column("cumulative_bad_rate", tr("Cum. bad rate"), "rate", minor=True),
]
_BY_AMOUNT = [
    *_BAND,
    metrics.ROWS,
    metrics.BADS,
    Column("amount", tr("Amount"), "money"),
    metrics.SHARE,
    Column("bad_amount", tr("Bad amount"), "money"),
    replace(metrics.BAD_RATE, bar=True),
    *_CUMULATIVE,
]


def section(scope: Scope) -> Section:
    score, sample, where = scope.score, scope.sample, labelled(scope.score.name, scope.sample)
    lines, lent = _lines(scope, score, sample), scope.study.portfolio.amount is not None
    total = {"band": tr("Total"), **rows.counts(scope, scope.ranking), "goods": scope.ranking.rows - scope.ranking.bads}
    note = tr(
        "Riskiest band first. [a, b) includes a and not b. A reversal is a higher bad rate than in the band above."
    )
    note = sentences(
        note, tr("Shares and rates are weighted; rows, goods and bads are not.") if scope.study.weighted else None
    )
    columns = _by_count(scope.probability(score) is not None)
    blocks: list[Block] = [
        Paragraph(_lead(scope, lines)),
        *_band_charts(scope, lines),
        Table(
            "gains_shown",
            tr("Gains by count: {where}", where=where),
            columns,
            lines,
            total,
            note,
            sheet=tr("Gains table"),
            sheet_charts=("band_bad_rate", "lift"),
        ),
    ]
    if lent:
        title = tr("Gains by amount: {where}", where=where)
        note = tr("Shares, bad rates, KS and lift are of the amount lent.")
        blocks.append(Table("gains_by_amount_shown", title, _BY_AMOUNT, _amount_lines(scope, score, sample), note=note))
    blocks += [_distribution(scope), _top(scope)]
    if not scope.complete:
        return Section("gains", tr("Rank ordering"), blocks)
    keys, pairs = [metrics.SCORE, metrics.SAMPLE], list(rows.every(scope))
    everything = [line for pair in pairs for line in _lines(scope, *pair)]
    blocks.append(Table("gains", tr("Gains by count"), keys + _by_count(True), everything, appendix=True))
    if lent:
        everything = [line for pair in pairs for line in _amount_lines(scope, *pair)]
        blocks.append(Table("gains_by_amount", tr("Gains by amount"), keys + _BY_AMOUNT, everything, appendix=True))
    findings = present(_reversal(scope, score) for score in scope.reviewed_scores)
    evidence = trn(
        "No significant reversal in {n:count} band", "No significant reversal in {n:count} bands", len(lines)
    )
    thin = scope.ranking.bads < scope.limits.thin_bads
    return Section("gains", tr("Rank ordering"), blocks, findings, verdict(findings, evidence, thin=thin))


def _by_count(with_pd: bool) -> list[Column]:
    return [
        *_BAND,
        metrics.ROWS,
        metrics.SHARE,
        metrics.minor(metrics.GOODS),
        metrics.BADS,
        replace(metrics.BAD_RATE, bar=True),
        metrics.interval(metrics.BAD_RATE),
        Column("odds", tr("Odds"), "factor", tr("Goods for each bad. Higher is safer."), minor=True),
        *([metrics.MEAN_PD] if with_pd else []),
        *_CUMULATIVE,
        Column("reversal", tr("Reversal"), blank=""),
    ]


def _banded(scope: Scope, score: Score, sample: Sample) -> Tally:
    return scope.study.ranking(score, sample).banded(scope.edges(score))


def _common(scope: Scope, score: Score, sample: Sample, tally: Tally) -> Iterator[rows.Cells]:
    figures = vars(bands.gains(tally))
    for i, label in enumerate(score.band_labels(scope.edges(score))):
        counts = {"rows": tally.known.records[i], "goods": tally.good.records[i], "bads": tally.bad.records[i]}
        place: rows.Cells = {"score": score.name, "sample": sample, "rank": i + 1, "band": label}
        yield place | counts | {name: values[i] for name, values in figures.items()}


def _tests(scope: Scope, score: Score) -> int:
    return max(len(scope.edges(score)), 1) * len(scope.study.separate_samples) * len(scope.reviewed_scores)


def _lines(scope: Scope, score: Score, sample: Sample) -> list[rows.Cells]:
    tally, ranking, probability = (
        _banded(scope, score, sample),
        scope.study.ranking(score, sample),
        scope.probability(score),
    )
    lines = list(_common(scope, score, sample, tally))
    low, high = rate_interval(tally.bad_rate, tally.known.evidence)
    mean_pd = bands.band_means(ranking, scope.edges(score), probability) if probability else np.full(len(tally), np.nan)
    for i, line in enumerate(lines):
        line.update(bad_rate_low=low[i], bad_rate_high=high[i], mean_pd=mean_pd[i], reversal=None)
    for reversal in bands.reversals(tally):
        sure = reversal.p < scope.limits.significance / _tests(scope, score)
        badge = Badge(Status.AMBER, tr("significant")) if sure else Badge(Status.GREY, tr("chance"))
        lines[reversal.band].update(reversal=badge, reversal_p=reversal.p)
    return lines


def _amount_lines(scope: Scope, score: Score, sample: Sample) -> list[rows.Cells]:
    tally = bands.by_amount(_banded(scope, score, sample))
    lines = _common(scope, score, sample, tally)
    return [line | {"amount": tally.known.mass[i], "bad_amount": tally.bad.mass[i]} for i, line in enumerate(lines)]


def _lead(scope: Scope, lines: list[rows.Cells]) -> Text:
    rates = [rate for rate in rows.column(lines, "bad_rate") if not math.isnan(rate)]
    if len(rates) < 2 or not scope.ranking.has_both_classes:
        return tr(
            "On {where} there are too few bands, bads or goods to judge the order.", where=on_sample(scope.sample)
        )
    marks = [mark.status for line in lines if isinstance(mark := line["reversal"], Badge)]
    order = tr("No band is out of order.")
    if sure := marks.count(Status.AMBER):
        order = trn(
            "{n:count} band is significantly out of order.", "{n:count} bands are significantly out of order.", sure
        )
    elif marks:
        order = trn(
            "{n:count} band is out of order, by no more than chance.",
            "{n:count} bands are out of order, by no more than chance.",
            len(marks),
        )
    spread = tr(
        "On {where}, the bad rate runs from {first!b:rate} in the riskiest band of {score!b} to {last!b:rate} in the "
        "safest.",
        where=on_sample(scope.sample),
        first=rates[0],
        score=scope.score.name,
        last=rates[-1],
    )
    return sentences(spread, order)


def _band_charts(scope: Scope, lines: list[rows.Cells]) -> Iterator[Chart]:
    axis = Axis(tr("Band, riskiest first"), categories=[str(line["rank"]) for line in lines])
    x, bars = list(range(len(lines))), []
    for sample, colour in curves.overlaid(scope):
        own = lines if sample == scope.sample else _lines(scope, scope.score, sample)
        rate, low, high = (rows.column(own, name) for name in ("bad_rate", "bad_rate_low", "bad_rate_high"))
        bars.append(Series(curves.name_of(scope, sample), x, rate, colour, "bars", low, high))
    title = tr("{rate:rate} in the riskiest band", rate=rows.column(lines, "bad_rate")[0])
    yield Chart(
        "band_bad_rate", tr("Bad rate"), title, axis, Axis(tr("Bad rate"), "percent"), bars, legend="upper right"
    )
    lifts = rows.column(lines, "lift")
    series = [
        Series(tr("in the band"), x, lifts, "primary", "bars"),
        Series(tr("cumulative"), x, rows.column(lines, "cumulative_lift"), "ink", "trend"),
    ]
    title = tr("{lift:factor} times the average in the riskiest band", lift=lifts[0])
    help_text = metrics.LIFT.help or ""
    yield Chart(
        "lift", tr("Lift"), title, axis, Axis(tr("Lift")), series, [Guide("y", 1)], legend="upper right", help=help_text
    )


def _distribution(scope: Scope) -> Chart:
    desk = Desk(scope)
    edges = desk.histogram_edges(30)
    tally = scope.ranking.banded(list(edges)).map(lambda values: values[::-1] if scope.score.riskier else values)
    x = desk.positions(np.sqrt(edges[1:] * edges[:-1]) if desk.axis.log else (edges[1:] + edges[:-1]) / 2)
    return Chart(
        "distribution",
        tr("Score distribution"),
        tr("The less the two overlap, the better the score"),
        replace(desk.axis, title=scope.score.name),
        Axis(tr("Share of the class"), "percent"),
        [Series(tr("Bad"), x, tally.bad.shares[1:-1], "bad"), Series(tr("Good"), x, tally.good.shares[1:-1], "good")],
        cutoff=desk.mark("position"),
        wide=True,
        legend="upper right",
    )


def _top(scope: Scope) -> Table:
    lines = [
        rows.start(scope, score, scope.sample)
        | {"top": share}
        | vars(riskiest(scope.study.ranking(score, scope.sample), share))
        for score in (scope.study.scores if scope.complete else [scope.score])
        for share in TOP_SHARES
    ]
    columns = [
        metrics.SCORE,
        Column("top", tr("Riskiest share"), "share"),
        metrics.PRECISION,
        metrics.RECALL,
        metrics.LIFT,
    ]
    note = tr("Out of {rows:count} rows with {bads:count} bads.", rows=scope.ranking.rows, bads=scope.ranking.bads)
    return Table(
        "riskiest", tr("The riskiest customers on {where}", where=on_sample(scope.sample)), columns, lines, note=note
    )


def _reversal(scope: Scope, score: Score) -> Finding | None:
    if scope.study.measure(score, scope.study.reference_of(score)).auc.value < 0.5:
        return None  # every band of a backwards score is reversed, and that has its own finding
    labels, cases = score.band_labels(scope.edges(score)), []
    for sample in scope.study.separate_samples:
        tally = _banded(scope, score, sample)
        for reversal in bands.reversals(tally):
            seen = tr(
                "On {where}, the band {band} has a bad rate of {rate:rate}, while the riskier band {other} has "
                "{less:rate}.",
                where=on_sample(sample),
                band=labels[reversal.band],
                rate=tally.bad_rate[reversal.band],
                other=labels[reversal.riskier_band],
                less=tally.bad_rate[reversal.riskier_band],
            )
            cases.append(Case(reversal.factor, reversal.p, labelled(labels[reversal.band], sample), seen))
    if not (raised := alarm(cases, NOTABLE_REVERSAL, math.inf, scope.limits, tests=_tests(scope, score))):
        return None
    return raised.finding(
        "reversal",
        tr("A safer band of {score} has more bads than a riskier one", score=score.name),
        tr("A cut-off or a price set between these bands treats the better customers worse."),
        tr("Look for a policy rule, a default value or a segment that piles up in that band."),
        score.name,
    )
