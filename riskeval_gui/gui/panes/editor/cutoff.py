"""The cut-off's box and slider, and the rules that choose it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from riskeval_gui.gui import stepping
from riskeval_gui.gui.panes.editor.slider import Slider
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.widgets.basic import Button, Label, column, pop_up, restyle, row
from riskeval_gui.gui.widgets.fields import NumberField
from riskeval_gui.gui.widgets.scores import CutoffField
from riskeval_gui.i18n import Text, tr
from riskeval_gui.settings.strategy import CutoffRule, RuleKind


@dataclass(frozen=True)
class Target:
    words: Text
    quantity: str
    decimals: int = 2


TARGETS: dict[RuleKind, Target] = {
    "approve": Target(tr("Approve at least"), "approval_rate"),
    "recall": Target(tr("Share of bads caught, at least"), "recall"),
    "fpr": Target(tr("Share of goods rejected, at most"), "fpr"),
    "bad-rate": Target(tr("Bad rate of accepted, at most"), "accepted_bad_rate", 3),
}


class CutoffControls(QWidget):
    def __init__(self, session: Session, pin: Callable[[], object]) -> None:
        super().__init__()
        self._session = session
        self.box, self.slider = CutoffField(tr("Cut-off")), Slider(session)
        self.box.setting = "rule"
        self.box.edited.connect(self._type)
        self.box.edit.installEventFilter(self)
        self.lowest = Button(tr("Lowest cost"), partial(self.choose, "cost"), tip=tr("Where the mistakes cost least."))
        self.best_ks = Button(tr("Best KS"), partial(self.choose, "ks"), tip=tr("Where bads and goods differ most."))
        self.targets = Button(tr("Target"), self._offer_targets, tip=tr("Aim at an approval rate or a bad rate."))
        restyle(self.targets, "role", "menu")
        for button in (self.lowest, self.best_ks, self.targets):
            button.setCheckable(True)
            button.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
            button.clicked.connect(self._show_rule)
        self.target = NumberField(tr("Target"), 0, 1, percent=True)
        self.target.edited.connect(self._aim)
        self.note = Label(role="note", wrap=True)
        # Two lines, so that the panel does not jump between one rule and another.
        self.note.setMinimumHeight(2 * self.note.fontMetrics().lineSpacing())
        self.note.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.pin = Button(tr("Pin as a scenario"), pin, "link", tr("Keeps this cut-off, to compare it with others."))
        top, rules = row(Label(tr("Cut-off"), "caps"), None, self.pin), row(self.lowest, self.best_ks, self.targets)
        self.setLayout(column(top, self.box, self.slider, rules, self.target, self.note, spacing=3))
        session.refreshed.connect(self._refresh)
        session.moved.connect(self._follow)
        self._refresh()
        self._follow()

    def _refresh(self) -> None:
        state = self._session.state
        desk = state and state.desk
        self.setEnabled(bool(desk))
        self._show_rule()
        if state and desk:
            name, self.box.score = desk.score.name, desk.score
            reject, accept = tr("Reject when {score} ≥", score=name), tr("Accept when {score} ≥", score=name)
            self.box.caption.say(reject if desk.score.riskier else accept)
            self.note.say(state.rule_note)

    def _show_rule(self) -> None:
        desk = self._session.state and self._session.state.desk
        rule = desk.rule if desk else CutoffRule()
        target = TARGETS.get(rule.kind)
        self.lowest.setChecked(rule.kind == "cost")
        self.best_ks.setChecked(rule.kind == "ks")
        self.targets.setChecked(bool(target))
        self.target.setVisible(bool(target))
        if target:
            self.target.caption.say(target.words)
            self.target.show_value(rule.value)

    def _follow(self) -> None:
        self.box.show_value(self._session.reading and self._session.reading.cutoff)

    def _type(self) -> None:
        self._session.set_cutoff(self.box.value)

    def choose(self, kind: RuleKind, value: float = 0.0) -> None:
        self._session.change("strategy.rule", CutoffRule(kind, value), tr("Cut-off rule"))

    def _offer_targets(self) -> None:
        under = self.targets.mapToGlobal(self.targets.rect().bottomLeft())
        pop_up(self, under, *((target.words, partial(self.start_target, kind)) for kind, target in TARGETS.items()))

    def start_target(self, kind: RuleKind) -> None:
        """It starts from what the cut-off now gives on the reference sample, ready to be typed over."""
        state, reading, target, now = self._session.state, self._session.reading, TARGETS[kind], math.nan
        if state and state.study and state.desk and reading:
            reference = state.study.ranking(state.desk.score, state.desk.reference)
            now = getattr(reference.at(reading.cutoff), target.quantity)
        value = round(now, target.decimals) if math.isfinite(now) else 0.5
        self.choose(kind, value)
        self.target.caption.say(target.words)
        self.target.show_value(value)
        self.target.show()
        self.target.setFocus()
        self.target.edit.selectAll()

    def _aim(self) -> None:
        if (kind := self._session.settings.strategy.rule.kind) in TARGETS:
            self.choose(kind, self.target.value)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            if event.type() == QEvent.Type.KeyPress:
                return stepping.press(self._session, event)
            if event.type() == QEvent.Type.KeyRelease:
                stepping.release(self._session, event)
        return False
