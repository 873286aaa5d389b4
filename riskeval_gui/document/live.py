"""The inputs of the two workbook sheets that calculate: the what-if sheet and the score calculator."""

from collections.abc import Sequence
from dataclasses import dataclass

from riskeval_gui.i18n import Words
from riskeval_gui.settings.strategy import Costs


@dataclass(frozen=True)
class Option:
    """One cut-off that a reader can pick, with what it does on the sample."""

    label: Words
    tp: float
    fp: float
    fn: float
    tn: float
    missed_amount: float
    """The amount lent to accepted bads."""
    lost_amount: float
    """The amount of rejected goods."""
    cost: float
    """At the costs below."""


@dataclass(frozen=True)
class WhatIf:
    """cost = scale × (fn × miss + missed_amount × loss_rate + fp × false_alarm + lost_amount × margin)."""

    about: Words
    """Names the score, the sample and which side is rejected."""
    options: Sequence[Option]
    """From rejecting nobody to rejecting everybody."""
    reviewed: int
    """The place of the reviewed cut-off among the options."""
    costs: Costs
    priced: bool
    """If not, the costs are examples: mark them so, and show no money as reviewed."""
    has_amounts: bool
    currency: str
    monthly_volume: float | None
    """With a volume, scale = volume / (tp + fp + fn + tn); without one it is 1."""


@dataclass(frozen=True)
class CardFeature:
    """How one feature turns into points. It has `edges` if it is a number, else `categories`."""

    name: str
    edges: Sequence[float] = ()
    points: Sequence[int] = ()
    """One more than the edges. A value on an edge belongs to the bin above it."""
    special: Sequence[tuple[float, int]] = ()
    categories: Sequence[tuple[str, int]] = ()
    """Matched whatever their letter case and padding, as when a file is read."""
    unseen: int = 0
    missing: int = 0


@dataclass(frozen=True)
class Card:
    """total = base + each feature's points; PD = 1 / (1 + exp((total − offset) / factor))."""

    base: int
    features: Sequence[CardFeature]
    offset: float
    factor: float
