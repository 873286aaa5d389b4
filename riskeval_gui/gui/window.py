"""The main window, which only puts the parts together."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QMimeData, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget
from shiboken6 import delete

from riskeval_gui import __version__
from riskeval_gui.gui import opening, preferences
from riskeval_gui.gui.appearance import Appearance
from riskeval_gui.gui.menus import MenuBar
from riskeval_gui.gui.panes.messages import StatusBar, Toast
from riskeval_gui.gui.panes.welcome import Welcome
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.widgets.basic import chain_tabs, finish_typing
from riskeval_gui.gui.widgets.dialogs import Message
from riskeval_gui.i18n import tr

if TYPE_CHECKING:
    from riskeval_gui.gui.workspace import Workspace


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.session: Session = Session(self)
        self.appearance: Appearance = Appearance(self)
        self.workspace: Workspace | None = None
        self._ready = self._listed = False
        self._deferred: list[Callable[[], object]] = []
        self.setAcceptDrops(True)
        self.setMinimumSize(1024, 560)
        self.resize(QSize(1366, 820).boundedTo(self.screen().availableSize() - QSize(0, 32)))
        self.restoreGeometry(QByteArray.fromHex(preferences.recall("geometry", "").encode()))
        self.toast = Toast(self.session, self)
        self._dress()
        # Queued, because the menu that asks for it is among what is replaced.
        self.appearance.changed.connect(self._dress, Qt.ConnectionType.QueuedConnection)
        self.session.opened.connect(self._open)
        self.session.changed.connect(self._name)
        self.session.refreshed.connect(self._list)
        QTimer.singleShot(30, self, self._warm_up)

    def _warm_up(self) -> None:
        """The welcome screen is up; the libraries load behind it."""
        self.session.jobs.write(
            lambda _: import_module("riskeval_gui.gui.workspace"), self._warmed, owner=self, quiet=True
        )

    def _warmed(self, _: object) -> None:
        self._ready = True
        while self._deferred:
            self._deferred.pop(0)()

    def when_ready(self, then: Callable[[], object]) -> None:
        """Runs at once, or as soon as the libraries are loaded. `Session.open` needs them."""
        self._deferred.append(then)
        if self._ready:
            self._warmed(None)

    def _dress(self) -> None:
        """Nothing on screen holds a choice, so a new language or theme simply builds it all again."""
        if self.centralWidget() and (QApplication.activeModalWidget() or QApplication.activePopupWidget()):
            # The system changed its theme in the middle of a dialog, which may belong to a page.
            QTimer.singleShot(300, self, self._dress)
            return
        finish_typing(self)
        self._clear()
        if old := self.centralWidget():
            # At once and in place, or Qt would spend a second restyling pages that are about to go.
            delete(old)
        self.appearance.apply()
        self.menus, self.status = MenuBar(self), StatusBar(self.session)
        self.setMenuBar(self.menus)
        self.setStatusBar(self.status)
        self._fill()
        if self.toast.notice:
            self.toast.tell(self.toast.notice)

    def _clear(self) -> None:
        if content := self.centralWidget():
            self.session.detach(content)
        self.workspace = None

    def _open(self) -> None:
        self._listed = False
        self._clear()
        self._fill()

    def _fill(self) -> None:
        content: QWidget
        if self.session.work:
            from riskeval_gui.gui.workspace import Workspace

            content = self.workspace = Workspace(self.session, lambda: opening.ask_and_open(self))
        else:
            content = Welcome(self)
        self.setCentralWidget(content)
        self.status.setVisible(self.workspace is not None)
        content.show()
        content.setFocus()
        self.toast.raise_()
        self._name()

    def _name(self) -> None:
        name = opening.title(self.session.work)
        self.setWindowTitle(f"{name}[*] – RiskEval" if name else "RiskEval[*]")
        work = self.session.work
        self.setWindowModified(bool(work and work.project and work.settings != work.saved))

    def _list(self) -> None:
        if not self._listed:
            self._listed = opening.remember(self.session)

    def turn_page(self, step: int) -> None:
        if self.workspace:
            self.workspace.turn(step)

    def toggle_editor(self) -> None:
        if self.workspace:
            self.workspace.toggle_editor()

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def about(self) -> None:
        text = tr(
            "An offline report builder for credit and fraud models. It never uses the network.\n\nIt runs on Qt "
            "(LGPL) and pyqtgraph, and is set in Noto Sans (SIL Open Font License)."
        )
        Message(self, f"RiskEval {__version__}", text).open()

    def focusNextPrevChild(self, forward: bool) -> bool:
        chain_tabs(self)
        return super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.status.progress.isVisible():
            self.session.cancel()
        elif event.key() == Qt.Key.Key_Escape:
            self.toast.dismiss()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := _dropped(event.mimeData()):
            event.acceptProposedAction()
            # Later, so that a question about unsaved work does not hold up the program that the files came from.
            QTimer.singleShot(0, self, lambda: opening.open_files(self, paths))

    def closeEvent(self, event: QCloseEvent) -> None:
        finish_typing(self)
        if self.session.may_leave():
            preferences.remember("geometry", bytes(self.saveGeometry().toHex().data()).decode())
            self.hide()
            self._deferred.clear()
            self._clear()
            self.session.jobs.close()
        else:
            event.ignore()


def _dropped(data: QMimeData) -> list[str]:
    return [url.toLocalFile() for url in data.urls() if url.isLocalFile()]
