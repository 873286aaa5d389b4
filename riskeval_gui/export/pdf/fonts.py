"""The embedded fonts. Each character is set in the first font that has it, and a font loads when first needed."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from io import BytesIO
from itertools import groupby

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

# The small mathematical font spares an English report the 10 MB Chinese one for the sake of a ≥.
_CHAINS = {
    False: ("NotoSans-Regular", "NotoSansMath-Subset", "NotoSansSC-Regular"),
    True: ("NotoSans-Bold", "NotoSansMath-Subset", "NotoSansSC-Bold"),
}
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029]")


@cache
def load(name: str) -> TTFont:
    font = TTFont(name, BytesIO((files("riskeval_resources") / "fonts" / f"{name}.ttf").read_bytes()))
    pdfmetrics.registerFont(font)
    return font


def body_font() -> TTFont:
    return load(_CHAINS[False][0])


def printable(text: str) -> str:
    """The text with its accents composed and its control characters, but for line breaks, as spaces."""
    return unicodedata.normalize("NFC", text if text.isprintable() else _CONTROLS.sub(" ", text))


def spans(text: str, bold: bool) -> Iterator[tuple[TTFont, str]]:
    """The text in stretches of one font. A character that no font has becomes its code point, so labels differ."""
    if text.isascii():
        yield load(_CHAINS[bold][0]), text
        return
    for font, glyphs in groupby((_glyph(character, bold) for character in text), key=lambda glyph: glyph[0]):
        yield font, "".join(character for _, character in glyphs)


@cache
def _glyph(character: str, bold: bool) -> tuple[TTFont, str]:
    for font in map(load, _CHAINS[bold]):
        if font.face.charToGlyph.get(ord(character)):
            return font, character
    return load(_CHAINS[bold][0]), f"[U+{ord(character):04X}]"


class _Advances(dict[str, float]):
    """The width of each character in ems, looked up on first use."""

    def __init__(self, bold: bool) -> None:
        super().__init__({"\n": 0.0})
        self.bold = bold

    def __missing__(self, character: str) -> float:
        font, glyph = _glyph(character, self.bold)
        self[character] = font.stringWidth(glyph, 1)
        return self[character]


ADVANCES = {False: _Advances(False), True: _Advances(True)}


def ems(text: str, bold: bool = False) -> float:
    return sum(map(ADVANCES[bold].__getitem__, text))
