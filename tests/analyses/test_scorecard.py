import math
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import settings as examples
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression

from riskeval_gui.errors import Cancelled, UserError
from riskeval_gui.export import pdf, xlsx
from riskeval_gui.review.pipeline import Pipeline
from riskeval_gui.settings import changed
from riskeval_gui.settings.scorecard import Binning, FeatureBins, Grade, Scaling, Selection
from riskeval_gui.settings.source import ScoreRole
from riskeval_gui.study.card import built
from riskeval_gui.study.scaling import checked_scale
from riskeval_gui.study.scope import Focus
from tests.applicants import FEATURES, HOME, applicants, settings_of
from tests.portfolios import record, reviewed

SCALE = (Grade("A", 0.03, 0.02), Grade("B", 0.1, 0.06), Grade("C", 1.0, 0.2))


def as_points(pd_values, base=600, odds=50, double=20):
    return base + double * np.log2((1 - pd_values) / pd_values / odds)


def test_points_follow_the_scaling_and_count_the_rows(tmp_path):
    table = applicants()
    review = reviewed(settings_of(table, tmp_path, scorecard__scaling=Scaling(500, 10, 40)))
    points = as_points(table["pd"][table["sample"] == "oot"], 500, 10, 40).round()
    step = record(review, "points_to_pd", points=540)
    assert (step["odds"], step["pd"]) == pytest.approx((20, 1 / 21))
    assert step["rows"] == points.between(540, 579).sum()
    assert sum(row["rows"] for row in review["tables"]["points_to_pd"]) == len(points)


def test_a_score_in_points_gets_its_pd_from_the_reference_sample(tmp_path):
    table = applicants().assign(score=lambda table: as_points(table["pd"], 900, 3, 70).round())
    review = reviewed(settings_of(table, tmp_path, roles__scores=(ScoreRole("score"),)))
    train, oot = (table[table["sample"] == name] for name in ("train", "oot"))
    model = LogisticRegression(C=1e9, tol=1e-10).fit(train[["score"]] - 1000, train["bad"])
    grades = [row for row in review["tables"]["master_scale"] if row["rows"]]
    mean = sum(row["rows"] * row["mean_pd"] for row in grades) / len(oot)
    assert mean == pytest.approx(model.predict_proba(oot[["score"]] - 1000)[:, 1].mean(), rel=1e-4)


def test_the_grade_tests_use_the_master_scale(tmp_path):
    table = applicants()
    review = reviewed(settings_of(table, tmp_path, scorecard__master_scale=SCALE))
    oot = table[table["sample"] == "oot"]
    inside = oot[(oot["pd"] >= 0.03) & (oot["pd"] < 0.1)]
    for row in (record(review, "master_scale", grade="B"), record(review, "grades", sample="oot", grade="B")):
        assert (row["rows"], row["bads"]) == (len(inside), inside["bad"].sum())
    assert record(review, "master_scale", grade="B")["points_from"] == math.ceil(as_points(0.1))


@pytest.mark.parametrize(
    "scale",
    [
        SCALE[:1],
        (SCALE[0], SCALE[0]),
        (SCALE[1], SCALE[0], SCALE[2]),
        (Grade("A", 0.03, 0.5), SCALE[2]),
        (Grade("A", 1, 0.5), SCALE[2]),
    ],
)
def test_a_scale_that_contradicts_itself_is_refused(scale):
    with pytest.raises(UserError):
        checked_scale(scale)


def test_the_benchmark_is_a_challenger_that_shows_unused_signal(tmp_path):
    settings = settings_of(
        applicants(30_000, fault="blind"), tmp_path, scorecard__benchmark=True, scorecard__boosted=True
    )
    review = reviewed(settings)
    for name in ("benchmark", "benchmark_boosted"):
        assert record(review, "comparison", score=name, sample="oot")["difference"] > -0.02
        assert record(review, "calibration", score=name, sample="oot")["observed_expected"] == pytest.approx(1, abs=0.1)
    assert {row["feature"] for row in review["tables"]["coefficients"]} == set(FEATURES) - {"noise"}
    assert record(review, "benchmark_left_out", feature="noise")["reason"] == "IV under 0.02"
    assert not any(one["subject"] in ("benchmark", "benchmark_boosted") for one in review["findings"])


def test_the_other_samples_play_no_part_in_the_fit(tmp_path):
    table = applicants()
    before = reviewed(settings_of(table, tmp_path, scorecard__benchmark=True))["tables"]["points"]
    table["bad"] = table["bad"].where(table["sample"] == "train", 1 - table["bad"])
    assert reviewed(settings_of(table, tmp_path, scorecard__benchmark=True))["tables"]["points"] == before


def test_with_one_sample_it_is_judged_on_held_out_rows_and_moves_no_other_figure(tmp_path):
    table = applicants(5000)
    settings = settings_of(table, tmp_path, roles__sample="")
    plain, wider = reviewed(settings), reviewed(changed(settings, "scorecard.benchmark", True))
    judged = record(wider, "discrimination", score="benchmark", sample=None)
    assert (judged["rows"], judged["bads"]) == (pytest.approx(1500, abs=1), round(0.3 * table["bad"].sum()))
    assert record(wider, "benchmark", score="pd")["rows"] == judged["rows"]
    assert record(wider, "exclusions", score="benchmark")["reason"] == "fitted"
    assert wider["findings"] == plain["findings"]
    for name in ("discrimination", "cutoff", "gains", "calibration", "periods", "features", "bins", "master_scale"):
        own = [row for row in wider["tables"][name] if row.get("score") != "benchmark"]
        assert own == [pytest.approx(row) for row in plain["tables"][name]]


