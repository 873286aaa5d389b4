import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication

from riskeval_gui.gui import opening, preferences
from riskeval_gui.gui.panes.welcome import Welcome
from riskeval_gui.gui.widgets.basic import Button
from tests.gui.driving import charts, click, command, drop


def test_the_welcome_screen_waits_for_no_numerical_library():
    script = """
import sys
from PySide6.QtWidgets import QApplication
from riskeval_gui.gui.app import start
window = start(QApplication([]), [])
print(window.isVisible(), sorted({"numpy", "pyqtgraph", "pandas", "pyarrow", "reportlab"} & set(sys.modules)))
"""
    shown = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=os.environ, check=True)
    assert shown.stdout.split() == ["True", "[]"]


def test_a_dropped_file_is_confirmed_once_and_then_has_curves(window, settle, loans):
    path, _ = loans()
    drop(window, path)
    settle()
    assert (window.session.page, window.windowTitle()) == ("data", "loans.csv[*] – RiskEval")
    window.session.go("overview")
    settle()
    assert list(charts(window)) == ["roc", "cap", "ks", "cost"]
    assert window.status.status.text().startswith("1,500 rows")


@pytest.mark.parametrize("content", [b"", b"PK\x03\x04 not a workbook", b'a,b\n1,"2\n3,4\n', None])
def test_an_unreadable_file_leaves_what_is_open_as_it_was(opened, settle, tmp_path, content):
    session = opened.session
    session.set_cutoff(0.07)
    settle()
    before, figures = session.settings, opened.workspace.editor.outcome.figures()
    if content is not None:
        (tmp_path / "broken.csv").write_bytes(content)
    drop(opened, tmp_path / "broken.csv")
    settle()
    if session.earlier:
        assert "broken.csv" in str(session.state.error)
        click(opened.workspace.header.back)
        settle()
    else:
        assert opened.toast.notice.error and "broken.csv" in str(opened.toast.notice.words)
    assert (session.settings, opened.workspace.editor.outcome.figures()) == (before, figures)
    assert len(session.work.past) == 1


def test_a_file_with_one_class_asks_and_offers_the_way_back(opened, settle, tmp_path):
    (tmp_path / "goods.csv").write_text("bad,pd\n0,0.1\n0,0.2\n0,0.3\n")
    drop(opened, tmp_path / "goods.csv")
    settle()
    assert opened.session.state.error and opened.workspace.sidebar.reachable == ["data"]
    assert not opened.workspace.header.pdf.isEnabled()
    click(opened.workspace.header.back)
    settle()
    assert len(charts(opened)) == 4


def test_opening_a_path_again_reads_it_again(window, settle, loans):
    for rows in (300, 400):
        drop(window, loans(rows=rows)[0])
        settle()
        assert window.session.state.table.rows == rows


def test_reading_again_keeps_the_choices_and_the_page(window, settle, loans):
    drop(window, loans(rows=300)[0])
    settle()
    window.session.go("gains")
    window.session.set_cutoff(0.2)
    loans(rows=400)
    command(window, "reload")
    settle()
    session = window.session
    assert (session.state.table.rows, session.reading.cutoff, session.page, session.earlier) == (
        400,
        0.2,
        "gains",
        None,
    )


def test_cancelling_an_open_goes_back_quietly(opened, settle, loans):
    opening.open_files(opened, [loans()[0]])
    opened.session.jobs.drop("data preview")
    opened.session.cancel()
    settle()
    assert opening.title(opened.session.work) == "Example portfolio" and not opened.toast.notice


def test_a_cancelled_analysis_can_be_tried_again(opened, settle):
    opened.session.change("strategy.population_bad_rate", 0.02, "rate")
    opened.session.cancel()
    settle()
    assert opened.session.reading is None
    click(next(button for button in opened.toast.findChildren(Button) if button.text() == "Try again"))
    settle()
    assert opened.session.state.study.population_bad_rate == 0.02 and len(charts(opened)) == 4


def test_a_pasted_table_opens(window, settle, loans):
    QApplication.clipboard().setText(Path(loans(rows=200)[0]).read_text(encoding="utf-8").replace(",", "\t"))
    command(window, "paste")
    settle()
    assert window.session.state.desk and window.session.state.table.rows == 200


def test_an_empty_clipboard_says_so(window, settle):
    QApplication.clipboard().setText("hello")
    command(window, "paste")
    settle()
    assert "no table" in str(window.toast.notice.words) and not window.session.work


def test_recent_files_are_offered_on_the_welcome_screen(window, settle, loans, tmp_path):
    path, _ = loans("R&D, 2024.csv")
    for dropped in (path, tmp_path / "missing.csv"):
        drop(window, dropped)
        settle()
    assert preferences.recent() == [[path]]
    window.session.guards.clear()
    command(window, "close")
    assert isinstance(window.centralWidget(), Welcome)
    click(next(b for b in window.centralWidget().findChildren(Button) if b.text() == "R&&D, 2024.csv"))
    settle()
    assert window.session.settings.source.files == (path,)


def test_a_guard_can_keep_the_work_open(opened, settle, loans):
    opened.session.guards.append(lambda: False)
    drop(opened, loans()[0])
    settle()
    assert not opened.close() and opening.title(opened.session.work) == "Example portfolio"
