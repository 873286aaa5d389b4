"""A chart that follows the shared cut-off, reads values under the pointer and zooms."""

import math

from PySide6.QtCore import QEvent, QLineF, QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QRegion,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QDialog, QSizePolicy, QToolTip, QWidget

from riskeval_gui.document.chart import Chart
from riskeval_gui.gui import files, stepping, theme
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.views.chart import hover, picture
from riskeval_gui.gui.views.chart.frame import Frame, Span, looks_alike, whole
from riskeval_gui.gui.views.chart.series import line_pen
from riskeval_gui.gui.widgets.basic import Label, column, paint_box, pop_up
from riskeval_gui.gui.words import plain, rich
from riskeval_gui.i18n import compose, sentences, tr

HEIGHT = 262
WHOLE = (Span(), Span())
_RING = 5.0
_Key, _Held = Qt.Key, Qt.KeyboardModifier
_HINT = tr("Ctrl+wheel or Shift+drag zooms, Ctrl+drag pans, and a right click offers more.")


class ChartView(QWidget):
    chart: Chart

    def __init__(self, session: Session, least_height: int = HEIGHT) -> None:
        super().__init__()
        self.session, self._least = session, least_height
        self.zoom = WHOLE
        self._whole: Frame | None = None
        self._drawn: tuple[QPixmap, Frame] | None = None
        self._marked = QRect()
        self._pointer: QPointF | None = None
        self._gesture, self._grabbed = "", QPointF()
        self._keyboard = False
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(200, least_height)
        session.moved.connect(self._follow)

    def show_block(self, chart: Chart) -> None:
        frame = whole(chart)
        alike = frame == self._whole and looks_alike(chart, self.chart)
        if self._whole and (frame.x != self._whole.x or chart.id != self.chart.id):
            self.zoom = WHOLE
        self.chart, self._whole = chart, frame
        if not alike:
            self.setMinimumHeight(max(self._least, min(90 + 20 * len(chart.y.categories), 1400)))
            self.setAccessibleName(plain(compose("{name}: {title}", name=chart.name, title=chart.title)))
            self._redraw()

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    @property
    def frame(self) -> Frame:
        return self._picture()[1]

    def mark(self) -> tuple[float, list[float]] | None:
        """Where the cut-off stands, and its rings, as values."""
        mark, reading = self._whole and self.chart.cutoff, self.session.reading
        if not mark:
            return None
        if not reading:
            return mark.x, list(mark.ys)
        return reading.coordinate(mark.along), [reading.coordinate(ring) for ring in mark.rings]

    def _redraw(self) -> None:
        self._drawn = None
        self.update()

    def _picture(self) -> tuple[QPixmap, Frame]:
        ratio = self.devicePixelRatioF()
        if not self._drawn or self._drawn[0].size() != self.size() * ratio:
            self._drawn = self._draw(self.size(), ratio, "backdrop")
        return self._drawn

    def _draw(self, size: QSize, ratio: float, ground: str) -> tuple[QPixmap, Frame]:
        assert self._whole
        pixmap = QPixmap(size * ratio)
        pixmap.setDevicePixelRatio(ratio)
        pixmap.fill(theme.colour(ground))
        x, y = self.zoom
        shown = Frame(self._whole.x.part(x.first, x.last), self._whole.y.part(y.first, y.last))
        with QPainter(pixmap) as painter:
            return pixmap, picture.draw(painter, self.chart, shown, size)

    def _strip(self) -> QRect:
        mark = self.mark()
        x = self.frame.x.pixel(mark[0]) if mark else math.nan
        return QRect(round(x) - 9, 0, 19, self.height()) if -10 < x < self.width() + 10 else QRect()

    def _follow(self) -> None:
        if self._pointer and not self._gesture:
            self._pointer = None
            self.update()
        elif self._drawn and self.chart.cutoff and self.isVisible():
            self.update(self._marked.united(self._strip()))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if not self._whole:
                painter.fillRect(self.rect(), theme.colour("backdrop"))
                return
            pixmap, frame = self._picture()
            painter.drawPixmap(0, 0, pixmap)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_mark(painter, frame)
            self._marked = self._strip()
            card = QRectF(self.rect())
            if self._keyboard:
                paint_box(painter, card, theme.colour("paper", 0), theme.colour("primary"))
            if self._pointer and self._gesture == "zoom":
                box = QRectF(self._grabbed, self._pointer).normalized().intersected(frame.area)
                paint_box(painter, box, theme.colour("primary", 30), theme.colour("primary"), 0)
            elif self._pointer and not self._gesture:
                self._paint_tools(painter)
                if frame.area.contains(self._pointer) and (read_out := hover.read(self.chart, frame, self._pointer)):
                    hover.paint(painter, read_out, self.chart, frame, card)
            if self.zoom != WHOLE:
                paint_box(painter, self._reset_button(), theme.colour("primary_soft"), radius=5)
                painter.setFont(theme.font(11))
                painter.setPen(theme.colour("primary"))
                painter.drawText(self._reset_button(), Qt.AlignmentFlag.AlignCenter, plain(tr("Reset zoom")))

    def _paint_mark(self, painter: QPainter, frame: Frame) -> None:
        mark, area = self.mark(), frame.area
        if not mark or not area.left() - 1 <= (x := frame.x.pixel(mark[0])) <= area.right() + 1:
            return
        painter.setPen(line_pen(theme.colour("cutoff"), 1.5))
        painter.setClipRegion(QRegion(area.toAlignedRect().adjusted(-3, 0, 3, 0)) - QRegion(frame.legend.toRect()))
        painter.drawLine(QLineF(x, area.top(), x, area.bottom()))
        painter.setClipping(False)
        painter.setPen(line_pen(theme.colour("cutoff"), 2.2))
        painter.setBrush(theme.colour("paper"))
        for y in (frame.y.pixel(value) for value in mark[1]):
            if area.top() - 1 <= y <= area.bottom() + 1:
                painter.drawEllipse(QPointF(x, y), _RING, _RING)

    def _menu_button(self) -> QRectF:
        return QRectF(self.width() - 32, 7, 24, 21)

    def _reset_button(self) -> QRectF:
        return QRectF(self.width() - 112, 7, 76, 21)

    def _paint_tools(self, painter: QPainter) -> None:
        button = self._menu_button()
        paint_box(painter, button, theme.colour("backdrop"), radius=5)
        for step in (-5, 0, 5):
            dot = QRectF(button.center().x() + step - 1.3, button.center().y() - 1.3, 2.6, 2.6)
            paint_box(painter, dot, theme.colour("muted"), radius=1.3)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at, held = event.position(), event.modifiers()
        if not self._whole or event.button() == Qt.MouseButton.RightButton:
            return
        if self._menu_button().contains(at):
            self._offer(event.globalPosition().toPoint())
        elif self.zoom != WHOLE and self._reset_button().contains(at):
            self.reset_zoom()
        elif self.frame.area.adjusted(-8, -8, 8, 8).contains(at):
            pans = event.button() == Qt.MouseButton.MiddleButton or held & _Held.ControlModifier
            drags = self.chart.cutoff and not held & _Held.ShiftModifier
            self._gesture, self._grabbed = "pan" if pans else "drag" if drags else "zoom", at
            self.update()
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._whole:
            return
        at = self._pointer = event.position()
        area = self.frame.area
        if self._gesture == "drag":
            self._drag_to(at.x())
            return
        if self._gesture == "pan":
            across, up = (was - now for was, now in zip(self._shares(self._grabbed), self._shares(at), strict=True))
            self._grabbed = at
            self._zoom_to(self.zoom[0].narrowed(across, 1 + across), self.zoom[1].narrowed(up, 1 + up))
        draggable = self.chart.cutoff and area.contains(at)
        self.setCursor(Qt.CursorShape.SizeHorCursor if draggable else Qt.CursorShape.ArrowCursor)
        self.update()

    def _drag_to(self, pixel: float) -> None:
        desk, scale = self.session.state and self.session.state.desk, self.frame.x
        if desk and self.chart.cutoff:
            pixel = min(max(pixel, scale.start), scale.end)
            self.session.drag(
                desk.cutoff_at(self.chart.cutoff.along, scale.value(pixel - 0.5), scale.value(pixel + 0.5))
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        gesture, self._gesture = self._gesture, ""
        box = QRectF(self._grabbed, event.position()).normalized()
        if gesture == "drag":
            self._pointer = None
            self.session.release()
        elif gesture == "zoom" and min(box.width(), box.height()) > 6:
            box = box.intersected(self.frame.area)
            (left, top), (right, bottom) = self._shares(box.topLeft()), self._shares(box.bottomRight())
            self._zoom_to(self.zoom[0].narrowed(left, right), self.zoom[1].narrowed(top, bottom))
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._whole and event.position().y() < self.frame.area.top() - 8:
            self.enlarge()
        elif self.zoom != WHOLE:
            self.reset_zoom()
        else:
            self.mousePressEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.update()

    def _shares(self, at: QPointF) -> tuple[float, float]:
        x, y = self.frame.x, self.frame.y
        return (at.x() - x.start) / (x.end - x.start), (at.y() - y.start) / (y.end - y.start)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A bare wheel scrolls the page, so it zooms only in a chart's own window."""
        if self._whole and (event.modifiers() & _Held.ControlModifier or isinstance(self.window(), QDialog)):
            self._zoom_by(0.8 ** (event.angleDelta().y() / 120), event.position())
        else:
            event.ignore()

    def _zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        if about is None:
            mark, about = self.mark(), self.frame.area.center()
            ring = QPointF(self.frame.x.pixel(mark[0]), self.frame.y.pixel(mark[1][0])) if mark and mark[1] else about
            about = ring if math.isfinite(ring.x() + ring.y()) and self.frame.area.contains(ring) else about
        across, up = (min(max(share, 0.0), 1.0) for share in self._shares(about))
        self._zoom_to(self.zoom[0].scaled(factor, across), self.zoom[1].scaled(factor, up))

    def _zoom_to(self, across: Span, up: Span) -> None:
        self.zoom = (across, up)
        self._redraw()

    def reset_zoom(self) -> None:
        self._zoom_to(*WHOLE)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if not self._whole:
            event.ignore()
        elif event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif key in (_Key.Key_Plus, _Key.Key_Equal, _Key.Key_Minus):
            self._zoom_by(1.5 if key == _Key.Key_Minus else 1 / 1.5)
        elif key == _Key.Key_0:
            self.reset_zoom()
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            self.enlarge()
        elif not (key in (_Key.Key_Left, _Key.Key_Right) and self._step(event)):
            event.ignore()

    def _step(self, event: QKeyEvent) -> bool:
        """The right arrow moves the mark to the right, whichever way the score runs on this axis."""
        mark, desk = self.chart.cutoff, self.session.state and self.session.state.desk
        if not mark or not desk:
            return False
        rising = desk.read(math.inf).coordinate(mark.along) >= desk.read(-math.inf).coordinate(mark.along)
        return stepping.press(self.session, event, 1 if rising else -1)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        stepping.release(self.session, event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._keyboard = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        self.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._keyboard = False
        self.session.release()
        self.update()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent) and self._whole:
            if event.pos().y() < self.frame.area.top():
                QToolTip.showText(event.globalPos(), rich(sentences(self.chart.help, _HINT)), self)
            return True
        return super().event(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self._whole:
            self._offer(event.globalPos())

    def _offer(self, at: QPoint) -> None:
        self._pointer = None
        self.update()
        pop_up(
            self,
            at,
            (tr("Enlarge"), self.enlarge),
            (tr("Zoom in"), lambda: self._zoom_by(0.5)),
            (tr("Reset zoom"), self.reset_zoom if self.zoom != WHOLE else None),
            (tr("Copy picture"), self.copy),
            (tr("Save picture…"), self.save),
        )

    def snapshot(self) -> QPixmap:
        """Sharp enough for a slide, without the pointer's read-out."""
        pixmap, frame = self._draw(self.size().expandedTo(QSize(560, 340)), 2.5, "paper")
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_mark(painter, frame)
        return pixmap

    def copy(self) -> None:
        QApplication.clipboard().setPixmap(self.snapshot())
        self.session.tell(tr("The picture is on the clipboard."))

    def save(self) -> None:
        files.save_picture(self.session, self, plain(self.chart.name), self.snapshot().toImage())

    def enlarge(self) -> None:
        if not isinstance(self.window(), QDialog):
            dialog, large = QDialog(self), ChartView(self.session)
            large.show_block(self.chart)
            dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            dialog.setObjectName("backdrop")
            dialog.setWindowTitle(plain(self.chart.name))
            dialog.setLayout(column(large, Label(sentences(self.chart.help, _HINT), "note", wrap=True), margin=12))
            dialog.resize(self.window().size() * 0.88)
            dialog.open()
