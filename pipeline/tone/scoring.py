"""The tones of sentences and articles, from the valence of their words."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pipeline.arrays import FloatArray
from pipeline.models.lexicon import word_valences
from pipeline.records.quote import Tone
from pipeline.text.corpus import Corpus

_NAMES: dict[int, Tone] = {-1: "negative", 0: "neutral", 1: "positive"}


@dataclass(frozen=True)
class Tones:
    # -1, 0 or 1 for each sentence, and for each article.
    sentences: NDArray[np.int8]
    articles: NDArray[np.int8]
    # How strongly each sentence has its tone, from 0 to 1.
    strength: FloatArray


def tone_name(tone: int | np.integer) -> Tone:
    return _NAMES[int(tone)]


def score_tones(corpus: Corpus) -> Tones:
    lexicon, tokens = word_valences(), corpus.sentences
    valences = np.array([lexicon.get(form.lower(), 0.0) for form in corpus.vocabulary.forms])
    scores = np.bincount(tokens.rows, valences[tokens.ids], len(tokens))
    totals = np.bincount(corpus.sentence_articles, scores, len(corpus.articles))
    return Tones(
        np.sign(scores).astype(np.int8),
        np.sign(totals).astype(np.int8),
        np.tanh(np.abs(scores) / 4).astype(np.float32),
    )
