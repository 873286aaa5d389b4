"""The pages of the PDF. Only those in view are drawn, and an old picture stays until its new one is ready."""

import math
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QWidget

from riskeval_gui.errors import UserError
from riskeval_gui.gui import theme
from riskeval_gui.gui.panes.report.printout import Printout, picture
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.widgets.basic import Label, column, row
from riskeval_gui.gui.widgets.fields import Choice
from riskeval_gui.gui.words import plain
from riskeval_gui.i18n import tr

_GAP = 16
_WIDEST = 1100
_SPARE = 3
"""Pictures kept on either side of those in view."""


class Sheets(QAbstractScrollArea):
    turned = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.printout: Printout | None = None
        self.pictures: dict[int, tuple[tuple[Printout, int], QImage]] = {}
        self._whole = self._drawing = False
        self._width = self._pitch = 1
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName(plain(tr("Preview")))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(40)
        self.verticalScrollBar().valueChanged.connect(self._moved)

    @property
    def place(self) -> float:
        """How far down the view starts, in pages."""
        return self.verticalScrollBar().value() / self._pitch

    @property
    def page(self) -> int:
        """The one in the middle of the view, from 1."""
        return min(int(self.place + self.viewport().height() / 2 / self._pitch) + 1, self._pages)

    @property
    def _pages(self) -> int:
        return self.printout.pages if self.printout else 0

    @property
    def in_view(self) -> range:
        return range(int(self.place), min(math.ceil(self.place + self.viewport().height() / self._pitch), self._pages))

    def shows(self, section: str) -> bool:
        """Whether the section's heading is in view."""
        start = self.printout.starts.get(section, -1.0) if self.printout else -1.0
        return -0.01 < start - self.place < self.viewport().height() / self._pitch - 0.1

    def go(self, place: float) -> None:
        self.verticalScrollBar().setValue(round((int(place) if self._whole else place) * self._pitch))

    def show_printout(self, printout: Printout | None) -> None:
        if not (printout and self.printout and printout.pdf == self.printout.pdf):
            self.printout = printout
        self._fit()

    def show_whole(self, whole: bool) -> None:
        self._whole, page = whole, self.page
        self._fit()
        self.go(page - 1)

    def _fit(self) -> None:
        place, view, bar = self.place, self.viewport().size(), self.verticalScrollBar()
        if self.printout:
            tallest = (view.height() - 2 * _GAP) / self.printout.shape if self._whole else _WIDEST
            self._width = max(int(min(view.width() - 2 * _GAP, tallest)), 50)
            self._pitch = round(self._width * self.printout.shape) + _GAP
            bar.setRange(0, max(self._pitch * self._pages + _GAP - view.height(), 0))
            bar.setPageStep(self._pitch if self._whole else view.height())
            bar.setValue(round(place * self._pitch))
        self._moved()

    def _moved(self) -> None:
        self.viewport().update()
        self.turned.emit()
        self._draw_next()

    def _draw_next(self) -> None:
        if self._drawing or not self.printout:
            return
        shown, wanted = self.in_view, (self.printout, round(self._width * self.devicePixelRatioF()))
        self.pictures = {
            n: kept for n, kept in self.pictures.items() if shown.start - _SPARE <= n < shown.stop + _SPARE
        }
        for number in shown:
            if number not in self.pictures or self.pictures[number][0] != wanted:
                self._drawing = True
                work, done = partial(_picture, wanted[0], number, wanted[1]), partial(self._drawn, number, wanted)
                self._session.jobs.analyse("preview", work, done, self._failed, owner=self, quiet=True)
                return

    def _drawn(self, number: int, made_for: tuple[Printout, int], image: QImage) -> None:
        self.pictures[number], self._drawing = (made_for, image), False
        self.viewport().update()
        self._draw_next()

    def _failed(self, error: UserError) -> None:
        self._drawing = False
        self._session.refuse(error)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self.go(0 if event.key() == Qt.Key.Key_Home else self._pages)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio, top = self.devicePixelRatioF(), _GAP - self.verticalScrollBar().value()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), theme.colour("backdrop"))
            painter.setPen(theme.colour("primary" if self.hasFocus() else "guide", 140))
            for number in self.in_view:
                # On whole device pixels, or the picture would be resampled and blur.
                left, down = (self.viewport().width() - self._width) // 2, top + number * self._pitch
                corner = QPointF(round(left * ratio), round(down * ratio)) / ratio
                sheet = QRectF(corner.x(), corner.y(), self._width, self._pitch - _GAP)
                painter.fillRect(sheet, QColor("white"))
                if kept := self.pictures.get(number):
                    (_, pixels), image = kept
                    if pixels == round(self._width * ratio):
                        image.setDevicePixelRatio(ratio)
                        painter.drawImage(corner, image)
                    else:
                        painter.drawImage(sheet, image)
                        self._draw_next()
                painter.drawRect(sheet.adjusted(-1, -1, 0, 0))


def _picture(printout: Printout, number: int, pixels: int, _: object) -> QImage:
    return picture(printout, number, pixels)


class Preview(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.sheets, self.counter, self._updating = Sheets(session), Label(role="muted"), Label(role="note")
        self.error = Label(role="warning", wrap=True)
        self.error.hide()
        self.zoom = Choice(tr("Zoom"), [(False, tr("Page width")), (True, tr("Whole page"))], caption="none")
        self.zoom.show_value(False)
        self._chosen, self._afresh, self._section = False, False, ""
        self.zoom.edited.connect(self._zoom)
        self.sheets.turned.connect(self._count)
        bar = column(row(Label(tr("Preview"), "caps"), self.counter, self._updating, None, self.zoom, spacing=12))
        bar.addWidget(self.error)
        bar.setContentsMargins(_GAP, 8, _GAP + 11, 4)
        self.setLayout(column(bar, self.sheets, spacing=0))

    def start_over(self) -> None:
        """The next PDF is another document, in which the old place means nothing."""
        self._afresh = True

    def expect(self) -> None:
        self._updating.say(tr("Updating…"))

    def show_printout(self, printout: Printout) -> None:
        self._updating.say("")
        self.error.say_or_hide(None)
        first, watched = self._afresh or not self.sheets.printout, self.sheets.shows(self._section)
        self._afresh = False
        self.sheets.show_printout(printout)
        if first:  # the top of a cover is an empty page
            self.sheets.go(int(printout.starts.get("summary", 0)))
        elif watched and not self.sheets.shows(self._section):  # the edit has moved it
            self.show_section(self._section)

    def show_error(self, error: UserError) -> None:
        """The old pages go, since they are no longer what an export would give."""
        self._updating.say("")
        self.error.say_or_hide(error.text)
        self.sheets.show_printout(None)

    def show_section(self, name: str) -> None:
        self._section = name
        if (printout := self.sheets.printout) and name in printout.starts:
            self.sheets.go(printout.starts[name])

    def suggest_whole(self, whole: bool) -> None:
        """Until the user chooses a zoom."""
        if not self._chosen and whole != self.zoom.value:
            self.zoom.show_value(whole)
            self.sheets.show_whole(whole)

    def _zoom(self) -> None:
        self._chosen = True
        self.sheets.show_whole(self.zoom.value)

    def _count(self) -> None:
        printout = self.sheets.printout
        self.counter.say(tr("Page {page} of {pages}", page=self.sheets.page, pages=printout.pages) if printout else "")
