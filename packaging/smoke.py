"""Tests an unpacked bundle with no Python on the path.

python packaging/smoke.py FOLDER    the folder that holds the two programs; run it where RiskEval is installed
"""

import json
import math
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import openpyxl
import pyarrow
import pyarrow.parquet
import pypdfium2
from bundle import CONSOLE, WINDOWED

from riskeval_gui.gui.qt_check import XCB_LIBRARIES

Command = Sequence[str | Path]
ROWS = 1500


def main(programs: Path) -> None:
    console, windowed = (programs / f"{name}{'.exe' if os.name == 'nt' else ''}" for name in (CONSOLE, WINDOWED))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        kept = {key: value for key, value in os.environ.items() if not key.startswith(("PYTHON", "QT_", "LD_"))}
        environment = {**kept, "PATH": name, "RISKEVAL_HOME": name}
        window: list[str | Path] = [windowed]
        if sys.platform == "linux":
            lacking = [library for library in XCB_LIBRARIES if not (programs / "_internal" / library).exists()]
            expect(not lacking, f"the bundle lacks {', '.join(lacking)}: install them on the build machine")
            expect(shutil.which("xvfb-run"), "it needs xvfb-run, to open the window on a display of its own")
            window = ["xvfb-run", "--auto-servernum", "env", f"PATH={name}", "QT_QPA_PLATFORM=xcb", windowed]
        write_data(folder)
        check_reports([console], folder, environment)
        check_window(window, folder, environment if len(window) == 1 else {**environment, "PATH": kept["PATH"]})
    print("The smoke test passed.")


def expect(condition: object, otherwise: str) -> None:
    if not condition:
        sys.exit(f"The smoke test failed: {otherwise}.")


def write_data(folder: Path) -> None:
    draw, names = random.Random(1), ["是否违约", "pd", "年龄", "渠道"]
    rows: list[list[object]] = [[*names]]
    for _ in range(ROWS):
        age, channel = draw.randint(20, 70), draw.choice(["线上", "门店"])
        risk = 1 / (1 + math.exp((age - 20) / 12 + (channel == "门店")))
        rows.append([int(draw.random() < risk), round(risk, 4), age, channel])
    book = openpyxl.Workbook()
    for row in rows:
        book.worksheets[0].append(row)
    book.save(folder / "贷款.xlsx")
    (folder / "gbk.csv").write_text("\n".join(",".join(map(str, row)) for row in rows), encoding="gbk")
    pyarrow.parquet.write_table(pyarrow.table(list(zip(*rows[1:], strict=True)), names), folder / "loans.parquet")


def check_reports(console: Command, folder: Path, environment: dict[str, str]) -> None:
    """Each reader and each fitted model loads libraries of its own, any of which freezing may have missed."""

    def report(*arguments: str) -> set[str]:
        command = [*console, "report", *arguments, "--outcome", "是否违约", "--score", "pd", "--json", "-"]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, timeout=300)
        expect(done.returncode == 0, done.stderr.decode(errors="replace"))
        return {row["score"] for row in json.loads(done.stdout)["tables"]["discrimination"] if (row["auc"] or 0) > 0.6}

    models = ("--all-features", "--benchmark", "--boosted", "--recalibrate")
    scores = report("贷款.xlsx", *models, "--language", "zh", "--pdf", "out.pdf", "--xlsx", "out.xlsx")
    expect(scores == {"pd", "benchmark", "benchmark_boosted"}, f"the scores that rank are {scores}")
    pdf = pypdfium2.PdfDocument((folder / "out.pdf").read_bytes())
    expect("区分度" in pdf[1].get_textpage().get_text_range(), "the PDF's contents are not in Chinese")
    expect("评分计算器" in openpyxl.load_workbook(folder / "out.xlsx").sheetnames, "the workbook has no calculator")
    for name in ("gbk.csv", "loans.parquet"):
        expect(report(name) == {"pd"}, f"{name} was misread")


def check_window(windowed: Command, folder: Path, environment: dict[str, str]) -> None:
    record = folder / "window.json"
    done = subprocess.run([*windowed, "--self-test", folder / "贷款.xlsx", record], env=environment, timeout=300)
    expect(done.returncode == 0, f"the window ended with status {done.returncode}")
    seen = json.loads(record.read_text(encoding="utf-8"))
    expect(not seen["faults"], "\n".join(seen["faults"]))
    expect(seen["rows"] == ROWS and "gains" in seen["pages"] and seen["icons"], f"the window saw {seen}")
    print(f"The window opened on {seen['platform']} and showed: {', '.join(dict.fromkeys(seen['pages']))}.")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
