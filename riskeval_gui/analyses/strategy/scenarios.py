"""Pinned cut-offs side by side, and their difference in words."""

from collections.abc import Iterator

from riskeval_gui.analyses.parts import metrics, rows
from riskeval_gui.analyses.parts.wording import PER, money, money_basis, on_sample
from riskeval_gui.analyses.strategy.tables import effect, money_columns
from riskeval_gui.core.arrays import ratio
from riskeval_gui.document.blocks import Block, Column, Heading, Paragraph, Table
from riskeval_gui.i18n import Text, Words, sentences, tr
from riskeval_gui.study.desk import Desk
from riskeval_gui.study.scope import Scope
from riskeval_gui.study.score import Score


def blocks(scope: Scope, desk: Desk) -> Iterator[Block]:
    study, ranking = scope.study, scope.ranking
    if not ranking.rows or not (scope.strategy.scenarios or scope.complete):
        return
    known = {None, *(score.name for score in study.scores)}
    pinned = [scenario for scenario in scope.strategy.scenarios if scenario.score in known]
    choices: list[tuple[Words, Score, float]] = [(one.name, study.score(one.score), one.cutoff) for one in pinned]
    if (scope.score, desk.cutoff) not in [choice[1:] for choice in choices]:
        choices.append((tr("Chosen cut-off"), scope.score, desk.cutoff))
    lines = [_line(scope, *choice) for choice in choices]
    yield Heading(tr("Scenarios"))
    for line in lines[1:]:
        yield Paragraph(_difference(scope, desk, line, lines[0]))
    if lost := [scenario.name for scenario in scope.strategy.scenarios if scenario not in pinned]:
        yield Paragraph(tr("Left out, since its score is no longer chosen: {names}.", names=", ".join(lost)), "note")
    nobody = _line(scope, tr("Accept everybody"), scope.score, ranking.reject_nobody)
    everybody = _line(scope, tr("Reject everybody"), scope.score, ranking.reject_everybody)
    columns = [
        Column("scenario", tr("Scenario")),
        Column("rule", tr("Rule"), blank=""),
        metrics.APPROVAL_RATE,
        metrics.ACCEPTED_BAD_RATE,
        Column("stopped", tr("Bads stopped per 10,000"), "count"),
        Column("lost", tr("Goods lost per 10,000"), "count"),
        *([Column("cost_per_10000", tr("Cost per 10,000"), "money")] if scope.shows_money else []),
        *money_columns(scope, desk, metrics.minor(metrics.COST), metrics.SAVING),
    ]
    ends = [line | {"rule": None, "_tone": "muted"} for line in (nobody, everybody)]
    title = tr("Scenarios on {where}", where=on_sample(scope.sample))
    yield Table("scenarios", title, columns, [ends[0], *lines, ends[1]])


def _line(scope: Scope, name: Words, score: Score, cutoff: float) -> rows.Cells:
    at = scope.study.ranking(score, scope.sample).at(cutoff)
    return {
        "scenario": name,
        "rule": score.decision(cutoff),
        **effect(scope, score, scope.sample, cutoff),
        "stopped": ratio(at.tp, at.total) * PER,
        "lost": ratio(at.fp, at.total) * PER,
        "cost_per_10000": ratio(at.cost(scope.prices), at.total) * PER if scope.shows_money else None,
        **({"_cutoff": cutoff} if score is scope.score else {}),
    }


def _difference(scope: Scope, desk: Desk, line: rows.Cells, base: rows.Cells) -> Text:
    def change(name: str) -> float:
        own, other = rows.column([line, base], name)
        return own - other

    stopped, lost = change("stopped"), change("lost")
    names = [name if isinstance(name := cells["scenario"], str | Text) else "" for cells in (line, base)]
    counts = tr(
        "Per 10,000 applicants, {name!b} stops {bads} and turns away {goods} than {base!b}.",
        name=names[0],
        base=names[1],
        bads=tr("{n!b:count} more bads", n=stopped) if stopped >= 0 else tr("{n!b:count} fewer bads", n=-stopped),
        goods=tr("{n!b:count} more goods", n=lost) if lost >= 0 else tr("{n!b:count} fewer goods", n=-lost),
    )
    if not scope.shows_money:
        return counts
    gain = -change("cost_per_10000")
    worth = tr("That is a net gain of {amount!b}.", amount=money(gain, desk))
    worth = worth if gain >= 0 else tr("That is a net loss of {amount!b}.", amount=money(-gain, desk))
    if line["rows"] != base["rows"]:
        return sentences(counts, worth, tr("The two scores cover different rows."))
    total = tr(
        "In all it comes to {amount!b} {basis}.", amount=money(abs(change("cost")), desk), basis=money_basis(desk)
    )
    return sentences(counts, worth, total)
