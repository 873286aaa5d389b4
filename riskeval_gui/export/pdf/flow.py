"""Boxes, and how they fall on pages. Every block becomes boxes that are never split: a line, a row, a chart."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from riskeval_gui.export.pdf.pen import Pen
from riskeval_gui.export.pdf.text import Line, Style, runs, wrap
from riskeval_gui.formats import Language
from riskeval_gui.i18n import Words

GAP = 11.0
"""Between blocks."""


@dataclass(frozen=True)
class Measure:
    """What a block needs to know to set itself."""

    width: float
    language: Language
    printed: frozenset[str]
    """The ids of the sections that a link can reach."""
    plot_height: float = 136

    def lines(self, words: Words, style: Style, width: float | None = None) -> list[Line]:
        return wrap(runs(words, style, self.language), style, self.width if width is None else width)


@dataclass(frozen=True)
class Anchor:
    key: str
    title: str
    level: int


@dataclass
class Box:
    height: float
    draw: Callable[[Pen, float], None] | None = None
    """Called with the box's top."""
    gap: float = 0
    """Space above, unless the box is first on its page."""
    keep: bool = False
    """It stays on the page of the next box."""
    header: "Sequence[Box]" = ()
    """Repeated above the box if it is first on its page."""
    frame: Callable[[Pen, float, float], None] | None = None
    """Drawn once behind the neighbours that share it, and called with their top and height."""
    anchor: Anchor | None = None


@dataclass(frozen=True)
class Page:
    boxes: Sequence[Box]
    scale: float = 1


def line_boxes(lines: Sequence[Line], x: float = 0, gap: float = 0, keep: bool = False) -> list[Box]:
    """A box for each line. No line is left alone at the top or the foot of a page."""

    def box(line: Line) -> Box:
        return Box(line.style.leading, lambda pen, top: pen.lines([line], x, top))

    return held_together([box(line) for line in lines], 2, gap, keep)


def held_together(boxes: list[Box], least: int, gap: float = 0, keep: bool = False) -> list[Box]:
    """Lets a page break fall only where `least` boxes lie on either side of it."""
    for place, box in enumerate(boxes[:-1], 1):
        box.keep = box.keep or place < least or len(boxes) - place < least
    if boxes:
        boxes[0].gap, boxes[-1].keep = gap, keep
    return boxes


def height_of(boxes: Sequence[Box]) -> float:
    return sum(box.height + box.gap for box in boxes) - boxes[0].gap if boxes else 0


def paginate(boxes: Sequence[Box], height: float) -> list[Page]:
    pages: list[list[Box]] = []
    used = height
    for group in _groups(boxes, height * 0.6):
        needed = group[0].gap + height_of(group)
        if pages and used + needed <= height:
            pages[-1] += group
            used += needed
        else:
            pages.append([*group[0].header, *group])
            used = height_of(pages[-1])
    return [Page(page) for page in pages]


def _groups(boxes: Sequence[Box], most: float) -> Iterator[list[Box]]:
    """Boxes that keep together, as far as that leaves no page mostly empty."""
    group: list[Box] = []
    for box in boxes:
        if group and (not group[-1].keep or height_of([*group, box]) > most):
            yield group
            group = []
        group.append(box)
    if group:
        yield group


def placements(page: Page) -> Iterator[tuple[Box, float]]:
    top = -page.boxes[0].gap
    for box in page.boxes:
        yield box, top + box.gap
        top += box.gap + box.height


def draw(page: Page, pen: Pen) -> None:
    for frame, neighbours in groupby(placements(page), key=lambda placed: placed[0].frame):
        placed = list(neighbours)
        if frame:
            frame(pen, placed[0][1], height_of([box for box, _ in placed]))
        for box, top in placed:
            if box.draw:
                box.draw(pen, top)
