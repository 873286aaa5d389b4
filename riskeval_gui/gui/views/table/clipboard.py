"""Cells for a spreadsheet: numbers at full precision, and text that stays text."""

import math
from collections.abc import Sequence
from html import escape

from PySide6.QtCore import QLocale, QMimeData

from riskeval_gui.document.blocks import Column, Row
from riskeval_gui.formats import FORMATS, exact
from riskeval_gui.gui.views.table.model import number_in
from riskeval_gui.gui.words import language, plain
from riskeval_gui.i18n import tr

Cell = str | tuple[float, str]
"""Text, or a number with its format's name."""


def copied(columns: Sequence[Column], rows: Sequence[Row], header: bool) -> QMimeData:
    lines = [[cell for column in columns for cell in _cells(column, row)] for row in rows]
    if header:
        lines.insert(0, [title for column in columns for title in _titles(column)])
    data = QMimeData()
    data.setText("".join("\t".join(map(_as_text, line)) + "\n" for line in lines))
    body = "".join(f"<tr>{''.join(map(_as_html, line))}</tr>" for line in lines)
    data.setHtml(f'<html><head><meta charset="utf-8"></head><body><table>{body}</table></body></html>')
    return data


def _titles(column: Column) -> list[Cell]:
    if column.interval:
        return [plain(tr("{title}, from", title=column.title)), plain(tr("{title}, to", title=column.title))]
    return [plain(column.title)]


def _cells(column: Column, row: Row) -> list[Cell]:
    def cell(key: str) -> Cell:
        number = number_in(row, key)
        if number is not None and math.isfinite(number):
            return number, str(row.get("_format", column.format))
        undefined = number is None and (row.get(key) is None or isinstance(row.get(key), float))
        return "" if undefined and column.format != "text" else column.write(row, language())

    return [cell(key) for key in column.interval or (column.id,)]


def _local(number: float) -> str:
    return exact(number).replace(".", QLocale.system().decimalPoint())


def _as_text(cell: Cell) -> str:
    if not isinstance(cell, str):
        return _local(cell[0])
    text = " ".join(cell.split())
    # Plain text has no other way to stop a spreadsheet from running it as a formula.
    return f"'{text}" if text.startswith(("=", "+", "-", "@", '"')) else text


def _as_html(cell: Cell) -> str:
    """With the attributes by which Excel and LibreOffice each tell text from numbers."""
    if isinstance(cell, str):
        return f'<td style="mso-number-format:\'\\@\'" sdnum="1033;0;@">{escape(cell)}</td>'
    number, style = cell[0], escape(FORMATS[cell[1]].excel.replace('"', ""))
    excel = f'style="mso-number-format:\'{style}\'" x:num="{exact(number)}"'
    return f'<td {excel} sdval="{exact(number)}" sdnum="1033;0;{style}">{_local(number)}</td>'
