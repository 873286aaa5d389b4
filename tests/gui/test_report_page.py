import random

import pytest
from PIL import Image
from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtTest import QTest

from riskeval_gui.export import pdf
from riskeval_gui.gui import exports, files, opening
from riskeval_gui.gui.panes.report.forms import Details
from riskeval_gui.gui.panes.report.printout import pdfium
from riskeval_gui.gui.widgets.basic import Button
from riskeval_gui.gui.widgets.fields import Choice, Field, NotesField
from riskeval_gui.project.file import read_project
from riskeval_gui.review.contents import PRESETS, SECTIONS
from riskeval_gui.review.pipeline import Pipeline
from riskeval_gui.settings.report import Answers, Report
from tests.gui.driving import choose, click, command, enter


@pytest.fixture
def drawn(window, settle):
    def wait():
        settle()
        while window.workspace.page.busy:
            settle()
        settle()
        return window.workspace.page.preview.sheets.printout

    return wait


@pytest.fixture
def page(window, settle, drawn, loans):
    opening.open_files(window, [loans()[0]])
    settle()
    window.session.go("report")
    drawn()
    return window.workspace.page


def field(page, setting):
    for place in range(page.tabs.count()):
        page.tabs.setCurrentIndex(place)
    return next(one for one in page.findChildren(Field) if one.setting == setting)


def item(page, name):
    items = map(page.contents.sections.item, range(len(SECTIONS)))
    return next(one for one in items if one.data(Qt.ItemDataRole.UserRole) == name)


def text_of(printout, number):
    with pdfium(printout.pdf) as opened:
        return opened[number].get_textpage().get_text_bounded()


def test_the_preview_is_the_exported_pdf_and_only_pages_in_view_are_drawn(page, window, drawn, tmp_path):
    sheets = page.preview.sheets
    exports.export(window.session, "pdf", tmp_path / "x.pdf")
    assert drawn().pdf == (tmp_path / "x.pdf").read_bytes() and sheets.printout.pages > 8
    QTest.keyClick(sheets, Qt.Key.Key_End)
    drawn()
    assert set(sheets.pictures) == set(sheets.in_view) and sheets.page == sheets.printout.pages
    (_, pixels), image = sheets.pictures[sheets.page - 1]
    assert image.width() == pixels > 600 and image.pixelColor(3, 3).name() == "#ffffff"


def test_commentary_is_printed_in_its_section_and_the_view_stays(page, window, drawn):
    sheets = page.preview.sheets
    page.contents.sections.setCurrentItem(item(page, "gains"))
    place = sheets.place
    assert "Rank ordering" in text_of(sheets.printout, int(place))
    QTest.keyClicks(page.contents.commentary.edit, "Band 3 <b>is</b> thin")
    assert "Band 3 <b>is</b> thin" in text_of(drawn(), int(place)) and sheets.place == place
    assert all(sheets.pictures[number][0][0] is sheets.printout for number in sheets.in_view)
    for _ in range(4):
        click(page.contents.down)
    assert drawn().starts["gains"] > place + 1 and sheets.shows("gains")
    page.contents.sections.setCurrentItem(item(page, "data"))
    assert page.contents.commentary.value == ""
    for _ in range(5):
        command(window, "undo")
    assert window.session.settings.report.commentary == ()


def test_presets_switches_and_order(page, window, drawn):
    contents, session = page.contents, window.session
    click(contents.presets["executive"])
    assert drawn().pages == 2 and page.preview.sheets.place == 0
    item(page, "gains").setCheckState(Qt.CheckState.Checked)
    contents.sections.setCurrentItem(item(page, "gains"))
    click(contents.up)
    assert session.settings.report.sections == ("summary", "gains", "decision") and contents.current == "gains"
    assert sorted(starts := drawn().starts, key=starts.get)[1:] == ["summary", "gains", "decision"]
    contents.sections.model().moveRow(QModelIndex(), contents.sections.currentRow(), QModelIndex(), 0)
    assert session.settings.report.sections == ("gains", "summary", "decision") and not contents.up.isEnabled()
    item(page, "gains").setCheckState(Qt.CheckState.Unchecked)
    assert session.settings.report.sections is None
    for name in PRESETS["executive"]:
        item(page, name).setCheckState(Qt.CheckState.Unchecked)
    assert session.settings.report.sections == ("decision",) and "at least one" in str(window.toast.notice.words)
    while session.work.past:
        command(window, "undo")
    assert contents.presets["technical"].isChecked() and item(page, "gains").checkState() == Qt.CheckState.Checked


