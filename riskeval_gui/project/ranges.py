"""What settings may hold beyond their types. A file can be edited by hand, so it is trusted no more than a keyboard."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from riskeval_gui.errors import UserError
from riskeval_gui.i18n import Text, tr
from riskeval_gui.settings.baseline import FrozenFeature, FrozenScore, Standing
from riskeval_gui.settings.scorecard import Binning, FeatureBins, Grade, HoldOut, Scaling, Scorecard, Selection
from riskeval_gui.settings.source import Roles, RowFilter, Source
from riskeval_gui.settings.strategy import Costs, CutoffRule, ManualReview, Scenario, Strategy
from riskeval_gui.settings.validation import MOST_BANDS, Banding, Limits, Validation


@dataclass(frozen=True)
class Range:
    low: float = 0.0
    high: float = math.inf
    ends: bool = True
    """Whether the bounds themselves are allowed."""
    infinite: bool = False

    def holds(self, value: float) -> bool:
        inside = self.low <= value <= self.high if self.ends else self.low < value < self.high
        return inside and (self.infinite or math.isfinite(value))

    @property
    def words(self) -> Text:
        low, high = self.low, self.high
        if math.isinf(low):
            return tr("a number")
        if math.isinf(high):
            return tr("at least {low}", low=low) if self.ends else tr("above {low}", low=low)
        if self.ends:
            return tr("from {low} to {high}", low=low, high=high)
        return tr("above {low} and below {high}", low=low, high=high)


_FINITE, _CUTOFF = Range(-math.inf), Range(-math.inf, infinite=True)
_AMOUNT, _POSITIVE = Range(), Range(ends=False)
_SHARE, _INNER_SHARE = Range(0, 1), Range(0, 1, ends=False)

_RANGES: dict[type, dict[str, Range]] = {
    Source: {"header_row": Range(0, 1_048_576)},
    Roles: {"bad_from good_up_to": _FINITE},
    CutoffRule: {"value": _CUTOFF},
    Costs: {"miss false_alarm loss_rate margin": _AMOUNT},
    ManualReview: {"cutoff": _CUTOFF, "cost": _AMOUNT, "catch_rate capacity": _SHARE},
    Scenario: {"cutoff": _CUTOFF},
    Strategy: {"monthly_volume": _AMOUNT, "population_bad_rate": _INNER_SHARE},
    Banding: {"bands": Range(2, MOST_BANDS), "edges": _FINITE},
    Validation: {"partial_auc initial_auc": _SHARE, "resamples": Range(10, 100_000)},
    Limits: {
        "significance": _INNER_SHARE,
        "thin_bads few_bads few_bads_note psi_amber psi_red cost_amber cost_red": _AMOUNT,
        "auc_amber auc_red leakage_amber leakage_red": Range(0.5, 1),
        "decay_amber decay_red gini_floor": _SHARE,
        "calibration_amber calibration_red": Range(1),
    },
    Scaling: {"base_points": _FINITE, "base_odds double_odds": _POSITIVE},
    Grade: {"below": _CUTOFF, "pd": _SHARE},
    FeatureBins: {"edges special": _FINITE},
    Binning: {"min_share": _SHARE, "most_bins": Range(1, 1000)},
    Selection: {"min_iv": _AMOUNT, "max_correlation": _SHARE, "most_features": Range(1)},
    HoldOut: {"share": _INNER_SHARE, "seed": _AMOUNT},
    Scorecard: {"proposed_grades": Range(1, 1000), "uplift": _POSITIVE},
    Standing: {"rows bads gini_se": _AMOUNT},
    FrozenScore: {"cutoff edges": _CUTOFF, "shares": _SHARE, "evidence": _AMOUNT, "bad_factor good_factor": _POSITIVE},
    FrozenFeature: {"edges": _FINITE},
}
_RISING_LIMITS = (
    ("auc_red", "auc_amber"),
    ("leakage_amber", "leakage_red"),
    ("decay_amber", "decay_red"),
    ("psi_amber", "psi_red"),
    ("calibration_amber", "calibration_red"),
    ("cost_amber", "cost_red"),
)


def range_of(kind: type, field: str) -> Range | None:
    return next((allowed for names, allowed in _RANGES.get(kind, {}).items() if field in names.split()), None)


def check(record: Any) -> None:
    """Refuses values that do not go together."""
    fault: Text | None = None
    match record:
        case Limits():
            for names in _RISING_LIMITS:
                low, high = (getattr(record, name) for name in names)
                if low > high:
                    amber, red = (high, low) if names[0].endswith("red") else (low, high)
                    text = tr(
                        "The limit to act at, {red}, is milder than the one to watch at, {amber}.", red=red, amber=amber
                    )
                    raise UserError(text, setting=names[0].rpartition("_")[0])
        case CutoffRule(kind="approve" | "recall" | "fpr" | "bad-rate") if not _SHARE.holds(record.value):
            fault = tr("The target must be a share from 0 to 1.")
        case Validation() if not _rising(record.partial_auc):
            fault = tr("The range of the partial AUC must start below its end.")
        case Banding() if len(record.edges) >= MOST_BANDS:
            fault = tr("There can be at most {most:count} bands.", most=MOST_BANDS)
        case RowFilter() if not record.values and record.operator not in ("=", "!="):
            fault = tr("The filter has no value.")
        case FrozenScore() if len(record.shares) != len(record.edges) + 1 or not _rising(record.edges):
            fault = tr("The edges must rise, and be one fewer than the bands or bins.")
        case FrozenFeature(points=[_, *above]) if len(above) != len(record.edges) or not _rising(record.edges):
            fault = tr("The edges must rise, and be one fewer than the bands or bins.")
    if fault:
        raise UserError(fault)


def _rising(values: tuple[float, ...]) -> bool:
    return all(low < high for low, high in pairwise(values))
