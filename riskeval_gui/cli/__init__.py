"""`riskeval`: the window, or with `report` the same review without one."""

import gc
import io
import os
import sys
from collections.abc import Sequence

from riskeval_gui import __version__
from riskeval_gui.cli.parser import Parser, explain
from riskeval_gui.errors import UserError


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    # Our matrices are small: BLAS threads only wait for each other, for seconds if the machine is busy.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        if arguments[:1] == ["report"]:
            return _report(arguments[1:])
        return _open_window(arguments)
    except UserError as error:
        return explain(error, "en")
    except KeyboardInterrupt:
        return 130


def _report(arguments: list[str]) -> int:
    # One review makes many objects and hardly any garbage, so looking for it only costs time.
    collecting = gc.isenabled()
    gc.disable()
    try:
        from riskeval_gui.cli.report import run

        return run(arguments)
    finally:
        if collecting:
            gc.enable()


def _open_window(arguments: list[str]) -> int:
    parser = Parser(
        prog="riskeval",
        description="Opens the RiskEval window.",
        epilog="`riskeval report FILE...` writes the reports without a window; see `riskeval report --help`.",
    )
    parser.add_argument("files", nargs="*", metavar="FILE", help="data, or a saved .riskeval project")
    parser.add_argument("--example", action="store_true", help="open the built-in example")
    parser.add_argument("--version", action="version", version=f"RiskEval {__version__}")
    options = parser.parse_args(arguments)

    from riskeval_gui.gui.qt_check import require_qt

    require_qt()

    from riskeval_gui.gui.app import run

    return run(options.files, options.example)
