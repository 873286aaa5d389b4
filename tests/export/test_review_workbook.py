"""The workbook of a whole review."""

from dataclasses import replace

import pytest

from riskeval_gui.loading.example import example_settings
from riskeval_gui.review.pipeline import Pipeline
from riskeval_gui.settings.report import Report
from tests.export.test_pdf import texts
from tests.export.test_xlsx import cells, find, opened


@pytest.fixture(scope="module")
def review():
    pipeline = Pipeline()
    return lambda **report: pipeline.document(replace(example_settings(), report=Report(**report)))


@pytest.fixture(scope="module")
def book(review):
    return opened(review())


def targets(row):
    return [cell.hyperlink.location.split("'")[1] for cell in row if cell.hyperlink]


def test_the_audience_shapes_the_pdf_and_not_the_workbook(review, book):
    short = review(preset="executive", commentary=(("gains", "It holds."),))
    sheets = opened(short)
    assert [name for name in sheets.sheetnames if name != "The decision"] == book.sheetnames
    assert find(sheets["Rank ordering"], "It holds.")
    area = find(sheets["Summary"], "Rank ordering")
    assert targets(sheets["Summary"][area.row]) == ["Rank ordering"]
    pages = texts(short)
    assert len(pages) == 2 and "It holds." not in "".join(pages) and "Evidence Page" not in pages[0]


def test_a_table_has_the_number_that_it_has_in_the_pdf_or_none(review):
    short = review(sections=("gains",))
    sheets = opened(short)
    assert sheets.sheetnames[0] == "Summary" and find(sheets["Summary"], "Gini")
    assert sheets["Gains table"]["A1"].value.startswith("Table 1  Gains by count")
    assert "Table 1 Gains by count" in " ".join(" ".join(texts(short)).split())
    assert sheets["KS and PSI over time"]["A1"].value == "pd_new over time"


@pytest.mark.parametrize(("name", "section"), [("Gains table", "Rank ordering"), ("KS and PSI over time", "Stability")])
def test_the_tables_that_people_come_for_are_one_click_away_and_have_charts(book, name, section):
    assert name in targets(book["Summary"][3]) and name in targets(book[section][2])
    assert "KS" in [cell.value for cell in book[name][3]]
    assert len(book[name]._charts) == 2


def test_the_summary_links_to_every_sheet(book):
    assert set(targets(cells(book["Summary"]))) == set(book.sheetnames) - {"Summary", "Chart data"}


def test_an_interval_names_its_figure(book):
    headers = [cell.value for cell in book["KS and PSI over time"][3]]
    assert headers[-6:] == ["Gini", "Gini, 95% low", "Gini, 95% high", "KS", "KS, 95% low", "KS, 95% high"]


def test_no_merged_cells_overlap(book):
    for sheet in book:
        covered = [cell for area in sheet.merged_cells.ranges for cell in area.cells]
        assert len(covered) == len(set(covered))


def test_a_column_of_means_has_its_points_in_line(book):
    sheet = book["KS and PSI over time"]
    header = find(sheet, "Mean score")
    assert len({header.offset(row).number_format for row in range(1, 25)}) == 1


def test_chinese_headers_have_room_for_a_single_line(review):
    sheet = opened(review(language="zh"))["排序性表"]
    assert all(
        sheet.column_dimensions[cell.column_letter].width > 2 * len(cell.value)
        for cell in sheet[3]
        if not cell.value.isascii() and " " not in cell.value
    )
