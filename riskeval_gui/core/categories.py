"""Bins of a categorical feature: common categories alone, rare ones pooled."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from riskeval_gui.core.arrays import ROUNDING, Floats, Indices
from riskeval_gui.core.binning import PRE_BINS, PROOF, Rules, as_evidence, code_type
from riskeval_gui.core.inference import chi_square_tail
from riskeval_gui.core.partition import Partitions, spans
from riskeval_gui.core.tally import Records, Tally, tally

SORTABLE_RECORDS = 50
"""A rare category with fewer records has no bad rate that is worth sorting by."""


@dataclass(frozen=True)
class CategoryBins:
    """The groups of categories, then the categories that were never seen with an outcome, then missing."""

    groups: tuple[tuple[int, ...], ...]
    categories: int

    @property
    def unseen(self) -> int:
        return len(self.groups)

    @property
    def missing(self) -> int:
        return self.unseen + 1

    def __len__(self) -> int:
        return self.missing + 1

    def codes(self, categories: Indices) -> Indices:
        lookup = np.full(self.categories + 1, self.unseen, code_type(len(self)))
        for place, group in enumerate(self.groups):
            lookup[list(group)] = place
        lookup[-1] = self.missing
        return lookup.take(categories)


def best_groups(
    codes: Indices, categories: int, given: Sequence[Sequence[int]], records: Records, rules: Rules
) -> CategoryBins:
    """The given groups, and the other categories by the rules. The rows all have an outcome."""
    counted = tally(codes, categories, records)
    mass = counted.known.mass
    total = len(codes) if records.mass is None else float(records.mass.sum())
    least = rules.min_share * total * (1 - ROUNDING)
    free = mass > 0
    groups = [tuple(sorted(group)) for group in given if group]
    free[[category for group in groups for category in group]] = False
    groups += [(int(category),) for category in np.flatnonzero(free & (mass >= least))]
    rare = np.flatnonzero(free & (mass < least))
    pools = _pools_by_risk(rare, counted, least, rules.most_bins) if mass[rare].sum() > total / 2 else [rare]
    pooled = (tuple(sorted(pool.tolist())) for pool in pools if len(pool))
    return CategoryBins((*sorted(groups), *pooled), categories)


def _pools_by_risk(rare: Indices, counted: Tally, least: float, most: int) -> list[Indices]:
    """One pool of most rows, as of fifty provinces, would hide their signal. It is split if they clearly differ."""
    sortable = counted.known.records[rare] >= SORTABLE_RECORDS
    order = rare[sortable][np.argsort(counted.bad_rate[rare[sortable]], kind="stable")]
    bads, goods = (as_evidence(part.mass[order], part.squares[order]) for part in (counted.bad, counted.good))
    if not _differ(bads, goods):
        return [rare]
    starts = np.unique(np.arange(PRE_BINS) * len(order) // PRE_BINS)
    bads, goods, mass = (np.add.reduceat(values, starts) for values in (bads, goods, counted.known.mass[order]))
    price = np.where(spans(mass) >= least, PROOF, np.inf)
    cuts = Partitions(bads, goods, price, most).best(["rising"]).cuts
    return [*np.split(order, starts[list(cuts)]), rare[~sortable]]


def _differ(bads: Floats, goods: Floats) -> bool:
    """Pearson's test, strictly, since sorting by bad rate makes noise look like signal."""
    if not (bads.any() and goods.any()):
        return False
    rows, rate = bads + goods, bads.sum() / (bads.sum() + goods.sum())
    statistic = float(((bads - rows * rate) ** 2 / (rows * rate * (1 - rate))).sum())
    return statistic > 2 * (len(rows) - 1) and chi_square_tail(statistic, len(rows) - 1) < 1e-4
