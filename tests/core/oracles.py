"""Small scored tables, and slow but obvious ways to compute on them."""

import math
from dataclasses import dataclass

import numpy as np
from hypothesis import strategies as st

from riskeval_gui.core.ranking import Ranking
from riskeval_gui.core.tally import Records


@dataclass
class Loans:
    score: np.ndarray
    bad: np.ndarray
    riskier: bool
    weight: np.ndarray | None = None
    count: np.ndarray | None = None
    amount: np.ndarray | None = None

    @property
    def risk(self):
        return self.score if self.riskier else -self.score

    @property
    def mass(self):
        return (
            np.ones(len(self.bad))
            * (1 if self.weight is None else self.weight)
            * (1 if self.count is None else self.count)
        )

    @property
    def records(self):
        return Records(self.bad.astype(np.int8), self.weight, self.count, self.amount)

    def ranking(self, **options):
        return Ranking(self.score, self.riskier, self.records, **options)

    def expanded(self):
        """One row for each record."""
        rows = np.repeat(np.arange(len(self.bad)), 1 if self.count is None else self.count.astype(int))
        weight, amount = (None if column is None else column[rows] for column in (self.weight, self.amount))
        return Loans(self.score[rows], self.bad[rows], self.riskier, weight, None, amount)

    def rejected(self, cutoff):
        return self.score >= cutoff if self.riskier else self.score < cutoff

    def splits(self):
        """Every possible set of rejected rows, fewest first."""
        return [self.risk >= risk for risk in (math.inf, *np.unique(self.risk)[::-1])]

    def share(self, part, of):
        total = self.mass[of].sum()
        return self.mass[part & of].sum() / total if total else math.nan

    def cost(self, rejected, prices):
        amount = 0 if self.amount is None else self.amount
        missed, lost = prices.miss + prices.loss_rate * amount, prices.false_alarm + prices.margin * amount
        return (self.mass * (missed * (self.bad & ~rejected) + lost * (~self.bad & rejected))).sum()

    def wins(self):
        """For each bad and each good: 1 if the bad is riskier, and a half for a tie."""
        return (np.sign(self.risk[self.bad][:, None] - self.risk[~self.bad][None, :]) + 1) / 2

    def delong_variance(self, wins):
        bad, good = (self.mass[side] / self.mass[side].sum() for side in (self.bad, ~self.bad))
        mean = bad @ wins @ good
        sides = ((bad, wins @ good), (good, bad @ wins))
        return sum(len(w) / (len(w) - 1) * (w**2 * (placements - mean) ** 2).sum() for w, placements in sides)


@st.composite
def loans(draw):
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    rows = draw(st.integers(4, 60))
    bad = rng.permutation(np.append([True, True, False, False], rng.random(rows - 4) < draw(st.floats(0.05, 0.9))))
    score = np.round(
        rng.normal(bad * draw(st.floats(-2, 2))) * draw(st.sampled_from([0, 0.3, 1, 50])), draw(st.integers(0, 3))
    )
    weight = rng.choice([0.1, 0.5, 1, 4.75], rows) if draw(st.booleans()) else None
    count = rng.integers(1, 5, rows).astype(float) if draw(st.booleans()) else None
    amount = rng.integers(0, 20, rows) * 500.0 if draw(st.booleans()) else None
    return Loans(score, bad, draw(st.booleans()), weight, count, amount)
