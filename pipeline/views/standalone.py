"""How well a sentence reads on its own."""

import numpy as np

from pipeline.arrays import BoolArray, FloatArray, IntArray
from pipeline.text.tokens import Tokens
from pipeline.views.vectors import worth_of
from pipeline.views.wording import Wording

# The worth of a sentence by its number of words.
LENGTHS = {2: 0.15, 6: 0.55, 15: 1.0, 38: 1.0, 55: 0.5, 90: 0.15}
# And by its place: an article's first sentences assume the least of their reader.
POSITIONS = {0: 1.0, 4: 0.85, 20: 0.7}
# What is left of that worth after a fault that puzzles a reader, or after one that only jars.
PUZZLE_WORTH = 0.4
JAR_WORTH = 0.75
# A pronoun or a colon is suspect within this many tokens of the start.
OPENING_TOKENS = 6
# Readers of a topic know a surname that this share of its articles use.
KNOWN_NAME_SHARE = 0.2


def quotability(wording: Wording) -> FloatArray:
    """From 0 to 1 for each sentence."""
    corpus = wording.corpus
    worth: FloatArray = (
        worth_of(corpus.sentences.word_counts, LENGTHS)
        * worth_of(corpus.positions, POSITIONS)
        * PUZZLE_WORTH ** count_puzzles(wording)
        * JAR_WORTH ** _count_jars(wording)
    )
    return worth


def count_puzzles(wording: Wording) -> IntArray:
    """In how many ways each sentence needs its surroundings to be understood."""
    tokens, grammar, among = wording.corpus.sentences, wording.grammar, wording.among
    pronoun = _first(tokens, among(grammar.pronouns))
    faults = [
        _first(tokens, among(grammar.connectives)) == _first(tokens, tokens.vocabulary.is_word),
        pronoun < np.minimum(_first(tokens, wording.names), OPENING_TOKENS),
        _count(tokens, among('" “ ” „ « »')) % 2 == 1,
        _count(tokens, among("?")) > 0,
        _first(tokens, among(": • * |")) < OPENING_TOKENS,
        _states_own_date(wording),
    ]
    counts: IntArray = np.sum(faults, axis=0)
    return counts


def _count_jars(wording: Wording) -> IntArray:
    tokens, grammar, among = wording.corpus.sentences, wording.grammar, wording.among
    vocabulary = tokens.vocabulary
    opening = _first(tokens, vocabulary.is_word)
    shouted = np.array([len(form) > 5 and form.isupper() for form in vocabulary.forms], np.bool_)
    on_subject = wording.by_form(wording.subject)
    faults = [
        opening > 0,
        _first(tokens, wording.capitalised) != opening,
        _first(tokens, among(grammar.pronouns)) < _first(tokens, wording.names),
        _count(tokens, among(grammar.pointers)) > 0,
        _count(tokens, among(grammar.speakers)) > 0,
        _count(tokens, among("( [ … ; /") | shouted) > 0,
        (_count(tokens, on_subject) == 0) & on_subject.any(),
        _names_a_stranger(wording),
    ]
    counts: IntArray = np.sum(faults, axis=0)
    return counts


def _names_a_stranger(wording: Wording) -> BoolArray:
    """A little-known name on its own, which other sentences give in full."""
    corpus = wording.corpus
    tokens, terms = corpus.sentences, corpus.vocabulary.form_terms
    alone = wording.token_shares == 1
    in_full = np.bincount(tokens.ids[~alone], minlength=len(terms)) > 0
    known = wording.spread >= KNOWN_NAME_SHARE * len(corpus.articles)
    strange = wording.names & in_full & wording.by_form(~known)
    return np.bincount(tokens.rows[strange[tokens.ids] & alone], minlength=len(tokens)) > 0


def _states_own_date(wording: Wording) -> BoolArray:
    """Captions give the day with the current year, as in "March 5, 2020". Reporters do not."""
    corpus = wording.corpus
    tokens = corpus.sentences
    numeric = wording.numeric[tokens.ids]
    after_day = np.roll(numeric, 2) & np.roll(wording.among(",")[tokens.ids], 1)
    dated = np.zeros(len(tokens), np.bool_)
    for place in np.flatnonzero(numeric & after_day).tolist():
        sentence = tokens.rows[place]
        year = (corpus.article_of(sentence).published or "")[:4]
        dated[sentence] |= corpus.vocabulary.forms[tokens.ids[place]] == year
    return dated


def _count(tokens: Tokens, forms: BoolArray) -> IntArray:
    return np.bincount(tokens.rows[forms.take(tokens.ids)], minlength=len(tokens))


def _first(tokens: Tokens, forms: BoolArray) -> FloatArray:
    """How many tokens of each row come before the first of these forms. Infinite without one."""
    found = np.flatnonzero(np.pad(forms.take(tokens.ids), (0, 1), constant_values=True))
    starts = tokens.offsets[:-1]
    following = found[np.searchsorted(found, starts)]
    return np.where(following < tokens.offsets[1:], following - starts, np.inf)
