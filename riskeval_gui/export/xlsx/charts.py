"""A chart as a native Excel chart, whose points stand on a sheet of their own."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray
from openpyxl.chart import BarChart, LineChart, ScatterChart
from openpyxl.chart.axis import NumericAxis, TextAxis
from openpyxl.chart.data_source import AxDataSource, NumDataSource, NumRef, StrRef
from openpyxl.chart.error_bar import ErrorBars
from openpyxl.chart.series import Series as ExcelSeries
from openpyxl.utils import quote_sheetname

from riskeval_gui.document.chart import Axis, Chart, Series
from riskeval_gui.document.palette import LIGHT
from riskeval_gui.document.ticks import Range, axis_range, tick_step
from riskeval_gui.export.xlsx import looks
from riskeval_gui.export.xlsx.book import Sheet, address
from riskeval_gui.export.xlsx.chart_parts import dress, dress_axis, paint, styled
from riskeval_gui.export.xlsx.text import shortened
from riskeval_gui.i18n import Words, join, tr

ExcelChart = BarChart | LineChart | ScatterChart
_MOST_POINTS = 40
_POINT = looks.Look(align="right")

# openpyxl writes minus before plus. The schema has them the other way round, and Excel is strict about order.
ErrorBars.__elements__ = ("errDir", "errBarType", "errValType", "noEndCap", "plus", "minus", "val", "spPr")


class ChartData:
    """The sheet of the points that the charts draw, one block under another."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        sheet.widths = [16] * 12
        sheet.put(1, 1, sheet.title, looks.TITLE)
        sheet.put(2, 1, tr("The points that the charts draw. Long curves are thinned."), looks.NOTE)
        sheet.worksheet.print_area = "A1:F2"
        self._top = self._bottom = 2
        self._column = 0

    def begin(self, title: Words) -> None:
        self._top, self._column = self._bottom + 3, 0
        self.sheet.put(self._top - 1, 1, title, looks.CAPTION)

    def add(self, title: Words, values: Sequence["Words | float"]) -> str:
        """Writes a column and returns its reference. An undefined value leaves a gap."""
        self._column += 1
        self.sheet.widths += [16] * (self._column - len(self.sheet.widths))
        self.sheet.put(self._top, self._column, title, looks.HEADER._replace(align="right"))
        for row, value in enumerate(values, self._top + 1):
            if not isinstance(value, float) or math.isfinite(value):
                self.sheet.put(row, self._column, value, _POINT)
        last = self._top + max(len(values), 1)
        self._bottom = max(self._bottom, last)
        return f"{quote_sheetname(self.sheet.name)}!{address(self._top + 1, self._column, last)}"

    def numbers(self, title: Words, values: ArrayLike) -> NumRef:
        return NumRef(self.add(title, np.asarray(values, float).tolist()))


def native(chart: Chart, label: Words, data: ChartData) -> ExcelChart:
    say = data.sheet.book.say
    lead = join(filter(None, (label, chart.name)), "  ")
    data.begin(lead)
    drawn, named = _on_categories(chart, data) if chart.x.categories or chart.y.categories else _scatter(chart, data)
    dress(drawn, say(lead), say(chart.title), named)
    return drawn


def lies_down(chart: Chart) -> bool:
    """Excel lays only bars on their side, so any other chart with names down its side is stood upright."""
    return bool(chart.y.categories) and all(series.kind == "bars" for series in chart.series)


def _scatter(chart: Chart, data: ChartData) -> tuple[ExcelChart, list[bool]]:
    say = data.sheet.book.say
    drawn, named = ScatterChart(scatterStyle="lineMarker", varyColors=False), []
    (left, right), (bottom, top) = x_range, y_range = axis_range(chart, "x"), axis_range(chart, "y")

    def add(name: Words, x: ArrayLike, y: ArrayLike, kind: str, colour: str) -> ExcelSeries:
        series = ExcelSeries(
            xVal=AxDataSource(data.numbers(chart.x.title, _drawable(x, chart.x))),
            yVal=NumDataSource(data.numbers(name or chart.y.title, _drawable(y, chart.y))),
        )
        drawn.series.append(styled(series, say(name), kind, LIGHT.colour(colour)))
        named.append(bool(name))
        return series

    for series in (_thinned(series, x_range, y_range, chart.x.log) for series in chart.series):
        added = add(series.name, series.x, series.y, "points" if series.kind == "bars" else series.kind, series.colour)
        added.errBars = _whiskers(series, np.asarray(series.y, float), data)
    for guide in chart.guides:
        # A shaded range is shown by its two edges, in a colour strong enough for a line.
        places = [guide.at] * 2 if guide.to is None else [guide.at, guide.at, math.nan, guide.to, guide.to]
        ends = (bottom, top) if guide.axis == "x" else (left, right)
        across = [*ends, math.nan, *ends][: len(places)]
        x, y = (places, across) if guide.axis == "x" else (across, places)
        add(guide.label, x, y, *(("dashed", guide.colour) if guide.to is None else ("dotted", "good")))
    if (mark := chart.cutoff) and left <= mark.x <= right:
        add(tr("Cut-off"), [mark.x] * 2, [bottom, top], "line", "cutoff")
    _scale(drawn.x_axis, chart.x, x_range, say(chart.x.title), grid=False)
    _scale(drawn.y_axis, chart.y, y_range, say(chart.y.title), grid=True)
    drawn.x_axis.axPos = "b"
    drawn.x_axis.crosses = drawn.y_axis.crosses = "min"
    return drawn, named


