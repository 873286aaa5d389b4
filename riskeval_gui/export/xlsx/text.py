"""Text that a workbook can hold, and the room that it needs."""

import math
import re
from unicodedata import east_asian_width

MOST_CHARACTERS = 16_000
"""A cell holds 32,767 UTF-16 units, and a character may take two."""
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f]")
_NOT_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")
_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")


def storable(text: str) -> str:
    """The text without what would corrupt the file, and with nothing that Excel would read as an escape."""
    if not text.isprintable():
        text = _NOT_XML.sub("\N{REPLACEMENT CHARACTER}", _CONTROLS.sub(" ", text))
    if "_x" in text:
        text = _ESCAPE.sub("_x005F_", text)
    return text if len(text) <= MOST_CHARACTERS else text[:MOST_CHARACTERS] + "…"


def shortened(text: str, most: int) -> str:
    """Without its middle if it is too long, since names often differ at the end."""
    return text if len(text) <= most else f"{text[: most * 2 // 3]}…{text[-(most // 3) + 1 :]}"


def width_of(text: str) -> float:
    """In digits, the unit of a column's width."""
    return len(text) if text.isascii() else sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def line_count(text: str, width: float, size: float) -> int:
    """Excel does not fit the height of a merged cell to its text, so it is estimated, on the safe side."""
    room = max(width - 1, 1) * 11 / size
    return sum(
        max(math.ceil(width_of(line) * (0.92 if line.isascii() else 1.04) / room), 1) for line in text.split("\n")
    )


def height_for(lines: int, size: float) -> float:
    return min(lines * size * 1.4 + 4, 409)
