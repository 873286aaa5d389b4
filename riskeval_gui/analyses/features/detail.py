"""One feature: its bins on each sample, and its figures over time."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from riskeval_gui.analyses.features.checks import Kind
from riskeval_gui.analyses.parts import bins, metrics, rows
from riskeval_gui.analyses.parts.wording import on_sample
from riskeval_gui.core.inference import rate_interval
from riskeval_gui.core.tally import Tally
from riskeval_gui.document.blocks import Block, Column, Table
from riskeval_gui.document.chart import Axis, Chart, Guide, Series
from riskeval_gui.i18n import Text, Words, compose, tr
from riskeval_gui.settings.validation import Limits
from riskeval_gui.study.profile import Breakdown, Comparison, Profile
from riskeval_gui.study.scope import sample_name
from riskeval_gui.study.study import Sample

BIN_COLUMNS = (
    bins.BIN,
    metrics.ROWS,
    metrics.SHARE,
    metrics.BADS,
    replace(metrics.BAD_RATE, bar=True),
    bins.WOE,
    bins.IV,
)
OTHER_COLUMNS = (*BIN_COLUMNS, metrics.PSI)
PERIOD_COLUMNS = (
    Column("period", tr("Period")),
    metrics.ROWS,
    metrics.BADS,
    bins.FEATURE_AUC,
    bins.MISSING_RATE,
    metrics.PSI,
)


def reference_lines(profile: Profile) -> list[rows.Cells]:
    return bins.bin_lines(profile.feature, profile.reference, profile.feature.evidence, profile.filled)


def other_lines(profile: Profile, other: Comparison) -> list[rows.Cells]:
    lines = bins.bin_lines(profile.feature, other.bins, other.evidence, profile.filled)
    pairs = zip(lines, other.shift.contributions[profile.filled].tolist(), strict=True)
    return [line | {"sample": other.name, "psi": psi} for line, psi in pairs]


def period_lines(periods: Breakdown) -> list[rows.Cells]:
    figures = {
        "rows": periods.totals.known.records,
        "bads": periods.totals.bad.records,
        "auc": periods.auc.values,
        "missing_rate": periods.missing_rate,
        "psi": periods.psi,
    }
    one_class = {"why": tr("A dash: the rows are all good or all bad, so there is nothing to rank.")}
    lines: list[rows.Cells] = []
    for name, *values in zip(periods.names, *(column.tolist() for column in figures.values()), strict=True):
        line = dict(zip(figures, values, strict=True))
        lines.append(
            {"feature": periods.feature.name, "period": name, **line, **(one_class if math.isnan(line["auc"]) else {})}
        )
    return lines


def describe(profile: Profile, reference: Sample) -> Text:
    feature, rates = profile.feature, profile.reference.bad_rate
    if np.count_nonzero(~np.isnan(rates)) < 2:
        return tr("{feature!b} has all its rows in one bin, and so says nothing about risk.", feature=feature.name)
    safest, riskiest = int(np.nanargmin(rates)), int(np.nanargmax(rates))
    return tr(
        "On {where}, {feature!b} has an IV of {iv!b:ratio}. Its bad rate runs from {low:rate} in “{safest}” to "
        "{high:rate} in “{riskiest}”.",
        where=on_sample(reference),
        feature=feature.name,
        iv=feature.evidence.iv,
        low=float(rates[safest]),
        safest=feature.labels[safest],
        high=float(rates[riskiest]),
        riskiest=feature.labels[riskiest],
    )


def _latest_judged(profile: Profile) -> Comparison | None:
    return next((other for other in reversed(profile.others) if other.bins.known.records.any()), None)


def rate_chart(profile: Profile, reference: Sample) -> Chart:
    shown, feature, other = profile.filled, profile.feature, _latest_judged(profile)
    positions = np.arange(len(shown), dtype=float)

    def bars(name: Words, counted: Tally, colour: str) -> Series:
        rates = counted.bad_rate[shown]
        return Series(name, rates, positions, colour, "bars", *rate_interval(rates, counted.known.evidence[shown]))

    series = [bars("", profile.reference, "primary")]
    if other:
        series = [bars(sample_name(reference), profile.reference, "reference"), bars(other.name, other.bins, "primary")]
    rates = np.nan_to_num(profile.reference.bad_rate[shown])
    return Chart(
        "feature_bad_rate",
        tr("Bad rate"),
        tr("{feature}, by bin", feature=feature.name),
        Axis(tr("Bad rate"), "percent", 0),
        Axis(categories=[feature.labels[place] for place in shown]),
        series,
        legend="lower right" if len(rates) and rates[0] >= rates[-1] else "upper right",
        help=tr("The whiskers are 95% intervals. Bins that hold keep their order from one sample to the next."),
    )


def time_charts(profile: Profile, limits: Limits) -> Iterator[Chart]:
    periods = profile.periods
    if not periods or len(periods.names) < 2:
        return
    x, along = np.arange(len(periods.names), dtype=float), Axis(categories=periods.names)
    worst, top = int(periods.psi.argmax()), max(float(periods.psi.max()), limits.psi_amber) * 1.25
    yield Chart(
        "feature_psi",
        tr("PSI"),
        tr("At most {psi:ratio}, in {period}", psi=float(periods.psi[worst]), period=periods.names[worst]),
        along,
        Axis(metrics.PSI.title, "number", 0, top),
        [Series("", x, periods.psi, "primary", "trend")],
        [
            Guide("y", at, label=tr("limit") if colour == "amber" else "", colour=colour)
            for at, colour in ((limits.psi_amber, "amber"), (limits.psi_red, "red"))
            if at < top
        ],
        help=metrics.PSI.help or "",
    )
    missing = periods.missing_rate
    span = tr("From {low:percent} to {high:percent}", low=float(missing.min()), high=float(missing.max()))
    yield Chart(
        "feature_missing",
        tr("Missing"),
        span if missing.any() else tr("No value is missing"),
        along,
        Axis(tr("Share of rows"), "percent", 0, min(max(float(missing.max()) * 1.25, 0.01), 1)),
        [Series("", x, missing, "primary", "trend")],
        help=bins.MISSING_RATE.help or "",
    )
    if not np.isnan(periods.auc.values).all():
        low, high = np.array([(auc.low, auc.high) for auc in map(periods.auc.estimate, range(len(x)))]).T
        yield Chart(
            "feature_auc",
            tr("AUC"),
            tr("The link to the outcome over time"),
            along,
            Axis(metrics.AUC.title, "number"),
            [Series("", x, periods.auc.values, "primary", "trend", low, high)],
            [Guide("y", 0.5, label=tr("random score"))],
            help=bins.FEATURE_AUC.help or "",
        )


def on_screen(profile: Profile, reference: Sample, limits: Limits) -> Iterator[Block]:
    name, evidence = profile.feature.name, profile.feature.evidence
    title = tr("Bins of {feature} on {where}", feature=name, where=on_sample(reference))
    yield Table(
        "feature_bins", title, BIN_COLUMNS, reference_lines(profile), bins.total_line(profile.reference, evidence)
    )
    yield rate_chart(profile, reference)
    for other in profile.others:
        total = bins.total_line(other.bins, other.evidence) | {"psi": other.shift.psi}
        title = tr("The same bins on {where}", where=on_sample(other.name))
        yield Table("feature_other_bins", title, OTHER_COLUMNS, other_lines(profile, other), total)
    yield from time_charts(profile, limits)
    if profile.periods:
        yield Table(
            "feature_by_period", tr("{feature} by period", feature=name), PERIOD_COLUMNS, period_lines(profile.periods)
        )


def in_print(profile: Profile, reference: Sample, limits: Limits, concern: Kind | None) -> Iterator[Block]:
    """The reference sample beside the latest with outcomes; over time, the charts that show the concern."""
    feature, columns = profile.feature, list(BIN_COLUMNS)
    lines, total = reference_lines(profile), bins.total_line(profile.reference, feature.evidence)
    if other := _latest_judged(profile):
        beside = (metrics.ROWS, metrics.BADS, bins.WOE)
        columns[2] = metrics.minor(metrics.SHARE)
        columns += [
            replace(c, id=f"later_{c.id}", title=compose("{title} · {sample}", title=c.title, sample=other.name))
            for c in beside
        ]
        later = (*other_lines(profile, other), bins.total_line(other.bins, other.evidence))
        for line, cells in zip((*lines, total), later, strict=True):
            line |= {f"later_{column.id}": cells[column.id] for column in beside}
    title = tr("Bins of {feature} on {where}", feature=feature.name, where=on_sample(reference))
    yield Table("feature_bins", title, columns, lines, total)
    over_time = {chart.id: chart for chart in time_charts(profile, limits)}
    telling = ["feature_auc" if concern in ("leak", "flip") else "feature_psi"]
    if concern == "drift" and profile.periods and profile.periods.missing_rate.any():
        telling += ["feature_missing", "feature_auc"]
    charts = [rate_chart(profile, reference), *(over_time[name] for name in telling if name in over_time)]
    yield from (replace(chart, wide=len(charts) == 1) for chart in charts)
