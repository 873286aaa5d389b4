"""What a cut-off does, and what that costs. One class serves a single cut-off and a whole curve of them."""

from dataclasses import dataclass
from typing import Generic

from riskeval_gui.core.arrays import Number, ratio


@dataclass(frozen=True)
class Prices:
    miss: float = 0.0
    false_alarm: float = 0.0
    loss_rate: float = 0.0
    margin: float = 0.0


@dataclass(frozen=True, eq=False)
class Confusion(Generic[Number]):
    """Weighted totals. A positive is a rejection, so a true positive is a bad that was stopped."""

    tp: Number
    fp: Number
    bads: float
    goods: float
    stopped_amount: Number
    lost_amount: Number
    """The amount of the rejected goods."""
    bad_amount: float
    good_amount: float

    @property
    def fn(self) -> Number:
        return self.bads - self.tp

    @property
    def tn(self) -> Number:
        return self.goods - self.fp

    @property
    def missed_amount(self) -> Number:
        return self.bad_amount - self.stopped_amount

    @property
    def total(self) -> float:
        return self.bads + self.goods

    @property
    def recall(self) -> Number:
        return ratio(self.tp, self.bads)

    @property
    def fpr(self) -> Number:
        return ratio(self.fp, self.goods)

    @property
    def rejection_rate(self) -> Number:
        return ratio(self.tp + self.fp, self.total)

    @property
    def approval_rate(self) -> Number:
        return ratio(self.fn + self.tn, self.total)

    @property
    def accepted_bad_rate(self) -> Number:
        return ratio(self.fn, self.fn + self.tn)

    @property
    def precision(self) -> Number:
        return ratio(self.tp, self.tp + self.fp)

    @property
    def lift(self) -> Number:
        return ratio(self.precision, self.bad_rate)

    @property
    def f1(self) -> Number:
        return ratio(2 * self.tp, self.tp + self.fp + self.bads)

    @property
    def accuracy(self) -> Number:
        return ratio(self.tp + self.tn, self.total)

    @property
    def bad_rate(self) -> float:
        return ratio(self.bads, self.total)

    @property
    def accuracy_accepting_all(self) -> float:
        return ratio(self.goods, self.total)

    def cost(self, prices: Prices) -> Number:
        flat = self.fn * prices.miss + self.fp * prices.false_alarm
        if not (prices.loss_rate or prices.margin):
            return flat
        return flat + self.missed_amount * prices.loss_rate + self.lost_amount * prices.margin

    def cost_accepting_all(self, prices: Prices) -> float:
        return self.bads * prices.miss + self.bad_amount * prices.loss_rate

    def saving(self, prices: Prices) -> Number:
        """Against accepting everybody."""
        return self.cost_accepting_all(prices) - self.cost(prices)

    def break_even(self, prices: Prices) -> float:
        """The PD above which rejecting pays, for a loan of the average amount."""
        amount = ratio(self.bad_amount + self.good_amount, self.total)
        false_alarm = prices.false_alarm + prices.margin * amount
        return ratio(false_alarm, false_alarm + prices.miss + prices.loss_rate * amount)
