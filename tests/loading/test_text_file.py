"""The shapes that delimited text comes in."""

import hashlib

import pytest

from riskeval_gui.errors import Cancelled, UserError
from riskeval_gui.loading import sheet, text_file
from riskeval_gui.loading.reading import preview_table, read_table
from riskeval_gui.settings.source import Source

BODY = "a1,0.9,1\na2,0.2,0\na3,0.4,1\na4,0.1,0\n"
PLAIN = "id,pd,bad\n" + BODY
COLUMNS = {"id": ["a1", "a2", "a3", "a4"], "pd": ["0.9", "0.2", "0.4", "0.1"], "bad": ["1", "0", "1", "0"]}

SHAPES = {
    **{f"separator {mark!r}": PLAIN.replace(",", mark) for mark in (";", "\t", "|", " ", "   ", ", ", "\x01")},
    "crlf": PLAIN.replace("\n", "\r\n"),
    "cr": PLAIN.replace("\n", "\r"),
    "no last line end": PLAIN.strip(),
    "end-of-file mark": PLAIN + "\x1a",
    "sep line": "sep=~\n" + PLAIN.replace(",", "~"),
    "trailing separators": PLAIN.replace("\n", ",\n"),
    "trailing separators in the rows only": "id,pd,bad\n" + BODY.replace("\n", ",\n"),
    "trailing separators in the header only": "id,pd,bad,,\n" + BODY,
    "leading empty column": "".join(f",{line}\n" for line in PLAIN.split()),
    "all quoted": '"' + PLAIN.replace(",", '","').replace("\n", '"\n"')[:-1],
    "quoted after spaces": '"' + PLAIN.replace(",", '", "').replace("\n", '"\n"')[:-1],
    "title": "Scored loans, March 2024\n\n" + PLAIN,
    "title with separators": "Scored loans,,\n,,\n" + PLAIN,
    "metadata": "Model:,PD v3\nRun on,2024-03-31\nRows,4\n\n" + PLAIN,
    "comments": "# exported by sql\n# 4 rows\n" + PLAIN,
    "group header": "Loan,Model,\n" + PLAIN,
    "header merged downwards": "id,Model,\n,pd,bad\n" + BODY,
    "labels over codes": "Kunde,Wert,Ereignis\n" + PLAIN,
    "units": "id,pd,bad\n,(%),0/1\n" + BODY,
    "full units": "id,pd,bad\ntext,%,0/1\n" + BODY,
    "underline": "id,pd,bad\n---,---,---\n" + BODY,
    "blank rows": PLAIN.replace("\n", "\n\n,,\n \n"),
    "totals": PLAIN + "Total,1.6,2\n",
    "chinese totals": PLAIN + "合计,,2\n",
    "totals and a footnote": PLAIN + "Grand total,,2\n\nSource: the warehouse\n",
    "unlabelled totals": PLAIN + ",1.6,\n",
    "subtotals": PLAIN.replace("a3", "Subtotal,,1\na3") + "Subtotal,,1\n",
    "statistics": PLAIN + "Sum,1.6,2\nAverage,0.4,0.5\nMin,0.1,0\nMax,0.9,1\n",
    "a table below": PLAIN + "\nBand,Mean PD,Rows\nlow,0.15,2\nhigh,0.65,2\n",
    "metadata like a record": "Version,3,2024\n\n" + PLAIN,
    "row count": PLAIN + "\n(4 rows affected)\n",
    "repeated header": PLAIN.replace("a3", "id,pd,bad\na3"),
    "side table": "id,pd,bad,,Gini,0.5\na1,0.9,1,,KS,0.4\na2,0.2,0,,,\na3,0.4,1,,,\na4,0.1,0,,,\n",
}


def contents(table):
    return {name: [text.strip() for text in table.column(name).texts()] for name in table.names}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_table(opened, shape):
    assert contents(opened(SHAPES[shape])) == COLUMNS


@pytest.mark.parametrize("shape", ["title", "units", "totals", "repeated header", "side table", "subtotals"])
def test_what_is_skipped_is_noted(opened, shape):
    assert len(opened(SHAPES[shape]).notes) == 1


