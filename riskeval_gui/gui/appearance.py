"""The window's language and theme: the system's, until the user chooses."""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtCore import QLibraryInfo, QLocale, QObject, Qt, QTranslator, Signal
from PySide6.QtWidgets import QApplication

from riskeval_gui.gui import preferences, theme, words
from riskeval_gui.i18n import Words, tr

Entries = list[tuple[Words, bool | None, Callable[[], object]]]
_SCHEMES = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
_SYSTEM = tr("As the system")


class Appearance(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._chosen = {key: preferences.recall(key, "") for key in ("theme", "language")}
        self._qt_words = QTranslator(self)
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_system)

    def apply(self) -> None:
        app = cast(QApplication, QApplication.instance())
        chosen = _SCHEMES.get(self._chosen["theme"])
        # Where the system allows it, the title bar and the file dialogs follow too.
        app.styleHints().setColorScheme(chosen or Qt.ColorScheme.Unknown)
        theme.apply(app, (chosen or app.styleHints().colorScheme()) == Qt.ColorScheme.Dark)
        language = self._chosen["language"] or next(iter(QLocale.system().uiLanguages()), "")
        words.use_language("zh" if language.startswith("zh") else "en")
        if words.language() == "zh":
            self._qt_words.load("qtbase_zh_CN", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
            app.installTranslator(self._qt_words)
        else:
            app.removeTranslator(self._qt_words)

    def choose(self, key: str, value: str) -> None:
        """`theme` or `language`. An empty value follows the system."""
        self._chosen[key] = value
        preferences.remember(key, value)
        self.changed.emit()

    def _follow_system(self) -> None:
        if not self._chosen["theme"]:
            self.changed.emit()

    def _entries(self, key: str, options: dict[str, Words]) -> Entries:
        return [(name, value == self._chosen[key], partial(self.choose, key, value)) for value, name in options.items()]

    def theme_entries(self) -> Entries:
        return self._entries("theme", {"": _SYSTEM, "light": tr("Light"), "dark": tr("Dark")})

    def language_entries(self) -> Entries:
        return self._entries(
            "language", {"": _SYSTEM} | {str(code): name for code, name in words.LANGUAGE_NAMES.items()}
        )
