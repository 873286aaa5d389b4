"""The options for what the reviewer adds to the figures, and for the limits of findings."""

import argparse
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, get_args

from riskeval_gui.cli.parser import given, number, pair
from riskeval_gui.errors import UserError
from riskeval_gui.i18n import listed, tr
from riskeval_gui.project import codec
from riskeval_gui.project.logo import read_logo
from riskeval_gui.project.policy import read_policy
from riskeval_gui.review.contents import SECTIONS
from riskeval_gui.review.findings import due_date, fresh_key
from riskeval_gui.review.pipeline import Pipeline
from riskeval_gui.settings import Settings
from riskeval_gui.settings.report import Opinion, Preset, Severity
from riskeval_gui.settings.validation import Limits

_DETAILS = {
    "model": "the model's name (default: the champion's column)",
    "owner": "the model's owner",
    "reviewer": "who signs the review",
    "purpose": "what the model is used for",
    "organisation": "for the cover",
    "confidentiality": "a mark on every page, such as Confidential",
}
_YES_OR_NO = {
    "window_complete": "whether every customer has had the whole outcome window",
    "approved_only": "whether the file holds only approved applicants",
    "reject_inference": "whether reject inference was done",
}
_RESPONSES = {
    "comment": ("--comment", "FINDING=TEXT", "comment on a finding, named by its id or as id:column"),
    "accepted_because": ("--accept", "FINDING=REASON", "accept a finding, so that --fail-on passes it"),
    "owner": ("--assign", "FINDING=NAME", "give a finding an owner"),
    "due": ("--due", "FINDING=DATE", "give a finding a due date, as 2025-03-31"),
}
_LIMITS = [field.name for field in fields(Limits)]


def add(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument_group("the report").add_argument
    for name, about in _DETAILS.items():
        option(f"--{name}", metavar="TEXT", help=about)
    option("--model-version", dest="version", metavar="TEXT", help="the model's version")
    option("--logo", metavar="PATH", help="a PNG or JPEG, or '' for none")
    option("--status", choices=("draft", "final"), help="default: draft")
    option("--paper", type=str.capitalize, choices=("A4", "Letter"), help="default: A4")
    option("--preset", choices=get_args(Preset), help="the audience (default: technical)")
    option("--sections", type=_sections, metavar="A,B,C", help=f"in print order, from {', '.join(SECTIONS)}")
    option("--commentary", type=_commentary, action="append", metavar="SECTION=TEXT", help="your words in a section")
    option("--bad-definition", metavar="TEXT", help="what counts as bad, in words")
    for name, about in _YES_OR_NO.items():
        option(f"--{name.replace('_', '-')}", choices=("yes", "no"), help=about)
    option("--opinion", choices=get_args(Opinion), help="the reviewer's overall opinion")
    option("--opinion-text", metavar="TEXT", help="its reasons or conditions")

    option = parser.add_argument_group("findings").add_argument
    option("--policy", metavar="PATH", help="a house policy file with the limits")
    option("--limit", type=_limit, action="append", metavar="NAME=VALUE", help=f"one of {', '.join(_LIMITS)}")
    option("--finding", type=_own, action="append", metavar="SEVERITY=TITLE", help="your own: note, amber or red")
    for field, (flag, form, about) in _RESPONSES.items():
        option(flag, dest=f"finding_{field}", type=_worded, action="append", metavar=form, help=about)


def apply(options: argparse.Namespace, settings: Settings) -> Settings:
    stated: dict[str, Any] = given(options, *_DETAILS, "version", "paper", "preset", "opinion", "opinion_text")
    if options.preset or options.sections:
        stated["sections"] = options.sections
    if options.status:
        stated["final"] = options.status == "final"
    if options.logo is not None:
        stated["logo"] = read_logo(Path(options.logo)) if options.logo else b""
    answers: dict[str, Any] = {name: said == "yes" for name, said in given(options, *_YES_OR_NO).items()}
    answers |= given(options, "bad_definition")
    report = replace(settings.report, answers=replace(settings.report.answers, **answers), **stated)
    for section, words in options.commentary or ():
        report = report.commented(section, words)
    for severity, title in options.finding or ():
        known = (own.key for own in report.own_findings if own.title == title)
        report = report.with_own(
            next(known, fresh_key(replace(settings, report=report))), title=title, severity=severity
        )
    return replace(settings, report=report, limits=_limits(options, settings.limits))


def _limits(options: argparse.Namespace, limits: Limits) -> Limits:
    limits = read_policy(Path(options.policy)) if options.policy else limits
    return codec.decode(Limits, codec.encode(limits) | dict(options.limit), "limits") if options.limit else limits


def respond(options: argparse.Namespace, settings: Settings, pipeline: Pipeline) -> Settings:
    """Responses are applied after the review has run, since they name its findings."""
    asked = [(field, *said) for field in _RESPONSES for said in getattr(options, f"finding_{field}") or ()]
    report, raised = settings.report, pipeline.document(settings).findings if asked else ()
    for field, name, words in asked:
        named = [finding for finding in raised if name in (finding.key, finding.id)]
        if not named:
            names = listed([finding.key.removesuffix(":") for finding in raised] or ["–"])
            raise UserError(tr("There is no finding {name!b}. Those raised are: {names}.", name=name, names=names))
        for finding in named:
            said = {field: due_date(words) if field == "due" else words}
            said |= {"accepted_at": finding.severity} if field == "accepted_because" else {}
            report = report.responded(finding.key, **said)
    return replace(settings, report=report)


def _worded(typed: str) -> tuple[str, str]:
    """NAME=TEXT, where the text may hold an equals sign."""
    name, equals, words = typed.partition("=")
    if not equals or not name.strip():
        raise argparse.ArgumentTypeError(f"{typed!r} is not of the form NAME=TEXT")
    return name.strip(), words.strip()


def _one_of(typed: str, names: Any) -> str:
    name = typed.strip().lower().replace("-", "_")
    if name not in names:
        raise argparse.ArgumentTypeError(f"{typed!r} is not one of {', '.join(names)}")
    return name


def _sections(typed: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_one_of(name, SECTIONS) for name in typed.split(",")))


def _commentary(typed: str) -> tuple[str, str]:
    name, words = _worded(typed)
    return _one_of(name, SECTIONS), words


def _own(typed: str) -> tuple[str, str]:
    severity, title = _worded(typed)
    return _one_of(severity, get_args(Severity)), title


def _limit(typed: str) -> tuple[str, float | None]:
    name, value = pair(typed)
    return _one_of(name, _LIMITS), None if value.lower() == "none" else number()(value)
