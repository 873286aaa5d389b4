"""The first screen. It is shown before any numerical library is imported."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from riskeval_gui.gui import opening, preferences, theme
from riskeval_gui.gui.widgets.basic import Button, Elided, Label, column, holder, row
from riskeval_gui.gui.words import LANGUAGE_NAMES, language
from riskeval_gui.i18n import tr

if TYPE_CHECKING:
    from riskeval_gui.gui.window import Window

_MOST_RECENT = 5


def _centred(label: Label) -> Label:
    label.setAlignment(Qt.AlignmentFlag.AlignHCenter)
    return label


class Welcome(QWidget):
    def __init__(self, window: "Window") -> None:
        super().__init__()
        logo, name = QLabel(), Label("RiskEval", "title")
        logo.setPixmap(QIcon(str(theme.RESOURCES / "icons/riskeval.png")).pixmap(44))
        name.setFont(theme.font(28, True))
        self.open = Button(tr("Open a file…"), partial(opening.ask_and_open, window), "primary")
        paste = Button(tr("Paste a table"), partial(opening.paste_table, window))
        example = Button(tr("Try the example"), partial(opening.open_example, window))
        needs = tr("One row per customer, with a score and whether they turned out bad.")
        drop = QFrame()
        drop.setObjectName("drop")
        drop.setLayout(
            column(
                _centred(Label(tr("Drop a file here"), "title")),
                _centred(Label(needs, "muted", wrap=True)),
                12,
                row(None, self.open, paste, example, None),
                12,
                _centred(Label(tr("Excel, CSV, Parquet, SAS, Stata or a saved project"), "note")),
                margin=36,
            )
        )
        content = column(
            row(None, logo, name, None, spacing=12),
            _centred(
                Label(
                    tr("See how well a credit or fraud model works, choose a cut-off, and write the report."), "muted"
                )
            ),
            14,
            drop,
            10,
        )
        if recent := preferences.recent()[:_MOST_RECENT]:
            content.addWidget(Label(tr("Recent"), "caps"))
        for entry, (words, _, run) in zip(recent, opening.recent_entries(window), strict=False):
            link = Button(words, run, "link")
            link.setMaximumWidth(380)
            content.addLayout(row(link, Elided(str(Path(entry[0]).parent), "note"), None))
        middle = holder(content)
        middle.setFixedWidth(620)
        languages = [
            Button(name, partial(window.appearance.choose, "language", code), "link")
            for code, name in LANGUAGE_NAMES.items()
            if code != language()
        ]
        foot = row(None, Label(tr("Your data stays on this computer."), "note"), *languages, None)
        self.setLayout(column(None, row(None, middle, None), None, foot, margin=16))
        self.setFocusProxy(self.open)
