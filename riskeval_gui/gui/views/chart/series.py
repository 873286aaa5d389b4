"""A chart's series as pyqtgraph items. One hidden scene draws them for every chart, so a page opens without any."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QGraphicsPolygonItem, QGraphicsScene

from riskeval_gui.core.arrays import Floats
from riskeval_gui.document.chart import Chart, Series
from riskeval_gui.gui import theme
from riskeval_gui.gui.views.chart.frame import Frame, Scale

_FAR = 1e6
_BAR_SHARE = 0.76
_DASHES = {"dashed": [4.0, 3.0], "dotted": [1.0, 2.0]}


def pen_of(series: Series) -> QPen:
    width = {"dashed": 1.0 if series.colour == "guide" else 1.4, "dotted": 1.4}.get(series.kind, 2.0)
    return line_pen(theme.colour(series.colour), 1.5 if series.colour == "reference" else width, series.kind)


def line_pen(colour: QColor, width: float, kind: str = "line") -> QPen:
    pen = QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.BevelJoin)
    if kind in _DASHES:
        pen.setDashPattern(_DASHES[kind])
    return pen


@cache
def _scene() -> QGraphicsScene:
    return QGraphicsScene()


def draw_series(painter: QPainter, chart: Chart, frame: Frame) -> None:
    scene, area = _scene(), frame.area.adjusted(-4, -4, 4, 4)
    bars = [series for series in chart.series if series.kind == "bars"]
    others = [series for series in reversed(chart.series) if series.kind != "bars"]
    items = [item for series in (*bars, *others) for item in _items(chart, series, frame)]
    for item in items:
        scene.addItem(item)
    scene.render(painter, area, area)
    for item in items:
        scene.removeItem(item)


def _pixels(scale: Scale, values: Any) -> Floats:
    values = np.asarray(values, float)
    pixels: Floats = np.clip(scale.pixel(np.where(np.isinf(values), np.nan, values)), -_FAR, _FAR)
    return pixels


def _items(chart: Chart, series: Series, frame: Frame) -> Iterator[Any]:
    """In pixels, so that pens are as wide as stated, on a log axis too."""
    flat = bool(chart.y.categories)
    places, values = (frame.y, frame.x) if flat else (frame.x, frame.y)
    at = _pixels(places, series.y if flat else series.x)
    size = _pixels(values, series.x if flat else series.y)
    colour, slot = theme.colour(series.colour), abs(places.end - places.start) / (places.high - places.low)
    if not at.size:
        return

    def turned(along: Floats, across: Floats) -> tuple[Floats, Floats]:
        return (across, along) if flat else (along, across)

    if series.kind == "bars":
        bars = [other for other in chart.series if other.kind == "bars"]
        width = min(slot * _BAR_SHARE / len(bars), 64)
        at = at + (bars.index(series) - (len(bars) - 1) / 2) * width
        known = np.isfinite(size)
        base = np.full(known.sum(), values.pixel(min(max(0.0, values.low), values.high)))
        x0, y0 = turned(at[known] - width * 0.47, base)
        x1, y1 = turned(at[known] + width * 0.47, size[known])
        if known.any():
            yield pg.BarGraphItem(x0=x0, x1=x1, y0=y0, y1=y1, brush=colour, pen=pg.mkPen(None))
    if series.low is not None and series.high is not None:
        low, high = _pixels(values, series.low), _pixels(values, series.high)
        known = np.isfinite(at + low + high)
        if series.kind in ("line", "trend"):
            for run in np.split(np.arange(len(at)), np.flatnonzero(np.diff(known)) + 1):
                if known[run[0]]:
                    outline = turned(np.r_[at[run], at[run][::-1]], np.r_[low[run], high[run][::-1]])
                    yield _ribbon(*outline, theme.colour(series.colour, 40))
        elif known.any():
            middle, low, high = at[known], low[known], high[known]
            along = np.c_[middle, middle, middle - 3, middle + 3, middle - 3, middle + 3].ravel()
            across = np.c_[low, high, low, low, high, high].ravel()
            pen = line_pen(theme.colour("ink", 170) if series.kind == "bars" else colour, 1.2)
            yield pg.PlotCurveItem(*turned(along, across), pen=pen, connect="pairs", antialias=True)
    x, y = turned(at, size)
    known = np.isfinite(x + y)
    if series.kind not in ("bars", "points") and known.any():
        kept = _distinct(x, y)
        yield pg.PlotCurveItem(x[kept], y[kept], pen=pen_of(series), connect="finite", antialias=True)
    if series.kind in ("trend", "points") and known.any():
        yield _Dots(x[known], y[known], colour, 7 if series.kind == "points" else 5 if known.sum() < 60 else 3)


def _distinct(x: Floats, y: Floats) -> Any:
    """One point per pixel is all that shows, and stroking is the dearest part of a chart."""
    moved = (np.diff(np.floor(x / 1.5)) != 0) | (np.diff(np.floor(y / 1.5)) != 0)
    far = np.abs(np.diff(x)) + np.abs(np.diff(y)) > 3
    return np.r_[True, moved] | np.r_[far | np.isnan(np.diff(x + y)), True]


def _ribbon(x: Floats, y: Floats, colour: QColor) -> QGraphicsPolygonItem:
    item = QGraphicsPolygonItem(QPolygonF(pg.functions.arrayToQPolygonF(x, y)))
    item.setBrush(colour)
    item.setPen(Qt.PenStyle.NoPen)
    return item


class _Dots(pg.GraphicsObject):  # type: ignore[misc]
    """pyqtgraph's own scatter item needs a view to place its symbols."""

    def __init__(self, x: Floats, y: Floats, colour: QColor, size: float) -> None:
        super().__init__()
        self._points = pg.functions.arrayToQPolygonF(x, y)
        self._pen = QPen(colour, size, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap)

    def boundingRect(self) -> QRectF:
        return QRectF(self._points.boundingRect().adjusted(-5, -5, 5, 5))

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setPen(self._pen)
        painter.drawPoints(self._points)
