"""How alike the articles of a cluster are in their use of words."""

import numpy as np

from pipeline.clusters.excerpt import Excerpt

_LN_2 = float(np.log(2))


def cohesiveness(cluster: Excerpt) -> float:
    """1 less the mean information radius from each article to the cluster, over its most, 2 ln 2.

    With m = (p + q) / 2, the radius is D(p‖m) + D(q‖m).
    """
    words = cluster.words
    if not len(words):
        return 0.0
    # One entry for each term of each article.
    firsts = np.flatnonzero(words.first_in_article)
    counts = np.diff(firsts, append=len(words))
    places = cluster.articles.searchsorted(words.articles[firsts])
    sizes = np.bincount(places, counts)
    p = counts / sizes[places]
    q = words.counts[words.numbers[firsts]] / len(words)
    m = (p + q) / 2
    held = np.bincount(places, p * np.log(p / m) + q * np.log(q / m))
    # Where the article lacks a word, m is q / 2, so each such word adds q ln 2.
    lacked = _LN_2 * (1 - np.bincount(places, q))
    return round(float(1 - (held + lacked)[sizes > 0].mean() / (2 * _LN_2)), 6)
