"""What loading hands to the study: one typed array per role, all of the same length."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from riskeval_gui.i18n import Text
from riskeval_gui.settings.source import Direction, Roles

BAD, GOOD, NO_OUTCOME, INDETERMINATE = 1, 0, -1, -2


@dataclass(frozen=True, eq=False)
class Labels:
    """A column of categories. A row's code is its place in `names`, or -1 where it is blank."""

    codes: NDArray[np.int32]
    names: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class ScoreData:
    name: str
    values: NDArray[np.float64]
    """NaN where blank, unreadable, infinite or special. A grade is its place in `grades`, from 1."""
    direction: Direction | None = None
    """As stated; the study settles an unstated one."""
    grades: tuple[str, ...] = ()
    special: tuple[float, ...] = ()
    """The special codes that occur."""
    special_guessed: bool = False
    special_rows: NDArray[np.intp] = field(default_factory=lambda: np.empty(0, np.intp))
    built_here: bool = False
    """A benchmark fitted by this program rather than a column of the file."""


@dataclass(frozen=True)
class LeftOut:
    """Rows that were read but are not in the arrays at all, such as those a filter removed."""

    reason: str
    text: Text
    rows: int
    bads: int
    goods: int


@dataclass(frozen=True)
class InputFile:
    name: str
    sha256: str
    rows: int
    how_read: Text
    """The sheet, or the encoding, separator and decimal mark, and the header row."""


@dataclass(frozen=True, eq=False)
class Portfolio:
    roles: Roles
    """The roles with every guess filled in and column names as the file spells them."""
    files: tuple[InputFile, ...]
    outcome: NDArray[np.int8]
    """BAD, GOOD, NO_OUTCOME or INDETERMINATE."""
    definition: Text
    """What counts as bad, as a clause: `bad is 1`, `dpd is 90 or more`."""
    scores: tuple[ScoreData, ...]
    good_values: tuple[str, ...] = ()
    samples: Labels | None = None
    """Never blank: rows without a sample form one of their own. The reference is first, the latest last."""
    dates: NDArray[np.datetime64] | None = None
    """Days, NaT where blank."""
    segments: Mapping[str, Labels] = field(default_factory=dict)
    grade: Labels | None = None
    ids: NDArray[np.int64] | None = None
    """Equal ids have equal codes, counted from 0; a blank id is -1."""
    amount: NDArray[np.float64] | None = None
    """NaN where blank or negative."""
    amount_fault: Text | None = None
    """Names the first row with such an amount. It is an error only once costs use amounts."""
    weight: NDArray[np.float64] | None = None
    count: NDArray[np.float64] | None = None
    classes: Labels | None = None
    """The outcome's own values, when there are class scores."""
    class_scores: Mapping[str, NDArray[np.float64]] = field(default_factory=dict)
    """By the class's name in `classes`."""
    features: Mapping[str, NDArray[np.float64] | Labels] = field(default_factory=dict)
    """Numbers are NaN where missing and keep their special codes."""
    feature_special: Mapping[str, tuple[float, ...]] = field(default_factory=dict)
    set_aside: Mapping[str, Text] = field(default_factory=dict)
    """Columns asked for as features that are ids, dates, constants or free text, with the reason."""
    left_out: tuple[LeftOut, ...] = ()
    table_rows: NDArray[np.intp] | None = None
    """Each row's place in the table, when some were left out."""
    guesses: tuple[Text, ...] = ()
    """One sentence for each role that was guessed."""
    notes: tuple[Text, ...] = ()
    """What else a validator should know: skipped title or totals rows, stray words with their row numbers."""
