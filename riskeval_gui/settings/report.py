"""What the reviewer adds to the figures: details, answers, commentary and decisions on findings."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from riskeval_gui.formats import Language

Preset = Literal["executive", "business", "technical"]
Severity = Literal["note", "amber", "red"]
Opinion = Literal["adequate", "minor", "major", "severe"]
OWN = "reviewer"
"""The id of a finding that the reviewer added. Its subject is the `OwnFinding`'s key."""


@dataclass(frozen=True)
class Answers:
    """The questions that every committee asks. Empty or `None` prints as unanswered."""

    bad_definition: str = ""
    window_complete: bool | None = None
    approved_only: bool | None = None
    reject_inference: bool | None = None


@dataclass(frozen=True)
class Response:
    """What the reviewer says about one finding."""

    key: str
    """The finding's `key`."""
    comment: str = ""
    accepted_because: str = ""
    """A finding is accepted once it has a reason."""
    owner: str = ""
    due: str = ""
    accepted_at: Severity = "red"
    """How severe it was when it was accepted. If it grows worse, it is open again."""


@dataclass(frozen=True)
class OwnFinding:
    key: str
    title: str
    text: str = ""
    severity: Severity = "amber"


@dataclass(frozen=True)
class Report:
    language: Language = "en"
    paper: Literal["A4", "Letter"] = "A4"
    model: str = ""
    version: str = ""
    owner: str = ""
    reviewer: str = ""
    purpose: str = ""
    organisation: str = ""
    logo: bytes = b""
    """A PNG or JPEG."""
    confidentiality: str = ""
    final: bool = False
    preset: Preset = "technical"
    sections: tuple[str, ...] | None = None
    """Section ids in print order; `None` takes the preset's."""
    commentary: tuple[tuple[str, str], ...] = ()
    """Pairs of a section id and the reviewer's words."""
    answers: Answers = Answers()
    opinion: Opinion | None = None
    opinion_text: str = ""
    responses: tuple[Response, ...] = ()
    own_findings: tuple[OwnFinding, ...] = ()

    def response(self, key: str) -> Response:
        return next((said for said in self.responses if said.key == key), Response(key))

    def responded(self, key: str, **fields: Any) -> "Report":
        """A response that says nothing is not kept."""
        said, others = replace(self.response(key), **fields), (one for one in self.responses if one.key != key)
        kept = [said] if said.comment or said.accepted_because or said.owner or said.due else []
        return replace(self, responses=tuple(sorted([*others, *kept], key=lambda one: one.key)))

    def commented(self, section: str, words: str) -> "Report":
        commentary = dict(self.commentary) | {section: words}
        return replace(self, commentary=tuple(pair for pair in commentary.items() if pair[1]))

    def own(self, key: str) -> OwnFinding:
        return next((own for own in self.own_findings if own.key == key), OwnFinding(key, ""))

    def with_own(self, key: str, **fields: Any) -> "Report":
        """Edits one of the reviewer's findings, or adds it."""
        findings = {own.key: own for own in self.own_findings} | {key: replace(self.own(key), **fields)}
        return replace(self, own_findings=tuple(findings.values()))

    def without_own(self, key: str) -> "Report":
        return replace(
            self,
            own_findings=tuple(own for own in self.own_findings if own.key != key),
            responses=tuple(said for said in self.responses if said.key != f"{OWN}:{key}"),
        )
