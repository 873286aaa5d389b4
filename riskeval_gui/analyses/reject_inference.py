"""What the approved alone hide. Every figure that rests on the declined is marked as inferred."""

from collections.abc import Sequence

import numpy as np

from riskeval_gui.analyses.parts import metrics, rows
from riskeval_gui.analyses.parts.curves import share_axis
from riskeval_gui.core.ranking import Ranking
from riskeval_gui.core.rejects import Inferred, ThroughTheDoor, declined_rank
from riskeval_gui.document.blocks import Block, Column, Paragraph, Table
from riskeval_gui.document.chart import Axis, Chart, Series
from riskeval_gui.document.structure import NotRun, Section
from riskeval_gui.i18n import Text, sentences, tr
from riskeval_gui.loading.portfolio import INDETERMINATE
from riskeval_gui.study.scaling import fitted_probability
from riskeval_gui.study.scope import Scope

UPLIFTS = (1.0, 1.5, 2.0, 3.0, 4.0)
APPROVALS = (0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)
CLEARLY_RISKIER, FEWEST_DECLINED = 0.65, 30
TITLE = tr("Reject inference")
_UPLIFT = Column(
    "uplift",
    tr("Uplift"),
    "exact",
    tr(
        "How many times the odds of bad of a declined applicant are those of an approved one with the same score. It "
        "is an assumption, and 2 to 4 is customary."
    ),
    blank="",
)


def section(scope: Scope) -> Section:
    def skipped(reason: Text, setting: str = "") -> Section:
        return Section("reject_inference", TITLE, not_run=[NotRun(TITLE, reason, setting)])

    stated = scope.scorecard.declined
    study, score, ranking = scope.study, scope.score, _ranking(scope)
    if not ranking.unknown.total_mass:
        return skipped(tr("The file has no declined applicants: rows with a score and no outcome"))
    if stated is False:
        return skipped(tr("The rows without an outcome are said not to be declined applicants"), "declined")
    if not stated and not study.memo(("look declined", score.name), ranking, lambda: _look_declined(ranking)):
        recent = tr("The rows without an outcome are few or not clearly riskier, so they may just be recent")
        return skipped(recent, "declined")
    if not ranking.has_both_classes or not (probability := fitted_probability(scope, score)):
        return skipped(tr("No rising curve links {score} to the bad rate", score=score.name))
    door, uplift = ThroughTheDoor(ranking, probability), scope.scorecard.uplift
    uplifts = sorted({*UPLIFTS, uplift})
    range_ = study.memo(("inferred", score.name), (ranking, probability, uplifts), lambda: door.infer(uplifts))
    chosen = next(one for one in range_ if one.uplift == uplift)
    method = tr(
        "Each declined applicant counts as part of a bad and the rest of a good. The part is the PD that a logistic "
        "curve through the approved gives for their score, with its odds multiplied by the uplift. All samples are "
        "taken together. No other section uses these inferred figures."
    )
    blocks: list[Block] = [
        Paragraph(_lead(scope, door, chosen)),
        *_charts(scope, door, range_, chosen),
        _by_uplift(scope, door, range_, chosen),
        _strategy(scope, door, range_),
        Paragraph(method, "note"),
    ]
    return Section("reject_inference", TITLE, blocks)


def _ranking(scope: Scope) -> Ranking:
    """Of all rows but the indeterminate, who were approved and are no applicants to infer anything about."""
    study, score = scope.study, scope.score

    def rank() -> Ranking:
        decided = study.portfolio.outcome != INDETERMINATE
        return study.ranking(score, None) if decided.all() else study.rank(score, np.flatnonzero(decided))

    return study.memo(("with declined", score.name), score, rank)


def _look_declined(ranking: Ranking) -> bool:
    return ranking.unknown.total_records >= FEWEST_DECLINED and declined_rank(ranking) >= CLEARLY_RISKIER


def _lead(scope: Scope, door: ThroughTheDoor, chosen: Inferred) -> Text:
    ranking = door.ranking
    return sentences(
        tr(
            "{declined!b:count} rows have a score but no outcome, and are taken as declined applicants.",
            declined=ranking.unknown.total_records,
        ),
        tr(
            "On the approved ({rows:count} rows, {bads:count} bad), {score!b} has an observed Gini of {gini!b:ratio}.",
            rows=ranking.rows,
            bads=ranking.bads,
            score=scope.score.name,
            gini=scope.study.measure(scope.score, None).gini.value,
        ),
        tr(
            "With an uplift of {uplift}, an inferred {rate:percent} of the declined would have gone bad, and the "
            "inferred Gini on all applicants is {gini!b:ratio}.",
            uplift=chosen.uplift,
            rate=chosen.declined_bad_rate,
            gini=chosen.gini,
        ),
    )


