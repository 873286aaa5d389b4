"""The page itself: the sentence and the preview on the left, the roles and the one button on the right."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QFrame, QSizePolicy

from riskeval_gui.document.blocks import Paragraph
from riskeval_gui.document.structure import Section
from riskeval_gui.errors import UserError
from riskeval_gui.gui import files
from riskeval_gui.gui.jobs import Stopped
from riskeval_gui.gui.page import MARGIN, Page
from riskeval_gui.gui.panes.data import source
from riskeval_gui.gui.panes.data.facts import Facts, find_facts
from riskeval_gui.gui.panes.data.group import Question
from riskeval_gui.gui.panes.data.outcome import OutcomeGroup
from riskeval_gui.gui.panes.data.preview import Preview
from riskeval_gui.gui.panes.data.roles import ROLE_NAMES, DetailsGroup, FiltersGroup, SamplesGroup
from riskeval_gui.gui.panes.data.scores import ScoresGroup
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.state import State
from riskeval_gui.gui.views.section import SectionView
from riskeval_gui.gui.widgets.basic import (
    Button,
    Card,
    Label,
    chain_tabs,
    column,
    holder,
    pop_up,
    row,
    scroll_to,
    scrolling,
)
from riskeval_gui.gui.widgets.fields import Field
from riskeval_gui.i18n import Words, listed, sentences, tr, trn
from riskeval_gui.loading.example import is_example
from riskeval_gui.loading.reading import preview_table
from riskeval_gui.loading.table import Table
from riskeval_gui.settings.source import Roles, Source

_PANEL_WIDTH = 360
_PREVIEW_HEIGHT = 236
_MOST_NOTES = 3


class DataPage(Page):
    def __init__(self, session: Session, name: str) -> None:
        super().__init__(session, name)
        self.facts = Facts()
        self._previewed: Source | None = None
        self._going = False
        self.sentence = Label(role="callout", wrap=True)
        self.trouble = Question()
        self.size_line = Label(role="note")
        self.add_file = Button(tr("Add a file…"), self._add_files, "link", tr("Several files are read as samples."))
        self.source, self.preview, self.section = source.SourceGroup(session), Preview(), SectionView(session)
        self.preview.asked.connect(self._offer_roles)
        self.preview.setMinimumHeight(_PREVIEW_HEIGHT)
        self.preview.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        title = row(Label(tr("Preview"), "strong"), self.size_line, None, self.add_file)
        self.notes = Label(role="note", wrap=True)
        card = Card("", title, self.source, self.preview, self.notes)
        card.body.setStretchFactor(self.preview, 1)
        left = column(self.sentence, self.trouble, card, self.section, spacing=10, margin=MARGIN)
        left.setStretchFactor(card, 1)
        self.setLayout(row(scrolling(holder(left)), self._panel(), spacing=0))
        session.changed.connect(self._preview_early)
        self._show(Facts())
        self._preview_early()

    def _panel(self) -> QFrame:
        session = self.session
        self.outcome, self.scores, self.samples = OutcomeGroup(session), ScoresGroup(session), SamplesGroup(session)
        self.details, self.filters = DetailsGroup(session), FiltersGroup(session)
        self.more = Button(tr("Weights, features, filters and more"), self._expand, "link")
        again = Button(tr("Forget my choices and guess again"), self._reset, "link")
        self._rest = holder(column(self.details, self.filters, again, spacing=16))
        self._rest.hide()
        optional = column(self.samples, self.details.weighing, self.more, self._rest, spacing=6)
        self._roles = scrolling(holder(column(self.outcome, self.scores, optional, None, spacing=16, margin=16)))
        self._roles.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.confirm = Button(tr("Confirm and show the results"), self._confirm, "primary")
        self.confirm.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.confirm.setMinimumHeight(36)
        foot = column(self.confirm)
        foot.setContentsMargins(16, 8, 16, 12)
        panel = QFrame()
        panel.setObjectName("editor")
        panel.setFixedWidth(_PANEL_WIDTH)
        panel.setLayout(column(self._roles, foot, spacing=0))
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

    def refresh(self, state: State) -> None:
        self.session.jobs.drop("data preview")
        self._previewed = None
        if self._going and state.study:
            QTimer.singleShot(0, self, self._confirm)
        self._going = False
        self.compute(lambda _: find_facts(state), self._show, "facts")
        if state.study:
            self.section.expect()
            self.compute(partial(state.section, self.name), self._show_section, "section")
        else:
            self.session.jobs.drop(f"page {self.name} section")

    def _show(self, facts: Facts) -> None:
        first, self.facts, table = not self.facts.table, facts, facts.table
        for group in (self.source, self.outcome, self.scores, self.samples, self.details, self.filters):
            group.show_facts(facts)
        self.preview.show_table(table, _marks(facts.roles))
        self.source.setVisible(not is_example(self.session.settings.source))
        self.add_file.setVisible(bool(table) and not self.source.isHidden())
        self.size_line.say(_size(table) if table else "")
        noticed = self.shown.portfolio.notes if self.shown and self.shown.portfolio else table.notes if table else ()
        self.notes.say_or_hide(sentences(*noticed[:_MOST_NOTES]) if noticed else None)
        self._roles.setEnabled(bool(table))
        usable = bool(self.shown and self.shown.study) and not facts.problem(*self._settings())
        self.confirm.setEnabled(usable)
        asked = [question for question in self.findChildren(Question) if facts.problem(*question.settings)]
        if self.details.in_use or any(map(self._rest.isAncestorOf, asked)):
            self._expand()
        self._show_trouble(facts, asked, usable)
        chain_tabs(self.window())
        if asked and self._roles.isAncestorOf(asked[0]):
            scroll_to(asked[0])
        elif first and usable and self.isVisible():
            self.confirm.setFocus()

    def _settings(self) -> list[str]:
        return [setting for question in self.findChildren(Question) for setting in question.settings]

    def _show_trouble(self, facts: Facts, asked: list[Question], usable: bool) -> None:
        """A problem that belongs to no field takes the sentence's place."""
        placeless = None if asked or usable else next(iter(facts.problems), None)
        self.trouble.put(placeless, [(tr("Try again"), self.session.reload)] if isinstance(placeless, Stopped) else ())
        if not usable:
            self.section.hide()
            advice = trn(
                "Answer the question marked ▲ to go on.",
                "Answer the {n:count} questions marked ▲ to go on.",
                len(asked),
            )
            self._say(None if placeless else advice if asked else tr("Reading the file…"))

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
        hidden = [field.setting for field in self._rest.findChildren(Field)]
        if setting in (*hidden, "special"):
            self._expand()
        super().reveal(setting)

    def _expand(self) -> None:
        if self._rest.isHidden():
            self.more.hide()
            self._rest.show()
            self.scores.detailed = True
            self.scores.update_fields()
            chain_tabs(self.window())

    def _confirm(self) -> None:
        """What was being typed has just been committed, so the page turns only once that has proved usable."""
        state = self.session.current
        self._going = state is None
        if state and state.study:
            self.session.go("overview")

    def _reset(self) -> None:
        roles = Roles(outcomes_pending=self.session.settings.roles.outcomes_pending)
        self.session.change("roles", roles, tr("Forget my choices and guess again"))

    def _add_files(self) -> None:
        settings = self.session.settings
        chosen = files.ask_open(self, tr("Data"), files.DATA_ENDINGS)
        if new := [path for path in chosen if path not in settings.source.files]:
            more = replace(settings.source, files=(*settings.source.files, *new))
            roles = replace(settings.roles, sample=None, split_dates=(), reference=None)
            self.session.apply(replace(settings, source=more, roles=roles), tr("Add a file…"))

    def _offer_roles(self, name: str, at: QPoint) -> None:
        if not self.facts.table or name not in self.facts.names:
            return
        roles = self.facts.roles
        uses = {"outcome": partial(self.outcome.choose, name), "scores": partial(self.scores.append, name)}
        uses["sample"] = partial(self.samples.divide, name)
        for group in (self.samples, self.details):
            for role in group.pickers:
                now = getattr(roles, role)
                uses[role] = partial(group.assign, role, (*now, name) if isinstance(now, tuple) else name)
        has = _roles_by_column(roles).get(name, [])
        pop_up(self, at, *((ROLE_NAMES[role], None if role in has else use) for role, use in uses.items()))


def _roles_by_column(roles: Roles) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for role in ROLE_NAMES:
        value = getattr(roles, role) or ()
        for name in [value] if isinstance(value, str) else value:
            found.setdefault(getattr(name, "column", name), []).append(role)
    return found


def _marks(roles: Roles) -> dict[str, Words]:
    classes: dict[str, Words] = {name: value for value, name in roles.class_scores}
    return classes | {name: listed(map(ROLE_NAMES.__getitem__, has)) for name, has in _roles_by_column(roles).items()}


def _size(table: Table) -> Words:
    size = tr("{rows:count} rows × {columns:count} columns", rows=table.rows, columns=len(table.names))
    return size if len(table.sheets) == 1 else tr("{size} in {n:count} files or sheets", size=size, n=len(table.sheets))
