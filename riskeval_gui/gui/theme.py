"""Fonts and colours. The palette is the reports' own, so the screen and the paper look alike."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template

from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from riskeval_gui.document.palette import DARK, LIGHT, Palette

RESOURCES = Path(str(files("riskeval_resources")))
_FAMILIES = ["Noto Sans", "Noto Sans Math", "Noto Sans SC"]
_palette = LIGHT


def palette() -> Palette:
    return _palette


@cache
def colour(role: str, alpha: int = 255) -> QColor:
    """A field of the palette, or a series' number. Shared, so copy it before changing it."""
    found = QColor(_palette.colour(role))
    found.setAlpha(alpha)
    return found


@cache
def font(size: int = 13, bold: bool = False) -> QFont:
    """Shared, so copy it before changing it."""
    made = QFont(_FAMILIES)
    made.setPixelSize(size)
    made.setBold(bold)
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return made


def apply(app: QApplication, dark: bool) -> None:
    global _palette
    wanted = DARK if dark else LIGHT
    if wanted is _palette and app.styleSheet():
        return
    _palette = wanted
    colour.cache_clear()
    if not app.styleSheet():
        for path in (RESOURCES / "fonts").glob("*.ttf"):
            QFontDatabase.addApplicationFont(str(path))
        app.setStyle("Fusion")
        app.setFont(font())
    app.setPalette(_qt_palette())
    names = {name: value for name, value in vars(_palette).items() if isinstance(value, str)}
    for status, (ink, soft) in _palette.lights.items():
        names |= {f"{status.value}_ink": ink, f"{status.value}_soft": soft}
    names |= {"line": "#434e64" if dark else "#cfd5e0", "icons": (RESOURCES / "icons").as_posix()}
    app.setStyleSheet(Template((RESOURCES / "window.qss").read_text(encoding="utf-8")).substitute(names))


def _qt_palette() -> QPalette:
    made, role = QPalette(colour("paper"), colour("backdrop")), QPalette.ColorRole
    for name, roles in {
        "ink": (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        "paper": (role.Base, role.Button, role.HighlightedText, role.ToolTipBase),
        "backdrop": (role.Window, role.AlternateBase),
        "primary": (role.Highlight, role.Link, role.LinkVisited, role.Accent),
        "reference": (role.PlaceholderText,),
    }.items():
        for each in roles:
            made.setColor(each, colour(name))
    for each in (role.WindowText, role.Text, role.ButtonText):
        made.setColor(QPalette.ColorGroup.Disabled, each, colour("reference"))
    return made
