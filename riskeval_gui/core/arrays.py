"""Array types and the few operations that every calculation shares."""

import math
from typing import Any, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.integer[Any]]
Rows: TypeAlias = Indices | slice
Number = TypeVar("Number", float, Floats)

ROUNDING = 1e-12
"""Sums that differ by less than this share are equal: weights such as 0.1 do not add up exactly."""


def ratio(part: Number, whole: "Number | float") -> Number:
    """part / whole, undefined where the whole is nothing."""
    if isinstance(whole, np.ndarray):
        quotient: Any = part / np.where(whole == 0, np.nan, whole)
        return cast(Number, quotient)
    return part / (whole or math.nan)


def running(values: Floats) -> Floats:
    """Running totals from 0, so that entry i is the sum of the first i values."""
    totals = np.zeros((*values.shape[:-1], values.shape[-1] + 1))
    np.cumsum(values, axis=-1, out=totals[..., 1:])
    return totals


def dot(first: Floats, second: Floats) -> float:
    # Unlike `@`, this starts no BLAS threads, which cost more than they save on one long vector.
    return float(np.einsum("i,i", first, second))


def first_highest(values: Floats) -> int:
    """The first place of the maximum, counting values that differ only by rounding as equal."""
    best = values.max()
    return int(np.argmax(values >= best - ROUNDING * max(abs(best), abs(values[0]), abs(values[-1]))))


def sort_order(keys: Floats) -> tuple[Floats, Indices]:
    """The keys sorted, and where each came from: what `argsort` gives, up to three times as fast on millions.

    Each key's last bits make room for its position, so that one sort of plain integers carries the positions along.
    The few keys that differ only in those bits are then put right by a sort that is quick on nearly sorted input.
    """
    room = (1 << len(keys).bit_length()) - 1
    bits = keys.view(np.int64)
    packed = bits >> 63
    packed &= 2**63 - 1
    packed ^= bits  # negative floats count downwards
    packed &= ~room
    packed |= np.arange(len(keys), dtype=np.int32)
    packed.sort()
    packed &= room
    ordered = keys[packed]
    if (ordered[1:] < ordered[:-1]).any():
        fix = ordered.argsort(kind="stable")
        return ordered[fix], packed[fix]
    return ordered, packed


def split_rows(codes: Indices, groups: int) -> list[Indices]:
    """The rows of each code from 0 up, in their order. A negative code belongs to no group."""
    narrow = codes.astype(np.int16) if groups < 2**15 else codes  # 16-bit keys get a radix sort
    order = np.argsort(narrow, kind="stable").astype(np.int32)
    ends = np.cumsum(np.bincount(codes + 1, minlength=groups + 1))
    return list(np.split(order, ends[:-1])[1:])
