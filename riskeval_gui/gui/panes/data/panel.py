"""Every role in one scrolling panel, with the rarer ones folded away."""

from dataclasses import asdict
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from riskeval_gui.gui.panes.data.facts import Facts
from riskeval_gui.gui.panes.data.group import Group, Question
from riskeval_gui.gui.panes.data.outcome import OutcomeGroup
from riskeval_gui.gui.panes.data.roles import ROLE_NAMES, DetailsGroup, FiltersGroup, SamplesGroup
from riskeval_gui.gui.panes.data.scores import ScoresGroup
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.widgets.basic import (
    Button,
    Label,
    column,
    pop_up,
    row,
)
from riskeval_gui.gui.widgets.fields import Field
from riskeval_gui.i18n import Words, listed, tr
from riskeval_gui.settings.source import Roles


class RolesPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.facts = session, Facts()
        self.outcome, self.scores, self.samples = OutcomeGroup(session), ScoresGroup(session), SamplesGroup(session)
        self.details, self.filters = DetailsGroup(session), FiltersGroup(session)
        self._groups: tuple[Group, ...] = (self.outcome, self.scores, self.samples, self.details, self.filters)
        self._more = Button(tr("Weights, features, filters and more"), self.unfold, "link")
        again = Button(tr("Forget my choices and guess again"), self._reset, "link")
        self._folded = (self.details, self.filters, again)
        self._suggested, self.use = Label(role="note", wrap=True), Button(tr("Use them"), self._use_suggested)
        offer = row(self._suggested, self.use)
        offer.setStretchFactor(self._suggested, 1)
        groups = (self.outcome, 10, self.scores, 10, self.samples, offer, self.details.weighing)
        body = column(*groups, self._more, spacing=6, margin=16)
        body.addLayout(column(*self._folded, None, spacing=16), 1)
        self.setLayout(body)
        for part in (*self._folded, self._suggested, self.use):
            part.hide()

    @property
    def asked(self) -> list[Question]:
        return [question for group in self._groups for question in group.questions if not question.isHidden()]

    def show_facts(self, facts: Facts) -> None:
        self.facts = facts
        for group in self._groups:
            group.show_facts(facts)
        self.setEnabled(facts.table is not None)
        offers = [
            tr("{title} ({unit})", title=names if isinstance(names, str) else listed(names), unit=ROLE_NAMES[role])
            for role, names in self._suggestions.items()
        ]
        self._suggested.say_or_hide(tr("These look useful too: {columns}.", columns=listed(offers)) if offers else None)
        self.use.setVisible(bool(offers))
        if self.details.in_use or any(part.isAncestorOf(asked) for part in self._folded for asked in self.asked):
            self.unfold()

    @property
    def _suggestions(self) -> dict[str, Any]:
        return {role: names for role, names in asdict(self.facts.suggestions).items() if names}

    def _use_suggested(self) -> None:
        self.samples.edit(tr("Use them"), **self._suggestions)

    def uncover(self, setting: str) -> None:
        folded = [field.setting for part in self._folded for field in part.findChildren(Field)]
        if setting in (*folded, "special"):
            self.unfold()

    def unfold(self) -> None:
        if self.details.isHidden():
            self._more.hide()
            for part in self._folded:
                part.show()
            self.scores.detailed = True
            self.scores.update_fields()

    def _reset(self) -> None:
        roles = Roles(outcomes_pending=self.session.settings.roles.outcomes_pending)
        self.session.change("roles", roles, tr("Forget my choices and guess again"))

    def offer_roles(self, name: str, at: QPoint) -> None:
        roles = self.facts.roles
        uses = {"outcome": partial(self.outcome.choose, name), "scores": partial(self.scores.append, name)}
        uses["sample"] = partial(self.samples.divide, name)
        for group in (self.samples, self.details):
            for role in group.pickers:
                now = getattr(roles, role)
                uses[role] = partial(group.assign, role, (*now, name) if isinstance(now, tuple) else name)
        has = _roles_by_column(roles).get(name, [])
        pop_up(self, at, *((ROLE_NAMES[role], None if role in has else use) for role, use in uses.items()))


def _roles_by_column(roles: Roles) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for role in ROLE_NAMES:
        value = getattr(roles, role) or ()
        for name in [value] if isinstance(value, str) else value:
            found.setdefault(getattr(name, "column", name), []).append(role)
    return found


def marks(roles: Roles) -> dict[str, Words]:
    classes: dict[str, Words] = {name: value for value, name in roles.class_scores}
    return classes | {name: listed(map(ROLE_NAMES.__getitem__, has)) for name, has in _roles_by_column(roles).items()}
