"""The pieces of a native Excel chart, styled as calmly as those of the window. Equal pieces are shared."""

from functools import cache
from typing import Literal

from openpyxl.chart._chart import ChartBase
from openpyxl.chart.axis import ChartLines, NumericAxis, TextAxis
from openpyxl.chart.data_source import NumFmt
from openpyxl.chart.legend import Legend, LegendEntry
from openpyxl.chart.marker import Marker
from openpyxl.chart.series import Series, SeriesLabel
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.chart.text import RichText, Text
from openpyxl.chart.title import Title
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.text import CharacterProperties, Paragraph, ParagraphProperties, RegularTextRun

from riskeval_gui.document.palette import LIGHT
from riskeval_gui.export.xlsx.text import shortened, storable

EMU_PER_POINT = 12700
_STROKES: dict[str, tuple[float, Literal["solid", "dash", "sysDot"]]] = {
    "line": (1.75, "solid"),
    "trend": (1.75, "solid"),
    "dashed": (1, "dash"),
    "dotted": (1.25, "sysDot"),
    "hair": (0.75, "solid"),
}


@cache
def paint(kind: str, colour: str) -> GraphicalProperties:
    if kind == "bars":
        return GraphicalProperties(solidFill=colour[1:])
    if kind not in _STROKES:
        return GraphicalProperties(ln=LineProperties(noFill=True))
    width, dash = _STROKES[kind]
    return GraphicalProperties(ln=LineProperties(round(width * EMU_PER_POINT), solidFill=colour[1:], prstDash=dash))


@cache
def _marker(kind: str, colour: str) -> Marker:
    if kind not in ("points", "trend", "mark"):
        return Marker("none")
    edge = LineProperties(6000, solidFill=colour[1:])
    return Marker(
        "circle", {"mark": 10, "points": 6, "trend": 4}[kind], GraphicalProperties(solidFill=colour[1:], ln=edge)
    )


def styled(series: Series, name: str, kind: str, colour: str) -> Series:
    series.spPr = paint(kind, colour)
    series.marker, series.smooth, series.invertIfNegative = _marker(kind, colour), False, False
    if name:
        series.tx = SeriesLabel(v=_trimmed(name, 44))
    return series


@cache
def _type(size: float, colour: str, bold: bool = False) -> CharacterProperties:
    return CharacterProperties(sz=round(size * 100), b=bold, solidFill=colour[1:])


@cache
def _small_print() -> RichText:
    return RichText(p=[Paragraph(ParagraphProperties(defRPr=_type(8, LIGHT.muted)), r=[])])


def _trimmed(text: str, most: int) -> str:
    """openpyxl marks outer spaces with an attribute that Excel does not accept in a chart."""
    return " ".join(storable(shortened(text, most)).split())


def _title(*lines: tuple[str, CharacterProperties]) -> Title:
    paragraphs = [Paragraph(r=[RegularTextRun(look, _trimmed(text, 250))]) for text, look in lines if text]
    return Title(Text(rich=RichText(p=paragraphs)), overlay=False)


def dress(chart: ChartBase, lead: str, title: str, named: list[bool]) -> None:
    """Adds the title, the frame and a legend of the series that have names."""
    chart.title = _title((lead, _type(10, LIGHT.ink, True)), (title, _type(9, LIGHT.muted)))
    chart.roundedCorners = False
    chart.graphical_properties = GraphicalProperties(solidFill="FFFFFF", ln=paint("hair", LIGHT.border).ln)
    hidden = [LegendEntry(place, delete=True) for place, shown in enumerate(named) if not shown]
    chart.legend = Legend("b", hidden, overlay=False, txPr=_small_print()) if any(named) else None


def dress_axis(axis: NumericAxis | TextAxis, title: str, number_format: str, grid: bool) -> None:
    axis.delete, axis.tickLblPos, axis.txPr = False, "low", _small_print()
    axis.title = _title((title, _type(9, LIGHT.muted))) if title else None
    axis.numFmt = NumFmt(number_format, sourceLinked=False)
    if isinstance(axis, NumericAxis):
        axis.crossBetween = "between"
    axis.majorGridlines = ChartLines(paint("hair", LIGHT.grid)) if grid else None
    axis.spPr = paint("none" if grid else "hair", LIGHT.guide)
