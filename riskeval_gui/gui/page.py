"""What every page is. A page holds no choices of its own, so it can be thrown away and built again at any time."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from riskeval_gui.document.structure import Section
from riskeval_gui.errors import Progress, UserError
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.state import State
from riskeval_gui.gui.views.section import SectionView
from riskeval_gui.gui.widgets.basic import column, holder, row, scrolling
from riskeval_gui.gui.widgets.fields import reveal

Result = TypeVar("Result")
MARGIN = 14


class Page(QWidget):
    def __init__(self, session: Session, name: str) -> None:
        super().__init__()
        self.session, self.name = session, name
        self.shown: State | None = None
        """The state that it was last asked to show."""

    def refresh(self, state: State) -> None:
        """Called while the page is visible, once for each new state. Only the Data page gets one without a study."""

    def expect(self) -> None:
        """What it shows is out of date, and `refresh` or `fail` will follow."""

    def compute(
        self, work: Callable[[Progress], Result], done: Callable[[Result], object], part: str = "", quiet: bool = False
    ) -> None:
        """Works off the GUI thread. The latest call for a part wins, and an error goes to `fail`."""
        self.session.jobs.analyse(self.slot(part), work, done, self.fail, owner=self, quiet=quiet)

    def slot(self, part: str = "") -> str:
        return f"page {self.name} {part}"

    def fail(self, error: UserError) -> None:
        self.session.refuse(error)

    def reveal(self, setting: str) -> None:
        """Puts the focus on the field that a link or an error names."""
        reveal(self, setting)


class SectionPage(Page):
    """The section of the same name, under a row of controls."""

    def __init__(self, session: Session, name: str) -> None:
        super().__init__(session, name)
        self.view = SectionView(session)
        self.body = column(self.view, spacing=10, margin=MARGIN)
        self.area = scrolling(holder(self.body))
        self.setLayout(column(self.area))

    def add_controls(self, *controls: QWidget | None) -> QWidget:
        """A row above the section. None takes up the spare room, which otherwise comes last."""
        line = holder(row(*controls, *([] if None in controls else [None]), spacing=16))
        self.body.insertWidget(self.body.indexOf(self.view), line)
        return line

    def expect(self) -> None:
        self.view.expect()

    def refresh(self, state: State) -> None:
        self.expect()
        self.compute(lambda progress: state.section(self.name, progress), self.show_section)

    def show_section(self, section: Section) -> None:
        self.view.show_section(section)

    def reveal(self, setting: str) -> None:
        """Also scrolls to the table or chart of that id."""
        super().reveal(setting)
        self.view.seek(setting)

    def fail(self, error: UserError) -> None:
        self.view.show_error(error)
