"""What is open: the settings with their undo history, the focus, and the figures that follow from them."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from riskeval_gui.errors import UserError
from riskeval_gui.gui.jobs import Jobs, Stopped
from riskeval_gui.i18n import Words, tr
from riskeval_gui.settings import Settings, changed

# The welcome screen has a session too, and must not wait for numpy.
if TYPE_CHECKING:
    from riskeval_gui.gui.state import State
    from riskeval_gui.review.pipeline import Pipeline
    from riskeval_gui.study.desk import Reading
    from riskeval_gui.study.scope import Focus

UNDO_STEPS = 500


@dataclass(frozen=True)
class Step:
    name: Words
    settings: Settings


@dataclass(eq=False)
class Work:
    """One opened file or project."""

    pipeline: "Pipeline"
    settings: Settings
    focus: "Focus"
    saved: Settings
    """The settings as last opened or saved."""
    project: Path | None = None
    state: "State | None" = None
    """The latest finished, which may be for earlier settings."""
    confirmed: bool = False
    past: list[Step] = field(default_factory=list)
    future: list[Step] = field(default_factory=list)


class Session(QObject):
    opened = Signal()
    """Other data is open, or none. The pages are built anew."""
    changed = Signal()
    """The settings or the focus changed. The figures follow with `refreshed`."""
    refreshed = Signal()
    """`state` now belongs to the current settings."""
    moved = Signal()
    """`reading` changed, perhaps in the middle of a drag."""
    navigated = Signal(str, str)
    """A page and the setting to show on it; or no page, for the one that has the setting."""
    told = Signal(object)
    """A `Notice` for the strip above the page."""
    counted = Signal(str, int)
    """A page, and the number for its badge."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self)
        self.work: Work | None = None
        self.earlier: Work | None = None
        """What was open before, kept until the new data is confirmed."""
        self.page = "data"
        self.reading: Reading | None = None
        self.dragging = False
        self.guards: list[Callable[[], bool]] = []
        """Asked before the open work is replaced or closed; one that returns False keeps it."""
        self._merging: object = None
        self.jobs.refused.connect(self.refuse)

    @property
    def settings(self) -> Settings:
        return self.work.settings if self.work else Settings()

    @property
    def state(self) -> "State | None":
        return self.work.state if self.work else None

    @property
    def current(self) -> "State | None":
        """The state, unless a newer one is on its way."""
        work, state = self.work, self.state
        return state if work and state and (state.settings, state.focus) == (work.settings, work.focus) else None

    def detach(self, view: QObject) -> None:
        """Stops telling a view and its parts anything. Qt deletes it only later, and till then it would react."""
        for part in (view, *view.findChildren(QObject)):
            if type(part).__module__.startswith(__package__):
                QObject.disconnect(self, None, part, None)  # type: ignore[call-overload]

    def may_leave(self) -> bool:
        return all(guard() for guard in self.guards)

    def open(
        self,
        settings: Settings,
        project: Path | None = None,
        *,
        confirmed: bool = False,
        pipeline: "Pipeline | None" = None,
    ) -> bool:
        """Reads the files afresh. If they cannot be read, what was open comes back. Confirmed skips the Data page."""
        from riskeval_gui.review.pipeline import Pipeline
        from riskeval_gui.study.scope import Focus

        if not self.may_leave():
            return False
        if self.work and (self.work.confirmed or not self.earlier) and self.state and self.state.table:
            self.earlier = self.work
        self._switch(Work(pipeline or Pipeline(), settings, Focus(sample=""), settings, project, confirmed=confirmed))
        return True

    def reload(self) -> None:
        """Reads the files again and keeps every choice."""
        from riskeval_gui.review.pipeline import Pipeline

        if work := self.work:
            self.earlier = self.earlier or work
            self._switch(replace(work, pipeline=Pipeline(), state=None), self.page)

    def go_back(self) -> None:
        """Gives up the data that is being opened."""
        earlier, self.earlier = self.earlier, None
        self._switch(earlier)

    def close(self) -> None:
        if self.may_leave():
            self.earlier = None
            self._switch(None)

    def _switch(self, work: Work | None, page: str = "") -> None:
        self.jobs.drop()
        self.work, self.reading, self.dragging, self._merging = work, None, False, None
        self.page = page or ("overview" if work and work.confirmed else "data")
        self.opened.emit()
        self._recompute()

    def go(self, page: str, setting: str = "") -> None:
        """Leaving the Data page with usable roles is what confirms them."""
        if page != "data" and self.work and self.state and self.state.study:
            self.work.confirmed, self.earlier = True, None
        self.page = page
        self.navigated.emit(page, setting)

    def ask_for(self, setting: str) -> None:
        """Goes to the field of a setting, on whichever page has it."""
        self.navigated.emit("", setting)

    def change(self, path: str, value: object, name: Words, *, merge: bool = False) -> None:
        """Sets one field by its dotted path. `name` completes "Undo: …"."""
        self.apply(changed(self.settings, path, value), name, merge=merge)

    def apply(self, settings: Settings, name: Words, *, merge: bool = False) -> None:
        """With `merge`, edits of one name in a row are one undo step, as when typing."""
        work = self.work
        if not work or settings == work.settings:
            return
        if not (merge and self._merging == name):
            work.past = [*work.past[1 - UNDO_STEPS :], Step(name, work.settings)]
        work.settings, work.future, self._merging = settings, [], name if merge else None
        self._recompute()

    def retract(self, name: Words) -> None:
        """Takes back the merged edit that is still being typed, and leaves no undo step of it."""
        if self.work and self._merging == name:
            self.work.settings, self._merging = self.work.past.pop().settings, None
            self._recompute()

    def end_merge(self) -> None:
        self._merging = None

    def undo(self) -> None:
        if self.work:
            self._travel(self.work, self.work.past, self.work.future)

    def redo(self) -> None:
        if self.work:
            self._travel(self.work, self.work.future, self.work.past)

    def _travel(self, work: Work, source: list[Step], target: list[Step]) -> None:
        if source:
            step = source.pop()
            target.append(Step(step.name, work.settings))
            work.settings, self._merging, self.dragging = step.settings, None, False
            self._recompute()

    def look(self, **focus: str | None) -> None:
        """Changes the `score`, `sample` or `feature` in focus, which is no edit and so has no undo."""
        if self.work and (moved := replace(self.work.focus, **focus)) != self.work.focus:
            self.work.focus, self.dragging = moved, False
            self._recompute()

    def drag(self, cutoff: float) -> None:
        """Moves the marks and read-outs only."""
        if self.state and self.state.desk and self.reading and cutoff != self.reading.cutoff:
            self.dragging, self.reading = True, self.state.desk.read(cutoff)
            self.moved.emit()

    def release(self) -> None:
        """Ends a drag with one undo step."""
        dragged, self.dragging = self.dragging, False
        if dragged and self.state and self.state.desk and self.reading:
            self.change("strategy.rule", self.state.desk.fixed(self.reading.cutoff), tr("Move the cut-off"))

    def set_cutoff(self, cutoff: float) -> None:
        self.drag(cutoff)
        self.release()

    def tell(self, words: Words, *offers: "Offer", error: bool = False) -> None:
        self.told.emit(Notice(words, offers, error))

    def refuse(self, error: UserError) -> None:
        self.tell(error.text, error=True)

    def cancel(self) -> None:
        """Stops the work whose progress is shown."""
        work, job = self.work, self.jobs.cancel()
        if job and job.slot and work and self.work is work:
            self.tell(Stopped().text, (tr("Try again"), self._recompute))

    def _recompute(self) -> None:
        if work := self.work:
            from riskeval_gui.gui.state import work_out

            job = partial(work_out, work.pipeline, work.settings, work.focus, self.page)
            self.jobs.analyse("state", job, self._arrive, self._fail)
        self.changed.emit()

    def _fail(self, error: UserError) -> None:
        from riskeval_gui.gui.state import State

        if work := self.work:
            table = work.state.table if work.state and work.state.settings.source == work.settings.source else None
            self._arrive(State(work.settings, work.focus, work.pipeline, table, error=error))

    def _arrive(self, state: "State") -> None:
        work, error = self.work, state.error
        assert work
        first = work.state is None
        # A question about how to read the file is put on the Data page; a file that cannot be read is given up.
        if first and error and not state.table and error.setting in ("", "files"):
            self.go_back()
            if not isinstance(error, Stopped):
                self.refuse(error)
            return
        work.state = state
        if state.study and (work.confirmed or (self.earlier and self.earlier.settings == work.settings)):
            self.earlier = None
        dragged = self.reading if self.dragging else None
        self.reading = state.desk.read((dragged or state.desk).cutoff) if state.desk else None
        if first and not state.study:
            self.go("data")
        self.refreshed.emit()
        self.moved.emit()


Offer = tuple[Words, Callable[[], object]]


@dataclass(frozen=True)
class Notice:
    words: Words
    offers: tuple[Offer, ...] = ()
    """Buttons, each with what it does."""
    error: bool = False
