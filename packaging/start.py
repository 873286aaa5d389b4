"""Opens RiskEval, or runs its tests, from a fresh clone with nothing but Python 3.11 or later.

python packaging/start.py [ARGUMENTS]        the app; the arguments are those of `riskeval`
python packaging/start.py test [ARGUMENTS]   the tests, without a display; the arguments are pytest's
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"


def interpreter(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def create(environment: Path) -> Path:
    """Makes an empty virtual environment and returns its Python."""
    if subprocess.call([sys.executable, "-m", "venv", "--clear", environment], stdout=sys.stderr):
        sys.exit(f"{environment} could not be made. On Debian or Ubuntu, install the package python3-venv.")
    return interpreter(environment)


def set_up(extra: str = "") -> Path:
    """Installs the project into `.venv`, unless that was done for this pyproject.toml, and returns its Python."""
    if sys.version_info < (3, 11):  # noqa: UP036 (any Python may be used to start this file)
        sys.exit(f"RiskEval needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    python = interpreter(ENVIRONMENT)
    # An editable install points at its folder, so a clone that has moved needs it again too.
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp = ENVIRONMENT / f"installed-{extra or 'app'}"
    if python.exists() and stamp.exists() and stamp.read_text() == wanted:
        return python
    print(f"Installing RiskEval and its libraries into {ENVIRONMENT}. This takes a minute or two.", file=sys.stderr)
    if not python.exists() or subprocess.run([python, "-m", "pip", "--version"], capture_output=True).returncode:
        create(ENVIRONMENT)
    install = ["install", "--quiet", "--disable-pip-version-check", "--editable", f".[{extra}]" if extra else "."]
    if subprocess.call([python, "-m", "pip", *install], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The libraries could not be installed. Without a network, see docs/installing.md.")
    stamp.write_text(wanted)
    return python


def main(arguments: list[str]) -> int:
    if arguments[:1] != ["test"]:
        return subprocess.call([set_up(), "-m", "riskeval_gui", *arguments])
    python = set_up("test")
    headless = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    # pytest-qt imports Qt before any test runs, and would meet a missing system library with a traceback.
    return subprocess.call([python, "-m", "riskeval_gui.gui.qt_check"], env=headless) or subprocess.call(
        [python, "-m", "pytest", *arguments[1:]], cwd=ROOT, env=headless
    )


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
