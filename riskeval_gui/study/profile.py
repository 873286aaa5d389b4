"""How a binned feature behaves on the other samples and over time."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from riskeval_gui.core import woe
from riskeval_gui.core.arrays import Floats, ratio
from riskeval_gui.core.inference import Estimate
from riskeval_gui.core.stability import Shift, Spread, shift, spread
from riskeval_gui.core.tally import Tally, tally
from riskeval_gui.i18n import Words
from riskeval_gui.settings.validation import Period
from riskeval_gui.study.features import Feature, Ground
from riskeval_gui.study.groups import Groups
from riskeval_gui.study.study import Study


@dataclass(frozen=True, eq=False)
class Breakdown:
    """A feature's bins in each sample, or in each period."""

    feature: Feature
    names: tuple[Words, ...]
    crossed: Tally
    reference: Tally

    def bins(self, group: int) -> Tally:
        return woe.part(self.crossed, group)

    @cached_property
    def totals(self) -> Tally:
        return self.crossed.map(lambda totals: totals.sum(1))

    @cached_property
    def missing_rate(self) -> Floats:
        return ratio(self.crossed.everybody.mass[:, -1], self.totals.everybody.mass)

    @cached_property
    def auc(self) -> woe.BinnedAuc:
        return woe.binned_auc(self.crossed, self.feature.evidence.coding)

    def shift(self, group: int) -> Shift:
        return shift(self._expected, spread(self.crossed.everybody.map(lambda totals: totals[group])))

    @cached_property
    def _expected(self) -> Spread:
        return spread(self.reference.everybody)

    @cached_property
    def psi(self) -> Floats:
        return np.array([self.shift(group).psi for group in range(len(self.names))])


@dataclass(frozen=True, eq=False)
class Comparison:
    """One sample against the reference."""

    name: str
    bins: Tally
    evidence: woe.Evidence
    auc: Estimate
    shift: Shift


@dataclass(frozen=True, eq=False)
class Profile:
    feature: Feature
    reference: Tally
    """The bins on the reference sample, with its rows that have no outcome."""
    others: tuple[Comparison, ...]
    periods: Breakdown | None
    timeline: Breakdown | None
    """The periods, or else the samples."""
    fewest_bads: int

    @property
    def missing_rate(self) -> float:
        return float(self.reference.everybody.shares[-1])

    @cached_property
    def filled(self) -> list[int]:
        """The bins worth showing: the ordinary ones, and the others if any sample has rows in them."""
        rows = sum((other.bins.everybody.records for other in self.others), self.reference.everybody.records)
        return [place for place, count in enumerate(rows) if count or place < self.feature.ordinary]

    @cached_property
    def shifts(self) -> list[tuple[Words, Shift, Tally]]:
        """Every other sample and then the latest period, each with its shift from the reference and its bins."""
        found: list[tuple[Words, Shift, Tally]] = [(other.name, other.shift, other.bins) for other in self.others]
        if self.periods and (latest := len(self.periods.names) - 1) > 0:
            found.append((self.periods.names[latest], self.periods.shift(latest), self.periods.bins(latest)))
        return found

    @cached_property
    def jump(self) -> woe.Jump | None:
        return woe.sharpest_jump(self.timeline.crossed, self.fewest_bads) if self.timeline else None


def profile(study: Study, feature: Feature, ground: Ground, period: Period, fewest_bads: int) -> Profile:
    def build() -> Profile:
        records, bins = study.memo("records without amounts", None, study.records().without_amounts), len(feature.bins)

        def cross(groups: Groups) -> Tally:
            return woe.cross_tally(groups.codes, len(groups.names), feature.codes, bins, records)

        samples, others = None, []
        if ground.sample is None:
            reference = tally(feature.codes, bins, records)
        else:
            crossed = cross(study.by_sample)
            reference = woe.part(crossed, 0)
            samples = Breakdown(feature, study.samples, crossed, reference)
            for place, name in enumerate(study.samples[1:], 1):
                own = samples.bins(place)
                others.append(Comparison(name, own, woe.weigh(own), samples.auc.estimate(place), samples.shift(place)))
        groups = study.periods(period)
        periods = Breakdown(feature, groups.names, cross(groups), reference) if groups and groups.names else None
        timeline = next((run for run in (periods, samples) if run and len(run.names) > 1), None)
        return Profile(feature, reference, tuple(others), periods, timeline, fewest_bads)

    return study.memo(("profile", feature.name), (feature, period, fewest_bads), build)
