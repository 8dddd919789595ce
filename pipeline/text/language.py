"""Which language a set of articles is in, and its stop words."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

from stop_words import LANGUAGE_MAPPING, get_stop_words

from pipeline.errors import InputError
from pipeline.records.article import Article

DEFAULT_LANGUAGE = "en"
# Enough text to tell languages apart, spread over the collection.
_SAMPLED_ARTICLES = 200
_SAMPLED_CHARACTERS = 400

# The library's English list has 1,300 entries and would drop "room", "test" and "cases".
_ENGLISH = """
a about above across after again against ago all almost along already also although always am
among an and another any anyone anything are aren't around as at away back be because been before
being below between both but by can can't cannot could couldn't did didn't do does doesn't doing
don't down during each either else etc even ever every few for from further get gets getting got
had hadn't has hasn't have haven't having he he'd he'll her here hers herself him himself his how
however i i'd i'll i'm i've if in into is isn't it it'll its itself just least less let like many
may me might more most mr mrs ms much must my myself neither no nor not now of off often on once
one only onto or other others our ours ourselves out over own per quite rather really said same say
saying says several shall she she'd she'll should shouldn't since so some someone something still
such than that the their theirs them themselves then there therefore these they they'd they'll
they're they've this those though through thus to too toward towards under until up upon us very
via was wasn't we we'd we'll we're we've were weren't what when where whether which while who whom
whose why will with within without won't would wouldn't yet you you'd you'll you're you've your
yours yourself
"""
# Common verbs that the library's German list lacks.
_GERMAN = "beim bereits gibt mehr sagt sagte schon sei seien seit worden wurde wurden"


@cache
def stop_words(language: str) -> frozenset[str]:
    if language not in LANGUAGE_MAPPING:
        known = ", ".join(sorted(LANGUAGE_MAPPING))
        raise InputError(f"{language!r} is not a known language: use one of {known}")
    if language == "en":
        return frozenset(_ENGLISH.split())
    return frozenset([*get_stop_words(language), *(_GERMAN.split() if language == "de" else ())])


def detect_language(articles: Sequence[Article]) -> str:
    """The language whose stop words make up most of the text.

    A word counts for less the more lists it is in, so "de" or "a" settles little.
    """
    step = len(articles) // _SAMPLED_ARTICLES + 1
    sample = " ".join(article.text[:_SAMPLED_CHARACTERS] for article in articles[::step])
    languages_of = _languages_of_words()
    scores = defaultdict(float, {DEFAULT_LANGUAGE: 1.0})
    for word, count in Counter(re.findall(r"[^\W\d_]+", sample.lower())).items():
        for language in languages_of.get(word, ()):
            scores[language] += count / len(languages_of[word])
    return max(sorted(scores), key=scores.__getitem__)


@cache
def _languages_of_words() -> dict[str, list[str]]:
    languages_of: dict[str, list[str]] = {}
    for language in LANGUAGE_MAPPING:
        for word in stop_words(language):
            if len(word) > 1 or not word.isascii():
                languages_of.setdefault(word, []).append(language)
    return languages_of
