"""The sheets that calculate: inputs are changed, LibreOffice recalculates, and the results are checked."""

import json
import math
from bisect import bisect_right
from io import BytesIO

import numpy as np
import openpyxl
import pytest

from riskeval_gui.cli import main
from riskeval_gui.document.live import Card, CardFeature, Option, WhatIf
from riskeval_gui.export.xlsx import render
from riskeval_gui.settings.strategy import Costs
from tests.export.documents import HOSTILE, document, section
from tests.export.office import recalculate

RANDOM = np.random.default_rng(1)
SCORE, AMOUNT = RANDOM.random(500), RANDOM.uniform(100, 900, 500)
BAD = RANDOM.random(500) < SCORE / 3
CUTOFFS = {"Reject *": math.inf, "0.9": 0.9, "0.5": 0.5, "0.25": 0.25, "Reject everybody": -math.inf}
REVIEWED = Costs(100, 20, 0.5, 0.1)

CARD = Card(
    base=500,
    features=[
        CardFeature("age", [-0.1, 0.3, 25], [1, 2, 3, 4], [(-999, 5), (0.3, 6)], missing=7),
        CardFeature(
            HOSTILE,
            categories=[("a", 10), ("c", 20), ("007", 30), ("7", 40), ("*", 50), ("=1", 60)],
            unseen=70,
            missing=80,
        ),
        CardFeature("flat", [], [100], missing=200),
        CardFeature("empty", unseen=-3, missing=-4),
    ],
    offset=487.123,
    factor=28.8539,
)
APPLICANTS = [
    (-0.1, "a", 0, "x"),
    (-0.1000001, "A", None, None),
    (0.3, "007", 5, None),
    (25, "7", "n/a", None),
    (24.999999, "*", 1, None),
    (-999, "=1", 1, None),
    (None, "b", 1, None),
    (0, None, 1, None),
    ("25", "?", 1, None),
]


def cost(cutoff, costs, volume):
    missed, lost = BAD & (cutoff > SCORE), ~BAD & (cutoff <= SCORE)
    total = (costs.miss + costs.loss_rate * AMOUNT[missed]).sum() + (
        costs.false_alarm + costs.margin * AMOUNT[lost]
    ).sum()
    return total * volume / len(SCORE)


def what_if(priced=True):
    options = []
    for label, cutoff in CUTOFFS.items():
        out = cutoff <= SCORE
        tp, fp, fn, tn = BAD & out, ~BAD & out, BAD & ~out, ~BAD & ~out
        counts = (float(part.sum()) for part in (tp, fp, fn, tn))
        options.append(Option(label, *counts, AMOUNT[fn].sum(), AMOUNT[fp].sum(), cost(cutoff, REVIEWED, 1000)))
    return WhatIf("About", options, 2, REVIEWED, priced, True, "EUR", 1000)


def workbook(priced=True, data_only=False, language="en"):
    content = render(document(section("live", what_if=what_if(priced), card=CARD), language=language))
    return openpyxl.load_workbook(BytesIO(content), data_only=data_only)


def beside(sheet, label, columns=1):
    return next(cell for (cell,) in sheet.iter_rows(max_col=1) if cell.value == label).offset(0, columns)


def points(feature, value):
    if value in (None, "n/a"):
        return feature.missing
    if not feature.points:
        return dict(feature.categories).get(value.lower(), feature.unseen)
    return dict(feature.special).get(float(value), feature.points[bisect_right(feature.edges, float(value))])


@pytest.fixture(scope="module")
def recalculated(tmp_path_factory):
    """One workbook with a copy of a sheet for each case, since starting LibreOffice takes seconds."""
    book = workbook()

    def case(source, name, inputs):
        sheet = book.copy_worksheet(book[source])
        sheet.title = name
        for label, value in inputs.items():
            cell = beside(sheet, label)
            cell.value, cell.data_type = value, "s" if isinstance(value, str) else "n"

    changed = {"Cost of accepting a bad (EUR)": 7000, "Margin on the amount of a good": 0.02, "Applicants a month": 30}
    for number, label in enumerate([*CUTOFFS, None]):
        case("What-if", f"cutoff{number}", {**changed, "Cut-off": label})
    for number, values in enumerate(APPLICANTS):
        case("Calculator", f"applicant{number}", dict(zip((f.name for f in CARD.features), values, strict=True)))
    return recalculate(book, tmp_path_factory.mktemp("office"))


