"""The options that say how files are read and what their columns mean."""

import argparse
import math
import re
from dataclasses import replace
from typing import Any

from riskeval_gui.errors import UserError
from riskeval_gui.i18n import tr
from riskeval_gui.settings import Settings
from riskeval_gui.settings.source import Roles, RowFilter, ScoreRole, Source

_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "\\t": "\t", "pipe": "|", "space": " "}
_MARKS = {".": ".", "point": ".", ",": ",", "comma": ","}
_ORDERS = {"day-first": "day-first", "dmy": "day-first", "month-first": "month-first", "mdy": "month-first"}
_FILTER = re.compile(r"(.+?)\s*(!=|<=|>=|==|=|<|>)\s*(.*)", re.DOTALL)


def add(parser: argparse.ArgumentParser) -> None:
    files = parser.add_argument_group("reading the files (each is found when left out)").add_argument
    files("--sheet", action="append", metavar="NAME", help="a workbook's sheet; several are samples")
    files("--encoding", metavar="NAME", help="such as utf-8, gbk or cp1251")
    files("--separator", metavar="CHAR", help="a character, or comma, semicolon, tab, pipe or space")
    files("--decimal", metavar="MARK", help="point or comma")
    files("--header-row", metavar="N", help="the row with the column names, from 1; 0 if there is none")
    files("--date-order", metavar="ORDER", help="day-first or month-first")

    outcome = parser.add_argument_group("outcome and scores (guessed when left out)").add_argument
    outcome("--outcome", metavar="COL", help="the column that says whether a row went bad")
    outcome("--bad", action="append", metavar="VALUE", help="a value that means bad; the others are good")
    outcome("--indeterminate", action="append", metavar="VALUE", help="a value that is neither bad nor good")
    outcome("--bad-from", metavar="DAYS", help="read the outcome as days past due, bad from this many")
    outcome("--good-up-to", metavar="DAYS", help="good up to this many days; in between is indeterminate")
    outcome("--score", action="append", metavar="COL[:riskier|:safer]", help="the first is the champion")
    outcome("--no-score", action="store_true", help="review a benchmark built from the features instead")
    outcome("--special", action="append", metavar="VALUE", help="a code such as -999 that is not a score, or none")
    outcome("--order", action="append", metavar="COL=a,b,c", help="a text score's values, lowest first")
    outcome("--class-score", action="append", metavar="CLASS=COL", help="the probability of one class of the outcome")

    roles = parser.add_argument_group("other columns ('' for none)").add_argument
    roles("--sample", metavar="COL", help="train, test, out-of-time; several files are samples by themselves")
    roles("--split-date", action="append", metavar="YYYY-MM-DD", help="start a new sample on this date")
    roles("--reference", metavar="VALUE", help="the sample that the others are compared with")
    roles("--date", metavar="COL", help="for figures by month")
    roles("--segment", action="append", metavar="COL", help="for figures by group")
    roles("--grade", metavar="COL", help="rating grades, for calibration tests")
    roles("--id", metavar="COL", help="to find rows that are in two samples")
    roles("--amount", metavar="COL", help="the exposure, for costs as shares of it")
    roles("--weight", metavar="COL", help="a sampling weight")
    roles("--count", metavar="COL", help="how many records a row stands for")
    roles("--unweighted", action="store_true", help="use no weight and no count, whatever the columns are called")
    roles("--skip-invalid", action="store_true", help="leave out rows with a blank or negative weight, count or amount")
    roles("--feature", action="append", metavar="COL", help="a column to analyse as a feature")
    roles("--all-features", action="store_true", help="analyse every column that has no role")
    roles("--filter", action="append", metavar="RULE", help="keep rows such as 'channel=web,app' or 'age>=25'")


def apply(options: argparse.Namespace, settings: Settings) -> Settings:
    """An option that was not given leaves the settings as they are."""
    return replace(settings, source=_source(options, settings.source), roles=_roles(options, settings.roles))


def _source(options: argparse.Namespace, source: Source) -> Source:
    header_row = options.header_row
    if header_row is not None and not re.fullmatch(r"\d{1,7}", header_row):
        raise _misused("--header-row", header_row, "3")
    given = {
        "sheets": options.sheet and tuple(dict.fromkeys(options.sheet)),
        "encoding": options.encoding,
        "separator": options.separator and _SEPARATORS.get(options.separator.lower(), options.separator),
        "decimal": _chosen("--decimal", options.decimal, _MARKS, "comma"),
        "header_row": header_row and int(header_row),
        "date_order": _chosen("--date-order", options.date_order, _ORDERS, "day-first"),
    }
    return replace(source, **_given(given))


