"""The options for the cut-off, the money and the validator's tests."""

import argparse
import math
from dataclasses import replace
from typing import Any, cast

from riskeval_gui.cli.parser import given, number, pair, whole
from riskeval_gui.errors import UserError
from riskeval_gui.i18n import compose, tr
from riskeval_gui.settings import Settings, changed
from riskeval_gui.settings.strategy import Costs, CutoffRule, ManualReview, RuleKind, Scenario
from riskeval_gui.settings.validation import MOST_BANDS, Banding
from riskeval_gui.study.study import Study

_RULES = "a number, a grade, ks, cost, approve=0.8, recall=0.8, fpr=0.05 or bad-rate=0.02"
_ANY, _SHARE, _INNER_SHARE = number(-math.inf), number(0, 1), number(0, 1, ends=False)


def _rule(typed: str) -> CutoffRule | str:
    """Any other word may be a grade, which only the data can tell."""
    kind, equals, target = typed.strip().lower().partition("=")
    if kind in ("ks", "cost") and not equals:
        return CutoffRule(cast(RuleKind, kind))
    if kind in ("approve", "recall", "fpr", "bad-rate") and equals:
        return CutoffRule(cast(RuleKind, kind), _SHARE(target))
    try:
        return CutoffRule("fixed", _ANY(typed))
    except argparse.ArgumentTypeError:
        return typed


def _scenario(typed: str) -> Scenario:
    name, cutoff = pair(typed)
    return Scenario(name, _ANY(cutoff))


def _edges(typed: str) -> tuple[float, ...]:
    edges = tuple(sorted({_ANY(edge) for edge in typed.split(",")}))
    if len(edges) >= MOST_BANDS:
        raise argparse.ArgumentTypeError(f"there can be at most {MOST_BANDS} bands")
    return edges


def _range(typed: str) -> tuple[float, float]:
    *low, high = map(_SHARE, typed.split(",", 1))
    if sum(low) >= high:
        raise argparse.ArgumentTypeError(f"{typed!r} is not a range such as 0,0.1")
    return sum(low, 0.0), high


def _unit(typed: str) -> tuple[str, str]:
    name, unit = pair(typed)
    if unit not in ("probability", "percent", "none"):
        raise argparse.ArgumentTypeError(f"{unit!r} is not probability, percent or none")
    return name, unit


def add(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument_group("cut-off and money").add_argument
    rules = f"{_RULES} (default: cost if there are costs, else ks)"
    option("--cutoff", dest="rule", type=_rule, metavar="RULE", help=rules)
    option("--miss-cost", dest="miss", type=number(), metavar="X", help="the cost of accepting a bad")
    option("--false-alarm-cost", dest="false_alarm", type=number(), metavar="X", help="the cost of rejecting a good")
    option("--loss-rate", type=number(0, 10), metavar="X", help="the share of --amount lost on an accepted bad")
    option("--margin", type=number(0, 10), metavar="X", help="the share of --amount forgone on a rejected good")
    option("--currency", metavar="LABEL", help="a label for money")
    option("--monthly-volume", type=number(ends=False), metavar="N", help="applicants a month; money is then per month")
    option("--population-bad-rate", type=_INNER_SHARE, metavar="X", help="reweight a resampled file to this bad rate")
    option("--scenario", dest="scenarios", type=_scenario, action="append", metavar="NAME=CUTOFF", help="pin a cut-off")
    option("--review-cost", type=number(), metavar="X", help="add a manual review zone, at this cost per review")
    option("--review-cutoff", type=_ANY, metavar="X", help="the zone's safe end (default: the cheapest)")
    option("--review-catch-rate", type=_SHARE, metavar="X", help="the share of bads that review catches")
    option("--review-capacity", type=_SHARE, metavar="X", help="the largest share of applicants to review")
    option = parser.add_argument_group("tests").add_argument
    option("--bands", type=whole(2, MOST_BANDS), metavar="N", help="score bands (default: 10)")
    option("--band-method", dest="method", choices=("count", "width"), help="equal counts (default) or equal widths")
    option("--band-edges", dest="edges", type=_edges, metavar="A,B,C", help="the champion's band edges")
    option("--period", choices=("week", "month", "quarter"), help="for figures over time (default: month)")
    option(
        "--partial-auc", type=_range, metavar="LOW,HIGH", help="the range of the false-positive rate (default: 0,0.1)"
    )
    option("--initial-auc", type=_INNER_SHARE, metavar="X", help="test the champion's AUC against this")
    option("--resamples", type=whole(100, 100_000), metavar="N", help="bootstrap resamples (default: 1000)")
    option("--recalibrate", action="store_const", const=True, help="fit Platt and isotonic recalibration")
    option("--unit", dest="units", type=_unit, action="append", metavar="COL=UNIT", help="probability, percent or none")


def apply(options: argparse.Namespace, settings: Settings) -> Settings:
    def updated(part: Any, *names: str) -> Any:
        fields = given(options, *names)
        return replace(part, **{name: tuple(v) if isinstance(v, list) else v for name, v in fields.items()})

    strategy = updated(settings.strategy, "currency", "monthly_volume", "population_bad_rate", "scenarios")
    if isinstance(options.rule, CutoffRule):
        strategy = replace(strategy, rule=options.rule)
    if given(options, *(costs := ("miss", "false_alarm", "loss_rate", "margin"))):
        strategy = replace(strategy, costs=updated(strategy.costs or Costs(), *costs))
    if zone := given(options, "review_cost", "review_cutoff", "review_catch_rate", "review_capacity"):
        fields: dict[str, Any] = {name.removeprefix("review_"): value for name, value in zone.items()}
        strategy = replace(strategy, review=replace(strategy.review or ManualReview(), **fields))
    if not strategy.costs and (zone or options.rule == CutoffRule("cost")):
        raise UserError(
            tr("This needs the costs of the two kinds of mistake."), option="--miss-cost, --false-alarm-cost"
        )
    banding: Banding = updated(settings.validation.banding, "bands", "method", "edges")
    validation = updated(
        settings.validation, "period", "partial_auc", "initial_auc", "resamples", "recalibrate", "units"
    )
    banding = replace(banding, method="typed") if options.edges else banding
    return replace(settings, strategy=strategy, validation=replace(validation, banding=banding))


def settle(options: argparse.Namespace, settings: Settings, study: Study) -> Settings:
    """Checks and applies the options that name something in the data."""
    champion, names = study.scores[0], {score.name.casefold() for score in study.scores}
    for name, _ in options.units or ():
        if name.casefold() not in names:
            raise UserError(tr("{name} is not one of the scores.", name=name), option="--score")
    if not isinstance(options.rule, str):
        return settings
    if (place := champion.read(options.rule)) is None:
        raise UserError(compose("--cutoff: {typed} is not {rules}.", typed=options.rule, rules=_RULES))
    return changed(settings, "strategy.rule", CutoffRule("fixed", place))
