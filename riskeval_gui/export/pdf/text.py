"""Breaking text into lines, in English and in Chinese. Text is never parsed as markup."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from riskeval_gui.document.palette import LIGHT
from riskeval_gui.export.pdf.fonts import ADVANCES, ems, printable
from riskeval_gui.formats import Language
from riskeval_gui.i18n import Words

# A line may end after any Chinese character, but not after an opening mark nor before a closing one.
_HAN = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_OPENING = "（〔【《〈「『“‘(\\["
_CLOSING = "，。、；：？！）〕】》〉」』”’％…%,.;:?!)\\]"
_TERMS = "累计|平均|每万人|[好坏]?(?:样本|客户|占比)|[好坏]{2}比|提升度|准确率|阈值|成本|[上下]限"


def _unbreakable(chinese: str) -> re.Pattern[str]:
    return re.compile(f"[{_OPENING}]*(?:{chinese}|[^ \n{_HAN}]+)[{_CLOSING}]* *\n?| +\n?|\n")


_IN_PROSE = _unbreakable(f"[{_HAN}]")
IN_HEADERS = _unbreakable(f"{_TERMS}|(?:(?!{_TERMS})[\u4e00-\u9fff]){{1,4}}|[{_HAN}]")
"""A column's header breaks only around the field's terms, and keeps other words of up to four characters whole."""
_JOINTS = "_-/\\.,"


@dataclass(frozen=True)
class Style:
    size: float
    colour: str = LIGHT.ink
    bold: bool = False
    spacing: float = 1.45

    @property
    def leading(self) -> float:
        return self.size * self.spacing


class Run(NamedTuple):
    text: str
    bold: bool
    colour: str


class Line(NamedTuple):
    runs: tuple[Run, ...]
    width: float
    style: Style


def runs(words: Words, style: Style, language: Language) -> list[Run]:
    pieces = [(words, False)] if isinstance(words, str) else words.runs(language)
    return [Run(printable(text), bold or style.bold, style.colour) for text, bold in pieces]


def one_line(text: str, style: Style, most: float | None = None) -> Line:
    """The text on a single line. If it is too long it loses its middle, since names often differ at the end."""
    text = printable(text).replace("\n", " ")
    width = ems(text, style.bold) * style.size
    if most is not None and width > most:
        whole, kept = text, min(len(text), int(most / style.size * 4))
        while width > most and kept:
            kept -= 1
            text = f"{whole[: kept - kept // 3]}…{whole[len(whole) - kept // 3 :]}"
            width = ems(text, style.bold) * style.size
    return Line((Run(text, style.bold, style.colour),), width, style)


def longest_word(text: str, bold: bool) -> float:
    """Of a column's header, in ems."""
    return max((ems(word.rstrip(), bold) for word in IN_HEADERS.findall(text)), default=0)


def wrap(pieces: Iterable[Run], style: Style, width: float, words: re.Pattern[str] = _IN_PROSE) -> list[Line]:
    pieces = tuple(pieces)
    text = "".join(run.text for run in pieces)
    room = width / style.size + 1e-6
    whole = sum(ems(run.text, run.bold) for run in pieces)
    if whole <= room and "\n" not in text:
        return [Line(pieces, whole * style.size, style)]
    reach = [0.0, *accumulate(ADVANCES[run.bold][character] for run in pieces for character in run.text)]
    return [
        Line(_slice(pieces, start, end), (reach[end] - reach[start]) * style.size, style)
        for start, end in _breaks(text, reach, room, words)
    ]


def _breaks(text: str, reach: list[float], room: float, words: re.Pattern[str]) -> list[tuple[int, int]]:
    """Where each line starts and ends. `reach` is the width of the text up to each position."""
    lines = []
    start = end = 0
    for word in words.finditer(text):
        stop = word.start() + len(word[0].rstrip(" \n"))
        if reach[stop] - reach[start] > room and end > start:
            lines.append((start, end))
            start = word.start()
        while reach[stop] - reach[start] > room and stop - start > 1:
            cut = max(bisect_right(reach, reach[start] + room) - 1, start + 1)
            joint = max(text.rfind(mark, (start + cut) // 2, cut) for mark in _JOINTS)
            cut = joint + 1 if joint >= 0 else cut
            lines.append((start, cut))
            start = cut
        end = stop
        if word[0].endswith("\n"):
            lines.append((start, end))
            start = end = word.end()
    return [*lines, (start, end)] if end > start or not lines else lines


def _slice(pieces: tuple[Run, ...], start: int, end: int) -> tuple[Run, ...]:
    kept = []
    for run in pieces:
        if text := run.text[max(start, 0) : max(end, 0)]:
            kept.append(Run(text, run.bold, run.colour))
        start, end = start - len(run.text), end - len(run.text)
    return tuple(kept)
