"""From the rows that were read to the rows that were used."""

import numpy as np

from riskeval_gui.analyses.data import checks
from riskeval_gui.analyses.parts import metrics, rows
from riskeval_gui.analyses.parts.checks import verdict
from riskeval_gui.analyses.parts.wording import guessed_direction
from riskeval_gui.core.arrays import ratio
from riskeval_gui.document.blocks import Block, Column, Heading, Paragraph, Table
from riskeval_gui.document.structure import Section
from riskeval_gui.i18n import Text, Words, listed, sentences, tr
from riskeval_gui.study.ledger import Line, ledger
from riskeval_gui.study.scope import Scope


def section(scope: Scope) -> Section:
    study, portfolio = scope.study, scope.study.portfolio
    blocks: list[Block] = [Paragraph(_lead(scope)), *_reconciliation(scope)]
    if study.samples:
        blocks.append(_samples(scope))
    guessed = [guessed_direction(score) for score in study.scores if not score.data.direction]
    for heading, lines in (
        (tr("What was guessed"), [*portfolio.guesses, *guessed]),
        (tr("What was noticed while reading"), portfolio.notes),
    ):
        blocks += [Heading(heading), *(Paragraph(line, "bullet") for line in lines)] if lines else []
    if not scope.complete:
        return Section("data", tr("Data"), blocks)
    findings, entry = checks.findings(scope), ledger(study, scope.score)
    evidence = tr("{used:count} of {read:count} rows used", used=entry.used.rows, read=entry.read.rows)
    if not entry.used.rows:
        evidence = tr("{rows:count} rows have a score, and no outcome yet", rows=scope.ranking.unknown.total_records)
    return Section("data", tr("Data"), blocks, findings, verdict(findings, evidence))


def _lead(scope: Scope) -> Text:
    study, portfolio = scope.study, scope.study.portfolio
    used = ledger(study, scope.score).used
    weighted = tr(
        "Rows are weighted by {column!b}, which makes the bad rate {rate:rate}. Counts of rows and bads are not "
        "weighted.",
        column=portfolio.roles.weight,
        rate=study.ranking(scope.score, None).at(0.0).bad_rate,
    )
    true_rate = tr(
        "Every rate and sum is reweighted to a true bad rate of {rate!b:rate}.", rate=study.population_bad_rate
    )
    return sentences(
        tr(
            "{bads!b:count} of {rows!b:count} rows ({share:percent}) are bad, where {definition}.",
            bads=used.bads,
            rows=used.rows,
            share=used.bad_rate,
            definition=portfolio.definition,
        )
        if used.rows
        else tr("No row has an outcome yet, so only the scores are reviewed."),
        *(score.direction for score in study.scores),
        portfolio.roles.count and tr("Each row stands for {column!b} records.", column=portfolio.roles.count),
        portfolio.roles.weight and weighted,
        true_rate if study.population_bad_rate else None,
    )


def _reconciliation(scope: Scope) -> list[Table]:
    def cells(line: Line) -> rows.Cells:
        return {
            "reason": line.reason,
            "text": line.text,
            "rows": line.rows,
            "bads": line.bads,
            "bad_rate": line.bad_rate,
        }

    ledgers = [(score.name, ledger(scope.study, score)) for score in scope.study.scores]
    shown: list[rows.Cells] = []
    for entry in dict.fromkeys(entry for _, entry in ledgers):
        names: Words = listed(name for name, other in ledgers if other == entry)
        shown.append({"score": names, **cells(entry.read)})
        shown += ({"score": "", **cells(line)} for line in entry.left_out)
        shown.append({"score": "", **cells(entry.used), "_tone": "strong"})
    figures = [Column("text", tr("Step")), metrics.ROWS, metrics.BADS, metrics.BAD_RATE]
    excluded = [{"score": name, **cells(line)} for name, entry in ledgers for line in entry.left_out]
    note = tr("A row is counted once, under the first reason that applies. Bad rates are of the rows with an outcome.")
    return [
        Table("reconciliation", tr("From rows read to rows used"), [metrics.SCORE, *figures], shown, note=note),
        Table("exclusions", tr("Rows left out"), [metrics.SCORE, *figures], excluded, appendix=True),
    ]


def _samples(scope: Scope) -> Table:
    study, dates = scope.study, scope.study.portfolio.dates
    tally, lines = study.tally(study.by_sample), []
    for index, sample in enumerate(study.samples):
        days = np.empty(0, "datetime64[D]") if dates is None else dates[study.rows(sample)]
        days = days[~np.isnat(days)].view(np.int64)
        first, last = (
            (str(np.datetime64(int(day), "D")) for day in (days.min(), days.max())) if len(days) else (None, None)
        )
        lines.append(
            {
                "sample": sample,
                "role": tr("reference") if index == 0 and not scope.baseline else None,
                "first": first,
                "last": last,
                "rows": tally.known.records[index],
                "bads": tally.bad.records[index],
                "bad_rate": ratio(tally.bad.mass[index], tally.known.mass[index]),
                "no_outcome": tally.unknown.records[index],
            }
        )
    columns = [
        metrics.SAMPLE,
        Column("role", tr("Role"), blank=""),
        *([] if dates is None else [Column("first", tr("From")), Column("last", tr("To"))]),
        metrics.ROWS,
        metrics.BADS,
        metrics.BAD_RATE,
        *([Column("no_outcome", tr("Without outcome"), "count")] if tally.unknown.records.any() else []),
    ]
    note = tr("Bands and cut-off rules are set on the reference sample, and then applied unchanged to the others.")
    return Table("samples", tr("Samples"), columns, lines, note="" if scope.baseline else note)
