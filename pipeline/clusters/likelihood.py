"""Dunning's log likelihood, which picks out both key words and collocations."""

import numpy as np
from numpy.typing import ArrayLike

from pipeline.arrays import FloatArray

# Chance alone reaches this score once in a thousand times.
SIGNIFICANT = 10.83


def log_likelihood(
    seen: ArrayLike, size: ArrayLike, seen_elsewhere: ArrayLike, size_elsewhere: ArrayLike
) -> FloatArray:
    """How surprising it is to see something so often in one text, given its count in another.

    Zero where it is no more frequent in the first. Every `seen` is at least 1.
    """
    a, c, b, d = (np.asarray(n, np.float64) for n in (seen, size, seen_elsewhere, size_elsewhere))
    rate = (a + b) / (c + d)
    ratio_elsewhere = np.divide(b, d * rate, out=np.ones_like(rate), where=(b > 0) & (d > 0))
    score = 2 * (a * np.log(a / (c * rate)) + b * np.log(ratio_elsewhere))
    return np.where(a * d > b * c, score, 0.0)
