"""The page itself: the sentence and the preview on the left, the roles and the one button on the right."""

from dataclasses import replace
from functools import cached_property, partial

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from riskeval_gui.document.blocks import Paragraph
from riskeval_gui.document.structure import Section
from riskeval_gui.errors import UserError
from riskeval_gui.gui import files
from riskeval_gui.gui.jobs import Stopped
from riskeval_gui.gui.page import MARGIN, Page
from riskeval_gui.gui.panes.data.facts import Facts, find_facts
from riskeval_gui.gui.panes.data.group import Question
from riskeval_gui.gui.panes.data.panel import RolesPanel, marks
from riskeval_gui.gui.panes.data.preview import Preview
from riskeval_gui.gui.panes.data.source import SourceGroup
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.state import State
from riskeval_gui.gui.views.section import SectionView
from riskeval_gui.gui.widgets.basic import (
    Button,
    Card,
    Label,
    column,
    holder,
    row,
    scroll_to,
    scrolling,
)
from riskeval_gui.i18n import Words, sentences, tr, trn
from riskeval_gui.loading.example import is_example
from riskeval_gui.loading.reading import preview_table
from riskeval_gui.loading.table import Table
from riskeval_gui.settings.source import Source

_PANEL_WIDTH = 360
_MOST_NOTES = 3


