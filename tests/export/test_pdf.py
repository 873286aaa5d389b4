import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations

import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from riskeval_gui.document.blocks import Column, Finding, Form, Heading, Paragraph, Table
from riskeval_gui.document.chart import Axis, Chart, Series
from riskeval_gui.errors import Cancelled, UserError
from riskeval_gui.export.pdf import fonts, render
from riskeval_gui.export.pdf.legend import legend
from riskeval_gui.export.pdf.plot import Plot, Scale
from riskeval_gui.export.pdf.text import Style, runs, wrap
from tests.export.documents import (
    CHINESE,
    HOSTILE,
    LONG_NAME,
    SHARE,
    charts,
    document,
    everything,
    logo,
    numbers,
    section,
    summary,
    words,
)


def opened(review):
    return pypdfium2.PdfDocument(render(review))


def texts(review):
    return [page.get_textpage().get_text_range() for page in opened(review)]


def objects(page, kind):
    return list(page.get_objects([kind]))


@pytest.fixture(scope="module")
def pages():
    return texts(everything(confidentiality="Secret", organisation="Bank"))


def test_cover_contents_and_page_numbers(pages):
    assert all(part in pages[0] for part in ("Bank", "Model review", "Secret · Draft", HOSTILE, "2025-01-31"))
    assert all(f"Page {number} of {len(pages)}" in page for number, page in enumerate(pages[1:], 2))
    listed = re.findall(r"(\d) ([A-Z]\w+) (\d+)", pages[1])
    assert [title for _, title, _ in listed] == ["Summary", "Data", "Charts", "Findings"]
    assert all(re.search(f"^{number} +{title}", pages[int(page) - 1], re.M) for number, title, page in listed)


def test_links_give_the_pages_that_the_bookmarks_open(pages):
    marks = {mark.get_title(): mark.get_dest().get_index() + 1 for mark in opened(everything()).get_toc()}
    assert re.findall(r"≥ 0.70 (\d+)", pages[2]) == [str(marks["2  Data"]), str(marks["3  Charts"])]
    assert f"Data, page {marks['2  Data']}" in pages[-1]


def test_a_long_table_repeats_its_header_and_loses_no_row(pages):
    holding = [page for page in pages if "Numbers" in page]
    assert len(holding) > 1
    assert all("Name Measure 0 Measure 1" in page for page in holding)
    assert re.findall(r"row(\d+) [\d,]+ [\d,]+ [\d,]+ [\d,]+\r", "".join(holding))[:80] == [str(n) for n in range(80)]


def test_cells_are_written_as_their_columns_say(pages):
    assert all(part in pages[3] for part in (f"{HOSTILE} 30.00% 25.00% – 35.00%", "0.004%", "No rows."))
    assert "Appendix" not in "".join(pages)


def test_a_table_too_wide_for_the_page_is_continued_and_only_minor_columns_are_left_out():
    wide = numbers(2, 30)
    wide = replace(wide, columns=[*wide.columns[:-1], replace(wide.columns[-1], minor=True)])
    text = texts(document(section("wide", wide)))[2]
    assert all(f"{100_100 + column:,}" in text for column in range(29))
    assert "100,129" not in text and "The workbook also has: Measure 29." in text


@pytest.mark.parametrize(("paper", "language", "size"), [("A4", "en", (595, 842)), ("Letter", "zh", (612, 792))])
def test_text_stays_inside_the_margins_and_never_overlaps(paper, language, size):
    for page in opened(everything(paper=paper, language=language)):
        assert tuple(map(round, page.get_size())) == size
        found = objects(page, pypdfium2.raw.FPDF_PAGEOBJ_TEXT)
        assert all(left > 41 and right < size[0] - 41 for left, _, right, _ in (o.get_bounds() for o in found))
        upright = [o.get_bounds() for o in found if o.get_matrix().a * o.get_matrix().b == 0]
        for a, b in combinations(upright, 2):
            assert min(a[2], b[2]) - max(a[0], b[0]) < 0.7 or min(a[3], b[3]) - max(a[1], b[1]) < 0.7


@pytest.mark.parametrize("sentences", [1, 30, 70])
def test_the_summary_has_exactly_one_page(sentences):
    pages = texts(document(summary(["data"] * 10, sentences), section("data", Paragraph("After"))))
    assert len(pages) == 4
    assert "Written by the reviewer." in pages[2] and "After" in pages[3]


def test_the_executive_report_is_two_pages():
    pages = texts(document(summary(), section("data", numbers(12), *charts()[:6]), preset="executive", logo=logo()))
    assert len(pages) == 2
    assert "Model review" in pages[0] and "Contents" not in pages[0] and "Figure 8" in pages[1]


@pytest.mark.parametrize("lines", range(38, 48))
def test_no_heading_is_stranded(lines):
    review = document(section("a", Paragraph("line\n" * lines), Heading("Lonely"), numbers(9)))
    [page] = [page for page in texts(review)[2:] if "Lonely" in page]
    assert "row2" in page


def test_text_longer_than_a_page_is_never_cut():
    essay = "lorem " * 3000
    blocks = [
        Paragraph(essay, "commentary"),
        Form(text=essay),
        Finding("own", "red", "Mine", essay),
        Table("t", "T", [Column("a", "A"), Column("b", "B")], [{"a": "x", "b": essay}]),
    ]
    pdf = opened(document(section("summary", *blocks)))
    assert sum(page.get_textpage().get_text_bounded(bottom=50).count("lorem") for page in pdf) == 12_000


