"""The Data page, driven through its own controls."""

from threading import Event

import openpyxl
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu

from riskeval_gui.gui import files, opening
from riskeval_gui.gui.panes.data.group import Question
from riskeval_gui.gui.panes.data.page import DataPage
from riskeval_gui.gui.panes.data.picker import NameList
from riskeval_gui.review import pipeline
from riskeval_gui.settings.source import Roles, RowFilter


class User:
    def __init__(self, window, settle, qtbot, folder):
        self.window, self.settle, self.qtbot, self.folder = window, settle, qtbot, folder

    @property
    def page(self):
        return next(page for page in self.window.findChildren(DataPage) if page.isVisible())

    @property
    def portfolio(self):
        return self.window.session.state.portfolio

    @property
    def sentence(self):
        return str(self.page.sentence.words)

    @property
    def questions(self):
        return [str(question.label.words) for question in self.page.findChildren(Question) if question.isVisible()]

    def open(self, path=None, text=None):
        if text is not None:
            path = self.folder / "typed.csv"
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        opening.open_files(self.window, [str(path)])
        self.settle()
        return self.page

    def press(self, text):
        buttons = [b for b in self.window.findChildren(QAbstractButton) if b.isVisible()]
        next(b for b in buttons if text in (b.text(), b.accessibleName())).click()
        self.settle()

    def pick(self, picker, *names):
        if picker:
            picker.button.click()
        for name in names:
            shown = next(found for found in self.window.findChildren(NameList) if found.isVisible())
            (item,) = shown.list.findItems(name, Qt.MatchFlag.MatchExactly)
            shown.list.setCurrentItem(item)
            self.qtbot.keyClick(shown.list, Qt.Key.Key_Return)
        if popup := QApplication.activePopupWidget():
            popup.close()
        self.settle()

    def choose(self, choice, text):
        choice.combo.activated.emit(choice.combo.findText(text))
        self.settle()

    def type(self, field, text):
        field.edit.selectAll()
        field.edit.insert(text)
        self.qtbot.keyClick(field.edit, Qt.Key.Key_Return)
        self.settle()


@pytest.fixture
def user(window, settle, qtbot, tmp_path):
    return User(window, settle, qtbot, tmp_path)


def test_a_scored_file_needs_one_confirmation(user, loans):
    path, columns = loans()
    page = user.open(path)
    assert user.sentence.startswith(f"{columns['bad'].sum()} of 1,500 rows")
    assert "A higher pd is riskier. A higher score_points is safer." in user.sentence
    assert {name: str(mark) for name, mark in page.preview.cells.marks.items()} == {
        "bad": "Outcome",
        "pd": "Score",
        "score_points": "Score",
        "sample": "Sample",
        "date": "Date",
    }
    assert page.preview.cells.index(0, 1).data() == str(columns["pd"][0])
    assert [page.source.choices[name].value for name in ("encoding", "separator", "decimal")] == ["utf-8", ",", "."]
    user.press("Confirm and show the results")
    assert user.window.session.page == "overview"


def test_marking_one_of_two_values_flips_both_and_can_be_undone(user, loans):
    page = user.open(loans()[0])
    user.choose(page.roles.outcome.marks["1"], "Good")
    assert "where bad is 0" in user.sentence
    user.window.session.undo()
    user.settle()
    assert [mark.value for mark in page.roles.outcome.marks.values()] == ["good", "bad"]


def test_a_status_is_marked_value_by_value_and_has_class_scores(user):
    page = user.open(text="status,pd,p2\nlate,.3,.5\nok,.1,.2\nlost,.9,.1\nok,.2,.2\n")
    assert "Which value of status means bad?" in user.questions[0]
    assert not page.confirm.isEnabled()
    user.choose(page.roles.outcome.marks["lost"], "Bad")
    user.choose(page.roles.outcome.marks["late"], "Indeterminate")
    assert (user.portfolio.outcome.tolist(), user.questions) == ([-2, 0, 1, 0], [])
    page.reveal("class_scores")
    user.pick(page.roles.details.class_scores["late"], "p2")
    assert list(user.portfolio.class_scores) == ["late"]


def test_every_question_is_beside_its_field_with_answers(user):
    rows = "Low;0;1,234;03/04/2024;1\nHigh;120;2,500;05/04/2024;2\nMedium;45;3,000;06/04/2024;1\n"
    page = user.open(text="risk;dpd;amount;date;freq\n" + rows)
    assert len(user.questions) == 4
    user.press("90 days")
    user.type(page.roles.outcome.good_up_to, "30")
    user.press("month first")
    user.press("A count")
    user.press("Put them in order…")
    for text in ("Move down", "Move down", "Use this order"):
        user.press(text)
    user.pick(page.roles.samples.pickers["amount"], "amount")
    assert "decimal mark" in user.questions[0]
    user.press("1,234.5")
    portfolio = user.portfolio
    assert (portfolio.outcome.tolist(), portfolio.scores[0].grades) == ([0, 1, -2], ("Low", "Medium", "High"))
    assert (portfolio.amount[0], str(portfolio.dates[0]), portfolio.count.sum()) == (1234, "2024-03-04", 4)
    assert page.confirm.isEnabled()


def test_scores_are_added_turned_promoted_and_removed(user, loans):
    page = user.open(loans()[0])
    page.roles.scores.another.click()
    user.pick(None, "amount")
    user.choose(page.roles.scores.rows["pd"].direction, "Higher is safer")
    page.roles.scores.rows["amount"].promote.click()
    page.roles.scores.rows["score_points"].remove.click()
    user.settle()
    assert [(score.name, score.direction) for score in user.portfolio.scores] == [("amount", None), ("pd", "safer")]


