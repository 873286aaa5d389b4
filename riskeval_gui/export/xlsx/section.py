"""A section on a sheet: its blocks one under another, on columns wide enough for all its tables."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.pagebreak import Break

from riskeval_gui.document.blocks import Figures, Finding, Form, Heading, Paragraph, Table
from riskeval_gui.document.chart import Chart
from riskeval_gui.document.palette import LIGHT
from riskeval_gui.export.outline import ACCEPTED, ChartRow, Item, NumberedTable, number_in
from riskeval_gui.export.xlsx import looks
from riskeval_gui.export.xlsx.book import POINTS_PER_DIGIT, ROW_HEIGHT, Sheet
from riskeval_gui.export.xlsx.chart_parts import EMU_PER_POINT
from riskeval_gui.export.xlsx.charts import ChartData, ExcelChart, lies_down, native
from riskeval_gui.export.xlsx.looks import Look
from riskeval_gui.export.xlsx.tables import Field, fields, write_table
from riskeval_gui.export.xlsx.text import width_of
from riskeval_gui.formats import UNDEFINED
from riskeval_gui.i18n import Words, compose, join, sentences, tr

_LONG = 30
"""A table with more rows gets a sheet of its own, where its header can freeze."""
_NARROWEST, _WIDEST, _TEXT = 11.0, 30.0, 124.0
"""The bounds of a column's width, and the width of running text and charts."""
_PROSE = 72.0
"""A cell's text wraps beyond this width."""
_CHART_ROWS = 15
_CHUNK = 1200
"""A row is at most 409 points high, so longer text takes several."""
_STYLES = {
    "body": looks.BODY,
    "bullet": looks.BODY._replace(indent=1),
    "note": looks.NOTE,
    "callout": looks.BODY._replace(fill=LIGHT.backdrop, indent=1),
    "commentary": looks.BODY._replace(fill=LIGHT.primary_soft, indent=1),
}


@dataclass(frozen=True)
class Contents:
    """A line for each of these sheets, with those that its tables have taken."""

    sheets: Sequence[Sheet]


