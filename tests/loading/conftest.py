from itertools import count

import openpyxl
import pytest

from riskeval_gui.loading.assembly import assemble
from riskeval_gui.loading.reading import read_table
from riskeval_gui.settings.source import Roles, Source


@pytest.fixture
def opened(tmp_path):
    """Reads text or bytes as a file."""
    numbers = count()

    def open_file(content, name=None, **source):
        path = tmp_path / (name or f"loans{next(numbers)}.csv")
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(Source((str(path),), **source))

    return open_file


@pytest.fixture
def loaded(opened):
    """Reads text as a file and gives it roles."""
    return lambda content, **roles: assemble(opened(content), Roles(**roles))


@pytest.fixture
def workbook(tmp_path):
    """Writes sheets of rows and gives the path."""

    def write(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "loans.xlsx")
        return str(tmp_path / "loans.xlsx")

    return write
