"""What the PDF and the workbook lay out alike, so that "Table 7" is the same table in both."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, repeat
from numbers import Real
from typing import TypeAlias

from riskeval_gui.document.blocks import (
    Badge,
    Block,
    Cell,
    Column,
    Figures,
    Finding,
    Form,
    Heading,
    Paragraph,
    Row,
    Status,
    Table,
)
from riskeval_gui.document.chart import Chart
from riskeval_gui.document.structure import Document, Section
from riskeval_gui.i18n import Text, Words, join, tr

SUMMARY = "summary"
ACCEPTED = Badge(Status.PASS, tr("Accepted"))


@dataclass(frozen=True)
class NumberedTable:
    label: Words
    table: Table


@dataclass(frozen=True)
class ChartRow:
    """One chart across the page, or two abreast, each with its label."""

    charts: Sequence[tuple[Words, Chart]]


Item: TypeAlias = Heading | Paragraph | Figures | Form | Finding | NumberedTable | ChartRow


@dataclass(frozen=True)
class Chapter:
    number: int
    section: Section
    items: Sequence[Item]


def chapters(document: Document, appendices: bool) -> list[Chapter]:
    """The printed sections that have something to show, with their figures and tables numbered."""
    figures = (tr("Figure {number}", number=number) for number in count(1))
    tables = (tr("Table {number}", number=number) for number in count(1))
    found: list[Chapter] = []
    for section in document.sections:
        if items := _items(section, appendices, figures, tables):
            found.append(Chapter(len(found) + 1, section, items))
    return found


def workbook_sections(document: Document) -> list[tuple[Section, Sequence[Item]]]:
    """Every section, printed or not. Only the figures and tables that the PDF has bear a number."""
    printed = {chapter.section.id: chapter.items for chapter in chapters(document, appendices=True)}
    return [
        (section, items)
        for section in document.unabridged
        if (items := printed.get(section.id) or _items(section, True, repeat(""), repeat("")))
    ]


def full_title(document: Document) -> Text:
    return join([tr("Model review"), document.title], " · ")


def marks(document: Document) -> Text:
    """The confidentiality mark, and whether the review is a draft."""
    state = tr("Final") if document.report.final else tr("Draft")
    parts: list[Words] = [document.report.confidentiality, state]
    return join(filter(None, parts), " · ")


def number_in(cell: Cell) -> float | None:
    """The cell's value, if it is a finite number."""
    return float(cell) if isinstance(cell, (float, int, Real)) and math.isfinite(cell) else None


def all_rows(table: Table) -> list[Row]:
    return [*table.rows, table.total] if table.total else list(table.rows)


def is_numeric(table: Table, column: Column) -> bool:
    """Whether the column is aligned as numbers are. In a list of facts, none is."""
    cells = [cell for row in table.rows[:50] if (cell := row.get(column.id)) is not None]
    if not table.header or not cells:
        return table.header and column.format != "text"
    return 2 * sum(isinstance(cell, float | int | Real) for cell in cells) >= len(cells)


def _shows(block: Block, appendices: bool) -> bool:
    if isinstance(block, Table):
        return bool(block.columns and block.rows) and (appendices or not block.appendix)
    return bool(block.tiles) if isinstance(block, Figures) else True


def _items(section: Section, appendices: bool, figures: Iterator[Words], tables: Iterator[Words]) -> list[Item]:
    items = list(_labelled([block for block in section.blocks if _shows(block, appendices)], figures, tables))
    while items and isinstance(items[-1], Heading):
        items.pop()
    return items


def _labelled(blocks: list[Block], figures: Iterator[Words], tables: Iterator[Words]) -> Iterator[Item]:
    abreast: list[tuple[Words, Chart]] = []
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if isinstance(block, Chart):
            abreast.append((next(figures), block))
            if block.wide or len(abreast) == 2 or not isinstance(following, Chart) or following.wide:
                yield ChartRow(abreast)
                abreast = []
        elif isinstance(block, Table):
            numbered = block.header and block.title and not block.appendix
            yield NumberedTable(next(tables) if numbered else "", block)
        elif not (isinstance(block, Heading) and isinstance(following, Heading)):
            yield block
