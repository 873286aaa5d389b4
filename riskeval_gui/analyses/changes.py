"""What changed since the last review."""

from dataclasses import asdict

from riskeval_gui.analyses.parts import metrics, rows
from riskeval_gui.analyses.parts.slices import population_shift, standing
from riskeval_gui.document.blocks import Block, Column, Paragraph, Table
from riskeval_gui.document.structure import Section
from riskeval_gui.i18n import Text, listed, sentences, tr
from riskeval_gui.settings.baseline import Baseline
from riskeval_gui.study.scope import Scope

_FIGURES = (
    metrics.ROWS,
    metrics.BADS,
    metrics.BAD_RATE,
    metrics.GINI,
    metrics.KS,
    metrics.APPROVAL_RATE,
    metrics.ACCEPTED_BAD_RATE,
)


def layout_changes(baseline: Baseline | None) -> list[Text]:
    """How the new file's columns differ from the last review's."""
    if baseline is None:
        return []
    notes = [tr("The column {old!b} is now called {new!b}.", old=old, new=new) for old, new in baseline.renamed]
    if absent := dict.fromkeys(column for _, column in baseline.absent):
        notes.append(tr("The new data lacks {columns!b}, so what needs that is not tested.", columns=listed(absent)))
    return notes


def section(scope: Scope) -> Section:
    title, baseline = tr("Since the last review"), scope.baseline
    if baseline is None:
        return Section("changes", title)
    blocks: list[Block] = [
        Paragraph(
            tr(
                "The last review, of {date}, used {file}. Its roles, bands, limits and reference figures are kept.",
                date=baseline.date,
                file=baseline.file,
            )
        )
    ]
    blocks += [Paragraph(note, "note") for note in layout_changes(baseline)]
    columns = [
        Column("title", tr("Measure")),
        Column("reference", tr("Frozen reference"), "number"),
        Column("last", tr("Last review"), "number"),
        Column("now", tr("Now"), "number"),
        Column("change", tr("Change"), "number"),
    ]
    for score in scope.study.scores:
        if not (frozen := scope.frozen(score)):
            continue
        now, last = standing(scope, score, scope.sample), frozen.last
        psi = population_shift(scope, score, scope.study.ranking(score, scope.sample)).psi
        moved = tr(
            "The Gini of {score!b} went from {before:ratio} to {after!b:ratio}, and its approval rate from "
            "{approval:percent} to {new_approval!b:percent}.",
            score=score.name,
            before=last.gini,
            after=now.gini,
            approval=last.approval_rate,
            new_approval=now.approval_rate,
        )
        lines: list[rows.Cells] = []
        for figure in _FIGURES:
            first, before, after = (asdict(one)[figure.id] for one in (frozen.reference, last, now))
            change = None if before is None or after is None else after - before
            cells = {"reference": first, "last": before, "now": after, "change": change, "_format": figure.format}
            lines.append({"score": score.name, "figure": figure.id, "title": figure.title, **cells})
        blocks.append(Paragraph(sentences(moved, tr("Its PSI against the frozen reference is {psi:ratio}.", psi=psi))))
        blocks.append(Table("changes", tr("{score}, then and now", score=score.name), columns, lines))
    return Section("changes", title, blocks)
