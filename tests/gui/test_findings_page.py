import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from riskeval_gui.gui import files
from riskeval_gui.gui.help.viewer import Guide
from riskeval_gui.gui.words import plain
from riskeval_gui.settings.report import Response
from riskeval_gui.settings.validation import Limits
from tests.gui.driving import choose, click, command, enter
from tests.portfolios import loans, settings_for

KEY = "miscalibrated:pd"


@pytest.fixture
def page(window, settle, tmp_path):
    settle()
    window.session.open(settings_for(loans(12_000, fault="low"), tmp_path), confirmed=True)
    window.session.go("findings")
    settle()
    return window.workspace.page


def badge(window):
    return window.workspace.sidebar.links["findings"].data(Qt.ItemDataRole.UserRole)


def test_findings_are_listed_by_severity_with_their_evidence_and_help(page, window, settle):
    assert [card.finding.severity for card in page.cards.values()] == ["red", "note"] and badge(window) == 1
    click(page.cards[KEY].explain)
    guide = window.findChild(Guide)
    assert guide.topic == "miscalibrated"
    guide.close()
    click(page.cards[KEY].evidence)
    assert window.session.page == "calibration"


def test_typing_a_reason_accepts_a_finding_in_one_undo_step(page, window, settle):
    card = page.cards[KEY]
    click(card.accept)
    for word in ("Priced ", "in"):
        QTest.keyClicks(window.focusWidget(), word)
        settle()
    assert page.cards[KEY] is card and card.finding.accepted_because == "Priced in" and badge(window) == 0
    enter(card.fields["owner"], "=1+1 <b>违约")
    enter(card.fields["due"], "3/4/2031")
    assert "year, month and day" in plain(card.fields["due"].error.words)
    enter(card.fields["due"], "2031年4月3日")
    assert window.session.settings.report.responses == (Response(KEY, "", "Priced in", "=1+1 <b>违约", "2031-04-03"),)
    for _ in range(3):
        command(window, "undo")
    settle()
    assert (
        not window.session.settings.report.responses and card.fields["owner"].edit.text() == "" and badge(window) == 1
    )


def test_an_acceptance_lapses_when_the_finding_grows_worse(page, window, settle):
    enter(page.limits.fields["calibration_red"], "5")
    settle()
    card = page.cards[KEY]
    click(card.accept)
    QTest.keyClicks(window.focusWidget(), "Small")
    enter(page.limits.fields["calibration_red"], "1.25")
    settle()
    assert badge(window) == 1 and card.fields["accepted_because"].value == "" and "“Small”" in plain(card.finding.seen)
    QTest.keyClicks(card.fields["accepted_because"].edit, "Still fine")
    settle()
    click(card.reopen)
    settle()
    assert card.finding.needs_decision


def test_the_reviewer_adds_and_removes_a_finding(page, window, settle):
    click(page.add)
    settle()
    QTest.keyClicks(window.focusWidget(), "No documentation")
    choose(page.cards["reviewer:1"].fields["severity"], "note")
    settle()
    assert list(page.cards)[-1] == "reviewer:1" and page.cards["reviewer:1"].finding.title == "No documentation"
    click(page.cards["reviewer:1"].remove)
    settle()
    assert "reviewer:1" not in page.cards and not window.session.settings.report.own_findings
    command(window, "undo")
    settle()
    assert page.cards["reviewer:1"].fields["title"].edit.text() == "No documentation"


def test_limits_are_checked_and_shared_as_a_policy(page, window, settle, tmp_path, monkeypatch):
    panel, path = page.limits, tmp_path / "policy.json"
    assert set(panel.fields) == set(vars(Limits()))
    enter(panel.fields["calibration_amber"], "3")
    assert panel.fields["calibration_amber"].error.isVisible() and window.session.settings.limits == Limits()
    enter(panel.fields["calibration_red"], "4")
    enter(panel.fields["calibration_amber"], "3")
    monkeypatch.setattr(files, "ask_save", lambda *_: path)
    monkeypatch.setattr(files, "ask_open", lambda *_: [str(path)])
    click(panel.save)
    settle()
    assert KEY not in page.cards and json.loads(path.read_bytes())["limits"]["calibration_amber"] == 3
    click(panel.reset)
    settle()
    assert KEY in page.cards
    click(panel.load)
    settle()
    assert window.session.settings.limits == Limits(calibration_amber=3, calibration_red=4)
    path.write_text("{}")
    click(panel.load)
    settle()
    assert window.toast.notice.error and window.session.settings.limits.calibration_red == 4
