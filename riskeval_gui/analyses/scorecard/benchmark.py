"""The benchmarks built from the features: how they fare, what they use, and the points."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from riskeval_gui.analyses.parts import bins, metrics, rows
from riskeval_gui.analyses.parts.pairs import pair
from riskeval_gui.analyses.parts.wording import on_sample
from riskeval_gui.core.card import Points
from riskeval_gui.core.discrimination import measure
from riskeval_gui.core.ranking import Ranking
from riskeval_gui.document.blocks import Badge, Block, Column, Paragraph, Status, Table
from riskeval_gui.i18n import Text, sentences, tr
from riskeval_gui.study.benchmark import Benchmarks, Choice, Fit
from riskeval_gui.study.scope import Scope
from riskeval_gui.study.score import Score
from riskeval_gui.study.study import Sample

LISTED_CATEGORIES = 30
COEFFICIENT = Column(
    "coefficient",
    tr("Coefficient"),
    "ratio",
    tr(
        "How much the feature's WOE counts in the model: about 1 if no other feature says the same. Below 0 the sign "
        "is wrong, and the safer bins get fewer points."
    ),
)


def blocks(scope: Scope, made: Benchmarks) -> Iterator[Block]:
    if made.scores:
        yield Paragraph(sentences(_how(scope, made), *(_result(scope, made, data.name) for data in made.scores)))
        yield _performance(scope, made)
    if made.obstacle:
        yield Paragraph(made.obstacle, "callout")
    if made.fit and (made.points or not scope.complete):
        yield from _selection(scope, made, made.fit)
    if made.fit and made.points:
        yield _points(made.fit, made.points)


def _judged_on(scope: Scope, made: Benchmarks) -> Sample:
    if made.ground.partial:
        return made.ground.sample
    score = scope.study.score(made.scores[0].name)
    return next(s for s in reversed(scope.study.samples) if scope.study.ranking(score, s).has_both_classes)


def _how(scope: Scope, made: Benchmarks) -> Text:
    totals, hold_out = made.ground.totals, scope.scorecard.hold_out
    counts = {"rows": float(totals.known.records[0]), "bads": float(totals.bad.records[0])}
    if not made.ground.partial:
        return tr(
            "The benchmark was built here, from the features, on {where} only ({rows:count} rows, {bads:count} bad).",
            where=on_sample(made.ground.sample),
            **counts,
        )
    return sentences(
        tr(
            "The benchmark was built here, from the features, on {rows:count} rows ({bads:count} bad). No other sample "
            "has outcomes, so a random {share:share} (seed {seed}) was held out, and all its figures come from those "
            "rows.",
            share=hold_out.share,
            seed=hold_out.seed,
            **counts,
        ),
        tr("Rows that stand for many records were held out whole, which can distort the result.")
        if scope.study.portfolio.count is not None
        else None,
    )


def _result(scope: Scope, made: Benchmarks, name: str) -> Text | None:
    study, sample = scope.study, _judged_on(scope, made)
    score, champion = study.score(name), study.scores[0]
    where = tr("the held-out rows") if made.ground.partial else on_sample(sample)
    if math.isnan(gini := study.measure(score, sample).gini.value):
        return None
    paired = None if champion is score else pair(study, score, sample)
    if not paired or math.isnan(paired.difference.se):
        return tr("On {where}, {score!b} reaches a Gini of {gini!b:ratio}.", where=where, score=name, gini=gini)
    figures = tr(
        "On {where}, {score!b} reaches a Gini of {gini!b:ratio}, against {other:ratio} for {champion}.",
        where=where,
        score=name,
        gini=measure(paired.challenger).gini.value,
        other=measure(paired.champion).gini.value,
        champion=champion.name,
    )
    if paired.difference.low > 0:
        return sentences(
            figures, tr("So the features hold signal that {champion} leaves unused.", champion=champion.name)
        )
    return sentences(figures, None if paired.difference.high < 0 else tr("The difference is no more than chance."))


def _performance(scope: Scope, made: Benchmarks) -> Table:
    study, champion, lines = scope.study, scope.study.scores[0], []
    samples = [made.ground.sample] if made.ground.partial else study.samples

    def line(score: Score, sample: Sample, ranking: Ranking, role: Text) -> rows.Cells:
        measured = measure(ranking)
        figures = rows.estimate("auc", measured.auc) | rows.estimate("gini", measured.gini) | {"ks": measured.ks.value}
        return {"score": score.name, "sample": sample, "role": role} | rows.counts(scope, ranking) | figures

    for sample in samples:
        scores = [study.score(data.name) for data in made.scores]
        fitted = sample == made.ground.sample and not made.ground.partial
        role = tr("fitted here") if fitted else tr("held out") if made.ground.partial else tr("not seen in fitting")
        lines += [line(score, sample, study.ranking(score, sample), role) for score in scores]
        if not champion.data.built_here:
            lines.append(line(champion, sample, pair(study, scores[0], sample).champion, tr("under review")))
    figures = [metrics.AUC, metrics.GINI, metrics.interval(metrics.GINI), metrics.minor(metrics.KS)]
    keys = [*([metrics.SAMPLE] if study.samples else []), metrics.SCORE, Column("role", tr("Remark"))]
    note = "" if made.ground.partial else tr("A benchmark looks better on the rows that it was fitted on than it is.")
    return Table(
        "benchmark",
        tr("The benchmark's discrimination"),
        [*keys, metrics.ROWS, metrics.BADS, *figures],
        lines,
        note=note,
    )


def _reason(scope: Scope, choice: Choice) -> Text:
    selection = scope.scorecard.selection
    return {
        "chosen": tr("Chosen by the rules"),
        "kept": tr("Put in by hand"),
        "dropped": tr("Taken out by hand"),
        "weak": tr("IV under {limit}", limit=selection.min_iv) if choice.feature.evidence.iv else tr("No signal"),
        "leaky": tr("Suspected leakage: AUC {auc:ratio}", auc=choice.feature.auc.value),
        "correlated": tr("Correlated with {rival} ({r:factor})", rival=choice.rival, r=choice.correlation),
        "wrong_sign": tr("Its coefficient had the wrong sign"),
        "full": tr("Beyond the strongest {most:count}", most=selection.most_features),
    }[choice.reason]


def _selection(scope: Scope, made: Benchmarks, fit: Fit) -> Iterator[Block]:
    slopes = dict(zip(fit.used, fit.regression.slopes, strict=True)) if fit.regression else {}
    ranges = dict(zip(fit.used, (int(np.ptp(p)) for p in made.points.by_bin), strict=True)) if made.points else {}
    lines: list[rows.Cells] = []
    for choice in sorted(fit.choices, key=lambda choice: not choice.used):
        one = choice.feature
        line: rows.Cells = {
            "feature": one.name,
            "used": choice.used,
            "iv": one.evidence.iv,
            "reason": _reason(scope, choice),
        }
        if slope := slopes.get(one):
            status = Badge(Status.AMBER, tr("Wrong sign")) if slope.value < 0 else None
            line |= rows.estimate("coefficient", slope) | {
                "p": slope.p,
                "point_range": ranges.get(one),
                "status": status,
            }
        lines.append(line | ({} if choice.used else {"_tone": "muted"}))
    reason = Column("reason", tr("Reason"))
    spread = Column("point_range", tr("Points at stake"), "count", tr("The feature's highest points less its lowest."))
    figures = [COEFFICIENT, metrics.interval(COEFFICIENT), metrics.P_VALUE, spread]
    status_column = [metrics.STATUS] if any(line.get("status") for line in lines) else []
    note: Text | str = ""
    if fit.regression:
        note = tr(
            "ln(odds of good) = {intercept:fine} + Σ coefficient × WOE. The p-values are optimistic, since the bins "
            "were cut on the same rows.",
            intercept=fit.regression.intercept.value,
        )
    if not scope.complete:
        columns = [bins.FEATURE, bins.IV, *(replace(column, blank="") for column in figures), *status_column, reason]
        yield Table("benchmark_features", tr("Features and coefficients"), columns, lines, note=note)
        return
    used, left_out = lines[: len(fit.used)], lines[len(fit.used) :]
    by_hand = [reason] if scope.scorecard.selection.kept else []
    yield Table(
        "coefficients", tr("Coefficients"), [bins.FEATURE, bins.IV, *figures, *status_column, *by_hand], used, note=note
    )
    table = Table(
        "benchmark_left_out",
        tr("Features left out of the scorecard"),
        [bins.FEATURE, bins.IV, reason],
        [line | {"_tone": None} for line in left_out],
    )
    yield from bins.shortened(scope, table)


def _points(fit: Fit, points: Points) -> Table:
    lines: list[rows.Cells] = []
    for one, by_bin in zip(fit.used, points.by_bin, strict=True):
        places = [place for place, count in enumerate(one.tally.known.records) if count or place < one.ordinary]
        for place, line in zip(places, bins.bin_lines(one, one.tally, one.evidence, places), strict=True):
            lines.append(
                line | {"name": one.name, "bin": one.spelt_out(place, LISTED_CATEGORIES), "points": by_bin[place]}
            )
    base: rows.Cells = dict.fromkeys(("feature", "name", "bin", "rows", "bads", "bad_rate", "woe"))
    lines.insert(0, base | {"name": tr("Base points"), "points": points.base, "_tone": "strong"})
    observed = [
        replace(column, blank="") for column in (bins.BIN, metrics.ROWS, metrics.BADS, metrics.BAD_RATE, bins.WOE)
    ]
    note = tr(
        "An applicant's score is the base points plus the points of one bin of each feature. A blank, a special value "
        "or a category that did not occur in fitting gets 0. The counts are of the rows that the card was fitted on."
    )
    columns = [replace(bins.FEATURE, id="name"), *observed, Column("points", tr("Points"), "count")]
    return Table("points", tr("Points table"), columns, lines, note=note, sheet=tr("Points table"))
