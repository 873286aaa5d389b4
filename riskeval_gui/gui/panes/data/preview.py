"""The first rows as the file has them, with each column's role above it. Only visible columns are ever read."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from riskeval_gui.formats import exact
from riskeval_gui.gui import theme
from riskeval_gui.gui.widgets.basic import paint_box
from riskeval_gui.gui.words import plain, rich
from riskeval_gui.i18n import Words, tr
from riskeval_gui.loading.numbers import NO_NUMBER, looks_numeric
from riskeval_gui.loading.sheet import PREVIEW_ROWS
from riskeval_gui.loading.table import Table

Index = QModelIndex | QPersistentModelIndex
_ROLE = Qt.ItemDataRole
_ROW_HEIGHT, _HEADER_HEIGHT, _PADDING = 22, 46, 8
_MEASURED_COLUMNS, _NAMED_COLUMNS = 16, 200
"""So many columns are sized by their cells, and so many by their names. The rest have one width."""
_TOP = QModelIndex()


class PreviewModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.table: Table | None = None
        self.marks: Mapping[str, Words] = {}
        self._columns: dict[int, tuple[list[str], bool]] = {}

    def show_table(self, table: Table | None) -> None:
        self.beginResetModel()
        self.table, self._columns = table, {}
        self.endResetModel()

    def name(self, place: int) -> str:
        return self.table.names[place] if self.table else ""

    def cells(self, place: int) -> tuple[list[str], bool]:
        """A column's texts, and whether they are mostly numbers."""
        if place not in self._columns and self.table:
            values = self.table.original(self.name(place), 0, PREVIEW_ROWS)
            # A spreadsheet shows fifteen digits; more are only the noise of binary fractions.
            texts = [
                exact(float(f"{v:.15g}")) if isinstance(v, float) else " ".join((v or "")[:300].split()) for v in values
            ]
            filled = [text for text in texts if text.lower() not in NO_NUMBER][:15]
            self._columns[place] = texts, 2 * sum(map(looks_numeric, filled)) > len(filled)
        return self._columns[place]

    def rowCount(self, parent: Index = _TOP) -> int:
        return min(self.table.rows, PREVIEW_ROWS) if self.table else 0

    def columnCount(self, parent: Index = _TOP) -> int:
        return len(self.table.names) if self.table else 0

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        if role == _DISPLAY:
            return self.cells(index.column())[0][index.row()]
        if role == _ALIGNMENT:
            return _RIGHT if self.cells(index.column())[1] else _LEFT
        if role == _BACKGROUND and self.name(index.column()) in self.marks:
            return theme.colour("primary_soft", 110)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        if role == _DISPLAY and self.table:
            across = orientation == Qt.Orientation.Horizontal
            return self.name(section) if across else str(self.table.row_number(section))
        if role == _ROLE.ToolTipRole and orientation == Qt.Orientation.Horizontal:
            return rich(tr("{name!b}\nClick to give it a role.", name=self.name(section)))
        return None


# Looked up once: the view asks about every role of every cell.
_DISPLAY, _ALIGNMENT, _BACKGROUND = _ROLE.DisplayRole.value, _ROLE.TextAlignmentRole.value, _ROLE.BackgroundRole.value
_LEFT, _RIGHT = (
    side | Qt.AlignmentFlag.AlignVCenter for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight)
)


class _Names(QHeaderView):
    def __init__(self, model: PreviewModel) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._model = model
        self.setSectionsClickable(True)
        self.setDefaultSectionSize(104)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        return QSize(100, _HEADER_HEIGHT)

    def paintSection(self, painter: QPainter, rect: QRect, place: int) -> None:
        name, numeric = self._model.name(place), self._model.cells(place)[1]
        inner = rect.adjusted(_PADDING, 22, -_PADDING, -2)
        painter.save()
        painter.fillRect(rect, theme.colour("paper"))
        if mark := self._model.marks.get(name):
            painter.setFont(theme.font(11, True))
            text = painter.fontMetrics().elidedText(plain(mark), Qt.TextElideMode.ElideRight, rect.width() - 16)
            width = painter.fontMetrics().horizontalAdvance(text) + 14
            pill = QRectF(rect.right() - width if numeric else rect.left() + 1, rect.top() + 3, width, 18)
            paint_box(painter, pill, theme.colour("primary_soft"), radius=9)
            painter.setPen(theme.colour("primary"))
            painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, text)
        painter.setFont(theme.font(12, True))
        painter.setPen(theme.colour("ink" if mark else "muted"))
        text = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, inner.width())
        painter.drawText(inner, _RIGHT if numeric else _LEFT, text)
        painter.setPen(theme.colour("guide"))
        painter.drawLine(rect.bottomLeft(), rect.bottomRight())
        painter.restore()


class Preview(QTableView):
    asked = Signal(str, QPoint)
    """A column whose role is to be chosen, and where to offer the choice."""

    def __init__(self) -> None:
        super().__init__()
        self.cells = PreviewModel()
        self.setModel(self.cells)
        self.setHorizontalHeader(_Names(self.cells))
        self.horizontalHeader().sectionClicked.connect(self._ask)
        self.activated.connect(self._ask_at)
        numbers = self.verticalHeader()
        numbers.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        numbers.setMinimumSectionSize(_ROW_HEIGHT)
        numbers.setDefaultSectionSize(_ROW_HEIGHT)
        numbers.setDefaultAlignment(_RIGHT)
        numbers.setFixedWidth(40)
        numbers.setHighlightSections(False)
        numbers.setStyleSheet("QHeaderView::section { border: none; padding: 0 8px 0 0; font-size: 11px; }")
        self.setAccessibleName(plain(tr("Preview")))
        self.setFont(theme.font(12))
        self.setStyleSheet("QTableView::item { padding: 0 5px; } QAbstractScrollArea::corner { border: none; }")
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)

    def sizeHint(self) -> QSize:
        # Beside wrapped labels a layout goes by this, and would let them overlap a larger minimum.
        return QSize(400, _HEADER_HEIGHT + 8 * _ROW_HEIGHT + 14)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def show_table(self, table: Table | None, marks: Mapping[str, Words]) -> None:
        self.cells.marks = marks
        if table is not self.cells.table:
            marked = [place for place, name in enumerate(table.names) if name in marks] if table else []
            self.cells.show_table(table)
            cell, name = QFontMetrics(theme.font(12)), QFontMetrics(theme.font(12, True))
            for place in range(min(self.cells.columnCount(), _NAMED_COLUMNS)):
                texts = self.cells.cells(place)[0][:40] if place < _MEASURED_COLUMNS else ["0" * 12]
                width = max(cell.horizontalAdvance(max(texts, key=len)), name.horizontalAdvance(self.cells.name(place)))
                self.setColumnWidth(place, min(max(width + 2 * _PADDING + 4, 78), 200))
            if marked:
                self.updateGeometries()
                self.scrollTo(self.cells.index(0, marked[0]))
        self.horizontalHeader().viewport().update()
        self.viewport().update()

    def _ask_at(self, index: QModelIndex) -> None:
        self._ask(index.column())

    def _ask(self, place: int) -> None:
        header = self.horizontalHeader()
        at = header.mapToGlobal(QPoint(max(0, header.sectionViewportPosition(place)), header.height()))
        self.asked.emit(self.cells.name(place), at)
