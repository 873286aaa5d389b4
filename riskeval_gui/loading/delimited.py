"""Splits text into records and fields, and refuses text that cannot be split without losing rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from riskeval_gui.loading import arrays

SEPARATORS = ("\t", ";", "|", "\x01", ",", " ")
"""In order of preference: a comma or a space is the most likely to be part of a value."""
_LONGEST_RECORD = 1 << 24

csv.field_size_limit(_LONGEST_RECORD)


class UnclosedQuote(Exception):
    """The record after those already yielded opens a quote that is never properly closed."""


def records(text: str, separator: str) -> Iterator[list[str]]:
    lines: Iterable[str] = io.StringIO(text, newline="")
    if separator == " ":
        lines = (line.strip(" \r\n") + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def find_separator(text: str) -> str:
    """The separator that splits the most lines into the same number of fields."""

    def agreement(separator: str) -> int:
        counts = [len(record) for record in islice(records(text, separator), 200) if record]
        usual = Counter(count for count in counts if count > 1).most_common(1)
        if not usual:
            return 0
        if separator == " ":
            # Words are everywhere, so spaces must split an unbroken run of lines alike.
            return 2 * max(len(list(run)) for count, run in groupby(counts) if count > 1) - 1
        return counts.count(usual[0][0]) + sum(count > 1 for count in counts)

    best = max((separator for separator in SEPARATORS if separator in text), key=agreement, default=",")
    return best if agreement(best) else ","


def whole_records(blocks: Iterable[bytes], separator: str) -> Iterator[bytes]:
    """The same UTF-8 text in pieces that each end with a record."""
    grammar = _grammar(separator)
    rest = b""
    for block in blocks:
        data = rest + block
        # A last carriage return waits, as its line feed may open the next block.
        end = max(data.rfind(b"\n"), data.rfind(b"\r", 0, -1)) + 1
        if b'"' in data:
            end = _well_formed(data, end, grammar)
        rest = data[end:]
        if end:
            yield data[:end]
        if len(rest) > _LONGEST_RECORD and b'"' in rest:
            raise UnclosedQuote
    # Old programs end a file with Ctrl-Z.
    if rest := rest.rstrip(b"\x1a\0"):
        rest += b"" if rest.endswith(b"\n") else b"\n"
        end = _well_formed(rest, len(rest), grammar)
        yield rest[:end]
        if end < len(rest):
            raise UnclosedQuote


def _grammar(separator: str) -> str:
    """Any number of records. `*+` marks the repeats that need never give back what they took."""
    s = f"\\x{ord(separator):02x}"
    quoted = r'"[^"]*+(?:""[^"]*+)*+"' + ("" if separator == " " else " *+")
    # A spreadsheet accepts `"Best" Bank`. Across lines, the same shape is two stray quotes that swallow rows.
    partly_quoted = rf'"[^"\r\n]*+(?:""[^"\r\n]*+)*+"[^"{s}\r\n][^{s}\r\n]*+'
    field = rf'(?:[^"{s}\r\n][^{s}\r\n]*+|{quoted}|{partly_quoted}|)'
    return rf"(?:(?:{field}{s})*+{field}(?:\r\n|\n|\r))*+"


def _well_formed(data: bytes, end: int, grammar: str) -> int:
    """Where the complete records among `data[:end]` stop."""
    offsets = pa.py_buffer(np.array([0, end], np.int32))
    whole = pa.Array.from_buffers(pa.binary(), 1, [None, offsets, pa.py_buffer(data)])
    # Arrow's engine is several times faster and lets other threads run, but only says yes or no.
    if arrays.flags(pc.match_substring_regex(whole, rf"\A{grammar.replace('*+', '*')}\z"))[0]:
        return end
    match = re.compile(grammar.encode()).match(data, 0, end)
    return match.end() if match else 0
