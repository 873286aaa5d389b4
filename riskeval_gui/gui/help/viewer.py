"""The window that shows the guide: contents and search on the left, one topic on the right."""

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QColor, QKeySequence, QShortcut, QTextCursor, QTextFrameFormat, QTextLength, QTextTable
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QListWidgetItem, QTextBrowser, QTextEdit, QWidget

from riskeval_gui.document.blocks import Status
from riskeval_gui.gui import theme
from riskeval_gui.gui.help.topics import search, topics
from riskeval_gui.gui.widgets.basic import Button, column, discard, row
from riskeval_gui.gui.words import language, plain
from riskeval_gui.i18n import tr

_ID = Qt.ItemDataRole.UserRole
_HOME = "start"


def show_help(within: QWidget, topic: str = _HOME) -> "Guide":
    """One guide serves a window, unless the language or the theme has changed since it was opened."""
    window = within.window()
    guide = next((one for one in window.findChildren(Guide) if one.isVisible()), None)
    if guide and guide.look != (language(), theme.palette()):
        discard(guide)
        guide = None
    guide = guide or Guide(window)
    guide.search.clear()
    guide.go(topic)
    guide.show()
    guide.raise_()
    guide.activateWindow()
    return guide


class Guide(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.look = (language(), theme.palette())
        self._topics, self.topic = topics(language()), ""
        self._trail: list[str] = []
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(plain(tr("RiskEval guide")))
        self.resize(QSize(980, 660).boundedTo(self.screen().availableSize() - QSize(40, 60)))
        self.search, self.contents, self.text = QLineEdit(), QListWidget(), QTextBrowser()
        self.search.setPlaceholderText(plain(tr("Search")))
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(self._list)
        self.back = Button(tr("Back"), self._go_back)
        self.back.setAutoDefault(False)
        self.contents.setFixedWidth(290)
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.contents.currentItemChanged.connect(self._pick)
        self.text.setOpenLinks(False)
        self.text.setFont(theme.font(14))
        self.text.document().setDocumentMargin(18)
        self.text.anchorClicked.connect(self._follow_link)
        for widget, name in ((self.search, tr("Search")), (self.contents, tr("Contents")), (self.text, tr("Guide"))):
            widget.setAccessibleName(plain(name))
        layout = row(column(row(self.search, self.back), self.contents), self.text, spacing=12, margin=12)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        QShortcut(QKeySequence.StandardKey.Back, self, self._go_back)
        self._list()

    def go(self, name: str) -> None:
        name = name if name in self._topics else _HOME
        if self.topic and name != self.topic:
            self._trail.append(self.topic)
        self._show(name)

    def _go_back(self) -> None:
        if self._trail:
            self._show(self._trail.pop())

    def _follow_link(self, address: QUrl) -> None:
        """Only to another topic: the guide never leaves the computer."""
        if address.toString() == f"#{address.fragment()}" and address.fragment() in self._topics:
            self.go(address.fragment())

    def _pick(self, item: QListWidgetItem | None) -> None:
        if item and item.data(_ID):
            self.go(item.data(_ID))

    def _list(self) -> None:
        typed, chapter = self.search.text().strip(), ""
        found = search(self.look[0], typed)
        self.contents.blockSignals(True)
        self.contents.clear()
        for topic in found:
            if not typed and topic.chapter != chapter:
                chapter = topic.chapter
                self._add_heading(chapter.upper())
            item = QListWidgetItem(topic.title, self.contents)
            item.setData(_ID, topic.id)
            item.setSizeHint(QSize(100, 26))
        if not found:
            self._add_heading(plain(tr("Nothing was found.")))
        self.contents.blockSignals(False)
        self._show(found[0].id if typed and found else self.topic)

    def _add_heading(self, text: str) -> None:
        item = QListWidgetItem(text, self.contents)
        item.setFlags(Qt.ItemFlag.NoItemFlags)
        item.setFont(theme.font(11, True))
        item.setForeground(theme.colour("muted"))
        item.setSizeHint(QSize(100, 36))

    def _show(self, name: str) -> None:
        if not (topic := self._topics.get(name)):
            return
        self.topic = name
        self.back.setEnabled(bool(self._trail))
        self.contents.blockSignals(True)
        places = range(self.contents.count())
        self.contents.setCurrentRow(next((n for n in places if self.contents.item(n).data(_ID) == name), -1))
        self.contents.blockSignals(False)
        self.text.setMarkdown(f"## {topic.title}\n\n{topic.body}")
        self._space_out()
        self._mark(self.search.text().split())

    def _space_out(self) -> None:
        """Qt sets Markdown tightly, and gives tables heavy lines."""
        document = self.text.document()
        block = document.begin()
        while block.isValid():
            cursor, style = QTextCursor(block), block.blockFormat()
            if not cursor.currentTable():
                style.setLineHeight(112, 1)
                style.setTopMargin(3 if block.textList() else 10 if block.position() else 0)
                style.setBottomMargin(3 if block.textList() else 10)
                cursor.setBlockFormat(style)
            block = block.next()
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                grid = frame.format()
                grid.setBorder(1)
                grid.setBorderBrush(theme.colour("border"))
                grid.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
                grid.setBorderCollapse(True)
                grid.setCellPadding(6)
                grid.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
                frame.setFormat(grid)

    def _mark(self, words: list[str]) -> None:
        marks, document = [], self.text.document()
        for word in words:
            cursor = document.find(word)
            while not cursor.isNull():
                mark = QTextEdit.ExtraSelection()
                mark.cursor = cursor
                mark.format.setBackground(QColor(theme.palette().lights[Status.AMBER][1]))
                marks.append(mark)
                cursor = document.find(word, cursor)
        self.text.setExtraSelections(marks)
