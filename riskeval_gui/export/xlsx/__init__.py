"""The review as a workbook: a summary with links, a sheet for each section, and two sheets that calculate."""

from riskeval_gui.document.blocks import Column, Heading, Link, Table
from riskeval_gui.document.palette import LIGHT
from riskeval_gui.document.structure import Document
from riskeval_gui.errors import Progress, unwatched
from riskeval_gui.export.outline import SUMMARY, Item, NumberedTable, chapters, full_title, marks
from riskeval_gui.export.xlsx.book import Book
from riskeval_gui.export.xlsx.calculator import write_calculator
from riskeval_gui.export.xlsx.charts import ChartData
from riskeval_gui.export.xlsx.looks import argb
from riskeval_gui.export.xlsx.section import SectionWriter
from riskeval_gui.export.xlsx.what_if import WhatIfWriter
from riskeval_gui.i18n import compose, join, tr


def render(document: Document, progress: Progress = unwatched) -> bytes:
    book = Book(document)
    printed = {chapter.section.id: chapter for chapter in chapters(document, appendices=True)}
    summary = printed.pop(SUMMARY, None)
    front = book.targets[SUMMARY] = book.add(summary.section.title if summary else tr("Summary"))
    for key, chapter in printed.items():
        book.targets[key] = book.add(chapter.section.title)
    _add_calculating_sheets(book)
    data = ChartData(book.add(tr("Chart data")))

    for done, (key, chapter) in enumerate(printed.items()):
        progress(0.5 * done / len(printed), tr("Writing the sheets"))
        SectionWriter(book.targets[key], data).write(chapter.section.title, "", chapter.items)
    # The summary is written last, since it lists the sheets that long tables have taken.
    subtitle = join([marks(document), document.date, document.source], " · ")
    SectionWriter(front, data).write(
        full_title(document), subtitle, [*(summary.items if summary else ()), *_index(book, data)]
    )
    data.sheet.finish()
    progress(0.5, tr("Saving the workbook"))
    return book.save()


def _add_calculating_sheets(book: Book) -> None:
    before = len(book.sheets)
    for section in book.document.analyses:
        if section.what_if:
            WhatIfWriter(book.add(tr("What-if")), section.what_if).write()
        if section.card:
            write_calculator(book.add(tr("Calculator")), section.card)
    for sheet in book.sheets[before:]:
        sheet.worksheet.sheet_properties.tabColor = argb(LIGHT.cutoff)


def _index(book: Book, data: ChartData) -> list[Item]:
    """Links to the other sheets, and the facts that the PDF has on its cover."""
    listed = {f"#{sheet.name}": sheet for sheet in book.sheets[1:] if sheet is not data.sheet}
    book.targets.update(listed)
    links = [{"sheet": Link(key, compose("{title}", title=sheet.title))} for key, sheet in listed.items()]
    facts = [{"label": label, "fact": fact} for label, fact in book.document.cover]
    items: list[Item] = []
    for heading, rows in ((tr("Contents"), links), (tr("About this review"), facts)):
        if rows:
            table = Table("", "", [Column(key, "") for key in rows[0]], rows, header=False)
            items += [Heading(heading), NumberedTable(None, table)]
    return items
