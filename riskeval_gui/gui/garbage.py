"""Collects garbage on the GUI thread only. Left to itself, Python would destroy Qt objects on a worker."""

import gc

from PySide6.QtCore import QObject, QTimer


class Collector(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        gc.disable()
        timer = QTimer(self, interval=250)
        timer.timeout.connect(self.collect)
        timer.start()

    def collect(self) -> None:
        due = [
            age for age, pair in enumerate(zip(gc.get_count(), gc.get_threshold(), strict=True)) if pair[0] > pair[1]
        ]
        if due:
            gc.collect(due[-1])
