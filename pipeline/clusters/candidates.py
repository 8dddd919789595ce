"""The sentences that a default summary chooses among, and what is known of each."""

from dataclasses import dataclass

import numpy as np

from pipeline.arrays import BoolArray, FloatArray, IntArray
from pipeline.clusters.excerpt import Excerpt, sentences_of
from pipeline.clusters.groups import Group
from pipeline.clusters.occurrences import opens_run
from pipeline.clusters.sampling import spread_over
from pipeline.text.corpus import Corpus
from pipeline.tone import Tones
from pipeline.views.standalone import count_puzzles
from pipeline.views.wording import Wording

# About this many sentences, from the openings of up to so many articles. The more articles there
# are, the less deep each is read.
_SENTENCES, _ARTICLES = 600, 200
# What is left of a sentence's worth for each thing in it that puzzles without its context.
_PUZZLED = 0.5
# Shorter sentences are mostly fragments, and longer ones crowd out the rest of a broad cluster.
_WHOLE_WORDS, _BRIEF_WORDS = 12, 32


@dataclass(frozen=True)
class Candidates:
    """Arrays have one entry a sentence of the excerpt."""

    excerpt: Excerpt
    lengths: IntArray
    # How many sentences its article has said before it.
    depths: IntArray
    # From 0 to 1: how well it reads alone.
    readable: FloatArray
    # How well it stands for many articles.
    standing: FloatArray
    # A number shared by the sentences of one story, or of one lone article.
    events: IntArray
    # In a review, 1 for praise and -1 for a complaint. Otherwise 0.
    verdicts: IntArray


class CandidateFinder:
    """For clusters whose articles are in one corpus."""

    def __init__(self, corpus: Corpus, said: BoolArray, tones: Tones) -> None:
        self._corpus, self._said = corpus, said
        # For each sentence of the corpus, how many its article has said before it.
        before: IntArray = np.cumsum(said) - said
        self.depths: IntArray = before - before[corpus.article_offsets[corpus.sentence_articles]]
        whole = np.minimum(1, corpus.sentences.word_counts / _WHOLE_WORDS)
        self._readable = whole * _PUZZLED ** count_puzzles(Wording(corpus))
        is_review = np.array([article.kind == "review" for article in corpus.articles], np.bool_)
        self._verdicts = tones.sentences * is_review[corpus.sentence_articles]

    def find(self, group: Group, cluster: Excerpt, word_scores: FloatArray) -> Candidates:
        corpus = self._corpus
        read = spread_over(cluster.articles, _ARTICLES)
        sentences = sentences_of(corpus, self._said, read)
        sentences = sentences[self.depths[sentences] * len(read) < _SENTENCES]
        excerpt = (
            cluster if len(sentences) == len(cluster.sentences) else Excerpt(corpus, sentences)
        )
        lengths, depths = corpus.sentences.word_counts[sentences], self.depths[sentences]

        places = read.searchsorted(excerpt.sentence_articles)
        ids = [corpus.articles[article].id for article in read.tolist()]
        units = np.array([group.units.get(id_, -1 - n) for n, id_ in enumerate(ids)], np.int64)
        _, events, reports = np.unique(units, return_inverse=True, return_counts=True)
        # A brief opening, in the cluster's own words, of an event that many reported.
        standing = np.minimum(1, _BRIEF_WORDS / lengths) / (1 + depths)
        standing *= np.sqrt(_topicality(excerpt, cluster, word_scores) * reports[events[places]])
        readable, verdicts = self._readable[sentences], self._verdicts[sentences]
        return Candidates(excerpt, lengths, depths, readable, standing, events[places], verdicts)


def _topicality(excerpt: Excerpt, cluster: Excerpt, word_scores: FloatArray) -> FloatArray:
    """For each sentence, about the mean weight that its terms have in the cluster."""
    words, size = excerpt.words, len(excerpt.sentences)
    weights = np.sqrt(word_scores * cluster.words.spread)
    weights = weights[cluster.words.distinct.searchsorted(words.distinct)][words.numbers]
    rows = excerpt.rows[words.places]
    once = opens_run(words.numbers) | opens_run(rows)
    totals = 1 + np.bincount(rows, weights * once, size)
    return totals / (_WHOLE_WORDS / 2 + np.bincount(rows, minlength=size))
