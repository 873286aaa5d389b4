"""How often a healthy portfolio raises a false alarm, and how often a 95% interval holds the truth.

python -m benchmarks.reliability
"""

from collections import Counter
from dataclasses import replace

import numpy as np
from scipy import stats

from benchmarks.files import WORK, portfolio
from riskeval_gui.core.bootstrap import REPORT_CELLS, percentile_interval, resample
from riskeval_gui.core.comparison import paired_difference
from riskeval_gui.core.discrimination import measure
from riskeval_gui.review.pipeline import Pipeline
from riskeval_gui.settings import Settings
from riskeval_gui.settings.source import Source
from riskeval_gui.settings.strategy import Costs, Strategy
from tests.core.test_coverage import GAP, TRUE_AUC, TRUE_KS, coverage, sample
from tests.portfolios import ROLES

SEEDS, SIMULATIONS = 100, 2000


def false_alarms(rows: int) -> str:
    path = WORK / "healthy.parquet"
    settings = Settings(Source((str(path),)), replace(ROLES, all_features=True), Strategy(costs=Costs(5000, 200)))
    raised = []
    for seed in range(SEEDS):
        portfolio(rows, seed).to_parquet(path)
        raised.append({finding.id for finding in Pipeline().document(settings).findings if finding.needs_decision})
    causes = ", ".join(f"`{name}` {times}" for name, times in Counter(n for found in raised for n in found).items())
    return f"| {rows:,} | {sum(map(bool, raised))} of {SEEDS} | {causes} |"


def coverages(bads: int, weighted: bool) -> str:
    rng, intervals = np.random.default_rng(bads), []
    for _ in range(SIMULATIONS):
        table = sample(rng, bads, weighted)
        ranking, noisier = (
            table.ranking(aligned=True),
            replace(table, score=table.score + rng.normal(size=len(table.bad))),
        )
        measured, drawn = measure(ranking), resample(ranking, 1000, REPORT_CELLS)
        difference = paired_difference(ranking, noisier.ranking(aligned=True), len(table.bad))
        normal = [(figure.low, figure.high) for figure in (measured.auc, difference, measured.ks)]
        intervals.append([*normal, percentile_interval(drawn.auc), drawn.ks_interval])
    truths = (TRUE_AUC, TRUE_AUC - stats.norm.cdf(GAP / 2), TRUE_KS, TRUE_AUC, TRUE_KS)
    shares = (f"{coverage(own, truth):.1%}" for own, truth in zip(zip(*intervals, strict=True), truths, strict=True))
    return f"| {bads}{', weighted' * weighted} | {' | '.join(shares)} |"


if __name__ == "__main__":
    WORK.mkdir(exist_ok=True)
    print("| rows | portfolios with an amber or red finding | which |\n|---|---|---|")
    for rows in (20_000, 500_000):
        print(false_alarms(rows), flush=True)
    print(
        "\n| bads | AUC | paired difference | KS, normal | Gini, bootstrap | KS, bootstrap |\n|---|---|---|---|---|---|"
    )
    for bads in (100, 500):
        for weighted in (False, True):
            print(coverages(bads, weighted), flush=True)
