"""Some sentences' tokens laid end to end, and how well a run of them reads as a phrase.

There is no tagger, so each rule is a soft sign. Every worth is a factor from 0 to 1.
"""

import numpy as np

from pipeline.arrays import FloatArray, IntArray, offsets_of, owners
from pipeline.views.vectors import worth_of
from pipeline.views.wording import Wording

# By number of tokens, from 1. One word seldom names an issue in the news, but names most of what
# short texts such as reviews are about: the price, the service.
NEWS_LENGTH_WORTH = (0.22, 1.0, 1.0, 0.92, 0.8, 0.65)
SHORT_TEXT_LENGTH_WORTH = (0.6, 1.0, 0.85, 0.65, 0.5, 0.35)
LONGEST_PHRASE = len(NEWS_LENGTH_WORTH)
# A phrase that is only a name, takes a side, or starts or ends with a figure or an aside.
NAME_WORTH = 0.06
VERDICT_WORTH = 0.25
ASIDE_WORTH = 0.2
# A phrase that cuts through a name or a compound, or through a run of content words.
SEVERED_WORTH = 0.05
TRIMMED_WORTH = 0.6
# A phrase that starts with a verb, and one that has a verb further on or at its end.
COMMAND_WORTH = 0.6
CLAUSE_WORTH = 0.3
# A German word keeps the case ending of the sentence that it was lifted from.
DECLINED_WORTH = 0.25
# A long German noun is a phrase in itself, so this factor alone is above 1.
COMPOUND_LETTERS = 10
COMPOUND_WORTH = 3
# The worth of a last word, and of a head word, by how surely it is a noun.
ENDINGS = {0.1: 0.15, 0.55: 1.0}
HEADS = {0.03: 0.45, 0.3: 1.0}
FEW_ARTICLES = 2


class Excerpt:
    """The arrays have one entry a token."""

    def __init__(self, wording: Wording, sentences: IntArray) -> None:
        corpus = wording.corpus
        tokens = corpus.sentences
        offsets = offsets_of(np.diff(tokens.offsets)[sentences])
        self.wording, self.sentences = wording, sentences
        # Each token's place in `sentences`, and its own place in that sentence.
        self.rows = owners(offsets)
        self.places = np.arange(len(self.rows)) - offsets[self.rows]
        picked = tokens.offsets[sentences][self.rows] + self.places
        self.forms, self.shares = tokens.ids[picked], wording.token_shares[picked]
        self.terms = corpus.vocabulary.form_terms[self.forms]
        # What counts as another use of a phrase: another article, or sentence if articles are few.
        few = len(corpus.articles) <= FEW_ARTICLES
        self.witnesses = self.rows if few else corpus.sentence_articles[sentences][self.rows]

    def wholeness(self, starts: IntArray, lengths: IntArray) -> FloatArray:
        """How cleanly each run lifts out of the place where it stands."""
        wording, forms, grammar = self.wording, self.forms, self.wording.grammar
        content, joiner, name = self.terms >= 0, wording.among("- / $")[forms], wording.names[forms]
        # How each token is bound to the one before it.
        welded = (self.places > 0) & (joiner | np.roll(joiner, 1) | name & np.roll(name, 1))
        adjoins = (self.places > 0) & content & np.roll(content, 1)
        takes_object = content & np.roll(wording.among(grammar.determiners)[forms], -1)
        verb = takes_object | np.roll(wording.among(grammar.verb_cues)[forms], 1)
        opens = np.where(welded, SEVERED_WORTH, np.where(adjoins, TRIMMED_WORTH, 1))
        closes = np.where(welded, SEVERED_WORTH, np.where(adjoins, 1 - wording.nouns[forms], 1))
        worth: FloatArray = (
            opens[starts]
            * np.roll(closes, -1)[starts + lengths - 1]
            * np.where(verb[starts], COMMAND_WORTH, 1)
            * CLAUSE_WORTH ** span_sums(takes_object, starts + 1, lengths - 1)
        )
        return worth

    def shapeliness(self, starts: IntArray, lengths: IntArray) -> FloatArray:
        """How much each run looks like the name of an issue, wherever it stands."""
        wording = self.wording
        first, last = self.forms[starts], self.forms[starts + lengths - 1]
        by_length = np.array(NEWS_LENGTH_WORTH if wording.make_points else SHORT_TEXT_LENGTH_WORTH)
        aside = wording.numeric | wording.by_form(wording.asides)
        nouns = np.where(wording.names, 1, wording.nouns)
        content, name = self.terms >= 0, wording.names[self.forms]
        # A first word that a function word follows is the phrase's head, as "breach in protocol".
        is_head = (lengths > 1) & ~np.roll(content | wording.among("-")[self.forms], -1)[starts]
        # A name straight after a common word is mostly the object of a verb.
        is_object = (lengths > 1) & (name & np.roll(content & ~name, 1))[starts + lengths - 1]
        common = content & ~name & ~aside[self.forms] & (self.shares == 1)
        worth: FloatArray = (
            by_length[lengths - 1]
            * worth_of(nouns[last], ENDINGS)
            * np.where(is_head, worth_of(nouns[first], HEADS), 1)
            * np.where(is_object, CLAUSE_WORTH, 1)
            * np.where(aside[first] | aside[last], ASIDE_WORTH, 1)
            * np.where(span_sums(common, starts, lengths) > 0, 1, NAME_WORTH)
            * VERDICT_WORTH ** span_sums(wording.takes_sides[self.forms], starts, lengths)
        )
        if wording.corpus.language == "de":
            worth *= self._in_german(starts, lengths)
        return worth

    def _in_german(self, starts: IntArray, lengths: IntArray) -> FloatArray:
        """A label is a noun that may stand first, or follow an adjective in its plain form."""
        forms, nouns = self.wording.corpus.vocabulary.forms, self.wording.nouns == 1
        known = set(forms)
        cased = np.array([form.endswith(("n", "s")) and form[:-1] in known for form in forms])
        plain_adjective = np.array([form.endswith("e") for form in forms]) & ~nouns
        compound = np.array([len(form) >= COMPOUND_LETTERS for form in forms])
        first, second = self.forms[starts], self.forms[starts + (lengths > 1)]
        opens = np.where(nouns[first], ~cased[first], plain_adjective[first] & nouns[second])
        worth: FloatArray = np.where(opens, 1, DECLINED_WORTH) * np.where(
            compound[first] & (lengths == 1) & self.wording.make_points, COMPOUND_WORTH, 1
        )
        return worth


def span_sums(values: np.ndarray, starts: IntArray, lengths: IntArray) -> FloatArray:
    before = np.concatenate([[0.0], np.cumsum(values)])
    sums: FloatArray = before[starts + lengths] - before[starts]
    return sums
