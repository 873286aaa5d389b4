"""Which files are read, how, and what their columns mean. `None` always means "work it out"."""

from dataclasses import dataclass
from typing import Literal

Direction = Literal["riskier", "safer"]
Operator = Literal["=", "!=", "<", "<=", ">", ">="]


@dataclass(frozen=True)
class Source:
    files: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    encoding: str | None = None
    separator: str | None = None
    decimal: Literal[".", ","] | None = None
    header_row: int | None = None
    """Counted from 1, as in a spreadsheet; 0 means that there is no header."""
    date_order: Literal["day-first", "month-first"] | None = None


@dataclass(frozen=True)
class ScoreRole:
    column: str
    direction: Direction | None = None
    order: tuple[str, ...] = ()
    """A text score's values, lowest first."""
    special: tuple[float, ...] | None = None


@dataclass(frozen=True)
class RowFilter:
    column: str
    operator: Operator
    values: tuple[str, ...]

    @staticmethod
    def typed(column: str, operator: Operator, text: str) -> "RowFilter":
        """Commas part the values of `=` and `!=`; a comparison has one value, which may have commas of its own."""
        return RowFilter(column, operator, typed_values(text) if operator in ("=", "!=") else (text.strip(),))


def typed_values(text: str) -> tuple[str, ...]:
    return tuple(value.strip() for value in text.replace("，", ",").split(","))


@dataclass(frozen=True)
class Roles:
    """For a single column, `""` means that the user wants none."""

    outcome: str | None = None
    bad: tuple[str, ...] = ()
    indeterminate: tuple[str, ...] = ()
    bad_from: float | None = None
    """With `good_up_to`, reads the outcome as days past due."""
    good_up_to: float | None = None
    outcomes_pending: bool = False
    """A later review's rows may be too young to have a bad among them, or any outcome at all."""
    scores: tuple[ScoreRole, ...] | None = None
    """The first is the champion. With none at all, a benchmark is built from the features."""
    special: tuple[float, ...] | None = None
    """The special codes of every score that has none of its own, guessed scores included."""
    orders: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Pairs of a column and its order, for a score that has none of its own."""
    sample: str | None = None
    split_dates: tuple[str, ...] = ()
    """ISO dates, each of which starts a new sample."""
    reference: str | None = None
    date: str | None = None
    segments: tuple[str, ...] = ()
    grade: str = ""
    id: str = ""
    amount: str = ""
    weight: str | None = None
    count: str | None = None
    skip_invalid: bool = False
    """Leave out, rather than refuse, rows with a negative or blank weight, count or amount."""
    features: tuple[str, ...] = ()
    all_features: bool = False
    class_scores: tuple[tuple[str, str], ...] = ()
    """Pairs of an outcome class and the column that holds its probability."""
    filters: tuple[RowFilter, ...] = ()
