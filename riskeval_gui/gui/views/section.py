"""Any section of a document. Its views are kept and updated in place, so that nothing flickers or jumps."""

import time
from collections import Counter
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from riskeval_gui.document.blocks import Block, Figures, Heading, Paragraph, Table
from riskeval_gui.document.chart import Chart
from riskeval_gui.document.structure import NotRun, Section
from riskeval_gui.errors import UserError
from riskeval_gui.gui import theme
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.views.chart.view import HEIGHT, ChartView
from riskeval_gui.gui.views.prose import FiguresView, NoteView, TextView
from riskeval_gui.gui.views.table import TableView
from riskeval_gui.gui.widgets.basic import discard, scroll_to, settle_layouts
from riskeval_gui.i18n import tr

Shown = Block | NotRun
Key = tuple[str, str, int]
_SLICE = 0.02
"""Seconds of building before the window gets a turn."""
_PAINTING: dict[type, float] = {Chart: 0.008, Table: 0.012}
"""About what a new view will take to paint, which counts against the slice too."""
_LEAST_FILLING = 160
_PATIENCE = 200


class SectionView(QWidget):
    built = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.fills = False
        """Whether the charts grow and shrink with the window."""
        self._sought = ""
        self.section: Section | None = None
        self.views: dict[Key, Any] = {}
        self._places: dict[Key, tuple[int, int, int]] = {}
        self._pending: list[tuple[Key, Shown, tuple[int, int, int]]] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(10)
        for place in (0, 1):
            self._grid.setColumnStretch(place, 1)
        self._builder = QTimer(self, singleShot=True, interval=1)
        self._builder.timeout.connect(self._build)
        self._veil = _Veil(self)
        self._waiting = QTimer(self, singleShot=True, interval=_PATIENCE)
        self._waiting.timeout.connect(self._veil.cover)
        self._moved = False

    @property
    def building(self) -> bool:
        return bool(self._pending)

    @property
    def settled(self) -> bool:
        return not (self._pending or self._waiting.isActive() or self._veil.isVisibleTo(self))

    def expect(self) -> None:
        """Newer figures are on their way. If they take long, the old ones fade."""
        if not self._waiting.isActive():
            self._waiting.start()

    def show_section(self, section: Section) -> None:
        if section is not self.section:
            self.show_blocks([*section.blocks, *section.not_run])
            self.section = section
        self._arrived()
        self.seek(self._sought)

    def seek(self, block: str) -> None:
        """Scrolls to a table or chart, as soon as the view has settled."""
        self._sought = "" if self.settled else block
        if block and self.settled and (view := next((v for key, v in self.views.items() if key[1] == block), None)):
            scroll_to(view, top=True)

    def show_error(self, error: UserError) -> None:
        self.show_blocks([NotRun(tr("This page cannot be shown"), error.text, error.setting)])

    def show_blocks(self, blocks: Sequence[Shown]) -> None:
        self.section = None
        self._arrived()
        shown = [block for block in blocks if not (isinstance(block, Table) and block.appendix)]
        keys, places = _keys(shown), _places(shown)
        for key in self.views.keys() - set(keys):
            self._grid.removeWidget(self.views[key])
            discard(self.views.pop(key))
            del self._places[key]
        charts = {row for block, (row, _, _) in zip(shown, places, strict=True) if isinstance(block, Chart)}
        end = places[-1][0] + 1 if places else 0
        growing = charts if self.fills and charts else {end}
        for row in range(max(self._grid.rowCount(), end + 1)):
            if self._grid.rowStretch(row) != (row in growing):
                self._grid.setRowStretch(row, row in growing)
        self._pending = list(zip(keys, shown, places, strict=True))
        for key, _, place in self._pending:
            if key in self.views:
                self._put(key, place)
        self._build()

    def _arrived(self) -> None:
        self._waiting.stop()
        self._veil.hide()

    def _put(self, key: Key, place: tuple[int, int, int]) -> None:
        if self._places.get(key) != place:
            self._places[key], self._moved = place, True
            self._grid.removeWidget(self.views[key])
            self._grid.addWidget(self.views[key], place[0], place[1], 1, place[2])

    def _build(self) -> None:
        deadline = time.perf_counter() + _SLICE
        while self._pending and time.perf_counter() < deadline:
            key, block, place = self._pending.pop(0)
            if key not in self.views:
                self.views[key] = self._view_for(block)
                self.views[key].resize(self.width(), HEIGHT)
                deadline -= 0 if self.fills else _PAINTING.get(type(block), 0)
            self.views[key].show_block(block)
            self._put(key, place)
            self.views[key].show()
        if self._moved:
            settle_layouts()
        if self._pending:
            self._builder.start()
            return
        if self._moved:
            self._moved = False
            self.seek(self._sought)
        self.built.emit()

    def _view_for(self, block: Shown) -> QWidget:
        match block:
            case Chart():
                return ChartView(self.session, _LEAST_FILLING if self.fills else HEIGHT)
            case Table():
                return TableView(self.session)
            case Figures():
                return FiguresView()
            case Heading() | Paragraph():
                return TextView(block)
            case _:
                return NoteView(self.session)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._veil.resize(self.size())


class _Veil(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def cover(self) -> None:
        self.raise_()
        self.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("backdrop", 170))


def _keys(blocks: Sequence[Shown]) -> list[Key]:
    """What tells a block's view from the others: its kind, its id or style, and which of those it is."""
    seen: Counter[tuple[str, str]] = Counter()
    keys: list[Key] = []
    for block in blocks:
        kind = (type(block).__name__, str(getattr(block, "id", None) or getattr(block, "style", "")))
        keys.append((*kind, seen[kind]))
        seen[kind] += 1
    return keys


def _places(blocks: Sequence[Shown]) -> list[tuple[int, int, int]]:
    """Each block's row, column and width. Charts that follow one another stand two abreast, unless they are wide."""
    places: list[tuple[int, int, int]] = []
    row, alone = -1, False
    for block in blocks:
        narrow = isinstance(block, Chart) and not block.wide
        if narrow and alone:
            places[-1:], alone = [(row, 0, 1), (row, 1, 1)], False
        else:
            row, alone = row + 1, narrow
            places.append((row, 0, 2))
    return places
