"""The charts that carry the shared cut-off, and the tiles above them."""

import math

import numpy as np

from riskeval_gui.analyses.parts import metrics
from riskeval_gui.analyses.parts.wording import money_title, strength
from riskeval_gui.core.arrays import Floats
from riskeval_gui.core.cutoff import near_lowest_cost
from riskeval_gui.core.discrimination import riskiest
from riskeval_gui.document.blocks import Figures
from riskeval_gui.document.chart import Axis, Chart, Guide, Series
from riskeval_gui.i18n import Words, compose, tr
from riskeval_gui.study.desk import Desk
from riskeval_gui.study.scope import Scope, sample_name
from riskeval_gui.study.study import Sample

DIAGONAL = Series("", (0.0, 1.0), (0.0, 1.0), "guide", "dashed")


def share_axis(title: Words) -> Axis:
    return Axis(title, "percent", 0, 1)


BADS_CAUGHT = share_axis(tr("Bad customers caught"))
GOODS_REJECTED = share_axis(tr("Good customers rejected"))


def overlaid(scope: Scope) -> list[tuple[Sample, str]]:
    """The sample in focus, and the reference behind it, each with its colour."""
    reference = scope.study.reference
    return [(scope.sample, "primary"), *([] if reference == scope.sample else [(reference, "reference")])]


def name_of(scope: Scope, sample: Sample) -> Words:
    """A lone curve needs no legend."""
    return sample_name(sample) if len(overlaid(scope)) > 1 else ""


def ks_place(scope: Scope) -> Words:
    cutoff = scope.study.measure(scope.score, scope.sample).ks_cutoff
    return tr("at {cutoff}", cutoff=scope.score.write(cutoff)) if math.isfinite(cutoff) else ""


def tiles(scope: Scope) -> Figures:
    study, ranking = scope.study, scope.ranking
    own, reference = (study.measure(scope.score, sample) for sample in (scope.sample, study.reference))
    gini: Words = tr("95% interval ± {margin:ratio}", margin=own.gini.margin)
    if scope.sample != study.reference:
        gini = compose("{sample} {gini:ratio}", sample=sample_name(study.reference), gini=reference.gini.value)
    auc = tr("95% interval ± {margin:ratio}", margin=own.auc.margin)
    counts = tr("{bads:count} of {rows:count}", bads=ranking.bads, rows=ranking.rows)
    counts = tr("weighted; {bads:count} bad rows", bads=ranking.bads) if study.weighted else counts
    return Figures(
        [
            metrics.tile(metrics.AUC, own.auc.value, auc, strength(own.auc.value, ranking.bads, scope.limits)),
            metrics.tile(metrics.GINI, own.gini.value, gini),
            metrics.tile(metrics.KS, own.ks.value, ks_place(scope)),
            metrics.tile(metrics.BAD_RATE, ranking.corners.bad_rate, counts, style="percent"),
        ]
    )


def roc(scope: Scope, desk: Desk) -> Chart:
    series = []
    for sample, colour in overlaid(scope):
        curve, auc = scope.study.ranking(scope.score, sample).curve, scope.study.measure(scope.score, sample).auc
        name = compose("{sample} {auc:ratio}", sample=sample_name(sample), auc=auc.value)
        series.append(Series(name, curve.fpr, curve.recall, colour))
    return Chart(
        "roc",
        tr("ROC"),
        tr("Bads caught against goods lost"),
        GOODS_REJECTED,
        BADS_CAUGHT,
        [*series, DIAGONAL],
        cutoff=desk.mark("fpr", "recall"),
        help=tr("Each point is one cut-off. The nearer the curve runs to the top left, the better the score ranks."),
    )


def cap(scope: Scope, desk: Desk) -> Chart:
    series = []
    for sample, colour in overlaid(scope):
        curve = scope.study.ranking(scope.score, sample).curve
        series.append(Series(name_of(scope, sample), curve.rejection_rate, curve.recall, colour))
    perfect = Series("", (0.0, scope.ranking.curve.bad_rate, 1.0), (0.0, 1.0, 1.0), "guide", "dashed")
    # On screen the cut-off moves under the title, so there the title speaks of a fixed share.
    rejected = desk.read(desk.cutoff).confusion.rejection_rate
    top = rejected if scope.complete and 0 < rejected < 1 else 0.2
    return Chart(
        "cap",
        tr("CAP"),
        tr(
            "The riskiest {top:share} hold {share:share} of the bads",
            top=top,
            share=riskiest(scope.ranking, top).recall,
        ),
        share_axis(tr("All customers, riskiest first")),
        BADS_CAUGHT,
        [*series, perfect, DIAGONAL],
        cutoff=desk.mark("rejection_rate", "recall"),
        help=tr(
            "How many of the bads you catch by rejecting the riskiest customers first. The dashed lines are a random "
            "and a perfect score."
        ),
    )


def along_score(desk: Desk, *extra: float) -> tuple[Floats, Floats]:
    """The cut-offs that a chart on the score axis draws, lowest first, and their positions."""
    cutoffs, axis = np.unique(np.append(desk.ranking.curve_cutoffs, extra)), desk.axis
    positions = desk.positions(cutoffs)
    # Of the cut-offs beyond either end of the axis, only the nearest is drawn.
    first = max(int(positions.searchsorted(axis.low or 0.0, "right")) - 1, 0)
    last = int(positions.searchsorted(axis.high or 0.0)) + 1
    return cutoffs[first:last], positions[first:last]


def ks(scope: Scope, desk: Desk) -> Chart:
    measured = scope.study.measure(scope.score, scope.sample)
    best = desk.read(desk.cutoff if math.isnan(measured.ks_cutoff) else measured.ks_cutoff)
    cutoffs, x = along_score(desk, best.cutoff)
    curve = desk.ranking.along(cutoffs)
    gap = Series("", (best.position, best.position), (best.confusion.fpr, best.confusion.recall), "ink", "dotted")
    return Chart(
        "ks",
        tr("KS"),
        tr("The widest gap is {ks:ratio}", ks=measured.ks.value),
        desk.axis,
        share_axis(tr("Share rejected")),
        [Series(tr("Bad"), x, curve.recall, "bad"), Series(tr("Good"), x, curve.fpr, "good"), gap],
        cutoff=desk.mark("position", "recall", "fpr"),
        legend="upper right" if scope.score.riskier else "upper left",
        help=metrics.KS.help or "",
    )


def cost(desk: Desk) -> Chart:
    cutoffs, x = along_score(desk, desk.best)
    costs = desk.ranking.along(cutoffs).cost(desk.prices) * desk.scale
    near = [end for cutoff in near_lowest_cost(desk.ranking, desk.prices) for end in desk.ranking.same_split(cutoff)]
    low, high = desk.positions(np.array([min(near), max(near)]))
    best = desk.score.write(desk.best)
    title = tr("Lowest at {cutoff}", cutoff=best) if isinstance(best, str) else tr("Lowest if you {do}", do=best)
    return Chart(
        "cost",
        tr("Cost"),
        title if desk.priced else tr("{title} (example costs)", title=title),
        desk.axis,
        Axis(money_title(metrics.COST.title, desk), "compact"),
        [Series("", x, costs)],
        [Guide("x", float(low), float(high), tr("within 2% of lowest"), "near_best")],
        cutoff=desk.mark("position", "cost"),
        legend="upper right" if costs[0] > costs[-1] else "upper left",
        help=metrics.COST.help or "",
    )
