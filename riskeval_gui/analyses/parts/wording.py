"""Sentences about a score and a cut-off that the window and the reports say alike."""

import math
from dataclasses import replace

from riskeval_gui.analyses.parts import metrics
from riskeval_gui.core import cutoff as rules
from riskeval_gui.core.ranking import Ranking
from riskeval_gui.document.blocks import Badge, Figure, Status
from riskeval_gui.i18n import Text, Words, compose, sentences, tr
from riskeval_gui.settings.validation import Limits
from riskeval_gui.study.desk import Desk, Reading
from riskeval_gui.study.ledger import ledger
from riskeval_gui.study.scope import Scope, sample_name
from riskeval_gui.study.score import Score
from riskeval_gui.study.study import Sample

PER = 10_000


def strength(auc: float, bads: float, limits: Limits) -> Badge | None:
    """The usual word for an AUC."""
    if math.isnan(auc):
        return None
    if bads < limits.thin_bads:
        return Badge(Status.GREY)
    steps = (
        (0.5, Badge(Status.RED, tr("Backwards"))),
        (0.6, Badge(Status.RED, tr("Poor"))),
        (0.7, Badge(Status.AMBER, tr("Weak"))),
        (0.8, Badge(Status.PASS, tr("Adequate"))),
        (math.nextafter(0.9, 1), Badge(Status.PASS, tr("Strong"))),
    )
    return next((badge for limit, badge in steps if auc < limit), Badge(Status.AMBER, tr("Suspiciously high")))


def on_sample(sample: Sample) -> Text:
    """Where a figure was measured, to follow the word "on"."""
    if sample is None:
        return tr("all rows")
    return tr("the {sample} sample", sample=sample) if sample[:1].isalpha() else tr("sample {sample}", sample=sample)


def why_undefined(ranking: Ranking) -> Text | None:
    if not ranking.rows:
        return tr("A dash: there are no rows with both a score and an outcome.")
    if not ranking.has_both_classes:
        return tr("A dash: the rows are all good or all bad, so there is nothing to rank.")
    if min(ranking.bads, ranking.rows - ranking.bads) < 2:
        return tr("A dash: an interval needs at least two bads and two goods.")
    return None


def money(amount: float, desk: Desk) -> Text:
    return compose("{amount:money} {unit}" if desk.currency else "{amount:money}", amount=amount, unit=desk.currency)


def money_title(title: Words, desk: Desk) -> Words:
    """A heading for money, with its currency and whether it is per month."""
    title = tr("{title} per month", title=title) if desk.monthly else title
    return tr("{title} ({unit})", title=title, unit=desk.currency) if desk.currency else title


def money_basis(desk: Desk) -> Text:
    return tr("a month") if desk.monthly else tr("on this sample")


def net(gain: float, desk: Desk) -> Text:
    amount, basis = money(abs(gain), desk), money_basis(desk)
    if gain < 0:
        return tr("The net loss is {amount!b} {basis}.", amount=amount, basis=basis)
    return tr("The net gain is {amount!b} {basis}.", amount=amount, basis=basis)


def costs_note(desk: Desk) -> Text:
    """What each mistake is taken to cost."""

    def cost(flat: float, share: float) -> Text:
        if not share:
            return money(flat, desk)
        part = tr("{share:rate} of the amount", share=share)
        return tr("{flat} plus {part}", flat=money(flat, desk), part=part) if flat else part

    return tr(
        "Accepting a bad customer is taken to cost {miss!b}, and rejecting a good one {false_alarm!b}.",
        miss=cost(desk.prices.miss, desk.prices.loss_rate),
        false_alarm=cost(desk.prices.false_alarm, desk.prices.margin),
    )


