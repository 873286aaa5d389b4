"""Saving a project, and the question before unsaved work is left."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from riskeval_gui.errors import Progress, UserError
from riskeval_gui.gui import files, opening, preferences
from riskeval_gui.gui.jobs import Stopped
from riskeval_gui.gui.projects.drafts import is_unsaved
from riskeval_gui.gui.projects.questions import Question
from riskeval_gui.i18n import listed, sentences, tr
from riskeval_gui.project.file import ENDING, Project

if TYPE_CHECKING:
    from riskeval_gui.gui.window import Window

PROJECT = tr("RiskEval project")


def save(window: "Window", *, ask: bool = False, ended: Callable[[], object] = tuple) -> bool:
    """Starts to save, unless the user names no file. `ended` is called whether or not it succeeds."""
    session, work = window.session, window.session.work
    if not work:
        return False
    path = None if ask else work.project
    if not (path := path or files.ask_save(window, _suggestion(window), PROJECT, ENDING)):
        return False
    target = path if path.suffix.lower() == f".{ENDING}" else path.with_name(f"{path.name}.{ENDING}")
    if target != path and target.exists():
        session.tell(
            tr("{name} already exists. Choose it by its full name to replace it.", name=target.name), error=True
        )
        return False
    session.release()
    pipeline, settings, pasted = work.pipeline.fork(), work.settings, preferences.own_folder() / "pasted"

    def write(progress: Progress) -> Project:
        from riskeval_gui.project.saving import save_project

        return save_project(target, pipeline, settings, progress, pasted)

    def saved(project: Project) -> None:
        work.project, work.saved = target, settings
        preferences.add_recent([str(target)])
        copies = [Path(file).name for file in project.files if file not in settings.source.files]
        beside = tr("The pasted table is beside it, as {names!b}.", names=listed(copies)) if copies else None
        session.changed.emit()
        session.tell(sentences(tr("{name!b} is saved.", name=target.name), beside))
        ended()

    def failed(error: UserError) -> None:
        if not isinstance(error, Stopped):
            session.tell(error.text, (tr("Save project as…"), lambda: save(window, ask=True)), error=True)
        ended()

    session.jobs.write(write, saved, failed, owner=window)
    return True


def _suggestion(window: "Window") -> str:
    work, settings = window.session.work, window.session.settings
    if work and work.project:
        return work.project.stem
    data = Path(settings.source.files[0].replace("riskeval:", "")).stem
    return " ".join(filter(None, (settings.report.model, data)))


def may_leave(window: "Window") -> bool:
    work = window.session.work
    if not is_unsaved(work):
        return True
    answer = Question(
        window,
        tr("Save your work on {name}?", name=opening.title(work)),
        tr("A project keeps every choice, comment and finding, and what next month's review is compared with."),
        {"save": tr("Save"), "discard": tr("Don't save")},
    ).ask()
    if answer != "save":
        return answer == "discard"
    # The answer is wanted now, so the window waits behind a dialog until the file is written.
    waiting = Question(window, tr("Saving the project…"), tr("This runs the whole review once."), {})

    def ended() -> None:
        waiting.accept()
        waiting.deleteLater()

    if save(window, ended=ended):
        waiting.exec()
    else:
        ended()
    return not is_unsaved(work)
