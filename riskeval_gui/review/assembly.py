"""Puts the sections together as the document that a committee signs."""

from collections.abc import Sequence
from dataclasses import replace

from riskeval_gui.document.blocks import Paragraph, Table
from riskeval_gui.document.structure import Document, Section
from riskeval_gui.i18n import Text, Words, tr
from riskeval_gui.review import findings, framing, summary
from riskeval_gui.review.contents import SECTIONS, printed
from riskeval_gui.settings import Settings
from riskeval_gui.study.scope import Scope


def document(scope: Scope, settings: Settings, analyses: Sequence[Section], date: str) -> Document:
    report, raised = settings.report, findings.gather(analyses, settings, has_outcomes=scope.study.has_outcomes)
    sections = [
        *summary.sections(scope, report, analyses, raised),
        framing.scope_section(scope, report),
        *analyses,
        findings.section(raised),
        framing.not_run(analyses),
        framing.sign_off(report),
    ]
    if settings.baseline:
        moved = findings.since_last_review(raised)
        sections = [replace(one, blocks=[*one.blocks, *moved]) if one.id == "changes" else one for one in sections]
    commentary, chosen = dict(report.commentary), dict.fromkeys(printed(report))
    by_id = {one.id: _commented(one, commentary.get(one.id, "")) for one in sections if has_content(one)}
    if "decision" not in chosen and "decision" not in commentary:
        by_id.pop("decision", None)  # it only repeats the other sections
    source = ", ".join(file.name for file in scope.study.portfolio.files)
    facts: list[tuple[Text, Words]] = [
        (tr("Model"), report.model or scope.score.name),
        (tr("Version"), report.version),
        (tr("Model owner"), report.owner),
        (tr("Reviewer"), report.reviewer),
        (tr("Organisation"), report.organisation),
        (tr("Data"), source),
        (tr("Date"), date),
    ]
    version = f"v{report.version}" if report.version[:1].isdigit() else report.version
    return Document(
        " ".join(part for part in (report.model or scope.score.name, version) if part),
        report,
        date,
        source,
        [(label, value) for label, value in facts if value],
        [by_id[name] for name in chosen if name in by_id],
        [by_id[name] for name in SECTIONS if name in by_id],
        [section for section in sections if section.id not in ("summary", "decision")],
        raised,
    )


def has_content(section: Section) -> bool:
    return any(not (isinstance(block, Table) and block.appendix) for block in section.blocks)


def _commented(section: Section, commentary: str) -> Section:
    """The reviewer's words follow the section's opening sentence."""
    if not commentary.strip():
        return section
    return replace(section, blocks=[*section.blocks[:1], Paragraph(commentary, "commentary"), *section.blocks[1:]])