@pytest.mark.parametrize("name", ["What-if", "Calculator"])
def test_the_results_stored_for_previews_are_those_that_the_formulas_give(recalculated, name):
    formulas = [cell.coordinate for row in workbook()[name].iter_rows() for cell in row if cell.data_type == "f"]
    stored = workbook(data_only=True)[name]
    assert len(formulas) > 10
    assert [stored[at].value for at in formulas] == pytest.approx([recalculated[name][at].value for at in formulas])


@pytest.mark.parametrize(("number", "cutoff"), list(enumerate(CUTOFFS.values())))
def test_the_what_if_sheet_follows_its_inputs(recalculated, number, cutoff):
    sheet = recalculated[f"cutoff{number}"]
    costs = {label: cost(at, Costs(7000, 20, 0.5, 0.02), 30) for label, at in CUTOFFS.items()}
    now = list(costs.values())[number]
    assert beside(sheet, "Cost a month (EUR)").value == pytest.approx(now)
    assert beside(sheet, "Saved against accepting everybody").value == pytest.approx(costs["Reject *"] - now)
    assert beside(sheet, "Approval rate").value == pytest.approx((cutoff > SCORE).mean())
    assert beside(sheet, "Cheapest cut-off in the list").value == min(costs, key=costs.get)
    assert beside(sheet, "Cost a month (EUR)", 2).value == pytest.approx(cost(0.5, REVIEWED, 1000))


def test_a_changed_what_if_sheet_agrees_with_a_new_review_at_those_costs(tmp_path):
    columns = np.column_stack([BAD, SCORE.round(3), AMOUNT])
    np.savetxt(tmp_path / "loans.csv", columns, "%.8g", ",", header="bad,pd,amount", comments="")

    def review(*options):
        roles = ["--score", "pd:riskier", "--amount", "amount", "--population-bad-rate", "0.05"]
        assert main(["report", str(tmp_path / "loans.csv"), *roles, "--false-alarm-cost", "20", *options]) == 0

    review("--miss-cost", "100", "--xlsx", str(tmp_path / "review.xlsx"))
    book = openpyxl.load_workbook(tmp_path / "review.xlsx")
    sheet = book["What-if"]
    cutoff = sheet[sheet.data_validations.dataValidation[0].formula1][40][0].value
    for label, value in {
        "Cut-off": cutoff,
        "Cost of accepting a bad": 900,
        "Margin on the amount of a good": 0.03,
    }.items():
        beside(sheet, label).value = value
    sheet = recalculate(book, tmp_path)["What-if"]

    review("--miss-cost", "900", "--margin", "0.03", "--cutoff", cutoff, "--json", str(tmp_path / "review.json"))
    [core] = json.loads((tmp_path / "review.json").read_bytes())["tables"]["cutoff"]
    shown = [beside(sheet, label).value for label in ("Total cost", "Approval rate", "Bads rejected")]
    assert shown == pytest.approx([core["cost"], core["approval_rate"], core["tp"]], rel=1e-12)


def test_without_a_cut_off_there_is_no_figure(recalculated):
    assert beside(recalculated[f"cutoff{len(CUTOFFS)}"], "Approval rate").value == "#N/A"


def test_example_costs_are_marked_and_give_no_money_as_reviewed():
    sheet = workbook(priced=False)["What-if"]
    assert "only examples" in sheet["A2"].value
    assert beside(sheet, "Cost a month (EUR)", 2).value == "–"


def test_the_cut_off_is_picked_from_a_list_and_the_chart_reads_the_formulas():
    sheet = workbook()["What-if"]
    [choice] = [check for check in sheet.data_validations.dataValidation if check.type == "list"]
    assert beside(sheet, "Cut-off").coordinate in choice.sqref
    assert [cell.value for (cell,) in sheet[choice.formula1]] == list(CUTOFFS)
    live = sheet._charts[0].series[1].yVal.numRef
    assert {cell.data_type for (cell,) in sheet[live.f.split("!")[1]]} == {"f"}
    assert [float(point.v) for point in live.numCache.pt] == [option.cost for option in what_if().options]


@pytest.mark.parametrize(("number", "values"), list(enumerate(APPLICANTS)))
def test_the_calculator_is_exact_on_edges_and_on_special_missing_and_unseen_values(recalculated, number, values):
    sheet = recalculated[f"applicant{number}"]
    expected = [points(feature, value) for feature, value in zip(CARD.features, values, strict=True)]
    assert [beside(sheet, feature.name, 3).value for feature in CARD.features] == expected
    total = CARD.base + sum(expected)
    assert beside(sheet, "Total points").value == total
    assert beside(sheet, "Probability of bad").value == pytest.approx(1 / (1 + math.exp((total - 487.123) / 28.8539)))
