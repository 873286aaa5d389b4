"""Labels, buttons, cards and layouts. Each takes `Words`, and none lets Qt guess that text is markup."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Literal, TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMainWindow,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSplitter,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from riskeval_gui.document.blocks import STATUS_SHAPES, Badge
from riskeval_gui.gui import theme
from riskeval_gui.gui.words import literal, plain, rich
from riskeval_gui.i18n import Words

Role = Literal["body", "muted", "note", "caps", "strong", "heading", "title", "error", "callout", "warning"]
Item = QWidget | QLayout | int | None
"""In a row or column, a number is a gap and None takes up the spare room."""
Box = TypeVar("Box", bound=QBoxLayout)

_DEEPEST_NESTING = 8
_FONTS = {"note": (12, False), "error": (12, False), "caps": (11, True), "strong": (13, True)}
_FONTS |= {"heading": (15, True), "title": (20, True)}


class Label(QLabel):
    """One line of plain text or, with `wrap`, a paragraph that keeps its bold parts and can be selected."""

    def __init__(self, words: Words = "", role: Role = "body", *, wrap: bool = False) -> None:
        super().__init__()
        self._role = role
        self.words: Words = ""
        self.setProperty("role", role)
        self.setFont(theme.font(*_FONTS.get(role, (13, False))))
        self.setWordWrap(wrap)
        self.setTextFormat(Qt.TextFormat.RichText if wrap else Qt.TextFormat.PlainText)
        if wrap:
            self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            # A long word must not widen the page.
            self.setMinimumWidth(40)
        self.say(words)

    def say(self, words: Words) -> None:
        if words == self.words:
            return
        self.words = words
        text = rich(words) if self.wordWrap() else plain(words)
        self.setText(text.upper() if self._role == "caps" and not self.wordWrap() else text)

    def say_or_hide(self, words: Words | None) -> None:
        self.say(words or "")
        self.setHidden(not words)


class Elided(Label):
    """One line that gives way when there is no room, with the whole of it in a tooltip."""

    def say(self, words: Words) -> None:
        if words != self.words:
            self.setToolTip(rich(words))
        super().say(words)

    def minimumSizeHint(self) -> QSize:
        return QSize(20, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        area, text = self.contentsRect(), self.text()
        if self.fontMetrics().horizontalAdvance(text) > area.width():
            text = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, area.width())
        with QPainter(self) as painter:
            painter.drawText(area, self.alignment() | Qt.TextFlag.TextSingleLine, text)


class Button(QPushButton):
    def __init__(
        self,
        words: Words,
        pressed: Callable[[], object] | None = None,
        role: Literal["plain", "primary", "link"] = "plain",
        tip: Words = "",
    ) -> None:
        super().__init__(literal(words))
        self.setProperty("role", role)
        self.setToolTip(rich(tip))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(True)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        if role == "link":
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._pressed = pressed
        self.clicked.connect(self._press)

    def _press(self) -> None:
        finish_typing(self)
        if self._pressed:
            self._pressed()


def finish_typing(within: QWidget) -> None:
    """Commits what is being typed, since neither a button nor a shortcut takes the focus from a field."""
    typing = within.window().focusWidget()
    if typing and typing.inherits("QLineEdit") and typing.property("modified"):
        typing.editingFinished.emit()  # type: ignore[attr-defined]


class Pill(QWidget):
    """A status as shape, words and colour."""

    def __init__(self, badge: Badge) -> None:
        super().__init__()
        self.show_badge(badge)

    def show_badge(self, badge: Badge) -> None:
        self._badge = badge
        self.setAccessibleName(plain(badge.label))
        self.setFixedSize(pill_width(badge), 20)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_pill(painter, 0, 10, self._badge)


def _pill_text(badge: Badge) -> str:
    return f"{STATUS_SHAPES[badge.status]} {plain(badge.label)}"


def pill_width(badge: Badge) -> int:
    return QFontMetrics(theme.font(11, True)).horizontalAdvance(_pill_text(badge)) + 16


def paint_pill(painter: QPainter, left: float, middle: float, badge: Badge) -> None:
    ink, soft = theme.palette().lights[badge.status]
    area = QRectF(left, middle - 9, pill_width(badge), 18)
    paint_box(painter, area, QColor(soft), radius=9)
    painter.setFont(theme.font(11, True))
    painter.setPen(QColor(ink))
    painter.drawText(area, Qt.AlignmentFlag.AlignCenter, _pill_text(badge))


def paint_box(painter: QPainter, area: QRectF, fill: QColor, edge: QColor | None = None, radius: float = 8) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(edge or Qt.PenStyle.NoPen)
    painter.setBrush(fill)
    painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5) if edge else area, radius, radius)
    painter.restore()


class Card(QFrame):
    """A white box with an optional heading. More can be added to `body`."""

    def __init__(self, title: Words = "", *items: Item) -> None:
        super().__init__()
        self.setObjectName("card")
        self.body = column(*([Label(title, "strong")] if title else []), *items)
        self.body.setContentsMargins(14, 12, 14, 12)
        self.setLayout(self.body)


def _filled(box: Box, items: tuple[Item, ...], spacing: int, margin: int) -> Box:
    box.setSpacing(spacing)
    box.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, int):
            box.addSpacing(item)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box


def row(*items: Item, spacing: int = 8, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, spacing, margin)


def column(*items: Item, spacing: int = 8, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margin)


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
    area.setWidget(content)
    content.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area


def scroll_to(widget: QWidget, *, top: bool = False) -> None:
    """Brings it into view, once the layout has made room for it."""

    def scroll() -> None:
        area = widget.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if not isinstance(area, QScrollArea):
            return
        if top and (content := area.widget()):
            area.verticalScrollBar().setValue(widget.mapTo(content, QPoint()).y() - 50)
        else:
            area.ensureWidgetVisible(widget)

    QTimer.singleShot(30, widget, scroll)


def settle_layouts() -> None:
    """A new size climbs one layout per turn of the event loop, and the squeezed steps between would be painted."""
    for _ in range(_DEEPEST_NESTING):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def discard(widget: QWidget) -> None:
    """Removes a widget, which is safe even inside one of its own signals."""
    widget.hide()
    widget.deleteLater()


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            discard(widget)
        elif inner := item.layout():
            clear(inner)


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Sets a property that the style sheet selects on."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().polish(widget)


def pop_up(parent: QWidget, at: QPoint, *choices: tuple[Words, Callable[[], object] | None]) -> None:
    """A context menu. A choice that does nothing is greyed out."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for words, chosen in choices:
        action = menu.addAction(literal(words))
        action.setEnabled(chosen is not None)
        if chosen:
            action.triggered.connect(lambda _=False, chosen=chosen: chosen())
    menu.popup(at)


