"""The pages, in order. A new page needs one line here."""

from collections.abc import Callable
from dataclasses import dataclass

from riskeval_gui.gui.page import Page, SectionPage
from riskeval_gui.gui.panes import reviews
from riskeval_gui.gui.panes.changes import ChangesPage
from riskeval_gui.gui.panes.data.page import DataPage
from riskeval_gui.gui.panes.features import FeaturesPage
from riskeval_gui.gui.panes.findings import FindingsPage
from riskeval_gui.gui.panes.report import ReportPage
from riskeval_gui.gui.panes.scorecard import ScorecardPage
from riskeval_gui.gui.session import Session
from riskeval_gui.i18n import Text, tr
from riskeval_gui.settings import Settings


@dataclass(frozen=True)
class Entry:
    name: str
    """A section's id, if the page shows one."""
    title: Text
    make: Callable[[Session, str], Page] = SectionPage
    editor: bool = False
    """Whether the cut-off panel starts beside it."""
    selectors: str = "score sample"
    """Which of the two selectors it follows."""
    settings: str = ""
    """The settings whose fields it has, and any further sections that it shows. Unclaimed ones are the Data page's."""
    when: Callable[[Settings], object] = bool


PAGES = (
    Entry("data", tr("Data"), DataPage, selectors=""),
    Entry("overview", tr("Overview"), reviews.OverviewPage, editor=True),
    Entry("changes", tr("Changes"), ChangesPage, selectors="", when=lambda settings: settings.baseline),
    Entry(
        "discrimination",
        tr("Discrimination"),
        reviews.DiscriminationPage,
        editor=True,
        settings="initial_auc",
    ),
    Entry("gains", tr("Gains"), reviews.GainsPage),
    Entry("strategy", tr("Strategy"), reviews.StrategyPage, editor=True),
    Entry("calibration", tr("Calibration"), reviews.CalibrationPage, settings="scaling"),
    Entry("stability", tr("Stability"), reviews.StabilityPage),
    Entry("segments", tr("Segments"), editor=True),
    Entry("comparison", tr("Compare"), editor=True),
    Entry("features", tr("Features"), FeaturesPage, selectors=""),
    Entry("scorecard", tr("Scorecard"), ScorecardPage, settings="benchmark declined master_scale reject_inference"),
    Entry("findings", tr("Findings"), FindingsPage, selectors=""),
    Entry("report", tr("Report"), ReportPage, selectors="", settings="logo"),
)
