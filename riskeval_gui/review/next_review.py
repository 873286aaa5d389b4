"""What a review freezes for the next one, so that the old file need not be at hand."""

from dataclasses import replace

from riskeval_gui.analyses.parts.slices import expected_spread, standing
from riskeval_gui.document.structure import Document
from riskeval_gui.formats import LANGUAGES
from riskeval_gui.i18n import say
from riskeval_gui.settings import Settings
from riskeval_gui.settings.baseline import Baseline, CarriedFinding, FrozenScore
from riskeval_gui.settings.source import Roles, ScoreRole
from riskeval_gui.study.desk import Desk
from riskeval_gui.study.scope import Scope
from riskeval_gui.study.score import Score
from riskeval_gui.study.study import Study


def frozen_settings(study: Study, settings: Settings, document: Document) -> Settings:
    """The settings for next month, with nothing left to guess or choose again. The source is still the old one."""
    scope = Scope(study, settings, complete=True)
    carried = tuple(
        CarriedFinding(
            finding.id,
            finding.key,
            finding.severity,
            tuple((language, say(finding.title, language)) for language in LANGUAGES),
            finding.since or document.date,
        )
        for finding in document.findings
        if finding.needs_decision or (finding.since and not finding.accepted_because)
    )
    baseline = Baseline(document.date, document.source, tuple(_frozen(scope, score) for score in study.scores), carried)
    desk = Desk(scope)
    return replace(
        settings,
        roles=_stated_roles(study),
        strategy=replace(settings.strategy, rule=desk.fixed(desk.cutoff)),
        # An opinion is given on one month's evidence.
        report=replace(settings.report, opinion=None, opinion_text="", final=False),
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


def _stated_roles(study: Study) -> Roles:
    roles = study.portfolio.roles
    stated = {role.column: role for role in roles.scores or ()}
    scores = tuple(
        replace(
            stated.get(score.name, ScoreRole(score.name)),
            direction="riskier" if score.riskier else "safer",
            order=score.data.grades,
        )
        for score in study.scores
        if not score.data.built_here
    )
    return replace(roles, scores=scores, reference=None, split_dates=())
