"""What a user does with the mouse and the keyboard."""

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest

from riskeval_gui.gui.views.chart import ChartView
from riskeval_gui.gui.views.table import TableView

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def click(widget):
    assert widget.isVisible() and widget.isEnabled()
    QTest.mouseClick(widget, LEFT, pos=QPoint(8, widget.height() // 2))


def enter(field, text):
    field.edit.setFocus()
    field.edit.selectAll()
    QTest.keyClick(field.edit, Qt.Key.Key_Delete) if not text else field.edit.insert(text)
    QTest.keyClick(field.edit, Qt.Key.Key_Return)


def choose(choice, value):
    index = [option for option, _ in choice.options].index(value)
    choice.combo.setCurrentIndex(index)
    choice.combo.activated.emit(index)


def charts(window):
    return {view.chart.id: view for view in window.workspace.page.findChildren(ChartView) if view.isVisible()}


def tables(window):
    return {view.model.table.id: view for view in window.workspace.page.findChildren(TableView) if view.isVisible()}


def point(chart, across, down=0.5):
    area = chart.frame.area
    return QPoint(round(area.left() + across * area.width()), round(area.top() + down * area.height()))


def drag(chart, *shares, release=True, held=PLAIN):
    points = [point(chart, *share) if isinstance(share, tuple) else point(chart, share) for share in shares]
    QTest.mousePress(chart, LEFT, held, points[0])
    for at in points[1:]:
        QTest.mouseMove(chart, at)
    if release:
        QTest.mouseRelease(chart, LEFT, held, points[-1])


def drop(window, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    copy = Qt.DropAction.CopyAction
    window.dropEvent(QDropEvent(QPointF(400, 300), copy, data, LEFT, PLAIN))


def command(window, name):
    action = window.menus.commands[name]
    assert action.isEnabled()
    action.trigger()
