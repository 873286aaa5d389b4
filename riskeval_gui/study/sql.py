"""Queries for data that stays in the warehouse."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from riskeval_gui.errors import UserError
from riskeval_gui.formats import exact
from riskeval_gui.i18n import Words, tr
from riskeval_gui.study.scope import Scope
from riskeval_gui.study.score import Score


@dataclass(frozen=True)
class Dialect:
    title: Words
    name_quote: str
    escapes: tuple[tuple[str, str], ...]
    month: str
    """The first day of the month of the date `{0}`."""

    def name(self, identifier: str) -> str:
        return self.name_quote + identifier.replace(self.name_quote, self.name_quote * 2) + self.name_quote

    def table(self, dotted: str) -> str:
        return ".".join(self.name(part.strip()) for part in dotted.split("."))

    def text(self, value: str) -> str:
        for plain, escaped in self.escapes:
            value = value.replace(plain, escaped)
        return f"'{value}'"

    def literal(self, value: str) -> str:
        """A plain number stays one, since strict engines refuse to compare a number column with text."""
        try:
            return value if exact(float(value)) == value and math.isfinite(float(value)) else self.text(value)
        except ValueError:
            return self.text(value)

    def among(self, column: str, values: Iterable[str], *, negated: bool = False) -> str:
        return f"{self.name(column)} {'NOT IN' if negated else 'IN'} ({', '.join(map(self.literal, values))})"


DIALECTS: Mapping[str, Dialect] = {
    "standard": Dialect(tr("Standard SQL"), '"', (("'", "''"),), "SUBSTR(CAST({0} AS VARCHAR(32)), 1, 7)"),
    "mysql": Dialect("MySQL", "`", (("\\", "\\\\"), ("'", "''")), "DATE_FORMAT({0}, '%Y-%m')"),
    # Spark reads two quotes in a row as two strings to join, and so would drop the apostrophe.
    "spark": Dialect("Spark / Hive", "`", (("\\", "\\\\"), ("'", "\\'")), "DATE_FORMAT({0}, 'yyyy-MM')"),
}


def _outcomes(scope: Scope, sql: Dialect) -> tuple[str, str]:
    """The conditions for a bad and for a good."""
    portfolio = scope.study.portfolio
    roles = portfolio.roles
    column = roles.outcome or ""
    if roles.bad_from is None:
        return sql.among(column, roles.bad), sql.among(column, portfolio.good_values)
    good = f"< {exact(roles.bad_from)}" if roles.good_up_to is None else f"<= {exact(roles.good_up_to)}"
    return f"{sql.name(column)} >= {exact(roles.bad_from)}", f"{sql.name(column)} {good}"


def _filters(scope: Scope, sql: Dialect) -> list[str]:
    roles, conditions = scope.study.portfolio.roles, []
    for keep in roles.filters:
        if keep.operator == "=":
            conditions.append(sql.among(keep.column, keep.values))
        elif keep.operator == "!=":
            conditions.append(
                f"({sql.among(keep.column, keep.values, negated=True)} OR {sql.name(keep.column)} IS NULL)"
            )
        else:
            conditions.append(f"{sql.name(keep.column)} {keep.operator} {sql.literal(keep.values[0])}")
    if roles.skip_invalid:
        conditions += [f"{sql.name(column)} >= 0" for column in (roles.weight, roles.count, roles.amount) if column]
    return conditions


def _decisions(score: Score, cutoff: float, sql: Dialect) -> tuple[list[str], str]:
    """The conditions for having a score, and the one for being rejected."""
    if score.data.built_here:
        raise UserError(tr("{score} was built here, so it is not a column in the warehouse.", score=score.name))
    if grades := score.data.grades:
        rejected = [grade for place, grade in enumerate(grades, 1) if (place >= cutoff) == score.riskier]
        return [sql.among(score.name, grades)], sql.among(score.name, rejected) if rejected else "1 = 0"
    scored = [f"{sql.name(score.name)} IS NOT NULL"]
    if score.data.special:
        scored.append(sql.among(score.name, map(exact, score.data.special), negated=True))
    if math.isinf(cutoff):
        return scored, "1 = 0" if (cutoff > 0) == score.riskier else "1 = 1"
    return scored, f"{sql.name(score.name)} {'>=' if score.riskier else '<'} {exact(cutoff)}"


def _select(columns: list[str], table: str, conditions: list[str], groups: list[str]) -> str:
    clauses = (
        "SELECT\n  " + ",\n  ".join(columns),
        f"FROM {table}",
        "WHERE " + "\n  AND ".join(conditions) if conditions else "",
        "GROUP BY " + ", ".join(groups) if groups else "",
    )
    return "\n".join(clause for clause in clauses if clause) + ";\n"


def confusion_query(scope: Scope, dialect: str, table: str) -> str:
    """The confusion matrix of the current cut-off, for each sample if they are a column."""
    sql, roles, records = DIALECTS[dialect], scope.study.portfolio.roles, scope.study.records(scope.score)
    bad, good = _outcomes(scope, sql)
    scored, rejected = _decisions(scope.score, scope.cutoff(scope.score), sql)
    weights = [sql.name(column) for column in (roles.weight, roles.count) if column]

    def cell(name: str, outcome: str, decision: str, factor: float) -> str:
        mass = " * ".join(weights + ([exact(factor)] if factor != 1 else [])) or "1"
        return f"SUM(CASE WHEN {outcome} AND {decision} THEN {mass} ELSE 0 END) AS {name}"

    groups = [sql.name(roles.sample)] if roles.sample else []
    cells = [
        cell("bad_rejected", bad, rejected, records.bad_factor),
        cell("good_rejected", good, rejected, records.good_factor),
        cell("bad_accepted", bad, f"NOT ({rejected})", records.bad_factor),
        cell("good_accepted", good, f"NOT ({rejected})", records.good_factor),
    ]
    return _select(groups + cells, sql.table(table), scored + _filters(scope, sql), groups)


def summary_query(scope: Scope, dialect: str, table: str) -> str:
    """Groups the rows by every column that has a role. Opened with `count` as the count, it gives the same review."""
    sql, roles = DIALECTS[dialect], scope.study.portfolio.roles
    scores = [score.name for score in scope.study.scores if not score.data.built_here]
    # A month would blur weeks, and samples that are split by date.
    by_month = bool(roles.date) and scope.validation.period != "week" and not roles.split_dates
    kept = (
        *scores,
        roles.outcome,
        roles.sample,
        *roles.segments,
        roles.grade,
        roles.weight,
        not by_month and roles.date,
    )
    names = list(dict.fromkeys(name for name in kept if name))
    groups = [sql.name(name) for name in names]
    columns = groups.copy()
    if by_month and roles.date:
        groups.append(sql.month.format(sql.name(roles.date)))
        columns.append(f"{groups[-1]} AS {sql.name(roles.date)}")
    count = f"SUM({sql.name(roles.count)})" if roles.count else "COUNT(*)"
    if roles.amount:
        amount = sql.name(roles.amount) + (f" * {sql.name(roles.count)}" if roles.count else "")
        columns.append(f"SUM({amount} * 1e0) / NULLIF({count}, 0) AS {sql.name(roles.amount)}")
    taken = {name.casefold() for name in names}
    columns.append(f"{count} AS {sql.name('record_count' if 'count' in taken else 'count')}")
    return _select(columns, sql.table(table), _filters(scope, sql), groups)
