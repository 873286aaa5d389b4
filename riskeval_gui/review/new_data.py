"""Fits a review's frozen settings to the next file, which is seldom laid out quite like the last."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from operator import attrgetter
from typing import Any, TypeVar

import numpy as np

from riskeval_gui.errors import Progress, UserError, unwatched
from riskeval_gui.i18n import listed, sentences, tr
from riskeval_gui.loading.guessing import SINGLE_COLUMNS
from riskeval_gui.loading.table import Table
from riskeval_gui.loading.vocabulary import key
from riskeval_gui.review.pipeline import Pipeline
from riskeval_gui.settings import Settings, changed
from riskeval_gui.settings.baseline import Baseline, CarriedFinding
from riskeval_gui.settings.report import Response
from riskeval_gui.settings.source import Source

Item = TypeVar("Item")
_READING = ("sheets", "encoding", "separator", "header_row")
_SUBJECTS = ("{}", "{}/segments", "feature {}")
"""The ways in which a finding's key names a column."""
_WEIGHTY = ("weight", "count", "filters")
"""Every figure depends on these, so only the user may do without them."""


@dataclass(frozen=True)
class Gap:
    """A column of the last review that the new file lacks."""

    column: str
    needed: bool
    """Whether there can be no review without it."""
    likely: str
    """The new column whose name is most like it, if any is."""


class ColumnsDiffer(UserError):
    def __init__(self, gaps: Sequence[Gap], spare: Sequence[str]) -> None:
        self.gaps, self.spare = tuple(gaps), tuple(spare)
        """`spare` are the columns that have no role, those that are new first."""
        first = gaps[0]
        text = sentences(
            tr("The last review used {columns!b}, which the new data lacks.", columns=listed(g.column for g in gaps)),
            tr("Is {old!b} now called {new!b}?", old=first.column, new=first.likely) if first.likely else None,
            tr("The columns without a role are {names}.", names=listed(spare)) if spare and not first.likely else None,
        )
        option = f"--renamed {first.column}={first.likely or 'NEW'}"
        super().__init__(text, option=option if first.needed else f"{option} / --without {first.column}")


def pointed_at(frozen: Settings, files: Sequence[str]) -> Settings:
    """Sheets that were samples belong to the old workbook."""
    sheets = frozen.source.sheets if len(frozen.source.sheets) == 1 else ()
    return replace(frozen, source=replace(frozen.source, files=tuple(files), sheets=sheets))


def fit(
    settings: Settings, pipeline: Pipeline, answers: Mapping[str, str] | None = None, progress: Progress = unwatched
) -> Settings:
    """`answers` gives a column's new name, or `""` to do without it. Raises `ColumnsDiffer` while one is wanted."""
    settings, table = _read(settings, pipeline, progress)
    settings = _matched(settings, table, {key(old): new for old, new in (answers or {}).items()})
    _require_frozen_champion(settings)
    return _with_samples(changed(settings, "roles.outcomes_pending", True), table)


def _read(settings: Settings, pipeline: Pipeline, progress: Progress) -> tuple[Settings, Table]:
    """A sheet is often named after its month, so the way that the old file was read is only the first choice."""
    try:
        return settings, pipeline.table(settings, progress)
    except UserError as error:
        if error.setting not in _READING:
            raise
        unstated = changed(settings, f"source.{error.setting}", getattr(Source(), error.setting))
        if unstated == settings:
            raise
    return _read(unstated, pipeline, progress)


def _baseline(settings: Settings) -> Baseline:
    assert settings.baseline
    return settings.baseline


def _require_frozen_champion(settings: Settings) -> None:
    baseline, scores = _baseline(settings), settings.roles.scores
    frozen = [kept.score for kept in baseline.scores]
    if scores and not baseline.card and scores[0].column not in frozen[:1]:
        text = tr(
            "The frozen cut-off and bands belong to {old!b}, not to {new!b}. For another model, start a new review.",
            old=listed(frozen[:1]),
            new=scores[0].column,
        )
        raise UserError(text)


def _uses(settings: Settings) -> Iterator[tuple[str, str]]:
    """Each role with its column."""
    roles = settings.roles
    yield from (("scores", score.column) for score in roles.scores or ())
    yield from ((role, column) for role in SINGLE_COLUMNS if (column := getattr(roles, role)))
    yield from ((role, column) for role in ("segments", "features") for column in getattr(roles, role))
    yield from (("class_scores", column) for _, column in roles.class_scores)
    yield from (("filters", rule.column) for rule in roles.filters)


