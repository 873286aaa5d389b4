"""Sections, and the document that they make up."""

from collections.abc import Sequence
from dataclasses import dataclass

from riskeval_gui.document.blocks import Badge, Block, Finding
from riskeval_gui.document.live import Card, WhatIf
from riskeval_gui.i18n import Text, Words
from riskeval_gui.settings.report import Report


@dataclass(frozen=True)
class Verdict:
    """A section's line in the summary."""

    badge: Badge
    evidence: Text


@dataclass(frozen=True)
class NotRun:
    test: Text
    reason: Text
    setting: str = ""
    """The field that would let it run, such as `date`. The window offers a button to it."""


@dataclass(frozen=True)
class Section:
    id: str
    title: Text
    blocks: Sequence[Block] = ()
    """Empty if nothing could be run."""
    findings: Sequence[Finding] = ()
    verdict: Verdict | None = None
    not_run: Sequence[NotRun] = ()
    what_if: WhatIf | None = None
    card: Card | None = None


@dataclass(frozen=True)
class Document:
    title: Words
    report: Report
    """Language, paper, logo and marks. The executive preset has no cover or contents."""
    date: str
    source: str
    """The names of the input files."""
    cover: Sequence[tuple[Text, Words]]
    """Labelled facts for the cover."""
    sections: Sequence[Section]
    """What is printed, in order. The summary has a page to itself."""
    unabridged: Sequence[Section]
    """What the workbook holds: every section with content, in the usual order, whatever the audience."""
    analyses: Sequence[Section]
    """Every section, printed or not, for the JSON and the calculating sheets."""
    findings: Sequence[Finding]
