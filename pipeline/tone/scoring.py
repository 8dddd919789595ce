"""The tones of sentences and articles, from the valence of their words."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pipeline.arrays import BoolArray, FloatArray, IntArray
from pipeline.models.lexicon import leanings, rated_words
from pipeline.records.quote import Tone
from pipeline.text.corpus import Corpus
from pipeline.tone.context import in_context
from pipeline.tone.register import gives_opinion, in_english
from pipeline.tone.wording import Wording

_NAMES: dict[int, Tone] = {-1: "negative", 0: "neutral", 1: "positive"}
# Puts an embedding's leaning on the lexicon's scale.
_LEANING_WEIGHT = 3.0
# Words that judge nothing lean about this much by chance.
_CHANCE_LEANING = 0.02
# The least score that is a tone. An opinion is written to judge, and a report is not.
_OPINION_THRESHOLD = 0.05
_REPORT_THRESHOLD = 0.35
# Chance grows with the root of a text's length, and so does the divisor of its score. Past this
# many words it grows in step, or the faintest slant would give every long article a tone.
_LONG_WORDS = 40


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
    """An article's tones depend on that article alone. Any language but English is neutral."""
    tokens, owners, articles = corpus.sentences, corpus.sentence_articles, len(corpus.articles)
    wording = Wording(tokens)
    names = _names(wording)
    words = np.bincount(owners, tokens.word_counts, articles).astype(np.int64)
    opinions = gives_opinion(corpus, wording, names, words)

    valences = in_context(_word_valences(corpus, wording) * ~names, wording, opinions[owners])
    sums = np.bincount(tokens.rows, valences, len(tokens)) * in_english(corpus, wording)[owners]

    thresholds = np.where(opinions, _OPINION_THRESHOLD, _REPORT_THRESHOLD)
    scores = _scores(sums, tokens.word_counts)
    sentence_tones = _tones(scores, thresholds[owners])
    article_tones = _tones(_scores(np.bincount(owners, sums, articles), words), thresholds)
    strength = np.tanh(scores * sentence_tones).astype(np.float32)
    return Tones(sentence_tones, article_tones, strength)


def _word_valences(corpus: Corpus, wording: Wording) -> FloatArray:
    """Each token's rating, plus its embedding's leaning, which also covers unrated words."""
    rated = rated_words()
    ratings = np.array([rated.get(word, 0.0) for word in wording.words], np.float32)
    leaning = leanings(corpus.form_vectors)
    leaning = _LEANING_WEIGHT * (leaning - leaning.clip(-_CHANCE_LEANING, _CHANCE_LEANING))
    valences: FloatArray = ratings.take(wording.ids) + leaning.take(corpus.sentences.ids)
    valences *= wording.is_content
    return valences


def _names(wording: Wording) -> BoolArray:
    """Best Buy is no praise, and the War Office no complaint."""
    tokens = wording.tokens
    capitalised = np.array([form.istitle() for form in tokens.vocabulary.forms], np.bool_)
    names: BoolArray = capitalised.take(tokens.ids) & wording.is_content & ~wording.opens_sentence
    return names


def _scores(sums: NDArray[np.number], words: IntArray) -> FloatArray:
    scores: FloatArray = sums / np.sqrt(np.maximum(words, 1) * np.maximum(words / _LONG_WORDS, 1))
    return scores


def _tones(scores: FloatArray, thresholds: FloatArray) -> NDArray[np.int8]:
    tones: NDArray[np.int8] = (np.sign(scores) * (np.abs(scores) >= thresholds)).astype(np.int8)
    return tones
