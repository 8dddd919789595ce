"""What kind of writing each article is, as far as that bears on its tone."""

import numpy as np

from pipeline.arrays import BoolArray, IntArray
from pipeline.text.corpus import Corpus
from pipeline.text.language import stop_words
from pipeline.tone.wording import Wording

# These share spellings with rated English words: "die", "war", "pain", "sin".
_LOOKALIKE_LANGUAGES = ("de", "es", "fr", "it", "nl", "pt", "sv")
# A stray foreign word is not enough to set an article apart from its collection.
_LANGUAGE_MARGIN = 2
_FIRST_PERSON = "i i'd i'll i'm i've me my"
_FIRST_PERSON_SHARE = 0.02
_ATTRIBUTIONS = "according added announced reported said says told wrote"
# A remark is too short to show who is speaking, and names one or two things at most.
_REMARK_WORDS = 60
_REMARK_NAMES = 2


def in_english(corpus: Corpus, wording: Wording) -> BoolArray:
    """For each article, since a collection may mix languages."""
    english = stop_words("en")
    foreign = {word for word in wording.words if not word.isascii() and word.isalpha()}
    foreign.update(*map(stop_words, (corpus.language, *_LOOKALIKE_LANGUAGES)))
    foreign -= english
    lead = _count(corpus, wording.among(english)) - _count(corpus, wording.among(foreign))
    return lead > -_LANGUAGE_MARGIN if corpus.language == "en" else lead >= _LANGUAGE_MARGIN


def gives_opinion(corpus: Corpus, wording: Wording, names: BoolArray, words: IntArray) -> BoolArray:
    """Whether each article is someone's own verdict, like a review, and not a report."""
    known = [article.kind == "review" or article.rating is not None for article in corpus.articles]
    personal = _count(corpus, wording.among(_FIRST_PERSON)) > _FIRST_PERSON_SHARE * words
    remark = (words <= _REMARK_WORDS) & (_count(corpus, names) <= _REMARK_NAMES)
    attributed = _count(corpus, wording.among(_ATTRIBUTIONS)) > 0
    return np.array(known, np.bool_) | ((personal | remark) & ~attributed)


def _count(corpus: Corpus, marked: BoolArray) -> IntArray:
    """How many marked tokens each article has."""
    bounds = corpus.sentences.offsets[corpus.article_offsets]
    return np.diff(np.flatnonzero(marked).searchsorted(bounds))
