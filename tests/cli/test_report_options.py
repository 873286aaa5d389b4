import json
from io import BytesIO

import pypdfium2
import pytest
from PIL import Image

from riskeval_gui.project.file import read_project
from riskeval_gui.project.policy import policy_bytes
from riskeval_gui.settings.report import Answers, OwnFinding
from riskeval_gui.settings.validation import Limits
from tests.portfolios import loans, report

HOSTILE = "=1+1 <b>R&D</b> 违约 č"


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    loans(12_000, fault="low").to_csv("loans.csv", index=False)
    return tmp_path / "loans.csv"


def text_of(path):
    with pypdfium2.PdfDocument(path) as pdf:
        return " ".join(" ".join(page.get_textpage().get_text_bounded().split()) for page in pdf)


def test_every_detail_reaches_the_project_and_the_pdf_and_is_reproduced(data, tmp_path):
    Image.new("RGB", (3000, 500), "navy").save("logo.jpg")
    options = [
        *("--model", HOSTILE, "--model-version", "v7", "--owner", "Retail risk", "--reviewer", "Validation"),
        *(
            "--purpose",
            "Approvals",
            "--organisation",
            "The bank",
            "--confidentiality",
            "Internal",
            "--logo",
            "logo.jpg",
        ),
        *("--status", "final", "--paper", "letter", "--sections", "findings,scope,summary"),
        *("--commentary", "scope=x = y", "--bad-definition", "90 days", "--window-complete", "yes"),
        *("--approved-only", "no", "--opinion", "minor", "--opinion-text", "Recalibrate first"),
        *(
            "--finding",
            "red=No documentation",
            "--assign",
            "miscalibrated=Modelling",
            "--due",
            "miscalibrated=2031/2/3",
        ),
        *("--comment", "reviewer=Asked twice"),
    ]
    assert report(data, *options, "--pdf", "a.pdf", "--json", "a.json", "--save-project", "x.riskeval") == 0
    said = read_project(tmp_path / "x.riskeval").settings.report
    assert (said.paper, said.final, said.opinion) == ("Letter", True, "minor")
    assert said.answers == Answers("90 days", True, False, None)
    assert said.own_findings == (OwnFinding("1", "No documentation", severity="red"),)
    assert Image.open(BytesIO(said.logo)).size == (900, 150)
    text = text_of("a.pdf")
    for words in (
        HOSTILE,
        "v7",
        "Retail risk",
        "The bank",
        "Internal",
        "x = y",
        "Unanswered",
        "2031-02-03",
        "Asked twice",
    ):
        assert words in text
    assert text.index("1 Findings") < text.index("2 Scope") < text.index("3 Summary")
    assert report("x.riskeval", "--pdf", "b.pdf", "--json", "b.json") == 0
    for ending in ("pdf", "json"):
        assert (tmp_path / f"a.{ending}").read_bytes() == (tmp_path / f"b.{ending}").read_bytes()


def test_a_policy_and_single_limits_decide_what_fails(data, tmp_path):
    (tmp_path / "policy.json").write_bytes(policy_bytes(Limits(calibration_amber=1.5, calibration_red=4, psi_red=0.3)))
    assert report(data, "--fail-on", "red") == 1
    assert report(data, "--fail-on", "red", "--policy", "policy.json") == 0
    options = ("--policy", "policy.json", "--limit", "calibration-red=1.6", "--limit", "decay_amber=15%")
    assert report(data, "--fail-on", "red", *options, "--save-project", "x.riskeval") == 1
    wanted = Limits(calibration_amber=1.5, calibration_red=1.6, psi_red=0.3, decay_amber=0.15)
    assert read_project(tmp_path / "x.riskeval").settings.limits == wanted


def test_an_accepted_finding_does_not_fail(data):
    assert report(data, "--fail-on", "red", "--accept", "miscalibrated:pd=Known, and priced in") == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--limit psi=1", "is not one of significance"),
        ("--limit auc_amber=70", "must be from 0.5 to 1"),
        ("--limit psi_amber=0.5", "is milder than"),
        ("--limit psi_amber=none", "must be a number"),
        ("--policy loans.csv", "is not a house policy"),
        ("--policy gone.json", "was not found"),
        ("--logo loans.csv", "cannot be read as a PNG or JPEG"),
        ("--sections summary,poetry", "'poetry' is not one of summary"),
        ("--accept reversal=Fine", "Those raised are: miscalibrated:pd"),
        ("--due miscalibrated=03/04/2031", "year, month and day"),
        ("--due miscalibrated=2031-02-30", "year, month and day"),
        ("--save-project loans.csv", "ends in .riskeval"),
        ("--save-project x.riskeval --json x.riskeval", "the same name"),
        ("--renamed a=b", "need a project"),
    ],
)
def test_a_mistake_gets_one_message_and_writes_nothing(data, tmp_path, capsys, options, message):
    assert report(data, "--pdf", "a.pdf", *options.split()) == 2
    assert message in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["loans.csv"]


def test_moved_data_is_asked_for_and_recognised(data, tmp_path, capsys):
    report(data, "--json", "a.json", "--save-project", "x.riskeval")
    data.rename("moved.csv")
    assert report("x.riskeval") == 2 and "data was not found" in capsys.readouterr().err
    assert report("x.riskeval", "moved.csv", "--json", "b.json") == 0
    assert "the project's own data" in capsys.readouterr().err
    before, after = (json.loads((tmp_path / name).read_bytes())["tables"] for name in ("a.json", "b.json"))
    assert before["cutoff"] == after["cutoff"] and "changes" not in after


def test_changed_data_is_announced_and_withdraws_the_opinion(data, tmp_path, capsys):
    report(data, "--status", "final", "--opinion", "adequate", "--save-project", "x.riskeval")
    loans(3000, seed=2).to_csv(data, index=False)
    assert report("x.riskeval", "--save-project", "y.riskeval") == 0
    assert "The data has changed since the project was saved (loans.csv)" in capsys.readouterr().err
    said = read_project(tmp_path / "y.riskeval").settings.report
    assert (said.final, said.opinion) == (False, None)


def test_no_output_replaces_the_project_or_either_month_of_data(data, capsys):
    report(data, "--save-project", "x.riskeval")
    loans(500, seed=2).to_csv("new.csv", index=False)
    for target in ("x.riskeval", "loans.csv", "new.csv"):
        assert report("x.riskeval", "new.csv", "--json", target) == 2
        assert "Choose another name" in capsys.readouterr().err
