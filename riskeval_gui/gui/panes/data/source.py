"""How the file is read: its sheet, encoding, separator, decimal mark, header row and order of dates."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QComboBox

from riskeval_gui.gui.panes.data.group import Group, Question, wired
from riskeval_gui.gui.panes.data.picker import NameList, Picker
from riskeval_gui.gui.session import Offer, Session
from riskeval_gui.gui.widgets.basic import row
from riskeval_gui.gui.widgets.fields import Choice, Field, NumberField
from riskeval_gui.i18n import Words, listed, tr
from riskeval_gui.loading.sheet import Reading
from riskeval_gui.loading.table import separator_name

_ENCODINGS = (
    *("utf-8", "gb18030", "big5", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp1250", "cp1251", "cp1253"),
    *(
        "cp1254",
        "cp1255",
        "cp1256",
        "cp1257",
        "cp1258",
        "cp874",
        "cp932",
        "cp949",
        "euc-jp",
        "koi8-r",
        "cp850",
        "cp866",
    ),
    *("iso8859-2", "iso8859-15", "mac-roman"),
)
_CHOICES: dict[str, dict[str, Words]] = {
    "encoding": {name: "GBK / GB18030" if name == "gb18030" else name.upper() for name in _ENCODINGS},
    "separator": {separator: separator_name(separator) for separator in ",;\t| ~^"},
    "decimal": {".": "1,234.5", ",": "1.234,5"},
    "date_order": {"day-first": tr("day first"), "month-first": tr("month first")},
}
_NAMES = {
    "sheets": tr("Sheet"),
    "encoding": tr("Encoding"),
    "separator": tr("Separator"),
    "decimal": tr("Decimal mark"),
    "header_row": tr("Header row"),
    "date_order": tr("Date order"),
}


class SourceGroup(Group):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        # What the file last offered stays on offer when a choice makes it unreadable, so that it can be undone.
        self._reading = Reading(encoding="", separator="", header_row=0)
        self._offered: tuple[str, ...] = ()
        self.choices = {name: Choice(_NAMES[name], caption="above") for name in _CHOICES}
        self.sheets = Picker(_NAMES["sheets"], caption="above")
        self.sheets.setFixedWidth(170)
        tip = tr("The row with the column names; 0 if there is none.")
        self.header_row = NumberField(
            _NAMES["header_row"], 0, 10_000, whole=True, optional=True, width=80, caption="above", tip=tip
        )
        fields: dict[str, Field] = {"sheets": self.sheets, "header_row": self.header_row, **self.choices}
        for choice in self.choices.values():
            choice.combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            choice.combo.setMinimumContentsLength(11)
        self.header_row.edit.setFixedHeight(self.choices["decimal"].combo.sizeHint().height())
        self.add(row(*(wired(fields[name], partial(self._edited, name), name) for name in _NAMES), None, spacing=10))
        self.add(Question(*_NAMES))

    def update_fields(self) -> None:
        facts, source = self.facts, self.session.settings.source
        if facts.table:
            self._reading, self._offered = facts.table.reading, facts.table.sheets_on_offer
        reading = self._reading
        self.sheets.setVisible(bool(self._offered or source.sheets))
        chosen = source.sheets or ((reading.sheet,) if reading.sheet else ())
        several = [(chosen, listed(chosen))] if len(chosen) > 1 else []
        several += [((), tr("Several, as samples…"))] if len(self._offered) > 1 else []
        self.sheets.offer(self._offered or chosen, chosen if len(chosen) > 1 else next(iter(chosen), None), several)
        self.header_row.setVisible(reading.header_row is not None)
        self.header_row.show_value(
            reading.header_row if source.header_row is None and facts.table else source.header_row
        )
        decimal = reading.decimal or (None if facts.problem("decimal") or reading.header_row is None else ".")
        found = {
            "encoding": reading.encoding,
            "separator": reading.separator,
            "decimal": decimal,
            "date_order": facts.date_order,
        }
        for name, choice in self.choices.items():
            value, options = getattr(source, name) or found[name] or None, dict(_CHOICES[name])
            if value:
                options.setdefault(value, separator_name(value) if name == "separator" else value.upper())
            choice.offer([(None, tr("Automatic")), *options.items()])
            choice.show_value(value)
            choice.setVisible(found[name] is not None or bool(value or facts.problem(name)))

    def answers(self, setting: str) -> Sequence[Offer]:
        if setting in ("decimal", "date_order"):
            return [(words, partial(self._set, setting, value)) for value, words in _CHOICES[setting].items()]
        stated = getattr(self.session.settings.source, setting) not in (None, ())
        return (
            [(tr("Choose automatically"), partial(self._set, setting, () if setting == "sheets" else None))]
            if stated
            else ()
        )

    def _edited(self, name: str, value: Any) -> None:
        if name == "sheets" and value == ():
            self.update_fields()
            shown = self.sheets.value
            ticked = (shown,) if isinstance(shown, str) else shown or ()
            NameList(self.sheets.button, self._offered, partial(self._set, name), ticked=ticked)
        else:
            self._set(name, (value,) if name == "sheets" and isinstance(value, str) else value)

    def _set(self, name: str, value: Any) -> None:
        settings = self.session.settings
        source, roles = replace(settings.source, **{name: value}), settings.roles
        if name == "header_row" and value is not None:
            source = replace(source, header_row=int(value))
        if name == "sheets":
            source, roles = replace(source, header_row=None), replace(roles, reference=None)
        self.session.apply(replace(settings, source=source, roles=roles), _NAMES[name])
        if self.session.current:
            self.update_fields()
