"""Finds the centres of a topic's views, and the view that each sentence belongs to."""

from typing import NamedTuple
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array

from pipeline.arrays import BoolArray, FloatArray, IntArray, owners
from pipeline.views.depth import merge_shallow
from pipeline.views.grouping import BROAD, LARGE_TOPIC, NARROW, blend_with_company, group_sentences
from pipeline.views.space import Embedder
from pipeline.views.vectors import (
    NO_GROUP,
    count_articles,
    distinct,
    group_sums,
    normalise,
    renumber,
)

# Grouping is quadratic. It sees this many times the square root of the sentences, which keeps
# its cost in step with the input, and all of a small topic.
SAMPLE_FACTOR = 16
REFINING_ROUNDS = 2
# A sentence with less than this share of the usual fit is in no view, so that none is a catch-all.
LEAST_FIT_SHARE = 0.72
# A view has at least this share of the square root of the sentences: 3 of 250, 12 of 4,000.
LEAST_SIZE_FACTOR = 0.2
# Views whose centres are more alike than this say the same thing.
SAME_ISSUE = 0.49
# Grouping leaves no sentence out, however little it has in common with its group.
STRAY_SHARE = 0.25
# But no sentence is a stray that has a term which this share of its group has.
KEYWORD_SHARE = 0.8
# Among this few articles, what one of them dwells on is a view too.
HANDFUL = 6


class Placing(NamedTuple):
    """Each sentence's view, or NO_GROUP, and its cosine to that centre or else the nearest."""

    views: IntArray
    fits: FloatArray

    @property
    def least_fit(self) -> float:
        return LEAST_FIT_SHARE * float(np.median(self.fits))

    def apart(self, share: float) -> BoolArray:
        """In no view, or with less than this share of the usual fit to the rest of its view.

        A small view's centre leans towards each member, so the fit itself would not tell.
        """
        views, fits = self
        lengths = np.bincount(views - NO_GROUP, fits)[views - NO_GROUP]
        others = (fits * lengths - 1) / np.sqrt((lengths**2 - 2 * fits * lengths + 1).clip(1e-6))
        apart: BoolArray = (views == NO_GROUP) | (others < share * np.median(others))
        return apart


class Found(NamedTuple):
    # One entry a view.
    centres: FloatArray
    depths: FloatArray
    placing: Placing


def find_views(embedder: Embedder, sentences: IntArray, vectors: FloatArray) -> Found:
    wording = embedder.wording
    corpus = wording.corpus
    articles = corpus.sentence_articles[sentences]
    size = max(LARGE_TOPIC, int(SAMPLE_FACTOR * len(sentences) ** 0.5))
    # A sentence is grouped once, or its repeats would be all its neighbours. In order of hash,
    # the first are a fair sample.
    hashes = [crc32(corpus.text(sentence).encode()) for sentence in sentences.tolist()]
    _, firsts, repeats = np.unique(hashes, return_index=True, return_inverse=True)
    sample = firsts[:size]
    points = blend_with_company(wording, sentences, vectors, sample)
    groups = group_sentences(
        points,
        articles[sample],
        len(sample) / len(firsts),
        NARROW if wording.are_reports else BROAD,
    )
    if len(sample) == len(firsts):
        strays = _strays(points, groups, corpus.sentences.counts[sentences[sample]])
        views = np.where(strays, NO_GROUP, groups)[repeats]
    else:
        views = _join(vectors, _centres(vectors[sample], _supported(groups, articles[sample], 2)))
        # The sample's centres move to where all the sentences put them.
        for _ in range(REFINING_ROUNDS):
            views = _join(vectors, _centres(vectors, _tidy(vectors, views, articles)))
    views = _tidy(vectors, views, articles)
    centres = _centres(vectors, views)
    depths: FloatArray = np.ones(len(centres))
    if wording.are_reports and len(centres) > 1:
        views, depths = merge_shallow(embedder, sentences, views, centres)
        centres = _centres(vectors, views)
    return Found(centres, depths, _placing(vectors, views, centres))


def place(vectors: FloatArray, centres: FloatArray, least_fit: float) -> Placing:
    cosines = _cosines(vectors, centres)
    views = cosines.argmax(axis=1)
    fits = cosines[np.arange(len(views)), views]
    return Placing(np.where(fits > max(least_fit, 0), views, NO_GROUP), fits)


def _placing(vectors: FloatArray, views: IntArray, centres: FloatArray) -> Placing:
    cosines = _cosines(vectors, centres)
    fits = np.where(views == NO_GROUP, cosines.max(axis=1), cosines[np.arange(len(views)), views])
    return Placing(views, fits)


def _cosines(vectors: FloatArray, centres: FloatArray) -> FloatArray:
    return vectors @ centres.T if len(centres) else np.zeros((len(vectors), 1))


def _centres(vectors: FloatArray, views: IntArray) -> FloatArray:
    return normalise(group_sums(vectors, views, views.max() + 1))


def _strays(points: FloatArray, groups: IntArray, counts: csr_array) -> BoolArray:
    rows = owners(counts.indptr)
    pairs = groups[rows].astype(np.int64) * counts.shape[1] + counts.indices
    _, numbers, uses = np.unique(pairs, return_inverse=True, return_counts=True)
    strays = _placing(points, groups, _centres(points, groups)).apart(STRAY_SHARE)
    strays[rows[uses[numbers] >= KEYWORD_SHARE * np.bincount(groups)[groups[rows]]]] = False
    return strays


def _join(vectors: FloatArray, centres: FloatArray) -> IntArray:
    placing = place(vectors, centres, 0)
    return np.where(placing.fits > placing.least_fit, placing.views, NO_GROUP)


def _tidy(vectors: FloatArray, views: IntArray, articles: IntArray) -> IntArray:
    least_size = max(2, int(LEAST_SIZE_FACTOR * len(views) ** 0.5))
    return _supported(_merge_alike(vectors, views), articles, least_size)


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
    targets = np.arange(max(len(sums), 1))
    while likeness.max(initial=0) > SAME_ISSUE:
        kept, gone = divmod(int(likeness.argmax()), len(sums))
        targets[targets == gone] = kept
        sums[kept] += sums[gone]
        centres[kept], centres[gone] = sums[kept] / np.linalg.norm(sums[kept]), 0
        likeness[gone] = likeness[:, gone] = 0
        likeness[kept] = likeness[:, kept] = centres @ centres[kept]
        likeness[kept, kept] = 0
    return renumber(np.where(views == NO_GROUP, NO_GROUP, targets[views]))
