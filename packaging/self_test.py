"""The part of the smoke test that runs inside the windowed program: it opens a file and shows every page."""

import json
import sys
import traceback
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QApplication

from riskeval_gui.gui import theme
from riskeval_gui.gui.app import start
from riskeval_gui.gui.window import Window


def run(data: str, record: str) -> int:
    """A windowed program has no console, so what it saw goes to the file `record`."""
    app = QApplication(sys.argv[:1])
    window = start(app, [data])
    faults: list[str] = []
    sys.excepthook = lambda _, error, __: faults.append("".join(traceback.format_exception(error)))
    _settle(window)
    pages = []
    for name in ["overview", *window.workspace.sidebar.reachable] if window.workspace else ():
        window.session.go(name)
        _settle(window)
        pages += [] if window.grab().isNull() else [window.session.page]
    state = window.session.state
    seen = {
        "platform": app.platformName(),
        "rows": state.table.rows if state and state.table and state.study else 0,
        "pages": pages,
        "icons": all(not QPixmap(path).isNull() for path in (theme.RESOURCES / "icons").iterdir()),
        "faults": faults,
    }
    Path(record).write_text(json.dumps(seen), encoding="utf-8")
    window.session.guards.clear()
    window.close()
    return 0


def _settle(window: Window) -> None:
    """Runs the event loop until no job has run for a moment."""
    loop, calm = QEventLoop(), 0
    while calm < 10:
        QTimer.singleShot(20, loop.quit)
        loop.exec()
        calm = calm + 1 if window.session.jobs.idle else 0
