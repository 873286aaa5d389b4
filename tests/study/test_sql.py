"""The standard queries, run in SQLite."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from riskeval_gui.review.pipeline import Pipeline
from riskeval_gui.settings.source import RowFilter, ScoreRole
from riskeval_gui.settings.strategy import Costs, CutoffRule
from riskeval_gui.study.sql import DIALECTS, confusion_query, summary_query
from tests.portfolios import ROLES, loans, record, reviewed, settings_for

ODD = 'pd"; DROP TABLE loans; -- 违约'
CASES = {
    "odd names": replace(ROLES, scores=(ScoreRole(ODD),), outcome="status", bad=("it's bad",), indeterminate=("late",)),
    "special codes and a filter": replace(
        ROLES, scores=(ScoreRole("points", special=(-999.0,)),), filters=(RowFilter("channel", "!=", ("web",)),)
    ),
    "grades and weights": replace(ROLES, scores=(ScoreRole("rating"),), weight="w", count="n"),
    "days past due": replace(ROLES, scores=(ScoreRole("points"),), outcome="dpd", bad_from=90, good_up_to=0),
}


@pytest.fixture(scope="module")
def table():
    made, rng = loans(6000, fault="special"), np.random.default_rng(0)
    late = rng.random(len(made)) < 0.05
    return made.assign(
        **{ODD: made["pd"].round(2).mask(rng.random(len(made)) < 0.02)},
        opened=made["opened"].dt.strftime("%Y-%m-%d"),
        status=np.select([late, made["bad"] == 1], ["late", "it's bad"], "paid"),
        dpd=np.select([late, made["bad"] == 1], [30, 120], 0),
        rating=pd.cut(made["pd"], [0, 0.01, 0.03, 0.1, 1], labels=["AA", "A", "BBB", "B"]).astype(str),
        w=rng.choice([1, 2.5], len(made)),
        n=rng.integers(1, 4, len(made)),
    )


def run(table, query):
    with closing(sqlite3.connect(":memory:")) as database:
        table.to_sql("loan book", database, index=False)
        return pd.read_sql(query, database)


@pytest.mark.parametrize("rule", [CutoffRule("ks"), CutoffRule("approve", 1)])
@pytest.mark.parametrize("case", CASES)
def test_the_confusion_query_gives_the_reviewed_matrix(table, tmp_path, case, rule):
    settings = settings_for(table, tmp_path, CASES[case], strategy__rule=rule, strategy__population_bad_rate=0.03)
    review = reviewed(settings)
    result = run(table, confusion_query(Pipeline().scope(settings), "standard", "main.loan book"))
    assert len(result) == 3
    for sample, *cells in result.to_numpy():
        assert cells == pytest.approx(
            [record(review, "cutoff", sample=sample)[name] for name in ("tp", "fp", "fn", "tn")]
        )


@pytest.mark.parametrize("case", CASES)
def test_the_summary_query_gives_the_same_review(table, tmp_path, case):
    costs = {"strategy__costs": Costs(100, 10, 0.6, 0.05)}
    settings = settings_for(table, tmp_path, CASES[case], **costs)
    expected, summary = (
        reviewed(settings),
        run(table, summary_query(Pipeline().scope(settings), "standard", "loan book")),
    )
    review = reviewed(settings_for(summary, tmp_path, replace(CASES[case], id="", count="count", filters=()), **costs))
    assert len(summary) < len(table)
    for name in ("discrimination", "cutoff", "gains", "gains_by_amount", "stability", "periods", "segments"):
        pd.testing.assert_frame_equal(
            pd.DataFrame(review["tables"][name]), pd.DataFrame(expected["tables"][name]), obj=name
        )


def test_each_dialect_quotes_in_its_own_way():
    assert [(sql.name('a`"b'), sql.text("it's \\")) for sql in DIALECTS.values()] == [
        ('"a`""b"', "'it''s \\'"),
        ('`a``"b`', "'it''s \\\\'"),
        ('`a``"b`', "'it\\'s \\\\'"),
    ]
