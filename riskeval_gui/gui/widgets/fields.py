"""Captioned controls that show their errors beside themselves and can be bound to the settings."""

import math
from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any, Literal, Self

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QWidget,
)

from riskeval_gui.errors import UserError
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.widgets.basic import Elided, Label, column, restyle, row, scroll_to
from riskeval_gui.gui.widgets.numbers import NumberRule
from riskeval_gui.gui.words import literal, plain, rich
from riskeval_gui.i18n import Words, sentences, tr
from riskeval_gui.settings import Settings, changed

Caption = Literal["left", "above", "none"]
_COMBO_PADDING = 35


class Field(QWidget):
    edited = Signal()
    """The user changed `value`. Showing a value never emits it."""

    def __init__(self, name: Words, control: QWidget, caption: Caption = "left", tip: Words = "") -> None:
        super().__init__()
        self.name, self.control = name, control
        self.value: Any = None
        self.setting = ""
        """What an error or a link calls this field."""
        self.caption = Elided(name, "note" if caption == "above" else "body")
        self.error = Label(role="error", wrap=True)
        self._session: Session | None = None
        self._merges = False
        control.setAccessibleName(plain(name))
        self.setFocusProxy(control)
        if tip:
            control.setAccessibleDescription(plain(tip))
            for widget in (self, self.caption):
                widget.setToolTip(rich(tip))
        first = {"left": [self.caption, control], "above": [control], "none": [control]}[caption]
        self.line = row(*first)
        self.setLayout(column(*([self.caption] if caption == "above" else []), self.line, self.error, spacing=2))
        self.error.hide()

    def show_value(self, value: Any) -> None:
        self.value = value

    def focus(self) -> None:
        """Takes the keyboard, ready to be typed over, and scrolls into view."""
        self.control.setFocus(Qt.FocusReason.ShortcutFocusReason)
        scroll_to(self)

    def show_error(self, words: Words | None) -> None:
        if words or self.error.words:
            self.error.say_or_hide(words)
            restyle(self.control, "faulty", bool(words))

    def bind(self, session: Session, path: str) -> Self:
        """Follows and edits one dotted path of the settings."""
        return self.bind_with(session, attrgetter(path), lambda s, value: changed(s, path, value), path.split(".")[-1])

    def bind_with(
        self,
        session: Session,
        get: Callable[[Settings], Any],
        put: Callable[[Settings, Any], Settings],
        setting: str = "",
    ) -> Self:
        """For a value that is more than a path. `put` may raise a `UserError`, which is shown beside the field."""
        self._session, self._get, self._put, self.setting = session, get, put, setting
        session.changed.connect(self.follow)
        session.refreshed.connect(self._follow_state)
        self.follow()
        self._follow_state()
        return self

    def follow(self) -> None:
        if self._session:
            self.show_value(self._get(self._session.settings))

    def _follow_state(self) -> None:
        self.follow()
        error = self._session and self._session.state and self._session.state.error
        if not self.control.property("modified") or error:
            self.show_error(error.text if error and self.setting and error.setting == self.setting else None)

    def commit(self, value: Any) -> bool:
        """False if the value was refused."""
        before, self.value = self.value, value
        self.show_error(None)
        if self._session:
            try:
                self._session.apply(self._put(self._session.settings, value), self.name, merge=self._merges)
            except UserError as error:
                self.value = before
                self.show_error(error.text)
                return False
        self.edited.emit()
        return True


def reveal(within: QWidget, setting: str) -> None:
    if field := next((field for field in within.findChildren(Field) if field.setting == setting), None):
        field.focus()


class Line(QLineEdit):
    def event(self, event: QEvent) -> bool:
        # Undo belongs to the window, unless there is typing here that it does not know of yet.
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and not self.isModified():
            keys = QKeySequence.StandardKey
            if event.matches(keys.Undo) or event.matches(keys.Redo):
                return False
        return super().event(event)


class NumberLine(Line):
    """The click that enters it selects the number, because digits typed into the middle of one make another."""

    def __init__(self) -> None:
        super().__init__()
        self._entered = False
        self.setAlignment(Qt.AlignmentFlag.AlignRight)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._entered = event.reason() == Qt.FocusReason.MouseFocusReason

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self._entered:
            self._entered = False
            self.selectAll()


