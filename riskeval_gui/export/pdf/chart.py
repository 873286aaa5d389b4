"""A row of charts as boxes: captions, axes and their labels round each plot."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from riskeval_gui.document.chart import Chart
from riskeval_gui.document.palette import LIGHT
from riskeval_gui.document.ticks import axis_range, ticks
from riskeval_gui.export.outline import ChartRow
from riskeval_gui.export.pdf.flow import GAP, Box, Measure
from riskeval_gui.export.pdf.legend import legend
from riskeval_gui.export.pdf.pen import CENTRE, RIGHT, Pen
from riskeval_gui.export.pdf.plot import Plot, Scale
from riskeval_gui.export.pdf.prose import caption
from riskeval_gui.export.pdf.text import Line, Style, longest_word, one_line
from riskeval_gui.i18n import Words, say, sentences, tr

_TICK = Style(7, LIGHT.muted, spacing=1.25)
_TITLE = Style(7.5, LIGHT.muted, spacing=1.25)
_BETWEEN = 16.0
_SLANT = 40.0
_MOST_ROWS = 20
"""A chart with more categories down its side is continued in another, on the same scale."""


def chart_row(row: ChartRow, measure: Measure) -> list[Box]:
    panels = [(label, panel) for label, chart in row.charts for panel in _panels(chart)]
    across = 2 if len(panels) > 1 and not row.charts[0][1].wide else 1
    return [_box(panels[start : start + across], across, measure) for start in range(0, len(panels), across)]


def _panels(chart: Chart) -> list[Chart]:
    names = chart.y.categories
    if len(names) <= _MOST_ROWS:
        return [chart]
    abreast = 1 if chart.wide else 2
    each = math.ceil(len(names) / (abreast * math.ceil(len(names) / (abreast * _MOST_ROWS))))
    low, high = axis_range(chart, "x")
    return [
        replace(
            chart,
            title=sentences(chart.title, tr("(continued)")) if start else chart.title,
            x=replace(chart.x, low=low, high=high),
            y=replace(chart.y, categories=names[start : start + each]),
            series=[replace(series, y=np.subtract(series.y, start)) for series in chart.series],
        )
        for start in range(0, len(names), each)
    ]


def _box(charts: Sequence[tuple[Words, Chart]], across: int, measure: Measure) -> Box:
    width = (measure.width - _BETWEEN * (across - 1)) / across
    captions = [caption(label, chart.name, chart.title, width, measure) for label, chart in charts]
    plot_top = max(map(len, captions)) * captions[0][0].style.leading + 8
    plot_height = max(_plot_height(chart, measure) for _, chart in charts)
    axes = [_Axes(chart, width, plot_height, measure) for _, chart in charts]

    def draw(pen: Pen, top: float) -> None:
        for place, (lines, each) in enumerate(zip(captions, axes, strict=True)):
            pen.lines(lines, place * (width + _BETWEEN), top)
            each.draw(pen, place * (width + _BETWEEN), top + plot_top)

    return Box(plot_top + plot_height + max(each.depth + each.legend.height_below for each in axes), draw, GAP + 2)


def _plot_height(chart: Chart, measure: Measure) -> float:
    rows = len(chart.y.categories)
    return min(max(rows * max(12, 5 * len(chart.series)), 60), 220) if rows else measure.plot_height


class _Axes:
    """One chart without its caption, laid out with the top of its plot at zero."""

    def __init__(self, chart: Chart, width: float, height: float, measure: Measure) -> None:
        self.measure = measure
        x_range, y_range = axis_range(chart, "x"), axis_range(chart, "y")
        y_ticks = ticks(chart.y, *y_range, measure.language, len(chart.y.categories) or 6)
        self.y_labels = [(at, one_line(label, _TICK, width * 0.42)) for at, label in y_ticks]
        self.y_title = measure.lines(chart.y.title, _TITLE, height + 8)[:3] if chart.y.title else []
        widest = max((line.width for _, line in self.y_labels), default=0)
        left = len(self.y_title) * _TITLE.leading + (4 if self.y_title else 0) + widest + 4
        self.slanted = False
        x = Scale(x_range, chart.x.log and not chart.x.categories, left, width - 2)
        x, self.x_labels = self._categories(chart, x) if chart.x.categories else self._numbers(chart, x)
        y_ends = (0, height) if chart.y.categories else (height, 0)
        self.plot = Plot(chart, x, Scale(y_range, chart.y.log and not chart.y.categories, *y_ends))
        self.x_title = measure.lines(chart.x.title, _TITLE, x.end - x.start) if chart.x.title else []
        if self.slanted:
            tallest = max(lines[0].width for _, lines in self.x_labels) * math.sin(math.radians(_SLANT)) + 6
        else:
            tallest = max((len(lines) for _, lines in self.x_labels), default=0) * _TICK.leading
        self.label_depth = tallest + 6
        self.depth = self.label_depth + len(self.x_title) * _TITLE.leading + 2
        self.legend = legend(self.plot, measure.language)

    def _numbers(self, chart: Chart, x: Scale) -> tuple[Scale, list[tuple[float, list[Line]]]]:
        """As many ticks as leave room between their labels."""
        for most in range(7 if x.end - x.start < 300 else 10, 1, -1):
            labels = [(at, one_line(text, _TICK)) for at, text in ticks(chart.x, *x.shown, self.measure.language, most)]
            widest = max((line.width for _, line in labels), default=0)
            fitted = replace(x, start=max(x.start, widest / 2), end=x.end + 2 - max(widest / 2, 4))
            if (np.diff(fitted([at for at, _ in labels])) >= widest + 6).all():
                break
        return fitted, [(at, [line]) for at, line in labels]

    def _categories(self, chart: Chart, x: Scale) -> tuple[Scale, list[tuple[float, list[Line]]]]:
        """Every name upright if there is room; else every few of a run of periods or numbers; else slanted."""
        names = [say(name, self.measure.language) for name in chart.x.categories]
        slot = (x.end - x.start) / len(names)
        lines = [one_line(name, _TICK, 84) for name in names]
        widest = max(line.width for line in lines)
        if max(longest_word(line.runs[0].text, False) for line in lines) * _TICK.size <= slot - 4:
            wrapped = [self.measure.lines(name, _TICK, slot - 4) for name in names]
            if max(map(len, wrapped)) <= (3 if slot > 50 else 2 if slot > 28 else 1):
                return x, list(enumerate(wrapped))
        if all(name[:1].isdigit() and " " not in name for name in names) and widest < 50:
            x = replace(x, end=x.end - max(widest - slot, 0) / 2)
            step = math.ceil((widest + 12) * len(names) / (x.end - x.start))
            step = next((even for even in (1, 2, 3, 4, 6, 12, 24) if even >= step), step)
            return x, [(at, [lines[at]]) for at in range(0, len(names), step)]
        self.slanted = True
        reach = max(line.width * math.cos(math.radians(_SLANT)) - slot * at for at, line in enumerate(lines))
        x = replace(x, start=max(x.start, reach))
        step = math.ceil(11 * len(names) / (x.end - x.start))
        return x, [(at, [lines[at]]) for at in range(0, len(names), step)]

    def draw(self, pen: Pen, left: float, top: float) -> None:
        chart, x, y = self.plot.chart, self.plot.x, self.plot.y
        x, y = replace(x, start=x.start + left, end=x.end + left), replace(y, start=y.start + top, end=y.end + top)
        plot, bottom = Plot(chart, x, y), max(y.start, y.end)
        plot.draw_ranges(pen)
        for at, (_, line) in zip(y([at for at, _ in self.y_labels]).tolist(), self.y_labels, strict=True):
            pen.text(line, x.start - 4, at, RIGHT)
            if not chart.y.categories:
                pen.stroke((x.start, at, x.end, at), LIGHT.grid, 0.6)
        for at, (_, lines) in zip(x([at for at, _ in self.x_labels]).tolist(), self.x_labels, strict=True):
            if self.slanted:
                pen.text(lines[0], at + 1, bottom + 6, RIGHT, _SLANT)
            else:
                pen.lines(lines, at, bottom + 4, CENTRE)
            pen.stroke((at, top if chart.y.categories else bottom, at, bottom + 2.5), LIGHT.border, 0.5)
        pen.stroke((x.start, bottom, x.end, bottom), LIGHT.border, 0.7)
        for place, line in enumerate(self.y_title):
            pen.text(line, left + (place + 0.5) * _TITLE.leading, (top + bottom) / 2, CENTRE, 90)
        pen.lines(self.x_title, (x.start + x.end) / 2, bottom + self.label_depth, CENTRE)
        plot.draw(pen)
        self.legend.draw(pen, left, bottom + self.depth + 2 if self.legend.top is None else top + self.legend.top)
