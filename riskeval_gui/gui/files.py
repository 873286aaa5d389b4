"""Asking for files in the folders last used, and saving them off the GUI thread."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import QBuffer, QStandardPaths, QUrl
from PySide6.QtGui import QDesktopServices, QImage
from PySide6.QtWidgets import QFileDialog, QWidget

from riskeval_gui.errors import Progress
from riskeval_gui.gui import preferences
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.widgets.basic import finish_typing
from riskeval_gui.gui.words import plain
from riskeval_gui.i18n import Words, tr
from riskeval_gui.storage import check_target, write_atomically

DATA_ENDINGS = "csv tsv txt xlsx xlsm xls xlsb ods parquet sas7bdat xpt dta"


def _folder(purpose: str) -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    known = (preferences.recall(f"folder/{purpose}", ""), preferences.recall("folder/open", ""), documents)
    return next((Path(folder) for folder in known if folder and Path(folder).is_dir()), Path.home())


def _dialog(parent: QWidget, title: Words, purpose: str, kinds: str) -> QFileDialog:
    dialog = QFileDialog(parent.window(), plain(title), str(_folder(purpose)), kinds)
    # Where the system has no dialog of its own, Qt's is small, and its Chinese lacks these two labels.
    dialog.resize(820, 500)
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, plain(tr("Look in:")))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, plain(tr("Files of type:")))
    return dialog


def _ask(dialog: QFileDialog, purpose: str) -> list[str]:
    chosen = dialog.selectedFiles() if dialog.exec() else []
    dialog.deleteLater()
    if chosen:
        preferences.remember(f"folder/{purpose}", str(Path(chosen[0]).parent))
    return chosen


def ask_open(parent: QWidget, kind: Words, endings: str, title: Words = "") -> list[str]:
    """`endings` is like `csv xlsx`. Empty if the user thought better of it."""
    patterns = " ".join(f"*.{ending}" for ending in endings.split())
    anything = plain(tr("All files"))
    kinds = f"{plain(kind)} ({patterns});;{anything} (*)"
    dialog = _dialog(parent, title or tr("Open"), "open", kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    return _ask(dialog, "open")


def ask_save(parent: QWidget, name: str, kind: Words, ending: str) -> Path | None:
    """Suggests `name` with the ending, and asks before replacing a file."""
    finish_typing(parent)
    dialog = _dialog(parent, tr("Save as"), "save", f"{plain(kind)} (*.{ending})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(ending)
    dialog.selectFile(re.sub(r'[\\/:*?"<>|\x00-\x1f]', "_", name) + f".{ending}")
    return next(map(Path, _ask(dialog, "save")), None)


def save_file(session: Session, path: Path, make: Callable[[Progress], bytes | Iterable[bytes]]) -> None:
    """Makes and writes a file as a file job, never over the data, and then offers to open it."""
    inputs = session.settings.source.files

    def write(progress: Progress) -> None:
        check_target(path, inputs)
        content = make(progress)
        progress(1.0, tr("Saving {name}", name=path.name))
        write_atomically(path, content, inputs)

    def offer(_: None) -> None:
        offers = (tr("Open it"), lambda: show(path)), (tr("Show its folder"), lambda: show(path.parent))
        session.tell(tr("{name!b} is saved.", name=path.name), *offers)

    session.jobs.write(write, offer)


def save_picture(session: Session, parent: QWidget, name: str, image: QImage) -> None:
    def encode(_: Progress) -> bytes:
        buffer = QBuffer()
        image.save(buffer, "PNG")  # type: ignore[call-overload]
        return bytes(buffer.data().data())

    if path := ask_save(parent, name, tr("PNG picture"), "png"):
        save_file(session, path, encode)


def show(path: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(path.absolute()))
