"""Unsaved work is written to a draft every second. A lock tells a running window's draft from a dead one's."""

import uuid
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from riskeval_gui.errors import UserError
from riskeval_gui.gui import preferences
from riskeval_gui.gui.session import Session, Work
from riskeval_gui.i18n import tr
from riskeval_gui.project.file import ENDING, Project, as_read, project_bytes
from riskeval_gui.storage import write_atomically

_INTERVAL = 1000


def _folder() -> Path:
    return preferences.own_folder() / "unsaved"


@dataclass(eq=False)
class Draft:
    path: Path

    def __post_init__(self) -> None:
        self._lock = QLockFile(str(self.path.with_suffix(".lock")))
        # Only the death of its process frees a lock, however old it is.
        self._lock.setStaleLockTime(0)

    def claim(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def write(self, project: Project) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UserError(
                tr("The folder {folder} does not exist. Choose another one.", folder=str(_folder()))
            ) from error
        self.claim()
        write_atomically(self.path, project_bytes(project, self.path))

    def remove(self) -> None:
        if self.path.exists():
            self.path.unlink()
        self.release()


def abandoned() -> list[Draft]:
    """Newest first. Each is claimed, so that no other window offers it too."""
    claimed = [draft for draft in map(Draft, _folder().glob(f"*.{ENDING}")) if draft.claim() and draft.path.exists()]
    return sorted(claimed, key=lambda draft: -draft.path.stat().st_mtime)


def is_unsaved(work: Work | None) -> bool:
    return bool(work and work.settings != work.saved)


class Autosave(QObject):
    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._draft = session, Draft(_folder() / f"{uuid.uuid4().hex}.{ENDING}")
        self._written: Project | None = None
        self._inherited: tuple[Work, Draft] | None = None
        self._warned = False
        self._clock = QTimer(self, singleShot=True, interval=_INTERVAL)
        self._clock.timeout.connect(self.keep)
        session.changed.connect(self._follow)
        session.refreshed.connect(self._take_over)

    def _follow(self) -> None:
        # Not restarted, or steady typing would never be kept.
        if not self._clock.isActive():
            self._clock.start()

    def keep(self) -> None:
        work = self._session.work
        if not (work and is_unsaved(work)):
            self.forget()
        elif (project := _project_of(work)) != self._written:
            self._written, draft = project, self._draft
            self._session.jobs.write(lambda _: draft.write(project), id, self._warn, owner=self, quiet=True)

    def forget(self) -> None:
        self._clock.stop()
        if self._written:
            self._written, draft = None, self._draft
            self._session.jobs.write(lambda _: draft.remove(), id, quiet=True)

    def _warn(self, _: UserError) -> None:
        if not self._warned:
            self._warned = True
            text = tr("Unsaved work cannot be kept in {folder}, so a crash would lose it.", folder=str(_folder()))
            self._session.tell(text, error=True)

    def inherit(self, work: Work, draft: Draft) -> None:
        """The old draft stays until its data has been read and a draft of our own has taken its place."""
        self._inherited = (work, draft)

    def _take_over(self) -> None:
        if self._inherited:
            (work, old), own, self._inherited = self._inherited, self._draft, None
            if work is self._session.work:
                project = self._written = _project_of(work)

                def replace(_: object) -> None:
                    own.write(project)
                    old.remove()

                self._session.jobs.write(replace, id, self._warn, owner=self, quiet=True)


def _project_of(work: Work) -> Project:
    table = work.state and work.state.table
    sha256 = as_read(table.files, work.settings.source.files) if table else ()
    return Project(work.settings, sha256, draft_of=str(work.project or ""))
