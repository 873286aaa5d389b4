"""Headings, paragraphs, tiles, findings and forms as boxes."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from riskeval_gui import formats
from riskeval_gui.document.blocks import Figure, Figures, Finding, Form, Link, Paragraph, Status
from riskeval_gui.document.palette import LIGHT
from riskeval_gui.export.outline import ACCEPTED, Chapter
from riskeval_gui.export.pdf.badges import pill
from riskeval_gui.export.pdf.flow import GAP, Anchor, Box, Measure, held_together, line_boxes
from riskeval_gui.export.pdf.fonts import ems
from riskeval_gui.export.pdf.pen import Pen
from riskeval_gui.export.pdf.text import Line, Style, one_line, runs, wrap
from riskeval_gui.i18n import Text, Words, compose, say, tr

BODY = Style(9.5, spacing=1.52)
SMALL = Style(8.5)
LABEL = Style(8.5, LIGHT.muted)
NOTE = Style(7.5, LIGHT.muted)
_PADDING = 10.0


def chapter_heading(chapter: Chapter, measure: Measure) -> list[Box]:
    section = chapter.section
    title = f"{chapter.number}  {say(section.title, measure.language)}"
    lines = measure.lines(title, Style(15, bold=True), measure.width - 100)
    light = pill(section.verdict.badge, 8, measure.language) if section.verdict else None

    def draw(pen: Pen, top: float) -> None:
        pen.lines(lines, 0, top)
        if light:
            light.draw(pen, measure.width - light.width, top + lines[0].style.leading / 2)

    return [Box(_height(lines) - 3, draw, gap=26, keep=True, break_cost=0, anchor=Anchor(section.id, title, 0))]


def heading(words: Words, key: str, measure: Measure) -> list[Box]:
    lines = measure.lines(words, Style(11, bold=True))
    anchor = Anchor(key, say(words, measure.language), 1)
    return [
        Box(
            _height(lines) - 4,
            lambda pen, top: pen.lines(lines, 0, top),
            gap=16,
            keep=True,
            break_cost=0.002,
            anchor=anchor,
        )
    ]


def paragraph(block: Paragraph, measure: Measure) -> list[Box]:
    match block.style:
        case "body":
            return line_boxes(measure.lines(block.text, BODY), gap=7)
        case "note":
            return line_boxes(measure.lines(block.text, NOTE), gap=6)
        case "bullet":
            boxes = line_boxes(measure.lines(block.text, BODY, measure.width - 13), 13, gap=4)
            boxes[0].frame = lambda pen, top, _: pen.circle(4, top + BODY.leading / 2 + 0.7, 1.4, LIGHT.muted)
            return boxes
    boxes = line_boxes(measure.lines(block.text, BODY, measure.width - 2 * _PADDING), _PADDING)
    if block.style == "callout":
        return _framed(boxes, lambda pen, top, height: pen.rounded((0, top, measure.width, height), 5, LIGHT.backdrop))
    label = line_boxes(measure.lines(tr("Reviewer’s commentary"), Style(7.5, LIGHT.primary, True)), _PADDING, keep=True)
    return _framed(label + boxes, lambda pen, top, height: pen.rectangle(0, top, 2, height, LIGHT.primary), padding=1)


def tiles(block: Figures, measure: Measure) -> list[Box]:
    across = math.ceil(len(block.tiles) / math.ceil(len(block.tiles) / 5))
    starts = range(0, len(block.tiles), across)
    rows = [_tile_row(block.tiles[start : start + across], max(across, 3), measure) for start in starts]
    return held_together(rows, 2, GAP)


def _tile_row(figures: Sequence[Figure], across: int, measure: Measure) -> Box:
    between, inset = 6, 9
    width = (measure.width - between * (across - 1)) / across
    room = width - 2 * inset
    small = Style(8, LIGHT.muted, spacing=1.35)
    labels = [measure.lines(figure.label, small, room) for figure in figures]
    details = [measure.lines(figure.detail, small, room) if figure.detail else [] for figure in figures]
    lights = [pill(figure.badge, 6.5, measure.language) if figure.badge else None for figure in figures]
    written = [formats.write(figure.value, figure.format, measure.language) for figure in figures]
    values = [one_line(text, Style(round(min(16, room / ems(text, True)), 1), bold=True)) for text in written]
    beside = all(value.width + 5 + light.width <= room for value, light in zip(values, lights, strict=True) if light)
    value_top = 7 + max(map(_height, labels))
    detail_top = value_top + (21 if beside else 34)
    height = detail_top + max(map(_height, details)) + 7

    def draw(pen: Pen, top: float) -> None:
        for place, (label, value, light, detail) in enumerate(zip(labels, values, lights, details, strict=True)):
            x = place * (width + between) + inset
            pen.rounded((x - inset, top, width, height), 5, edge=LIGHT.border)
            pen.lines(label, x, top + 7)
            pen.text(value, x, top + value_top + 10.5)
            if light:
                light.draw(pen, x + (value.width + 5 if beside else 0), top + value_top + (11 if beside else 26))
            pen.lines(detail, x, top + detail_top)

    return Box(height, draw, gap=between)


def finding(block: Finding, measure: Measure) -> list[Box]:
    room = measure.width - 2 * _PADDING
    light = pill(block.badge, 7.5, measure.language)
    accepted = pill(ACCEPTED, 7.5, measure.language) if block.accepted_because else None
    beside = light.width + 6 + (accepted.width + 6 if accepted else 0)
    title = measure.lines(block.title, Style(10, bold=True), room - beside)

    def draw_lights(pen: Pen, top: float) -> None:
        middle = top + title[0].style.leading / 2
        light.draw(pen, _PADDING, middle)
        if accepted:
            accepted.draw(pen, _PADDING + room - accepted.width, middle)

    boxes = line_boxes(title, _PADDING + light.width + 6, keep=True)
    boxes.insert(0, Box(0, draw_lights, keep=True))
    if block.seen:
        boxes += line_boxes(measure.lines(block.seen, Style(9), room), _PADDING, gap=3)
    indent = _PADDING + 84
    for label, words in block.details:
        lines = measure.lines(words, SMALL, measure.width - indent - _PADDING)
        boxes += [_label(label, measure), *line_boxes(lines, indent)]
    if block.evidence and block.evidence.section in measure.printed:
        boxes += [_label(tr("Evidence"), measure), _reference(block.evidence, indent, measure)]
    held_together(boxes, 14)
    colour = {Status.RED: LIGHT.red, Status.AMBER: LIGHT.amber}.get(light.status, LIGHT.reference)

    def frame(pen: Pen, top: float, height: float) -> None:
        pen.rounded((0, top, measure.width, height), 4, edge=LIGHT.border)
        with pen.clipped(-1, top, 3.5, height):
            pen.rounded((-0.4, top, 20, height), 4, colour)

    return _framed(boxes, frame)


def _label(words: Text, measure: Measure) -> Box:
    line = one_line(say(words, measure.language), LABEL)
    return Box(0, lambda pen, top: pen.lines([line], _PADDING, top), gap=3, keep=True)


def _reference(link: Link, x: float, measure: Measure) -> Box:
    def draw(pen: Pen, top: float) -> None:
        words = tr("{title}, page {page}", title=link.title, page=pen.pages[link.section])
        line = one_line(say(words, measure.language), Style(SMALL.size, LIGHT.primary), measure.width - x - _PADDING)
        pen.lines([line], x, top)
        pen.link(link.section, x, top, line.width, SMALL.leading)

    return Box(SMALL.leading, draw)


def form(block: Form, measure: Measure) -> list[Box]:
    boxes = _choices(block.choices, measure)
    if block.text:
        # The reviewer's own words are a plain string; a translated text is only a prompt.
        lines = measure.lines(block.text, BODY if isinstance(block.text, str) else LABEL, measure.width - 2 * _PADDING)
        boxes += line_boxes(lines, _PADDING, gap=2)
    if not block.signatures and not (block.text and isinstance(block.text, str)):
        boxes.append(Box(22))
    boxes += [_signature(role, name, measure) for role, name in block.signatures]
    held_together(boxes, 6)
    return _framed(boxes, lambda pen, top, height: pen.rounded((0, top, measure.width, height), 5, edge=LIGHT.border))


def _choices(choices: Sequence[tuple[Text, bool]], measure: Measure) -> list[Box]:
    rows: list[list[tuple[float, Line, bool]]] = []
    x = math.inf
    for words, chosen in choices:
        line = one_line(say(words, measure.language), Style(9.5, bold=chosen), measure.width - 2 * _PADDING - 13)
        if x + 13 + line.width > measure.width - _PADDING:
            rows.append([])
            x = _PADDING
        rows[-1].append((x, line, chosen))
        x += line.width + 27

    def box(row: list[tuple[float, Line, bool]]) -> Box:
        def draw(pen: Pen, top: float) -> None:
            for x, line, chosen in row:
                pen.rounded((x, top + 3.7, 8.6, 8.6), 1.5, LIGHT.ink if chosen else "", LIGHT.ink, 0.6)
                if chosen:
                    pen.stroke((x + 1.8, top + 8.2, x + 3.6, top + 10.1, x + 6.9, top + 5.9), LIGHT.paper, 1.2)
                pen.text(line, x + 13, top + 8)

        return Box(16, draw)

    return [box(row) for row in rows]


def _signature(role: Text, name: str, measure: Measure) -> Box:
    room = measure.width - 2 * _PADDING
    fields = [(role, 0, 0.36), (tr("Signature"), 0.39, 0.78), (tr("Date"), 0.81, 1)]
    signer = measure.lines(name, BODY, room * 0.36)
    rule = max(30, _height(signer) + 4)

    def draw(pen: Pen, top: float) -> None:
        pen.lines(signer, _PADDING, top + rule - _height(signer) - 1)
        for label, start, end in fields:
            pen.stroke((_PADDING + room * start, top + rule, _PADDING + room * end, top + rule), LIGHT.guide)
            pen.text(one_line(say(label, measure.language), NOTE), _PADDING + room * start, top + rule + 8)

    return Box(rule + 14, draw)


def caption(label: Words, name: Words, title: Words, width: float, measure: Measure) -> list[Line]:
    """`Figure 3  ROC` in bold, followed by what the figure shows."""
    strong = Style(8.5, bold=True, spacing=1.4)
    lead = compose("{label}  {name}", label=label, name=name) if label and name else label or name
    rest = runs(compose("  {title}", title=title), LABEL, measure.language) if title else []
    lines = wrap([*runs(lead, strong, measure.language), *rest], strong, width)
    if len(lines) == 1 or not title:
        return lines
    return measure.lines(lead, strong, width) + measure.lines(title, replace(LABEL, spacing=strong.spacing), width)


def _framed(boxes: list[Box], frame: Callable[[Pen, float, float], None], padding: float = 8) -> list[Box]:
    boxes[-1].keep = True
    above, below = Box(padding, gap=GAP - 2, keep=True, frame=frame), Box(padding, frame=frame)
    for box in boxes:
        box.frame, box.header = frame, [above]
    return [above, *boxes, below]


def _height(lines: Sequence[Line]) -> float:
    return sum(line.style.leading for line in lines)
