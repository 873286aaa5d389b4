"""The model's inputs: how much each says, whether it holds, and whether any gives the outcome away."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from riskeval_gui.analyses.features import checks, detail
from riskeval_gui.analyses.parts import bins, metrics, rows
from riskeval_gui.analyses.parts.checks import WEIGHT, light, verdict
from riskeval_gui.analyses.parts.wording import on_sample
from riskeval_gui.document.blocks import Block, Column, Heading, Paragraph, Table
from riskeval_gui.document.structure import NotRun, Section
from riskeval_gui.i18n import Text, listed, sentences, tr, trn
from riskeval_gui.study.features import Ground, correlation_matrix, features, reference_ground
from riskeval_gui.study.profile import Profile, profile
from riskeval_gui.study.scope import Scope

LEADING, MOST_DETAILED = 3, 6
MOST_PAIRS = 1000
LISTED_CATEGORIES = 200
USEFUL_IV = 0.02
COLUMNS = (
    bins.FEATURE,
    replace(bins.IV, bar=True),
    bins.FEATURE_AUC,
    bins.MISSING_RATE,
    metrics.PSI,
    Column("status", tr("Concern"), blank=""),
)


@dataclass(frozen=True, eq=False)
class Examined:
    profile: Profile
    concern: checks.Concern | None
    line: rows.Cells
    flips: list[rows.Cells]


def section(scope: Scope) -> Section:
    title, study = tr("Features"), scope.study
    if obstacle := _obstacle(scope):
        skipped = NotRun(tr("Features: IV, drift and leakage"), *obstacle)
        return Section("features", title, list(_set_aside(scope)), not_run=[skipped])
    ground, limits = reference_ground(study), scope.limits
    profiles = [
        profile(study, one, ground, scope.validation.period, limits.thin_bads)
        for one in features(study, scope.scorecard.binning, ground)
    ]
    examined = [_examine(scope, one, ground) for one in profiles]
    concerns = [one.concern for one in examined if one.concern]
    blocks: list[Block] = [
        Paragraph(_lead(examined, ground)),
        _overview(scope, examined, ground),
        *_concerns(scope, concerns),
        *bins.shortened(scope, _flips(examined)),
        *bins.shortened(scope, _correlated(scope, profiles, ground)),
        *_set_aside(scope),
    ]
    if not scope.complete:
        undated = NotRun(tr("Features over time"), tr("No date column was chosen"), "date")
        blocks += _in_focus(scope, examined, ground)
        return Section("features", title, blocks, not_run=[] if profiles[0].periods else [undated])
    blocks += [*_leading(scope, examined, ground), *_appendix(profiles)]
    findings, n = checks.findings(concerns), len(examined)
    evidence = trn(
        "No sign of leakage or drift in {n:count} feature", "No sign of leakage or drift in {n:count} features", n
    )
    untested = []
    if not profiles[0].shifts:
        evidence = trn("No sign of leakage in {n:count} feature", "No sign of leakage in {n:count} features", n)
        untested = [NotRun(tr("Drift of the features"), tr("There is one sample, and no second period"), "date")]
    thin = ground.totals.bad.records[0] < limits.thin_bads
    return Section("features", title, blocks, findings, verdict(findings, evidence, thin=thin), untested)


def _opening(one: Examined, ground: Ground) -> list[Block]:
    return [Heading(one.profile.feature.name), Paragraph(detail.describe(one.profile, ground.sample))]


def _in_focus(scope: Scope, examined: Sequence[Examined], ground: Ground) -> Iterator[Block]:
    chosen = next((one for one in examined if one.profile.feature.name == scope.feature), examined[0])
    yield from _opening(chosen, ground)
    if chosen.concern:
        yield checks.finding([chosen.concern])
    yield from detail.on_screen(chosen.profile, ground.sample, scope.limits)


def _leading(scope: Scope, examined: Sequence[Examined], ground: Ground) -> Iterator[Block]:
    """The strongest few, and those with the gravest concerns."""
    gravity = {one: WEIGHT[one.concern.raised.severity] for one in examined if one.concern}
    detailed = list(dict.fromkeys((*examined[:LEADING], *sorted(gravity, key=lambda one: -gravity[one]))))
    for one in detailed[:MOST_DETAILED]:
        yield from _opening(one, ground)
        yield from detail.in_print(one.profile, ground.sample, scope.limits, one.concern.kind if one.concern else None)
    if len(detailed[:MOST_DETAILED]) < len(examined):
        yield Paragraph(tr("The workbook has the bins of every feature, on every sample."), "note")


def _obstacle(scope: Scope) -> tuple[Text, str] | None:
    """Why nothing can be said, and the setting that would help."""
    portfolio = scope.study.portfolio
    if not portfolio.features:
        none = tr("No column can serve as a feature") if portfolio.set_aside else tr("No feature columns were chosen")
        return none, "features"
    if not reference_ground(scope.study).has_both_classes:
        return tr("Bins can only be cut on rows with both bads and goods"), ""
    return None


def _examine(scope: Scope, one: Profile, ground: Ground) -> Examined:
    feature, limits, count = one.feature, scope.limits, len(scope.study.portfolio.features)

    def examine() -> Examined:
        concern = checks.concern(one, ground.sample, limits, count)
        shifts = [
            (shift.psi, name) for name, shift, _ in one.shifts[: len(one.others) or 1] if not math.isnan(shift.psi)
        ]
        psi, where = max(shifts, key=lambda pair: pair[0], default=(math.nan, None))
        line: rows.Cells = {
            "feature": feature.name,
            "kind": "category" if feature.categories else "number",
            "bins": len(one.filled),
            "rows": ground.totals.known.records[0],
            "bads": ground.totals.bad.records[0],
            "iv": feature.evidence.iv,
            **rows.estimate("auc", feature.auc),
            "missing_rate": one.missing_rate,
            "psi": psi,
            "psi_in": where,
            "status": concern.badge if concern else None,
        }
        return Examined(one, concern, line, [_flip_line(one, flip) for flip in checks.flips(one, limits, count)])

    return scope.study.memo(("examined", feature.name), (one, limits), examine)


def _lead(examined: Sequence[Examined], ground: Ground) -> Text:
    best = examined[0].profile.feature
    useful = sum(one.profile.feature.evidence.iv >= USEFUL_IV for one in examined)
    troubled = [one.profile.feature.name for one in examined if one.concern]
    return sentences(
        tr(
            "On {where} ({rows:count} rows, {bads:count} bad), {feature!b} says most about risk, with an IV of "
            "{iv!b:ratio}.",
            where=on_sample(ground.sample),
            rows=float(ground.totals.known.records[0]),
            bads=float(ground.totals.bad.records[0]),
            feature=best.name,
            iv=best.evidence.iv,
        ),
        tr(
            "Features with an IV of {limit} or more: {useful:count} of {all:count}.",
            limit=USEFUL_IV,
            useful=useful,
            all=len(examined),
        )
        if len(examined) > 1
        else None,
        tr("Look closer at {features!b}.", features=listed(troubled, 5)) if troubled else None,
    )


def _overview(scope: Scope, examined: Sequence[Examined], ground: Ground) -> Table:
    first, lines = examined[0].profile, [one.line for one in examined]
    psi = tr("PSI is the highest of the other samples.") if first.others else tr("PSI is that of the latest period.")
    note = sentences(
        tr("IV, AUC and the missing rate are on {where}, where the bins were cut.", where=on_sample(ground.sample)),
        psi if first.shifts else None,
        _rules(scope) if scope.complete else None,
    )
    wanted = {"psi": bool(first.shifts), "status": any(one.concern for one in examined)}
    columns = [column for column in COLUMNS if wanted.get(column.id, True)]
    return Table("features", tr("Features, highest IV first"), columns, lines, note=note)


def _rules(scope: Scope) -> Text:
    binning = scope.scorecard.binning
    edited = [edit.feature for edit in binning.edits if edit.feature in scope.study.portfolio.features]
    return sentences(
        tr(
            "A number has at most {most:count} bins, as a rule of at least {share:percent} of the rows, and rarer "
            "categories are pooled.",
            most=binning.most_bins,
            share=binning.min_share,
        ),
        tr("The bad rate may have one peak or valley.")
        if binning.turn
        else tr("The bad rate only rises or falls, unless a number has very few values."),
        tr("The bins of {features} were changed by hand.", features=listed(edited)) if edited else None,
    )


def _set_aside(scope: Scope) -> Iterator[Table]:
    if aside := scope.study.portfolio.set_aside:
        lines: list[rows.Cells] = [{"column": name, "reason": reason} for name, reason in aside.items()]
        yield Table(
            "set_aside",
            tr("Columns set aside"),
            [Column("column", tr("Column")), Column("reason", tr("Reason"))],
            lines,
        )


def _concerns(scope: Scope, concerns: Sequence[checks.Concern]) -> Iterator[Block]:
    lines: list[rows.Cells] = [
        {"feature": one.feature, "kind": one.kind, "status": one.badge, "seen": one.raised.seen}
        for one in sorted(concerns, key=lambda one: -WEIGHT[one.raised.severity])
    ]
    columns = [bins.FEATURE, COLUMNS[-1], Column("seen", tr("What was seen"))]
    return bins.shortened(
        scope, Table("feature_concerns", tr("Suspected leakage, drift and sign changes"), columns, lines)
    )


def _flip_line(one: Profile, flip: checks.Flip) -> rows.Cells:
    line = bins.bin_lines(one.feature, flip.other.bins, flip.other.evidence, [flip.place])[0]
    status = light(1, 0, math.inf, sure=flip.sure)
    return line | {
        "sample": flip.other.name,
        "reference_woe": one.feature.evidence.woe[flip.place],
        "p": flip.p,
        "status": status,
    }


def _flips(examined: Sequence[Examined]) -> Table:
    lines = [line for one in examined for line in one.flips]
    before = replace(bins.WOE, id="reference_woe", title=tr("Reference WOE"))
    columns = [bins.FEATURE, bins.BIN, metrics.SAMPLE, metrics.ROWS, metrics.BADS, before, bins.WOE, metrics.STATUS]
    surest_first = [lines[place] for place in np.argsort(rows.column(lines, "p"), kind="stable")]
    return Table("woe_sign_changes", tr("Bins whose WOE changes sign"), columns, surest_first)


def _correlated(scope: Scope, profiles: Sequence[Profile], ground: Ground) -> Table:
    chosen, limit = [one.feature for one in profiles], scope.scorecard.selection.max_correlation
    matrix = (
        np.triu(correlation_matrix(scope.study, chosen, ground, "page"), 1) if len(chosen) > 1 else np.zeros((1, 1))
    )
    pairs = sorted(np.argwhere(np.abs(matrix) > limit).tolist(), key=lambda pair: -abs(matrix[pair[0], pair[1]]))
    lines: list[rows.Cells] = [
        {
            "feature": chosen[first].name,
            "iv": chosen[first].evidence.iv,
            "other": chosen[second].name,
            "other_iv": chosen[second].evidence.iv,
            "correlation": matrix[first, second],
        }
        for first, second in pairs[:MOST_PAIRS]
    ]
    explained = tr("The correlation of the two features' WOE. Near 1, they say the same, and a model needs only one.")
    columns = [
        bins.FEATURE,
        bins.IV,
        Column("other", tr("Correlated with")),
        replace(bins.IV, id="other_iv"),
        Column("correlation", tr("Correlation"), "factor", explained),
    ]
    note = (
        tr("These are the strongest {shown:count} of {all:count}.", shown=len(lines), all=len(pairs))
        if len(pairs) > len(lines)
        else ""
    )
    return Table("correlations", tr("Pairs correlated above {limit}", limit=limit), columns, lines, note=note)


def _appendix(profiles: Sequence[Profile]) -> Iterator[Table]:
    lines = [
        line | {"holds": one.feature.spelt_out(place, LISTED_CATEGORIES)}
        for one in profiles
        for place, line in zip(one.filled, detail.reference_lines(one), strict=True)
    ]
    yield Table(
        "bins",
        tr("Binning"),
        [bins.FEATURE, replace(bins.BIN, id="holds"), *detail.BIN_COLUMNS[1:]],
        lines,
        appendix=True,
        sheet=tr("Binning"),
    )
    if lines := [line for one in profiles for other in one.others for line in detail.other_lines(one, other)]:
        columns = [bins.FEATURE, metrics.SAMPLE, *detail.OTHER_COLUMNS]
        yield Table("bins_by_sample", tr("Bins on the other samples"), columns, lines, appendix=True)
    if lines := [line for one in profiles if one.periods for line in detail.period_lines(one.periods)]:
        yield Table(
            "feature_periods", tr("Features by period"), [bins.FEATURE, *detail.PERIOD_COLUMNS], lines, appendix=True
        )