class TextField(Field):
    """One line. It commits on Enter or on leaving; a live one also does whenever what is typed can be read."""

    LINE: type[Line] = Line

    def __init__(
        self,
        name: Words,
        *,
        placeholder: Words = "",
        width: int | None = None,
        live: bool = False,
        caption: Caption = "left",
        tip: Words = "",
    ) -> None:
        self.edit = self.LINE()
        super().__init__(name, self.edit, caption, tip)
        self._merges = live
        self._typing = False
        self.edit.setPlaceholderText(plain(placeholder))
        self.edit.setAcceptDrops(False)
        if width:
            self.edit.setFixedWidth(width)
            self.line.setAlignment(self.edit, Qt.AlignmentFlag.AlignLeft if caption == "above" else Qt.AlignmentFlag(0))
        self.edit.editingFinished.connect(self._finish)
        if live:
            self.edit.textEdited.connect(self._type)

    def read(self, typed: str) -> Any:
        """Raises a `UserError` if it cannot."""
        return typed.strip()

    def write(self, value: Any) -> str:
        return value or ""

    def show_value(self, value: Any) -> None:
        unfinished = self.edit.isModified() or (self.edit.hasFocus() and self.edit.text())
        if not self._typing and not (unfinished and value == self.value):
            self._show_text(value)
            if value != self.value:
                self.show_error(None)
        self.value = value

    def _show_text(self, value: Any) -> None:
        if (text := self.write(value)) != self.edit.text():
            self.edit.setText(text)
            self.edit.setCursorPosition(0)
        self.edit.setModified(False)

    def _type(self, typed: str) -> None:
        self._typing = True
        try:
            taken = self.commit(self.read(typed))
        except UserError:
            taken = False
        if self._session and not taken:
            # Of "12oo0", the 12 was taken on the way.
            self._session.retract(self.name)
        self.edit.setModified(not taken)
        self._typing = False

    def _finish(self) -> None:
        if self.edit.isModified():
            try:
                value = self.read(self.edit.text())
            except UserError as error:
                kept = self.write(self.value)
                self.show_error(sentences(error.text, tr("It is still {value}.", value=kept) if kept else None))
                return
            self.edit.setModified(False)
            if not self.commit(value):
                self.edit.setModified(True)
                return
        if self._session:
            self._session.end_merge()
        self._show_text(self.value)


class NumberField(TextField):
    """Takes 5,000, 2%, 0.0347 and full-width digits. Left blank, an optional one is None."""

    LINE = NumberLine

    def __init__(
        self,
        name: Words,
        low: float = 0.0,
        high: float = math.inf,
        *,
        ends: bool = True,
        percent: bool = False,
        whole: bool = False,
        optional: bool = False,
        placeholder: Words = "",
        width: int = 92,
        live: bool = False,
        caption: Caption = "left",
        tip: Words = "",
    ) -> None:
        super().__init__(name, placeholder=placeholder, width=width, live=live, caption=caption, tip=tip)
        self._rule, self._optional = NumberRule(low, high, ends, percent, whole), optional

    def read(self, typed: str) -> Any:
        return None if self._optional and not typed.strip() else self._rule.read(typed)

    def write(self, value: Any) -> str:
        return "" if value is None else self._rule.write(value)


class NotesField(Field):
    """Several lines, committed as they are typed, as one undo step."""

    def __init__(self, name: Words, lines: int = 3, *, placeholder: Words = "", caption: Caption = "above") -> None:
        self.edit = QPlainTextEdit()
        super().__init__(name, self.edit, caption)
        self._merges, self.value = True, ""
        self.edit.setPlaceholderText(plain(placeholder))
        self.edit.setAcceptDrops(False)
        self.edit.setTabChangesFocus(True)
        self.edit.setFixedHeight(lines * 18 + 18)
        self.edit.textChanged.connect(self._type)
        self.edit.installEventFilter(self)

    def show_value(self, value: Any) -> None:
        self.value = value or ""
        if self.value != self.edit.toPlainText():
            self.edit.setPlainText(self.value)

    def _type(self) -> None:
        if self.edit.toPlainText() != self.value:
            self.commit(self.edit.toPlainText())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and self._session:
            self._session.end_merge()
        return False


class Combo(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling the page must not change a choice on the way."""
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Long column names often differ only at their ends, so the middle gives way."""
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        room = self.width() - _COMBO_PADDING
        option.currentText = self.fontMetrics().elidedText(self.currentText(), Qt.TextElideMode.ElideMiddle, room)
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + _COMBO_PADDING, 640))
        super().showPopup()


class Choice(Field):
    """One of several values, each with its words."""

    def __init__(
        self, name: Words, options: Sequence[tuple[Any, Words]] = (), *, caption: Caption = "left", tip: Words = ""
    ) -> None:
        self.combo = Combo()
        super().__init__(name, self.combo, caption, tip)
        self.combo.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.combo.setMaxVisibleItems(18)
        self.combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.combo.setMinimumWidth(64)
        self.options: list[tuple[Any, Words]] = []
        self.offer(options)
        self.combo.activated.connect(self._choose)

    def offer(self, options: Sequence[tuple[Any, Words]]) -> None:
        if list(options) != self.options:
            self.options = list(options)
            self.combo.clear()
            self.combo.addItems([plain(words) for _, words in options])
            self.show_value(self.value)

    def show_value(self, value: Any) -> None:
        self.value = value
        self.combo.setCurrentIndex(next((i for i, (option, _) in enumerate(self.options) if option == value), -1))

    def _choose(self, index: int) -> None:
        self.commit(self.options[index][0])


class Check(Field):
    def __init__(self, name: Words, *, tip: Words = "") -> None:
        self.box = QCheckBox(literal(name))
        super().__init__(name, self.box, "none", tip)
        self.value = False
        self.box.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.box.clicked.connect(self._click)

    def show_value(self, value: Any) -> None:
        self.value = bool(value)
        self.box.setChecked(self.value)

    def _click(self) -> None:
        self.commit(self.box.isChecked())
