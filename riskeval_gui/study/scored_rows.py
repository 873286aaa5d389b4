"""The file's own rows with their points, band and decision, as CSV."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from riskeval_gui.core.arrays import Floats, Indices
from riskeval_gui.core.bands import band_codes
from riskeval_gui.errors import Progress, unwatched
from riskeval_gui.formats import Language
from riskeval_gui.i18n import Words, say, tr
from riskeval_gui.loading.table import Table
from riskeval_gui.study.card import built
from riskeval_gui.study.scaling import points_scale, probability_of
from riskeval_gui.study.scope import Scope

BLOCK_CELLS = 200_000
_SIGNED_NUMBER = re.compile(r"[+-][\d.,' \u00a0]*(e[+-]?\d+)?%?", re.IGNORECASE)

Added = tuple[Words, Floats | Indices, Sequence[Words] | None]
"""A column's name and its numbers, or its codes and the words for them."""


def added_columns(scope: Scope) -> Iterator[Added]:
    """For the score in focus. A benchmark scores the rows that it was fitted on too, and they are marked."""
    score, made = scope.score, built(scope)
    everywhere = made.everywhere if made else {}
    values = everywhere[score.name] if score.data.built_here else score.values
    if probability := probability_of(scope, score):
        pd = probability(values)
        yield tr("points"), np.rint(points_scale(scope).points(pd)), None
        yield tr("PD"), pd, None
        if scale := scope.scorecard.master_scale:
            codes = band_codes(pd, True, [grade.below for grade in scale[:-1]])
            yield tr("master grade"), codes, [grade.name for grade in scale[::-1]]
    edges, cutoff = scope.edges(score), scope.cutoff(score)
    yield tr("band"), band_codes(values, score.riskier, edges), score.band_labels(edges)
    review = scope.strategy.review if scope.strategy.costs else None
    accepted, beyond_review = (
        band_codes(values, score.riskier, [end])
        for end in (cutoff, scope.review_end(score, review) if review else cutoff)
    )
    decisions = np.where(accepted == 1, accepted + beyond_review, accepted)
    yield tr("decision"), decisions, [tr("reject"), tr("review"), tr("accept")]
    yield from ((name, column, None) for name, column in everywhere.items())
    if made and everywhere:
        fitted = np.zeros(len(values), np.int8)
        fitted[made.ground.rows] = 1
        yield tr("benchmark fitted on"), fitted, [tr("no"), tr("yes")]


def scored_rows(table: Table, scope: Scope, language: Language, progress: Progress = unwatched) -> Iterator[bytes]:
    """Every row of the table; one that was left out, or has no score, gets blanks. The decimal mark is the file's."""
    comma = table.reading.decimal == ","
    places = np.arange(table.rows)
    if (kept := scope.study.portfolio.table_rows) is not None:
        places = np.full(table.rows, -1)
        places[kept] = np.arange(len(kept))

    def written(cells: Sequence[str | float | None]) -> list[str]:
        return [_text(cell) if isinstance(cell, str) else _number(cell, comma) for cell in cells]

    def added_cells(values: NDArray[Any], words: Sequence[Words] | None) -> list[str]:
        if words is None:
            return written(values.tolist())
        labels = [*written([say(label, language) for label in words]), ""]
        return [labels[code] for code in values.tolist()]

    added = list(added_columns(scope))
    sources = [tr("source")] if len(table.sheets) > 1 else []
    header = list(table.names)
    for name in (*(name for name, _, _ in added), *sources):
        header.append(_unused(say(name, language), header))
    yield _lines([written(header)], comma).encode("utf-8-sig", errors="replace")
    step = max(BLOCK_CELLS // len(header), 1)
    for start in range(0, table.rows, step):
        progress(start / table.rows, tr("Writing the rows"))
        rows = places[start : start + step]
        columns = [written(table.original(name, start, start + step)) for name in table.names]
        for _, values, words in added:
            columns.append(added_cells(np.where(rows < 0, np.nan if words is None else -1, values[rows]), words))
        if sources:
            sheets = table.starts.searchsorted(np.arange(start, start + len(rows)), "right") - 1
            columns.append(added_cells(sheets, table.labels))
        yield _lines(list(zip(*columns, strict=True)), comma).encode(errors="replace")


def _unused(name: str, taken: Sequence[str]) -> str:
    while name.casefold() in map(str.casefold, taken):
        name = f"riskeval_{name}"
    return name


def _lines(rows: Sequence[Sequence[str]], comma: bool) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=";" if comma else ",").writerows(rows)
    return text.getvalue()


def _text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    bare = cell.strip()
    return f"'{cell}" if bare.startswith(tuple("=+-@＝＋－＠")) and not _SIGNED_NUMBER.fullmatch(bare) else cell


def _number(cell: float | None, comma: bool) -> str:
    if cell is None or cell != cell:
        return ""
    text = repr(cell).removesuffix(".0")
    return text.replace(".", ",") if comma else text
