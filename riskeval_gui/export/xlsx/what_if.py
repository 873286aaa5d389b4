"""The sheet on which a reader without the app changes the costs, picks a cut-off, and sees what follows."""

from collections.abc import Callable
from typing import NamedTuple

from openpyxl.chart import ScatterChart
from openpyxl.chart.data_source import AxDataSource, NumDataSource, NumRef
from openpyxl.chart.series import Series
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import PatternFill
from openpyxl.utils import get_column_letter, quote_sheetname
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.pagebreak import Break

from riskeval_gui.document.live import Option, WhatIf
from riskeval_gui.document.palette import LIGHT
from riskeval_gui.export.xlsx import looks
from riskeval_gui.export.xlsx.book import Sheet, address, place_among
from riskeval_gui.export.xlsx.chart_parts import dress, dress_axis, styled
from riskeval_gui.export.xlsx.section import place_chart
from riskeval_gui.formats import FORMATS, UNDEFINED
from riskeval_gui.i18n import Text, Words, compose, sentences, tr

_HEADER_ROW = 25
_FIRST = _HEADER_ROW + 1
_LABEL, _APPROVAL, _BAD_RATE, _TP, _FP, _FN, _TN, _COST, _REVIEWED_COST, _MISSED, _LOST = range(1, 12)


class _Inputs(NamedTuple):
    """The addresses of the cells that the formulas read."""

    cutoff: str
    rates: dict[int, str]
    """What a unit of each column costs."""
    volume: str | None


def _approval(option: Option) -> float:
    return (option.fn + option.tn) / (option.tp + option.fp + option.fn + option.tn)


def _bad_rate(option: Option) -> float | str:
    return option.fn / (option.fn + option.tn) if option.fn + option.tn else UNDEFINED


_COUNTS: list[tuple[int, Text, str, Callable[[Option], float | str]]] = [
    (_APPROVAL, tr("Approval rate"), "percent", _approval),
    (_BAD_RATE, tr("Bad rate of the accepted"), "rate", _bad_rate),
    (_TP, tr("Bads rejected"), "count", lambda option: option.tp),
    (_FP, tr("Goods rejected"), "count", lambda option: option.fp),
    (_FN, tr("Bads accepted"), "count", lambda option: option.fn),
    (_TN, tr("Goods accepted"), "count", lambda option: option.tn),
]
_AMOUNTS: list[tuple[int, Text, str, Callable[[Option], float | str]]] = [
    (_MISSED, tr("Amount of bads accepted"), "money", lambda option: option.missed_amount),
    (_LOST, tr("Amount of goods rejected"), "money", lambda option: option.lost_amount),
]


