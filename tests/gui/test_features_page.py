import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from riskeval_gui.gui.panes.features.editor import NumbersField
from riskeval_gui.settings.scorecard import Binning
from tests.applicants import HOME, applicants, settings_of

LEFT, CONTROL = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def show(window, settle, tmp_path):
    def go(fault=None, **changes):
        window.session.open(settings_of(applicants(6000, fault=fault), tmp_path, **changes), confirmed=True)
        settle()
        window.session.go("features")
        settle()
        return window.workspace.page

    return go


def click(view, key, *values):
    for number, value in enumerate(values):
        row = next(at for at, cells in enumerate(view.model.rows) if str(cells[key]) == value)
        at = view.grid.visualRect(view.model.index(row, 0)).center()
        QTest.mouseClick(view.grid.viewport(), LEFT, CONTROL if number else Qt.KeyboardModifier.NoModifier, at)


def labels(page):
    return [str(cells["bin"]) for cells in page.bins.model.table.rows]


def edit_of(page, feature):
    return page.session.settings.scorecard.binning.of(feature)


def test_a_feature_is_chosen_by_mouse_or_keys_in_any_order_of_the_list(show, settle):
    page = show()
    page.list.grid.horizontalHeader().sectionClicked.emit(0)
    click(page.list, "feature", "age")
    settle()
    assert "-999 (special)" in labels(page)
    QTest.keyClick(page.list.grid, Qt.Key.Key_Down)
    settle()
    assert page.bins.model.table.rows[0]["feature"] == "late"
    page.tabs.setCurrentIndex(1)
    settle()
    assert {key[1] for key in page.history.views} >= {"feature_psi", "feature_missing"}


def test_edges_are_dragged_added_removed_and_typed_and_everything_follows(show, settle):
    page = show(scorecard__benchmark=True)
    click(page.list, "feature", "usage")
    settle()
    strip, session = page.editor.strip, page.session
    automatic, points = labels(page), session.state.study.score("benchmark").values
    page.editor.edges.edit.selectAll()
    QTest.keyClicks(page.editor.edges.edit, "0.5, 0.2\r")
    settle()
    assert labels(page) == ["< 0.2", "[0.2, 0.5)", "≥ 0.5", "(missing)"]
    assert (session.state.study.score("benchmark").values != points).any()
    listed = next(cells for cells in page.list.model.rows if cells["feature"] == "usage")
    assert listed["iv"] == page.bins.model.table.total["iv"]

    def at(place):
        return QPoint(round(strip.x_of(place)), 50)

    start, steps = strip.places[0], len(session.work.past)
    target = strip.slices.edges[start + 3]
    QTest.mousePress(strip, LEFT, pos=at(start))
    for place in (start + 1, start + 3):
        QTest.mouseMove(strip, at(place))
    QTest.mouseRelease(strip, LEFT, pos=at(start + 3))
    settle()
    assert edit_of(page, "usage").edges == (target, 0.5) and len(session.work.past) == steps + 1
    added = strip.slices.edges[2]
    QTest.mouseDClick(strip, LEFT, pos=at(2))
    settle()
    assert edit_of(page, "usage").edges == (added, target, 0.5)
    QTest.mouseDClick(strip, LEFT, pos=at(strip.places[1]))
    settle()
    QTest.keyClick(strip, Qt.Key.Key_Delete)
    settle()
    assert edit_of(page, "usage").edges == (0.5,)
    page.editor.reset.click()
    settle()
    assert labels(page) == automatic and session.settings.scorecard.binning == Binning()


def test_selected_intervals_merge_and_split(show, settle):
    page = show()
    page.session.look(feature="usage")
    settle()
    before = labels(page)
    assert not page.editor.merge.isEnabled()
    click(page.bins, "bin", *before[:2])
    page.editor.merge.click()
    settle()
    assert labels(page)[1:] == before[2:]
    click(page.bins, "bin", labels(page)[0])
    page.editor.split.click()
    settle()
    assert labels(page)[2:] == before[2:]


def test_categories_merge_move_and_split(show, settle):
    page = show()
    page.session.look(feature=HOME)
    settle()
    click(page.bins, "bin", "Owner", "tenant's")
    page.editor.merge.click()
    settle()
    assert "Owner, tenant's" in labels(page)
    for choice, value in ((page.editor.category, "boat"), (page.editor.target, "Owner, tenant's")):
        choice.combo.activated.emit(choice.combo.findText(value))
    settle()
    assert {"boat, Owner, tenant's", "tent"} <= set(labels(page))
    click(page.bins, "bin", "boat, Owner, tenant's")
    page.editor.split.click()
    settle()
    assert {"boat", "Owner", "tenant's"} <= set(labels(page))
    page.session.undo()
    settle()
    assert "boat, Owner, tenant's" in labels(page)


def test_a_word_among_the_edges_is_refused_beside_the_field(show, settle):
    page = show("leak")
    assert page.concern.isVisible() and page.tabs.tabText(2) == "Checks (1)"
    QTest.keyClicks(page.editor.edges.edit, "many\r")
    assert page.editor.edges.error.isVisible() and page.session.settings.scorecard.binning == Binning()


def test_without_features_one_button_takes_them_all(show, settle):
    page = show(roles__features=())
    assert not page.list.isVisible()
    page.use_all.click()
    settle()
    assert page.list.isVisible() and len(page.list.model.rows) == 5


@pytest.mark.parametrize(
    ("typed", "numbers"),
    [
        ("1,500, 20,000", (1500, 20000)),
        ("20,000", (20000,)),
        ("100,200", (100, 200)),
        ("-1，0.5 5%", (-1, 0.05, 0.5)),
        (" ", ()),
    ],
)
def test_commas_part_numbers_or_mark_thousands(qapp, typed, numbers):
    assert NumbersField("").read(typed) == numbers
