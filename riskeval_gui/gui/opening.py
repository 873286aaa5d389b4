"""The ways that data comes in: files, the clipboard and the example."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication

from riskeval_gui.gui import files, preferences
from riskeval_gui.gui.projects import opener
from riskeval_gui.gui.session import Session, Work
from riskeval_gui.gui.words import language, plain
from riskeval_gui.i18n import Words, listed, tr
from riskeval_gui.loading.example import example_settings, is_example, save_pasted
from riskeval_gui.project.file import is_project
from riskeval_gui.settings import Settings, changed
from riskeval_gui.settings.source import Source

if TYPE_CHECKING:
    from riskeval_gui.gui.window import Window


def ask_and_open(window: "Window") -> None:
    if chosen := files.ask_open(window, tr("Data and projects"), f"{files.DATA_ENDINGS} riskeval"):
        open_files(window, chosen)


def open_files(window: "Window", paths: Sequence[str]) -> None:
    if any(map(is_project, paths)):
        window.when_ready(lambda: opener.open_paths(window, paths))
        return
    _open(window, Settings(Source(tuple(str(Path(path).absolute()) for path in paths))))


def open_example(window: "Window") -> None:
    _open(window, example_settings(), confirmed=True)


def paste_table(window: "Window") -> None:
    data, folder = QApplication.clipboard().mimeData(), preferences.own_folder() / "pasted"
    if data and (paths := [url.toLocalFile() for url in data.urls() if url.isLocalFile()]):
        open_files(window, paths)
        return
    text = QApplication.clipboard().text()
    window.session.jobs.write(
        lambda _: save_pasted(text, folder), lambda path: open_files(window, [str(path)]), owner=window
    )


def _open(window: "Window", settings: Settings, confirmed: bool = False) -> None:
    """The report starts in the window's language, and is chosen separately from then on."""
    settings = changed(settings, "report.language", language())
    window.when_ready(lambda: window.session.open(settings, confirmed=confirmed))


def title(work: Work | None) -> str:
    if not work:
        return ""
    if work.project:
        return work.project.name
    source = work.settings.source
    return plain(tr("Example portfolio") if is_example(source) else _names(source.files))


def _names(paths: Sequence[str]) -> Words:
    return listed([Path(path).name for path in paths], 3)


def remember(session: Session) -> bool:
    """Lists what is open among the recent files, once it has been read."""
    work, source = session.work, session.settings.source
    if work and work.state and work.state.table and (work.project or not is_example(source)):
        preferences.add_recent([str(work.project)] if work.project else list(source.files))
        return True
    return False


def recent_entries(window: "Window") -> list[tuple[Words, bool | None, Callable[[], object]]]:
    return [(_names(entry), None, partial(open_files, window, entry)) for entry in preferences.recent()]
