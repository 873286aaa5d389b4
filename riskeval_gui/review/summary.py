"""The one-page summary, and the second page that an executive gets with it."""

from collections.abc import Sequence
from dataclasses import replace

from riskeval_gui.analyses.parts import curves, metrics, rows
from riskeval_gui.analyses.parts.slices import population_shift, standing
from riskeval_gui.analyses.parts.wording import costs_note, decision_tiles, per_ten_thousand, ranks_risk, rule_note
from riskeval_gui.analyses.strategy import scenarios
from riskeval_gui.document.blocks import Badge, Block, Column, Figures, Finding, Heading, Link, Paragraph, Status, Table
from riskeval_gui.document.chart import Chart
from riskeval_gui.document.structure import Section
from riskeval_gui.i18n import sentences, tr
from riskeval_gui.review import framing
from riskeval_gui.review.findings import to_decide
from riskeval_gui.settings.report import Report
from riskeval_gui.study.desk import Desk
from riskeval_gui.study.scope import Scope

_OPTIONAL = ("scorecard", "reject_inference")
"""Extras, whose absence is not a gap in the review."""
_FINDINGS_ON_PAGE = 4


def sections(scope: Scope, report: Report, analyses: Sequence[Section], findings: Sequence[Finding]) -> list[Section]:
    makers = (_summary, _decision) if scope.study.has_outcomes else (_scores_only,)
    return [make(scope, report, analyses, findings) for make in makers]


def _scores_only(scope: Scope, report: Report, analyses: Sequence[Section], findings: Sequence[Finding]) -> Section:
    score, cutoff = scope.score, scope.cutoff(scope.score)
    lead = tr(
        "There are no outcomes yet, so this review tests only whether the spread of {score!b} has moved.",
        score=score.name,
    )
    tiles = [
        metrics.tile(metrics.PSI, population_shift(scope, score, scope.ranking).psi),
        metrics.tile(metrics.APPROVAL_RATE, standing(scope, score, scope.sample).approval_rate, score.decision(cutoff)),
    ]
    charts = _charts(analyses, "band_shares", "psi_contributions")
    blocks: list[Block] = [Paragraph(sentences(lead, to_decide(findings))), Figures(tiles), _areas(analyses), *charts]
    return Section("summary", tr("Summary"), [*blocks, *framing.opinion(report)])


def _charts(analyses: Sequence[Section], *ids: str) -> list[Chart]:
    return [block for section in analyses for block in section.blocks if isinstance(block, Chart) and block.id in ids]


def _summary(scope: Scope, report: Report, analyses: Sequence[Section], findings: Sequence[Finding]) -> Section:
    desk, measured, true_rate = (
        Desk(scope),
        scope.study.measure(scope.score, scope.sample),
        scope.study.population_bad_rate,
    )
    at, decision = desk.read(desk.cutoff).confusion, decision_tiles(desk, desk.priced)
    lead = sentences(
        ranks_risk(scope),
        tr(
            "With the rule “{decision}” it approves {approval:percent} of applicants and stops {recall:percent} of the "
            "bad ones.",
            decision=scope.score.decision(desk.cutoff),
            approval=at.approval_rate,
            recall=at.recall,
        ),
        tr("Every rate and sum is reweighted to a true bad rate of {rate!b:rate}.", rate=true_rate)
        if true_rate
        else None,
        to_decide(findings),
    )
    tiles = [
        metrics.tile(
            metrics.GINI, measured.gini.value, tr("95% interval ± {margin:ratio}", margin=measured.gini.margin)
        ),
        metrics.tile(metrics.KS, measured.ks.value, curves.ks_place(scope)),
        decision[0],
        decision[-1 if desk.priced else 1],
    ]
    charts = [curves.cap(scope, desk), curves.cost(desk) if desk.priced else curves.ks(scope, desk)]
    blocks = [Paragraph(lead), Figures(tiles), _areas(analyses), *charts, *framing.opinion(report)]
    return Section("summary", tr("Summary"), blocks)


def _areas(analyses: Sequence[Section]) -> Table:
    lines: list[rows.Cells] = []
    for section in analyses:
        if section.verdict:
            link = Link(section.id, section.title)
            status, evidence = section.verdict.badge, section.verdict.evidence
            lines.append({"area": section.title, "status": status, "evidence": evidence, "page": link})
        elif section.not_run and section.id not in _OPTIONAL:
            status, evidence = Badge(Status.GREY, tr("Not run")), section.not_run[0].reason
            lines.append({"area": section.title, "status": status, "evidence": evidence, "page": None})
    columns = [Column("area", tr("Area")), metrics.STATUS, Column("evidence", tr("Evidence"))]
    columns += [Column("page", tr("Page"), blank="")] if any(line["page"] for line in lines) else []
    return Table("areas", "", columns, lines)


def _decision(scope: Scope, report: Report, analyses: Sequence[Section], findings: Sequence[Finding]) -> Section:
    desk = Desk(scope)
    scenario_blocks = list(scenarios.blocks(scope, desk))
    compared = [block for block in scenario_blocks if isinstance(block, Paragraph)]
    charts = _charts(analyses, "trade_off", "cost_sensitivity")
    blocks: list[Block] = [
        Paragraph(
            sentences(
                tr("The rule is: {decision!b}.", decision=scope.score.decision(desk.cutoff)),
                rule_note(scope),
                costs_note(desk) if desk.priced else None,
            )
        ),
        Paragraph(per_ten_thousand(desk, desk.read(desk.cutoff), desk.priced), "callout"),
        *(replace(chart, wide=len(charts) == 1) for chart in charts),
        *compared[:1],
        *(block for block in scenario_blocks if isinstance(block, Table)),
    ]
    if open_ones := [finding for finding in findings if finding.needs_decision]:
        lines: list[rows.Cells] = [{"status": one.badge, "title": one.title} for one in open_ones[:_FINDINGS_ON_PAGE]]
        more = len(open_ones) - len(lines)
        note = tr("The full review has {more:count} more.", more=more) if more else ""
        columns = [metrics.STATUS, Column("title", tr("Finding"))]
        blocks += [
            Heading(tr("Open findings") if any(one.owner for one in open_ones) else tr("To decide")),
            Table("to_decide", "", columns, lines, note=note, header=False),
        ]
    return Section("decision", tr("The decision"), [*blocks, framing.signatures(report)])
