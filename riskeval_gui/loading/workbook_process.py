"""Reads a workbook in a process of its own, and writes what it finds to standard output as pickled messages.

calamine aborts when one far-away cell makes it ask for too much memory, and cannot be interrupted. Apart, it can
be killed, and it takes neither the window nor the interpreter's lock with it. It imports nothing of the package,
so that it starts at once.
"""

import contextlib
import datetime
import gc
import io
import pickle
import re
import sys
from array import array
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, CellError, PasswordError, SheetTypeEnum, SheetVisibleEnum

_CELLS_A_BATCH = 100_000
_LARGE = 1 << 19
_NAN = float("nan")


def main() -> None:
    gc.disable()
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
    content = Path(path).read_bytes()
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    except CalamineError:
        # Only by its ending does calamine say what is wrong, such as a password.
        book = CalamineWorkbook.from_path(path)
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    yield "sheets", names
    on_offer = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible] or names
    by_key = {name.strip().casefold(): name for name in names}
    chosen = [name if name in names else by_key.get(name.strip().casefold(), name) for name in wanted]
    if unknown := [name for name in chosen if name not in names]:
        yield "unknown", unknown[0]
        return
    choosing = not chosen and len(on_offer) > 1
    worthwhile = len(content) > _LARGE and (preview or choosing)
    short, shares = (_shortened(content) if worthwhile else None) or (book, {})
    if choosing:
        loaded = (short.get_sheet_by_name(name, load_merged_cells=False) for name in on_offer)
        best = max(loaded, key=lambda sheet: _table_size(sheet) / shares.get(sheet.name, 1))
        whole = best.name not in shares or preview
        yield from _sheet(
            best if whole else book.get_sheet_by_name(best.name, load_merged_cells=False), head_rows, preview
        )
    else:
        for name in dict.fromkeys(chosen or on_offer):
            yield from _sheet(
                (short if preview else book).get_sheet_by_name(name, load_merged_cells=False), head_rows, preview
            )
    yield ("done",)


def _shortened(content: bytes) -> tuple[CalamineWorkbook, dict[str, float]] | None:
    """A copy of an xlsx with only the first rows of its long sheets, and the share of each that it keeps.

    calamine reads a sheet whole or not at all, which is too slow for a preview or for choosing among sheets.
    """
    import zipfile

    shares, copy = {}, io.BytesIO()
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return None
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(copy, "w") as target:
        if not {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= set(source.namelist()):
            return None
        names = _sheet_names(source.read("xl/workbook.xml"), source.read("xl/_rels/workbook.xml.rels"))
        for entry in source.infolist():
            if entry.filename.startswith(("xl/media", "xl/pivotCache", "xl/calcChain")):
                continue
            with source.open(entry) as part:
                xml = part.read(_LARGE if entry.filename in names else -1)
                ends = list(re.finditer(rb"</(\w+:|)row>", xml)) if len(xml) < entry.file_size else []
                if len(ends) < 10:
                    xml += part.read()
                else:
                    shares[names[entry.filename]] = ends[-1].end() / entry.file_size
                    xml = xml[: ends[-1].end()] + ends[-1].expand(rb"</\1sheetData></\1worksheet>")
            target.writestr(entry.filename, xml)
    copy.seek(0)
    return CalamineWorkbook.from_filelike(copy), shares


def _sheet_names(workbook: bytes, links: bytes) -> dict[str | None, str]:
    """By the part of the archive that holds the sheet."""
    from xml.etree.ElementTree import fromstring

    parts = {link.get("Id"): "xl/" + link.get("Target", "").removeprefix("/xl/") for link in fromstring(links)}
    sheets = fromstring(workbook).findall(".//{*}sheet")
    return {parts.get(link): s.get("name", "") for s in sheets for key, link in s.items() if key.endswith("}id")}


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
