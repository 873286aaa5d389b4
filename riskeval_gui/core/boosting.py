"""Gradient-boosted trees on the raw features: how much signal there is to be had."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from riskeval_gui.core.arrays import Floats, Indices
from riskeval_gui.core.tally import Records

MOST_TREES, MOST_CATEGORIES = 400, 200
FEWEST_OF_A_CLASS = 20
BLOCK_ROWS = 200_000
THREADED_CELLS = 5_000_000


def boosted_pd(
    columns: Sequence[NDArray[Any]], rows: Indices, records: Records, seed: int, watch: Callable[[float], None]
) -> Floats:
    """Every row's PD, fitted on the given rows, which `records` describes. A column of integers holds categories.

    `watch` gets the share done after each tree, and may raise to stop the fit.
    """
    from sklearn.ensemble import HistGradientBoostingClassifier
    from threadpoolctl import threadpool_limits

    class Watched(HistGradientBoostingClassifier):  # type: ignore[misc]
        # scikit-learn has no public hook between trees. Should this one go, only the progress is lost.
        def _should_stop(self, scores: Sequence[float]) -> bool:
            watch(len(scores) / (MOST_TREES + 1))
            return bool(super()._should_stop(scores))

    lookups = [_commonest(column, rows) if column.dtype.kind == "i" else None for column in columns]

    def matrix(chosen: Indices | slice) -> Floats:
        pairs = zip(columns, lookups, strict=True)
        return np.column_stack([c[chosen] if lookup is None else lookup[c[chosen]] for c, lookup in pairs])

    mass = records.scaled_mass()
    model = Watched(
        learning_rate=0.05 if len(rows) < 50_000 else 0.15,
        max_iter=MOST_TREES,
        max_leaf_nodes=15,
        min_samples_leaf=20,
        l2_regularization=5.0,
        max_features=0.5,
        categorical_features=[lookup is not None for lookup in lookups],
        early_stopping=True,
        validation_fraction=0.15,
        n_iter_no_change=20,
        random_state=seed,
    )
    runs = (slice(start, start + BLOCK_ROWS) for start in range(0, len(columns[0]), BLOCK_ROWS))
    # On a small table threads only wait for each other, which on a busy machine takes ten times as long.
    with threadpool_limits(1 if len(rows) * len(columns) < THREADED_CELLS else None, "openmp"):
        model.fit(matrix(rows), records.outcome, sample_weight=mass / mass.mean() if np.ptp(mass) else None)
        return np.concatenate([model.predict_proba(matrix(run))[:, 1] for run in runs])


def _commonest(categories: Indices, rows: Indices) -> Floats:
    """The trees take a limited number of categories, so the rarest become one. The last entry is for a blank."""
    sizes = np.bincount(categories[rows] + 1, minlength=int(categories.max()) + 2)[1:]
    ranks = np.argsort(np.argsort(-sizes, kind="stable"))
    return np.append(np.minimum(ranks, MOST_CATEGORIES), np.nan)
