"""One column of one file, as the file had it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from riskeval_gui.formats import exact
from riskeval_gui.loading import arrays
from riskeval_gui.loading.arrays import Arrow, Codes, Flags, Floats, Rows


@dataclass(frozen=True, eq=False)
class Cells:
    text: Arrow = None
    """Chunked strings, null where blank: one for each row or, with `codes`, the distinct ones."""
    codes: Codes | None = None
    stored: Floats | None = None
    """Numbers that the file holds as numbers, NaN elsewhere. A sheet's column may have these and text."""

    @staticmethod
    def blank(rows: int) -> "Cells":
        return Cells(pa.chunked_array([], pa.string()), np.full(rows, -1, np.int8))

    @staticmethod
    def of(texts: Sequence[str]) -> "Cells":
        return Cells(pa.chunked_array([arrays.strings(texts)]))

    @staticmethod
    def coded(pieces: Sequence[tuple[Codes, Arrow]]) -> "Cells":
        """From pieces that each have their own codes and distinct strings."""
        merged, distinct = arrays.encode(pa.chunked_array([text for _, text in pieces], pa.string()))
        recodings = np.split(arrays.narrowed(merged, len(distinct)), np.cumsum([len(text) for _, text in pieces])[:-1])
        codes = [arrays.look_up(recoding, piece[0], -1) for recoding, piece in zip(recodings, pieces, strict=True)]
        return Cells(pa.chunked_array([distinct]), np.concatenate(codes))

    def __len__(self) -> int:
        return len(next(part for part in (self.codes, self.stored, self.text) if part is not None))

    def take(self, rows: Rows | slice) -> "Cells":
        """The given rows, which ascend."""
        stored = None if self.stored is None else self.stored[rows]
        if self.codes is not None or self.text is None:
            return Cells(self.text, None if self.codes is None else self.codes[rows], stored)
        return Cells(self.text[rows] if isinstance(rows, slice) else arrays.pick(self.text, rows), None, stored)

    def by_row(self, by_text: NDArray[Any], blank: object) -> NDArray[Any]:
        """Spreads what was worked out for each of `text` over the rows."""
        return by_text if self.codes is None else arrays.look_up(by_text, self.codes, blank)

    def filled(self) -> Flags:
        filled = np.zeros(len(self), bool) if self.stored is None else ~np.isnan(self.stored)
        if self.text is not None:
            lengths = arrays.to_numpy(pc.binary_length(pc.utf8_trim_whitespace(self.text)), np.int32, 0)
            filled |= self.by_row(lengths > 0, False)
        return filled

    def distinct(self) -> tuple[Codes, Arrow]:
        """Each row's code, -1 where empty, and the strings that the codes stand for. Some may be unused."""
        codes: Codes
        if self.text is None:
            codes, text = np.full(len(self), -1, np.int32), arrays.strings([])
        else:
            codes, text = arrays.encode(self.text) if self.codes is None else (self.codes, self.text.combine_chunks())
        if self.stored is None:
            return codes, text
        number_codes, numbers = arrays.encode(arrays.to_arrow(self.stored + 0.0, ~np.isnan(self.stored)))
        codes = np.where(number_codes < 0, codes, number_codes + len(text))
        return codes, pa.concat_arrays([text, _written(arrays.to_numpy(numbers, np.float64, np.nan))])

    def values(self) -> list[str | float | None]:
        found: list[Any] = [None] * len(self)
        if self.text is not None:
            text = self.text if self.codes is None else self.text.take(arrays.to_arrow(self.codes, self.codes >= 0))
            found = text.to_pylist()
        if self.stored is not None:
            found = [
                number if number == number else text for number, text in zip(self.stored.tolist(), found, strict=True)
            ]
        return found

    def texts(self) -> list[str]:
        if self.codes is not None and self.stored is None and len(self.text) < len(self):
            return list(map([*(text or "" for text in self.text.to_pylist()), ""].__getitem__, self.codes.tolist()))
        return [exact(value) if isinstance(value, float) else value or "" for value in self.values()]


def _written(numbers: Floats) -> Arrow:
    if (np.abs(numbers) < 2**63).all() and (numbers == np.floor(numbers)).all():
        return arrays.to_arrow(numbers.astype(np.int64)).cast(pa.string())
    return arrays.to_arrow(numbers).cast(pa.string())
