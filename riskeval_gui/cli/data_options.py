"""The options that say how files are read and what their columns mean."""

import argparse
import math
import re
from dataclasses import replace
from typing import Any

from riskeval_gui.cli.parser import given, number, pair, whole
from riskeval_gui.errors import UserError
from riskeval_gui.i18n import tr
from riskeval_gui.settings import Part, Settings
from riskeval_gui.settings.source import Roles, RowFilter, ScoreRole, typed_values

_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "\\t": "\t", "pipe": "|", "space": " "}
_FILTER = re.compile(r"(.+?)\s*(!=|<=|>=|==|=|<|>)\s*(.*)", re.DOTALL)
_EXCLUSIVE = (
    ("unweighted", "weight"),
    ("unweighted", "count"),
    ("no_score", "score"),
    ("bad_from", "bad"),
    ("bad_from", "indeterminate"),
    ("split_date", "sample"),
)
_any_number = number(-math.inf)


def add(parser: argparse.ArgumentParser) -> None:
    files = parser.add_argument_group("reading the files (each is found when left out)").add_argument
    files("--sheet", action="append", metavar="NAME", help="a workbook's sheet; several are samples")
    files("--encoding", metavar="NAME", help="such as utf-8, gbk or cp1251")
    files("--separator", type=_separator, metavar="CHAR", help="a character, or comma, semicolon, tab, pipe or space")
    files("--decimal", type=_mark, metavar="MARK", help="point or comma")
    files(
        "--header-row",
        type=whole(0, 10_000),
        metavar="N",
        help="the row with the column names, from 1; 0 if there is none",
    )
    files("--date-order", choices=("day-first", "month-first"), help="for dates such as 03/04/2024")

    outcome = parser.add_argument_group("outcome and scores (guessed when left out)").add_argument
    outcome("--outcome", metavar="COL", help="the column that says whether a row went bad")
    outcome("--bad", action="append", metavar="VALUE", help="a value that means bad; the others are good")
    outcome("--indeterminate", action="append", metavar="VALUE", help="a value that is neither bad nor good")
    outcome(
        "--bad-from", type=_any_number, metavar="DAYS", help="read the outcome as days past due, bad from this many"
    )
    outcome(
        "--good-up-to", type=_any_number, metavar="DAYS", help="good up to this many days; in between is indeterminate"
    )
    outcome("--score", type=_score, action="append", metavar="COL[:riskier|:safer]", help="the first is the champion")
    outcome("--no-score", action="store_true", help="review a benchmark built from the features instead")
    outcome(
        "--special",
        type=_special,
        action="append",
        metavar="VALUE",
        help="a code such as -999 that is not a score, or none",
    )
    outcome("--order", type=_order, action="append", metavar="COL=a,b,c", help="a text score's values, lowest first")
    outcome(
        "--class-score",
        type=pair,
        action="append",
        metavar="CLASS=COL",
        help="the probability of one class of the outcome",
    )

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
    roles(
        "--filter",
        type=_filter,
        action="append",
        metavar="RULE",
        help="keep rows such as 'channel=web,app' or 'age>=25'",
    )


def apply(options: argparse.Namespace, settings: Settings) -> Settings:
    """An option that was not given leaves the settings as they are."""
    source = given(options, "encoding", "separator", "decimal", "header_row", "date_order")
    source |= _repeated(options, sheets="sheet")
    return replace(settings, source=_with(settings.source, source), roles=_roles(options, settings.roles))


def _roles(options: argparse.Namespace, roles: Roles) -> Roles:
    for clash in _EXCLUSIVE:
        if all(getattr(options, name) is not None and getattr(options, name) is not False for name in clash):
            one, other = (name.replace("_", "-") for name in clash)
            raise UserError(tr("--{one} and --{other} cannot be used together. Leave one out.", one=one, other=other))
    fields = given(options, "outcome", "bad_from", "good_up_to", "sample", "reference", "date", "grade", "id")
    fields |= given(options, "amount", "weight", "count")
    fields |= _repeated(options, bad="bad", indeterminate="indeterminate", scores="score", orders="order")
    fields |= _repeated(options, split_dates="split_date", segments="segment", features="feature")
    fields |= _repeated(options, class_scores="class_score", filters="filter")
    fields |= {name: True for name in ("skip_invalid", "all_features") if getattr(options, name)}
    if options.special:
        fields["special"] = sum(options.special, ())
    if options.unweighted:
        fields |= {"weight": "", "count": ""}
    if options.no_score:
        fields |= {"scores": ()} if options.feature or roles.features else {"scores": (), "all_features": True}
    return _with(_superseded(options, roles), fields)


def _superseded(options: argparse.Namespace, roles: Roles) -> Roles:
    """Clears what a project says about a role that an option replaces."""
    if options.outcome not in (None, roles.outcome):
        roles = replace(roles, bad=(), indeterminate=(), bad_from=None, good_up_to=None)
    if options.bad:
        roles = replace(roles, bad_from=None, good_up_to=None)
    if options.split_date or options.sample not in (None, roles.sample):
        roles = replace(roles, sample=None, split_dates=(), reference=None)
    if roles.scores:
        ordered = {column.casefold() for column, _ in options.order or ()}
        scores = (replace(s, order=()) if s.column.casefold() in ordered else s for s in roles.scores)
        roles = replace(roles, scores=tuple(replace(s, special=None) if options.special else s for s in scores))
    return roles


def _repeated(options: argparse.Namespace, **names: str) -> dict[str, object]:
    """Fields from the options that may be given several times."""
    return {field: tuple(dict.fromkeys(values)) for field, name in names.items() if (values := getattr(options, name))}


def _with(part: Part, fields: dict[str, Any]) -> Part:
    return replace(part, **fields)  # type: ignore[type-var]


def _separator(typed: str) -> str:
    return _SEPARATORS.get(typed.lower(), typed)


def _mark(typed: str) -> str:
    mark = {"point": ".", "comma": ","}.get(typed.lower(), typed)
    if mark not in (".", ","):
        raise argparse.ArgumentTypeError(f"{typed!r} is neither point nor comma")
    return mark


def _special(typed: str) -> tuple[float, ...]:
    return () if typed.strip().lower() == "none" else tuple(map(_any_number, typed.split(",")))


def _score(typed: str) -> ScoreRole:
    column, _, direction = typed.rpartition(":")
    if column and direction.strip().lower() in ("riskier", "safer"):
        return ScoreRole(column, "safer" if direction.strip().lower() == "safer" else "riskier")
    return ScoreRole(typed)


def _order(typed: str) -> tuple[str, tuple[str, ...]]:
    # A grade such as `>=700` may hold an equals sign of its own.
    match = re.fullmatch(r"(.+?)=(.+)", typed)
    if not match:
        raise argparse.ArgumentTypeError(f"{typed!r} is not of the form risk=Low,Medium,High")
    return match[1], tuple(filter(None, typed_values(match[2])))


def _filter(typed: str) -> RowFilter:
    match = _FILTER.fullmatch(typed)
    if not match:
        raise argparse.ArgumentTypeError(f"{typed!r} is not a rule such as channel=web,app or age>=25")
    operator: Any = match[2].replace("==", "=")
    return RowFilter.typed(match[1], operator, match[3])
