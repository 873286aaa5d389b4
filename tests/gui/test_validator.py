"""A validator's whole job, from a dropped file to next month's review."""

from riskeval_gui.gui import files
from riskeval_gui.gui.words import plain
from tests import portfolios
from tests.gui.driving import choose, click, command, drop, enter, tables
from tests.gui.test_end_to_end import confirm, pdf_pages
from tests.gui.test_report_page import field


def test_a_validator_compares_answers_signs_and_comes_back_next_month(window, settle, tmp_path, monkeypatch):
    def visit(name):
        window.session.go(name)
        settle()
        return window.workspace.page

    def printed():
        command(window, "pdf")
        settle()
        return " ".join(pdf_pages(tmp_path / "review.pdf"))

    monkeypatch.setattr(files, "ask_save", lambda parent, name, kind, ending: tmp_path / f"review.{ending}")
    june, july = tmp_path / "june.csv", tmp_path / "july.csv"
    portfolios.loans(20_000, fault="low").to_csv(june, index=False)
    drop(window, june)
    confirm(window, settle)
    visit("comparison")
    assert {plain(row["result"].label) for row in tables(window)["comparison"].model.table.rows} == {"worse"}

    card = visit("findings").cards["miscalibrated:pd"]
    click(card.accept)
    enter(card.fields["owner"], "Model development")
    page = visit("report")
    enter(field(page, "reviewer"), "Model validation")
    choose(field(page, "opinion"), "major")
    choose(field(page, "final"), True)
    text, cutoff = printed(), window.session.reading.cutoff
    assert all(
        words in text for words in ("points is worse than pd", "Model development", "opinion: Major deficiencies")
    )
    assert "Draft" not in text
    command(window, "save")
    settle()
    command(window, "close")

    drop(window, tmp_path / "review.riskeval")
    settle()
    june.unlink()
    portfolios.loans(8000, seed=2, fault="low").drop(columns="sample").to_csv(july, index=False)
    monkeypatch.setattr(files, "ask_open", lambda *_: [str(july)])
    command(window, "next_review")
    settle()
    carried, text = visit("findings").cards["miscalibrated:pd"].finding, printed()
    assert (window.session.reading.cutoff, carried.owner, bool(carried.since)) == (cutoff, "Model development", True)
    assert all(
        words in text for words in ("Since the last review", "june.csv", "Open since", "not yet given an overall")
    )
