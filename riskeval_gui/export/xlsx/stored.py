"""The XML that openpyxl does not write: a sheet's cells, and the values inside a chart.

Its cells take half of an export's time, and hold no result beside a formula. Protected view and mail previews
calculate nothing, so without stored values they show empty cells and empty charts.
"""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from html import escape, unescape
from typing import NamedTuple

from openpyxl.utils import get_column_letter

Value = float | str | None
_CELLS = re.compile(r"<sheetData ?/>|<sheetData>.*</sheetData>", re.DOTALL)
_DIMENSION = re.compile(r'<dimension ref="[^"]*"')
_REFERENCE = re.compile(r"<(num|str)Ref><f>([^<]*)</f>")


class Stored(NamedTuple):
    value: Value
    style: int
    formula: str = ""


Rows = Mapping[int, Mapping[int, Stored]]


def with_cells(sheet: str, rows: Rows, heights: Mapping[int, float]) -> str:
    """A sheet's XML with these cells, by row and column, and the heights of the rows that have their own."""
    before, after = _CELLS.split(sheet)
    corner = f"{get_column_letter(max(map(max, rows.values())))}{max(rows)}"
    before = _DIMENSION.sub(f'<dimension ref="A1:{corner}"', before)
    return f"{before}<sheetData>{''.join(_rows(rows, heights))}</sheetData>{after}"


def _rows(rows: Rows, heights: Mapping[int, float]) -> Iterator[str]:
    for row in sorted({*rows, *heights}):
        yield f'<row r="{row}" ht="{heights[row]:.1f}" customHeight="1">' if row in heights else f'<row r="{row}">'
        for column, (value, style, formula) in sorted(rows.get(row, {}).items()):
            start = f'<c r="{get_column_letter(column)}{row}" s="{style}"'
            calculation = f"<f>{escape(formula, False)}</f>" if formula else ""
            if not isinstance(value, str):
                number = f"<v>{value:.17g}</v>" if value is not None and math.isfinite(value) else ""
                yield f"{start}>{calculation}{number}</c>"
            elif formula:
                yield f'{start} t="str">{calculation}<v>{escape(value, False)}</v></c>'
            else:
                yield f'{start} t="inlineStr"><is><t xml:space="preserve">{escape(value, False)}</t></is></c>'
        yield "</row>"


def with_points(chart: str, read: Callable[[str], Sequence[Value]]) -> str:
    """A chart's XML with the values of the cells that it refers to."""

    def completed(reference: re.Match[str]) -> str:
        kind, values = reference[1], read(unescape(reference[2]))
        points = "".join(
            f'<pt idx="{place}"><v>{escape(value) if isinstance(value, str) else float(value)}</v></pt>'
            for place, value in enumerate(values)
            if value is not None and isinstance(value, str) == (kind == "str")
        )
        return f'{reference[0]}<{kind}Cache><ptCount val="{len(values)}"/>{points}</{kind}Cache>'

    return _REFERENCE.sub(completed, chart)
