"""Drawing on a reportlab canvas, in points from the top left.

Text and paths go in as PDF operators: the canvas's own calls format every number in Python, and would make a
full review several times slower.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache

from PIL.Image import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from riskeval_gui.export.pdf.fonts import spans
from riskeval_gui.export.pdf.text import Line

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_BEZIER = 0.4477
"""How far from a rounded corner its control points lie, as a share of the radius."""


@cache
def _rgb(colour: str) -> str:
    return " ".join(f"{channel / 255:.3f}" for channel in bytes.fromhex(colour[1:]))


def tint(colour: str, strength: float) -> str:
    """The colour as it looks on white at that opacity."""
    return "#" + bytes(round(255 - (255 - channel) * strength) for channel in bytes.fromhex(colour[1:])).hex()


class Pen:
    def __init__(self, canvas: Canvas, pages: Mapping[str, int]) -> None:
        self.canvas = canvas
        self.pages = pages
        """The page of each section and heading."""
        self._put = canvas.addLiteral
        self._encoded: dict[tuple[str, bool, float], str] = {}

    @contextmanager
    def placed(self, left: float, top: float, scale: float = 1) -> Iterator[None]:
        """Sets the origin to a point given in the PDF's own coordinates, and makes y run downwards."""
        self.canvas.saveState()
        self.canvas.transform(scale, 0, 0, -scale, left, top)
        self._put("1 j")
        yield
        self.canvas.restoreState()

    @contextmanager
    def clipped(self, x: float, y: float, width: float, height: float) -> Iterator[None]:
        self._put(f"q {x:.2f} {y:.2f} {width:.2f} {height:.2f} re W n")
        yield
        self._put("Q")

    @contextmanager
    def translucent(self, opacity: float) -> Iterator[None]:
        self.canvas.saveState()
        self.canvas.setFillAlpha(opacity)
        yield
        self.canvas.restoreState()

    def text(self, line: Line, x: float, middle: float, align: float = LEFT, angle: float = 0) -> None:
        """Sets a line whose figures are centred on the height `middle`, turned anticlockwise by degrees."""
        size, back = line.style.size, line.width * align
        if angle:
            cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
            x, y = x - back * cos + size * 0.36 * sin, middle + back * sin + size * 0.36 * cos
            place = f"{cos:.4f} {-sin:.4f} {-sin:.4f} {-cos:.4f} {x:.2f} {y:.2f}"
        else:
            place = f"1 0 0 -1 {x - back:.2f} {middle + size * 0.36:.2f}"
        shown = " ".join([f"{_rgb(colour)} rg {self._encode(text, bold, size)}" for text, bold, colour in line.runs])
        self._put(f"BT {place} Tm {shown} ET")

    def lines(self, lines: Sequence[Line], x: float, top: float, align: float = LEFT) -> None:
        for line in lines:
            leading = line.style.leading
            self.text(line, x, top + leading / 2, align)
            top += leading

    def stroke(self, points: Sequence[float], colour: str, width: float = 0.5, dash: str = "") -> None:
        """A line through x, y, x, y and so on."""
        self._put(f"{_rgb(colour)} RG {width} w [{dash}] 0 d {_path(points)} S")

    def polygon(self, points: Sequence[float], fill: str) -> None:
        self._put(f"{_rgb(fill)} rg {_path(points)} f")

    def rectangle(self, x: float, y: float, width: float, height: float, fill: str) -> None:
        self._put(f"{_rgb(fill)} rg {x:.2f} {y:.2f} {width:.2f} {height:.2f} re f")

    def rounded(
        self, area: tuple[float, float, float, float], radius: float, fill: str = "", edge: str = "", pen: float = 0.7
    ) -> None:
        """A rectangle of x, y, width and height, with round corners."""
        x, y, right, bottom = area[0], area[1], area[0] + area[2], area[1] + area[3]
        r, k = radius, radius * _BEZIER
        # fmt: off
        corners = (
            x + r, y,
            right - r, y, right - k, y, right, y + k, right, y + r,
            right, bottom - r, right, bottom - k, right - k, bottom, right - r, bottom,
            x + r, bottom, x + k, bottom, x, bottom - k, x, bottom - r,
            x, y + r, x, y + k, x + k, y, x + r, y,
        )
        # fmt: on
        path = ("%.2f %.2f m " + "%.2f %.2f l %.2f %.2f %.2f %.2f %.2f %.2f c " * 4) % corners
        filling = f"{_rgb(fill)} rg " if fill else ""
        edging = f"{_rgb(edge)} RG {pen} w [] 0 d " if edge else ""
        self._put(f"{filling}{edging}{path}{'b' if fill and edge else 'f' if fill else 's'}")

    def circle(self, x: float, y: float, radius: float, fill: str = "", edge: str = "", pen: float = 0.7) -> None:
        self.rounded((x - radius, y - radius, 2 * radius, 2 * radius), radius, fill, edge, pen)

    def image(self, picture: Image, x: float, y: float, width: float, height: float) -> None:
        self._put(f"q 1 0 0 -1 {x:.2f} {y + height:.2f} cm")
        self.canvas.drawImage(ImageReader(picture), 0, 0, width, height, mask="auto")
        self._put("Q")

    def link(self, anchor: str, x: float, y: float, width: float, height: float) -> None:
        if anchor in self.pages:
            self.canvas.linkRect("", anchor, (x, y + height, x + width, y), relative=1)

    def _encode(self, text: str, bold: bool, size: float) -> str:
        key = text, bold, size
        if key not in self._encoded:
            # A font numbers its glyphs per document, and the canvas has no public name for its document.
            document = self.canvas._doc  # type: ignore[attr-defined]
            self._encoded[key] = " ".join(
                f"{font.getSubsetInternalName(subset, document)} {size} Tf <{glyphs.hex()}> Tj"
                for font, span in spans(text, bold)
                for subset, glyphs in font.splitString(span, document)
            )
        return self._encoded[key]


def _path(points: Sequence[float]) -> str:
    return ("%.2f %.2f m" + " %.2f %.2f l" * (len(points) // 2 - 1)) % tuple(points)
