"""Colours by role. Bad and good, and the series, stay apart for colour-blind readers."""

from dataclasses import dataclass

from riskeval_gui.document.blocks import Status


@dataclass(frozen=True)
class Palette:
    ink: str
    muted: str
    paper: str
    backdrop: str
    border: str
    grid: str
    guide: str
    primary: str
    primary_soft: str
    reference: str
    bad: str
    good: str
    cutoff: str
    amber: str
    red: str
    near_best: str
    series: tuple[str, ...]
    lights: dict[Status, tuple[str, str]]
    """The text colour and the background of each status."""

    def colour(self, role: str) -> str:
        if role.isdigit():
            return self.series[int(role) % len(self.series)]
        return str(getattr(self, role))


def series_colour(index: int) -> str:
    """The role of the n-th of several scores or samples."""
    return str(index)


LIGHT = Palette(
    ink="#1b2538",
    muted="#5d6882",
    paper="#ffffff",
    backdrop="#f4f5f7",
    border="#e0e4eb",
    grid="#eceef2",
    guide="#b4bbc9",
    primary="#2461c7",
    primary_soft="#e6eefb",
    reference="#97a3ba",
    bad="#d1493f",
    good="#0b8793",
    cutoff="#e08a00",
    amber="#c77c00",
    red="#c0303f",
    near_best="#dcf0e4",
    series=("#2461c7", "#d55e00", "#009e73", "#b565a0", "#56b4e9", "#6b5b1e", "#1b2538", "#b8a000"),
    lights={
        Status.PASS: ("#14683a", "#e2f3e8"),
        Status.NOTE: ("#1c4da0", "#e6eefb"),
        Status.AMBER: ("#855400", "#fdefd3"),
        Status.RED: ("#a0243a", "#fbe5e8"),
        Status.GREY: ("#5d6882", "#edeff3"),
    },
)

DARK = Palette(
    ink="#e6eaf2",
    muted="#9da8be",
    paper="#1d2330",
    backdrop="#141922",
    border="#323b4d",
    grid="#29303f",
    guide="#5b667d",
    primary="#6ba1f5",
    primary_soft="#233553",
    reference="#74819b",
    bad="#f47f72",
    good="#3cc0c9",
    cutoff="#f5a623",
    amber="#f0b13c",
    red="#f2727f",
    near_best="#1f4133",
    series=("#6ba1f5", "#f58b3c", "#3cc9a0", "#dc94c8", "#a5dcf7", "#c2ad62", "#e6eaf2", "#f0e442"),
    lights={
        Status.PASS: ("#86dba6", "#1b3a2b"),
        Status.NOTE: ("#9cc0f9", "#233553"),
        Status.AMBER: ("#f5c56b", "#43351a"),
        Status.RED: ("#f79aa5", "#48232b"),
        Status.GREY: ("#9da8be", "#29303f"),
    },
)
