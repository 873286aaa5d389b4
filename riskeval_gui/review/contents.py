"""The analyses, and what each audience gets. A new analysis needs one line here."""

from collections.abc import Callable, Mapping

from riskeval_gui.analyses import (
    calibration,
    changes,
    comparison,
    data,
    discrimination,
    features,
    gains,
    methods,
    overview,
    reject_inference,
    scorecard,
    segments,
    stability,
    strategy,
)
from riskeval_gui.document.structure import Section
from riskeval_gui.settings.report import Preset, Report
from riskeval_gui.study.scope import Scope

Analysis = Callable[[Scope], Section]

ANALYSES: Mapping[str, Analysis] = {
    "changes": changes.section,
    "data": data.section,
    "discrimination": discrimination.section,
    "gains": gains.section,
    "strategy": strategy.section,
    "calibration": calibration.section,
    "stability": stability.section,
    "segments": segments.section,
    "comparison": comparison.section,
    "features": features.section,
    "scorecard": scorecard.section,
    "reject_inference": reject_inference.section,
    "methods": methods.section,
}
NEED_OUTCOMES = ("overview", "discrimination", "gains", "strategy", "calibration", "segments", "comparison")
SCREEN_ONLY: Mapping[str, Analysis] = {"overview": overview.section}

_FIRST = ("summary", "changes", "scope")
_LAST = ("findings", "not_run", "sign_off", "methods")

PRESETS: Mapping[Preset, tuple[str, ...]] = {
    "executive": ("summary", "decision"),
    "business": (*_FIRST, "data", "gains", "strategy", "findings", "sign_off"),
    "technical": (*_FIRST, *(name for name in ANALYSES if name not in _FIRST + _LAST), *_LAST),
}
SECTIONS = ("summary", "decision", *PRESETS["technical"][1:])
"""Every section that can be printed, in its usual order."""


def printed(report: Report) -> tuple[str, ...]:
    return PRESETS[report.preset] if report.sections is None else report.sections
