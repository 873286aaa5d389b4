"""The analyses' findings, with the reviewer's own, those carried over, and what the reviewer says of each."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import count

from riskeval_gui.analyses.parts.checks import WEIGHT
from riskeval_gui.document.blocks import Finding, Link, Paragraph
from riskeval_gui.document.structure import Section
from riskeval_gui.errors import UserError
from riskeval_gui.formats import Language
from riskeval_gui.i18n import Text, sentences, tr, trn
from riskeval_gui.settings import Settings
from riskeval_gui.settings.baseline import CarriedFinding
from riskeval_gui.settings.report import OWN, Response

_GUESSES = ("backwards_score", "suspected_special")
"""Doubts about a guess. The next review states that guess, so that its silence would prove nothing."""


def gather(analyses: Sequence[Section], settings: Settings, *, has_outcomes: bool = True) -> list[Finding]:
    """Most severe first."""
    report, baseline = settings.report, settings.baseline
    raised = [
        replace(one, evidence=Link(section.id, section.title)) for section in analyses for one in section.findings
    ]
    raised += [
        Finding(OWN, own.severity, own.title or tr("Untitled finding"), own.text, subject=own.key)
        for own in report.own_findings
    ]
    found = {finding.key: finding for finding in raised}
    for carried in baseline.findings if baseline else ():
        if carried.key in found or carried.id != OWN:
            finding = found.get(carried.key) or _not_raised(carried, has_outcomes)
            found[carried.key] = replace(finding, since=carried.since)
    answered = (_answered(finding, report.response(key)) for key, finding in found.items())
    return sorted(answered, key=lambda finding: -WEIGHT[finding.severity])


class _Stored(Text):
    """Words that were kept in every language, as the arguments. The window and the report each read their own."""

    def runs(self, language: Language) -> Iterator[tuple[str, bool]]:
        yield str(dict(self.arguments).get(language, self.template)), False


def _not_raised(carried: CarriedFinding, has_outcomes: bool) -> Finding:
    severity, seen = carried.severity, tr("It was open at the last review, and the new data cannot settle it.")
    title: Text = _Stored(carried.id, carried.title)
    retested = has_outcomes or carried.id == "population_shift"
    if retested and not (carried.id in _GUESSES and severity == "amber"):
        severity, seen = "note", tr("It was open at the last review, and is not raised on the new data.")
        title = tr("No longer seen: {title}", title=title)
    check = tr("Accept it, with a reason, to close it.")
    return Finding(carried.id, severity, title, seen, check=check, subject=carried.key.partition(":")[2])


def holds(said: Response, finding: Finding) -> bool:
    """Whether an acceptance still covers the finding."""
    return WEIGHT[finding.severity] <= WEIGHT[said.accepted_at]


def _answered(finding: Finding, said: Response) -> Finding:
    finding = replace(finding, comment=said.comment.strip(), owner=said.owner, due=said.due)
    if not (reason := said.accepted_because.strip()):
        return finding
    if holds(said, finding):
        return replace(finding, accepted_because=reason)
    lapsed = tr("It has grown worse since it was accepted (“{reason}”), so it is open again.", reason=reason)
    return replace(finding, seen=sentences(finding.seen, lapsed))


def fresh_key(settings: Settings) -> str:
    """For a new finding of the reviewer's. It must not pass for one that is carried over."""
    carried = settings.baseline.findings if settings.baseline else ()
    taken = {f"{OWN}:{own.key}" for own in settings.report.own_findings} | {finding.key for finding in carried}
    return next(str(number) for number in count(1) if f"{OWN}:{number}" not in taken)


def due_date(typed: str) -> str:
    """Year first, since 03/04 is another day in another country. Blank stays blank."""
    digits = re.fullmatch(r"(\d{4})\D(\d\d?)\D(\d\d?)日?|(\d{4})(\d\d)(\d\d)", typed.strip())
    with suppress(ValueError):
        if digits:
            return date(*map(int, filter(None, digits.groups()))).isoformat()
    if typed.strip():
        raise UserError(tr("Type a date as year, month and day, such as 2025-03-31."))
    return ""


def to_decide(findings: Sequence[Finding]) -> Text:
    if open_ones := sum(finding.needs_decision for finding in findings):
        return trn("{n!b:count} finding needs a decision.", "{n!b:count} findings need a decision.", open_ones)
    return tr("No finding needs a decision.")


def section(findings: Sequence[Finding]) -> Section:
    accepted = sum(bool(finding.accepted_because) for finding in findings)
    notes = sum(finding.severity == "note" and not finding.accepted_because for finding in findings)
    lead = sentences(
        to_decide(findings) if findings else tr("The tests that were run raised no finding."),
        trn("{n:count} has been accepted.", "{n:count} have been accepted.", accepted) if accepted else None,
        trn("There is {n:count} note.", "There are {n:count} notes.", notes) if notes else None,
    )
    return Section("findings", tr("Findings"), [Paragraph(lead), *findings])
