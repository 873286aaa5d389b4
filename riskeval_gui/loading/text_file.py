"""CSV and other delimited text, read in pieces on every core and kept as text until a column is needed."""

import codecs
import hashlib
import re
from collections import Counter, deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from riskeval_gui.errors import Progress, UserError
from riskeval_gui.i18n import Text, tr, trn
from riskeval_gui.loading import arrays
from riskeval_gui.loading.arrays import WORKERS, Arrow
from riskeval_gui.loading.body import row_list
from riskeval_gui.loading.cells import Cells
from riskeval_gui.loading.delimited import UnclosedQuote, find_separator, records, whole_records
from riskeval_gui.loading.header import HEAD_ROWS, Header, find_header
from riskeval_gui.loading.sheet import Reading, Sheet, check_size, empty
from riskeval_gui.settings.source import Source

_FIRST_BLOCK = 1 << 18
_BLOCK = 1 << 21
_BYTES_A_COLUMN = 1 << 15
_CODED = pa.dictionary(pa.int32(), pa.string())


def read_text(path: Path, source: Source, progress: Progress, preview: bool) -> Sheet:
    stream = _Stream(path, source.encoding, progress)
    blocks = stream.blocks()
    first = b""
    for block in blocks:
        first += block
        if max(first.count(b"\n"), first.count(b"\r")) > 30 + (source.header_row or 0):
            break
    if 200 * first.rstrip(b"\0").count(b"\0") > max(200, len(first)):
        raise _not_text(path.name)
    declared = re.match(rb'"?sep=([\x01-\x7f])"?[,;\t]*(?=[\r\n])', first, re.IGNORECASE)
    first = first[declared.end() :] if declared else first
    separator = source.separator or (
        declared[1].decode() if declared else find_separator(first.decode(errors="ignore"))
    )
    if len(separator) != 1 or not separator.isascii() or separator in '"\r\n':
        text = tr("The separator must be one plain character, such as a comma or a semicolon.")
        raise UserError(text, setting="separator", option="--separator")

    pieces = whole_records(chain([first], blocks), separator)
    table = _Table(path.name, separator)
    try:
        body = table.start(next(pieces, b""), source.header_row, pieces)
        stream.block_size = min(max(_BLOCK, len(table.names) * _BYTES_A_COLUMN), 1 << 25)
        table.read(chain([body], () if preview else pieces))
    except UnclosedQuote:
        text = tr(
            'Line {line:count} of {file} opens a quote (") that is not closed, so the rows after it cannot be told '
            "apart. Close or remove the quote, or export the file again.",
            line=table.lines + 1,
            file=path.name,
        )
        raise UserError(text, setting="files") from None
    finally:
        blocks.close()
    reading = Reading(encoding=stream.encoding or "utf-8", separator=separator, header_row=table.header.row)
    return table.sheet(reading, "" if preview else stream.digest.hexdigest())


def _not_text(file: str) -> UserError:
    text = tr(
        "{file} is not a table that can be read: it is damaged, of another kind, or text in an unusual encoding. "
        "Save it as CSV or xlsx, or choose its encoding.",
        file=file,
    )
    return UserError(text, setting="encoding", option="--encoding")


class _Stream:
    """A file as blocks of UTF-8, hashed as it is read."""

    def __init__(self, path: Path, encoding: str | None, progress: Progress) -> None:
        self.path, self.encoding, self.progress = path, encoding, progress
        self.block_size = _FIRST_BLOCK
        self.digest = hashlib.sha256()

    def blocks(self) -> Generator[bytes, None, None]:
        size, doing = self.path.stat().st_size, tr("Reading {file}", file=self.path.name)
        decoder = None
        with self.path.open("rb") as file:
            while block := file.read(self.block_size):
                self.progress(file.tell() / max(size, file.tell()), doing)
                self.digest.update(block)
                # Plain ASCII reads alike in every encoding that is looked for, so it cannot tell them apart.
                if self.encoding is None and block.isascii():
                    yield block
                    continue
                last = file.tell() >= size
                self.encoding = self.encoding or encoding_of(block, last, self.path.name)
                try:
                    decoder = decoder or codecs.getincrementaldecoder(self.encoding)()
                    yield decoder.decode(block, last).removeprefix("\ufeff").encode()
                except (UnicodeError, LookupError, TypeError, ValueError, AssertionError):
                    text = tr(
                        "{file} is not written in {encoding}. Choose its encoding.",
                        file=self.path.name,
                        encoding=self.encoding,
                    )
                    raise UserError(text, setting="encoding", option="--encoding") from None


