"""Fills in the roles that were left open, from the columns' names and values, and asks where no guess is safe."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from riskeval_gui.errors import UserError
from riskeval_gui.i18n import Text, listed, tr, trn
from riskeval_gui.loading import vocabulary as known
from riskeval_gui.loading.column import Column
from riskeval_gui.loading.features import holds_dates
from riskeval_gui.loading.outcome import guess_bad, is_days_past_due, spelled
from riskeval_gui.loading.samples import require_dates
from riskeval_gui.loading.score_guess import guess_scores
from riskeval_gui.loading.scores import grade_order
from riskeval_gui.loading.table import Table
from riskeval_gui.loading.vocabulary import key
from riskeval_gui.settings.source import Roles, ScoreRole

SINGLE_COLUMNS = ("outcome", "sample", "date", "grade", "id", "amount", "weight", "count")
_MOST_UNNAMED = 60
"""In a table wider than this, a column that no name points to is too likely to fit by chance."""


@dataclass(frozen=True)
class Guess:
    roles: Roles
    """As far as they could be filled in. Names are spelled as in the file."""
    sentences: tuple[Text, ...]
    questions: tuple[UserError, ...]
    weight_like: str = ""
    """The column that might be a weight or a count, if that is among the questions."""


def guess_roles(table: Table, roles: Roles) -> Guess:
    """Never raises: what stops one role is a question, and the other roles are still guessed."""
    return table.remembered("guess", roles, lambda: _Guesser(table, roles).run())


def columns_with_a_role(roles: Roles) -> set[str]:
    single = {getattr(roles, role) for role in SINGLE_COLUMNS}
    scores = {score.column for score in roles.scores or ()} | {column for _, column in roles.class_scores}
    return (single | scores | set(roles.segments)) - {None, ""}


def columns_named(table: Table, names: known.Names) -> list[str]:
    return table.remembered(names, 0, lambda: [name for name in table.names if name in names])


class _Guesser:
    def __init__(self, table: Table, roles: Roles) -> None:
        self.table, self.roles = table, roles
        self.sentences: list[Text] = []
        self.questions: list[UserError] = []
        self.weight_like = ""

    def run(self) -> Guess:
        self._spell()
        steps: list[Callable[[], None]] = [
            self._outcome,
            self._bad,
            self._sample,
            self._date,
            self._scores,
            self._orders,
            self._date_order,
            self._weights,
        ]
        for step in steps:
            try:
                step()
            except UserError as question:
                self.questions.append(question.with_traceback(None))
        return Guess(self.roles, tuple(self.sentences), tuple(self.questions), self.weight_like)

    def _set(self, sentence: Text | None = None, /, **fields: Any) -> None:
        self.roles = replace(self.roles, **fields)
        self.sentences += [sentence] if sentence else []

    def _spell(self) -> None:
        """Takes the file's spelling of every name. A name that the file lacks is a question, and is dropped."""

        def find(name: str, setting: str) -> str:
            try:
                return self.table.find(name, setting)
            except UserError as unknown:
                self.questions.append(unknown.with_traceback(None))
                return ""

        roles = self.roles
        self._set(**{role: find(name, role) for role in SINGLE_COLUMNS if (name := getattr(roles, role))})
        for role in ("segments", "features"):
            self._set(**{role: tuple(dict.fromkeys(filter(None, (find(name, role) for name in getattr(roles, role)))))})
        if roles.scores:
            scores = {
                name: replace(s, column=name) for s in roles.scores if s.column and (name := find(s.column, "scores"))
            }
            self._set(scores=tuple(scores.values()))
        self._set(
            class_scores=tuple(
                (value, name) for value, column in roles.class_scores if (name := find(column, "class_scores"))
            ),
            filters=tuple(replace(f, column=name) for f in roles.filters if (name := find(f.column, "filters"))),
        )

    def _free(self, names: "known.Names | None" = None) -> list[Column]:
        """The columns without a role that have such a name."""
        taken = columns_with_a_role(self.roles) | set(self.roles.features)
        found = self.table.names if names is None else columns_named(self.table, names)
        return [self.table.column(name) for name in found if name not in taken]

    def _unnamed(self) -> list[Column]:
        return self._free() if len(self.table.names) <= _MOST_UNNAMED else []

    def _outcome(self) -> None:
        if self.roles.outcome or (self.roles.outcome == "" and self.roles.outcomes_pending):
            return
        found = next(filter(None, self._outcome_candidates()), []) if self.roles.outcome is None else []
        if len(found) > 1 and all(_values(column) == _values(found[0]) for column in found):
            found = found[:1]
        if len(found) == 1:
            self._set(tr("The outcome is taken to be {column!b}.", column=found[0].name), outcome=found[0].name)
            return
        if found:
            text = tr(
                "Which column is the outcome? It could be {names}.", names=listed(column.name for column in found)
            )
        else:
            text = tr(
                "Which column says whether a row went bad? The columns are {names}.", names=listed(self.table.names)
            )
        raise UserError(text, setting="outcome", option="--outcome")

    def _outcome_candidates(self) -> Iterator[list[Column]]:
        """Groups of columns, from the surest to the least sure."""
        if self.roles.bad_from is not None:
            yield [column for column in self._free(known.DAYS_PAST_DUE) if column.kind == "number"]
            return
        wanted = set(map(key, self.roles.bad))

        def fitting(columns: list[Column], most: int) -> list[Column]:
            named = (c for c in columns if c.name not in known.PREDICTED and c.name not in known.HISTORY)
            return [
                c for c in named if 0 < len(_keys(c)) <= most and (not wanted or wanted & set(map(key, c.labels.names)))
            ]

        named = list(dict.fromkeys([*self._free(known.SAYS_BAD), *self._free(known.SAYS_OUTCOME)]))
        plain = [c for c in named if known.SAYS_BAD.is_exactly(c.name) or known.PLAINLY_OUTCOME.is_exactly(c.name)]
        yield fitting(plain, 4) if len(fitting(plain, 4)) == 1 else []
        yield [c for c in fitting(named, 3) if _is_flag(c) or _has_bad_word(c)]
        yield [c for c in fitting(self._unnamed(), 12) if _has_bad_word(c) and len(_keys(c)) <= 3]
        yield [c for c in fitting(named, 12) if len(_keys(c)) <= 2 or _has_bad_word(c) or c in plain]
        yield fitting(self._unnamed(), 40) if wanted - known.YES - known.NO and not "".join(wanted).isdigit() else []
        yield [c for c in fitting(self._free(known.SAYS_GOOD), 2) if _is_flag(c)]
        yield [column for column in self._free(known.DAYS_PAST_DUE) if is_days_past_due(column)]
        yield [c for c in fitting(named, 12) if known.SAYS_OUTCOME.is_exactly(c.name)]
        # With nothing in its name to go by, a flag is the outcome only where there is little else it could describe.
        flags = [c for c in fitting(self._unnamed(), 2) if _is_flag(c) and c.name not in known.PERSONAL]
        yield flags if len(flags) > 1 or len(self._free()) <= 6 else []

    def _bad(self) -> None:
        roles = self.roles
        if roles.good_up_to is not None and roles.bad_from is None:
            raise UserError(tr("Say from how many days past due a row is bad."), setting="bad", option="--bad-from")
        if not roles.outcome or roles.bad_from is not None:
            return
        column = self.table.column(roles.outcome)
        if roles.outcomes_pending and not roles.bad and not column.seen:
            return
        bad, grey = (roles.bad, roles.indeterminate) if roles.bad else guess_bad(column, roles.indeterminate)
        self._set(bad=spelled(column, bad), indeterminate=spelled(column, grey))
        if not roles.bad:
            self._set(
                tr("A row is taken to be bad where {column!b} is {values}.", column=column.name, values=listed(bad))
            )
        if grey and not roles.indeterminate:
            self._set(tr("{values} is taken to be indeterminate.", values=listed(grey)))

    def _sample(self) -> None:
        if self.roles.sample is not None or self.roles.split_dates or len(self.table.sheets) > 1:
            return
        usual = known.TRAINING | known.TESTING | known.OUT_OF_TIME
        named = [column for column in self._free(known.SAMPLE) if 1 < len(_keys(column)) <= 12]
        found = [c for c in named or self._unnamed() if len(_keys(c) & usual) > 1]
        found = found or [column for column in named if known.SAMPLE.is_exactly(column.name)]
        if not found and self.roles.reference:
            found = [column for column in self._unnamed() if key(self.roles.reference) in _keys(column)]
        if len(found) > 1:
            text = tr(
                "Which column divides the rows into samples? It could be {names}.", names=listed(c.name for c in found)
            )
            raise UserError(text, setting="sample", option="--sample")
        name = found[0].name if found else ""
        self._set(tr("The samples are taken from {column!b}.", column=name) if name else None, sample=name)

    def _date(self) -> None:
        if self.roles.date is not None:
            return

        def dated(columns: list[Column]) -> list[Column]:
            return [column for column in columns if column.name not in known.OTHER_DATE and holds_dates(column)]

        found = dated(self._free(known.DATE)) or dated(self._unnamed())
        if len(found) > 1:
            found = [column for column in found if column.name in known.START_DATE]
        name = found[0].name if found else ""
        self._set(tr("The date is taken from {column!b}.", column=name) if name else None, date=name)

    def _scores(self) -> None:
        roles = self.roles
        if roles.scores is None:
            names = self.table.remembered(
                "scores",
                replace(roles, filters=(), reference=None),
                lambda: guess_scores(self.table, roles, self._free),
            )
            if names:
                sentence = trn(
                    "The score is taken to be {names!b}.",
                    "The scores are taken to be {names!b}.",
                    len(names),
                    names=listed(names),
                )
                self._set(sentence, scores=tuple(map(ScoreRole, names)))
            elif roles.features or roles.all_features:
                self._set(tr("No column looks like a score, so a benchmark is built from the features."), scores=())
        if self.roles.scores:
            self._set(scores=tuple(map(self._with_defaults, self.roles.scores)))
        if not self.roles.scores and not roles.features and not roles.all_features:
            text = tr(
                "No column looks like a score. Choose the column that holds one, or build a benchmark from the "
                "other columns."
            )
            raise UserError(text, setting="scores", option="--score / --all-features")
        if roles.outcome in [score.column for score in self.roles.scores or ()]:
            text = tr("{column!b} cannot be both the outcome and a score. Choose another score.", column=roles.outcome)
            raise UserError(text, setting="scores")

    def _with_defaults(self, score: ScoreRole) -> ScoreRole:
        orders = {self.table.find(column, "order"): order for column, order in self.roles.orders}
        special = self.roles.special if score.special is None else score.special
        return replace(score, order=score.order or orders.get(score.column, ()), special=special)

    def _orders(self) -> None:
        for score in self.roles.scores or ():
            grade_order(self.table.column(score.column), score)

    def _date_order(self) -> None:
        if self.roles.date:
            require_dates(self.table.column(self.roles.date))

    def _weights(self) -> None:
        for role, names in (("weight", known.WEIGHT), ("count", known.COUNT)):
            if getattr(self.roles, role) is not None:
                continue
            for column in self._free(names):
                if names.is_exactly(column.name) and column.kind == "number":
                    self.weight_like = column.name
                    text = tr(
                        "Is {column!b} a sampling weight, a count of the records that each row stands for, or neither? "
                        "Every figure depends on it.",
                        column=column.name,
                    )
                    raise UserError(text, setting=role, option="--weight / --count / --unweighted")
            self._set(**{role: ""})


def _keys(column: Column) -> set[str]:
    """The values that a glance shows, blanks aside."""
    seen = set(column.seen)
    return set(map(key, seen)) if len(seen) <= 40 else seen


def _values(column: Column) -> bytes:
    return column.labels.codes.tobytes() + repr(column.labels.names).encode()


def _is_flag(column: Column) -> bool:
    values = _keys(column)
    return values <= known.YES | known.NO or values <= {"-1", "0", "1"} or values <= {"0", "1", "2"}


def _has_bad_word(column: Column) -> bool:
    return bool(_keys(column) & (known.BAD_WORDS - {"poor"}))
