"""Builds the bundle for this system into dist/, and tests it.

The bundle is frozen from the wheel, in an environment of its own, so that it holds only what an installed copy has.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import bundle
from start import ROOT, create

WORK, DIST = ROOT / "build" / "bundle", ROOT / "dist"


def run(python: Path, *arguments: str | Path) -> None:
    # From the work folder, where the checkout's own package cannot be imported by mistake.
    subprocess.run([python, "-m", *arguments], cwd=WORK, check=True)


def main() -> None:
    shutil.rmtree(WORK, ignore_errors=True)
    WORK.mkdir(parents=True)
    DIST.mkdir(exist_ok=True)
    python = create(WORK / "environment")
    install = ("pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile")

    print("Building the wheel", flush=True)
    run(python, *install, "build")
    run(python, "build", "--quiet", "--outdir", WORK / "wheel", ROOT)
    wheel = Path(shutil.copy(next((WORK / "wheel").glob("*.whl")), DIST))
    run(python, *install, f"{wheel}[bundle]")

    print("Freezing it", flush=True)
    places = ("--distpath", WORK / "frozen", "--workpath", WORK / "pyinstaller")
    run(python, "PyInstaller", "--noconfirm", "--log-level", "WARN", *places, bundle.HERE / "riskeval.spec")
    archives = bundle.archive(WORK / "frozen", DIST, version=wheel.name.split("-")[1])

    print("Testing the archive", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        programs = bundle.unpack(archives[0], Path(folder))
        subprocess.run([python, bundle.HERE / "smoke.py", programs], cwd=WORK, check=True)
    for path in (wheel, *archives):
        print(f"{path.relative_to(ROOT)}  {path.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"The build stopped. {error}")
