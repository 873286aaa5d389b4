"""A project as format 1 first wrote it, with every setting away from its default. The file is never written again."""

import json
import math
from pathlib import Path

from riskeval_gui.project import codec
from riskeval_gui.project.file import read_project
from tests.portfolios import loans, record, report

FIXTURE = Path(__file__).with_name("format-1.riskeval")
STORED = json.loads(FIXTURE.read_bytes())


def holds(now, stored):
    """Settings that were added since may be there too."""
    if isinstance(stored, dict):
        return all(holds(now[name], value) for name, value in stored.items())
    if isinstance(stored, list):
        return len(now) == len(stored) and all(map(holds, now, stored))
    return now == stored


def test_every_setting_is_still_read():
    project = read_project(FIXTURE)
    settings = project.settings
    assert project.files == (str(FIXTURE.resolve().parent / "data" / "loans.xlsx"),)
    assert holds(codec.encode(project.at(["data/loans.xlsx"]).settings), STORED["settings"])
    assert (settings.strategy.rule.value, settings.strategy.scenarios[0].cutoff) == (math.inf, -math.inf)
    assert settings.report.logo.startswith(b"\x89PNG") and settings.report.model == "=1+1 <b>R&D</b> 违约 č"


def test_it_still_leads_to_the_next_review(tmp_path):
    loans(3000, seed=2).to_csv(tmp_path / "new.csv", index=False)
    assert report(FIXTURE, tmp_path / "new.csv", "--json", tmp_path / "new.json") == 0
    review, frozen = json.loads((tmp_path / "new.json").read_bytes()), STORED["next_review"]["baseline"]["scores"][0]
    assert record(review, "cutoff", score="pd", sample=None)["cutoff"] == frozen["cutoff"]
    assert record(review, "changes", score="pd", figure="gini")["reference"] == frozen["reference"]["gini"]
