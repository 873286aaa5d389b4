"""What the cut-off does on each sample, and what other cut-offs would do."""

from collections.abc import Iterator
from dataclasses import replace

from riskeval_gui.analyses.parts import metrics, rows
from riskeval_gui.analyses.parts.wording import money, money_title, net, on_sample
from riskeval_gui.core import cutoff as rules
from riskeval_gui.document.blocks import Block, Column, Heading, Paragraph, Table
from riskeval_gui.document.live import Option, WhatIf
from riskeval_gui.i18n import Text, listed, sentences, tr
from riskeval_gui.settings.strategy import CutoffRule
from riskeval_gui.study.desk import Desk
from riskeval_gui.study.scope import Scope
from riskeval_gui.study.score import Score
from riskeval_gui.study.study import Sample

APPROVAL_STEPS = (1.0, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7, 0.6, 0.5, 0.4, 0.3)
MATRIX = [
    Column("tp", tr("Bad, rejected"), "count"),
    Column("fn", tr("Bad, accepted"), "count"),
    Column("fp", tr("Good, rejected"), "count"),
    Column("tn", tr("Good, accepted"), "count"),
]
_RATES = (
    *("tp", "fp", "fn", "tn", "approval_rate", "accepted_bad_rate", "recall", "fpr", "precision", "f1"),
    *("accuracy", "accuracy_accepting_all"),
)


def effect(scope: Scope, score: Score, sample: Sample, cutoff: float) -> rows.Cells:
    ranking = scope.study.ranking(score, sample)
    at, scale = ranking.at(cutoff), scope.money_scale(ranking)
    cells = {
        "score": score.name,
        "sample": sample,
        "rows": ranking.rows,
        "bads": ranking.bads,
        **rows.cutoff(score, cutoff),
    }
    cells |= {name: getattr(at, name) for name in _RATES}
    if not scope.shows_money or not ranking.rows:
        return cells | {"cost": None, "saving": None}
    return cells | {"cost": at.cost(scope.prices) * scale, "saving": at.saving(scope.prices) * scale}


def money_columns(scope: Scope, desk: Desk, *columns: Column) -> list[Column]:
    return [replace(column, title=money_title(column.title, desk)) for column in columns] if scope.shows_money else []


def alternatives(scope: Scope, desk: Desk) -> Table:
    score, ranking = scope.score, scope.ranking
    named = [(desk.cutoff, tr("chosen")), (scope.cutoff(score, CutoffRule("ks")), tr("best KS"))]
    named += [(scope.cutoff(score, CutoffRule("cost")), tr("lowest cost"))] if scope.shows_money else []
    splits: dict[float, tuple[float, list[Text]]] = {}
    for cutoff, name in named:
        splits.setdefault(ranking.tidy(cutoff), (cutoff, []))[1].append(name)
    for share in APPROVAL_STEPS if ranking.rows else ():
        cutoff = desk.cutoff_at("approval_rate", share - 0.002, share + 0.002)
        splits.setdefault(ranking.tidy(cutoff), (cutoff, []))
    lines: list[rows.Cells] = []
    for cutoff, names in sorted(splits.values(), key=lambda split: split[0], reverse=score.riskier):
        line: rows.Cells = {**effect(scope, score, scope.sample, cutoff), "note": listed(names), "_cutoff": cutoff}
        lines.append({**line, "_tone": "strong"} if cutoff == desk.cutoff else line)
    rates = [metrics.APPROVAL_RATE, metrics.ACCEPTED_BAD_RATE, metrics.RECALL, metrics.FPR, metrics.PRECISION]
    columns = [metrics.CUTOFF, *rates, *money_columns(scope, desk, metrics.COST, metrics.SAVING), Column("note", "")]
    note = sentences(
        tr("Out of {rows:count} rows with {bads:count} bads.", rows=ranking.rows, bads=ranking.bads),
        tr("The named cut-offs were chosen on {where}.", where=on_sample(desk.reference))
        if scope.study.samples
        else None,
        None if scope.complete else tr("Click a row to move the cut-off there."),
    )
    return Table("strategy", tr("Other cut-offs on {where}", where=on_sample(scope.sample)), columns, lines, note=note)


