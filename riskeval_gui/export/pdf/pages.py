"""Which boxes go on which page."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from riskeval_gui.document.blocks import Figures, Finding, Form, Heading, Paragraph
from riskeval_gui.document.structure import Document
from riskeval_gui.errors import Progress
from riskeval_gui.export.outline import SUMMARY, Chapter, ChartRow, Item, NumberedTable, chapters
from riskeval_gui.export.pdf import front, prose
from riskeval_gui.export.pdf.chart import chart_row
from riskeval_gui.export.pdf.flow import Box, Measure, Page, height_of, paginate
from riskeval_gui.export.pdf.table import table
from riskeval_gui.i18n import tr

_SQUEEZES = ((1, 1), (1, 0.85), (0.94, 0.8), (0.88, 0.8), (0.82, 0.8), (0.76, 0.8), (0.7, 0.75))
"""Scales of the page and of its plots, tried in turn to fit one page. Smaller type could not be read."""
_OPENING_LINES = 7
"""A heading with no more than this at the foot of a page would be stranded there."""


def has_cover(document: Document) -> bool:
    return document.report.preset != "executive"


def lay_out(document: Document, width: float, height: float, progress: Progress) -> list[Page]:
    printed = chapters(document, appendices=False)
    measure = Measure(width, document.report.language, frozenset(chapter.section.id for chapter in printed))

    def pages_of(run: Sequence[Chapter], one_page: bool) -> list[Page]:
        def boxes(measure: Measure) -> list[Box]:
            opening = not has_cover(document) and run[0] is printed[0]
            found = front.masthead(document, measure) if opening else []
            for chapter in run:
                progress(0.5 * chapter.number / len(printed), tr("Laying out the pages"))
                found += _chapter(chapter, measure)
            return found

        if not run:
            return []
        return _squeezed(boxes, measure, height) if one_page else paginate(boxes(measure), height)

    summary = next((place for place, chapter in enumerate(printed) if chapter.section.id == SUMMARY), len(printed))
    body = [
        *pages_of(printed[:summary], False),
        *pages_of(printed[summary : summary + 1], True),
        *pages_of(printed[summary + 1 :], not has_cover(document)),
    ]
    if not has_cover(document):
        return body or paginate(front.masthead(document, measure), height)
    anchors = [box.anchor for page in body for box in page.boxes if box.anchor]
    cover = paginate(front.cover(document, measure, height), height)
    return [*cover, *paginate(front.contents(anchors, measure, height), height), *body]


def _squeezed(boxes: Callable[[Measure], list[Box]], measure: Measure, height: float) -> list[Page]:
    """One page if that can be read; else as many as it takes, since nothing may be cut."""
    natural = boxes(measure)
    if (spare := height - height_of(natural)) > 20:
        taller = boxes(replace(measure, plot_height=measure.plot_height + min(spare / 2, 45)))
        return [Page(taller if height_of(taller) <= height else natural)]
    for scale, plots in _SQUEEZES if height_of(natural) < 2.2 * height else ():
        smaller = replace(measure, width=measure.width / scale, plot_height=measure.plot_height * plots)
        tried = natural if smaller == measure else boxes(smaller)
        if height_of(tried) * scale <= height:
            return [Page(tried, scale)]
    return paginate(natural, height)


def _chapter(chapter: Chapter, measure: Measure) -> list[Box]:
    boxes = prose.chapter_heading(chapter, measure)
    opening = list(boxes)  # the latest heading, for as long as only a few lines have followed it
    for place, (previous, item) in enumerate(zip([None, *chapter.items], chapter.items, strict=False)):
        added = _item(item, f"{chapter.section.id}#{place}", measure)
        if added and not _is_text(item, "note"):
            added[0].gap = max(added[0].gap, _space_after(previous))
        for box in opening if added else ():
            box.keep = True
        if isinstance(item, Heading):
            opening = added
        elif opening and isinstance(item, Paragraph) and len(opening) + len(added) <= _OPENING_LINES:
            opening += added
        else:
            opening = []
        boxes += added
    return boxes


def _is_text(item: Item | None, *styles: str) -> bool:
    return isinstance(item, Paragraph) and item.style in styles


def _space_after(item: Item | None) -> float:
    if item is None or isinstance(item, Heading):
        return 7
    return 0 if _is_text(item, "body", "bullet") else 10


def _item(item: Item, key: str, measure: Measure) -> list[Box]:
    match item:
        case Heading():
            return prose.heading(item.text, key, measure)
        case Paragraph():
            return prose.paragraph(item, measure)
        case Figures():
            return prose.tiles(item, measure)
        case Finding():
            return prose.finding(item, measure)
        case Form():
            return prose.form(item, measure)
        case NumberedTable():
            return table(item, measure)
        case ChartRow():
            return chart_row(item, measure)
