"""The questions that opening and closing a project can raise."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from riskeval_gui.gui.widgets.basic import Button, Elided, Label, column, holder, row, scrolling
from riskeval_gui.gui.widgets.fields import Choice
from riskeval_gui.gui.words import plain
from riskeval_gui.i18n import Words, tr

if TYPE_CHECKING:
    from riskeval_gui.review.new_data import ColumnsDiffer

_MOST_ROWS = 8


class Question(QDialog):
    """The first answer is the usual one. Escape and the last button give none."""

    def __init__(
        self, parent: QWidget, title: Words, text: Words, answers: Mapping[str, Words], cancel: Words = ""
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("RiskEval")
        self.setMinimumWidth(520)
        self.title, self.text, self._answer = title, text, ""
        self.buttons = {
            name: Button(words, partial(self._choose, name), "plain" if place else "primary")
            for place, (name, words) in enumerate([*answers.items(), ("", cancel or tr("Cancel"))])
        }
        self.body = column(Label(title, "heading", wrap=True), Label(text, wrap=True))
        self.setLayout(column(self.body, row(None, *self.buttons.values()), spacing=18, margin=20))
        usual = next(iter(self.buttons.values()))
        usual.setDefault(True)
        usual.setFocus()

    def _choose(self, name: str) -> None:
        self._answer = name
        self.accept()

    def showEvent(self, event: QShowEvent) -> None:
        # Qt guesses the height of wrapped text for a narrower dialog.
        self.resize(self.width(), self.heightForWidth(self.width()))
        super().showEvent(event)

    def ask(self) -> str:
        self.exec()
        self.deleteLater()
        return self._answer


class ColumnsQuestion(Question):
    """What has become of the columns that the new file lacks."""

    def __init__(self, parent: QWidget, differ: "ColumnsDiffer") -> None:
        text = tr("The last review used these columns. Say what each is called now, so that its frozen figures follow.")
        super().__init__(parent, tr("The new data has other columns"), text, {"review": tr("Review the new data")})
        grid = QGridLayout()
        grid.setContentsMargins(0, 6, 0, 0)
        self.choices: dict[str, Choice] = {}
        for place, gap in enumerate(differ.gaps):
            without: list[tuple[str, Words]] = [] if gap.needed else [("", tr("(not in this file)"))]
            choice = Choice(gap.column, [*without, *((name, name) for name in differ.spare)], caption="none")
            choice.combo.setPlaceholderText(plain(tr("Choose a column")))
            choice.combo.setFixedWidth(260)
            choice.show_value(gap.likely or (None if gap.needed else ""))
            choice.edited.connect(self._check)
            self.choices[gap.column] = choice
            grid.addWidget(Elided(gap.column, "strong"), place, 0)
            grid.addWidget(choice, place, 1)
        grid.setColumnStretch(0, 1)
        self.body.addWidget(scrolling(holder(grid)) if len(differ.gaps) > _MOST_ROWS else holder(grid))
        self._check()

    def _check(self) -> None:
        chosen = [choice.value for choice in self.choices.values() if choice.value != ""]
        self.buttons["review"].setEnabled(None not in chosen and len(set(chosen)) == len(chosen))

    def ask_names(self) -> dict[str, str] | None:
        return {old: choice.value for old, choice in self.choices.items()} if self.ask() else None
