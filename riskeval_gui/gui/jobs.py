"""The one way that work leaves the GUI thread. A job's `work` touches no widget; its callbacks run back here."""

import sys
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from riskeval_gui.errors import Cancelled, Progress, UserError
from riskeval_gui.i18n import Text, tr

Result = TypeVar("Result")
Failed = Callable[[UserError], object]


@dataclass(eq=False)
class Job:
    slot: str | None
    """None for a file job."""
    work: Callable[[Progress], Any]
    done: Callable[[Any], object]
    failed: Failed | None
    owner: QObject | None
    quiet: bool = False
    cancelled: bool = False
    share: float = 0.0
    doing: Text | None = None

    def progress(self, share: float, doing: Text) -> None:
        if self.cancelled:
            raise Cancelled
        self.share, self.doing = share, doing


class Stopped(UserError):
    """What a job fails with when the user cancels it."""

    def __init__(self) -> None:
        super().__init__(tr("Cancelled."))


class Jobs(QObject):
    started = Signal()
    refused = Signal(UserError)
    """A job without a `failed` of its own could not be done."""
    _ended = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        # A slot keeps its thread. Allocators pool memory by thread, so it would grow if the loading moved about.
        self._analysts: dict[str, ThreadPoolExecutor] = defaultdict(lambda: ThreadPoolExecutor(1, "analysis"))
        self._clerk = ThreadPoolExecutor(1, "file")
        self._running: list[Job] = []
        self._waiting: dict[str, Job] = {}
        self._ended.connect(self._finish, Qt.ConnectionType.QueuedConnection)

    def analyse(
        self,
        slot: str,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object],
        failed: Failed | None = None,
        *,
        owner: QObject | None = None,
        quiet: bool = False,
    ) -> None:
        """The latest job of a slot wins: earlier ones are stopped and never call back, nor does a deleted owner's.

        A quiet job shows no progress.
        """
        self.drop(slot)
        job = Job(slot, work, done, failed, owner, quiet)
        if any(other.slot == slot for other in self._running):
            self._waiting[slot] = job
        else:
            self._start(job)

    def write(
        self,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object],
        failed: Failed | None = None,
        *,
        owner: QObject | None = None,
        quiet: bool = False,
    ) -> None:
        """File jobs run in order, and none is dropped, even when the window closes."""
        self._start(Job(None, work, done, failed, owner, quiet))

    def drop(self, slot: str | None = None) -> None:
        """Stops the analysis jobs of one slot, or all of them, without a word."""
        for job in [*self._running, *self._waiting.values()]:
            if job.slot and slot in (None, job.slot):
                job.cancelled = True
                self._waiting.pop(job.slot, None)

    def cancel(self) -> Job | None:
        """Stops the first watched job at the user's wish. A file job stops only if it still reports progress."""
        job = next(iter(self.watched), None)
        if job:
            job.cancelled = True
            if job.slot:
                self.drop(job.slot)
                self._fail(job, Stopped())
        return job

    @property
    def watched(self) -> list[Job]:
        return [job for job in (*self._running, *self._waiting.values()) if not (job.quiet or job.cancelled)]

    @property
    def idle(self) -> bool:
        return not self._running

    def close(self) -> None:
        """Stops the analyses, and waits for the files."""
        self.drop()
        self._clerk.submit(int).result()

    def _start(self, job: Job) -> None:
        self._running.append(job)
        (self._analysts[job.slot] if job.slot else self._clerk).submit(self._run, job)
        self.started.emit()

    def _run(self, job: Job) -> None:
        outcome: list[Any] = [job, None, None]
        try:
            outcome[1] = job.work(job.progress)
        except BaseException as error:
            outcome[2] = error
        if isValid(self):
            self._ended.emit(_Parcel(outcome))

    def _finish(self, parcel: "_Parcel") -> None:
        job, result, error = parcel.contents
        parcel.contents.clear()
        self._running.remove(job)
        if job.slot in self._waiting:
            self._start(self._waiting.pop(job.slot))
        try:
            if not (job.cancelled and job.slot):
                self._deliver(job, result, error)
        finally:
            # The worker may hold the job a moment longer, and must not be the one to let go of a widget.
            job.work = job.done = id
            job.failed = job.owner = None

    def _deliver(self, job: Job, result: object, error: BaseException | None) -> None:
        if error is None:
            if job.owner is None or isValid(job.owner):
                job.done(result)
        elif isinstance(error, UserError | Cancelled):
            self._fail(job, error if isinstance(error, UserError) else Stopped())
        else:
            self._fail(job, UserError(tr("This could not be finished because of an unexpected error.")))
            sys.excepthook(type(error), error, error.__traceback__)

    def _fail(self, job: Job, error: UserError) -> None:
        if job.failed and (job.owner is None or isValid(job.owner)):
            job.failed(error)
        elif not isinstance(error, Stopped) and not (job.failed and job.slot):
            self.refused.emit(error)


@dataclass
class _Parcel:
    """Qt would copy a bare list, and convert what is in it."""

    contents: list[Any]
