"""Separates the records from what else lies under the header: side tables, blank rows, totals and footnotes."""

import re
from dataclasses import replace
from itertools import groupby

import numpy as np
import pyarrow.compute as pc

from riskeval_gui.i18n import Text, compose, listed, tr, trn
from riskeval_gui.loading import arrays
from riskeval_gui.loading.arrays import Flags, Rows
from riskeval_gui.loading.cells import Cells
from riskeval_gui.loading.column import Column
from riskeval_gui.loading.header import unique_names
from riskeval_gui.loading.numbers import NO_NUMBER, looks_numeric
from riskeval_gui.loading.sheet import Sheet
from riskeval_gui.settings.source import Source

_TOTAL = (
    r"(?i)^\s*(?:(?:.* )?(?:sub-?)?totals?|totale|sum|summe|gesamt|average|mean|итого|всего"
    r"|.*(?:合 *计|总 *计|小 *计|汇总)|平均值?)\s*[:：]?\s*$"
)
_STATISTIC = re.compile(r"(?i)min(imum)?|max(imum)?|median|count|std(ev)?|最[大小]值?|中位数|标准差|计数")
_MOST_FOOTER_ROWS = 12
_MOST_ROWS_BELOW = 100


def records_of(sheet: Sheet) -> Sheet:
    """The sheet with only its table's columns and records, and names that tell the columns apart."""
    sheet = _without_side_tables(sheet)
    sheet = _without(sheet, _blank_rows(sheet))
    repeated = _repeated_headers(sheet)
    if len(repeated):
        note = trn(
            "The header is repeated in row {rows}, which was skipped.",
            "The header is repeated in rows {rows}, which were skipped.",
            len(repeated),
            rows=row_list(sheet, repeated),
        )
        sheet = _without(sheet.noting(note), repeated)
    totals = np.union1d(_subtotals(sheet), _footer(sheet))
    if len(totals):
        note = trn(
            "Row {rows} holds totals or a remark, not a record, and was skipped.",
            "Rows {rows} hold totals or remarks, not records, and were skipped.",
            len(totals),
            rows=row_list(sheet, totals),
        )
        sheet = _without(sheet.noting(note), totals)
    return replace(sheet, names=unique_names(sheet.names))


def row_list(sheet: Sheet, rows: Rows) -> Text:
    shown = listed(str(sheet.row_numbers[row]) for row in rows[:6].tolist())
    return shown if len(rows) <= 6 else tr("{names} and {more:count} more", names=shown, more=len(rows) - 6)


def _without(sheet: Sheet, rows: Rows) -> Sheet:
    if not len(rows):
        return sheet
    if rows[0] == sheet.rows - len(rows):
        return sheet.take(slice(0, int(rows[0])))
    return sheet.take(np.delete(np.arange(sheet.rows), rows))


def _without_side_tables(sheet: Sheet) -> Sheet:
    """Empty, unnamed columns divide the sheet into blocks. Those far shorter than the main one are not of it."""
    is_gap = [not name and not cells.filled().any() for name, cells in zip(sheet.names, sheet.columns, strict=True)]
    blocks = [list(block) for gap, block in groupby(range(len(is_gap)), is_gap.__getitem__) if not gap]
    if len(blocks) > 1:
        counts = [sum(sheet.columns[i].filled().astype(np.int32) for i in block) for block in blocks]
        used = [np.flatnonzero(count) for count in counts]
        main = max(range(len(blocks)), key=lambda b: (np.sum(counts[b]), -b))

        def belongs(b: int) -> bool:
            if b == main or 2 * len(used[b]) > len(used[main]):
                return True
            # A sparse column of the table is named and runs as far down as the rest.
            reaches = len(used[b]) and 2 * used[b][-1] > used[main][-1]
            return bool(reaches) and all(sheet.names[i] for i in blocks[b])

        aside = [block for b, block in enumerate(blocks) if not belongs(b)]
        blocks = [block for block in blocks if block not in aside]
        if aside:
            spans = listed(
                compose("{a}–{b}", a=_letters(b[0]), b=_letters(b[-1])) if b[1:] else _letters(b[0]) for b in aside
            )
            sheet = sheet.noting(tr("Cells beside the table were left aside, in columns {columns}.", columns=spans))
    kept = [i for block in blocks for i in block]
    return replace(sheet, names=tuple(sheet.names[i] for i in kept), columns=tuple(sheet.columns[i] for i in kept))


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _blank_rows(sheet: Sheet) -> Rows:
    if not sheet.columns:
        return np.arange(sheet.rows)
    first, *rest = sorted(sheet.columns, key=lambda cells: cells.codes is None)
    blank = np.flatnonzero(~first.filled())
    for cells in rest:
        if not len(blank):
            break
        blank = blank[~cells.take(blank).filled()]
    return blank


def _matching(cells: Cells, pattern: str) -> Rows:
    """The rows whose text matches a pattern that needs a letter."""
    if cells.text is None:
        return np.empty(0, np.intp)
    found: list[Flags] = [
        arrays.flags(pc.match_substring_regex(chunk, pattern))
        if arrays.characters(chunk).max(initial=0) >= ord("A")
        else np.zeros(len(chunk), bool)
        for chunk in cells.text.chunks
    ]
    if not any(part.any() for part in found):
        return np.empty(0, np.intp)
    return np.flatnonzero(cells.by_row(np.concatenate(found), False))


