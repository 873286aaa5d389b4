"""Records, and their totals by group: bands, grades, bins and swap sets are all tallies."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from riskeval_gui.core.arrays import Floats, Indices, Rows, ratio


@dataclass(frozen=True, eq=False)
class Records:
    """What is known of each row besides its scores."""

    outcome: NDArray[np.int8]
    """1 is bad, 0 is good, and anything negative is unknown."""
    weight: Floats | None = None
    count: Floats | None = None
    amount: Floats | None = None
    bad_factor: float = 1.0
    """With `good_factor`, reweights a resampled file to the true bad rate."""
    good_factor: float = 1.0

    def take(self, rows: Rows) -> "Records":
        columns = (None if column is None else column[rows] for column in (self.weight, self.count, self.amount))
        weight, count, amount = columns
        return replace(self, outcome=self.outcome[rows], weight=weight, count=count, amount=amount)

    def without_amounts(self) -> "Records":
        return replace(self, amount=None)

    @cached_property
    def mass(self) -> Floats | None:
        """Weight × count, or None if every row is one record of weight 1."""
        if self.weight is None or self.count is None:
            return self.count if self.weight is None else self.weight
        return self.weight * self.count

    @cached_property
    def squares(self) -> Floats | None:
        """Each row's sum of squared weights."""
        return self.count if self.weight is None or self.mass is None else self.mass * self.weight

    @property
    def lent(self) -> Floats | None:
        """Each row's weighted amount; a blank amount adds nothing."""
        if self.amount is None:
            return None
        return np.fmax(self.amount if self.mass is None else self.amount * self.mass, 0.0)

    @cached_property
    def classes(self) -> NDArray[np.int8]:
        """0 for unknown, 1 for good and 2 for bad."""
        return np.maximum(self.outcome, np.int8(-1)) + np.int8(1)

    def scaled_mass(self) -> Floats:
        """Each row's full weight, reweighting included."""
        factors: Floats = np.array([1.0, self.good_factor, self.bad_factor])[self.classes]
        return factors if self.mass is None else factors * self.mass


@dataclass(frozen=True, eq=False)
class Totals:
    """One class of records in each group."""

    records: Floats
    mass: Floats
    squares: Floats
    amount: Floats

    def map(self, change: Callable[[Floats], Floats]) -> "Totals":
        return Totals(change(self.records), change(self.mass), change(self.squares), change(self.amount))

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(
            self.records + other.records,
            self.mass + other.mass,
            self.squares + other.squares,
            self.amount + other.amount,
        )

    @property
    def shares(self) -> Floats:
        return ratio(self.mass, float(self.mass.sum()))

    @property
    def evidence(self) -> Floats:
        """The effective number of records, (Σw)²/Σw²: a weight changes rates but adds no evidence."""
        return np.nan_to_num(ratio(self.mass**2, self.squares))


@dataclass(frozen=True, eq=False)
class Tally:
    bad: Totals
    good: Totals
    unknown: Totals

    def __len__(self) -> int:
        return len(self.bad.records)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.bad + other.bad, self.good + other.good, self.unknown + other.unknown)

    def map(self, change: Callable[[Floats], Floats]) -> "Tally":
        """Regroups every total in the same way: `tally.map(np.cumsum)`, `tally.map(lambda x: x[order])`."""
        return Tally(self.bad.map(change), self.good.map(change), self.unknown.map(change))

    @cached_property
    def known(self) -> Totals:
        return self.bad + self.good

    @cached_property
    def everybody(self) -> Totals:
        return self.known + self.unknown

    @cached_property
    def overall(self) -> "Tally":
        """All groups as one."""
        return self.map(lambda values: values.sum(keepdims=True))

    @cached_property
    def bad_rate(self) -> Floats:
        return ratio(self.bad.mass, self.known.mass)

    @property
    def effective_bads(self) -> Floats:
        return np.nan_to_num(self.known.evidence * self.bad_rate)


def tally(codes: Indices, groups: int, records: Records) -> Tally:
    """Totals for the codes 0 to groups − 1. Rows with the code -1 are in no group."""
    cells = codes.astype(np.intp)
    cells += 1
    cells *= 3
    cells += records.classes

    def add(values: Floats | None) -> Floats:
        return np.bincount(cells, values, 3 * groups + 3).astype(float).reshape(-1, 3)[1:].T

    counted = add(records.count)
    mass, squares = (counted, counted) if records.weight is None else (add(records.mass), add(records.squares))
    amount = np.zeros_like(counted) if records.amount is None else add(records.lent)
    unknown, good, bad = (
        Totals(counted[i], mass[i] * factor, squares[i] * factor**2, amount[i] * factor)
        for i, factor in enumerate((1.0, records.good_factor, records.bad_factor))
    )
    return Tally(bad, good, unknown)


def group_means(codes: Indices, groups: int, values: Floats, records: Records) -> Floats:
    """The weighted mean of one value per row, over each group's rows with an outcome."""
    cells, mass = np.where(records.outcome >= 0, codes + 1, 0), records.scaled_mass()
    sums, totals = (np.bincount(cells, part, groups + 1)[1:].astype(float) for part in (mass * values, mass))
    return ratio(sums, totals)
