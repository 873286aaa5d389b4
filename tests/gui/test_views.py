import math

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLabel

from riskeval_gui.document.blocks import (
    Badge,
    Column,
    Figure,
    Figures,
    Finding,
    Form,
    Heading,
    Link,
    Paragraph,
    Status,
    Table,
)
from riskeval_gui.document.chart import Axis, Chart, Guide, Series
from riskeval_gui.document.palette import LIGHT
from riskeval_gui.document.structure import NotRun, Section
from riskeval_gui.gui import files
from riskeval_gui.gui.views.chart import ChartView, hover
from riskeval_gui.gui.views.section import SectionView
from riskeval_gui.gui.views.table import TableView
from riskeval_gui.gui.widgets.basic import Button
from riskeval_gui.i18n import compose
from tests.gui.driving import LEFT, charts, click, drag

NAME = "=1+1 <b>R&D</b> 违约 č"
CTRL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier
TABLE = Table(
    "t",
    NAME,
    [
        Column("name", "Name"),
        Column("rate", "Rate", "rate", bar=True),
        Column("range", "Range", "ratio", interval=("low", "high"), minor=True),
        Column("status", "Status"),
    ],
    [
        {"name": NAME, "rate": 0.123456789, "low": 0.1, "high": 0.2, "status": Badge(Status.PASS)},
        {"name": "007", "rate": math.nan, "status": Link("gains", compose("Gains")), "why": compose("No bads.")},
        {"name": "10", "rate": np.float64(0.02), "low": 0.01, "high": 0.03, "status": Badge(Status.RED)},
    ],
    total={"name": "Total", "rate": 0.05},
)


@pytest.fixture
def show(window, qtbot):
    def shown(kind, block=None, size=(600, 320)):
        view = kind(window.session)
        qtbot.addWidget(view)
        if block:
            view.show_block(block)
        view.resize(*size)
        view.show()
        return view

    return shown


def colour_at(view, x, y):
    return view.grab().toImage().pixelColor(round(view.frame.x.pixel(x)), round(view.frame.y.pixel(y)))


def test_bars_and_points_are_drawn_where_their_values_are(show):
    series = [Series("", [0, 1], [1.0, 3.0], "good", "bars"), Series("", [0], [2.0], "bad", "points")]
    view = show(ChartView, Chart("c", "", "", Axis(categories=["a", "b"]), Axis(low=0, high=4), series))
    good, bad, paper = (QColor(colour) for colour in (LIGHT.good, LIGHT.bad, LIGHT.paper))
    assert [colour_at(view, *at) for at in ((1, 2.8), (1, 3.2), (0, 1.3), (0, 2))] == [good, paper, paper, bad]


def test_a_log_axis_and_a_sideways_chart_place_values_rightly(show):
    series = [Series("", [0.01, 0.1], [0, 1], "bad", "points")]
    view = show(ChartView, Chart("c", "", "", Axis(low=0.001, high=1, log=True), Axis(categories=["a", "b"]), series))
    area = view.frame.area
    assert view.frame.x.pixel(0.01) == pytest.approx(area.left() + area.width() / 3)
    assert view.frame.y.pixel(0) < view.frame.y.pixel(1) and colour_at(view, 0.1, 1) == QColor(LIGHT.bad)


@pytest.mark.parametrize("kind", ["line", "dashed", "dotted", "trend", "points", "bars"])
@pytest.mark.parametrize("values", [[], [1.0], [math.nan, math.nan], [0.0, math.inf, math.nan, -1e300, 2.0]])
@pytest.mark.parametrize("log", [False, True])
def test_degenerate_series_are_drawn_and_read_without_complaint(show, kind, values, log):
    series = [Series(NAME, list(range(len(values))), values, "primary", kind, values, values)]
    guides = [Guide("y", math.nan, label="limit"), Guide("x", -math.inf, math.inf)]
    view = show(ChartView, Chart("c", NAME, NAME * 9, Axis(NAME), Axis(log=log), series, guides), (220, 262))
    assert not view.grab().isNull()
    read_out = hover.read(view.chart, view.frame, view.frame.area.center())
    assert (read_out is not None) == bool(np.isfinite(values).any())


def test_hovering_reads_every_series_at_that_place(show):
    series = [
        Series(NAME, [0, 1], [0.1, 0.25], kind="trend", low=[0, 0.2], high=[0.2, 0.3]),
        Series("b", [0, 1], [0, 0.5]),
    ]
    view = show(ChartView, Chart("c", "", "", Axis("Month", categories=["Jan", "Feb"]), Axis(format="percent"), series))
    read_out = hover.read(view.chart, view.frame, QPointF(view.frame.x.pixel(0.8), 100))
    assert read_out.heading == "Month:  Feb"
    assert [hit.text for hit in read_out.hits] == [f"{NAME}:  25.0% (20.0% – 30.0%)", "b:  50.0%"]


