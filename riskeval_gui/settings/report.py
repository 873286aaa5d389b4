"""What the reviewer adds to the figures: details, answers, commentary and decisions on findings."""

from dataclasses import dataclass
from typing import Literal

from riskeval_gui.formats import Language

Preset = Literal["executive", "business", "technical"]
Severity = Literal["note", "amber", "red"]
Opinion = Literal["adequate", "minor", "major", "severe"]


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
