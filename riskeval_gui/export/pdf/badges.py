"""A status as a pill with its shape and its words."""

from dataclasses import dataclass

from riskeval_gui.document.blocks import Badge, Status
from riskeval_gui.document.palette import LIGHT
from riskeval_gui.export.pdf.pen import Pen
from riskeval_gui.export.pdf.text import Line, Style, one_line
from riskeval_gui.formats import Language
from riskeval_gui.i18n import say

SHAPE_EMS = 2.3
"""What the shape and the padding add to the width of the words."""


@dataclass(frozen=True)
class Pill:
    status: Status
    words: Line

    @property
    def width(self) -> float:
        return self.words.width + SHAPE_EMS * self.words.style.size

    def draw(self, pen: Pen, x: float, middle: float) -> None:
        size = self.words.style.size
        ink, ground = LIGHT.lights[self.status]
        pen.rounded((x, middle - size * 0.8, self.width, size * 1.6), size * 0.8, ground)
        pen.text(self.words, x + size * 1.6, middle)
        x, y, r = x + size * 0.95, middle, size * 0.31
        match self.status:
            case Status.PASS:
                pen.circle(x, y, r, ink)
            case Status.GREY:
                pen.circle(x, y, r * 0.9, edge=ink, pen=0.6)
            case Status.RED:
                pen.rectangle(x - r, y - r, 2 * r, 2 * r, ink)
            case Status.AMBER:
                pen.polygon((x, y - r * 1.1, x + r * 1.2, y + r, x - r * 1.2, y + r), ink)
            case Status.NOTE:
                pen.polygon((x, y - r * 1.2, x + r * 1.2, y, x, y + r * 1.2, x - r * 1.2, y), ink)


def pill(badge: Badge, size: float, language: Language) -> Pill:
    style = Style(size, LIGHT.lights[badge.status][0], bold=True)
    return Pill(badge.status, one_line(say(badge.label, language), style))
