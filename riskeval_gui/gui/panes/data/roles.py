"""The optional roles: samples and time, groups and money, weights, features, class scores and filters."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from riskeval_gui.errors import UserError
from riskeval_gui.gui.panes.data.group import Group, Question, small_button, wired
from riskeval_gui.gui.panes.data.picker import Picker
from riskeval_gui.gui.session import Offer, Session
from riskeval_gui.gui.widgets.basic import Button, Elided, Label, clear, column, holder, row
from riskeval_gui.gui.widgets.fields import Check, Choice, TextField
from riskeval_gui.i18n import Text, tr
from riskeval_gui.loading.dates import AmbiguousDates, read_dates
from riskeval_gui.loading.selection import SIGNS, describe
from riskeval_gui.settings.source import RowFilter

ROLE_NAMES = {
    "outcome": tr("Outcome"),
    "scores": tr("Score"),
    "sample": tr("Sample"),
    "date": tr("Date"),
    "segments": tr("Segment"),
    "amount": tr("Amount"),
    "grade": tr("Grade"),
    "id": tr("Id"),
    "weight": tr("Weight"),
    "count": tr("Count"),
    "features": tr("Feature"),
}
_NONE = [("", tr("None"))]
_BY_DATE = ("by date",)
_MOST_CLASSES = 20


class DatesField(TextField):
    def read(self, typed: str) -> tuple[str, ...]:
        try:
            days = read_dates([part for part in re.split(r"[,;，、；]", typed) if part.strip()], None)[0].tolist()
        except AmbiguousDates:
            days = [None]
        if None in days:
            raise UserError(tr("Write dates as 2025-01-31, with commas between them."))
        return tuple(sorted({str(day) for day in days}))

    def write(self, value: Any) -> str:
        return ", ".join(value or ())


class ColumnsGroup(Group):
    """A group with roles that are simply one column, or several."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.pickers: dict[str, Picker] = {}

    def picker(self, role: str, tip: Text, several: Text | None = None) -> Picker:
        made = Picker(several or ROLE_NAMES[role], several=bool(several), tip=tip)
        self.pickers[role] = wired(made, partial(self.assign, role), role)
        return made

    def assign(self, role: str, value: object) -> None:
        self.edit(self.pickers[role].name, **{role: value})

    def update_fields(self) -> None:
        for role, picker in self.pickers.items():
            value = getattr(self.facts.roles, role)
            several = isinstance(value, tuple)
            picker.offer(self.facts.names, value if several else value or "", () if several else _NONE)


class SamplesGroup(ColumnsGroup):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._splitting = False
        self.sample = wired(Picker(tr("Sample"), tip=tr("Such as train, test and out-of-time.")), self.divide, "sample")
        dates = DatesField(tr("New sample from"), placeholder="2025-01-01", tip=tr("One date, or several with commas."))
        self.split = wired(dates, self._split, "split_dates")
        reference = Picker(tr("Reference"), tip=tr("The sample that the others are compared with."))
        self.reference = wired(reference, lambda name: self.edit(tr("Reference"), reference=name), "reference")
        self.add(Label(tr("Optional"), "caps"), self.sample, self.split, self.reference)
        self.add(Question("sample", "split_dates", "reference"))
        self.add(self.picker("date", tr("For figures by month.")), Question("date"))
        self.add(self.picker("segments", tr("For figures by group, such as channel or region."), tr("Segments")))
        self.add(self.picker("amount", tr("The exposure, so that costs can be shares of it.")))
        self.add(Question("segments", "amount"))
        self.update_fields()

    def update_fields(self) -> None:
        super().update_fields()
        facts, roles = self.facts, self.facts.roles
        files = [(None, tr("One per file or sheet"))] if facts.table and len(facts.table.sheets) > 1 else []
        splitting = self._splitting or bool(roles.split_dates)
        value = _BY_DATE if splitting else roles.sample if files else roles.sample or ""
        self.sample.offer(facts.names, value, [*_NONE, *files, (_BY_DATE, tr("Split by date"))])
        self.split.setVisible(splitting)
        self.split.show_value(roles.split_dates)
        self.reference.setVisible(len(facts.samples) > 1)
        self.reference.offer(facts.samples, roles.reference or next(iter(facts.samples), None))

    def answers(self, setting: str) -> Sequence[Offer]:
        return (
            [(tr("Choose automatically"), partial(self.edit, tr("Reference"), reference=None))]
            if setting == "reference"
            else ()
        )

    def divide(self, choice: Any) -> None:
        self._splitting = choice == _BY_DATE
        if self._splitting:
            self.update_fields()
            self.split.setFocus()
        else:
            self.edit(tr("Sample"), sample=choice, split_dates=(), reference=None)
            self.split.hide()

    def _split(self, dates: tuple[str, ...]) -> None:
        self._splitting = False
        self.edit(tr("Sample"), sample="", split_dates=dates, reference=None)


