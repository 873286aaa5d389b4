import numpy as np
import pytest

from riskeval_gui.settings import changed
from tests.applicants import applicants, settings_of
from tests.portfolios import record, reviewed


def test_without_an_uplift_it_recovers_what_was_hidden(tmp_path):
    whole, seen = applicants(60_000), applicants(60_000, fault="declined")
    truth = record(reviewed(settings_of(whole, tmp_path)), "discrimination", sample=None)
    review = reviewed(settings_of(seen, tmp_path))
    observed, inferred = (record(review, "reject_inference", uplift=uplift) for uplift in (None, 1))
    assert not observed["inferred"] and inferred["inferred"]
    assert observed["gini"] == record(review, "discrimination", sample=None)["gini"] < truth["gini"] - 0.1
    assert inferred["rows"] == len(whole)
    assert inferred["gini"] == pytest.approx(truth["gini"], abs=0.025)
    assert inferred["bad_rate"] == pytest.approx(truth["bad_rate"], rel=0.08)
    everybody = record(review, "inferred_strategy", approval_rate=1)
    assert everybody["declined"] == seen["bad"].isna().sum()
    assert everybody["observed_bad_rate"] < everybody["inferred_1"] < everybody["inferred_4"]


def test_the_uplift_changes_no_other_section(tmp_path):
    settings = settings_of(applicants(fault="declined"), tmp_path)
    before, after = (reviewed(changed(settings, "scorecard.uplift", uplift))["tables"] for uplift in (2.0, 2.5))
    assert {name for name in before if before[name] != after[name]} == {"reject_inference", "inferred_strategy"}
    assert [row["uplift"] for row in after["reject_inference"]] == [None, 1, 1.5, 2, 2.5, 3, 4]


def test_recent_rows_are_not_taken_for_declined_unless_the_user_says_so(tmp_path):
    table = applicants()
    table["bad"] = table["bad"].mask(table["sample"] == "oot")
    settings = settings_of(table, tmp_path)
    assert "reject_inference" not in reviewed(settings)["tables"]
    assert "reject_inference" in reviewed(changed(settings, "scorecard.declined", True))["tables"]


def test_indeterminate_rows_are_not_declined(tmp_path):
    table = applicants(fault="declined")
    table.loc[np.flatnonzero(table["bad"].notna())[:500], "bad"] = 2
    review = reviewed(settings_of(table, tmp_path, roles__bad=("1",), roles__indeterminate=("2",)))
    assert record(review, "reject_inference", uplift=2)["rows"] == len(table) - 500


def test_a_hold_out_keeps_the_share_of_the_declined(tmp_path):
    table = applicants(fault="declined")
    review = reviewed(settings_of(table, tmp_path, roles__scores=(), roles__sample="", scorecard__declined=True))
    approved, everybody = (record(review, "reject_inference", uplift=uplift)["rows"] for uplift in (None, 2))
    assert approved / everybody == pytest.approx(table["bad"].notna().mean(), abs=0.001)
