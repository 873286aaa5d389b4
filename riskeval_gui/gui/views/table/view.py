"""A table in its card, as tall as its rows."""

from itertools import pairwise

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QApplication, QSizePolicy, QTableView

from riskeval_gui.document.blocks import Link, Row, Table
from riskeval_gui.gui import theme
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.views.table.clipboard import copied
from riskeval_gui.gui.views.table.grid import ROW, Cells, Headings, Widths, heading_text, wrapped_height
from riskeval_gui.gui.views.table.model import TableModel, is_numeric, number_in
from riskeval_gui.gui.widgets.basic import Button, Card, Label, pop_up, row
from riskeval_gui.gui.words import literal, plain
from riskeval_gui.i18n import sentences, tr, trn

MOST_ROWS = 22
_SCROLL_BAR = 11


class TableView(Card):
    picked = Signal(int)
    """A row was clicked or entered: its place in the table's own order."""

    def __init__(self, session: Session, most_rows: int = MOST_ROWS) -> None:
        super().__init__()
        self.session, self._most_rows = session, most_rows
        self.model = TableModel(self)
        self._widths = Widths(self.model)
        self._all_columns = False
        self._title, self._note = Label(role="strong", wrap=True), Label(role="note", wrap=True)
        self._more = Button("", self._toggle_columns, "link")
        self._copy = Button(tr("Copy"), self.copy, "link", tr("Copies the table, ready to paste into Excel."))
        self.grid = grid = QTableView()
        grid.setHorizontalHeader(Headings(grid, self.model))
        grid.setModel(self.model)
        grid.setItemDelegate(Cells(grid, self.model))
        grid.setShowGrid(False)
        grid.setTabKeyNavigation(False)
        grid.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        grid.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        grid.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        grid.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        grid.verticalHeader().hide()
        grid.verticalHeader().setMinimumSectionSize(ROW)
        grid.verticalHeader().setDefaultSectionSize(ROW)
        grid.horizontalHeader().sectionPressed.disconnect()
        grid.horizontalHeader().sectionClicked.connect(self.sort_on)
        grid.clicked.connect(self._pick)
        grid.customContextMenuRequested.connect(self._offer)
        grid.installEventFilter(self)
        top = row(self._title, self._more, self._copy)
        top.setStretch(0, 1)
        self.body.addLayout(top)
        self.body.addWidget(grid)
        self.body.addWidget(self._note)
        self.body.setSpacing(4)
        self.body.setContentsMargins(12, 10, 12, 10)
        self._more.hide()

    def show_block(self, table: Table) -> None:
        if table is self.model.table:
            return
        self.model.show(table)
        self._widths = Widths(self.model)
        self._title.say_or_hide(table.title if table.header else "")
        self._copy.setVisible(table.header)
        self._note.say_or_hide(sentences(table.note, *table.reasons) if table.note or table.reasons else "")
        self.grid.setAccessibleName(plain(table.title) or plain(tr("Table")))
        self.grid.horizontalHeader().setVisible(table.header)
        moves = any("_cutoff" in cells for cells in table.rows[:3])
        self.grid.viewport().setCursor(Qt.CursorShape.PointingHandCursor if moves else Qt.CursorShape.ArrowCursor)
        self._fit()

    def select(self, place: int) -> None:
        """Marks a row by its place in the table's own order, without picking it."""
        wanted = self.model.table.rows[place]
        self.grid.selectRow(next(at for at, cells in enumerate(self.model.rows) if cells is wanted))

    def _fit(self) -> None:
        grid, table, widths, count = self.grid, self.model.table, self._widths, len(self.model.rows)
        scrolls = count > self._most_rows + 3 and table.header
        room = grid.width() - (_SCROLL_BAR if scrolls else 0)
        places = list(range(len(table.columns)))
        spare = [place for place in places if table.columns[place].minor]
        hidden: list[int] = []
        while spare and sum(widths.least[place] for place in places if place not in hidden) > room:
            hidden.append(spare.pop())
        more = trn("{n:count} more column", "{n:count} more columns", len(hidden))
        self._more.setText(literal(tr("Fewer columns") if self._all_columns else more))
        self._more.setVisible(bool(hidden))
        shown = widths.share([p for p in places if self._all_columns or p not in hidden], room, table.header)
        self.model.indents = {
            place: min(max(shown[place] - widths.liked[place], 0), 28)
            for before, place in pairwise(shown)
            if is_numeric(table.columns[before]) and not is_numeric(table.columns[place])
        }
        for place in places:
            grid.setColumnHidden(place, place not in shown)
            if place in shown:
                grid.setColumnWidth(place, shown[place])
        metrics = QFontMetrics(theme.font(11, True))
        titles = (wrapped_height(metrics, heading_text(plain(table.columns[p].title), w), w) for p, w in shown.items())
        grid.horizontalHeader().setFixedHeight(max(titles, default=0) + 14)
        heights = self._row_heights({p: width for p, width in shown.items() if width < widths.content[p]})
        wide = sum(shown.values()) > room
        policy = Qt.ScrollBarPolicy
        grid.setVerticalScrollBarPolicy(policy.ScrollBarAlwaysOn if scrolls else policy.ScrollBarAlwaysOff)
        grid.setHorizontalScrollBarPolicy(policy.ScrollBarAlwaysOn if wide else policy.ScrollBarAlwaysOff)
        body = round((self._most_rows + 0.5) * ROW) if scrolls else heights
        grid.setFixedHeight(body + table.header * grid.horizontalHeader().height() + wide * _SCROLL_BAR)
        grid.horizontalHeader().viewport().update()
        grid.viewport().update()

    def _row_heights(self, wrapping: dict[int, int]) -> int:
        metrics, rows = QFontMetrics(theme.font(12)), self.grid.verticalHeader()
        if wrapping or rows.length() != ROW * len(self.model.rows):
            for at in range(min(len(self.model.rows), 500)):
                texts = (wrapped_height(metrics, self.model.text(at, p), width) for p, width in wrapping.items())
                rows.resizeSection(at, max(ROW, max(texts, default=0) + 8))
        return rows.length()

    def _toggle_columns(self) -> None:
        self._all_columns = not self._all_columns
        self._fit()

    def sort_on(self, place: int) -> None:
        self.grid.clearSelection()
        self.model.sort_on(place)
        self._fit()

    def _pick(self, index: QModelIndex) -> None:
        cells, table = self.model.rows[index.row()], self.model.table
        cell, cutoff = cells.get(table.columns[index.column()].id), number_in(cells, "_cutoff")
        if isinstance(cell, Link):
            self.session.go(cell.section)
        elif cutoff is not None and not QApplication.keyboardModifiers():
            self.session.set_cutoff(cutoff)
        if cells is not table.total:
            self.picked.emit(next(place for place, other in enumerate(table.rows) if other is cells))

    def copy(self) -> None:
        table = self.model.table
        QApplication.clipboard().setMimeData(copied(table.columns, self.model.rows, table.header))
        self.session.tell(tr("The table is on the clipboard."))

    def copy_selection(self) -> None:
        chosen = self.grid.selectedIndexes()
        if len(chosen) < 2:
            self.copy()
            return
        rows: list[Row] = [self.model.rows[at] for at in sorted({index.row() for index in chosen})]
        columns = [self.model.table.columns[place] for place in sorted({index.column() for index in chosen})]
        QApplication.clipboard().setMimeData(copied(columns, rows, len(rows) == len(self.model.rows)))

    def _offer(self, at: QPoint) -> None:
        place, selected = self.grid.currentIndex().column(), len(self.grid.selectedIndexes()) > 1
        pop_up(
            self,
            self.grid.viewport().mapToGlobal(at),
            (tr("Copy table"), self.copy),
            (tr("Copy selection"), self.copy_selection if selected else None),
            (tr("Sort by this column"), (lambda: self.sort_on(place)) if place >= 0 else None),
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and event.size().width() != event.oldSize().width():  # type: ignore[attr-defined]
            self._fit()
        elif event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            if event.matches(QKeySequence.StandardKey.Copy):
                self.copy_selection()
                return True
            if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.grid.currentIndex().isValid():
                self._pick(self.grid.currentIndex())
                return True
        return False
