"""Language, theme, keyboard, remembered things and unexpected errors."""

import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QAccessible, QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QLineEdit, QMenu, QPlainTextEdit, QScrollArea, QWidget

from riskeval_gui.document.palette import DARK
from riskeval_gui.gui import files, preferences
from riskeval_gui.gui.faults import Faults, log_path
from riskeval_gui.gui.panes.report.printout import pdfium
from riskeval_gui.gui.window import Window
from tests.gui.driving import charts, click, drop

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


def test_two_scenarios_fit_under_the_editor_on_a_small_laptop(opened, settle):
    opened.resize(1366, 724)
    for cutoff in (0.1, 0.2):
        opened.session.set_cutoff(cutoff)
        opened.workspace.editor.scenarios.pin()
        settle()
    assert opened.workspace.editor.findChild(QScrollArea).verticalScrollBar().maximum() == 0


def test_a_link_reaches_a_field_at_the_foot_of_a_page_not_yet_built(opened, settle, qtbot):
    opened.session.ask_for("initial_auc")
    settle()
    field = opened.workspace.page.initial
    qtbot.waitUntil(lambda: not field.visibleRegion().isEmpty())
    assert opened.focusWidget() is field.edit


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


def test_a_text_box_does_not_swallow_the_window_s_shortcuts(opened, monkeypatch):
    class Emacs(QLineEdit):
        """As under X11, whose key bindings the test's platform may not have."""

        def event(self, event):
            if event.type() == QEvent.Type.ShortcutOverride:
                event.accept()
                return True
            return super().event(event)

    asked, box = [], Emacs(opened)
    monkeypatch.setattr(files, "ask_save", lambda parent, name, kind, ending: asked.append(ending))
    box.show()
    box.setFocus()
    for key in (Qt.Key.Key_E, Qt.Key.Key_P, Qt.Key.Key_K):
        QTest.keyClick(box, key, CTRL)
    assert asked == ["xlsx", "pdf"] and opened.focusWidget() is opened.workspace.editor.costs.miss.edit


def test_the_findings_are_counted_however_long_the_roles_were_looked_at(window, settle, loans, qtbot):
    drop(window, loans()[0])
    settle()
    qtbot.waitUntil(lambda: not window.workspace._idle.isActive())
    with qtbot.waitSignal(window.session.counted, timeout=60_000) as counted:
        window.session.go("overview")
    findings = window.session.state.pipeline.document(window.session.settings).findings
    assert counted.args == ["findings", sum(finding.needs_decision for finding in findings)]


def test_the_menu_beside_the_pdf_button_prints_for_one_audience_and_changes_nothing(
    opened, settle, monkeypatch, tmp_path
):
    monkeypatch.setattr(files, "ask_save", lambda *_: tmp_path / "short.pdf")
    click(opened.workspace.header.audiences)
    menu = opened.workspace.header.findChild(QMenu)
    menu.actions()[0].trigger()
    menu.close()
    settle()
    with pdfium((tmp_path / "short.pdf").read_bytes()) as document:
        assert len(document) == 2
    assert not opened.session.work.past


def test_the_open_dialog_is_in_chinese_and_gives_the_chosen_file(window, settle, loans):
    def answer():
        dialog = window.findChild(QFileDialog)
        labels.extend(label.text() for label in dialog.findChildren(QLabel))
        dialog.focusWidget().setText(path)
        dialog.accept()

    labels, path = [], loans()[0]
    window.appearance.choose("language", "zh")
    settle()
    QTimer.singleShot(0, answer)
    assert [Path(chosen) for chosen in files.ask_open(window, "CSV", "csv")] == [Path(path)]
    assert labels and not any(label.isascii() for label in labels)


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