class SectionWriter:
    def __init__(self, sheet: Sheet, data: ChartData) -> None:
        self.sheet, self.book, self.data = sheet, sheet.book, data
        self.row = 1
        self.named_sheets: list[Sheet] = []
        """Those of the tables that asked for one: the tables that people come for."""
        self._grids: dict[int, tuple[list[Field], list[int]]] = {}
        self._charts_by_id: dict[str, Chart] = {}
        self._text_span = 1

    def write(
        self, title: Words, subtitle: Words, items: Sequence[Item | Contents], shortcuts: Sequence[Sheet]
    ) -> None:
        """The title and the links to `shortcuts` and to its tables' sheets stay in view above the items."""
        self._size_columns([item.table for item in items if isinstance(item, NumberedTable) and not _is_long(item)])
        self._charts_by_id = {chart.id: chart for row in items if isinstance(row, ChartRow) for _, chart in row.charts}
        self._text(title, looks.TITLE)
        if subtitle:
            self._text(subtitle, looks.NOTE)
        links_row, self.row = self.row, self.row + 1
        self.sheet.worksheet.freeze_panes = f"A{self.row}"
        starts: list[int] = []
        opening = False  # of a heading and its first sentences, which stay on the page of what follows
        for previous, item in zip([None, *items], items, strict=False):
            follows_on = isinstance(previous, Heading) or (isinstance(item, Paragraph) and type(previous) is Paragraph)
            self._space(2 if follows_on else 10)
            starts += [] if opening and not isinstance(item, Heading) else [self.row]
            opening = isinstance(item, Heading) or (opening and isinstance(item, Paragraph))
            self._item(item)
        self._links(links_row, [*shortcuts, *self.sheet.offshoots])
        self._break_pages(starts)
        self.sheet.worksheet.print_area = f"A1:{get_column_letter(len(self.sheet.widths))}{self.row}"
        self.sheet.finish()

    def _links(self, row: int, sheets: Sequence[Sheet]) -> None:
        """Links side by side, each over as many columns as its name needs."""
        left = 1
        for sheet in sheets:
            reaches = list(accumulate(self.sheet.widths[left - 1 :]))
            span = bisect_right(reaches, width_of(sheet.name)) + 1
            if span > len(reaches):
                self.sheet.widths.append(width_of(sheet.name) + 1)
            self.sheet.link(row, left, sheet.name, sheet, span=span)
            left += span

    def _size_columns(self, tables: Sequence[Table]) -> None:
        """Long text spans several columns, so that it does not widen the numbers of the other tables."""
        widths = self.sheet.widths = [16.0]
        for table in tables:
            columns = fields(table, self.book)
            spans: list[int] = []
            for field in columns:
                left, span = sum(spans), 1
                widths += [_NARROWEST] * (left + 1 - len(widths))
                if field.width <= _WIDEST:
                    widths[left] = max(widths[left], field.width)
                while sum(widths[left : left + span]) < min(field.width, _PROSE if left else _PROSE / 2):
                    span += 1
                    widths += [_NARROWEST] * (left + span - len(widths))
                spans.append(span)
            self._grids[id(table)] = columns, spans
        while sum(widths) < _TEXT:
            widths.append(_NARROWEST)
        self._text_span = self._span(1, _TEXT)

    def _span(self, column: int, width: float) -> int:
        """The number of columns from `column` on that comes nearest to the width."""
        reaches = list(accumulate(self.sheet.widths[column - 1 :]))
        return min(range(len(reaches)), key=lambda place: abs(reaches[place] - width)) + 1

    def _item(self, item: Item | Contents) -> None:
        match item:
            case Heading():
                self._text(item.text, looks.HEADING)
            case Paragraph(style="bullet"):
                self._text(compose("•  {text}", text=item.text), _STYLES["bullet"])
            case Paragraph():
                if item.style == "commentary":
                    self._text(tr("Reviewer’s commentary"), _STYLES["commentary"]._replace(size=9, bold=True))
                self._text(item.text, _STYLES[item.style])
            case Figures():
                self._tiles(item)
            case Finding():
                self._finding(item)
            case Form():
                self._form(item)
            case NumberedTable():
                self._table(item)
            case ChartRow():
                self.row += _draw_charts(self.sheet, self.row, item, self.sheet.room(1, self._text_span), self.data)
            case Contents():
                for sheet in item.sheets:
                    self._links(self.row, [sheet, *sheet.offshoots])
                    self.row += 1

    def _space(self, height: float) -> None:
        self.sheet.heights[self.row] = height
        self.row += 1

    def _text(self, words: Words, look: Look, column: int = 1) -> None:
        for line in self.book.say(words).split("\n"):
            for start in range(0, len(line) or 1, _CHUNK):
                span = max(self._text_span - column + 1, 1)
                self.sheet.put(self.row, column, line[start : start + _CHUNK], look._replace(wrap=True), span)
                self.row += 1

    def _tiles(self, block: Figures) -> None:
        tile = Look(9, colour=LIGHT.muted, fill=LIGHT.backdrop, indent=1, wrap=True)
        left = 1
        for place, figure in enumerate(block.tiles):
            if left > self._text_span:
                self.row, left = self.row + 3, 1
            room = self.sheet.room(left, self._text_span - left + 1)
            span = self._span(left, max(room / (len(block.tiles) - place), 22))
            value = number_in(figure.value)
            big = Look(16, True, fill=tile.fill, indent=1, format=looks.number_format(value, figure.format))
            light = looks.badge_words(figure.badge, self.book.language) if figure.badge else ""
            self.sheet.put(self.row, left, figure.label, tile, span)
            self.sheet.put(self.row + 1, left, UNDEFINED if value is None else value, big, span)
            self.sheet.put(self.row + 2, left, f"{light}  {self.book.say(figure.detail)}".strip(), tile, span)
            self.sheet.heights[self.row + 1] = 24
            left += span
        self.row += 3

    def _finding(self, finding: Finding) -> None:
        title = compose(
            "{light}  {title}", light=looks.badge_words(finding.badge, self.book.language), title=finding.title
        )
        self._text(title, looks.lit(looks.CAPTION, finding.badge))
        if finding.accepted_because:
            self.sheet.put(self.row, 1, looks.badge_words(ACCEPTED, self.book.language), looks.lit(Look(), ACCEPTED))
            self.row += 1
        if finding.seen:
            self._text(finding.seen, looks.BODY)
        label = looks.NOTE._replace(wrap=True)
        for name, words in finding.details:
            self.sheet.put(self.row, 1, name, label)
            self._text(words, Look(), column=2)
        if (link := finding.evidence) and link.section in self.book.targets:
            self.sheet.put(self.row, 1, tr("Evidence"), label)
            self.sheet.link(self.row, 2, link.title, self.book.targets[link.section])
            self.row += 1

    def _form(self, form: Form) -> None:
        if form.choices:
            boxes = [f"{'☑' if chosen else '☐'} {self.book.say(words)}" for words, chosen in form.choices]
            self._text("      ".join(boxes), looks.BODY)
        if form.text:
            self._text(form.text, looks.BODY if isinstance(form.text, str) else looks.NOTE)
        for role, name in form.signatures:
            self._space(14)
            left = 1
            for label, filled, width in ((role, name, 40), (tr("Signature"), "", 45), (tr("Date"), "", 25)):
                span = self._span(min(left, len(self.sheet.widths)), width)
                self.sheet.put(self.row, left, filled, looks.BODY._replace(rule=LIGHT.guide, wrap=True), span)
                self.sheet.put(self.row + 1, left, label, looks.NOTE)
                left += span
            self.row += 2

    def _table(self, item: NumberedTable) -> None:
        table = item.table
        caption = join([item.label, table.title], "  ") if item.label else table.title
        if _is_long(item):
            self.sheet.link(
                self.row, 1, caption or table.sheet or self.sheet.title, self._own_sheet(table, caption), looks.CAPTION
            )
            self.row += 1
            self._text(tr("This table has a sheet of its own."), looks.NOTE)
            return
        if table.header and caption:
            self._text(caption, looks.CAPTION)
        self.row = write_table(self.sheet, self.row, table, *self._grids[id(table)])
        if table.note or table.reasons:
            self._text(sentences(table.note, *table.reasons), looks.NOTE)

    def _own_sheet(self, table: Table, caption: Words) -> Sheet:
        section = self.sheet
        sheet = self.book.add(table.sheet or table.title or section.title, [section, *section.offshoots][-1])
        section.offshoots.append(sheet)
        self.named_sheets += [sheet] if table.sheet else []
        columns = fields(table, self.book)
        last = get_column_letter(len(columns))
        sheet.widths = [min(max(field.width, 9), 60) for field in columns]
        sheet.put(1, 1, caption or section.title, looks.HEADING._replace(wrap=True), len(columns))
        sheet.link(2, 1, section.title, section, span=min(len(columns), 3))
        filtered = len(table.rows) > _LONG
        header = looks.HEADER._replace(vertical="top" if filtered else "center")
        row = write_table(sheet, 3, table, columns, [1] * len(columns), header)
        if filtered:
            sheet.worksheet.auto_filter.ref = f"A3:{last}{3 + len(table.rows)}"
            sheet.heights[3] = sheet.heights.get(3, ROW_HEIGHT) + 13  # or the filter's buttons would cover the words
        if table.note or table.reasons:
            sheet.put(row + 1, 1, sentences(table.note, *table.reasons), looks.NOTE._replace(wrap=True), len(columns))
        if charts := [("", self._charts_by_id[key]) for key in table.sheet_charts if key in self._charts_by_id]:
            row += 3
            end = row + _draw_charts(sheet, row, ChartRow(charts), sum(sheet.widths), self.data)
            if end * ROW_HEIGHT > sheet.page_height:
                sheet.worksheet.row_breaks.append(Break(row - 1))
        sheet.worksheet.freeze_panes, sheet.worksheet.print_title_rows = "B4", "3:3"
        sheet.finish()
        return sheet

    def _break_pages(self, starts: list[int]) -> None:
        """Breaks before a block that would not fit, since Excel cuts a chart wherever the page ends."""
        tops = [0.0, *accumulate(self.sheet.heights.get(row, ROW_HEIGHT) for row in range(1, self.row + 1))]
        page_top, height = 0.0, self.sheet.page_height
        for start, end in zip(starts, [*starts[1:], self.row], strict=False):
            if tops[end - 1] - page_top > height and start != starts[0]:
                self.sheet.worksheet.row_breaks.append(Break(start - 1))
                page_top = tops[start - 1]


