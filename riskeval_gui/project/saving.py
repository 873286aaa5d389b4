"""Saving runs the review, so that the project also holds what the next one needs of this month's data."""

from dataclasses import replace
from itertools import count
from pathlib import Path

from riskeval_gui.errors import Cancelled, Progress, UserError, unwatched
from riskeval_gui.i18n import tr
from riskeval_gui.project.file import Project, as_read, digest, project_bytes
from riskeval_gui.review.next_review import frozen_settings
from riskeval_gui.review.pipeline import Pipeline
from riskeval_gui.settings import Settings
from riskeval_gui.storage import check_target, write_atomically


def next_review(pipeline: Pipeline, settings: Settings, progress: Progress = unwatched) -> Settings:
    document = pipeline.document(settings, progress)
    return frozen_settings(pipeline.study(settings, progress), settings, document, pipeline.table(settings).names)


def save_project(
    path: Path, pipeline: Pipeline, settings: Settings, progress: Progress = unwatched, passing: Path | None = None
) -> Project:
    """Data in the folder `passing`, such as a pasted table, has no home of its own and is copied beside the project."""
    check_target(path, settings.source.files)
    project, fault = Project(settings, _digests(pipeline, settings, progress)), None
    try:
        project = replace(project, next_review=next_review(pipeline, settings, progress))
    except UserError:
        pass
    except Cancelled:
        raise
    except Exception as error:  # a fault in an analysis must not cost the user's comments too
        fault = error
    progress(1.0, tr("Saving {name}", name=path.name))
    project = project.at([_adopt(file, path) if Path(file).parent == passing else file for file in project.files])
    write_atomically(path, project_bytes(project, path), project.files)
    if fault:
        raise fault
    return project


def _digests(pipeline: Pipeline, settings: Settings, progress: Progress) -> tuple[str, ...]:
    try:
        return as_read(pipeline.table(settings, progress).files, settings.source.files)
    except UserError:
        return ()


def _adopt(file: str, project: Path) -> str:
    if not (wanted := digest(file)):
        return file
    names = (f"{project.stem} data{f' {copy}' if copy > 1 else ''}{Path(file).suffix}" for copy in count(1))
    home = next(p for p in map(project.with_name, names) if not p.exists() or digest(str(p)) == wanted)
    if not home.exists():
        write_atomically(home, Path(file).read_bytes())
    return str(home.absolute())
