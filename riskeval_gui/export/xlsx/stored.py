"""The values that Excel stores beside formulas and inside charts, and openpyxl leaves out.

Protected view and mail previews calculate nothing, so without these they show empty cells and empty charts.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from html import escape, unescape

from riskeval_gui.export.xlsx.text import storable

Value = float | str | None
_FORMULA = re.compile(r'<c r="(\w+)"([^>]*)>(<f>[^<]*</f>)<v ?(?:/>|></v>)')
_REFERENCE = re.compile(r"<(num|str)Ref><f>([^<]*)</f>")


def with_results(sheet: str, results: Mapping[str, float | str]) -> str:
    """A sheet's XML with the result of each formula, given by the name of its cell."""

    def completed(cell: re.Match[str]) -> str:
        name, attributes, formula = cell.groups()
        result = results[name]
        kind, text = ("str", escape(storable(result))) if isinstance(result, str) else ("n", float(result))
        return f'<c r="{name}"{attributes} t="{kind}">{formula}<v>{text}</v>'

    return _FORMULA.sub(completed, sheet)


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
