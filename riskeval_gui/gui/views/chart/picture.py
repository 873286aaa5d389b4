"""The parts of a chart that stand still: title, axes, guides, curves and legend. All text is drawn as plain text."""

from dataclasses import replace
from functools import reduce
from typing import Any

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter

from riskeval_gui.document.chart import Chart, Series
from riskeval_gui.document.ticks import ticks
from riskeval_gui.gui import theme
from riskeval_gui.gui.views.chart.frame import Frame, Scale
from riskeval_gui.gui.views.chart.series import draw_series, line_pen, pen_of
from riskeval_gui.gui.widgets.basic import paint_box
from riskeval_gui.gui.words import language, plain

Align = Qt.AlignmentFlag
Ticks = list[tuple[float, str]]
PAD = 12
LINE = 16
_KEY = 22
"""The room for a legend's swatch."""
_PALE = ("near_best", "primary_soft", "grid")


def draw(painter: QPainter, chart: Chart, shown: Frame, size: QSize) -> Frame:
    """Draws the card, and gives the frame with its pixels filled in."""
    card = QRectF(0, 0, size.width(), size.height())
    paint_box(painter, card, theme.colour("paper"), theme.colour("border"))
    top = _title(painter, chart, card) + 10
    painter.setFont(theme.font(11))
    metrics, entries = painter.fontMetrics(), _entries(chart)
    frame, across, up = _place(chart, shown, card, top, metrics)
    places = _legend_inside(chart, frame, entries, metrics)
    if places is None:
        places = _legend_above(entries, frame.x.start, top - 6, card.right() - PAD, metrics)
        frame, across, up = _place(chart, shown, card, places[-1].bottom() + 8, metrics)
    _guides(painter, chart, frame, shaded=True)
    _axes(painter, chart, frame, across, up, card)
    _guides(painter, chart, frame, shaded=False)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    draw_series(painter, chart, frame)
    legend = reduce(QRectF.united, places, QRectF()).adjusted(-3, -1, 3, 1)
    if frame.area.contains(legend):
        paint_box(painter, legend, theme.colour("paper"), radius=3)
    for series, place in zip(entries, places, strict=False):
        swatch(painter, series, place.left(), place.center().y())
        _text(painter, place.adjusted(_KEY, 0, 0, 0), plain(series.name), Align.AlignLeft)
    return replace(frame, legend=legend)


def _title(painter: QPainter, chart: Chart, card: QRectF) -> float:
    """The result follows the name on its line, or else takes the lines below."""
    room = card.width() - 2 * PAD
    painter.setFont(theme.font(13, True))
    painter.setPen(theme.colour("ink"))
    name = painter.fontMetrics().elidedText(plain(chart.name), Qt.TextElideMode.ElideRight, int(room))
    painter.drawText(QPointF(PAD, 23), name)
    after, title = painter.fontMetrics().horizontalAdvance(name) + 7, plain(chart.title)
    painter.setFont(theme.font(12))
    painter.setPen(theme.colour("muted"))
    if painter.fontMetrics().horizontalAdvance(title) <= room - after:
        painter.drawText(QPointF(PAD + after, 23), title)
        return 28
    area = QRectF(PAD, 27, room, 2 * painter.fontMetrics().lineSpacing())
    return min(painter.drawText(area, Qt.TextFlag.TextWordWrap, title).bottom(), area.bottom())


def _place(chart: Chart, shown: Frame, card: QRectF, top: float, metrics: QFontMetrics) -> tuple[Frame, Ticks, Ticks]:
    bottom = max(card.bottom() - (40 if chart.x.title else 26), top + 20)
    most = int((bottom - top) / 14) if chart.y.categories else min(int((bottom - top) / 30) + 1, 8)
    up = ticks(chart.y, shown.y.low, shown.y.high, language(), max(most, 2))
    widest = min(max((metrics.horizontalAdvance(label) for _, label in up), default=0), card.width() * 0.33)
    left = PAD + (LINE if chart.y.title else 0) + max(widest, 29) + 5
    right = max(card.right() - PAD - 10, left + 20)
    for most in (len(chart.x.categories) or 8, *range(min(len(chart.x.categories) or 7, 30), 1, -1)):
        across = ticks(chart.x, shown.x.low, shown.x.high, language(), most)
        widths = np.array([min(metrics.horizontalAdvance(label), 130) for _, label in across])
        gaps = np.diff(shown.x.share(np.array([at for at, _ in across], float))) * (right - left)
        if (gaps >= (widths[1:] + widths[:-1]) / 2 + (6 if chart.x.categories else 14)).all():
            break
    start, end = (top, bottom) if chart.y.categories else (bottom, top)
    return Frame(replace(shown.x, start=left, end=right), replace(shown.y, start=start, end=end)), across, up


def _text(painter: QPainter, area: QRectF, text: str, align: Qt.AlignmentFlag) -> None:
    painter.setPen(theme.colour("muted"))
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, int(area.width()) + 2)
    painter.drawText(area, align | Align.AlignVCenter | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip, text)