def test_held_out_rows_teach_it_nothing(tmp_path):
    table = applicants(5000)

    def fitted():
        return built(Pipeline().scope(settings_of(table, tmp_path, roles__sample="", scorecard__benchmark=True)))

    before = fitted()
    held_out = ~np.isnan(before.scorecard.values)
    table.loc[held_out, "usage"] = table["bad"][held_out].astype(float)
    assert fitted().fit.regression == before.fit.regression


def test_a_file_without_a_score_gets_the_benchmark_as_its_champion(tmp_path):
    review = reviewed(settings_of(applicants().drop(columns="pd"), tmp_path, roles__scores=()))
    assert record(review, "discrimination", score="benchmark", sample="oot")["auc"] > 0.7
    assert record(review, "cutoff", score="benchmark", sample="oot")["approval_rate"] > 0


def test_the_user_overrules_the_selection_and_a_wrong_sign_is_flagged(tmp_path):
    table = applicants(30_000, fault="leak")
    # It rises with risk only because it borrows from usage, whose noise it then has to cancel.
    blur = np.random.default_rng(0).normal(0, 0.12, len(table))
    table = table.assign(
        usage=table["usage"] + blur, echo=blur + 0.45 * table["usage"].fillna(0.3) - 0.02 * table["bad"]
    )
    table["copy"] = table["late"] * 2
    settings = settings_of(table, tmp_path, roles__all_features=True, scorecard__benchmark=True)
    settings = changed(settings, "scorecard.selection", Selection(min_iv=0.001, max_correlation=0.95))
    reasons = {choice.feature.name: choice.reason for choice in built(Pipeline().scope(settings)).fit.choices}
    assert (reasons["noise"], reasons["echo"], reasons["copy"]) == ("leaky", "wrong_sign", "correlated")
    review = reviewed(
        changed(settings, "scorecard.selection", Selection(most_features=3, kept=("echo",), dropped=(HOME,)))
    )
    used = {row["feature"]: row["status"] for row in review["tables"]["coefficients"]}
    assert len(used) == 3 and HOME not in used
    review = reviewed(changed(settings, "scorecard.selection", Selection(kept=("echo", "usage"))))
    assert record(review, "coefficients", feature="echo")["status"] == "amber"


def test_it_is_refitted_only_when_what_it_reads_has_changed(tmp_path):
    settings, pipeline = (
        settings_of(applicants(3000), tmp_path, scorecard__benchmark=True, scorecard__boosted=True),
        Pipeline(),
    )
    study, first = pipeline.study(settings), built(pipeline.scope(settings))
    assert pipeline.study(changed(settings, "scorecard.uplift", 3.0)) is study
    rescaled = built(pipeline.scope(changed(settings, "scorecard.scaling", Scaling(700))))
    assert rescaled.fit is first.fit and rescaled.points.base == first.points.base + 100
    rebinned = built(
        pipeline.scope(changed(settings, "scorecard.binning", Binning(edits=(FeatureBins("usage", (0.3,)),))))
    )
    assert rebinned.fit is not first.fit and rebinned.boosted is first.boosted


def test_boosting_can_be_cancelled_between_trees(tmp_path):
    def progress(share, doing):
        if "boosted" in str(doing) and share > 0.01:
            raise Cancelled

    with pytest.raises(Cancelled):
        Pipeline().study(settings_of(applicants(3000), tmp_path, scorecard__boosted=True), progress)


def test_dropping_every_feature_is_explained(tmp_path):
    settings = settings_of(
        applicants(2000), tmp_path, scorecard__benchmark=True, scorecard__selection=Selection(dropped=FEATURES)
    )
    assert any("No feature is left" in one["reason"] for one in reviewed(settings)["not_run"])
    with pytest.raises(UserError, match="No feature is left"):
        Pipeline().study(changed(settings, "roles.scores", ()))


@examples(max_examples=30)
@given(
    st.integers(0, 10**6),
    st.integers(2, 40),
    st.sampled_from(
        [{}, {"roles__scores": ()}, {"roles__sample": "", "roles__date": ""}, {"scorecard__declined": True}]
    ),
    st.sampled_from([{}, {"roles__weight": "w"}, {"roles__count": "w"}, {"strategy__population_bad_rate": 0.01}]),
)
def test_any_tiny_file_is_reviewed_or_refused(tmp_path_factory, seed, rows, roles, weights):
    rng = np.random.default_rng(seed)
    values = {
        "bad": [1, 0, 0, None],
        "pd": [0, 0.2, 0.5, 1, None],
        "sample": ["train", "oot"],
        "opened": ["2024-01", "2024-03", None],
        "age": [-999, 20, 30, 31, 40, 50, 60, None],
        "usage": [1e-300, 1e300, None],
        "late": [0] * 9 + [1],
        HOME: ["a", "b", "c", None],
        "noise": [None] * 9 + [1],
        "w": [0, 1, 2],
    }
    table = pd.DataFrame({name: rng.choice(choices, rows) for name, choices in values.items()})
    changes = {"roles__bad": ("1",), "scorecard__benchmark": True, "scorecard__boosted": True} | roles | weights
    settings, pipeline = settings_of(table, tmp_path_factory.mktemp("tiny"), **changes), Pipeline()
    try:
        document = pipeline.document(settings)
    except UserError as error:
        assert str(error)
        return
    for name in FEATURES:
        assert pipeline.page("features", settings, Focus(feature=name)).id == "features"
    for score in pipeline.study(settings).scores:
        for name in ("scorecard", "reject_inference"):
            assert pipeline.page(name, settings, Focus(score.name, "oot")).id == name
    own = [section for section in document.analyses if section.id in ("features", "scorecard", "reject_inference")]
    printed = replace(document, sections=[section for section in own if section.blocks])
    assert pdf.render(printed).startswith(b"%PDF") and xlsx.render(printed).startswith(b"PK")
