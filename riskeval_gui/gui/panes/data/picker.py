"""Choosing among names that may number thousands: a list with a search box, built only when it is opened."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPoint, QSize, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit, QListWidget, QListWidgetItem, QSizePolicy, QWidget

from riskeval_gui.gui.widgets.basic import Button, column, row
from riskeval_gui.gui.widgets.fields import Caption, Field
from riskeval_gui.gui.words import literal, plain, rich
from riskeval_gui.i18n import Words, listed, tr

Special = Sequence[tuple[Any, Words]]
"""Choices that are no names, such as none at all. They come first."""
_SEARCH_FROM = 10
_VISIBLE = 12
_ROW = 24


class NameList(QFrame):
    """With `ticked`, any number can be chosen, and `chosen` gets them all when the list closes."""

    def __init__(
        self,
        anchor: QWidget,
        names: Sequence[str],
        chosen: Callable[[Any], object],
        *,
        special: Special = (),
        current: object = None,
        ticked: Sequence[str] | None = None,
    ) -> None:
        super().__init__(anchor, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setObjectName("card")
        self._chosen = chosen
        self._options = [*((value, plain(words)) for value, words in special), *((name, name) for name in names)]
        self._ticked = None if ticked is None else dict.fromkeys(ticked)
        self._before = tuple(ticked or ())
        self._shown = self._options
        self.search, self.list = QLineEdit(placeholderText=plain(tr("Search"))), QListWidget()
        self.search.setAccessibleName(plain(tr("Search")))
        self.search.textChanged.connect(self._fill)
        self.list.setUniformItemSizes(True)
        self.list.setStyleSheet("QListView::item { padding: 3px 4px; }")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setFixedHeight(max(1, min(len(self._options), _VISIBLE)) * _ROW + 4)
        self.list.itemClicked.connect(self._pick)
        body = column(self.search, self.list, spacing=6, margin=6)
        if ticked is not None:
            body.addLayout(
                row(Button(tr("Clear"), self._clear, "link"), None, Button(tr("Done"), self.close, "primary"))
            )
        self.setLayout(body)
        self.search.setVisible(len(names) > _SEARCH_FROM)
        for part in (self.search, self.list):
            part.installEventFilter(self)
        self._fill()
        self.list.setCurrentRow(next((i for i, (value, _) in enumerate(self._options) if value == current), 0))
        self._open_under(anchor)
        (self.search if len(names) > _SEARCH_FROM else self.list).setFocus()

    def _open_under(self, anchor: QWidget) -> None:
        size, screen = QSize(max(anchor.width(), 260), self.sizeHint().height()), anchor.screen().availableGeometry()
        at = anchor.mapToGlobal(QPoint(0, anchor.height() + 2))
        if at.y() + size.height() > screen.bottom():
            at.setY(max(screen.top(), at.y() - anchor.height() - size.height() - 4))
        self.setFixedSize(size)
        self.move(min(at.x(), screen.right() - size.width()), at.y())
        self.show()

    def _fill(self) -> None:
        sought = self.search.text().strip().casefold()
        self._shown = [option for option in self._options if sought in option[1].casefold()]
        self.list.clear()
        self.list.addItems([text for _, text in self._shown])
        self._show_ticks()
        self.list.setCurrentRow(0)

    def _show_ticks(self) -> None:
        if self._ticked is not None:
            on, off, plain_item = Qt.CheckState.Checked, Qt.CheckState.Unchecked, ~Qt.ItemFlag.ItemIsUserCheckable
            flags = QListWidgetItem().flags() & plain_item
            self.list.model().blockSignals(True)
            for place, (value, _) in enumerate(self._shown):
                item = self.list.item(place)
                item.setFlags(flags)
                item.setCheckState(on if value in self._ticked else off)
            self.list.model().blockSignals(False)
            self.list.viewport().update()

    def _clear(self) -> None:
        self._ticked = {}
        self._show_ticks()

    def _pick(self, item: QListWidgetItem) -> None:
        value = self._shown[self.list.row(item)][0]
        if self._ticked is None:
            self.close()
            self._chosen(value)
        elif value in self._ticked:
            del self._ticked[value]
            item.setCheckState(Qt.CheckState.Unchecked)
        else:
            self._ticked[value] = None
            item.setCheckState(Qt.CheckState.Checked)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        key = Qt.Key
        if event.key() in (key.Key_Return, key.Key_Enter) or (event.key() == key.Key_Space and watched is self.list):
            if item := self.list.currentItem():
                self._pick(item)
            return True
        if watched is self.search and event.key() in (key.Key_Up, key.Key_Down, key.Key_PageUp, key.Key_PageDown):
            return QApplication.sendEvent(self.list, event)
        return False

    def hideEvent(self, event: QHideEvent) -> None:
        if self._ticked is not None and tuple(self._ticked) != self._before:
            self._before = tuple(self._ticked)
            self._chosen(self._before)


class _Opener(Button):
    """Looks like a drop-down, and shortens its text to fit."""

    def __init__(self, pressed: Callable[[], object]) -> None:
        super().__init__("", pressed)
        self._words: Words = ""
        self.setProperty("role", "menu")
        self.setAutoDefault(False)
        self.setStyleSheet("QPushButton { text-align: left; }")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(70)

    def say(self, words: Words) -> None:
        self._words = words
        shown = self.fontMetrics().elidedText(plain(words), Qt.TextElideMode.ElideRight, self.width() - 36)
        self.setText(literal(shown))
        self.setToolTip(rich(words) if shown != plain(words) else "")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.say(self._words)


class Picker(Field):
    """One name or, with `several`, a tuple of them."""

    def __init__(self, name: Words, *, several: bool = False, caption: Caption = "left", tip: Words = "") -> None:
        self.button = _Opener(self.open)
        super().__init__(name, self.button, caption, tip)
        self.names: Sequence[str] = ()
        self.special: Special = ()
        self._several, self._unset = several, tr("None") if several else tr("Choose…")
        self.line.setStretchFactor(self.button, 1)
        self.show_value(() if several else None)

    def offer(self, names: Sequence[str], value: Any, special: Special = ()) -> None:
        self.names, self.special = names, special
        self.show_value(value)

    def show_value(self, value: Any) -> None:
        self.value = value
        if self._several:
            self.button.say(listed(value, 6) if value else self._unset)
        else:
            self.button.say(dict(self.special).get(value) or value or self._unset)

    def open(self) -> NameList:
        ticked = self.value if self._several else None
        return NameList(self.button, self.names, self.commit, special=self.special, current=self.value, ticked=ticked)

    def commit(self, value: Any) -> bool:
        self.show_value(value)
        return super().commit(value)
