"""Picks whole sentences, one at a time, until a summary is long enough."""

import re
from typing import Protocol

import numpy as np

from pipeline.arrays import FloatArray, IntArray
from pipeline.clusters.excerpt import Excerpt
from pipeline.text.tokens import NO_TERM

FEWEST_WORDS, MOST_WORDS = 100, 130
# A sentence repeats another when this share of the shorter one's terms are in both.
_REPEATED_SHARE = 0.6
_WORD = re.compile(r"\w+")


class Scorer(Protocol):
    def scores(self) -> FloatArray:
        """What each sentence would add to the summary so far."""

    def take(self, row: int) -> None:
        """Notes that the sentence is now in the summary."""


def pick_sentences(candidates: Excerpt, scorer: Scorer) -> IntArray:
    """Sentences of the corpus, in the order picked. Ties go to the earliest."""
    corpus, sentences = candidates.corpus, candidates.sentences
    lengths = corpus.sentences.word_counts[sentences]
    untried = np.ones(len(sentences), np.bool_)
    picked: list[int] = []
    said: list[set[int]] = []
    # "Well-known" is one word or two, by who counts. The limits hold either way.
    fewest = most = 0
    scores = scorer.scores()
    while fewest < FEWEST_WORDS and (fitting := untried & (lengths <= MOST_WORDS - most)).any():
        row = int(np.where(fitting, scores, -np.inf).argmax())
        untried[row] = False
        text = corpus.text(sentences[row])
        low, high = sorted((len(text.split()), len(_WORD.findall(text))))
        forms = corpus.sentences.row(sentences[row])
        terms = set(corpus.vocabulary.form_terms[forms].tolist()) - {NO_TERM}
        if most + high > MOST_WORDS or any(_repeats(terms, earlier) for earlier in said):
            continue
        picked.append(row)
        said.append(terms)
        fewest, most = fewest + low, most + high
        scorer.take(row)
        scores = scorer.scores()
    return sentences[picked]


def _repeats(terms: set[int], earlier: set[int]) -> bool:
    return len(terms & earlier) >= _REPEATED_SHARE * min(len(terms), len(earlier))
