"""A number's bad rate in thin slices, with the bins' edges as lines that can be dragged, added and removed."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from riskeval_gui.formats import exact, write
from riskeval_gui.gui import theme
from riskeval_gui.gui.widgets.basic import paint_box
from riskeval_gui.gui.words import plain
from riskeval_gui.i18n import tr
from riskeval_gui.study.features import Slices

_LEFT, _RIGHT, _TOP, _BOTTOM = 46, 10, 8, 22
_REACH = 7
"""Pixels from an edge within which the mouse takes hold of it."""


class EdgeStrip(QWidget):
    """An edge stands at one of the slices' own edges, which are round numbers."""

    edited = Signal(tuple)

    def __init__(self) -> None:
        super().__init__()
        self.slices: Slices | None = None
        self.places: list[int] = []
        """Each edge's place among the slices' edges."""
        self._held: int | None = None
        self._before: list[int] | None = None
        """The places when a drag began."""
        self.setFixedHeight(132)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(plain(tr("Edges")))
        self.setAccessibleDescription(
            plain(tr("Up and down choose an edge, left and right move it, and Delete removes it."))
        )

    def show_slices(self, slices: Slices, edges: tuple[float, ...]) -> None:
        self.slices, self.places, self._before = slices, [slices.edges.index(edge) for edge in edges], None
        if self._held is not None and self._held >= len(edges):
            self._held = None
        self.update()

    @property
    def _all(self) -> tuple[float, ...]:
        return self.slices.edges if self.slices else ()

    @property
    def _step(self) -> float:
        return (self.width() - _LEFT - _RIGHT) / (len(self._all) + 1)

    def x_of(self, place: int) -> float:
        return _LEFT + (place + 1) * self._step

    def _place_at(self, x: float) -> int:
        return min(max(round((x - _LEFT) / self._step) - 1, 0), len(self._all) - 1)

    def _edge_at(self, x: float) -> int | None:
        distances = [abs(self.x_of(place) - x) for place in self.places]
        return int(np.argmin(distances)) if distances and min(distances) <= _REACH else None

    def _move(self, edge: int, place: int) -> None:
        """No further than its neighbours allow."""
        fence = [-1, *self.places, len(self._all)]
        self.places[edge] = min(max(place, fence[edge] + 1), fence[edge + 2] - 1)
        self.update()

    def _commit(self) -> None:
        self.update()
        self.edited.emit(tuple(self._all[place] for place in self.places))

    def _remove(self, edge: int) -> None:
        del self.places[edge]
        self._held = self._before = None
        self._commit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._held, self._before = self._edge_at(event.position().x()), list(self.places)
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x = event.position().x()
        if self._before is not None and self._held is not None:
            self._move(self._held, self._place_at(x))
        else:
            self.setCursor(Qt.CursorShape.ArrowCursor if self._edge_at(x) is None else Qt.CursorShape.SizeHorCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        before, self._before = self._before, None
        if before is not None and before != self.places:
            self._commit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        x = event.position().x()
        if (edge := self._edge_at(x)) is not None:
            self._remove(edge)
        elif self._all and (place := self._place_at(x)) not in self.places:
            self.places = sorted([*self.places, place])
            self._held = self.places.index(place)
            self._commit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, keys, held = event.key(), Qt.Key, self._held or 0
        if not self.places:
            super().keyPressEvent(event)
        elif key in (keys.Key_Up, keys.Key_Down):
            self._held = (held + (1 if key == keys.Key_Up else -1)) % len(self.places)
            self.update()
        elif key in (keys.Key_Left, keys.Key_Right):
            self._held = held
            self._move(held, self.places[held] + (1 if key == keys.Key_Right else -1))
            self._commit()
        elif key in (keys.Key_Delete, keys.Key_Backspace):
            self._remove(held)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.slices:
            return
        plot = QRectF(_LEFT, _TOP, self.width() - _LEFT - _RIGHT, self.height() - _TOP - _BOTTOM)
        rates = np.nan_to_num(self.slices.tally.bad_rate)
        levels = np.nan_to_num(self.slices.bad_rates([self._all[place] for place in self.places]))
        top = float(rates.max()) or 1.0
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font(11))
            for rate, y in ((top, plot.top()), (0.0, plot.bottom())):
                painter.setPen(theme.colour("muted"))
                side = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                painter.drawText(QRectF(0, y - 8, _LEFT - 5, 16), side, write(rate, "percent"))
                painter.fillRect(QRectF(plot.left(), y, plot.width(), 1), theme.colour("grid"))
            painter.setPen(QPen(theme.colour("primary"), 2))
            for place, (rate, level) in enumerate(zip(rates / top, levels / top, strict=True)):
                left, y = self.x_of(place - 1), plot.bottom() - level * plot.height()
                bar = QRectF(left + 1, plot.bottom(), max(self._step - 2, 1), -rate * plot.height()).normalized()
                painter.fillRect(bar, theme.colour("primary", 56))
                painter.drawLine(QLineF(left, y, left + self._step, y))
            self._paint_edges(painter, plot)

    def _paint_edges(self, painter: QPainter, plot: QRectF) -> None:
        held = (self._held or 0) if self.hasFocus() else None
        written: list[QRectF] = []
        # The edge in hand comes first, so that its value is never the one left out for lack of room.
        for edge in sorted(range(len(self.places)), key=lambda edge: edge != held):
            x, text = self.x_of(self.places[edge]), exact(self._all[self.places[edge]])
            painter.setPen(QPen(theme.colour("cutoff"), 2.5 if edge == held else 1.5))
            painter.drawLine(QLineF(x, plot.top(), x, plot.bottom()))
            painter.setBrush(theme.colour("cutoff" if edge == held else "paper"))
            painter.drawEllipse(QPointF(x, plot.top()), 4.5, 4.5)
            width = painter.fontMetrics().horizontalAdvance(text) + 6
            label = QRectF(min(x - width / 2, self.width() - width), plot.bottom() + 4, width, 16)
            if not any(label.intersects(other) for other in written):
                written.append(label)
                if edge == held:
                    paint_box(painter, label, theme.colour("cutoff", 50), radius=4)
                painter.setPen(theme.colour("ink"))
                painter.drawText(label, Qt.AlignmentFlag.AlignCenter, text)
