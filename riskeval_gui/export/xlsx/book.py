"""A workbook and its sheets, with the safeguards that openpyxl leaves to its callers."""

import re
from collections import defaultdict
from io import BytesIO
from typing import cast
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.utils import get_column_letter, quote_sheetname, range_boundaries
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.header_footer import HeaderFooterItem
from openpyxl.worksheet.hyperlink import Hyperlink
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

from riskeval_gui import __version__
from riskeval_gui.document.structure import Document
from riskeval_gui.export.outline import full_title, marks
from riskeval_gui.export.xlsx.looks import LINK, Look
from riskeval_gui.export.xlsx.stored import Stored, Value, with_cells, with_points
from riskeval_gui.export.xlsx.text import height_for, line_count, storable
from riskeval_gui.i18n import Text, Words, say, tr

_PAPERS = {"A4": (9, 595, 842), "Letter": (1, 612, 792)}
"""Excel's code for each, and its size in points."""
_SIDE_MARGIN, _END_MARGIN = 0.5, 0.75
"""In inches."""
POINTS_PER_DIGIT = 5.25
ROW_HEIGHT = height_for(1, 10)


class Book:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.language = document.report.language
        self.workbook = Workbook()
        self.workbook.remove(self.workbook.worksheets[0])
        self.workbook.properties.title = storable(self.say(full_title(document)))
        self.workbook.properties.creator = f"RiskEval {__version__}"
        self.sheets: list[Sheet] = []
        self.targets: dict[str, Sheet] = {}
        """The sheet that a link opens, by the id of its section."""
        self._styles: dict[Look, int] = {}

    def say(self, words: Words) -> str:
        return say(words, self.language)

    def style(self, look: Look) -> int:
        """The look's number among the workbook's styles."""
        if (number := self._styles.get(look)) is None:
            look.apply(sample := Cell(self.sheets[0].worksheet, 1, 1))
            number = self._styles[look] = sample.style_id
        return number

    def add(self, title: Words, after: "Sheet | None" = None) -> "Sheet":
        """A new sheet whose name is as near to the title as Excel allows."""
        whole = " ".join(re.sub(r"[][:*?/\\'\U00010000-\U0010ffff]", " ", storable(self.say(title))).split()) or "_"
        taken = {"history", *(sheet.name.casefold() for sheet in self.sheets)}
        name, copy = whole if len(whole) <= 31 else whole[:30].rstrip() + "…", 1
        while name.casefold() in taken:
            copy += 1
            name = f"{whole[:25].rstrip()} ({copy})"
        place = self.sheets.index(after) + 1 if after else len(self.sheets)
        self.sheets.insert(place, Sheet(self, self.workbook.create_sheet(name, place), title))
        return self.sheets[place]

    def save(self) -> bytes:
        plain, packed = BytesIO(), BytesIO()
        ExcelWriter(self.workbook, ZipFile(plain, "w")).save()
        sheets = {sheet.worksheet.path[1:]: sheet for sheet in self.sheets}
        with ZipFile(plain) as source, ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=3) as target:
            for name in source.namelist():
                part = source.read(name).decode()
                if sheet := sheets.get(name):
                    heights = {row: height for row, height in sheet.heights.items() if height != ROW_HEIGHT}
                    part = with_cells(part, sheet.cells, heights)
                elif name.startswith("xl/charts/"):
                    part = with_points(part, self._read)
                target.writestr(name, part)
        return packed.getvalue()

    def _read(self, reference: str) -> list[Value]:
        """The values of a column's cells, such as `'Chart data'!$B$5:$B$44`."""
        name, _, cells = reference.rpartition("!")
        rows = next(sheet.cells for sheet in self.sheets if quote_sheetname(sheet.name) == name)
        column, first, _, last = cast(tuple[int, int, int, int], range_boundaries(cells))
        found = (rows.get(row, {}).get(column) for row in range(first, last + 1))
        return [cell.value if cell else None for cell in found]


def address(row: int, column: int, last_row: int = 0) -> str:
    """A fixed reference to a cell, or to a column's cells down to `last_row`."""
    letter = get_column_letter(column)
    return f"${letter}${row}:${letter}${last_row}" if last_row else f"${letter}${row}"


