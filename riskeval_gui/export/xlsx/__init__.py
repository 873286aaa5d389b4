"""The review as a workbook: a summary with links, a sheet for each section, and two sheets that calculate."""

from riskeval_gui.document.blocks import Column, Heading, Table
from riskeval_gui.document.palette import LIGHT
from riskeval_gui.document.structure import Document
from riskeval_gui.errors import Progress, unwatched
from riskeval_gui.export.outline import SUMMARY, Item, NumberedTable, full_title, marks, workbook_sections
from riskeval_gui.export.xlsx.book import Book, Sheet
from riskeval_gui.export.xlsx.calculator import write_calculator
from riskeval_gui.export.xlsx.charts import ChartData
from riskeval_gui.export.xlsx.looks import argb
from riskeval_gui.export.xlsx.section import Contents, SectionWriter
from riskeval_gui.export.xlsx.what_if import WhatIfWriter
from riskeval_gui.i18n import join, tr

_MOST_SHORTCUTS = 4
"""To tables' sheets, in the line under the summary's title."""


def render(document: Document, progress: Progress = unwatched) -> bytes:
    book = Book(document)
    sections = workbook_sections(document)
    summary = [item for section, items in sections if section.id == SUMMARY for item in items]
    others = [(section, items) for section, items in sections if section.id != SUMMARY]
    front = book.targets[SUMMARY] = book.add(tr("Summary"))
    for section, _ in others:
        book.targets[section.id] = book.add(section.title)
    calculating = _add_calculating_sheets(book)
    contents = Contents(book.sheets[1:])
    data = ChartData(book.add(tr("Chart data")))

    shortcuts: list[Sheet] = []
    for done, (section, items) in enumerate(others):
        progress(0.5 * done / len(others), tr("Writing the sheets"))
        writer = SectionWriter(book.targets[section.id], data)
        writer.write(section.title, "", items, [front])
        shortcuts += writer.named_sheets
    # The summary is written last, since it lists the sheets that tables have taken.
    subtitle = join([marks(document), document.date, document.source], " · ")
    on_front: list[Item | Contents] = [*summary, Heading(tr("Contents")), contents, *_about(document)]
    SectionWriter(front, data).write(
        full_title(document), subtitle, on_front, [*shortcuts[:_MOST_SHORTCUTS], *calculating]
    )
    data.sheet.finish()
    progress(0.5, tr("Saving the workbook"))
    return book.save()


def _add_calculating_sheets(book: Book) -> list[Sheet]:
    before = len(book.sheets)
    for section in book.document.analyses:
        if section.what_if:
            WhatIfWriter(book.add(tr("What-if")), section.what_if).write()
        if section.card:
            write_calculator(book.add(tr("Calculator")), section.card)
    for sheet in book.sheets[before:]:
        sheet.worksheet.sheet_properties.tabColor = argb(LIGHT.cutoff)
    return book.sheets[before:]


def _about(document: Document) -> list[Item]:
    """The facts that the PDF has on its cover."""
    facts = [{"label": label, "fact": fact} for label, fact in document.cover]
    table = Table("", "", [Column("label", ""), Column("fact", "")], facts, header=False)
    return [Heading(tr("About this review")), NumberedTable("", table)] if facts else []