class DataPage(Page):
    def __init__(self, session: Session, name: str) -> None:
        super().__init__(session, name)
        self.facts = Facts()
        self._previewed: Source | None = None
        self._going = False
        self._sought = ""
        self.sentence, self.trouble = Label(tr("Reading the file…"), "callout", wrap=True), Question()
        self.size_line, self.notes = Label(role="note"), Label(role="note", wrap=True)
        self.add_file = Button(tr("Add a file…"), self._add_files, "link", tr("Several files are read as samples."))
        self.source, self.preview, self.section = SourceGroup(session), Preview(), SectionView(session)
        self.preview.asked.connect(self._offer_roles)
        self.preview.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        title = row(Label(tr("Preview"), "strong"), self.size_line, None, self.add_file)
        card = Card("", title, self.source, self.preview, self.notes)
        card.body.setStretchFactor(self.preview, 1)
        left = column(self.sentence, self.trouble, card, self.section, spacing=10, margin=MARGIN)
        left.setStretchFactor(card, 1)
        self.setLayout(row(scrolling(holder(left)), self._side(), spacing=0))
        for part in (self.add_file, self.source, self.notes, self.section):
            part.hide()
        session.changed.connect(self._preview_early)
        self._preview_early()

    def _side(self) -> QFrame:
        self._area = scrolling(QWidget())
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.confirm = Button(tr("Confirm and show the results"), self._confirm, "primary")
        self.confirm.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.confirm.setMinimumHeight(36)
        self.confirm.setEnabled(False)
        foot = column(self.confirm)
        foot.setContentsMargins(16, 8, 16, 12)
        side = QFrame()
        side.setObjectName("editor")
        side.setFixedWidth(_PANEL_WIDTH)
        side.setLayout(column(self._area, foot, spacing=0))
        return side

    @cached_property
    def roles(self) -> RolesPanel:
        """Built once the file has been read, so that the preview does not wait for it."""
        panel = RolesPanel(self.session)
        self._area.setWidget(panel)
        panel.setAutoFillBackground(False)
        return panel

    def _preview_early(self) -> None:
        """The first rows come while a large file is still being read."""
        wanted, state = self.session.settings.source, self.session.state
        if wanted != self._previewed and not (state and state.settings.source == wanted) and not is_example(wanted):
            self._previewed = wanted
            self._say(tr("Reading the file…"))
            work = partial(preview_table, wanted)
            self.session.jobs.analyse("data preview", work, self._show_early, lambda _: None, owner=self, quiet=True)

    def _show_early(self, table: Table) -> None:
        self.preview.show_table(table, {})
        self.source.show_facts(Facts(table))
        self.source.show()

    def refresh(self, state: State) -> None:
        self.session.jobs.drop("data preview")
        self._previewed = None
        if self._going and state.study:
            QTimer.singleShot(0, self, self._confirm)
        self._going = False
        # This builds the panel. Were the facts asked for first, they would be there to fill it in the same turn.
        self.roles.setEnabled(state.table is not None)
        self.compute(lambda _: find_facts(state), self._show, "facts")
        if state.study:
            self.section.expect()
            self.compute(partial(state.section, self.name), self._show_section, "section")
        else:
            self.session.jobs.drop(f"page {self.name} section")

    def _show(self, facts: Facts) -> None:
        first, self.facts, table, state = not self.facts.table, facts, facts.table, self.shown
        self.source.show_facts(facts)
        self.roles.show_facts(facts)
        self.preview.show_table(table, marks(facts.roles))
        self.source.setVisible(not is_example(self.session.settings.source))
        self.add_file.setVisible(bool(table) and not self.source.isHidden())
        self.size_line.say(_size(table) if table else "")
        noticed = state.portfolio.notes if state and state.portfolio else table.notes if table else ()
        self.notes.say_or_hide(sentences(*noticed[:_MOST_NOTES]) if noticed else None)
        usable = bool(state and state.study)
        self.confirm.setEnabled(usable)
        asked = [*(question for question in self.source.questions if not question.isHidden()), *self.roles.asked]
        self._show_trouble(facts, len(asked), usable)
        if asked:
            scroll_to(asked[0])
        elif first and self._sought:
            self.reveal(self._sought)
        elif first and usable and self.isVisible():
            self.confirm.setFocus()

    def _show_trouble(self, facts: Facts, asked: int, usable: bool) -> None:
        """A problem that belongs to no field takes the sentence's place."""
        placeless = None if asked or usable else next(iter(facts.problems), None)
        self.trouble.put(placeless, [(tr("Try again"), self.session.reload)] if isinstance(placeless, Stopped) else ())
        if not usable:
            self.section.hide()
            advice = trn("Settle the point marked ▲ to go on.", "Settle the {n:count} points marked ▲ to go on.", asked)
            self._say(advice if asked else None)

    def _say(self, words: Words | None) -> None:
        self.sentence.say_or_hide(words)

    def _show_section(self, section: Section) -> None:
        lead, *rest = section.blocks
        assert isinstance(lead, Paragraph)
        self._say(lead.text)
        self.section.show()
        self.section.show_blocks(rest)

    def fail(self, error: UserError) -> None:
        self.trouble.put(error)

    def reveal(self, setting: str) -> None:
        self._sought = setting  # on a first visit the fields are filled only a moment later
        self.roles.uncover(setting)
        super().reveal(setting)

    def _confirm(self) -> None:
        """What was being typed has just been committed, so the page turns only once that has proved usable."""
        state = self.session.current
        self._going = state is None
        if state and state.study:
            self.session.go("overview")

    def _add_files(self) -> None:
        settings = self.session.settings
        chosen = files.ask_open(self, tr("Data"), files.DATA_ENDINGS)
        if new := [path for path in chosen if path not in settings.source.files]:
            more = replace(settings.source, files=(*settings.source.files, *new))
            roles = replace(settings.roles, sample=None, split_dates=(), reference=None)
            self.session.apply(replace(settings, source=more, roles=roles), tr("Add a file…"))

    def _offer_roles(self, name: str, at: QPoint) -> None:
        if name in self.facts.names:
            self.roles.offer_roles(name, at)


def _size(table: Table) -> Words:
    size = tr("{rows:count} rows × {columns:count} columns", rows=table.rows, columns=len(table.names))
    return size if len(table.sheets) == 1 else tr("{size} in {n:count} files or sheets", size=size, n=len(table.sheets))
