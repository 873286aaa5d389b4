"""Times a full review of awkward files against a plain one of as many rows: `python -m benchmarks.awkward [ROWS]`."""

import sys

import numpy as np
import pandas as pd

from benchmarks.files import COSTS, FEATURES, ROLES, WORK, portfolio
from benchmarks.timing import review


def variants(plain: pd.DataFrame):
    """Each is a name, a table, further options, and how to save it."""
    rows, rng = len(plain), np.random.default_rng(1)
    more_scores = {f"pd{i}": (plain["pd"] * rng.lognormal(0, 0.3, rows)).clip(upper=1).round(6) for i in range(8)}
    wide = pd.DataFrame(rng.integers(0, 1000, (rows, 490), np.int16)).add_prefix("x")
    chinese = plain["channel"].map({"web": "线上渠道", "branch": "线下网点", "broker": "助贷机构"})
    yield "plain", plain, [], {}
    yield "500 columns", plain.join(wide), [], {}
    yield "50% bads", plain.assign(bad=(rng.random(rows) < plain["pd"].rank(pct=True)).astype(int)), [], {}
    yield "all scores tied", plain.assign(pd=0.05, points=600), [], {}
    yield "weights", plain.assign(w=rng.lognormal(0, 0.5, rows).round(3)), ["--weight", "w"], {}
    yield "ten scores", plain.assign(**more_scores), [f"--score={name}" for name in more_scores], {}
    yield "120 months", plain.assign(opened=np.datetime64("2016-01-01") + rng.integers(0, 3650, rows)), [], {}
    yield "1,000 segments", plain.assign(channel=rng.integers(0, 1000, rows)), [], {}
    yield "Chinese in GBK", plain.assign(channel=chinese), ["--language", "zh"], {"encoding": "gbk"}
    yield "decimal commas", plain, [], {"sep": ";", "decimal": ","}
    yield "Parquet", plain, [], None


if __name__ == "__main__":
    rows, plain = int(sys.argv[1]) if sys.argv[1:] else 500_000, None
    outputs = ["--pdf", WORK / "review.pdf", "--xlsx", WORK / "review.xlsx"]
    WORK.mkdir(exist_ok=True)
    print(f"| {rows:,} rows | time | against plain | memory |\n|---|---|---|---|")
    for name, table, options, dialect in variants(portfolio(rows)):
        path = WORK / f"{name}-{rows}.{'parquet' if dialect is None else 'csv'}"
        if not path.exists():
            table.to_parquet(path) if dialect is None else table.to_csv(path, index=False, **dialect)
        timed = review(path, *ROLES, *FEATURES, *COSTS, *options, *outputs, repeats=1)
        plain = plain or timed.seconds
        print(
            f"| {name} | {timed.seconds:.1f} s | {timed.seconds / plain:.1f}× | {timed.gigabytes:.2f} GB |", flush=True
        )
