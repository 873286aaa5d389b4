"""What an analysis sees: the study, the settings, and the score and sample in focus."""

import re
from dataclasses import astuple, dataclass, replace
from typing import Any, cast

from riskeval_gui.core import bands, cutoff, points
from riskeval_gui.core.arrays import ratio
from riskeval_gui.core.calibration import Probability
from riskeval_gui.core.confusion import Prices
from riskeval_gui.core.ranking import Ranking
from riskeval_gui.errors import UserError
from riskeval_gui.i18n import Words, tr
from riskeval_gui.settings import Settings
from riskeval_gui.settings.baseline import Baseline, FrozenScore
from riskeval_gui.settings.report import Answers
from riskeval_gui.settings.scorecard import Scorecard
from riskeval_gui.settings.strategy import EXAMPLE_COSTS, Costs, CutoffRule, ManualReview, Strategy
from riskeval_gui.settings.validation import Limits, Unit, Validation
from riskeval_gui.study.score import Score
from riskeval_gui.study.study import Sample, Study

_TARGETS = {
    "approve": cutoff.approving,
    "recall": cutoff.catching,
    "fpr": cutoff.losing_goods,
    "bad-rate": cutoff.capping_bad_rate,
}
_UNITS: dict[Unit, Probability] = {"probability": lambda scores: scores, "percent": lambda scores: scores / 100}
_PERCENT_NAME = re.compile(r"%|％|percent|pct|prob|(?<![a-z])pd(?![a-z])|概率|违约率", re.IGNORECASE)


@dataclass(frozen=True)
class Focus:
    score: str | None = None
    """None is the champion."""
    sample: Sample = None
    """None is all rows together. A name that the file lacks gives the sample that the report leads with."""
    feature: str | None = None


def sample_name(sample: Sample) -> Words:
    return tr("all rows") if sample is None else sample