def test_characters_that_no_font_has_print_as_their_code_points():
    text = texts(document(section("odd", Paragraph("a\x00b \ud800 ł 한 글 😀"))))[2]
    assert "a b [U+D800] ł [U+D55C] [U+AE00] [U+1F600]" in text


@pytest.mark.parametrize("lines", range(36, 46))
def test_a_section_does_not_leave_only_its_opening_sentence_on_a_page(lines):
    before, after = (section(key, Paragraph("line\n" * count)) for key, count in (("a", lines), ("c", 40)))
    review = document(
        before, section("lonely", Paragraph("Opening."), Paragraph("Mine.", "commentary"), *charts()[:2]), after
    )
    [page] = [page for page in texts(review)[2:] if "Lonely" in page]
    assert "Figure 1" in page


def test_only_an_accepted_finding_has_the_badge():
    findings = [Finding("f", "amber", title, "", accepted_because=why) for title, why in (("A", "Known"), ("B", ""))]
    first, second = texts(document(section("findings", *findings)))[2].split("Known")
    assert first.count("Accepted") == 2 and "Accepted" not in second


def test_chinese_headers_break_between_words():
    headers = {"坏样本数": ["坏样本", "数"], "累计占比": ["累计", "占比"], "累计坏样本率": ["累计", "坏样本", "率"]}
    headers |= {"累计提升度": ["累计", "提升度"], "累计好占比": ["累计", "好占比"], "好坏比": ["好坏比"]}
    titles = list(headers) * 3
    columns = [Column(f"c{place}", title, "count") for place, title in enumerate(titles)]
    table = Table("t", "", columns, [{column.id: 7 for column in columns}])
    page = opened(document(section("a", table), language="zh"))[2]
    lines = re.findall("[\u4e00-\u9fff]+", page.get_textpage().get_text_range())
    allowed = {"".join(parts[a:b]) for parts in headers.values() for a in range(3) for b in range(a + 1, 4)}
    assert "累计" in lines and set(lines) - {"模型评审报告", "草稿", "第", "页", "共"} <= allowed


def test_fonts_are_embedded_and_the_chinese_ones_only_when_needed():
    plain = render(replace(document(section("plain", Paragraph("≥ 0.5 → č"))), cover=[]))
    assert b"NotoSansSC" not in plain and b"Helvetica" not in plain
    assert plain.count(b"/FontFile2") == plain.count(b"/BaseFont") == 3
    assert b"NotoSansSC" in render(everything())


def test_charts_are_vectors_and_the_logo_is_the_only_picture():
    pdf = opened(everything(logo=logo("JPEG")))
    assert [len(objects(page, pypdfium2.raw.FPDF_PAGEOBJ_IMAGE)) for page in pdf] == [1] + [0] * (len(pdf) - 1)


def test_the_logo_stands_upright():
    cover = opened(document(logo=logo()))[0].render().to_pil().convert("L")
    assert cover.getpixel((100, 70)) < 60 and cover.getpixel((100, 116)) > 200


def test_a_damaged_logo_is_named():
    with pytest.raises(UserError, match="logo"):
        render(document(logo=logo()[:60]))


def test_the_same_review_gives_the_same_bytes_even_from_two_threads():
    with ThreadPoolExecutor(2) as pool:
        assert len(set(pool.map(render, [everything(logo=logo())] * 3))) == 1


def test_it_can_be_cancelled():
    def cancel(share, doing):
        if share > 0.6:
            raise Cancelled

    with pytest.raises(Cancelled):
        render(everything(), cancel)


def test_a_legend_leaves_a_corner_that_is_drawn_on():
    def placed(*lines):
        chart = Chart("c", "", "", SHARE, SHARE, [Series("name", x, y) for x, y in lines], legend="lower right")
        return legend(Plot(chart, Scale((0, 1), False, 0, 200), Scale((0, 1), False, 130, 0)), "en").top

    rising, falling = ([0, 1], [0, 1]), ([0, 1], [1, 0])
    assert placed(rising) > 100
    assert placed(falling) < 10
    assert placed(rising, falling) is None


@given(st.lists(st.floats() | st.floats(0, 1), max_size=4), st.sampled_from(["line", "points", "bars"]), st.booleans())
def test_any_values_can_be_drawn(values, kind, log):
    values = [value if not 1e100 < abs(value) < float("inf") else 1e100 for value in values]
    series = Series(words("s"), range(len(values)), values, kind=kind, low=values, high=values)
    content = render(document(section("c", Chart("c", "Name", "", Axis(), Axis(log=log), [series]))))
    assert "Figure 1" in pypdfium2.PdfDocument(content)[2].get_textpage().get_text_range()


@given(
    st.sampled_from([CHINESE, LONG_NAME, HOSTILE * 5]) | st.text("ab 违，（）\n-", max_size=60), st.integers(45, 300)
)
def test_wrapping_fits_the_width_and_keeps_every_character(text, width):
    lines = wrap(runs(text, Style(10), "en"), Style(10), width)
    written = ["".join(run.text for run in line.runs) for line in lines]
    assert "".join("".join(written).split()) == "".join(text.split())
    assert all(fonts.ems(line) * 10 <= width + 0.01 for line in written)
    if text == CHINESE:
        assert not any(line[0] in "，。：）”" or line[-1] in "（“" for line in written)
