"""The pages that show one of the review's sections, each with the few controls that it needs."""

from dataclasses import replace
from functools import partial

from riskeval_gui.errors import UserError
from riskeval_gui.gui.page import SectionPage
from riskeval_gui.gui.panes.sql import SqlDialog
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.state import State
from riskeval_gui.gui.widgets.basic import Button, Card, Label, row
from riskeval_gui.gui.widgets.fields import Check, Choice, NumberField
from riskeval_gui.gui.widgets.scores import EdgesField
from riskeval_gui.i18n import tr
from riskeval_gui.settings import Settings, changed
from riskeval_gui.settings.scorecard import Scaling
from riskeval_gui.settings.validation import MOST_BANDS
from riskeval_gui.study.score import Score


class OverviewPage(SectionPage):
    def __init__(self, session: Session, name: str) -> None:
        super().__init__(session, name)
        self.view.fills = True

    def refresh(self, state: State) -> None:
        if state.overview:
            self.session.jobs.drop(self.slot())
            self.show_section(state.overview)
        else:
            super().refresh(state)


class DiscriminationPage(SectionPage):
    def __init__(self, session: Session, name: str) -> None:
        super().__init__(session, name)
        tip = tr("The part of the ROC curve that matters to you, as a range of the goods rejected.")
        self.ends = [
            NumberField(words, 0, 1, percent=True, caption="above", tip=tip).bind_with(
                session, partial(_partial_auc, end), partial(_with_partial_auc, end), "partial_auc"
            )
            for end, words in enumerate((tr("Partial AUC from"), tr("up to")))
        ]
        tip = tr("The AUC that the model had when it was built. The champion is tested against it.")
        self.initial = NumberField(tr("AUC at development"), 0, 1, ends=False, optional=True, caption="above", tip=tip)
        tip = tr("How many times the rows are drawn again for the bootstrap intervals.")
        self.resamples = NumberField(tr("Bootstrap resamples"), 100, 100_000, whole=True, caption="above", tip=tip)
        self.initial.bind(session, "validation.initial_auc")
        self.resamples.bind(session, "validation.resamples")
        # Few need these, so they follow the tests that they set, and the page opens with its result.
        self._card = Card(tr("Settings of the tests"), row(*self.ends, self.initial, self.resamples, None, spacing=16))
        self._card.hide()
        self.body.addWidget(self._card)
        self._sought = ""
        self.view.built.connect(self._show_card)

    def reveal(self, setting: str) -> None:
        """The fields find their place only once the section above them is built."""
        if self._card.isHidden():
            self._sought = setting
        else:
            super().reveal(setting)

    def _show_card(self) -> None:
        if self._card.isHidden():
            self._card.show()
            if self._sought:
                self.reveal(self._sought)


def _partial_auc(end: int, settings: Settings) -> float:
    return settings.validation.partial_auc[end]


def _with_partial_auc(end: int, settings: Settings, value: float) -> Settings:
    low, high = (value if at == end else old for at, old in enumerate(settings.validation.partial_auc))
    if low >= high:
        raise UserError(tr("The range must end above its start."))
    return changed(settings, "validation.partial_auc", (low, high))


class GainsPage(SectionPage):
    def __init__(self, session: Session, name: str) -> None:
        super().__init__(session, name)
        methods = [("count", tr("Equal counts")), ("width", tr("Equal widths")), ("typed", tr("Edges that I type"))]
        self.method = Choice(tr("Score bands"), methods).bind(session, "validation.banding.method")
        self.bands = NumberField(tr("How many"), 2, MOST_BANDS, whole=True, width=56, live=True)
        self.edges = EdgesField(tr("Edges"), placeholder=tr("For example 0.02, 0.05, 0.1"), width=380)
        self._frozen = Label(tr("The bands are kept from the last review."), "muted")
        self._take_score()
        session.refreshed.connect(self._take_score)
        self.bands.bind(session, "validation.banding.bands")
        self.add_controls(self.method, self.bands, self.edges.bind(session, "validation.banding.edges"), self._frozen)
        session.changed.connect(self._follow)
        self._follow()

    def _take_score(self) -> None:
        if (state := self.session.state) and state.study:
            self.edges.score = state.study.scores[0]
            self.edges.caption.say(tr("Edges of {score}", score=self.edges.score.name))

    def _follow(self) -> None:
        typed = self.session.settings.validation.banding.method == "typed"
        self.bands.setVisible(not typed)
        self.edges.setVisible(typed)
        self._frozen.setVisible(self.session.settings.baseline is not None)


