"""One finding, with what the reviewer says about it."""

from dataclasses import replace
from functools import partial
from typing import Any, TypeVar, get_args

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from riskeval_gui.document.blocks import Badge, Finding, Status
from riskeval_gui.gui.help.viewer import show_help
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.widgets.basic import Button, Card, Label, Pill, column, holder, row
from riskeval_gui.gui.widgets.fields import Choice, Field, NotesField, TextField
from riskeval_gui.gui.words import literal
from riskeval_gui.i18n import tr
from riskeval_gui.review.findings import due_date, holds
from riskeval_gui.settings import Settings
from riskeval_gui.settings.report import OWN, Severity

AnyField = TypeVar("AnyField", bound=Field)


class _DateField(TextField):
    def read(self, typed: str) -> str:
        return due_date(typed)


class FindingCard(Card):
    def __init__(self, session: Session, finding: Finding) -> None:
        super().__init__()
        self._session, self.finding = session, finding
        self._pill, self._accepted = Pill(finding.badge), Pill(Badge(Status.PASS, tr("Accepted")))
        self._since = Label(role="note")
        self.accept = Button(tr("Accept…"), partial(self._respond, "accepted_because"))
        self.comment = Button(tr("Comment or assign…"), partial(self._respond, "comment"))
        self.reopen = Button(tr("Reopen"), self._reopen, "link")
        self.evidence = Button("", self._go, "link")
        self.fields: dict[str, Field] = {}
        self._form = column()
        self._words = {name: Label(wrap=True) for name in ("seen", "why", "check")}
        self._words["title"] = Label(role="heading", wrap=True)
        self._captions: dict[str, Label] = {}
        if finding.id == OWN:
            self._lay_out_own()
            last = self.remove = Button(tr("Remove"), self._remove, "link")
        else:
            self._lay_out_raised()
            last = self.explain = Button(tr("What does this mean?"), lambda: show_help(self, finding.id), "link")
        self.body.addLayout(self._form)
        self.body.addLayout(row(self.accept, self.comment, self.reopen, self._since, None, self.evidence, last))

    def _lay_out_raised(self) -> None:
        top = row(self._pill, self._words["title"], self._accepted)
        top.setStretch(1, 1)
        grid = QGridLayout()
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(1, 1)
        captions = {"seen": tr("What was seen"), "why": tr("Why it matters"), "check": tr("Check next")}
        for place, (name, caption) in enumerate(captions.items()):
            self._captions[name] = Label(caption, "muted")
            grid.addWidget(self._captions[name], place, 0, Qt.AlignmentFlag.AlignTop)
            grid.addWidget(self._words[name], place, 1)
        self.body.addLayout(top)
        self.body.addLayout(grid)

    def _lay_out_own(self) -> None:
        severities = [(name, Badge(Status(name)).label) for name in get_args(Severity)]
        title = TextField(tr("Title"), placeholder=tr("What is wrong, in a line"), live=True, caption="none")
        text = NotesField(tr("What was seen"), 2, placeholder=tr("What you saw, and why it matters"), caption="none")
        severity = Choice(tr("Severity"), severities, caption="none")
        top = row(self._pill, self._own("title", title), self._own("severity", severity), self._accepted)
        top.setStretch(1, 1)
        self.body.addLayout(top)
        self.body.addWidget(self._own("text", text))

    def _own(self, name: str, field: AnyField) -> AnyField:
        key, self.fields[name] = self.finding.subject, field
        return field.bind_with(
            self._session,
            lambda settings: getattr(settings.report.own(key), name),
            lambda settings, value: replace(settings, report=settings.report.with_own(key, **{name: value})),
        )

    def show_finding(self, finding: Finding) -> None:
        earlier, self.finding = self.finding, finding
        self._pill.show_badge(finding.badge)
        for name, label in self._words.items():
            label.say(getattr(finding, name))
        for name, caption in self._captions.items():
            for label in (caption, self._words[name]):
                label.setVisible(bool(getattr(finding, name)))
        self._accepted.setVisible(bool(finding.accepted_because))
        self.reopen.setVisible(bool(finding.accepted_because))
        self._since.say_or_hide(tr("Open since {date}", date=finding.since) if finding.since else None)
        self.evidence.setVisible(finding.evidence is not None)
        if finding.evidence:
            self.evidence.setText(literal(tr("Evidence: {section}", section=finding.evidence.title)))
        if finding.comment or finding.accepted_because or finding.owner or finding.due:
            self._unfold()
        if finding.severity != earlier.severity and (reason := self.fields.get("accepted_because")):
            reason.follow()

    def start_typing(self) -> None:
        self.fields["title"].setFocus()

    def _unfold(self) -> None:
        """The fields are made only when they are wanted, since a wide file can raise dozens of findings."""
        if "comment" in self.fields:
            return
        reason = tr("Give a reason to accept this finding")
        fields: dict[str, Field] = {
            "comment": NotesField(tr("Comment"), 2),
            "accepted_because": NotesField(tr("Accepted because"), 2, placeholder=reason),
            "owner": TextField(tr("Owner"), live=True),
            "due": _DateField(tr("Due"), placeholder=tr("YYYY-MM-DD"), width=130),
        }
        for name, field in fields.items():
            field.bind_with(self._session, partial(self._get, name), partial(self._put, name))
        self.fields |= fields
        lines: list[QWidget] = [
            holder(row(fields["comment"], fields["accepted_because"], spacing=12)),
            holder(row(fields["owner"], fields["due"], spacing=12)),
        ]
        fields["due"].setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        for line in lines:
            self._form.addWidget(line)
            line.show()
        self.accept.hide()
        self.comment.hide()

    def _get(self, name: str, settings: Settings) -> Any:
        said = settings.report.response(self.finding.key)
        return "" if name == "accepted_because" and not holds(said, self.finding) else getattr(said, name)

    def _put(self, name: str, settings: Settings, value: str) -> Settings:
        said = {name: value} | ({"accepted_at": self.finding.severity} if name == "accepted_because" else {})
        return replace(settings, report=settings.report.responded(self.finding.key, **said))

    def _respond(self, name: str) -> None:
        self._unfold()
        self.fields[name].setFocus()

    def _reopen(self) -> None:
        self._session.apply(self._put("accepted_because", self._session.settings, ""), tr("Reopen"))

    def _remove(self) -> None:
        report = self._session.settings.report.without_own(self.finding.subject)
        self._session.change("report", report, tr("Remove a finding"))

    def _go(self) -> None:
        if self.finding.evidence:
            self._session.go(self.finding.evidence.section)
