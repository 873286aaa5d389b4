"""What mistakes cost, and the rarer choices that fold away beneath."""

from dataclasses import replace
from operator import attrgetter

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from riskeval_gui.gui.session import Session
from riskeval_gui.gui.widgets.basic import Button, Label, column, holder, restyle, row
from riskeval_gui.gui.widgets.fields import Check, NumberField, TextField
from riskeval_gui.gui.widgets.scores import CutoffField
from riskeval_gui.gui.words import literal
from riskeval_gui.i18n import Text, compose, listed, tr
from riskeval_gui.settings import Settings, changed
from riskeval_gui.settings.strategy import Costs, ManualReview

_MOST_MONEY = 1e15


class CostControls(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.miss = self._flat("miss", tr("Accepting a bad customer"), tr("What you lose on each bad that you accept."))
        self.false_alarm = self._flat(
            "false_alarm",
            tr("Rejecting a good customer"),
            tr("The profit that you forgo on each good that you reject."),
        )
        tip = tr("A sign or a code, such as € or CNY. It is written beside every sum of money.")
        self.currency = TextField(tr("Currency"), placeholder=tr("Currency"), width=92, caption="none", tip=tip)
        self.currency.bind(session, "strategy.currency").setFixedWidth(92)
        self.currency.edit.setMaxLength(12)
        self.currency.edit.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._heading = Label(role="caps")
        tip = tr("These costs are only examples. The reports show money once you keep them or type your own.")
        self.keep = Button(tr("Keep these"), lambda: self._set(self._shown(session.settings)), "link", tip)
        self.forget = Button(tr("Clear"), lambda: self._set(None), "link", tr("Goes back to the example costs."))
        self.fold = Button("", lambda: self.unfold(not self.unfolded), "link")
        self._more: MoreCosts | None = None
        self._error = Label(role="error", wrap=True)
        self._fix = Button(tr("Set it…"), self._go_to_error, "link")
        top = row(self._heading, self.keep, self.forget, None, self.currency, spacing=6)
        self._column = column(top, self.miss, self.false_alarm, self._error, self._fix, self.fold, spacing=3)
        self.setLayout(self._column)
        session.changed.connect(self._follow)
        session.refreshed.connect(self._follow)
        self._follow()

    def _shown(self, settings: Settings) -> Costs:
        """The user's costs, or else the examples that the figures use."""
        state = self._session.state
        return settings.strategy.costs or (state.example_costs if state else Costs())

    def _flat(self, name: str, words: Text, tip: Text) -> NumberField:
        def put(settings: Settings, value: float) -> Settings:
            return changed(settings, "strategy.costs", replace(self._shown(settings), **{name: value}))

        field = NumberField(words, 0, _MOST_MONEY, live=True, tip=tip)
        return field.bind_with(self._session, lambda s: getattr(self._shown(s), name), put, name)

    def _set(self, costs: Costs | None) -> None:
        self._session.change("strategy.costs", costs, tr("Costs"))

    @property
    def unfolded(self) -> bool:
        return self._more is not None and not self._more.isHidden()

    @property
    def more(self) -> "MoreCosts":
        if not self._more:
            self._more = MoreCosts(self._session)
            self._column.addWidget(self._more)
        return self._more

    def unfold(self, unfolded: bool) -> None:
        self.more.setVisible(unfolded)
        self._follow()

    def _follow(self) -> None:
        strategy, state = self._session.settings.strategy, self._session.state
        examples = strategy.costs is None
        self._heading.say(tr("Costs (examples)") if examples else tr("Costs"))
        self.keep.setVisible(examples)
        self.forget.setVisible(not examples)
        for field in (self.miss, self.false_alarm):
            restyle(field.edit, "role", "example" if examples else "")
        # What is folded away still changes the figures, so the fold names it.
        used = {
            tr("loan amounts"): strategy.costs and strategy.costs.use_amounts,
            tr("monthly volume"): strategy.monthly_volume,
            tr("true bad rate"): strategy.population_bad_rate,
            tr("manual review"): strategy.review,
        }
        active = [name for name, value in used.items() if value]
        words = tr("Using {what}", what=listed(active)) if active else tr("Loan amounts, true bad rate, manual review")
        self.fold.setText(literal(compose("{arrow} {words}", arrow="−" if self.unfolded else "+", words=words)))
        error = state.error if state and not state.desk else None
        self._error.say_or_hide(error.text if error else None)
        self._fix.setVisible(bool(error and error.setting))

    def _go_to_error(self) -> None:
        if (state := self._session.state) and state.error:
            self._session.ask_for(state.error.setting)


class MoreCosts(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        adds = tr("A share of each loan's amount. It is added to the fixed cost above.")
        self.loss_rate = self._rate("loss_rate", tr("Loss on a bad, of its amount"), adds)
        self.margin = self._rate("margin", tr("Margin on a good, of its amount"), adds)
        self._amounts = Button(tr("Choose the column of loan amounts…"), lambda: session.ask_for("amount"), "link")
        tip = tr("With a volume, money is shown per month instead of for the sample.")
        self.volume = NumberField(tr("Applicants a month"), 0, 1e12, ends=False, optional=True, tip=tip)
        self.volume.bind(session, "strategy.monthly_volume")
        tip = tr("If bads were oversampled, give their real share. Every rate and sum is then reweighted to it.")
        self.true_rate = NumberField(tr("True bad rate"), 0, 1, ends=False, percent=True, optional=True, tip=tip)
        self.true_rate.bind(session, "strategy.population_bad_rate")
        tip = tr("A zone just on the safe side of the cut-off, whose applicants a person looks at.")
        self.review = Check(tr("Send borderline cases to manual review"), tip=tip).bind_with(
            session,
            attrgetter("strategy.review"),
            lambda settings, on: changed(settings, "strategy.review", ManualReview() if on else None),
            "review",
        )
        self.zone_end = CutoffField(tr("Review as far as"), optional=tr("the cheapest"))
        self.zone = {
            "cutoff": self.zone_end,
            "cost": NumberField(tr("Cost of one review"), 0, _MOST_MONEY),
            "catch_rate": NumberField(tr("Bads that review catches"), 0, 1, percent=True),
            "capacity": NumberField(tr("Capacity, of all applicants"), 0, 1, percent=True),
        }
        self._follow_score()
        session.refreshed.connect(self._follow_score)
        for name in self.zone:
            self._bind_zone(name)
        see = Button(tr("See its effect on the Strategy page"), lambda: session.go("strategy", "manual_review"), "link")
        self._zone = holder(column(*self.zone.values(), see, spacing=3))
        fields = (self.loss_rate, self.margin, self._amounts, self.volume, self.true_rate)
        self.setLayout(column(*fields, 2, self.review, self._zone, spacing=3))
        self.setContentsMargins(0, 0, 0, 8)
        session.refreshed.connect(self._follow)
        self._follow()

    def _rate(self, name: str, words: Text, tip: Text) -> NumberField:
        def put(settings: Settings, value: float | None) -> Settings:
            # The example costs must not slip into real ones.
            costs = replace(settings.strategy.costs or Costs(), **{name: value or 0.0})
            return changed(settings, "strategy.costs", None if costs == Costs() else costs)

        field = NumberField(words, 0, 10, percent=True, optional=True, tip=tip)
        return field.bind_with(self._session, lambda s: getattr(s.strategy.costs or Costs(), name) or None, put)

    def _bind_zone(self, name: str) -> None:
        def put(settings: Settings, value: float | None) -> Settings:
            return changed(settings, f"strategy.review.{name}", value) if settings.strategy.review else settings

        self.zone[name].bind_with(self._session, lambda s: getattr(s.strategy.review or ManualReview(), name), put)

    def _follow_score(self) -> None:
        if (state := self._session.state) and state.study:
            self.zone_end.score = state.study.scores[0]

    def _follow(self) -> None:
        state = self._session.state
        has_amounts = bool(state and state.portfolio and state.portfolio.amount is not None)
        self._amounts.setVisible(not has_amounts)
        for field in (self.loss_rate, self.margin):
            field.setEnabled(has_amounts or bool(field.value))
        self._zone.setVisible(self._session.settings.strategy.review is not None)
