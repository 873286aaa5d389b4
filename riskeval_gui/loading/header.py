"""Finds the column names among titles, metadata, a second header row and units."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from riskeval_gui.errors import UserError
from riskeval_gui.i18n import Text, tr, trn
from riskeval_gui.loading import vocabulary
from riskeval_gui.loading.dates import looks_like_date
from riskeval_gui.loading.numbers import NO_NUMBER, looks_numeric

HEAD_ROWS = 120
"""How many rows that are not blank are searched."""
_COLUMNS_LOOKED_AT = 80
_UNIT = re.compile(
    r"[\[(（].*[\])）]|[-=+ ]+|(in )?(%|‰|[$€£¥]|k?eur|usd|gbp|cny|rmb|pct|percent|bps?|days?|months?|years?|yrs|pts)"
    r"|[01]/[01]|y/n|yes/no|[ymd]{2,4}([-/.]?[ymd]{2,4})+|[万千]?元|[天月年岁分笔次个]|单位.*"
    r"|text|string|num(ber|eric)?|int(eger)?\d*|float\d*|double|bool(ean)?|(var)?char\S*",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Header:
    names: tuple[str, ...]
    """As written: some may be blank or repeat."""
    row: int
    """Counted from 1; 0 without a header."""
    body: int
    """How many of the rows given come before the data."""
    notes: tuple[Text, ...] = ()


def find_header(rows: Sequence[Sequence[str]], numbers: Sequence[int], stated: int | None) -> Header:
    """`rows` are the first that are not blank, and `numbers` their row numbers."""
    head = _Head(rows)
    if stated == 0:
        return Header((), 0, 0)
    if stated is not None and stated not in numbers:
        text = tr("Row {row:count} is blank or beyond the end, so it cannot hold the column names.", row=stated)
        raise UserError(text, setting="header_row", option="--header-row")
    at = head.names_row() if stated is None else numbers.index(stated)
    if at is None:
        first = next((i for i in range(len(rows)) if head.is_wide(i)), 0)
        note = tr("No row of column names was found, so the columns are numbered.")
        return Header((), 0, first, (*_skipped(first), note))

    names, first, body, notes = [cell.strip() for cell in rows[at]], at, at + 1, []
    if head.continues_header(body) and not head.is_units(body) and numbers[body] == numbers[at] + 1:
        names, body = _joined(rows[at], rows[body], head.core, stated is not None), body + 1
    elif stated is None and at and numbers[at - 1] == numbers[at] - 1 and head.heads_groups(at - 1):
        names, first = _joined(rows[at - 1], rows[at], head.core, False), at - 1
    if body - first == 2:
        notes.append(
            tr("Rows {a:count} and {b:count} together name the columns.", a=numbers[first], b=numbers[first + 1])
        )
    if head.is_units(body):
        notes.append(tr("Row {row:count} holds units, not data, and was skipped.", row=numbers[body]))
        body += 1
    return Header(tuple(names), numbers[at], body, (*_skipped(first), *notes))


def unique_names(names: Sequence[str]) -> tuple[str, ...]:
    """A blank name becomes `Column 3`, and the second `score` becomes `score (2)`."""
    written = [" ".join(name.split()) if "\n" in name or "\r" in name else name.strip() for name in names]
    taken, seen, unique = set(written), set(), []
    for place, name in enumerate(written, 1):
        if not name or name in seen:
            base, copy = name or f"Column {place}", 1
            name = base
            while name in taken:
                copy += 1
                name = f"{base} ({copy})"
        taken.add(name)
        seen.add(name)
        unique.append(name)
    return tuple(unique)


def _skipped(rows: int) -> list[Text]:
    note = trn(
        "{n:count} title row above the table was skipped.", "{n:count} title rows above the table were skipped.", rows
    )
    return [note] if rows else []


def _joined(upper: Sequence[str], lower: Sequence[str], core: Sequence[int], upper_stated: bool) -> list[str]:
    width = max(len(upper), len(lower))
    top, bottom = ([cell.strip() for cell in row] + [""] * (width - len(row)) for row in (upper, lower))
    if len({top[i] for i in core if i < width} - {""}) == len(core):
        # The upper row names every column, so one of the two describes the other.
        known_above, known_below = (sum(map(vocabulary.names_a_role, row)) for row in (top, bottom))
        if upper_stated or known_above > known_below or not all(bottom[i] for i in core):
            return top
    repeats, names, group = Counter(bottom), [], ""
    for above, below in zip(top, bottom, strict=True):
        group = above or group
        names.append(f"{group} {below}".strip() if below and repeats[below] > 1 else below or above)
    return names


class _Head:
    """The first rows, with what the lower half of them shows the data to look like."""

    def __init__(self, rows: Sequence[Sequence[str]]) -> None:
        self.rows = rows
        self._kind = cache(_kind)
        self.lower = range(len(rows) // 2, min(len(rows), len(rows) // 2 + 40))
        used = Counter(i for row in self.lower for i, cell in enumerate(rows[row]) if cell)
        self.core = sorted(i for i, times in used.items() if 2 * times >= len(self.lower))[:_COLUMNS_LOOKED_AT]
        self.valued = [
            i for i in self.core if self._count(self.lower, [i], "value") > self._count(self.lower, [i], "word")
        ]

    def cell(self, row: int, column: int) -> str:
        return self.rows[row][column].strip() if column < len(self.rows[row]) else ""

    def filled(self, row: int) -> int:
        return sum(bool(self.cell(row, i)) for i in self.core)

    def is_wide(self, row: int) -> bool:
        return self.filled(row) >= max(len(self.core) / 2, min(2, len(self.core)))

    def names_row(self) -> int | None:
        """The widest row of words that comes before the data, where words stand above numbers."""
        rows = [row for row in range(len(self.rows)) if not self._is_remark(row)]
        if not self.valued:
            widest = max(map(self.filled, rows), default=0)
            named = (row for row in rows if self._count([row], self.core, "word"))
            return next((row for row in named if self.filled(row) >= 0.75 * widest), None)
        candidates: list[int] = []
        data_rows = 0
        for row in rows:
            found = any(map(self.is_wide, candidates))
            if self._count([row], self.valued, "word"):
                if not (found or data_rows) or self._is_words(row):
                    candidates.append(row)
            elif self._count([row], self.valued, "value"):
                # A line of metadata can look like a record, so one is not proof that the data has begun.
                complete = self.filled(row) == len(self.core)
                data_rows += complete or (self.filled(row) > 2 and self.is_wide(row))
                if (complete and found) or data_rows > 2:
                    break
            elif not candidates and not data_rows and self.is_wide(row) and not self._recurs(row):
                # Only the columns of numbers may lack their names.
                candidates += [row] if self._count([row], self.core, "word") else []
        candidates = [
            row for row in candidates if not (row - 1 in candidates and self.is_wide(row - 1) and self.is_units(row))
        ]
        best = max(reversed(candidates), key=self.filled, default=None)
        if best is None or (self.filled(best) < 2 and len(self.core) > 2):
            return None
        return best

    def continues_header(self, row: int) -> bool:
        return row < len(self.rows) - 1 and self._is_words(row) and not self._count([row], self.valued, "value")

    def heads_groups(self, row: int) -> bool:
        """Whether a row above the names belongs to them, rather than being a title."""
        if self._is_remark(row) or any(self._kind(self.cell(row, i)) == "value" for i in self.core):
            return False
        below = [self.cell(row + 1, i) for i in self.core]
        completes = any(self.cell(row, i) and not self.cell(row + 1, i) for i in self.core)
        return self.filled(row) == len(self.core) > 1 or (
            self.filled(row) > 1 and (completes or len(set(below)) < len(below))
        )

    def is_units(self, row: int) -> bool:
        if row >= len(self.rows) - 1 or self._count([row], self.valued, "value"):
            return False
        cells = [cell for i in self.core if (cell := self.cell(row, i))]
        units = sum(bool(_UNIT.fullmatch(cell)) for cell in cells)
        telling = any(len(cell) > 2 or cell.lower() not in NO_NUMBER for cell in cells)
        return bool(self.valued) and telling and 2 * units >= len(cells) and not self._recurs(row)

    def _is_words(self, row: int) -> bool:
        words, values = (self._count([row], self.valued, kind) for kind in ("word", "value"))
        return words > values and not self._recurs(row)

    def _recurs(self, row: int) -> bool:
        """Whether a word of this row is also a category further down, which makes it a row of data."""
        return any(
            self._kind(self.cell(row, i)) == "word" and self.cell(row, i) == self.cell(other, i)
            for i in self.core
            if i not in self.valued
            for other in range(row + 1, len(self.rows))
            if self.rows[other] != self.rows[row]
        )

    def _is_remark(self, row: int) -> bool:
        cells = [cell.strip() for cell in self.rows[row] if cell.strip()]
        return bool(cells) and cells[0].endswith((":", "：")) and not cells[-1].endswith((":", "："))

    def _count(self, rows: Sequence[int], columns: Sequence[int], kind: str) -> int:
        return sum(self._kind(self.cell(row, i)) == kind for row in rows for i in columns)


def _kind(cell: str) -> str:
    if cell.lower() in NO_NUMBER:
        return "blank"
    return "value" if looks_numeric(cell) or looks_like_date(cell) else "word"