class DetailsGroup(ColumnsGroup):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.weighing = Question("weight", "count", "skip_invalid")
        """It must be seen while these fields are folded away, so the page places it just above them."""
        self.questions.append(self.weighing)
        self.add(self.picker("weight", tr("A sampling weight: it changes rates, but adds no evidence.")))
        self.add(self.picker("count", tr("How many records a row stands for.")))
        skip = Check(tr("Leave out rows with an invalid value"), tip=tr("A blank or negative weight, count or amount."))
        self.skip_invalid = wired(skip, lambda on: self.edit(skip.name, skip_invalid=on), "skip_invalid")
        self.add(self.skip_invalid, self.picker("grade", tr("Rating grades, for the calibration tests.")))
        self.add(self.picker("id", tr("To find rows that are in more than one sample.")), Question("grade", "id"))
        every = Check(tr("Every column without a role is a feature"))
        self.all_features = wired(every, lambda on: self.edit(tr("Features"), all_features=on), "all_features")
        self.add(self.picker("features", tr("Columns to analyse, or to build a scorecard from."), tr("Features")))
        self.add(self.all_features, Question("features"))
        self.class_scores: dict[str, Picker] = {}
        self._class_rows = column(spacing=6)
        self._classes = holder(column(8, Label(tr("Probability of each class"), "caps"), self._class_rows, spacing=6))
        self.add(self._classes, Question("class_scores"))
        self.update_fields()

    @property
    def in_use(self) -> bool:
        roles = self.facts.roles
        return bool(roles.weight or roles.count or roles.class_scores or roles.filters)

    def update_fields(self) -> None:
        super().update_fields()
        facts, roles = self.facts, self.facts.roles
        self.skip_invalid.show_value(roles.skip_invalid)
        self.skip_invalid.setVisible(bool(roles.weight or roles.count or roles.amount or roles.skip_invalid))
        self.all_features.show_value(roles.all_features)
        chosen = dict(roles.class_scores)
        values = list(facts.outcome_values) if 2 < len(facts.outcome_values) <= _MOST_CLASSES else []
        if (values := list(dict.fromkeys([*values, *chosen]))) != list(self.class_scores):
            clear(self._class_rows)
            self.class_scores = {value: wired(Picker(value), self._assign_classes, "class_scores") for value in values}
            for picker in self.class_scores.values():
                self._class_rows.addWidget(picker)
        for value, picker in self.class_scores.items():
            picker.offer(facts.names, chosen.get(value, ""), _NONE)
        self._classes.setVisible(bool(values))

    def answers(self, setting: str) -> Sequence[Offer]:
        name = self.facts.weight_like
        if setting == "skip_invalid":
            return [(tr("Leave them out"), partial(self.edit, self.skip_invalid.name, skip_invalid=True))]
        if setting == "class_scores":
            return [(tr("Clear"), partial(self.edit, tr("Probability of each class"), class_scores=()))]
        if not name or setting not in ("weight", "count"):
            return ()
        neither = {"weight": self.stated.weight or "", "count": self.stated.count or ""}
        return [
            (tr("A weight"), partial(self.edit, tr("Weight"), weight=name)),
            (tr("A count"), partial(self.edit, tr("Count"), count=name)),
            (tr("Neither"), partial(self.edit, tr("Weight"), **neither)),
        ]

    def _assign_classes(self, _: object) -> None:
        pairs = tuple((value, picker.value) for value, picker in self.class_scores.items() if picker.value)
        self.edit(tr("Probability of each class"), class_scores=pairs)


class FiltersGroup(Group):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._rules = column(spacing=2)
        self.column = wired(Picker(tr("Column"), caption="none"), self._offer, "filters")
        self.operator = Choice(tr("Condition"), list(SIGNS.items()), caption="none")
        self.operator.show_value("=")
        self.operator.combo.setFixedWidth(54)
        self.values = TextField(
            tr("Value"), placeholder=tr("Value"), width=92, caption="none", tip=tr("One value, or several with commas.")
        )
        self.values.edit.returnPressed.connect(self._keep)
        self.keep = Button(tr("Add"), self._keep)
        line = row(self.column, self.operator, self.values, self.keep, spacing=4)
        line.setStretchFactor(self.column, 1)
        self.add(Label(tr("Keep only the rows where"), "caps"), self._rules, Question("filters"), line)
        self._offer()

    def update_fields(self) -> None:
        self.column.offer(self.facts.names, self.column.value)
        clear(self._rules)
        for rule in self.stated.filters:
            remove = small_button("×", tr("Remove"), partial(self._remove, rule))
            self._rules.addWidget(holder(row(Elided(describe(rule)), None, remove)))

    def _offer(self, _: object = None) -> None:
        self.keep.setEnabled(bool(self.column.value))

    def _keep(self) -> None:
        if self.column.value:
            rule = RowFilter.typed(self.column.value, self.operator.value, self.values.edit.text())
            self.values.edit.clear()
            self.edit(tr("Filter"), filters=tuple(dict.fromkeys([*self.stated.filters, rule])))

    def _remove(self, rule: RowFilter) -> None:
        self.edit(tr("Filter"), filters=tuple(other for other in self.stated.filters if other != rule))
