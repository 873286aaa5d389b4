"""A real window with its own preferences. An exception on a worker or in a slot fails the test."""

import csv
import gc

import numpy as np
import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from riskeval_gui.gui import opening, preferences, words
from riskeval_gui.gui.views.section import SectionView
from riskeval_gui.gui.window import Window


@pytest.fixture(autouse=True, scope="module")
def no_stray_pdfs():
    """PDFium is not thread-safe, so one that another test left open must not be collected while a preview is drawn."""
    gc.collect()


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("RISKEVAL_HOME", str(tmp_path / "home"))
    preferences.remember("language", "en")
    preferences.remember("theme", "light")
    # As in the app, only this thread may collect: a worker must not destroy Qt objects.
    gc.disable()
    yield
    words.use_language("en")
    if QApplication.instance():
        # Without a display, Qt frees the clipboard's data only after Python has ended, and crashes doing so.
        QApplication.clipboard().clear()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(1)
    gc.enable()


def _spin(milliseconds):
    """A real event loop, which lets workers run; QTest.qWait would hold the interpreter."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


@pytest.fixture
def window(qapp):
    made = Window()
    made.resize(1366, 700)
    made.show()
    made.activateWindow()
    yield made
    made.session.guards.clear()
    made.close()
    while not made.session.jobs.idle:
        _spin(2)
    made.deleteLater()


@pytest.fixture
def settle(window):
    """Call it to wait until no job runs and every visible section is built."""

    def wait():
        ready, calm = [], 0
        window.when_ready(lambda: ready.append(True))
        for _ in range(60_000):
            _spin(1)
            views = [view for view in window.findChildren(SectionView) if view.isVisible()]
            calm = calm + 1 if ready and window.session.jobs.idle and not any(v.building for v in views) else 0
            if calm == 2:
                return
        pytest.fail("The window did not settle.")

    return wait


@pytest.fixture
def opened(window, settle):
    """The window on the example's Overview."""
    opening.open_example(window)
    settle()
    return window


@pytest.fixture
def loans(tmp_path):
    """Call it to write a small scored file. It gives the path, and the columns as arrays."""

    def write(name="loans.csv", rows=1500, seed=1, score="pd"):
        random = np.random.default_rng(seed)
        risk = np.round(1 / (1 + np.exp(2.3 - random.normal(size=rows))), 4)
        columns = {
            "bad": (random.random(rows) < risk).astype(int),
            score: risk,
            "score_points": np.round(600 - 30 * np.log(risk / (1 - risk)) + random.normal(0, 25, rows)),
            "sample": np.where(np.arange(rows) < rows * 0.6, "train", "test"),
            "date": np.datetime64("2024-01-01") + (np.arange(rows) * 180 // rows).astype("timedelta64[D]"),
            "channel": random.choice(["web", "branch", "代理"], rows),
            "amount": random.integers(5, 200, rows) * 100,
        }
        with (tmp_path / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([columns, *zip(*columns.values(), strict=True)])
        return str(tmp_path / name), columns

    return write
