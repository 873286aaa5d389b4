"""The cells that many tables start with."""

from collections.abc import Iterator, Sequence

from riskeval_gui.analyses.parts import metrics
from riskeval_gui.analyses.parts.wording import why_undefined
from riskeval_gui.core.inference import Estimate
from riskeval_gui.core.ranking import Ranking
from riskeval_gui.document.blocks import Cell, Column
from riskeval_gui.study.scope import Scope
from riskeval_gui.study.score import Score
from riskeval_gui.study.study import Sample

Cells = dict[str, Cell]


def every(scope: Scope, scores: Sequence[Score] | None = None) -> Iterator[tuple[Score, Sample]]:
    """Each score on each sample, and on all rows together."""
    return ((score, sample) for score in scores or scope.study.scores for sample in scope.study.all_samples)


def keys(scope: Scope) -> list[Column]:
    """The score and sample columns, each only if there is more than one of it."""
    wanted = ((metrics.SCORE, len(scope.study.scores) > 1), (metrics.SAMPLE, bool(scope.study.samples)))
    return [column for column, needed in wanted if needed]


def counts(scope: Scope, ranking: Ranking) -> Cells:
    cells: Cells = {"rows": ranking.rows, "bads": ranking.bads, "bad_rate": ranking.at(0.0).bad_rate}
    if why := why_undefined(ranking):
        cells["why"] = why
    if ranking.bads < scope.limits.thin_bads:
        cells["_tone"] = "muted"
    return cells


def start(scope: Scope, score: Score, sample: Sample) -> Cells:
    return {"score": score.name, "sample": sample} | counts(scope, scope.study.ranking(score, sample))


def estimate(name: str, figure: Estimate) -> Cells:
    return {name: figure.value, f"{name}_se": figure.se, f"{name}_low": figure.low, f"{name}_high": figure.high}


def cutoff(score: Score, value: float, name: str = "cutoff") -> Cells:
    """The label stays a number where it is one, so that it is one in a workbook too."""
    written = score.write(value)
    return {name: value, f"{name}_label": value if isinstance(written, str) and not score.data.grades else written}


def column(rows: Sequence[Cells], name: str) -> list[float]:
    """One column of a table as the values of a chart."""
    return [value if isinstance(value := row.get(name), int | float) else float("nan") for row in rows]
