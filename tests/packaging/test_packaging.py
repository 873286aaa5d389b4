"""What can be checked of packaging without the minutes that freezing takes."""

import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

PACKAGING = Path(__file__).parents[2] / "packaging"


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(PACKAGING)
    return import_module


def test_the_smoke_test_passes_on_the_unfrozen_program(script, tmp_path):
    smoke, program = script("smoke"), [sys.executable, PACKAGING / "entry.py"]
    environment = {**os.environ, "RISKEVAL_HOME": str(tmp_path / "home")}
    smoke.write_data(tmp_path)
    smoke.check_reports(program, tmp_path, environment)
    smoke.check_window(program, tmp_path, environment)
    assert (tmp_path / "out.pdf").exists() and (tmp_path / "window.json").exists()


def test_set_up_installs_once_and_again_when_the_requirements_change(script, tmp_path, monkeypatch):
    start, commands = script("start"), []
    monkeypatch.setattr(start, "ROOT", tmp_path)
    monkeypatch.setattr(start, "ENVIRONMENT", tmp_path / ".venv")
    monkeypatch.setattr(start, "interpreter", lambda _: Path(sys.executable))
    monkeypatch.setattr(start.subprocess, "call", lambda command, **_: commands.append(command) or 0)
    (tmp_path / ".venv").mkdir()
    for requirements in ("one", "one", "two"):
        (tmp_path / "pyproject.toml").write_text(requirements)
        start.main(["report", "a b.csv"])
    assert [command[2] for command in commands if command[2] != "venv"] == [
        "pip", "riskeval_gui", "riskeval_gui", "pip", "riskeval_gui"
    ]  # fmt: skip
    assert commands[-1][3:] == ["report", "a b.csv"]


def test_the_notices_cover_indirect_requirements_qt_and_the_fonts(script, tmp_path):
    text = script("notices").write_notices(tmp_path, []).read_text(encoding="utf-8")
    index = text.split("=" * 100)[0].lower()
    assert all(name in index for name in ("python 3.", "numpy", "joblib", "shiboken6", "notosanssc"))
    assert "pytest" not in index
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in text and "SIL OPEN FONT LICENSE" in text


@pytest.mark.skipif(sys.platform != "linux", reason="a desktop entry is for Linux")
def test_the_desktop_entry_points_at_the_unpacked_folder_and_can_be_removed(script, tmp_path):
    bundle, frozen = script("bundle"), tmp_path / "frozen"
    (frozen / "RiskEval" / "_internal").mkdir(parents=True)
    (frozen / "RiskEval" / "_internal" / bundle.NOTICES).touch()
    for program in (bundle.CONSOLE, bundle.WINDOWED):
        (frozen / "RiskEval" / program).touch()
    (tmp_path / "my 100%").mkdir()
    [tarball] = bundle.archive(frozen, tmp_path, "1.0")
    folder = bundle.unpack(tarball, tmp_path / "my 100%")
    environment = {**os.environ, "XDG_DATA_HOME": str(tmp_path / "share")}
    entry = tmp_path / "share" / "applications" / "riskeval.desktop"

    subprocess.run([folder / "install.sh"], env=environment, check=True)
    assert f'Exec="{tmp_path}/my 100%%/RiskEval/RiskEval-App" %F' in entry.read_text(encoding="utf-8")
    assert "*.riskeval" in (tmp_path / "share" / "mime" / "packages" / "riskeval.xml").read_text(encoding="utf-8")
    assert (folder / bundle.NOTICES).exists()
    subprocess.run([folder / "install.sh", "--remove"], env=environment, check=True)
    assert not entry.exists()
