"""Bins of a numeric feature: round pre-bin edges from one sort, joined into the bins that fit best."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from riskeval_gui.core.arrays import ROUNDING, Floats, Indices
from riskeval_gui.core.decimals import shortest_between
from riskeval_gui.core.partition import Partition, Partitions, spans
from riskeval_gui.core.side import Side
from riskeval_gui.core.tally import Records

PRE_BINS = 40
FEW_VALUES = 5
FEWEST_RECORDS = 10
BIN_PRICE = 1.0
"""In log-likelihood, as in Akaike's criterion."""
PROOF = 3.3
"""The log-likelihood that makes one more parameter significant at 1%."""


@dataclass(frozen=True)
class Rules:
    min_share: float
    most_bins: int
    turn: bool


@dataclass(frozen=True)
class NumberBins:
    """The intervals from the lowest up, then each special code, then missing. A value on an edge goes above it."""

    edges: tuple[float, ...]
    special: tuple[float, ...] = ()

    @property
    def missing(self) -> int:
        return len(self.edges) + 1 + len(self.special)

    def __len__(self) -> int:
        return self.missing + 1

    def codes(self, values: Floats) -> Indices:
        codes = np.zeros(len(values), code_type(len(self)))
        for edge in self.edges:
            codes += (values >= edge).view(np.int8)
        for place, code in enumerate(self.special, len(self.edges) + 1):
            codes[values == code] = place
        # A comparison with NaN is false, so those rows still have the code 0.
        codes += np.multiply(np.isnan(values), self.missing, dtype=codes.dtype)
        return codes


def code_type(bins: int) -> type[np.int8] | type[np.int32]:
    return np.int8 if bins < 127 else np.int32


def pre_edges(values: Floats, special: tuple[float, ...], records: Records) -> list[float]:
    """The places at which an edge is tried."""
    return _pre_edges(_sorted(values, special, records)[0])


def best_edges(values: Floats, special: tuple[float, ...], records: Records, rules: Rules) -> tuple[float, ...]:
    """The edges for rows that all have an outcome."""
    known, ordinary = _sorted(values, special, records)
    edges = _pre_edges(known)
    if len(edges) < 2:
        return tuple(edges)

    bad = Side(values, 1.0, ordinary & (records.outcome == 1), records, 1.0, False)
    everybody, bads = (side.between(np.r_[0, side.keys.searchsorted(edges), len(side)]) for side in (known, bad))
    goods, good_squares = np.maximum(everybody.mass - bads.mass, 0), everybody.squares - bads.squares
    goods[everybody.records == bads.records] = 0

    # Where one value, or the blank, takes most rows, the rest would never reach the usual size.
    total, tie = len(values) if records.mass is None else float(records.mass.sum()), _commonest(known)
    commonest = max(tie[1] - tie[0], total - known.total_mass)
    few = len(edges) < FEW_VALUES and _distinct(known) <= FEW_VALUES
    least = 0.0 if few else rules.min_share * (total - commonest if commonest > total / 2 else total)
    mass = spans(everybody.mass) * (1 + ROUNDING)
    small = np.where((mass >= least) & (spans(everybody.records) >= FEWEST_RECORDS), PROOF, np.inf)
    price = np.where(mass >= rules.min_share * total, 0.0, small) + (ROUNDING if few else BIN_PRICE)
    dominated = tie[1] - tie[0] > total / 2
    if dominated:  # "none" and "a little" are worth telling apart, even if they look alike
        price[(mass > total / 2) & (spans(np.ones(len(edges) + 1)) > 1)] += PROOF
    price[0, -1] = 0.0
    partitions = Partitions(
        as_evidence(bads.mass, bads.squares), as_evidence(goods, good_squares), price, rules.most_bins
    )
    best = _best_shape(partitions, few, rules.turn)
    if best.cuts and (few or best.gain >= PROOF - 2 * BIN_PRICE):
        return tuple(edges[cut - 1] for cut in best.cuts)
    # With no signal, two halves show that honestly, and still let PSI see a shift.
    middle = int(np.abs(np.cumsum(everybody.mass)[:-1] - known.total_mass / 2).argmin())
    large_enough = np.isfinite(price[0, middle + 1] + price[middle + 1, -1])
    return (edges[middle],) if large_enough or few or dominated else ()


def as_evidence(mass: Floats, squares: Floats) -> Floats:
    """One class's weights, scaled to add up to its effective number of records."""
    return mass * (float(mass.sum() / squares.sum()) if mass.any() else 0.0)


def _best_shape(partitions: Partitions, few_values: bool, turn: bool) -> Partition:
    def gain(partition: Partition) -> float:
        return partition.gain

    monotone = max(partitions.best(["rising"]), partitions.best(["falling"]), key=gain)
    if few_values:  # a handful of numbers are often codes, whose order means nothing
        other = partitions.best(["free"])
    elif turn:
        other = max(partitions.best(["rising", "falling"]), partitions.best(["falling", "rising"]), key=gain)
    else:
        return monotone
    return other if other.gain > monotone.gain + PROOF else monotone


def _sorted(values: Floats, special: tuple[float, ...], records: Records) -> tuple[Side, NDArray[np.bool_]]:
    ordinary = ~np.isin(values, special) if special else np.ones(len(values), np.bool_)
    return Side(values, 1.0, ordinary, records, 1.0, False), ordinary


def _distinct(side: Side) -> int:
    return int(np.count_nonzero(side.keys[1:] != side.keys[:-1])) + 1


def _commonest(side: Side) -> tuple[float, float]:
    """The weight below the median value, and up to its end. A value that holds most rows is the median."""
    median = side.quantile_keys(np.array([0.5]))[0]
    return float(side.mass(side.keys.searchsorted(median))), float(side.mass(side.keys.searchsorted(median, "right")))


def _pre_edges(side: Side) -> list[float]:
    """The roundest number near each quantile, or both ends of a tie that it falls in."""
    if not side.total_mass:
        return []
    if _distinct(side) <= PRE_BINS:
        return [shortest_between(*pair) for pair in pairwise(np.unique(side.keys).tolist())]
    steps = np.arange(1, PRE_BINS) / PRE_BINS
    # The leeway points inwards, so that the outer bins can have just the smallest size.
    shares = np.stack([steps, steps + np.where(steps < 0.5, 0.4, -0.4) / PRE_BINS])
    shares.sort(axis=0)
    start, end = (mass / side.total_mass for mass in _commonest(side))
    if end - start > 0.5:
        shares *= 1 - (end - start)
        shares = np.append(np.where(shares[0] >= start, shares + (end - start), shares), [[0.5], [0.5]], axis=1)
    keys, gaps = side.keys, set()
    for low, high in side.quantile_keys(shares).T.tolist():
        if low < high:
            gaps.add((low, high))
            continue
        for place in (int(keys.searchsorted(low)), int(keys.searchsorted(low, "right"))):
            if 0 < place < len(keys):
                gaps.add((float(keys[place - 1]), float(keys[place])))
    edges = np.sort([shortest_between(*gap) for gap in gaps])
    return [float(edge) for edge in edges[np.unique(keys.searchsorted(edges), return_index=True)[1]]]
