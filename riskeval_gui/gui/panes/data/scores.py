"""The scores, each with its direction and its special codes or order of grades."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QDialog, QListWidget, QWidget

from riskeval_gui.formats import exact
from riskeval_gui.gui.panes.data.group import Group, Question, small_button, wired
from riskeval_gui.gui.panes.data.picker import NameList, Picker
from riskeval_gui.gui.session import Offer, Session
from riskeval_gui.gui.widgets.basic import Button, Elided, Label, clear, column, holder, row
from riskeval_gui.gui.widgets.fields import Choice, TextField
from riskeval_gui.gui.widgets.numbers import NumberRule
from riskeval_gui.gui.words import plain
from riskeval_gui.i18n import join, tr
from riskeval_gui.settings.source import ScoreRole


class CodesField(TextField):
    def read(self, typed: str) -> tuple[float, ...]:
        rule = NumberRule(-float("inf"), float("inf"))
        return tuple(rule.read(code) for code in re.split(r"[,;，、；\s]+", typed) if code)

    def write(self, value: Any) -> str:
        return ", ".join(map(exact, value or ()))


class OrderDialog(QDialog):
    def __init__(
        self, parent: QWidget, score: str, grades: Sequence[str], done: Callable[[tuple[str, ...]], object]
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(plain(tr("Order of the grades")))
        self.list = QListWidget()
        self.list.setObjectName("card")
        self.list.setAccessibleName(self.windowTitle())
        self.list.setStyleSheet("QListView::item { padding: 4px 8px; }")
        self.list.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.list.addItems(list(grades))
        self.list.setCurrentRow(0)
        self._done = done
        advice = tr(
            "Put the values of {score!b} in order, lowest at the top. Drag them, or use the buttons.", score=score
        )
        moves = row(Button(tr("Move up"), partial(self.shift, -1)), Button(tr("Move down"), partial(self.shift, 1)))
        ends = row(Button(tr("Cancel"), self.reject), Button(tr("Use this order"), self.accept, "primary"))
        self.setLayout(column(Label(advice, wrap=True), self.list, row(moves, None, ends), spacing=12, margin=20))
        self.resize(460, 400)

    def shift(self, step: int) -> None:
        at = self.list.currentRow()
        if 0 <= at + step < self.list.count():
            self.list.insertItem(at + step, self.list.takeItem(at))
            self.list.setCurrentRow(at + step)

    def accept(self) -> None:
        self._done(tuple(self.list.item(place).text() for place in range(self.list.count())))
        super().accept()


class ScoreRow(QWidget):
    def __init__(self, group: "ScoresGroup", name: str, first: bool, among_several: bool) -> None:
        super().__init__()
        self.group, self.name = group, name
        change = partial(group.change, name)
        self.column = wired(Picker(tr("Score"), caption="none"), partial(group.exchange, name), "scores")
        self.direction = wired(Choice(tr("Direction"), caption="none"), lambda value: change(direction=value))
        self.direction.combo.setFixedWidth(140)
        tip = tr("Values such as -999 that stand for “no score”. Their rows are left out and counted.")
        codes = CodesField(tr("Special codes"), placeholder=tr("None"), tip=tip)
        self.codes = wired(codes, lambda value: change(special=value), "special")
        self.confirm = Button(
            tr("Confirm"), lambda: change(special=self.codes.value), "link", tr("These codes were guessed.")
        )
        self.codes.line.addWidget(self.confirm)
        self.codes.line.setContentsMargins(11, 0, 0, 0)
        self.order = Elided(role="note")
        self._grades = holder(row(11, self.order, Button(tr("Change order"), partial(group.ask_order, name), "link")))
        self.promote = small_button("↑", tr("Make this the champion"), partial(group.promote, name))
        self.remove = small_button("×", tr("Remove"), partial(group.exchange, name, ""))
        line = row(self.column, self.direction, self.promote, self.remove, spacing=3)
        line.setStretchFactor(self.column, 1)
        policy = self.promote.sizePolicy()
        policy.setRetainSizeWhenHidden(among_several)
        self.promote.setSizePolicy(policy)
        self.setLayout(column(line, self.codes, self._grades, spacing=4))
        self.promote.setHidden(first)

    def show_role(self, role: ScoreRole) -> None:
        facts = self.group.facts
        data, grades, riskier = facts.scores.get(self.name), facts.grades.get(self.name), facts.riskier.get(self.name)
        self.column.offer(facts.names, self.name)
        self.direction.offer([("riskier", tr("Higher is riskier")), ("safer", tr("Higher is safer"))])
        self.direction.combo.setPlaceholderText(plain(tr("Direction")))
        self.direction.show_value(role.direction or (None if riskier is None else "riskier" if riskier else "safer"))
        self.codes.show_value(data.special if data and role.special is None else role.special or ())
        self.codes.setVisible(not grades and (bool(self.codes.value) or self.group.detailed))
        self.confirm.setVisible(bool(data and data.special_guessed))
        self._grades.setVisible(bool(grades) and not facts.problem("order"))
        self.order.say(join(grades or (), " < "))


class ScoresGroup(Group):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.detailed = False
        self.rows: dict[str, ScoreRow] = {}
        self._rows = column(spacing=8)
        self.first = wired(Picker(tr("Score"), caption="none"), self.append, "scores")
        self._benchmark = Label(
            tr("There is no score, so a benchmark built from the features is reviewed."), "note", wrap=True
        )
        self.another = Button(
            tr("Add a score"), self._ask_another, "link", tr("The others are compared with the first, the champion.")
        )
        self.add(row(Label(tr("Scores"), "caps"), None, self.another), self._rows, self.first, self._benchmark)
        self.add(Question("scores", "order"))
        self.update_fields()

    @property
    def _scores(self) -> tuple[ScoreRole, ...]:
        """The latest edit may not have reached the facts yet."""
        stated, names = self.stated.scores, set(self.facts.names)
        return stated if stated and all(score.column in names for score in stated) else self.facts.roles.scores or ()

    def update_fields(self) -> None:
        scores = self.facts.roles.scores or ()
        if [score.column for score in scores] != list(self.rows):
            clear(self._rows)
            self.rows = {
                score.column: ScoreRow(self, score.column, score is scores[0], len(scores) > 1) for score in scores
            }
            for line in self.rows.values():
                self._rows.addWidget(line)
        for score in scores:
            self.rows[score.column].show_role(score)
        self.first.offer(self.facts.names, None)
        self.first.setVisible(not scores)
        self.another.setVisible(bool(scores))
        self._benchmark.setVisible(not scores and bool(self.facts.riskier))

    def answers(self, setting: str) -> Sequence[Offer]:
        if setting == "order":
            problem = self.facts.problem("order")
            asked = dict(problem.text.arguments).get("column") if problem else None
            return [
                (tr("Put them in order…"), partial(self.ask_order, name)) for name in self.facts.grades if name == asked
            ]
        if self.facts.roles.scores or self.stated.all_features:
            return ()
        return [(tr("Build a benchmark"), partial(self.edit, tr("Scores"), scores=(), all_features=True))]

    def _ask_another(self) -> None:
        taken = {*self.rows, self.facts.roles.outcome}
        NameList(self.another, [name for name in self.facts.names if name not in taken], self.append)

    def ask_order(self, name: str) -> None:
        OrderDialog(self, name, self.facts.grades[name], lambda order: self.change(name, order=order)).open()

    def append(self, name: str) -> None:
        if name not in self.rows:
            self._set([*self._scores, ScoreRole(name)])

    def exchange(self, old: str, new: str) -> None:
        """Without a new column, it removes the old."""
        if new != old:
            kept = [score for score in self._scores if score.column != new]
            self._set([ScoreRole(new) if s.column == old else s for s in kept if new or s.column != old])

    def promote(self, name: str) -> None:
        self._set(sorted(self._scores, key=lambda score: score.column != name))

    def change(self, name: str, **fields: Any) -> None:
        self._set([replace(score, **fields) if score.column == name else score for score in self._scores])

    def _set(self, scores: list[ScoreRole]) -> None:
        self.edit(tr("Scores"), scores=tuple(scores))
