"""The cut-off and cost editor, to the right of the pages where it matters."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from riskeval_gui.gui.panes.editor.costs import CostControls
from riskeval_gui.gui.panes.editor.cutoff import CutoffControls
from riskeval_gui.gui.panes.editor.outcome import Outcome
from riskeval_gui.gui.panes.editor.scenarios import Scenarios
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.widgets.basic import Label, column, holder, restyle, row, scrolling
from riskeval_gui.gui.widgets.fields import reveal
from riskeval_gui.i18n import tr


def _gap() -> QWidget:
    """Room between two parts, which gives way before the panel has to scroll."""
    gap = QWidget()
    gap.setMinimumHeight(1)
    gap.setMaximumHeight(12)
    return gap


class Editor(QFrame):
    SETTINGS = ("rule", "costs", "miss", "population_bad_rate", "monthly_volume", "review")

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setObjectName("editor")
        self.setFixedWidth(340)
        self.scenarios = Scenarios(session)
        self.cutoff, self.costs = CutoffControls(session, self.scenarios.pin), CostControls(session)
        self.outcome = Outcome(session)
        self.weighted = Label(tr("weighted, not counts of rows"), "note")
        heading = row(Label(tr("What happens"), "caps"), None, self.weighted)
        gaps = [_gap() for _ in range(3)]
        content = column(gaps[0], self.costs, gaps[1], heading, 3, self.outcome, gaps[2], self.scenarios, spacing=0)
        for gap in gaps:
            content.setStretchFactor(gap, 1000)
        content.addStretch(1)
        content.setContentsMargins(15, 0, 15, 3)
        area = scrolling(holder(content))
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.cutoff.setContentsMargins(15, 8, 15, 0)
        self.setLayout(column(self.cutoff, area, spacing=0))
        bar = area.verticalScrollBar()
        bar.valueChanged.connect(lambda scrolled: restyle(area, "scrolled", scrolled > 0))
        # Naming a scenario may have scrolled the costs out of sight.
        self.scenarios.named.connect(lambda: bar.setValue(0))
        session.refreshed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        state = self._session.state
        self.weighted.setVisible(bool(state and state.study and state.study.weighted))

    def reveal(self, setting: str) -> None:
        if setting not in ("rule", "costs", "miss"):
            self.costs.unfold(True)
        reveal(self, "miss" if setting == "costs" else setting)
