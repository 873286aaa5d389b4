"""The best way to join neighbouring pre-bins, found exactly by dynamic programming."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from riskeval_gui.core.arrays import Floats, running

Run: TypeAlias = Literal["rising", "falling", "free"]
Shape: TypeAlias = Sequence[Run]
"""How the bad rate goes from bin to bin: a peak is a rising run and then a falling one."""


@dataclass(frozen=True)
class Partition:
    cuts: tuple[int, ...]
    """The pre-bins that start a new bin."""
    gain: float
    """The log-likelihood above that of one bin, less the prices of the bins."""


def spans(values: Floats) -> Floats:
    """Entry [i, j] is the sum of values[i:j], and is not positive unless i < j."""
    totals = running(values)
    return totals[None, :] - totals[:, None]


class Partitions:
    """`price[i, j]` is what a bin of the pre-bins i to j − 1 costs in log-likelihood; infinity forbids it."""

    def __init__(self, bads: Floats, goods: Floats, price: Floats, most: int) -> None:
        self._most = min(most, len(bads))
        bad, good = np.maximum(spans(bads), 0), np.maximum(spans(goods), 0)
        rows = bad + good
        self._rate = bad / np.where(rows > 0, rows, 1)
        # WOE counts an empty cell as half a record, and it must keep to the shape as the bad rate does.
        self._odds = np.where(bad > 0, bad, 0.5) / np.where(good > 0, good, 0.5)
        likelihood = _x_log_x(bad) + _x_log_x(good) - _x_log_x(rows)
        self._worth = np.where(rows > 0, likelihood - price, -np.inf)
        self._one_bin = float(likelihood[0, -1])

    def _step(self, run: Run) -> "_Step":
        # Entry [i, j, h] says whether the bin i..j may follow the bin h..i.
        possible = np.isfinite(self._worth)
        allowed = possible[:, :, None] & possible.T[:, None, :]
        if run != "free":
            follows = np.greater if run == "rising" else np.less
            for risk in (self._rate, self._odds):
                allowed &= follows(risk[:, :, None], np.ascontiguousarray(risk.T)[:, None, :])
        return _Step(allowed)

    def best(self, shape: Shape) -> Partition:
        steps = [self._step(run) for run in shape]
        first = np.full_like(self._worth, -np.inf)
        first[0] = self._worth[0]
        # layers[k][run][i, j]: the best k + 1 bins that end in the bin i..j, using the runs up to this one.
        layers = [[first] * len(shape)]
        while len(layers) < self._most:
            reached = (step.best_before(before) for step, before in zip(steps, layers[-1], strict=True))
            layers.append([best + self._worth for best in accumulate(reached, np.maximum)])
        ends = np.array([layer[-1][:, -1] for layer in layers])
        bins, start = divmod(int(ends.argmax()), len(first))
        cuts, runs, end = [], len(shape), len(first) - 1
        for layer in reversed(layers[:bins]):
            ways = [np.where(steps[run].allowed[start, end], layer[run][:, start], -np.inf) for run in range(runs)]
            run, earlier = divmod(int(np.argmax(ways)), len(first))
            cuts.append(start)
            runs, start, end = run + 1, earlier, start
        return Partition(tuple(reversed(cuts)), float(ends.max()) - self._one_bin)


class _Step:
    """Only a few of the triples are allowed, so they are listed once and each layer reads just those."""

    def __init__(self, allowed: NDArray[np.bool_]) -> None:
        self.allowed, size = allowed, len(allowed)
        triples = np.flatnonzero(allowed)
        later = triples // size
        self._earlier = (triples - later * size) * size + later // size
        self._starts = np.flatnonzero(np.diff(later, prepend=-1))
        self._later = later[self._starts]

    def best_before(self, totals: Floats) -> Floats:
        """For each bin, the highest total of a bin that it may follow."""
        best = np.full(totals.size, -np.inf)
        best[self._later] = np.maximum.reduceat(totals.take(self._earlier), self._starts)
        return best.reshape(totals.shape)


def _x_log_x(values: Floats) -> Floats:
    return values * np.log(np.where(values > 0, values, 1))
