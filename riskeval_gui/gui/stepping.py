"""The keys that move the cut-off, wherever the focus is on a chart or the slider."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from riskeval_gui.gui.session import Session

_SHARES: dict[int, float] = {
    Qt.Key.Key_Left: -0.005,
    Qt.Key.Key_Right: 0.005,
    Qt.Key.Key_Down: -0.005,
    Qt.Key.Key_Up: 0.005,
}


def press(session: Session, event: QKeyEvent, sign: int = 1) -> bool:
    """Half a percent of the rows a step; ten times that with Shift, and one distinct score with Ctrl."""
    desk, share = session.state and session.state.desk, _SHARES.get(event.key())
    if not (desk and share and session.reading):
        return False
    held = event.modifiers()
    size = 10 if held & Qt.KeyboardModifier.ShiftModifier else 1e-9 if held & Qt.KeyboardModifier.ControlModifier else 1
    session.drag(desk.step(session.reading.cutoff, share * size * sign))
    return True


def release(session: Session, event: QKeyEvent) -> None:
    """A key that is held down is one drag."""
    if event.key() in _SHARES and not event.isAutoRepeat():
        session.release()
