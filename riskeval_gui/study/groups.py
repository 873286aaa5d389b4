"""Rows grouped by sample, period or segment."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from riskeval_gui.core.arrays import Floats, Indices, split_rows
from riskeval_gui.i18n import Words, tr
from riskeval_gui.loading.portfolio import Labels
from riskeval_gui.settings.validation import Period

MOST_SEGMENTS = 60
LARGEST_SEGMENTS = 30


@dataclass(frozen=True, eq=False)
class Groups:
    names: tuple[Words, ...]
    codes: Indices
    """Each row's group, or -1."""
    times: Floats | None = None
    """For periods, each one's number in a count that includes the periods without rows."""

    @cached_property
    def rows(self) -> list[Indices]:
        return split_rows(self.codes, len(self.names))


def by_period(dates: np.ndarray, period: Period) -> Groups:
    """The periods that have rows, in time order. Weeks are ISO weeks."""
    dated = ~np.isnat(dates)
    days = dates.view(np.int64)
    first = int(days[dated].min()) if dated.any() else 0
    places = np.where(dated, days - first + 1, 0)
    seen = np.flatnonzero(np.bincount(places)[1:])
    calendar = (seen + first).astype("datetime64[D]")
    months = calendar.astype("datetime64[M]").astype(np.int64)
    numbers = {"week": (seen + first + 3) // 7, "month": months, "quarter": months // 3}[period]
    times, starts, codes = np.unique(numbers, return_index=True, return_inverse=True)
    lookup = np.full(places.max() + 1, -1, np.int32)
    lookup[seen + 1] = codes

    def name(start: int) -> str:
        day = calendar[start].item()
        if period == "week":
            return "{}-W{:02}".format(*day.isocalendar())
        return f"{day.year}-{day.month:02}" if period == "month" else f"{day.year}-Q{(day.month + 2) // 3}"

    return Groups(tuple(name(start) for start in starts), lookup[places], times.astype(float))


def by_label(labels: Labels, count: Floats | None = None, *, pool: bool = False) -> Groups:
    """Blank is a group of its own. With `pool`, the largest come first, and a long tail becomes one group."""
    sizes = np.bincount(labels.codes + 1, count, len(labels.names) + 1)
    order = np.argsort(-sizes[1:], kind="stable") if pool else np.arange(len(labels.names))
    order = order[sizes[1:][order] > 0]
    kept = order[:LARGEST_SEGMENTS] if pool and len(order) > MOST_SEGMENTS else order
    names: list[Words] = [labels.names[index] for index in kept]
    lookup = np.full(len(sizes), -1, np.int32)
    if len(kept) < len(order):
        lookup[order + 1] = len(names)
        names.append(tr("({others:count} others)", others=len(order) - len(kept)))
    lookup[kept + 1] = np.arange(len(kept))
    if sizes[0]:
        lookup[0] = len(names)
        names.append(tr("(blank)"))
    return Groups(tuple(names), lookup[labels.codes + 1])
