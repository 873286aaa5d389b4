"""The status bar with its progress, and the notices that float over the foot of the window."""

import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QFrame, QProgressBar, QStatusBar, QWidget

from riskeval_gui.gui.session import Notice, Session
from riskeval_gui.gui.widgets.basic import Button, Elided, Label, clear, holder, restyle, row
from riskeval_gui.gui.words import plain
from riskeval_gui.i18n import compose, tr

_QUIET_SECONDS = 0.25
"""Work that is over sooner shows no progress, which would only flicker."""


class StatusBar(QStatusBar):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._since = session, 0.0
        self.status, self._doing, self._bar = Elided(role="note"), Label(role="note"), QProgressBar()
        self._bar.setFixedWidth(140)
        self._bar.setTextVisible(False)
        self._bar.setAccessibleName(plain(tr("Progress")))
        self.progress = holder(row(self._doing, self._bar, Button(tr("Cancel"), session.cancel, "link")))
        self.setSizeGripEnabled(False)
        self.setContentsMargins(12, 0, 8, 0)
        self.setFixedHeight(26)
        self.addWidget(self.status, 1)
        self.addPermanentWidget(self.progress)
        self.progress.hide()
        self._clock = QTimer(self, interval=90)
        self._clock.timeout.connect(self._show_progress)
        session.jobs.started.connect(self._watch)
        session.opened.connect(self._show_status)
        session.refreshed.connect(self._show_status)
        self._show_status()
        self._watch()

    def _show_status(self) -> None:
        self.status.say(self._session.state.status if self._session.state else "")

    def _watch(self) -> None:
        if not self.progress.isVisible():
            self._since = time.monotonic()
        if not self._clock.isActive():
            self._clock.start()

    def _show_progress(self) -> None:
        jobs = self._session.jobs.watched
        self.progress.setVisible(bool(jobs) and time.monotonic() - self._since > _QUIET_SECONDS)
        if jobs:
            self._doing.say(jobs[0].doing or tr("Working…"))
            self._bar.setRange(0, 100 if jobs[0].doing else 0)
            self._bar.setValue(round(jobs[0].share * 100))
        else:
            self._clock.stop()


class Toast(QFrame):
    """An error stays until it is dismissed or other data is opened; other notices go by themselves."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("toast")
        self.notice: Notice | None = None
        self._over, self._line = parent, row(margin=10)
        self.setLayout(self._line)
        self._clock = QTimer(self, singleShot=True)
        self._clock.timeout.connect(self.dismiss)
        session.told.connect(self.tell)
        session.opened.connect(self.dismiss)
        parent.installEventFilter(self)
        self.hide()

    def tell(self, notice: Notice) -> None:
        self.notice = notice
        clear(self._line)
        restyle(self, "role", "error" if notice.error else "news")
        words = compose("▲  {words}", words=notice.words) if notice.error else notice.words
        label = Label(words, wrap=True)
        label.setFixedWidth(min(label.fontMetrics().horizontalAdvance(plain(words)) * 11 // 10 + 8, 560))
        offers = [Button(text, partial(self._take, offer)) for text, offer in notice.offers]
        for widget in (label, *offers, Button(tr("Dismiss"), self.dismiss, "link")):
            self._line.addWidget(widget)
            widget.show()
        self.setAccessibleName(plain(notice.words))
        self._place()
        self.show()
        self.raise_()
        self._clock.stop()
        if not notice.error:
            self._clock.start(20_000 if offers else 3000 + 50 * len(plain(words)))

    def _take(self, offer: Callable[[], object]) -> None:
        self.dismiss()
        offer()

    def dismiss(self) -> None:
        self.notice = None
        self.hide()

    def _place(self) -> None:
        width = self.sizeHint().width()
        self.resize(width, max(self.heightForWidth(width), 44))
        self.move((self._over.width() - width) // 2, self._over.height() - self.height() - 42)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False
