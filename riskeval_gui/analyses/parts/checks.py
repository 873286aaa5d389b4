"""Turning tests into findings: a finding needs size and significance, and one cause gives one finding."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from riskeval_gui.document.blocks import Badge, Finding, Status
from riskeval_gui.document.structure import Verdict
from riskeval_gui.i18n import Text, Words, compose, listed, sentences, tr
from riskeval_gui.settings.report import Severity
from riskeval_gui.settings.validation import Limits

WEIGHT: dict[Severity, int] = {"note": 0, "amber": 1, "red": 2}


@dataclass(frozen=True)
class Case:
    """One test: of a sample, a month, a band, a segment or a feature."""

    size: float
    """Larger is worse. NaN, for a test that could not be run, raises nothing."""
    p: float
    where: Words
    seen: Text
    challenger: bool = False
    """Among cases that are equally severe, the champion's lead."""


@dataclass(frozen=True)
class Alarm:
    severity: Severity
    seen: Text

    def finding(self, name: str, title: Text, why: Text, check: Text, subject: str = "") -> Finding:
        return Finding(name, self.severity, title, self.seen, why, check, subject=subject)


def alarm(
    cases: Sequence[Case], amber: float, red: float, limits: Limits, *, tests: float = 0, doubts: bool = False
) -> Alarm | None:
    """The worst of the cases that are over a limit and significant after Bonferroni's correction.

    With `doubts`, a case that is over the limit but could be chance gives a note.
    """
    large = sorted((case for case in cases if case.size > amber), key=lambda c: (c.size <= red, c.challenger, -c.size))
    sure = [case for case in large if case.p < limits.significance / (tests or len(cases))]
    if sure:
        worst, *others = sure
        places = dict.fromkeys(case.where for case in others if case.where != worst.where)
        also = tr("The same is seen in: {places}.", places=listed(places, 6))
        return Alarm("red" if worst.size > red else "amber", sentences(worst.seen, also if places else None))
    if large and doubts:
        return Alarm("note", sentences(large[0].seen, tr("This could still be chance.")))
    return None


def present(findings: Iterable[Finding | None]) -> list[Finding]:
    return [finding for finding in findings if finding]


def verdict(findings: Sequence[Finding], evidence: Text, *, thin: bool = False) -> Verdict:
    """The worst finding if there is one, and else the evidence that all is well."""
    if worst := max(findings, key=lambda finding: WEIGHT[finding.severity], default=None):
        return Verdict(worst.badge, compose("{title}", title=worst.title))
    return Verdict(Badge(Status.GREY if thin else Status.PASS), evidence)


def light(size: float, amber: float, red: float, *, sure: bool = True) -> Badge:
    """The light for a table row, by the same limits as the finding."""
    if not size > amber:
        return Badge(Status.PASS)
    if not sure:
        return Badge(Status.NOTE, tr("Could be chance"))
    return Badge(Status.RED if size > red else Status.AMBER)
