"""The Report page's forms: the details, the committee's questions and the reviewer's opinion."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLabel, QWidget

from riskeval_gui.gui import files
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.widgets.basic import Button, Item, Label, column, holder, row
from riskeval_gui.gui.widgets.fields import Choice, NotesField, TextField
from riskeval_gui.gui.words import LANGUAGE_NAMES
from riskeval_gui.i18n import Words, tr
from riskeval_gui.project.logo import read_logo
from riskeval_gui.review.framing import OPINIONS, QUESTIONS

MARGIN = 14
_THUMBNAIL = QSize(120, 30)


class Details(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._logo = session, b""

        def text(name: str, words: Words, placeholder: Words = "") -> TextField:
            return TextField(words, placeholder=placeholder, live=True, caption="above").bind(session, f"report.{name}")

        def choice(name: str, words: Words, *options: tuple[object, Words]) -> Choice:
            return Choice(words, options, caption="above").bind(session, f"report.{name}")

        self._thumbnail = QLabel()
        self.choose = Button(tr("Choose a logo…"), self._choose)
        self.remove = Button(tr("Remove"), self._remove, "link")
        named = row(text("model", tr("Model")), text("version", tr("Version")))
        named.setStretch(0, 2)
        named.setStretch(1, 1)
        body = column(
            named,
            NotesField(tr("Purpose"), 2, placeholder=tr("What the model decides")).bind(session, "report.purpose"),
            row(text("owner", tr("Model owner")), text("reviewer", tr("Reviewer"))),
            text("organisation", tr("Organisation")),
            row(self.choose, self._thumbnail, self.remove, None),
            text("confidentiality", tr("Confidentiality mark"), tr("Printed on every page")),
            row(
                choice("final", tr("Status"), (False, tr("Draft")), (True, tr("Final"))),
                choice("paper", tr("Paper"), ("A4", "A4"), ("Letter", "Letter")),
                choice("language", tr("Report language"), *LANGUAGE_NAMES.items()),
            ),
            None,
            spacing=12,
            margin=MARGIN,
        )
        self.setLayout(body)
        session.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        logo = self._session.settings.report.logo
        if logo != self._logo:
            self._logo, picture, ratio = logo, QPixmap(), self.devicePixelRatioF()
            if picture.loadFromData(logo):
                smooth = Qt.TransformationMode.SmoothTransformation
                picture = picture.scaled(_THUMBNAIL * ratio, Qt.AspectRatioMode.KeepAspectRatio, smooth)
                picture.setDevicePixelRatio(ratio)
            self._thumbnail.setPixmap(picture)
        self.remove.setHidden(not logo)

    def _choose(self) -> None:
        if chosen := files.ask_open(self, tr("Logo"), "png jpg jpeg"):
            self._session.jobs.write(lambda _: read_logo(Path(chosen[0])), self._use, owner=self)

    def _use(self, logo: bytes) -> None:
        self._session.change("report.logo", logo, tr("Logo"))

    def _remove(self) -> None:
        self._use(b"")


def questions(session: Session) -> QWidget:
    items: list[Item] = [
        Label(tr("Every committee asks these. One left open prints as unanswered."), "muted", wrap=True)
    ]
    options = [(None, tr("Unanswered")), (True, tr("Yes")), (False, tr("No"))]
    for name, question in QUESTIONS.items():
        field = (
            NotesField(question, 3, placeholder=tr("Such as 90 days past due within 12 months"), caption="none")
            if name == "bad_definition"
            else Choice(question, options, caption="none")
        )
        items.append(
            column(Label(question, "strong", wrap=True), field.bind(session, f"report.answers.{name}"), spacing=4)
        )
    return holder(column(*items, None, spacing=16, margin=MARGIN))


def opinion(session: Session) -> QWidget:
    options = [(None, tr("Not yet given")), *OPINIONS.items()]
    body = column(
        Label(tr("The overall opinion is yours. The software never chooses one."), "muted", wrap=True),
        Choice(tr("Reviewer's opinion"), options, caption="above").bind(session, "report.opinion"),
        NotesField(tr("Reasons and conditions"), 8).bind(session, "report.opinion_text"),
        None,
        spacing=16,
        margin=MARGIN,
    )
    return holder(body)
