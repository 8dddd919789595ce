"""How well a sentence reads on its own."""

import numpy as np

from pipeline.arrays import BoolArray, FloatArray, IntArray
from pipeline.text.corpus import Corpus
from pipeline.views.wording import Wording

# The worth of a sentence by its number of words.
LENGTHS = {2: 0.15, 6: 0.55, 14: 1.0, 34: 1.0, 50: 0.5, 90: 0.15}
# What is left of that worth after a fault that puzzles a reader, or after one that only jars.
PUZZLES = 0.4
JARS = 0.75
# A pronoun or a colon is suspect within this many tokens of the start.
OPENING_TOKENS = 6


def quotability(corpus: Corpus, wording: Wording | None = None) -> FloatArray:
    """From 0 to 1 for each sentence."""
    wording = wording or Wording(corpus)
    tokens, grammar = corpus.sentences, wording.grammar
    if not len(tokens.ids):
        return np.zeros(len(tokens))

    def places(forms: BoolArray) -> IntArray:
        return np.flatnonzero(forms[tokens.ids])

    def count(forms: BoolArray) -> IntArray:
        return np.bincount(tokens.rows[places(forms)], minlength=len(tokens))

    def first(forms: BoolArray) -> IntArray:
        """How many tokens come before the first of these. More than any has, if there is none."""
        found = np.append(places(forms), len(tokens.ids))
        following = found[np.searchsorted(found, tokens.offsets[:-1])]
        inside = following < tokens.offsets[1:]
        return np.where(inside, following - tokens.offsets[:-1], len(tokens.ids) + OPENING_TOKENS)

    opening = first(corpus.vocabulary.is_word)
    pronoun = first(wording.among(grammar.pronouns))
    quotation_marks = count(wording.among('" “ ” „ « »'))
    shouted = np.array([len(form) > 4 and form.isupper() for form in corpus.vocabulary.forms])
    puzzling = [
        first(wording.among(grammar.connectives)) == opening,
        pronoun < np.minimum(first(wording.names), OPENING_TOKENS),
        quotation_marks % 2 == 1,
        count(wording.among("?")) > 0,
        first(wording.among(": • * |")) < OPENING_TOKENS,
        _states_own_date(corpus, wording),
    ]
    jarring = [
        pronoun < first(wording.names),
        first(wording.capitalised | wording.numeric) != opening,
        opening > 0,
        count(wording.among(grammar.speakers)) > 0,
        count(wording.among("( [ … ; /")) > 0,
        count(shouted) > 0,
    ]
    worth = np.interp(tokens.word_counts, list(LENGTHS), list(LENGTHS.values()))
    scores: FloatArray = (
        worth * PUZZLES ** np.sum(puzzling, axis=0) * JARS ** np.sum(jarring, axis=0)
    )
    return scores


def _states_own_date(corpus: Corpus, wording: Wording) -> BoolArray:
    """Captions give the day with the current year, as in "March 5, 2020". Reporters do not."""
    tokens = corpus.sentences
    numeric = wording.numeric[tokens.ids]
    after_day = np.roll(numeric, 2) & np.roll(wording.among(",")[tokens.ids], 1)
    dated = np.zeros(len(tokens), np.bool_)
    for place in np.flatnonzero(numeric & after_day).tolist():
        sentence = tokens.rows[place]
        year = (corpus.article_of(sentence).published or "")[:4]
        dated[sentence] |= corpus.vocabulary.forms[tokens.ids[place]] == year
    return dated
