"""The review's tables against pandas and scikit-learn on the same rows."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import brier_score_loss, roc_auc_score

from riskeval_gui.settings.scorecard import Grade, Scaling
from riskeval_gui.settings.strategy import Costs, CutoffRule, ManualReview, Scenario
from riskeval_gui.settings.validation import Banding
from tests.portfolios import ROLES, loans, record, reviewed, settings_for

COSTS = Costs(500, 20, 0.6, 0.05)


@pytest.fixture(scope="module")
def table():
    made = loans(12_000).astype({"bad": float, "points": float})
    made.loc[::50, "points"] = np.nan
    made.loc[made["opened"] >= "2025-12", "bad"] = np.nan
    return made


@pytest.fixture(scope="module")
def review(table, tmp_path_factory):
    changes = {
        "strategy__costs": COSTS,
        "strategy__rule": CutoffRule("fixed", 0.08),
        "strategy__review": ManualReview(cutoff=0.05, cost=30, catch_rate=0.5),
        "strategy__scenarios": (Scenario("today", 0.2),),
        "validation__banding": Banding("typed", edges=(0.02, 0.1)),
        "validation__recalibrate": True,
        "scorecard__scaled_scores": (("points", Scaling(600, 27, 25)),),
    }
    return reviewed(settings_for(table, tmp_path_factory.mktemp("sections"), **changes))


@pytest.fixture(scope="module")
def late(table):
    return table[(table["sample"] == "oot") & table["bad"].notna()]


def cost(rows, rejected):
    missed, lost = 500 + 0.6 * rows["amount"], 20 + 0.05 * rows["amount"]
    return (missed * (rows["bad"] == 1) * ~rejected + lost * (rows["bad"] == 0) * rejected).sum()


def test_rows_read_equal_rows_used_and_left_out(review, table):
    for score in ("pd", "points"):
        left_out = sum(row["rows"] for row in review["tables"]["exclusions"] if row["score"] == score)
        assert record(review, "discrimination", score=score, sample=None)["rows"] + left_out == len(table)


def test_money_at_the_cutoff_and_in_the_review_zone(review, late):
    assert record(review, "cutoff", score="pd", sample="oot")["cost"] == pytest.approx(cost(late, late["pd"] >= 0.08))
    zone = late[late["pd"].between(0.05, 0.08, inclusive="left")]
    saving = 0.5 * cost(zone, zone["pd"] > 1) - 30 * len(zone)
    assert record(review, "manual_review", sample="oot")["saving"] == pytest.approx(saving)
    assert record(review, "scenarios", scenario="today")["cost"] == pytest.approx(cost(late, late["pd"] >= 0.2))


def test_a_fixed_cutoff_gives_other_scores_the_same_approval_rate(review):
    champion, other = (record(review, "cutoff", score=score, sample="train") for score in ("pd", "points"))
    assert 0 <= other["approval_rate"] - champion["approval_rate"] < 0.01


def test_a_fixed_cutoff_lapses_with_its_score(table, tmp_path):
    changes = {"roles__scores": ROLES.scores[1:], "strategy__rule": CutoffRule("fixed", 0.08, "pd")}
    review = reviewed(settings_for(table, tmp_path, **changes))
    best = record(review, "discrimination", sample="train")["ks_cutoff"]
    assert record(review, "cutoff", sample="train")["cutoff"] == best
    assert "no longer applies" in record(review, "settings", name="Cut-off")["value"]


def test_gains_by_count_and_by_amount(review, late):
    band = late[late["pd"].between(0.02, 0.1, inclusive="left")]
    keys = {"score": "pd", "sample": "oot", "band": "[0.02, 0.1)"}
    by_count = record(review, "gains", **keys)
    assert (by_count["rows"], by_count["bads"]) == (len(band), band["bad"].sum())
    assert by_count["mean_pd"] == pytest.approx(band["pd"].mean())
    assert record(review, "gains_by_amount", **keys)["bad_rate"] == pytest.approx(
        np.average(band["bad"], weights=band["amount"])
    )


def test_periods_and_segments(review, table):
    known = table.dropna(subset="bad")
    march, broker = known[known["opened"].dt.strftime("%Y-%m") == "2024-03"], known[known["channel"] == "broker"]
    assert record(review, "periods", score="pd", period="2024-03")["auc"] == pytest.approx(
        roc_auc_score(march["bad"], march["pd"])
    )
    segment = record(review, "segments", score="pd", segment="broker")
    assert segment["auc"] == pytest.approx(roc_auc_score(broker["bad"], broker["pd"]))


def test_a_month_without_outcomes_still_gets_its_psi(review, table):
    def shares(rows):
        return np.histogram(rows["pd"], [0, 0.02, 0.1, 1])[0] / len(rows)

    expected, actual = shares(table[table["sample"] == "train"]), shares(table[table["bad"].isna()])
    month = record(review, "periods", score="pd", period="2025-12")
    assert (month["rows"], month["auc"]) == (0, None)
    assert month["psi"] == pytest.approx(((actual - expected) * np.log(actual / expected)).sum())


def test_swap_sets_are_on_the_rows_with_both_scores(review, late):
    both = late.dropna(subset="points")
    swapped = record(review, "swap_sets", basis="Equal approval rate", group="swap_in")
    accepted = both["points"] >= swapped["cutoff"]
    rows = both[accepted & (both["pd"] >= 0.08)]
    assert (swapped["rows"], swapped["bads"], swapped["amount"]) == (len(rows), rows["bad"].sum(), rows["amount"].sum())
    assert swapped["cost_change"] == pytest.approx(cost(both, ~accepted) - cost(both, both["pd"] >= 0.08))


def test_points_are_calibrated_through_their_scaling(review, late):
    rows = late.dropna(subset="points")
    probability = 1 / (1 + 27 * 2 ** ((rows["points"] - 600) / 25))
    assert record(review, "calibration", score="points", sample="oot")["brier"] == pytest.approx(
        brier_score_loss(rows["bad"], probability)
    )


def test_recalibration_mends_pds_that_are_too_low(tmp_path):
    review = reviewed(settings_for(loans(fault="low"), tmp_path, validation__recalibrate=True))
    ratios = {
        row["method"]: row["observed_expected"] for row in review["tables"]["recalibration"] if row["sample"] == "oot"
    }
    assert ratios == pytest.approx({"as given": 1.8, "Platt": 1, "isotonic": 1}, rel=0.12)


def test_a_master_scale_replaces_the_bands_in_the_grade_tests(table, tmp_path):
    review = reviewed(
        settings_for(table, tmp_path, scorecard__master_scale=(Grade("A", 0.05, 0.02), Grade("B", 1, 0.1)))
    )
    grade = record(review, "grades", score="pd", sample=None, grade="B")
    assert (grade["rows"], grade["mean_pd"]) == ((table.dropna(subset="bad")["pd"] >= 0.05).sum(), 0.1)


def test_a_percentage_is_calibrated_like_a_probability(review, table, tmp_path):
    percent = reviewed(settings_for(table.assign(pd=table["pd"] * 100), tmp_path))
    expected = record(review, "calibration", score="pd", sample=None)["brier"]
    assert record(percent, "calibration", score="pd", sample=None)["brier"] == pytest.approx(expected)


def test_exports_show_no_money_until_costs_are_set(table, tmp_path):
    review = reviewed(settings_for(table, tmp_path))
    assert {row.get("cost") for rows in review["tables"].values() for row in rows} == {None}


def test_the_true_bad_rate_reaches_every_table(table, tmp_path):
    review = reviewed(settings_for(table, tmp_path, strategy__population_bad_rate=0.01))
    keys = {"score": "pd", "sample": "train"}
    assert record(review, "discrimination", **keys)["bad_rate"] == pytest.approx(0.01)
    assert record(review, "calibration", **keys)["bad_rate"] == pytest.approx(0.01)
    assert record(review, "gains", rank=10, **keys)["cumulative_bad_rate"] == pytest.approx(0.01)
    assert max(row["bad_rate"] for row in review["tables"]["segments"]) < 0.015
    assert max(row["bad_rate"] for row in review["tables"]["samples"]) < 0.015


def test_a_count_of_three_is_three_rows_in_any_order(tmp_path):
    counted = loans(3000).assign(n=np.arange(3000) % 4)
    changes = {"roles": replace(ROLES, id=""), "strategy__costs": COSTS}
    expanded = reviewed(
        settings_for(
            counted.loc[counted.index.repeat(counted["n"])].sample(frac=1, random_state=1).drop(columns="n"),
            tmp_path,
            **changes,
        )
    )
    review = reviewed(settings_for(counted, tmp_path, **changes, roles__count="n"))
    assert review["findings"] == expanded["findings"]
    for name in expanded["tables"].keys() - {"input", "settings"}:
        pd.testing.assert_frame_equal(
            pd.DataFrame(review["tables"][name]), pd.DataFrame(expanded["tables"][name]), obj=name, check_dtype=False
        )
