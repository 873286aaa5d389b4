"""Opens the files of a `Source` as one table. A file's kind is told by its content, as endings often mislead."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from threading import Event

import pyarrow as pa

from riskeval_gui.errors import Progress, UserError, unwatched
from riskeval_gui.i18n import Text, tr
from riskeval_gui.loading.body import records_of
from riskeval_gui.loading.example import is_example
from riskeval_gui.loading.sheet import PREVIEW_ROWS, Sheet, check_size, empty
from riskeval_gui.loading.table import Table
from riskeval_gui.settings.source import Source

__all__ = ["Table", "preview_table", "read_table"]

_SIGNATURES = {
    b"PK\x03\x04": "workbook",
    b"\xd0\xcf\x11\xe0": "workbook",
    b"PAR1": "parquet",
    b"<stata_dta>": "stata",
    bytes(12) + b"\xc2\xea\x81\x60": "sas7bdat",
    b"HEADER RECORD*******LIBRARY": "xport",
    b"HEADER RECORD*******LIBV8": "SAS XPORT 8",
    **dict.fromkeys((b"$FL2", b"$FL3"), "SPSS"),
    **dict.fromkeys((b"<html", b"<HTML", b"<!DOCTYPE", b"<!doctype", b"<table", b"MIME-Version"), "HTML"),
    **dict.fromkeys((b'{"', b"[{", b"{\n", b"[\n", b"{\r", b"[\r"), "JSON"),
    b"<?xml": "XML",
    b"%PDF": "PDF",
    b"\x1f\x8b": "gzip",
}
# Old Stata files have no signature. The others are here so that a broken one is not taken for text.
_ENDINGS = {".dta": "stata", ".parquet": "parquet", ".sas7bdat": "sas7bdat"}


def read_table(source: Source, progress: Progress = unwatched) -> Table:
    return Table(source, _sheets(source, progress, preview=False))


def preview_table(source: Source, progress: Progress = unwatched) -> Table:
    """The first rows of the first file, without reading the rest."""
    first = replace(source, files=source.files[:1], sheets=source.sheets[:1])
    return Table(source, [sheet.take(slice(0, PREVIEW_ROWS)) for sheet in _sheets(first, progress, preview=True)])


def _sheets(source: Source, progress: Progress, preview: bool) -> list[Sheet]:
    if is_example(source):
        from riskeval_gui.loading.example_loans import example_sheet

        return [example_sheet()]
    if not source.files:
        raise UserError(tr("No file was given. Open a file with scores and outcomes."), setting="files")
    sheets: list[Sheet] = []
    for place, name in enumerate(source.files):

        def within(share: float, doing: Text, place: int = place) -> None:
            progress((place + share) / len(source.files), doing)

        path = Path(name)
        try:
            if any(path.samefile(other) for other in source.files[:place]):
                raise UserError(tr("{file} was given twice. Open each file once.", file=path.name), setting="files")
            found = _read(path, source, within, preview)
        except FileNotFoundError:
            raise UserError(
                tr("{file} was not found. Check its name and folder.", file=name), setting="files"
            ) from None
        except OSError as error:
            text = tr(
                "{file} could not be opened ({cause}). If it is open in another program, close it there.",
                file=name,
                cause=error.strerror or str(error),
            )
            raise UserError(text, setting="files") from error
        except MemoryError:
            text = tr("There is not enough memory for {file}. Export fewer rows or columns.", file=path.name)
            raise UserError(text, setting="files") from None
        if not all(sheet.rows for sheet in found):
            raise empty(path.name)
        sheets += found
    check_size(sheets[-1].file, rows=sum(sheet.rows for sheet in sheets))
    pa.default_memory_pool().release_unused()
    return sheets


def _read(path: Path, source: Source, progress: Progress, preview: bool) -> list[Sheet]:
    if path.exists() and not path.is_file():
        raise UserError(tr("{name} is not a file. Choose another name.", name=path.name), setting="files")
    check_size(path.name, size=path.stat().st_size)
    with path.open("rb") as file:
        start = file.read(64).removeprefix(b"\xef\xbb\xbf")
    if not start:
        raise empty(path.name)
    by_ending = _ENDINGS.get(path.suffix.lower(), "text")
    kind = next((kind for signature, kind in _SIGNATURES.items() if start.startswith(signature)), by_ending)
    if kind == "text":
        from riskeval_gui.loading.text_file import read_text

        return [records_of(read_text(path, source, progress, preview))]
    stop = Event()
    with ThreadPoolExecutor(1) as pool:
        digest = pool.submit(str) if preview else pool.submit(_sha256, path, stop)
        try:
            return [replace(sheet, sha256=digest.result()) for sheet in _binary(path, kind, source, progress, preview)]
        finally:
            stop.set()


def _binary(path: Path, kind: str, source: Source, progress: Progress, preview: bool) -> list[Sheet]:
    if kind == "workbook":
        from riskeval_gui.loading.workbook import read_workbook

        return list(map(records_of, read_workbook(path, source, progress, preview)))
    from riskeval_gui.loading import typed_file

    if kind == "parquet":
        return [typed_file.read_parquet(path, progress, preview)]
    if kind in ("stata", "sas7bdat", "xport"):
        return [typed_file.read_statistical(path, kind, source, progress, preview)]
    text = tr("{file} is in {kind} format, which cannot be opened. Save it as CSV or xlsx.", file=path.name, kind=kind)
    raise UserError(text, setting="files")


def _sha256(path: Path, stop: Event) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while not stop.is_set() and (block := file.read(1 << 22)):
            digest.update(block)
    return digest.hexdigest()
