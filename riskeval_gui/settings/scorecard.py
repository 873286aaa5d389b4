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
class Scorecard:
    scaling: Scaling = Scaling()
    scaled_scores: tuple[tuple[str, Scaling], ...] = ()
    """Points scores in the file whose own scaling the user has given, so that they can be calibrated."""
