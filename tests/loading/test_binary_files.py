"""Workbooks, Parquet, SAS and Stata."""

import hashlib
import subprocess
import sys
import zipfile
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
from pyarrow import parquet

from riskeval_gui.errors import Cancelled, UserError
from riskeval_gui.loading.reading import preview_table, read_table
from riskeval_gui.settings.source import Source

FILES = Path(__file__).parent / "files"
LOANS = [["pd", "bad"], [0.9, 1], [0.2, 0], [0.4, 1], [0.1, 0]]


def read(path, **source):
    return read_table(Source((str(path),), **source))


@pytest.mark.parametrize("ending", ["xls", "ods", "sas7bdat", "xpt"])
def test_other_programs_files(ending):
    table = read(FILES / f"loans.{ending}")
    assert table.original("id") == ["007", "008", "009", "010", "011", "012"]
    np.testing.assert_array_equal(table.column("pd").numbers.values, [0.1, 0.25, np.nan, 0, 0.6, 0.05])
    assert table.column("appdate").dates.days.tolist() == [date(2024, 3, 15)] * 3 + [date(2024, 4, 1)] * 3
    assert table.column("channel").labels.names == ("app", "café", "NA", "web")
    assert table.files[0].sha256 == hashlib.sha256((FILES / f"loans.{ending}").read_bytes()).hexdigest()


@pytest.mark.parametrize("version", [114, 118])
def test_stata(tmp_path, version):
    frame = pd.DataFrame({"pd": np.float32([0.1, np.nan]), "bad": pd.Categorical(["yes", "no"])})
    frame.assign(day=pd.to_datetime(["2024-03-15", None])).to_stata(tmp_path / "a.dta", version=version)
    table = read(tmp_path / "a.dta")
    assert [table.original(name) for name in ("pd", "bad", "day")] == [[0.1, None], ["yes", "no"], ["2024-03-15", None]]


def test_parquet_types(tmp_path):
    columns = {
        "single": pa.array([0.1, None], pa.float32()),
        "money": [Decimal("1.234"), Decimal("2.500")],
        "long": [2**60, 2**60 + 1],
        "flag": [True, None],
        "at": pa.array([datetime(2024, 3, 15, 20), None], pa.timestamp("us", "+08:00")),
        "group": pa.array(["NA", "b"]).dictionary_encode(),
        "nested": [[1], [2]],
    }
    parquet.write_table(pa.table(columns), tmp_path / "a.parquet")
    table = read(tmp_path / "a.parquet")
    assert [table.original(name)[0] for name in columns] == [
        *(0.1, 1.234, str(2**60), "true", "2024-03-16 04:00:00", "NA", None)
    ]
    assert table.column("long").ids.tolist() == [0, 1]
    assert preview_table(table.source).rows == 2


def test_the_sheet_with_the_table_is_taken_and_others_can_be_named(workbook):
    path = workbook(Notes=[["Read me"]] * 6, Empty=[], Train=LOANS, Test=LOANS[:3])
    assert (read(path).reading.sheet, read(path).sheets_on_offer) == ("Train", ("Notes", "Empty", "Train", "Test"))
    both = read(path, sheets=("test ", "Train"))
    assert (both.labels, both.rows) == (("Test", "Train"), 6)
    for sheet, cause in (("Tran", "no sheet called Tran"), ("Empty", "Choose another sheet")):
        with pytest.raises(UserError, match=cause):
            read(path, sheets=(sheet,))


def test_a_table_among_titles_side_tables_and_totals(workbook):
    rows = [[], ["Scored loans"], [], [None, "pd", "bad", None, "KS", 0.5]]
    rows += [[None, i / 100, i % 2] for i in range(20)] + [[None, None, 10]]
    table = read(workbook(Data=rows))
    assert (table.names, table.rows, table.reading.header_row, table.row_number(0)) == (("pd", "bad"), 20, 4, 5)
    assert "E–F" in " ".join(map(str, table.notes))


