"""From a file, through the real window, to the exports, which are read back."""

import json
from pathlib import Path

import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from sklearn.metrics import roc_auc_score

from riskeval_gui.gui import exports, files
from riskeval_gui.gui.panes.report.printout import pdfium
from riskeval_gui.gui.views.prose import Tile
from riskeval_gui.gui.widgets.basic import Button
from riskeval_gui.gui.words import plain
from riskeval_gui.settings.source import ScoreRole
from tests.gui.driving import charts, click, command, drag, drop, enter, tables

NAME = "=1+1 <b>R&D</b> 违约 č"
CTRL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def saved(tmp_path, monkeypatch):
    """Answers the save dialog."""
    monkeypatch.setattr(files, "ask_save", lambda parent, name, kind, ending: tmp_path / f"review.{ending}")
    return lambda ending: tmp_path / f"review.{ending}"


def pdf_pages(path):
    with pdfium(path.read_bytes()) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def workbook_rows(path):
    return [
        [cell for cell in row if cell is not None] for sheet in openpyxl.load_workbook(path) for row in sheet.values
    ]


def holds(rows, wanted):
    """Whether some row has these cells side by side."""
    return any(row[at : at + len(wanted)] == wanted for row in rows for at in range(len(row)))


def confirm(window, settle):
    settle()
    buttons = window.workspace.page.findChildren(Button)
    click(next(button for button in buttons if button.isVisible() and button.property("role") == "primary"))
    settle()
    assert window.session.page == "overview"


def test_the_window_and_all_three_exports_agree_after_a_drag(window, settle, loans, saved):
    path, columns = loans(rows=4000, score=NAME)
    drop(window, path)
    settle()
    window.session.change("roles.scores", (ScoreRole(NAME),), "scores")
    confirm(window, settle)
    editor, header = window.workspace.editor, window.workspace.header
    enter(editor.costs.miss, "3,000")
    enter(editor.costs.false_alarm, "350")
    settle()
    drag(charts(window)["cap"], 0.1, 0.2, 0.33)
    click(header.pdf)
    click(header.xlsx)
    command(window, "json")
    settle()

    cutoff, test = float(editor.cutoff.box.edit.text()), columns["sample"] == "test"
    bad, rejected = columns["bad"][test] == 1, columns[NAME][test] >= cutoff
    cells = [int(cell.sum()) for cell in (bad & rejected, bad & ~rejected, ~bad & rejected, ~bad & ~rejected)]
    cells.append(cells[1] * 3000 + cells[2] * 350)
    names, auc = ("tp", "fn", "fp", "tn", "cost"), roc_auc_score(bad, columns[NAME][test])
    written = [f"{cell:,}" for cell in cells]

    assert [editor.outcome.figures()[name] for name in names] == written
    assert window.workspace.page.findChild(Tile).accessibleName().startswith(f"AUC {auc:.3f}")
    assert header.score.combo.currentText() == NAME and NAME in editor.cutoff.box.caption.text()
    assert NAME in window.status.status.text() and NAME in plain(charts(window)["ks"].chart.x.title)
    text = " ".join(pdf_pages(saved("pdf")))
    assert " ".join(written) in text and f"{auc:.3f}" in text and NAME in text
    rows = workbook_rows(saved("xlsx"))
    assert holds(rows, cells) and holds(rows, [pytest.approx(auc)]) and holds(rows, [NAME])
    record = next(r for r in json.loads(saved("json").read_bytes())["tables"]["cutoff"] if r["sample"] == "test")
    assert [record[name] for name in ("score", "cutoff", *names)] == [NAME, cutoff, *cells]
    assert [plain(words) for words, _ in window.toast.notice.offers] == ["Open it", "Show its folder"]


def test_a_manager_finds_the_cheapest_cutoff_and_prints_two_pages_by_keyboard(window, settle, saved):
    for key in (Qt.Key.Key_Tab, Qt.Key.Key_Tab, Qt.Key.Key_Return):
        QTest.keyClick(window.focusWidget(), key)
    settle()
    QTest.keyClick(window, Qt.Key.Key_K, CTRL)
    QTest.keyClicks(window.focusWidget(), "8000\t")
    QTest.keyClicks(window.focusWidget(), "450")
    window.session.change("report.preset", "executive", "preset")
    QTest.keyClick(window, Qt.Key.Key_P, CTRL)
    settle()
    editor, pages = window.workspace.editor, pdf_pages(saved("pdf"))
    assert editor.cutoff.lowest.isChecked() and window.session.state.desk.prices.false_alarm == 450
    assert len(pages) == 2 and f"≥ {editor.cutoff.box.edit.text()}" in " ".join(pages)


def test_a_chinese_analyst_goes_from_a_gbk_export_to_gains_and_monthly_ks(window, settle, loans, saved):
    path = Path(loans("评分结果.csv", rows=3000)[0])
    body = path.read_text(encoding="utf-8").partition("\n")[2]
    path.write_bytes(f"是否违约,违约概率,信用分,样本,申请日期,渠道,放款金额\n{body}".encode("gbk"))
    window.appearance.choose("language", "zh")
    drop(window, path)
    confirm(window, settle)
    window.session.go("gains")
    settle()
    gains = tables(window)["gains_shown"].model.table.rows
    window.session.go("stability")
    settle()
    months = tables(window)["periods"].model.table.rows
    QTest.keyClick(window, Qt.Key.Key_E, CTRL)
    settle()
    rows = workbook_rows(saved("xlsx"))
    assert any("排序性" in name for name in openpyxl.load_workbook(saved("xlsx")).sheetnames)
    assert len(gains) == 10 and all(holds(rows, [band["goods"], band["bads"]]) for band in gains)
    assert len(months) == 6
    for month in months:
        assert holds([row for row in rows if month["period"] in row], [pytest.approx(month["ks"])])


def test_an_export_never_overwrites_the_data(window, settle, loans):
    path = Path(loans()[0])
    before = path.read_bytes()
    drop(window, path)
    settle()
    exports.export(window.session, "pdf", path)
    settle()
    assert path.read_bytes() == before and "data being reviewed" in str(window.toast.notice.words)


def test_an_export_holds_the_settings_of_its_moment_and_survives_closing(opened, tmp_path):
    opened.session.set_cutoff(0.07)
    exports.export(opened.session, "json", tmp_path / "review.json")
    opened.session.set_cutoff(0.2)
    opened.session.guards.clear()
    opened.close()
    assert json.loads((tmp_path / "review.json").read_bytes())["tables"]["cutoff"][0]["cutoff"] == 0.07
