"""Who the report is for, which sections it has in which order, and the reviewer's commentary on each."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSizePolicy, QWidget

from riskeval_gui.document.structure import Document
from riskeval_gui.gui import theme
from riskeval_gui.gui.panes.report.forms import MARGIN
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.widgets.basic import Button, Label, column, row
from riskeval_gui.gui.widgets.fields import NotesField
from riskeval_gui.gui.words import plain
from riskeval_gui.i18n import Text, tr
from riskeval_gui.review.assembly import has_content
from riskeval_gui.review.contents import PRESETS, SECTIONS, printed
from riskeval_gui.settings import Settings
from riskeval_gui.settings.report import Preset

_AUDIENCES: dict[Preset, tuple[Text, Text]] = {
    "executive": (tr("Executive"), tr("Two pages: how well it works, and what it is worth.")),
    "business": (tr("Business"), tr("Gains, strategy and scenarios per 10,000 applicants.")),
    "technical": (tr("Technical"), tr("Everything, for a validator or a regulator.")),
}
_NAME = Qt.ItemDataRole.UserRole
_ON, _OFF = Qt.CheckState.Checked, Qt.CheckState.Unchecked


def listing(chosen: Sequence[str], shown: Sequence[str]) -> list[str]:
    """Every section. The list stays as it is if it can, and else each unprinted one follows its usual neighbour."""
    order = [name for name in dict.fromkeys(chosen) if name in SECTIONS]
    if shown and [name for name in shown if name in order] == order:
        return list(shown)
    for place, name in enumerate(SECTIONS):
        if name not in order:
            order.insert(order.index(SECTIONS[place - 1]) + 1 if place else 0, name)
    return order


class Contents(QWidget):
    picked = Signal(str)
    readdressed = Signal()
    """Another audience was chosen."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._titles = {"summary": tr("Summary"), "decision": tr("The decision")}
        self._empty: set[str] = set()
        self._listed: object = None
        self.presets = {name: Button(words, partial(self._choose, name)) for name, (words, _) in _AUDIENCES.items()}
        for button in self.presets.values():
            button.setCheckable(True)
            button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._about = Label(role="note", wrap=True)
        self.sections = QListWidget()
        self.sections.setObjectName("boxed")
        self.sections.setAccessibleName(plain(tr("Sections")))
        self.sections.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.sections.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.sections.itemChanged.connect(self._commit)
        self.sections.model().rowsMoved.connect(self._commit)
        self.sections.currentRowChanged.connect(self._pick)
        self.up = Button(tr("Move up"), partial(self._move, -1), "link")
        self.down = Button(tr("Move down"), partial(self._move, 1), "link")
        self.commentary = NotesField(tr("Commentary"), 3, placeholder=tr("Your words, after the opening sentence"))
        self.commentary.bind_with(session, self._commentary, self._with_commentary, "commentary")
        heading = row(Label(tr("Sections"), "caps"), None, self.up, self.down)
        body = column(row(*self.presets.values(), spacing=6), self._about, heading, self.sections, margin=MARGIN)
        body.addWidget(self.commentary)
        body.setStretchFactor(self.sections, 1)
        self.setLayout(body)
        session.changed.connect(self._follow)
        self._follow()
        self._name_commentary()

    @property
    def _items(self) -> list[QListWidgetItem]:
        return [self.sections.item(place) for place in range(self.sections.count())]

    @property
    def current(self) -> str:
        item = self.sections.currentItem()
        return item.data(_NAME) if item else ""

    def show_document(self, document: Document) -> None:
        self._titles |= {section.id: section.title for section in document.analyses}
        self._empty = {section.id for section in document.analyses if not has_content(section)}
        self._follow()

    def _follow(self) -> None:
        report = self._session.settings.report
        for name, button in self.presets.items():
            button.setChecked(name == report.preset)
        self._about.say(
            _AUDIENCES[report.preset][1] if report.sections is None else tr("With your own choice of sections.")
        )
        chosen, commented = printed(report), {name for name, words in report.commentary if words.strip()}
        if self._titles.keys() >= set(SECTIONS) and (chosen, commented, self._empty) != self._listed:
            self._listed = (chosen, commented, self._empty)
            self._fill(chosen, commented)

    def _fill(self, chosen: Sequence[str], commented: set[str]) -> None:
        """The items are reused, since this can run inside a click on one of them."""
        current, order = self.current, listing(chosen, [item.data(_NAME) for item in self._items])
        self.sections.blockSignals(True)
        for name, item in zip(order, self._items or [QListWidgetItem(self.sections) for _ in order], strict=True):
            title = self._titles[name]
            title = tr("{section} · nothing to print", section=title) if name in self._empty else title
            item.setText(plain(tr("{section} · commented", section=title) if name in commented else title))
            item.setData(_NAME, name)
            item.setSizeHint(QSize(100, 24))
            item.setCheckState(_ON if name in chosen else _OFF)
            item.setForeground(theme.colour("reference" if name in self._empty else "ink"))
        self.sections.setCurrentRow(order.index(current) if current else 0)
        self.sections.blockSignals(False)
        self._name_commentary()

    def _choose(self, preset: Preset) -> None:
        report = replace(self._session.settings.report, preset=preset, sections=None)
        if report != self._session.settings.report:
            self.readdressed.emit()
        self._session.change("report", report, tr("Audience"))
        self._follow()

    def _commit(self) -> None:
        self._print([item.data(_NAME) for item in self._items if item.checkState() == _ON])

    def _print(self, chosen: Sequence[str]) -> None:
        if not set(chosen) - self._empty:
            self._session.tell(tr("A report needs at least one section."))
            self._listed = None
            self._follow()
            return
        usual = tuple(chosen) == PRESETS[self._session.settings.report.preset]
        self._session.change("report.sections", None if usual else tuple(chosen), tr("Sections"))

    def _neighbour(self, step: int) -> str | None:
        """The next section that is really printed, so that every step shows in the report."""
        order = [n for n in printed(self._session.settings.report) if n not in self._empty or n == self.current]
        place = order.index(self.current) + step if self.current in order else -1
        return order[place] if 0 <= place < len(order) else None

    def _move(self, step: int) -> None:
        if other := self._neighbour(step):
            order = [name for name in printed(self._session.settings.report) if name != self.current]
            order.insert(order.index(other) + (step > 0), self.current)
            self._print(order)

    def _pick(self) -> None:
        self._name_commentary()
        self.picked.emit(self.current)

    def _name_commentary(self) -> None:
        name = self.current
        self.commentary.setEnabled(bool(name))
        self.commentary.caption.say(
            tr("Commentary on {section}", section=self._titles[name]) if name else tr("Commentary")
        )
        self.commentary.follow()
        for button, step in ((self.up, -1), (self.down, 1)):
            button.setEnabled(self._neighbour(step) is not None)

    def _commentary(self, settings: Settings) -> str:
        return dict(settings.report.commentary).get(self.current, "")

    def _with_commentary(self, settings: Settings, words: str) -> Settings:
        return replace(settings, report=settings.report.commented(self.current, words))
