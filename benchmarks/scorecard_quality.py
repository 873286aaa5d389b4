"""The benchmark scorecard and the binning, beside optbinning and toad.

    python -m venv peers && peers/bin/pip install optbinning toad
    python benchmarks/scorecard_quality.py quality peers/bin/python hmeq.csv BAD 1
    python benchmarks/scorecard_quality.py speed peers/bin/python

`quality` fits both scorecards on the same ten stratified 70/30 splits and prints the hold-out AUCs.
`speed` bins 200 features of 100,000 rows and computes their IV. The peers run this same file in their own Python.
"""

import argparse
import json
import subprocess
import sys
import time
import warnings
from dataclasses import replace

import numpy as np

SPLITS = 10
FEATURES, ROWS = 200, 100_000


def held_out(bad, seed):
    # RandomState gives the same stream in every version of numpy, so both environments get the same rows.
    generator, test = np.random.RandomState(seed), np.zeros(len(bad), bool)
    for rows in (np.flatnonzero(bad), np.flatnonzero(~bad)):
        test[generator.permutation(rows)[: round(0.3 * len(rows))]] = True
    return test


def wide_table():
    """Continuous, skewed, whole-number and mostly-zero features, some with blanks, from no signal to a fair one."""
    generator = np.random.RandomState(1)
    risk = generator.normal(size=ROWS)
    bad = generator.random_sample(ROWS) < 1 / (1 + np.exp(3 - risk))
    columns = {}
    for place in range(FEATURES):
        x = generator.uniform(0, 0.6) * risk + generator.normal(size=ROWS)
        x = (x, np.exp(8 + x).round(2), (40 + 10 * x).round(), np.maximum(x - 1, 0).round(3))[place % 4]
        columns[f"x{place}"] = np.where(generator.random_sample(ROWS) < 0.1 * (place % 3 == 0), np.nan, x)
    return columns, bad


def our_quality(options):
    from riskeval_gui.loading.assembly import assemble
    from riskeval_gui.loading.portfolio import Labels
    from riskeval_gui.loading.reading import read_table
    from riskeval_gui.settings.scorecard import Binning, Scorecard
    from riskeval_gui.settings.source import Roles, Source
    from riskeval_gui.settings.validation import Limits
    from riskeval_gui.study.benchmark import with_benchmarks
    from riskeval_gui.study.study import Study

    roles = Roles(outcome=options.outcome, bad=(options.bad,), scores=(), sample="", date="", all_features=True)
    portfolio = assemble(read_table(Source((options.file,))), roles)
    variants = {
        "RiskEval": (Scorecard(), 0),
        "RiskEval, peaks allowed": (Scorecard(binning=Binning(turn=True)), 0),
        "RiskEval, boosted": (Scorecard(boosted=True), 1),
    }
    aucs = {name: [] for name in variants}
    for seed in range(SPLITS):
        samples = Labels(held_out(portfolio.outcome == 1, seed).astype(np.int32), ("train", "test"))
        for name, (settings, place) in variants.items():
            study = with_benchmarks(Study(replace(portfolio, samples=samples)), settings, Limits().leakage_amber)
            aucs[name].append(study.measure(study.scores[place], "test").auc.value)
    return aucs


def peer_quality(options):
    import pandas as pd
    from optbinning import BinningProcess, Scorecard
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import roc_auc_score

    table = pd.read_csv(options.file)
    bad = (table.pop(options.outcome).astype(str) == options.bad).to_numpy()
    categorical = [name for name in table if not pd.api.types.is_numeric_dtype(table[name])]
    table = table.astype(dict.fromkeys(categorical, object))
    # By default optbinning gives blanks a WOE of 0; "empirical" gives them their own, as RiskEval does.
    variants = {"optbinning, defaults": 0, "optbinning, empirical missing": "empirical"}
    aucs = {name: [] for name in variants}
    for seed in range(SPLITS):
        test = held_out(bad, seed)
        for name, missing in variants.items():
            process = BinningProcess(list(table), categorical_variables=categorical)
            card = Scorecard(process, LogisticRegression(max_iter=1000))
            card.fit(table[~test], bad[~test].astype(int), metric_missing=missing)
            aucs[name].append(roc_auc_score(bad[test], card.predict_proba(table[test])[:, 1]))
    return aucs


def timed(job):
    start = time.perf_counter()
    ivs = job()
    return [time.perf_counter() - start, float(np.mean(ivs))]


def our_speed(options):
    from riskeval_gui.i18n import compose
    from riskeval_gui.loading.portfolio import Portfolio
    from riskeval_gui.settings.scorecard import Binning
    from riskeval_gui.settings.source import Roles
    from riskeval_gui.study.features import features, reference_ground
    from riskeval_gui.study.study import Study

    columns, bad = wide_table()
    study = Study(Portfolio(Roles(), (), bad.astype(np.int8), compose(""), (), features=columns))
    return {"RiskEval": timed(lambda: [f.evidence.iv for f in features(study, Binning(), reference_ground(study))])}


def peer_speed(options):
    import pandas as pd
    import toad
    from optbinning import BinningProcess

    columns, bad = wide_table()
    table, outcome = pd.DataFrame(columns), bad.astype(int)

    def with_toad(**method):
        binned = toad.transform.Combiner().fit_transform(table, outcome, empty_separate=True, **method)
        return [toad.stats.IV(binned[name], outcome) for name in binned]

    return {
        "optbinning": timed(lambda: BinningProcess(list(table)).fit(table, outcome).summary()["iv"]),
        "toad, tree": timed(lambda: with_toad(method="dt", min_samples=0.05, n_bins=8)),
        "toad, plain quantiles": timed(lambda: with_toad(method="quantile", n_bins=8)),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--as-peer", action="store_true", help=argparse.SUPPRESS)
    jobs = parser.add_subparsers(dest="job", required=True)
    for job, arguments in (("quality", ("peers", "file", "outcome", "bad")), ("speed", ("peers",))):
        own = jobs.add_parser(job)
        for argument in arguments:
            own.add_argument(argument)
    options = parser.parse_args()
    ours, theirs = (our_quality, peer_quality) if options.job == "quality" else (our_speed, peer_speed)
    if options.as_peer:
        warnings.simplefilter("ignore")
        print(json.dumps(theirs(options)))
        return
    peer = subprocess.run([options.peers, __file__, "--as-peer", *sys.argv[1:]], stdout=subprocess.PIPE, check=True)
    for name, figures in (ours(options) | json.loads(peer.stdout.splitlines()[-1])).items():
        if options.job == "quality":
            print(f"{name:32} mean hold-out AUC {np.mean(figures):.4f}  ({min(figures):.3f} to {max(figures):.3f})")
        else:
            print(f"{name:32} {figures[0]:7.2f} s  mean IV {figures[1]:.4f}")


if __name__ == "__main__":
    main()
