"""A portfolio with its directions settled and its rankings cached."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np

from riskeval_gui.core.arrays import Rows, ratio
from riskeval_gui.core.discrimination import Discrimination, measure
from riskeval_gui.core.ranking import Ranking
from riskeval_gui.core.tally import Records, Tally, tally
from riskeval_gui.errors import UserError
from riskeval_gui.i18n import tr
from riskeval_gui.loading.portfolio import Portfolio, ScoreData
from riskeval_gui.settings.validation import Period
from riskeval_gui.study.groups import Groups, by_label, by_period
from riskeval_gui.study.score import Score

Value = TypeVar("Value")
Sample = str | None
"""A sample's name; None is all rows together."""


class Study:
    def __init__(
        self,
        portfolio: Portfolio,
        population_bad_rate: float | None = None,
        frozen_factors: Mapping[str, tuple[float, float]] | None = None,
    ) -> None:
        self.portfolio = portfolio
        self.population_bad_rate = population_bad_rate
        self._frozen_factors = frozen_factors or {}
        self._records = Records(portfolio.outcome, portfolio.weight, portfolio.count, portfolio.amount)
        self._memo: dict[Hashable, tuple[object, Any]] = {}
        self.samples: tuple[str, ...] = portfolio.samples.names if portfolio.samples else ()
        self.reference: Sample = self.samples[0] if self.samples else None
        self.scores = tuple(self._settle(data) for data in portfolio.scores)

    def memo(self, slot: Hashable, key: object, compute: Callable[[], Value]) -> Value:
        """Keeps one value per slot, until the key changes; so no number of edits can grow the cache."""
        kept = self._memo.get(slot)
        if kept is None or kept[0] != key:
            kept = self._memo[slot] = (key, compute())
        return cast(Value, kept[1])

    def with_scores(self, scores: Iterable[ScoreData]) -> "Study":
        """The same study with more scores. The two share their cache."""
        wider = copy(self)
        wider.scores = (*self.scores, *(self._settle(data) for data in scores))
        return wider

    def _settle(self, data: ScoreData) -> Score:
        count = self.portfolio.count
        values = data.values if count is None else np.where(count > 0, data.values, np.nan)
        if data.direction:
            return Score(data, values, data.direction == "riskier")
        for rows in (self.rows(self.reference), self.rows(None)):
            ranking = Ranking(values[rows], True, self._records.without_amounts().take(rows))
            if ranking.has_both_classes:
                break
        return Score(data, values, not measure(ranking).auc.value < 0.5)

    def score(self, name: str | None) -> Score:
        """The score of that name, or else the champion."""
        return next((score for score in self.scores if score.name == name), self.scores[0])

    @property
    def weighted(self) -> bool:
        return self.portfolio.weight is not None or self.population_bad_rate is not None

    @property
    def has_outcomes(self) -> bool:
        """Only a next review can do without: its newest customers may have scores and nothing else."""
        return self.ranking(self.scores[0], None).has_both_classes

    @property
    def all_samples(self) -> tuple[Sample, ...]:
        return (*self.samples, None)

    @property
    def separate_samples(self) -> tuple[Sample, ...]:
        """Every row once: the samples, or all rows together if there are none."""
        return self.samples or (None,)

    @cached_property
    def by_sample(self) -> Groups:
        labels = self.portfolio.samples
        return Groups(self.samples, labels.codes if labels else np.full(len(self.portfolio.outcome), -1, np.int8))

    def rows(self, sample: Sample) -> Rows:
        return slice(None) if sample is None else self.by_sample.rows[self.samples.index(sample)]

    def periods(self, period: Period) -> Groups | None:
        dates = self.portfolio.dates
        return None if dates is None else self.memo("periods", period, lambda: by_period(dates, period))

    def segments(self, column: str) -> Groups:
        labels, count = self.portfolio.segments[column], self.portfolio.count
        return self.memo(("segments", column), None, lambda: by_label(labels, count, pool=True))

    def records(self, score: Score | None = None) -> Records:
        """Every row's outcome and weights, reweighted to the true bad rate if there is one."""
        true_rate = self.population_bad_rate
        if true_rate is None:
            return self._records

        def reweighted() -> Records:
            if score and score.name in self._frozen_factors:
                bad, good = self._frozen_factors[score.name]
            else:
                rows = self.rows(self.reference)
                own = self._records.take(rows)
                codes = -np.isnan(score.values[rows]).astype(np.int8) if score else np.zeros(len(own.outcome), np.int8)
                rate = float(tally(codes, 1, own).bad_rate[0])
                bad, good = ratio(true_rate, rate), ratio(1 - true_rate, 1 - rate)
            if np.isnan(bad + good):
                text = tr("The true bad rate needs both bads and goods in the reference sample.")
                raise UserError(text, setting="population_bad_rate")
            return replace(self._records, bad_factor=bad, good_factor=good)

        return self.memo(("records", score and score.name), score, reweighted)

    def rank(self, score: Score, rows: Rows, *, amounts: bool = False, aligned: bool = False) -> Ranking:
        """A ranking of any rows. It is not cached."""
        records = self.records(score) if amounts else self.records(score).without_amounts()
        return Ranking(score.values[rows], score.riskier, records.take(rows), aligned=aligned)

    def ranking(self, score: Score, sample: Sample) -> Ranking:
        def rank() -> Ranking:
            return self.rank(score, self.rows(sample), amounts=True, aligned=len(self.scores) > 1)

        return self.memo(("ranking", score.name, sample), score, rank)

    def reference_of(self, score: Score) -> Sample:
        """The sample that a score's rules and bands are set on: the reference, unless it lacks a class there."""
        return self.reference if self.ranking(score, self.reference).has_both_classes else None

    def measure(self, score: Score, sample: Sample) -> Discrimination:
        return self.memo(("measure", score.name, sample), score, lambda: measure(self.ranking(score, sample)))

    def tally(self, groups: Groups, sample: Sample = None, score: Score | None = None) -> Tally:
        """Totals by group, of the rows that have the score if one is given."""
        rows = self.rows(sample)
        codes = groups.codes[rows] if score is None else np.where(np.isnan(score.values[rows]), -1, groups.codes[rows])
        return tally(codes, len(groups.names), self.records(score).take(rows))

    @property
    def headline(self) -> Sample:
        """The sample that a review leads with: the latest in which the champion meets both bads and goods."""
        usable = (s for s in reversed(self.samples) if self.ranking(self.scores[0], s).has_both_classes)
        return next(usable, None)
