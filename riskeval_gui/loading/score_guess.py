"""Which columns are scores: not ids, not predicted classes, and not another score in disguise."""

from collections.abc import Callable, Iterable

import numpy as np

from riskeval_gui.errors import UserError
from riskeval_gui.i18n import listed, tr
from riskeval_gui.loading import vocabulary as known
from riskeval_gui.loading.arrays import Floats
from riskeval_gui.loading.column import Column, glance_rows
from riskeval_gui.loading.features import holds_dates, is_id
from riskeval_gui.loading.outcome import read_outcome
from riskeval_gui.loading.portfolio import BAD, GOOD
from riskeval_gui.loading.scores import MOST_GRADES, customary_codes, is_graded, known_order
from riskeval_gui.loading.table import Table
from riskeval_gui.settings.source import Roles

_MOST_SCORES = 10


def guess_scores(table: Table, roles: Roles, free: Callable[[known.Names | None], list[Column]]) -> list[str]:
    """The champion first. `free` gives the columns without a role that have such a name."""
    if roles.class_scores:
        bad = set(map(known.key, roles.bad))
        if of_bad := [column for value, column in roles.class_scores if known.key(value) in bad]:
            return of_bad[:1]
    named = {column.name: column for column in [*free(known.PROBABILITY), *free(known.SCORE)]}
    found = [named[name] for name in table.names if name in named and name not in known.NOT_A_SCORE]
    numeric = [column for column in found[: 4 * _MOST_SCORES] if _could_be_score(column)]
    if numeric := _distinct(_without_other_classes(numeric, table, roles), table, roles):
        if len(numeric) > _MOST_SCORES:
            text = tr(
                "Which columns are the scores to review? Many could be: {names}.", names=listed(c.name for c in found)
            )
            raise UserError(text, setting="scores", option="--score")
        return [column.name for column in numeric]
    grades = [column for column in [*found, *free(known.GRADE)] if _could_be_grade(column)]
    if grades:
        return [max(grades, key=lambda column: len(set(column.seen))).name]
    # With no name to go by, only the sole remaining column of numbers is safe.
    others = [] if roles.features or roles.all_features or len(table.names) > 8 else free(None)
    numbers = [column for column in others if _could_be_score(column)]
    if len(numbers) == 1 and not any(
        numbers[0].name in names for names in (known.AMOUNT, known.WEIGHT, known.COUNT, known.PERSONAL)
    ):
        return [numbers[0].name]
    return [column.name for column in found if column.kind == "number"][:1] if len(others) == 1 else []


def _without_other_classes(columns: list[Column], table: Table, roles: Roles) -> list[Column]:
    """Beside `p_default`, `p_late` is the probability of another value of the outcome and no score for this one."""

    def names_one_of(column: Column, values: Iterable[str]) -> bool:
        words = f" {known.words(column.name)} "
        return any(not value.lstrip("-").isdigit() and f" {known.words(value)} " in words for value in values)

    if not roles.outcome or not any(names_one_of(column, roles.bad) for column in columns):
        return columns
    values = table.column(roles.outcome).labels.names
    return [column for column in columns if names_one_of(column, roles.bad) or not names_one_of(column, values)]


def _could_be_score(column: Column) -> bool:
    if (
        column.kind != "number"
        or is_graded(column)
        or holds_dates(column)
        or (column.name in known.ID and is_id(column))
    ):
        return False
    values = set(column.seen)
    return len(values) > 2 or not all(known.key(value).lstrip("-") in ("0", "1", "2") for value in values)


def _could_be_grade(column: Column) -> bool:
    values = set(column.seen)
    if column.kind == "number":
        return 2 < len(values) <= MOST_GRADES
    return column.kind == "text" and 1 < len(values) <= (MOST_GRADES if known_order(list(values)) else 12)


def _distinct(columns: list[Column], table: Table, roles: Roles) -> list[Column]:
    """One of each family of columns that rank the rows alike, probabilities of bad first."""
    if len(columns) < 2:
        return columns
    rows = glance_rows(table.rows)
    values = {}
    for column in columns:
        seen = column.glance.numbers.values
        values[column] = np.where(np.isin(seen, customary_codes(seen)) | np.isinf(seen), np.nan, seen)
    outcome = np.zeros(len(rows), np.int8)
    if roles.outcome and roles.bad and set(roles.bad) & set(table.column(roles.outcome).labels.names):
        outcome = read_outcome(table.column(roles.outcome), roles).codes[rows]

    def is_probability_of_bad(column: Column) -> bool:
        seen = values[column]
        bads, goods = (seen[(outcome == kind) & ~np.isnan(seen)] for kind in (BAD, GOOD))
        rises = not len(bads) or not len(goods) or bads.mean() >= goods.mean()
        return bool(rises and not (seen < 0).any() and not (seen > 1).any())

    kept: list[Column] = []
    for column in sorted(columns, key=lambda column: not is_probability_of_bad(column)):
        twin = next((i for i, other in enumerate(kept) if _ranks_alike(values[column], values[other])), None)
        if twin is None:
            kept.append(column)
        elif len(set(column.seen)) > 3 * len(set(kept[twin].seen)) and not is_probability_of_bad(kept[twin]):
            kept[twin] = column
    return [column for column in kept if not any(_is_confidence(values[column], values[other]) for other in kept)]


def _ranks_alike(one: Floats, other: Floats) -> bool:
    """Whether one never falls, or never rises, as the other rises. Either may be rounded."""
    both = ~np.isnan(one) & ~np.isnan(other)
    one, other = one[both], other[both]
    if len(one) < 3:
        return False
    return any((np.diff(signed[np.lexsort((signed, one))]) >= 0).all() for signed in (other, -other))


def _is_confidence(one: Floats, probability: Floats) -> bool:
    """Whether it is the probability of the predicted class, whichever that is."""
    confidence = np.maximum(probability, 1 - probability)
    return one is not probability and bool(np.allclose(one, confidence, atol=1e-3, equal_nan=True))
