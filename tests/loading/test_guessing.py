"""Roles that are guessed, and those that are asked for."""

import numpy as np
import pytest

from riskeval_gui.errors import UserError
from riskeval_gui.loading.guessing import guess_roles
from riskeval_gui.settings.source import Roles

RNG = np.random.default_rng(3)
PD = RNG.random(60).round(4)
OTHER = RNG.random(60).round(4)
BAD = (RNG.random(60) < PD**2).astype(int)
FLAG = RNG.integers(0, 2, 60)
DAYS = [f"2024-01-{1 + i % 28:02}" for i in range(60)]


@pytest.fixture
def guessed(opened):
    def guess(columns, **roles):
        rows = [list(columns), *zip(*columns.values(), strict=True)]
        return guess_roles(opened("\n".join(",".join(map(str, row)) for row in rows)), Roles(**roles))

    return guess


def scores(guess):
    return [score.column for score in guess.roles.scores or ()]


@pytest.mark.parametrize(
    "name",
    [
        "bad",
        "TARGET",
        "isDefault",
        "default_12m",
        "y",
        "y_true",
        "yActual",
        "is_fraud",
        "是否违约",
        "好坏标签",
        "fpd30",
    ],
)
def test_the_outcome_is_found_beside_other_flags(guessed, name):
    others = {"gender": FLAG, "predicted_default": FLAG, "previous_default": FLAG, "approved": FLAG, "id": range(60)}
    guess = guessed({**others, "pd": PD, name: BAD})
    assert (guess.roles.outcome, guess.roles.bad, scores(guess), guess.questions) == (name, ("1",), ["pd"], ())


@pytest.mark.parametrize(
    "columns",
    [
        {"bad_6m": FLAG, "bad_12m": BAD},
        {"default": FLAG, "y": BAD},
        {"a": FLAG, "b": BAD},
        {"predicted": BAD},
        {"gender": FLAG},
    ],
)
def test_no_outcome_is_safe(guessed, columns):
    guess = guessed({"pd": PD, **columns})
    assert [(question.setting, question.option) for question in guess.questions] == [("outcome", "--outcome")]
    assert scores(guess) == ["pd"]


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ("0", "1"),
        ("0.0", "1.0"),
        ("FALSE", "True"),
        ("no", "YES"),
        ("N", "Y"),
        ("Good", "BAD"),
        ("好", "坏"),
        ("否", "是"),
    ],
)
def test_the_bad_value_is_known(loaded, good, bad):
    portfolio = loaded(f"pd,status\n0.9,{bad}\n0.2,{good}\n0.3,{good.lower()} \n0.4,NULL\n0.5,#N/A\n0.6,\n")
    assert portfolio.outcome.tolist() == [1, 0, 0, -1, -1, -1]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("target", "1 2 1"),
        ("target", "-1 1 -1"),
        ("target", "1 1 0"),
        ("is_good", "0 0 1"),
        ("status", "paid late default"),
    ],
)
def test_the_bad_value_is_asked_for(guessed, name, values):
    guess = guessed({"pd": PD[:3], name: values.split()}, outcome=name)
    assert [question.option for question in guess.questions] == ["--bad"]


def test_a_flag_that_says_good_comes_before_an_unknown_status(guessed):
    assert guessed({"pd": PD, "status": ["A91", "A92", "A93"] * 20, "GoodCredit": BAD}).roles.outcome == "GoodCredit"


def test_a_name_that_says_bad_allows_a_majority(guessed):
    assert guessed({"pd": PD[:3], "bad": [1, 1, 0]}).roles.bad == ("1",)


def test_days_past_due_ask_for_their_limit(guessed):
    guess = guessed({"pd": PD, "max_dpd": range(0, 180, 3)})
    assert (guess.roles.outcome, guess.questions[0].option) == ("max_dpd", "--bad-from")


def test_ids_classes_and_copies_are_not_scores(guessed):
    columns = {
        "score_id": range(1000, 1060),
        "bad": BAD,
        "P_BAD0": (1 - PD).round(4),
        "points": (700 - 200 * PD).round(),
        "P_BAD1": PD,
        "EM_PROBABILITY": np.maximum(PD, 1 - PD).round(4),
        "prediction": (PD > 0.5).astype(int),
        "score_band": (10 * OTHER).astype(int),
        "信用评分": (900 * OTHER).round(),
    }
    assert scores(guessed(columns)) == ["P_BAD1", "信用评分"]


def test_the_probabilities_of_other_classes_are_not_scores(guessed):
    columns = {"status": ["ok", "late", "lost"] * 20, "p_late": OTHER, "p_lost": PD}
    assert scores(guessed(columns, bad=("lost",))) == ["p_lost"]


def test_a_score_may_be_mostly_a_word(guessed):
    assert scores(guessed({"bad": BAD, "bureau_score": [*PD[:20], *["no hit"] * 40]})) == ["bureau_score"]


def test_a_monthly_income_is_no_serial_date(guessed):
    assert guessed({"pd": PD, "bad": BAD, "income_month": range(30_000, 30_600, 10)}).roles.date == ""


def test_without_a_name_only_a_sole_column_of_numbers_is_the_score(guessed):
    assert scores(guessed({"id": range(60), "xgb": PD, "bad": BAD})) == ["xgb"]
    features = {"ltv": PD, "dti": OTHER, "bad": BAD}
    assert guessed(features).questions[0].setting == "scores"
    assert guessed(features, all_features=True).roles.scores == ()
    assert guessed({"amount": PD, "bad": BAD}).questions[0].setting == "scores"


@pytest.mark.parametrize(
    ("name", "values", "found"),
    [
        ("part", "train test", True),
        ("_PartInd_", "0 1", True),
        ("样本类型", "开发 跨期", True),
        ("sample_rate", "1 2", False),
    ],
)
def test_the_sample(guessed, name, values, found):
    assert guessed({"pd": PD, "bad": BAD, name: values.split() * 30}).roles.sample == (name if found else "")


def test_the_date_is_that_of_the_application(guessed):
    columns = {"pd": PD, "bad": BAD, "birth_date": DAYS, "term_month": range(60), "report_date": DAYS}
    assert guessed({**columns, "申请日期": DAYS}).roles.date == "申请日期"
    assert guessed({"pd": PD, "bad": BAD, "birth_date": DAYS}).roles.date == ""
    assert guessed({"pd": PD, "bad": BAD, "month": [202401, 202402] * 30}).roles.date == "month"


@pytest.mark.parametrize("name", ["weight", "Sample_Weight", "count", "FREQ", "权重"])
def test_an_unclaimed_weight_is_a_question(guessed, name):
    columns = {"pd": PD, "bad": BAD, name: FLAG + 1, "loan_count": FLAG + 5}
    assert "--unweighted" in guessed(columns).questions[0].option
    for roles in ({"weight": "", "count": ""}, {"weight": name}, {"count": name}, {"features": (name,)}):
        assert not guessed(columns, **roles).questions


def test_each_guess_is_stated_and_nothing_else(guessed):
    columns = {"pd": PD, "bad": BAD, "date": DAYS, "sample": ["train", "test"] * 30}
    guess = guessed(columns)
    assert len(guess.sentences) == 5
    assert guessed(columns, **vars(guess.roles)).sentences == ()


def test_an_unknown_column_names_the_nearest(loaded):
    with pytest.raises(UserError, match=r"no column called defualt\. Did you mean Default\?") as refused:
        loaded("pd,Default\n0.1,0\n0.2,1\n", outcome="defualt")
    assert refused.value.setting == "outcome"
