"""The cover and the contents, and the masthead that stands in for them in the executive report."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image

from riskeval_gui.document.blocks import Column, Table
from riskeval_gui.document.palette import LIGHT
from riskeval_gui.document.structure import Document
from riskeval_gui.errors import UserError
from riskeval_gui.export.outline import NumberedTable, full_title, marks
from riskeval_gui.export.pdf.flow import Anchor, Box, Measure, height_of, line_boxes
from riskeval_gui.export.pdf.pen import RIGHT, Pen
from riskeval_gui.export.pdf.prose import LABEL
from riskeval_gui.export.pdf.table import table
from riskeval_gui.export.pdf.text import Style, one_line
from riskeval_gui.i18n import compose, join, say, tr


def cover(document: Document, measure: Measure, height: float) -> list[Box]:
    head = [_logo(document.report.logo, 0, 190, 54)] if document.report.logo else []
    if document.report.organisation:
        head += line_boxes(measure.lines(document.report.organisation, Style(12, LIGHT.muted, True)), gap=10)
    long = len(say(document.title, measure.language)) > 70
    title = [
        Box(22, lambda pen, top: pen.rectangle(0, top, 46, 4, LIGHT.primary)),
        *line_boxes(measure.lines(tr("Model review"), Style(16, LIGHT.primary, True))),
        *line_boxes(measure.lines(document.title, Style(21 if long else 28, bold=True, spacing=1.25))),
        *line_boxes(measure.lines(marks(document), Style(13, LIGHT.muted)), gap=10),
    ]
    columns = [Column("label", ""), Column("fact", "")]
    rows = [{"label": label, "fact": fact} for label, fact in document.cover]
    facts = table(NumberedTable("", Table("cover", "", columns, rows, header=False)), measure) if rows else []
    spare = max(height - height_of([*head, *title, *facts]) - 24, 0)
    return [*head, Box(spare * 0.42), *title, Box(spare * 0.58), *facts]


def masthead(document: Document, measure: Measure) -> list[Box]:
    room = measure.width - (130 if document.report.logo else 0)
    title = line_boxes(measure.lines(full_title(document), Style(18, bold=True, spacing=1.3), room))
    facts = join([compose("{label} {fact!b}", label=label, fact=fact) for label, fact in document.cover], "  ·  ")
    logo = []
    if document.report.logo:
        logo = [_logo(document.report.logo, measure.width, 120, 34)]
        logo[0].height = 0
    return [*logo, *title, *line_boxes(measure.lines(facts, LABEL, room), gap=3)]


def contents(anchors: Sequence[Anchor], measure: Measure, height: float) -> list[Box]:
    """The sections, and their headings if those fit the page too."""
    title = say(tr("Contents"), measure.language)
    boxes = line_boxes(measure.lines(title, Style(15, bold=True)))
    boxes[0].anchor = Anchor("#contents", title, 0)
    chapters = [anchor for anchor in anchors if anchor.level == 0]
    room = height - 40 - 14 * (len(anchors) - len(chapters))
    if room < 20 * len(chapters):
        anchors, room = chapters, height - 40
    pitch = min(room / max(len(chapters), 1), 32)
    return [*boxes, Box(8), *(_entry(anchor, 14 if anchor.level else pitch, measure) for anchor in anchors)]


def _entry(anchor: Anchor, height: float, measure: Measure) -> Box:
    style = Style(9, LIGHT.muted) if anchor.level else Style(10.5)
    number, _, title = ("", "", anchor.title) if anchor.level else anchor.title.partition("  ")

    def draw(pen: Pen, top: float) -> None:
        middle = top + height - 8
        line, page = one_line(title, style, measure.width - 80), one_line(str(pen.pages[anchor.key]), style)
        pen.text(one_line(number, Style(10.5, LIGHT.primary, True)), 0, middle)
        pen.text(line, 24, middle)
        pen.text(page, measure.width, middle, RIGHT)
        pen.stroke((measure.width - 22, middle + 3, 32 + line.width, middle + 3), LIGHT.guide, 0.6, "0.6 2.6")
        pen.link(anchor.key, 0, middle - 7, measure.width, 14)

    return Box(height, draw)


def _logo(data: bytes, edge: float, most_wide: float, most_tall: float) -> Box:
    """The logo, starting at the left margin if `edge` is zero and else ending at `edge`."""
    try:
        source = Image.open(BytesIO(data), formats=("PNG", "JPEG"))
        source.thumbnail((900, 300))
        picture = source.convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        text = tr("The logo cannot be read. Choose another PNG or JPEG picture on the Report page.")
        raise UserError(text, setting="logo") from error
    scale = min(most_wide / picture.width, most_tall / picture.height)
    width, height = picture.width * scale, picture.height * scale
    return Box(height, lambda pen, top: pen.image(picture, max(edge - width, 0), top, width, height))
