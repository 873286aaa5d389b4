"""A message in a window of its own. Qt's message box would guess that users' text is markup."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from riskeval_gui.gui.widgets.basic import Button, Label, chain_tabs, column, row
from riskeval_gui.gui.words import plain
from riskeval_gui.i18n import Words, tr


class Message(QDialog):
    """More can be put in `body` above the buttons, and in `buttons` before Close."""

    def __init__(self, parent: QWidget | None, title: Words, text: Words) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(plain(title))
        self.setMinimumWidth(460)
        close = Button(tr("Close"), self.accept, "primary")
        self.body = column(Label(title, "heading", wrap=True), Label(text, wrap=True))
        self.buttons = row()
        self.setLayout(column(self.body, row(self.buttons, None, close), spacing=16, margin=20))
        close.setFocus()

    def focusNextPrevChild(self, forward: bool) -> bool:
        chain_tabs(self)
        return super().focusNextPrevChild(forward)
