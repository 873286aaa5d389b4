"""The options for bins, points, the benchmarks and reject inference."""

import argparse
import math
import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from riskeval_gui.cli.parser import given, number, whole
from riskeval_gui.errors import UserError
from riskeval_gui.i18n import Text, listed, tr
from riskeval_gui.loading.portfolio import Labels
from riskeval_gui.loading.vocabulary import key
from riskeval_gui.review.pipeline import Pipeline
from riskeval_gui.settings import Settings, changed
from riskeval_gui.settings.scorecard import MOST_BINS, MOST_EDGES, MOST_GRADES, Grade, Scaling
from riskeval_gui.study.card import card_sql
from riskeval_gui.study.scaling import checked_scale, probability_of, proposed_scale
from riskeval_gui.study.scored_rows import scored_rows
from riskeval_gui.study.sql import DIALECTS

OUTPUTS = ("rows", "card_sql")
_ANY, _POSITIVE, _SHARE = number(-math.inf), number(ends=False), number(0, 1)


def _named(typed: str) -> tuple[str, list[str]]:
    """The name ends at the first equals sign, since a category may hold one; `\\,` is a comma within a value."""
    if not (found := re.fullmatch(r"(.+?)=(.*)", typed, re.DOTALL)):
        raise argparse.ArgumentTypeError(f"{typed!r} is not of the form NAME=A,B")
    return found[1].strip(), [value.replace("\\,", ",").strip() for value in re.split(r"(?<!\\),", found[2])]


def _numbers(typed: str) -> tuple[str, tuple[float, ...]]:
    name, values = _named(typed)
    if len(values) > MOST_EDGES:
        raise argparse.ArgumentTypeError(f"there can be at most {MOST_EDGES} values")
    return name, tuple(sorted({_ANY(value) for value in values if value.lower() != "none"}))


def _scaling(typed: str) -> Scaling:
    if len(parts := typed.split(",")) != 3:
        raise argparse.ArgumentTypeError(
            f"{typed!r} is not base points, base odds and points to double, such as 600,50,20"
        )
    return Scaling(number(-1e6, 1e6)(parts[0]), number(1e-6, 1e6)(parts[1]), number(1, 1e4)(parts[2]))


def _score_scaling(typed: str) -> tuple[str, Scaling]:
    name, values = _named(typed)
    return name, _scaling(",".join(values))


def _grade(typed: str) -> Grade:
    name, values = _named(typed)
    if len(values) != 2:
        raise argparse.ArgumentTypeError(f"{typed!r} is not a name, an upper bound and a PD, such as A=0.01,0.005")
    return Grade(name, *map(_SHARE, values))