class WhatIfWriter:
    def __init__(self, sheet: Sheet, what_if: WhatIf) -> None:
        self.sheet, self.what_if = sheet, what_if
        self.last = _HEADER_ROW + len(what_if.options)
        self.labels = [sheet.book.say(option.label) for option in what_if.options]
        dearest = max(option.cost for option in what_if.options)
        self.money = looks.NUMBER._replace(format="#,##0" if dearest >= 1000 else "#,##0.00")

    def write(self) -> None:
        sheet, what_if = self.sheet, self.what_if
        sheet.widths = [36, 20, 20, *[13.0] * 4, *[17.0] * (4 if what_if.has_amounts else 2)]
        sheet.put(1, 1, sheet.title, looks.TITLE)
        how = tr("Change the yellow cells, and the results and the chart follow.")
        examples = None if what_if.priced else tr("The costs are only examples: type your own.")
        sheet.put(2, 1, sentences(what_if.about, how, examples), looks.BODY._replace(wrap=True), len(sheet.widths))
        sheet.heights[3] = 8
        inputs, row = self._inputs(4)
        self._options(inputs)
        self._results(inputs, row + 1)
        sheet.worksheet.print_area = f"A1:{get_column_letter(len(sheet.widths))}{self.last}"
        sheet.worksheet.print_title_rows = f"{_HEADER_ROW}:{_HEADER_ROW}"
        sheet.worksheet.row_breaks.append(Break(_HEADER_ROW - 2))
        sheet.finish()

    def _column(self, column: int) -> str:
        return address(_FIRST, column, self.last)

    def _header(self, row: int, titles: list[Words]) -> None:
        for column, title in enumerate(titles, 1):
            self.sheet.put(row, column, title, looks.HEADER._replace(align="right" if column > 1 else "left"))

    def _in_money(self, words: Text) -> Text:
        currency = self.what_if.currency
        return compose("{words} ({currency})", words=words, currency=currency) if currency else words

    def _inputs(self, row: int) -> tuple[_Inputs, int]:
        sheet, what_if, costs = self.sheet, self.what_if, self.what_if.costs
        self._header(row, [tr("Inputs"), tr("What if"), tr("As reviewed")])
        rows = iter(range(row + 1, _HEADER_ROW))

        def entry(label: Text, value: float | str, style: str, check: DataValidation, reviewed: bool) -> str:
            at = next(rows)
            sheet.put(at, 1, label, looks.CELL._replace(wrap=True))
            sheet.put(at, 2, value, looks.INPUT._replace(format=style))
            check.add(f"B{at}")
            sheet.put(at, 3, value if reviewed else tr("not set"), looks.NUMBER._replace(format=style))
            return address(at, 2)

        choice = DataValidation("list", self._column(_LABEL), showErrorMessage=True)
        choice.error = sheet.book.say(tr("Pick a cut-off from the list."))
        amount = DataValidation("decimal", "0", operator="greaterThanOrEqual", showErrorMessage=True)
        amount.error = sheet.book.say(tr("Type a number of zero or more."))
        for check in (choice, amount):
            sheet.worksheet.add_data_validation(check)
        # As text, or Excel would turn a cut-off picked from the list into a number.
        cutoff = entry(tr("Cut-off"), self.labels[what_if.reviewed], "@", choice, True)
        prices = [
            (_FN, self._in_money(tr("Cost of accepting a bad")), costs.miss, "#,##0.00"),
            (_FP, self._in_money(tr("Cost of rejecting a good")), costs.false_alarm, "#,##0.00"),
        ]
        if what_if.has_amounts:
            prices += [
                (_MISSED, tr("Share of the amount lost on a bad"), costs.loss_rate, "0.00%"),
                (_LOST, tr("Margin on the amount of a good"), costs.margin, "0.00%"),
            ]
        rates = {column: entry(label, value, style, amount, what_if.priced) for column, label, value, style in prices}
        volume = None
        if what_if.monthly_volume:
            volume = entry(tr("Applicants a month"), what_if.monthly_volume, "#,##0", amount, True)
        return _Inputs(cutoff, rates, volume), next(rows)

    def _options(self, inputs: _Inputs) -> None:
        sheet, what_if = self.sheet, self.what_if
        amounts = _AMOUNTS if what_if.has_amounts else []
        sheet.put(_HEADER_ROW - 1, 1, tr("Every cut-off in the list"), looks.CAPTION)
        costs = [tr("Cost at your inputs"), tr("Cost as reviewed")]
        self._header(_HEADER_ROW, [tr("Cut-off"), *(c[1] for c in _COUNTS), *costs, *(c[1] for c in amounts)])
        for row, (label, option) in enumerate(zip(self.labels, what_if.options, strict=True), _FIRST):
            sheet.put(row, _LABEL, label, looks.CELL._replace(format="@"))
            for column, _, style, value in (*_COUNTS, *amounts):
                sheet.put(row, column, value(option), _formatted(style))
            cost = "+".join(f"{get_column_letter(column)}{row}*{rate}" for column, rate in inputs.rates.items())
            if inputs.volume:
                cost = f"({cost})*{inputs.volume}/SUM({get_column_letter(_TP)}{row}:{get_column_letter(_TN)}{row})"
            sheet.formula(row, _COST, cost, option.cost, self.money)
            sheet.put(row, _REVIEWED_COST, option.cost if what_if.priced else UNDEFINED, self.money)
        marked = PatternFill(bgColor=looks.argb(LIGHT.primary_soft))
        rule = FormulaRule([f"EXACT($A{_FIRST},{inputs.cutoff})"], fill=marked)  # type: ignore[no-untyped-call]
        sheet.worksheet.conditional_formatting.add(f"A{_FIRST}:{get_column_letter(len(sheet.widths))}{self.last}", rule)

    def _results(self, inputs: _Inputs, row: int) -> None:
        sheet, what_if = self.sheet, self.what_if
        self._header(row, [tr("Results"), tr("What if"), tr("As reviewed")])
        rows = iter(range(row + 1, _HEADER_ROW))

        def result(label: Text, formula: str, value: float | str, look: looks.Look, reviewed: bool = True) -> str:
            at = next(rows)
            sheet.put(at, 1, label, looks.CELL._replace(bold=look.bold, wrap=True))
            sheet.put(at, 3, value if reviewed else UNDEFINED, look)
            return sheet.formula(at, 2, formula, value, look)

        # A label that is not in the list gives #N/A, never another's figures.
        labels, costs = self._column(_LABEL), self._column(_COST)
        place = place_among(labels, inputs.cutoff, _FIRST)
        picked = f"IF({place}>0,{place},NA())"
        reviewed = what_if.options[what_if.reviewed]
        shown = [
            result(label, f"INDEX({self._column(column)},{picked})", value(reviewed), _formatted(style))
            for column, label, style, value in _COUNTS
        ]
        best = min(range(len(self.labels)), key=lambda place: what_if.options[place].cost)
        strong, priced = self.money._replace(bold=True), what_if.priced
        name = tr("Cost a month") if inputs.volume else tr("Total cost")
        cost = result(self._in_money(name), f"INDEX({costs},{picked})", reviewed.cost, strong, priced)
        saving = what_if.options[0].cost - reviewed.cost
        result(tr("Saved against accepting everybody"), f"{address(_FIRST, _COST)}-{cost}", saving, strong, priced)
        cheapest = f"INDEX({labels},MATCH(MIN({costs}),{costs},0))"
        result(tr("Cheapest cut-off in the list"), cheapest, self.labels[best], looks.NUMBER, priced)
        result(tr("Its cost"), f"MIN({costs})", what_if.options[best].cost, self.money, priced)
        self._chart(shown[0], cost, self._in_money(name))

    def _chart(self, approval: str, cost: str, title: Text) -> None:
        say, chart = self.sheet.book.say, ScatterChart(scatterStyle="lineMarker", varyColors=False)
        approvals = self._column(_APPROVAL)
        lines = [
            (tr("Cost as reviewed"), approvals, self._column(_REVIEWED_COST), "dashed", LIGHT.reference),
            (tr("Cost at your inputs"), approvals, self._column(_COST), "line", LIGHT.primary),
            (tr("Your cut-off"), approval, cost, "mark", LIGHT.cutoff),
        ][0 if self.what_if.priced else 1 :]
        here = quote_sheetname(self.sheet.name)
        for name, x, y, kind, colour in lines:
            series = Series(xVal=AxDataSource(NumRef(f"{here}!{x}")), yVal=NumDataSource(NumRef(f"{here}!{y}")))
            chart.series.append(styled(series, say(name), kind, colour))
        dress(chart, say(title), "", [True] * len(lines))
        dress_axis(chart.x_axis, say(tr("Approval rate")), "0%", grid=False)
        dress_axis(chart.y_axis, "", self.money.format, grid=True)
        chart.x_axis.scaling.min, chart.x_axis.scaling.max, chart.x_axis.axPos = 0, 1, "b"
        left = self.sheet.room(1, 3) + 2
        place_chart(self.sheet, chart, 4, left, sum(self.sheet.widths[:9]) - left - 0.5, _HEADER_ROW - 6)


def _formatted(style: str) -> looks.Look:
    return looks.formatted(looks.NUMBER, FORMATS[style].excel)
