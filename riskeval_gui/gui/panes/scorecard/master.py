"""Typing a master scale, or pasting one from a spreadsheet."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from riskeval_gui.errors import UserError
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.widgets.basic import Button, Label, row
from riskeval_gui.gui.widgets.dialogs import Message
from riskeval_gui.gui.widgets.numbers import NumberRule
from riskeval_gui.gui.words import plain
from riskeval_gui.i18n import tr
from riskeval_gui.settings.scorecard import MOST_GRADES, Grade
from riskeval_gui.study.scaling import checked_scale

_SHOWN = NumberRule(0, 1, percent=True)
# A bare 0.5 is 50% and a bare 2 is refused: guessing would misread a scale typed as 0.5, 1, 2.
_TYPED = NumberRule(0, 1)


class MasterScaleDialog(Message):
    def __init__(self, session: Session, parent: QWidget, start: Sequence[Grade]) -> None:
        text = tr(
            "List the grades from the safest down, each with its upper bound and its PD, as 0.5% or 0.005. The last "
            "grade needs no bound."
        )
        super().__init__(parent, tr("Master scale"), text)
        self._session = session
        self.grid = QTableWidget(0, 3)
        self.grid.setAccessibleName(plain(tr("Master scale")))
        self.grid.setHorizontalHeaderLabels([plain(title) for title in (tr("Grade"), tr("PD below"), tr("Grade PD"))])
        self.grid.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.grid.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.grid.verticalHeader().hide()
        self.grid.setTabKeyNavigation(False)
        self.error = Label(role="error", wrap=True)
        self.add, self.remove = Button(tr("Add a grade"), self._add), Button(tr("Remove the grade"), self._remove)
        self.paste = Button(
            tr("Paste from a spreadsheet"), self._paste, tip=tr("Three columns: grade, upper bound and PD.")
        )
        self.use = Button(tr("Use this scale"), self._use)
        self.body.addWidget(self.grid, 1)
        self.body.addLayout(row(self.add, self.remove, self.paste, None, self.use))
        self.body.addWidget(self.error)
        self._fill([(grade.name, _SHOWN.write(grade.below), _SHOWN.write(grade.pd)) for grade in start])
        self.resize(620, 580)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter ends the typing of a cell, and must not close the dialog too."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)

    def _fill(self, lines: Sequence[Sequence[str]]) -> None:
        self.grid.setRowCount(len(lines))
        for at, line in enumerate(lines):
            for place, text in enumerate(line):
                self.grid.setItem(at, place, QTableWidgetItem(text))

    def _add(self) -> None:
        at = self.grid.currentRow() + 1 or self.grid.rowCount()
        self.grid.insertRow(at)
        self.grid.setCurrentCell(at, 0)
        self.grid.setFocus()

    def _remove(self) -> None:
        self.grid.removeRow(self.grid.currentRow() if self.grid.currentRow() >= 0 else self.grid.rowCount() - 1)

    def _paste(self) -> None:
        lines = [line.split("\t") for line in QApplication.clipboard().text().splitlines() if line.strip()]
        if lines and not any(map(str.isdigit, lines[0][-1])):  # a heading
            del lines[0]
        if not 0 < len(lines) <= MOST_GRADES or any(len(line) != 3 for line in lines):
            self.error.say(
                tr("Copy three columns, grade, upper bound and PD, for at most {most:count} grades.", most=MOST_GRADES)
            )
            return
        self.error.say("")
        self._fill(lines)

    def _grades(self) -> list[Grade]:
        cells = [[self.grid.item(at, place) for place in range(3)] for at in range(self.grid.rowCount())]
        lines = [
            line for line in ([cell.text().strip() if cell else "" for cell in items] for items in cells) if any(line)
        ]
        grades = []
        for number, (name, below, pd) in enumerate(lines, 1):
            try:
                grades.append(Grade(name, 1.0 if number == len(lines) else _TYPED.read(below), _TYPED.read(pd)))
            except UserError:
                raise UserError(
                    tr("In line {line:count}, type the bound and the PD as 0.5% or 0.005.", line=number)
                ) from None
        return grades

    def _use(self) -> None:
        self.grid.setFocus()  # ends the editing of a cell
        try:
            scale = checked_scale(self._grades())
        except UserError as error:
            self.error.say(error.text)
            return
        self._session.change("scorecard.master_scale", scale, tr("Master scale"))
        self.accept()
