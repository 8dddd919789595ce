"""Names for the arrays that analysis passes around, and the few operations they all need."""

import numpy as np
from numpy.typing import NDArray

BoolArray = NDArray[np.bool_]
IntArray = NDArray[np.integer]
FloatArray = NDArray[np.floating]


def offsets_of(lengths: IntArray | list[int]) -> IntArray:
    """Where each of several runs starts when they are laid end to end, and where the last ends."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def owners(offsets: IntArray) -> IntArray:
    """For each item of the runs that `offsets` delimits, the number of its run."""
    return np.repeat(np.arange(len(offsets) - 1, dtype=np.int32), np.diff(offsets))
