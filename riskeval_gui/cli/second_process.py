"""Draws the workbook on a second core while the first draws the PDF. Both are pure Python, so threads gain nothing."""

import gc
import multiprocessing
from contextlib import suppress
from typing import Any

from riskeval_gui.document.structure import Document
from riskeval_gui.errors import UserError


class WorkbookProcess:
    """Started before the data is read, so that it has loaded its libraries by the time the document is ready."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, other_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(other_end,), daemon=True)
        self._process.start()
        other_end.close()

    def begin(self, document: Document) -> None:
        self._pipe.send(document)

    def result(self) -> bytes:
        if isinstance(answer := self._pipe.recv(), UserError):
            raise answer
        return bytes(answer)

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _serve(pipe: Any) -> None:
    gc.disable()
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):  # the first process has gone, and says why itself
        from riskeval_gui.export import xlsx

        try:
            pipe.send(xlsx.render(pipe.recv()))
        except UserError as error:
            pipe.send(error)
