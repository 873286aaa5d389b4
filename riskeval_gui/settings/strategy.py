"""Where the cut-off lies and what mistakes cost."""

from dataclasses import dataclass
from typing import Literal

RuleKind = Literal["auto", "fixed", "ks", "cost", "approve", "recall", "fpr", "bad-rate"]


@dataclass(frozen=True)
class CutoffRule:
    kind: RuleKind = "auto"
    """`auto` is the lowest cost once there are costs, and the best KS until then."""
    value: float = 0.0
    """The target share, or the cut-off itself, which is infinite to reject nobody or everybody."""
    score: str | None = None
    """The score that a fixed cut-off belongs to, if not the champion."""


@dataclass(frozen=True)
class Costs:
    miss: float = 0.0
    false_alarm: float = 0.0
    loss_rate: float = 0.0
    margin: float = 0.0

    @property
    def use_amounts(self) -> bool:
        return bool(self.loss_rate or self.margin)


EXAMPLE_COSTS = Costs(miss=5000, false_alarm=200)


@dataclass(frozen=True)
class ManualReview:
    """A zone on the safe side of the cut-off whose applicants a person looks at."""

    cutoff: float | None = None
    """The zone's safe end, on the champion; `None` finds the cheapest one within the capacity."""
    cost: float = 20.0
    catch_rate: float = 0.7
    capacity: float = 0.1
    """The largest share of applicants that can be reviewed."""


@dataclass(frozen=True)
class Scenario:
    name: str
    cutoff: float
    score: str | None = None


@dataclass(frozen=True)
class Strategy:
    rule: CutoffRule = CutoffRule()
    costs: Costs | None = None
    """Until set, the window shows `EXAMPLE_COSTS` marked as such, and exports show no money."""
    currency: str = ""
    monthly_volume: float | None = None
    """Applicants a month. Money is then per month instead of per sample."""
    population_bad_rate: float | None = None
    review: ManualReview | None = None
    scenarios: tuple[Scenario, ...] = ()
    """The first is the one that the others are compared with."""
