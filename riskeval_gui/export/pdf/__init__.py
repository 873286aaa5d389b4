"""The review as a PDF: blocks become boxes, boxes fall on pages, and only then is anything drawn."""

import threading
from io import BytesIO

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from riskeval_gui import __version__
from riskeval_gui.document.palette import LIGHT
from riskeval_gui.document.structure import Document
from riskeval_gui.errors import Progress, unwatched
from riskeval_gui.export.outline import full_title, marks
from riskeval_gui.export.pdf import flow
from riskeval_gui.export.pdf.fonts import body_font, printable
from riskeval_gui.export.pdf.pages import has_cover, lay_out
from riskeval_gui.export.pdf.pen import RIGHT, Pen
from riskeval_gui.export.pdf.text import Style, one_line
from riskeval_gui.i18n import Words, say, tr

_PAPERS = {"A4": A4, "Letter": LETTER}
_SIDE, _TOP, _BOTTOM = 42.0, 66.0, 54.0
_FURNITURE = Style(8, LIGHT.muted)
_ONE_AT_A_TIME = threading.Lock()
"""The fonts are shared, and reportlab moves a file position inside them as it embeds them."""

# Writing streams as ASCII takes longer than all the drawing, and makes them larger.
rl_config.useA85 = 0


def render(document: Document, progress: Progress = unwatched) -> bytes:
    with _ONE_AT_A_TIME:
        paper_width, paper_height = _PAPERS[document.report.paper]
        width, height = paper_width - 2 * _SIDE, paper_height - _TOP - _BOTTOM
        pages = lay_out(document, width, height, progress)
        content = BytesIO()
        canvas = _canvas(document, content)
        pen = Pen(canvas, {b.anchor.key: n for n, page in enumerate(pages, 1) for b in page.boxes if b.anchor})
        for number, page in enumerate(pages, 1):
            progress(0.5 + 0.45 * number / len(pages), tr("Drawing the pages"))
            for box, top in flow.placements(page):
                if box.anchor:
                    canvas.bookmarkHorizontalAbsolute(box.anchor.key, paper_height - _TOP - top * page.scale + 12)
                    canvas.addOutlineEntry(
                        _metadata(box.anchor.title, document), box.anchor.key, box.anchor.level, True
                    )
            with pen.placed(_SIDE, paper_height - _TOP, page.scale):
                flow.draw(page, pen)
            if number > 1 or not has_cover(document):
                with pen.placed(_SIDE, paper_height - _TOP):
                    _draw_margins(pen, document, number, len(pages), width, height)
            canvas.showPage()
        canvas.save()
        return content.getvalue()


def _canvas(document: Document, content: BytesIO) -> Canvas:
    report = document.report
    canvas = Canvas(
        content,
        _PAPERS[report.paper],
        invariant=True,
        initialFontName=body_font().fontName,  # type: ignore[arg-type]
        lang="zh-CN" if report.language == "zh" else "en",
    )
    canvas.setTitle(_metadata(full_title(document), document))
    canvas.setAuthor(_metadata(report.reviewer or report.organisation, document))
    canvas.setSubject(_metadata(document.source, document))
    canvas.setCreator(f"RiskEval {__version__}")
    # The review's date, not the clock's, so that the same review gives the same bytes.
    canvas.setDateFormatter(lambda *_: "D:" + "".join(filter(str.isdigit, document.date))[:8])
    return canvas


def _metadata(words: Words, document: Document) -> str:
    return printable(say(words, document.report.language)).encode(errors="replace").decode()


def _draw_margins(pen: Pen, document: Document, number: int, pages: int, width: float, height: float) -> None:
    language = document.report.language
    running = full_title(document) if number > 1 else document.report.organisation
    place = tr("Page {page} of {pages}", page=number, pages=pages)
    for left, right, middle in ((running, marks(document), -28.0), (document.source, place, height + 24)):
        end = one_line(say(right, language), _FURNITURE, width * 0.5)
        pen.text(one_line(say(left, language), _FURNITURE, width - end.width - 20), 0, middle)
        pen.text(end, width, middle, RIGHT)
    pen.stroke((0, -18, width, -18), LIGHT.border, 0.7)
