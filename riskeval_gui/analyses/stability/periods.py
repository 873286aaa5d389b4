"""The score by week, month or quarter."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from riskeval_gui.analyses.parts import metrics, rows, slices
from riskeval_gui.core.bands import middle_half
from riskeval_gui.document.blocks import Block, Column, Paragraph, Table
from riskeval_gui.document.chart import Axis, Chart, Guide, Series
from riskeval_gui.i18n import Text, sentences, tr
from riskeval_gui.study.groups import Groups
from riskeval_gui.study.scope import Scope
from riskeval_gui.study.score import Score

MEAN_SCORE = Column("mean_score", tr("Mean score"), "number")
SCORED = Column("scored", tr("Scored rows"), "count")


def _lines(scope: Scope, score: Score, groups: Groups) -> list[rows.Cells]:
    parts = slices.slices(scope, score, groups, "periods")
    return [{"score": score.name, "period": part.name, **slices.cells(scope, score, part)} for part in parts]


def blocks(scope: Scope, groups: Groups) -> Iterator[Block]:
    score, limits = scope.score, scope.limits
    lines = _lines(scope, score, groups)
    yield Paragraph(_lead(scope, groups, lines))
    axis, x = Axis(categories=groups.names), list(range(len(lines)))

    def chart(column: Column, guides: Sequence[Guide] = ()) -> Chart:
        values, low, high = (rows.column(lines, column.id + end) for end in ("", "_low", "_high"))
        known = [value for value in values if not math.isnan(value)] or [math.nan]
        ends = (replace(column, id="value").write({"value": value}, "en") for value in (min(known), max(known)))
        series = Series("", x, values, kind="bars" if column is SCORED else "trend")
        series = replace(series, low=low, high=high) if f"{column.id}_low" in lines[0] else series
        title = tr("{low} to {high}", low=next(ends), high=next(ends))
        # Fitted to the data, an axis would blow a steady figure's noise up to the chart's full height.
        y = Axis("", column.format, None if any(value < 0 for value in (*known, *low)) else 0.0)
        if column is MEAN_SCORE:
            span = [*known, *middle_half(scope.reference(score))]
            y = Axis("", column.format, min(span), max(span) + (max(span) - min(span)) / 8)
        legend: Literal["upper left", "lower left"] = "upper left" if column is metrics.PSI else "lower left"
        return Chart(
            f"{column.id}_trend", column.title, title, axis, y, [series], guides, legend=legend, help=column.help or ""
        )

    reference, decay = slices.reference_gini(scope, score).value, limits.decay_amber
    floors = [
        Guide("y", reference * (1 - decay), label=tr("{share:share} below reference", share=decay), colour="amber")
    ]
    floors = floors if reference > 0 else []
    floors += [] if limits.gini_floor is None else [Guide("y", limits.gini_floor, label=tr("floor"), colour="red")]
    judged = scope.study.has_outcomes
    yield from [chart(metrics.GINI, floors), chart(metrics.KS)] if judged else []
    ceilings = [Guide("y", limits.psi_amber, label=tr("limit"), colour="amber")]
    if any(psi > limits.psi_amber for psi in rows.column(lines, "psi")):
        ceilings.append(Guide("y", limits.psi_red, colour="red"))
    yield chart(metrics.PSI, ceilings)
    yield from map(chart, (*([metrics.BAD_RATE] if judged else []), metrics.APPROVAL_RATE, MEAN_SCORE))
    yield replace(chart(SCORED), wide=judged)
    columns = [
        Column("period", tr("Period")),
        *([SCORED] if any(line["scored"] != line["rows"] for line in lines) else []),
        metrics.ROWS,
        metrics.BADS,
        replace(metrics.BAD_RATE, bar=True),
        MEAN_SCORE,
        metrics.APPROVAL_RATE,
        metrics.PSI,
        metrics.GINI,
        metrics.interval(metrics.GINI),
        metrics.KS,
        metrics.interval(metrics.KS, minor=True),
    ]
    note = tr("All samples together. Grey rows have under {bads:count} bads.", bads=limits.thin_bads)
    yield Table(
        "periods",
        tr("{score} over time", score=score.name),
        columns,
        lines,
        note=note,
        sheet=tr("KS and PSI over time"),
        sheet_charts=("ks_trend", "psi_trend"),
    )
    for other in scope.study.scores if scope.complete else ():
        if other is not score:
            title = tr("{score} over time", score=other.name)
            yield Table("periods", title, columns, _lines(scope, other, groups), note=note, appendix=True)


def _lead(scope: Scope, groups: Groups, lines: list[rows.Cells]) -> Text:
    ginis = [(gini, i) for i, gini in enumerate(rows.column(lines, "gini")) if not math.isnan(gini)]
    undated = int((groups.codes < 0).sum())
    span = tr("The file runs from {first} to {last}.", first=groups.names[0], last=groups.names[-1])
    ranking = None
    if len(ginis) > 1:
        ranking = tr(
            "The Gini of {score!b} was lowest in {when}, at {lowest:ratio}, and is {latest!b:ratio} in {now}.",
            score=scope.score.name,
            when=groups.names[min(ginis)[1]],
            lowest=min(ginis)[0],
            latest=ginis[-1][0],
            now=groups.names[ginis[-1][1]],
        )
    missing = tr("Rows without a date, which are not in these figures: {rows:count}.", rows=undated)
    highest, when = max(((psi, i) for i, psi in enumerate(rows.column(lines, "psi")) if psi >= 0), default=(None, 0))
    moved = tr("Its PSI was highest in {when}, at {psi!b:ratio}.", when=groups.names[when], psi=highest)
    return sentences(span, ranking, moved if ranking else None, missing if undated else None)
