"""Times RiskEval beside its peers in one run, and prints the ratios as a Markdown table.

    xvfb-run -a python -m benchmarks [GROUP...]

The first run installs each peer into an environment of its own under benchmarks/.work, and generates the files.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.files import COSTS, FEATURES, ROLES, WORK, saved
from benchmarks.timing import figures, python_of, review, run, typical

HERE = Path(__file__).resolve().parent
JOBS = HERE / "jobs.py"
FULL = [*ROLES, *FEATURES, *COSTS, "--pdf", WORK / "review.pdf", "--xlsx", WORK / "review.xlsx"]


def written(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 1 else f"{seconds:.3g} s"


def line(job: str, own: float, peer: str, theirs: float, target: float) -> str:
    met = "yes" if theirs / own >= target else "no"
    return f"| {job} | {written(own)} | {peer} {written(theirs)} | {theirs / own:.1f}× | {target:g}× | {met} |"


def bounded(job: str, figure: str, bound: str, met: bool) -> str:
    return f"| {job} | {figure} | | | {bound} | {'yes' if met else 'no'} |"


def metrics() -> Iterator[str]:
    python = python_of("rapidstats")
    for rows in (1_000_000, 10_000_000):
        own, peers = (
            figures(sys.executable, JOBS, "auc_riskeval", rows)["RiskEval"],
            figures(python, JOBS, "auc_peers", rows),
        )
        for peer, target in (("rapidstats", 2), ("scikit-learn", 8)):
            yield line(f"AUC, Gini, KS and DeLong (peer: AUC alone), {rows:,} rows", own, peer, peers[peer], target)
    own, peers = (
        figures(sys.executable, JOBS, "bootstrap_riskeval")["RiskEval"],
        figures(python, JOBS, "bootstrap_peers"),
    )
    yield line("2,000 bootstrap AUCs, 100,000 rows, no pooling", own, "rapidstats", peers["rapidstats"], 20)


def reviews() -> Iterator[str]:
    for rows in (100_000, 1_000_000):
        own = review(saved(rows), *FULL, repeats=5).seconds
        for peer, target, repeats in (("hscredit", 10, 1), ("evidently", 2, 3)):
            theirs = typical(python_of(peer), JOBS, peer, saved(rows), WORK, repeats=repeats).seconds
            yield line(f"Full review to PDF and workbook, {rows:,} rows", own, peer, theirs, target)
    large = review(saved(10_000_000), *FULL, repeats=1)
    figure = f"{written(large.seconds)} ({large.seconds / own:.1f}× a million), {large.gigabytes:.2f} GB"
    yield bounded(
        "Full review, 10,000,000 rows", figure, "10×, 3 GB", large.seconds <= 10 * own and large.gigabytes <= 3
    )


def workbook() -> Iterator[str]:
    path = saved(100_000, ".xlsx")
    own = review(path, *ROLES, "--json", WORK / "review.json").seconds
    theirs = typical(python_of("rapidstats"), JOBS, "read_workbook", path, repeats=1).seconds
    yield line("A 100,000-row xlsx reviewed to JSON (peer: read only)", own, "pandas with openpyxl", theirs, 3)


def binning() -> Iterator[str]:
    printed = run(sys.executable, HERE / "scorecard_quality.py", "speed", python_of("binning")).output
    times = {
        name.strip(): float(time)
        for name, time in (row.split(" s ")[0].rsplit(None, 1) for row in printed.splitlines())
    }
    own = times.pop("RiskEval")
    for peer, theirs in times.items():
        yield line("Binning and IV of 200 features, 100,000 rows", own, f"{peer}", theirs, 2)


def window() -> Iterator[str]:
    python = python_of("orange")
    for rows in (100_000, 1_000_000, 10_000_000):
        own = figures(sys.executable, HERE / "window.py", saved(rows), *ROLES, *FEATURES, "--reloads", 0)
        frame, stall = own["drag_frame"]["p95"] / 1000, own["longest_stall"] / 1000
        yield bounded(f"A drag frame, 95th percentile, {rows:,} rows", written(frame), "8 ms", frame <= 0.008)
        yield bounded(f"The longest hold on the GUI thread, {rows:,} rows", written(stall), "100 ms", stall <= 0.1)
        if rows == 1_000_000:
            theirs, launch = figures(python, JOBS, "orange", rows), own["launch"]["median"] / 1000
            yield line("A drag frame (peer: one chart), 1,000,000 rows", frame, "Orange", theirs["drag"], 40)
            yield line(
                "A cost edit to the new optimum, 1,000,000 rows",
                own["cost_edit"]["median"] / 1000,
                "Orange",
                theirs["cost"],
                2,
            )
    theirs = typical(python, "-c", "import Orange.widgets.evaluate.owrocanalysis").seconds
    yield line("Launch to the welcome screen (peer: importing its ROC widget)", launch, "Orange", theirs, 2)


GROUPS = {group.__name__: group for group in (metrics, reviews, workbook, binning, window)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"of {', '.join(GROUPS)}; all by default")
    chosen = [GROUPS[name] for name in parser.parse_args().groups or GROUPS]
    print("| job | RiskEval | peer | ratio | target | met |\n|---|---|---|---|---|---|")
    for group in chosen:
        for row in group():
            print(row, flush=True)
