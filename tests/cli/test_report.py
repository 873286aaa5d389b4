import json
import subprocess
import sys

import openpyxl
import pypdfium2
import pytest

from tests.portfolios import loans, record, report

NAME = "=1+1 <b>R&D</b> 违约 č"


@pytest.fixture
def path(tmp_path):
    loans(5000).rename(columns={"pd": NAME}).to_csv(path := tmp_path / "loans.csv", index=False)
    return path


@pytest.mark.parametrize("language", ["en", "zh"])
def test_all_three_outputs_agree_and_keep_the_users_text(path, language):
    pdf, xlsx, data = (path.with_suffix(suffix) for suffix in (".pdf", ".xlsx", ".json"))
    options = ["--score", NAME, "--miss-cost", 5000, "--false-alarm-cost", 200, "--language", language]
    assert report(path, *options, "--pdf", pdf, "--xlsx", xlsx, "--json", data) == 0
    review = json.loads(data.read_bytes())
    auc, cost = record(review, "discrimination", sample="oot")["auc"], record(review, "cutoff", sample="oot")["cost"]
    text = " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf))
    assert all(written in text for written in (NAME, f"{auc:.3f}", f"{cost:,.0f}"))
    cells = [cell for sheet in openpyxl.load_workbook(xlsx) for row in sheet.iter_rows() for cell in row]
    assert {cell.data_type for cell in cells if cell.value == NAME} == {"s"}
    assert all(any(cell.value == pytest.approx(figure) for cell in cells) for figure in (auc, cost))


def test_it_runs_without_qt_and_states_its_guesses_on_standard_error(path):
    program = "import sys; from riskeval_gui.cli import main; main(); assert 'PySide6' not in sys.modules"
    run = subprocess.run(
        [sys.executable, "-c", program, "report", path, "--score", "points", "--json", "-"],
        capture_output=True,
        check=True,
    )
    assert json.loads(run.stdout)["format"] == 1
    assert b"A higher points was taken to be safer" in run.stderr


def test_with_no_output_it_prints_a_summary(path, capsys):
    assert report(path, "--score", "points") == 0
    assert "of 5,000 rows" in capsys.readouterr().out


def test_fail_on_follows_the_findings(path):
    assert [report(path, "--score", "points", "--fail-on", level) for level in ("amber", "red")] == [1, 0]
    assert report(path, "--score", "points:riskier", "--fail-on", "red") == 1


def test_strategy_options_reach_the_review(path, capsys):
    options = (
        "--score points --amount amount --loss-rate 60% --margin 0.05 --cutoff 570 --scenario today=550 --review-cost 9"
    )
    assert report(path, *options.split(), "--band-edges", "560,600", "--period", "quarter", "--json", "-") == 0
    review = json.loads(capsys.readouterr().out)
    assert [row["band"] for row in review["tables"]["gains_shown"]] == ["< 560", "[560, 600)", "≥ 600"]
    assert (record(review, "scenarios", scenario="today")["cutoff"], len(review["tables"]["periods"])) == (550, 8)
    assert record(review, "manual_review", sample="oot")["fees"] % 9 == 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--cutoff best", "--cutoff"),
        ("--cutoff approve=80", "at most 1"),
        ("--cutoff cost", "--miss-cost"),
        ("--miss-cost -5", "--miss-cost"),
        ("--miss-cost nan", "--miss-cost"),
        ("--loss-rate 0.5", "--amount"),
        ("--population-bad-rate 1", "below 1"),
        ("--bands 1", "--bands"),
        ("--unit nothing=percent", "nothing"),
        ("--colour red", "--colour"),
        ("--pdf nowhere/review.pdf", "nowhere"),
        ("--pdf same --xlsx same", "same name"),
        ("--xlsx loans.csv", "being reviewed"),
    ],
)
def test_a_mistake_gets_one_message_that_names_it(path, capsys, monkeypatch, options, cause):
    monkeypatch.chdir(path.parent)
    before = path.read_bytes()
    assert report(path, "--score", "points", *options.split()) == 2
    message = capsys.readouterr().err
    assert cause in message.splitlines()[-1]
    assert "usage:" not in message
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_the_cutoff_of_a_text_score_is_a_grade(tmp_path, capsys):
    (path := tmp_path / "rated.csv").write_text("rating,bad\nAA,0\nA,0\nBBB,1\nBBB,0\nB,1\n")
    assert report(path, "--score", "rating", "--cutoff", "bbb", "--json", "-") == 0
    decided = record(json.loads(capsys.readouterr().out), "cutoff")
    assert (decided["cutoff_label"], decided["tp"], decided["fp"]) == ("BBB", 2, 1)


def test_a_read_only_target_stays_whole(path, capsys):
    (target := path.with_suffix(".pdf")).write_text("signed")
    target.chmod(0o444)
    assert report(path, "--score", "points", "--pdf", target) == 2
    assert "read-only" in capsys.readouterr().err
    assert target.read_text() == "signed"