def _repeated_headers(sheet: Sheet) -> Rows:
    named = [(name, cells) for name, cells in zip(sheet.names, sheet.columns, strict=True) if name][:8]
    if len(named) < 2:
        return np.empty(0, np.intp)
    name, cells = min(named, key=lambda pair: pair[1].codes is None)
    rows = _matching(cells, rf"^\x{{feff}}?\s*\Q{name.replace(chr(92), '')}\E\s*$")
    for name, cells in named if len(rows) else ():
        rows = rows[np.array([text.strip("\ufeff ") == name for text in cells.take(rows).texts()], bool)]
    return rows


def _subtotals(sheet: Sheet) -> Rows:
    """Rows labelled as totals that leave blank a column which every other row fills."""
    rows = _matching(sheet.columns[0], _TOTAL) if sheet.columns else np.empty(0, np.intp)
    if len(rows) and 3 * len(rows) <= sheet.rows:
        for cells in sheet.columns[1:40]:
            if np.array_equal(np.flatnonzero(~cells.filled()), rows):
                return rows
    return rows[:0]


def _footer(sheet: Sheet) -> Rows:
    end = start = _table_below(sheet)
    while end > max(2, start - _MOST_FOOTER_ROWS) and _is_footer(sheet, end - 1):
        end -= 1
    return np.arange(end, sheet.rows)


def _table_below(sheet: Sheet) -> int:
    """Where a smaller table begins: after a blank row, with a heading, and with rows unlike the records."""
    first = max(sheet.rows - _MOST_ROWS_BELOW, sheet.rows // 2, 3)
    for start in (np.flatnonzero(np.diff(sheet.row_numbers[first - 1 :]) > 1) + first).tolist():
        known = min(start, 200)
        misfits, headed = np.zeros(sheet.rows - start, bool), False
        for cells in sheet.columns[:60]:
            texts = [text.strip() for text in cells.take(slice(start - known, None)).texts()]
            above, below = set(texts[:known]), texts[known:]
            numeric = all(looks_numeric(text) or text.lower() in NO_NUMBER for text in above)
            words = [numeric and not looks_numeric(text) and text.lower() not in NO_NUMBER for text in below]
            strange = [text not in above and (len(above) <= 3 or not text) for text in below]
            misfits |= np.logical_or(words, strange)
            headed |= words[0]
        if headed and len(misfits) > 1 and misfits.mean() > 0.8:
            return int(start)
    return sheet.rows


def _is_footer(sheet: Sheet, row: int) -> bool:
    columns = sheet.columns[:60]
    window = slice(max(0, row - 30), row + 1)
    texts = [[text.strip() for text in cells.take(window).texts()] for cells in columns]
    last, above = [column[-1] for column in texts], [column[:-1] for column in texts]
    filled = [i for i, text in enumerate(last) if text]
    if not filled:
        return False
    label, labels_above = last[filled[0]], above[filled[0]]
    gaps = [i for i, text in enumerate(last) if not text and 2 * sum(map(bool, above[i])) > len(above[i])]
    is_word = not looks_numeric(label) and label.lower() not in NO_NUMBER
    among_numbers = is_word and 2 * sum(map(looks_numeric, labels_above)) > len(labels_above)
    if re.match(_TOTAL, label):
        alone = label not in labels_above and _only_at_the_end(columns[filled[0]]) and not re.search(r"\w \w", label)
        if alone or among_numbers or (label not in labels_above and (gaps or any(_is_sum(c, row) for c in columns))):
            return True
    # Max may be a customer, unless the rows before are statistics too.
    if _STATISTIC.fullmatch(label) and (
        among_numbers or _STATISTIC.fullmatch(labels_above[-1]) or re.match(_TOTAL, labels_above[-1])
    ):
        return True
    if not gaps:
        return False
    if len(filled) == 1 and is_word and label not in labels_above:
        set_apart = sheet.row_numbers[row] - sheet.row_numbers[row - 1] > 1
        is_sentence = bool(re.search(r"[ :：]", label)) and 3 * sum(" " in text for text in labels_above) <= len(
            labels_above
        )
        return bool(set_apart) or is_sentence or (among_numbers and len(sheet.columns) > 2)
    unlabelled = gaps[0] == 0 or len(gaps) >= len(filled)
    return unlabelled and any(_is_sum(columns[i], row) for i in filled)


def _only_at_the_end(cells: Cells) -> bool:
    """Whether no record further up has a word for a total in this column, as a category called Average would."""
    return bool((_matching(cells, _TOTAL) >= len(cells) - _MOST_FOOTER_ROWS).all())


def _is_sum(cells: Cells, row: int) -> bool:
    """Whether a cell is the sum of at least three numbers above it. The last few rows usually show that it is not."""
    for start in (max(0, row - 100), 0):
        values = Column("", [cells.take(slice(start, row + 1))], ["."], Source()).numbers.values
        above = values[:-1][np.isfinite(values[:-1])]
        if not values[-1] > above.max(initial=1):
            return False
    return bool(np.count_nonzero(above) > 2 and np.isclose(above.sum(), values[-1], 1e-9))
