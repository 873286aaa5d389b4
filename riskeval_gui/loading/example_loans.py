"""The example's applications: a sound new model, an older scorecard, and two flaws to find.

The broker channel grows out of time, while its loans go bad for reasons that neither score sees. And the old
scorecard writes -999 for an applicant without a credit file.
"""

import hashlib
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from riskeval_gui.loading import arrays
from riskeval_gui.loading.arrays import Floats
from riskeval_gui.loading.cells import Cells
from riskeval_gui.loading.sheet import Sheet

_ROWS = 60_000
_DAYS = np.arange("2024-01-01", "2026-01-01", dtype="datetime64[D]")
_FIRST_LATE_DAY = 547
_GRADE_EDGES = (0.008, 0.016, 0.03, 0.055, 0.10, 0.18)


def example_sheet() -> Sheet:
    rng = np.random.default_rng(2024)

    def noise() -> Floats:
        return rng.standard_normal(_ROWS)

    def chance(share: float | Floats) -> NDArray[np.bool_]:
        return rng.random(_ROWS) < share

    def choice(*shares: float) -> NDArray[np.intp]:
        return np.searchsorted(np.cumsum(shares[:-1]), rng.random(_ROWS))

    day = np.sort(rng.integers(0, len(_DAYS), _ROWS))
    late = day >= _FIRST_LATE_DAY
    lateness = np.maximum(day - _FIRST_LATE_DAY, 0) / (len(_DAYS) - _FIRST_LATE_DAY)
    broker = chance(0.12 + 0.05 * late + 0.14 * lateness)
    channel = np.where(broker, 3, choice(0.42, 0.33, 0.25))

    strain = noise() + 0.25 * broker + 0.35 * broker * late
    age = np.clip(np.round(np.exp(3.66 + 0.27 * noise() - 0.05 * strain)), 19, 78)
    income = np.round(np.exp(10.75 + 0.42 * noise() - 0.12 * strain), -2)
    debt_to_income = np.round(np.clip(0.27 + 0.05 * strain + 0.09 * noise(), 0.01, 0.9), 3)
    utilisation = np.round(_logistic(-0.6 + 0.55 * strain + 0.9 * noise()), 3)
    late_payments = rng.poisson(np.exp(-1.5 + 0.7 * strain))
    months_employed = np.round(np.minimum(np.exp(3.8 + 0.95 * noise() - 0.15 * strain), 12 * (age - 17)))
    housing = np.where(chance(_logistic(-0.4 + 0.3 * strain - 0.04 * (age - 40))), 0, choice(0, 0.62, 0.28, 0.10))
    purpose = choice(0.36, 0.24, 0.17, 0.15, 0.08)
    no_income, no_job, no_file = chance(0.06), chance(0.09), chance(0.025)

    risk = 1.4 * (
        1.7 * (utilisation - 0.38)
        + 3.2 * (debt_to_income - 0.27)
        + 0.42 * np.minimum(late_payments, 4)
        - 0.018 * (age - 40)
        + np.where(no_income, 0.25, -0.45 * (np.log(income) - 10.75))
        + np.where(no_job, 0.3, -0.17 * (np.log1p(months_employed) - 3.8))
        + np.array([0.2, -0.1, -0.3, 0.1])[housing]
        + np.array([0.1, -0.2, -0.15, 0.05, 0.45])[purpose]
        + 0.6 * noise()
    )
    pd_new = np.round(_logistic(-3.9 + risk), 5)
    score_old = np.where(no_file, -999, np.round(640 - 28 * (risk + 0.95 * noise())))
    unseen = broker * np.where(late, 0.7, 0.3)
    bad = chance(_logistic(-3.9 + (1 - unseen) * risk + unseen * (1.0 + 0.5 * late + 1.6 * noise())))
    declined = chance(0.7 * _logistic((555 - score_old) / 9) * ~no_file)

    columns = {
        "loan_id": _numbers(np.arange(_ROWS) + 2_400_001),
        "applied_on": _labels(day, _DAYS.astype(str).tolist()),
        "sample": _labels(np.where(late, 2, chance(0.3)), ["train", "test", "oot"]),
        "bad": _numbers(bad, declined),
        "pd_new": _numbers(pd_new),
        "score_old": _numbers(score_old),
        "grade": _labels(np.searchsorted(_GRADE_EDGES, pd_new), "ABCDEFG"),
        "amount": _numbers(np.clip(np.round(income * np.exp(-1.7 + 0.5 * noise()), -2), 1000, 50_000)),
        "channel": _labels(channel, ["web", "app", "branch", "broker"]),
        "region": _labels(choice(0.3, 0.27, 0.23, 0.2), ["north", "south", "east", "west"]),
        "age": _numbers(age),
        "income": _numbers(income, no_income),
        "debt_to_income": _numbers(debt_to_income, no_income),
        "utilisation": _numbers(utilisation, no_file),
        "late_payments": _numbers(late_payments),
        "months_employed": _numbers(months_employed, no_job),
        "housing": _labels(np.where(chance(0.03), -1, housing), ["rent", "mortgage", "own", "family"]),
        "purpose": _labels(purpose, ["consolidation", "car", "home", "other", "business"]),
    }
    digest = hashlib.sha256(pd_new.tobytes() + score_old.tobytes() + bad.tobytes()).hexdigest()
    return Sheet("example", tuple(columns), tuple(columns.values()), range(1, _ROWS + 1), sha256=digest)


def _logistic(logit: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-logit)))


def _numbers(values: NDArray[Any], missing: NDArray[np.bool_] | bool = False) -> Cells:
    return Cells(stored=np.where(missing, np.nan, values.astype(float)))


def _labels(codes: NDArray[Any], names: Sequence[str]) -> Cells:
    return Cells(pa.chunked_array([arrays.strings(names)]), arrays.narrowed(codes, len(names)))
