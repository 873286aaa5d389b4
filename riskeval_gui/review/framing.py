"""The sections around the figures: what was reviewed, what was not tested, and who signs."""

from collections.abc import Sequence

from riskeval_gui.analyses.parts import rows
from riskeval_gui.document.blocks import Block, Column, Form, Heading, Paragraph, Table
from riskeval_gui.document.structure import Section
from riskeval_gui.i18n import Text, Words, listed, sentences, tr
from riskeval_gui.settings.report import Opinion, Report
from riskeval_gui.study.scope import Scope

OPINIONS: dict[Opinion, Text] = {
    "adequate": tr("Adequate"),
    "minor": tr("Minor deficiencies"),
    "major": tr("Major deficiencies"),
    "severe": tr("Severe deficiencies"),
}
QUESTIONS = {
    "bad_definition": tr("What counts as bad?"),
    "window_complete": tr("Is the outcome window complete?"),
    "approved_only": tr("Does the file hold only approved applicants?"),
    "reject_inference": tr("Was reject inference done?"),
}


def scope_section(scope: Scope, report: Report) -> Section:
    portfolio, (champion, *others) = scope.study.portfolio, scope.study.scores
    lead = sentences(
        tr("This review tests the score {score!b} against what happened to the customers.", score=champion.name),
        tr("It is compared with {scores}.", scores=listed(score.name for score in others)) if others else None,
    )

    def values(held: Sequence[str]) -> Words:
        return tr("{column!b} is {values}", column=portfolio.roles.outcome, values=listed(held)) if held else ""

    definitions: list[tuple[Text, Words]] = [
        (tr("Purpose"), report.purpose),
        (tr("Bad"), portfolio.definition),
        (tr("Good"), values(portfolio.good_values)),
        (tr("Indeterminate"), values(portfolio.roles.indeterminate)),
    ]

    def answer(given: str | bool | None) -> Words:
        if isinstance(given, bool):
            return tr("Yes") if given else tr("No")
        return given or tr("Unanswered")

    facts: list[rows.Cells] = [{"name": name, "value": value} for name, value in definitions if value]
    answers: list[rows.Cells] = [
        {"name": question, "value": answer(getattr(report.answers, name))} for name, question in QUESTIONS.items()
    ]
    blocks: list[Block] = [
        Paragraph(lead),
        Table("definitions", tr("Definitions"), [Column("name", ""), Column("value", "")], facts, header=False),
        Table(
            "answers",
            tr("What the committee will ask"),
            [Column("name", tr("Question")), Column("value", tr("Answer"))],
            answers,
        ),
    ]
    return Section("scope", tr("Scope and definitions"), blocks)


def not_run(analyses: Sequence[Section]) -> Section:
    lines: list[rows.Cells] = [
        {"test": one.test, "reason": one.reason} for section in analyses for one in section.not_run
    ]
    blocks: list[Block] = [Paragraph(tr("Every test was run."))]
    if lines:
        columns = [Column("test", tr("Test")), Column("reason", tr("Reason"))]
        lead = Paragraph(tr("This review says nothing about the following."))
        blocks = [lead, Table("tests_not_run", tr("Tests not run"), columns, lines)]
    return Section("not_run", tr("Tests not run"), blocks)


def opinion(report: Report) -> list[Block]:
    """The software never ticks a box."""
    choices = [(words, name == report.opinion) for name, words in OPINIONS.items()]
    return [Heading(tr("Reviewer's opinion")), Form(choices, report.opinion_text)]


def signatures(report: Report) -> Form:
    return Form(
        signatures=[(tr("Reviewer"), report.reviewer), (tr("Model owner"), report.owner), (tr("Approved by"), "")]
    )


def sign_off(report: Report) -> Section:
    lead = tr("The reviewer has not yet given an overall opinion.")
    if report.opinion:
        lead = tr("The reviewer's overall opinion: {opinion!b}.", opinion=OPINIONS[report.opinion])
    return Section("sign_off", tr("Sign-off"), [Paragraph(lead), signatures(report)])
