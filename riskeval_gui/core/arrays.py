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


def split_rows(codes: Indices, groups: int) -> list[Indices]:
    """The rows of each code from 0 up, in their order. A negative code belongs to no group."""
    narrow = codes.astype(np.int16) if groups < 2**15 else codes  # 16-bit keys get a radix sort
    order = np.argsort(narrow, kind="stable").astype(np.int32)
    ends = np.cumsum(np.bincount(codes + 1, minlength=groups + 1))
    return list(np.split(order, ends[:-1])[1:])
