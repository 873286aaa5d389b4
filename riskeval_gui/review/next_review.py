"""What a review freezes for the next one, so that the old file need not be at hand."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from riskeval_gui.analyses.parts.slices import expected_spread, standing
from riskeval_gui.document.blocks import Finding
from riskeval_gui.document.structure import Document
from riskeval_gui.formats import LANGUAGES
from riskeval_gui.i18n import say
from riskeval_gui.loading.guessing import SINGLE_COLUMNS
from riskeval_gui.loading.vocabulary import key
from riskeval_gui.settings import Settings, changed
from riskeval_gui.settings.baseline import Baseline, CarriedFinding, FrozenCard, FrozenScore
from riskeval_gui.settings.report import OWN, Report
from riskeval_gui.settings.scorecard import Scorecard
from riskeval_gui.settings.source import Roles
from riskeval_gui.settings.strategy import CutoffRule, Strategy
from riskeval_gui.study.frozen_card import freeze_card
from riskeval_gui.study.scope import Scope
from riskeval_gui.study.score import Score
from riskeval_gui.study.study import Study


def frozen_settings(study: Study, settings: Settings, document: Document, columns: Sequence[str] = ()) -> Settings:
    """The settings for next month, with nothing left to guess or choose again. The source is still the old one."""
    scope, earlier = Scope(study, settings, complete=True), settings.baseline or Baseline("", "", ())
    card, scorecard = _card(scope)
    # A benchmark beside a real score is fitted again, so its bands and cut-off are found again too.
    scores = tuple(_frozen(scope, score) for score in scope.reviewed_scores)
    baseline = Baseline(
        document.date,
        document.source,
        scores,
        tuple(_carried(finding, document.date, earlier) for finding in document.findings if _is_open(finding)),
        card,
        tuple(dict.fromkeys([*columns, *earlier.columns])),
        _last_day(study) or earlier.last_day,
    )
    return replace(
        settings,
        roles=_awaiting(_stated_roles(study, settings.roles, card), earlier),
        strategy=_fixed_strategy(scope, [kept.score for kept in scores]),
        scorecard=scorecard,
        report=_next_report(settings.report, document.findings),
        baseline=baseline,
    )


def _frozen(scope: Scope, score: Score) -> FrozenScore:
    earlier, spread, records = scope.frozen(score), expected_spread(scope, score), scope.study.records(score)
    return FrozenScore(
        score.name,
        float(scope.cutoff(score)),
        scope.edges(score),
        tuple(spread.shares.tolist()),
        spread.evidence,
        records.bad_factor,
        records.good_factor,
        earlier.reference if earlier else standing(scope, score, scope.study.reference_of(score)),
        standing(scope, score, scope.sample),
    )


def _card(scope: Scope) -> tuple[FrozenCard | None, Scorecard]:
    scorecard = scope.scorecard
    if not scope.study.scores[0].data.built_here:
        return scope.baseline.card if scope.baseline else None, scorecard
    card = freeze_card(scope)
    scaled = ((card.score, scorecard.scaling),) if card else ()
    return card, replace(scorecard, benchmark=False, scaled_scores=scaled)


def _fixed_strategy(scope: Scope, kept: Sequence[str]) -> Strategy:
    strategy, champion = scope.strategy, scope.study.scores[0]
    if (review := strategy.review) and strategy.costs:
        strategy = changed(strategy, "review.cutoff", float(scope.review_end(champion, review)))
    scenarios = tuple(scenario for scenario in strategy.scenarios if scenario.score in (None, *kept))
    return replace(
        strategy, rule=CutoffRule("fixed", float(scope.cutoff(champion)), champion.name), scenarios=scenarios
    )


def _stated_roles(study: Study, given: Roles, card: FrozenCard | None) -> Roles:
    roles = study.portfolio.roles
    # Where no special code occurred and the user has not ruled them out, next month's must still be noticed.
    ruled_out = {key(role.column) for role in given.scores or () if role.special == ()}
    scores = tuple(
        replace(
            role,
            direction="riskier" if study.score(role.column).riskier else "safer",
            special=role.special or (() if key(role.column) in ruled_out else None),
        )
        for role in roles.scores or ()
    )
    features = dict.fromkeys([*study.portfolio.features, *(one.name for one in (card.features if card else ()))])
    return replace(roles, scores=scores, reference=None, split_dates=(), features=tuple(features), all_features=False)


def _awaiting(roles: Roles, earlier: Baseline) -> Roles:
    """A column that one month's file lacked, above all the outcome, is looked for again in the next."""
    for role, column in earlier.absent:
        if role in ("segments", "features"):
            roles = changed(roles, role, tuple(dict.fromkeys([*getattr(roles, role), column])))
        elif role in SINGLE_COLUMNS and not getattr(roles, role):
            roles = changed(roles, role, column)
    return roles


def _last_day(study: Study) -> str:
    dates = study.portfolio.dates
    judged = () if dates is None else dates[(study.portfolio.outcome >= 0) & ~np.isnat(dates)]
    return str(np.max(judged)) if len(judged) else ""


def _is_open(finding: Finding) -> bool:
    return not finding.accepted_because and (finding.needs_decision or bool(finding.since) or finding.id == OWN)


def _carried(finding: Finding, date: str, earlier: Baseline) -> CarriedFinding:
    if finding.id != OWN and not finding.evidence:  # it was only carried here, and goes on in its first words
        return replace(next(one for one in earlier.findings if one.key == finding.key), severity=finding.severity)
    titles = tuple((language, say(finding.title, language)) for language in LANGUAGES)
    return CarriedFinding(finding.id, finding.key, finding.severity, titles, finding.since or date)


def _next_report(report: Report, findings: Sequence[Finding]) -> Report:
    """The opinion and the outcome window belong to one month, and an own finding that was accepted is closed."""
    for finding in findings:
        if finding.id == OWN and finding.accepted_because:
            report = report.without_own(finding.subject)
    keys = {finding.key for finding in findings}
    responses = tuple(said for said in report.responses if said.key in keys)
    answers = replace(report.answers, window_complete=None)
    return replace(report, answers=answers, opinion=None, opinion_text="", final=False, responses=responses)
