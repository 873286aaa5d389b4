"""Language, theme, keyboard, remembered things and unexpected errors."""

import sys

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAccessible, QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QPlainTextEdit, QScrollArea, QWidget

from riskeval_gui.document.palette import DARK
from riskeval_gui.gui import files, preferences
from riskeval_gui.gui.faults import Faults, log_path
from riskeval_gui.gui.window import Window
from tests.gui.driving import charts

CTRL = Qt.KeyboardModifier.ControlModifier


def test_language_and_theme_switch_live_and_keep_the_work(opened, settle):
    opened.session.set_cutoff(0.07)
    opened.session.go("strategy")
    opened.appearance.choose("language", "zh")
    opened.appearance.choose("theme", "dark")
    settle()
    assert opened.menus.commands["undo"].text() == "撤销：调整阈值"
    assert (opened.session.page, opened.workspace.editor.cutoff.box.edit.text()) == ("strategy", "0.07")
    assert next(iter(charts(opened).values())).grab().toImage().pixelColor(5, 60) == QColor(DARK.paper)
    assert opened.session.settings.report.language == "en"
    assert (preferences.recall("language"), preferences.recall("theme")) == ("zh", "dark")


def test_the_window_s_size_is_remembered(window):
    window.setMinimumSize(0, 0)
    window.resize(700, 640)
    window.close()
    again = Window()
    assert again.height() == 640
    again.close()
    again.deleteLater()


def test_damaged_preferences_give_the_defaults():
    (preferences.own_folder() / "preferences.ini").write_bytes(b"[General]\nrecent=[[\xff\ntheme=7\n")
    assert (preferences.recent(), preferences.recall("theme", "")) == ([], "")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_page_fits_a_small_laptop_and_names_its_controls(opened, settle, language):
    opened.appearance.choose("language", language)
    settle()
    for name in opened.workspace.sidebar.reachable:
        opened.session.go(name)
        settle()
        assert (opened.width(), opened.height()) == (1366, 700)
        for area in opened.findChildren(QScrollArea):
            assert not (area.isVisible() and area.horizontalScrollBar().maximum()), name
        for widget in opened.findChildren(QWidget):
            stop = widget.isVisible() and widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
            if stop and not widget.focusProxy() and not isinstance(widget, QScrollArea):
                spoken = QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)
                assert spoken or widget.accessibleName(), (name, widget)


def test_the_editor_needs_no_scrolling_on_a_small_laptop(opened):
    assert opened.workspace.editor.findChild(QScrollArea).verticalScrollBar().maximum() == 0


def test_tab_goes_from_the_pages_through_the_charts_to_the_editor(opened):
    editor, visited = opened.workspace.editor, []
    assert opened.focusWidget() is opened.workspace.sidebar
    for _ in range(16):
        QTest.keyClick(opened.focusWidget(), Qt.Key.Key_Tab)
        visited.append(opened.focusWidget())
    cutoff = editor.cutoff
    wanted = [*charts(opened).values(), cutoff.box.edit, cutoff.slider, cutoff.lowest, editor.costs.miss.edit]
    assert [widget for widget in visited if widget in wanted] == wanted


def test_shortcuts_turn_pages_and_reach_the_cutoff(opened, settle):
    QTest.keyClick(opened, Qt.Key.Key_PageDown, CTRL)
    assert opened.session.page == "discrimination"
    QTest.keyClick(opened, Qt.Key.Key_L, CTRL)
    QTest.keyClicks(opened.focusWidget(), "0.09\r")
    settle()
    assert opened.session.settings.strategy.rule.value == 0.09
    QTest.keyClick(opened, Qt.Key.Key_F9)
    assert not opened.workspace.editor.isVisible()


def test_the_save_dialog_adds_the_ending_and_remembers_the_folder(window, tmp_path):
    def answer():
        dialog = window.findChild(QFileDialog)
        suggested.append(dialog.selectedFiles()[0])
        dialog.focusWidget().setText(str(tmp_path / "mine"))
        dialog.accept()

    suggested = []
    QTimer.singleShot(0, answer)
    assert files.ask_save(window, "a/b: review", "PDF", "pdf") == tmp_path / "mine.pdf"
    assert suggested[0].endswith("a_b_ review.pdf") and preferences.recall("folder/save") == str(tmp_path)


def test_an_unexpected_error_is_shown_and_logged_without_its_message(opened, settle, monkeypatch):
    faults, customer = Faults(opened), "Jane Doe 4111-1111"
    monkeypatch.setattr(sys, "excepthook", faults.hook)
    opened.session.jobs.analyse("faulty", lambda _: float(customer), id)
    settle()
    details = faults.dialog.findChild(QPlainTextEdit).toPlainText()
    assert "ValueError" in details and "test_desktop.py" in details and "Jane" not in details
    assert details in log_path().read_text(encoding="utf-8")
    faults.dialog.buttons.itemAt(0).widget().click()
    assert QApplication.clipboard().text() == details
    faults.dialog.accept()
    opened.session.set_cutoff(0.1)
    settle()
    assert opened.session.state.desk.cutoff == 0.1
