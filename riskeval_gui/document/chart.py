"""A chart as data. Colours are roles, and curves arrive already thinned."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

from riskeval_gui.i18n import Words

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Values: TypeAlias = "Sequence[float] | NDArray[np.float64]"


@dataclass(frozen=True)
class Axis:
    title: Words = ""
    format: str = "number"
    low: float | None = None
    """With `high`, the range shown; data may run past it and is clipped. `None` fits the data."""
    high: float | None = None
    log: bool = False
    categories: Sequence[Words] = ()
    """Labels for the positions 0, 1, 2 and so on. On a y axis they run from the top down."""


@dataclass(frozen=True, eq=False)
class Series:
    name: Words
    """For the legend and the hover read-out; a series without a name is in neither."""
    x: Values
    y: Values
    """NaN leaves a gap."""
    colour: str = "primary"
    """A field of `palette.Palette`, or `palette.series_colour(i)`."""
    kind: Literal["line", "dashed", "dotted", "trend", "points", "bars"] = "line"
    """A trend is a line with points. Bars stand on categories, side by side when there are several series."""
    low: "Values | None" = None
    """With `high`, an interval round each value: a ribbon for a line or trend, else whiskers."""
    high: "Values | None" = None


@dataclass(frozen=True)
class Guide:
    """A dashed limit line across the chart or, with `to`, a shaded range. A label goes in the legend."""

    axis: Literal["x", "y"]
    at: float
    to: float | None = None
    label: Words = ""
    colour: str = "guide"


@dataclass(frozen=True)
class CutoffMark:
    """The shared cut-off: a vertical line, with a ring on each curve that it cuts.

    `along` and `rings` name quantities that `study.desk.Reading.coordinate` knows, so that the window can
    move the mark during a drag. `x` and `ys` are where it stands as reviewed.
    """

    along: str
    rings: Sequence[str]
    x: float
    ys: Sequence[float]


@dataclass(frozen=True, eq=False)
class Chart:
    """Charts that follow one another are drawn two abreast, unless they are wide."""

    id: str
    name: Words
    """Short and bold: `ROC`."""
    title: Words
    """States the result: `The riskiest 25% hold 68% of the bads`."""
    x: Axis
    y: Axis
    series: Sequence[Series]
    guides: Sequence[Guide] = ()
    cutoff: CutoffMark | None = None
    wide: bool = False
    legend: Literal["lower right", "upper right", "upper left", "lower left"] = "lower right"
    help: Words = ""
