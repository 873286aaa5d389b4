"""Pinned cut-offs: naming them, going back to them and removing them."""

from dataclasses import replace
from functools import partial
from itertools import count

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from riskeval_gui.errors import UserError
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.widgets.basic import Button, Label, clear, column, restyle, row
from riskeval_gui.gui.widgets.fields import TextField
from riskeval_gui.gui.words import plain
from riskeval_gui.i18n import tr
from riskeval_gui.settings import Settings, changed
from riskeval_gui.settings.strategy import CutoffRule, Scenario


class Scenarios(QWidget):
    named = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: object = None
        self.names: list[TextField] = []
        self._rows = column(spacing=2)
        compare = Button(tr("Side by side"), lambda: session.go("strategy", "scenarios"), "link")
        self.setLayout(column(row(Label(tr("Scenarios"), "caps"), None, compare), self._rows, spacing=0))
        session.changed.connect(self._follow)
        session.refreshed.connect(self._follow)
        self._follow()

    @property
    def _pinned(self) -> tuple[Scenario, ...]:
        return self._session.settings.strategy.scenarios

    def pin(self) -> None:
        desk, reading = self._session.state and self._session.state.desk, self._session.reading
        if desk and reading:
            names = (plain(tr("Scenario {n}", n=str(n))) for n in count(len(self._pinned) + 1))
            name = next(name for name in names if all(name != other.name for other in self._pinned))
            pinned = (*self._pinned, Scenario(name, reading.cutoff, desk.score.name))
            self._session.change("strategy.scenarios", pinned, tr("Pin as a scenario"))
            self.names[-1].show()
            self.names[-1].focus()

    def remove(self, place: int) -> None:
        kept = self._pinned[:place] + self._pinned[place + 1 :]
        self._session.change("strategy.scenarios", kept, tr("Remove a scenario"))

    def _use(self, place: int) -> None:
        scenario = self._pinned[place]
        self._session.change(
            "strategy.rule", CutoffRule("fixed", scenario.cutoff, scenario.score), tr("Move the cut-off")
        )
        self._session.look(score=scenario.score)

    def _follow(self) -> None:
        study = self._session.state and self._session.state.study
        self.setVisible(bool(self._pinned))
        if not study:
            return
        scores = [study.score(scenario.score) for scenario in self._pinned]
        shown = [
            (score.write(s.cutoff), score.decision(s.cutoff)) for score, s in zip(scores, self._pinned, strict=True)
        ]
        if shown == self._shown:
            return
        self._shown = shown
        clear(self._rows)
        self.names = [TextField(tr("Scenario name"), caption="none") for _ in shown]
        for place, (name, (cutoff, decision)) in enumerate(zip(self.names, shown, strict=True)):
            name.bind_with(self._session, partial(_name, place), partial(_renamed, place))
            name.edited.connect(self.named)
            restyle(name.edit, "role", "slim")
            use = Button(cutoff, partial(self._use, place), "link", tr("Go back to: {rule}", rule=decision))
            use.setFixedWidth(84)
            remove = Button("×", partial(self.remove, place), "link", tr("Remove a scenario"))
            remove.setAccessibleName(plain(tr("Remove a scenario")))
            self._rows.addLayout(row(name, use, remove))


def _name(place: int, settings: Settings) -> str:
    return "".join(scenario.name for scenario in settings.strategy.scenarios[place : place + 1])


def _renamed(place: int, settings: Settings, name: str) -> Settings:
    pinned = settings.strategy.scenarios
    if not name or any(other.name == name for at, other in enumerate(pinned) if at != place):
        raise UserError(tr("Give each scenario a name of its own."))
    renamed = tuple(replace(other, name=name) if at == place else other for at, other in enumerate(pinned))
    return changed(settings, "strategy.scenarios", renamed)
