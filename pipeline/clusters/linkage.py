"""Average-link clustering of a matrix of similarities."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from pipeline.arrays import FloatArray, IntArray


def link_average(similarities: FloatArray, least: float) -> list[IntArray]:
    """Merges groups while their mean similarity is at least `least`. Lone items are groups too."""
    if len(similarities) < 2:
        return group_places(np.arange(len(similarities)))
    distances = np.maximum(1 - squareform(similarities, checks=False), 0)
    return group_places(fcluster(linkage(distances, "average"), 1 - least, "distance"))


def group_places(labels: IntArray) -> list[IntArray]:
    """The places that share each label, ascending, in the order of the labels."""
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(labels[order])) + 1) if len(order) else []