def by_sample(scope: Scope, desk: Desk) -> Iterator[Table]:
    lines = [effect(scope, score, sample, scope.cutoff(score)) for score, sample in rows.every(scope)]
    columns = [*rows.keys(scope), metrics.CUTOFF, *MATRIX, *money_columns(scope, desk, metrics.COST, metrics.SAVING)]
    note = tr("The counts are weighted.") if scope.study.weighted else ""
    yield Table("cutoff", tr("Decisions at the cut-off"), columns, lines, note=note)
    rates = [
        metrics.APPROVAL_RATE,
        metrics.ACCEPTED_BAD_RATE,
        metrics.RECALL,
        metrics.PRECISION,
        metrics.F1,
        metrics.ACCURACY,
    ]
    columns = [*rows.keys(scope), *rates, Column("accuracy_accepting_all", tr("Accuracy accepting all"), "percent")]
    yield Table("cutoff_rates", tr("Rates at the cut-off"), columns, lines)


def review_zone(scope: Scope, desk: Desk) -> Iterator[Block]:
    review, score = scope.strategy.review, scope.score
    if review is None:
        return
    end = scope.review_end(score, review)
    lines: dict[Sample, rows.Cells] = {}
    for sample in scope.study.all_samples:
        ranking = scope.study.ranking(score, sample)
        zone = rules.review_zone(ranking, desk.prices, desk.cutoff, end, review.cost, review.catch_rate)
        scale, at = scope.money_scale(ranking), ranking.at(desk.cutoff)
        lines[sample] = {
            **rows.start(scope, score, sample),
            **rows.cutoff(score, end, "review_end"),
            "accepted": at.approval_rate - zone.share,
            "reviewed": zone.share,
            "rejected": at.rejection_rate,
            "caught": zone.caught,
            "fees": zone.fees * scale,
            "saving": zone.saving * scale,
            "cost": (at.cost(desk.prices) - zone.saving) * scale,
        }
    share, saving = (rows.column([lines[scope.sample]], name)[0] for name in ("reviewed", "saving"))
    work = tr(
        "A person reviews the applicants between {end!b} and the cut-off, which is {share!b:percent} of them, at {fee} "
        "each, and catches {catch:share} of the bads.",
        end=score.cite(end),
        share=share,
        fee=money(review.cost, desk),
        catch=review.catch_rate,
    )
    lead = sentences(work, net(saving, desk))
    if not share > 0:
        lead = (
            tr("No manual review pays at these costs.")
            if review.cutoff is None
            else tr("The review zone is empty: its end must lie on the safe side of the cut-off.")
        )
    over = tr("That is more than the capacity of {capacity:percent}.", capacity=review.capacity)
    yield Heading(tr("Manual review"))
    yield Paragraph(sentences(lead, over if share > review.capacity + 1e-9 else None))
    shares = (("accepted", tr("Accepted outright")), ("reviewed", tr("Reviewed")), ("rejected", tr("Rejected")))
    sums = (Column("fees", tr("Review fees"), "money"), Column("saving", tr("Saved by review"), "money"), metrics.COST)
    columns = [metrics.SAMPLE, *(Column(key, title, "percent") for key, title in shares)]
    columns += [Column("caught", tr("Bads caught in review"), "count"), *money_columns(scope, desk, *sums)]
    yield Table("manual_review", tr("Accept, review or reject"), columns, list(lines.values()))


def what_if(scope: Scope, desk: Desk) -> WhatIf:
    score, ranking = scope.score, scope.ranking
    steps = [desk.cutoff_at("approval_rate", step / 100 - 0.002, step / 100 + 0.002) for step in range(1, 100)]
    pinned = [scenario.cutoff for scenario in scope.strategy.scenarios if scope.study.score(scenario.score) is score]
    wanted = [*steps, ranking.reject_nobody, ranking.reject_everybody, desk.best, *pinned, desk.cutoff]
    cutoffs = sorted({ranking.tidy(cutoff): cutoff for cutoff in wanted}.values(), reverse=score.riskier)
    options = []
    for reading in map(desk.read, cutoffs):
        at = reading.confusion
        options.append(
            Option(
                score.write(reading.cutoff), at.tp, at.fp, at.fn, at.tn, at.missed_amount, at.lost_amount, reading.cost
            )
        )
    rule = (
        tr("A score at or above the cut-off is rejected.")
        if score.riskier
        else tr("A score below the cut-off is rejected.")
    )
    about = sentences(tr("{score} on {where}.", score=score.name, where=on_sample(scope.sample)), rule)
    strategy, has_amounts = scope.strategy, scope.study.portfolio.amount is not None
    costs, reviewed = scope.costs, cutoffs.index(desk.cutoff)
    return WhatIf(about, options, reviewed, costs, desk.priced, has_amounts, strategy.currency, strategy.monthly_volume)
