"""A document's table as a Qt model. Cells are written only when they are looked at."""

import math
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from riskeval_gui.document.blocks import Badge, Column, Row, Status, Table
from riskeval_gui.gui.words import language, plain, rich
from riskeval_gui.i18n import Text

Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()
_SEVERITY = (Status.RED, Status.AMBER, Status.NOTE, Status.PASS, Status.GREY)


def is_numeric(column: Column) -> bool:
    return column.format != "text"


def number_in(row: Row, key: str) -> float | None:
    value: Any = row.get(key)
    return float(value) if hasattr(value, "__float__") and not math.isnan(value) else None


class TableModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.table = Table("", "", (), ())
        self.rows: list[Row] = []
        """As sorted, with the total last."""
        self.order: tuple[int, bool] | None = None
        """The column that is sorted on, and whether it descends."""
        self.indents: dict[int, int] = {}
        """Room before a text column, to part it from the numbers on its left."""
        self._written: dict[tuple[int, int], str] = {}
        self._tops: dict[int, float] = {}

    def show(self, table: Table) -> None:
        """A table of the same shape keeps its order, selection and scroll position."""
        same_columns = [c.id for c in table.columns] == [c.id for c in self.table.columns]
        same_shape = same_columns and len(table.rows) + bool(table.total) == len(self.rows)
        if not same_shape:
            self.beginResetModel()
        self.table, self.order, self._tops = table, self.order if same_columns else None, {}
        self._arrange()
        if not same_shape:
            self.endResetModel()

    def sort_on(self, place: int) -> None:
        """Up, then down, then back to the table's own order."""
        self.order = None if self.order == (place, True) else (place, self.order == (place, False))
        self._arrange()

    def _arrange(self) -> None:
        rows = list(self.table.rows)
        if self.order:
            column = self.table.columns[self.order[0]]
            keyed = [(_sort_key(column, row), row) for row in rows]
            known = sorted((pair for pair in keyed if pair[0]), key=lambda pair: pair[0], reverse=self.order[1])
            rows = [row for _, row in known] + [row for key, row in keyed if not key]
        self.rows, self._written = [*rows, *([self.table.total] if self.table.total else [])], {}

    def text(self, row: int, place: int) -> str:
        if (row, place) not in self._written:
            column, cells = self.table.columns[place], self.rows[row]
            absent = cells is self.table.total and (column.interval or (column.id,))[0] not in cells
            self._written[row, place] = "" if absent else column.write(cells, language())
        return self._written[row, place]

    def bar(self, row: int, place: int) -> float:
        """The cell's size against the column's largest."""
        key = self.table.columns[place].id
        if place not in self._tops:
            sizes = (abs(number_in(cells, key) or 0) for cells in self.table.rows)
            self._tops[place] = max((size for size in sizes if math.isfinite(size)), default=0) or 1
        return min(abs(number_in(self.rows[row], key) or 0) / self._tops[place], 1)

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.table.columns)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return self.text(index.row(), index.column())
        if role == Qt.ItemDataRole.ToolTipRole:
            why, text = self.rows[index.row()].get("why"), self.text(index.row(), index.column())
            return rich(why if isinstance(why, Text) and len(text) < 2 else text if len(text) > 24 else "")
        return None

    def headerData(self, place: int, side: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if side != Qt.Orientation.Horizontal or place >= len(self.table.columns):
            return None
        column = self.table.columns[place]
        if role == Qt.ItemDataRole.ToolTipRole:
            return rich(column.help or column.title)
        return plain(column.title) if role == Qt.ItemDataRole.DisplayRole else None


def _sort_key(column: Column, row: Row) -> tuple[Any, ...]:
    """Empty for an undefined cell, which goes last either way. Text that is a number sorts as one."""
    key = column.interval[0] if column.interval else column.id
    cell, number = row.get(key), number_in(row, key)
    if isinstance(cell, Badge):
        return 0, _SEVERITY.index(cell.status)
    if number is not None:
        return 0, number
    if cell is None or isinstance(cell, float):
        return ()
    text = column.write(row, language())
    first = text.lstrip("[(<≥≤> ").partition(",")[0]
    try:
        return 0, math.nextafter(float(first), -math.inf if text.startswith("<") else math.inf)
    except ValueError:
        return 1, text.casefold()
