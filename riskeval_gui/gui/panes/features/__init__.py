"""The Features page: every feature on the left, and the selected one's bins and history on the right."""

from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QAbstractItemView

from riskeval_gui.document.blocks import Block, Finding, Heading, Paragraph, Table
from riskeval_gui.document.structure import Section
from riskeval_gui.errors import Progress, UserError
from riskeval_gui.gui.page import MARGIN, Page
from riskeval_gui.gui.panes.features.editor import BinEditor
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.state import State
from riskeval_gui.gui.views.section import SectionView
from riskeval_gui.gui.views.table import TableView
from riskeval_gui.gui.widgets.basic import Button, Card, Label, column, holder, row, scrolling
from riskeval_gui.gui.widgets.fields import Check, NumberField
from riskeval_gui.gui.widgets.tabs import Tabs
from riskeval_gui.gui.words import literal
from riskeval_gui.i18n import tr
from riskeval_gui.settings.scorecard import MOST_BINS
from riskeval_gui.study.features import Feature, Slices, features, reference_ground, slices

_LIST_WIDTH, _LISTED_ROWS = 480, 12
_OVER_TIME = ("feature_psi", "feature_missing", "feature_auc", "feature_by_period")


@dataclass(frozen=True, eq=False)
class _Shown:
    section: Section
    feature: Feature | None = None
    slices: Slices | None = None


def _work_out(state: State, progress: Progress) -> _Shown:
    study = state.study
    if not (study and study.portfolio.features and reference_ground(study).has_both_classes):
        return _Shown(state.section("features", progress))
    ground = reference_ground(study)
    ranked = features(study, state.settings.scorecard.binning, ground, progress)
    chosen = next((one for one in ranked if one.name == state.focus.feature), ranked[0])
    return _Shown(state.section("features", progress), chosen, slices(study, chosen, ground))


class FeaturesPage(Page):
    def __init__(self, session: Session, name: str) -> None:
        super().__init__(session, name)
        self._lead, self._about = Label(wrap=True), Label(wrap=True)
        self._selected = ""
        self.list, self.bins = TableView(session, _LISTED_ROWS), TableView(session)
        self.list.grid.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.bins.grid.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.list.grid.selectionModel().currentRowChanged.connect(self._choose)
        self.list.grid.horizontalHeader().sectionClicked.connect(self._mark)
        self.editor = BinEditor(session, self.bins)
        self.concern, self.samples, self.history, self.across, self.notice = (SectionView(session) for _ in range(5))
        self.tabs = Tabs()
        self.tabs.add(tr("Bins"), self._about, self.concern, self.editor, self.bins, self.samples)
        self.tabs.add(tr("Trends"), self.history)
        self.tabs.add(tr("Checks"), self.across)
        left = scrolling(holder(column(self.list, self._rules(), None, spacing=10)))
        left.setFixedWidth(_LIST_WIDTH)
        self._body = holder(column(self._lead, row(left, self.tabs, spacing=12), spacing=10))
        self._body.hide()
        self.use_all = Button(tr("Use every column that has no role"), self._use_all, "primary")
        self._empty = scrolling(holder(column(self.notice, self.use_all, None, spacing=10)))
        self.use_all.hide()
        self.setLayout(column(self._body, self._empty))
        self.setContentsMargins(MARGIN, MARGIN, MARGIN, 0)

    def _rules(self) -> Card:
        tip = tr("The smallest share of the rows that a bin may hold. Rarer categories are pooled.")
        self.min_share = NumberField(tr("Smallest bin"), 0.001, 0.5, percent=True, width=56, tip=tip)
        self.most_bins = NumberField(tr("Most bins"), 2, MOST_BINS, whole=True, width=44)
        tip = tr("Without it, the bad rate of a number's bins only rises or only falls.")
        self.turn = Check(tr("Allow a peak or valley"), tip=tip)
        for field, name in ((self.min_share, "min_share"), (self.most_bins, "most_bins"), (self.turn, "turn")):
            field.bind(self.session, f"scorecard.binning.{name}")
        return Card(tr("Automatic bins"), row(self.min_share, self.most_bins, None, spacing=16), self.turn)

    def _use_all(self) -> None:
        self.session.change("roles.all_features", True, tr("Features"))

    def refresh(self, state: State) -> None:
        self.samples.expect()
        self.compute(lambda progress: _work_out(state, progress), self._show)

    def fail(self, error: UserError) -> None:
        self.notice.show_error(error)
        self.samples.show_blocks([])
        self._show_body(False)

    def _show_body(self, shown: bool) -> None:
        if self._body.isHidden() == shown:
            self._body.setVisible(shown)
            self._empty.setHidden(shown)

    def _show(self, shown: _Shown) -> None:
        self.use_all.setVisible(
            any(one.setting == "features" for one in shown.section.not_run)
            and not self.session.settings.roles.all_features
        )
        if not shown.feature:
            self.notice.show_blocks([*shown.section.not_run, *shown.section.blocks])
            self.samples.show_blocks([])
            self._show_body(False)
            return
        blocks = list(shown.section.blocks)
        split = next(place for place, block in enumerate(blocks) if isinstance(block, Heading))
        (lead, everyone, *across), (heading, *detail) = blocks[:split], blocks[split:]
        assert isinstance(lead, Paragraph) and isinstance(everyone, Table)
        self._lead.say(lead.text)
        self._selected = shown.feature.name
        if everyone != self.list.model.table:
            self.list.show_block(everyone)
        over_time = [block for block in detail if getattr(block, "id", "") in _OVER_TIME]
        by_bin = [block for block in detail if getattr(block, "id", "") not in _OVER_TIME]
        all_clear = Paragraph(tr("No feature raises a concern, and no two are strongly correlated."))
        self.tabs.fill(
            partial(self._show_bins, shown.feature, shown.slices, by_bin),
            partial(self.history.show_blocks, [heading, *over_time] if over_time else shown.section.not_run),
            partial(self.across.show_blocks, across or [all_clear]),
        )
        found = sum(bool(cells["status"]) for cells in everyone.rows)
        self.tabs.setTabText(2, literal(tr("Checks ({n:count})", n=found) if found else tr("Checks")))
        self._show_body(True)
        self._mark()

    def _show_bins(self, feature: Feature, thin: Slices | None, blocks: list[Block]) -> None:
        about, own, *rest = (block for block in blocks if not isinstance(block, Finding))
        assert isinstance(about, Paragraph) and isinstance(own, Table)
        self._about.say(about.text)
        concerns = [replace(block, why="", check="") for block in blocks if isinstance(block, Finding)]
        self.concern.show_blocks(concerns)
        self.concern.setVisible(bool(concerns))
        self.bins.show_block(own)
        self.editor.show_feature(feature, thin)
        self.samples.show_blocks(rest)

    def _mark(self) -> None:
        names = [cells["feature"] for cells in self.list.model.table.rows]
        if self._selected in names:
            self.list.select(names.index(self._selected))

    def _choose(self, index: QModelIndex) -> None:
        if index.isValid() and (name := str(self.list.model.rows[index.row()]["feature"])) != self._selected:
            self._selected = name
            self.session.look(feature=name)
