"""Dates as people and programs write them. A month, quarter or year is its first day."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Literal

import numpy as np
from numpy.typing import NDArray

DateOrder = Literal["day-first", "month-first"]

TIME_OF_DAY = r"(?:[T ]+|:)(?:上午|下午)? ?\d{1,2}:\d\d.*$"
_MONTH_NAMES = (
    "january januar janv ene|february februar févr fev|march märz mär mrz mars|april avr abr|may mai|june juni juin"
    "|july juli juil|august août ago|september sept set|october oktober okt out|november|december dezember dez déc dic"
)
_MONTHS = {
    name: number for number, names in enumerate(_MONTH_NAMES.split("|"), 1) for name in (names[:3], *names.split())
}
_NAME = r"(?P<name>[^\W\d_]{3,9})\.?"
_YEAR = r"(?P<y>(?:19|20)\d\d)"
_FORMS = tuple(
    re.compile(form)
    for form in (
        r"(?P<y>\d{4}) ?[-/.年] ?(?P<m>\d\d?) ?[-/.月] ?(?P<d>\d\d?) ?[日号]?",
        rf"{_YEAR}(?: ?[-/年m] ?|\.(?=\d\d))(?P<m>\d\d?) ?(?:月份?)?",
        rf"{_YEAR}(?:(?P<m>\d\d)(?:(?P<d>\d\d)(?:\d{{6}})?)?|年)?",
        # Dots mean day first wherever they are used.
        r"(?P<d>\d\d?)\. ?(?P<m>\d\d?)\. ?(?P<y>\d{4}|\d\d)",
        rf"(?P<m>\d\d?)[-/]{_YEAR}",
        rf"(?:(?P<d>\d\d?)\.?[-/ ]?)?{_NAME}[-/, ]*(?P<y>\d{{4}}|\d\d)",
        rf"{_NAME} (?P<d>\d\d?)(?:st|nd|rd|th)?,? (?P<y>\d{{4}})",
        rf"{_YEAR}[-/ ]?{_NAME}(?:[-/ ](?P<d>\d\d?))?",
        rf"{_YEAR}(?:[-/ ]?q|年第?)(?P<q>[1-4])(?:季度)?",
        rf"q(?P<q>[1-4])[-/ ]?{_YEAR}",
    )
)
_EITHER_ORDER = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)")
_SERIAL = re.compile(r"(\d{5}|1\d{9}|1\d{12})(?:[.,]\d+)?")
_PLAIN_NUMBER = re.compile(r"\d+([.,]\d+)?")
_TIME = re.compile(TIME_OF_DAY)
# Day 30,000 is in 1982 for a spreadsheet and in 2042 for SAS and Stata, so it tells their serial numbers apart.
_FIRST_SHEET_SERIAL = 30_000


class AmbiguousDates(Exception):
    """Nothing shows whether the day or the month comes first. The argument is such a value."""


def looks_like_date(text: str) -> bool:
    """Whether a cell is a date that could not be taken for a number."""
    text = _tidy(text)
    return not _PLAIN_NUMBER.fullmatch(text) and bool(_EITHER_ORDER.fullmatch(text) or _read(text, None, False))


def read_dates(texts: Sequence[str], order: DateOrder | None) -> tuple[NDArray[np.datetime64], DateOrder | None]:
    """The days, NaT where there is none, and the order of day and month if it mattered."""
    tidy = [_tidy(text) for text in texts]
    either = [match for match in map(_EITHER_ORDER.fullmatch, tidy) if match]
    order = (order or _order_of(either)) if either else None
    serials = [int(match[1]) for match in map(_SERIAL.fullmatch, tidy) if match]
    from_sas = max(serials, default=_FIRST_SHEET_SERIAL) < _FIRST_SHEET_SERIAL
    return np.array([_read(text, order, from_sas) for text in tidy], "datetime64[D]"), order


def whole_days(numbers: NDArray[np.float64]) -> NDArray[np.float64]:
    """Dates that are numbers, less their time: 20240315103000, Unix milliseconds or seconds, or a serial's fraction."""
    with np.errstate(invalid="ignore"):
        day = np.select([numbers >= 1e13, numbers >= 1e12, numbers >= 1e9], [1e6, 86_400_000, 86_400], 1)
        return np.where(numbers >= 10_000, numbers - numbers % day, numbers)


def _tidy(text: str) -> str:
    return _TIME.sub("", unicodedata.normalize("NFKC", text).strip()).lower()


def _order_of(matches: list[re.Match[str]]) -> DateOrder:
    day_first = any(int(match[1]) > 12 >= int(match[3]) for match in matches)
    month_first = any(int(match[3]) > 12 >= int(match[1]) for match in matches)
    if day_first != month_first:
        return "day-first" if day_first else "month-first"
    unclear = [match[0] for match in matches if int(match[1]) != int(match[3]) and match[2] != "."]
    if unclear:
        raise AmbiguousDates(unclear[0])
    return "day-first"


def _read(text: str, order: DateOrder | None, from_sas: bool) -> date | None:
    if order and (match := _EITHER_ORDER.fullmatch(text)):
        day, month = (match[1], match[3]) if order == "day-first" else (match[3], match[1])
        return _day(match[4], int(month), int(day))
    if match := _SERIAL.fullmatch(text):
        digits = match[1]
        if len(digits) > 5:
            return date(1970, 1, 1) + timedelta(seconds=int(digits[:10]))
        start = date(1960, 1, 1) if from_sas else date(1899, 12, 30)
        return start + timedelta(int(digits)) if 10_000 <= int(digits) < 80_000 else None
    for form in _FORMS:
        if match := form.fullmatch(text.removesuffix(".0")):
            part = {key: value for key, value in match.groupdict().items() if value}
            if "name" in part:
                number = _MONTHS.get(part["name"], 0)
            else:
                number = 3 * int(part["q"]) - 2 if "q" in part else int(part.get("m", 1))
            return _day(part["y"], number, int(part.get("d", 1)))
    return None


def _day(year: str, month: int, day: int) -> date | None:
    number = int(year) + (0 if len(year) == 4 else 1900 if int(year) >= 69 else 2000)
    try:
        # Databases write 1900-01-01 and 9999-12-31 for "no date".
        return date(number, month, day) if 1900 < number < 2200 else None
    except ValueError:
        return None
