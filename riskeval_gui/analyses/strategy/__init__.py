"""Where to cut, what it costs, and how sure that is."""

from riskeval_gui.analyses.parts import curves, metrics
from riskeval_gui.analyses.parts.checks import verdict
from riskeval_gui.analyses.parts.wording import costs_note, decision_tiles, on_sample, per_ten_thousand, rule_note
from riskeval_gui.analyses.strategy import certainty, checks, scenarios, tables
from riskeval_gui.document.blocks import Block, Figures, Paragraph
from riskeval_gui.document.chart import Axis, Chart, Series
from riskeval_gui.document.structure import NotRun, Section
from riskeval_gui.i18n import sentences, tr
from riskeval_gui.study.desk import Desk
from riskeval_gui.study.scope import Scope


def section(scope: Scope) -> Section:
    desk, money = Desk(scope), scope.shows_money and scope.ranking.has_both_classes
    reading, title = desk.read(desk.cutoff), tr("Cut-off and money") if scope.shows_money else tr("Cut-off")
    lead = sentences(
        tr("The rule is: {decision!b}.", decision=scope.score.decision(desk.cutoff)),
        rule_note(scope),
        tr("The figures below are for {where}.", where=on_sample(scope.sample)) if scope.study.samples else None,
        (costs_note(desk) if desk.priced else tr("The costs are examples until you set your own.")) if money else None,
    )
    blocks: list[Block] = [Paragraph(lead)]
    if scope.complete:  # in the window, the editor beside the page says the same and follows the drag
        blocks += [Figures(decision_tiles(desk, money)), Paragraph(per_ten_thousand(desk, reading, money), "callout")]
    blocks += [_trade_off(scope, desk), _rates(desk)]
    blocks += [curves.cost(desk), certainty.sensitivity_chart(scope, desk)] if money else []
    blocks += [tables.alternatives(scope, desk), *scenarios.blocks(scope, desk), *tables.by_sample(scope, desk)]
    blocks += [*tables.review_zone(scope, desk), *certainty.blocks(scope, desk)] if money else []
    if not scope.complete:
        return Section("strategy", title, blocks)
    findings = checks.findings(scope, desk)
    evidence = tr(
        "Approves {approval:percent} and stops {recall:percent} of the bads",
        approval=reading.confusion.approval_rate,
        recall=reading.confusion.recall,
    )
    status = verdict(findings, evidence, thin=scope.ranking.bads < scope.limits.thin_bads)
    skipped = [] if desk.priced else [NotRun(tr("Cost of the cut-off"), tr("No costs were given"), "costs")]
    what_if = tables.what_if(scope, desk) if scope.ranking.rows else None
    return Section("strategy", title, blocks, findings, status, skipped, what_if)


def _trade_off(scope: Scope, desk: Desk) -> Chart:
    series = []
    for sample, colour in curves.overlaid(scope):
        curve = scope.study.ranking(scope.score, sample).curve
        # The bad rate of the last few approvals is noise, and would set the scale.
        shown = curve.approval_rate >= min(0.02, desk.read(desk.cutoff).confusion.approval_rate)
        series.append(
            Series(curves.name_of(scope, sample), curve.approval_rate[shown], curve.accepted_bad_rate[shown], colour)
        )
    return Chart(
        "trade_off",
        tr("Trade-off"),
        tr("Approving everybody gives a bad rate of {rate:rate}", rate=scope.ranking.curve.bad_rate),
        curves.share_axis(metrics.APPROVAL_RATE.title),
        Axis(metrics.ACCEPTED_BAD_RATE.title, "percent", 0),
        series,
        cutoff=desk.mark("approval_rate", "accepted_bad_rate"),
        legend="upper left",
        help=metrics.ACCEPTED_BAD_RATE.help or "",
    )


def _rates(desk: Desk) -> Chart:
    cutoffs, x = curves.along_score(desk)
    curve = desk.ranking.along(cutoffs)
    shown = (metrics.RECALL, metrics.PRECISION, metrics.F1, metrics.ACCURACY)
    return Chart(
        "rates",
        tr("Rates"),
        tr("Accepting everybody is already {share:percent} accurate", share=curve.accuracy_accepting_all),
        desk.axis,
        curves.share_axis(""),
        [
            Series(rate.title, x, getattr(curve, rate.id), colour)
            for rate, colour in zip(shown, ("bad", "primary", "good", "reference"), strict=True)
        ],
        cutoff=desk.mark("position", *(rate.id for rate in shown)),
        legend="upper right" if desk.score.riskier else "upper left",
        help=metrics.ACCURACY.help or "",
    )
