"""The Changes page. It lists the findings that came and went, so it needs the whole review."""

from riskeval_gui.document.structure import Section
from riskeval_gui.errors import Progress
from riskeval_gui.gui.page import SectionPage
from riskeval_gui.gui.state import State


class ChangesPage(SectionPage):
    def refresh(self, state: State) -> None:
        def find(progress: Progress) -> Section:
            return next(
                one for one in state.pipeline.document(state.settings, progress).analyses if one.id == self.name
            )

        self.view.expect()
        self.compute(find, self.show_section)
