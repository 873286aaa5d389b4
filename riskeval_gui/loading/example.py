"""Tables that are not the user's own files: the built-in example, and one pasted from the clipboard."""

from itertools import count
from pathlib import Path

from riskeval_gui.errors import UserError
from riskeval_gui.i18n import tr
from riskeval_gui.settings import Settings
from riskeval_gui.settings.source import Roles, ScoreRole, Source
from riskeval_gui.storage import write_atomically

EXAMPLE_FILE = "riskeval:example"
"""Stands in for a path. The example is generated, so there is no such file."""
EXAMPLE_FEATURES = (
    "age",
    "income",
    "debt_to_income",
    "utilisation",
    "late_payments",
    "months_employed",
    "housing",
    "purpose",
)


def example_settings() -> Settings:
    roles = Roles(
        outcome="bad",
        bad=("1",),
        scores=(ScoreRole("pd_new", "riskier"), ScoreRole("score_old", "safer")),
        sample="sample",
        reference="train",
        date="applied_on",
        segments=("channel", "region"),
        grade="grade",
        id="loan_id",
        amount="amount",
        features=EXAMPLE_FEATURES,
    )
    return Settings(Source((EXAMPLE_FILE,)), roles)


def is_example(source: Source) -> bool:
    return source.files == (EXAMPLE_FILE,)


def save_pasted(text: str, folder: Path) -> Path:
    """Keeps a pasted table as a file of its own, so that it is read, hashed and reopened like any other."""
    if len(text.strip().splitlines()) < 2:
        raise UserError(tr("The clipboard holds no table. Copy the cells together with their header, and paste again."))
    folder.mkdir(parents=True, exist_ok=True)
    paths = (folder / ("pasted.txt" if copy == 1 else f"pasted-{copy}.txt") for copy in count(1))
    path = next(path for path in paths if not path.exists())
    write_atomically(path, text.encode("utf-8-sig", errors="replace"))
    return path
