"""What the Data page needs to know about the table, worked out on a worker because it reads whole columns."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from riskeval_gui.errors import UserError
from riskeval_gui.gui.state import State
from riskeval_gui.loading.dates import DateOrder
from riskeval_gui.loading.guessing import guess_roles
from riskeval_gui.loading.outcome import is_status, outcome_values
from riskeval_gui.loading.portfolio import ScoreData
from riskeval_gui.loading.samples import sample_labels
from riskeval_gui.loading.scores import grades_of, is_graded
from riskeval_gui.loading.suggestions import Suggestions, suggest
from riskeval_gui.loading.table import Table
from riskeval_gui.settings.source import Roles


@dataclass(frozen=True, eq=False)
class Facts:
    table: Table | None = None
    roles: Roles = Roles()
    """With the guesses filled in, as far as they go."""
    problems: tuple[UserError, ...] = ()
    weight_like: str = ""
    outcome_values: Mapping[str, int] = field(default_factory=dict)
    could_be_days: bool = False
    scores: Mapping[str, ScoreData] = field(default_factory=dict)
    grades: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The values of each text score, in order if that is known."""
    riskier: Mapping[str, bool] = field(default_factory=dict)
    samples: tuple[str, ...] = ()
    date_order: DateOrder | None = None
    suggestions: Suggestions = Suggestions()

    @property
    def names(self) -> tuple[str, ...]:
        return self.table.names if self.table else ()

    def problem(self, *settings: str) -> UserError | None:
        return next((problem for problem in self.problems if problem.setting in settings), None)


def find_facts(state: State) -> Facts:
    table, portfolio, failed = state.table, state.portfolio, (state.error,) if state.error else ()
    if not table:
        return Facts(problems=failed)
    guess = guess_roles(table, state.settings.roles)
    roles = guess.roles
    outcome = table.column(roles.outcome) if roles.outcome else None
    values = outcome_values(outcome) if outcome is not None and is_status(outcome) else {}
    scores = {score.name: score for score in portfolio.scores} if portfolio else {}
    grades = {name: score.grades for name, score in scores.items() if score.grades}
    samples = portfolio.samples if portfolio else None
    date_order = None
    # Whatever stops one of these is among the problems already, or will be once the first is settled.
    for role in () if portfolio else roles.scores or ():
        with suppress(UserError):
            if is_graded(column := table.column(role.column)):
                found = grades_of(column)
                grades[role.column] = tuple(dict.fromkeys([*(g for g in role.order if g in found), *found]))
    with suppress(UserError):
        samples = samples or sample_labels(table, roles)
    if portfolio and roles.date:
        date_order = table.column(roles.date).dates.order
    return Facts(
        table,
        roles,
        guess.questions or failed,
        guess.weight_like,
        values,
        outcome is not None and outcome.kind == "number" and len(values) not in (1, 2),
        scores,
        grades,
        {score.name: score.riskier for score in state.study.scores} if state.study else {},
        samples.names if samples else (),
        date_order,
        suggest(table, roles) if portfolio else Suggestions(),
    )
