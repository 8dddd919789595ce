"""Stems, TF-IDF and the importance of each sentence (the paper's sections 2.2 and 2.3)."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import count

import numpy as np
from nltk.stem import PorterStemmer
from scipy.sparse import csr_array

from pipeline.arrays import BoolArray, FloatArray, IntArray
from pipeline.text.corpus import Corpus
from pipeline.text.tokens import NO_TERM
from pipeline.text.words import plain_form

# Sums of logarithms that differ only by rounding are ties, which go to the earlier sentence.
_SIGNIFICANT_DECIMALS = 9
# A product of numbers below one favours the fewest terms, such as "Bravo." or "Add it up."
# Sentences with fewer than this state nothing, and come after all others.
_FEWEST_TERMS = 5


@dataclass(frozen=True)
class Term:
    """A word that is not a stop word."""

    # In lower case. WordNet needs the word, since it knows no stems.
    word: str
    stem: int
    idf: float


class Importance:
    """I = (product of the TF-IDF of a sentence's r terms) / r, with idf = |D| / df."""

    def __init__(self, corpus: Corpus, usable: BoolArray) -> None:
        self._corpus = corpus
        self._form_stems = _form_stems(corpus)
        tokens = corpus.sentences
        kept = (self._form_stems != NO_TERM)[tokens.ids] & usable[tokens.rows]
        stems, sentences = self._form_stems[tokens.ids[kept]], tokens.rows[kept]
        articles = corpus.sentence_articles[sentences]
        shape = len(corpus.articles), len(self._form_stems)
        counts = csr_array((np.ones(len(stems), np.int32), (articles, stems)), shape)
        self._idf = shape[0] / np.maximum(np.bincount(counts.indices, minlength=shape[1]), 1)

        self._lengths = lengths = np.bincount(sentences, minlength=len(tokens))
        # The logarithm of I, since a long sentence's product is too small for a float.
        self.logarithms: FloatArray = np.full(len(tokens), -np.inf)
        if len(stems):
            tf = counts[articles, stems] / np.bincount(articles)[articles]
            products = np.bincount(sentences, np.log(tf * self._idf[stems]), len(tokens))
            self.logarithms[lengths > 0] = products[lengths > 0] - np.log(lengths[lengths > 0])

    def top_sentences(self, most: int) -> IntArray:
        """The most important first."""
        rounded = self.logarithms.round(_SIGNIFICANT_DECIMALS)
        order = np.lexsort((-rounded, self._lengths < _FEWEST_TERMS))[:most]
        return order[self._lengths[order] > 0]

    def terms(self, sentence: int) -> list[Term]:
        """Each distinct one once."""
        forms = self._corpus.sentences.row(sentence)
        terms = (
            Term(_bare_word(self._corpus.vocabulary.forms[form]), stem, float(self._idf[stem]))
            for form, stem in zip(forms.tolist(), self._form_stems[forms].tolist(), strict=True)
            if stem != NO_TERM
        )
        return list(dict.fromkeys(terms))


def _form_stems(corpus: Corpus) -> IntArray:
    """A number for each form's stem, or NO_TERM. Porter's stemmer knows only English."""
    vocabulary = corpus.vocabulary
    if corpus.language != "en":
        return vocabulary.form_terms
    stem, numbers = cache(PorterStemmer().stem), defaultdict[str, int](count().__next__)
    stems = [
        NO_TERM if term == NO_TERM else numbers[stem(_bare_word(form))]
        for form, term in zip(vocabulary.forms, vocabulary.form_terms.tolist(), strict=True)
    ]
    return np.array(stems, np.int32)


def _bare_word(form: str) -> str:
    return plain_form(form).removesuffix("'s")
