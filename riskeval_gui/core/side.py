"""The records of one class in order of risk."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from riskeval_gui.core.arrays import Floats, Indices, dot, running, sort_order
from riskeval_gui.core.tally import Records, Totals

_PIECE = 32_768


class Side:
    """Rows sorted by key, lowest (riskiest) first. Each total is of the first `index` rows, for one index or many."""

    def __init__(
        self, scores: Floats, sign: float, members: NDArray[np.bool_], records: Records, factor: float, aligned: bool
    ) -> None:
        self.factor = factor
        self.rows: Indices | None = None
        """Where each row came from, if asked for."""
        self._own = Records(np.empty(0, np.int8))
        self._amounts: Floats | None = None
        if records.mass is None and records.amount is None and not aligned:
            # Sorting bare values is several times faster than sorting their positions.
            keys = scores[members]
            keys *= sign
            keys.sort()
            self.keys = keys[: keys.searchsorted(np.inf)]
            return
        rows = np.flatnonzero(members & ~np.isnan(scores)).astype(np.int32)
        keys = scores[rows]
        keys *= sign
        self.keys, order = sort_order(keys)
        rows = rows[order]
        del keys, order
        own = records.take(rows)
        self.rows = rows if aligned else None
        self._own = own.without_amounts()
        self._amounts = None if (lent := own.lent) is None else running(lent)

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def _running(self) -> list[Floats | None]:
        return [None if v is None else running(v) for v in (self._own.count, self._own.mass, self._own.squares)]

    def _first(self, which: int, index: Any, factor: float) -> Any:
        totals = self._running[which]
        return (index if totals is None else totals[index]) * factor

    def records(self, index: Any) -> Any:
        return self._first(0, index, 1.0)

    def mass(self, index: Any) -> Any:
        return self._first(1, index, self.factor)

    def squares(self, index: Any) -> Any:
        return self._first(2, index, self.factor**2)

    def amount(self, index: Any) -> Any:
        if self._amounts is None:
            return np.broadcast_to(0.0, index.shape) if isinstance(index, np.ndarray) else 0.0
        return self._amounts[index] * self.factor

    @cached_property
    def total_records(self) -> float:
        return float(self.records(len(self)))

    @cached_property
    def total_mass(self) -> float:
        return float(self.mass(len(self)))

    @cached_property
    def total_amount(self) -> float:
        return float(self.amount(len(self)))

    @property
    def evidence(self) -> float:
        return float(self.between(np.array([0, len(self)])).evidence[0])

    def between(self, cuts: Indices) -> Totals:
        return Totals(*(np.diff(total(cuts)) for total in (self.records, self.mass, self.squares, self.amount)))

    def weighted(self, values: Floats) -> Floats:
        """One value per row, times the row's weight."""
        return values * self.factor if self._own.mass is None else values * self._own.mass * self.factor

    def sum(self, values: Floats) -> float:
        return self.factor * (float(values.sum()) if self._own.mass is None else dot(values, self._own.mass))

    def sum_squared_weights(self, values: Floats) -> float:
        return self.factor**2 * (float(values.sum()) if self._own.squares is None else dot(values, self._own.squares))

    def pieces(self) -> Iterator["Side"]:
        """The side a few rows at a time, for arithmetic that is several times faster while it fits the cache."""
        for start in range(0, len(self), _PIECE):
            rows, piece = slice(start, start + _PIECE), Side.__new__(Side)
            piece.factor, piece.rows, piece._amounts = self.factor, None, None
            piece.keys, piece._own = self.keys[rows], self._own.take(rows)
            yield piece

    def losses(self, cuts: Indices, flat: float, rate: float) -> Totals:
        """Totals in which a record weighs what it would cost: `flat` plus `rate` times its amount."""
        plain = self.between(cuts)
        if not rate:
            return Totals(plain.records, plain.mass * flat, plain.squares * flat**2, plain.amount)
        rows = self.between(np.arange(len(self) + 1))
        loss = rows.mass * flat + rows.amount * rate
        squares = np.diff(running(loss**2 / rows.records)[cuts])
        return Totals(plain.records, plain.mass * flat + plain.amount * rate, squares, plain.amount)

    def quantile_keys(self, shares: Floats) -> Floats:
        """The keys at which these shares of the weight are reached."""
        if not len(self):
            return np.empty(0)
        totals = self._running[1]
        index = np.ceil(shares * len(self)).astype(int) if totals is None else totals.searchsorted(shares * totals[-1])
        keys: Floats = self.keys.take(index - 1, mode="clip")
        return keys