def per_ten_thousand(desk: Desk, reading: Reading, with_money: bool = True) -> Text:
    at = reading.confusion
    if not at.total:
        return tr("This sample has no outcomes yet, so the effect of a cut-off cannot be measured on it.")
    stopped, lost, bads = (round(PER * part / at.total) for part in (at.tp, at.fp, at.bads))
    effect = tr(
        "Of every 10,000 applicants you reject {rejected!b:count}. That stops {stopped!b:count} of {bads:count} bad "
        "customers and turns away {lost!b:count} good ones.",
        rejected=stopped + lost,
        stopped=stopped,
        bads=bads,
        lost=lost,
    )
    if not with_money:
        return effect
    if reading.regret <= 1e-9 * reading.cost:
        return sentences(effect, tr("No cut-off costs less on this sample."))
    gain = {"cutoff": desk.score.cite(desk.best), "more": money(reading.regret, desk), "basis": money_basis(desk)}
    if desk.rule.kind == "cost" and reading.cutoff == desk.cutoff:
        return sentences(effect, tr("With hindsight, {cutoff} would have saved {more} more {basis}.", **gain))
    return sentences(effect, tr("Moving to {cutoff} would save {more} more {basis}.", **gain))


def rule_note(scope: Scope) -> Text:
    """How the cut-off of the score in focus was chosen, and what can be reached if the target cannot."""
    rule, score = scope.rule, scope.score
    where = on_sample(scope.study.reference_of(score))
    if rule.kind == "fixed":
        owner = scope.study.score(rule.score)
        if scope.baseline and (kept := scope.frozen(score)) and kept.cutoff == scope.cutoff(score):
            return tr("The cut-off is kept from the review of {date}.", date=scope.baseline.date)
        if owner is score:
            return tr("The cut-off was set by hand.")
        return tr("The cut-off approves as many as that of {score} on {where}.", score=owner.name, where=where)
    reference = scope.reference(score)
    if rule.kind == "bad-rate" and scope.cutoff(score) == reference.reject_everybody:
        best = reference.at(rules.lowest_bad_rate(reference))
        return tr(
            "No cut-off brings the bad rate of the accepted down to {target:rate} on {where}, so everybody is "
            "rejected. "
            "The lowest that can be reached is {rate:rate}, approving {approval:percent}.",
            target=rule.value,
            where=where,
            rate=best.accepted_bad_rate,
            approval=best.approval_rate,
        )
    aim = {
        "ks": tr("the best KS"),
        "cost": tr("the lowest cost") if scope.strategy.costs else tr("the lowest cost at example costs"),
        "approve": tr("approving at least {target:percent}", target=rule.value),
        "recall": tr("catching at least {target:percent} of the bads", target=rule.value),
        "fpr": tr("rejecting at most {target:percent} of the goods", target=rule.value),
        "bad-rate": tr("a bad rate of at most {target:rate} among the accepted", target=rule.value),
    }[rule.kind]
    at = reference.at(scope.cutoff(score))
    reached = {"approve": at.approval_rate, "recall": at.recall, "fpr": at.fpr}.get(rule.kind, rule.value)
    tied = tr("Scores are tied there, so the nearest it can come is {reached:percent}.", reached=reached)
    chosen = tr("The cut-off was chosen on {where}, for {aim}.", where=where, aim=aim)
    lapsed = tr(
        "The cut-off set on {score} no longer applies, as that is no longer a score.", score=scope.strategy.rule.score
    )
    return sentences(lapsed if scope.lapsed else None, chosen, tied if abs(reached - rule.value) > 0.005 else None)


