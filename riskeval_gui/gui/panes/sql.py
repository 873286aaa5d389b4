"""The queries for data that stays in the warehouse, to read and to copy."""

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from riskeval_gui.errors import UserError
from riskeval_gui.gui import preferences
from riskeval_gui.gui.session import Session
from riskeval_gui.gui.widgets.basic import Button, Label, row
from riskeval_gui.gui.widgets.dialogs import Message
from riskeval_gui.gui.widgets.fields import Choice, TextField
from riskeval_gui.gui.words import plain
from riskeval_gui.i18n import tr
from riskeval_gui.study.sql import DIALECTS, confusion_query, summary_query

_TABLE = "scored_customers"


class SqlDialog(Message):
    def __init__(self, session: Session, parent: QWidget) -> None:
        text = tr(
            "Run the first query to count this cut-off's hits and misses in your database. The second one groups the "
            "rows: open its result here, with its count column, to review any number of rows."
        )
        super().__init__(parent, tr("SQL for your warehouse"), text)
        self._session = session
        queries = [(confusion_query, tr("Confusion matrix")), (summary_query, tr("Grouped rows, to open here"))]
        self.query = Choice(tr("Query"), queries, caption="above")
        self.dialect = Choice(tr("Database"), [(name, d.title) for name, d in DIALECTS.items()], caption="above")
        self.table = TextField(tr("Table name"), placeholder=_TABLE, live=True, caption="above")
        self.query.show_value(confusion_query)
        self.dialect.show_value(
            dialect if (dialect := preferences.recall("sql/dialect", "")) in DIALECTS else "standard"
        )
        self.table.show_value(preferences.recall("sql/table", ""))
        self.text, self._said = QPlainTextEdit(), Label(role="muted", wrap=True)
        self.text.setReadOnly(True)
        self.text.setTabChangesFocus(True)
        self.text.setAccessibleName("SQL")
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.copy = Button(tr("Copy"), self._copy)
        self.body.addLayout(row(self.query, self.dialect, self.table))
        self.body.addWidget(self.text, 1)
        self.body.addWidget(self._said)
        self.buttons.addWidget(self.copy)
        self.copy.setDefault(True)
        for field in (self.query, self.dialect, self.table):
            field.edited.connect(self._write)
        self.query.setFocus()
        self.resize(720, 520)
        self._write()

    def _write(self) -> None:
        query, dialect, table = self.query.value, self.dialect.value, self.table.value or _TABLE
        self.copy.setEnabled(False)
        if state := self._session.state:
            self._session.jobs.analyse(
                "sql", lambda _: query(state.scope(), dialect, table), self._show, self._fail, owner=self
            )

    def _show(self, sql: str) -> None:
        self.text.setPlainText(sql)
        self.copy.setEnabled(True)
        self._said.say("")

    def _fail(self, error: UserError) -> None:
        self.text.setPlainText(plain(error.text))

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.text.toPlainText())
        preferences.remember("sql/dialect", self.dialect.value)
        preferences.remember("sql/table", self.table.value)
        self._said.say(tr("The query is on the clipboard."))
