"""Feature bins, points scaling and the benchmarks built from the features."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

MOST_BINS, MOST_GRADES, MOST_EDGES = 20, 30, 100


@dataclass(frozen=True)
class Scaling:
    base_points: float = 600.0
    base_odds: float = 50.0
    """Goods per bad at the base points."""
    double_odds: float = 20.0
    """Points that double the odds."""


@dataclass(frozen=True)
class Grade:
    name: str
    below: float
    """The grade holds the PDs under this bound that no safer grade holds. The last grade is open-ended."""
    pd: float


@dataclass(frozen=True)
class FeatureBins:
    """What the user has decided about one feature's bins. `None` leaves that part automatic."""

    feature: str
    edges: tuple[float, ...] | None = None
    special: tuple[float, ...] | None = None
    groups: tuple[tuple[str, ...], ...] = ()
    """Categories that share a bin. A group of one keeps a rare category out of the pool."""

    def grouped(self, categories: Sequence[str]) -> "FeatureBins":
        """With these categories in one bin, and in no other."""
        rest = (tuple(name for name in group if name not in categories) for group in self.groups)
        return replace(self, groups=(*filter(None, rest), tuple(dict.fromkeys(categories))))


@dataclass(frozen=True)
class Binning:
    min_share: float = 0.05
    most_bins: int = 8
    turn: bool = False
    """Whether automatic bins may have one peak or valley, where the data clearly show one."""
    edits: tuple[FeatureBins, ...] = ()

    def of(self, feature: str) -> FeatureBins:
        return next((edit for edit in self.edits if edit.feature == feature), FeatureBins(feature))

    def edited(self, edit: FeatureBins) -> "Binning":
        others = tuple(kept for kept in self.edits if kept.feature != edit.feature)
        return replace(self, edits=others if edit == FeatureBins(edit.feature) else (*others, edit))


@dataclass(frozen=True)
class Selection:
    """Which features enter the benchmarks."""

    min_iv: float = 0.02
    max_correlation: float = 0.7
    most_features: int = 20
    kept: tuple[str, ...] = ()
    """With `dropped`, the user's word, which overrules the three rules above."""
    dropped: tuple[str, ...] = ()

    def overruled(self, feature: str, used: bool | None) -> "Selection":
        """`None` leaves the feature to the rules again."""
        kept, dropped = (tuple(name for name in names if name != feature) for names in (self.kept, self.dropped))
        return replace(self, kept=kept + (feature,) * (used is True), dropped=dropped + (feature,) * (used is False))


@dataclass(frozen=True)
class HoldOut:
    """The rows that a benchmark is judged on when no other sample has outcomes."""

    share: float = 0.3
    seed: int = 1


@dataclass(frozen=True)
class Scorecard:
    scaling: Scaling = Scaling()
    scaled_scores: tuple[tuple[str, Scaling], ...] = ()
    """Points scores in the file whose own scaling the user has given, so that they can be calibrated."""
    master_scale: tuple[Grade, ...] = ()
    """Safest grade first. Once there is one, the grade tests use it."""
    proposed_grades: int = 10
    binning: Binning = Binning()
    benchmark: bool = False
    """Fit a points scorecard on the features. A file without a score gets one in any case."""
    boosted: bool = False
    selection: Selection = Selection()
    hold_out: HoldOut = HoldOut()
    declined: bool | None = None
    """Whether rows with a score and no outcome are declined applicants. `None` goes by their scores."""
    uplift: float = 2.0
    """How many times the odds of bad of a declined applicant are those of an approved one with the same score."""
