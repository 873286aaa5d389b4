from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

import numpy as np
import openpyxl
import pytest
from lxml import etree
from python_calamine import CalamineWorkbook

from riskeval_gui.document.blocks import Column, Finding, Paragraph, Table
from riskeval_gui.document.chart import Axis, Chart, Series
from riskeval_gui.export.xlsx import render
from tests.export.documents import HOSTILE, charts, document, everything, section, words


def opened(review):
    return openpyxl.load_workbook(BytesIO(render(review)))


def cells(sheet):
    return [cell for row in sheet.iter_rows() for cell in row if cell.value is not None]


def find(sheet, value):
    return next(cell for cell in cells(sheet) if cell.value == value)


def plotted(book, reference):
    name, area = reference.numRef.f.rsplit("!", 1)
    return [cell.value for (cell,) in book[name.strip("'")][area]]


@pytest.fixture(scope="module")
def book():
    return opened(everything(paper="Letter", confidentiality="R&D"))


def test_the_summary_links_to_a_sheet_for_each_section(book):
    assert book.sheetnames == ["Summary", "Data", "Numbers", "Charts", "Findings", "Chart data"]
    links = {cell.hyperlink.location for cell in cells(book["Summary"]) if cell.hyperlink}
    assert links == {"'Data'!A1", "'Numbers'!A1", "'Charts'!A1", "'Findings'!A1"}
    assert find(book["Data"], "Appendix")


def test_numbers_are_numbers_with_formats_that_show_them(book):
    data = book["Data"]
    assert find(data, pytest.approx(0.3)).number_format == "#,##0.00%"
    assert find(data, 0.00004).number_format == "#,##0.000%"
    low = find(data, "95%, low")
    assert [low.offset(1).value, low.offset(1, 1).value, low.offset(3).value] == [0.25, 0.35, "–"]
    assert [rule.type for area in data.conditional_formatting for rule in area.rules] == ["dataBar"]


def test_a_long_table_has_its_own_sheet_with_a_frozen_header(book):
    sheet = book["Numbers"]
    assert (sheet.freeze_panes, sheet.print_title_rows, sheet.auto_filter.ref) == ("B4", "$3:$3", "A3:E83")
    assert sheet.dimensions == "A1:E83"
    assert [cell.value for cell in sheet[83]] == ["row79", 107_900, 107_901, 107_902, 107_903]
    assert find(book["Data"], "Table 2  Numbers").hyperlink.location == "'Numbers'!A1"


def test_every_sheet_is_set_up_to_print(book):
    for sheet in book:
        assert sheet.sheet_properties.pageSetUpPr.fitToPage and sheet.page_setup.paperSize == 1
        assert sheet.oddHeader.right.text.startswith("R&&D")


def test_no_table_holds_a_formula(book):
    assert find(book["Data"], HOSTILE).quotePrefix
    assert not [cell for sheet in book for cell in cells(sheet) if cell.data_type in "fe"]


def test_awkward_text_stays_text():
    written = ["=cmd()", "#N/A", "007", "a\x07b\uffff", "_x0041_", " padded ", "😀" * 40_000]
    table = Table("t", "T", [Column("a", "A")], [{"a": text} for text in written])
    content = render(document(section("odd", table, Paragraph("x" * 50_000))))
    sheet = CalamineWorkbook.from_filelike(BytesIO(content)).get_sheet_by_name("Odd", load_merged_cells=False)
    read = [row[0] for row in sheet.to_python()]
    first = read.index("=cmd()")
    assert read[first : first + 6] == ["=cmd()", "#N/A", "007", "a b�", "_x0041_", " padded "]
    assert max(len(text.encode("utf-16-le")) for text in read) <= 2 * 32_767
    assert sum(len(text) for text in read if set(text) == {"x"}) == 50_000


def test_sheet_names_are_legal_and_distinct():
    titles = ["a/b: 'c'?", "x" * 40, "X" * 41, "History", "*"]
    sections = [replace(section(title, Paragraph("text")), title=words(title)) for title in titles]
    names = opened(document(*sections)).sheetnames[1:-1]
    assert names == ["a b c", "x" * 30 + "…", "X" * 25 + " (2)", "History (2)", "_"]


def test_every_chart_is_native(book):
    assert len(book["Charts"]._charts) == len(charts())
    assert not any(chart.x_axis.delete or chart.y_axis.delete for chart in book["Charts"]._charts)


def test_no_chart_has_the_space_attribute_that_excel_refuses():
    chart = Chart("c", " name ", "title ", Axis(" x"), Axis("y\n"), [Series(" s ", [0, 1], [0, 1])])
    with ZipFile(BytesIO(render(document(section("c", chart))))) as parts:
        assert b"xml:space" not in parts.read("xl/charts/chart1.xml")


def test_elements_stand_in_the_order_of_the_schema():
    orders = {
        "errBars": ["errDir", "errBarType", "errValType", "noEndCap", "plus", "minus", "val", "spPr"],
        "font": ["b", "i", "u", "sz", "color", "name", "family", "scheme"],
    }
    with ZipFile(BytesIO(render(everything()))) as parts:
        trees = [etree.fromstring(parts.read(name)) for name in parts.namelist()]
    for tag, order in orders.items():
        found = [[etree.QName(child).localname for child in one] for tree in trees for one in tree.iter(f"{{*}}{tag}")]
        assert found and all(children == sorted(children, key=order.index) for children in found)


def test_a_streaming_reader_finds_every_cell():
    content = render(everything())
    assert len(list(openpyxl.load_workbook(BytesIO(content), read_only=True)["Numbers"].values)) == 83


def test_only_an_accepted_finding_has_the_badge():
    findings = [Finding("f", "amber", title, "", accepted_because=why) for title, why in (("A", "Known"), ("B", ""))]
    written = [cell.value for cell in cells(opened(document(section("findings", *findings)))["Findings"])]
    assert written[2:] == ["▲ Watch  A", "● Accepted", "Accepted because", "Known", "▲ Watch  B"]


def test_a_thinned_curve_keeps_its_shape_its_ends_and_its_lowest_point():
    x = np.linspace(0, 1, 1000)
    y = np.abs(x - x[123]) ** 0.8
    book = opened(document(section("c", Chart("c", "", "", Axis(), Axis(), [Series("s", x, y)]))))
    [series] = book["C"]._charts[0].series
    xs, ys = plotted(book, series.xVal), plotted(book, series.yVal)
    assert [float(point.v) for point in series.yVal.numRef.numCache.pt] == pytest.approx(ys)
    assert len(xs) < 50 and (xs[0], xs[-1], min(ys)) == (0, 1, 0)
    assert np.abs(np.interp(x, xs, ys) - y).max() < 0.01
