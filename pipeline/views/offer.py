"""The sentences of a corpus that are offered to the views, and all that is known about them."""

from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

import numpy as np

from pipeline.arrays import BoolArray, FloatArray, IntArray
from pipeline.tone import Tones
from pipeline.views.members import Members
from pipeline.views.standalone import quotability
from pipeline.views.wording import Wording

# Sentences whose vectors are in memory at once, at 2 KB each.
BLOCK_SENTENCES = 50_000


@dataclass(frozen=True)
class Offer:
    wording: Wording
    usable: BoolArray
    tones: Tones

    @cached_property
    def quotable(self) -> FloatArray:
        return quotability(self.wording)

    @cached_property
    def blocks(self) -> list[IntArray]:
        """Articles are dealt out by a hash of their text, so that each block is a fair sample."""
        corpus = self.wording.corpus
        sentences = np.flatnonzero(self.usable & (np.diff(corpus.sentences.counts.indptr) > 0))
        if len(sentences) > BLOCK_SENTENCES:
            hashes = np.array([crc32(article.text.encode()) for article in corpus.articles])
            order = np.argsort(hashes[corpus.sentence_articles[sentences]], kind="stable")
            sentences = sentences[order]
        starts = range(0, len(sentences), BLOCK_SENTENCES)
        return [np.sort(sentences[start : start + BLOCK_SENTENCES]) for start in starts]

    def members(self, sentences: IntArray, views: IntArray, fits: FloatArray) -> Members:
        corpus = self.wording.corpus
        return Members(
            [article.id for article in corpus.articles],
            corpus.sentence_articles[sentences],
            corpus.starts[sentences],
            corpus.ends[sentences],
            views.astype(np.int16),
            self.tones.sentences[sentences],
            fits.astype(np.float16),
            (fits * self.quotable[sentences]).astype(np.float16),
        )
