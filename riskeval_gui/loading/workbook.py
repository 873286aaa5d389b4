"""xlsx, xlsm, xls, xlsb and ods, as `workbook_process` reads them."""

import pickle
import subprocess
import sys
import zipfile
from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any

import numpy as np

from riskeval_gui.errors import Progress, UserError
from riskeval_gui.i18n import listed, tr
from riskeval_gui.loading import arrays
from riskeval_gui.loading.cells import Cells
from riskeval_gui.loading.header import HEAD_ROWS, find_header
from riskeval_gui.loading.sheet import PREVIEW_ROWS, Reading, Sheet, check_size, damaged, empty
from riskeval_gui.settings.source import Source

_LAST_ROWS = (65_536, 1_048_576)
READER_OPTION = "--workbook-reader"
"""A frozen program has no interpreter to start, so it starts itself with this and calls `workbook_process.main`."""


@dataclass
class _Gathered:
    name: str
    height: int
    first_column: int
    numbers: list[int] = field(default_factory=list)
    batches: list[tuple[int, list[Any]]] = field(default_factory=list)


def read_workbook(path: Path, source: Source, progress: Progress, preview: bool) -> list[Sheet]:
    head_rows = HEAD_ROWS + PREVIEW_ROWS + (source.header_row or 0)
    # Honest sheets need a few times their unpacked size. Only a far-away cell asks for more.
    memory = 1_500_000_000 + 30 * _unpacked_size(path)
    doing, share = tr("Reading {file}", file=path.name), 0.0
    offered: tuple[str, ...] = ()
    found: list[_Gathered] = []
    with closing(_messages((str(path), source.sheets, head_rows, preview, memory))) as messages:
        for kind, *content in messages:
            if kind == "sheets":
                offered = tuple(content[0])
            elif kind == "sheet":
                found.append(_Gathered(*content))
            elif kind == "rows":
                found[-1].numbers += content[0]
                found[-1].batches.append((len(content[0]), content[1]))
                share = max(share, min(1.0, 0.7 + 0.3 * len(found[-1].numbers) / found[-1].height))
            elif kind == "waiting":
                share += max(0.0, 0.7 - share) * min(0.5, 500_000 / max(1, path.stat().st_size))
            elif kind != "done":
                raise _refusal(kind, content, path.name, offered)
            progress(share, doing)
    if not found:
        raise empty(path.name)
    sheets = [_sheet(path.name, gathered, offered, source.header_row) for gathered in found]
    if source.sheets or len(offered) == 1:
        return sheets
    note = tr(
        "Of the sheets {sheets}, {name!b} holds the largest table and was read.",
        sheets=listed(offered),
        name=found[0].name,
    )
    return [sheets[0].noting(note)]


def _unpacked_size(path: Path) -> int:
    if not zipfile.is_zipfile(path):
        return path.stat().st_size
    try:
        with zipfile.ZipFile(path) as archive:
            size = sum(entry.file_size for entry in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, UnicodeError) as error:
        raise damaged(path.name, str(error)) from error
    check_size(path.name, size=size)
    if size > 200_000_000 and size > 300 * path.stat().st_size:
        text = tr(
            "{file} would unpack to {times:count} times its size, which no real workbook does. Ask for it as CSV.",
            file=path.name,
            times=size / path.stat().st_size,
        )
        raise UserError(text, setting="files")
    return size


def _messages(request: tuple[Any, ...]) -> Generator[tuple[Any, ...], None, None]:
    """What the reader sends, with `waiting` while it is silent and `died` if it stops short."""
    script = Path(__file__).with_name("workbook_process.py")
    command = [sys.executable, READER_OPTION] if getattr(sys, "frozen", False) else [sys.executable, "-P", str(script)]
    queue: SimpleQueue[tuple[Any, ...]] = SimpleQueue()

    def listen(stream: IO[bytes]) -> None:
        with suppress(EOFError, pickle.UnpicklingError, OSError):
            while True:
                queue.put(pickle.load(stream))
        queue.put(("died",))

    pipe, no_window = subprocess.PIPE, getattr(subprocess, "CREATE_NO_WINDOW", 0)
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, creationflags=no_window
    ) as process:
        assert process.stdin and process.stdout
        listener = Thread(target=listen, args=(process.stdout,), daemon=True)
        listener.start()
        try:
            pickle.dump(request, process.stdin)
            process.stdin.close()
            message: tuple[Any, ...] = ()
            while message != ("done",):
                try:
                    message = queue.get(timeout=0.05)
                except Empty:
                    message = ("waiting",)
                yield message
        finally:
            process.kill()
            listener.join()


def _refusal(kind: str, content: list[Any], file: str, offered: tuple[str, ...]) -> UserError:
    if kind == "damaged" and "Cell limit" not in content[0]:
        return damaged(file, content[0])
    if kind == "unknown":
        text = tr(
            "{file} has no sheet called {name}. Its sheets are {sheets}.",
            file=file,
            name=content[0],
            sheets=listed(offered),
        )
        return UserError(text, setting="sheets", option="--sheet")
    if kind == "encrypted":
        text = tr("{file} is encrypted. Open it with its password and save a copy without one.", file=file)
    else:
        text = tr(
            "{file} could not be read: it is damaged, or a cell far from the table makes a sheet too large. Copy the "
            "table into a new workbook, or save it as CSV.",
            file=file,
        )
    return UserError(text, setting="files")


def _sheet(file: str, gathered: _Gathered, offered: tuple[str, ...], header_row: int | None) -> Sheet:
    if not gathered.batches:
        if len(offered) < 2:
            raise empty(file)
        text = tr("The sheet {name} of {file} is empty. Choose another sheet.", name=gathered.name, file=file)
        raise UserError(text, setting="sheets", option="--sheet")
    width = len(gathered.batches[0][1])
    check_size(file, columns=width)
    columns = [Cells.blank(len(gathered.numbers))] * gathered.first_column
    columns += [_cells([(rows, batch[i]) for rows, batch in gathered.batches]) for i in range(width)]
    searched = slice(0, HEAD_ROWS + (header_row or 0))
    head = list(zip(*(cells.take(searched).texts() for cells in columns), strict=True))
    header = find_header(head, gathered.numbers[searched], header_row)
    names = header.names or ("",) * len(columns)
    reading = Reading(sheet=gathered.name, header_row=header.row)
    sheet = Sheet(file, names, tuple(columns), np.array(gathered.numbers), reading, offered, header.notes)
    if gathered.numbers[-1] in _LAST_ROWS and 2 * len(gathered.numbers) > gathered.numbers[-1]:
        sheet = sheet.noting(
            tr("The table runs to the very last row that a sheet can have, so the export may be cut short.")
        )
    return sheet.take(slice(header.body, None))


def _cells(batches: list[tuple[int, Any]]) -> Cells:
    stored = None
    if any(numbers for _, (numbers, _) in batches):
        stored = np.concatenate(
            [np.frombuffer(numbers) if numbers else np.full(rows, np.nan) for rows, (numbers, _) in batches]
        )
    pieces = [
        (np.frombuffer(text[0], np.int32), arrays.strings(text[1]))
        if text
        else (np.full(rows, -1, np.int32), arrays.strings([]))
        for rows, (_, text) in batches
    ]
    coded = Cells.coded(pieces)
    return Cells(coded.text, coded.codes, stored)