def _by_uplift(scope: Scope, door: ThroughTheDoor, range_: Sequence[Inferred], chosen: Inferred) -> Table:
    cutoff, observed = scope.cutoff(scope.score), scope.study.measure(scope.score, None)
    ranking, at = door.ranking, door.ranking.at(cutoff)
    lines: list[rows.Cells] = [
        {
            "score": scope.score.name,
            "basis": tr("Observed"),
            "inferred": False,
            "uplift": None,
            **rows.counts(scope, ranking),
            "gini": observed.gini.value,
            "ks": observed.ks.value,
            "approval_rate": at.approval_rate,
            "accepted_bad_rate": at.accepted_bad_rate,
        }
    ]
    for one in range_:
        both = door.along(one.uplift, np.array([cutoff]))
        lines.append(
            {
                "score": scope.score.name,
                "basis": tr("Inferred"),
                "inferred": True,
                "uplift": one.uplift,
                "rows": ranking.rows + ranking.unknown.total_records,
                "bads": ranking.bads + one.declined_bad_rate * ranking.unknown.total_records,
                "bad_rate": both.bad_rate,
                "declined_bad_rate": one.declined_bad_rate,
                "gini": one.gini,
                "ks": one.ks,
                "approval_rate": both.approval_rate[0],
                "accepted_bad_rate": both.accepted_bad_rate[0],
                "_tone": "strong" if one is chosen else None,
            }
        )
    figures = [metrics.BAD_RATE, metrics.GINI, metrics.KS, metrics.APPROVAL_RATE, metrics.ACCEPTED_BAD_RATE]
    note = tr(
        "The observed line is of the approved, and the inferred lines of all applicants. The last two columns are for "
        "the rule “{decision}”.",
        decision=scope.score.decision(cutoff),
    )
    columns = [Column("basis", tr("Figures")), _UPLIFT, metrics.ROWS, metrics.BADS, *figures]
    return Table("reject_inference", tr("Observed and inferred figures"), columns, lines, note=note)


def _strategy(scope: Scope, door: ThroughTheDoor, range_: Sequence[Inferred]) -> Table:
    cutoffs = np.array(list(dict.fromkeys(map(door.approving, APPROVALS))))
    ranking, curves = door.ranking, [door.along(one.uplift, cutoffs) for one in range_]
    lines: list[rows.Cells] = []
    for place, cutoff in enumerate(cutoffs.tolist()):
        accepted = ranking.banded([cutoff])
        lines.append(
            {
                "score": scope.score.name,
                **rows.cutoff(scope.score, cutoff),
                "approval_rate": curves[0].approval_rate[place],
                "rows": accepted.known.records[1],
                "bads": accepted.bad.records[1],
                "declined": accepted.unknown.records[1],
                "observed_bad_rate": accepted.bad_rate[1],
                **{
                    f"inferred_{one.uplift:g}": curve.accepted_bad_rate[place]
                    for one, curve in zip(range_, curves, strict=True)
                },
            }
        )
    shown = [one for one in range_ if one.uplift in (UPLIFTS[0], scope.scorecard.uplift, UPLIFTS[-1])]
    columns = [
        metrics.CUTOFF,
        metrics.APPROVAL_RATE,
        metrics.ROWS,
        metrics.BADS,
        Column("declined", tr("Declined"), "count"),
        Column("observed_bad_rate", tr("Observed"), "rate"),
        *(Column(f"inferred_{one.uplift:g}", _name(one), "rate", minor=one not in shown) for one in range_),
    ]
    note = tr(
        "The approval rate is of all applicants. Rows, bads and declined are those on the safe side of the cut-off."
    )
    return Table("inferred_strategy", tr("Bad rate of the accepted, observed and inferred"), columns, lines, note=note)


def _name(one: Inferred) -> Text:
    return tr("Inferred ×{uplift}", uplift=one.uplift)


def _charts(scope: Scope, door: ThroughTheDoor, range_: Sequence[Inferred], chosen: Inferred) -> list[Chart]:
    observed = scope.study.measure(scope.score, None)
    cutoffs = np.array(list(dict.fromkeys(map(door.approving, np.linspace(0.02, 1, 50)))))
    curve, (low, high) = (
        door.along(chosen.uplift, cutoffs),
        (door.along(range_[end].uplift, cutoffs).accepted_bad_rate for end in (0, -1)),
    )
    strategy = Chart(
        "inferred_trade_off",
        tr("Strategy"),
        tr("Approving all: {rate:percent} bad (inferred)", rate=curve.bad_rate),
        share_axis(tr("Share of all applicants approved")),
        Axis(metrics.ACCEPTED_BAD_RATE.title, "percent"),
        [
            Series(_name(chosen), curve.approval_rate, curve.accepted_bad_rate, "cutoff", "line", low, high),
            Series(tr("Observed"), curve.approval_rate, door.ranking.along(cutoffs).accepted_bad_rate),
        ],
        legend="upper left",
        help=tr(
            "The observed line levels off where only the declined are left. The ribbon spans the range of uplifts."
        ),
    )
    uplifts, ends = [one.uplift for one in range_], [range_[0].uplift, range_[-1].uplift]
    ginis = [one.gini for one in range_]
    power = Chart(
        "inferred_power",
        tr("Gini and KS"),
        tr("Inferred Gini {low:ratio} to {high:ratio}", low=min(ginis), high=max(ginis)),
        Axis(_UPLIFT.title),
        Axis("", "number", min(0.0, observed.gini.value, *ginis), 1),
        [
            Series(tr("Gini, inferred"), uplifts, ginis, "0", "trend"),
            Series(tr("Gini, observed"), ends, [observed.gini.value] * 2, "0", "dashed"),
            Series(tr("KS, inferred"), uplifts, [one.ks for one in range_], "2", "trend"),
            Series(tr("KS, observed"), ends, [observed.ks.value] * 2, "2", "dashed"),
        ],
        help=_UPLIFT.help or "",
    )
    return [strategy, power]
