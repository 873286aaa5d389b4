import sys
import threading

import pytest
from PySide6.QtCore import QObject
from shiboken6 import delete

from riskeval_gui.errors import UserError
from riskeval_gui.gui.jobs import Jobs, Stopped
from riskeval_gui.i18n import compose


@pytest.fixture
def jobs(qapp):
    return Jobs()


def endless(progress):
    while True:
        progress(0.5, compose("turning"))
        threading.Event().wait(0.001)


def test_work_runs_elsewhere_and_reports_here(jobs, qtbot):
    seen = []
    jobs.analyse("a", lambda _: threading.get_ident(), lambda worker: seen.extend((worker, threading.get_ident())))
    qtbot.waitUntil(lambda: jobs.idle)
    assert seen[0] != seen[1] == threading.get_ident()


def test_the_latest_of_a_slot_wins(jobs, qtbot):
    seen = []
    jobs.analyse("a", endless, seen.append, seen.append)
    for n in range(5):
        jobs.analyse("a", lambda _, n=n: n, seen.append)
    qtbot.waitUntil(lambda: jobs.idle)
    assert seen == [4]


def test_file_jobs_are_never_dropped_and_keep_their_order(jobs):
    written = []
    for n in range(20):
        jobs.write(lambda progress, n=n: (progress(0, compose("")), written.append(n)), id)
    jobs.drop()
    jobs.close()
    assert written == list(range(20))


def test_cancelling_tells_the_caller_once(jobs, qtbot):
    seen = []
    jobs.analyse("a", endless, seen.append, seen.append)
    jobs.cancel()
    qtbot.waitUntil(lambda: jobs.idle)
    assert [type(outcome) for outcome in seen] == [Stopped]


def test_a_deleted_owner_hears_nothing_but_a_failed_save_is_still_reported(jobs, qtbot):
    def refuse(_):
        raise UserError(compose("disk full"))

    owner, seen, refused = QObject(), [], []
    jobs.refused.connect(refused.append)
    jobs.analyse("a", lambda _: 1, seen.append, owner=owner)
    jobs.write(refuse, seen.append, seen.append, owner=owner)
    delete(owner)
    qtbot.waitUntil(lambda: jobs.idle)
    assert (seen, [str(error) for error in refused]) == ([], ["disk full"])


def test_an_unexpected_error_reaches_the_hook_and_the_caller(jobs, qtbot, monkeypatch):
    hooked, failed = [], []
    monkeypatch.setattr(sys, "excepthook", lambda kind, *_: hooked.append(kind))
    jobs.analyse("a", lambda _: 1 / 0, id, failed.append)
    qtbot.waitUntil(lambda: jobs.idle)
    assert hooked == [ZeroDivisionError]
    assert "unexpected" in str(failed[0])
