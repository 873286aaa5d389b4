"""Findings about how a score ranks."""

from riskeval_gui.analyses.discrimination.tests import decays, graded_auc
from riskeval_gui.analyses.parts.checks import Case, alarm, present
from riskeval_gui.analyses.parts.wording import labelled, on_sample
from riskeval_gui.core.bands import between_distinct
from riskeval_gui.document.blocks import Finding
from riskeval_gui.i18n import Text, tr
from riskeval_gui.study.scope import Scope, sample_name
from riskeval_gui.study.score import Score
from riskeval_gui.study.study import Sample


def findings(scope: Scope) -> list[Finding]:
    found: list[Finding | None] = [_decay(scope)]
    for score in scope.reviewed_scores:
        backwards = _backwards(scope, score)
        explained = backwards and backwards.severity == "red"
        found += [
            backwards,
            _hard_labels(scope, score),
            None if explained else _weak(scope, score),
            _leak(scope, score),
        ]
    return present(found)


def _auc_seen(scope: Scope, score: Score, sample: Sample) -> Text:
    auc = scope.study.measure(score, sample).auc
    return tr(
        "On {where}, {score} has an AUC of {auc:ratio} (95% interval {low:ratio} to {high:ratio}).",
        where=on_sample(sample),
        score=score.name,
        auc=auc.value,
        low=auc.low,
        high=auc.high,
    )


def _tests(scope: Scope) -> int:
    return len(scope.reviewed_scores) * len(scope.study.all_samples)


def _backwards(scope: Scope, score: Score) -> Finding | None:
    sample = scope.study.reference_of(score)
    auc, title = scope.study.measure(score, sample).auc, tr("{score} may be the wrong way round", score=score.name)
    why = tr("Used the wrong way round, a score rejects the best applicants and accepts the worst.")
    if not score.data.direction and not score.riskier and score.lies_within(1):
        seen = tr(
            "{score} looks like a probability, but higher values are safer. It was reviewed that way round, and not "
            "as a PD.",
            score=score.name,
        )
        check = tr(
            "See whether it is the probability of being good, or the wrong value is marked bad. Then state the "
            "direction."
        )
        return Finding("backwards_score", "amber", title, seen, why, check, subject=score.name)
    case = Case(0.5 - auc.value, auc.p_below(0.5), score.name, _auc_seen(scope, score, sample))
    raised = alarm([case], 0, 0, scope.limits, tests=len(scope.reviewed_scores), doubts=True)
    check = tr("An AUC under 0.5 is worse than a coin toss. Check the stated direction, and which value means bad.")
    return raised.finding("backwards_score", title, why, check, score.name) if raised else None


def _hard_labels(scope: Scope, score: Score) -> Finding | None:
    edges = between_distinct(scope.study.ranking(score, None), 2)
    if not edges:
        return None
    return Finding(
        "hard_labels",
        "amber",
        tr("{score} is a decision, not a score", score=score.name),
        tr("{score} takes only two values.", score=score.name),
        tr("Two values allow just one cut-off, and AUC and KS then understate the model behind them."),
        tr("Export the probability or the points from which the decision was made."),
        subject=score.name,
    )


def _auc_cases(scope: Scope, score: Score, limit: float, sign: int) -> list[Case]:
    """With sign -1, a low AUC is the fault."""
    cases = []
    for sample in scope.study.all_samples:
        auc = scope.study.measure(score, sample).auc
        p = auc.p_above(limit) if sign > 0 else auc.p_below(limit)
        # An error of 0, from a few perfectly ranked rows, proves nothing.
        enough = scope.study.ranking(score, sample).bads >= scope.limits.thin_bads
        cases.append(Case(sign * auc.value, p if enough else 1.0, sample_name(sample), _auc_seen(scope, score, sample)))
    return cases


def _weak(scope: Scope, score: Score) -> Finding | None:
    limits = scope.limits
    cases = _auc_cases(scope, score, limits.auc_amber, -1)
    if not (raised := alarm(cases, -limits.auc_amber, -limits.auc_red, limits, tests=_tests(scope), doubts=True)):
        return None
    return raised.finding(
        "weak_discrimination",
        tr(
            "{score} ranks risk weakly: AUC under {limit:factor}",
            score=score.name,
            limit=limits.auc_red if raised.severity == "red" else limits.auc_amber,
        ),
        tr("A weak score rejects many goods for each bad that it stops."),
        tr("Compare it with a benchmark built from the features, and look for segments in which it fails."),
        score.name,
    )


def _leak(scope: Scope, score: Score) -> Finding | None:
    limits = scope.limits
    cases = _auc_cases(scope, score, limits.leakage_amber, 1)
    if not (raised := alarm(cases, limits.leakage_amber, limits.leakage_red, limits, tests=_tests(scope), doubts=True)):
        return None
    return raised.finding(
        "suspected_leakage",
        tr("{score} ranks suspiciously well", score=score.name),
        tr(
            "Credit scores rarely get this high. An input that is known only after default would not work on new "
            "applicants."
        ),
        tr("Check that every input was known on the day of the decision."),
        score.name,
    )


def _decay(scope: Scope) -> Finding | None:
    limits = scope.limits
    cases = [
        Case(
            one.loss,
            one.change.p_below() if scope.study.ranking(one.score, one.sample).bads >= limits.thin_bads else 1.0,
            labelled(one.score.name, one.sample),
            tr(
                "The Gini of {score} fell from {before:ratio} on the reference to {after:ratio} on {where}, a loss of "
                "{loss:share}.",
                score=one.score.name,
                before=one.before.value,
                after=one.after.value,
                where=on_sample(one.sample),
                loss=one.loss,
            ),
            challenger=one.score is not scope.score,
        )
        for one in decays(scope)
        if one.score in scope.reviewed_scores
    ]
    if (initial := scope.validation.initial_auc) is not None and initial > 0.5:
        auc = graded_auc(scope, scope.sample)[1]
        seen = tr(
            "On {where} the AUC is {auc:ratio}, against an initial {initial:ratio}.",
            where=on_sample(scope.sample),
            auc=auc.value,
            initial=initial,
        )
        cases.append(Case((initial - auc.value) / (initial - 0.5), auc.p_below(initial), tr("Initial AUC"), seen))
    if not (raised := alarm(cases, limits.decay_amber, limits.decay_red, limits, doubts=True)):
        return None
    return raised.finding(
        "gini_decay",
        tr("Gini is lower than it was in development"),
        tr("The model is overfitted or ageing, so it will stop fewer bads than its development figures promise."),
        tr("See in which months and segments the fall began, and which features changed."),
    )
