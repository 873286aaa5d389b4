"""All the files that are open, as one table whose columns are matched by name."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from riskeval_gui.errors import UserError
from riskeval_gui.i18n import Text, Words, compose, join, listed, sentences, tr
from riskeval_gui.loading.cells import Cells
from riskeval_gui.loading.column import Column
from riskeval_gui.loading.header import unique_names
from riskeval_gui.loading.numbers import Mark, decimal_evidence
from riskeval_gui.loading.portfolio import InputFile
from riskeval_gui.loading.sheet import Reading, Sheet
from riskeval_gui.loading.vocabulary import key
from riskeval_gui.settings.source import Source

Result = TypeVar("Result")


def separator_name(separator: str) -> Words:
    names = {",": tr("comma"), ";": tr("semicolon"), "\t": tr("tab"), " ": tr("space"), "|": tr("vertical bar")}
    return names.get(separator, ascii(separator).strip("'"))


def mark_name(mark: Mark) -> Text:
    return tr("decimal point") if mark == "." else tr("decimal comma")


class Table:
    def __init__(self, source: Source, sheets: Sequence[Sheet]) -> None:
        self.source = source
        self.sheets = tuple(
            replace(s, reading=replace(s.reading, decimal=source.decimal or _mark_of(s))) for s in sheets
        )
        self.starts = np.cumsum([0, *(sheet.rows for sheet in sheets)])
        self.rows = int(self.starts[-1])
        self._cells: dict[str, dict[int, Cells]] = {}
        self._by_key: dict[str, str] = {}
        for place, sheet in enumerate(sheets):
            own = set(sheet.names)
            for name, cells in zip(sheet.names, sheet.columns, strict=True):
                alike = self._by_key.setdefault(key(name), name)
                # `PD` and `pd` are one column across files, but two within a file.
                self._cells.setdefault(name if alike in own or name in self._cells else alike, {})[place] = cells
        self.names = tuple(self._cells)
        self._columns: dict[str, Column] = {}
        self._remembered: dict[Hashable, tuple[Hashable, Any]] = {}
        for place in range(1, len(sheets)):
            if not any(0 in parts and place in parts for parts in self._cells.values()):
                text = tr(
                    "{other} and {first} have no column name in common, so they cannot be samples of one table. "
                    "Open them one at a time, or give their columns the same names.",
                    other=self.labels[place],
                    first=self.labels[0],
                )
                raise UserError(text, setting="files")

    @property
    def reading(self) -> Reading:
        """What was used to read the first file."""
        return self.sheets[0].reading

    @property
    def sheets_on_offer(self) -> tuple[str, ...]:
        return next((sheet.sheets_on_offer for sheet in self.sheets if sheet.sheets_on_offer), ())

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """A name for each file or sheet, as a sample."""
        if len(self.source.files) == 1:
            return unique_names([sheet.reading.sheet or Path(sheet.file).stem for sheet in self.sheets])
        several = len(self.source.sheets) > 1
        names = [
            Path(s.file).stem + (f" {s.reading.sheet}" if several and s.reading.sheet else "") for s in self.sheets
        ]
        if len(set(names)) < len(names) == len(self.source.files):
            paths = [Path(file).absolute() for file in self.source.files]
            names = [f"{p.parent.name}/{p.stem}" if len({p.parent for p in paths}) > 1 else p.name for p in paths]
        return unique_names(names)

    @property
    def files(self) -> tuple[InputFile, ...]:
        return tuple(InputFile(s.file, s.sha256, s.rows, _how_read(s.reading)) for s in self.sheets)

    @property
    def notes(self) -> tuple[Text, ...]:
        if len(self.sheets) == 1:
            return self.sheets[0].notes
        pairs = zip(self.labels, self.sheets, strict=True)
        return tuple(tr("In {file}: {note}", file=label, note=note) for label, sheet in pairs for note in sheet.notes)

    def lacking(self, name: str) -> list[str]:
        """The files or sheets that do not have the column."""
        return [label for place, label in enumerate(self.labels) if place not in self._cells[name]]

    def find(self, name: str, setting: str = "") -> str:
        """A column's name as the file spells it."""
        if name in self._cells:
            return name
        if key(name) in self._by_key:
            return self._by_key[key(name)]
        near = get_close_matches(key(name), self._by_key, 1)
        hint = tr("Did you mean {name!b}?", name=self._by_key[near[0]]) if near else None
        columns = tr("The columns are {names}.", names=listed(self.names))
        raise UserError(sentences(tr("There is no column called {name!b}.", name=name), hint, columns), setting=setting)

    def column(self, name: str) -> Column:
        name = self.find(name)
        if name not in self._columns:
            found = self._cells[name]
            parts = [found[i] if i in found else Cells.blank(sheet.rows) for i, sheet in enumerate(self.sheets)]
            self._columns[name] = Column(name, parts, [sheet.reading.decimal for sheet in self.sheets], self.source)
        return self._columns[name]

    def original(self, name: str, start: int = 0, stop: int | None = None) -> list[str | float | None]:
        """A column, or a run of its rows, as the file had it: text, a number that was stored as one, or `None`."""
        rows = np.arange(start, self.rows if stop is None else min(stop, self.rows))
        return [value for cells in self.column(name).take(rows).parts for value in cells.values()]

    def row_number(self, row: int) -> int:
        """The number of a row in its own file, as a spreadsheet would show it."""
        place = self._place(row)
        return int(self.sheets[place].row_numbers[row - int(self.starts[place])])

    def where(self, row: int) -> Text:
        if len(self.sheets) == 1:
            return tr("row {row}", row=str(self.row_number(row)))
        return tr("row {row} of {file}", row=str(self.row_number(row)), file=self.labels[self._place(row)])

    def remembered(self, topic: Hashable, given: Hashable, work: Callable[[], Result]) -> Result:
        """The last result on a topic, if it was for the same choices, so that one change redoes only its own part."""
        known = self._remembered.get(topic)
        if known is None or known[0] != given:
            known = self._remembered[topic] = (given, work())
        result: Result = known[1]
        return result

    def _place(self, row: int) -> int:
        return int(np.searchsorted(self.starts, row, "right")) - 1


def _mark_of(sheet: Sheet) -> Mark | None:
    """The decimal mark that the first rows prove. A column that proves the other one is still read by its own."""
    if sheet.reading.header_row is None:
        return None
    cells = [cell for column in sheet.columns[:100] for cell in column.take(slice(0, 100)).values()]
    marked = [cell for cell in cells if isinstance(cell, str) and ("," in cell or "." in cell)]
    proven, undecided = decimal_evidence(Cells.of(marked).text)
    # `1.234` alone is a decimal, as countries with a decimal comma do not separate by commas.
    usual = sheet.reading.separator == "," and not any("," in cell for cell in marked)
    return proven or ("." if usual and undecided else None)


def _how_read(reading: Reading) -> Text:
    def parts() -> Iterator[Words]:
        if reading.sheet is not None:
            yield tr("sheet {name}", name=reading.sheet)
        if reading.encoding:
            yield reading.encoding.upper()
        if reading.separator:
            yield tr("separated by {separator}", separator=separator_name(reading.separator))
        if reading.decimal:
            yield mark_name(reading.decimal)
        if reading.header_row is None:
            yield tr("column names and types as stored")
        else:
            yield tr("header in row {row:count}", row=reading.header_row) if reading.header_row else tr("no header")

    return join(parts(), compose(" · "))
