"""A table as boxes: a caption, a header that repeats on each page, the rows and the small print."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate

from riskeval_gui.document.blocks import Badge, Link, Row, Table
from riskeval_gui.document.palette import LIGHT
from riskeval_gui.export.outline import NumberedTable, all_rows, number_in
from riskeval_gui.export.pdf.badges import Pill, pill
from riskeval_gui.export.pdf.columns import PADDING, PILL_SCALE, Part, fit
from riskeval_gui.export.pdf.flow import GAP, Box, Measure, held_together, line_boxes
from riskeval_gui.export.pdf.pen import LEFT, RIGHT, Pen, tint
from riskeval_gui.export.pdf.prose import NOTE, caption
from riskeval_gui.export.pdf.text import IN_HEADERS, Line, Run, Style, one_line, runs, wrap
from riskeval_gui.i18n import Text, Words, listed, sentences, tr

_SPACING = 1.35
_MOST_LINES = 12
"""A taller row is cut into several boxes, so that it can run over a page."""
_BAR = tint(LIGHT.primary, 0.2)
_STRONG = tint(LIGHT.primary, 0.07)


@dataclass(frozen=True)
class _Slot:
    """Where a column's content goes."""

    left: float
    room: float
    align: float

    @property
    def x(self) -> float:
        return self.left + self.room * self.align


def table(item: NumberedTable, measure: Measure) -> list[Box]:
    source = item.table
    parts, left_out = fit(source, measure)

    def captioned(continued: bool) -> list[Box]:
        if not item.label:
            return []
        lines = caption(item.label, source.title, tr("(continued)") if continued else "", measure.width, measure)
        return line_boxes(lines, keep=True)

    boxes: list[Box] = []
    for part in parts:
        header = [_header(part, measure)] if source.header else []
        rows = held_together(_rows(source, part, measure), 3 if len(source.rows) > 7 else 7)
        if len(rows) == len(part.columns[0].texts):
            # A row with no name of its own belongs with the row above it.
            for row, name in zip(rows, part.columns[0].texts, strict=True):
                row.break_cost += 0 if name else 0.1
        repeated = captioned(True) + header
        for row in rows:
            row.header = repeated
        opening = captioned(bool(boxes)) + header + rows
        opening[0].gap, opening[0].header = GAP + 2 if item.label else GAP - 2, ()
        boxes += opening
    notes: list[Words] = [source.note, *source.reasons]
    if left_out:
        notes.append(tr("The workbook also has: {columns}.", columns=listed(column.title for column in left_out)))
    if boxes and any(notes):
        boxes[-1].keep = True
        boxes += line_boxes(measure.lines(sentences(*notes), NOTE), gap=4)
    return boxes


def _slots(part: Part) -> list[_Slot]:
    return [
        _Slot(
            left + (PADDING + sized.indent) * part.size,
            width - (2 * PADDING + sized.indent) * part.size,
            RIGHT if sized.numeric else LEFT,
        )
        for sized, width, left in zip(part.columns, part.widths, accumulate(part.widths, initial=0.0), strict=False)
    ]


def _header(part: Part, measure: Measure) -> Box:
    style = Style(part.size, LIGHT.muted, bold=True, spacing=1.25)
    slots = _slots(part)
    titles = [
        wrap(runs(sized.column.title, style, measure.language), style, slot.room, IN_HEADERS)
        for sized, slot in zip(part.columns, slots, strict=True)
    ]
    height = max(map(len, titles)) * style.leading + 8

    def draw(pen: Pen, top: float) -> None:
        for lines, slot in zip(titles, slots, strict=True):
            pen.lines(lines, slot.x, top + height - 4 - len(lines) * style.leading, slot.align)
        pen.stroke((0, top + height - 0.35, measure.width, top + height - 0.35), LIGHT.ink, 0.7)

    return Box(height, draw, keep=True)