def _matched(settings: Settings, table: Table, answers: Mapping[str, str]) -> Settings:
    baseline, uses = _baseline(settings), list(_uses(settings))
    spelled = {key(name): name for name in table.names}
    if strangers := answers.keys() - {key(column) for _, column in uses}:
        raise UserError(tr("The last review used no column called {name!b}.", name=min(strangers)))
    names: dict[str, str] = {}
    for _, column in uses:
        if key(column) in answers:
            names[column] = answers[key(column)] and table.find(answers[key(column)])
        elif column in table.names or key(column) in spelled:
            names[column] = table.find(column)
    known = set(map(key, baseline.columns))
    spare = sorted((name for name in table.names if name not in names.values()), key=lambda name: key(name) in known)
    new = [name for name in spare if key(name) not in known]
    needed = (
        {one.name for one in baseline.card.features} if baseline.card else {c for r, c in uses[:1] if r == "scores"}
    )
    gaps = {
        column: Gap(column, column in needed, _likely(column, new))
        for role, column in uses
        if (column in needed and not names.get(column))
        or (column not in names and (role in _WEIGHTY or (role != "sample" and _may_be_renamed(role, column, new))))
    }
    if gaps:
        raise ColumnsDiffer(list(gaps.values()), spare)
    absent = tuple((role, column) for role, column in uses if not names.get(column) and role != "sample")
    renamed = tuple((old, name) for old, name in names.items() if name and key(name) != key(old))
    settings = _renamed(settings, {column: names.get(column, "") for _, column in uses})
    return replace(settings, baseline=replace(_baseline(settings), renamed=renamed, absent=absent))


def _may_be_renamed(role: str, column: str, new: Sequence[str]) -> bool:
    """A monthly file often has no features at all, which is no reason to ask about each."""
    return bool(_likely(column, new) if role == "features" else new)


def _likely(column: str, new: Sequence[str]) -> str:
    names = {key(name): name for name in new}
    return next((names[near] for near in get_close_matches(key(column), names, 1)), "")


def _renamed(settings: Settings, names: Mapping[str, str]) -> Settings:
    """Every mention of a column takes its new name. What belongs to a column whose new name is `""` goes."""

    def name(column: Any) -> Any:
        return names.get(column, column)

    def each(items: Sequence[Item], field: str) -> tuple[Item, ...]:
        moved = (changed(item, field, name(getattr(item, field))) for item in items)
        return tuple(item for item in moved if getattr(item, field) != "")

    def keyed(pairs: Sequence[tuple[str, Item]]) -> tuple[tuple[str, Item], ...]:
        return tuple((name(column), value) for column, value in pairs if name(column))

    def subjects(items: Sequence[Response | CarriedFinding]) -> tuple[Response | CarriedFinding, ...]:
        moved = {form.format(old): form.format(new) for old, new in names.items() if new for form in _SUBJECTS}
        parts = ((item, *item.key.partition(":")) for item in items)
        return tuple(changed(item, "key", f"{kind}:{moved.get(about, about)}") for item, kind, _, about in parts)

    roles, scorecard, baseline = settings.roles, settings.scorecard, _baseline(settings)
    lists = ("roles.segments", "roles.features", "scorecard.selection.kept", "scorecard.selection.dropped")
    edits: dict[str, object] = {
        **{f"roles.{role}": name(getattr(roles, role)) for role in SINGLE_COLUMNS},
        **{path: tuple(filter(None, map(name, attrgetter(path)(settings)))) for path in lists},
        "roles.scores": roles.scores and each(roles.scores, "column"),
        "roles.filters": each(roles.filters, "column"),
        "roles.orders": keyed(roles.orders),
        "roles.class_scores": tuple((value, name(column)) for value, column in roles.class_scores if name(column)),
        "strategy.rule.score": name(settings.strategy.rule.score),
        "strategy.scenarios": each(settings.strategy.scenarios, "score"),
        "validation.units": keyed(settings.validation.units),
        "scorecard.scaled_scores": keyed(scorecard.scaled_scores),
        "scorecard.binning.edits": each(scorecard.binning.edits, "feature"),
        "report.responses": subjects(settings.report.responses),
        "baseline.findings": subjects(baseline.findings),
        "baseline.scores": each(baseline.scores, "score"),
        "baseline.card": baseline.card and replace(baseline.card, features=each(baseline.card.features, "name")),
    }
    for path, value in edits.items():
        settings = changed(settings, path, value)
    return settings


def _with_samples(settings: Settings, table: Table) -> Settings:
    """Without a sample column, several files are samples, and a whole history is split where the last review ended."""
    roles, last_day = settings.roles, _baseline(settings).last_day
    if roles.sample or roles.split_dates:
        return settings
    if len(table.sheets) > 1:
        return changed(settings, "roles.sample", None)
    if roles.date and last_day:
        days, end = table.column(roles.date).dates.days, np.datetime64(last_day)
        if (days <= end).any() and (days > end).any():
            return changed(settings, "roles.split_dates", (str(days[days > end].min()),))
    return settings