def add(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument_group("bins of the features").add_argument
    option(
        "--min-bin-share", dest="min_share", type=number(0.001, 0.5), metavar="X", help="of the rows (default: 0.05)"
    )
    option("--most-bins", type=whole(2, MOST_BINS), metavar="N", help="for a number (default: 8)")
    option("--allow-peak", dest="turn", action="store_const", const=True, help="let bins have one peak or valley")
    option("--bin-edges", type=_numbers, action="append", metavar="COL=A,B", help="a number's own edges, or none")
    option(
        "--bin-special", type=_numbers, action="append", metavar="COL=A,B", help="codes with bins of their own, or none"
    )
    option("--bin-group", type=_named, action="append", metavar="COL=A,B", help="categories that share a bin")
    option = parser.add_argument_group("scorecard").add_argument
    option("--scaling", type=_scaling, metavar="POINTS,ODDS,PDO", help="the points scale (default: 600,50,20)")
    option(
        "--score-scaling",
        type=_score_scaling,
        action="append",
        metavar="COL=POINTS,ODDS,PDO",
        help="a points score's own",
    )
    option(
        "--master-scale",
        dest="proposed_grades",
        type=whole(2, MOST_GRADES),
        metavar="N",
        help="propose and adopt N grades",
    )
    option("--master-grade", type=_grade, action="append", metavar="NAME=BELOW,PD", help="one grade of your own scale")
    option(
        "--benchmark", action="store_const", const=True, help="fit a points scorecard on the features (default: all)"
    )
    option("--boosted", action="store_const", const=True, help="fit gradient-boosted trees on the features")
    option("--min-iv", type=number(), metavar="X", help="leave out weaker features (default: 0.02)")
    option("--max-correlation", type=_SHARE, metavar="X", help="keep one of two that correlate more (default: 0.7)")
    option("--most-features", type=whole(1, 200), metavar="N", help="in the scorecard (default: 20)")
    option("--keep-feature", action="append", metavar="COL", help="use it whatever the rules say")
    option("--drop-feature", action="append", metavar="COL", help="keep it out of the benchmarks")
    option("--hold-out", dest="share", type=number(0.05, 0.9), metavar="X", help="with no other sample (default: 0.3)")
    option("--seed", type=whole(0, 2**31 - 1), metavar="N", help="of the hold-out and the trees (default: 1)")
    option("--declined", choices=("yes", "no"), help="whether rows without an outcome are declined applicants")
    option("--uplift", type=number(0.1, 100), metavar="X", help="on the odds of bad of the declined (default: 2)")
    option("--rows", metavar="PATH", help="write the rows with their points, band and decision as CSV")
    option("--card-sql", metavar="PATH", help="write the benchmark's points table as a SQL expression")
    option("--sql-dialect", choices=tuple(DIALECTS), default="standard", help="for --card-sql (default: standard)")


def apply(options: argparse.Namespace, settings: Settings) -> Settings:
    def updated(part: Any, *names: str) -> Any:
        return replace(part, **given(options, *names))

    if options.master_grade and options.proposed_grades:
        text = tr(
            "--{one} and --{other} cannot be used together. Leave one out.", one="master-scale", other="master-grade"
        )
        raise UserError(text)
    if options.rows and options.rows.lower().endswith((".xlsx", ".xls", ".parquet")):
        raise UserError(tr("The rows are written as CSV. Choose a name that ends in .csv."))
    own = updated(settings.scorecard, "scaling", "proposed_grades", "benchmark", "boosted", "uplift")
    own = replace(
        own,
        binning=updated(own.binning, "min_share", "most_bins", "turn"),
        selection=updated(own.selection, "min_iv", "max_correlation", "most_features"),
        hold_out=updated(own.hold_out, "share", "seed"),
        declined=options.declined == "yes" if options.declined else own.declined,
        benchmark=own.benchmark or bool(options.card_sql),
    )
    if options.master_grade:
        own = replace(own, master_scale=checked_scale(sorted(options.master_grade, key=lambda grade: grade.below)))
    roles = settings.roles
    if (options.benchmark or options.boosted or options.card_sql) and not roles.features:
        roles = replace(roles, all_features=True)
    return replace(settings, roles=roles, scorecard=own)


def settle(options: argparse.Namespace, settings: Settings, pipeline: Pipeline) -> Settings:
    """Applies the options that name a column or a category, or need the scores, and so wait for the data."""
    portfolio, own = pipeline.portfolio(settings), settings.scorecard

    def feature(name: str, numeric: bool | None = None) -> str:
        name = _spelt(name, portfolio.features, tr("features"))
        if numeric is not None and numeric == isinstance(portfolio.features[name], Labels):
            text = (
                tr("{feature!b} holds categories.", feature=name)
                if numeric
                else tr("{feature!b} is a number.", feature=name)
            )
            raise UserError(text, option="--bin-group" if numeric else "--bin-edges")
        return name

    binning = own.binning
    for name, edges in options.bin_edges or ():
        binning = binning.edited(replace(binning.of(feature(name, True)), edges=edges))
    for name, codes in options.bin_special or ():
        binning = binning.edited(replace(binning.of(feature(name, True)), special=codes))
    for name, categories in options.bin_group or ():
        column = portfolio.features[edit := feature(name, False)]
        assert isinstance(column, Labels)
        group = [_spelt(category, column.names, tr("categories of {feature}", feature=edit)) for category in categories]
        binning = binning.edited(binning.of(edit).grouped(group))
    selection = own.selection
    for names, used in ((options.keep_feature, True), (options.drop_feature, False)):
        for name in names or ():
            selection = selection.overruled(feature(name), used)
    scores = [score.name for score in portfolio.scores]
    scalings = {_spelt(name, scores, tr("scores")): scaling for name, scaling in options.score_scaling or ()}
    own = replace(
        own, binning=binning, selection=selection, scaled_scores=tuple((dict(own.scaled_scores) | scalings).items())
    )
    settings = replace(settings, scorecard=own)
    scope = pipeline.scope(settings)
    if riskier := next((name for name in scalings if scope.study.score(name).riskier), None):
        raise UserError(
            tr("A higher {score!b} is riskier, so it is not in points that rise with the odds of good.", score=riskier)
        )
    if not options.proposed_grades:
        return settings
    if not (probability := probability_of(scope, scope.score)):
        raise UserError(
            tr(
                "No master scale can be proposed, since no rising curve links {score!b} to the bad rate.",
                score=scope.score.name,
            )
        )
    return changed(settings, "scorecard.master_scale", proposed_scale(scope, scope.score, probability))


def _spelt(name: str, known: Collection[str], what: Text) -> str:
    found = name if name in known else next((one for one in known if key(one) == key(name)), None)
    if found is None:
        raise UserError(
            tr(
                "{name!b} is not among the {what}: {known}.",
                name=name,
                what=what,
                known=listed(known) if known else tr("none"),
            )
        )
    return found


def render(kind: str, options: argparse.Namespace, settings: Settings, pipeline: Pipeline) -> bytes | Iterable[bytes]:
    scope = pipeline.scope(settings)
    if kind == "card_sql":
        return card_sql(scope, options.sql_dialect).encode()
    return scored_rows(pipeline.table(settings), scope, settings.report.language)
