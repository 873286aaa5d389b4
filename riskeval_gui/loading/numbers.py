"""Numbers as people write them: `1.234,5`, `12%`, `(¥1,200)`, `１２`.

Each is rewritten as plain decimal text and rounded once, so `10%` and `0,1` are exactly the float 0.1.
"""

import re
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import accumulate
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from riskeval_gui.loading.arrays import (
    WORKERS,
    Arrow,
    Flags,
    Floats,
    characters,
    contains,
    flags,
    strings,
    to_arrow,
    to_numpy,
)

Mark = Literal[".", ","]

SHEET_ERRORS = frozenset(
    {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#spill!", "#calc!", "#getting_data"}
    | {"#nv", "#wert!", "#n/d", "#valeur!", "#н/д", "#field!", "#unknown!", "#blocked!", "#connect!", "#busy!"}
)
NO_VALUE = SHEET_ERRORS | {"", ".", "na", "n/a", "null", "nan", "<na>", "\\n", "(null)", "[null]"}
"""Blank as an outcome, in lower case. As a category, `NA` may well be North America."""
NO_NUMBER = NO_VALUE | {"none", "nat", "n.a.", "missing", "-", "--", "–", "—", "?", "/", "无", "空", "缺失"}

_CURRENCY = r"(?:R\$|US\$|HK\$|[$€£¥₹₽₩元]|EUR|USD|GBP|CHF|CNY|RMB|JPY|INR|PLN|zł|Kč|kr)"
_GROUPS = r"[1-9]\d{0,2}(?:(?:G\d{3})+|(?:G\d{2})+G\d{3})"  # The second form is India's 12,34,567.
_NUMBER = rf"^[+-]?(?:(?:\d+|{_GROUPS})(?:M\d*)?|M\d+)(?:[eE][+-]?\d+)?$"
_GRAMMAR = {
    ".": _NUMBER.replace("G", "[, ']").replace("M", r"\."),
    ",": _NUMBER.replace("G", "[. ']").replace("M", ","),
}
# A character that calls for a rewrite, the pattern, and what replaces it.
_REWRITES = (
    ("=", r'^="(.*)"$', r"\1"),
    ("'", r"^'|'$", ""),
    ('"', r'^"\s*(.*?)\s*"$', r"\1"),
    ("(", r"^(.*)\((.*\d.*)\)$", r"-\1\2"),
    ("-", r"^([^-]*\d)-$", r"-\1"),
    ("%", r" ?%$", "e-2"),
)
_WIDE_REWRITES = (("[−–]", "-"), ("’", "'"), (" ?‰$", "e-3"), (" ?万元?$", "e4"), (" ?亿元?$", "e8"))
_LOOKS_NUMERIC = re.compile(
    rf"[-+−(='\"\s]*{_CURRENCY}?[-\s]*[.,]?\d[\d.,'’\s]*([eE][-+]?\d+)?[-%‰万亿)\"\s]*{_CURRENCY}?\)?"
)


def looks_numeric(text: str) -> bool:
    """Whether one cell could be a number under either decimal mark."""
    return bool(_LOOKS_NUMERIC.fullmatch(unicodedata.normalize("NFKC", text)))


def read_numbers(text: Arrow, mark: Mark) -> tuple[Floats, Flags]:
    """The values, NaN where there is none, and which cells held something else than a number or a blank."""
    values, stray = np.empty(len(text)), np.zeros(len(text), bool)

    def read(chunk: Arrow, end: int) -> None:
        rows = slice(end - len(chunk), end)
        plain = _plain(chunk, mark)
        if plain is None:
            chunk = _without_blanks(chunk)
            plain = _plain(chunk, mark)
        if plain is None:
            plain = _written(chunk, mark)
            stray[rows] = np.isnan(plain) & flags(chunk.is_valid())
        values[rows] = plain

    with ThreadPoolExecutor(WORKERS) as pool:
        list((pool.map if len(text) > 100_000 else map)(read, text.chunks, accumulate(map(len, text.chunks))))
    return values, stray


def decimal_evidence(text: Arrow) -> tuple[Mark | None, str | None]:
    """The mark that the values prove, if any; else a value that reads differently under each."""
    undecided = None
    for chunk in text.chunks:
        if not contains(chunk, ",") and not contains(chunk, ".") and characters(chunk).max(initial=0) < 128:
            continue
        for part in (chunk[:500], chunk[500:]):
            bare = _bare(part)
            point, comma = (flags(pc.match_substring_regex(bare, _GRAMMAR[mark])) for mark in ".,")
            lead = int(point.sum()) - int(comma.sum())
            if lead:
                return "." if lead > 0 else ",", None
            either = np.flatnonzero(point & comma & flags(pc.match_substring_regex(bare, "[.,]")))
            if len(either) and undecided is None:
                undecided = part[int(either[0])].as_py().strip()
    return None, undecided


def _plain(text: Arrow, mark: Mark) -> Floats | None:
    if mark == ",":
        if contains(text, "."):
            return None
        text = pc.replace_substring(text, ",", ".")
    try:
        if len(text) > 10_000:
            # A cast that fails costs more than one that works, so a few values go first.
            text[:32].cast(pa.float64())
        return to_numpy(text.cast(pa.float64()), np.float64, np.nan)
    except pa.ArrowInvalid:
        return None


@cache
def _blanks() -> Arrow:
    sas_missing = [f".{letter}" for letter in "abcdefghijklmnopqrstuvwxyz_"]
    return strings([*NO_NUMBER, *sas_missing])


def _without_blanks(text: Arrow) -> Arrow:
    text = pc.utf8_trim_whitespace(text)
    blank = flags(pc.is_in(pc.utf8_lower(text), value_set=_blanks())) | (
        to_numpy(pc.binary_length(text), np.int32, 0) == 0
    )
    return _only(text, ~blank)


def _only(text: Arrow, kept: Flags) -> Arrow:
    return pc.if_else(to_arrow(kept), text, pa.nulls(len(text), pa.string()))


def _bare(text: Arrow) -> Arrow:
    """Without padding, currency and the like: a sign, digits, marks and an exponent remain."""
    if characters(text).max(initial=0) > 127:
        text = pc.utf8_normalize(text, "NFKC")
        for pattern, replacement in _WIDE_REWRITES:
            text = pc.replace_substring_regex(text, pattern, replacement)
    text = pc.utf8_trim_whitespace(text)
    if characters(text).max(initial=0) >= ord("A") or contains(text, "$"):
        text = pc.replace_substring_regex(text, f" ?{_CURRENCY} ?", "")
    for character, pattern, replacement in _REWRITES:
        if contains(text, character):
            text = pc.replace_substring_regex(text, pattern, replacement)
    return text


def _written(text: Arrow, mark: Mark) -> Floats:
    text = _bare(text)
    text = _only(text, flags(pc.match_substring_regex(text, _GRAMMAR[mark] + r"|^[+-]?(?i:inf|infinity)$")))
    for grouping in " '" + ("," if mark == "." else "."):
        if contains(text, grouping):
            text = pc.replace_substring(text, grouping, "")
    return to_numpy(pc.replace_substring(text, ",", ".").cast(pa.float64()), np.float64, np.nan)
