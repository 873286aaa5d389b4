"""The cut-off and cost editor, to the right of the pages where it matters."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from riskeval_gui.gui.panes.editor.costs import CostControls
from riskeval_gui.gui.panes.editor.cutoff import CutoffControls
from riskeval_gui.gui.panes.editor.outcome import Outcome
from riskeval_gui.gui.panes.editor.scenarios import Scenarios
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.widgets.basic import Label, column, holder, scrolling
from riskeval_gui.gui.widgets.fields import reveal
from riskeval_gui.i18n import tr


class Editor(QFrame):
    SETTINGS = ("rule", "costs", "miss", "population_bad_rate", "monthly_volume", "review")

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("editor")
        self.setFixedWidth(340)
        self.scenarios = Scenarios(session)
        self.cutoff, self.costs = CutoffControls(session, self.scenarios.pin), CostControls(session)
        self.outcome = Outcome(session)
        heading = Label(tr("What happens"), "caps")
        content = column(self.costs, 3, heading, self.outcome, self.scenarios, None, spacing=4)
        content.setContentsMargins(15, 0, 15, 6)
        area = scrolling(holder(content))
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.cutoff.setContentsMargins(15, 9, 15, 0)
        self.setLayout(column(self.cutoff, area, spacing=5))

    def reveal(self, setting: str) -> None:
        if setting not in ("rule", "costs", "miss"):
            self.costs.unfold(True)
        reveal(self, "miss" if setting == "costs" else setting)
