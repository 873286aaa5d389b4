"""What is remembered between runs: the window, folders, language, theme and recent files."""

import json
import os
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSettings, QStandardPaths

MOST_RECENT = 8


def _store() -> QSettings:
    return QSettings(str(own_folder() / "preferences.ini"), QSettings.Format.IniFormat)


def own_folder() -> Path:
    """For the preferences, the log and unsaved work. `RISKEVAL_HOME` moves it, as for a portable copy."""
    if chosen := os.environ.get("RISKEVAL_HOME"):
        return Path(chosen)
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)) / "RiskEval"


def recall(key: str, default: Any = None) -> Any:
    """A value that is missing, damaged or of another type than the default gives the default."""
    try:
        value = json.loads(str(_store().value(key, "")))
    except ValueError:
        return default
    return value if default is None or isinstance(value, type(default)) else default


def remember(key: str, value: object) -> None:
    _store().setValue(key, json.dumps(value))


def recent() -> list[list[str]]:
    """Newest first. Files that were opened together are one entry."""
    return [entry for entry in recall("recent", []) if entry and isinstance(entry, list)]


def add_recent(files: list[str]) -> None:
    entry = [str(Path(file).absolute()) for file in files]
    if not Path(entry[0]).is_relative_to(own_folder()):
        remember("folder/open", str(Path(entry[0]).parent))
    remember("recent", [entry, *(other for other in recent() if other != entry)][:MOST_RECENT])
