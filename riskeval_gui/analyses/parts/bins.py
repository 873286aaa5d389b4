"""The columns and rows that the tables of features and of the scorecard share."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from riskeval_gui.analyses.parts.rows import Cells
from riskeval_gui.core.tally import Tally
from riskeval_gui.core.woe import Evidence
from riskeval_gui.document.blocks import Block, Column, Table
from riskeval_gui.i18n import tr
from riskeval_gui.study.features import Feature
from riskeval_gui.study.scope import Scope

PRINTED_ROWS = 12
FEATURE = Column("feature", tr("Feature"))
BIN = Column("bin", tr("Bin"))
WOE = Column(
    "woe",
    tr("WOE"),
    "difference",
    tr(
        "Weight of evidence: the logarithm of the bin's share of the goods over its share of the bads. Above 0 the bin "
        "is safer than average, and below 0 riskier."
    ),
)
IV = Column(
    "iv",
    tr("IV"),
    "ratio",
    tr(
        "Information value: how well the bins tell bads from goods. Customarily under 0.02 is useless, up to 0.1 weak, "
        "up to 0.3 medium, and above that strong."
    ),
)
FEATURE_AUC = Column(
    "auc",
    tr("AUC"),
    "ratio",
    tr("The AUC of this feature alone, with its bins in order of their WOE. Over 0.9, it may give the outcome away."),
)
MISSING_RATE = Column(
    "missing_rate",
    tr("Missing"),
    "percent",
    tr("The share of rows in which the feature is blank. A sudden change often means that a data feed broke."),
)


def bin_lines(feature: Feature, counted: Tally, evidence: Evidence, places: Iterable[int]) -> list[Cells]:
    figures = {
        "rows": counted.known.records,
        "share": counted.known.shares,
        "bads": counted.bad.records,
        "bad_rate": counted.bad_rate,
        "woe": evidence.woe,
        "iv": evidence.contributions,
        "no_outcome": counted.unknown.records,
    }
    columns = {name: values.tolist() for name, values in figures.items()}
    lines: list[Cells] = []
    for place in places:
        line: Cells = {"feature": feature.name, "bin": feature.labels[place], "_bin": place}
        line |= {name: values[place] for name, values in columns.items()}
        if not line["rows"]:
            line |= {"why": tr("A dash: the bin has no rows with an outcome in this sample."), "_tone": "muted"}
        elif line["woe"] != line["woe"]:
            line["why"] = tr("A dash: the rows are all good or all bad, so there is nothing to rank.")
        lines.append(line)
    return lines


def total_line(counted: Tally, evidence: Evidence) -> Cells:
    whole = counted.overall
    return {
        "bin": tr("Total"),
        "rows": whole.known.records[0],
        "share": whole.known.shares[0],
        "bads": whole.bad.records[0],
        "bad_rate": whole.bad_rate[0],
        "woe": "",
        "iv": evidence.iv,
    }


def shortened(scope: Scope, table: Table) -> Iterator[Block]:
    """A long table is whole in the workbook, and only its first rows are printed."""
    if scope.complete and len(table.rows) > PRINTED_ROWS:
        note = tr("The workbook has {more:count} more.", more=len(table.rows) - PRINTED_ROWS)
        yield replace(table, id=f"{table.id}_shown", rows=table.rows[:PRINTED_ROWS], note=note)
        yield replace(table, appendix=True)
    elif table.rows:
        yield table