def _axes(painter: QPainter, chart: Chart, frame: Frame, across: Ticks, up: Ticks, card: QRectF) -> None:
    area, start = frame.area, PAD + (LINE if chart.y.title else 0)
    for value, label in up:
        y = round(frame.y.pixel(value))
        _text(painter, QRectF(start, y - 8, area.left() - 5 - start, LINE), label, Align.AlignRight)
        if not chart.y.categories:
            painter.fillRect(QRectF(area.left(), y, area.width(), 1), theme.colour("grid"))
    for value, label in across:
        x, width = round(frame.x.pixel(value)), min(painter.fontMetrics().horizontalAdvance(label), 130)
        left = max(min(x - width / 2, card.right() - 4 - width), 4)
        _text(painter, QRectF(left, area.bottom() + 3, width, LINE), label, Align.AlignHCenter)
        if chart.y.categories:
            painter.fillRect(QRectF(x, area.top(), 1, area.height()), theme.colour("grid"))
    _text(
        painter, QRectF(area.left(), area.bottom() + 19, area.width(), LINE), plain(chart.x.title), Align.AlignHCenter
    )
    painter.save()
    painter.translate(PAD - 3, area.bottom() + 14)
    painter.rotate(-90)
    _text(painter, QRectF(0, 0, area.height() + 28, LINE), plain(chart.y.title), Align.AlignHCenter)
    painter.restore()


def _guides(painter: QPainter, chart: Chart, frame: Frame, *, shaded: bool) -> None:
    area = frame.area
    for guide in chart.guides:
        scale = frame.x if guide.axis == "x" else frame.y
        ends = sorted(scale.pixel(at) for at in (guide.at, guide.at if guide.to is None else guide.to))
        if (guide.to is not None) != shaded or np.isnan(ends).any():
            continue
        first, last = np.clip(ends, -1e4, 1e4)
        if guide.axis == "x":
            band = QRectF(first - 1, area.top(), last - first + 2, area.height())
        else:
            band = QRectF(area.left(), first - 1, area.width(), last - first + 2)
        if shaded:
            painter.fillRect(band.intersected(area), theme.colour(guide.colour, _shade(guide.colour)))
        elif band.intersects(area):
            middle = band.center()
            painter.setPen(line_pen(theme.colour(guide.colour), 1, "dashed"))
            if guide.axis == "x":
                painter.drawLine(QLineF(middle.x(), area.top(), middle.x(), area.bottom()))
            else:
                painter.drawLine(QLineF(area.left(), middle.y(), area.right(), middle.y()))


def _shade(colour: str) -> int:
    return 255 if colour in _PALE else 50


def _entries(chart: Chart) -> list[Series]:
    guides = [
        Series(guide.label, (), (), guide.colour, "dashed" if guide.to is None else "bars") for guide in chart.guides
    ]
    return list({series.name: series for series in (*chart.series, *guides) if series.name}.values())


def swatch(painter: QPainter, series: Series, left: float, middle: float) -> None:
    if series.kind == "bars":
        fill = theme.colour(series.colour)
        edge = theme.colour("reference") if series.colour in _PALE else None
        paint_box(painter, QRectF(left + 3, middle - 5, 11, 10), fill, edge, radius=2)
    elif series.kind == "points":
        paint_box(painter, QRectF(left + 5, middle - 3.5, 7, 7), theme.colour(series.colour), radius=3.5)
    else:
        painter.setPen(pen_of(series))
        painter.drawLine(QLineF(left, middle, left + 16, middle))


def _legend_inside(chart: Chart, frame: Frame, entries: list[Series], metrics: QFontMetrics) -> list[QRectF] | None:
    """In the corner that the chart asks for, or another that is free. None if there is none."""
    if not entries:
        return []
    area = frame.area
    width, height = _KEY + max(metrics.horizontalAdvance(plain(s.name)) for s in entries), LINE * len(entries)
    if width > area.width() * 0.6 or height > area.height() * 0.6 or any(s.kind == "bars" for s in chart.series):
        return None
    x, y = _inked(chart, frame)
    for corner in (chart.legend, "upper right", "upper left", "lower right", "lower left"):
        left = area.left() + 10 if "left" in corner else area.right() - width - 6
        top = area.top() + 5 if "upper" in corner else area.bottom() - height - 5
        if not ((x > left - 4) & (x < left + width + 4) & (y > top - 2) & (y < top + height + 2)).any():
            return [QRectF(left, top + LINE * place, width, LINE) for place in range(len(entries))]
    return None


def _inked(chart: Chart, frame: Frame) -> tuple[np.ndarray, np.ndarray]:
    """Points along everything that a legend should not cover."""

    def along(scale: Scale, values: object) -> Any:
        pixels = np.nan_to_num(scale.pixel(np.asarray(values, float)), nan=-1e4, posinf=1e4, neginf=-1e4)
        return np.interp(np.linspace(0, len(pixels) - 1, max(len(pixels), 150)), np.arange(len(pixels)), pixels)

    lines = [(s.x, s.y) for s in chart.series if len(s.x)]
    for s in chart.series:
        bounds = [bound for bound in (s.low, s.high) if bound is not None and len(bound)]
        lines += [(bound, s.y) if chart.y.categories else (s.x, bound) for bound in bounds]
    lines += [((frame.x.low, frame.x.high), (g.at, g.at)) for g in chart.guides if g.axis == "y" and g.to is None]
    lines += [((g.at, g.at), (frame.y.low, frame.y.high)) for g in chart.guides if g.axis == "x"]
    xs, ys = [along(frame.x, x) for x, _ in lines], [along(frame.y, y) for _, y in lines]
    return np.concatenate([[], *xs]), np.concatenate([[], *ys])


def _legend_above(entries: list[Series], left: float, top: float, right: float, metrics: QFontMetrics) -> list[QRectF]:
    left = min(left, 60)
    places, x = [], left
    for series in entries:
        width = min(_KEY + metrics.horizontalAdvance(plain(series.name)), right - left)
        if x + width > right:
            x, top = left, top + LINE
        places.append(QRectF(x, top, width, LINE))
        x += width + 12
    return places
