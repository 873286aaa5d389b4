"""What the PDF and the workbook lay out alike, so that "Table 7" is the same table in both."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from numbers import Real
from typing import TypeAlias

from riskeval_gui.document.blocks import Block, Cell, Column, Figures, Finding, Form, Heading, Paragraph, Row, Table
from riskeval_gui.document.chart import Chart
from riskeval_gui.document.structure import Document, Section
from riskeval_gui.i18n import Text, Words, join, tr

SUMMARY = "summary"


@dataclass(frozen=True)
class NumberedTable:
    label: Text | None
    table: Table


@dataclass(frozen=True)
class ChartRow:
    """One chart across the page, or two abreast, each with its label."""

    charts: Sequence[tuple[Text, Chart]]


Item: TypeAlias = Heading | Paragraph | Figures | Form | Finding | NumberedTable | ChartRow


@dataclass(frozen=True)
class Chapter:
    number: int
    section: Section
    items: Sequence[Item]


def chapters(document: Document, appendices: bool) -> list[Chapter]:
    """The printed sections that have something to show, with their figures and tables numbered."""
    figures, tables = count(1), count(1)
    found: list[Chapter] = []
    for section in document.sections:
        items = list(_items([block for block in section.blocks if _shows(block, appendices)], figures, tables))
        while items and isinstance(items[-1], Heading):
            items.pop()
        if items:
            found.append(Chapter(len(found) + 1, section, items))
    return found


def full_title(document: Document) -> Text:
    return join([tr("Model review"), document.title], " · ")


def marks(document: Document) -> Text:
    """The confidentiality mark, and whether the review is a draft."""
    state = tr("Final") if document.report.final else tr("Draft")
    parts: list[Words] = [document.report.confidentiality, state]
    return join(filter(None, parts), " · ")


def number_in(cell: Cell) -> float | None:
    """The cell's value, if it is a finite number."""
    return float(cell) if isinstance(cell, float | int | Real) and math.isfinite(cell) else None


def all_rows(table: Table) -> list[Row]:
    return [*table.rows, table.total] if table.total else list(table.rows)


def is_numeric(table: Table, column: Column) -> bool:
    """Whether the column is aligned as numbers are. In a list of facts, none is."""
    cells = [cell for row in table.rows[:50] if (cell := row.get(column.id)) is not None]
    if not table.header or not cells:
        return table.header and column.format != "text"
    return 2 * sum(isinstance(cell, Real) for cell in cells) >= len(cells)


def _shows(block: Block, appendices: bool) -> bool:
    if isinstance(block, Table):
        return bool(block.columns and block.rows) and (appendices or not block.appendix)
    return bool(block.tiles) if isinstance(block, Figures) else True


def _items(blocks: list[Block], figures: Iterator[int], tables: Iterator[int]) -> Iterator[Item]:
    abreast: list[tuple[Text, Chart]] = []
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if isinstance(block, Chart):
            abreast.append((tr("Figure {number}", number=next(figures)), block))
            if block.wide or len(abreast) == 2 or not isinstance(following, Chart) or following.wide:
                yield ChartRow(abreast)
                abreast = []
        elif isinstance(block, Table):
            numbered = block.header and block.title and not block.appendix
            yield NumberedTable(tr("Table {number}", number=next(tables)) if numbered else None, block)
        elif not (isinstance(block, Heading) and isinstance(following, Heading)):
            yield block
