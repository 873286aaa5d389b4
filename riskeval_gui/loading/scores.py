"""A score column as numbers: grades put in order, special codes taken out."""

import re
from collections.abc import Sequence

import numpy as np

from riskeval_gui.errors import UserError
from riskeval_gui.i18n import listed, tr
from riskeval_gui.loading.arrays import Floats, look_up
from riskeval_gui.loading.column import Column
from riskeval_gui.loading.numbers import NO_NUMBER, looks_numeric
from riskeval_gui.loading.portfolio import ScoreData
from riskeval_gui.loading.vocabulary import key, natural
from riskeval_gui.settings.source import ScoreRole

MOST_GRADES = 100
_STANDARD_AND_POORS = (
    "aaa+", "aaa", "aaa-",
    *(grade + notch for grade in ("aa", "a", "bbb", "bb", "b", "ccc", "cc", "c") for notch in ("+", "", "-")),
    "ccc/c", "r", "rd", "sd", "ddd", "dd", "d",
)  # fmt: skip
_MOODYS = ("aaa", *(g + n for g in ("aa", "a", "baa", "ba", "b", "caa") for n in ("1", "", "2", "3")), "ca", "c", "d")
_UNRATED = NO_NUMBER | {"nr", "wr", "unrated", "not rated", "未评级"}
_LETTER_OR_NUMBER = re.compile(r"([a-z]\d*|\d+[a-z]?)([+-]?)")
_NUMBERED = re.compile(r"(\D+?) ?\d+")
_CUSTOMARY = sorted(
    {-1.0, -2.0, -3.0}
    | {float(sign * (10**digits - less)) for digits in range(1, 11) for less in (1, 2, 3, 4) for sign in (1, -1)}
    - {6.0, 7.0, 8.0, 9.0}
    | {-float(digit * length) for digit in "178" for length in range(3, 9)}
)


def is_graded(column: Column) -> bool:
    """Whether a score is text to be put in order, such as 1, 2, 3a, 3b, rather than numbers with a stray word."""
    if column.kind != "number":
        return True
    words = [text for text in column.seen if not looks_numeric(text)]
    return len(words) > 1 and len(set(column.seen)) <= 30 and all(re.fullmatch(r"\d+[a-zA-Z+]", word) for word in words)


def grades_of(column: Column) -> list[str]:
    if column.kind == "date" or len(set(column.seen)) > MOST_GRADES or not column.seen:
        text = tr(
            "{column!b} holds neither numbers nor grades, so it cannot be a score. Choose another column.",
            column=column.name,
        )
        raise UserError(text, setting="scores", option="--score")
    return [name for name in column.labels.names if key(name) not in _UNRATED]


def known_order(grades: Sequence[str]) -> tuple[str, ...] | None:
    """The order of an agency's scale, or of letters and numbers; `None` for anything else."""
    keys = {grade: key(grade).replace("−", "-").replace("–", "-").rstrip("级类") for grade in grades}
    for scale in (_STANDARD_AND_POORS, _MOODYS):
        if set(keys.values()) <= set(scale):
            return tuple(grade for _, grade in sorted((scale.index(keys[grade]), grade) for grade in grades))
    forms = {grade: match for grade in grades if (match := _LETTER_OR_NUMBER.fullmatch(keys[grade]))}
    # L, M and H are words, whose order is not the alphabet's.
    initials = "h" in keys.values() and set(keys.values()) <= set("lmh")
    if len(forms) == len(grades) and not initials:
        return tuple(sorted(grades, key=lambda g: (natural(forms[g][1])[1], ("+", "", "-").index(forms[g][2]))))
    stems = {match[1] if (match := _NUMBERED.fullmatch(known)) else None for known in keys.values()}
    return tuple(sorted(grades, key=natural)) if len(stems) == 1 and None not in stems else None


def read_score(column: Column, role: ScoreRole) -> ScoreData:
    if order := grade_order(column, role):
        return _read_grades(column, role, order)
    values = column.numbers.values
    codes = customary_codes(values) if role.special is None else role.special
    special = np.isin(values, codes)
    rows = np.flatnonzero(special)
    occurring = tuple(np.unique(values[rows]).tolist())
    unusable = special | np.isinf(values)
    values = np.where(unusable, np.nan, values) if unusable.any() else values
    guessed = role.special is None and bool(occurring)
    return ScoreData(column.name, values, role.direction, (), occurring, guessed, rows)


def customary_codes(values: Floats) -> tuple[float, ...]:
    """Codes such as -999 that repeat and lie further from all other values than half their range."""
    values = values if np.isfinite(values).all() else values[np.isfinite(values)]
    if not len(values) or not {float(values.min()), float(values.max())} & set(_CUSTOMARY):
        return ()
    customary = np.isin(values, _CUSTOMARY)
    rest = values[~customary]
    codes, times = np.unique(values[customary], return_counts=True)
    if len(rest) < 2 or rest.min() == rest.max():
        return ()
    # A code near the other values is one of them, and may bring the next within reach: 96, 97, 98.
    low, high = float(rest.min()), float(rest.max())
    far = {float(code) for code in codes}
    while near := {code for code in far if max(low - code, code - high) <= (high - low) / 2}:
        far -= near
        low, high = min(low, *near), max(high, *near)
    return tuple(float(code) for code, count in zip(codes, times, strict=True) if code in far and count > 1)


def grade_order(column: Column, role: ScoreRole) -> tuple[str, ...]:
    """Lowest first; empty for a score that is a number."""
    if not role.order and not is_graded(column):
        return ()
    grades = grades_of(column)
    spellings = {key(name): name for name in column.labels.names}
    order = tuple(dict.fromkeys(spellings.get(key(grade), grade) for grade in role.order)) or known_order(grades)
    if not order:
        text = tr(
            "In which order do the values of {column!b} go? They are {values}.",
            column=column.name,
            values=listed(grades),
        )
        raise UserError(text, setting="order", option="--order")
    if unplaced := [grade for grade in grades if grade not in order]:
        text = tr(
            "The order of {column!b} lacks {values}. Give every value a place.",
            column=column.name,
            values=listed(unplaced),
        )
        raise UserError(text, setting="order", option="--order")
    return order


def _read_grades(column: Column, role: ScoreRole, order: tuple[str, ...]) -> ScoreData:
    places = np.array([order.index(name) + 1 if name in order else np.nan for name in column.labels.names], float)
    # Letters run from the best to the worst by custom. Numbered grades go either way.
    lettered = (
        order == known_order(order) and all(grade[0].isalpha() for grade in order) and key(order[0]).startswith("a")
    )
    direction = role.direction or ("riskier" if lettered else None)
    return ScoreData(column.name, look_up(places, column.labels.codes, np.nan), direction, order)