def encoding_of(block: bytes, complete: bool, file: str) -> str:
    from charset_normalizer import from_bytes

    # Up to the last line end, at an even length, so that no character is cut in two.
    lines = block if complete else block[: (max(block.rfind(b"\n"), block.rfind(b"\r")) + 1) & ~1]
    matches = from_bytes(lines, cp_isolation=["utf_8", "utf_16", "gb18030", "cp1252"])
    # Best first, by how much the text looks like prose. A table rarely does, and is not valid UTF-8 by chance.
    best = max(matches, key=lambda match: match.encoding == "utf_8", default=None)
    if best is None:
        raise _not_text(file)
    return codecs.lookup(best.encoding).name


@dataclass
class _Piece:
    columns: list[Arrow]
    rows: int
    lines: int
    short: list[int] = field(default_factory=list)
    """Rows with too few fields."""
    too_long: tuple[int, int] | None = None
    """The first line with too many fields, and how many it has."""


class _Table:
    """Gathers the pieces of one file in order."""

    def __init__(self, file: str, separator: str) -> None:
        self.file, self.separator = file, separator
        self.lines = self.rows = self.first_row = self.folded = 0
        self.header = Header((), 0, 0)
        self.names: list[str] = []
        self.coded: list[bool] = []
        self.pieces: list[_Piece] = []
        self.short: list[int] = []

    def start(self, piece: bytes, header_row: int | None, more: Iterator[bytes]) -> bytes:
        """Finds the header in the first piece and returns the rest of it."""
        text = piece.decode()
        reader = records(text, self.separator)
        rows, numbers, lines_before = [], [], [0]
        for number, record in enumerate(reader, 1):
            if any(map(str.strip, record)):
                rows.append(record)
                numbers.append(number)
                lines_before.append(reader.line_num)  # type: ignore[attr-defined]
        self.lines = len(piece.splitlines())
        if len(rows) < 2 and (following := next(more, None)) is not None:
            return self.start(piece + following, header_row, more)
        if not rows:
            raise empty(self.file)
        searched = HEAD_ROWS + (header_row or 0)
        self.header = find_header(rows[:searched], numbers[:searched], header_row)
        body = rows[self.header.body :]
        self._name_columns(body)
        # A column with few values is kept as small codes, which makes it both smaller and quicker to type.
        sample = [row for row in body if len(row) == len(self.names)]
        self.coded = [2 * len(set(cells)) <= len(sample) for cells in zip(*sample, strict=True)] or [False] * len(
            self.names
        )
        self.lines = lines_before[self.header.body]
        self.first_row = numbers[self.header.body - 1] + 1 if self.header.body else 1
        return b"".join(piece.splitlines(keepends=True)[self.lines :])

    def _name_columns(self, body: list[list[str]]) -> None:
        names = list(self.header.names)
        usual = Counter(map(len, body)).most_common(1)[0][0] if body else 0
        check_size(self.file, columns=max(usual, len(names)))
        if not names or not any("".join(row[len(names) :]).strip() for row in body if len(row) == usual):
            names += [""] * (usual - len(names))
        elif usual == len(names) + 1 and all(len(row) == usual for row in body):
            firsts = [row[0] for row in body]
            # R writes row names without a name above them. Zeros would be the halves of decimal commas.
            if len(set(firsts)) == len(firsts) > 2 and "0" not in firsts:
                names.insert(0, "")
        self.names = names

    def read(self, pieces: Iterator[bytes]) -> None:
        waiting: deque[Future[_Piece]] = deque()
        with ThreadPoolExecutor(WORKERS) as pool:
            try:
                for data in filter(None, pieces):
                    waiting.append(pool.submit(self._parse, data))
                    if len(waiting) > WORKERS:
                        self._add(waiting.popleft().result())
            finally:
                # Also on a fault further down, whose line is counted from these.
                while waiting:
                    self._add(waiting.popleft().result())

    def _add(self, piece: _Piece) -> None:
        if piece.too_long:
            text = tr(
                "Line {line:count} of {file} has {found:count} values, but there are {columns:count} columns. A value "
                "probably contains the separator: put it in quotes, or choose another separator or header row.",
                line=self.lines + piece.too_long[0],
                file=self.file,
                found=piece.too_long[1],
                columns=len(self.names),
            )
            raise UserError(text, setting="separator")
        self.short += [self.rows + row for row in piece.short]
        self.rows += piece.rows
        self.lines += piece.lines
        self.folded += piece.lines - piece.rows
        self.pieces.append(piece)
        check_size(self.file, rows=self.rows)

    def _parse(self, data: bytes) -> _Piece:
        piece = self._regular(data) or self._irregular(data)
        for i, column in enumerate(piece.columns):
            if self.coded[i]:
                column = column if column.type == _CODED else column.dictionary_encode()
                codes = arrays.narrowed(arrays.to_numpy(column.indices, np.int32, -1), len(column.dictionary))
                piece.columns[i] = (codes, column.dictionary)
        return piece

    def _regular(self, data: bytes) -> _Piece | None:
        quoted = b'"' in data
        if self.separator == " " and re.search(rb"  |^ | \r?$", data, re.MULTILINE):
            return None
        if quoted and self.separator != " " and f'{self.separator} "'.encode() in data:
            return None
        names = [str(i) for i in range(len(self.names))]
        types = {name: _CODED if coded else pa.string() for name, coded in zip(names, self.coded, strict=True)}
        try:
            table = arrow_csv.read_csv(
                pa.BufferReader(data),
                arrow_csv.ReadOptions(column_names=names, use_threads=False, block_size=len(data) + 1),
                arrow_csv.ParseOptions(
                    delimiter=self.separator,
                    quote_char='"' if quoted else False,
                    newlines_in_values=quoted,
                    ignore_empty_lines=False,
                ),
                arrow_csv.ConvertOptions(
                    check_utf8=False, column_types=types, null_values=[""], strings_can_be_null=True
                ),
            )
        except pa.ArrowInvalid:
            return None
        columns = [column.chunk(0) if column.num_chunks == 1 else column.combine_chunks() for column in table.columns]
        lines = max(data.count(b"\n"), table.num_rows) if quoted else table.num_rows
        return _Piece(columns, table.num_rows, lines)

    def _irregular(self, data: bytes) -> _Piece:
        """The slower way, for a piece whose rows differ in length or are padded."""
        width, short = len(self.names), []
        rows: list[list[str]] = []
        reader = records(data.decode(), self.separator)
        for row in reader:
            if len(row) > width and "".join(row[width:]).strip():
                return _Piece([], 0, 0, too_long=(reader.line_num, len(row)))  # type: ignore[attr-defined]
            if 1 < len(row) < width and any(self.names[len(row) :]) and any(row):
                short.append(len(rows))
            rows.append(row if len(row) == width else (row + [""] * width)[:width])
        columns = [arrays.strings(cells) for cells in zip(*rows, strict=True)]
        return _Piece(columns, len(rows), reader.line_num, short)  # type: ignore[attr-defined]

    def sheet(self, reading: Reading, sha256: str) -> Sheet:
        if not self.rows:
            raise empty(self.file)
        columns = []
        for i, coded in enumerate(self.coded):
            parts = [piece.columns[i] for piece in self.pieces]
            columns.append(Cells.coded(parts) if coded else Cells(pa.chunked_array(parts)))
        numbers = range(self.first_row, self.first_row + self.rows)
        sheet = Sheet(self.file, tuple(self.names), tuple(columns), numbers, reading, sha256=sha256)
        return sheet.noting(*self.header.notes, *self._doubts(sheet))

    def _doubts(self, sheet: Sheet) -> Iterator[Text]:
        if self.short:
            yield trn(
                "Row {rows} has fewer values than there are columns; its last columns were taken as blank.",
                "Rows {rows} have fewer values than there are columns; their last columns were taken as blank.",
                len(self.short),
                rows=row_list(sheet, np.array(self.short)),
            )
        if self.folded:
            yield trn(
                "{n:count} line break lies inside quotes, so it is part of a value and starts no new row.",
                "{n:count} line breaks lie inside quotes, so they are part of a value and start no new row.",
                self.folded,
            )