def _rows(source: Table, part: Part, measure: Measure) -> list[Box]:
    slots = _slots(part)
    longest = [
        max(abs(number_in(row.get(sized.column.id)) or 0) for row in source.rows) if sized.column.bar else 0
        for sized in part.columns
    ]
    plain, muted = Style(part.size, spacing=_SPACING), Style(part.size, LIGHT.muted, spacing=_SPACING)
    strong = Style(part.size, bold=True, spacing=_SPACING)
    padding = part.size * (0.4 if len(source.rows) <= 12 else 0.26)
    boxes = []
    for place, row in enumerate(all_rows(source)):
        tone, total = row.get("_tone"), row is source.total
        style = strong if total or tone == "strong" else muted if tone == "muted" else plain
        cells: list[tuple[_Slot, list[Line]]] = []
        extras: list[Callable[[Pen, float], None]] = []
        for sized, slot, most in zip(part.columns, slots, longest, strict=True):
            cell = row.get(sized.column.id)
            look = muted if not source.header and slot is slots[0] and len(slots) > 1 else style
            if isinstance(cell, Badge):
                extras.append(_badge(pill(cell, round(part.size * PILL_SCALE, 1), measure.language), slot))
            elif isinstance(cell, Link):
                extras.append(_page_number(cell, slot, style))
            elif slot is slots[0] and place and not sized.numeric and sized.texts[place - 1] == sized.texts[place]:
                # A name that only repeats the row above steps back, so that the groups of rows show.
                cells.append((slot, [one_line(sized.texts[place], muted, slot.room + 0.01)]))
            elif isinstance(cell, Text):
                cells.append((slot, measure.lines(cell, look, slot.room)))
            else:
                cells.append((slot, wrap([Run(sized.texts[place], look.bold, look.colour)], look, slot.room)))
                if most and not total and (value := number_in(cell)):
                    extras.append(_bar(abs(value) / most, slot, part.size))
        rule = LIGHT.guide if source.total and place == len(source.rows) - 1 else LIGHT.border
        boxes += _row(row, cells, extras, plain.leading, padding, rule, measure.width)
    return boxes


def _row(
    row: Row,
    cells: Sequence[tuple[_Slot, list[Line]]],
    extras: Sequence[Callable[[Pen, float], None]],
    leading: float,
    padding: float,
    rule: str,
    width: float,
) -> list[Box]:
    count = max((len(lines) for _, lines in cells), default=1)

    def box(start: int) -> Box:
        end = min(start + _MOST_LINES, count)
        above = 0 if start else padding
        height = above + (end - start) * leading + (padding if end == count else 0)

        def draw(pen: Pen, top: float) -> None:
            if row.get("_tone") == "strong":
                pen.rectangle(0, top + 0.8, width, height - 0.8, _STRONG)
            for extra in () if start else extras:
                extra(pen, top + padding + leading / 2)
            for slot, lines in cells:
                pen.lines(lines[start:end], slot.x, top + above, slot.align)
            if end == count:
                pen.stroke((0, top + height - 0.25, width, top + height - 0.25), rule)

        return Box(height, draw)

    return [box(start) for start in range(0, count, _MOST_LINES)]


def _badge(light: Pill, slot: _Slot) -> Callable[[Pen, float], None]:
    return lambda pen, middle: light.draw(pen, slot.x - light.width * slot.align, middle)


def _bar(share: float, slot: _Slot, size: float) -> Callable[[Pen, float], None]:
    length = (slot.room + 4) * share
    return lambda pen, middle: pen.rectangle(slot.left - 2, middle - size * 0.68, length, size * 1.36, _BAR)


def _page_number(link: Link, slot: _Slot, style: Style) -> Callable[[Pen, float], None]:
    def draw(pen: Pen, middle: float) -> None:
        pen.text(one_line(str(pen.pages.get(link.section, "")), style), slot.x, middle, slot.align)
        pen.link(link.section, slot.left, middle - style.size, slot.room, 2 * style.size)

    return draw
