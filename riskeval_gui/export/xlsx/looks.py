"""How cells look."""

from functools import cache
from typing import Literal, NamedTuple

from openpyxl.cell import Cell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side

from riskeval_gui import formats
from riskeval_gui.document.blocks import STATUS_SHAPES, Badge
from riskeval_gui.document.palette import LIGHT
from riskeval_gui.formats import Language
from riskeval_gui.i18n import say

# The properties that are used, in the order of Microsoft's schema. openpyxl has an order of its own.
Font.__elements__ = ("b", "u", "sz", "color", "name", "family", "scheme")


class Look(NamedTuple):
    size: float = 10
    bold: bool = False
    colour: str = LIGHT.ink
    fill: str = ""
    align: Literal["left", "right"] = "left"
    vertical: Literal["center", "top"] = "center"
    indent: int = 0
    wrap: bool = False
    format: str = "General"
    rule: str = ""
    """The colour of a line under the cell."""
    underline: bool = False
    literal: bool = False
    """Excel keeps the cell as text even when someone edits it."""

    def apply(self, cell: Cell) -> None:
        underline: Literal["single"] | None = "single" if self.underline else None
        cell.font = Font("Calibri", self.size, self.bold, color=argb(self.colour), underline=underline, family=2)
        cell.alignment = Alignment(self.align, self.vertical, wrap_text=self.wrap, indent=self.indent)
        cell.number_format = self.format
        cell.quotePrefix = self.literal
        if self.fill:
            cell.fill = PatternFill("solid", argb(self.fill))
        if self.rule:
            cell.border = Border(bottom=Side("thin", argb(self.rule)))


def argb(colour: str) -> str:
    return f"FF{colour[1:].upper()}"


TITLE = Look(16, bold=True)
HEADING = Look(12, bold=True)
CAPTION = Look(10.5, bold=True)
BODY = Look(10.5)
NOTE = Look(9, colour=LIGHT.muted)
LINK = Look(colour=LIGHT.primary, underline=True)
CELL = Look(rule=LIGHT.border)
NUMBER = CELL._replace(align="right")
HEADER = Look(bold=True, colour=LIGHT.paper, fill=LIGHT.ink, wrap=True)
INPUT = Look(bold=True, colour=LIGHT.primary, fill="#fff8dc", align="right", rule=LIGHT.cutoff)


def number_format(value: float | None, name: str) -> str:
    """The Excel format that shows the value as the PDF and the window write it."""
    if value is None or name not in ("share", "percent", "rate", "number", "money", "compact"):
        return formats.FORMATS[name].excel
    # These formats take more decimals for small values, so that a fraud rate does not read as 0.0%.
    written = formats.FORMATS[name].write(value)
    decimals = min(len(written.rstrip("%").partition(".")[2]), 30)
    return f"#,##0{'.' if decimals else ''}{'0' * decimals}{'%' if written.endswith('%') else ''}"


@cache
def formatted(look: Look, excel_format: str) -> Look:
    return look._replace(format=excel_format)


def badge_words(badge: Badge, language: Language) -> str:
    return f"{STATUS_SHAPES[badge.status]} {say(badge.label, language)}"


def lit(look: Look, badge: Badge) -> Look:
    ink, ground = LIGHT.lights[badge.status]
    return look._replace(bold=True, colour=ink, fill=ground)
