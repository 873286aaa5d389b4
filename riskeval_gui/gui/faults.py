"""An unexpected error is shown and logged, and the app goes on."""

import datetime
import platform
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal, qVersion
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget
from shiboken6 import isValid

from riskeval_gui import __version__
from riskeval_gui.gui import files, preferences
from riskeval_gui.gui.widgets.basic import Button
from riskeval_gui.gui.widgets.dialogs import Message
from riskeval_gui.gui.words import plain
from riskeval_gui.i18n import tr

_MOST_LOG_BYTES = 200_000


def log_path() -> Path:
    return preferences.own_folder() / "errors.log"


def describe(error: BaseException) -> str:
    """Where it happened and what kind it is. Its message is left out, since that can quote a customer's row."""
    when = datetime.datetime.now().isoformat(" ", "seconds")
    lines = [f"{when} RiskEval {__version__}, Python {platform.python_version()}, Qt {qVersion()}, {sys.platform}"]
    chain: list[BaseException] = []
    cause: BaseException | None = error
    while cause and cause not in chain:
        chain.append(cause)
        cause = cause.__cause__ or cause.__context__
    for link in reversed(chain):
        for frame in traceback.extract_tb(link.__traceback__):
            lines.append(f"  {'/'.join(Path(frame.filename).parts[-3:])}:{frame.lineno} in {frame.name}")
        lines.append(type(link).__qualname__)
    return "\n".join(lines) + "\n"


class Faults(QObject):
    _raised = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.dialog: Message | None = None
        self._last = ""
        # Queued, because the error may come from a worker, or from the middle of painting.
        self._raised.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def hook(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """For `sys.excepthook`."""
        if sys.stderr:
            traceback.print_exception(error)
        self._raised.emit(describe(error))

    def _show(self, details: str) -> None:
        repeated, self._last = details.partition("\n")[2] == self._last, details.partition("\n")[2]
        if not repeated:
            _log(details)
        if repeated or (self.dialog and isValid(self.dialog) and self.dialog.isVisible()):
            return
        text = tr(
            "The last step could not be finished. Your files and settings are as they were, and you can go on. If you "
            "report this, send the details below: they hold no customer data."
        )
        self.dialog, box = Message(self._window, tr("Something went wrong"), text), QPlainTextEdit(details)
        box.setReadOnly(True)
        box.setTabChangesFocus(True)
        box.setAccessibleName(plain(tr("Details")))
        self.dialog.body.addWidget(box)
        self.dialog.buttons.addWidget(Button(tr("Copy details"), lambda: QApplication.clipboard().setText(details)))
        self.dialog.buttons.addWidget(Button(tr("Show the log"), lambda: files.show(log_path())))
        self.dialog.resize(620, 400)
        self.dialog.open()


def _log(details: str) -> None:
    path = log_path()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        earlier = path.read_bytes()[-_MOST_LOG_BYTES:] if path.exists() else b""
        path.write_bytes(earlier + details.encode() + b"\n")
