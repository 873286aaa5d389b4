"""Timing whole processes, and the peers' environments."""

import json
import os
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from benchmarks.files import WORK

PEERS = {
    "rapidstats": ["rapidstats", "pyarrow", "scikit-learn", "pandas", "openpyxl"],
    "evidently": ["evidently==0.7.23", "pandas<3"],
    "hscredit": ["hscredit==0.1.2"],
    "orange": ["Orange3", "PyQt5", "PyQtWebEngine"],
    "binning": ["toad", "optbinning"],
}
# Bytecode is cached for everybody, and no peer reports its use.
_ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
_ENVIRONMENT |= {"DO_NOT_TRACK": "1", "MPLBACKEND": "Agg"}


def python_of(peer: str) -> Path:
    python = WORK / peer / "bin" / "python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", WORK / peer], check=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", *PEERS[peer]], check=True, capture_output=True)
    return python


@dataclass(frozen=True)
class Run:
    seconds: float
    gigabytes: float
    """The largest process at its peak."""
    output: str


# A process starts with its parent's peak memory as its own, so a small one stands between.
_STOPWATCH = """
import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.call(sys.argv[1:])
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)
sys.exit(status)
"""


def run(*command: object) -> Run:
    words = list(map(str, command))
    done = subprocess.run([sys.executable, "-c", _STOPWATCH, *words], capture_output=True, text=True, env=_ENVIRONMENT)
    if done.returncode:
        sys.exit(f"{' '.join(words)} failed:\n{done.stderr[-2000:]}")
    seconds, peak = map(float, done.stderr.split()[-2:])
    return Run(seconds, peak * (1 if sys.platform == "darwin" else 1024) / 1e9, done.stdout)


def typical(*command: object, repeats: int = 3) -> Run:
    """The median of several runs, after one that warms the caches."""
    runs = [run(*command) for _ in range(repeats + 1)][1:]
    return Run(statistics.median(one.seconds for one in runs), max(one.gigabytes for one in runs), runs[-1].output)


def figures(*command: object) -> dict:
    """What a script measured itself and printed as JSON."""
    output = run(*command).output
    return json.loads(output[output.index("{") :])


def review(path: Path, *options: object, repeats: int = 3) -> Run:
    return typical(sys.executable, "-m", "riskeval_gui", "report", path, *options, repeats=repeats)
