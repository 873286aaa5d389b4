"""Findings about the cut-off."""

import math

from riskeval_gui.analyses.parts.checks import Case, alarm, present
from riskeval_gui.analyses.parts.wording import on_sample
from riskeval_gui.core.arrays import ratio
from riskeval_gui.core.cutoff import extra_cost
from riskeval_gui.document.blocks import Finding
from riskeval_gui.i18n import tr
from riskeval_gui.study.desk import Desk
from riskeval_gui.study.scope import Scope, sample_name

SEARCHED = 10
"""The best cut-off is the best of many, which makes its lead look surer than it is; it counts as so many tests."""


def findings(scope: Scope, desk: Desk) -> list[Finding]:
    return present([_accuracy_trap(desk), _costly(scope, desk), _unreachable(desk)])


def _accuracy_trap(desk: Desk) -> Finding | None:
    reading = desk.read(desk.cutoff)
    at = reading.confusion
    if not (0.9 < at.accuracy <= at.accuracy_accepting_all + 1e-12 and at.recall < 0.5):
        return None
    return Finding(
        "accuracy_trap",
        "note" if desk.rule.kind != "fixed" or (desk.priced and reading.saving > 0) else "amber",
        tr("The high accuracy is misleading"),
        tr(
            "Accuracy is {accuracy:percent}, but accepting everybody gives {baseline:percent}. The cut-off stops "
            "{recall:percent} of the bads.",
            accuracy=at.accuracy,
            baseline=at.accuracy_accepting_all,
            recall=at.recall,
        ),
        tr("When bads are rare, a model can be right most of the time and still stop hardly any of them."),
        tr("Judge the cut-off by its cost and by the bads that it catches."),
    )


def _costly(scope: Scope, desk: Desk) -> Finding | None:
    if not desk.priced:
        return None
    score, limits, cases = scope.score, scope.limits, []
    for sample in dict.fromkeys((scope.sample, desk.reference)):
        ranking, best = scope.study.ranking(score, sample), scope.lowest_cost(score, sample)
        extra = extra_cost(ranking, desk.prices, desk.cutoff, best)
        excess = ratio(extra.value, ranking.at(best).cost(desk.prices))
        seen = tr(
            "On {where}, the cut-off of {cutoff} costs {excess:share} more than {best} would.",
            where=on_sample(sample),
            cutoff=score.cite(desk.cutoff),
            excess=excess,
            best=score.cite(best),
        )
        cases.append(
            Case(math.inf if math.isnan(excess) and extra.value else excess, extra.p_above(), sample_name(sample), seen)
        )
    if not (
        raised := alarm(cases, limits.cost_amber, limits.cost_red, limits, tests=SEARCHED * len(cases), doubts=True)
    ):
        return None
    return raised.finding(
        "costly_cutoff",
        tr("The cut-off costs more than the best one"),
        tr("At the costs given, the difference is money lost on every batch of applicants."),
        tr("Move the cut-off towards the lowest cost, or record the business reason for keeping it."),
    )


def _unreachable(desk: Desk) -> Finding | None:
    if desk.cutoff != desk.ranking.reject_everybody or desk.rule.kind != "bad-rate":
        return None
    return Finding(
        "unreachable_target",
        "amber",
        tr("The target bad rate cannot be reached"),
        tr("No cut-off gives the accepted a bad rate of {target:rate} or less.", target=desk.rule.value),
        tr("To keep within the target, this review rejects everybody."),
        tr("Choose a higher target. The cut-off section gives the lowest that can be reached."),
    )