@pytest.mark.parametrize(
    "last",
    ["a5,,", "a5,0.3,", ",0.3,1", "a5,error,1", "a5,NA,NA", "Jane Doe,,", "Total Energies SE,0.3,1", "Max,0.3,1"],
)
@pytest.mark.parametrize("first", [False, True])
def test_an_untidy_record_is_not_taken_for_a_footer_or_a_header(opened, last, first):
    body = BODY.replace("a1", "Al Roe").replace("a4", "Bo Yu")
    table = opened("id,pd,bad\n" + (f"{last}\n{body}" if first else f"{body}{last}\n"))
    assert (table.names, table.rows) == (("id", "pd", "bad"), 5)


def test_records_after_a_blank_row_and_a_stray_are_kept(opened):
    assert opened(PLAIN + BODY + "\nb1,error,1\nb2,0.3,0\nb3,0.5,1\n").rows == 11


def test_a_stray_in_the_first_row_is_no_second_header(opened):
    assert opened("pd,status\nerror,good\n0.2,bad\n0.3,good\n0.1,good\n").rows == 4


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_chinese_text(opened, encoding):
    table = opened("客户编号,评分,是否违约\n甲,600,是\n乙,700,否\n".encode(encoding))
    assert table.names == ("客户编号", "评分", "是否违约")


@pytest.mark.parametrize("name", ["Zoë Brûlé-Gonçalvês", "渠道乙"])
def test_utf_8_wins_even_if_another_reading_looks_more_like_prose(opened, name):
    lines = "".join(f"{row},2024-03-{row % 28 + 1:02},{'web' if row % 6 else name},0.0{row}\n" for row in range(300))
    assert opened("loan,opened,channel,pd\n" + lines).original("channel")[0] == name


def test_the_encoding_is_found_beyond_the_first_block_or_stated(opened):
    late = ("pd,city\n" + "0.5,Bonn\n" * 40_000 + "0.1,北京市海淀区\n0.2,上海市浦东新区\n").encode("gbk")
    assert opened(late).original("city", 40_001) == ["上海市浦东新区"]
    assert opened("балл,дефолт\n1,0\n2,1\n".encode("cp1251"), encoding="cp1251").names == ("балл", "дефолт")
    for wrong in ("utf-8", "no-such", "base64"):
        with pytest.raises(UserError, match="Choose its encoding"):
            opened(late, encoding=wrong)


def test_names_are_made_unique_and_otherwise_kept(opened):
    table = opened(',pd,pd, =1+1 <b>R&D</b> 违约 č ,"two\nlines"\n1,0.5,0.6,1,2\n2,0.1,0.2,0,3\n')
    assert table.names == ("Column 1", "pd", "pd (2)", "=1+1 <b>R&D</b> 违约 č", "two lines")


def test_groups_tell_repeated_names_apart(opened):
    table = opened(",New,,Old,\nbad,pd,grade,pd,grade\n1,0.5,A,0.4,B\n0,0.1,B,0.2,A\n")
    assert table.names == ("bad", "New pd", "New grade", "Old pd", "Old grade")


def test_row_names_of_r_do_not_shift_the_columns(opened):
    table = opened('"pd" "bad"\n"1" 0.9 1\n"2" 0.2 0\n"3" 0.4 1\n')
    assert table.original("pd") == ["0.9", "0.2", "0.4"]


def test_a_table_without_a_header_keeps_its_first_row(opened):
    table = opened("0.9,1\n0.2,0\n0.4,1\n")
    assert (table.rows, table.reading.header_row, table.names) == (3, 0, ("Column 1", "Column 2"))


def test_what_was_found_can_be_overridden(opened):
    assert opened("1,2\n0.9,1\n0.2,0\n", header_row=1).names == ("1", "2")
    assert opened(PLAIN, header_row=0).rows == 5
    assert opened(PLAIN, separator=";").names == ("id,pd,bad",)
    with pytest.raises(UserError, match="Row 9"):
        opened(PLAIN, header_row=9)


