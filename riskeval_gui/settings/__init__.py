"""Every choice a user can make, frozen: undo is a stack of these and a project file is one of them."""

from dataclasses import dataclass, replace
from typing import Any, TypeVar

from riskeval_gui.settings.baseline import Baseline
from riskeval_gui.settings.report import Report
from riskeval_gui.settings.scorecard import Scorecard
from riskeval_gui.settings.source import Roles, Source
from riskeval_gui.settings.strategy import Strategy
from riskeval_gui.settings.validation import Limits, Validation

Part = TypeVar("Part")


@dataclass(frozen=True)
class Settings:
    source: Source = Source()
    roles: Roles = Roles()
    strategy: Strategy = Strategy()
    validation: Validation = Validation()
    scorecard: Scorecard = Scorecard()
    limits: Limits = Limits()
    report: Report = Report()
    baseline: Baseline | None = None


def changed(part: Part, path: str, value: object) -> Part:
    """A copy with one nested field replaced: `changed(settings, "validation.banding.bands", 20)`."""
    name, _, rest = path.partition(".")
    fields: dict[str, Any] = {name: changed(getattr(part, name), rest, value) if rest else value}
    return replace(part, **fields)  # type: ignore[type-var]
