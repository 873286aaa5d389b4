import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from riskeval_gui.gui import files, opening, preferences
from riskeval_gui.gui.projects import drafts
from riskeval_gui.gui.projects.questions import Question
from riskeval_gui.gui.projects.recovery import Guard
from riskeval_gui.project.file import read_project
from tests.gui.driving import command, drop


class User:
    """Answers the next questions and file dialogs, in order."""

    def __init__(self):
        self.answers, self.paths, self.asked = [], [], []

    def answer(self):
        question = QApplication.activeModalWidget()
        if isinstance(question, Question) and len(question.buttons) > 1:
            self.asked.append(f"{question.title} {question.text}")
            question.buttons[self.answers.pop(0) if self.answers else ""].click()

    def path(self):
        return self.paths.pop(0)


@pytest.fixture
def user(window, monkeypatch):
    made, clock = User(), QTimer(window, interval=1)
    clock.timeout.connect(made.answer)
    clock.start()
    monkeypatch.setattr(files, "ask_save", lambda *_: made.path())
    monkeypatch.setattr(files, "ask_open", lambda *_: [str(made.path())])
    yield made
    clock.stop()
    assert not made.answers and not made.paths


@pytest.fixture
def guard(window):
    return Guard(window)


@pytest.fixture
def project(window, settle, user, loans, tmp_path):
    """Saved and closed."""
    opening.open_files(window, [loans()[0]])
    settle()
    window.session.change("report.opinion", "minor", "Opinion")
    window.session.set_cutoff(0.2)
    user.paths = [tmp_path / "june.riskeval"]
    command(window, "save")
    settle()
    assert window.windowTitle().startswith("june.riskeval") and not window.isWindowModified()
    window.session.close()
    return tmp_path / "june.riskeval"


def test_a_project_reopens_as_it_was_saved(project, window, settle):
    assert preferences.recent()[0] == [str(project)]
    drop(window, project)
    settle()
    assert window.session.page == "overview" and window.session.reading.cutoff == 0.2
    window.session.change("report.model", "Retail", "Model")
    assert window.isWindowModified()
    command(window, "save")
    settle()
    assert read_project(project).settings == window.session.settings and not window.isWindowModified()


def test_moved_data_is_located(project, window, settle, user, tmp_path):
    user.answers, user.paths = ["locate"], [(tmp_path / "loans.csv").rename(tmp_path / "elsewhere.csv")]
    opening.open_files(window, [project])
    settle()
    assert len(user.asked) == 1 and "loans.csv" in user.asked[0]
    assert (
        window.session.settings.report.opinion == "minor" and window.session.state.study and window.isWindowModified()
    )


@pytest.mark.parametrize("answer", ["next", "corrected", ""])
def test_changed_data_is_announced(project, window, settle, user, loans, answer):
    loans(seed=2)
    user.answers = [answer]
    opening.open_files(window, [project])
    settle()
    settings = window.session.settings
    assert "The data has changed" in user.asked[0] and settings.report.opinion is None
    assert (bool(window.session.work), bool(settings.baseline)) == (bool(answer), answer == "next")


def test_a_damaged_project_leaves_what_was_open(project, opened, settle):
    project.write_bytes(project.read_bytes()[:900])
    work = opened.session.work
    opening.open_files(opened, [project])
    settle()
    assert opened.session.work is work and "june.riskeval is damaged" in str(opened.toast.notice.words)


def test_three_months_without_the_old_files(project, window, settle, user, loans, tmp_path):
    (tmp_path / "loans.csv").unlink()
    july, _ = loans("july.csv", seed=2, score="pd_2")
    user.answers, user.paths = ["next", "review"], [july]
    opening.open_files(window, [project])
    settle()
    session = window.session
    assert (session.page, session.reading.cutoff, session.work.project) == ("changes", 0.2, None)
    assert "pd is now called pd_2" in str(window.toast.notice.words) and drafts.is_unsaved(session.work)
    reference = session.settings.baseline.scores[0].reference
    august, _ = loans("august.csv", seed=3, score="pd_2")
    pd.read_csv(august).drop(columns=["bad", "sample"]).to_csv(august, index=False)
    user.paths = [august]
    command(window, "next_review")
    settle()
    baseline = session.settings.baseline
    assert (baseline.file, baseline.scores[0].reference, session.reading.cutoff) == ("july.csv", reference, 0.2)
    for name in window.workspace.sidebar.reachable:
        session.go(name)
        settle()
    assert session.state.error is None and read_project(project).settings.baseline is None


def test_closing_asks_about_unsaved_work(opened, guard, settle, user, tmp_path):
    session = opened.session
    session.change("report.model", "Retail", "Model")
    guard.autosave.keep()
    user.answers, user.paths = ["", "save", "save", "save"], [None, tmp_path / "no folder/x.riskeval", tmp_path / "x"]
    assert [opened.close() for _ in range(3)] == [False] * 3
    assert "does not exist" in str(opened.toast.notice.words) and list(preferences.own_folder().glob("unsaved/*"))
    assert opened.close()
    assert read_project(tmp_path / "x.riskeval").settings.report.model == "Retail"
    assert not list(preferences.own_folder().glob("unsaved/*"))


def test_nothing_is_asked_without_edits_and_discarded_work_is_not_offered(opened, guard, settle, user):
    assert opened.session.may_leave() and not user.asked
    opened.session.set_cutoff(0.3)
    guard.autosave.keep()
    user.answers = ["discard"]
    opened.session.close()
    settle()
    assert opened.session.work is None and not list(preferences.own_folder().glob("unsaved/*"))


OTHER_WINDOW = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from riskeval_gui.gui import app, preferences

application = QApplication([])
window, clock = app.start(application, sys.argv[1:]), QTimer(interval=20)

def work():
    if window.session.state:
        window.session.change("report.purpose", "An hour of typing", "Purpose")
    if list(preferences.own_folder().glob("unsaved/*.riskeval")):
        print("kept", flush=True)
        clock.stop()

clock.timeout.connect(work)
clock.start()
application.exec()
"""


def test_a_killed_window_s_work_is_offered_back_but_not_a_running_one_s(project, window, guard, settle, user, tmp_path):
    command_line = [sys.executable, "-c", OTHER_WINDOW, project]
    with subprocess.Popen(command_line, stdout=subprocess.PIPE, env=os.environ) as other:
        try:
            assert other.stdout.readline().strip() == b"kept"
            command(window, "recover")
            assert not user.asked and "no unsaved work" in str(window.toast.notice.words)
        finally:
            other.kill()
    (left,) = preferences.own_folder().glob("unsaved/*.riskeval")
    # Neither putting it off nor failing to find its data may lose it.
    hidden = (tmp_path / "loans.csv").rename(tmp_path / "hidden.csv")
    for answers in ([""], ["recover", ""]):
        user.answers = answers
        guard.greet(busy=False)
        settle()
        assert left.exists() and window.session.work is None and not user.answers
    hidden.rename(tmp_path / "loans.csv")
    user.answers = ["recover"]
    guard.greet(busy=False)
    settle()
    work = window.session.work
    assert "june.riskeval" in user.asked[0]
    assert (work.settings.report.purpose, work.project, window.isWindowModified()) == (
        "An hour of typing",
        project,
        True,
    )
    (own,) = preferences.own_folder().glob("unsaved/*.riskeval")
    assert own != left and Path(read_project(own).draft_of) == project and drafts.abandoned() == []