class Scope:
    """It notes which parts of the settings are read, so that a section is rebuilt only when one of those changes.

    A complete scope is for the report: it wants findings and the appendix tables, and no example costs.
    """

    def __init__(self, study: Study, settings: Settings, focus: Focus | None = None, *, complete: bool = False) -> None:
        self.study = study
        self.complete = complete
        sample = focus.sample if focus and focus.sample in study.all_samples else study.headline
        self.parts: dict[str, Any] = {
            "score": study.score(focus.score if focus else None),
            "sample": sample,
            "feature": focus and focus.feature,
            "strategy": settings.strategy,
            "validation": settings.validation,
            "scorecard": settings.scorecard,
            "limits": settings.limits,
            "answers": settings.report.answers,
            "baseline": settings.baseline,
        }
        self.read: dict[str, object] = {}

    def _part(self, name: str) -> object:
        self.read[name] = self.parts[name]
        return self.parts[name]

    @property
    def score(self) -> Score:
        return cast(Score, self._part("score"))

    @property
    def sample(self) -> Sample:
        return cast(Sample, self._part("sample"))

    @property
    def feature(self) -> str | None:
        return cast(str | None, self._part("feature"))

    @property
    def strategy(self) -> Strategy:
        return cast(Strategy, self._part("strategy"))

    @property
    def validation(self) -> Validation:
        return cast(Validation, self._part("validation"))

    @property
    def scorecard(self) -> Scorecard:
        return cast(Scorecard, self._part("scorecard"))

    @property
    def limits(self) -> Limits:
        return cast(Limits, self._part("limits"))

    @property
    def answers(self) -> Answers:
        return cast(Answers, self._part("answers"))

    @property
    def baseline(self) -> Baseline | None:
        return cast(Baseline | None, self._part("baseline"))

    @property
    def ranking(self) -> Ranking:
        """Of the score and sample in focus."""
        return self.study.ranking(self.score, self.sample)

    def reference(self, score: Score) -> Ranking:
        return self.study.ranking(score, self.study.reference_of(score))

    @property
    def reviewed_scores(self) -> list[Score]:
        """The scores that findings are raised on: a benchmark is not under review, unless it is all there is."""
        return [score for score in self.study.scores if not score.data.built_here] or [self.study.scores[0]]

    def frozen(self, score: Score) -> FrozenScore | None:
        """What an earlier review fixed for this score."""
        return (
            next((kept for kept in self.baseline.scores if kept.score == score.name), None) if self.baseline else None
        )

    @property
    def costs(self) -> Costs:
        """The user's, or else examples that suit the bad rate, so that the first cost curve has a dip to find."""
        if self.strategy.costs:
            return self.strategy.costs
        everybody = self.reference(self.study.scores[0]).at(0.0)
        odds = ratio(everybody.goods, everybody.bads)
        if not odds > 0 or 10 <= odds <= 50:
            return EXAMPLE_COSTS
        return replace(EXAMPLE_COSTS, miss=float(f"{EXAMPLE_COSTS.false_alarm * odds:.0e}"))

    @property
    def prices(self) -> Prices:
        costs, portfolio = self.costs, self.study.portfolio
        if costs.use_amounts and portfolio.amount is None:
            text = tr("A loss rate or a margin needs the column that holds each loan's amount.")
            raise UserError(text, setting="amount", option="--amount")
        if costs.use_amounts and portfolio.amount_fault:
            raise UserError(portfolio.amount_fault, setting="skip_invalid", option="--skip-invalid")
        return Prices(*astuple(costs))

    @property
    def shows_money(self) -> bool:
        return self.strategy.costs is not None or not self.complete

    def money_scale(self, ranking: Ranking) -> float:
        """Turns money on a sample into money per month, if there is a monthly volume."""
        volume = self.strategy.monthly_volume
        return ratio(volume, ranking.bad.total_mass + ranking.good.total_mass) if volume else 1.0

    @property
    def rule(self) -> CutoffRule:
        """The rule in force. A fixed cut-off means nothing on another score, so it lapses when its own is dropped."""
        rule = self.strategy.rule
        if rule.kind == "auto" or self.lapsed:
            return CutoffRule("cost" if self.strategy.costs else "ks")
        return rule

    @property
    def lapsed(self) -> bool:
        rule = self.strategy.rule
        return rule.kind == "fixed" and rule.score not in (None, *(score.name for score in self.study.scores))

    def cutoff(self, score: Score, rule: CutoffRule | None = None) -> float:
        """The cut-off that the rule picks for a score on the reference sample."""
        rule, ranking, study = rule or self.rule, self.reference(score), self.study
        if rule.kind == "fixed":
            owner, frozen = study.score(rule.score), self.frozen(score)
            if owner is score:
                return rule.value
            if frozen and (kept := self.frozen(owner)) and kept.cutoff == rule.value:
                return frozen.cutoff
            rule = CutoffRule("approve", self.reference(owner).at(rule.value).approval_rate)
        if not ranking.has_both_classes:
            return ranking.reject_nobody
        if rule.kind == "ks":
            return study.measure(score, study.reference_of(score)).ks_cutoff
        if rule.kind == "cost":
            return self.lowest_cost(score, study.reference_of(score))
        return study.memo(("target", score.name), (score, rule), lambda: _TARGETS[rule.kind](ranking, rule.value))

    def review_end(self, score: Score, review: ManualReview) -> float:
        """The safe end of the zone whose applicants a person looks at."""
        if review.cutoff is not None:
            return self.cutoff(score, CutoffRule("fixed", review.cutoff))
        terms = (review.cost, review.catch_rate, review.capacity)
        return cutoff.best_review_end(self.reference(score), self.prices, self.cutoff(score), *terms)

    def lowest_cost(self, score: Score, sample: Sample) -> float:
        prices, ranking = self.prices, self.study.ranking(score, sample)
        return self.study.memo(
            ("cheapest", score.name, sample), (score, prices), lambda: cutoff.lowest_cost(ranking, prices)
        )

    def edges(self, score: Score) -> tuple[float, ...]:
        """The score's band edges, cut on the reference sample."""
        banding, frozen = self.validation.banding, self.frozen(score)
        if frozen:
            return frozen.edges
        if banding.method == "typed" and banding.edges and score is self.study.scores[0]:
            return tuple(sorted(set(banding.edges)))
        cut = bands.equal_widths if banding.method == "width" else bands.equal_counts
        return self.study.memo(
            ("edges", score.name), (score, banding), lambda: cut(self.reference(score), banding.bands)
        )

    def unit(self, score: Score) -> Unit:
        """A riskier score from 0 to 1 is a probability; one up to 100 is a percentage if its name says so."""
        stated = {name.casefold(): unit for name, unit in self.validation.units}.get(score.name.casefold())
        within, within_hundred = self.study.memo(
            ("unit", score.name), score, lambda: (score.lies_within(1), score.lies_within(100))
        )
        if stated == "none" or not score.riskier:
            return "none"
        if within and stated != "percent":
            return "probability"
        return "percent" if within_hundred and (stated == "percent" or _PERCENT_NAME.search(score.name)) else "none"

    def probability(self, score: Score) -> Probability | None:
        """How the score turns into a PD, if it does. The same way compares equal, so it can key a cache."""
        stated = dict(self.scorecard.scaled_scores).get(score.name)
        if (scaling := self.scorecard.scaling if score.data.built_here else stated) and not score.riskier:
            return points.scale(*astuple(scaling))
        return _UNITS.get(self.unit(score))