def chain_tabs(window: QWidget) -> None:
    """Makes the Tab key follow the layouts, whatever the order in which their widgets were made.

    A window calls it when Tab is pressed, so no page has to.
    """
    stops = list(_tab_stops(window))
    for first, second in pairwise(stops):
        QWidget.setTabOrder(first, second)


def _tab_stops(item: QWidget | QLayout | None) -> Iterator[QWidget]:
    if isinstance(item, QWidget) and not item.isVisible():
        return
    if isinstance(item, QLayout):
        places = list(range(item.count()))
        if isinstance(item, QGridLayout):
            places.sort(key=item.getItemPosition)  # type: ignore[arg-type]
        for entry in filter(None, map(item.itemAt, places)):
            yield from _tab_stops(entry.widget() or entry.layout())
    elif isinstance(item, QMainWindow):
        yield from _tab_stops(item.centralWidget())
    elif isinstance(item, QScrollArea):
        yield from _tab_stops(item.widget())
    elif isinstance(item, QSplitter):
        for place in range(item.count()):
            yield from _tab_stops(item.widget(place))
    elif isinstance(item, QTabWidget):
        yield item.tabBar()
        yield from _tab_stops(item.currentWidget())
    elif item:
        if item.focusPolicy().value & Qt.FocusPolicy.TabFocus.value:
            yield item
        yield from _tab_stops(QWidget.layout(item))
