"""The default method, from cleaned sentences to ranked views."""

from collections.abc import Sequence
from zlib import crc32

import numpy as np

from pipeline.arrays import BoolArray, IntArray
from pipeline.copies import Folding
from pipeline.records.method import Method
from pipeline.text.corpus import Corpus
from pipeline.tone import Tones
from pipeline.views.centres import centres_of, find_views, nearest_views
from pipeline.views.labels import label_views
from pipeline.views.members import list_members
from pipeline.views.model import MinedViews, ViewModel, present
from pipeline.views.outliers import find_outliers
from pipeline.views.space import Embedder, fit_space
from pipeline.views.standalone import quotability
from pipeline.views.vectors import NO_GROUP
from pipeline.views.wording import Wording

__all__ = ["MinedViews", "ViewModel", "mine_views"]

# Sentences whose vectors are in memory at once, at 2 KB each. Views are found in the first block.
BLOCK_SENTENCES = 50_000


def mine_views(
    corpus: Corpus,
    usable: BoolArray,
    tones: Tones,
    folding: Folding,
    query_words: Sequence[str],
    method: Method,
) -> MinedViews:
    blocks = sentence_blocks(corpus, usable)
    if not blocks:
        return MinedViews([], [], None)
    wording, first = Wording(corpus), blocks[0]
    quotable = quotability(corpus, wording)
    space, vectors = fit_space(wording, first, method.sentence_model)
    views = find_views(corpus, first, vectors)
    centres = centres_of(vectors, views)
    fits = own_fits(vectors, centres, views)
    odd = find_outliers(wording, first, vectors, quotable[first], fits)
    views[odd] = NO_GROUP
    outliers = list_members(corpus, tones, first[odd], views[odd], fits[odd], quotable[first[odd]])
    embedder = Embedder(wording, space)
    placed = [
        (views, fits),
        *(nearest_views(embedder.vectors(block), centres) for block in blocks[1:]),
    ]
    views, fits = map(np.concatenate, zip(*placed, strict=True))
    sentences = np.concatenate(blocks)
    kept = np.flatnonzero(views != NO_GROUP)
    kept = kept[np.argsort(sentences[kept])]
    sentences, views, fits = sentences[kept], views[kept], fits[kept]
    used, views = np.unique(views, return_inverse=True)
    members = list_members(corpus, tones, sentences, views, fits, fits * quotable[sentences])
    labels = label_views(wording, sentences, views, fits, query_words)
    return present(
        ViewModel(space, centres[used].astype(np.float16), labels, members, outliers), folding
    )


def own_fits(vectors, centres, views):
    if not len(centres):
        return np.zeros(len(views))
    return np.where(views == NO_GROUP, 0.25, np.einsum("ij,ij->i", vectors, centres[views]))


def sentence_blocks(corpus: Corpus, usable: BoolArray) -> list[IntArray]:
    """The sentences on offer. Articles are dealt out by a hash of their text, so any block is a fair sample."""
    sentences = np.flatnonzero(usable & (np.diff(corpus.sentences.counts.indptr) > 0))
    if len(sentences) > BLOCK_SENTENCES:
        hashes = np.array([crc32(article.text.encode()) for article in corpus.articles])
        sentences = sentences[
            np.argsort(hashes[corpus.sentence_articles[sentences]], kind="stable")
        ]
    starts = range(0, len(sentences), BLOCK_SENTENCES)
    return [np.sort(sentences[start : start + BLOCK_SENTENCES]) for start in starts]