class StrategyPage(SectionPage):
    def __init__(self, session: Session, name: str) -> None:
        super().__init__(session, name)
        tip = tr("Queries for data that stays in your warehouse.")
        hint = Label(tr("Drag on a chart to move the cut-off."), "note")
        self.sql = Button(tr("Copy SQL…"), lambda: SqlDialog(session, self).open(), tip=tip)
        self.add_controls(hint, None, self.sql)


class CalibrationPage(SectionPage):
    def __init__(self, session: Session, name: str) -> None:
        super().__init__(session, name)
        self.unit = Choice(tr("The score is"))
        self.unit.bind_with(session, self._unit, self._with_unit, "scaling")
        self.scaling = {
            "base_points": NumberField(tr("Base points"), -1e6, 1e6, width=64),
            "base_odds": NumberField(tr("Base odds (goods per bad)"), 0, 1e9, ends=False, width=64),
            "double_odds": NumberField(tr("Points that double the odds"), 0, 1e6, ends=False, width=64),
        }
        for part, field in self.scaling.items():
            field.bind_with(session, partial(self._part, part), partial(self._with_part, part))
        tip = tr("Fits Platt and isotonic corrections on the reference sample, and judges them on the others.")
        self.recalibrate = Check(tr("Try recalibrating"), tip=tip).bind(session, "validation.recalibrate")
        self.add_controls(self.unit, self.recalibrate)
        self._scaling_row = self.add_controls(*self.scaling.values())
        self._scaling_row.hide()

    @property
    def _score(self) -> Score | None:
        state = self.session.state
        return state.study.score(state.focus.score) if state and state.study else None

    def refresh(self, state: State) -> None:
        super().refresh(state)
        riskier = [
            (None, tr("what its values suggest")),
            ("probability", tr("a probability")),
            ("percent", tr("a probability in percent")),
            ("none", tr("only a ranking")),
        ]
        safer = [(None, tr("only a ranking")), ("points", tr("points with a known scaling"))]
        self.unit.offer(riskier if self._score and self._score.riskier else safer)
        self.unit.setEnabled(bool(self._score and not self._score.data.built_here))
        self._scaling_row.setVisible(self._scaling(state.settings) is not None)

    def reveal(self, setting: str) -> None:
        super().reveal(setting)
        self.unit.combo.showPopup()

    def _scaling(self, settings: Settings) -> Scaling | None:
        score = self._score
        return dict(settings.scorecard.scaled_scores).get(score.name) if score and not score.riskier else None

    def _unit(self, settings: Settings) -> str | None:
        if self._score and self._score.riskier:
            return dict(settings.validation.units).get(self._score.name)
        return "points" if self._scaling(settings) else None

    def _with_unit(self, settings: Settings, unit: str | None) -> Settings:
        if self._score and self._score.riskier:
            return changed(settings, "validation.units", self._paired(settings.validation.units, unit))
        return self._with_scaling(settings, (self._scaling(settings) or Scaling()) if unit else None)

    def _with_scaling(self, settings: Settings, scaling: Scaling | None) -> Settings:
        return changed(settings, "scorecard.scaled_scores", self._paired(settings.scorecard.scaled_scores, scaling))

    def _paired(self, pairs: tuple[tuple[str, object], ...], value: object) -> tuple[tuple[str, object], ...]:
        """The pairs with this score's entry replaced, or removed."""
        entries = dict(pairs) | ({self._score.name: value} if self._score else {})
        return tuple(pair for pair in entries.items() if pair[1])

    def _part(self, part: str, settings: Settings) -> float:
        return float(getattr(self._scaling(settings) or Scaling(), part))

    def _with_part(self, part: str, settings: Settings, value: float) -> Settings:
        return self._with_scaling(settings, replace(self._scaling(settings) or Scaling(), **{part: value}))


class StabilityPage(SectionPage):
    def __init__(self, session: Session, name: str) -> None:
        super().__init__(session, name)
        periods = [("week", tr("By week")), ("month", tr("By month")), ("quarter", tr("By quarter"))]
        self.period = Choice(tr("Over time"), periods).bind(session, "validation.period")
        self._controls = self.add_controls(self.period)

    def refresh(self, state: State) -> None:
        super().refresh(state)
        self._controls.setVisible(bool(state.portfolio and state.portfolio.dates is not None))
