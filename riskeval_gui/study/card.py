"""The benchmark scorecard as a points table that needs no program: for the calculator sheet, and as SQL."""

from collections.abc import Iterator, Sequence

from riskeval_gui.core.binning import NumberBins
from riskeval_gui.document.live import Card, CardFeature
from riskeval_gui.errors import UserError
from riskeval_gui.formats import exact
from riskeval_gui.i18n import tr
from riskeval_gui.study.benchmark import Benchmarks, benchmarks, wanted
from riskeval_gui.study.features import Feature
from riskeval_gui.study.scaling import points_scale
from riskeval_gui.study.scope import Scope
from riskeval_gui.study.sql import DIALECTS, Dialect


def built(scope: Scope) -> Benchmarks | None:
    """The benchmarks that the scope's study has, if any were asked for."""
    study, settings = scope.study, scope.scorecard
    return benchmarks(study, settings, scope.limits.leakage_amber) if wanted(study, settings) else None


def card(scope: Scope) -> Card | None:
    made = built(scope)
    if not (made and made.fit and made.points):
        return None
    pairs, scale = zip(made.fit.used, made.points.by_bin, strict=True), points_scale(scope)
    return Card(made.points.base, [_feature(one, points.tolist()) for one, points in pairs], scale.offset, scale.factor)


def _feature(one: Feature, points: Sequence[int]) -> CardFeature:
    if isinstance(one.bins, NumberBins):
        special = list(zip(one.bins.special, points[one.ordinary : -1], strict=True))
        return CardFeature(one.name, one.bins.edges, points[: one.ordinary], special, missing=points[-1])
    categories = [(name, points[place]) for place, group in enumerate(one.groups) for name in group]
    return CardFeature(one.name, categories=categories, unseen=points[-2], missing=points[-1])


def card_sql(scope: Scope, dialect: str) -> str:
    """One expression for a row's total points."""
    if not (table := card(scope)):
        raise UserError(tr("There is no benchmark scorecard yet."), setting="benchmark", option="--benchmark")
    sql = DIALECTS[dialect]
    cases = (
        "+ CASE\n" + "".join(f"    {line}\n" for line in _branches(one, sql)) + "  END\n" for one in table.features
    )
    return f"{table.base}\n" + "".join(cases)


def _branches(one: CardFeature, sql: Dialect) -> Iterator[str]:
    column = sql.name(one.name)
    if one.points:
        yield f"WHEN {column} IS NULL THEN {one.missing}"
        yield from (f"WHEN {column} = {exact(code)} THEN {points}" for code, points in one.special)
        yield from (
            f"WHEN {column} < {exact(edge)} THEN {points}" for edge, points in zip(one.edges, one.points, strict=False)
        )
        yield f"ELSE {one.points[-1]}"
        return
    yield f"WHEN {column} IS NULL OR TRIM({column}) IN ('', '.') THEN {one.missing}"
    by_points: dict[int, list[str]] = {}
    for name, points in one.categories:
        # Case and padding do not tell categories apart. The engine lowers both sides, since engines differ on how.
        text = sql.text(name)
        by_points.setdefault(points, []).append(text if name == name.lower() else f"LOWER({text})")
    for points, names in by_points.items():
        yield f"WHEN LOWER(TRIM({column})) IN ({', '.join(names)}) THEN {points}"
    yield f"ELSE {one.unseen}"
