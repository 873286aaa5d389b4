"""How scores are banded and tested, and the limits that findings are raised at."""

from dataclasses import dataclass
from typing import Literal

Period = Literal["week", "month", "quarter"]
Unit = Literal["probability", "percent", "none"]
MOST_BANDS = 100


@dataclass(frozen=True)
class Banding:
    method: Literal["count", "width", "typed"] = "count"
    bands: int = 10
    edges: tuple[float, ...] = ()
    """Typed edges, which belong to the champion; other scores keep equal counts."""


@dataclass(frozen=True)
class Validation:
    banding: Banding = Banding()
    period: Period = "month"
    partial_auc: tuple[float, float] = (0.0, 0.1)
    """The range of the false-positive rate."""
    initial_auc: float | None = None
    resamples: int = 1000
    recalibrate: bool = False
    units: tuple[tuple[str, Unit], ...] = ()
    """What a score is, where its values and name would suggest otherwise."""


@dataclass(frozen=True)
class Limits:
    """Customary, not regulatory. They are printed in every report."""

    significance: float = 0.01
    thin_bads: int = 20
    few_bads: int = 100
    few_bads_note: int = 200
    auc_amber: float = 0.70
    auc_red: float = 0.60
    leakage_amber: float = 0.90
    leakage_red: float = 0.97
    decay_amber: float = 0.10
    decay_red: float = 0.20
    gini_floor: float | None = None
    psi_amber: float = 0.10
    psi_red: float = 0.25
    calibration_amber: float = 1.10
    calibration_red: float = 1.25
    cost_amber: float = 0.05
    cost_red: float = 0.20
