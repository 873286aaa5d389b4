"""Findings about the file itself."""

import numpy as np

from riskeval_gui.analyses.parts.checks import present
from riskeval_gui.analyses.parts.wording import on_sample
from riskeval_gui.document.blocks import Finding
from riskeval_gui.formats import exact
from riskeval_gui.i18n import listed, sentences, tr, trn
from riskeval_gui.study.ledger import ledger
from riskeval_gui.study.scope import Scope, sample_name
from riskeval_gui.study.score import Score

MANY_UNSCORED = 0.05


def findings(scope: Scope) -> list[Finding]:
    by_score = (check(scope, score) for score in scope.reviewed_scores for check in (_special, _unscored))
    return present([_mostly_bad(scope), _overlap(scope), _few_bads(scope), *by_score, _approved_only(scope)])


def _mostly_bad(scope: Scope) -> Finding | None:
    used = ledger(scope.study, scope.score).used
    if not used.bad_rate > 0.5:
        return None
    return Finding(
        "mostly_bad",
        "amber",
        tr("More than half of the rows are bad"),
        tr(
            "{share:percent} of the rows count as bad, where {definition}.",
            share=used.bad_rate,
            definition=scope.study.portfolio.definition,
        ),
        tr("Real portfolios have few bads. If the wrong value is marked, every figure here is upside down."),
        tr("Check which value means bad. If the file was resampled on purpose, enter the true bad rate."),
    )


def _overlap(scope: Scope) -> Finding | None:
    study, ids = scope.study, scope.study.portfolio.ids
    if ids is None or len(study.samples) < 2:
        return None
    own = [ids[study.rows(sample)] for sample in study.samples]
    occurrences = np.zeros(ids.max() + 2, np.int16)
    for members in own:
        occurrences[members] += 1
    occurrences[-1] = 0
    if not (shared := int((occurrences > 1).sum())):
        return None
    shares = [float((occurrences[members] > 1).mean()) for members in own]
    return Finding(
        "sample_overlap",
        "amber",
        tr("The same customers are in more than one sample"),
        trn(
            "{n:count} value of {column} occurs in more than one of {samples}, making up to {share:percent} of a "
            "sample.",
            "{n:count} values of {column} occur in more than one of {samples}, making up to {share:percent} of a "
            "sample.",
            shared,
            column=study.portfolio.roles.id,
            samples=listed(sample for sample, share in zip(study.samples, shares, strict=True) if share),
            share=max(shares),
        ),
        tr("A model looks better on customers that it was built on, so the test is no longer independent."),
        tr("Split the samples by customer, remove the repeats, and review again."),
    )


def _few_bads(scope: Scope) -> Finding | None:
    study, limits = scope.study, scope.limits
    rankings = [(sample, study.ranking(scope.score, sample)) for sample in study.separate_samples]
    sizes = sorted(((min(r.bads, r.rows - r.bads), i) for i, (_, r) in enumerate(rankings) if r.rows))
    thin = [rankings[i] for size, i in sizes if size < max(limits.few_bads, limits.few_bads_note)]
    if not thin:
        return None
    (sample, ranking), *others = thin
    return Finding(
        "few_bads",
        "amber" if sizes[0][0] < limits.few_bads else "note",
        tr("There are few bads to judge by")
        if ranking.bads * 2 <= ranking.rows
        else tr("There are few goods to judge by"),
        sentences(
            tr(
                "There are {bads:count} bads and {goods:count} goods in {where}.",
                bads=ranking.bads,
                goods=ranking.rows - ranking.bads,
                where=on_sample(sample),
            ),
            tr("The same is seen in: {places}.", places=listed(sample_name(s) for s, _ in others)) if others else None,
        ),
        tr("With so few cases the figures move a lot by chance, and a real weakness can stay hidden."),
        tr("Read the intervals and not only the figures, or add more months of data."),
    )


def _special(scope: Scope, score: Score) -> Finding | None:
    if not score.data.special_guessed or not score.data.special:
        return None
    line = ledger(scope.study, score).line("special")
    return Finding(
        "suspected_special",
        "amber",
        tr("{score} seems to hold special codes", score=score.name),
        tr(
            "{rows:count} rows with the value {codes} were left out, since it lies far from every other score. Their "
            "bad rate is {rate:rate}.",
            rows=line.rows if line else len(score.data.special_rows),
            codes=listed(map(exact, score.data.special)),
            rate=line.bad_rate if line else None,
        ),
        tr("Such a code usually means that there is no score. Counted as one, it would distort every figure."),
        tr("Confirm the codes on the Data page, or say there that they are real scores."),
        subject=score.name,
    )


def _unscored(scope: Scope, score: Score) -> Finding | None:
    entry = ledger(scope.study, score)
    line = entry.line("no_score")
    if not line or line.rows <= MANY_UNSCORED * entry.read.rows:
        return None
    return Finding(
        "unscored_rows",
        "note",
        tr("Many rows have no {score}", score=score.name),
        tr(
            "{rows:count} rows ({share:percent}) have no score. Their bad rate is {rate:rate}, against {used:rate} for "
            "the rest.",
            rows=line.rows,
            share=line.rows / entry.read.rows,
            rate=line.bad_rate,
            used=entry.used.bad_rate,
        ),
        tr("The figures describe only the scored customers, yet the others need a decision too."),
        tr("Find out why the score is missing, and how those applicants are decided."),
        subject=score.name,
    )


def _approved_only(scope: Scope) -> Finding | None:
    if not scope.answers.approved_only:
        return None
    return Finding(
        "approved_only",
        "note",
        tr("The file holds only approved applicants"),
        tr("The reviewer states that declined applicants are not in the file."),
        tr(
            "The riskiest applicants are missing, so Gini is usually understated, and approval rates are shares of "
            "those already approved."
        ),
        tr(
            "Do not use these figures to loosen the cut-off. Add the declined applicants' scores to see what is hidden."
        ),
    )
