"""The blocks that are mostly words, and the headline tiles."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from riskeval_gui import formats
from riskeval_gui.document.blocks import Figure, Figures, Finding, Form, Heading, Paragraph
from riskeval_gui.document.structure import NotRun
from riskeval_gui.gui import theme
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.widgets.basic import (
    Button,
    Card,
    Label,
    Pill,
    Role,
    clear,
    paint_box,
    paint_pill,
    pill_width,
    row,
)
from riskeval_gui.gui.words import language, plain, rich
from riskeval_gui.i18n import compose, sentences, tr

_MOST_TILES = 5
_ROLES: dict[str, Role] = {"note": "note", "callout": "callout"}


class TextView(Label):
    def __init__(self, block: Heading | Paragraph) -> None:
        super().__init__(role="heading" if isinstance(block, Heading) else _ROLES.get(block.style, "body"), wrap=True)
        if isinstance(block, Heading):
            self.setContentsMargins(0, 8, 0, 0)

    def show_block(self, block: Heading | Paragraph) -> None:
        bullet = isinstance(block, Paragraph) and block.style == "bullet"
        self.say(compose("•  {text}", text=block.text) if bullet else block.text)


class Tile(QWidget):
    figure: Figure | None = None

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(84)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_figure(self, figure: Figure) -> None:
        if figure != self.figure:
            self.figure = figure
            value = formats.write(figure.value, figure.format, language())
            spoken = compose("{label} {value} {detail}", label=figure.label, value=value, detail=figure.detail)
            self.setAccessibleName(plain(spoken))
            tip = compose(
                "{label!b} {detail}\n{help}", label=figure.label, detail=figure.detail, help=figure.help or ""
            )
            self.setToolTip(rich(tip))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (figure := self.figure):
            return
        with QPainter(self) as painter:
            paint_box(painter, QRectF(self.rect()), theme.colour("paper"), theme.colour("border"))
            end = self._write(painter, plain(figure.label), 23, 12, "muted", 16)
            if figure.help:
                ring = QRectF(end + 5, 13, 12, 12)
                paint_box(painter, ring, theme.colour("paper"), theme.colour("reference"), 6)
                painter.setFont(theme.font(8, True))
                painter.drawText(ring, Qt.AlignmentFlag.AlignCenter, "i")
            after = self._write(painter, formats.write(figure.value, figure.format, language()), 51, 22, "ink")
            # The badge follows the value or else the label, and takes the detail's place only as a last resort.
            last = self.width() - 6 - (pill_width(figure.badge) if figure.badge else 0)
            place = next((at for at in ((after + 8, 43), (end + 22, 19)) if at[0] <= last), None)
            if figure.badge:
                paint_pill(painter, *(place or (min(11, last), 68)), figure.badge)
            if place or not figure.badge:
                self._write(painter, plain(figure.detail), 72, 12, "muted")

    def _write(self, painter: QPainter, text: str, base: int, size: int, colour: str, spare: int = 0) -> int:
        room = self.width() - 20 - spare
        for smaller in range(size, size * 3 // 4, -1):
            painter.setFont(theme.font(smaller, size > 12))
            if painter.fontMetrics().horizontalAdvance(text) <= room:
                break
        painter.setPen(theme.colour(colour))
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room + 2)
        painter.drawText(QPointF(12, base), text)
        return 12 + painter.fontMetrics().horizontalAdvance(text)


class FiguresView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tiles: list[Tile] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(10)

    def show_block(self, block: Figures) -> None:
        count = len(block.tiles)
        if count != len(self.tiles):
            clear(self._grid)
            self.tiles = [Tile() for _ in block.tiles]
            for place, tile in enumerate(self.tiles):
                self._grid.addWidget(tile, *divmod(place, math.ceil(count / math.ceil(count / _MOST_TILES))))
        for tile, figure in zip(self.tiles, block.tiles, strict=True):
            tile.show_figure(figure)


class NoteView(Card):
    """A finding, a form to fill in, or a test that could not be run with a button to what it lacks."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._block: object = None
        self.body.setSpacing(4)

    def show_block(self, block: Finding | Form | NotRun) -> None:
        if block == self._block:
            return
        self._block = block
        clear(self.body)
        if isinstance(block, NotRun):
            self._not_run(block)
        elif isinstance(block, Finding):
            self._finding(block)
        else:
            lines = [compose("{box}  {words}", box="●" if on else "○", words=words) for words, on in block.choices]
            names = [compose("{role!b}  {name}", role=role, name=name) for role, name in block.signatures]
            for words in filter(None, (*lines, block.text, *names)):
                self.body.addWidget(Label(words, wrap=True))

    def _not_run(self, entry: NotRun) -> None:
        line = row(Label(compose("{test!b}\n{reason}", test=entry.test, reason=sentences(entry.reason)), wrap=True))
        line.setStretch(0, 1)
        if entry.setting:
            line.addWidget(Button(tr("Set it…"), lambda: self._session.ask_for(entry.setting)))
        self.body.addLayout(line)

    def _finding(self, finding: Finding) -> None:
        line = row(Pill(finding.badge), Label(finding.title, "strong", wrap=True))
        line.setStretch(1, 1)
        if link := finding.evidence:
            line.addWidget(Button(link.title, lambda: self._session.go(link.section), "link"))
        self.body.addLayout(line)
        self.body.addWidget(Label(finding.seen, wrap=True))
        for label, words in finding.details:
            self.body.addWidget(Label(compose("{label!b}  {words}", label=label, words=words), "note", wrap=True))
