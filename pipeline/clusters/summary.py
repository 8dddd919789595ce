"""Picks whole sentences, one at a time, until a summary is long enough."""

import re
from collections.abc import Hashable, Sequence, Set
from typing import Protocol

import numpy as np

from pipeline.arrays import FloatArray
from pipeline.clusters.excerpt import Excerpt
from pipeline.records.quote import Quote
from pipeline.text.tokens import NO_TERM

FEWEST_WORDS, MOST_WORDS = 100, 130
# A sentence repeats another when this share of the shorter one's terms are in both.
_REPEATED_SHARE = 0.6
# Choosing gives up after so many sentences in all have been too long or said nothing new.
_MOST_TRIED = 1000
_WORD = re.compile(r"\w+")


class Scorer(Protocol):
    def scores(self) -> FloatArray:
        """What each sentence would add to the summary so far."""

    def take(self, row: int) -> None:
        """Notes that the sentence is now in the summary."""


class Draft:
    """Keeps a growing summary within its length and free of repeats."""

    def __init__(self) -> None:
        self._said: list[Set[Hashable]] = []
        # "Well-known" is one word or two, by who counts. The limits hold either way.
        self.wanted, self.room = FEWEST_WORDS, MOST_WORDS

    def accepts(self, sentence: str, terms: Set[Hashable]) -> bool:
        """Adds the sentence, unless it does not fit or has been said."""
        fewest, most = sorted((len(sentence.split()), len(_WORD.findall(sentence))))
        if most > self.room:
            return False
        terms = terms or {sentence}
        for earlier in self._said:
            if len(terms & earlier) >= _REPEATED_SHARE * min(len(terms), len(earlier)):
                return False
        self._said.append(terms)
        self.wanted, self.room = self.wanted - fewest, self.room - most
        return True


def pick_sentences(candidates: Excerpt, scorer: Scorer) -> list[int]:
    """Sentences of the corpus, in the order picked. Ties go to the earliest."""
    corpus, sentences = candidates.corpus, candidates.sentences
    lengths = corpus.sentences.word_counts[sentences]
    untried = np.ones(len(sentences), np.bool_)
    draft, picked, scores = Draft(), [], scorer.scores()
    for _ in range(_MOST_TRIED):
        untried &= lengths <= draft.room
        if draft.wanted <= 0 or not untried.any():
            break
        row = int(np.where(untried, scores, -np.inf).argmax())
        untried[row] = False
        terms = corpus.vocabulary.form_terms[corpus.sentences.row(sentences[row])]
        if draft.accepts(corpus.text(sentences[row]), set(terms.tolist()) - {NO_TERM}):
            picked.append(int(sentences[row]))
            scorer.take(row)
            scores = scorer.scores()
    return picked


def in_reading_order(quotes: Sequence[Quote]) -> list[Quote]:
    """Day by day, and within a day from what articles open with to what they end with."""
    return sorted(quotes, key=lambda q: (not q.published, (q.published or "")[:10], q.start))
