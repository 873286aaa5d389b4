import sqlite3
import threading

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from riskeval_gui.gui.panes.sql import SqlDialog
from riskeval_gui.gui.widgets.basic import Button
from riskeval_gui.settings.scorecard import Scaling
from riskeval_gui.settings.source import Roles, ScoreRole
from tests.gui.driving import LEFT, charts, choose, click, drop, enter, tables


@pytest.fixture
def visit(window, settle, loans):
    path, columns = loans()
    drop(window, path)
    settle()

    def go(name):
        window.session.go(name)
        settle()
        return window.workspace.page

    go.columns = columns
    return go


def test_bands_are_counted_or_typed(window, settle, visit):
    page, columns = visit("gains"), visit.columns
    enter(page.bands, "5")
    settle()
    assert len(tables(window)["gains_shown"].model.table.rows) == 5
    choose(page.method, "typed")
    enter(page.edges, "0.2，5% ; 0.1")
    settle()
    scores = columns["pd"][columns["sample"] == "test"]
    bounds = ((0.2, 2), (0.1, 0.2), (0.05, 0.1), (0, 0.05))
    assert page.edges.edit.text() == "0.05, 0.1, 0.2"
    assert [row["rows"] for row in tables(window)["gains_shown"].model.table.rows] == [
        ((scores >= low) & (scores < high)).sum() for low, high in bounds
    ]


def test_the_partial_auc_range_cannot_be_turned_round(window, settle, visit):
    page = visit("discrimination")
    enter(page.ends[1], "30")
    enter(page.ends[0], "40")
    settle()
    assert page.ends[0].error.isVisible() and window.session.settings.validation.partial_auc == (0, 0.3)
    window.session.ask_for("initial_auc")
    assert window.focusWidget() is page.initial.edit
    enter(page.initial, "0.85")
    assert window.session.settings.validation.initial_auc == 0.85


def test_points_are_calibrated_once_their_scaling_is_given(window, settle, visit):
    window.session.look(score="score_points")
    page = visit("calibration")
    assert not charts(window)
    choose(page.unit, "points")
    settle()
    enter(page.scaling["base_odds"], "1")
    click(page.recalibrate.box)
    settle()
    assert window.session.settings.scorecard.scaled_scores == (("score_points", Scaling(base_odds=1)),)
    assert charts(window) and window.session.settings.validation.recalibrate


def test_a_probability_can_be_declared_a_mere_ranking(window, settle, visit):
    choose(visit("calibration").unit, "none")
    settle()
    assert not charts(window) and window.session.settings.validation.units == (("pd", "none"),)


def test_the_period_is_chosen(window, settle, visit):
    choose(visit("stability").period, "quarter")
    settle()
    assert [row["period"] for row in tables(window)["periods"].model.table.rows] == ["2024-Q1", "2024-Q2"]


def test_clicking_a_row_moves_the_cutoff_and_not_the_page(window, settle, visit):
    page = visit("strategy")
    table = next(view for view in tables(window).values() if "_cutoff" in view.model.rows[0])
    page.area.verticalScrollBar().setValue(500)
    wanted = table.model.rows[3]["_cutoff"]
    QTest.mouseClick(table.grid.viewport(), LEFT, pos=table.grid.visualRect(table.model.index(3, 1)).center())
    settle()
    assert window.session.reading.cutoff == wanted and page.area.verticalScrollBar().value() == 500
    assert table in tables(window).values()


def test_old_figures_fade_while_new_ones_take_long(window, settle, visit, qtbot):
    view, gate = visit("gains").view, threading.Event()
    window.session.jobs.analyse("state", lambda _: gate.wait(), id)
    window.session.change("validation.banding.bands", 4, "bands")
    qtbot.waitUntil(view._veil.isVisible)
    gate.set()
    settle()
    assert view.settled and len(tables(window)["gains_shown"].model.table.rows) == 4


@pytest.mark.parametrize("name", ["calibration", "stability", "segments", "comparison"])
def test_a_page_that_lacks_a_role_leads_to_its_field(window, settle, visit, name):
    bare = Roles(scores=(ScoreRole("score_points"),), sample="", date="")
    window.session.change("roles", bare, "roles")
    settle()
    page = visit(name)
    setting = page.view.section.not_run[0].setting
    click(next(button for button in page.findChildren(Button) if button.text() == "Set it…"))
    settle()
    assert window.session.page == ("calibration" if setting == "scaling" else "data")
    assert window.workspace.page.isAncestorOf(window.focusWidget())


def test_a_link_leads_to_the_page_that_shows_its_section(window, visit):
    window.session.go("reject_inference")
    assert window.session.page == "scorecard"


def test_the_copied_sql_counts_what_the_editor_shows(window, settle, visit):
    click(visit("strategy").sql)
    dialog = window.findChild(SqlDialog)
    enter(dialog.table, "loans")
    settle()
    click(dialog.copy)
    columns, database = visit.columns, sqlite3.connect(":memory:")
    database.row_factory = sqlite3.Row
    database.execute("CREATE TABLE loans (bad, pd, sample)")
    rows = zip(*(columns[name].tolist() for name in ("bad", "pd", "sample")), strict=True)
    database.executemany("INSERT INTO loans VALUES (?, ?, ?)", rows)
    counted = next(row for row in database.execute(QApplication.clipboard().text()) if row["sample"] == "test")
    database.close()
    figures = window.workspace.editor.outcome.figures()
    names = {"tp": "bad_rejected", "fp": "good_rejected", "fn": "bad_accepted", "tn": "good_accepted"}
    assert {cell: f"{counted[name]:,}" for cell, name in names.items()} == {cell: figures[cell] for cell in names}
