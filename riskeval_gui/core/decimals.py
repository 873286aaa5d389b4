"""Cut-offs and edges that a person can read and type again."""

import math
from decimal import Decimal


def shortest_between(low: float, high: float) -> float:
    """The shortest decimal c with low < c ≤ high; of several, the one nearest the middle."""
    if not low < high:
        return high
    middle = (Decimal(repr(float(low))) + Decimal(repr(float(high)))) / 2
    coarsest = math.floor(math.log10(max(abs(low), abs(high)))) + 1
    for exponent in range(coarsest, coarsest - 18, -1):
        steps = middle.scaleb(-exponent)
        below = math.floor(steps)
        for step in (below, below + 1) if steps - below < Decimal("0.5") else (below + 1, below):
            if low < (candidate := float(f"{step}e{exponent}")) <= high:
                return candidate
    return float(high)
