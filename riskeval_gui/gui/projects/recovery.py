"""Guards unsaved work: asks before it is left, and offers it back after a crash."""

from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer

from riskeval_gui.errors import UserError
from riskeval_gui.gui.projects import drafts, opener, saver
from riskeval_gui.gui.projects.questions import Question
from riskeval_gui.i18n import listed, tr
from riskeval_gui.project.file import Project, read_project

if TYPE_CHECKING:
    from riskeval_gui.gui.window import Window


class Guard(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self.autosave = drafts.Autosave(window.session, self)
        window.session.guards.append(self._may_leave)

    def _may_leave(self) -> bool:
        if leaving := saver.may_leave(self._window):
            self.autosave.forget()
        return leaving

    def greet(self, busy: bool) -> None:
        """Someone who starts the app on a file is told once that is open, and is not held up by a question."""
        found = drafts.abandoned()
        for draft in found:
            draft.release()
        if found and busy:
            self._window.session.refreshed.connect(self._mention, Qt.ConnectionType.SingleShotConnection)
        elif found:
            QTimer.singleShot(0, self, self.offer)

    def _mention(self) -> None:
        text = tr("RiskEval did not close properly last time, and has kept your unsaved work.")
        self._window.session.tell(text, (tr("Recover unsaved work…"), self.offer))

    def offer(self) -> None:
        window, found = self._window, drafts.abandoned()
        if not found:
            window.session.tell(tr("There is no unsaved work to recover."))
        asking = True
        for draft in found:
            asking = asking and self._ask(draft) == "discard"
            draft.release()

    def _ask(self, draft: drafts.Draft) -> str:
        window = self._window
        when = datetime.fromtimestamp(draft.path.stat().st_mtime).strftime("%Y-%m-%d %H:%M")
        project: Project | None = None
        try:
            project = read_project(draft.path)
        except UserError as error:
            text = error.text
        if project:
            paths = [project.draft_of] if project.draft_of else project.files
            names = listed((Path(path).name for path in paths), 3)
            text = tr(
                "RiskEval did not close properly. Your work on {name!b} was kept at {time}.", name=names, time=when
            )
        answers = ({"recover": tr("Recover it")} if project else {}) | {"discard": tr("Discard it")}
        answer = Question(window, tr("Recover unsaved work?"), text, answers, tr("Later")).ask()
        if project and answer == "recover":
            path = Path(project.draft_of) if project.draft_of else None
            opened = partial(self.autosave.inherit, draft=draft)
            window.when_ready(lambda: opener.open_project(window, project, path, moved=True, opened=opened))
        elif answer == "discard":
            draft.remove()
        return answer


def offer_again(window: "Window") -> None:
    if guard := window.findChild(Guard):
        guard.offer()
