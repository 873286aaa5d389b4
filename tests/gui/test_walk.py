"""A seeded random walk through the real window, mostly without waiting for its jobs.

After each burst, what is on screen must equal what a new pipeline makes of the same settings.
"""

import os
import random

import numpy as np
from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtTest import QTest

from riskeval_gui import formats
from riskeval_gui.document.blocks import Figures, Paragraph, Table
from riskeval_gui.document.chart import Chart
from riskeval_gui.errors import UserError
from riskeval_gui.gui import exports, opening
from riskeval_gui.gui.jobs import Stopped
from riskeval_gui.gui.panes.editor.cutoff import TARGETS
from riskeval_gui.gui.views.chart import ChartView
from riskeval_gui.gui.views.prose import FiguresView, TextView
from riskeval_gui.gui.views.table import TableView
from riskeval_gui.gui.widgets.basic import Button
from riskeval_gui.gui.widgets.fields import Check, Choice, TextField
from riskeval_gui.gui.words import language, plain
from riskeval_gui.review.pipeline import Pipeline
from riskeval_gui.settings.source import ScoreRole
from riskeval_gui.study.desk import Desk
from tests.gui.driving import LEFT, choose, drag, enter

SEED, STEPS = int(os.environ.get("WALK_SEED", 7)), int(os.environ.get("WALK_STEPS", 2000))
BURST = 40
TYPED = ("", "0", "3", "0.05", "12%", "0.6", "250", "5,000", "-1", "1e12", "oops", "=1+1 <b>违约", "0.1, 0.2")
ROLES = {
    "scores": (None, (ScoreRole("score_points"), ScoreRole("pd")), (ScoreRole("pd", "safer"),), (ScoreRole("gone"),)),
    "sample": (None, "", "channel"),
    "date": (None, ""),
    "segments": ((), ("channel",)),
    "amount": ("", "amount", "amount"),
    "bad": ((), ("0",)),
}
CHECKED_PAGES = (
    "overview",
    "discrimination",
    "gains",
    "strategy",
    "calibration",
    "stability",
    "segments",
    "comparison",
)


class Walker:
    def __init__(self, window, paths, folder):
        self.window, self.session, self.paths, self.folder = window, window.session, paths, folder
        self.random = random.Random(SEED)
        self.moves = {
            self.drag: 30,
            self.press_key: 15,
            self.fill_in: 20,
            self.press_button: 8,
            self.undo: 8,
            self.use_table: 5,
            self.turn_page: 6,
            self.change_role: 2,
            self.session.cancel: 1,
            self.open: 0.8,
            self.reopen: 0.4,
            self.export: 0.3,
            self.dress: 0.4,
        }

    def step(self):
        move = self.random.choices(list(self.moves), list(self.moves.values()))[0] if self.session.work else self.open
        move()
        QCoreApplication.processEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def some(self, kind, within=None):
        found = (within or self.window).findChildren(kind)
        usable = [widget for widget in found if widget.isVisible() and widget.isEnabled()]
        return self.random.sample(usable, min(len(usable), 1))

    def drag(self):
        for chart in self.some(ChartView):
            held = self.random.choice([Qt.KeyboardModifier.NoModifier] * 9 + [Qt.KeyboardModifier.ShiftModifier])
            drag(chart, *((self.random.uniform(-0.01, 1.1), self.random.random()) for _ in range(3)), held=held)

    def press_key(self):
        for chart in self.some(ChartView):
            QTest.keyClick(chart, self.random.choice([Qt.Key.Key_Left, Qt.Key.Key_Right] * 4 + [Qt.Key.Key_0]))

    def fill_in(self):
        kind = self.random.choice([TextField] * 4 + [Choice] * 2 + [Check])
        for field in self.some(kind):
            if kind is TextField:
                enter(field, self.random.choice(TYPED))
            elif kind is Check:
                field.box.click()
            elif field.options:
                choose(field, self.random.choice(field.options)[0])

    def press_button(self):
        editor = self.window.workspace.editor
        for button in self.some(Button, editor):
            if button is editor.cutoff.targets:
                editor.cutoff.start_target(self.random.choice(list(TARGETS)))
            else:
                button.click()

    def undo(self):
        self.window.menus.commands[self.random.choice(["undo", "undo", "redo"])].trigger()

    def use_table(self):
        for table in self.some(TableView):
            rows, columns = table.model.rowCount(), table.model.columnCount()
            if rows and columns:
                table.sort_on(self.random.randrange(columns))
                cell = table.grid.visualRect(table.model.index(self.random.randrange(rows), 0))
                QTest.mouseClick(table.grid.viewport(), LEFT, pos=cell.center())

    def turn_page(self):
        names = self.window.workspace.sidebar.reachable
        self.session.go(self.random.choice(names + [name for name in names if name in ("overview", "strategy")] * 3))

    def change_role(self):
        role = self.random.choice(list(ROLES))
        self.session.change(f"roles.{role}", self.random.choice(ROLES[role]), role)

    def open(self):
        opening.open_files(self.window, [self.random.choice(self.paths)])

    def reopen(self):
        self.random.choice([self.session.reload, self.session.close, self.window.workspace.header.back.click])()

    def export(self):
        kind = self.random.choice(list(exports.KINDS))
        exports.export(self.session, kind, self.folder / f"walk.{kind}")

    def dress(self):
        self.window.appearance.choose(*self.random.choice([("language", "zh"), ("language", "en"), ("theme", "dark")]))


