"""The analyses' findings, with the reviewer's own, those carried over, and what the reviewer says of each."""

from collections.abc import Sequence
from dataclasses import replace

from riskeval_gui.analyses.parts.checks import WEIGHT
from riskeval_gui.document.blocks import Finding, Link, Paragraph
from riskeval_gui.document.structure import Section
from riskeval_gui.i18n import Text, sentences, tr, trn
from riskeval_gui.settings import Settings

OWN = "reviewer"
"""The id of a finding that the reviewer added. Its subject is the `OwnFinding`'s key."""


def gather(analyses: Sequence[Section], settings: Settings) -> list[Finding]:
    """Most severe first."""
    report, baseline = settings.report, settings.baseline
    raised = [
        replace(one, evidence=Link(section.id, section.title)) for section in analyses for one in section.findings
    ]
    raised += [Finding(OWN, own.severity, own.title, own.text, subject=own.key) for own in report.own_findings]
    found = {finding.key: finding for finding in raised}
    for carried in baseline.findings if baseline else ():
        gone = Finding(
            carried.id,
            "note",
            dict(carried.title)[report.language],
            tr("It was open at the last review, and is not raised on the new data."),
            check=tr("Accept it, with a reason, to close it."),
            subject=carried.key.partition(":")[2],
        )
        if carried.key in found or carried.id != OWN:
            found[carried.key] = replace(found.get(carried.key, gone), since=carried.since)
    for said in report.responses:
        if finding := found.get(said.key):
            found[said.key] = replace(
                finding, comment=said.comment, accepted_because=said.accepted_because, owner=said.owner, due=said.due
            )
    return sorted(found.values(), key=lambda finding: -WEIGHT[finding.severity])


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
