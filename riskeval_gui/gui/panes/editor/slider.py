"""A slider over the rows rather than the score, so that a PD piled up near zero is as easy to set as any other."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QSlider

from riskeval_gui.gui import stepping, theme
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.widgets.basic import paint_box
from riskeval_gui.gui.words import plain, rich
from riskeval_gui.i18n import tr

_END = 9
_STEPS = 1000


class Slider(QSlider):
    """It is a QSlider only so that screen readers know it for one."""

    def __init__(self, session: Session) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._session = session
        self.setRange(0, _STEPS)
        self.setFixedHeight(22)
        self.setAccessibleName(plain(tr("Cut-off")))
        self.setToolTip(rich(tr("Drag, or use the arrow keys. Shift takes larger steps, and Ctrl the smallest.")))
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        session.moved.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        reading = self._session.reading
        self.setValue(round(reading.quantile * _STEPS) if reading and math.isfinite(reading.quantile) else 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        length, desk = self.width() - 2 * _END, self._session.state and self._session.state.desk
        x = _END + length * self.value() / _STEPS
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("paper"))
            paint_box(painter, QRectF(1, 9, self.width() - 2, 4), theme.colour("border"), radius=2)
            if desk:
                rejected = QRectF(x, 9, self.width() - 1 - x, 4) if desk.score.riskier else QRectF(1, 9, x, 4)
                paint_box(painter, rejected, theme.colour("cutoff", 110), radius=2)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.colour("cutoff"), 3))
            painter.setBrush(theme.colour("cutoff" if self.hasFocus() else "paper"))
            painter.drawEllipse(QPointF(x, 11), 6.5, 6.5)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        desk, length = self._session.state and self._session.state.desk, self.width() - 2 * _END
        if desk and event.buttons() & Qt.MouseButton.LeftButton:
            share = min(max((event.position().x() - _END) / length, 0), 1)
            self._session.drag(desk.cutoff_at("quantile", share - 0.5 / length, share + 0.5 / length))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._session.release()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self._session.set_cutoff(math.inf if event.key() == Qt.Key.Key_End else -math.inf)
        elif not stepping.press(self._session, event):
            event.ignore()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        stepping.release(self._session, event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._session.release()
        self.update()
