"""The outcome column, and which of its values are bad."""

from collections.abc import Sequence
from functools import partial

from riskeval_gui.gui.panes.data.group import Group, Question, wired
from riskeval_gui.gui.panes.data.picker import Picker
from riskeval_gui.gui.session import Offer, Session
from riskeval_gui.gui.widgets.basic import Button, Label, clear, column, holder, row
from riskeval_gui.gui.widgets.fields import Check, Choice, NumberField
from riskeval_gui.gui.words import plain
from riskeval_gui.i18n import tr, trn

_VALUES_AT_A_TIME = 10
_USUAL_LIMITS = (30.0, 60.0, 90.0)


class OutcomeGroup(Group):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        tip = tr("The column that says whether a row went bad.")
        self.column = wired(Picker(tr("Outcome"), caption="none", tip=tip), self.choose, "outcome")
        self.by_days = wired(Check(tr("It holds days past due")), self._switch)
        self.bad_from = wired(NumberField(tr("Bad from"), caption="above", width=120), self._limit)
        good = NumberField(
            tr("Good up to"), optional=True, caption="above", width=120, tip=tr("Days in between are indeterminate.")
        )
        self.good_up_to = wired(good, self._limit)
        self.marks: dict[str, Choice] = {}
        self._counts: dict[str, Label] = {}
        self._limits = holder(row(self.bad_from, self.good_up_to, None))
        self._values, self._most = column(spacing=4), _VALUES_AT_A_TIME
        self._more = Button(tr("Show more values"), self._show_more, "link")
        self.add(Label(tr("Outcome"), "caps"), self.column, Question("outcome", "bad"))
        self.add(self.by_days, self._limits, self._values, self._more)
        self.update_fields()

    def update_fields(self) -> None:
        facts, roles = self.facts, self.facts.roles
        self.column.offer(facts.names, roles.outcome, [("", tr("None yet"))] if roles.outcomes_pending else ())
        by_days = roles.bad_from is not None
        self.by_days.setVisible(facts.could_be_days or by_days)
        self.by_days.show_value(by_days)
        self._limits.setVisible(by_days)
        self.bad_from.show_value(roles.bad_from)
        self.good_up_to.show_value(roles.good_up_to)
        values = {} if by_days or self._asks_days else facts.outcome_values
        commonest = set(sorted(values, key=values.__getitem__, reverse=True)[: self._most])
        shown = [value for value in values if value in commonest]
        self._more.setVisible(len(shown) < len(values))
        if shown != list(self.marks):
            self._build(shown)
        for value, mark in self.marks.items():
            self._counts[value].say(trn("{n:count} row", "{n:count} rows", values[value]))
            kind = "bad" if value in roles.bad else "indeterminate" if value in roles.indeterminate else "good"
            mark.show_value(kind if roles.bad or kind != "good" else None)

    @property
    def _asks_days(self) -> bool:
        return any(problem.option == "--bad-from" for problem in self.facts.problems)

    def answers(self, setting: str) -> Sequence[Offer]:
        usual = _USUAL_LIMITS if self._asks_days else ()
        return [(tr("{days} days", days=days), partial(self._read_as_days, days)) for days in usual]

    def _build(self, values: list[str]) -> None:
        clear(self._values)
        options = [("bad", tr("Bad")), ("good", tr("Good")), ("indeterminate", tr("Indeterminate"))]
        self.marks, self._counts = {}, {}
        for value in values:
            mark = self.marks[value] = Choice(value, options)
            mark.setting = "bad"
            mark.combo.setPlaceholderText(plain(tr("Choose…")))
            mark.combo.setFixedWidth(128)
            mark.edited.connect(partial(self._mark, value))
            self._counts[value] = Label(role="note")
            mark.line.insertWidget(1, self._counts[value])
            mark.line.setStretchFactor(mark.caption, 1)
            mark.line.setContentsMargins(11, 0, 0, 0)
            self._values.addWidget(mark)

    def _show_more(self) -> None:
        self._most += 2 * _VALUES_AT_A_TIME
        self.update_fields()

    def choose(self, name: str) -> None:
        if name != self.facts.roles.outcome:
            self._most = _VALUES_AT_A_TIME
            self.edit(tr("Outcome"), outcome=name, bad=(), indeterminate=(), bad_from=None, good_up_to=None)

    def _mark(self, value: str) -> None:
        roles, values, kind = self.facts.roles, self.facts.outcome_values, self.marks[value].value
        kinds = dict.fromkeys(roles.bad, "bad") | dict.fromkeys(roles.indeterminate, "indeterminate")
        kinds |= {name: mark.value for name, mark in self.marks.items()}
        if len(values) == 2 and kind != "indeterminate":
            # Of two values, marking one settles the other.
            kinds = {name: "bad" if (name == value) == (kind == "bad") else "good" for name in values}
        bad, grey = (tuple(name for name in values if kinds.get(name) == each) for each in ("bad", "indeterminate"))
        self.edit(tr("Outcome"), outcome=roles.outcome, bad=bad, indeterminate=grey)
        if self.session.current:
            # Nothing changed, so no new facts will come to correct the mark.
            self.update_fields()

    def _switch(self, by_days: bool) -> None:
        self._read_as_days(_USUAL_LIMITS[-1] if by_days else None)

    def _read_as_days(self, bad_from: float | None) -> None:
        outcome = self.facts.roles.outcome
        self.edit(tr("Outcome"), outcome=outcome, bad=(), indeterminate=(), bad_from=bad_from, good_up_to=None)

    def _limit(self, _: object) -> None:
        self.edit(tr("Outcome"), bad_from=self.bad_from.value, good_up_to=self.good_up_to.value)
