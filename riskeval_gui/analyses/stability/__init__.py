"""Whether the population, and the score's performance, hold over time."""

import math
from collections.abc import Iterator

import numpy as np

from riskeval_gui.analyses.parts import metrics, rows
from riskeval_gui.analyses.parts.checks import light, verdict
from riskeval_gui.analyses.parts.slices import compared_samples, expected_spread, population_shift
from riskeval_gui.analyses.parts.wording import labelled, on_sample
from riskeval_gui.analyses.stability import checks, periods
from riskeval_gui.core.stability import spread
from riskeval_gui.document.blocks import Block, Column, Heading, Paragraph, Table
from riskeval_gui.document.chart import Axis, Chart, Series
from riskeval_gui.document.structure import NotRun, Section
from riskeval_gui.i18n import tr
from riskeval_gui.study.scope import Scope, sample_name
from riskeval_gui.study.score import Score
from riskeval_gui.study.study import Sample


def section(scope: Scope) -> Section:
    study, title, compared = scope.study, tr("Stability"), compared_samples(scope, scope.score)
    lines = [_line(scope, score, sample) for score, sample in rows.every(scope)]
    columns = [
        *rows.keys(scope),
        periods.SCORED,
        metrics.PSI,
        Column("critical", tr("Critical value"), "fine"),
        metrics.STATUS,
    ]
    note = tr("A PSI under the critical value could be chance. Rows without an outcome count here too.")
    blocks: list[Block] = []
    skipped = [] if compared else [NotRun(tr("PSI between samples"), tr("There is only one sample"), "sample")]
    if (groups := study.periods(scope.validation.period)) and groups.names:
        blocks += [*periods.blocks(scope, groups), *([Heading(tr("PSI between samples"))] if compared else [])]
    else:
        skipped.append(NotRun(tr("Figures over time"), tr("No date column was chosen"), "date"))
    if compared:
        blocks += _bands(scope, scope.sample if scope.sample in compared and not scope.complete else compared[-1])
    if compared or scope.complete:
        blocks.append(Table("stability", tr("PSI by sample"), columns, lines, note=note, appendix=not compared))
    if not scope.complete or len(skipped) == 2:
        return Section("stability", title, blocks, not_run=skipped)
    findings = checks.findings(scope)
    highest = max((case.size for case in checks.shifts(scope) if not math.isnan(case.size)), default=math.nan)
    evidence = tr("The highest PSI is {psi:ratio}; limit {limit:factor}", psi=highest, limit=scope.limits.psi_amber)
    if highest > scope.limits.psi_amber:
        evidence = tr("The highest PSI, {psi:ratio}, is on too few rows to be more than chance", psi=highest)
    status = (None if findings else checks.low_gini(scope)) or verdict(findings, evidence)
    return Section("stability", title, blocks, findings, status, skipped)


def _line(scope: Scope, score: Score, sample: Sample) -> rows.Cells:
    ranking, limits = scope.study.ranking(score, sample), scope.limits
    cells: rows.Cells = {"score": score.name, "sample": sample, "rows": ranking.rows, "bads": ranking.bads}
    cells["scored"] = ranking.rows + ranking.unknown.total_records
    if not compared_samples(scope, score):
        return cells | {"psi": None, "why": tr("A dash: there is no other sample to compare with.")}
    if not cells["scored"]:
        return cells | {"psi": None, "why": tr("A dash: no row of the sample has this score.")}
    shift = population_shift(scope, score, ranking)
    critical = shift.critical(limits.significance)
    status = light(shift.psi, limits.psi_amber, limits.psi_red, sure=shift.psi > critical)
    tested = sample in compared_samples(scope, score)
    return cells | {"psi": shift.psi, "critical": critical if tested else None, "status": status if tested else None}


def _bands(scope: Scope, sample: Sample) -> Iterator[Block]:
    score, limits, ranking = scope.score, scope.limits, scope.study.ranking(scope.score, sample)
    expected, actual = expected_spread(scope, score), spread(ranking.banded(scope.edges(score)).everybody)
    shift, labels = population_shift(scope, score, ranking), score.band_labels(scope.edges(score))
    if math.isnan(shift.psi):
        return
    reference = tr("the frozen reference") if scope.frozen(score) else sample_name(scope.study.reference_of(score))
    moved = tr("has hardly moved")
    if shift.psi > limits.psi_amber:
        moved = tr("has moved a lot") if shift.psi > limits.psi_red else tr("has moved")
        moved = moved if shift.psi > shift.critical(limits.significance) else tr("has moved by no more than chance")
    yield Paragraph(
        tr(
            "From {reference} to {where}, the spread of {score!b} {moved}: its PSI is {psi!b:ratio}.",
            reference=reference if scope.frozen(score) else on_sample(scope.study.reference_of(score)),
            where=tr("this file") if sample is None else on_sample(sample),
            score=score.name,
            moved=moved,
            psi=shift.psi,
        )
    )
    x = list(range(len(labels)))
    axis = Axis(tr("Band, riskiest first"), categories=[str(i + 1) for i in x])
    bars = [
        Series(reference, x, expected.shares, "reference", "bars"),
        Series(sample_name(sample), x, actual.shares, "primary", "bars"),
    ]
    title = tr("PSI is {psi:ratio}", psi=shift.psi)
    shares = Axis(tr("Share of rows"), "percent", 0, float(max(expected.shares.max(), actual.shares.max())) * 1.35)
    yield Chart(
        "band_shares", tr("Spread"), title, axis, shares, bars, legend="upper right", help=metrics.PSI.help or ""
    )
    title = tr("Band {band:count} adds most", band=int(np.argmax(shift.contributions)) + 1)
    bars = [Series("", x, shift.contributions, "primary", "bars")]
    yield Chart("psi_contributions", tr("Contributions"), title, axis, Axis(tr("PSI")), bars)
    lines: list[rows.Cells] = [
        {
            "rank": i + 1,
            "band": label,
            "expected": expected.shares[i],
            "actual": actual.shares[i],
            "psi": shift.contributions[i],
            "empty": tr("empty: taken as half a record")
            if (expected.shares[i] == 0) != (actual.shares[i] == 0)
            else None,
        }
        for i, label in enumerate(labels)
    ]
    columns = [
        Column("rank", "#", "count"),
        Column("band", tr("Band")),
        Column("expected", reference, "percent"),
        Column("actual", sample_name(sample), "percent"),
        Column("psi", tr("Contribution"), "fine", bar=True),
        *([Column("empty", "", blank="")] if any(line["empty"] for line in lines) else []),
    ]
    title = tr("PSI by band: {where}", where=labelled(score.name, sample))
    yield Table(
        "psi_bands", title, columns, lines, {"band": tr("Total"), "expected": 1.0, "actual": 1.0, "psi": shift.psi}
    )
