"""How each kind of number is written, as text and as an Excel number format."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

Language = Literal["en", "zh"]
LANGUAGES: tuple[Language, ...] = ("en", "zh")
UNDEFINED = "–"


@dataclass(frozen=True)
class Format:
    write: Callable[[float], str]
    excel: str


def exact(value: float) -> str:
    """The shortest plain decimal that reads back as the same float."""
    return f"{Decimal(repr(float(value) + 0.0)).normalize():f}"


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else exact(float(f"{value:.4g}"))


def _money(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 or value == round(value) else f"{value:,.2f}"


def _percent(decimals: int) -> Callable[[float], str]:
    def write(value: float) -> str:
        # A fraud rate of 0.04% must not read as 0.0%, nor an approval rate of 99.97% as 100.0%.
        distance = min(abs(value), abs(1 - value)) * 100
        needed = math.ceil(-math.log10(distance)) if 1e-6 < distance < 1 else 0
        return f"{value:,.{max(decimals, needed)}%}"

    return write


def _compact(value: float, language: Language) -> str:
    units = ((1e8, "亿"), (1e4, "万")) if language == "zh" else ((1e9, "B"), (1e6, "M"), (1e3, "k"))
    for size, unit in units:
        if abs(value) >= size:
            return f"{_number(float(f'{value / size:.3g}'))} {unit}"
    return _money(value)


FORMATS: dict[str, Format] = {
    "text": Format(exact, "General"),
    "exact": Format(exact, "General"),
    "number": Format(_number, "#,##0.0###"),
    "count": Format("{:,.0f}".format, "#,##0"),
    "change": Format("{:+,.0f}".format, "+#,##0;-#,##0;0"),
    "ratio": Format("{:.3f}".format, "0.000"),
    "difference": Format("{:+.3f}".format, "+0.000;-0.000;0.000"),
    "fine": Format("{:.4f}".format, "0.0000"),
    "factor": Format("{:,.2f}".format, "#,##0.00"),
    "share": Format(_percent(0), "0%"),
    "percent": Format(_percent(1), "0.0%"),
    "rate": Format(_percent(2), "0.00%"),
    "p": Format(lambda p: "< 0.001" if p < 0.001 else f"{p:.3f}", '[<0.001]"< 0.001";0.000'),
    "money": Format(_money, "#,##0"),
    "compact": Format(_money, "#,##0"),
}


def write(value: float | None, name: str, language: Language = "en") -> str:
    """A number in the named format; an undefined one is a dash."""
    if value is None or math.isnan(value):
        return UNDEFINED
    if math.isinf(value):
        return "∞" if value > 0 else "-∞"
    written = _compact(value, language) if name == "compact" else FORMATS[name].write(value)
    return written if written.strip("+-0.%") else written.lstrip("+-")


def write_tick(value: float, name: str, language: Language = "en") -> str:
    """An axis tick, which is a round number and so needs no fixed decimals."""
    if name in ("share", "percent", "rate"):
        return f"{exact(round(value * 100, 8))}%"
    if name in ("money", "compact", "count") and abs(value) >= 1000:
        return _compact(value, language)
    return exact(float(f"{round(value, 12):.10g}"))