def _on_categories(chart: Chart, data: ChartData) -> tuple[ExcelChart, list[bool]]:
    say = data.sheet.book.say
    sideways = bool(chart.y.categories)
    names, values = (chart.y, chart.x) if sideways else (chart.x, chart.y)
    lying = lies_down(chart)
    bars, lines = BarChart(barDir="bar" if lying else "col", gapWidth=45, varyColors=False), LineChart(varyColors=False)
    labels = [shortened(say(name), 36 if lying else 24) for name in names.categories]
    categories = AxDataSource(strRef=StrRef(data.add(names.title, labels)))
    count = len(names.categories)

    def add(name: Words, heights: NDArray[np.float64], kind: str, colour: str) -> ExcelSeries:
        series = ExcelSeries(cat=categories, val=NumDataSource(data.numbers(name or values.title, heights)))
        (bars if kind == "bars" else lines).series.append(styled(series, say(name), kind, LIGHT.colour(colour)))
        return series

    for series in chart.series:
        places = np.rint(np.asarray(series.y if sideways else series.x, float))
        heights = _spread(_drawable(series.x if sideways else series.y, values), places, count)
        if series.low is not None and series.high is not None:
            series = replace(series, low=_spread(series.low, places, count), high=_spread(series.high, places, count))
        add(series.name, heights, series.kind, series.colour).errBars = _whiskers(series, heights, data)
    for guide in chart.guides:
        if (guide.axis == "x") == sideways and guide.to is None and not lying:
            add(guide.label, np.full(count, float(guide.at)), "dashed", guide.colour)
    drawn = bars if bars.series else lines
    if bars.series and lines.series:
        bars += lines
    names_axis = drawn.x_axis = TextAxis(axId=10, crossAx=100, lblOffset=100)
    dress_axis(names_axis, say(names.title), "General", grid=False)
    _scale(drawn.y_axis, values, axis_range(chart, "x" if sideways else "y"), say(values.title), grid=True)
    if lying:
        names_axis.scaling.orientation, names_axis.tickLblSkip, drawn.y_axis.tickLblPos = "maxMin", 1, "nextTo"
        drawn.y_axis.crosses, drawn.y_axis.axPos = "max", "b"
    else:
        names_axis.axPos = "b"
    return drawn, [series.tx is not None for series in (*bars.series, *lines.series)]


def _spread(values: ArrayLike, places: NDArray[np.float64], count: int) -> NDArray[np.float64]:
    """A value for each category."""
    spread, known = np.full(count, math.nan), (places >= 0) & (places < count)
    spread[places[known].astype(int)] = np.asarray(values, float)[known]
    return spread


def _drawable(values: ArrayLike, axis: Axis) -> NDArray[np.float64]:
    """Excel complains of a zero on a log axis each time that the file is opened."""
    array = np.asarray(values, float)
    return np.where(array > 0, array, math.nan) if axis.log else array


def _whiskers(series: Series, heights: NDArray[np.float64], data: ChartData) -> ErrorBars | None:
    if series.low is None or series.high is None:
        return None
    with np.errstate(invalid="ignore"):
        below, above = heights - np.asarray(series.low), np.asarray(series.high) - heights
    return ErrorBars(
        errDir=None if series.kind == "bars" else "y",
        errBarType="both",
        errValType="cust",
        noEndCap=True,
        minus=NumDataSource(data.numbers(tr("Interval below"), below)),
        plus=NumDataSource(data.numbers(tr("Interval above"), above)),
        spPr=paint("hair", LIGHT.colour({"bars": "ink", "points": series.colour}.get(series.kind, "guide"))),
    )


def _thinned(series: Series, x_range: Range, y_range: Range, log: bool) -> Series:
    """Points evenly spaced along the visible part of a curve, with its ends, its extremes and its gaps."""
    x, y = np.asarray(series.x, float), np.asarray(series.y, float)
    if x.size <= _MOST_POINTS or series.kind in ("points", "trend"):
        return series
    known = np.isfinite(x) & np.isfinite(y)
    across = np.clip(np.nan_to_num(x), *x_range)
    across = np.log(across) / math.log(x_range[1] / x_range[0]) if log else across / (x_range[1] - x_range[0])
    up = np.clip(np.nan_to_num(y), *y_range) / (y_range[1] - y_range[0])
    length = np.cumsum(np.r_[0, np.hypot(np.diff(across), np.diff(up)) * (known[1:] & known[:-1])])
    edges = np.flatnonzero(np.diff(known))
    extremes = [np.where(known, y, math.inf).argmin(), np.where(known, y, -math.inf).argmax()]
    even = np.searchsorted(length, np.linspace(0, length[-1], _MOST_POINTS)).clip(max=x.size - 1)
    kept = np.unique(np.r_[even, edges, edges + 1, extremes, x.size - 1])
    low, high = (None if bounds is None else np.asarray(bounds)[kept] for bounds in (series.low, series.high))
    return replace(series, x=x[kept], y=y[kept], low=low, high=high)


def _scale(target: NumericAxis | TextAxis, axis: Axis, shown: Range, title: str, grid: bool) -> None:
    low, high = shown
    step = tick_step(low, high, whole=axis.format == "count")
    if axis.log:
        low = step = 10.0 ** math.floor(math.log10(low))
        target.scaling.logBase = 10
    elif isinstance(target, NumericAxis):
        # Excel counts its ticks from the minimum, so that has to be round.
        low, target.majorUnit = math.floor(low / step + 1e-9) * step, step
    target.scaling.min, target.scaling.max = low, high
    percent = axis.format in ("share", "percent", "rate")
    decimals = min(len(f"{step * (100 if percent else 1):.12f}".rstrip("0").partition(".")[2]), 12)
    dress_axis(target, title, f"#,##0{'.' if decimals else ''}{'0' * decimals}{'%' if percent else ''}", grid)
