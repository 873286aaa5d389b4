"""The Scorecard page: points and grades for the score in focus, the benchmarks, and reject inference."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QAbstractItemView, QApplication

from riskeval_gui.analyses.scorecard import BENCHMARK
from riskeval_gui.document.blocks import Block, Paragraph, Table
from riskeval_gui.document.structure import NotRun, Section
from riskeval_gui.errors import Progress, UserError
from riskeval_gui.gui import files
from riskeval_gui.gui.page import MARGIN, Page
from riskeval_gui.gui.panes.scorecard.master import MasterScaleDialog
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.state import State
from riskeval_gui.gui.views.section import SectionView
from riskeval_gui.gui.views.table import TableView
from riskeval_gui.gui.widgets.basic import Button, Card, Label, column, holder, pop_up, row
from riskeval_gui.gui.widgets.fields import Check, Choice, Field, NumberField
from riskeval_gui.gui.widgets.tabs import Tabs
from riskeval_gui.i18n import Text, say, tr
from riskeval_gui.settings.scorecard import MOST_GRADES, Grade
from riskeval_gui.study.card import built, card, card_sql
from riskeval_gui.study.scaling import probability_of, proposed_scale
from riskeval_gui.study.scored_rows import scored_rows
from riskeval_gui.study.sql import DIALECTS


@dataclass(frozen=True, eq=False)
class _Shown:
    scorecard: Section
    rejects: Section
    proposal: tuple[Grade, ...]
    has_card: bool
    holds_out: bool


def _work_out(state: State, progress: Progress) -> _Shown:
    sections = state.section("scorecard", progress), state.section("reject_inference", progress)
    scope = state.scope()
    probability, made = probability_of(scope, scope.score), built(scope)
    proposal = proposed_scale(scope, scope.score, probability) if probability else ()
    return _Shown(*sections, proposal, card(scope) is not None, bool(made and made.ground.partial))


class ScorecardPage(Page):
    def __init__(self, session: Session, name: str) -> None:
        super().__init__(session, name)
        self._proposal: tuple[Grade, ...] = ()
        self.points, self.grades, self.results, self.card, self.rejects = (SectionView(session) for _ in range(5))
        self.tabs = Tabs()
        self._add_points()
        self._add_benchmark()
        self._add_rejects()
        tip = tr("Saves the file's rows as CSV, each with its points, band and decision.")
        self.export = Button(tr("Export the rows…"), self._export, "link", tip)
        self.tabs.setCornerWidget(holder(column(self.export, margin=4)))
        self.setLayout(column(self.tabs))
        self.setContentsMargins(MARGIN, MARGIN // 2, MARGIN, 0)

    def _bound(self, field: Field, path: str) -> Field:
        return field.bind(self.session, f"scorecard.{path}")

    def _add_points(self) -> None:
        self.scaling = [
            self._bound(NumberField(tr("Base points"), -1e6, 1e6, width=64), "scaling.base_points"),
            self._bound(NumberField(tr("Base odds (goods per bad)"), 1e-6, 1e6, width=64), "scaling.base_odds"),
            self._bound(NumberField(tr("Points that double the odds"), 1, 1e4, width=64), "scaling.double_odds"),
        ]
        self.count = self._bound(NumberField(tr("Grades"), 2, MOST_GRADES, whole=True, width=48), "proposed_grades")
        self.adopt = Button(
            tr("Adopt this scale"), self._adopt, tip=tr("The grade tests of the calibration then use it.")
        )
        self.edit = Button(tr("Edit or type a scale…"), self._edit)
        self.discard = Button(tr("Back to the proposal"), self._discard)
        master = row(Label(tr("Master scale"), "heading"), 8, self.count, None, self.adopt, self.discard, self.edit)
        self.tabs.add(tr("Points and grades"), row(*self.scaling, None, spacing=16), self.points, master, self.grades)

    def _add_benchmark(self) -> None:
        tip = tr("Logistic regression on the features' WOE, fitted on the reference sample, with whole points per bin.")
        self.benchmark = self._bound(Check(tr("Build a points scorecard"), tip=tip), "benchmark")
        tip = tr("Gradient-boosted trees cannot be read, but show how much signal the features hold.")
        self.boosted = self._bound(Check(tr("Build boosted trees"), tip=tip), "boosted")
        self.sql = Button(tr("Copy as SQL"), self._offer_sql, tip=tr("The points table as one CASE expression."))
        self.compare = Button(tr("Compare"), partial(self.session.go, "comparison"), "link")
        rules = (
            self._bound(NumberField(tr("Least IV"), 0, 100, width=56), "selection.min_iv"),
            self._bound(NumberField(tr("Highest correlation"), 0, 1, width=56), "selection.max_correlation"),
            self._bound(NumberField(tr("Most features"), 1, 200, whole=True, width=48), "selection.most_features"),
        )
        share = self._bound(NumberField(tr("Held out"), 0.05, 0.9, percent=True, width=56), "hold_out.share")
        seed = self._bound(NumberField(tr("Seed"), 0, 2**31 - 1, whole=True, width=56), "hold_out.seed")
        self._hold_out = holder(row(share, seed, spacing=16))
        self._rules = holder(row(*rules, self._hold_out, None, spacing=16))
        self.features = TableView(self.session)
        self.features.grid.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.features.grid.selectionModel().selectionChanged.connect(self._offer_overruling)
        words = ((True, tr("Put in")), (False, tr("Take out")), (None, tr("Leave to the rules")))
        self.overrule = {used: Button(text, partial(self._overrule, used, text)) for used, text in words}
        hint = Label(tr("Select features to overrule the choice:"), "note")
        self.features.body.insertLayout(1, row(hint, *self.overrule.values(), None))
        choices = Card("", row(self.benchmark, self.boosted, None, self.compare, self.sql, spacing=16), self._rules)
        self.tabs.add(tr("Benchmark"), choices, self.results, self.features, self.card)
        for widget in (self.features, self._rules, self.sql, self.compare):
            widget.hide()

    def _add_rejects(self) -> None:
        kinds = [
            (None, tr("what their scores suggest")),
            (True, tr("declined applicants")),
            (False, tr("not declined")),
        ]
        self.declined = self._bound(Choice(tr("Rows without an outcome are"), kinds), "declined")
        tip = tr(
            "How many times the odds of bad of a declined applicant are those of an approved one with the same score."
        )
        self.uplift = self._bound(NumberField(tr("Uplift"), 0.1, 100, width=56, tip=tip), "uplift")
        self.tabs.add(tr("Reject inference"), row(self.declined, self.uplift, None, spacing=16), self.rejects)

    def refresh(self, state: State) -> None:
        for view in (self.points, self.results, self.rejects):
            view.expect()
        self.compute(lambda progress: _work_out(state, progress), self._show)

    def fail(self, error: UserError) -> None:
        """The choices stay, since one of them may be what mends it."""
        self.tabs.fill()
        for view in (self.points, self.results, self.rejects):
            view.show_error(error)
        for view in (self.grades, self.card):
            view.show_blocks([])

    def reveal(self, setting: str) -> None:
        if field := next((field for field in self.findChildren(Field) if field.setting == setting), None):
            self.tabs.show_tab_of(field)
        super().reveal(setting)

    def _show(self, shown: _Shown) -> None:
        blocks = list(shown.scorecard.blocks)
        split = blocks.index(BENCHMARK) if BENCHMARK in blocks else len(blocks)
        self.tabs.fill(
            partial(self._show_scale, blocks[:split], shown),
            partial(self._show_benchmark, blocks[split + 1 :], shown),
            partial(self.rejects.show_section, shown.rejects),
        )

    def _show_scale(self, blocks: list[Block], shown: _Shown) -> None:
        adopted, self._proposal = bool(self.session.settings.scorecard.master_scale), shown.proposal
        self.points.show_blocks([*blocks[:-1], *shown.scorecard.not_run])
        self.grades.show_blocks(blocks[-1:])
        for widget in (self.count, self.adopt):
            widget.setVisible(bool(shown.proposal) and not adopted)
        self.discard.setVisible(adopted)

    def _show_benchmark(self, blocks: list[Block], shown: _Shown) -> None:
        portfolio = self.shown.portfolio if self.shown else None
        has_features, has_scores = bool(portfolio and portfolio.features), bool(portfolio and portfolio.scores)
        tables = {block.id: block for block in blocks if isinstance(block, Table)}
        selection, points = tables.get("benchmark_features"), tables.get("points")
        results: list[Block | NotRun] = [block for block in blocks if block is not selection and block is not points]
        if not has_features:
            results = [
                NotRun(tr("Benchmark"), tr("A benchmark needs features, and no column is chosen as one."), "features")
            ]
        invitation = tr(
            "A benchmark is a model built here from the features, on the reference sample only. It joins Compare as a "
            "challenger, and shows whether the model under review leaves signal unused."
        )
        self.results.show_blocks(results or [Paragraph(invitation)])
        self.card.show_blocks([points] if points else [])
        if selection:
            if selection is not self.features.model.table:
                self.features.grid.clearSelection()
            self.features.show_block(selection)
        self.features.setVisible(selection is not None)
        self._rules.setVisible(selection is not None)
        self._hold_out.setVisible(shown.holds_out)
        self.sql.setVisible(shown.has_card)
        self.compare.setVisible("benchmark" in tables and has_scores)
        self.benchmark.setVisible(has_scores)
        self._offer_overruling()

    def _chosen_features(self) -> set[str]:
        return {str(self.features.model.rows[at.row()]["feature"]) for at in self.features.grid.selectedIndexes()}

    def _offer_overruling(self) -> None:
        for button in self.overrule.values():
            button.setEnabled(bool(self._chosen_features()))

    def _overrule(self, used: bool | None, name: Text) -> None:
        selection = self.session.settings.scorecard.selection
        for feature in sorted(self._chosen_features()):
            selection = selection.overruled(feature, used)
        self.session.change("scorecard.selection", selection, name)

    def _adopt(self) -> None:
        self.session.change("scorecard.master_scale", self._proposal, tr("Master scale"))

    def _discard(self) -> None:
        self.session.change("scorecard.master_scale", (), tr("Master scale"))

    def _edit(self) -> None:
        MasterScaleDialog(self.session, self, self.session.settings.scorecard.master_scale or self._proposal).open()

    def _offer_sql(self) -> None:
        choices = ((dialect.title, partial(self.copy_sql, name)) for name, dialect in DIALECTS.items())
        pop_up(self, self.sql.mapToGlobal(self.sql.rect().bottomLeft()), *choices)

    def copy_sql(self, dialect: str) -> None:
        if work := self.session.work:
            pipeline, settings = work.pipeline.fork(), self.session.settings
            self.session.jobs.analyse(
                "card sql",
                lambda _: card_sql(pipeline.scope(settings), dialect),
                self._copy,
                self.session.refuse,
                owner=self,
            )

    def _copy(self, sql: str) -> None:
        QApplication.clipboard().setText(sql)
        self.session.tell(tr("The points table is on the clipboard, as a SQL expression."))

    def _export(self) -> None:
        name = say(tr("scored rows"), self.session.settings.report.language)
        if (path := files.ask_save(self, name, tr("CSV file"), "csv")) and (work := self.session.work):
            pipeline, settings, focus = work.pipeline.fork(), work.settings, work.focus

            def rows(progress: Progress) -> Iterator[bytes]:
                scope = pipeline.scope(settings, focus, progress)
                return scored_rows(pipeline.table(settings), scope, settings.report.language, progress)

            files.save_file(self.session, path, rows)
