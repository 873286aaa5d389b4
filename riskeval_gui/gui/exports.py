"""The PDF, the workbook and the JSON of what is on screen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal

from PySide6.QtWidgets import QWidget

from riskeval_gui.errors import Progress
from riskeval_gui.gui import files
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.words import LANGUAGE_NAMES
from riskeval_gui.i18n import Text, Words, say, tr
from riskeval_gui.settings.report import Preset

Kind = Literal["pdf", "xlsx", "json"]
KINDS = {"pdf": tr("PDF report"), "xlsx": tr("Excel scorecard"), "json": tr("JSON figures")}
AUDIENCES: dict[Preset, Text] = {
    "executive": tr("Executive: two pages for a manager…"),
    "business": tr("Business: gains, strategy and scenarios…"),
    "technical": tr("Technical: everything, for a validator…"),
}
_REVIEW_SHARE = 0.6


def can_export(session: Session) -> bool:
    return bool(session.state and session.state.study)


def ask_and_export(session: Session, parent: QWidget, kind: Kind, audience: Preset | None = None) -> None:
    report = session.settings.report
    subject = report.model or Path(session.settings.source.files[0].replace(":", " ")).stem
    name = say(tr("{model} review", model=subject), report.language)
    if path := files.ask_save(parent, name, KINDS[kind], kind):
        export(session, kind, path, audience)


def export(session: Session, kind: Kind, path: Path, audience: Preset | None = None) -> None:
    """Of the settings as they are now, whatever is edited while it runs. An audience holds for this file only."""
    if not session.work:
        return
    session.release()
    pipeline, settings = session.work.pipeline.fork(), session.settings
    if audience:
        settings = replace(settings, report=replace(settings.report, preset=audience, sections=None))

    def make(progress: Progress) -> bytes:
        document = pipeline.document(settings, lambda share, doing: progress(share * _REVIEW_SHARE, doing))

        def drawing(share: float, doing: Text) -> None:
            progress(_REVIEW_SHARE + share * (1 - _REVIEW_SHARE), doing)

        if kind == "pdf":
            from riskeval_gui.export import pdf

            return pdf.render(document, drawing)
        if kind == "xlsx":
            from riskeval_gui.export import xlsx

            return xlsx.render(document, drawing)
        from riskeval_gui.export import json

        return json.render(document)

    files.save_file(session, path, make)


def language_entries(session: Session) -> list[tuple[Words, bool | None, Callable[[], object]]]:
    chosen = session.settings.report.language
    return [
        (name, code == chosen, partial(session.change, "report.language", code, tr("Report language")))
        for code, name in LANGUAGE_NAMES.items()
        if session.work
    ]
