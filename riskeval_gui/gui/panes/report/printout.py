"""The real PDF and pictures of its pages. Everything here runs on a worker."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from PySide6.QtGui import QImage

from riskeval_gui.document.structure import Document
from riskeval_gui.errors import Progress
from riskeval_gui.i18n import say

COVER = "cover"
_ONE_AT_A_TIME = threading.Lock()
"""PDFium is not thread-safe, even across documents."""


@dataclass(frozen=True, eq=False)
class Printout:
    pdf: bytes
    pages: int
    shape: float
    """A page's height over its width."""
    starts: Mapping[str, float]
    """Where each section begins, in pages from the top of the first."""


@contextmanager
def pdfium(pdf: bytes) -> Iterator[Any]:
    import pypdfium2

    with _ONE_AT_A_TIME, pypdfium2.PdfDocument(pdf) as opened:
        yield opened


def print_out(document: Document, progress: Progress) -> Printout:
    from riskeval_gui.export.pdf import render

    pdf = render(document, progress)
    titles = {say(section.title, document.report.language): section.id for section in document.sections}
    with pdfium(pdf) as opened:
        width, height = opened.get_page_size(0)
        starts = {COVER: 0.0}
        for mark in opened.get_toc():
            if not mark.level and (name := titles.get(mark.get_title().lstrip("0123456789").strip())):
                place = mark.get_dest()
                _, top, *_ = place.get_view()[1]
                starts[name] = place.get_index() + 1 - top / height
        return Printout(pdf, len(opened), height / width, starts)


def picture(printout: Printout, number: int, pixels: int) -> QImage:
    """A page, counted from 0, that is so many pixels wide."""
    with pdfium(printout.pdf) as opened:
        page = opened[number]
        # Just under the exact scale, because the size is rounded up.
        bitmap = page.render(scale=(pixels - 0.01) / page.get_width(), prefer_bgrx=True)
        image = QImage(bytes(bitmap.buffer), bitmap.width, bitmap.height, bitmap.stride, QImage.Format.Format_RGB32)
        bitmap.close()
        return image.copy()
