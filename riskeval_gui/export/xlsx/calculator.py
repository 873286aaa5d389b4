"""The sheet that scores one applicant by formulas, from the points table beside them."""

import math

from openpyxl.worksheet.datavalidation import DataValidation

from riskeval_gui.document.live import Card, CardFeature
from riskeval_gui.document.palette import LIGHT
from riskeval_gui.export.xlsx import looks
from riskeval_gui.export.xlsx.book import Sheet, address, place_among
from riskeval_gui.export.xlsx.text import width_of
from riskeval_gui.formats import exact
from riskeval_gui.i18n import Words, tr

_HEADER_ROW = 7
_NAME, _VALUE, _BIN, _POINTS, _PLACE = 1, 2, 3, 4, 5
_TABLE_NAME, _TABLE_BIN, _TABLE_KEY, _TABLE_POINTS = 7, 8, 9, 10
_WHOLE = looks.NUMBER._replace(format="0")
_WRAPPED = looks.CELL._replace(wrap=True)

_Bin = tuple[Words, float | str | None, int]
"""A label, the lower edge or the value that selects the bin, and its points."""


def write_calculator(sheet: Sheet, card: Card) -> None:
    names = min(max((width_of(feature.name) for feature in card.features), default=0) + 2, 40)
    sheet.widths = [max(names, 22), 22, 26, 9, 9, 3, max(names, 14), 26, 18, 9]
    sheet.put(1, 1, sheet.title, looks.TITLE)
    how = tr("Type an applicant’s values in the yellow cells, and leave a missing value empty.")
    sheet.put(2, 1, how, looks.BODY._replace(wrap=True), _TABLE_POINTS)
    sheet.heights[3] = sheet.heights[6] = 8
    feature, which_bin, points = tr("Feature"), tr("Bin"), tr("Points")
    headers = {_NAME: feature, _VALUE: tr("Value"), _BIN: which_bin, _POINTS: points, _PLACE: tr("Bin no.")}
    headers |= {_TABLE_NAME: feature, _TABLE_BIN: which_bin, _TABLE_KEY: tr("From, or equal to"), _TABLE_POINTS: points}
    for column, title in headers.items():
        words = column in (_NAME, _BIN, _TABLE_NAME, _TABLE_BIN)
        look = looks.HEADER._replace(align="left" if words else "right", indent=int(column == _BIN))
        sheet.put(_HEADER_ROW, column, title, look)

    top = _HEADER_ROW + 1
    for row, each in enumerate(card.features, _HEADER_ROW + 1):
        top = _write_feature(sheet, row, each, top)
    base_row = _HEADER_ROW + len(card.features) + 1
    sheet.put(base_row, _NAME, tr("Base points"), looks.CELL, 3)
    sheet.put(base_row, _POINTS, card.base, _WHOLE)

    total = card.base + sum(each.missing for each in card.features)
    result = looks.Look(14, bold=True, fill=LIGHT.backdrop, align="right")
    for row, label in ((4, tr("Total points")), (5, tr("Probability of bad"))):
        sheet.put(row, _NAME, label, result._replace(size=11, align="left"))
        sheet.heights[row] = 24
    scored = sheet.formula(4, _VALUE, f"SUM({address(_HEADER_ROW + 1, _POINTS, base_row)})", total, result)
    probability = f"1/(1+EXP(({scored}-({exact(card.offset)}))/({exact(card.factor)})))"
    now = 1 / (1 + math.exp(min((total - card.offset) / card.factor, 700)))
    sheet.formula(5, _VALUE, probability, now, result._replace(format="0.00%"))
    sheet.worksheet.freeze_panes = f"A{_HEADER_ROW + 1}"
    sheet.worksheet.print_title_rows = f"{_HEADER_ROW}:{_HEADER_ROW}"
    sheet.finish()


def _write_feature(sheet: Sheet, row: int, feature: CardFeature, top: int) -> int:
    """Writes the feature's line, and its bins from the row `top` on. Returns the row after those."""
    numeric = bool(feature.points)
    bins = [*(_number_bins(feature) if numeric else _category_bins(feature)), (tr("Missing"), None, feature.missing)]
    bottom = top + len(bins) - 1
    for at, (label, key, points) in enumerate(bins, top):
        rule = LIGHT.muted if at == bottom else LIGHT.border
        sheet.put(at, _TABLE_NAME, feature.name if at == top else None, _WRAPPED._replace(rule=rule))
        sheet.put(at, _TABLE_BIN, label, _WRAPPED._replace(rule=rule))
        sheet.put(at, _TABLE_KEY, key, looks.NUMBER._replace(rule=rule))
        sheet.put(at, _TABLE_POINTS, points, _WHOLE._replace(rule=rule))

    sheet.put(row, _NAME, feature.name, _WRAPPED)
    # A category is typed as text, so that 007 stays 007.
    sheet.put(row, _VALUE, None, looks.INPUT._replace(format="General" if numeric else "@"))
    value = address(row, _VALUE)
    if numeric:
        found = _find_number(feature, value, top, missing=len(bins))
        check = DataValidation("custom", f"ISNUMBER({value})", showErrorMessage=True, allow_blank=True)
        check.error = sheet.book.say(tr("Type a number, or leave the cell empty."))
    else:
        keys = address(top, _TABLE_KEY, max(bottom - 2, top))
        among = place_among(keys, value, top)
        found = f'IF(TRIM({value})="",{len(bins)},IF({among}>0,{among},{len(bins) - 1}))'
        check = DataValidation("list", keys, allow_blank=True)
    check.add(value.replace("$", ""))
    sheet.worksheet.add_data_validation(check)
    place = sheet.formula(row, _PLACE, found, len(bins), _WHOLE._replace(colour=LIGHT.muted))
    missing = sheet.book.say(bins[-1][0])
    sheet.formula(
        row, _BIN, f"INDEX({address(top, _TABLE_BIN, bottom)},{place})", missing, looks.CELL._replace(indent=1)
    )
    sheet.formula(row, _POINTS, f"INDEX({address(top, _TABLE_POINTS, bottom)},{place})", feature.missing, _WHOLE)
    return bottom + 1


def _number_bins(feature: CardFeature) -> list[_Bin]:
    bounds = ["-∞", *map(exact, feature.edges), "∞"]
    lows: list[float | None] = [None, *map(float, feature.edges)]
    bins: list[_Bin] = [
        (f"{'[' if place else '('}{bounds[place]}, {bounds[place + 1]})", low, int(points))
        for place, (low, points) in enumerate(zip(lows, feature.points, strict=True))
    ]
    return bins + [
        (tr("Special value {value}", value=code), float(code), int(points)) for code, points in feature.special
    ]


def _category_bins(feature: CardFeature) -> list[_Bin]:
    bins: list[_Bin] = [(name, name, int(points)) for name, points in feature.categories]
    return [*bins, (tr("Any other value"), None, feature.unseen)]


def _find_number(feature: CardFeature, value: str, top: int, missing: int) -> str:
    """A formula for the place of a number's bin. Text that is no number is missing, as it is in the app."""
    number, ranges = f"IF(ISNUMBER({value}),{value},VALUE(TRIM({value})))", len(feature.points)
    place = "1"
    if feature.edges:
        place = f"1+SUMPRODUCT(--({address(top + 1, _TABLE_KEY, top + ranges - 1)}<={number}))"
    if feature.special:
        codes = address(top + ranges, _TABLE_KEY, top + ranges + len(feature.special) - 1)
        place = f"IFERROR({ranges}+MATCH({number},{codes},0),{place})"
    return f"IF(ISNUMBER({number}),{place},{missing})"
