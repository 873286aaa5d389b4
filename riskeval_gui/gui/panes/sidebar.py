"""The list of pages."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from riskeval_gui.document.blocks import Status
from riskeval_gui.gui import theme
from riskeval_gui.gui.pages import Entry
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.widgets.basic import paint_box
from riskeval_gui.gui.words import plain
from riskeval_gui.i18n import tr

_COUNT = Qt.ItemDataRole.UserRole


class Sidebar(QListWidget):
    def __init__(self, session: Session, entries: Sequence[Entry]) -> None:
        super().__init__()
        self._session, self._entries = session, entries
        self.links = {entry.name: QListWidgetItem(plain(entry.title), self) for entry in entries}
        self.setObjectName("sidebar")
        self.setAccessibleName(plain(tr("Pages")))
        self.setFixedWidth(168)
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_Rows(self))
        for item in self.links.values():
            item.setSizeHint(QSize(100, 34))
        self.currentRowChanged.connect(self._choose)
        session.refreshed.connect(self._follow)
        session.counted.connect(self._count)
        self._follow()

    @property
    def reachable(self) -> list[str]:
        return [name for name, item in self.links.items() if item.flags() and not item.isHidden()]

    def mark(self, name: str) -> None:
        self.blockSignals(True)
        self.setCurrentItem(self.links[name])
        self.blockSignals(False)

    def _choose(self, place: int) -> None:
        if place >= 0:
            self._session.go(self._entries[place].name)

    def _follow(self) -> None:
        state, flag = self._session.state, Qt.ItemFlag
        self.blockSignals(True)
        for entry in self._entries:
            usable = entry.name in ("data", self._session.page) or (state and state.study)
            link, hidden = self.links[entry.name], not entry.when(self._session.settings)
            if link.isHidden() != hidden:
                link.setHidden(hidden)
            link.setFlags(flag.ItemIsEnabled | flag.ItemIsSelectable if usable else flag.NoItemFlags)
        self.blockSignals(False)

    def _count(self, name: str, count: int) -> None:
        if name in self.links:
            self.links[name].setData(_COUNT, count)


class _Rows(QStyledItemDelegate):
    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        area, state, flag = QRectF(option.rect), option.state, QStyle.StateFlag
        chosen, usable = bool(state & flag.State_Selected), state & flag.State_Enabled
        if chosen or (usable and state & flag.State_MouseOver):
            keyed = state & flag.State_HasFocus and state & flag.State_KeyboardFocusChange
            fill = theme.colour("primary_soft" if chosen else "backdrop")
            paint_box(painter, area, fill, theme.colour("primary") if keyed else None, 6)
        painter.setFont(theme.font(13, chosen))
        painter.setPen(theme.colour("primary" if chosen else "ink" if usable else "reference"))
        painter.drawText(area.adjusted(12, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, index.data())
        if count := index.data(_COUNT):
            ink, soft = theme.palette().lights[Status.AMBER]
            width = 13 + 7 * len(str(count))
            badge = QRectF(area.right() - width - 8, area.center().y() - 9, width, 18)
            paint_box(painter, badge, QColor(soft), radius=9)
            painter.setFont(theme.font(11, True))
            painter.setPen(QColor(ink))
            painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, str(count))