def _roles(options: argparse.Namespace, roles: Roles) -> Roles:
    for one, others in (
        ("unweighted", ("weight", "count")),
        ("no_score", ("score",)),
        ("bad_from", ("bad", "indeterminate")),
        ("split_date", ("sample",)),
    ):
        if getattr(options, one) and (clash := next((other for other in others if getattr(options, other)), None)):
            text = tr(
                "--{one} and --{other} cannot be used together. Leave one out.", one=one.replace("_", "-"), other=clash
            )
            raise UserError(text)
    columns = ("outcome", "sample", "reference", "date", "grade", "id", "amount", "weight", "count")
    given: dict[str, Any] = {name: getattr(options, name) for name in columns}
    given |= {
        "bad": options.bad and tuple(options.bad),
        "indeterminate": options.indeterminate and tuple(options.indeterminate),
        "bad_from": options.bad_from and _number("--bad-from", options.bad_from),
        "good_up_to": options.good_up_to and _number("--good-up-to", options.good_up_to),
        "scores": () if options.no_score else options.score and tuple(map(_score, options.score)),
        "special": options.special and _special(options.special),
        "orders": options.order and tuple(map(_order, options.order)),
        "split_dates": options.split_date and tuple(options.split_date),
        "segments": options.segment and tuple(options.segment),
        "skip_invalid": options.skip_invalid or None,
        "features": options.feature and tuple(options.feature),
        "all_features": options.all_features or (options.no_score and not (options.feature or roles.features)) or None,
        "class_scores": options.class_score and tuple(map(_class_score, options.class_score)),
        "filters": options.filter and tuple(map(_filter, options.filter)),
    }
    if options.unweighted:
        given |= {"weight": "", "count": ""}
    return replace(_superseded(options, roles), **_given(given))


def _superseded(options: argparse.Namespace, roles: Roles) -> Roles:
    """Clears what a project says about a role that an option replaces."""
    if options.bad or options.bad_from or (options.outcome and options.outcome != roles.outcome):
        grey = roles.indeterminate if options.bad and not options.outcome else ()
        roles = replace(roles, bad=(), indeterminate=grey, bad_from=None, good_up_to=None)
    if options.split_date or (options.sample is not None and options.sample != roles.sample):
        roles = replace(roles, sample=None, split_dates=(), reference=None)
    if roles.scores:
        ordered = {_order(text)[0].casefold() for text in options.order or ()}
        scores = (replace(s, order=()) if s.column.casefold() in ordered else s for s in roles.scores)
        roles = replace(roles, scores=tuple(replace(s, special=None) if options.special else s for s in scores))
    return roles


def _given(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def _misused(option: str, value: str, example: str) -> UserError:
    return UserError(
        tr(
            "{option} cannot be “{value}”. Write it as in: {option} {example}",
            option=option,
            value=value,
            example=example,
        )
    )


def _chosen(option: str, value: str | None, choices: dict[str, str], example: str) -> str | None:
    if value is not None and value.lower() not in choices:
        raise _misused(option, value, example)
    return value and choices[value.lower()]


def _number(option: str, text: str, example: str = "90") -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise _misused(option, text, example)
    return number


def _special(texts: list[str]) -> tuple[float, ...]:
    codes = [code for text in texts for code in text.split(",") if code.strip().lower() != "none"]
    return tuple(_number("--special", code, "-999") for code in codes)


def _score(text: str) -> ScoreRole:
    column, _, direction = text.rpartition(":")
    if column and direction.strip().lower() in ("riskier", "safer"):
        return ScoreRole(column, "safer" if direction.strip().lower() == "safer" else "riskier")
    return ScoreRole(text)


def _values(text: str) -> tuple[str, ...]:
    return tuple(value.strip() for value in re.split("[,，]", text))


def _order(text: str) -> tuple[str, tuple[str, ...]]:
    match = re.fullmatch(r"(.+?)=(.+)", text)
    if not match:
        raise _misused("--order", text, "risk=Low,Medium,High")
    return match[1], tuple(filter(None, _values(match[2])))


def _class_score(text: str) -> tuple[str, str]:
    match = re.fullmatch(r"(.+?)=(.+)", text)
    if not match:
        raise _misused("--class-score", text, "late=p_late")
    return match[1], match[2]


def _filter(text: str) -> RowFilter:
    match = _FILTER.fullmatch(text)
    if not match:
        raise _misused("--filter", text, "channel=web,app")
    operator: Any = match[2].replace("==", "=")
    return RowFilter(match[1], operator, _values(match[3]) if operator in ("=", "!=") else (match[3].strip(),))
