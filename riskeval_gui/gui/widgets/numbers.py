"""Numbers as people type them, kept exact. A spin box would turn 0.0347 into 0.03."""

import math
import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal

from riskeval_gui.errors import UserError
from riskeval_gui.formats import exact
from riskeval_gui.i18n import tr

_NUMBER = re.compile(r"([+-]?(?:(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)\.?\d*|\.\d+)(?:e[+-]?\d{1,3})?)(%|k|万|亿)?", re.ASCII)
_POWERS = {"%": -2, "k": 3, "万": 4, "亿": 8}


def normalised(typed: str) -> str:
    """Full-width digits and marks become plain ones."""
    return unicodedata.normalize("NFKC", typed).replace("。", ".").replace("−", "-").strip().lower()


@dataclass(frozen=True)
class NumberRule:
    low: float = 0.0
    high: float = math.inf
    ends: bool = True
    """Whether the bounds themselves are allowed."""
    percent: bool = False
    """A share. It is shown as 2%, and may be typed as 2%, 2 or 0.02."""
    whole: bool = False

    def write(self, value: float) -> str:
        if self.percent:
            return f"{Decimal(exact(value)).scaleb(2).normalize():f}%"
        return f"{Decimal(exact(value)):,f}" if math.isfinite(value) else ""

    def read(self, typed: str) -> float:
        found = _NUMBER.fullmatch("".join(normalised(typed).split()))
        if not found:
            raise UserError(tr("Type a number, such as {example}.", example="2.5%" if self.percent else "1,250.5"))
        number, unit = Decimal(found[1].replace(",", "")), found[2]
        if self.percent and not unit and number >= 1:
            unit = "%"
        value = float(number.scaleb(_POWERS.get(unit, 0)))
        if not math.isfinite(value):
            raise UserError(tr("That number is too large."))
        if self.whole and value != round(value):
            raise UserError(tr("Type a whole number."))
        if value < self.low or (value == self.low and not self.ends):
            low = self.write(self.low)
            raise UserError(
                tr("It must be at least {low}.", low=low) if self.ends else tr("It must be above {low}.", low=low)
            )
        if value > self.high or (value == self.high and not self.ends):
            high = self.write(self.high)
            raise UserError(
                tr("It must be at most {high}.", high=high) if self.ends else tr("It must be below {high}.", high=high)
            )
        return round(value) if self.whole else value
