"""Finds the centres of a topic's views, and the view that each sentence belongs to."""

from zlib import crc32

import numpy as np

from pipeline.arrays import FloatArray, IntArray
from pipeline.text.corpus import Corpus
from pipeline.views.grouping import group_sentences
from pipeline.views.vectors import NO_GROUP, distinct, group_sums, normalise, renumber

# Grouping is quadratic. It sees this many times the square root of the sentences, which keeps
# its cost in step with the input, and all of a small topic.
SAMPLE_FACTOR = 18
SMALL_TOPIC = 1000
REFINING_ROUNDS = 2
# A sentence less like every centre than this is in no view, so that no view is a catch-all.
LEAST_FIT = 0.3
# Views whose centres are more alike than this say the same thing.
SAME_ISSUE = 0.6


def find_views(corpus: Corpus, sentences: IntArray, vectors: FloatArray) -> IntArray:
    """The view of each sentence, or NO_GROUP."""
    articles = corpus.sentence_articles[sentences]
    size = max(SMALL_TOPIC, int(SAMPLE_FACTOR * len(sentences) ** 0.5))
    if len(sentences) <= size:
        views = group_sentences(vectors, articles, 1)
    else:
        hashes = [crc32(row.tobytes()) for row in map(corpus.sentences.row, sentences.tolist())]
        sample = np.sort(np.argsort(hashes, kind="stable")[:size])
        views = np.full(len(sentences), NO_GROUP)
        views[sample] = group_sentences(vectors[sample], articles[sample], size / len(sentences))
        for _ in range(REFINING_ROUNDS):
            views, _ = nearest_views(vectors, centres_of(vectors, _supported(views, articles)))
    return _merge_alike(vectors, _supported(views, articles))


def centres_of(vectors: FloatArray, views: IntArray) -> FloatArray:
    return normalise(group_sums(vectors, views, views.max(initial=NO_GROUP) + 1))


def nearest_views(vectors: FloatArray, centres: FloatArray) -> tuple[IntArray, FloatArray]:
    """Each sentence's view, or NO_GROUP, and its cosine to the nearest centre."""
    if not len(centres):
        return np.full(len(vectors), NO_GROUP), np.zeros(len(vectors))
    cosines = vectors @ centres.T
    views = cosines.argmax(axis=1)
    fits = cosines[np.arange(len(views)), views]
    return np.where(fits >= LEAST_FIT, views, NO_GROUP), fits


def _supported(views: IntArray, articles: IntArray) -> IntArray:
    """A view needs two articles. Where there are hardly more, two sentences will do."""
    grouped = views != NO_GROUP
    count = views.max(initial=0) + 1
    witnesses = articles if len(distinct(articles)) > 2 else np.arange(len(views))
    pairs = distinct(witnesses[grouped].astype(np.int64) * count + views[grouped])
    supported = np.bincount(pairs % count, minlength=count) > 1
    return renumber(np.where(grouped & supported[views], views, NO_GROUP))


def _merge_alike(vectors: FloatArray, views: IntArray) -> IntArray:
    sums = group_sums(vectors, views, views.max(initial=NO_GROUP) + 1)
    centres = normalise(sums.copy())
    likeness = np.triu(centres @ centres.T, 1)
    targets = np.arange(len(sums))
    while len(sums) and likeness.max() > SAME_ISSUE:
        kept, gone = divmod(int(likeness.argmax()), len(sums))
        targets[targets == gone] = kept
        sums[kept] += sums[gone]
        centres[kept], centres[gone] = sums[kept] / np.linalg.norm(sums[kept]), 0
        likeness[gone] = likeness[:, gone] = 0
        likeness[kept] = likeness[:, kept] = centres @ centres[kept]
        likeness[kept, kept] = 0
    return renumber(np.append(targets, NO_GROUP)[views])
