"""The window while data is open: header, pages and cut-off panel. Only the visible page is built and kept current."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QStackedWidget, QWidget

from riskeval_gui.errors import Progress
from riskeval_gui.gui.page import Page
from riskeval_gui.gui.pages import PAGES, Entry
from riskeval_gui.gui.panes.editor import Editor
from riskeval_gui.gui.panes.header import Header
from riskeval_gui.gui.panes.sidebar import Sidebar
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.state import State
from riskeval_gui.gui.widgets.basic import column, row

_IDLE = 900
"""Milliseconds without an edit before the findings are counted."""


class Workspace(QWidget):
    def __init__(self, session: Session, ask_open: Callable[[], object]) -> None:
        super().__init__()
        self.session = session
        self.pages: dict[str, Page] = {}
        self._entries = {entry.name: entry for entry in PAGES}
        self._with_editor = {entry.name for entry in PAGES if entry.editor}
        self._sought = ""
        self._counted: State | None = None
        self.header, self.sidebar, self._stack = Header(session, ask_open), Sidebar(session, PAGES), QStackedWidget()
        self._editor: Editor | None = None
        self._middle = row(self.sidebar, self._stack, spacing=0)
        self.setLayout(column(self.header, self._middle, spacing=0))
        self.setFocusProxy(self.sidebar)
        self._idle = QTimer(self, singleShot=True, interval=_IDLE)
        self._idle.timeout.connect(self._count_findings)
        session.navigated.connect(self._navigate)
        session.changed.connect(self._expect)
        session.refreshed.connect(self._refresh)
        session.moved.connect(self._make_way)
        self._navigate(session.page, "")
        self._make_way()

    @property
    def page(self) -> Page:
        return self.pages[self._entry.name]

    @property
    def editor(self) -> Editor:
        if not self._editor:
            self._editor = Editor(self.session)
            self._middle.addWidget(self._editor)
        return self._editor

    def turn(self, step: int) -> None:
        names = self.sidebar.reachable
        at = names.index(self._entry.name) if self._entry.name in names else 0
        self.session.go(names[(at + step) % len(names)])

    def toggle_editor(self) -> None:
        self._with_editor ^= {self._entry.name}
        self._show_editor()

    def _show_editor(self) -> None:
        wanted = self._entry.name in self._with_editor and bool(self.session.state and self.session.state.portfolio)
        if (wanted or self._editor) and (not self._editor or self._editor.isHidden() == wanted):
            self.editor.setVisible(wanted)

    def _navigate(self, name: str, setting: str) -> None:
        if name not in self._entries:
            self._seek(name or setting)
            return
        self._entry: Entry = self._entries[name]
        new = name not in self.pages
        if new:
            self.pages[name] = self._entry.make(self.session, name)
            self._stack.addWidget(self.pages[name])
        self._stack.setCurrentWidget(self.page)
        self.sidebar.mark(name)
        self.header.offer(self._entry.selectors)
        self._sought = setting
        if self._counted is not self.session.state and not self._idle.isActive():
            # Leaving the Data page confirms the roles without any new figures.
            self._idle.start()
        self._show_editor()
        if new:
            # Building a page and filling it are two turns, so that neither holds the window for long.
            QTimer.singleShot(0, self, self._refresh)
        else:
            self._refresh()

    def _seek(self, setting: str) -> None:
        if setting in Editor.SETTINGS:
            if self._entry.name == "data":
                self.session.go("overview")
            self._with_editor.add(self._entry.name)
            self._show_editor()
            self.editor.reveal(setting)
        else:
            self.session.go(next((entry.name for entry in PAGES if setting in entry.settings.split()), "data"), setting)

    def _expect(self) -> None:
        if not self.session.current:
            self.page.expect()

    def _refresh(self) -> None:
        state, page = self.session.current, self.page
        if not self._entry.when(self.session.settings):
            self.session.go("overview")
            return
        self._show_editor()
        if not state:
            page.expect()
        elif page.shown is not state:
            page.shown = state
            if state.study or page.name == "data":
                page.refresh(state)
            elif state.error:
                page.fail(state.error)
        if state and self._sought:
            setting, self._sought = self._sought, ""
            page.reveal(setting)

    def _make_way(self) -> None:
        """Counting the findings runs the whole review, so it waits for a pause and yields to any edit."""
        self.session.jobs.drop("count")
        self._counted = None
        self._idle.start()

    def _count_findings(self) -> None:
        session, state = self.session, self.session.current
        if session.jobs.watched or session.dragging:
            self._idle.start()
        elif state and state.desk and session.work and session.work.confirmed:
            self._counted = state

            def count(progress: Progress) -> int:
                return sum(f.needs_decision for f in state.pipeline.document(state.settings, progress).findings)

            session.jobs.analyse(
                "count", count, self._show_count, lambda _: self._show_count(0), owner=self, quiet=True
            )

    def _show_count(self, count: int) -> None:
        self.session.counted.emit("findings", count)
