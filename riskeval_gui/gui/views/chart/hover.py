"""What a chart says about the place under the pointer."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from riskeval_gui import formats
from riskeval_gui.document.chart import Axis, Chart, Series
from riskeval_gui.gui import theme
from riskeval_gui.gui.views.chart.frame import Frame
from riskeval_gui.gui.views.chart.picture import LINE, swatch
from riskeval_gui.gui.views.chart.series import line_pen
from riskeval_gui.gui.widgets.basic import paint_box
from riskeval_gui.gui.words import language, plain

MOST_LINES = 8


@dataclass(frozen=True)
class Hit:
    series: Series
    point: QPointF
    text: str


@dataclass(frozen=True)
class ReadOut:
    heading: str
    hits: list[Hit]


def read(chart: Chart, frame: Frame, pointer: QPointF) -> ReadOut | None:
    """The nearest point, and what the other series are at the same place."""
    flat = bool(chart.y.categories)
    places, values = (chart.y, chart.x) if flat else (chart.x, chart.y)
    read_out = [s for s in chart.series if s.name] or [s for s in chart.series if s.colour != "guide"]
    # At a step along the score, the first of the two points is the one that the cut-off itself gives.
    pull = 0 if chart.cutoff and chart.cutoff.along == "position" else 0.01
    found = []
    for series in read_out:
        x, y = frame.x.pixel(np.asarray(series.x, float)), frame.y.pixel(np.asarray(series.y, float))
        along, across = (y - pointer.y(), x - pointer.x()) if flat else (x - pointer.x(), y - pointer.y())
        distance = np.nan_to_num(np.abs(along).round(3) + np.abs(across) * pull, nan=np.inf, posinf=np.inf)
        if np.isfinite(distance).any():
            at = int(distance.argmin())
            found.append((float(distance[at]), float(along[at]), series, at, QPointF(x[at], y[at])))
    if not found:
        return None
    _, nearest, first, index, _ = min(found, key=lambda hit: hit[0])
    hits = []
    for _, offset, series, at, point in found:
        if abs(offset - nearest) <= (0.5 if places.categories else 8):
            text = _write(values, (series.x if flat else series.y)[at])
            if series.low is not None and series.high is not None and np.isfinite(series.low[at]):
                text += f" ({_write(values, series.low[at])} – {_write(values, series.high[at])})"
            hits.append(Hit(series, point, _named(plain(series.name or values.title), text)))
    return ReadOut(
        _named(plain(places.title), _write(places, (first.y if flat else first.x)[index])), hits[:MOST_LINES]
    )


def _named(name: str, value: str) -> str:
    return f"{name}:  {value}" if name else value


def _write(axis: Axis, value: float) -> str:
    if axis.categories:
        return plain(axis.categories[min(max(round(value), 0), len(axis.categories) - 1)])
    return formats.write(float(value), "money" if axis.format == "compact" else axis.format, language())


def paint(painter: QPainter, read_out: ReadOut, chart: Chart, frame: Frame, card: QRectF) -> None:
    area, point = frame.area, read_out.hits[0].point
    painter.setPen(line_pen(theme.colour("guide"), 1))
    if not chart.y.categories and area.left() <= point.x() <= area.right():
        painter.drawLine(QLineF(point.x(), area.top(), point.x(), area.bottom()))
    for hit in read_out.hits:
        if area.adjusted(-1, -1, 1, 1).contains(hit.point):
            dot = QRectF(hit.point.x() - 4.5, hit.point.y() - 4.5, 9, 9)
            paint_box(painter, dot, theme.colour(hit.series.colour), theme.colour("paper"), 4.5)
    painter.setFont(theme.font(11))
    metrics = painter.fontMetrics()
    width = max(
        metrics.horizontalAdvance(read_out.heading), *(metrics.horizontalAdvance(h.text) + 22 for h in read_out.hits)
    )
    box = QRectF(0, 0, min(width + 18, card.width() - 8), LINE * (len(read_out.hits) + 1) + 10)
    left = point.x() + 12 if point.x() + 16 + box.width() < card.right() else point.x() - 12 - box.width()
    top = point.y() + 14 if point.y() < area.center().y() else point.y() - 14 - box.height()
    box.moveTo(min(max(left, 4), card.right() - box.width() - 4), max(min(top, card.bottom() - box.height() - 4), 4))
    paint_box(painter, box, theme.colour("paper", 244), theme.colour("guide"), 6)
    line = QRectF(box.left() + 8, box.top() + 5, box.width() - 14, LINE)
    painter.setPen(theme.colour("muted"))
    painter.drawText(line, Qt.TextFlag.TextSingleLine, read_out.heading)
    for hit in read_out.hits:
        line.translate(0, LINE)
        swatch(painter, hit.series, line.left(), line.center().y())
        painter.setPen(theme.colour("ink"))
        painter.drawText(line.adjusted(22, 0, 0, 0), Qt.TextFlag.TextSingleLine, hit.text)
