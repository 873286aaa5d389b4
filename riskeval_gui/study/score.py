"""A score with its direction settled, and the words for its values."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from riskeval_gui.core.arrays import Floats
from riskeval_gui.formats import exact
from riskeval_gui.i18n import Text, Words, compose, tr
from riskeval_gui.loading.portfolio import ScoreData


@dataclass(frozen=True, eq=False)
class Score:
    data: ScoreData
    values: Floats
    riskier: bool
    """Whether a higher value is riskier."""

    @property
    def name(self) -> str:
        return self.data.name

    @cached_property
    def span(self) -> tuple[float, float]:
        return float(np.fmin.reduce(self.values)), float(np.fmax.reduce(self.values))

    def lies_within(self, top: float) -> bool:
        """Whether it is a number from 0 to `top` that takes more than the two end values."""
        low, high = self.span
        return (
            not self.data.grades and low >= 0 and high <= top and bool(((self.values > 0) & (self.values < top)).any())
        )

    @property
    def direction(self) -> Text:
        if self.riskier:
            return tr("A higher {score!b} is riskier.", score=self.name)
        return tr("A higher {score!b} is safer.", score=self.name)

    def write(self, cutoff: float) -> Words:
        """A cut-off as the user would type it."""
        if math.isnan(cutoff):
            return compose("{cutoff}", cutoff=None)
        grades = self.data.grades
        if math.isinf(cutoff) or (grades and not 1 < cutoff <= len(grades)):
            return tr("reject nobody") if (cutoff > 1) == self.riskier else tr("reject everybody")
        return grades[math.ceil(cutoff) - 1] if grades else exact(cutoff)

    def cite(self, cutoff: float) -> Words:
        """For the middle of a sentence, where "reject nobody" needs its quotation marks."""
        return written if isinstance(written := self.write(cutoff), str) else compose("“{words}”", words=written)

    def read(self, typed: str) -> float | None:
        """The cut-off that a grade's name stands for."""
        names = [grade.casefold() for grade in self.data.grades]
        return names.index(name) + 1.0 if (name := typed.strip().casefold()) in names else None

    def decision(self, cutoff: float) -> Words:
        """The whole rule: `reject when pd ≥ 0.06`."""
        written = self.write(cutoff)
        if isinstance(written, Text):
            return written
        if self.riskier:
            return tr("reject when {score} ≥ {cutoff}", score=self.name, cutoff=written)
        return tr("accept when {score} ≥ {cutoff}", score=self.name, cutoff=written)

    def band_labels(self, edges: Sequence[float]) -> list[Words]:
        """Riskiest first. Each label says which of its ends it includes."""
        bounds = zip((-math.inf, *edges), (*edges, math.inf), strict=True)
        labels = [self._band_label(low, high) for low, high in bounds]
        return labels[::-1] if self.riskier else labels

    def _band_label(self, low: float, high: float) -> Words:
        if held := [grade for place, grade in enumerate(self.data.grades, 1) if low <= place < high]:
            return held[0] if len(held) == 1 else f"{held[0]} – {held[-1]}"
        return interval_label(low, high)


def interval_label(low: float, high: float) -> Words:
    if math.isinf(low):
        return tr("all") if math.isinf(high) else f"< {exact(high)}"
    return f"≥ {exact(low)}" if math.isinf(high) else f"[{exact(low)}, {exact(high)})"
