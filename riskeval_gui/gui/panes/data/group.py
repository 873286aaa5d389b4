"""What the groups of fields on the Data page share: editing roles, and putting a question beside its field."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from PySide6.QtWidgets import QLayout, QWidget

from riskeval_gui.errors import UserError
from riskeval_gui.gui.panes.data.facts import Facts
from riskeval_gui.gui.session import Offer, Session
from riskeval_gui.gui.widgets.basic import Button, Label, clear, column, row
from riskeval_gui.gui.widgets.fields import Field
from riskeval_gui.gui.words import plain
from riskeval_gui.i18n import Words, compose
from riskeval_gui.settings.source import Roles

AnyField = TypeVar("AnyField", bound=Field)
_CAPTION_WIDTH = 104


class Question(QWidget):
    """What must be settled about some settings, with a button for each answer that can be foreseen."""

    def __init__(self, *settings: str) -> None:
        super().__init__()
        self.settings = settings
        self.label = Label(role="warning", wrap=True)
        self._answers = row(spacing=6)
        self.setLayout(column(self.label, self._answers, spacing=6))
        self.hide()

    def put(self, problem: UserError | None, answers: Sequence[Offer] = ()) -> None:
        clear(self._answers)
        self.setVisible(problem is not None)
        if problem:
            self.label.say(compose("▲  {text}", text=problem.text))
            for words, answer in answers:
                self._answers.addWidget(Button(words, answer))
            self._answers.addStretch(1)


class Group(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.facts = session, Facts()
        self.body = column(spacing=6)
        self.questions: list[Question] = []
        self.setLayout(self.body)

    @property
    def stated(self) -> Roles:
        return self.session.settings.roles

    def show_facts(self, facts: Facts) -> None:
        self.facts = facts
        self.update_fields()
        for question in self.questions:
            problem = facts.problem(*question.settings)
            question.put(problem, self.answers(problem.setting) if problem else ())

    def update_fields(self) -> None:
        raise NotImplementedError

    def answers(self, setting: str) -> Sequence[Offer]:
        return ()

    def add(self, *items: QWidget | QLayout) -> None:
        self.questions += [item for item in items if isinstance(item, Question)]
        for item in items:
            if isinstance(item, QWidget):
                self.body.addWidget(item)
            else:
                self.body.addLayout(item)

    def edit(self, name: Words, **fields: Any) -> None:
        self.session.change("roles", replace(self.stated, **fields), name)


def wired(field: AnyField, edited: Callable[[Any], object], setting: str = "") -> AnyField:
    """A field that calls back with its value. Its caption lines up with the others."""
    field.setting = setting
    field.edited.connect(lambda: edited(field.value))
    if field.line.indexOf(field.caption) >= 0:
        field.caption.setFixedWidth(_CAPTION_WIDTH)
        field.line.setStretchFactor(field.control, 1)
    return field


def small_button(sign: str, name: Words, pressed: Callable[[], object]) -> Button:
    button = Button(sign, pressed, "link", name)
    button.setAccessibleName(plain(name))
    button.setFixedSize(20, 26)
    button.setStyleSheet("QPushButton { text-align: center; padding: 0; font-size: 15px; }")
    return button
