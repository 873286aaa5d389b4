"""Reading options so that any mistake ends in one plain message."""

import argparse
import math
import sys
from collections.abc import Callable
from typing import NoReturn

from riskeval_gui.errors import UserError
from riskeval_gui.formats import Language
from riskeval_gui.i18n import compose, say, sentences, tr


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(compose("{message}. See `{program} --help`.", message=message, program=self.prog))


def explain(error: UserError, language: Language) -> int:
    """Prints the error, and gives the exit status for it."""
    hint = tr("Use {option}.", option=error.option) if error.option else None
    print(f"riskeval: {say(sentences(error.text, hint), language)}", file=sys.stderr)
    return 2


def number(low: float = 0.0, high: float = math.inf, *, ends: bool = True) -> Callable[[str], float]:
    """An option type for a number in a range, which may be written as a percentage."""

    def read(typed: str) -> float:
        text = typed.strip()
        try:
            value = float(f"{text[:-1]}e-2" if text.endswith("%") else text)
        except ValueError:
            value = math.nan
        if math.isfinite(value) and (low <= value <= high if ends else low < value < high):
            return value
        above = f" of at least {low:g}" if ends else f" above {low:g}"
        below = f" and at most {high:g}" if ends else f" and below {high:g}"
        wanted = "".join(part for part, end in ((above, low), (below, high)) if math.isfinite(end))
        raise argparse.ArgumentTypeError(f"{typed!r} is not a number{wanted}")

    return read


def whole(low: int, high: int) -> Callable[[str], int]:
    def read(typed: str) -> int:
        if not typed.strip().isdecimal() or not low <= int(typed) <= high:
            raise argparse.ArgumentTypeError(f"{typed!r} is not a whole number from {low} to {high}")
        return int(typed)

    return read


def pair(typed: str) -> tuple[str, str]:
    """An option type for NAME=VALUE."""
    name, equals, value = typed.rpartition("=")
    if not equals or not name.strip():
        raise argparse.ArgumentTypeError(f"{typed!r} is not of the form NAME=VALUE")
    return name.strip(), value.strip()


def given(options: argparse.Namespace, *names: str) -> dict[str, object]:
    """The named options that were given, ready for `dataclasses.replace`."""
    return {name: value for name in names if (value := getattr(options, name)) is not None}