def test_quotes_keep_separators_and_line_breaks(opened):
    table = opened('name,pd\n"a, ""b""",0.1\n"two\nlines",0.2\n5" pipe,0.3\n"Best" Bank,0.4\n')
    assert table.original("name") == ['a, "b"', "two\nlines", '5" pipe', "Best Bank"]
    assert "line break" in str(table.notes[0])


@pytest.mark.parametrize("before", [2, 60_000])
@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ('"oops,0.8,0\nok,0.3,1\n', "quote"),
        ('"oops,0.8,0\nok,0.3,1\n"again,0.1,0\n', "quote"),
        ('"oops,0.8,0\n"ok",0.3,1\n', "quote"),
        ("Doe, Jane,0.8,0\nok,0.3,1\n", "4 values"),
    ],
)
def test_a_malformed_file_is_refused_with_its_line(opened, before, fault, cause):
    with pytest.raises(UserError, match=f"Line {before + 4:,} .*{cause}"):
        opened('note,pd,bad\n"two\nlines",0.5,1\n' + "ok,0.9,1\n" * before + fault)


def test_unquoted_decimal_commas_between_commas_are_refused(opened):
    with pytest.raises(UserError, match="Line 2"):
        opened("pd,bad\n0,9,1\n0,2,0\n0,4,1\n")


def test_a_short_row_is_padded_and_named(opened):
    table = opened(PLAIN.replace("a2,0.2,0", "a2,0.2"))
    assert table.original("bad") == ["1", None, "1", "0"]
    assert "Row 3 has fewer values" in str(table.notes[0])


@pytest.mark.parametrize("block", [7, 64, 1000])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_pieces_may_end_anywhere(opened, monkeypatch, block, end):
    monkeypatch.setattr(text_file, "_FIRST_BLOCK", block)
    monkeypatch.setattr(text_file, "_BLOCK", block)
    monkeypatch.setattr(text_file, "_BYTES_A_COLUMN", 1)
    names = [f"北{i}{end},{i % 3}" if i % 7 == 0 else f"n{i}" for i in range(300)]
    text = f"name,n{end}" + "".join(f'"{name}",{i % 5}{end}' for i, name in enumerate(names))
    table = opened(text.encode("gbk"), encoding="gbk")
    assert table.original("name") == names
    assert table.column("n").numbers.values.tolist() == [i % 5 for i in range(300)]
    assert table.row_number(299) == 301
    assert table.files[0].sha256 == hashlib.sha256(text.encode("gbk")).hexdigest()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\n\n,,\n", "empty"),
        (b"\xef\xbb\xbf", "empty"),
        (b"pd,bad\n", "empty"),
        (bytes(range(256)) * 4, "not a table"),
        (b"<html><table></table></html>", "HTML"),
        (b"$FL2@(#) IBM SPSS", "SPSS"),
    ],
)
def test_what_is_no_table_is_refused(opened, content, cause):
    with pytest.raises(UserError, match=cause):
        opened(content)


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    for path, cause in ((tmp_path / "gone.csv", "not found"), (tmp_path, "not a file")):
        with pytest.raises(UserError, match=cause):
            read_table(Source((str(path),)))


@pytest.mark.parametrize(("limit", "cause"), [("MOST_ROWS", "rows"), ("MOST_COLUMNS", "columns"), ("MOST_BYTES", "GB")])
def test_limits_are_refused(opened, monkeypatch, limit, cause):
    monkeypatch.setattr(sheet, limit, 2)
    with pytest.raises(UserError, match=f"more than .* {cause}"):
        opened(PLAIN)


def test_a_preview_does_not_read_the_rest_and_reading_can_be_stopped(tmp_path):
    path = tmp_path / "long.csv"
    path.write_text(PLAIN + BODY * 30_000 + '"unclosed')
    source = Source((str(path),))
    assert preview_table(source).rows == sheet.PREVIEW_ROWS

    def stop(share, doing):
        if share > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        read_table(source, stop)
