"""Finds the centres of a topic's views, and the view that each sentence belongs to."""

from typing import NamedTuple
from zlib import crc32

import numpy as np

from pipeline.arrays import FloatArray, IntArray
from pipeline.views.grouping import BROAD, LARGE_TOPIC, NARROW, group_sentences
from pipeline.views.vectors import (
    NO_GROUP,
    count_articles,
    distinct,
    group_sums,
    normalise,
    renumber,
)
from pipeline.views.wording import Wording

# Grouping is quadratic. It sees this many times the square root of the sentences, which keeps
# its cost in step with the input, and all of a small topic.
SAMPLE_FACTOR = 18
REFINING_ROUNDS = 3
# A sentence with less than this share of the usual fit is in no view, so that none is a catch-all.
LEAST_FIT_SHARE = 0.72
# A view has at least this share of the square root of the sentences: 3 of 250, 12 of 4,000.
LEAST_SIZE_FACTOR = 0.2
# Views whose centres are more alike than this say the same thing.
SAME_ISSUE = 0.49
# Among this few articles, what one of them dwells on is a view too.
HANDFUL = 6


class Placing(NamedTuple):
    """Each sentence's view, or NO_GROUP, and its cosine to that centre or else the nearest."""

    views: IntArray
    fits: FloatArray

    @property
    def least_fit(self) -> float:
        return LEAST_FIT_SHARE * float(np.median(self.fits))


def find_views(
    wording: Wording, sentences: IntArray, vectors: FloatArray
) -> tuple[FloatArray, Placing]:
    """The centres, one row a view, and where the sentences stand."""
    corpus = wording.corpus
    articles = corpus.sentence_articles[sentences]
    size = max(LARGE_TOPIC, int(SAMPLE_FACTOR * len(sentences) ** 0.5))
    # A sentence is grouped once, or its repeats would be all its neighbours. In order of hash,
    # the first are a fair sample.
    hashes = [crc32(corpus.text(sentence).encode()) for sentence in sentences.tolist()]
    _, firsts, repeats = np.unique(hashes, return_index=True, return_inverse=True)
    sample = firsts[:size]
    groups = group_sentences(
        vectors[sample],
        articles[sample],
        len(sample) / len(firsts),
        NARROW if wording.are_reports else BROAD,
    )
    if len(sample) == len(firsts):
        views = groups[repeats]
    else:
        centres = _centres(vectors[sample], _supported(groups, articles[sample], 2))
        views = _refine(vectors, articles, centres)
    views = _supported(_merge_alike(vectors, views), articles, _least_size(len(views)))
    centres = _centres(vectors, views)
    cosines = _cosines(vectors, centres)
    fits = np.where(views == NO_GROUP, cosines.max(axis=1), cosines[np.arange(len(views)), views])
    return centres, Placing(views, fits)


def place(vectors: FloatArray, centres: FloatArray, least_fit: float) -> Placing:
    cosines = _cosines(vectors, centres)
    views = cosines.argmax(axis=1)
    fits = cosines[np.arange(len(views)), views]
    return Placing(np.where(fits > max(least_fit, 0), views, NO_GROUP), fits)


def _cosines(vectors: FloatArray, centres: FloatArray) -> FloatArray:
    return vectors @ centres.T if len(centres) else np.zeros((len(vectors), 1))


def _centres(vectors: FloatArray, views: IntArray) -> FloatArray:
    return normalise(group_sums(vectors, views, views.max() + 1))


def _refine(vectors: FloatArray, articles: IntArray, centres: FloatArray) -> IntArray:
    """Centres found in a sample move to where all the sentences put them."""
    for _ in range(REFINING_ROUNDS):
        placing = place(vectors, centres, 0)
        views = np.where(placing.fits > placing.least_fit, placing.views, NO_GROUP)
        kept = _supported(_merge_alike(vectors, views), articles, _least_size(len(views)))
        centres = _centres(vectors, kept)
    return views


def _least_size(sentences: int) -> int:
    return max(2, int(LEAST_SIZE_FACTOR * sentences**0.5))


def _supported(views: IntArray, articles: IntArray, least_size: int) -> IntArray:
    """A view needs two articles, unless there are only a handful."""
    grouped, count = views != NO_GROUP, views.max(initial=0) + 1
    supported = np.bincount(views[grouped], minlength=count) >= least_size
    if len(distinct(articles)) > HANDFUL:
        supported &= count_articles(views[grouped], articles[grouped], count) > 1
    return renumber(np.where(grouped & supported[views], views, NO_GROUP))


def _merge_alike(vectors: FloatArray, views: IntArray) -> IntArray:
    sums = group_sums(vectors, views, views.max() + 1)
    centres = normalise(sums.copy())
    likeness = np.triu(centres @ centres.T, 1)
    targets = np.arange(len(sums))
    while likeness.max(initial=0) > SAME_ISSUE:
        kept, gone = divmod(int(likeness.argmax()), len(sums))
        targets[targets == gone] = kept
        sums[kept] += sums[gone]
        centres[kept], centres[gone] = sums[kept] / np.linalg.norm(sums[kept]), 0
        likeness[gone] = likeness[:, gone] = 0
        likeness[kept] = likeness[:, kept] = centres @ centres[kept]
        likeness[kept, kept] = 0
    return renumber(np.append(targets, NO_GROUP)[views])
