"""A table and its roles become a portfolio: one typed array for each role, and an account of what was left out."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from riskeval_gui.errors import Progress, UserError, unwatched
from riskeval_gui.formats import exact
from riskeval_gui.i18n import Text, listed, tr, trn
from riskeval_gui.loading.arrays import Floats, Rows, look_up, tally
from riskeval_gui.loading.column import GLANCE_ROWS, Column
from riskeval_gui.loading.features import Feature, read_feature
from riskeval_gui.loading.guessing import columns_with_a_role, guess_roles
from riskeval_gui.loading.numbers import NO_VALUE
from riskeval_gui.loading.outcome import Outcome, no_outcomes, read_outcome
from riskeval_gui.loading.portfolio import BAD, GOOD, Labels, Portfolio, ScoreData
from riskeval_gui.loading.samples import by_file, in_order, sample_labels
from riskeval_gui.loading.scores import known_order, read_score
from riskeval_gui.loading.selection import select
from riskeval_gui.loading.table import Table
from riskeval_gui.loading.vocabulary import key
from riskeval_gui.settings.source import Roles, ScoreRole

Result = TypeVar("Result")
MOST_CATEGORIES = 10_000


def assemble(table: Table, roles: Roles, progress: Progress = unwatched) -> Portfolio:
    doing = tr("Reading the columns")
    progress(0.0, doing)
    guess = guess_roles(table, roles)
    if guess.questions:
        raise guess.questions[0].with_traceback(None)
    return _Assembler(table, guess.roles, list(guess.sentences), lambda share: progress(share, doing)).portfolio()


class _Assembler:
    def __init__(self, table: Table, roles: Roles, guesses: list[Text], progress: Callable[[float], None]) -> None:
        self.table, self.roles, self.guesses, self.progress = table, roles, guesses, progress
        self.notes: dict[Text, None] = dict.fromkeys(table.notes)
        column = table.column(roles.outcome) if roles.outcome else None
        meaning = (roles.outcome, roles.bad, roles.indeterminate, roles.bad_from, roles.good_up_to)
        self.outcome: Outcome = table.remembered(
            "outcome",
            (meaning, roles.outcomes_pending),
            lambda: no_outcomes(table.rows) if column is None else read_outcome(column, roles),
        )
        self.notes.update(dict.fromkeys(self.outcome.notes))
        if column is not None and roles.bad_from is not None:
            self._note_strays(column, column.numbers.strays)
        self.choices = (roles.filters, roles.weight, roles.count, roles.amount, roles.skip_invalid)
        self.selection = table.remembered(
            "rows", (meaning, self.choices), lambda: select(table, roles, self.outcome.codes)
        )

    def portfolio(self) -> Portfolio:
        roles, table = self.roles, self.table
        outcome = self._kept(self.outcome.codes)
        weight, count, amount = (
            self._numbers(name) if name else None for name in (roles.weight, roles.count, roles.amount)
        )
        self._require_both_classes(outcome, weight)
        if amount is not None and self.selection.amount_fault:
            amount = np.where(np.isfinite(amount) & (amount >= 0), amount, np.nan)
        scores = tuple(self._score(role) for role in roles.scores or ())
        self.progress(0.3)
        dates = self._dates(table.column(roles.date)) if roles.date else None
        samples = self._samples(dates, count)
        segments = {name: self._categories(name, "segments") for name in roles.segments}
        grade = self._grade(roles.grade, scores) if roles.grade else None
        ids = self._kept(table.column(roles.id).ids) if roles.id else None
        classes, class_scores = self._classes()
        features, set_aside = self._features()
        if not scores and not features:
            text = tr("There is no score, and no column that could be a feature. Choose a score.")
            raise UserError(text, setting="scores", option="--score")
        for name in table.names if len(table.sheets) > 1 else ():
            if (name in features or name in columns_with_a_role(roles)) and (lacking := table.lacking(name)):
                self._note(
                    tr("{files} has no column {column!b}, so it is blank there.", files=listed(lacking), column=name)
                )
        resolved = tuple(
            replace(
                role,
                direction=score.direction,
                order=score.grades,
                special=score.special if role.special is None else role.special,
            )
            for role, score in zip(roles.scores or (), scores, strict=True)
        )
        return Portfolio(
            roles=replace(roles, scores=resolved, reference=samples.names[0] if samples else None),
            files=table.files,
            outcome=outcome,
            definition=self.outcome.definition,
            scores=scores,
            good_values=self.outcome.good_values,
            samples=samples,
            dates=dates,
            segments=segments,
            grade=grade,
            ids=ids,
            amount=amount,
            amount_fault=self.selection.amount_fault,
            weight=weight,
            count=count,
            classes=classes,
            class_scores=class_scores,
            features={name: feature.values for name, feature in features.items()},
            feature_special={name: feature.special for name, feature in features.items() if feature.special},
            set_aside=set_aside,
            left_out=self.selection.left_out,
            table_rows=self.selection.rows,
            guesses=tuple(self.guesses),
            notes=tuple(self.notes),
        )

    def _remembered(self, topic: Hashable, given: Hashable, work: Callable[[], Result]) -> Result:
        return self.table.remembered(topic, (given, self.choices), work)

    def _kept(self, values: NDArray[Any]) -> NDArray[Any]:
        return values if self.selection.rows is None else values[self.selection.rows]

    def _kept_labels(self, labels: Labels) -> Labels:
        if self.selection.rows is None:
            return labels
        codes = self._kept(labels.codes)
        used = tally(codes, len(labels.names)) > 0
        return _rearranged(
            Labels(codes, labels.names), [name for name, occurs in zip(labels.names, used, strict=True) if occurs]
        )

    def _note(self, note: Text) -> None:
        self.notes[note] = None

    def _note_strays(self, column: Column, rows: Rows) -> None:
        if len(rows):
            texts = column.take(rows[:3]).texts()
            places = [
                tr("“{value}” in {row}", value=text.strip()[:40], row=self.table.where(row))
                for text, row in zip(texts, rows.tolist(), strict=False)
            ]
            note = trn(
                "{n:count} value of {column!b} could not be read and counts as missing: {places}.",
                "{n:count} values of {column!b} could not be read and count as missing, among them {places}.",
                len(rows),
                column=column.name,
                places=listed(places),
            )
            self._note(note)

    def _numbers(self, name: str) -> Floats:
        column = self.table.column(name)
        self._note_strays(column, column.numbers.strays)
        return self._kept(column.numbers.values)

    def _require_both_classes(self, outcome: NDArray[np.int8], weight: Floats | None) -> None:
        counted = outcome if weight is None else outcome[weight > 0]
        if not (counted == BAD).any():
            text = tr("No row that is used is bad, where {definition}.", definition=self.outcome.definition)
        elif not (counted == GOOD).any():
            text = tr("No row that is used is good: in each, {definition}.", definition=self.outcome.definition)
        else:
            return
        if self.roles.outcomes_pending:
            self._note(tr("The new data does not have both bads and goods yet, so only its scores can be reviewed."))
            return
        step = tr(
            "{fault} A score is judged by telling bad rows from good ones, so check the outcome and the filters.",
            fault=text,
        )
        raise UserError(step, setting="bad")

    def _score(self, role: ScoreRole) -> ScoreData:
        column = self.table.column(role.column)
        self.progress(0.15)

        def read() -> ScoreData:
            score, rows = read_score(column, replace(role, direction=None)), self.selection.rows
            if rows is not None:
                special = np.flatnonzero(np.isin(rows, score.special_rows))
                codes = tuple(np.unique(column.numbers.values[rows[special]]).tolist()) if len(special) else ()
                guessed = score.special_guessed and bool(codes)
                score = replace(
                    score, values=score.values[rows], special=codes, special_guessed=guessed, special_rows=special
                )
            if np.isnan(score.values).all():
                text = tr(
                    "{column!b} has no usable score in any row. Check its decimal mark and special codes, or choose "
                    "another column.",
                    column=column.name,
                )
                raise UserError(text, setting="scores")
            return score

        score = self._remembered(("score", role.column), (role.order, role.special), read)
        if not score.grades:
            self._note_strays(column, column.numbers.strays)
        elif not role.order:
            self.guesses.append(
                tr(
                    "The grades of {column!b} are taken to run {grades}.",
                    column=score.name,
                    grades=listed(score.grades, 40),
                )
            )
        if score.special_guessed:
            codes = listed(map(exact, score.special))
            self.guesses.append(
                tr("In {column!b}, {codes} is taken to be a special code, not a score.", column=score.name, codes=codes)
            )
        return replace(score, direction=role.direction) if role.direction else score

    def _dates(self, column: Column) -> NDArray[np.datetime64]:
        dates = column.dates
        self._note_strays(column, dates.strays)
        if dates.order == "day-first":
            self._note(tr("The dates in {column!b} have the day first.", column=column.name))
        elif dates.order:
            self._note(tr("The dates in {column!b} have the month first.", column=column.name))
        return self._kept(dates.days)

    def _samples(self, dates: NDArray[np.datetime64] | None, count: Floats | None) -> Labels | None:
        roles = self.roles

        def read() -> tuple[Labels | None, Text | None]:
            labels = sample_labels(self.table, roles)
            if labels is None:
                if roles.reference:
                    text = tr(
                        "There are no samples, so {name!b} cannot be the reference. Choose the sample column.",
                        name=roles.reference,
                    )
                    raise UserError(text, setting="reference", option="--sample")
                return None, None
            first_leads = by_file(self.table, roles) or bool(roles.split_dates)
            return in_order(Labels(self._kept(labels.codes), labels.names), roles.reference, dates, count, first_leads)

        samples, why = self._remembered("samples", (roles.sample, roles.split_dates, roles.reference, roles.date), read)
        self.guesses += [why] if why else []
        return samples

    def _categories(self, name: str, setting: str) -> Labels:
        column = self.table.column(name)
        if len(set(column.seen)) > 0.97 * GLANCE_ROWS or len(column.labels.names) > MOST_CATEGORIES:
            text = tr("{column!b} has too many different values to group rows by. Choose another column.", column=name)
            raise UserError(text, setting=setting)
        return self._remembered(("labels", name), 0, lambda: self._kept_labels(column.labels))

    def _grade(self, name: str, scores: tuple[ScoreData, ...]) -> Labels:
        labels = self._categories(name, "grade")
        order = next((score.grades for score in scores if score.name == name), None) or known_order(labels.names) or ()
        return _rearranged(
            labels, sorted(labels.names, key=lambda grade: order.index(grade) if grade in order else len(order))
        )

    def _classes(self) -> tuple[Labels | None, dict[str, Floats]]:
        if not (self.roles.class_scores and self.roles.outcome):
            return None, {}
        labels = self._kept_labels(self.table.column(self.roles.outcome).labels)
        names = {key(name): name for name in labels.names if key(name) not in NO_VALUE}
        scores = {}
        for value, column in self.roles.class_scores:
            if key(value) not in names:
                text = tr(
                    "{column!b} has no class {value!b}. Its values are {values}.",
                    column=self.roles.outcome,
                    value=value,
                    values=listed(names.values()),
                )
                raise UserError(text, setting="class_scores")
            if self.table.column(column).kind != "number":
                raise UserError(
                    tr("{column!b} does not hold numbers. Choose another column.", column=column),
                    setting="class_scores",
                )
            values = self._numbers(column)
            scores[names[key(value)]] = np.where(np.isinf(values), np.nan, values)
        return _rearranged(labels, list(names.values())), scores

    def _feature_names(self) -> Iterator[str]:
        yield from self.roles.features
        if self.roles.all_features:
            taken = columns_with_a_role(self.roles) | set(self.roles.features)
            yield from (name for name in self.table.names if name not in taken)

    def _features(self) -> tuple[dict[str, Feature], dict[str, Text]]:
        features, set_aside = {}, {}
        names = list(self._feature_names())
        for place, name in enumerate(names):
            self.progress(0.5 + 0.5 * place / len(names))
            found = tr("It is the outcome.") if name == self.roles.outcome else self._feature(self.table.column(name))
            if isinstance(found, Text):
                set_aside[name] = found
            else:
                features[name] = found
        return features, set_aside

    def _feature(self, column: Column) -> Feature | Text:
        found = self.table.remembered(("feature", column.name), 0, lambda: read_feature(column))
        if isinstance(found, Text):
            return found
        if isinstance(found.values, Labels):
            return Feature(self._kept_labels(found.values))
        self._note_strays(column, column.numbers.strays)
        return replace(found, values=self._kept(found.values))


def _rearranged(labels: Labels, names: list[str]) -> Labels:
    """With these names, in this order. Rows with another name become blank."""
    if tuple(names) == labels.names:
        return labels
    places = {name: place for place, name in enumerate(names)}
    return Labels(
        look_up(np.array([places.get(name, -1) for name in labels.names], np.int32), labels.codes, -1), tuple(names)
    )