def test_every_detail_can_be_set_and_undone(page, window, drawn, tmp_path, monkeypatch):
    texts = dict.fromkeys(["model", "version", "owner", "reviewer", "organisation", "confidentiality"], "违约 <b>")
    choices = {"final": True, "paper": "Letter", "language": "zh", "opinion": "major"}
    for name, text in texts.items():
        enter(field(page, name), text)
    for name, value in (choices | {"approved_only": True, "window_complete": False, "reject_inference": False}).items():
        choose(field(page, name), value)
    for name in ("purpose", "opinion_text", "bad_definition"):
        field(page, name).edit.setPlainText("Two\nlines")
    Image.new("RGB", (60, 20), "navy").save(tmp_path / "logo.png")
    monkeypatch.setattr(files, "ask_open", lambda *_: [str(tmp_path / "logo.png")])
    page.findChild(Details).choose.click()
    printout, report = drawn(), window.session.settings.report
    notes = {
        "purpose": "Two\nlines",
        "opinion_text": "Two\nlines",
        "answers": Answers("Two\nlines", False, True, False),
    }
    assert report.logo and report == Report(**texts, **choices, **notes, logo=report.logo)
    assert "违约 <b>" in text_of(printout, 0) and printout.shape == pytest.approx(11 / 8.5)
    while window.session.work.past:
        command(window, "undo")
    assert window.session.settings.report == Report() and field(page, "purpose").edit.toPlainText() == ""


def test_a_report_that_cannot_be_drawn_shows_why_and_no_old_pages(page, window, drawn):
    window.session.change("report.logo", b"not a picture", "Logo")
    assert drawn() is None and "logo cannot be read" in str(page.preview.error.words)
    window.session.ask_for("logo")
    page.findChild(Details).remove.click()
    assert drawn().pages and page.preview.error.isHidden()


def test_random_edits_leave_a_current_preview_and_a_project_that_reopens(page, window, drawn, tmp_path, monkeypatch):
    chance, session = random.Random(3), window.session
    monkeypatch.setattr(files, "ask_open", lambda *_: [])
    monkeypatch.setattr(files, "ask_save", lambda *_: None)

    def some(kind):
        usable = [one for one in window.workspace.page.findChildren(kind) if one.isVisible() and one.isEnabled()]
        return chance.sample(usable, min(len(usable), 1))

    def fill_in():
        for one in some(Field):
            text = chance.choice(["", "0.5", "0.95", "7", "2031-01-31", "=1+1 <b>违约"])
            if isinstance(one, Choice):
                choose(one, chance.choice(one.options)[0])
            else:
                one.edit.setPlainText(text) if isinstance(one, NotesField) else enter(one, text)

    def press():
        for button in some(Button):
            button.click()
        if session.page != "report":
            session.go("findings")

    def arrange():
        session.go("report")
        shown = window.workspace.page
        shown.tabs.setCurrentIndex(chance.choice([0, 0, 1, 2, 3]))
        shown.contents.sections.setCurrentRow(chance.randrange(len(SECTIONS)))
        if picked := shown.contents.sections.currentItem():
            picked.setCheckState(chance.choice([Qt.CheckState.Checked, Qt.CheckState.Unchecked]))

    def dress():
        window.appearance.choose("theme", chance.choice(["light", "dark"]))

    moves = {fill_in: 12, press: 6, arrange: 3, lambda: session.go("findings"): 3, session.undo: 2, dress: 0.2}
    for _ in range(3):
        for move in chance.choices(list(moves), list(moves.values()), k=100):
            move()
            QTest.qWait(2)
        session.go("report")
        assert drawn().pdf == pdf.render(Pipeline().document(session.settings))
    monkeypatch.setattr(files, "ask_save", lambda *_: tmp_path / "walk.riskeval")
    command(window, "save")
    drawn()
    assert read_project(tmp_path / "walk.riskeval").settings == session.settings and len(session.work.past) > 20
