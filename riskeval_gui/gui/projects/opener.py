"""Opening a project: with its own data, which may have moved or changed, or with next month's."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from riskeval_gui.errors import Progress, UserError
from riskeval_gui.gui import files
from riskeval_gui.gui.jobs import Stopped
from riskeval_gui.gui.projects.drafts import is_unsaved
from riskeval_gui.gui.projects.questions import ColumnsQuestion, Question
from riskeval_gui.gui.session import Work
from riskeval_gui.i18n import Words, listed, sentences, tr
from riskeval_gui.project import file as projects
from riskeval_gui.project.file import DataCheck, Project
from riskeval_gui.settings import Settings

# The menus are built before numpy is imported.
if TYPE_CHECKING:
    from riskeval_gui.gui.window import Window
    from riskeval_gui.review.pipeline import Pipeline

_SLOT = "project"
_NEVER_SAVED = Settings()
Opened = Callable[[Work], object]


def open_paths(window: "Window", paths: Sequence[str]) -> None:
    """A project alone, or together with the new data for its next review."""
    saved = [Path(path).absolute() for path in paths if projects.is_project(path)]
    data = [str(Path(path).absolute()) for path in paths if not projects.is_project(path)]
    if len(saved) > 1:
        window.session.tell(tr("Open one project at a time."), error=True)
        return

    def read(progress: Progress) -> tuple[Project, bool]:
        project = projects.read_project(saved[0])
        return project, bool(data) and tuple(projects.digest(file, progress) for file in data) != project.sha256

    def go_on(found: tuple[Project, bool]) -> None:
        project, is_next = found
        if is_next:
            _review(window, lambda _: projects.following(project), data)
        else:
            open_project(window, project.at(data) if data else project, saved[0], moved=bool(data))

    window.session.jobs.analyse(_SLOT, read, go_on, owner=window)


def open_project(
    window: "Window", project: Project, path: Path | None, *, moved: bool = False, opened: Opened = id
) -> None:
    """`path` is where it is saved from now on. With `moved`, that file is out of date."""

    def show(settings: Settings, changed: bool) -> None:
        if window.session.open(settings, path, confirmed=True) and (work := window.session.work):
            if changed:
                _mark_unsaved(window, work)
            opened(work)

    def checked(found: DataCheck) -> None:
        later = {"next": tr("Review new data…")} if project.next_review else {}
        if found.missing:
            text = tr("It was last at {paths}. It may have been moved or renamed.", paths=listed(found.missing, 4))
            answers = {"locate": tr("Locate the data…"), **later}
            answer = Question(window, tr("The project's data was not found"), text, answers).ask()
            chosen = files.ask_open(window, tr("Data"), files.DATA_ENDINGS) if answer else []
            if chosen and answer == "next":
                _review(window, lambda _: projects.following(project), chosen)
            elif chosen:
                located = project.at(projects.located(project.files, found.missing, chosen))
                open_project(window, located, path, moved=True, opened=opened)
        elif found.altered:
            settings, news = projects.on_altered_data(project, found.altered)
            answer = _ask_altered(window, project, found.altered)
            if answer == "next":
                _review(window, lambda _: projects.following(project), project.files)
            elif answer:
                show(settings, True)
                window.session.tell(news)
        else:
            show(project.settings, moved)

    window.session.jobs.analyse(_SLOT, lambda progress: projects.check_data(project, progress), checked, owner=window)


def _ask_altered(window: "Window", project: Project, altered: Sequence[str]) -> str:
    answers: dict[str, Words] = {"next": tr("Review it as new data")} if project.next_review else {}
    text = sentences(
        tr("{names!b} is no longer what was reviewed.", names=listed(Path(file).name for file in altered)),
        tr("As new data, it is held against the saved figures, bands and cut-off.") if answers else None,
        tr("As corrected data, it replaces them, and every figure is worked out again."),
    )
    answers["corrected"] = tr("Use it as corrected data")
    return Question(window, tr("The data has changed"), text, answers).ask()


def ask_and_review(window: "Window") -> None:
    """The next review of what is open or, with nothing open, of a saved project."""
    session, work = window.session, window.session.work
    saved = (
        [] if work else files.ask_open(window, tr("RiskEval project"), projects.ENDING, tr("The last review's project"))
    )
    if not (work or saved) or not (data := files.ask_open(window, tr("Data"), files.DATA_ENDINGS, tr("The new data"))):
        return
    if not work:
        window.when_ready(lambda: open_paths(window, [saved[0], *data]))
        return
    session.release()
    pipeline, settings, path = work.pipeline.fork(), work.settings, None if is_unsaved(work) else work.project

    def freeze(progress: Progress) -> Settings:
        from riskeval_gui.project.saving import next_review

        # What was saved has the date on which that review was made.
        stored = projects.read_project(path) if path and path.exists() else None
        if stored and stored.next_review and stored.settings == settings:
            return stored.next_review
        return next_review(pipeline, settings, progress)

    _review(window, freeze, data)


def _review(
    window: "Window",
    freeze: Callable[[Progress], Settings],
    data: Sequence[str],
    answers: Mapping[str, str] | None = None,
    pipeline: "Pipeline | None" = None,
) -> None:
    from riskeval_gui.analyses.changes import layout_changes
    from riskeval_gui.review import new_data
    from riskeval_gui.review.pipeline import Pipeline

    session, reader = window.session, pipeline or Pipeline()

    def fit(progress: Progress) -> Settings:
        return new_data.fit(new_data.pointed_at(freeze(progress), data), reader, answers, progress)

    def show(settings: Settings) -> None:
        if session.open(settings, confirmed=True, pipeline=reader) and session.work:
            _mark_unsaved(window, session.work)
            session.go("changes")
            if notes := layout_changes(settings.baseline):
                session.tell(sentences(*notes))

    def failed(error: UserError) -> None:
        if isinstance(error, new_data.ColumnsDiffer):
            if names := ColumnsQuestion(window, error).ask_names():
                _review(window, freeze, data, {**(answers or {}), **names}, reader)
        elif not isinstance(error, Stopped):
            session.refuse(error)

    session.jobs.analyse(_SLOT, fit, show, failed, owner=window)


def _mark_unsaved(window: "Window", work: Work) -> None:
    work.saved = _NEVER_SAVED
    window.session.changed.emit()
