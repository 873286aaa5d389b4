"""A chart's legend. It takes a free corner of the plot, or else goes under it, so that it hides nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

from riskeval_gui.document.chart import Chart, Guide, Series
from riskeval_gui.document.palette import LIGHT
from riskeval_gui.export.pdf.pen import Pen, tint
from riskeval_gui.export.pdf.plot import STROKES, Plot, shade
from riskeval_gui.export.pdf.text import Line, Style, one_line
from riskeval_gui.formats import Language
from riskeval_gui.i18n import say

_STYLE = Style(7, LIGHT.muted)
_ROW, _KEY, _INSET = 10.0, 15.0, 5.0
_CORNERS = ("lower right", "upper right", "upper left", "lower left")


@dataclass(frozen=True)
class Legend:
    entries: Sequence[tuple[float, float, Series | Guide, Line]] = ()
    """Each with its offset from the left of the chart and from the top of the legend."""
    top: float | None = None
    """Below the top of the plot; `None` if the legend is under the chart."""

    @property
    def height_below(self) -> float:
        return self.entries[-1][1] + _ROW + 2 if self.entries and self.top is None else 0

    def draw(self, pen: Pen, left: float, top: float) -> None:
        if self.top is not None:
            width = _KEY + max(line.width for *_, line in self.entries)
            with pen.translucent(0.85):
                pen.rectangle(left + self.entries[0][0] - 2, top, width + 4, len(self.entries) * _ROW, LIGHT.paper)
        for x, y, subject, line in self.entries:
            _key(pen, subject, left + x, top + y + _ROW / 2)
            pen.text(line, left + x + _KEY, top + y + _ROW / 2)


def legend(plot: Plot, language: Language) -> Legend:
    left, top, width, height = plot.area
    named = [(subject, one_line(name, _STYLE, width - _KEY)) for name, subject in _names(plot.chart, language).items()]
    if not named:
        return Legend()
    wide, tall = _KEY + max(line.width for _, line in named), len(named) * _ROW
    if wide < width * 0.66 and tall < height * 0.6:
        x, y = plot.inked().T
        for corner in dict.fromkeys((plot.chart.legend, *_CORNERS)):
            x0 = left + (_INSET + 2 if "left" in corner else width - wide - _INSET)
            y0 = top + (_INSET if "upper" in corner else height - tall - _INSET)
            if not ((x > x0 - 5) & (x < x0 + wide + 5) & (y > y0 - 3) & (y < y0 + tall + 3)).any():
                return Legend([(x0, place * _ROW, *entry) for place, entry in enumerate(named)], y0 - top)
    entries = []
    across, down = left, 0.0
    for subject, line in named:
        if across + _KEY + line.width > left + width + 0.01:
            across, down = left, down + _ROW
        entries.append((across, down, subject, line))
        across += _KEY + line.width + 10
    return Legend(entries)


def _names(chart: Chart, language: Language) -> dict[str, Series | Guide]:
    subjects: list[Series | Guide] = [*chart.series, *chart.guides]
    names: dict[str, Series | Guide] = {}
    for subject in subjects:
        if name := say(subject.name if isinstance(subject, Series) else subject.label, language):
            names.setdefault(name, subject)
    # A legend that only repeats the chart's name says nothing.
    return {} if list(names) == [say(chart.name, language)] else names


def _key(pen: Pen, subject: Series | Guide, x: float, y: float) -> None:
    colour = LIGHT.colour(subject.colour)
    kind = subject.kind if isinstance(subject, Series) else "dashed"
    if isinstance(subject, Guide) and subject.to is not None:
        pen.rectangle(x, y - 3, 11, 6, shade(subject))
    elif kind in STROKES:
        pen.stroke((x, y, x + 11, y), colour, *STROKES[kind])
    if kind == "bars":
        pen.rectangle(x + 3, y - 3, 8, 6, tint(colour, 0.85))
    elif kind in ("points", "trend"):
        pen.circle(x + 5.5, y, 2, colour)