def digest(block):
    match block:
        case Table():
            return sorted([column.write(row, language()) for column in block.columns] for row in block.rows)
        case Chart():
            return [plain(block.title), *(np.asarray(series.y, float).tobytes() for series in block.series)]
        case Figures():
            return [(plain(tile.label), repr(float(tile.value or 0)), plain(tile.detail)) for tile in block.tiles]
    return plain(block.text)


def on_screen(view):
    match view:
        case TableView():
            rows, columns = range(len(view.model.table.rows)), range(view.model.columnCount())
            return sorted([view.model.text(row, column) for column in columns] for row in rows)
        case ChartView():
            return digest(view.chart)
        case FiguresView():
            return digest(Figures([tile.figure for tile in view.tiles]))
        case TextView():
            return plain(view.words).removeprefix("•  ")
    return None


def is_fresh(window):
    """Fails on a stale figure. False if there were no figures to compare."""
    session, pipeline = window.session, Pipeline()
    if not session.work or isinstance(session.state.error, Stopped):
        return False
    assert session.current and not session.dragging
    try:
        desk = Desk(pipeline.scope(session.settings, session.work.focus))
    except UserError as error:
        assert str(session.state.error) == str(error) and session.reading is None
        return False
    reading, editor = desk.read(desk.cutoff), window.workspace.editor
    figures = editor.outcome.figures()
    assert figures["cost"] == formats.write(reading.cost, "money")
    assert figures["tp"] == formats.write(reading.confusion.tp, "count")
    assert editor.cutoff.box.edit.isModified() or editor.cutoff.box.edit.text() == plain(desk.score.write(desk.cutoff))
    view = window.workspace.page.view if session.page in CHECKED_PAGES else None
    if not view or not view.section:
        return False
    blocks = pipeline.page(session.page, session.settings, session.work.focus).blocks
    kinds = Table | Chart | Figures | Paragraph
    wanted = [digest(block) for block in blocks if isinstance(block, kinds) and not getattr(block, "appendix", False)]
    shown = [on_screen(each) for key, each in view.views.items() if key[0] != "Heading"]
    assert sorted(map(repr, wanted)) == sorted(repr(each) for each in shown if each is not None)
    assert view.settled
    return True


def test_a_random_walk_ends_in_no_crash_and_no_stale_figure(window, settle, loans, tmp_path):
    (tmp_path / "empty.csv").touch()
    paths = [loans("a.csv", 400)[0], loans("b.csv", 90, seed=2)[0], loans("c.csv", 700, seed=3)[0]]
    walker, compared = Walker(window, [*paths, str(tmp_path / "empty.csv")], tmp_path), 0
    settle()
    for _ in range(STEPS // BURST):
        for _ in range(BURST):
            walker.step()
        settle()
        compared += is_fresh(window)
        if window.session.work and not window.session.reading:
            opening.open_files(window, paths[:1])
            settle()
        if window.session.work and window.session.page == "data":
            window.session.go("overview")
    assert compared > STEPS // BURST // 5
    walker.open()
    window.close()
