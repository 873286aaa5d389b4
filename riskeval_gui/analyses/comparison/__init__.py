"""Whether a challenger beats the champion."""

import math

from riskeval_gui.analyses.comparison import swaps
from riskeval_gui.analyses.parts import curves, metrics, rows
from riskeval_gui.analyses.parts.pairs import pair
from riskeval_gui.analyses.parts.wording import on_sample
from riskeval_gui.core.inference import Estimate
from riskeval_gui.document.blocks import Badge, Block, Column, Paragraph, Status, Table
from riskeval_gui.document.chart import Axis, Chart, Series
from riskeval_gui.document.palette import series_colour
from riskeval_gui.document.structure import NotRun, Section, Verdict
from riskeval_gui.i18n import Text, Words, compose, sentences, tr
from riskeval_gui.study.scope import Scope
from riskeval_gui.study.score import Score
from riskeval_gui.study.study import Sample

DIFFERENCE = Column(
    "difference",
    tr("AUC difference"),
    "difference",
    tr("The challenger's AUC less the champion's, on the rows that have both. Above 0, the challenger ranks better."),
)


def section(scope: Scope) -> Section:
    title, (champion, *challengers) = tr("Comparison"), scope.study.scores
    if not challengers:
        return Section("comparison", title, not_run=[NotRun(title, tr("There is only one score"), "scores")])
    lines = [_line(scope, score, sample) for score, sample in rows.every(scope, challengers)]
    columns = [
        Column("score", tr("Challenger")),
        *([metrics.SAMPLE] if scope.study.samples else []),
        metrics.ROWS,
        metrics.BADS,
        DIFFERENCE,
        metrics.interval(DIFFERENCE),
        Column("z", "z", "factor", minor=True),
        metrics.P_VALUE,
        Column("result", tr("Result"), blank=""),
    ]
    caption = tr("Against {champion}, by the paired DeLong test", champion=champion.name)
    blocks: list[Block] = [
        *(Paragraph(_sentence(scope, score), "bullet" if len(challengers) > 1 else "body") for score in challengers),
        *_charts(scope),
        Table(
            "comparison", caption, columns, lines, note=tr("Each pair is compared on the rows that have both scores.")
        ),
    ]
    shown = challengers if scope.complete else [challengers[0] if scope.score is champion else scope.score]
    for place, score in enumerate(shown):
        blocks += swaps.blocks(scope, score, with_cross_table=place == 0)
    better = [score for score in challengers if _difference(scope, score, scope.sample).low > 0]
    status = Verdict(Badge(Status.PASS), tr("No challenger ranks significantly better"))
    if better:
        best = max(better, key=lambda score: _difference(scope, score, scope.sample).value)
        status = Verdict(
            Badge(Status.NOTE), tr("{score} ranks better than {champion}", score=best.name, champion=champion.name)
        )
    elif scope.ranking.bads < scope.limits.thin_bads:
        status = Verdict(Badge(Status.GREY), status.evidence)
    return Section("comparison", title, blocks, verdict=status)


def _difference(scope: Scope, score: Score, sample: Sample) -> Estimate:
    return pair(scope.study, score, sample).difference


def _result(difference: Estimate) -> Badge | None:
    if math.isnan(difference.se):
        return None
    if difference.low > 0:
        return Badge(Status.PASS, tr("better"))
    return Badge(Status.AMBER, tr("worse")) if difference.high < 0 else Badge(Status.GREY, tr("cannot be told apart"))


def _line(scope: Scope, score: Score, sample: Sample) -> rows.Cells:
    paired = pair(scope.study, score, sample)
    return {
        "score": score.name,
        "against": scope.study.scores[0].name,
        "sample": sample,
        **rows.counts(scope, paired.challenger),
        **rows.estimate("difference", paired.difference),
        "z": paired.difference.z(),
        "p": paired.difference.p,
        "result": _result(paired.difference),
    }


def _sentence(scope: Scope, score: Score) -> Text:
    difference = _difference(scope, score, scope.sample)
    names: dict[str, Words] = {
        "score": score.name,
        "champion": scope.study.scores[0].name,
        "where": on_sample(scope.sample),
    }
    if math.isnan(difference.se):
        return tr("{score!b} and {champion!b} share too few bads and goods on {where} to be compared.", **names)
    result = tr("{score!b} and {champion!b} cannot be told apart on {where}.", **names)
    if difference.low > 0:
        result = tr("{score!b} is better than {champion!b} on {where}.", **names)
    elif difference.high < 0:
        result = tr("{score!b} is worse than {champion!b} on {where}.", **names)
    size = tr(
        "The difference in AUC is {value:difference} (95% interval {low:difference} to {high:difference}).",
        value=difference.value,
        low=difference.low,
        high=difference.high,
    )
    return sentences(result, size, tr("It is a benchmark built here.") if score.data.built_here else None)


def _charts(scope: Scope) -> list[Chart]:
    study, roc, trade_off = scope.study, [], []
    for place, score in enumerate(study.scores):
        curve, auc = study.ranking(score, scope.sample).curve, study.measure(score, scope.sample).auc.value
        shown, colour = curve.approval_rate >= 0.02, series_colour(place)
        roc.append(Series(compose("{score} {auc:ratio}", score=score.name, auc=auc), curve.fpr, curve.recall, colour))
        trade_off.append(Series(score.name, curve.approval_rate[shown], curve.accepted_bad_rate[shown], colour))
    approval, bad_rate = (
        curves.share_axis(metrics.APPROVAL_RATE.title),
        Axis(metrics.ACCEPTED_BAD_RATE.title, "percent", 0),
    )
    higher, lower = tr("The higher curve ranks better"), tr("The lower curve builds the safer book")
    return [
        Chart("roc_compared", tr("ROC"), higher, curves.GOODS_REJECTED, curves.BADS_CAUGHT, [*roc, curves.DIAGONAL]),
        Chart("trade_off_compared", tr("Trade-off"), lower, approval, bad_rate, trade_off, legend="upper left"),
    ]
