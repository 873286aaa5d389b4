"""Writing a file so that a failure or a kill leaves the old one whole."""

import os
import shutil
import uuid
from collections.abc import Iterable
from pathlib import Path

from riskeval_gui.errors import UserError
from riskeval_gui.i18n import tr


def check_target(path: Path, inputs: Iterable[str | Path] = ()) -> None:
    """Refuses a path that cannot or must not be written, before any work is spent on it."""
    if not path.parent.is_dir():
        raise UserError(tr("The folder {folder} does not exist. Choose another one.", folder=str(path.parent)))
    if not path.exists():
        return
    if any(Path(source).exists() and path.samefile(source) for source in inputs):
        raise UserError(tr("{name} is the data being reviewed. Choose another name.", name=path.name))
    if not path.is_file():
        raise UserError(tr("{name} is not a file. Choose another name.", name=path.name))
    # Replacing a file needs no right to write to it, so its own protection is honoured here.
    if not path.stat().st_mode & 0o222 or not os.access(path, os.W_OK):
        raise UserError(tr("{name} is read-only. Choose another name.", name=path.name))


def write_atomically(path: Path, content: bytes | Iterable[bytes], inputs: Iterable[str | Path] = ()) -> None:
    check_target(path, inputs)
    path = path.resolve()
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("xb") as stream:
            if path.exists():
                shutil.copymode(path, draft)
            stream.writelines([content] if isinstance(content, bytes) else content)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    except OSError as error:
        text = tr(
            "{name} could not be written ({cause}). If it is open in another program, close it there, or choose "
            "another place. Any earlier file is unchanged.",
            name=path.name,
            cause=error.strerror or str(error),
        )
        raise UserError(text) from error
    finally:
        if draft.exists():
            draft.unlink()
