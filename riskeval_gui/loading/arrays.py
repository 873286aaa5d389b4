"""Moves data between Arrow, numpy and Python through buffers.

Arrow's own `array`, `scalar` and `to_numpy` import pandas, which takes longer than reading a million rows.
"""

import os
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Arrow: TypeAlias = Any
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]
Rows: TypeAlias = NDArray[np.intp]
Codes: TypeAlias = NDArray[np.signedinteger[Any]]

WORKERS = min(8, os.cpu_count() or 1)

# Arrow's own allocator keeps what its threads have freed: 300 MB more at ten million rows, and no faster.
pa.set_memory_pool(pa.system_memory_pool())


def strings(texts: Sequence[str]) -> Arrow:
    """An Arrow array in which an empty text is null."""
    encoded = [text.encode(errors="replace") for text in texts]
    lengths = np.fromiter(map(len, encoded), np.int32, len(encoded))
    offsets = np.zeros(len(encoded) + 1, np.int32)
    np.cumsum(lengths, out=offsets[1:])
    buffers = [_bits(lengths > 0), pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded))]
    return pa.Array.from_buffers(pa.string(), len(encoded), buffers)


def to_arrow(values: NDArray[Any], valid: Flags | None = None) -> Arrow:
    data = _bits(values) if values.dtype == bool else pa.py_buffer(np.ascontiguousarray(values))
    buffers = [None if valid is None else _bits(valid), data]
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), buffers)


def to_numpy(array: Arrow, dtype: type, blank: float) -> NDArray[Any]:
    """The values of an array of that very type, with `blank` for null. It may be a read-only view."""
    if isinstance(array, pa.ChunkedArray):
        return np.concatenate([np.empty(0, dtype), *(to_numpy(chunk, dtype, blank) for chunk in array.chunks)])
    if not len(array):
        return np.empty(0, dtype)
    validity, data = array.buffers()[:2]
    end = array.offset + len(array)
    values: NDArray[Any] = _unpack(data, end) if dtype is bool else np.frombuffer(data, dtype, end)
    if array.null_count:
        return np.where(_unpack(validity, end)[array.offset :], values[array.offset :], values.dtype.type(blank))
    return values[array.offset :]


def flags(array: Arrow) -> Flags:
    return to_numpy(array, bool, False)


def characters(text: Arrow) -> NDArray[np.uint8]:
    """The bytes of all the strings of one array, for checks that need not look at each."""
    _, offsets, data = text.buffers()
    if not len(text) or data is None:
        return np.empty(0, np.uint8)
    ends = np.frombuffer(offsets, np.int32, text.offset + len(text) + 1)
    return np.frombuffer(data, np.uint8)[ends[text.offset] : ends[-1]]


def contains(text: Arrow, character: str) -> bool:
    chunks = text.chunks if isinstance(text, pa.ChunkedArray) else [text]
    return any(character.encode() in characters(chunk).tobytes() for chunk in chunks)


def pick(text: Arrow, rows: Rows) -> Arrow:
    """The given rows, which ascend. Arrow's `take` would first copy the whole column."""
    starts = np.cumsum([0, *map(len, text.chunks)])
    cuts = np.searchsorted(rows, starts)
    taken = [
        text.chunk(int(i)).take(to_arrow(rows[cuts[i] : cuts[i + 1]] - starts[i]))
        for i in np.flatnonzero(np.diff(cuts))
    ]
    return pa.chunked_array(taken, text.type)


def encode(values: Arrow) -> tuple[NDArray[np.int32], Arrow]:
    """Each row's code, -1 for null, and the distinct values."""
    chunks = (values if isinstance(values, pa.ChunkedArray) else pa.chunked_array([values])).dictionary_encode().chunks
    if not chunks:
        return np.empty(0, np.int32), pa.nulls(0, values.type)
    return np.concatenate([to_numpy(chunk.indices, np.int32, -1) for chunk in chunks]), chunks[-1].dictionary


def look_up(table: NDArray[Any], codes: Codes, blank: object) -> NDArray[Any]:
    """`table[codes]`, with `blank` for the code -1."""
    table = np.append(table, np.array([blank], table.dtype))
    found = np.empty(len(codes), table.dtype)
    for block in _blocks(len(codes)):
        table.take(codes[block], out=found[block], mode="wrap")
    return found


def tally(codes: Codes, distinct: int, weights: NDArray[Any] | None = None) -> Floats:
    """How many rows have each code, blanks aside."""
    totals = np.zeros(distinct + 1)
    for block in _blocks(len(codes), 4 * distinct):
        shifted = np.add(codes[block], 1, dtype=np.intp)
        totals += np.bincount(shifted, None if weights is None else weights[block], distinct + 1)
    return totals[1:]


def _blocks(length: int, least: int = 0) -> Iterator[slice]:
    """numpy widens small codes before it uses them. A block at a time, the wide copy stays in the cache."""
    size = max(1 << 16, least)
    return (slice(start, start + size) for start in range(0, length, size))


def narrowed(codes: Codes, distinct: int) -> Codes:
    return codes.astype(np.min_scalar_type(-distinct - 1), copy=False)


def _bits(values: Flags) -> Arrow:
    return pa.py_buffer(np.packbits(values, bitorder="little"))


def _unpack(buffer: Arrow, length: int) -> Flags:
    return np.unpackbits(np.frombuffer(buffer, np.uint8), count=length, bitorder="little").view(bool)
