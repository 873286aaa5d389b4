"""The bar above the pages: what is open, the score and sample in focus, and the two exports."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame

from riskeval_gui.gui import exports, opening, theme
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.widgets.basic import Button, Elided, pop_up, restyle, row
from riskeval_gui.gui.widgets.fields import Choice
from riskeval_gui.gui.words import literal, plain, rich
from riskeval_gui.i18n import tr
from riskeval_gui.study.scope import sample_name


class Header(QFrame):
    def __init__(self, session: Session, ask_open: Callable[[], object]) -> None:
        super().__init__()
        self._session, self._selectors = session, ""
        self.setObjectName("header")
        self.setFixedHeight(46)
        self._title = Elided(role="strong")
        self.back = Button("", session.go_back, "link")
        self.back.setMaximumWidth(280)
        self.score, self.sample = Choice(tr("Score")), Choice(tr("Sample"))
        for choice in (self.score, self.sample):
            restyle(choice.caption, "role", "muted")
            choice.combo.setMaximumWidth(220)
            choice.edited.connect(self._look)
        self.xlsx = Button(exports.KINDS["xlsx"], partial(exports.ask_and_export, session, self, "xlsx"))
        self.pdf = Button(exports.KINDS["pdf"], partial(exports.ask_and_export, session, self, "pdf"), "primary")
        self.audiences = Button("▼", self._offer_audiences, "primary", tr("Choose who the PDF is for"))
        self.audiences.setAccessibleName(plain(tr("Choose who the PDF is for")))
        self.audiences.setFont(theme.font(8))
        self.audiences.setFixedSize(24, self.pdf.sizeHint().height())
        restyle(self.pdf, "joined", "left")
        restyle(self.audiences, "joined", "right")
        line = row(Button(tr("Open…"), ask_open), self._title, self.back, None, spacing=10)
        line.addLayout(
            row(self.score, 4, self.sample, 22, self.xlsx, row(self.pdf, self.audiences, spacing=1), spacing=10)
        )
        line.setContentsMargins(14, 0, 14, 0)
        self.setLayout(line)
        session.changed.connect(self._name)
        session.refreshed.connect(self._follow)

    def offer(self, selectors: str) -> None:
        self._selectors = selectors
        self._follow()

    def _name(self) -> None:
        self._title.say(opening.title(self._session.work))

    def _follow(self) -> None:
        session, state = self._session, self._session.state
        study = state and state.study
        self._name()
        self.back.setText(literal(tr("Back to {name}", name=opening.title(session.earlier))))
        self.back.setVisible(session.earlier is not None)
        self.score.setVisible(bool(study) and "score" in self._selectors)
        self.sample.setVisible(bool(study and study.samples) and "sample" in self._selectors)
        for button in (self.xlsx, self.pdf, self.audiences):
            button.setEnabled(bool(study))
        if state and study:
            self.score.offer([(score.name, score.name) for score in study.scores])
            self.sample.offer([(sample, sample_name(sample)) for sample in study.all_samples])
            self.score.show_value(study.score(state.focus.score).name)
            self.sample.show_value(state.sample)
            tip = tr(
                "Reports lead with {champion!b} on {sample!b}, whichever score and sample are on screen.",
                champion=study.scores[0].name,
                sample=sample_name(study.headline),
            )
            for button in (self.xlsx, self.pdf):
                button.setToolTip(rich(tip))

    def _offer_audiences(self) -> None:
        export = partial(exports.ask_and_export, self._session, self, "pdf")
        choices = [(words, partial(export, audience)) for audience, words in exports.AUDIENCES.items()]
        under = self.pdf.mapToGlobal(self.pdf.rect().bottomLeft())
        pop_up(self, under, *choices, (tr("Choose the sections myself"), partial(self._session.go, "report")))

    def _look(self) -> None:
        if self.sender() is self.score:
            self._session.look(score=self.score.value)
        else:
            self._session.look(sample=self.sample.value)
