"""The range that an axis shows and where its ticks fall, so that a chart looks alike wherever it is drawn."""

import math
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from riskeval_gui import formats
from riskeval_gui.document.chart import Axis, Chart
from riskeval_gui.formats import Language
from riskeval_gui.i18n import say

Range = tuple[float, float]


def axis_range(chart: Chart, which: Literal["x", "y"]) -> Range:
    """The stated bounds, else round ones that hold the data, intervals, guides and cut-off. Never empty.

    The bounds are data values on a log axis too.
    """
    axis = chart.x if which == "x" else chart.y
    if axis.categories:
        return -0.5, len(axis.categories) - 0.5
    values = _values(chart, which)
    values = values[np.isfinite(values) & (values > 0 if axis.log else True)]
    least, most = (float(values.min()), float(values.max())) if values.size else (0.1 if axis.log else 0.0, 1.0)
    low, high = (
        None if bound is None or not math.isfinite(bound) or (axis.log and bound <= 0) else float(bound)
        for bound in (axis.low, axis.high)
    )
    if low is not None and high is not None and low < high:
        return low, high
    if low is not None and (high is not None or most <= low):
        least, most, high = low, low, None
    elif high is not None and least >= high:
        least, most = high, high
    fitted = (_round_log if axis.log else _round)(least if low is None else low, most if high is None else high)
    if high is not None and fitted[0] >= high:
        return high - 1, high
    return fitted[0] if low is None else low, fitted[1] if high is None else high


def ticks(axis: Axis, low: float, high: float, language: Language, most: int = 6) -> list[tuple[float, str]]:
    """At most `most` labelled positions between two data values. Categories are thinned evenly."""
    if axis.categories:
        shown = range(max(math.ceil(low), 0), min(math.floor(high) + 1, len(axis.categories)))
        return [(at, say(axis.categories[at], language)) for at in shown[:: max(math.ceil(len(shown) / most), 1)]]
    places = _log_places(low, high, most) if axis.log and low > 0 else []
    if len(places) < 2:
        step = tick_step(low, high, most, whole=axis.format == "count")
        places = [step * n for n in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]
    labels = [formats.write_tick(place, axis.format, language) for place in places]
    if len(set(labels)) < len(labels):
        labels = [f"{place:,.12g}" for place in places]
    return list(zip(places, labels if axis.log else _aligned(labels), strict=True))


def tick_step(low: float, high: float, most: int = 6, whole: bool = False) -> float:
    """The smallest round step that gives at most `most` ticks. A whole of 0 to 1 is cut in quarters."""
    if (low, high) == (0, 1) and 5 <= most < 11 and not whole:
        return 0.25
    rough = (high - low or 1) / max(most - 1, 1)
    size = 10.0 ** math.floor(math.log10(rough))
    step = next(size * factor for factor in (1, 2, 5, 10) if size * factor >= rough * (1 - 1e-9))
    return max(step, 1) if whole else step


def _aligned(labels: list[str]) -> list[str]:
    """0.60 beside 0.65, not 0.6."""
    decimals = max((len(label.partition(".")[2]) for label in labels), default=0)
    if not all(label.lstrip("-").replace(".", "").isdigit() for label in labels):
        return labels
    return [f"{float(label):.{decimals}f}" for label in labels]


def _values(chart: Chart, which: Literal["x", "y"]) -> NDArray[np.float64]:
    """Everything that the axis has to hold. Intervals and bars run along the axis that has no categories."""
    carries_values = (which == "x") == bool(chart.y.categories)
    marks = [at for guide in chart.guides if guide.axis == which for at in (guide.at, guide.to) if at is not None]
    if chart.cutoff:
        marks += [chart.cutoff.x] if which == "x" else list(chart.cutoff.ys)
    parts = []
    for series in chart.series:
        x = np.asarray(series.x, float)
        columns = [x if which == "x" else series.y]
        if carries_values:
            columns += [bounds for bounds in (series.low, series.high) if bounds is not None]
            marks += [0.0] if series.kind == "bars" else []
        outside = np.zeros(x.size, bool)
        if which == "y" and chart.x.low is not None and chart.x.high is not None:
            outside = (x < chart.x.low) | (x > chart.x.high)
        parts += [np.asarray(column, float)[~outside] for column in columns]
    return np.concatenate([np.asarray(marks, float), *parts])


def _round(low: float, high: float) -> Range:
    if high - low <= 1e-12 * max(abs(low), abs(high), 1e-200):
        low, high = (low - abs(low) / 10, high + abs(high) / 10) if low else (0, 1)
    # Rounding widens the range, which may then need a longer step; the second pass ends it on a tick of that one.
    shown = low, high
    for _ in range(2):
        step = tick_step(*shown)
        shown = math.floor(low / step + 1e-9) * step, math.ceil(high / step - 1e-9) * step
    return shown


def _round_log(low: float, high: float) -> Range:
    if high <= low:
        low, high = low / 2, high * 2
    stops = _stops(low, high, (1, 2, 5))
    return max(stop for stop in stops if stop <= low), min(stop for stop in stops if stop >= high)


def _log_places(low: float, high: float, most: int) -> list[float]:
    for factors in ((1, 2, 5), (1, 3), (1,)):
        places = [stop for stop in _stops(low, high, factors) if low * (1 - 1e-9) <= stop <= high * (1 + 1e-9)]
        if len(places) <= most + 1:
            return places
    return places[:: math.ceil(len(places) / most)]


def _stops(low: float, high: float, factors: tuple[int, ...]) -> list[float]:
    powers = range(math.floor(math.log10(low)) - 1, math.ceil(math.log10(high)) + 2)
    return [float(f"{factor}e{power}") for power in powers for factor in factors]
