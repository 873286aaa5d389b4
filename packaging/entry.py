"""Where both frozen programs start."""

import sys


def main() -> int:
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


sys.exit(main())
