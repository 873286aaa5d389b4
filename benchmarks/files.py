"""The loan files that the benchmarks read, generated once into `.work`."""

from pathlib import Path

import numpy as np
import pandas as pd

from tests.portfolios import loans

WORK = Path(__file__).resolve().parent / ".work"
ROLES = [
    "--outcome",
    "bad",
    "--score",
    "pd",
    "--score",
    "points",
    "--sample",
    "sample",
    "--date",
    "opened",
    "--segment",
    "channel",
    "--amount",
    "amount",
]
FEATURES = ["--feature", "age", "--feature", "utilisation"]
COSTS = ["--miss-cost", "5000", "--false-alarm-cost", "200"]


def portfolio(rows: int, seed: int = 1) -> pd.DataFrame:
    """Every PD is distinct and at full precision, which is the slowest case to read and to rank."""
    table, rng = loans(rows, seed), np.random.default_rng(seed + 1)
    risk = (600 - table["points"]) / 45
    return table.assign(
        pd=np.clip(table["pd"] + rng.uniform(-5e-6, 5e-6, rows), 1e-7, 1),
        amount=table["amount"] + rng.integers(0, 10_000, rows) / 100,
        age=np.clip(46 - 6 * risk + rng.normal(0, 12, rows), 18, 75).astype(int),
        utilisation=(1 / (1 + np.exp(0.7 - 0.4 * risk - rng.normal(0, 0.8, rows)))).round(4),
    )


def saved(rows: int, suffix: str = ".csv") -> Path:
    WORK.mkdir(exist_ok=True)
    if not (path := WORK / f"loans-{rows}{suffix}").exists():
        table, draft = portfolio(rows), WORK / f"draft{suffix}"
        {".csv": table.to_csv, ".xlsx": table.to_excel, ".parquet": table.to_parquet}[suffix](draft, index=False)
        draft.rename(path)
    return path
