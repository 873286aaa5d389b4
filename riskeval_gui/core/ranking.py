"""One sort of a score, from which every curve, band, cost and interval derives."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from riskeval_gui.core.arrays import Floats, Indices
from riskeval_gui.core.confusion import Confusion
from riskeval_gui.core.decimals import shortest_between
from riskeval_gui.core.side import Side
from riskeval_gui.core.tally import Records, Tally

CURVE_STEPS = 240


class Ranking:
    """A score's bads, goods and rows of unknown outcome, each sorted riskiest first.

    It alone knows the direction, and which side of a cut-off is inclusive: scores are always split at
    "score ≥ cut-off", and the direction says which part is rejected. Keys are scores signed so that the
    riskiest is lowest, which makes the rejected a prefix of each side. Rows whose score is NaN are left out.
    """

    def __init__(self, scores: Floats, riskier: bool, records: Records, *, aligned: bool = False) -> None:
        self.riskier = riskier
        self.sign = -1.0 if riskier else 1.0
        outcome = records.outcome
        self.bad = Side(scores, self.sign, outcome == 1, records, records.bad_factor, aligned)
        self.good = Side(scores, self.sign, outcome == 0, records, records.good_factor, aligned)
        self.unknown = Side(scores, self.sign, outcome < 0, records.without_amounts(), 1.0, False)
        self.reject_nobody = -self.sign * math.inf
        self.reject_everybody = self.sign * math.inf

    @property
    def rows(self) -> float:
        return self.bad.total_records + self.good.total_records

    @property
    def bads(self) -> float:
        return self.bad.total_records

    @property
    def has_both_classes(self) -> bool:
        return self.bad.total_mass > 0 and self.good.total_mass > 0

    def scores(self, side: Side) -> Floats:
        return side.keys * self.sign

    def rejected(self, side: Side, cutoff: Any) -> Any:
        """How many of the side's rows a cut-off, or each of many, rejects."""
        return side.keys.searchsorted(cutoff * self.sign, "right" if self.riskier else "left")

    def confusion(self, bads: Any, goods: Any) -> Confusion[Any]:
        """When so many rows of each side are rejected."""
        bad, good = self.bad, self.good
        return Confusion(
            *(bad.mass(bads), good.mass(goods), bad.total_mass, good.total_mass),
            *(bad.amount(bads), good.amount(goods), bad.total_amount, good.total_amount),
        )

    def at(self, cutoff: float) -> Confusion[float]:
        return self.confusion(int(self.rejected(self.bad, cutoff)), int(self.rejected(self.good, cutoff)))

    def along(self, cutoffs: Floats) -> Confusion[Floats]:
        return self.confusion(self.rejected(self.bad, cutoffs), self.rejected(self.good, cutoffs))

    @cached_property
    def corner_rows(self) -> tuple[Indices, Indices]:
        """The rejected bads and goods just before and just after each distinct bad score, and at both ends.

        Between two of these only goods are added, or one tie. So they are all the corners of the ROC curve,
        and with few bads there are far fewer of them than distinct scores.
        """
        keys, goods = self.bad.keys, self.good.keys
        starts = np.flatnonzero(np.concatenate(([True], keys[1:] != keys[:-1]))[: len(keys)])
        distinct = keys[starts]
        before = goods.searchsorted(distinct)
        after = before.copy()
        if len(goods):
            tied = np.flatnonzero(goods.take(before, mode="clip") == distinct)
            after[tied] = goods.searchsorted(distinct[tied], "right")
        good_rows = np.empty(2 * len(starts) + 2, np.intp)
        good_rows[0], good_rows[1:-1:2], good_rows[2:-1:2], good_rows[-1] = 0, before, after, len(goods)
        return np.repeat(np.append(starts, len(keys)), 2), good_rows

    @cached_property
    def corners(self) -> Confusion[Floats]:
        return self.confusion(*self.corner_rows)

    def _gap(self, bads: int, goods: int) -> tuple[float, float]:
        """The last rejected score and the first accepted one, when so many rows of each side are rejected."""
        sides = ((self.bad.keys, bads), (self.good.keys, goods))
        rejected = max((keys[rows - 1] for keys, rows in sides if rows > 0), default=-math.inf)
        accepted = min((keys[rows] for keys, rows in sides if rows < len(keys)), default=math.inf)
        return float(rejected * self.sign), float(accepted * self.sign)

    def same_split(self, cutoff: float) -> tuple[float, float]:
        """The two scores between which any cut-off would do the same."""
        return self._gap(int(self.rejected(self.bad, cutoff)), int(self.rejected(self.good, cutoff)))

    def cutoff_of(self, bads: int, goods: int) -> float:
        """The shortest cut-off that rejects just so many rows of each side."""
        gap = self._gap(bads, goods)
        return next((end for end in gap if math.isinf(end)), None) or shortest_between(*sorted(gap))

    def corner_cutoff(self, index: int) -> float:
        bads, goods = self.corner_rows
        return self.cutoff_of(int(bads[index]), int(goods[index]))

    def tidy(self, cutoff: float) -> float:
        """The shortest cut-off that gives the same split."""
        return self.cutoff_of(int(self.rejected(self.bad, cutoff)), int(self.rejected(self.good, cutoff)))

    def _through(self, key: float) -> tuple[int, int]:
        return int(self.bad.keys.searchsorted(key, "right")), int(self.good.keys.searchsorted(key, "right"))

    def strictest(self, allowed: Callable[[Confusion[float]], bool]) -> float:
        """The strictest cut-off that is allowed, where everything milder than an allowed one is allowed too."""
        last = -math.inf
        for keys in (self.bad.keys, self.good.keys):
            end = bisect_left(keys, True, key=lambda key: not allowed(self.confusion(*self._through(key))))
            last = max(last, keys[end - 1]) if end else last
        return self.cutoff_of(*self._through(last))

    def next_cutoff(self, cutoff: float, stricter: bool) -> float:
        """The cut-off that rejects one distinct score more, or one fewer."""
        sides = [(side.keys, int(self.rejected(side, cutoff))) for side in (self.bad, self.good)]
        if stricter:
            key = min((keys[rows] for keys, rows in sides if rows < len(keys)), default=math.inf)
        else:
            key = np.nextafter(max((keys[rows - 1] for keys, rows in sides if rows), default=-math.inf), -math.inf)
        return self.cutoff_of(*self._through(key))

    def cuts(self, side: Side, edges: Sequence[float]) -> Indices:
        """Where the side's rows pass from band to band. Edges ascend, and a score on one is in the band above it."""
        inner = self.rejected(side, np.array(edges[::-1] if self.riskier else edges, float))
        return np.concatenate(([0], inner, [len(side)]))

    def banded(self, edges: Sequence[float]) -> Tally:
        """The bands' totals, riskiest first."""
        return Tally(*(side.between(self.cuts(side, edges)) for side in (self.bad, self.good, self.unknown)))

    def span(self) -> tuple[float, float]:
        """The lowest and highest score with an outcome."""
        ends = [side.keys[end] * self.sign for side in (self.bad, self.good) if len(side) for end in (0, -1)]
        return (float(min(ends)), float(max(ends))) if ends else (math.nan, math.nan)

    @cached_property
    def curve_cutoffs(self) -> Floats:
        """Under 1,000 cut-offs, mildest first, between which no rate moves far except across a tie."""
        shares = np.linspace(0, 1, CURVE_STEPS)
        scores = np.unique(np.concatenate([side.quantile_keys(shares) for side in (self.bad, self.good)])) * self.sign
        above = np.nextafter(scores, math.inf)
        at, past = self.along(scores), self.along(above)
        wide = np.abs(at.tp - past.tp) * at.goods + np.abs(at.fp - past.fp) * at.bads > 1e-3 * at.bads * at.goods
        cutoffs = np.unique(np.concatenate(([-math.inf, math.inf], scores, above[wide])))
        return cutoffs[::-1] if self.riskier else cutoffs

    @cached_property
    def curve(self) -> Confusion[Floats]:
        return self.along(self.curve_cutoffs)
