"""The analyses' findings, with the reviewer's own, those carried over, and what the reviewer says of each."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import count

from riskeval_gui.analyses.parts.checks import WEIGHT
from riskeval_gui.analyses.parts.metrics import STATUS
from riskeval_gui.document.blocks import Block, Column, Finding, Link, Paragraph, Row, Table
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
    """With the year last it must have only one reading, since 03/04 is another day in another country."""
    text, readings = typed.strip(), set()
    if found := re.fullmatch(r"(\d{4})\D(\d\d?)\D(\d\d?)日?|(\d{4})(\d\d)(\d\d)", text):
        orders = [list(filter(None, found.groups()))]
    elif found := re.fullmatch(r"(\d\d?)\D(\d\d?)\D(\d{4})", text):
        orders = [[found[3], found[2], found[1]], [found[3], found[1], found[2]]]
    else:
        orders = []
    for order in orders:
        with suppress(ValueError):
            readings.add(date(*map(int, order)).isoformat())
    if text and len(readings) != 1:
        raise UserError(tr("Type a date as year, month and day, such as 2025-03-31."))
    return readings.pop() if text else ""


def to_decide(findings: Sequence[Finding]) -> Text:
    """A finding with an owner has been decided on, although it stays open until it is accepted."""
    open_ones = [finding for finding in findings if finding.needs_decision]
    assigned = sum(bool(finding.owner) for finding in open_ones)
    undecided = len(open_ones) - assigned
    return sentences(
        trn("{n!b:count} finding needs a decision.", "{n!b:count} findings need a decision.", undecided)
        if undecided
        else tr("No finding needs a decision."),
        trn("{n!b:count} is open and has an owner.", "{n!b:count} are open and have an owner.", assigned)
        if assigned
        else None,
    )


def since_last_review(findings: Sequence[Finding]) -> list[Block]:
    """Which findings are new, still open or gone. Notes and earlier acceptances are not carried, nor listed."""
    lines: list[Row] = []
    for finding in findings:
        if not finding.since:
            change = tr("New") if finding.needs_decision else None
        elif finding.accepted_because:
            change = tr("Accepted")
        else:
            gone = finding.severity == "note" and not finding.evidence and finding.id != OWN
            change = tr("Not raised again") if gone else tr("Open since {date}", date=finding.since)
        if change:
            lines.append({"key": finding.key, "status": finding.badge, "title": finding.title, "change": change})
    if not lines:
        return [Paragraph(tr("No finding is new, and none was left open."))]
    columns = [STATUS, Column("title", tr("Finding")), Column("change", tr("Change"))]
    return [Table("finding_changes", tr("Findings, then and now"), columns, lines)]


def section(findings: Sequence[Finding]) -> Section:
    accepted = sum(bool(finding.accepted_because) for finding in findings)
    notes = sum(finding.severity == "note" and not finding.accepted_because for finding in findings)
    lead = sentences(
        to_decide(findings) if findings else tr("The tests that were run raised no finding."),
        trn("{n:count} has been accepted.", "{n:count} have been accepted.", accepted) if accepted else None,
        trn("There is {n:count} note.", "There are {n:count} notes.", notes) if notes else None,
    )
    return Section("findings", tr("Findings"), [Paragraph(lead), *findings])
