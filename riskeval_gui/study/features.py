"""Features binned on the rows that bins may learn from, with the words for their bins."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, starmap

import numpy as np
from numpy.typing import NDArray

from riskeval_gui.core.arrays import Floats, Indices
from riskeval_gui.core.binning import NumberBins, Rules, best_edges, pre_edges
from riskeval_gui.core.categories import CategoryBins, best_groups
from riskeval_gui.core.inference import Estimate
from riskeval_gui.core.tally import Records, Tally, tally
from riskeval_gui.core.woe import Coded, Evidence, binned_auc, correlations, weigh
from riskeval_gui.errors import Progress, unwatched
from riskeval_gui.formats import exact
from riskeval_gui.i18n import Words, listed, tr
from riskeval_gui.loading.portfolio import Labels
from riskeval_gui.settings.scorecard import Binning, FeatureBins
from riskeval_gui.study.score import interval_label
from riskeval_gui.study.study import Sample, Study

NAMED_CATEGORIES = 4


@dataclass(frozen=True, eq=False)
class Ground:
    """The rows that bins and benchmarks learn from. All have an outcome."""

    sample: Sample
    rows: Indices
    records: Records
    unjudged: Indices | None = None
    """With a hold-out, every row that is not in it."""

    @property
    def partial(self) -> bool:
        return self.unjudged is not None

    @property
    def has_both_classes(self) -> bool:
        return bool((self.totals.bad.mass * self.totals.good.mass).all())

    @cached_property
    def totals(self) -> Tally:
        return tally(np.zeros(len(self.rows), np.int8), 1, self.records)


def ground_of(study: Study, sample: Sample, chosen: NDArray[np.bool_], unjudged: Indices | None = None) -> Ground:
    rows = np.flatnonzero(chosen)
    return Ground(sample, rows, study.records().without_amounts().take(rows), unjudged)


def reference_ground(study: Study) -> Ground:
    """The reference sample, unless it lacks a class."""

    def find() -> Ground:
        known = study.portfolio.outcome >= 0
        if study.reference is not None:
            ground = ground_of(study, study.reference, known & (study.by_sample.codes == 0))
            if ground.has_both_classes:
                return ground
        return ground_of(study, None, known)

    return study.memo("ground", None, find)


@dataclass(frozen=True, eq=False)
class Feature:
    name: str
    bins: NumberBins | CategoryBins
    categories: tuple[str, ...]
    codes: Indices
    """Every row's bin."""
    tally: Tally
    """On the ground, as are the figures below."""

    @cached_property
    def evidence(self) -> Evidence:
        return weigh(self.tally)

    @cached_property
    def auc(self) -> Estimate:
        return binned_auc(self.tally, self.evidence.coding).estimate()

    @property
    def coded(self) -> Coded:
        return Coded(self.codes, self.evidence.coding)

    @cached_property
    def groups(self) -> tuple[tuple[str, ...], ...]:
        """The categories in each bin, if it is not a number."""
        groups = self.bins.groups if isinstance(self.bins, CategoryBins) else ()
        return tuple(tuple(self.categories[category] for category in group) for group in groups)

    @cached_property
    def labels(self) -> list[Words]:
        if isinstance(self.bins, NumberBins):
            special = [tr("{code} (special)", code=exact(code)) for code in self.bins.special]
            intervals = starmap(interval_label, pairwise((-math.inf, *self.bins.edges, math.inf)))
            return [*intervals, *special, tr("(missing)")]
        named = [group[0] if len(group) == 1 else listed(group, NAMED_CATEGORIES) for group in self.groups]
        return [*named, tr("(unseen)"), tr("(missing)")]

    def spelt_out(self, place: int, most: int) -> Words:
        """A bin's label with many more of its categories."""
        many = place < len(self.groups) and len(self.groups[place]) > NAMED_CATEGORIES
        return listed(self.groups[place], most) if many else self.labels[place]

    @property
    def ordinary(self) -> int:
        """How many bins come before those for special, unseen and missing values."""
        return len(self.bins.edges) + 1 if isinstance(self.bins, NumberBins) else len(self.bins.groups)


