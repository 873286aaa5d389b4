"""Fields for values of a score: numbers, or the names of its grades."""

import math
import re
from typing import Any

from riskeval_gui.errors import UserError
from riskeval_gui.gui.widgets.fields import NumberLine, TextField
from riskeval_gui.gui.widgets.numbers import NumberRule, normalised
from riskeval_gui.gui.words import plain
from riskeval_gui.i18n import Words, listed, tr
from riskeval_gui.settings.validation import MOST_BANDS
from riskeval_gui.study.score import Score

_ANY = NumberRule(-math.inf)


def _read(score: Score | None, typed: str) -> float:
    if score and (grades := score.data.grades):
        if (place := score.read(typed) or score.read(normalised(typed))) is None:
            raise UserError(tr("Type one of the grades: {grades}.", grades=listed(grades)))
        return place
    # On a score that is itself in percent, 6% is 6.
    return _ANY.read(normalised(typed).removesuffix("%") if score and score.span[1] > 1 else typed)


class CutoffField(TextField):
    LINE = NumberLine
    score: Score | None = None

    def __init__(self, name: Words, *, optional: Words = "", tip: Words = "") -> None:
        """`optional` says what a blank one means."""
        super().__init__(name, placeholder=optional, width=120, tip=tip)
        self._optional = bool(optional)

    def read(self, typed: str) -> Any:
        return None if self._optional and not typed.strip() else _read(self.score, typed)

    def write(self, value: Any) -> str:
        return "" if value is None or not self.score else plain(self.score.write(value))


class EdgesField(TextField):
    score: Score | None = None

    def read(self, typed: str) -> Any:
        marks = r"[,;，；、]" if self.score and self.score.data.grades else r"[,;，；、\s]"
        edges = tuple(sorted({_read(self.score, part) for part in re.split(marks, typed) if part.strip()}))
        if len(edges) >= MOST_BANDS:
            raise UserError(tr("There can be at most {most:count} bands.", most=MOST_BANDS))
        return edges

    def write(self, value: Any) -> str:
        return ", ".join(plain(self.score.write(edge)) for edge in value or ()) if self.score else ""
