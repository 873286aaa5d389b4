"""The Findings page: what the review raised, the reviewer's answers, and the limits."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QTimer

from riskeval_gui.document.blocks import Finding, Paragraph
from riskeval_gui.document.structure import Document
from riskeval_gui.errors import UserError
from riskeval_gui.gui.page import MARGIN, Page
from riskeval_gui.gui.panes.findings.card import FindingCard
from riskeval_gui.gui.panes.findings.limits import LimitsPanel
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.state import State
from riskeval_gui.gui.views.section import SectionView
from riskeval_gui.gui.widgets.basic import Button, Label, column, discard, holder, row, scroll_to, scrolling
from riskeval_gui.i18n import tr
from riskeval_gui.review.findings import fresh_key
from riskeval_gui.settings.report import OWN

_CARDS_AT_ONCE = 3


class FindingsPage(Page):
    def __init__(self, session: Session, name: str) -> None:
        super().__init__(session, name)
        self.cards: dict[str, FindingCard] = {}
        self._added = ""
        self._document: Document | None = None
        self._builder = QTimer(self, singleShot=True, interval=1)
        self._builder.timeout.connect(self._build)
        self.lead = Label(tr("Running the review"), wrap=True)
        self.add = Button(tr("Add a finding"), self._add)
        self._list = column(spacing=10)
        self._untested = Label(role="heading")
        self._untested.setContentsMargins(0, 10, 0, 0)
        self._untested.hide()
        self.not_run = SectionView(session)
        top = row(self.lead, self.add)
        top.setStretch(0, 1)
        body = column(top, self._list, self._untested, self.not_run, None, spacing=10, margin=MARGIN)
        self.limits = LimitsPanel(session)
        self.setLayout(row(scrolling(holder(body)), self.limits, spacing=0))

    def refresh(self, state: State) -> None:
        self.compute(lambda progress: state.pipeline.document(state.settings, progress), self._show)

    def fail(self, error: UserError) -> None:
        self._document = None
        self._arrange([])
        self.lead.say("")
        self._untested.hide()
        self.not_run.show_error(error)

    def _show(self, document: Document) -> None:
        section = next(section for section in document.analyses if section.id == "findings")
        self.lead.say(next(block.text for block in section.blocks if isinstance(block, Paragraph)))
        self.session.counted.emit(self.name, sum(finding.needs_decision for finding in document.findings))
        self._document = document
        self._build()

    def _build(self) -> None:
        """A few new cards at a time, so that the window has a turn in between."""
        if not (document := self._document):
            return
        waiting = [finding.key for finding in document.findings if finding.key not in self.cards][_CARDS_AT_ONCE:]
        self._arrange([finding for finding in document.findings if finding.key not in waiting])
        if waiting:
            self._builder.start()
            return
        untested = [entry for section in document.analyses for entry in section.not_run]
        self._untested.say_or_hide(tr("Tests not run") if untested else None)
        self.not_run.show_blocks(untested)
        if card := self.cards.get(self._added):
            self._added = ""
            card.start_typing()
            scroll_to(card)

    def _arrange(self, findings: Sequence[Finding]) -> None:
        """Cards are kept, so that typing in one goes on while the review is run again."""
        keys = [finding.key for finding in findings]
        if keys != list(self.cards):
            for key in self.cards.keys() - set(keys):
                self.session.detach(self.cards[key])
                self._list.removeWidget(self.cards[key])
                discard(self.cards[key])
            self.cards = {one.key: self.cards.get(one.key) or FindingCard(self.session, one) for one in findings}
            for place, card in enumerate(self.cards.values()):
                if self._list.indexOf(card) != place:
                    self._list.removeWidget(card)
                    self._list.insertWidget(place, card)
                card.show()
        for finding in findings:
            self.cards[finding.key].show_finding(finding)

    def _add(self) -> None:
        settings = self.session.settings
        key = fresh_key(settings)
        self._added = f"{OWN}:{key}"
        self.session.apply(replace(settings, report=settings.report.with_own(key)), tr("Add a finding"))