def feature(study: Study, name: str, binning: Binning, ground: Ground) -> Feature:
    rules, edit = Rules(binning.min_share, binning.most_bins, binning.turn), binning.of(name)
    return study.memo(
        ("feature", name, ground.partial), (ground, rules, edit), lambda: _bin(study, edit, rules, ground)
    )


def features(study: Study, binning: Binning, ground: Ground, progress: Progress = unwatched) -> list[Feature]:
    """The highest IV first."""
    found: list[Feature] = []
    for name in study.portfolio.features:
        progress(len(found) / len(study.portfolio.features), tr("Binning the features"))
        found.append(feature(study, name, binning, ground))
    return sorted(found, key=lambda one: -np.nan_to_num(one.evidence.iv))


@dataclass(frozen=True, eq=False)
class Slices:
    """A number cut at its own edges and at many more, to show where an edge could go."""

    edges: tuple[float, ...]
    tally: Tally

    def bad_rates(self, edges: Sequence[float]) -> Floats:
        """For each slice, the bad rate of the bin that it would be in with these edges, which are among its own."""
        places = np.searchsorted(edges, (-math.inf, *self.edges), "right")
        return self.tally.map(lambda totals: np.bincount(places, totals).astype(float)).bad_rate[places]

    def middle(self, edges: Sequence[float], place: int) -> float | None:
        """The edge that comes nearest to halving one bin, if the bin has room for one."""
        inside = np.flatnonzero(np.searchsorted(edges, (-math.inf, *self.edges), "right") == place)
        below = np.cumsum(self.tally.known.mass[inside])
        return self.edges[inside[np.abs(below[:-1] - below[-1] / 2).argmin()]] if len(inside) > 1 else None


def slices(study: Study, one: Feature, ground: Ground) -> Slices | None:
    column, own = study.portfolio.features[one.name], one.bins
    if isinstance(column, Labels) or not isinstance(own, NumberBins):
        return None

    def cut() -> Slices:
        values = column.take(ground.rows)
        fine = NumberBins(tuple(sorted({*pre_edges(values, own.special, ground.records), *own.edges})), own.special)
        counted = tally(fine.codes(values), len(fine), ground.records)
        return Slices(fine.edges, counted.map(lambda totals: totals[: len(fine.edges) + 1]))

    return study.memo("slices of a feature", one, cut)


def _bin(study: Study, edit: FeatureBins, rules: Rules, ground: Ground) -> Feature:
    column = study.portfolio.features[edit.feature]
    # The true bad rate moves no WOE, so it is kept from moving an edge too.
    records = replace(ground.records, bad_factor=1.0, good_factor=1.0) if study.population_bad_rate else ground.records
    bins: NumberBins | CategoryBins
    if isinstance(column, Labels):
        places = {name: place for place, name in enumerate(column.names)}
        given = [[places.pop(name) for name in group if name in places] for group in edit.groups]
        bins = best_groups(column.codes.take(ground.rows), len(column.names), given, records, rules)
        codes, categories = bins.codes(column.codes), column.names
    else:
        special = study.portfolio.feature_special.get(edit.feature, ()) if edit.special is None else edit.special
        edges = best_edges(column.take(ground.rows), special, records, rules) if edit.edges is None else edit.edges
        bins = NumberBins(tuple(sorted(set(edges))), tuple(sorted(set(special))))
        codes, categories = bins.codes(column), ()
    return Feature(edit.feature, bins, categories, codes, tally(codes.take(ground.rows), len(bins), ground.records))


def correlation_matrix(study: Study, chosen: Sequence[Feature], ground: Ground, purpose: str) -> Floats:
    """Of the features' WOE, on the ground."""

    def correlate() -> Floats:
        return correlations([one.coded for one in chosen], ground.rows, ground.records.mass)

    return study.memo(("correlations", purpose), tuple(chosen), correlate)