def test_zooming_panning_and_resetting_leave_the_cutoff_alone(opened):
    roc = charts(opened)["roc"]
    drag(roc, (0.0, 0.0), (0.5, 0.5), held=SHIFT)
    assert (roc.frame.x.low, roc.frame.x.high, roc.frame.y.low) == pytest.approx((0, 0.5, 0.5), abs=0.01)
    drag(roc, 0.9, 0.4, held=CTRL)
    assert (roc.frame.x.low, roc.frame.x.high) == pytest.approx((0.25, 0.75), abs=0.01)
    QTest.keyClick(roc, Qt.Key.Key_0)
    assert (roc.frame.x.low, roc.frame.x.high) == (0, 1) and not opened.session.work.past


def test_a_chart_is_enlarged_copied_and_saved(opened, settle, tmp_path, monkeypatch):
    ks = charts(opened)["ks"]
    QTest.keyClick(ks, Qt.Key.Key_C, CTRL)
    assert QApplication.clipboard().image().width() >= 1400
    monkeypatch.setattr(files, "ask_save", lambda *_: tmp_path / "ks.png")
    ks.save()
    QTest.keyClick(ks, Qt.Key.Key_Return)
    settle()
    assert QImage(str(tmp_path / "ks.png")).width() >= 1400
    large = ks.findChild(QDialog).findChild(ChartView)
    drag(large, 0.3, 0.5)
    assert large.width() > 2 * ks.width() and large.mark() == ks.mark() and len(opened.session.work.past) == 1


def column_of(view, place):
    return [view.model.text(row, place) for row in range(len(view.model.rows))]


def test_sorting_goes_up_down_and_back_with_blanks_and_the_total_last(show):
    view = show(TableView, TABLE)
    header, orders = view.grid.horizontalHeader(), []
    for _ in range(3):
        QTest.mouseClick(header.viewport(), LEFT, pos=QPointF(header.sectionPosition(1) + 20, 10).toPoint())
        orders.append(column_of(view, 1))
    assert orders == [
        ["2.00%", "12.35%", "–", "5.00%"],
        ["12.35%", "2.00%", "–", "5.00%"],
        ["12.35%", "–", "2.00%", "5.00%"],
    ]
    view.sort_on(0)
    assert column_of(view, 0) == ["007", "10", NAME, "Total"]


def test_a_copied_table_holds_exact_numbers_and_text_that_stays_text(show):
    QTest.keyClick(show(TableView, TABLE).grid, Qt.Key.Key_C, CTRL)
    data = QApplication.clipboard().mimeData()
    assert [line.split("\t") for line in data.text().splitlines()][:3] == [
        ["Name", "Rate", "Range, from", "Range, to", "Status"],
        [f"'{NAME}", "0.123456789", "0.1", "0.2", "Pass"],
        ["007", "", "", "", "Gains"],
    ]
    assert 'sdnum="1033;0;@">=1+1 &lt;b&gt;R&amp;D&lt;/b&gt; 违约 č<' in data.html() and 'x:num="0.02"' in data.html()


def test_minor_columns_give_way_on_a_narrow_page_and_can_be_called_back(show):
    view = show(TableView, TABLE, (330, 300))
    assert view.grid.isColumnHidden(2)
    click(next(button for button in view.findChildren(Button) if button.text() == "1 more column"))
    assert not view.grid.isColumnHidden(2)


def test_a_long_table_writes_only_what_is_looked_at(show):
    view = show(TableView, Table("t", "", [Column("n", "n", "count")], [{"n": n} for n in range(50_000)]))
    view.grab()
    assert len(view.model._written) < 500 and view.grid.height() < 700


def test_every_kind_of_block_is_shown_and_updated_in_place(show, qtbot):
    def section(n):
        chart = Chart("c", "", "", Axis(), Axis(), [Series("", [0, 1], [0, n])])
        blocks = [
            Heading(NAME),
            Paragraph(compose("{name!b} {n}", name=NAME, n=n)),
            Figures([Figure("f", compose("F"), n, "count")]),
            chart,
            chart,
            TABLE,
            Table("hidden", "", TABLE.columns, TABLE.rows, appendix=True),
            Finding("f", "red", NAME, "seen", why="why"),
            Form([(compose("yes"), True)], "text", [(compose("Owner"), NAME)]),
        ]
        return Section("s", compose("S"), blocks, not_run=[NotRun(compose("By month"), compose("No date"), "date")])

    view, asked = show(SectionView, size=(900, 1200)), []
    view.session.navigated.connect(lambda page, setting: asked.append(setting))
    view.show_section(section(1))
    qtbot.waitUntil(lambda: view.settled)
    first = dict(view.views)
    view.show_section(section(2))
    qtbot.waitUntil(lambda: view.settled)
    assert view.views == first and len(first) == 9
    left, right = view.findChildren(ChartView)
    assert left.y() == right.y() and left.chart.series[0].y[1] == 2
    assert any("<b>=1+1 &lt;b&gt;R&amp;D&lt;/b&gt; 违约 č</b> 2" in label.text() for label in view.findChildren(QLabel))
    click(next(button for button in view.findChildren(Button) if button.text() == "Set it…"))
    assert asked == ["date"]
