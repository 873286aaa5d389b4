"""How sure the lowest-cost cut-off is: against sampling, against the costs themselves, and against hindsight."""

import math
from collections.abc import Iterator
from dataclasses import replace

from riskeval_gui.analyses.parts import metrics, rows
from riskeval_gui.analyses.parts.wording import money, money_basis, on_sample
from riskeval_gui.analyses.strategy.tables import effect, money_columns
from riskeval_gui.core import cutoff as rules
from riskeval_gui.core.arrays import ratio
from riskeval_gui.core.bootstrap import REPORT_CELLS, resample_optimum
from riskeval_gui.document.blocks import Block, Column, Heading, Paragraph, Table
from riskeval_gui.document.chart import Axis, Chart, Series
from riskeval_gui.formats import exact
from riskeval_gui.i18n import Text, sentences, tr
from riskeval_gui.study.desk import Desk
from riskeval_gui.study.scope import Scope

MISS_FACTORS = (0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 4.0)


def blocks(scope: Scope, desk: Desk) -> Iterator[Block]:
    if not scope.reference(scope.score).has_both_classes:
        return
    yield Heading(tr("How sure is the lowest cost?"))
    yield from _intervals(scope, desk)
    columns = [
        Column("factor", tr("Cost of a bad")),
        Column("break_even", tr("Break-even PD"), "rate"),
        replace(metrics.CUTOFF, title=tr("Lowest cost at")),
        metrics.APPROVAL_RATE,
        metrics.RECALL,
        Column("excess", tr("Extra cost of keeping the cut-off"), "percent"),
    ]
    title = tr("If a bad costs more or less, on {where}", where=on_sample(desk.reference))
    yield Table("cost_sensitivity", title, columns, _sensitivity(scope, desk))
    if scope.study.samples:
        yield _hindsight(scope, desk)


def _intervals(scope: Scope, desk: Desk) -> Iterator[Block]:
    score, reference, resamples = scope.score, scope.reference(scope.score), scope.validation.resamples
    best, scale = scope.lowest_cost(score, desk.reference), scope.money_scale(reference)
    key = (score, desk.prices, resamples)
    drawn = scope.study.memo("optimum", key, lambda: resample_optimum(reference, desk.prices, resamples, REPORT_CELLS))
    near, at = rules.near_lowest_cost(reference, desk.prices), reference.at(best)

    def between(ends: tuple[float, float]) -> Text:
        return tr("{low} to {high}", low=score.cite(min(ends)), high=score.cite(max(ends)))

    yield Paragraph(
        sentences(
            tr(
                "On {where} the lowest cost is at {best!b}, and anything from {near!b} costs within 2% of it.",
                where=on_sample(desk.reference),
                best=score.cite(best),
                near=between(near),
            ),
            tr(
                "In 95% of resamples the best cut-off lay from {range}, and saved {low} to {high} {basis}.",
                range=between(drawn.cutoffs),
                low=money(drawn.savings[0] * scale, desk),
                high=money(drawn.savings[1] * scale, desk),
                basis=money_basis(desk),
            ),
            tr("Rejecting pays above a PD of {pd!b:rate}, the break-even PD.", pd=at.break_even(desk.prices)),
        )
    )
    line = effect(scope, score, desk.reference, best) | {"break_even": at.break_even(desk.prices)}
    line["near_low"], line["near_high"] = sorted(near)
    line["cutoff_low"], line["cutoff_high"] = sorted(drawn.cutoffs)
    line["saving_low"], line["saving_high"] = (saving * scale for saving in drawn.savings)
    columns = [
        metrics.CUTOFF,
        metrics.interval(Column("cutoff", "", "exact")),
        Column("near", tr("within 2% of lowest"), "exact", interval=("near_low", "near_high")),
        metrics.SAVING,
        metrics.interval(metrics.SAVING),
        Column("break_even", tr("Break-even PD"), "rate"),
    ]
    yield Table("optimum", tr("The lowest-cost cut-off"), columns, [line], appendix=True)


def _sensitivity(scope: Scope, desk: Desk) -> list[rows.Cells]:
    score, reference = scope.score, scope.reference(scope.score)
    varied = [
        replace(desk.prices, miss=desk.prices.miss * f, loss_rate=desk.prices.loss_rate * f) for f in MISS_FACTORS
    ]
    key = (score, desk.prices)
    optima = scope.study.memo("sensitivity", key, lambda: [rules.lowest_cost(reference, prices) for prices in varied])
    lines: list[rows.Cells] = []
    for factor, prices, best in zip(MISS_FACTORS, varied, optima, strict=True):
        at = reference.at(best)
        lines.append(
            {
                "factor": f"× {exact(factor)}",
                "break_even": at.break_even(prices),
                **rows.cutoff(score, best),
                "approval_rate": at.approval_rate,
                "recall": at.recall,
                "excess": ratio(reference.at(desk.cutoff).cost(prices), at.cost(prices)) - 1,
                "_cutoff": best,
                **({"_tone": "strong"} if factor == 1 else {}),
            }
        )
    return lines


def sensitivity_chart(scope: Scope, desk: Desk) -> Chart:
    lines = _sensitivity(scope, desk)
    approval, x = rows.column(lines, "approval_rate"), list(range(len(lines)))
    return Chart(
        "cost_sensitivity",
        tr("Sensitivity"),
        tr("If bads cost double, approve {share:share}", share=approval[MISS_FACTORS.index(2.0)]),
        Axis(tr("Cost of a bad, against the one given"), categories=[str(line["factor"]) for line in lines]),
        Axis(tr("At the lowest cost"), "percent", 0, 1),
        [
            Series(metrics.APPROVAL_RATE.title, x, approval, "primary", "trend"),
            Series(metrics.RECALL.title, x, rows.column(lines, "recall"), "bad", "trend"),
        ],
        help=tr("Costs are estimates. This shows how far the best cut-off moves if the cost of a bad is off."),
    )


def _hindsight(scope: Scope, desk: Desk) -> Table:
    score, lines = scope.score, []
    for sample in scope.study.samples:
        ranking, line = scope.study.ranking(score, sample), effect(scope, score, sample, desk.cutoff)
        best = scope.lowest_cost(score, sample) if ranking.rows else math.nan
        cost, lowest = (
            ranking.at(cutoff).cost(desk.prices) * scope.money_scale(ranking) for cutoff in (desk.cutoff, best)
        )
        lines.append(
            line | rows.cutoff(score, best, "best") | {"regret": cost - lowest, "excess": ratio(cost, lowest) - 1}
        )
    columns = [
        metrics.SAMPLE,
        metrics.ROWS,
        metrics.BADS,
        *money_columns(scope, desk, metrics.COST),
        Column("best_label", tr("Best in hindsight"), "exact"),
        *money_columns(scope, desk, Column("regret", tr("Extra cost"), "money")),
        Column("excess", tr("As a share"), "percent"),
    ]
    note = tr("Hindsight also fits a sample's noise, so a small extra cost is to be expected.")
    return Table("hindsight", tr("The chosen cut-off against hindsight"), columns, lines, note=note)
