"""A table as real numbers with number formats."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from openpyxl.formatting.rule import DataBarRule
from openpyxl.utils import get_column_letter

from riskeval_gui import formats
from riskeval_gui.document.blocks import Badge, Column, Link, Row, Table
from riskeval_gui.document.palette import LIGHT
from riskeval_gui.export.outline import all_rows, is_numeric, number_in
from riskeval_gui.export.xlsx import looks
from riskeval_gui.export.xlsx.book import Book, Sheet
from riskeval_gui.export.xlsx.looks import Look
from riskeval_gui.export.xlsx.text import width_of
from riskeval_gui.i18n import Words, tr

_BAR = "FF9DBDEE"
_INTERVAL = "_interval"
_FREE_DECIMALS = ("text", "exact", "number")


@dataclass(frozen=True)
class Field:
    """A column of the sheet. An interval has two, so that both of its bounds are numbers."""

    column: Column
    key: str
    title: Words
    numeric: bool
    width: float
    excel_format: str
    """Of all its numbers, or empty if each has its own."""


def fields(table: Table, book: Book) -> list[Field]:
    found = []
    for column in table.columns:
        parts: list[tuple[str, Words]] = [(column.id, column.title)]
        if any(isinstance(row.get(column.id), Link) for row in table.rows):
            parts = [(column.id, tr("Sheet"))]  # the column's own title speaks of the PDF's pages
        elif column.interval:
            parts = list(zip(column.interval, _bound_titles(table, column), strict=True))
        numeric = is_numeric(table, column)
        for key, title in parts:
            heading = book.say(title) if table.header else ""
            widest = _widest(all_rows(table), key, column, book)
            # Excel would break Chinese in the middle of a word, so such a header gets a single line.
            word = max(map(width_of, heading.split()), default=0) if book.language == "en" else width_of(heading)
            width = max(widest, min(word, 20), min(width_of(heading) / 2, 20)) + 3
            found.append(Field(column, key, title, numeric, width, _shared_format(table, key, column)))
    return found


def _bound_titles(table: Table, column: Column) -> tuple[Words, Words]:
    """A 95% interval is named after its figure, since a table may have several."""
    if not column.id.endswith(_INTERVAL):
        return tr("{title}, low", title=column.title), tr("{title}, high", title=column.title)
    before = table.columns[table.columns.index(column) - 1]
    figure = next((other for other in table.columns if other.id + _INTERVAL == column.id), before).title
    return tr("{figure}, 95% low", figure=figure), tr("{figure}, 95% high", figure=figure)


def _shared_format(table: Table, key: str, column: Column) -> str:
    """The most decimals that any row needs, so that the points stand in line, unless the rows differ widely."""
    if column.format != "number" or any("_format" in row for row in table.rows):
        return ""
    numbers = (number for row in table.rows if (number := number_in(row.get(key))) is not None)
    own = sorted({looks.number_format(number, column.format) for number in numbers}, key=len)
    return own[-1] if own and len(own[-1]) - len(own[0]) <= 2 else ""


def _widest(rows: Sequence[Row], key: str, column: Column, book: Book) -> float:
    numbers: dict[str, list[float]] = {}
    widths = [1.0]
    for row in rows:
        if not isinstance(cell := row.get(key), (int, float)):
            widths.append(width_of(column.write(row, book.language)) + (3 if isinstance(cell, Badge) else 0))
        elif math.isfinite(cell):
            numbers.setdefault(str(row.get("_format", column.format)), []).append(cell)
    for name, values in numbers.items():
        # With fixed decimals, the longest is at either end or nearest to zero.
        telling = min(values), max(values), min(filter(None, values), key=abs, default=0)
        widths += map(len, map(formats.FORMATS[name].write, values if name in _FREE_DECIMALS else telling))
    return max(widths)


def write_table(
    sheet: Sheet, top: int, table: Table, columns: Sequence[Field], spans: Sequence[int], header: Look = looks.HEADER
) -> int:
    """Writes the header and the rows, each field over its span of columns. Returns the next free row."""
    first = top + table.header
    left = 1
    for field, span in zip(columns, spans, strict=True):
        plain = looks.NUMBER if field.numeric else looks.CELL._replace(indent=1, wrap=True)
        if table.header:
            sheet.put(top, left, field.title, header._replace(align=plain.align, indent=plain.indent), span)
        elif left == 1 and len(columns) > 1:
            plain = plain._replace(colour=LIGHT.muted)
        tones = {
            "muted": plain._replace(colour=LIGHT.muted),
            "strong": plain._replace(bold=True, fill=LIGHT.primary_soft),
        }
        for at, row in enumerate(table.rows, first):
            _write_cell(sheet, (at, left, span), row, field, tones.get(str(row.get("_tone")), plain))
        if table.total:
            total = plain._replace(bold=True, fill=LIGHT.backdrop)
            if table.total.get(field.key) is None:
                sheet.put(first + len(table.rows), left, None, total, span)
            else:
                _write_cell(sheet, (first + len(table.rows), left, span), table.total, field, total)
        if field.column.bar:
            letter = get_column_letter(left)
            rule = DataBarRule("num", 0, "max", None, _BAR, minLength=0, maxLength=100)  # type: ignore[no-untyped-call]
            sheet.worksheet.conditional_formatting.add(f"{letter}{first}:{letter}{first + len(table.rows) - 1}", rule)
        left += span
    return first + len(all_rows(table))


def _write_cell(sheet: Sheet, place: tuple[int, int, int], row: Row, field: Field, look: Look) -> None:
    at, left, span = place
    book, cell = sheet.book, row.get(field.key)
    if (number := number_in(cell)) is not None:
        style = field.excel_format or looks.number_format(number, str(row.get("_format", field.column.format)))
        sheet.put(at, left, number, looks.formatted(look, style), span)
    elif isinstance(cell, Badge):
        sheet.put(at, left, looks.badge_words(cell, book.language), looks.lit(look, cell), span)
    elif isinstance(cell, Link) and cell.section in book.targets:
        sheet.link(at, left, cell.title, book.targets[cell.section], look, span)
    else:
        sheet.put(
            at,
            left,
            formats.UNDEFINED if isinstance(cell, Link) else field.column.write(row, book.language),
            look,
            span,
        )
