"""Where a chart's values fall on the screen."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF

from riskeval_gui.document.chart import Axis, Chart
from riskeval_gui.document.ticks import axis_range

MOST_ZOOM = 500


@dataclass(frozen=True)
class Scale:
    """One axis: the values at its two ends, and the pixels that they fall on."""

    low: float
    high: float
    log: bool
    start: float = 0.0
    end: float = 1.0

    def share(self, values: Any) -> Any:
        """How far along the axis a value, or each of many, lies."""
        if self.log:
            return (np.log(np.maximum(values, self.low * 1e-3)) - math.log(self.low)) / math.log(self.high / self.low)
        return (values - self.low) / (self.high - self.low)

    def pixel(self, values: Any) -> Any:
        return self.start + self.share(values) * (self.end - self.start)

    def at_share(self, share: float) -> float:
        return float(
            self.low * (self.high / self.low) ** share if self.log else self.low + share * (self.high - self.low)
        )

    def value(self, pixel: float) -> float:
        return self.at_share((pixel - self.start) / (self.end - self.start))

    def part(self, first: float, last: float) -> "Scale":
        return replace(self, low=self.at_share(first), high=self.at_share(last))


@dataclass(frozen=True)
class Span:
    """The shares of an axis that a zoom shows."""

    first: float = 0.0
    last: float = 1.0

    def narrowed(self, first: float, last: float) -> "Span":
        """To these shares of itself, but never beyond the whole axis."""
        width = self.last - self.first
        size = min(max(abs(last - first) * width, 1 / MOST_ZOOM), 1.0)
        start = min(max(self.first + (first + last) / 2 * width - size / 2, 0.0), 1 - size)
        return Span(start, start + size)

    def scaled(self, factor: float, about: float) -> "Span":
        return self.narrowed(about * (1 - factor), about + (1 - about) * factor)


@dataclass(frozen=True)
class Frame:
    x: Scale
    y: Scale
    legend: QRectF = field(default_factory=QRectF)

    @property
    def area(self) -> QRectF:
        top, bottom = sorted((self.y.start, self.y.end))
        return QRectF(self.x.start, top, self.x.end - self.x.start, bottom - top)


def whole(chart: Chart) -> Frame:
    def scale(axis: Axis, bounds: tuple[float, float]) -> Scale:
        low, high = bounds
        return Scale(low, high, axis.log and low > 0)

    return Frame(scale(chart.x, axis_range(chart, "x")), scale(chart.y, axis_range(chart, "y")))


def looks_alike(one: Chart, other: Chart) -> bool:
    """Whether the two differ in nothing but where the cut-off stands."""

    def outline(chart: Chart) -> object:
        series = [(s.name, s.colour, s.kind, s.low is None) for s in chart.series]
        return chart.name, chart.title, chart.x, chart.y, list(chart.guides), chart.legend, series

    return outline(one) == outline(other) and all(
        np.asarray(getattr(first, part)).tobytes() == np.asarray(getattr(second, part)).tobytes()
        for first, second in zip(one.series, other.series, strict=True)
        for part in (("x", "y") if first.low is None else ("x", "y", "low", "high"))
    )
