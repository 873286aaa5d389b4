"""Fitting a table's columns to the page: smaller type first, then without minor columns, then in parts."""

from collections.abc import Sequence
from dataclasses import dataclass

from riskeval_gui.document.blocks import Badge, Column, Link, Table
from riskeval_gui.export.outline import all_rows, is_numeric
from riskeval_gui.export.pdf.badges import SHAPE_EMS
from riskeval_gui.export.pdf.flow import Measure
from riskeval_gui.export.pdf.fonts import ems, printable
from riskeval_gui.export.pdf.text import longest_word
from riskeval_gui.i18n import say

PADDING = 0.45
"""On either side of a cell, in ems, as are the widths here."""
PILL_SCALE = 0.86
_AIR = 0.5
"""More padding, where there is room for it."""
_SIZES = (8.5, 8.0, 7.5, 7.0)
_SHORT = 4.2
"""A header of up to four Chinese characters reads badly when it is broken."""
_NAME, _PROSE = 11.0, 20.0
"""The least and the comfortable width of text that has to wrap."""


@dataclass(frozen=True, eq=False)
class Sized:
    column: Column
    texts: Sequence[str]
    numeric: bool
    indent: float
    """Keeps text clear of the numbers on its left."""
    wishes: tuple[float, float, float, float]
    """The least width, a comfortable one, one at which no cell wraps, and one at which the header does not."""


@dataclass(frozen=True)
class Part:
    """Columns that fit side by side, with their widths in points."""

    columns: Sequence[Sized]
    widths: Sequence[float]
    size: float


def fit(table: Table, measure: Measure) -> tuple[list[Part], list[Column]]:
    """The parts of the table, mostly one, and the columns left out."""
    columns: list[Sized] = []
    for column in table.columns:
        links = [cell for row in table.rows if isinstance(cell := row.get(column.id), Link)]
        if not links or any(link.section in measure.printed for link in links):
            columns.append(_sized(table, column, bool(columns) and columns[-1].numeric, measure))
    room = measure.width / _SIZES[-1]
    kept = list(columns)
    for sized in columns:
        if sized.column.minor and _total(kept, 0) > room:
            kept.remove(sized)
    left_out = [sized.column for sized in columns if sized not in kept]
    return [_part(group, table.header, measure.width) for group in _split(kept, room)], left_out


def _sized(table: Table, column: Column, after_number: bool, measure: Measure) -> Sized:
    rows = all_rows(table)
    texts = [printable(column.write(row, measure.language)) for row in rows]
    if table.total and table.total.get(column.id) is None and not (column.interval and column.interval[0] in rows[-1]):
        texts[-1] = ""
    rigid, full = 1.0, 2.0
    for row, text in zip(rows, texts, strict=True):
        cell, bold = row.get(column.id), row is table.total or row.get("_tone") == "strong"
        if isinstance(cell, Badge):
            rigid = max(rigid, (ems(text, True) + SHAPE_EMS) * PILL_SCALE)
        elif isinstance(cell, int | float):
            rigid = max(rigid, min(ems(text, bold), _PROSE))
        else:
            full = max(full, 2 if isinstance(cell, Link) else ems(text, bold))
    title = printable(say(column.title, measure.language)) if table.header else ""
    heading = ems(title, True)
    least = max(rigid, min(full, _NAME), min(max(longest_word(title, True), heading / 2.5), _NAME))
    comfortable = max(least, min(full, _PROSE), heading if heading <= _SHORT else min(heading * 0.62, _NAME))
    numeric = is_numeric(table, column)
    indent = 0.7 if after_number and not numeric else 0
    edge = 2 * PADDING + indent
    unwrapped = max(comfortable, full)
    wishes = least + edge, comfortable + edge + _AIR, unwrapped + edge + _AIR, max(unwrapped, heading) + edge + _AIR
    return Sized(column, texts, numeric, indent, wishes)


def _total(columns: Sequence[Sized], wish: int) -> float:
    return sum(sized.wishes[wish] for sized in columns)


def _split(columns: list[Sized], room: float) -> list[list[Sized]]:
    """Groups of about equal width that each fit, and each start with the columns that name the row."""
    if _total(columns, 0) <= room:
        return [columns] if columns else []
    keys = columns[: 1 if columns[1].numeric else 2]
    rest, room = columns[len(keys) :], room - _total(keys, 0)
    aim = _total(rest, 0) / (_total(rest, 0) // (room * 0.9) + 1)
    groups: list[list[Sized]] = [[]]
    for sized in rest:
        if groups[-1] and (_total(groups[-1], 0) >= aim or _total([*groups[-1], sized], 0) > room):
            groups.append([])
        groups[-1].append(sized)
    return [keys + group for group in groups]


def _part(columns: list[Sized], header: bool, width: float) -> Part:
    sizes = _SIZES if len(columns) <= 4 else _SIZES[1:]
    size = next((size for size in sizes if _total(columns, 1) * size <= width), _SIZES[-1])
    widths = [sized.wishes[0] for sized in columns]
    for wish in (1, 2, 3):
        # The columns that lack least are satisfied first, and the others share what is left.
        order = sorted(range(len(columns)), key=lambda place: columns[place].wishes[wish] - widths[place])
        for served, place in enumerate(order):
            share = (width / size - sum(widths)) / (len(order) - served)
            widths[place] += max(min(columns[place].wishes[wish] - widths[place], share), 0)
    spare = width / size - sum(widths)
    if header:
        widths = [each + spare * each / sum(widths) for each in widths]
    else:
        widths[0] += min(spare, 3)
        widths[-1] += spare - min(spare, 3)
    return Part(columns, [each * size for each in widths], size)
