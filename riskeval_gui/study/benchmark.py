"""Benchmarks built from the features: a points scorecard and, if asked for, boosted trees."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, field
from typing import Literal

import numpy as np

from riskeval_gui.core import boosting, card, points
from riskeval_gui.core.arrays import Floats
from riskeval_gui.errors import Progress, UserError, unwatched
from riskeval_gui.i18n import Text, tr
from riskeval_gui.loading.portfolio import Labels, ScoreData
from riskeval_gui.settings.scorecard import Scorecard, Selection
from riskeval_gui.study.features import (
    Feature,
    Ground,
    correlation_matrix,
    features,
    ground_of,
    reference_ground,
)
from riskeval_gui.study.study import Study

Reason = Literal["chosen", "kept", "dropped", "weak", "leaky", "correlated", "wrong_sign", "full"]


@dataclass(frozen=True)
class Choice:
    feature: Feature
    reason: Reason
    rival: str = ""
    """The stronger feature that it is correlated with."""
    correlation: float = float("nan")

    @property
    def used(self) -> bool:
        return self.reason in ("chosen", "kept")


@dataclass(frozen=True, eq=False)
class Fit:
    choices: tuple[Choice, ...]
    """For every feature, highest IV first."""
    regression: card.Regression | None
    """Of the features that are used, in that order."""

    @property
    def used(self) -> list[Feature]:
        return [choice.feature for choice in self.choices if choice.used]


@dataclass(frozen=True, eq=False)
class Benchmarks:
    ground: Ground
    fit: Fit | None = None
    points: card.Points | None = None
    scorecard: ScoreData | None = None
    boosted: ScoreData | None = None
    everywhere: Mapping[str, Floats] = field(default_factory=dict)
    """Each benchmark's values, on the rows that it was fitted on too."""
    obstacle: Text | None = None
    """Why a benchmark that was asked for is missing."""

    @property
    def scores(self) -> tuple[ScoreData, ...]:
        return tuple(score for score in (self.scorecard, self.boosted) if score)


def wanted(study: Study, settings: Scorecard) -> bool:
    return settings.benchmark or settings.boosted or not study.portfolio.scores


def with_benchmarks(study: Study, settings: Scorecard, leakage: float, progress: Progress = unwatched) -> Study:
    """The same object comes back for as long as the benchmarks stay the same."""
    if not wanted(study, settings):
        return study
    built = benchmarks(study, settings, leakage, progress)
    if not built.scores and not study.scores:
        raise UserError(built.obstacle or tr("Choose a score."), setting="benchmark" if built.fit else "scores")
    return study.memo("with benchmarks", built.scores, lambda: study.with_scores(built.scores))


def benchmarks(study: Study, settings: Scorecard, leakage: float, progress: Progress = unwatched) -> Benchmarks:
    """Features with an AUC above `leakage` are left out unless the user keeps them."""
    ground = study.memo("fitting ground", settings.hold_out, lambda: _fitting_ground(study, settings))
    if not study.portfolio.features:
        return Benchmarks(ground, obstacle=tr("A benchmark needs features, and no column is chosen as one."))
    if not ground.has_both_classes:
        return Benchmarks(ground, obstacle=tr("A benchmark needs both bads and goods to learn from."))
    ranked = features(study, settings.binning, ground, progress)
    progress(0.0, tr("Fitting the benchmark"))
    key = (tuple(ranked), settings.selection, leakage)
    fit = study.memo("fit", key, lambda: _fit(study, ranked, ground, settings.selection, leakage))
    everywhere: dict[str, Floats] = {}
    allotted = scorecard = boosted = obstacle = None
    if settings.benchmark or not study.portfolio.scores:
        if fit.regression is None:
            obstacle = tr("No feature is left for the benchmark. Choose at least one that has two bins or more.")
        else:
            columns = [one.coded for one in fit.used]
            allotted = card.allot(fit.regression, columns, points.scale(*astuple(settings.scaling)))
            values, scorecard = study.memo(
                "card", (fit, settings.scaling), lambda: _score(study, "benchmark", allotted.total(columns), ground)
            )
            everywhere[scorecard.name] = values
    if settings.boosted:
        names = tuple(sorted(c.feature.name for c in fit.choices if _suits_trees(c)))
        if not names or np.bincount(ground.records.outcome).min() < boosting.FEWEST_OF_A_CLASS:
            obstacle = tr("Boosted trees need a feature, and at least 20 bads and 20 goods to learn from.")
        else:
            seed = settings.hold_out.seed
            values, boosted = study.memo(
                "boosted", (ground, names, seed), lambda: _boost(study, names, ground, seed, progress)
            )
            everywhere[boosted.name] = values
    return Benchmarks(ground, fit, allotted, scorecard, boosted, everywhere, obstacle)


