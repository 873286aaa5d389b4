"""Every command, as a table from which the menus and shortcuts are made. A new command needs one line here."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence

from riskeval_gui.gui import exports, opening
from riskeval_gui.gui.help.viewer import show_help
from riskeval_gui.gui.projects import opener, recovery, saver
from riskeval_gui.gui.session import Session
from riskeval_gui.i18n import Text, Words, tr

if TYPE_CHECKING:
    from riskeval_gui.gui.window import Window

Keys = QKeySequence.StandardKey


def always(session: Session) -> bool:
    return True


def has_work(session: Session) -> bool:
    return session.work is not None


@dataclass(frozen=True)
class Action:
    id: str
    text: Words | Callable[[Session], Words]
    run: Callable[["Window"], object]
    keys: QKeySequence.StandardKey | str = ""
    enabled: Callable[[Session], bool] = always


@dataclass(frozen=True)
class Submenu:
    """Its entries are listed each time that it opens: words, whether it is the chosen one, and what it does."""

    text: Text
    entries: Callable[["Window"], list[tuple[Words, bool | None, Callable[[], object]]]]


def _undo_text(session: Session) -> Words:
    return tr("Undo: {edit}", edit=session.work.past[-1].name) if session.work and session.work.past else tr("Undo")


def _redo_text(session: Session) -> Words:
    return tr("Redo: {edit}", edit=session.work.future[-1].name) if session.work and session.work.future else tr("Redo")


def _export(kind: exports.Kind, text: Text, keys: str = "") -> Action:
    return Action(kind, text, lambda w: exports.ask_and_export(w.session, w, kind), keys, exports.can_export)


# None is a separator. Menu titles alone keep their ampersand, which marks the Alt key's letter.
MENUS: dict[Text, list[Action | Submenu | None]] = {
    tr("&File"): [
        Action("open", tr("Open…"), opening.ask_and_open, Keys.Open),
        Submenu(tr("Open recent"), opening.recent_entries),
        Action("paste", tr("Paste a table"), opening.paste_table, Keys.Paste),
        Action("example", tr("Open the example"), opening.open_example),
        Action("reload", tr("Read the data again"), lambda w: w.session.reload(), "F5", has_work),
        None,
        Action("save", tr("Save project"), saver.save, Keys.Save, has_work),
        Action("save_as", tr("Save project as…"), lambda w: saver.save(w, ask=True), "Ctrl+Shift+S", has_work),
        Action("next_review", tr("Review new data…"), opener.ask_and_review, "Ctrl+R"),
        Action("recover", tr("Recover unsaved work…"), recovery.offer_again),
        None,
        _export("pdf", tr("Export PDF report…"), "Ctrl+P"),
        _export("xlsx", tr("Export Excel scorecard…"), "Ctrl+E"),
        _export("json", tr("Export JSON figures…")),
        Submenu(tr("Report language"), lambda w: exports.language_entries(w.session)),
        None,
        Action("close", tr("Close"), lambda w: w.session.close(), Keys.Close, has_work),
        Action("quit", tr("Quit"), lambda w: w.close(), "Ctrl+Q"),
    ],
    tr("&Edit"): [
        Action("undo", _undo_text, lambda w: w.session.undo(), Keys.Undo, lambda s: bool(s.work and s.work.past)),
        Action("redo", _redo_text, lambda w: w.session.redo(), Keys.Redo, lambda s: bool(s.work and s.work.future)),
        None,
        Action("cutoff", tr("Type a cut-off"), lambda w: w.session.ask_for("rule"), "Ctrl+L", exports.can_export),
        Action("costs", tr("Type the costs"), lambda w: w.session.ask_for("miss"), "Ctrl+K", exports.can_export),
    ],
    tr("&View"): [
        Action("next", tr("Next page"), lambda w: w.turn_page(1), "Ctrl+PgDown", has_work),
        Action("previous", tr("Previous page"), lambda w: w.turn_page(-1), "Ctrl+PgUp", has_work),
        Action("editor", tr("Show or hide the cut-off panel"), lambda w: w.toggle_editor(), "F9", exports.can_export),
        None,
        Submenu(tr("Theme"), lambda w: w.appearance.theme_entries()),
        Submenu(tr("Language · 语言"), lambda w: w.appearance.language_entries()),
        Action("full", tr("Full screen"), lambda w: w.toggle_full_screen(), Keys.FullScreen),
    ],
    tr("&Help"): [
        Action("help", tr("RiskEval guide"), lambda w: show_help(w, w.session.page if w.session.work else ""), "F1"),
        Action("metrics", tr("Which metric for which question?"), lambda w: show_help(w, "which")),
        None,
        Action("about", tr("About RiskEval"), lambda w: w.about()),
    ],
}
