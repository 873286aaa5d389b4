"""The rows left out of a score's figures, by reason. Rows read always equal rows used plus rows left out."""

from dataclasses import dataclass

import numpy as np

from riskeval_gui.core.arrays import ratio
from riskeval_gui.core.tally import Records, tally
from riskeval_gui.formats import exact
from riskeval_gui.i18n import Text, listed, tr
from riskeval_gui.loading.portfolio import INDETERMINATE, NO_OUTCOME
from riskeval_gui.study.score import Score
from riskeval_gui.study.study import Study


@dataclass(frozen=True)
class Line:
    reason: str
    text: Text
    rows: float
    bads: float
    goods: float

    @property
    def bad_rate(self) -> float:
        return ratio(self.bads, self.bads + self.goods)


@dataclass(frozen=True)
class Ledger:
    used: Line
    left_out: tuple[Line, ...]

    @property
    def read(self) -> Line:
        lines = (self.used, *self.left_out)
        rows, bads, goods = (sum(getattr(line, name) for line in lines) for name in ("rows", "bads", "goods"))
        return Line("read", tr("Rows read"), rows, bads, goods)

    def line(self, reason: str) -> Line | None:
        return next((line for line in self.left_out if line.reason == reason), None)


def ledger(study: Study, score: Score) -> Ledger:
    return study.memo(("ledger", score.name), score, lambda: _count(study, score))


def _count(study: Study, score: Score) -> Ledger:
    portfolio = study.portfolio
    reasons = (
        ("used", tr("Rows used")),
        ("fitted", tr("Used to fit the benchmark"))
        if score.data.built_here
        else ("no_score", tr("No score, or one that is not a number")),
        ("special", tr("Special code ({codes})", codes=listed(map(exact, score.data.special)))),
        ("indeterminate", tr("Indeterminate outcome")),
        ("no_outcome", tr("No outcome")),
    )
    codes = np.isnan(score.values).astype(np.int8)
    codes[score.data.special_rows] = 2
    codes[portfolio.outcome == INDETERMINATE] = 3
    codes[portfolio.outcome == NO_OUTCOME] = 4
    counted = tally(codes, len(reasons), Records(portfolio.outcome, count=portfolio.count))
    used, *lines = (
        Line(reason, text, *(float(part.records[i]) for part in (counted.everybody, counted.bad, counted.good)))
        for i, (reason, text) in enumerate(reasons)
    )
    earlier = [Line(part.reason, part.text, part.rows, part.bads, part.goods) for part in portfolio.left_out]
    return Ledger(used, tuple(line for line in (*earlier, *reversed(lines)) if line.rows))
