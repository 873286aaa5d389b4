"""Timing whole processes, and the peers' environments."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from benchmarks.files import WORK

PEERS = {
    "rapidstats": ["rapidstats", "scikit-learn", "pandas", "openpyxl"],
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


def run(*command: object) -> Run:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=errors, env=_ENVIRONMENT)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            sys.exit(f"{' '.join(map(str, command))} failed:\n{errors.read()[-2000:]}")
        return Run(seconds, usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6), output.read())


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
