"""A column across all files, typed on first use and then remembered."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from riskeval_gui.errors import UserError
from riskeval_gui.i18n import tr
from riskeval_gui.loading import arrays
from riskeval_gui.loading.arrays import Floats, Rows, tally
from riskeval_gui.loading.cells import Cells
from riskeval_gui.loading.dates import TIME_OF_DAY, AmbiguousDates, DateOrder, looks_like_date, read_dates, whole_days
from riskeval_gui.loading.numbers import NO_NUMBER, SHEET_ERRORS, Mark, decimal_evidence, looks_numeric, read_numbers
from riskeval_gui.loading.portfolio import Labels
from riskeval_gui.loading.vocabulary import key, natural
from riskeval_gui.settings.source import Source

Kind = Literal["empty", "number", "date", "text"]
GLANCE_ROWS = 1000
_PLAIN_NUMBERS = re.compile(r"-?\d+([.,]\d+)?( -?\d+([.,]\d+)?)*")
_NO_CATEGORY = SHEET_ERRORS | {"", "."}


@dataclass(frozen=True, eq=False)
class Numbers:
    values: Floats
    """NaN where there is no number."""
    strays: Rows
    """The rows that hold something else than a number or a blank."""


@dataclass(frozen=True, eq=False)
class Dates:
    days: NDArray[np.datetime64]
    strays: Rows
    order: DateOrder | None


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    parts: Sequence[Cells]
    """One for each file or sheet."""
    marks: Sequence[Mark | None]
    """The decimal mark of each part's file, where it is known."""
    source: Source

    def __len__(self) -> int:
        return sum(map(len, self.parts))

    def take(self, rows: Rows) -> "Column":
        """The given rows, which ascend."""
        starts = np.cumsum([0, *map(len, self.parts)])
        cuts = np.searchsorted(rows, starts)
        parts = [cells.take(rows[cuts[i] : cuts[i + 1]] - starts[i]) for i, cells in enumerate(self.parts)]
        return Column(self.name, parts, self.marks, self.source)

    def texts(self) -> list[str]:
        return [text for cells in self.parts for text in cells.texts()]

    @cached_property
    def glance(self) -> "Column":
        """Rows from all over the column, enough to see what it holds. No figure is computed from them."""
        return self if len(self) <= GLANCE_ROWS else self.take(glance_rows(len(self)))

    @cached_property
    def seen(self) -> list[str]:
        """The cells of the glance that are not blank; for a column that is nearly all blank, its first such cells."""
        texts = self.glance.texts()
        if self.glance is not self and sum(map(bool, texts)) < 20:
            texts = self.take(np.flatnonzero(_joined([cells.filled() for cells in self.parts]))[:GLANCE_ROWS]).texts()
        filled = {text: text.strip() for text in set(texts) if text.strip().lower() not in NO_NUMBER}
        return list(filter(None, map(filled.get, texts)))

    @cached_property
    def first(self) -> list[str]:
        """The first few cells that are not empty. In a wide table, they spare most columns a glance."""
        return [text for text in map(str.strip, self.parts[0].take(slice(0, 40)).texts()) if text]

    @cached_property
    def kind(self) -> Kind:
        if all(cells.text is None for cells in self.parts):
            return "number"
        if len(set(self.first)) > 10 and _PLAIN_NUMBERS.fullmatch(" ".join(self.first)):
            return "number"
        seen = self.seen[:: max(1, len(self.seen) // 100)]
        if not seen:
            return "empty"
        if 2 * sum(map(looks_like_date, seen[:11])) > len(seen[:11]):
            return "date"
        numbers = list(filter(set(filter(looks_numeric, set(seen))).__contains__, seen))
        # Most rows of a score may say "no hit".
        varied = len(set(numbers)) > 10 and len(set(seen) - set(numbers)) <= 2
        return "number" if varied or 2 * len(numbers) > len(seen) else "text"

    @cached_property
    def numbers(self) -> Numbers:
        values, strays = [], []
        for cells, mark in zip(self.parts, self.marks, strict=True):
            found, stray = cells.stored, np.zeros(len(cells), bool)
            if cells.text is not None:
                read, unread = read_numbers(cells.text, self._mark(cells, mark))
                read = cells.by_row(read, np.nan)
                found = read if found is None else np.where(np.isnan(found), read, found)
                stray = cells.by_row(unread, False) if unread.any() else stray
            assert found is not None
            values.append(found)
            strays.append(stray)
        return Numbers(_joined(values), np.flatnonzero(_joined(strays)))

    def _mark(self, cells: Cells, of_file: Mark | None) -> Mark:
        if self.source.decimal:
            return self.source.decimal
        if of_file == "." and not arrays.contains(cells.text, ","):
            return "."
        proven, undecided = decimal_evidence(cells.text)
        if proven or of_file or undecided is None:
            return proven or of_file or "."
        text = tr(
            "In {column!b}, {value} could have a decimal mark or a thousands mark. Choose the decimal mark.",
            column=self.name,
            value=undecided,
        )
        raise UserError(text, setting="decimal", option="--decimal")

    @cached_property
    def labels(self) -> Labels:
        """The categories in natural order. Spellings that differ only in case or padding are one."""
        parts = [cells.distinct() for cells in self.parts]
        spellings = [[(text or "").strip() for text in distinct.to_pylist()] for _, distinct in parts]
        keys: dict[str, str] = {}
        uses: dict[str, int] = {}
        for (codes, _), texts in zip(parts, spellings, strict=True):
            for text, times in zip(texts, tally(codes, len(texts)).tolist(), strict=True):
                if times and keys.setdefault(text, key(text)) not in _NO_CATEGORY:
                    uses[text] = uses.get(text, 0) + times
        # The commonest spelling comes last and so names the category; 1.0 is written 1.
        names = {keys[text]: text for text in sorted(uses, key=lambda text: (uses[text], text))}
        names.update({known: known for known in names if known.removeprefix("-").isdigit()})
        order = sorted(names, key=natural)
        places = {known: place for place, known in enumerate(order)}
        recoded = [
            arrays.look_up(np.array([places.get(keys.get(text, ""), -1) for text in texts], np.int32), codes, -1)
            for (codes, _), texts in zip(parts, spellings, strict=True)
        ]
        return Labels(_joined(recoded), tuple(names[known] for known in order))

    @cached_property
    def label_rows(self) -> list[int]:
        """How many rows have each of the labels."""
        return list(map(int, tally(self.labels.codes, len(self.labels.names))))

    @cached_property
    def dates(self) -> Dates:
        parts = [_without_times(cells).distinct() for cells in self.parts]
        texts = [text or "" for _, distinct in parts for text in distinct.to_pylist()]
        try:
            days, order = read_dates(texts, self.source.date_order)
        except AmbiguousDates as doubt:
            text = tr(
                "In {column!b}, {value} could have the day or the month first. Choose the order of dates.",
                column=self.name,
                value=doubt.args[0],
            )
            raise UserError(text, setting="date_order", option="--date-order") from None
        unread = np.isnat(days) & np.array([text.strip().lower() not in NO_NUMBER for text in texts], bool)
        starts = np.cumsum([0, *(len(distinct) for _, distinct in parts)])

        def by_row(by_text: NDArray[Any], blank: object) -> NDArray[Any]:
            return _joined(
                [arrays.look_up(by_text[starts[i] : starts[i + 1]], part[0], blank) for i, part in enumerate(parts)]
            )

        return Dates(by_row(days, "NaT"), np.flatnonzero(by_row(unread, False)), order)

    @cached_property
    def ids(self) -> NDArray[np.int64]:
        """Equal for equal ids, and -1 where blank. `007` and `7` differ."""
        whole = [_whole_numbers(cells) for cells in self.parts]
        if all(part is not None for part in whole):
            numbers = _joined([part for part in whole if part is not None])
            if (numbers[1:] > numbers[:-1]).all():
                return np.arange(len(numbers), dtype=np.int64)
            return arrays.encode(arrays.to_arrow(numbers))[0].astype(np.int64)
        parts = [cells.distinct() for cells in self.parts]
        merged = Cells.coded([(codes, pc.utf8_trim_whitespace(distinct)) for codes, distinct in parts])
        known = ~arrays.flags(pc.is_in(pc.utf8_lower(merged.text), arrays.strings(list(_NO_CATEGORY | {"null"}))))
        known &= arrays.to_numpy(pc.binary_length(merged.text), np.int32, 0) > 0
        return merged.by_row(np.where(known, np.cumsum(known) - 1, -1).astype(np.int64), -1)


def glance_rows(rows: int) -> Rows:
    if rows <= GLANCE_ROWS:
        return np.arange(rows)
    # Steps of the golden ratio fall evenly, yet in step with no pattern in the file.
    return np.unique((np.arange(GLANCE_ROWS) * 0.6180339887498949 % 1 * rows).astype(np.intp))


def _joined(parts: Sequence[NDArray[Any]]) -> NDArray[Any]:
    return parts[0] if len(parts) == 1 else np.concatenate(parts)


def _without_times(cells: Cells) -> Cells:
    """Times make nearly every cell distinct, and dates are read once for each distinct cell."""
    if cells.codes is None and cells.stored is None and len(cells) > 10 * GLANCE_ROWS:
        with suppress(pa.ArrowInvalid):
            cells.text[:32].cast(pa.float64())
            cells = Cells(stored=arrays.to_numpy(cells.text.cast(pa.float64()), np.float64, np.nan))
    if cells.stored is not None:
        cells = Cells(cells.text, cells.codes, whole_days(cells.stored))
    if cells.text is None or not arrays.contains(cells.text, ":"):
        return cells
    codes, distinct = arrays.encode(pc.replace_substring_regex(cells.text, TIME_OF_DAY, ""))
    return Cells(pa.chunked_array([distinct]), cells.by_row(codes, -1), cells.stored)


def _whole_numbers(cells: Cells) -> NDArray[np.int64] | None:
    """The ids as integers, which are far quicker to match, if that loses nothing."""
    if cells.stored is not None:
        exact = (np.abs(cells.stored) < 2**53).all() and (cells.stored == np.floor(cells.stored)).all()
        return cells.stored.astype(np.int64) if exact else None
    if cells.codes is not None or cells.text.null_count:
        return None
    if not arrays.flags(pc.ascii_is_decimal(cells.text)).all() or arrays.flags(pc.starts_with(cells.text, "0")).any():
        return None
    try:
        return arrays.to_numpy(cells.text.cast(pa.int64()), np.int64, -1)
    except pa.ArrowInvalid:
        return None
