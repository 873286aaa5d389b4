"""Which rows take part: those that pass the filters and have a usable weight, count and amount."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from riskeval_gui.errors import UserError
from riskeval_gui.i18n import Text, compose, listed, tr
from riskeval_gui.loading.arrays import Flags, Floats, Rows, look_up
from riskeval_gui.loading.cells import Cells
from riskeval_gui.loading.column import Column
from riskeval_gui.loading.dates import AmbiguousDates, read_dates
from riskeval_gui.loading.numbers import decimal_evidence, read_numbers
from riskeval_gui.loading.portfolio import BAD, GOOD, LeftOut
from riskeval_gui.loading.table import Table
from riskeval_gui.loading.vocabulary import key
from riskeval_gui.settings.source import Roles, RowFilter

SIGNS = {"=": "=", "!=": "≠", "<": "<", "<=": "≤", ">": ">", ">=": "≥"}
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@dataclass(frozen=True, eq=False)
class Selection:
    rows: Rows | None
    """`None` when every row takes part."""
    left_out: tuple[LeftOut, ...]
    amount_fault: Text | None


def describe(rule: RowFilter) -> Text:
    values = listed(value or tr("blank") for value in rule.values)
    return compose("{column} {sign} {values}", column=rule.column, sign=SIGNS[rule.operator], values=values)


def select(table: Table, roles: Roles, outcome: NDArray[np.int8]) -> Selection:
    kept = np.ones(table.rows, bool)
    left_out = []
    # Rows are counted in records, and a row whose count cannot be used is one.
    count = table.column(roles.count).numbers.values if roles.count else None
    records = None if count is None else np.where(_usable(count, whole=True), count, 1)

    def leave_out(rows: Flags, reason: str, text: Text) -> None:
        totals = [rows, rows & (outcome == BAD), rows & (outcome == GOOD)]
        sums = [int(part.sum() if records is None else records[part].sum()) for part in totals]
        if sums[0]:
            left_out.append(LeftOut(reason, text, *sums))
        kept[rows] = False

    for rule in roles.filters:
        failing = kept & ~_passing(table.column(rule.column), rule)
        leave_out(failing, "filtered", tr("Not within the filter {rule}", rule=describe(rule)))
        if not kept.any():
            text = tr("No row passes the filter {rule}. Change or remove it.", rule=describe(rule))
            raise UserError(text, setting="filters")

    amount_fault = None
    for role, name, reason in _quantities(roles):
        column = table.column(name)
        if column.kind != "number":
            raise UserError(tr("{column!b} does not hold numbers. Choose another column.", column=name), setting=role)
        invalid = kept & ~_usable(column.numbers.values, whole=role == "count")
        if roles.skip_invalid:
            leave_out(invalid, f"invalid_{role}", reason)
        elif invalid.any():
            row = int(invalid.argmax())
            text = tr(
                "{reason}: {column!b} is {value} in {row} ({rows:count} in all). Correct the file, or leave such "
                "rows out.",
                reason=reason,
                column=name,
                value=column.take(np.array([row])).texts()[0].strip() or tr("blank"),
                row=table.where(row),
                rows=int(invalid.sum()),
            )
            if role != "amount":
                raise UserError(text, setting="skip_invalid", option="--skip-invalid")
            amount_fault = text
    if count is not None:
        kept &= count != 0
    return Selection(None if kept.all() else np.flatnonzero(kept), tuple(left_out), amount_fault)


def _quantities(roles: Roles) -> Iterator[tuple[str, str, Text]]:
    if roles.count:
        yield "count", roles.count, tr("Blank, negative or fractional count")
    if roles.weight:
        yield "weight", roles.weight, tr("Blank or negative weight")
    if roles.amount:
        yield "amount", roles.amount, tr("Blank or negative amount")


def _usable(values: Floats, whole: bool) -> Flags:
    usable: Flags = np.isfinite(values) & (values >= 0)
    return usable & (values == np.floor(values)) if whole else usable


def _passing(column: Column, rule: RowFilter) -> Flags:
    """A blank cell passes no comparison, and equals only an empty value."""
    given = [value for value in rule.values if value.strip()]
    if rule.operator in _COMPARISONS:
        found = _comparable(column, given) if len(rule.values) == len(given) == 1 else None
        if found is None:
            text = tr("The filter {rule} needs a column of numbers or dates, and one such value.", rule=describe(rule))
            raise UserError(text, setting="filters")
        passing: Flags = _COMPARISONS[rule.operator](found[0], found[1][0])
        return passing
    if found := _comparable(column, given):
        cells, values = found
        if values.dtype.kind == "M" and all(len(value.strip()) <= 7 for value in given):
            cells, values = cells.astype("datetime64[M]"), values.astype("datetime64[M]")
        equal = np.isin(cells, values) | (np.isnan(cells) & (len(given) < len(rule.values)))
    else:
        wanted, names = set(map(key, given)), column.labels.names
        equal = look_up(
            np.array([key(name) in wanted for name in names], bool), column.labels.codes, len(given) < len(rule.values)
        )
    return np.asarray(equal if rule.operator == "=" else ~equal)


def _comparable(column: Column, values: list[str]) -> tuple[NDArray[np.generic], NDArray[np.generic]] | None:
    """The column and the values as numbers or as dates, if both can be read so."""
    if column.kind == "number":
        text = Cells.of(values).text
        numbers = read_numbers(text, decimal_evidence(text)[0] or ".")[0]
        if not np.isnan(numbers).any():
            return column.numbers.values, numbers
    if column.kind in ("number", "date"):
        try:
            days = read_dates(values, column.source.date_order)[0]
        except AmbiguousDates:
            return None
        if not np.isnat(days).any():
            return column.dates.days, days
    return None