def _fitting_ground(study: Study, settings: Scorecard) -> Ground:
    """The reference sample if another one can judge the result, and else a part of it."""
    ground = reference_ground(study)
    if ground.sample is not None:
        others = study.tally(study.by_sample)
        if (others.bad.mass * others.good.mass)[1:].any():
            return ground
    # Rows without an outcome are thinned alike, or the declined would be too many beside the held-out approved.
    outcome = study.portfolio.outcome
    drawn = outcome < 0
    drawn[ground.rows] = True
    unjudged = np.zeros(len(outcome), np.bool_)
    unjudged[drawn] = ~card.held_out(outcome[drawn], *astuple(settings.hold_out))
    return ground_of(study, ground.sample, unjudged & (outcome >= 0), np.flatnonzero(unjudged))


def _fit(study: Study, ranked: Sequence[Feature], ground: Ground, selection: Selection, leakage: float) -> Fit:
    reasons = {one.name: _screen(one, selection, leakage) for one in ranked}
    if not {"chosen", "kept"} & set(reasons.values()):
        # A file without a score needs a champion, so the strongest feature stands in.
        stand_in = next((one for one in ranked if reasons[one.name] != "dropped" and one.evidence.iv > 0), None)
        if stand_in is None:
            return Fit(tuple(Choice(one, reasons[one.name]) for one in ranked), None)
        reasons[stand_in.name] = "chosen"
    candidates = [one for one in ranked if reasons[one.name] in ("chosen", "kept")]
    matrix = np.nan_to_num(correlation_matrix(study, candidates, ground, "fit"))
    slopes: dict[str, float] = {}
    while True:
        choices = _choose(candidates, reasons, matrix, selection)
        used = [choice for choice in choices.values() if choice.used]
        start = [slopes.get(choice.feature.name, 0.0) for choice in used]
        regression = card.regress([choice.feature.coded for choice in used], ground.rows, ground.records, start)
        pairs = list(zip(used, regression.slopes, strict=True))
        slopes = {choice.feature.name: slope.value for choice, slope in pairs}
        wrong = [(slope.z(), c.feature.name) for c, slope in pairs if slope.value < 0 and c.reason == "chosen"]
        if not wrong or len(used) == 1:
            return Fit(tuple(choices.get(one.name) or Choice(one, reasons[one.name]) for one in ranked), regression)
        reasons[min(wrong)[1]] = "wrong_sign"


def _screen(one: Feature, selection: Selection, leakage: float) -> Reason:
    if one.name in selection.dropped:
        return "dropped"
    if one.name in selection.kept:
        return "kept"
    if one.auc.value > leakage:
        return "leaky"
    return "chosen" if one.evidence.iv >= selection.min_iv and one.evidence.iv > 0 else "weak"


def _choose(
    candidates: Sequence[Feature], reasons: Mapping[str, Reason], matrix: Floats, selection: Selection
) -> dict[str, Choice]:
    """The user's features, and then the strongest that repeat none already taken."""
    taken = [place for place, one in enumerate(candidates) if reasons[one.name] == "kept"]
    choices = {}
    for place, one in enumerate(candidates):
        choice = Choice(one, reasons[one.name])
        if choice.reason == "chosen":
            rival = taken[int(np.abs(matrix[place, taken]).argmax())] if taken else None
            if rival is not None and abs(matrix[place, rival]) > selection.max_correlation:
                choice = Choice(one, "correlated", candidates[rival].name, float(matrix[place, rival]))
            elif len(taken) >= selection.most_features:
                choice = Choice(one, "full")
            else:
                taken.append(place)
        choices[one.name] = choice
    return choices


def _suits_trees(choice: Choice) -> bool:
    """Trees find use in weak and correlated features too."""
    if choice.reason in ("dropped", "leaky"):
        return False
    return bool(choice.feature.tally.known.records[:-1].any())


def _boost(
    study: Study, names: Sequence[str], ground: Ground, seed: int, progress: Progress
) -> tuple[Floats, ScoreData]:
    columns = [study.portfolio.features[name] for name in names]
    raw = [column.codes if isinstance(column, Labels) else column for column in columns]
    doing = tr("Fitting the boosted trees")
    progress(0.0, doing)
    pd = boosting.boosted_pd(raw, ground.rows, ground.records, seed, lambda share: progress(share, doing))
    return _score(study, "benchmark_boosted", pd, ground, riskier=True)


def _score(study: Study, name: str, values: Floats, ground: Ground, riskier: bool = False) -> tuple[Floats, ScoreData]:
    """With a hold-out the score is blank on the rows that it was fitted on, so that no figure can include them."""
    while any(score.name == name for score in study.portfolio.scores):
        name += "_"
    judged = values
    if ground.unjudged is not None:
        judged = values.copy()
        judged[ground.unjudged] = np.nan
    return values, ScoreData(name, judged, "riskier" if riskier else "safer", built_here=True)
