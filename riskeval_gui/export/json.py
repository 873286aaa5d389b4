"""Every table and finding of a review, at full precision, for scripts."""

import json
import math
from collections.abc import Iterator
from numbers import Integral

from riskeval_gui import __version__
from riskeval_gui.document.blocks import Badge, Cell, Finding, Link, Row, Table
from riskeval_gui.document.structure import Document
from riskeval_gui.formats import Language
from riskeval_gui.i18n import Text, say, sentences

FORMAT = 1


def render(document: Document) -> bytes:
    language = document.report.language
    tables: dict[str, list[dict[str, object]]] = {}
    for table in _tables(document):
        tables.setdefault(table.id, []).extend(_record(row, language) for row in table.rows)
    review = {
        "format": FORMAT,
        "version": __version__,
        "date": document.date,
        "source": document.source,
        "tables": tables,
        "findings": [_finding(finding, language) for finding in document.findings],
        "not_run": [
            {"section": section.id, "test": say(skipped.test, language), "reason": say(skipped.reason, language)}
            for section in document.analyses
            for skipped in section.not_run
        ],
    }
    # A file name that is not valid Unicode must not cost the whole export.
    return (json.dumps(review, ensure_ascii=False, allow_nan=False) + "\n").encode(errors="replace")


def _tables(document: Document) -> Iterator[Table]:
    return (block for section in document.analyses for block in section.blocks if isinstance(block, Table))


def _record(row: Row, language: Language) -> dict[str, object]:
    return {key: _value(cell, language) for key, cell in row.items() if not key.startswith("_")}


def _value(cell: Cell, language: Language) -> object:
    match cell:
        case None | str() | bool():
            return cell
        case Text():
            return say(cell, language)
        case Badge():
            return cell.status.value
        case Link():
            return cell.section
    if not math.isfinite(cell):
        return None
    return int(cell) if isinstance(cell, Integral) else float(cell)


def _finding(finding: Finding, language: Language) -> dict[str, object]:
    return {
        "id": finding.id,
        "severity": finding.severity,
        "subject": finding.subject or None,
        "title": say(finding.title, language),
        "text": say(sentences(finding.seen, finding.why, finding.check), language) or say(finding.title, language),
        "section": finding.evidence.section if finding.evidence else None,
        "comment": finding.comment or None,
        "accepted_because": finding.accepted_because or None,
        "owner": finding.owner or None,
        "due": finding.due or None,
        "since": finding.since or None,
    }
