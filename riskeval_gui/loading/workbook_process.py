"""Reads a workbook in a process of its own, and writes what it finds to standard output as pickled messages.

calamine aborts when one far-away cell makes it ask for too much memory, and cannot be interrupted. Apart, it can
be killed, and it takes neither the window nor the interpreter's lock with it. It imports nothing of the package,
so that it starts at once.
"""

import contextlib
import datetime
import pickle
import sys
from array import array
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, CellError, PasswordError, SheetTypeEnum, SheetVisibleEnum

_CELLS_A_BATCH = 100_000
_NAN = float("nan")


def main() -> None:
    path, wanted, head_rows, preview, memory = pickle.load(sys.stdin.buffer)
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    try:
        for message in _messages(path, wanted, head_rows, preview):
            _send(message)
    except PasswordError:
        _send(("encrypted",))
    except (CalamineError, OSError, ValueError, OverflowError) as error:
        _send(("damaged", str(error)))


def _send(message: tuple[Any, ...]) -> None:
    pickle.dump(message, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def _messages(path: str, wanted: Sequence[str], head_rows: int, preview: bool) -> Iterator[tuple[Any, ...]]:
    # Opened by content, because exports often carry the wrong ending.
    with open(path, "rb") as file:  # noqa: PTH123
        book = CalamineWorkbook.from_filelike(file)
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    yield "sheets", names
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    if wanted:
        by_key = {name.strip().casefold(): name for name in names}
        for name in wanted:
            found = name if name in names else by_key.get(name.strip().casefold())
            if found is None:
                yield "unknown", name
                return
            yield from _sheet(book.get_sheet_by_name(found, load_merged_cells=False), head_rows, preview)
    elif names:
        loaded = (book.get_sheet_by_name(name, load_merged_cells=False) for name in visible or names)
        yield from _sheet(max(loaded, key=_table_size), head_rows, preview)
    yield ("done",)


def _table_size(sheet: Any) -> float:
    """About how many cells the sheet's table has. Rows count for more than columns, as summaries are wide."""
    rows = sheet.to_python(nrows=200, empty_as_none=True, preserve_errors=True)
    widths = sorted(len(row) - row.count(None) for row in rows)
    return float(sheet.height * min(widths[len(widths) // 2], 4) + widths[-1] / 1000) if widths else 0.0


def _sheet(sheet: Any, head_rows: int, preview: bool) -> Iterator[tuple[Any, ...]]:
    yield "sheet", sheet.name, sheet.height, sheet.start[1] if sheet.start else 0
    if not sheet.start:
        return
    rows = enumerate(sheet.iter_rows(preserve_errors=True, empty_as_none=True), 1)
    filled = ((number, row) for number, row in rows if row.count(None) < len(row))
    size = head_rows
    while batch := list(islice(filled, size)):
        numbers, cells = zip(*batch, strict=True)
        yield "rows", numbers, [_column(column) for column in zip(*cells, strict=True)]
        if preview:
            return
        size = max(500, _CELLS_A_BATCH // sheet.width)


def _column(cells: tuple[Any, ...]) -> tuple[bytes | None, tuple[bytes, list[str]] | None]:
    """The numbers, NaN elsewhere, and the other cells as codes and distinct texts; `None` for a part it lacks."""
    kinds = set(map(type, cells))
    if kinds <= {float, int}:
        return array("d", cells).tobytes(), None
    numbers = None
    if kinds & {float, int}:
        numbers = array("d", [cell if type(cell) in (float, int) else _NAN for cell in cells]).tobytes()
        cells = tuple(None if type(cell) in (float, int) else cell for cell in cells)
    if kinds <= {float, int, type(None)}:
        return numbers, None
    if CellError in kinds:
        cells = tuple(cell.value if type(cell) is CellError else cell for cell in cells)
    places = {cell: place for place, cell in enumerate(dict.fromkeys(cells))}
    return numbers, (array("i", map(places.__getitem__, cells)).tobytes(), [_text(cell) for cell in places])


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return "TRUE" if cell else "FALSE"
    if isinstance(cell, datetime.datetime):
        return str(cell).removesuffix(" 00:00:00")
    return "" if cell is None else str(cell)


if __name__ == "__main__":
    main()
