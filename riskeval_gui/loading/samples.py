"""Divides the rows into samples and puts them in order: the reference first, the latest last."""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from riskeval_gui.errors import UserError
from riskeval_gui.i18n import Text, listed, tr
from riskeval_gui.loading import vocabulary
from riskeval_gui.loading.arrays import Floats, look_up, tally
from riskeval_gui.loading.column import Column
from riskeval_gui.loading.dates import read_dates
from riskeval_gui.loading.portfolio import Labels
from riskeval_gui.loading.table import Table
from riskeval_gui.loading.vocabulary import key
from riskeval_gui.settings.source import Roles

BLANK = "(blank)"
MOST_SAMPLES = 60


def require_dates(column: Column) -> None:
    # Each distinct cell is read, so a glance first spares that for a column that plainly holds something else.
    seen = column.seen[:: max(1, len(column.seen) // 50)]
    glanced = read_dates(seen, "day-first")[0], read_dates(seen, "month-first")[0]
    if all(2 * np.isnat(days).sum() >= len(days) for days in glanced) or np.isnat(column.dates.days).all():
        text = tr(
            "{column!b} does not hold dates that can be read, such as 2024-03-15, 15/03/2024 or 202403. Choose "
            "another column.",
            column=column.name,
        )
        raise UserError(text, setting="date", option="--date")


def by_file(table: Table, roles: Roles) -> bool:
    return roles.sample is None and not roles.split_dates and len(table.sheets) > 1


def sample_labels(table: Table, roles: Roles) -> Labels | None:
    if roles.split_dates:
        if not roles.date:
            raise UserError(tr("A split by date needs a date column. Choose one."), setting="date", option="--date")
        return _split(table.column(roles.date).dates.days, roles.split_dates)
    if by_file(table, roles):
        return Labels(np.repeat(np.arange(len(table.sheets), dtype=np.int32), np.diff(table.starts)), table.labels)
    if not roles.sample:
        return None
    column = table.column(roles.sample)
    if len(set(column.seen)) > 3 * MOST_SAMPLES or len(column.labels.names) > MOST_SAMPLES:
        text = tr(
            "{column!b} has more than {most:count} values, too many to be samples. Use it as a segment instead.",
            column=column.name,
            most=MOST_SAMPLES,
        )
        raise UserError(text, setting="sample")
    return column.labels


def in_order(
    samples: Labels, stated: str | None, days: NDArray[np.datetime64] | None, count: Floats | None, first_leads: bool
) -> tuple[Labels, Text | None]:
    """The samples that have rows, in order, and why the reference was chosen if it was not stated."""
    names = [*samples.names, BLANK]
    codes = np.where(samples.codes < 0, len(samples.names), samples.codes) if samples.codes.min() < 0 else samples.codes
    rows = tally(codes, len(names), count)
    present = [i for i in range(len(names)) if rows[i]]
    named = [i for i in present if i < len(samples.names)] or present
    months = _mean_months(codes, len(names), days)
    reference, why = _reference(names, named, stated, rows.tolist(), months, first_leads)

    def lateness(i: int) -> tuple[bool, bool, float, bool]:
        known = key(names[i])
        return (
            i in named,
            known in vocabulary.OUT_OF_TIME,
            months[i] if months else 0,
            known.startswith(("test", "测试")),
        )

    order = [reference, *sorted((i for i in present if i != reference), key=lateness)]
    places = np.zeros(len(names), np.int32)
    places[order] = np.arange(len(order))
    return Labels(look_up(places, codes, -1), tuple(names[i] for i in order)), why if len(order) > 1 else None


def _reference(
    names: list[str], present: list[int], stated: str | None, rows: list[float], months: list[float], first_leads: bool
) -> tuple[int, Text | None]:
    if stated:
        for i in present:
            if key(names[i]) == key(stated):
                return i, None
        text = tr(
            "There is no sample called {name!b}. The samples are {names}.",
            name=stated,
            names=listed(names[i] for i in present),
        )
        raise UserError(text, setting="reference", option="--reference")
    if trained := [i for i in present if key(names[i]) in vocabulary.TRAINING]:
        return trained[0], tr("The reference sample is {name!b}, by its name.", name=names[trained[0]])
    if first_leads:
        return present[0], tr("The reference sample is {name!b}, the first.", name=names[present[0]])
    earliest = [i for i in present if not months or months[i] == min(months[j] for j in present)]
    chosen = max(earliest, key=rows.__getitem__)
    if len(earliest) < len(present):
        return chosen, tr("The reference sample is {name!b}, the earliest.", name=names[chosen])
    return chosen, tr("The reference sample is {name!b}, the largest.", name=names[chosen])


def _mean_months(codes: NDArray[np.int32], distinct: int, days: NDArray[np.datetime64] | None) -> list[float]:
    """When each sample lies. Samples drawn from one period differ only by chance, and get the same value."""
    if days is None:
        return []
    dated = ~np.isnat(days)
    codes, numbers = (codes, days.view(np.int64)) if dated.all() else (codes[dated], days[dated].view(np.int64))
    if not len(numbers):
        return []
    rows, sums = tally(codes, distinct), tally(codes, distinct, numbers)
    means = [float(total / count) if count else np.inf for total, count in zip(sums, rows, strict=True)]
    chance = 1.2 * float(np.ptp(numbers)) / np.sqrt(np.maximum(rows, 400))
    for earlier, later in pairwise(sorted(range(distinct), key=means.__getitem__)):
        if means[later] - means[earlier] < max(chance[earlier], chance[later]):
            means[later] = means[earlier]
    return means


def _split(days: NDArray[np.datetime64], starts: Sequence[str]) -> Labels:
    try:
        edges = sorted(set(map(date.fromisoformat, starts)))
    except ValueError:
        text = tr("A split date is written as 2025-01-31, not as {dates}.", dates=listed(starts))
        raise UserError(text, setting="split_dates", option="--split-date") from None
    between = (f"{start} – {end - timedelta(1)}" for start, end in pairwise(edges))
    codes = np.searchsorted(np.array(edges, "datetime64[D]"), days, "right").astype(np.int32)
    codes[np.isnat(days)] = -1
    return Labels(codes, (f"< {edges[0]}", *between, f"≥ {edges[-1]}"))
