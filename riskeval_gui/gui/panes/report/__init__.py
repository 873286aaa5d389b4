"""The Report page: what goes into the PDF on the left, and its real pages on the right."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QStackedWidget, QTabBar, QWidget

from riskeval_gui.document.structure import Document
from riskeval_gui.errors import Progress, UserError
from riskeval_gui.gui.page import Page
from riskeval_gui.gui.panes.report import forms
from riskeval_gui.gui.panes.report.contents import Contents
from riskeval_gui.gui.panes.report.preview import Preview
from riskeval_gui.gui.panes.report.printout import COVER, Printout, print_out
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.state import State
from riskeval_gui.gui.widgets.basic import column, row, scrolling
from riskeval_gui.gui.words import literal, plain
from riskeval_gui.i18n import Text, tr

_FORMS: tuple[tuple[Text, Callable[[Session], QWidget], str], ...] = (
    (tr("Cover"), forms.Details, COVER),
    (tr("Questions"), forms.questions, "scope"),
    (tr("Opinion"), forms.opinion, "summary"),
)
_PAUSE = 300
"""Milliseconds without an edit before the PDF is drawn again, so that it never competes with typing."""


class ReportPage(Page):
    def __init__(self, session: Session, name: str) -> None:
        super().__init__(session, name)
        self.contents, self.preview = Contents(session), Preview(session)
        self.tabs, self._stack = QTabBar(), QStackedWidget()
        self.tabs.setDrawBase(False)
        self.tabs.setAccessibleName(plain(tr("Report")))
        self._forms = {0: scrolling(self.contents)}
        self._stack.addWidget(self._forms[0])
        for title in (tr("Contents"), *(title for title, _, _ in _FORMS)):
            self.tabs.addTab(literal(title))
        self.tabs.currentChanged.connect(self._turn)
        panel = QFrame()
        panel.setObjectName("form")
        panel.setFixedWidth(380)
        panel.setLayout(column(4, self.tabs, self._stack, spacing=0))
        self.setLayout(row(panel, self.preview, spacing=0))
        self._printed: object = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(self._review)
        self.contents.picked.connect(self.preview.show_section)
        self.contents.readdressed.connect(self.preview.start_over)

    @property
    def busy(self) -> bool:
        return self._pause.isActive()

    def _turn(self, place: int) -> None:
        """A form is built on its first visit, and the preview turns to where its answers are printed."""
        _, make, printed_in = _FORMS[place - 1] if place else (None, None, "")
        if make and place not in self._forms:
            self._forms[place] = scrolling(make(self.session))
            self._stack.addWidget(self._forms[place])
        self._stack.setCurrentWidget(self._forms[place])
        self.preview.suggest_whole(printed_in in (COVER, "summary"))
        self.preview.show_section(printed_in)

    def reveal(self, setting: str) -> None:
        """The logo is the only setting here that can stop a report."""
        self.tabs.setCurrentIndex(1)

    def refresh(self, state: State) -> None:
        if state.settings == self._printed:
            return
        self.session.jobs.drop(f"page {self.name} pdf")
        self.preview.expect()
        self._pause.start(_PAUSE if self._printed else 0)
        self._printed = state.settings

    def _review(self) -> None:
        if state := self.shown:
            self.compute(lambda progress: state.pipeline.document(state.settings, progress), self._print, "pdf")

    def _print(self, document: Document) -> None:
        def draw(progress: Progress) -> Printout:
            return print_out(document, progress)

        self.contents.show_document(document)
        self.compute(draw, self.preview.show_printout, "pdf", quiet=True)

    def fail(self, error: UserError) -> None:
        self._printed = None
        self._pause.stop()
        self.preview.show_error(error)
