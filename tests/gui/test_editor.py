"""The editor's figures, against counts made here from the file's own columns."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from riskeval_gui.gui.widgets.basic import Button
from riskeval_gui.gui.words import plain
from riskeval_gui.settings.strategy import Costs, ManualReview
from tests.gui.driving import LEFT, charts, choose, click, command, drag, drop, enter, point, tables


@pytest.fixture
def columns(window, settle, loans):
    path, columns = loans()
    drop(window, path)
    settle()
    window.session.go("overview")
    settle()
    return columns


@pytest.fixture
def editor(window, columns):
    return window.workspace.editor


def counted(columns, cutoff, sample="test", score="pd"):
    rows = columns["sample"] == sample
    bad, above = columns["bad"][rows] == 1, columns[score][rows] >= cutoff
    rejected = above if score == "pd" else ~above
    cells = {"tp": bad & rejected, "fn": bad & ~rejected, "fp": ~bad & rejected, "tn": ~bad & ~rejected}
    return {name: int(cell.sum()) for name, cell in cells.items()}


def shown(editor):
    return {name: int(editor.outcome.figures()[name].replace(",", "")) for name in ("tp", "fn", "fp", "tn")}


@pytest.mark.parametrize("name", ["roc", "cap", "ks", "cost"])
def test_a_drag_moves_everything_at_once_and_is_one_undo_step(window, settle, columns, editor, name):
    session, views = window.session, charts(window)
    start, pictures = session.reading.cutoff, [view._picture()[0].cacheKey() for view in views.values()]
    drag(views[name], 0.2, 0.4, 0.6, release=False)
    cutoff = float(editor.cutoff.box.edit.text())
    cells = counted(columns, cutoff)
    assert cutoff != start and shown(editor) == cells and not session.work.past
    assert views["roc"].mark() == (
        cells["fp"] / (cells["fp"] + cells["tn"]),
        [cells["tp"] / (cells["tp"] + cells["fn"])],
    )
    assert views["cost"].mark() == (
        cutoff,
        [cells["fn"] * editor.costs.miss.value + cells["fp"] * editor.costs.false_alarm.value],
    )
    assert views[name].frame.x.pixel(views[name].mark()[0]) == pytest.approx(point(views[name], 0.6).x(), abs=6)
    QTest.mouseRelease(views[name], LEFT, pos=point(views[name], 0.6))
    settle()
    assert (session.settings.strategy.rule.value, len(session.work.past)) == (cutoff, 1)
    assert [view._picture()[0].cacheKey() for view in charts(window).values()] == pictures
    command(window, "undo")
    settle()
    assert session.reading.cutoff == start
    command(window, "redo")
    settle()
    assert shown(editor) == cells


def test_the_box_the_slider_and_the_keys_move_the_same_cutoff(window, settle, columns, editor):
    controls = editor.cutoff
    enter(controls.box, "１２.５%")
    settle()
    assert controls.box.edit.text() == "0.125" and shown(editor) == counted(columns, 0.125)
    QTest.mouseClick(controls.slider, LEFT, pos=QPoint(controls.slider.width() // 2, 10))
    settle()
    middle = window.session.reading.cutoff
    assert middle == pytest.approx(np.median(columns["pd"][columns["sample"] == "test"]), abs=0.002)
    for widget, key in ((controls.slider, "Right"), (controls.box.edit, "Up"), (charts(window)["roc"], "Left")):
        before = window.session.reading.cutoff
        QTest.keyClick(widget, getattr(Qt.Key, f"Key_{key}"))
        settle()
        assert window.session.settings.strategy.rule.value > before
    QTest.keyClick(controls.slider, Qt.Key.Key_End)
    settle()
    assert controls.box.edit.text() == "reject nobody" and shown(editor)["tp"] == 0


def test_a_mistyped_number_is_explained_beside_its_field_and_changes_nothing(window, settle, editor):
    for field in (editor.cutoff.box, editor.costs.miss):
        enter(field, "lots")
        settle()
        assert field.error.isVisible() and "Type a number" in field.error.text()
    assert not window.session.work.past
    enter(editor.costs.miss, "900")
    assert not editor.costs.miss.error.isVisible()


@pytest.mark.parametrize("typed", ["12oo0", "1e999", "1,5"])
@pytest.mark.parametrize("before", [Costs(8000, 200), None])
def test_the_first_digits_of_a_refused_entry_do_not_stay_in_force(window, settle, editor, typed, before):
    session, field = window.session, editor.costs.miss
    session.change("strategy.costs", before, "costs")
    settle()
    was, steps, figures = field.edit.text(), len(session.work.past), editor.outcome.figures()
    field.focus()
    for key in typed + "\t":
        QTest.keyClicks(field.edit, key)
        settle()
    assert (session.settings.strategy.costs, len(session.work.past)) == (before, steps)
    assert editor.outcome.figures() == figures
    assert field.edit.text() == typed and f"It is still {was}." in field.error.text()


def test_a_number_of_bands_out_of_range_leaves_the_earlier_one(window, settle, columns):
    window.session.go("gains")
    settle()
    before, field = window.session.settings, window.workspace.page.bands
    field.focus()
    QTest.keyClicks(field.edit, "5000\r")
    assert window.session.settings == before and field.error.isVisible()


def test_a_click_into_a_number_selects_it_and_a_second_places_the_caret(window, settle, editor):
    for field, typed in ((editor.costs.miss, "8000"), (editor.cutoff.box, "0.3")):
        QTest.mouseClick(field.edit, LEFT, pos=QPoint(field.edit.width() - 20, 10))
        assert field.edit.selectedText() == field.edit.text()
        QTest.keyClicks(field.edit, typed + "\r")
        settle()
        assert field.value == float(typed)
        QTest.mouseClick(field.edit, LEFT)
        assert not field.edit.hasSelectedText()


def test_the_example_costs_that_are_kept_or_edited_are_those_that_suit_the_bad_rate(window, settle, tmp_path):
    rows = [f"{n / 400},{int(n % 4 == 0)}" for n in range(1, 401)]
    (tmp_path / "quarter.csv").write_text("\n".join(["pd,bad", *rows]))
    drop(window, tmp_path / "quarter.csv")
    settle()
    window.session.go("overview")
    session, costs = window.session, window.workspace.editor.costs
    assert (costs.miss.edit.text(), costs.false_alarm.edit.text()) == ("600", "200")
    click(costs.keep)
    settle()
    assert session.settings.strategy.costs == Costs(600, 200)
    click(costs.forget)
    enter(costs.false_alarm, "150")
    assert session.settings.strategy.costs == Costs(600, 150)


def test_a_challenger_s_cutoff_says_what_it_does_to_the_champion_s(window, settle, editor):
    header = window.workspace.header
    assert "also moves" not in editor.cutoff.note.text()
    choose(header.score, "score_points")
    settle()
    enter(editor.cutoff.box, "650")
    settle()
    note, tip = plain(editor.cutoff.note.words), header.pdf.toolTip()
    choose(header.score, "pd")
    settle()
    assert f"also moves that of pd, now {editor.cutoff.box.edit.text()}," in note
    assert "<b>pd</b>" in tip and "<b>test</b>" in tip


def test_typing_a_cost_finds_the_cheapest_cutoff_as_one_undo_step(window, settle, columns, editor):
    assert editor.costs.keep.isVisible() and window.session.settings.strategy.costs is None
    example = editor.costs.miss.edit.text()
    editor.costs.miss.focus()
    QTest.keyClicks(editor.costs.miss.edit, "1,500")
    settle()
    assert window.session.settings.strategy.costs == Costs(1500, 200) and len(window.session.work.past) == 1
    assert editor.costs.miss.edit.text() == "1,500" and editor.cutoff.lowest.isChecked()

    def cost(cutoff):
        cells = counted(columns, cutoff, "train")
        return cells["fn"] * 1500 + cells["fp"] * 200

    assert cost(window.session.reading.cutoff) == min(map(cost, columns["pd"]))
    QTest.keyClick(editor.costs.miss.edit, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    settle()
    assert window.session.settings.strategy.costs is None and editor.costs.miss.edit.text() == example


@pytest.mark.parametrize(
    ("kind", "typed", "met"),
    [
        ("approve", "80", lambda c: 0.8 <= (c["fn"] + c["tn"]) / sum(c.values()) < 0.81),
        ("recall", "60%", lambda c: 0.6 <= c["tp"] / (c["tp"] + c["fn"]) < 0.62),
        ("fpr", "0.05", lambda c: 0.045 < c["fp"] / (c["fp"] + c["tn"]) <= 0.05),
        ("bad-rate", "8%", lambda c: 0.07 < c["fn"] / (c["fn"] + c["tn"]) <= 0.08),
    ],
)
def test_a_target_is_met_on_the_reference_sample(window, settle, columns, editor, kind, typed, met):
    editor.cutoff.start_target(kind)
    enter(editor.cutoff.target, typed)
    settle()
    assert met(counted(columns, window.session.reading.cutoff, "train"))
    assert "train" in editor.cutoff.note.text() and editor.cutoff.targets.isChecked()


def test_a_points_score_is_accepted_from_the_cutoff_up(window, settle, columns, editor):
    choose(window.workspace.header.score, "score_points")
    choose(window.workspace.header.sample, "train")
    settle()
    enter(editor.cutoff.box, "650")
    settle()
    assert editor.cutoff.box.caption.text() == "Accept when score_points ≥"
    assert shown(editor) == counted(columns, 650, "train", "score_points")


def test_amounts_volume_and_review_reach_the_settings_and_the_money(window, settle, columns, editor):
    window.session.change("roles.amount", "amount", "amount")
    click(editor.costs.fold)
    settle()
    more = editor.costs.more
    assert not editor.weighted.isVisible()
    enter(editor.costs.currency, "€")
    for field, typed in ((more.loss_rate, "45%"), (more.margin, "6"), (more.volume, "1,200")):
        enter(field, typed)
    enter(editor.cutoff.box, "0.15")
    click(more.review.box)
    settle()
    enter(more.zone["capacity"], "5%")
    enter(more.zone_end, "0.1")
    settle()
    strategy = window.session.settings.strategy
    assert (strategy.costs, strategy.currency) == (Costs(0, 0, 0.45, 0.06), "€")
    assert strategy.review == ManualReview(0.1, capacity=0.05)
    test, bad, rejected = columns["sample"] == "test", columns["bad"] == 1, columns["pd"] >= 0.15
    cost = (
        0.45 * columns["amount"][test & bad & ~rejected].sum() + 0.06 * columns["amount"][test & ~bad & rejected].sum()
    )
    assert editor.outcome.figures()["cost"] == f"{cost * 1200 / test.sum():,.0f}"
    enter(more.true_rate, "2%")
    choose(window.workspace.header.sample, "train")
    settle()
    assert "(98.0% if all are accepted)" in editor.outcome.accessibleDescription() and editor.weighted.isVisible()
    assert "true bad rate" in editor.costs.fold.text()


def test_costs_that_need_a_missing_role_lead_to_it(window, settle, editor):
    window.session.change("strategy.costs", Costs(loss_rate=0.4), "costs")
    settle()
    assert editor.outcome.figures() == {} and not charts(window)
    click(next(button for button in editor.findChildren(Button) if button.text() == "Set it…"))
    assert window.session.page == "data"


def test_scenarios_are_pinned_renamed_revisited_and_removed(window, settle, editor):
    for cutoff, name in (("0.1", "today"), ("0.2", "proposal")):
        enter(editor.cutoff.box, cutoff)
        click(editor.cutoff.pin)
        settle()
        enter(editor.scenarios.names[-1], name)
    enter(editor.scenarios.names[1], "today")
    assert editor.scenarios.names[1].error.isVisible()
    window.session.go("strategy")
    settle()
    assert [(s.name, s.cutoff) for s in window.session.settings.strategy.scenarios] == [
        ("today", 0.1),
        ("proposal", 0.2),
    ]
    model = tables(window)["scenarios"].model
    assert {"today", "proposal"} <= {model.text(row, 0) for row in range(len(model.rows))}
    buttons = [button for button in editor.scenarios.findChildren(Button) if button.isVisible()]
    click(next(button for button in buttons if button.text() == "0.1"))
    click(next(button for button in buttons if button.text() == "×"))
    settle()
    assert window.session.reading.cutoff == 0.1
    assert [field.edit.text() for field in editor.scenarios.names] == ["proposal"]


def test_a_grade_is_typed_by_its_name(window, settle, tmp_path):
    rows = [f"{grade},{int(n < bads)}" for grade, bads in zip("ABCD", (1, 2, 4, 7), strict=True) for n in range(10)]
    (tmp_path / "grades.csv").write_text("\n".join(["rating,bad", *rows]))
    drop(window, tmp_path / "grades.csv")
    settle()
    window.session.go("overview")
    editor = window.workspace.editor
    enter(editor.cutoff.box, "d")
    settle()
    assert editor.cutoff.box.edit.text() == "D" and shown(editor) == {"tp": 7, "fn": 7, "fp": 3, "tn": 23}
    enter(editor.cutoff.box, "E")
    assert "A, B, C, D" in editor.cutoff.box.error.text()