def test_cells_of_mixed_kinds(workbook):
    cells = [1.234, "0,5", "#DIV/0!", "oops", None, 7]
    days = [date(2024, 3, 15), datetime(2024, 3, 15, 9), "15.03.2024", 45366, 20240315, "2024年3月15日"]
    flags = [True, "true", 1, "1", 1.0, False]
    table = read(workbook(Data=[["x", "day", "flag"], *zip(cells, days, flags, strict=True)]))
    np.testing.assert_array_equal(table.column("x").numbers.values, [1.234, 0.5, np.nan, np.nan, np.nan, 7])
    assert table.column("x").numbers.strays.tolist() == [3]
    assert table.original("x") == cells
    assert set(table.column("day").dates.days.tolist()) == {date(2024, 3, 15)}
    assert table.column("flag").labels.codes.tolist() == [2, 2, 0, 0, 0, 1]


def test_the_content_decides_the_format(workbook, opened):
    assert opened(Path(workbook(Data=LOANS)).read_bytes(), "really-xlsx.csv").rows == 4
    assert opened("pd\tbad\n0.1\t0\n0.5\t1\n", "really-text.xls").rows == 2


def test_a_large_workbook_is_previewed_and_chosen_from_its_first_rows(tmp_path):
    book, rng = openpyxl.Workbook(write_only=True), np.random.default_rng(1)
    for name, rows in (("Short", 5_000), ("Long", 9_000)):
        sheet = book.create_sheet(name)
        sheet.append(["a", "b", "c"])
        for row in rng.random((rows, 3)).tolist():
            sheet.append(row)
    book.save(tmp_path / "large.xlsx")
    table = read(tmp_path / "large.xlsx")
    first = preview_table(table.source)
    assert (table.reading.sheet, table.rows, first.reading.sheet) == ("Long", 9_000, "Long")
    assert first.original("c") == table.original("c", 0, 200)


def test_reading_a_workbook_can_be_stopped(workbook):
    def stop(share, doing):
        raise Cancelled

    with pytest.raises(Cancelled):
        read_table(Source((workbook(Data=LOANS),)), stop)


def test_one_far_away_cell_gets_a_message(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "pd", 1
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(UserError, match="far from the table"):
        read(tmp_path / "far.xlsx")


def test_a_zip_bomb_is_not_unpacked(workbook):
    path = workbook(Data=LOANS)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive, archive.open("xl/padding.xml", "w") as part:
        for _ in range(210):
            part.write(bytes(1_000_000))
    with pytest.raises(UserError, match="would unpack"):
        read(path)


def test_an_encrypted_workbook_gets_a_message():
    with pytest.raises(UserError, match="password"):
        read(FILES / "encrypted.xlsx")


@pytest.mark.parametrize("ending", ["xlsx", "xls", "parquet", "sas7bdat"])
def test_half_a_file_is_refused(workbook, opened, tmp_path, ending):
    parquet.write_table(pa.table({"pd": [0.1]}), tmp_path / "loans.parquet")
    workbook(Data=LOANS)
    content = ((tmp_path if ending in ("xlsx", "parquet") else FILES) / f"loans.{ending}").read_bytes()
    with pytest.raises(UserError, match="damaged"):
        opened(content[: len(content) // 2], f"half.{ending}")


def test_pandas_stays_off_the_common_paths(workbook, tmp_path):
    rows = [["id", "date", "pd", "bad", "x"], *([f"a{i}", f"2024-01-1{i}", i / 10, i % 2, f"{i}%"] for i in range(6))]
    pd.DataFrame(rows[1:], columns=rows[0]).to_parquet(tmp_path / "a.parquet")
    pd.DataFrame(rows[1:], columns=rows[0]).to_csv(tmp_path / "a.csv")
    code = (
        "import sys; from riskeval_gui.loading import assembly, reading; from riskeval_gui.settings import source\n"
        "table = reading.read_table(source.Source(tuple(sys.argv[1:])))\n"
        "portfolio = assembly.assemble(table, source.Roles(id='id', all_features=True))\n"
        "print(len(portfolio.outcome), 'pandas' in sys.modules)"
    )
    files = [workbook(Data=rows), tmp_path / "a.parquet", tmp_path / "a.csv"]
    assert subprocess.check_output([sys.executable, "-c", code, *files], text=True).split() == ["18", "False"]
