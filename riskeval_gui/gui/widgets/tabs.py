"""Tabs over columns of widgets, each of which scrolls by itself."""

from collections.abc import Callable

from PySide6.QtWidgets import QTabWidget, QWidget

from riskeval_gui.gui.widgets.basic import Item, column, holder, scrolling
from riskeval_gui.gui.words import literal
from riskeval_gui.i18n import Words


class Tabs(QTabWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tabBar().setDrawBase(False)
        self._due: dict[int, Callable[[], object]] = {}
        self.currentChanged.connect(self._catch_up)

    def add(self, title: Words, *items: Item) -> None:
        body = column(*items, None, spacing=10)
        body.setContentsMargins(0, 10, 2, 14)
        self.addTab(scrolling(holder(body)), literal(title))

    def fill(self, *fillers: Callable[[], object]) -> None:
        """One for each tab. It runs only once its tab is in front, so that the hidden ones cost nothing."""
        self._due = dict(enumerate(fillers))
        self._catch_up()

    def _catch_up(self) -> None:
        if filler := self._due.pop(self.currentIndex(), None):
            filler()

    def show_tab_of(self, widget: QWidget) -> None:
        for place in range(self.count()):
            if (tab := self.widget(place)) and tab.isAncestorOf(widget):
                self.setCurrentIndex(place)
