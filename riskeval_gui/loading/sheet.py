"""The table of one file or worksheet, with how it was found, and the limits on its size."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from riskeval_gui.errors import UserError
from riskeval_gui.i18n import Text, tr
from riskeval_gui.loading.arrays import Rows
from riskeval_gui.loading.cells import Cells
from riskeval_gui.loading.numbers import Mark

MOST_ROWS = 50_000_000
MOST_COLUMNS = 20_000
MOST_BYTES = 8_000_000_000
PREVIEW_ROWS = 200


@dataclass(frozen=True)
class Reading:
    """What was used to read a file. A choice that its format does not have is `None`."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal: Mark | None = None
    """For numbers written as text; also `None` while nothing in the file settles it."""
    header_row: int | None = None


@dataclass(frozen=True, eq=False)
class Sheet:
    file: str
    names: tuple[str, ...]
    columns: tuple[Cells, ...]
    row_numbers: range | NDArray[np.intp]
    """Each row's number as a spreadsheet would show it."""
    reading: Reading = Reading()
    sheets_on_offer: tuple[str, ...] = ()
    notes: tuple[Text, ...] = ()
    sha256: str = ""

    @property
    def rows(self) -> int:
        return len(self.row_numbers)

    def take(self, rows: Rows | slice) -> "Sheet":
        numbers = self.row_numbers
        if isinstance(rows, slice):
            numbers = numbers[rows]
        else:
            numbers = rows + numbers.start if isinstance(numbers, range) else numbers[rows]
        return replace(self, columns=tuple(cells.take(rows) for cells in self.columns), row_numbers=numbers)

    def noting(self, *notes: Text) -> "Sheet":
        return replace(self, notes=(*self.notes, *notes))


def check_size(file: str, *, rows: int = 0, columns: int = 0, size: int = 0) -> None:
    if rows > MOST_ROWS:
        text = tr("{file} has more than {most:count} rows. Export a sample of them.", file=file, most=MOST_ROWS)
    elif columns > MOST_COLUMNS:
        text = tr("{file} has more than {most:count} columns. Export those you need.", file=file, most=MOST_COLUMNS)
    elif size > MOST_BYTES:
        text = tr(
            "{file} holds more than {most:count} GB of data. Export fewer rows or columns.",
            file=file,
            most=MOST_BYTES / 1e9,
        )
    else:
        return
    raise UserError(text, setting="files")


def empty(file: str) -> UserError:
    text = tr("{file} is empty: it has no rows of data. Export it again, or open another file.", file=file)
    return UserError(text, setting="files")


def damaged(file: str, cause: str) -> UserError:
    text = tr(
        "{file} is damaged or incomplete and cannot be read ({cause}). Save or export it again.",
        file=file,
        cause=cause.strip().partition("\n")[0][:120],
    )
    return UserError(text, setting="files")
