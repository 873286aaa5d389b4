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
class FrozenFeature:
    """How one feature turns into points. A number has `points`, and any other feature `categories`."""

    name: str
    missing: int
    edges: tuple[float, ...] = ()
    points: tuple[int, ...] = ()
    special: tuple[tuple[float, int], ...] = ()
    categories: tuple[tuple[str, int], ...] = ()
    unseen: int = 0


@dataclass(frozen=True)
class FrozenCard:
    """A benchmark that was the champion. Fitted again, it would be another model with another cut-off."""

    score: str
    base: int
    features: tuple[FrozenFeature, ...]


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
    card: FrozenCard | None = None
    columns: tuple[str, ...] = ()
    """Of the earlier files. A column can have been renamed only to a name that is not among them."""
    last_day: str = ""
    """The latest date that had an outcome. In a file with the whole history, what is new starts after it."""
    renamed: tuple[tuple[str, str], ...] = ()
    """Pairs of a column's name at the last review and its name now."""
    absent: tuple[tuple[str, str], ...] = ()
    """Pairs of a role and its column, which the new file lacks."""
