"""Where both frozen programs start."""

import multiprocessing
import os
import sys


def main() -> int:
    if sys.platform == "linux" and getattr(sys, "frozen", False):
        # A PDF viewer started from here must load the system's libraries, not the bundle's. This process has
        # read the path already, and a second copy of the program is told to set it up again.
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    multiprocessing.freeze_support()
    match sys.argv[1:]:
        case ["--workbook-reader"]:
            from riskeval_gui.loading.workbook_process import main as read_workbook

            read_workbook()
            return 0
        case ["--self-test", data, record]:
            from self_test import run

            return run(data, record)
    from riskeval_gui.cli import main as command_line

    return command_line()


if __name__ == "__main__":
    sys.exit(main())
