"""A column as a feature: numbers, categories, or the reason why it is neither."""

import re
from dataclasses import dataclass

import numpy as np

from riskeval_gui.i18n import Text, tr
from riskeval_gui.loading import vocabulary
from riskeval_gui.loading.arrays import Floats
from riskeval_gui.loading.column import Column
from riskeval_gui.loading.portfolio import Labels
from riskeval_gui.loading.scores import customary_codes

_DATE_NUMBER = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])([0-3]\d(\d{6})?)?([.,]0+)?")
_SERIAL = re.compile(r"([1-5]\d{4}|1\d{9}(\d{3})?)([.,]\d+)?")
_PADDED_CODE = re.compile(r"^0\d+$", re.MULTILINE)


@dataclass(frozen=True, eq=False)
class Feature:
    values: Floats | Labels
    special: tuple[float, ...] = ()


def is_id(column: Column) -> bool:
    """Whether a column names its rows instead of describing them."""
    first = column.first
    if any("." in text or "," in text for text in first):
        return False
    if column.name in vocabulary.ID:
        # A customer may have several loans.
        return len(set(column.seen)) >= max(5, len(column.seen) / 3)
    if len(set(first)) < len(first):
        return False
    seen = column.seen
    if column.kind != "number" or len(seen) < 30 or not all(text.isdigit() and text.isascii() for text in seen):
        return False
    # A running number, whatever it is called: as many values as its range allows.
    numbers = [float(text) for text in seen]
    return len(set(seen)) == len(seen) and max(numbers) - min(numbers) < len(column)


def holds_dates(column: Column) -> bool:
    if column.kind != "number":
        return column.kind == "date"
    if column.name not in vocabulary.DATE or not column.seen:
        return False
    # A monthly income may look like a serial number, so those need a name that says date.
    may_be_serial = column.name in vocabulary.PLAINLY_DATE or vocabulary.DATE.is_exactly(column.name)
    return all(_DATE_NUMBER.fullmatch(text) or (may_be_serial and _SERIAL.fullmatch(text)) for text in column.seen)


def read_feature(column: Column) -> Feature | Text:
    if column.kind == "empty" and not column.labels.names:
        return tr("It is empty.")
    if is_id(column):
        return tr("It is an id.")
    if holds_dates(column):
        return tr("It holds dates.")
    if _is_numeric(column):
        values = column.numbers.values
        values = np.where(np.isinf(values), np.nan, values) if np.isinf(values).any() else values
        if (values == values[0]).all() or np.isnan(values).all():
            return tr("It has only one value.")
        return Feature(values, customary_codes(values))
    if len(set(column.seen)) > max(30, 0.7 * len(column.seen)):
        return tr("It is free text: nearly every row differs.")
    if len(column.labels.names) == 1 and column.labels.codes.min() == 0:
        return tr("It has only one value.")
    return Feature(column.labels)


def _is_numeric(column: Column) -> bool:
    """Codes such as 007 are categories, and so are 1, 2, 3+; a stray word among numbers is only missing."""
    if column.kind != "number":
        return False
    if all(cells.text is None for cells in column.parts):
        return True
    if (
        len(set(map(len, column.first))) == 1
        and len(set(map(len, column.seen))) == 1
        and _PADDED_CODE.search("\n".join(column.seen))
    ):
        return False
    return len(column.numbers.strays) <= max(1, len(column) // 50) or len(set(column.seen)) > 30
