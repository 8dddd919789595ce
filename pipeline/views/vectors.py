"""Small operations on rows of vectors, and on the groups that rows belong to."""

from collections.abc import Mapping

import numpy as np
from scipy.sparse import csc_array

from pipeline.arrays import FloatArray, IntArray

NO_GROUP = -1


def normalise(rows: FloatArray) -> FloatArray:
    """Scales each row to length 1, in place. A row of zeros stays one."""
    rows /= np.maximum(np.sqrt(np.einsum("ij,ij->i", rows, rows)), 1e-9)[:, None]
    return rows


def group_sums(rows: FloatArray, groups: IntArray, count: int) -> FloatArray:
    """The sum of each group's rows."""
    weights = (groups != NO_GROUP).astype(rows.dtype)
    entries = weights, np.maximum(groups, 0), np.arange(len(groups) + 1)
    sums: FloatArray = csc_array(entries, (max(count, 1), len(groups))) @ rows
    return sums[:count]


def renumber(groups: IntArray) -> IntArray:
    """The same groups, numbered from 0 with no gaps."""
    used = np.bincount(groups[groups != NO_GROUP], minlength=1) > 0
    return np.where(groups == NO_GROUP, NO_GROUP, (np.cumsum(used) - 1)[groups])


def distinct(values: IntArray) -> IntArray:
    """As `np.unique`, whose hash table is several times slower than sorting."""
    ordered = np.sort(values)
    values_once: IntArray = ordered[np.diff(ordered, prepend=-1) != 0]
    return values_once


def count_articles(groups: IntArray, articles: IntArray, count: int) -> IntArray:
    """In how many different articles each of `count` groups has an item."""
    pairs = distinct(articles.astype(np.int64) * count + groups)
    return np.bincount(pairs % max(count, 1), minlength=count)


def worth_of(values: np.ndarray, curve: Mapping[int, float] | Mapping[float, float]) -> FloatArray:
    """Reads values off a curve that is given by its corners, and is flat beyond them."""
    worths: FloatArray = np.interp(values, list(curve), list(curve.values()))
    return worths
