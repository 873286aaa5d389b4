"""A `.riskeval` file: every setting, where the data is and what it was, and what the next review starts from."""

import hashlib
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from riskeval_gui.errors import Progress, UserError, unwatched
from riskeval_gui.i18n import Text, listed, sentences, tr
from riskeval_gui.loading.example import EXAMPLE_FILE
from riskeval_gui.project import codec, envelope
from riskeval_gui.settings import Settings, changed

if TYPE_CHECKING:
    from riskeval_gui.loading.portfolio import InputFile

ENDING = "riskeval"


@dataclass(frozen=True)
class Project:
    settings: Settings
    """Its files are absolute paths. In the file they are relative to the project."""
    sha256: tuple[str, ...] = ()
    """Of each data file as it was reviewed, or empty if that is not known."""
    next_review: Settings | None = None
    """Missing if the review could not be run when it was saved."""
    draft_of: str = ""
    """For unsaved work, the project that it is to be saved as."""

    @property
    def files(self) -> tuple[str, ...]:
        return self.settings.source.files

    def at(self, files: Sequence[str]) -> "Project":
        return replace(self, settings=changed(self.settings, "source.files", tuple(files)))


def is_project(path: str | Path) -> bool:
    return Path(path).suffix.lower() == f".{ENDING}"


def project_bytes(project: Project, path: Path) -> bytes:
    folder = path.resolve().parent
    portable = project.at([_relative(file, folder) for file in project.files])
    contents = {"sha256": list(project.sha256), "settings": codec.encode(portable.settings)}
    if project.next_review:
        following = changed(project.next_review, "source.files", portable.files)
        contents["next_review"] = codec.difference(contents["settings"], codec.encode(following))
    return envelope.seal("project", contents | ({"draft_of": project.draft_of} if project.draft_of else {}))


def read_project(path: Path) -> Project:
    project, folder = envelope.unseal(path, "project", _decode), path.resolve().parent
    return project.at([_absolute(file, folder) for file in project.files])


def _decode(contents: dict[str, Any]) -> Project:
    patch = contents.pop("next_review", None)
    project = codec.decode(Project, contents)
    if not project.files or not all(file and "\0" not in file for file in project.files):
        raise UserError(tr("{name!b} is missing.", name="settings.source.files"))
    if len(project.sha256) not in (0, len(project.files)):
        raise UserError(tr("It needs one SHA-256 for each data file."))
    if patch is None:
        return project
    return replace(
        project, next_review=codec.decode(Settings, codec.patched(contents["settings"], patch), "next_review")
    )


def _relative(file: str, folder: Path) -> str:
    if file == EXAMPLE_FILE:
        return file
    # The name is kept as it is, since a link such as `latest.csv` is meant to point at something else later.
    path = Path(file).absolute().parent.resolve() / Path(file).name
    return Path(os.path.relpath(path, folder) if path.drive == folder.drive else path).as_posix()


def _absolute(file: str, folder: Path) -> str:
    """Data that is not where it was may have been sent along, and then lies beside the project."""
    if file == EXAMPLE_FILE:
        return file
    path = Path(os.path.normpath(folder / file))
    return str(next((place for place in (path, folder / path.name) if os.path.isfile(place)), path))  # noqa: PTH113


def digest(file: str, progress: Progress = unwatched) -> str | None:
    """The file's SHA-256, or None if it cannot be read."""
    if file == EXAMPLE_FILE:
        return ""
    path, hashed = Path(file), hashlib.sha256()
    try:
        if not path.is_file():
            return None
        with path.open("rb") as stream:
            while block := stream.read(1 << 22):
                hashed.update(block)
                progress(stream.tell() / max(path.stat().st_size, 1), tr("Checking {name}", name=path.name))
    except OSError:
        return None
    return hashed.hexdigest()


def as_read(inputs: Iterable["InputFile"], files: Sequence[str]) -> tuple[str, ...]:
    """Each file's SHA-256 when it was read, which is not always what it is now. A workbook's sheets share one."""
    read = dict.fromkeys((one.name, one.sha256) for one in inputs)
    return tuple(sha256 for _, sha256 in read) if len(read) == len(files) else ()


def located(files: Sequence[str], missing: Sequence[str], chosen: Sequence[str]) -> list[str]:
    """The files, with those that were chosen in place of the missing: by name, or else in order."""
    by_name, wanted = {Path(file).name: file for file in chosen}, {Path(file).name for file in missing}
    others = (file for file in chosen if Path(file).name not in wanted)
    return [by_name.get(Path(file).name) or next(others, file) if file in missing else file for file in files]


@dataclass(frozen=True)
class DataCheck:
    missing: tuple[str, ...]
    altered: tuple[str, ...]


def check_data(project: Project, progress: Progress = unwatched) -> DataCheck:
    found = {file: digest(file, progress) for file in project.files}
    saved = dict(zip(project.files, project.sha256, strict=False))
    return DataCheck(
        tuple(file for file, now in found.items() if now is None),
        tuple(file for file, now in found.items() if now and saved.get(file) and now != saved[file]),
    )


def on_altered_data(project: Project, altered: Sequence[str]) -> tuple[Settings, Text]:
    """The settings to go on with, and the announcement. An opinion does not pass to figures that nobody has seen."""
    settings, report = project.settings, project.settings.report
    news = tr(
        "The data has changed since the project was saved ({names}), so the figures may differ.",
        names=listed(Path(file).name for file in altered),
    )
    withdrawn = tr("The report is a draft again, with no opinion ticked.") if report.final or report.opinion else None
    return replace(settings, report=replace(report, final=False, opinion=None)), sentences(news, withdrawn)


def following(project: Project) -> Settings:
    if project.next_review is None:
        text = tr(
            "The project holds no finished review to compare new data with. Open it with its own data, settle what "
            "the Data page asks, and save it again."
        )
        raise UserError(text)
    return project.next_review
