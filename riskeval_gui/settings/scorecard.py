"""Feature bins, points scaling and the benchmarks built from the features."""

from dataclasses import dataclass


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
class Scorecard:
    scaling: Scaling = Scaling()
    scaled_scores: tuple[tuple[str, Scaling], ...] = ()
    """Points scores in the file whose own scaling the user has given, so that they can be calibrated."""
    master_scale: tuple[Grade, ...] = ()
    """Safest grade first. Once there is one, the grade tests use it."""
