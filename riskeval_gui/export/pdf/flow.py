"""Boxes, and how they fall on pages. Every block becomes boxes that are never split: a line, a row, a chart."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, groupby

from riskeval_gui.export.pdf.pen import Pen
from riskeval_gui.export.pdf.text import Line, Style, runs, wrap
from riskeval_gui.formats import Language
from riskeval_gui.i18n import Words

GAP = 11.0
"""Between blocks."""
_TIGHTEST, _LOOSEST = 0.75, 1.45
"""How far the gaps of a page may shrink and stretch."""
_PAGE_COST = 0.02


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
    break_cost: float = 0.005
    """Of starting a page with it. A page that is a tenth empty costs 0.01, and one a fifth empty 0.04."""
    header: "Sequence[Box]" = ()
    """Repeated above the box if it is first on its page."""
    frame: Callable[[Pen, float, float], None] | None = None
    """Drawn once behind the neighbours that share it, and called with their top and height."""
    anchor: Anchor | None = None


@dataclass(frozen=True)
class Page:
    boxes: Sequence[Box]
    scale: float = 1
    spacing: float = 1


def line_boxes(lines: Sequence[Line], x: float = 0, gap: float = 0, keep: bool = False) -> list[Box]:
    """A box for each line. No line is left alone at the top or the foot of a page."""

    def box(line: Line) -> Box:
        return Box(line.style.leading, lambda pen, top: pen.lines([line], x, top))

    return held_together([box(line) for line in lines], 2, gap, keep)


def held_together(boxes: list[Box], least: int, gap: float = 0, keep: bool = False) -> list[Box]:
    """Lets a page break fall only where `least` boxes lie on either side of it."""
    for place, box in enumerate(boxes[:-1], 1):
        box.keep = box.keep or place < least or len(boxes) - place < least
    for box in boxes[1:]:
        box.break_cost = 0.12 if len(boxes) <= 15 else 0.02
    if boxes:
        boxes[0].gap, boxes[-1].keep = gap, keep
    return boxes


def height_of(boxes: Sequence[Box]) -> float:
    return sum(box.height + box.gap for box in boxes) - boxes[0].gap if boxes else 0


def paginate(boxes: Sequence[Box], height: float) -> list[Page]:
    """Chooses all the breaks together, so that white space is shared out and breaks fall where they hurt least."""
    groups = list(_groups(boxes, height * 0.6))
    solids = [0.0, *accumulate(sum(box.height for box in group) for group in groups)]
    gaps = [0.0, *accumulate(sum(box.gap for box in group) for group in groups)]
    # For each group: the least cost of the pages from it on, where its page ends, and that page's spacing.
    best = [(math.inf, 0, 1.0)] * len(groups) + [(0.0, 0, 1.0)]
    for start in reversed(range(len(groups))):
        first = groups[start][0]
        room = height - height_of(first.header)
        for end in range(start + 1, len(groups) + 1):
            free, gap = room - solids[end] + solids[start], gaps[end] - gaps[start] - first.gap
            if free < gap * _TIGHTEST and end > start + 1:
                break
            last = end == len(groups)
            spacing = max(min(free / gap, 1 if last else _LOOSEST), _TIGHTEST) if gap else 1
            empty = max((free - gap * spacing) / height - (0.6 if last else 0), 0)
            cost = empty**2 + 0.02 * (spacing - 1) ** 2 + first.break_cost + _PAGE_COST + best[end][0]
            if cost < best[start][0]:
                best[start] = cost, end, spacing
    pages, start = [], 0
    while start < len(groups):
        _, end, spacing = best[start]
        pages.append(Page([*groups[start][0].header, *chain.from_iterable(groups[start:end])], spacing=spacing))
        start = end
    return pages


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
    top = -page.boxes[0].gap * page.spacing
    for box in page.boxes:
        top += box.gap * page.spacing
        yield box, top
        top += box.height


def draw(page: Page, pen: Pen) -> None:
    for frame, neighbours in groupby(placements(page), key=lambda placed: placed[0].frame):
        placed = list(neighbours)
        if frame:
            frame(pen, placed[0][1], placed[-1][1] + placed[-1][0].height - placed[0][1])
        for box, top in placed:
            if box.draw:
                box.draw(pen, top)
