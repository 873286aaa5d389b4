"""Words that are translated only when drawn, so one review serves both languages.

A template names a number's format and may ask for bold: `tr("{bads!b:count} of {name} are bad", ...)`.
Arguments are never parsed, so users' text stays text.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import TypeAlias

from riskeval_gui import formats
from riskeval_gui.formats import Language

Argument: TypeAlias = "Text | str | float | None"

_CHINESE = re.compile("[\\u4e00-\\u9fff（）“”]")


@dataclass(frozen=True)
class Text:
    template: str
    arguments: tuple[tuple[str, Argument], ...] = ()
    translated: bool = True

    def runs(self, language: Language) -> Iterator[tuple[str, bool]]:
        """The pieces of the text in order, each with whether it is bold."""
        template = catalogue(language).get(self.template, self.template) if self.translated else self.template
        arguments, previous = dict(self.arguments), ""
        for literal, name, style, conversion in Formatter().parse(template):
            value, bold = arguments[name] if name else "", conversion == "b"
            if isinstance(value, Text):
                pieces = [(piece, bold or inner) for piece, inner in value.runs(language)]
            else:
                pieces = [(value if isinstance(value, str) else formats.write(value, style or "exact", language), bold)]
            pieces = [piece for piece in pieces if piece[0]]
            if language == "zh":
                literal = _close_up(previous[-1:], literal, pieces[0][0][0] if pieces else "")
            yield from [(literal, False), *pieces] if literal else pieces
            previous = pieces[-1][0] if pieces else ""

    def __str__(self) -> str:
        return say(self, "en")


Words: TypeAlias = Text | str


def _close_up(before: str, literal: str, after: str) -> str:
    """A Chinese template leaves a space round a name, which a name that is Chinese itself does not need."""
    if _CHINESE.match(before) and literal[:1] == " " and _CHINESE.match(literal[1:2]):
        literal = literal[1:]
    if _CHINESE.match(after) and literal[-1:] == " " and _CHINESE.match(literal[-2:-1]):
        literal = literal[:-1]
    return literal


def tr(template: str, /, **arguments: Argument) -> Text:
    return Text(template, tuple(arguments.items()))


def trn(one: str, many: str, n: float, /, **arguments: Argument) -> Text:
    """A text whose English depends on the number `{n}`."""
    return Text(one if n == 1 else many, (("n", n), *arguments.items()))


def compose(template: str, /, **arguments: Argument) -> Text:
    """A text with no words of its own, such as `"{low:ratio} – {high:ratio}"`."""
    return Text(template, tuple(arguments.items()), translated=False)


def join(parts: Iterable[Words], separator: Words) -> Text:
    named = tuple((f"p{i}", part) for i, part in enumerate(parts))
    template = "{separator}".join(f"{{{name}}}" for name, _ in named)
    return Text(template, (*named, ("separator", separator)), translated=False)


def listed(parts: Iterable[Words], most: int = 12) -> Text:
    """Names in a row, with the language's own comma."""
    names = list(parts)
    if len(names) > most:
        return tr("{names} and {more:count} more", names=listed(names[:most], most), more=len(names) - most)
    return join(names, tr(", "))


def sentences(*parts: "Words | None") -> Text:
    """Sentences in a row: English puts a space between them and Chinese does not."""
    return join([part for part in parts if part], tr(" "))


def say(words: Words, language: Language) -> str:
    return words if isinstance(words, str) else "".join(piece for piece, _ in words.runs(language))


@cache
def catalogue(language: Language) -> dict[str, str]:
    """Every gettext catalogue of the language, read as it is so that there is no compiled copy to go stale."""
    if language == "en":
        return {}
    import polib

    found: dict[str, str] = {}
    for path in (files("riskeval_resources") / "locale" / language).iterdir():
        for entry in polib.pofile(path.read_text(encoding="utf-8")) if path.name.endswith(".po") else ():
            if entry.msgid_plural:
                found[entry.msgid] = found[entry.msgid_plural] = entry.msgstr_plural[0]  # type: ignore[call-overload,unused-ignore]
            else:
                found[entry.msgid] = entry.msgstr
    return found
