"""The menu bar, made from the table of actions."""

from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QMenuBar, QPlainTextEdit, QWidget

from riskeval_gui.gui.actions import MENUS, Action, Submenu
from riskeval_gui.gui.widgets.basic import finish_typing
from riskeval_gui.gui.words import literal, plain
from riskeval_gui.i18n import tr

if TYPE_CHECKING:
    from riskeval_gui.gui.window import Window

_ROLES = {"quit": QAction.MenuRole.QuitRole, "about": QAction.MenuRole.AboutRole}
_EDITING = ("paste", "undo", "redo")
"""The commands whose keys a text box may keep for its own text."""


class MenuBar(QMenuBar):
    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._window = window
        self.commands: dict[str, QAction] = {}
        self._actions: list[Action] = []
        for title, entries in MENUS.items():
            menu = self.addMenu(plain(title))
            menu.aboutToShow.connect(self._follow)
            for entry in entries:
                if isinstance(entry, Action):
                    self._add(menu, entry)
                elif entry:
                    submenu = menu.addMenu(literal(entry.text))
                    submenu.aboutToShow.connect(partial(self._fill, submenu, entry))
                else:
                    menu.addSeparator()
        window.session.changed.connect(self._follow)
        window.session.refreshed.connect(self._follow)
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._watch)
        self._follow()

    def _watch(self, _: QWidget | None, focused: QWidget | None) -> None:
        if isinstance(focused, QLineEdit | QPlainTextEdit):
            focused.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """On Linux a text box would take Ctrl+E and Ctrl+K as Emacs does."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            keys = QKeySequence(event.keyCombination())
            if any(keys in command.shortcuts() for name, command in self.commands.items() if name not in _EDITING):
                return True
        return super().eventFilter(watched, event)

    def _add(self, menu: QMenu, action: Action) -> None:
        command = self.commands[action.id] = menu.addAction("" if callable(action.text) else literal(action.text))
        keys = [QKeySequence(action.keys)] if isinstance(action.keys, str) else QKeySequence.keyBindings(action.keys)
        command.setShortcuts(keys)
        command.setMenuRole(_ROLES.get(action.id, QAction.MenuRole.NoRole))
        command.triggered.connect(lambda: self._run(action))
        self._actions.append(action)

    def _run(self, action: Action) -> None:
        finish_typing(self)
        action.run(self._window)

    def _fill(self, menu: QMenu, submenu: Submenu) -> None:
        menu.clear()
        for words, chosen, run in submenu.entries(self._window):
            command = menu.addAction(literal(words))
            command.setCheckable(chosen is not None)
            command.setChecked(bool(chosen))
            command.triggered.connect(lambda _=False, run=run: run())
        if menu.isEmpty():
            menu.addAction(literal(tr("Nothing yet"))).setEnabled(False)

    def _follow(self) -> None:
        session = self._window.session
        for action in self._actions:
            self.commands[action.id].setEnabled(action.enabled(session))
            if callable(action.text):
                self.commands[action.id].setText(literal(action.text(session)))
