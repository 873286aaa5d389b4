"""The kinds of block. Each new kind costs four renderers, so the set stays small."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Literal, TypeAlias

from riskeval_gui import formats
from riskeval_gui.document.chart import Chart
from riskeval_gui.formats import Language
from riskeval_gui.i18n import Text, Words, say, tr


class Status(Enum):
    """A light. It is always drawn with its shape and words, never by colour alone."""

    PASS = "pass"
    NOTE = "note"
    AMBER = "amber"
    RED = "red"
    GREY = "grey"


_STATUS_WORDS = {
    Status.PASS: tr("Pass"),
    Status.NOTE: tr("Note"),
    Status.AMBER: tr("Watch"),
    Status.RED: tr("Act"),
    Status.GREY: tr("Too few bads"),
}
STATUS_SHAPES = {Status.PASS: "●", Status.NOTE: "◆", Status.AMBER: "▲", Status.RED: "■", Status.GREY: "○"}


@dataclass(frozen=True)
class Badge:
    status: Status
    words: Text | None = None

    @property
    def label(self) -> Text:
        return self.words or _STATUS_WORDS[self.status]


@dataclass(frozen=True)
class Link:
    """Points at a section: a page number in the PDF, a link in the workbook and the window."""

    section: str
    title: Text


Cell: TypeAlias = float | str | Text | Badge | Link | None
Row: TypeAlias = Mapping[str, Cell]


@dataclass(frozen=True)
class Heading:
    text: Words


@dataclass(frozen=True)
class Paragraph:
    text: Words
    style: Literal["body", "note", "callout", "bullet", "commentary"] = "body"
    """A note is small print; a callout is boxed; commentary is the reviewer's own, with its line breaks."""


@dataclass(frozen=True)
class Figure:
    id: str
    label: Text
    value: float | None
    format: str
    detail: Words = ""
    badge: Badge | None = None
    help: Text | None = None


@dataclass(frozen=True)
class Figures:
    """A row of headline tiles."""

    tiles: Sequence[Figure]


@dataclass(frozen=True)
class Column:
    id: str
    title: Words
    format: str = "text"
    """A name in `formats.FORMATS`. A row may override it for all its numbers with the key `_format`."""
    help: Text | None = None
    interval: tuple[str, str] | None = None
    """The row keys of a low and a high bound. The column shows them in place of a value of its own."""
    bar: bool = False
    """Draw a data bar behind the value."""
    minor: bool = False
    """The PDF leaves it out when the table would not fit the page."""
    blank: Words = formats.UNDEFINED
    """What `None` reads as."""

    def write(self, row: Row, language: Language) -> str:
        """The cell as text, the same wherever it is drawn."""
        style = str(row.get("_format", self.format))
        if self.interval:
            bounds = [bound for key in self.interval if isinstance(bound := row.get(key), int | float)]
            bounds = [bound for bound in bounds if not math.isnan(bound)]
            written = [formats.write(bound, style, language) for bound in bounds]
            if len(written) < 2:
                return say(self.blank, language)
            # Next to a minus sign, a dash would read as another.
            return (
                say(tr("{low} to {high}", low=written[0], high=written[1]), language)
                if min(bounds) < 0
                else " – ".join(written)
            )
        match row.get(self.id):
            case None:
                return say(self.blank, language)
            case Badge() as badge:
                return say(badge.label, language)
            case Link() as link:
                return say(link.title, language)
            case Text() | str() as words:
                return say(words, language)
            case number:
                return formats.write(number, style, language)


@dataclass(frozen=True)
class Table:
    """Rows of raw values. An undefined number is `None` or NaN, and the row's `why` gives the reason.

    The JSON has every key of every row, except those that start with an underscore, and joins tables
    that share an id. `_tone` is `"muted"` for a thin row and `"strong"` for one to notice; `_cutoff`
    lets a click in the window move the cut-off there.
    """

    id: str
    title: Words
    columns: Sequence[Column]
    rows: Sequence[Row]
    total: Row | None = None
    """Drawn last and bold, and not in the JSON."""
    note: Words = ""
    appendix: bool = False
    """Only for the workbook and the JSON."""
    header: bool = True
    """Without a header it is a plain list of facts, with no number or caption either."""
    sheet: Words = ""
    """The name of the workbook sheet that it gets to itself, however short it is."""
    sheet_charts: Sequence[str] = ()
    """The ids of the section's charts that are drawn again on that sheet."""

    @property
    def reasons(self) -> list[Text]:
        """Why figures are missing, for the small print under the table."""
        return list(dict.fromkeys(why for row in self.rows if isinstance(why := row.get("why"), Text)))


@dataclass(frozen=True)
class Form:
    """A box that a person fills in, on screen or with a pen."""

    choices: Sequence[tuple[Text, bool]] = ()
    text: Words = ""
    signatures: Sequence[tuple[Text, str]] = ()
    """A role and a name each, with room for a signature and a date."""


@dataclass(frozen=True)
class Finding:
    id: str
    severity: Literal["note", "amber", "red"]
    title: Words
    seen: Words
    why: Words = ""
    check: Words = ""
    """What to check next."""
    evidence: Link | None = None
    subject: str = ""
    """The score or feature concerned. One id and subject give one finding."""
    comment: str = ""
    accepted_because: str = ""
    owner: str = ""
    due: str = ""
    since: str = ""
    """The date of the earlier review that it is carried over from."""

    @property
    def key(self) -> str:
        return f"{self.id}:{self.subject}"

    @property
    def badge(self) -> Badge:
        return Badge(Status(self.severity))

    @property
    def needs_decision(self) -> bool:
        return self.severity != "note" and not self.accepted_because

    @property
    def details(self) -> list[tuple[Text, Words]]:
        """The labelled lines that follow the title and what was seen."""
        lines: list[tuple[Text, Words]] = [
            (tr("Why it matters"), self.why),
            (tr("Check next"), self.check),
            (tr("Open since"), self.since),
            (tr("Comment"), self.comment),
            (tr("Accepted because"), self.accepted_because),
            (tr("Owner"), self.owner),
            (tr("Due"), self.due),
        ]
        return [(label, words) for label, words in lines if words]


Block: TypeAlias = Heading | Paragraph | Figures | Table | Chart | Form | Finding
