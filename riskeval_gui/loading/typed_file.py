"""Parquet, SAS and Stata: files that carry their own column names and types."""

import struct
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from riskeval_gui.errors import Progress
from riskeval_gui.i18n import tr
from riskeval_gui.loading import arrays
from riskeval_gui.loading.arrays import Arrow
from riskeval_gui.loading.cells import Cells
from riskeval_gui.loading.header import unique_names
from riskeval_gui.loading.sheet import PREVIEW_ROWS, Reading, Sheet, check_size, damaged, empty
from riskeval_gui.loading.text_file import encoding_of
from riskeval_gui.settings.source import Source

_CHUNK_ROWS = 50_000


def read_parquet(path: Path, progress: Progress, preview: bool) -> Sheet:
    from pyarrow.parquet import ParquetFile

    doing = tr("Reading {file}", file=path.name)
    try:
        with path.open("rb") as stream, ParquetFile(stream) as file:
            facts, names = file.metadata, file.schema_arrow.names
            size = sum(facts.row_group(i).total_byte_size for i in range(facts.num_row_groups))
            check_size(path.name, rows=facts.num_rows, columns=len(names), size=size)
            if not facts.num_rows:
                raise empty(path.name)
            if preview:
                return _sheet(
                    path.name,
                    names,
                    list(map(cells_of, pa.Table.from_batches([next(file.iter_batches(PREVIEW_ROWS))]).columns)),
                )
            columns: list[Cells] = []
            # A few columns at a time, so that it can be stopped and the file is never held twice.
            step = len(names) if len(set(names)) < len(names) else max(2, 4_000_000 // facts.num_rows)
            for start in range(0, len(names), step):
                progress(start / len(names), doing)
                wanted = names[start : start + step]
                table = file.read() if step >= len(names) else file.read(wanted).select(wanted)
                columns += map(cells_of, table.columns)
    except (pa.ArrowException, OSError) as error:
        raise damaged(path.name, str(error)) from error
    return _sheet(path.name, names, columns)


def read_statistical(path: Path, kind: str, source: Source, progress: Progress, preview: bool) -> Sheet:
    """`kind` is `stata`, or SAS's `sas7bdat` or `xport`."""
    import pandas as pd

    doing, rows = tr("Reading {file}", file=path.name), PREVIEW_ROWS if preview else _CHUNK_ROWS
    frames = []
    try:
        with path.open("rb") as stream, warnings.catch_warnings(action="ignore"):
            reader: Any
            if kind == "stata":
                reader = pd.read_stata(stream, chunksize=rows)
            else:
                encoding = source.encoding or ("infer" if kind == "sas7bdat" else None)
                reader = pd.read_sas(stream, format=kind, chunksize=rows, encoding=encoding)  # type: ignore[call-overload]
            for frame in reader:
                frames.append(frame)
                check_size(path.name, rows=sum(map(len, frames)), columns=frame.shape[1])
                progress(min(1.0, stream.tell() / path.stat().st_size), doing)
                if preview:
                    break
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, struct.error) as error:
        raise damaged(path.name, str(error)) from error
    if not frames:
        raise empty(path.name)
    whole = pd.concat(frames, ignore_index=True)
    encoding = source.encoding or getattr(reader, "inferred_encoding", None)
    if kind == "xport":
        # This format does not name its encoding, and pandas reads its zero as 5e-79.
        text = whole.select_dtypes(object)
        if not encoding and len(text.columns):
            encoding = encoding_of(b"\n".join(pd.unique(text.to_numpy().ravel())), True, path.name)
            whole[text.columns] = text.map(lambda cell: cell.decode(encoding))
        whole = whole.replace(2.0**-260, 0.0)
    # Stata labels only some values of a column, which leaves words among numbers.
    typed = (series.astype("string") if series.dtype.kind == "O" else series for _, series in whole.items())
    columns = [cells_of(pa.table({"cells": series})[0]) for series in typed]
    return _sheet(path.name, list(map(str, whole.columns)), columns, Reading(encoding=encoding))


def cells_of(column: Arrow) -> Cells:
    kind = column.type
    if pa.types.is_dictionary(kind):
        return cells_of(column.cast(kind.value_type))
    if pa.types.is_integer(kind) and max(abs(end or 0) for end in pc.min_max(column).as_py().values()) >= 2**53:
        # A float would merge long ids.
        return Cells(column.cast(pa.string()))
    if pa.types.is_integer(kind) or kind == pa.float64():
        return Cells(stored=arrays.to_numpy(column.cast(pa.float64()), np.float64, np.nan))
    if pa.types.is_floating(kind) or pa.types.is_decimal(kind):
        # Through text, so that a single-precision 0.1 equals a typed cut-off of 0.1.
        return cells_of(column.cast(pa.string()).cast(pa.float64()))
    if pa.types.is_nested(kind) or pa.types.is_null(kind):
        return Cells.blank(len(column))
    if pa.types.is_timestamp(kind):
        column = pc.local_timestamp(column) if kind.tz else column
        days = column.cast(pa.date32())
        at_midnight = days.cast(column.type).equals(column)
        column = days if at_midnight else column.cast(pa.timestamp("s"), safe=False)
    try:
        if 2 * len(column[:3000].unique()) > len(column[:3000]):
            return Cells(column.cast(pa.string()))
        codes, distinct = arrays.encode(column)
        return Cells(pa.chunked_array([distinct.cast(pa.string())]), arrays.narrowed(codes, len(distinct)))
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
        return Cells.of(["" if value is None else str(value) for value in column.to_pylist()])


def _sheet(file: str, names: list[str], columns: list[Cells], reading: Reading = Reading()) -> Sheet:  # noqa: B008
    if not columns:
        raise empty(file)
    return Sheet(file, unique_names(names), tuple(columns), range(1, len(columns[0]) + 1), reading)
