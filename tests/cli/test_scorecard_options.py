import csv
import json

import numpy as np
import pytest

from tests.applicants import HOME, applicants
from tests.portfolios import record, report


@pytest.fixture
def run(tmp_path, capsys):
    def review(*options, table=None, **written):
        (applicants(3000) if table is None else table).to_csv(path := tmp_path / "in.csv", index=False, **written)
        status = report(path, "--outcome", "bad", "--score", "pd", "--json", tmp_path / "out.json", *options)
        return json.loads((tmp_path / "out.json").read_text("utf-8")) if status == 0 else capsys.readouterr().err

    return review


def rows_of(path, **dialect):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, **dialect))


def test_options_reach_the_bins_and_the_fit_whatever_their_letter_case(run):
    review = run(
        *("--benchmark", "--bin-edges", "USAGE=0.5,0.2", "--bin-special", "age=none", "--bin-group", "home=OWNER,boat"),
        *("--keep-feature", " Noise", "--drop-feature", "late", "--scaling", "700,20,40", "--master-scale", "4"),
        table=applicants(3000).rename(columns={HOME: "home"}),
    )
    labels = {(row["feature"], row["bin"]) for row in review["tables"]["bins"]}
    assert {("usage", "[0.2, 0.5)"), ("home", "boat, Owner")} <= labels and ("age", "-999 (special)") not in labels
    used = {row["feature"] for row in review["tables"]["coefficients"]}
    assert "noise" in used and "late" not in used
    assert record(review, "points_to_pd", points=700)["odds"] == pytest.approx(20)
    assert {row["grade"] for row in review["tables"]["grades"]} == {"R1", "R2", "R3", "R4"}


@pytest.mark.parametrize(
    ("options", "named"),
    [
        (["--bin-edges", "wage=1"], "wage"),
        (["--bin-edges", "age=old"], "old"),
        (["--bin-group", "age=1,2"], "--bin-edges"),
        (["--scaling", "600,50"], "600,50,20"),
        (["--score-scaling", "pd=600,50,20"], "riskier"),
        (["--master-grade", "A=0.1,0.2", "--master-grade", "B=1,0.5"], "within its bounds"),
        (["--rows", "rows.xlsx"], ".csv"),
    ],
)
def test_a_mistake_is_named(run, options, named):
    assert named in run("--all-features", *options)


def test_rows_keep_their_cells_and_agree_with_the_review(run, tmp_path):
    table = applicants(3000).assign(
        points="mine", remark=np.resize(["=1+1", "-5", "@x", 'a,"b"\nc', "+1-cmd", "-"], 3000)
    )
    table.loc[:9, "pd"] = np.nan
    grades = ("--master-grade", "B=1,0.2", "--master-grade", "A=0.05,0.03")
    review = run("--rows", tmp_path / "rows.csv", "--filter", "late<8", "--cutoff", "0.1", *grades, table=table)
    rows, originals = rows_of(tmp_path / "rows.csv"), rows_of(tmp_path / "in.csv")
    assert [row["remark"] for row in rows[:6]] == ["'=1+1", "-5", "'@x", 'a,"b"\nc', "'+1-cmd", "-"]
    assert [(row["id"], row["points"]) for row in rows] == [(row["id"], "mine") for row in originals]
    scored = (table["pd"].notna() & (table["late"] < 8)).to_numpy()
    assert [bool(row["decision"]) for row in rows] == scored.tolist()
    for row, pd in zip(np.array(rows)[scored], table["pd"][scored], strict=True):
        assert (row["decision"], row["master grade"]) == (
            "reject" if pd >= 0.1 else "accept",
            "B" if pd >= 0.05 else "A",
        )
        assert int(row["riskeval_points"]) == round(600 + 20 * np.log2((1 - pd) / pd / 50))
    for band in (band for band in review["tables"]["gains"] if band["sample"] is None):
        assert sum(row["band"] == band["band"] for row in rows) == band["rows"]


def test_the_review_zone_is_a_third_decision(run, tmp_path):
    costs = ("--miss-cost", "10", "--false-alarm-cost", "1", "--cutoff", "0.1", "--review-cutoff", "0.07")
    run("--rows", tmp_path / "rows.csv", *costs)
    for row in rows_of(tmp_path / "rows.csv"):
        assert row["decision"] == ["accept", "review", "reject"][(float(row["pd"]) >= 0.07) + (float(row["pd"]) >= 0.1)]


def test_a_decimal_comma_file_is_written_in_its_own_way(run, tmp_path):
    run("--rows", tmp_path / "rows.csv", sep=";", decimal=",")
    first = rows_of(tmp_path / "rows.csv", delimiter=";")[0]
    assert first["riskeval_PD"] == first["pd"] and "," in first["pd"]


def test_rows_never_replace_the_input(run, tmp_path):
    assert "data being reviewed" in run("--rows", tmp_path / "in.csv")


def test_rows_of_several_files_say_where_they_came_from(tmp_path):
    table = applicants(600).drop(columns="sample")
    table[:400].to_csv(tmp_path / "train.csv", index=False)
    table[400:].to_csv(tmp_path / "oot.csv", index=False)
    assert report(tmp_path / "train.csv", tmp_path / "oot.csv", "--score", "pd", "--rows", tmp_path / "rows.csv") == 0
    assert [row["source"] for row in rows_of(tmp_path / "rows.csv")] == ["train"] * 400 + ["oot"] * 200
