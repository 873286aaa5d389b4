from dataclasses import replace

import pytest

from riskeval_gui.settings.source import ScoreRole
from riskeval_gui.settings.strategy import Costs, CutoffRule
from tests.portfolios import ROLES, loans, reviewed, settings_for


def raised(table, folder, **changes):
    findings = reviewed(settings_for(table, folder, **changes))["findings"]
    return [(finding["id"], finding["severity"]) for finding in findings]


@pytest.mark.parametrize("seed", range(3))
def test_a_healthy_portfolio_is_quiet(tmp_path, seed):
    found = raised(loans(seed=seed), tmp_path, strategy__costs=Costs(5000, 200))
    assert [finding for finding in found if finding[1] != "note"] == []


@pytest.mark.parametrize(
    ("fault", "finding"),
    [
        ("backwards", ("backwards_score", "amber")),
        ("special", ("suspected_special", "amber")),
        ("labels", ("hard_labels", "amber")),
        ("weak", ("weak_discrimination", "amber")),
        ("segment", ("weak_discrimination", "red")),
        ("leak", ("suspected_leakage", "amber")),
        ("overlap", ("sample_overlap", "amber")),
        ("immature", ("immature_period", "amber")),
        ("decay", ("gini_decay", "red")),
        ("slide", ("gini_trend", "red")),
        ("shift", ("population_shift", "red")),
        ("low", ("miscalibrated", "red")),
        ("reversal", ("reversal", "amber")),
    ],
)
def test_a_planted_fault_is_found(tmp_path, fault, finding):
    assert finding in raised(loans(fault=fault), tmp_path)


def test_one_cause_gives_one_finding(tmp_path):
    assert [name for name, _ in raised(loans(fault="shift"), tmp_path)].count("population_shift") == 1
    backwards = replace(ROLES, scores=(ScoreRole("points", "riskier"),))
    assert raised(loans(), tmp_path, roles=backwards) == [("backwards_score", "red")]


@pytest.mark.parametrize(
    ("changes", "finding"),
    [
        ({"roles__bad": ("0",)}, ("mostly_bad", "amber")),
        ({"strategy__rule": CutoffRule("fixed", 0.9)}, ("accuracy_trap", "amber")),
        ({"strategy__rule": CutoffRule("approve", 1)}, ("accuracy_trap", "note")),
        ({"strategy__rule": CutoffRule("fixed", 0.2), "strategy__costs": Costs(5000, 200)}, ("costly_cutoff", "red")),
        ({"report__answers__approved_only": True}, ("approved_only", "note")),
        ({"limits__gini_floor": 0.9}, ("gini_trend", "amber")),
        ({"limits__few_bads": 1000}, ("few_bads", "amber")),
        ({"validation__initial_auc": 0.95}, ("gini_decay", "red")),
    ],
)
def test_a_choice_raises_its_finding(tmp_path, changes, finding):
    assert finding in raised(loans(), tmp_path, **changes)


def test_noise_in_a_small_file_raises_no_statistical_finding(tmp_path):
    found = raised(loans(rows=1500), tmp_path)
    assert [name for name, severity in found if severity != "note"] == ["few_bads"]
