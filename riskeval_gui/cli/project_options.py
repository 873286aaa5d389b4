"""`riskeval report` on a saved project: the same review again, or the next one on new data."""

import argparse
from dataclasses import dataclass
from pathlib import Path

from riskeval_gui.cli.parser import given, pair
from riskeval_gui.errors import UserError
from riskeval_gui.i18n import Text, listed, sentences, tr
from riskeval_gui.project import file as projects
from riskeval_gui.project.file import Project
from riskeval_gui.review import new_data
from riskeval_gui.review.pipeline import Pipeline
from riskeval_gui.settings import Settings, changed


@dataclass(frozen=True)
class Start:
    """What the other options are laid over."""

    settings: Settings
    is_next: bool = False
    news: Text | None = None
    old_data: tuple[str, ...] = ()


def add(parser: argparse.ArgumentParser) -> None:
    about = "`riskeval report x.riskeval` repeats a saved review; with a new data file after it, it makes the next one."
    option = parser.add_argument_group("projects", about).add_argument
    option("--save-project", metavar="PATH", help="save this review as a .riskeval file")
    option("--renamed", type=pair, action="append", metavar="OLD=NEW", help="a column has a new name in the new data")
    option("--without", action="append", metavar="COL", help="do without a column that the new data lacks")


def start(options: argparse.Namespace) -> Start:
    saved = [file for file in options.files if projects.is_project(file)]
    data = tuple(file for file in options.files if file not in saved)
    if len(saved) > 1:
        raise UserError(tr("Open one project at a time."))
    if options.save_project and not projects.is_project(options.save_project):
        raise UserError(tr("A project's name ends in .riskeval, so that it can be told from data."))
    begun = (
        _from_project(projects.read_project(Path(saved[0])), data)
        if saved
        else Start(changed(Settings(), "source.files", data))
    )
    if (options.renamed or options.without) and not begun.is_next:
        raise UserError(tr("--renamed and --without need a project, followed by new data."))
    return begun


def _from_project(project: Project, data: tuple[str, ...]) -> Start:
    if not data:
        found = projects.check_data(project)
        if found.missing:
            text = tr(
                "The project's data was not found: {names}. Name it after the project.", names=listed(found.missing)
            )
            raise UserError(text)
        if not found.altered:
            return Start(project.settings)
        settings, news = projects.on_altered_data(project, found.altered)
        return Start(settings, news=sentences(news, tr("To review it as new data, name it after the project.")))
    if tuple(map(projects.digest, data)) == project.sha256:
        return Start(project.at(data).settings, news=tr("This is the project's own data, so its review is repeated."))
    return Start(new_data.pointed_at(projects.following(project), data), is_next=True, old_data=project.files)


def fit(options: argparse.Namespace, settings: Settings, pipeline: Pipeline) -> Settings:
    """Fits the next review's settings to the new data."""
    if given(options, "sheet", "encoding", "separator", "header_row"):
        pipeline.table(settings)  # unlike what the project says about reading, an option is not given up
    answers = dict(options.renamed or ()) | dict.fromkeys(options.without or (), "")
    return new_data.fit(settings, pipeline, answers)
