"""What lies inside a chart's axes: guides, series, intervals and the cut-off."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from riskeval_gui.document.chart import Chart, Guide, Series
from riskeval_gui.document.palette import LIGHT
from riskeval_gui.document.ticks import Range
from riskeval_gui.export.pdf.pen import Pen, tint

Floats = NDArray[np.float64]
STROKES = {"line": (1.4, ""), "trend": (1.3, ""), "dashed": (0.7, "3 2"), "dotted": (1.0, "1 1.5")}
"""The width and the dashes of each kind of line."""


@dataclass(frozen=True)
class Scale:
    """Maps data values to points on the page."""

    shown: Range
    log: bool
    start: float
    end: float

    def __call__(self, values: ArrayLike) -> Floats:
        at, (low, high) = np.asarray(values, float), self.shown
        if self.log:
            at, low, high = np.log10(np.maximum(at, 1e-300)), math.log10(low), math.log10(high)
        # What lies far outside is clipped anyway, and viewers choke on huge coordinates.
        return np.asarray(self.start + np.clip((at - low) / (high - low), -50, 50) * (self.end - self.start))

    def holds(self, points: Floats) -> NDArray[np.bool_]:
        return np.abs(points - (self.start + self.end) / 2) <= abs(self.end - self.start) / 2 + 0.01


def shade(guide: Guide) -> str:
    """The fill of a shaded range: a role made for that is pale already."""
    colour = LIGHT.colour(guide.colour)
    return colour if min(bytes.fromhex(colour[1:])) > 200 else tint(colour, 0.16)


@dataclass(frozen=True)
class Plot:
    chart: Chart
    x: Scale
    y: Scale

    @property
    def area(self) -> tuple[float, float, float, float]:
        return self.x.start, min(self.y.start, self.y.end), self.x.end - self.x.start, abs(self.y.end - self.y.start)

    def draw_ranges(self, pen: Pen) -> None:
        left, top, width, height = self.area
        with pen.clipped(*self.area):
            for guide in self.chart.guides:
                if guide.to is None:
                    continue
                places = (self.x if guide.axis == "x" else self.y)([guide.at, guide.to])
                start, end = float(places.min()), float(places.max())
                if not math.isnan(start + end):
                    size = max(end - start, 1)
                    area = (start, top, size, height) if guide.axis == "x" else (left, start, width, size)
                    pen.rectangle(*area, shade(guide))

    def draw(self, pen: Pen) -> None:
        left, top, width, height = self.area
        # The first series matters most, so it is drawn last; but a line must not go under bars.
        stacked = sorted(self.chart.series, key=lambda series: series.kind == "bars")[::-1]
        with pen.clipped(left - 0.7, top - 0.7, width + 1.4, height + 1.4):
            for series in stacked:
                if series.kind == "bars":
                    for x0, y0, x1, y1 in self._bars(series).tolist():
                        pen.rectangle(x0, y0, x1 - x0, y1 - y0, tint(LIGHT.colour(series.colour), 0.85))
                self._draw_interval(pen, series)
            for guide, ends in self._limits():
                pen.stroke(ends, LIGHT.colour(guide.colour), *STROKES["dashed"])
            for series in stacked:
                for stretch in _stretches(self._points(series)) if series.kind in STROKES else ():
                    if len(stretch) > 1:
                        pen.stroke(stretch.ravel().tolist(), LIGHT.colour(series.colour), *STROKES[series.kind])
        for series in stacked:
            if series.kind in ("points", "trend"):
                self._draw_markers(pen, series)
        self._draw_cutoff(pen)

    def inked(self) -> Floats:
        """Points along everything drawn, close enough together to tell whether a legend would hide any of it."""
        paths = [np.reshape(ends, (2, 2)) for _, ends in self._limits()]
        for series in self.chart.series:
            points = self._points(series)
            paths += _stretches(points) if series.kind in STROKES else []
            bounds = self._bounds(series)
            if bounds and series.kind in STROKES:
                paths += [*_stretches(bounds[0]), *_stretches(bounds[1])]
            elif bounds or series.kind == "points":
                paths += list(np.stack(bounds or (points, points), axis=1))
            if series.kind == "bars":
                paths += list(self._bars(series)[:, [0, 1, 0, 3, 2, 3, 2, 1, 0, 1]].reshape(-1, 5, 2))
        if self.chart.cutoff:
            paths.append(np.array([[self.x(self.chart.cutoff.x), end] for end in (self.y.start, self.y.end)]))
        return _along([path for path in paths if np.isfinite(path).all()])

    def _limits(self) -> Iterator[tuple[Guide, tuple[float, float, float, float]]]:
        for guide in self.chart.guides:
            if guide.to is None and math.isfinite(guide.at):
                if guide.axis == "x":
                    yield guide, (at := float(self.x(guide.at)), self.y.start, at, self.y.end)
                else:
                    yield guide, (self.x.start, at := float(self.y(guide.at)), self.x.end, at)

    def _lane(self, series: Series) -> tuple[float, float]:
        """How far the series stands from the middle of each category, and how wide it is, in data units."""
        alike = [other for other in self.chart.series if other.kind == series.kind]
        if series.kind == "points" and (self.chart.x.categories or self.chart.y.categories):
            # Points step aside only if they share a category, as the scores of one segment do.
            points = np.vstack([np.column_stack([other.x, other.y]) for other in alike])
            places = points[np.isfinite(points).all(axis=1), 1 if self.chart.y.categories else 0]
            width = 0.6 / len(alike) if np.unique(places).size < places.size else 0
        elif series.kind == "bars":
            steps = np.diff(np.unique(series.x))
            pitch = 1 if self.chart.x.categories or self.chart.y.categories or not steps.size else np.nanmin(steps)
            width = 0.72 * float(pitch) / len(alike)
        else:
            return 0, 0
        return (alike.index(series) - (len(alike) - 1) / 2) * width, width

    def _points(self, series: Series, values: ArrayLike | None = None, aside: float = 0) -> Floats:
        """The series on the page, or other values at its positions."""
        x, y, shift = np.asarray(series.x, float), np.asarray(series.y, float), self._lane(series)[0] + aside
        if self.chart.y.categories:
            return np.column_stack([self.x(x if values is None else values), self.y(y + shift)])
        return np.column_stack([self.x(x + shift), self.y(y if values is None else values)])

    def _bounds(self, series: Series) -> tuple[Floats, Floats] | None:
        if series.low is None or series.high is None:
            return None
        return self._points(series, series.low), self._points(series, series.high)

    def _bars(self, series: Series) -> Floats:
        half = self._lane(series)[1] * 0.47
        corners = np.hstack([self._points(series, np.zeros(len(series.x)), -half), self._points(series, aside=half)])
        return corners[np.isfinite(corners).all(axis=1)]

    def _draw_interval(self, pen: Pen, series: Series) -> None:
        if not (bounds := self._bounds(series)):
            return
        colour = LIGHT.colour(series.colour)
        for stretch in _stretches(np.hstack(bounds)):
            if series.kind in STROKES and len(stretch) > 1:
                with pen.translucent(0.14):
                    pen.polygon(np.vstack([stretch[:, :2], stretch[::-1, 2:]]).ravel().tolist(), colour)
                continue
            for ends in stretch.tolist():
                pen.stroke(ends, LIGHT.ink if series.kind == "bars" else colour, 0.6 if series.kind == "bars" else 0.9)

    def _draw_markers(self, pen: Pen, series: Series) -> None:
        points, colour = self._points(series), LIGHT.colour(series.colour)
        # A log axis has no zero. Such a point stands hollow on the edge instead of vanishing.
        zero = np.zeros(len(points), bool)
        for column, (scale, values) in enumerate(((self.x, series.x), (self.y, series.y))):
            if scale.log:
                off = np.asarray(values, float) <= 0
                points[off, column], zero = scale.start, zero | off
        shown = self.x.holds(points[:, 0]) & self.y.holds(points[:, 1])
        if series.kind == "trend" and shown.sum() * 5 > self.area[2]:
            gaps = np.pad(~shown, 1, constant_values=True)
            shown &= gaps[:-2] & gaps[2:]
        for (x, y), hollow in zip(points[shown].tolist(), zero[shown].tolist(), strict=True):
            radius = 2.3 if series.kind == "points" else 1.7
            pen.circle(x, y, radius, LIGHT.paper if hollow else colour, colour if hollow else "")

    def _draw_cutoff(self, pen: Pen) -> None:
        mark = self.chart.cutoff
        if mark and self.x.holds(at := self.x(mark.x)):
            pen.stroke((float(at), self.y.start, float(at), self.y.end), LIGHT.cutoff, 1.1)
            rings = self.y(mark.ys)
            for y in rings[self.y.holds(rings)].tolist():
                pen.circle(float(at), y, 3.3, LIGHT.paper, LIGHT.cutoff, 1.5)


def _stretches(points: Floats) -> list[Floats]:
    """The runs of rows between gaps."""
    known = np.isfinite(points).all(axis=1)
    pieces = [points] if known.all() else np.split(points, np.flatnonzero(np.diff(known)) + 1)
    return [piece for piece in pieces if len(piece) and np.isfinite(piece[0]).all()]


def _along(paths: list[Floats]) -> Floats:
    """Points at most four apart along each path."""
    if not paths:
        return np.empty((0, 2))
    starts, ends = (
        np.vstack([*(p[:-1] for p in paths), paths[0][:1]]),
        np.vstack([*(p[1:] for p in paths), paths[0][:1]]),
    )
    steps = np.minimum(np.abs(ends - starts).max(axis=1) // 4 + 1, 400).astype(int)
    segment = np.repeat(np.arange(len(steps)), steps)
    share = (np.arange(len(segment)) - np.repeat(np.cumsum(steps) - steps, steps)) / steps[segment]
    return np.vstack([starts[segment] + (ends - starts)[segment] * share[:, None], ends])
