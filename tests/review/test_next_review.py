"""Next month, through the command line, with the earlier data deleted each time."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from riskeval_gui.i18n import say
from riskeval_gui.project.file import read_project
from riskeval_gui.review.findings import due_date
from riskeval_gui.review.pipeline import Pipeline
from tests.applicants import FEATURES, applicants
from tests.portfolios import loans, record, report

ROLES = ("--segment", "channel", "--id", "loan", "--date", "opened", "--score", "pd", "--score", "points")


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def review(table, *options, status=0):
    """Each review starts from the project of the one before, and replaces it."""
    table.to_csv("export.csv", index=False)
    project = ["model.riskeval"] if Path("model.riskeval").exists() else []
    assert report(*project, "export.csv", *options, "--json", "r.json", "--save-project", "model.riskeval") == status
    Path("export.csv").unlink()
    return json.loads(Path("r.json").read_bytes()) if status < 2 else None


def later(rows=8000, seed=2, fault=None, years=2):
    table = loans(rows, seed, fault).drop(columns="sample")
    return table.assign(opened=table["opened"] + pd.DateOffset(years=years), loan=table["loan"] + seed * 10**6)


def changes(found, figure, score="pd"):
    return record(found, "changes", score=score, figure=figure)


def severities(found):
    return {finding["id"]: finding["severity"] for finding in found["findings"]}


def gini(table):
    return 2 * roc_auc_score(table["bad"], table["pd"]) - 1


def psi(old, new):
    edges = [-np.inf, *read_project(Path("model.riskeval")).settings.baseline.scores[0].edges, np.inf]
    before, after = (np.histogram(table["pd"], edges)[0] / len(table) for table in (old, new))
    return ((after - before) * np.log(after / before)).sum()


def test_cut_offs_bands_limits_and_the_reference_stay_frozen_for_two_months():
    old, second, third = loans(12_000), later(fault="shift"), later(seed=3, years=4)
    first = review(old, *ROLES, "--miss-cost", "5000", "--false-alarm-cost", "300", "--limit", "psi_red=9")
    train, previous = old[old["sample"] == "train"], old[old["sample"] == "oot"]
    for table in (second, third):
        found = review(table)
        for score in ("pd", "points"):
            now, then = (record(one, "cutoff", score=score, sample=None) for one in (found, first))
            assert now["cutoff"] == then["cutoff"]
        at = record(found, "cutoff", score="pd", sample=None)
        assert at["tp"] == ((table["pd"] >= at["cutoff"]) & (table["bad"] == 1)).sum()
        moved = changes(found, "gini")
        assert [moved[when] for when in ("reference", "last", "now")] == pytest.approx(
            [gini(train), gini(previous), gini(table)]
        )
        assert record(found, "stability", score="pd", sample=None)["psi"] == pytest.approx(psi(train, table))
        assert severities(found)["population_shift"] == ("amber" if table is second else "note")
        previous = table


def test_other_sample_names_are_all_held_against_the_frozen_reference():
    old, new = loans(12_000), later()
    review(old, *ROLES, "--reference", "train")
    found = review(new.assign(sample=np.where(new["opened"] < "2027-01-01", "2026", "2027")))
    for name, part in new.groupby(new["opened"].dt.year):
        wanted = psi(old[old["sample"] == "train"], part)
        assert record(found, "stability", score="pd", sample=str(name))["psi"] == pytest.approx(wanted)


def test_the_whole_history_is_split_where_the_last_review_ended():
    old, new, newer = loans(8000).drop(columns="sample"), later(fault="weak"), later(seed=3, years=4)
    review(old, *ROLES)
    found = review(pd.concat([old, new]))
    assert (changes(found, "gini")["now"], severities(found)["gini_decay"]) == (pytest.approx(gini(new)), "red")
    moved = changes(review(pd.concat([old, new, newer])), "gini")
    assert [moved[when] for when in ("reference", "last", "now")] == pytest.approx([*map(gini, (old, new, newer))])


def test_several_new_files_are_samples():
    review(loans(8000), *ROLES)
    for name, seed in (("july.csv", 2), ("august.csv", 3)):
        later(2000, seed).to_csv(name, index=False)
    assert report("model.riskeval", "july.csv", "august.csv", "--json", "r.json") == 0
    assert (
        record(json.loads(Path("r.json").read_bytes()), "discrimination", score="pd", sample="august")["rows"] == 2000
    )


def test_a_sheet_named_after_its_month_need_not_keep_its_name(capsys):
    loans(1000).to_excel("june.xlsx", sheet_name="June", index=False)
    later(500).to_excel("july.xlsx", sheet_name="July", index=False)
    assert report("june.xlsx", "--sheet", "June", *ROLES, "--save-project", "model.riskeval") == 0
    assert report("model.riskeval", "july.xlsx") == 0 and "of 500 rows" in capsys.readouterr().out
    assert report("model.riskeval", "july.xlsx", "--sheet", "Juli") == 2


def test_a_stated_encoding_gives_way_when_the_new_file_cannot_be_read_with_it():
    review(loans(1000), *ROLES, "--encoding", "utf-8")
    later(500).assign(channel="线上申请渠道").to_csv("new.csv", index=False, encoding="gbk")
    assert report("model.riskeval", "new.csv", "--json", "r.json") == 0
    assert record(json.loads(Path("r.json").read_bytes()), "segments", score="pd")["segment"] == "线上申请渠道"


@pytest.mark.parametrize("outcome", ["absent", None, 0])
def test_without_outcomes_there_is_a_psi_and_open_findings_stay_open(outcome):
    old, new = loans(20_000, fault="low"), later(fault="shift")
    review(old, *ROLES)
    found = review(new.drop(columns="bad") if outcome == "absent" else new.assign(bad=outcome), "--pdf", "r.pdf")
    wanted = psi(old[old["sample"] == "train"], new)
    assert record(found, "stability", score="pd", sample=None)["psi"] == pytest.approx(wanted)
    assert set(severities(found)) == {"miscalibrated", "population_shift"}
    assert severities(found)["miscalibrated"] == "red"
    assert {"discrimination", "gains", "calibration"} <= {skipped["section"] for skipped in found["not_run"]}
    found = review(mature := later(seed=3, years=4))
    assert changes(found, "gini")["now"] == pytest.approx(gini(mature))
    assert severities(found)["miscalibrated"] == "note"


def test_another_word_for_bad_is_not_taken_for_immaturity(capsys):
    review(loans(4000), *ROLES)
    review(later().replace({"bad": {0: "N", 1: "Y"}}), status=2)
    assert "Its values are N, Y" in capsys.readouterr().err


def test_a_renamed_column_is_asked_about_and_takes_its_history_along(capsys):
    first = review(loans(20_000, fault="low"), *ROLES, "--comment", "miscalibrated=Known", "--scenario", "Old=0.1")
    new = later(20_000, fault="low").rename(columns={"pd": "pd_2", "channel": "Channel", "points": "POINTS"})
    review(new, status=2)
    assert "Is pd now called pd_2? Use --renamed pd=pd_2." in capsys.readouterr().err
    review(new, "--without", "pd", status=2)
    review(new, "--score", "pd_2", status=2)
    assert "belong to pd, not to pd_2" in capsys.readouterr().err
    found = review(new, "--renamed", "pd=pd_2")
    assert "The column pd is now called pd_2." in capsys.readouterr().err
    for now, then in (("pd_2", "pd"), ("POINTS", "points")):
        cutoffs = [
            record(one, "cutoff", score=name, sample=None)["cutoff"] for one, name in ((found, now), (first, then))
        ]
        assert cutoffs[0] == cutoffs[1] and changes(found, "gini", now)["last"]
    (finding,) = [finding for finding in found["findings"] if finding["id"] == "miscalibrated"]
    assert (finding["severity"], finding["comment"]) == ("red", "Known")


def test_an_absent_column_is_noted_and_used_again_when_it_returns(capsys):
    review(loans(4000), *ROLES)
    assert "segments" not in review(later().drop(columns="channel"))["tables"]
    assert "The new data lacks channel" in capsys.readouterr().err
    assert record(review(later(seed=3)), "segments", score="pd", segment="web")["rows"]
    review(later(seed=4).rename(columns={"channel": "origin"}), status=2)
    assert "--without channel" in capsys.readouterr().err
    review(later(seed=4).rename(columns={"channel": "origin"}), "--without", "channel")


def test_a_weight_is_never_dropped_unasked(capsys):
    review(loans(4000), *ROLES, "--weight", "amount")
    review(later().drop(columns="amount"), status=2)
    assert "The last review used amount" in capsys.readouterr().err


def test_a_special_code_that_is_new_this_month_is_noticed():
    review(loans(4000), *ROLES)
    assert severities(review(later(fault="special")))["suspected_special"] == "amber"
    assert severities(review(later(seed=3, fault="special")))["suspected_special"] == "amber"


def test_a_benchmark_that_was_the_champion_is_applied_and_not_fitted_again():
    old = applicants().drop(columns="pd")
    first = review(old, "--no-score", *(f"--feature={name}" for name in FEATURES), "--date", "opened")
    same = old[old["sample"] == "oot"].drop(columns="sample")
    for table in (same, same.iloc[::-1].rename(columns={"age": "AGE"})):
        found = review(table)
        for name, keys in (("discrimination", ["auc"]), ("cutoff", ["cutoff", "tp", "fp"]), ("calibration", ["brier"])):
            then = record(first, name, score="benchmark", sample="oot")
            now = record(found, name, score="benchmark", sample=None)
            assert [now[key] for key in keys] == pytest.approx([then[key] for key in keys])
    review(same.drop(columns="usage"), status=2)
    review(same.assign(usage="high"), status=2)


def test_a_benchmark_beside_a_real_score_is_fitted_again_and_not_frozen():
    review(applicants(), "--score", "pd", "--benchmark", *(f"--feature={name}" for name in FEATURES))
    found = review(applicants(seed=2))
    assert {row["score"] for row in found["tables"]["changes"]} == {"pd"}
    assert record(found, "discrimination", score="benchmark", sample=None)["auc"] > 0.6
    review(applicants(seed=3).drop(columns=list(FEATURES)))


def test_an_acceptance_carries_over_until_the_finding_grows_worse():
    limits = ("--limit", "calibration_red=3", "--fail-on", "amber")
    review(loans(20_000, fault="low"), *ROLES, *limits, "--accept", "miscalibrated=Priced in", "--opinion", "adequate")
    review(later(20_000, fault="low"), "--fail-on", "amber")
    assert read_project(Path("model.riskeval")).settings.report.opinion is None
    worse = later(20_000, 3, "low", 4)
    found = review(worse, "--limit", "calibration_red=1.25", "--fail-on", "red", status=1)
    assert any("grown worse since it was accepted (“Priced in”)" in finding["text"] for finding in found["findings"])


def test_findings_carry_over_in_both_languages_until_they_are_closed():
    review(
        loans(20_000, fault="low"),
        *ROLES,
        "--finding",
        "note=Stays",
        "--finding",
        "red=Goes",
        "--accept",
        "reviewer:2=Done",
    )
    no_psi = ("--limit", "psi_amber=9", "--limit", "psi_red=9")
    for seed in (2, 3):
        review(table := later(seed=seed), *no_psi)
        table.to_csv("export.csv", index=False)
        found = {one.key: one for one in Pipeline().document(read_project(Path("model.riskeval")).settings).findings}
        assert set(found) == {"miscalibrated:pd", "reviewer:1"} and all(one.since for one in found.values())
        titles = [say(found["miscalibrated:pd"].title, language) for language in ("en", "zh")]
        assert titles[0] == "No longer seen: The PDs of pd are too low" and "too low" not in titles[1]
    review(later(seed=4), "--accept", "miscalibrated=Recalibrated")
    assert set(severities(review(later(seed=5)))) == {"reviewer"}


def test_new_months_without_outcomes_are_still_what_is_new():
    old, new = loans(8000).drop(columns="sample"), later(fault="shift").assign(bad=None)
    cutoff = record(review(old, *ROLES, "--window-complete", "yes"), "cutoff", score="pd", sample=None)["cutoff"]
    found = review(pd.concat([old, new]))
    assert changes(found, "approval_rate")["now"] == pytest.approx((new["pd"] < cutoff).mean())
    assert {row["figure"] for row in found["tables"]["changes"]} == {"approval_rate"}
    assert read_project(Path("model.riskeval")).settings.report.answers.window_complete is None


def test_changes_are_signed_and_list_the_findings_that_came_and_went():
    review(loans(20_000, fault="low"), *ROLES, "--finding", "amber=Mine", "--assign", "reviewer=Modelling")
    found = review(table := later(20_000))
    moved = {row["key"]: row["change"].split(" 20")[0] for row in found["tables"]["finding_changes"]}
    assert moved == {"population_shift:": "New", "reviewer:1": "Open since", "miscalibrated:pd": "Not raised again"}
    table.to_csv("export.csv", index=False)
    sections = {one.id: one for one in Pipeline().document(read_project(Path("model.riskeval")).settings).sections}
    shown = next(block for block in sections["changes"].blocks if getattr(block, "id", "") == "changes")
    written = {row["figure"]: shown.columns[-1].write(row, "en") for row in shown.rows}
    assert written["rows"] == f"+{changes(found, 'rows')['change']:,.0f}"
    assert written["approval_rate"] == f"{changes(found, 'approval_rate')['change'] * 100:+.1f} pp"
    assert str(sections["findings"].blocks[0].text).startswith(
        "1 finding needs a decision. 1 is open and has an owner."
    )


@pytest.mark.parametrize("typed", ["2027-03-31", "31/03/2027", "3/31/2027", "31.3.2027", "20270331"])
def test_a_due_date_with_one_reading_is_taken(typed):
    assert due_date(typed) == "2027-03-31"
