"""The cells and headings of a table, and how they share the width."""

import math
import re

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from riskeval_gui.document.blocks import Badge, Link
from riskeval_gui.gui import theme
from riskeval_gui.gui.views.table.model import Index, TableModel, is_numeric
from riskeval_gui.gui.widgets.basic import paint_box, paint_pill, pill_width
from riskeval_gui.gui.words import plain

ROW = 25
PAD = 7
_NARROW = 34
_LEAST_TEXT = 150
_MEASURED_ROWS = 300
_Align, _Flag = Qt.AlignmentFlag, Qt.TextFlag
_LEFT = _Align.AlignLeft.value | _Align.AlignVCenter.value | _Flag.TextWordWrap.value
_RIGHT = _Align.AlignRight.value | _Align.AlignVCenter.value
_LONG_CHINESE = re.compile(r"[\u4e00-\u9fff]{5,}")
_TERM = re.compile("每万人|提升度|[好坏]?(?:样本|客户|占比)|.[^好坏样客占]?率?")


def breakable(title: str) -> str:
    """Qt would break Chinese at any character, so a long run gets one break, between the terms nearest its middle."""

    def broken(run: re.Match[str]) -> str:
        at = min((term.start() for term in _TERM.finditer(run[0])), key=lambda start: abs(2 * start - len(run[0])))
        return f"{run[0][:at]}\n{run[0][at:]}"

    return _LONG_CHINESE.sub(broken, title, 1)


def heading_text(title: str, width: int) -> str:
    return title if QFontMetrics(theme.font(11, True)).horizontalAdvance(title) <= width - 2 * PAD else breakable(title)


def wrapped_height(metrics: QFontMetrics, text: str, width: int) -> int:
    return metrics.boundingRect(QRect(0, 0, width - 2 * PAD, 0), _Flag.TextWordWrap, text).height()


class Cells(QStyledItemDelegate):
    def __init__(self, view: QTableView, model: TableModel) -> None:
        super().__init__(view)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, at, place = self._model, index.row(), index.column()
        row, column, area, state = model.rows[at], model.table.columns[place], option.rect, option.state
        cell, tone, total = row.get(column.id), row.get("_tone"), row is model.table.total
        if state & QStyle.StateFlag.State_Selected:
            painter.fillRect(area, theme.colour("primary_soft"))
        if at < len(model.rows) - 1:
            painter.fillRect(area.left(), area.bottom(), area.width(), 1, theme.colour("grid"))
        if state & QStyle.StateFlag.State_HasFocus:
            paint_box(painter, QRectF(area), theme.colour("paper", 0), theme.colour("primary", 120), 3)
        inner = area.adjusted(PAD + model.indents.get(place, 0), 0, -PAD, 0)
        if isinstance(cell, Badge):
            paint_pill(painter, inner.left(), inner.center().y() + 1, cell)
            return
        if column.bar and not total:
            bar = QRectF(area.left() + 3, area.top() + 4, (area.width() - 6) * model.bar(at, place), area.height() - 9)
            paint_box(painter, bar, theme.colour("bad" if "bad" in column.id else "primary", 56), radius=2)
        muted = tone == "muted" or column.interval or (not model.table.header and place == 0)
        painter.setFont(theme.font(12, total or tone == "strong"))
        painter.setPen(theme.colour("primary" if isinstance(cell, Link) else "muted" if muted else "ink"))
        painter.drawText(inner, _RIGHT if is_numeric(column) else _LEFT, model.text(at, place))


class Headings(QHeaderView):
    def __init__(self, view: QTableView, model: TableModel) -> None:
        super().__init__(Qt.Orientation.Horizontal, view)
        self._model = model
        self.setSectionsClickable(True)
        self.setMinimumSectionSize(20)

    def sectionSizeFromContents(self, place: int) -> QSize:
        return QSize(20, ROW)

    def paintSection(self, painter: QPainter, area: QRect, place: int) -> None:
        column, order = self._model.table.columns[place], self._model.order
        sorted_on = order is not None and order[0] == place
        painter.fillRect(area, theme.colour("paper"))
        painter.fillRect(area.left(), area.bottom(), area.width(), 1, theme.colour("guide"))
        painter.setFont(theme.font(11, True))
        painter.setPen(theme.colour("primary" if sorted_on else "muted"))
        side = _Align.AlignRight if is_numeric(column) else _Align.AlignLeft
        flags = side.value | _Align.AlignBottom.value | _Flag.TextWordWrap.value
        inner = area.adjusted(PAD + self._model.indents.get(place, 0), 0, -PAD, -5)
        painter.drawText(inner, flags, heading_text(plain(column.title), area.width()))
        if order and sorted_on:
            painter.setFont(theme.font(8))
            painter.drawText(area, _Align.AlignTop | _Align.AlignHCenter, "▼" if order[1] else "▲")


class Widths:
    """What each column needs, and what it would like."""

    def __init__(self, model: TableModel) -> None:
        usual, bold, heading = (QFontMetrics(theme.font(*font)) for font in ((12,), (12, True), (11, True)))
        count = len(model.rows)
        rows = sorted({*range(0, count, math.ceil(count / _MEASURED_ROWS) or 1), *range(count)[-1:]})
        self.least: list[int] = []
        self.content: list[int] = []
        self.liked: list[int] = []
        for place, column in enumerate(model.table.columns):
            longest = sorted(rows, key=lambda row: len(model.text(row, place).encode()))[-5:]
            content = 0
            for row in longest:
                cells = model.rows[row]
                metrics = bold if cells is model.table.total or cells.get("_tone") == "strong" else usual
                badge = cells.get(column.id)
                width = (
                    pill_width(badge) if isinstance(badge, Badge) else metrics.horizontalAdvance(model.text(row, place))
                )
                content = max(content, width + 2)
            title = plain(column.title) if model.table.header else ""
            word = min(max((heading.horizontalAdvance(word) + 1 for word in breakable(title).split()), default=0), 200)
            word = max(word, min(heading.horizontalAdvance(title) * 2 // 5, 120))
            self.content.append(content + 2 * PAD)
            self.least.append(max(content if is_numeric(column) else min(content, _LEAST_TEXT), word) + 2 * PAD)
            self.liked.append(max(content, heading.horizontalAdvance(title) + 1) + 2 * PAD)

    def share(self, places: list[int], room: int, spread: bool) -> dict[int, int]:
        """The modest wishes are met first. What is left is spread over all columns, or goes to the last."""
        widths = {place: self.least[place] for place in places}
        for wishes in (self.content, self.liked):
            wanting = sorted((p for p in places if wishes[p] > widths[p]), key=lambda p: wishes[p] - widths[p])
            for done, place in enumerate(wanting):
                spare = max(room - sum(widths.values()), 0)
                widths[place] += min(wishes[place] - widths[place], spare // (len(wanting) - done))
        for done, place in enumerate(places):
            spare = max(room - sum(widths.values()), 0)
            takes_share = (spread and self.liked[place] > _NARROW) or place == places[-1]
            widths[place] += spare // (len(places) - done) if takes_share else min(spare // len(places), 16)
        return widths
