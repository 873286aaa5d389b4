"""Starts the window."""

import gc
import signal
import sys

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from riskeval_gui import __version__
from riskeval_gui.gui import opening, theme
from riskeval_gui.gui.faults import Faults
from riskeval_gui.gui.garbage import Collector
from riskeval_gui.gui.projects.recovery import Guard
from riskeval_gui.gui.window import Window


def run(files: list[str], example: bool) -> int:
    app = QApplication(sys.argv[:1])
    window = start(app, files, example)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    status = app.exec()
    window.deleteLater()
    return status


def start(app: QApplication, files: list[str], example: bool = False) -> Window:
    app.setApplicationName("RiskEval")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("riskeval")
    app.setWindowIcon(QIcon(str(theme.RESOURCES / "icons/riskeval.png")))
    # While a worker runs Python, the window waits this long each time that it needs the interpreter.
    sys.setswitchinterval(0.0002)
    window = Window()
    Collector(window)
    # The libraries live for ever, and going over them again is most of what a full collection would cost.
    window.when_ready(gc.freeze)
    sys.excepthook = Faults(window).hook
    if sys.platform == "darwin":
        app.installEventFilter(_Finder(window))
    window.show()
    Guard(window).greet(busy=bool(files or example))
    if example:
        opening.open_example(window)
    elif files:
        opening.open_files(window, files)
    return window


class _Finder(QObject):
    """macOS hands over a double-clicked file as an event, not as an argument."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            opening.open_files(self._window, [event.file()])
        return isinstance(event, QFileOpenEvent)
