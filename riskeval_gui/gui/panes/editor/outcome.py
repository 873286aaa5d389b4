"""What the cut-off does. It paints itself, so that a drag changes no label and moves no layout."""

from dataclasses import dataclass

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QToolTip, QWidget

from riskeval_gui import formats
from riskeval_gui.analyses.parts import metrics, wording
from riskeval_gui.document.blocks import Column, Status
from riskeval_gui.gui import theme
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.widgets.basic import paint_box
from riskeval_gui.gui.words import language, plain, rich
from riskeval_gui.i18n import Words, compose, sentences, tr
from riskeval_gui.study.desk import Desk, Reading

_CELL, _GAP, _LINE, _PAD = 39, 3, 18, 5
_CELLS = {
    "tp": (tr("bad, rejected"), Status.PASS, tr("Bad customers whom the cut-off stops: the true positives.")),
    "fn": (tr("bad, accepted"), Status.RED, tr("Bad customers who slip through: the false negatives.")),
    "fp": (tr("good, rejected"), Status.AMBER, tr("Good customers who are turned away: the false positives.")),
    "tn": (tr("good, accepted"), Status.PASS, tr("Good customers who are accepted: the true negatives.")),
}


@dataclass(frozen=True)
class Line:
    label: Words
    quantities: tuple[tuple[str, str], ...]
    """Each with its format."""
    help: Words


def _lines(desk: Desk, reading: Reading) -> list[Line]:
    def help_of(*columns: Column) -> Words:
        return sentences(*(compose("{title!b}: {help}\n", title=c.title, help=c.help) for c in columns))

    rates = (metrics.RECALL, metrics.PRECISION, metrics.F1)
    accuracy = tr("Accuracy ({share:percent} if all are accepted)", share=reading.confusion.accuracy_accepting_all)
    return [
        *(Line(c.title, ((c.id, c.format),), c.help or "") for c in (metrics.APPROVAL_RATE, metrics.ACCEPTED_BAD_RATE)),
        Line(tr("Recall · precision · F1"), tuple((c.id, c.format) for c in rates), help_of(*rates)),
        Line(accuracy, (("accuracy", "percent"),), metrics.ACCURACY.help or ""),
        Line(wording.money_title(metrics.COST.title, desk), (("cost", "money"),), metrics.COST.help or ""),
        Line(tr("Saved against accepting all"), (("saving", "money"),), metrics.SAVING.help or ""),
    ]


class Outcome(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._lines: list[Line] = []
        self._ground: QPixmap | None = None
        self._sentence = QTextDocument(self)
        self._sentence.setDefaultFont(theme.font(12))
        self._sentence.setDocumentMargin(0)
        self._sentence.setUndoRedoEnabled(False)
        self._sentence.setDefaultStyleSheet(f"span {{ color: {theme.palette().ink}; }}")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName(plain(tr("What happens")))
        self.setFixedHeight(round(self._callout().top()) + 63)
        session.moved.connect(self._follow)
        self._follow()

    @property
    def _now(self) -> tuple[Desk, Reading] | None:
        desk, reading = self._session.state and self._session.state.desk, self._session.reading
        return (desk, reading) if desk and reading else None

    def figures(self) -> dict[str, str]:
        """Every figure as it is written, by the name of its quantity."""
        if not self._now:
            return {}
        styles = dict.fromkeys(_CELLS, "count") | dict(pair for line in self._lines for pair in line.quantities)
        return {name: formats.write(self._now[1].coordinate(name), style, language()) for name, style in styles.items()}

    def _follow(self) -> None:
        if self._now:
            desk, reading = self._now
            sentence = wording.per_ten_thousand(desk, reading)
            self._sentence.setHtml(rich(sentence))
            if not self._session.dragging:
                lines = _lines(desk, reading)
                if lines != self._lines:
                    self._lines, self._ground = lines, None
                figures = self.figures()
                spoken = [f"{plain(line.label)} {' '.join(figures[q] for q, _ in line.quantities)}." for line in lines]
                self.setAccessibleDescription(" ".join([plain(sentence), *spoken]))
            self._fit()
        self.update()

    def _fit(self) -> None:
        """It grows for a longer sentence, and never shrinks again."""
        self._sentence.setTextWidth(max(self.width(), 290) - 2 * _PAD - 4)
        needed = round(self._callout().top() + self._sentence.size().height() + 2 * _PAD)
        if needed > self.height():
            self.setFixedHeight(needed)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _cell(self, place: int) -> QRectF:
        width = (self.width() - _GAP) / 2
        return QRectF(place % 2 * (width + _GAP), place // 2 * (_CELL + _GAP), width, _CELL)

    def _line(self, place: int) -> QRectF:
        return QRectF(0, 2 * (_CELL + _GAP) + place * _LINE, self.width(), _LINE)

    def _callout(self) -> QRectF:
        top = self._line(6).top() + _GAP
        return QRectF(0, top, self.width(), self.height() - top)

    def _paint_ground(self) -> QPixmap:
        """All that a drag leaves as it is."""
        ground = QPixmap(self.size() * self.devicePixelRatioF())
        ground.setDevicePixelRatio(self.devicePixelRatioF())
        ground.fill(theme.colour("paper"))
        with QPainter(ground) as painter:
            painter.setFont(theme.font(12))
            for place, (words, status, _) in enumerate(_CELLS.values()):
                ink, soft = theme.palette().lights[status]
                paint_box(painter, self._cell(place), QColor(soft), radius=6)
                painter.setPen(QColor(ink))
                painter.drawText(self._cell(place).topLeft() + QPointF(9, 33), plain(words))
            painter.setPen(theme.colour("ink"))
            for place, line in enumerate(self._lines):
                painter.drawText(self._line(place), Qt.AlignmentFlag.AlignVCenter, plain(line.label))
            paint_box(painter, self._callout(), theme.colour("backdrop"))
        return ground

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._ground or self._ground.size() != self.size() * self.devicePixelRatioF():
            self._ground = self._paint_ground()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._ground)
            if not self._now:
                return
            figures = self.figures()
            painter.setFont(theme.font(16, True))
            for place, (name, (_, status, _)) in enumerate(_CELLS.items()):
                painter.setPen(QColor(theme.palette().lights[status][0]))
                painter.drawText(self._cell(place).topLeft() + QPointF(9, 18), figures[name])
            painter.setFont(theme.font(13, True))
            gain = theme.palette().lights[Status.RED if self._now[1].saving < 0 else Status.PASS][0]
            right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            for place, line in enumerate(self._lines):
                painter.setPen(QColor(gain) if line is self._lines[-1] else theme.colour("ink"))
                painter.drawText(self._line(place), right, " · ".join(figures[name] for name, _ in line.quantities))
            painter.translate(_PAD + 2, self._callout().top() + _PAD)
            self._sentence.drawContents(painter)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            tips: list[tuple[QRectF, Words]] = [(self._cell(at), cell[2]) for at, cell in enumerate(_CELLS.values())]
            tips += [(self._line(at), line.help) for at, line in enumerate(self._lines)]
            tip = next((words for area, words in tips if area.contains(QPointF(event.pos()))), "")
            QToolTip.showText(event.globalPos(), rich(tip), self)
            return True
        return super().event(event)