def place_among(cells: str, text: str, first_row: int) -> str:
    """A formula for the place of a text among cells, whatever its case and padding, or 0. MATCH reads wildcards."""
    return f"SUMPRODUCT(MAX(EXACT(LOWER(TRIM({cells})),LOWER(TRIM({text})))*(ROW({cells})-{first_row - 1})))"


class Sheet:
    """Rows and columns count from one."""

    def __init__(self, book: Book, worksheet: Worksheet, title: Words) -> None:
        self.book = book
        self.worksheet = worksheet
        self.title = title
        self.name: str = worksheet.title
        self.widths: list[float] = []
        self.heights: dict[int, float] = {}
        self.cells: dict[int, dict[int, Stored]] = defaultdict(dict)
        self.offshoots: list[Sheet] = []
        """The sheets that its tables have taken."""
        worksheet.sheet_view.showGridLines = False

    def put(self, row: int, column: int, value: Words | float | None, look: Look, span: int = 1) -> None:
        """Writes a number or text, never a formula. Text that wraps makes its row tall enough."""
        stored = (storable(self.book.say(value)) or None) if isinstance(value, (str, Text)) else value
        if isinstance(stored, str):
            look = look._replace(literal=True) if stored[0] in "=+-@'" else look
            lines = line_count(stored, self.room(column, span) - look.indent, look.size) if look.wrap else 1
            self.heights[row] = max(self.heights.get(row, 0), height_for(lines, look.size))
        self.cells[row][column] = Stored(stored, self.book.style(look))
        if span > 1:
            for covered in range(column + 1, column + span) if look.rule else ():
                self.put(row, covered, None, look)
            self.worksheet.merged_cells.ranges.add(CellRange(None, column, row, column + span - 1, row))

    def formula(self, row: int, column: int, formula: str, result: float | str, look: Look) -> str:
        """Writes a formula with its present result, and returns its address."""
        value = storable(result) if isinstance(result, str) else result
        self.cells[row][column] = Stored(value, self.book.style(look), formula)
        return address(row, column)

    def link(self, row: int, column: int, words: Words, target: "Sheet", look: Look = LINK, span: int = 1) -> None:
        self.put(row, column, words, look._replace(colour=LINK.colour, underline=True), span)
        self.worksheet.cell(row, column).hyperlink = Hyperlink("", location=f"{quote_sheetname(target.name)}!A1")

    def room(self, column: int, span: int) -> float:
        return sum(self.widths[column - 1 : column - 1 + span])

    @property
    def landscape(self) -> bool:
        return sum(self.widths) > 185

    @property
    def page_height(self) -> float:
        """How many points of rows a printed page holds, once its width is fitted."""
        _, width, height = _PAPERS[self.book.document.report.paper]
        width, height = (height, width) if self.landscape else (width, height)
        scale = min((width - 144 * _SIDE_MARGIN) / (sum(self.widths) * POINTS_PER_DIGIT), 1)
        return (height - 144 * _END_MARGIN) / scale * 0.98

    def finish(self) -> None:
        """Applies the sizes, and sets the sheet up to print one page wide."""
        worksheet, document = self.worksheet, self.book.document
        for column, width in enumerate(self.widths, 1):
            worksheet.column_dimensions[get_column_letter(column)].width = round(width, 1)
        worksheet.sheet_format.defaultRowHeight, worksheet.sheet_format.customHeight = ROW_HEIGHT, True
        worksheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        setup, margins = worksheet.page_setup, worksheet.page_margins
        setup.paperSize, setup.fitToHeight = _PAPERS[document.report.paper][0], 0
        setup.orientation = "landscape" if self.landscape else "portrait"
        margins.left = margins.right = _SIDE_MARGIN
        margins.top = margins.bottom = _END_MARGIN
        margins.header = margins.footer = 0.35
        place = self.book.say(tr("Page {page} of {pages}", page="&P", pages="&N"))
        header, footer = worksheet.oddHeader, worksheet.oddFooter = HeaderFooterItem(), HeaderFooterItem()
        header.left.text, header.right.text = self._margin(full_title(document)), self._margin(marks(document))
        footer.left.text, footer.right.text = self._margin(document.source), place

    def _margin(self, words: Words) -> str:
        """In a page header `&` starts a code, and 255 characters are all there is room for."""
        return storable(self.book.say(words))[:55].replace("&", "&&").replace("\n", " ")