def _draw_charts(sheet: Sheet, top: int, row: ChartRow, width: float, data: ChartData) -> int:
    """Returns how many rows they cover."""
    bars = max(len(chart.y.categories) if lies_down(chart) else 0 for _, chart in row.charts)
    rows, each = max(_CHART_ROWS, math.ceil(bars * 0.75) + 5), width / len(row.charts)
    for place, (label, chart) in enumerate(row.charts):
        place_chart(sheet, native(chart, label, data), top, place * each, each - 1, rows)
    return rows


def place_chart(sheet: Sheet, chart: ExcelChart, row: int, left: float, width: float, rows: int) -> None:
    """Floats a chart over the rows from `row` on. `left` and `width` are in digits."""
    edges = [0.0, *accumulate(sheet.widths)]

    def corner(across: float, down: int) -> AnchorMarker:
        column = bisect_right(edges, across) - 1
        return AnchorMarker(column, round((across - edges[column]) * POINTS_PER_DIGIT * EMU_PER_POINT), down - 1)

    chart.anchor = TwoCellAnchor("oneCell", corner(left, row), corner(left + width, row + rows))
    sheet.worksheet.add_chart(chart)


def _is_long(item: NumberedTable) -> bool:
    return bool(item.table.sheet) or (item.table.header and len(item.table.rows) > _LONG)