def test_guessed_special_codes_are_confirmed_or_changed(user):
    page = user.open(text="score,bad\n500,1\n600,0\n700,0\n-999,1\n-999,0\n")
    assert page.roles.scores.rows["score"].codes.edit.text() == "-999"
    user.press("Confirm")
    assert (user.portfolio.scores[0].special, user.portfolio.scores[0].special_guessed) == ((-999,), False)
    user.type(page.roles.scores.rows["score"].codes, " ")
    assert user.sentence.startswith("2 of 5 rows")


def test_a_file_without_a_score_offers_a_benchmark(user, loans):
    path, _ = loans(score="ltv")
    text = (user.folder / "loans.csv").read_text(encoding="utf-8").replace("score_points", "tenure")
    user.open(path, text)
    user.press("Build a benchmark")
    assert user.window.session.state.study.scores[0].data.built_here


def test_optional_roles_and_filters(user, loans):
    path, columns = loans()
    page = user.open(path)
    user.pick(page.roles.samples.pickers["segments"], "channel", "sample", "sample")
    user.pick(page.roles.samples.sample, "Split by date")
    user.type(page.roles.samples.split, "2024/5/1")
    user.pick(page.roles.samples.reference, "≥ 2024-05-01")
    user.press("Weights, features, filters and more")
    user.pick(page.roles.filters.column, "channel")
    user.choose(page.roles.filters.operator, "≠")
    user.type(page.roles.filters.values, "web, 代理")
    assert user.portfolio.roles.filters == (RowFilter("channel", "!=", ("web", "代理")),)
    assert len(user.portfolio.outcome) == (columns["channel"] == "branch").sum()
    assert (list(user.portfolio.segments), user.portfolio.samples.names[0]) == (["channel"], "≥ 2024-05-01")
    user.press("Forget my choices and guess again")
    assert user.window.session.settings.roles == Roles()


def test_a_column_is_given_a_role_from_the_preview(user, loans):
    page = user.open(loans()[0])
    page.preview.asked.emit("amount", QPoint())
    menu = page.findChild(QMenu)
    next(action for action in menu.actions() if action.text() == "Amount").trigger()
    menu.close()
    user.settle()
    assert user.portfolio.roles.amount == "amount"


def test_a_wrong_way_of_reading_is_explained_and_can_be_taken_back(user):
    page = user.open(text="评分,是否违约,地区\n600,是,北京\n700,否,上海\n".encode("gbk"))
    user.choose(page.source.choices["encoding"], "UTF-8")
    assert "not written in utf-8" in user.questions[0]
    user.press("Choose automatically")
    user.type(page.source.header_row, "0")
    assert page.facts.names == ("Column 1", "Column 2", "Column 3")
    user.type(page.source.header_row, " ")
    assert (page.source.header_row.edit.text(), page.confirm.isEnabled()) == ("1", True)


def test_sheets_and_further_files_become_samples(user, monkeypatch):
    book = openpyxl.Workbook()
    for name, rows in (("dev", 6), ("later", 4)):
        sheet = book.create_sheet(name)
        for row in [("pd", "bad"), *((i / 10, i % 2) for i in range(rows))]:
            sheet.append(row)
    book.save(user.folder / "book.xlsx")
    page = user.open(user.folder / "book.xlsx")
    user.pick(page.source.sheets, "later")
    assert len(user.portfolio.outcome) == 4
    user.pick(page.source.sheets, "Several, as samples…", "dev")
    assert user.portfolio.samples.names == ("dev", "later")
    (user.folder / "new.csv").write_text("PD,BAD\n0.5,1\n")
    monkeypatch.setattr(files, "ask_open", lambda *_: [str(user.folder / "new.csv")])
    user.press("Add a file…")
    assert user.portfolio.samples.names == ("book later", "book dev", "new")


def test_a_search_finds_one_of_thousands_of_columns(user):
    name = "=1+1 <b>R&D</b> 违约 č"
    header = ",".join(["bad", "pd", *(f"x{i}" for i in range(5000)), name])
    page = user.open(text=header + "".join(f"\n{i % 2},.{i}" + f",{i % 3}" * 5001 for i in range(8)))
    names = page.roles.samples.pickers["segments"].open()
    user.qtbot.keyClicks(names.search, "r&d")
    assert names.list.count() == 1
    user.pick(None, name)
    assert list(user.portfolio.segments) == [name]


def test_the_preview_comes_before_the_file_is_read(user, loans, monkeypatch):
    release, read = Event(), pipeline.read_table
    monkeypatch.setattr(pipeline, "read_table", lambda *given: release.wait(30) and read(*given))
    opening.open_files(user.window, [loans()[0]])
    user.qtbot.waitUntil(
        lambda: any(p.preview.cells.rowCount() for p in user.window.findChildren(DataPage)), timeout=30_000
    )
    assert (user.window.session.state, user.page.confirm.isEnabled()) == (None, False)
    release.set()
    user.settle()
    assert user.page.confirm.isEnabled()


def test_likely_roles_are_offered_and_taken_with_one_click(window, settle, loans):
    opening.open_files(window, [loans()[0]])
    settle()
    panel = window.workspace.page.roles
    assert window.session.state.portfolio.amount is None
    panel.use.click()
    settle()
    roles = window.session.state.portfolio.roles
    assert (roles.segments, roles.amount, panel.use.isVisible()) == (("channel",), "amount", False)
