"""The limits that findings are raised at, and the house policy file that a team shares them in."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from operator import attrgetter
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout

from riskeval_gui.document.blocks import Badge, Status
from riskeval_gui.gui import files
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.widgets.basic import Button, Label, Pill, column, holder, row, scrolling
from riskeval_gui.gui.widgets.fields import NumberField
from riskeval_gui.i18n import Words, compose, tr
from riskeval_gui.project import ranges
from riskeval_gui.project.policy import policy_bytes, read_policy
from riskeval_gui.settings import Settings, changed
from riskeval_gui.settings.validation import Limits

_PAIRS = {
    "auc": tr("AUC under"),
    "leakage": tr("AUC over (suspected leakage)"),
    "decay": tr("Gini lost"),
    "psi": tr("PSI over"),
    "calibration": tr("Observed / expected off by a factor of"),
    "cost": tr("Cost above the lowest"),
}
_SINGLES = {
    "gini_floor": tr("Gini under"),
    "few_bads": tr("Bads or goods in a sample under"),
}
_EVIDENCE = {
    "few_bads_note": tr("Only a note when they are under"),
    "thin_bads": tr("No verdict with bads under"),
    "significance": tr("Significant when p is under"),
}
_LEVELS = {"amber": Badge(Status.AMBER), "red": Badge(Status.RED)}
_POLICY = tr("House policy")


class LimitsPanel(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setObjectName("editor")
        self.setFixedWidth(346)
        self.fields: dict[str, NumberField] = {}
        self._grid = grid = QGridLayout()
        grid.setSpacing(6)
        grid.setColumnStretch(0, 1)
        grid.addWidget(Label(tr("Limits"), "caps"), 0, 0)
        for place, badge in enumerate(_LEVELS.values(), 1):
            grid.addWidget(Pill(badge), 0, place, Qt.AlignmentFlag.AlignHCenter)
        for stem, words in _PAIRS.items():
            names = {f"{stem}_{level}": compose("{a} · {b}", a=words, b=one.label) for level, one in _LEVELS.items()}
            self._add(words, names)
        for name, words in (_SINGLES | _EVIDENCE).items():
            self._add(words, {name: words})
        self.load = Button(tr("Load…"), self._load)
        self.save = Button(tr("Save…"), self._save)
        self.reset = Button(tr("Use the customary limits"), self._reset, "link")
        body = column(
            grid,
            Label(tr("The limits are customary, not regulatory."), "note", wrap=True),
            6,
            Label(_POLICY, "caps"),
            row(self.load, self.save, None, self.reset),
            None,
            margin=14,
        )
        self.setLayout(column(scrolling(holder(body))))
        session.changed.connect(self._follow)
        self._follow()

    def _add(self, caption: Words, names: Mapping[str, Words]) -> None:
        line = self._grid.rowCount()
        self._grid.addWidget(Label(caption, wrap=True), line, 0)
        for place, (name, words) in enumerate(names.items(), 1):
            allowed, usual = ranges.range_of(Limits, name) or ranges.Range(), getattr(Limits(), name)
            field = self.fields[name] = NumberField(
                words,
                allowed.low,
                allowed.high,
                ends=allowed.ends,
                percent=name.startswith(("decay", "cost")),
                whole=isinstance(usual, int),
                optional=usual is None,
                placeholder="–",
                width=66,
                caption="none",
            )
            # A message is too long for a column of this width, so it gets the row below.
            self._grid.addWidget(field, line, place)
            self._grid.addWidget(field.error, line + place, 0, 1, 3)
            field.bind_with(self._session, attrgetter(f"limits.{name}"), partial(_with_limit, name), name)

    def _follow(self) -> None:
        self.reset.setEnabled(self._session.settings.limits != Limits())

    def _reset(self) -> None:
        self._session.change("limits", Limits(), tr("Use the customary limits"))

    def _load(self) -> None:
        if chosen := files.ask_open(self, _POLICY, "json"):
            path = Path(chosen[0])
            self._session.jobs.write(lambda _: read_policy(path), partial(self._adopt, path), owner=self)

    def _adopt(self, path: Path, limits: Limits) -> None:
        self._session.change("limits", limits, _POLICY)
        self._session.tell(tr("The limits are now those of {name!b}.", name=path.name))

    def _save(self) -> None:
        if path := files.ask_save(self, "policy", _POLICY, "json"):
            content = policy_bytes(self._session.settings.limits)
            files.save_file(self._session, path, lambda _: content)


def _with_limit(name: str, settings: Settings, value: float | None) -> Settings:
    limits = changed(settings.limits, name, value)
    ranges.check(limits)
    return replace(settings, limits=limits)
