"""What a review leaves for the next one, so that the old file need not be at hand. It holds no customer rows."""

from dataclasses import dataclass

from riskeval_gui.settings.report import Severity


@dataclass(frozen=True)
class Standing:
    """A score's headline figures on one sample."""

    rows: float
    bads: float
    bad_rate: float | None
    gini: float | None
    gini_se: float | None
    ks: float | None
    approval_rate: float | None
    accepted_bad_rate: float | None


@dataclass(frozen=True)
class FrozenScore:
    score: str
    cutoff: float
    edges: tuple[float, ...]
    shares: tuple[float, ...]
    """The reference sample's share in each band, riskiest first."""
    evidence: float
    """The effective number of records behind the shares."""
    bad_factor: float
    """With `good_factor`, the reweighting to the true bad rate."""
    good_factor: float
    reference: Standing
    last: Standing


@dataclass(frozen=True)
class CarriedFinding:
    id: str
    key: str
    severity: Severity
    title: tuple[tuple[str, str], ...]
    """Pairs of a language and the title in it."""
    since: str


@dataclass(frozen=True)
class Baseline:
    date: str
    file: str
    """The name of the file that was last reviewed."""
    scores: tuple[FrozenScore, ...]
    findings: tuple[CarriedFinding, ...] = ()
