"""Who would be decided differently by the challenger."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from riskeval_gui.analyses.parts import metrics, rows
from riskeval_gui.analyses.parts.pairs import pair
from riskeval_gui.analyses.parts.wording import net, on_sample
from riskeval_gui.core import cutoff as rules
from riskeval_gui.core.bands import band_codes
from riskeval_gui.core.tally import Tally, tally
from riskeval_gui.document.blocks import Block, Column, Heading, Paragraph, Table
from riskeval_gui.i18n import sentences, tr
from riskeval_gui.study.desk import Desk
from riskeval_gui.study.scope import Scope
from riskeval_gui.study.score import Score

MOST_CROSSED = 12
"""With more bands than this, the cross table fits only a workbook."""


def _crossed(scope: Scope, challenger: Score, own: tuple[float, ...], other: tuple[float, ...]) -> Tally:
    """Totals by the champion's band and, within it, the challenger's; both riskiest first."""
    study, members, champion = scope.study, scope.study.rows(scope.sample), scope.study.scores[0]
    first, second = (
        band_codes(s.values[members], s.riskier, edges) for s, edges in ((champion, own), (challenger, other))
    )
    codes = np.where((first < 0) | (second < 0), -1, first.astype(np.int32) * (len(other) + 1) + second)
    return tally(codes, (len(own) + 1) * (len(other) + 1), study.records(champion).take(members))


def blocks(scope: Scope, challenger: Score, with_cross_table: bool) -> Iterator[Block]:
    champion, paired, desk = scope.study.scores[0], pair(scope.study, challenger, scope.sample), Desk(scope)
    if not paired.champion.has_both_classes:
        return
    cutoff = scope.cutoff(champion)
    before, scale = paired.champion.at(cutoff), scope.money_scale(paired.champion)
    bases = (
        (tr("Equal approval rate"), rules.approving(paired.challenger, before.approval_rate)),
        (tr("Equal bad rate"), rules.capping_bad_rate(paired.challenger, before.accepted_bad_rate)),
    )
    groups = (
        (3, "both_accept", tr("Both accept")),
        (1, "swap_in", tr("Swapped in: only {score} accepts", score=challenger.name)),
        (2, "swap_out", tr("Swapped out: only {score} accepts", score=champion.name)),
        (0, "both_reject", tr("Both reject")),
    )
    yield Heading(tr("If {score} replaced {champion}", champion=champion.name, score=challenger.name))
    lines: list[rows.Cells] = []
    for basis, other in bases:
        after, counted = paired.challenger.at(other), _crossed(scope, challenger, (cutoff,), (other,))
        change = (after.cost(desk.prices) - before.cost(desk.prices)) * scale if desk.priced else None
        effect = tr(
            "{basis!b}: at a cut-off of {cutoff} it would approve {new_approval:percent} with a bad rate of "
            "{new_rate:rate}, against {approval:percent} and {rate:rate} now.",
            cutoff=challenger.cite(other),
            basis=basis,
            approval=before.approval_rate,
            new_approval=after.approval_rate,
            rate=before.accepted_bad_rate,
            new_rate=after.accepted_bad_rate,
        )
        yield Paragraph(sentences(effect, None if change is None else net(-change, desk)), "bullet")
        for place, (i, name, title) in enumerate(groups):
            lines.append(
                {
                    "score": challenger.name,
                    "sample": scope.sample,
                    "basis": basis,
                    "_basis": None if place else basis,
                    **rows.cutoff(challenger, other),
                    "group": name,
                    "title": title,
                    "rows": counted.known.records[i],
                    "bads": counted.bad.records[i],
                    "bad_rate": counted.bad_rate[i],
                    "amount": counted.known.amount[i],
                    "bad_amount": counted.bad.amount[i],
                    "cost_change": change,
                }
            )
    columns = [Column("_basis", tr("Basis"), blank=""), Column("title", tr("Applicants")), metrics.ROWS, metrics.BADS]
    columns.append(replace(metrics.BAD_RATE, bar=True))
    if scope.study.portfolio.amount is not None:
        columns += [
            Column("amount", tr("Amount"), "money"),
            Column("bad_amount", tr("Bad amount"), "money", minor=True),
        ]
    note = tr("{champion} is at its cut-off of {cutoff}.", champion=champion.name, cutoff=champion.cite(cutoff))
    yield Table("swap_sets", tr("Swap sets on {where}", where=on_sample(scope.sample)), columns, lines, note=note)
    yield from _cross_tables(scope, challenger, shown=with_cross_table)


def _cross_tables(scope: Scope, challenger: Score, shown: bool) -> Iterator[Table]:
    champion = scope.study.scores[0]
    own, other = scope.edges(champion), scope.edges(challenger)
    key, width = (champion, challenger, own, other, scope.sample), len(other) + 1
    counted = scope.study.memo(("crossed", challenger.name), key, lambda: _crossed(scope, challenger, own, other))
    names = {"champion": champion.name, "score": challenger.name}
    note = tr("Down: the bands of {champion}. Across: those of {score}. Both riskiest first.", **names)
    for name, title, values, style in (
        ("cross_rows", tr("Rows by the bands of {champion} and {score}", **names), counted.known.records, "count"),
        (
            "cross_bad_rates",
            tr("Bad rate by the bands of {champion} and {score}", **names),
            counted.bad_rate,
            "percent",
        ),
    ):
        columns = [Column("band", champion.name), *(Column(str(i + 1), str(i + 1), style) for i in range(width))]
        lines: list[rows.Cells] = [
            {"score": challenger.name, "band": str(i + 1), **{str(j + 1): value for j, value in enumerate(band)}}
            for i, band in enumerate(values.reshape(-1, width))
        ]
        yield Table(name, title, columns, lines, note=note, appendix=not shown or width > MOST_CROSSED)
