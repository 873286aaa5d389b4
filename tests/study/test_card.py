"""The points in the review, in the row export, in SQLite and on the calculator sheet are the same, row for row."""

import csv
import io
import sqlite3

import numpy as np
import openpyxl
import pandas as pd
import pytest

from riskeval_gui.export import xlsx
from riskeval_gui.review.pipeline import Pipeline
from riskeval_gui.settings.scorecard import Binning, FeatureBins, Selection
from riskeval_gui.study.card import card, card_sql
from riskeval_gui.study.scored_rows import scored_rows
from tests.applicants import FEATURES, HOME, HOMES, applicants, settings_of
from tests.export.office import recalculate

AWKWARD = 40
CHOICES = {
    "scorecard__benchmark": True,
    "scorecard__selection": Selection(kept=FEATURES),
    "scorecard__binning": Binning(edits=(FeatureBins("noise", (-1.1, 0.0, 0.1 + 0.2), (0.5,)),)),
}


@pytest.fixture(scope="module")
def scored(tmp_path_factory):
    """The last rows lie on and just under every edge, or are special, unseen or missing."""
    folder, table = tmp_path_factory.mktemp("card"), applicants(6000)
    awkward = table.tail(AWKWARD).assign(sample="oot")
    for feature in card(Pipeline().scope(settings_of(table, folder, **CHOICES))).features:
        near = [edge - gap for edge in feature.edges for gap in (0, 1e-9)]
        values = [*near, *(code for code, _ in feature.special), 1e12, -1e12, None]
        values = values if feature.points else [*HOMES, "castle", None]
        assert len(values) <= AWKWARD
        awkward[feature.name] = pd.Series(np.resize(np.array(values, object), AWKWARD), awkward.index)
    table = pd.concat([table, awkward], ignore_index=True)
    table.loc[table.index[table[HOME] == "Owner"][:5], HOME] = " OWNER "
    settings, pipeline = settings_of(table, folder, **CHOICES), Pipeline()
    return table, settings, pipeline, pipeline.study(settings).score("benchmark").values


def test_sqlite_gives_every_row_s_points(scored):
    table, settings, pipeline, points = scored
    database = sqlite3.connect(":memory:")
    numbers = table[list(FEATURES)].astype({name: float for name in FEATURES if name != HOME})
    numbers.to_sql("applicants", database)
    found = database.execute(f"SELECT {card_sql(pipeline.scope(settings), 'standard')} FROM applicants ORDER BY rowid")
    assert [total for (total,) in found] == points.tolist()
    assert len(set(points[-AWKWARD:])) > 20
    database.close()


def test_other_dialects_quote_in_their_own_way(scored):
    _, settings, pipeline, _ = scored
    assert "`age` < " in card_sql(pipeline.scope(settings), "mysql")
    assert "'tenant\\'s'" in card_sql(pipeline.scope(settings), "spark")


def test_the_row_export_has_the_same_points(scored):
    _, settings, pipeline, points = scored
    content = b"".join(scored_rows(pipeline.table(settings), pipeline.scope(settings), "en")).decode("utf-8-sig")
    assert [int(row["benchmark"]) for row in csv.DictReader(io.StringIO(content))] == points.tolist()


def test_the_calculator_sheet_recalculates_to_the_same_points(scored, tmp_path):
    table, settings, pipeline, points = scored
    book = openpyxl.load_workbook(io.BytesIO(xlsx.render(pipeline.document(settings))))
    rows = [*range(10, 20), *table.index[-AWKWARD:]]
    originals = book.sheetnames
    assert {"Binning", "Points table", "Master scale"} <= set(originals)
    for row in rows:
        sheet = book.copy_worksheet(book["Calculator"])
        sheet.title = str(row)
        for label, cell in sheet.iter_rows(max_col=2):
            if label.value in FEATURES and not pd.isna(value := table.loc[row, label.value]):
                cell.value, cell.data_type = (value, "s") if isinstance(value, str) else (float(value), "n")
    for name in originals:
        del book[name]
    recalculated = recalculate(book, tmp_path)
    results = [dict(recalculated[str(row)].iter_rows(max_col=2, values_only=True)) for row in rows]
    assert [result["Total points"] for result in results] == points[rows].tolist()
    scope = pipeline.scope(settings)
    pd_values = scope.probability(scope.study.score("benchmark"))(points[rows])
    assert [result["Probability of bad"] for result in results] == pytest.approx(pd_values)
