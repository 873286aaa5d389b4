import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from riskeval_gui.document.blocks import Heading, Table
from riskeval_gui.review.pipeline import Pipeline
from riskeval_gui.settings import changed
from riskeval_gui.settings.scorecard import Binning, FeatureBins
from riskeval_gui.study.scope import Focus
from tests.applicants import FEATURES, HOME, applicants, settings_of
from tests.portfolios import record, reviewed

EDGES = (0.2, 0.35, 0.5)
TYPED = Binning(edits=(FeatureBins("usage", EDGES),))


def raised(review):
    own = [one for one in review["findings"] if one["section"] == "features" and one["severity"] != "note"]
    return [(one["id"], one["subject"]) for one in own]


def shares(bins):
    return bins.value_counts(normalize=True).sort_index()


def test_every_figure_matches_pandas(tmp_path):
    table = applicants(fault="drift")
    review = reviewed(settings_of(table, tmp_path, scorecard__binning=TYPED))
    table["bin"] = pd.cut(table["usage"], [-np.inf, *EDGES, np.inf], right=False, labels=False).fillna(4)
    train, oot = (table[table["sample"] == name] for name in ("train", "oot"))
    bads, goods = (shares(train["bin"][train["bad"] == outcome]) for outcome in (1, 0))
    woe = np.log(goods / bads)
    bins = [row for row in review["tables"]["bins"] if row["feature"] == "usage"]
    assert [row["bin"] for row in bins] == ["< 0.2", "[0.2, 0.35)", "[0.35, 0.5)", "≥ 0.5", "(missing)"]
    assert [row["rows"] for row in bins] == train.groupby("bin").size().tolist()
    assert [row["bads"] for row in bins] == train.groupby("bin")["bad"].sum().tolist()
    assert [row["woe"] for row in bins] == pytest.approx(woe.tolist())

    def psi(part):
        return ((shares(part["bin"]) - shares(train["bin"])) * np.log(shares(part["bin"]) / shares(train["bin"]))).sum()

    usage = record(review, "features", feature="usage")
    assert usage["iv"] == pytest.approx(((goods - bads) * woe).sum())
    assert usage["auc"] == pytest.approx(roc_auc_score(train["bad"], -train["bin"].map(woe)))
    assert (usage["missing_rate"], usage["psi"]) == pytest.approx((train["usage"].isna().mean(), psi(oot)))
    last = table[table["opened"] == "2024-12-01"]
    month = record(review, "feature_periods", feature="usage", period="2024-12")
    assert (month["rows"], month["missing_rate"], month["psi"]) == pytest.approx(
        (len(last), last["usage"].isna().mean(), psi(last))
    )
    assert (
        record(review, "bins_by_sample", feature="usage", sample="oot", bin="(missing)")["rows"]
        == oot["usage"].isna().sum()
    )


def test_special_rare_missing_and_unseen_values_have_their_own_bins(tmp_path):
    table = applicants()
    table.loc[table.index[table["sample"] == "oot"][:40], HOME] = "castle"
    review = reviewed(settings_of(table, tmp_path))
    assert record(review, "bins", feature="age", bin="-999 (special)")["rows"] > 0
    labels = {row["bin"] for row in review["tables"]["bins"] if row["feature"] == HOME}
    assert labels == {"Owner", "tenant's", "=家", "Č\\b", "boat, tent", "(unseen)", "(missing)"}
    unseen = record(review, "bins", feature=HOME, bin="(unseen)")
    assert (unseen["rows"], unseen["woe"]) == (0, None) and unseen["why"]
    assert record(review, "bins_by_sample", feature=HOME, sample="oot", bin="(unseen)")["rows"] == 40


def test_bins_learn_nothing_from_the_other_samples(tmp_path):
    table = applicants()
    before = reviewed(settings_of(table, tmp_path))["tables"]["bins"]
    table["bad"] = table["bad"].where(table["sample"] == "train", 1 - table["bad"])
    assert reviewed(settings_of(table, tmp_path))["tables"]["bins"] == before


def test_a_count_is_so_many_rows(tmp_path):
    table = applicants(2000).assign(n=np.arange(2000) % 3 + 1)
    counted = reviewed(settings_of(table, tmp_path, roles__count="n"))["tables"]
    repeated = reviewed(settings_of(table.loc[table.index.repeat(table["n"])].drop(columns="n"), tmp_path))["tables"]
    for name in ("features", "bins", "bins_by_sample", "feature_periods"):
        assert counted[name] == [pytest.approx(row) for row in repeated[name]]


@pytest.mark.parametrize(
    ("fault", "findings"),
    [
        (None, []),
        ("declined", []),
        ("leak", [("suspected_leakage", "feature noise")]),
        ("jump", [("suspected_leakage", "feature noise")]),
        ("drift", [("feature_drift", None)]),
        ("flip", [("woe_sign_change", None)]),
    ],
)
def test_each_fault_raises_its_one_finding(tmp_path, fault, findings):
    assert raised(reviewed(settings_of(applicants(40_000, fault=fault), tmp_path))) == findings


def test_a_jump_is_seen_between_samples_when_there_are_no_dates(tmp_path):
    review = reviewed(settings_of(applicants(fault="jump"), tmp_path, roles__date=""))
    assert "before oot" in record(review, "feature_concerns", feature="noise")["seen"]


def test_small_healthy_files_stay_quiet(tmp_path):
    pages = (Pipeline().page("features", settings_of(applicants(800, seed), tmp_path)) for seed in range(25))
    concerns = [row for page in pages for row in page.blocks[1].rows if row["status"]]
    assert concerns == []


def test_near_copies_are_paired_and_ids_set_aside(tmp_path):
    table = applicants().assign(copy=lambda table: 100 - 100 * table["usage"])
    review = reviewed(settings_of(table, tmp_path, roles__all_features=True))
    (pair,) = review["tables"]["correlations"]
    assert {pair["feature"], pair["other"]} == {"usage", "copy"} and pair["correlation"] > 0.95
    assert record(review, "set_aside", column="id")["reason"] == "It is an id."


def test_a_hundred_features_print_a_few_and_export_all(tmp_path):
    table = applicants(1500)
    table = table.join(pd.DataFrame({f"x{place}": table["usage"] + place for place in range(100)}))
    document = Pipeline().document(settings_of(table, tmp_path, roles__all_features=True))
    blocks = next(section for section in document.sections if section.id == "features").blocks
    tables = {block.id: block for block in blocks if isinstance(block, Table)}
    assert sum(isinstance(block, Heading) for block in blocks) <= 6
    assert max(len(one.rows) for one in tables.values() if not one.appendix) == len(tables["features"].rows) == 105
    assert len({row["feature"] for row in tables["bins"].rows}) == 105


def test_the_window_gets_the_feature_in_focus_and_an_edit_rebins_only_it(tmp_path):
    settings, pipeline = settings_of(applicants(), tmp_path), Pipeline()
    before = pipeline.page("features", settings, Focus(feature="noise"))
    assert Heading("noise") in before.blocks and not before.findings
    after = pipeline.page("features", changed(settings, "scorecard.binning", TYPED), Focus(feature="noise"))
    kept = {row["feature"] for row in after.blocks[1].rows if any(row is old for old in before.blocks[1].rows)}
    assert kept == set(FEATURES) - {"usage"}


def test_without_features_it_says_so(tmp_path):
    section = Pipeline().page("features", settings_of(applicants(300), tmp_path, roles__features=()))
    assert not section.blocks and [one.setting for one in section.not_run] == ["features"]
