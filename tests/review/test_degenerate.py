"""Every analysis, on data with nothing to measure, in every output and language."""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import settings as examples
from hypothesis import strategies as st

from riskeval_gui.errors import UserError
from riskeval_gui.export import json as json_export
from riskeval_gui.export import pdf, xlsx
from riskeval_gui.review.contents import ANALYSES, SCREEN_ONLY
from riskeval_gui.review.pipeline import Pipeline
from riskeval_gui.settings.scorecard import Grade, Scaling
from riskeval_gui.settings.source import ScoreRole
from riskeval_gui.settings.strategy import Costs, CutoffRule, ManualReview, Scenario
from riskeval_gui.study.scope import Focus
from tests.portfolios import ROLES, settings_for

EVERYTHING = {
    "roles__bad": ("1",),
    "roles__scores": (ScoreRole("pd", "riskier"), ScoreRole("points", "safer")),
    "roles__features": ("age",),
    "strategy__costs": Costs(100, 5, 0.5, 0.1),
    "strategy__review": ManualReview(),
    "strategy__monthly_volume": 1000,
    "strategy__scenarios": (Scenario("today", 0.5), Scenario("old", 600, "points")),
    "validation__recalibrate": True,
    "validation__initial_auc": 0.8,
    "validation__resamples": 100,
    "scorecard__scaled_scores": (("points", Scaling()),),
}


def table(bad, pd_values, points=None, sample="train", month="2024-01"):
    rows = np.arange(len(bad))
    columns = {"loan": rows, "opened": month, "sample": sample, "channel": "web", "amount": 100, "age": 30 + rows % 7}
    return pd.DataFrame(columns | {"pd": pd_values, "points": 600 + rows if points is None else points, "bad": bad})


TABLES = {
    "two rows": table([1, 0], [0.8, 0.1]),
    "a constant score": table([1, 0, 0, 1, 0, 0], 0.3, 600),
    "one class in a month": table(
        [1, 0, 0, 0, 1], [0.9, 0, 0.2, 1, 0], month=["2024-01"] * 2 + ["2024-02"] * 2 + ["2024-05"]
    ),
    "a sample without outcomes": table(
        [1, 0, 0, None, None], [0.5, 0.2, 0.6, 0.1, 0.3], sample=["train"] * 3 + ["oot"] * 2
    ),
    "a reference of one class": table([0, 0, 1, 0], [0.5, 0.2, 0.6, 0.1], sample=["train"] * 2 + ["oot"] * 2),
    "scores that share no row": table(
        [1, 0, 1, 0], [0.5, 0.2, None, None], [None, None, 500, 600], ["train"] * 2 + ["oot"] * 2
    ),
}


def everything(settings, outputs):
    pipeline = Pipeline()
    document, study = pipeline.document(settings), pipeline.study(settings)
    for score in study.scores:
        for sample in study.all_samples:
            for name in (*ANALYSES, *SCREEN_ONLY):
                assert pipeline.page(name, settings, Focus(score.name, sample)).id == name
    for output, start in outputs:
        assert output.render(document).startswith(start)
    return json.loads(json_export.render(document))


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", TABLES)
def test_it_renders_and_says_why(tmp_path, name, language):
    settings = settings_for(TABLES[name], tmp_path, report__language=language, **EVERYTHING)
    review = everything(settings, [(pdf, b"%PDF"), (xlsx, b"PK")])
    for row in review["tables"]["discrimination"] + review["tables"]["periods"]:
        assert row["auc_low"] is not None or row["why"]


@examples(max_examples=40)
@given(
    st.integers(0, 10**6),
    st.integers(2, 25),
    st.sampled_from([CutoffRule(), CutoffRule("bad-rate", 0), CutoffRule("fixed", np.inf), CutoffRule("recall", 1)]),
    st.sampled_from(
        [
            {},
            {"roles__weight": "weight", "roles__grade": "channel"},
            {"roles__count": "weight", "strategy__costs": Costs()},
            {
                "strategy__population_bad_rate": 0.01,
                "scorecard__master_scale": (Grade("A", 0.3, 0.1), Grade("B", 1, 0.5)),
            },
        ]
    ),
)
def test_any_tiny_file_is_reviewed_or_refused(tmp_path_factory, seed, rows, rule, changes):
    rng = np.random.default_rng(seed)
    choices = (
        [1, 0, 0, None],
        [0, 0.2, 0.5, 1, None],
        [500, 600, 601, None],
        ["train", "oot"],
        ["2024-01", "2024-03", None],
    )
    loans = table(*(rng.choice(values, rows) for values in choices)).assign(weight=rng.integers(0, 3, rows))
    chosen = EVERYTHING | {"strategy__rule": rule, "roles__weight": ""} | changes
    try:
        review = everything(settings_for(loans, tmp_path_factory.mktemp("tiny"), ROLES, **chosen), [(pdf, b"%PDF")])
    except UserError as error:
        assert str(error)
    else:
        assert {row["sample"] for row in review["tables"]["discrimination"]} >= {None}