def status_line(scope: Scope) -> Text:
    """What is being measured, for the foot of the window."""
    entry, portfolio = ledger(scope.study, scope.score), scope.study.portfolio
    if not entry.used.rows:
        return tr("{rows:count} rows have a score, and no outcome yet", rows=scope.ranking.unknown.total_records)
    fitted = entry.line("fitted")
    left = entry.read.rows - entry.used.rows - (fitted.rows if fitted else 0)
    rest = tr("{left:count} left out", left=left) if left else tr("no rows left out")
    line = tr(
        "{rows:count} rows · bad if {definition} · a higher {score} is {direction} · {left}",
        rows=entry.used.rows,
        definition=portfolio.definition,
        score=scope.score.name,
        direction=tr("riskier") if scope.score.riskier else tr("safer"),
        left=tr("{rows:count} more rows were used to fit it · {rest}", rest=rest, rows=fitted.rows) if fitted else rest,
    )
    return (
        compose("{line} · {weighted}", line=line, weighted=tr("rates and money are weighted"))
        if scope.study.weighted
        else line
    )


def labelled(score: Words, sample: Sample) -> Text:
    return tr("{title} ({unit})", title=score, unit=sample_name(sample))


def guessed_direction(score: Score) -> Text:
    """For the list of guesses."""
    return tr(
        "A higher {score} was taken to be {direction}, judging by where the bads lie.",
        score=score.name,
        direction=tr("riskier") if score.riskier else tr("safer"),
    )


def ranks_risk(scope: Scope) -> Text:
    """How well the score in focus ranks, in the usual words for its AUC."""
    score, ranking = scope.score, scope.ranking
    measured, reference = scope.study.measure(score, scope.sample), scope.study.reference
    if not ranking.has_both_classes:
        return tr(
            "On {where} there are no bads or no goods, so no ranking can be measured.", where=on_sample(scope.sample)
        )
    steps = (
        (0.5, tr("ranks risk backwards")),
        (0.6, tr("ranks risk poorly")),
        (0.7, tr("ranks risk weakly")),
        (0.8, tr("ranks risk adequately")),
        (math.nextafter(0.9, 1), tr("ranks risk well")),
    )
    gini = tr("its Gini is {gini:ratio}", gini=measured.gini.value)
    if (frozen := scope.frozen(score)) or reference != scope.sample:
        before = frozen.reference.gini if frozen else scope.study.measure(score, reference).gini.value
        where = tr("the frozen reference") if frozen else on_sample(reference)
        gini = tr("{gini}, against {before:ratio} on {where}", gini=gini, before=before, where=where)
    place = tr("this file") if scope.sample is None else on_sample(scope.sample)
    result = tr(
        "On {where} ({rows:count} rows, {bads:count} bad) {score!b} {ranks}: {gini}.",
        where=tr("the held-out rows") if ledger(scope.study, score).line("fitted") else place,
        rows=ranking.rows,
        bads=ranking.bads,
        score=score.name,
        ranks=next((words for limit, words in steps if measured.auc.value < limit), tr("ranks risk suspiciously well")),
        gini=gini,
    )
    return sentences(result, tr("It is a benchmark built here.") if score.data.built_here else None)


def decision_tiles(desk: Desk, with_money: bool) -> list[Figure]:
    """What the cut-off does. The first tile is the approval rate, and the last the saving if there is money."""
    reading = desk.read(desk.cutoff)
    at = reading.confusion
    tiles = [
        metrics.tile(metrics.APPROVAL_RATE, at.approval_rate, tr("bad rate {rate:rate}", rate=at.accepted_bad_rate)),
        metrics.tile(metrics.RECALL, at.recall, tr("{bads:count} of {rows:count}", bads=at.tp, rows=at.bads)),
    ]
    if not with_money:
        return [
            *tiles,
            metrics.tile(metrics.PRECISION, at.precision, tr("bad among the rejected")),
            metrics.tile(metrics.FPR, at.fpr, tr("{bads:count} of {rows:count}", bads=at.fp, rows=at.goods)),
        ]
    cost, saving = (replace(column, title=money_title(column.title, desk)) for column in (metrics.COST, metrics.SAVING))
    return [
        *tiles,
        metrics.tile(cost, reading.cost, tr("lowest {cost:compact}", cost=desk.lowest_cost), style="compact"),
        metrics.tile(saving, reading.saving, tr("against accepting all"), style="compact"),
    ]
