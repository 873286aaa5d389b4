"""What changed since the last review."""

from dataclasses import asdict

from riskeval_gui.analyses.parts import metrics, rows
from riskeval_gui.analyses.parts.slices import population_shift, standing
from riskeval_gui.document.blocks import Block, Column, Paragraph, Table
from riskeval_gui.document.structure import Section
from riskeval_gui.i18n import Text, compose, listed, sentences, tr
from riskeval_gui.settings.baseline import Baseline, FrozenScore
from riskeval_gui.study.scope import Scope
from riskeval_gui.study.score import Score
from riskeval_gui.study.study import Sample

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
    # A whole history is split where the last review ended. Its last part is what is new, with or without outcomes.
    study = scope.study
    sample = study.samples[-1] if study.samples and study.portfolio.roles.split_dates else scope.sample
    if sample is not None:
        blocks.append(Paragraph(tr("“Now” is the sample {sample!b}.", sample=sample), "note"))
    for score in scope.reviewed_scores:
        if frozen := scope.frozen(score):
            blocks += _then_and_now(scope, score, frozen, sample)
        else:
            blocks.append(Paragraph(tr("The last review has no figures for {score!b}.", score=score.name)))
    return Section("changes", title, blocks)


def _then_and_now(scope: Scope, score: Score, frozen: FrozenScore, sample: Sample) -> list[Block]:
    now, last = standing(scope, score, sample), frozen.last
    psi = population_shift(scope, score, scope.study.ranking(score, sample)).psi
    if now.gini is None or last.gini is None:
        moved = tr(
            "The approval rate of {score!b} went from {before:percent} to {after!b:percent}.",
            score=score.name,
            before=last.approval_rate,
            after=now.approval_rate,
        )
    else:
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
    for figure in _FIGURES if now.rows else (metrics.APPROVAL_RATE,):
        first, before, after = (asdict(one)[figure.id] for one in (frozen.reference, last, now))
        change = None if before is None or after is None else after - before
        cells = {"reference": first, "last": before, "now": after, "change": change, "_format": figure.format}
        cells["_change"] = None if change is None else _signed(change, figure.format)
        lines.append({"score": score.name, "figure": figure.id, "title": figure.title, **cells})
    columns = [
        Column("title", tr("Measure")),
        Column("reference", tr("Frozen reference"), "number"),
        Column("last", tr("Last review"), "number"),
        Column("now", tr("Now"), "number"),
        Column("_change", tr("Change"), "number"),
    ]
    shifted = tr("Its PSI against the frozen reference is {psi:ratio}.", psi=psi)
    waiting = None if now.rows else tr("The other figures need outcomes, and there are none yet.")
    table = Table("changes", tr("{score}, then and now", score=score.name), columns, lines)
    return [Paragraph(sentences(moved, shifted, waiting)), table]


def _signed(change: float, style: str) -> Text:
    """A rate moves by percentage points, which a percent sign would hide."""
    if style in ("percent", "rate"):
        decimals = 2 if style == "rate" else 1
        points = f"{change * 100:+.{decimals}f}" if round(change * 100, decimals) else "0"
        return tr("{points} pp", points=points)
    return compose("{change:change}" if style == "count" else "{change:difference}", change=change)
