"""Which rows are bad, good, indeterminate or without an outcome."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from riskeval_gui.errors import UserError
from riskeval_gui.formats import exact
from riskeval_gui.i18n import Text, join, listed, tr
from riskeval_gui.loading import vocabulary
from riskeval_gui.loading.arrays import look_up
from riskeval_gui.loading.column import Column
from riskeval_gui.loading.numbers import NO_VALUE
from riskeval_gui.loading.portfolio import BAD, GOOD, INDETERMINATE, NO_OUTCOME
from riskeval_gui.loading.vocabulary import key
from riskeval_gui.settings.source import Roles

MOST_VALUES = 200
"""A column with more values than this is no status."""


@dataclass(frozen=True, eq=False)
class Outcome:
    codes: NDArray[np.int8]
    definition: Text
    good_values: tuple[str, ...]
    notes: tuple[Text, ...] = ()


def outcome_values(column: Column) -> dict[str, int]:
    """The values that are not blank, with how many rows have each."""
    labels = column.labels
    return {name: rows for name, rows in zip(labels.names, column.label_rows, strict=True) if key(name) not in NO_VALUE}


def is_status(column: Column) -> bool:
    return len(set(column.seen)) <= MOST_VALUES


def is_days_past_due(column: Column) -> bool:
    return column.name in vocabulary.DAYS_PAST_DUE and column.kind == "number" and len(set(column.seen)) > 2


def guess_bad(column: Column, indeterminate: Sequence[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The bad values and the indeterminate ones."""
    if is_days_past_due(column):
        text = tr("{column!b} holds days past due. Say from how many days a row is bad.", column=column.name)
        raise UserError(text, setting="bad", option="--bad-from")
    _require_status(column)
    stated = set(map(key, indeterminate))
    found = outcome_values(column)
    grey = [name for name in found if key(name) in (stated or vocabulary.GREY_WORDS)]
    rows = {name: count for name, count in found.items() if name not in grey}
    bad = [name for name in rows if key(name) in vocabulary.BAD_WORDS]
    others = [name for name in rows if name not in bad]
    if bad and (len(others) <= 1 or all(key(name) in vocabulary.GOOD_WORDS for name in others)):
        return tuple(bad), tuple(indeterminate or grey)
    yes = [name for name in rows if key(name) in vocabulary.YES]
    if yes and all(name in yes or key(name) in vocabulary.NO for name in rows):
        says_good = column.name in vocabulary.SAYS_GOOD
        says_bad = column.name in vocabulary.SAYS_BAD and not says_good
        # `good_bad` names both, and so says neither.
        says_good &= "bad" not in vocabulary.words(column.name).split()[1:] or "not" in column.name.lower()
        if says_bad or (not says_good and 2 * sum(rows[name] for name in yes) <= sum(rows.values())):
            return tuple(yes), tuple(indeterminate or grey)
    if len(rows) < 2:
        text = tr(
            "{column!b} has only one class ({values}), and a score is judged by telling bad rows from good ones. "
            "Choose another outcome, or a file that has both.",
            column=column.name,
            values=listed(rows) if rows else tr("blank"),
        )
        raise UserError(text, setting="outcome", option="--outcome")
    text = tr("Which value of {column!b} means bad? Its values are {values}.", column=column.name, values=listed(found))
    raise UserError(text, setting="bad", option="--bad")


def spelled(column: Column, values: Sequence[str]) -> tuple[str, ...]:
    """Values as the file spells them."""
    _require_status(column)
    names = {key(name): name for name in column.labels.names} if values else {}
    return tuple(dict.fromkeys(names.get(key(value), value) for value in values))


def read_outcome(column: Column, roles: Roles) -> Outcome:
    if roles.bad_from is not None:
        by_days = _by_days(column, roles.bad_from, roles.good_up_to)
        return no_outcomes(len(column)) if roles.outcomes_pending and BAD not in by_days.codes else by_days
    names = column.labels.names
    if both := [value for value in roles.bad if value in roles.indeterminate]:
        text = tr("{values} cannot be both bad and indeterminate. Choose one of the two.", values=listed(both))
        raise UserError(text, setting="bad")
    bad = [name for name in names if name in roles.bad]
    # A column that still says good in every row has not matured. With two values, bad has a new name.
    if not bad and roles.outcomes_pending and len(outcome_values(column).keys() - set(roles.indeterminate)) < 2:
        return no_outcomes(len(column))
    if not bad:
        text = tr(
            "No row is bad: {column!b} is never {bad}. Its values are {values}. Choose the value that means bad, or a "
            "file that has both bad and good rows.",
            column=column.name,
            bad=_either(roles.bad),
            values=listed(names) if names else tr("blank"),
        )
        raise UserError(text, setting="bad")
    marked = dict.fromkeys(roles.indeterminate, INDETERMINATE) | dict.fromkeys(bad, BAD)
    kinds = [marked.get(name, NO_OUTCOME if key(name) in NO_VALUE else GOOD) for name in names]
    absent = [value for value in marked.keys() | set(roles.bad) if value not in names]
    note = tr("{column!b} is never {values}.", column=column.name, values=_either(sorted(absent)))
    return Outcome(
        look_up(np.array(kinds, np.int8), column.labels.codes, NO_OUTCOME),
        tr("{column!b} is {values}", column=column.name, values=_either(bad)),
        tuple(name for name, kind in zip(names, kinds, strict=True) if kind == GOOD),
        (note,) if absent else (),
    )


def no_outcomes(rows: int) -> Outcome:
    return Outcome(np.full(rows, NO_OUTCOME, np.int8), tr("the outcome is not known yet"), ())


def _by_days(column: Column, bad_from: float, good_up_to: float | None) -> Outcome:
    if column.kind not in ("number", "empty"):
        text = tr(
            "{column!b} does not hold numbers, so it has no days past due. Mark its bad values.", column=column.name
        )
        raise UserError(text, setting="bad", option="--bad")
    if good_up_to is not None and not good_up_to < bad_from:
        text = tr("The days up to which a row is good must be fewer than those from which it is bad.")
        raise UserError(text, setting="bad", option="--good-up-to")
    days = column.numbers.values
    codes = np.full(len(days), INDETERMINATE, np.int8)
    codes[days < bad_from if good_up_to is None else days <= good_up_to] = GOOD
    codes[days >= bad_from] = BAD
    codes[~np.isfinite(days)] = NO_OUTCOME
    good = f"< {exact(bad_from)}" if good_up_to is None else f"≤ {exact(good_up_to)}"
    return Outcome(codes, tr("{column!b} is {days} or more", column=column.name, days=bad_from), (good,))


def _require_status(column: Column) -> None:
    if not is_status(column):
        text = tr(
            "{column!b} has too many different values to be an outcome. Choose another column or, if it holds days "
            "past due, say from how many days a row is bad.",
            column=column.name,
        )
        raise UserError(text, setting="outcome", option="--outcome / --bad-from")


def _either(values: Sequence[str]) -> Text:
    return listed(values) if len(values) > 3 else join(values, tr(" or "))
