"""The same figures for any slice of the rows: a period or a segment."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from riskeval_gui.analyses.parts import rows
from riskeval_gui.core import bands
from riskeval_gui.core.arrays import Indices
from riskeval_gui.core.discrimination import Discrimination, gini_of, measure
from riskeval_gui.core.inference import Estimate, rate_interval
from riskeval_gui.core.ranking import Ranking
from riskeval_gui.core.stability import Shift, Spread, shift, spread
from riskeval_gui.i18n import Words
from riskeval_gui.settings.baseline import Standing
from riskeval_gui.study.groups import Groups
from riskeval_gui.study.scope import Scope
from riskeval_gui.study.score import Score
from riskeval_gui.study.study import Sample


@dataclass(frozen=True, eq=False)
class Slice:
    name: Words
    ranking: Ranking
    measured: Discrimination
    mean_score: float


def slices(scope: Scope, score: Score, groups: Groups, slot: Hashable, sample: Sample = None) -> Sequence[Slice]:
    study, amounts = scope.study, bool(scope.strategy.costs and scope.strategy.costs.use_amounts) and slot != "periods"

    def one(name: Words, members: Indices) -> Slice:
        if sample is not None:
            members = members[study.by_sample.codes[members] == study.samples.index(sample)]
        ranking = study.rank(score, members, amounts=amounts)
        return Slice(name, ranking, measure(ranking), bands.mean_score(ranking))

    def build() -> list[Slice]:
        return [one(name, members) for name, members in zip(groups.names, groups.rows, strict=True)]

    return study.memo(("slices", slot, score.name, sample is None), (score, groups, sample, amounts), build)


def expected_spread(scope: Scope, score: Score) -> Spread:
    """How the reference sample falls into the bands, rows without an outcome included."""
    if frozen := scope.frozen(score):
        return Spread(np.array(frozen.shares), frozen.evidence)
    return spread(scope.reference(score).banded(scope.edges(score)).everybody)


def population_shift(scope: Scope, score: Score, ranking: Ranking) -> Shift:
    return shift(expected_spread(scope, score), spread(ranking.banded(scope.edges(score)).everybody))


def reference_gini(scope: Scope, score: Score) -> Estimate:
    if frozen := scope.frozen(score):
        return Estimate(*(np.nan if v is None else v for v in (frozen.reference.gini, frozen.reference.gini_se)))
    return gini_of(scope.study.measure(score, scope.study.reference).auc)


def compared_samples(scope: Scope, score: Score) -> Sequence[Sample]:
    """Those that are held against the reference: all of them, once the reference is an earlier review's."""
    return scope.study.separate_samples if scope.frozen(score) else scope.study.samples[1:]


def cells(scope: Scope, score: Score, part: Slice) -> rows.Cells:
    ranking, measured, cutoff = part.ranking, part.measured, scope.cutoff(score)
    decided, at = ranking.banded([cutoff]), ranking.at(cutoff)
    low, high = rate_interval(decided.overall.bad_rate, decided.overall.known.evidence)
    return {
        **rows.counts(scope, ranking),
        "scored": decided.overall.everybody.records[0],
        "bad_rate_low": low[0],
        "bad_rate_high": high[0],
        "mean_score": part.mean_score,
        "approval_rate": decided.everybody.shares[1],
        "accepted_bad_rate": at.accepted_bad_rate,
        "recall": at.recall,
        "fpr": at.fpr,
        "psi": population_shift(scope, score, ranking).psi,
        **rows.estimate("auc", measured.auc),
        **rows.estimate("gini", measured.gini),
        **rows.estimate("ks", measured.ks),
    }


def standing(scope: Scope, score: Score, sample: Sample) -> Standing:
    """The headline figures that a review leaves for the next one."""
    ranking, measured = scope.study.ranking(score, sample), scope.study.measure(score, sample)
    at, approval = ranking.at(scope.cutoff(score)), ranking.banded([scope.cutoff(score)]).everybody.shares[1]
    figures = (at.bad_rate, measured.gini.value, measured.gini.se, measured.ks.value, approval, at.accepted_bad_rate)
    return Standing(ranking.rows, ranking.bads, *(None if np.isnan(value) else float(value) for value in figures))
