import csv

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from riskeval_gui.gui import files
from riskeval_gui.gui.panes.scorecard.master import MasterScaleDialog
from riskeval_gui.settings.scorecard import Grade
from tests.applicants import applicants, settings_of


@pytest.fixture
def show(window, settle, tmp_path):
    def go(fault=None, **changes):
        window.session.open(settings_of(applicants(6000, fault=fault), tmp_path, **changes), confirmed=True)
        settle()
        window.session.go("scorecard")
        settle()
        return window.workspace.page

    return go


def rows_of(view, table):
    return next(one for key, one in view.views.items() if key[1] == table).model.table.rows


def type_in(field, text):
    field.edit.selectAll()
    QTest.keyClicks(field.edit, f"{text}\r")


def test_the_scaling_is_typed_and_a_proposed_scale_adopted(show, settle):
    page = show()
    type_in(page.scaling[0], "1000")
    type_in(page.count, "5")
    settle()
    assert any(
        row["points"] == 1000 and row["odds"] == pytest.approx(50) for row in rows_of(page.points, "points_to_pd")
    )
    page.adopt.click()
    settle()
    scale = page.session.settings.scorecard.master_scale
    assert [grade.pd for grade in scale] == [row["pd"] for row in rows_of(page.grades, "master_scale")]
    assert len(scale) == 5 and not page.adopt.isVisible()
    page.discard.click()
    assert page.session.settings.scorecard.master_scale == ()


def test_a_scale_is_pasted_from_a_spreadsheet_and_checked(show, settle):
    page = show()
    page.edit.click()
    dialog = page.findChild(MasterScaleDialog)
    QApplication.clipboard().setText("Grade\tUp to\tPD\r\n优\t2%\t3%\r\nB\t0.1\t5%\r\nC\t\t20%\r\n")
    dialog.paste.click()
    dialog.use.click()
    assert "优" in str(dialog.error.words) and page.session.settings.scorecard.master_scale == ()
    dialog.grid.item(0, 2).setText("1%")
    dialog.use.click()
    assert page.session.settings.scorecard.master_scale == (
        Grade("优", 0.02, 0.01),
        Grade("B", 0.1, 0.05),
        Grade("C", 1, 0.2),
    )


def test_the_benchmark_is_built_overruled_and_copied_as_sql(show, settle):
    page = show()
    page.session.ask_for("benchmark")
    settle()
    assert page.benchmark.isVisible()
    page.benchmark.box.click()
    settle()
    assert [score.name for score in page.session.state.study.scores] == ["pd", "benchmark"]
    for name, used in (("noise", True), ("age", False)):
        page.features.select([row["feature"] for row in page.features.model.table.rows].index(name))
        page.overrule[used].click()
        settle()
    on_card = {row["feature"] for row in rows_of(page.card, "points")}
    assert "noise" in on_card and "age" not in on_card
    page.copy_sql("mysql")
    settle()
    assert "`noise`" in QApplication.clipboard().text() and "`age`" not in QApplication.clipboard().text()


def test_taking_out_every_feature_of_a_champion_can_be_mended_on_the_page(show, settle):
    page = show(roles__scores=())
    page.tabs.setCurrentIndex(1)
    for used in (False, None):
        page.features.grid.selectAll()
        page.overrule[used].click()
        settle()
        assert (page.session.state.error is None) == (used is None)


def test_the_uplift_is_typed(show, settle):
    page = show("declined")
    page.tabs.setCurrentIndex(2)
    type_in(page.uplift, "2.5")
    settle()
    assert [row["uplift"] for row in rows_of(page.rejects, "reject_inference") if row.get("_tone") == "strong"] == [2.5]


def test_the_rows_are_exported_for_the_score_in_focus(show, settle, tmp_path, monkeypatch):
    page = show(scorecard__benchmark=True, roles__sample="")
    page.session.look(score="benchmark")
    monkeypatch.setattr(files, "ask_save", lambda *_: tmp_path / "rows.csv")
    page.export.click()
    settle()
    with (tmp_path / "rows.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 6000 and all(row["points"] == row["benchmark"] and row["decision"] for row in rows)
    assert sum(row["benchmark fitted on"] == "yes" for row in rows) == pytest.approx(4200, abs=1)
