"""Findings about change over time."""

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise

import numpy as np

from riskeval_gui.analyses.parts.checks import Case, alarm, present
from riskeval_gui.analyses.parts.slices import Slice, compared_samples, population_shift, reference_gini, slices
from riskeval_gui.core.inference import trend
from riskeval_gui.core.stability import shortfall
from riskeval_gui.core.tally import Tally
from riskeval_gui.document.blocks import Badge, Finding, Status
from riskeval_gui.document.structure import Verdict
from riskeval_gui.i18n import Words, compose, tr
from riskeval_gui.study.scope import Scope, sample_name
from riskeval_gui.study.score import Score

SLOPE_PERIODS = 6
RUN_PERIODS = 3
IMMATURE = 0.5
"""Bads are "far fewer" below this share of those expected."""


def findings(scope: Scope) -> list[Finding]:
    return present([_shift(scope), _trend(scope), _immature(scope)])


def _periods(scope: Scope, score: Score) -> Sequence[Slice]:
    groups = scope.study.periods(scope.validation.period)
    return slices(scope, score, groups, "periods") if groups else ()


def _where(scope: Scope, score: Score, place: Words) -> Words:
    return place if len(scope.reviewed_scores) == 1 else compose("{place} ({score})", place=place, score=score.name)


def shifts(scope: Scope) -> list[Case]:
    cases = []
    for score in scope.reviewed_scores:
        samples = [(sample_name(s), scope.study.ranking(score, s)) for s in compared_samples(scope, score)]
        for name, ranking in (*samples, *((part.name, part.ranking) for part in _periods(scope, score))):
            shift = population_shift(scope, score, ranking)
            seen = tr("The PSI of {score} is {psi:ratio} in {where}.", score=score.name, psi=shift.psi, where=name)
            cases.append(Case(shift.psi, shift.p, _where(scope, score, name), seen, score is not scope.score))
    return cases


def _shift(scope: Scope) -> Finding | None:
    limits = scope.limits
    if not (raised := alarm(shifts(scope), limits.psi_amber, limits.psi_red, limits)):
        return None
    return raised.finding(
        "population_shift",
        tr("The applicants have changed since the reference sample"),
        tr("The same cut-off now approves a different share, and the model meets customers that it was not built on."),
        tr("See which bands and features moved, and whether a channel, a policy or a data feed changed."),
    )


def _falls(scope: Scope, score: Score) -> Iterator[Case]:
    """The three ways in which Gini can be sliding. Each size is a share of Gini lost."""
    groups, limits = scope.study.periods(scope.validation.period), scope.limits
    if groups is None or groups.times is None:
        return
    timed = zip(groups.times, _periods(scope, score), strict=True)
    recent = [(t, part) for t, part in timed if part.ranking.bads >= limits.thin_bads and part.measured.gini.se > 0]
    times, parts = np.array([t for t, _ in recent[-SLOPE_PERIODS:]]), [part for _, part in recent[-SLOPE_PERIODS:]]
    ginis = [part.measured.gini for part in parts]

    def fall(start: int, size: float, p: float) -> Case:
        seen = tr(
            "The Gini of {score} went from {before:ratio} in {then} to {after:ratio} in {now}.",
            score=score.name,
            before=ginis[start].value,
            then=parts[start].name,
            after=ginis[-1].value,
            now=parts[-1].name,
        )
        return Case(size, p, score.name, seen, score is not scope.score)

    if len(ginis) == SLOPE_PERIODS:
        values = np.array([gini.value for gini in ginis])
        slope, span = trend(values, np.array([gini.se for gini in ginis]), times), times[-1] - times[0]
        yield fall(0, -slope.value * span / max(values.mean() - slope.value * span / 2, 1e-9), slope.p_below())
    if len(ginis) > RUN_PERIODS:
        run = ginis[-RUN_PERIODS - 1 :]
        change, steady = run[-1].minus(run[0]), all(later.value < earlier.value for earlier, later in pairwise(run))
        yield fall(-RUN_PERIODS - 1, -change.value / max(run[0].value, 1e-9) if steady else 0.0, change.p_below())
    if ginis and limits.gini_floor is not None:
        seen = tr(
            "The Gini of {score} is {gini:ratio} in {now}, under the floor of {floor:ratio}.",
            score=score.name,
            gini=ginis[-1].value,
            now=parts[-1].name,
            floor=limits.gini_floor,
        )
        under = limits.decay_amber + 1e-9 if ginis[-1].value < limits.gini_floor else 0.0
        yield Case(under, ginis[-1].p_below(limits.gini_floor), score.name, seen)


def _trend(scope: Scope) -> Finding | None:
    limits, by_score = scope.limits, [list(_falls(scope, score)) for score in scope.reviewed_scores]
    tests = sum(map(len, by_score))
    # Each score speaks once, through its largest significant fall.
    cases = [max(own, key=lambda case: (case.p * tests < limits.significance, case.size)) for own in by_score if own]
    if not (raised := alarm(cases, limits.decay_amber, limits.decay_red, limits, tests=tests)):
        return None
    return raised.finding(
        "gini_trend",
        tr("Gini is sliding in the latest periods"),
        tr("A steady fall means that the model is ageing, and an average over the whole sample hides it."),
        tr("Check that the latest outcomes are complete. If they are, plan to refit the model."),
    )


def low_gini(scope: Scope) -> Verdict | None:
    """A fall that has levelled off is the discrimination's finding, but this section's chart shows it too."""
    limit = reference_gini(scope, scope.score).value * (1 - scope.limits.decay_amber)
    parts = [part for part in _periods(scope, scope.score) if part.ranking.bads >= scope.limits.thin_bads]
    if len(parts) < RUN_PERIODS or not all(part.measured.gini.high < limit for part in parts[-2:]):
        return None
    return Verdict(
        Badge(Status.NOTE), tr("The population is stable, but Gini is under its limit in the latest periods")
    )


def _immature(scope: Scope) -> Finding | None:
    score = scope.score
    parts = [part for part in _periods(scope, score) if part.ranking.rows]
    tallies, cases = [part.ranking.banded(scope.edges(score)) for part in parts], []
    for latest in range(1, len(parts) // 2 + 1):
        earlier = reduce(Tally.__add__, tallies[:-latest])
        if not shortfall(earlier, tallies[-latest]).factor < 1.5 * IMMATURE:
            break  # this period has had its time, so the run of short ones ends here
        short = shortfall(earlier, reduce(Tally.__add__, tallies[-latest:]))
        seen = tr(
            "From {first} on there are {observed:count} bads, where the earlier periods lead one to expect "
            "{expected:count}.",
            first=parts[-latest].name,
            observed=short.observed,
            expected=short.expected,
        )
        if short.factor < IMMATURE:
            cases = [Case(1.0, short.p, parts[-latest].name, seen)]
    if not (raised := alarm(cases, 0, math.inf, scope.limits, tests=len(parts) // 2)):
        return None
    return raised.finding(
        "immature_period",
        tr("The latest periods have had no time to go bad"),
        tr(
            "Customers who have not yet had time to default count as good, which lowers the bad rate and bends every "
            "test."
        ),
        tr("Leave the outcome blank for these periods, or filter them out."),
    )
