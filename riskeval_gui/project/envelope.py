"""The outside of a project or policy file: what it is, which format it has, and the messages when it cannot be used."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, TypeVar

from riskeval_gui import __version__
from riskeval_gui.errors import UserError
from riskeval_gui.i18n import tr
from riskeval_gui.project.codec import dumps

Contents = TypeVar("Contents")
Kind = Literal["project", "policy"]
FORMAT = 1
_KINDS = {"project": tr("RiskEval project"), "policy": tr("house policy")}
_LARGEST = 50_000_000
"""Bytes. Anything larger is data under the wrong name, and is not read into memory."""


def seal(kind: Kind, contents: dict[str, Any]) -> bytes:
    return dumps({"riskeval": kind, "format": FORMAT, "saved_by": __version__, **contents})


def unseal(path: Path, kind: Kind, read: Callable[[dict[str, Any]], Contents]) -> Contents:
    """`read` gets the contents, and may raise a `UserError` that names what is wrong inside."""
    contents = _parse(path, kind)
    if not isinstance(contents, dict) or contents.pop("riskeval", None) != kind:
        raise _stranger(path, kind)
    stated, saved_by = contents.pop("format", None), str(contents.pop("saved_by", "?"))[:20]
    newer = UserError(
        tr(
            "{name} was saved by a newer RiskEval ({version}) than this one ({own}). Update RiskEval to open it.",
            name=path.name,
            version=saved_by,
            own=__version__,
        )
    )
    if isinstance(stated, int) and stated > FORMAT:
        raise newer
    try:
        if stated != FORMAT or isinstance(stated, bool):
            raise UserError(tr("{name!b} is missing.", name="format"))
        return read(contents)
    except UserError as fault:
        # A later version may add a setting without changing the format.
        if _release(saved_by) > _release(__version__):
            raise newer from None
        text = tr(
            "{name} is damaged. {fault} Correct that in a text editor, or open an earlier copy.",
            name=path.name,
            fault=fault.text,
        )
        raise UserError(text) from None


def _parse(path: Path, kind: Kind) -> object:
    try:
        if path.exists() and (not path.is_file() or path.stat().st_size > _LARGEST):
            raise _stranger(path, kind)
        return json.loads(path.read_bytes())
    except FileNotFoundError:
        raise UserError(tr("{file} was not found. Check its name and folder.", file=str(path))) from None
    except OSError as error:
        text = tr(
            "{file} could not be opened ({cause}). If it is open in another program, close it there.",
            file=str(path),
            cause=error.strerror or str(error),
        )
        raise UserError(text) from error
    except json.JSONDecodeError as error:
        if not error.doc.lstrip().startswith("{"):
            raise _stranger(path, kind) from None
        text = tr(
            "{name} is damaged: it cannot be read beyond line {line}. Open an earlier copy.",
            name=path.name,
            line=str(error.lineno),
        )
        raise UserError(text) from None
    except (ValueError, RecursionError):
        raise _stranger(path, kind) from None


def _stranger(path: Path, kind: Kind) -> UserError:
    return UserError(
        tr("{name} is not a {kind}, or is damaged. Choose another file.", name=path.name, kind=_KINDS[kind])
    )


def _release(version: str) -> list[int]:
    return [int(part) for part in version.split(".") if part.isdecimal()]
