"""What a word is, and how it is reduced to a term. Needs no NumPy."""

import re
from collections.abc import Sequence
from functools import cache

import Stemmer

from pipeline.text.language import stop_words

_CJK = "\u3040-\u30ff\u3400-\u9fff"
# Accents, and the vowel signs of Indic scripts, which `\w` does not take for parts of a word.
_MARKS = "\u0300-\u036f\u0900-\u0963\u0970-\u0dff"
_LETTERS = rf"[^\W_{_CJK}]+(?:[{_MARKS}]+[^\W_]*)*"
# A word keeps its inner apostrophes and a number its separators. Anything else stands alone.
TOKEN = re.compile(
    rf"(?:[A-Z]\.){{2,}}|\d+(?:[.,:]\d+)+|{_LETTERS}(?:['’]{_LETTERS})*|[{_CJK}]{{1,2}}|\S"
)
_POSSESSIVE = re.compile(r"'s$")
# French and Italian articles lean on their noun: l'hôpital, dell'acqua.
_ELISION = re.compile(r"^(?:[cdjlmnst]|\w*qu|\w*ll|un)'")
_ELIDING_LANGUAGES = ("ca", "fr", "it")
# In capitals, these stop words are names.
_SHOUTED_NAMES = frozenset({"US", "WHO"})


def plain_form(form: str) -> str:
    return form.lower().replace("’", "'")


def terms_of(forms: Sequence[str], language: str) -> list[str | None]:
    """The stem of each form, or None for a stop word or punctuation."""
    clitic = _ELISION if language in _ELIDING_LANGUAGES else _POSSESSIVE
    words = [clitic.sub("", word) if "'" in word else word for word in map(plain_form, forms)]
    stemmer = _stemmer(language)
    stems = stemmer.stemWords(words) if stemmer else words
    stops = stop_words(language)
    return [
        stem if _is_content(word) and (word not in stops or form in _SHOUTED_NAMES) else None
        for form, word, stem in zip(forms, words, stems, strict=True)
    ]


def _is_content(word: str) -> bool:
    return word[0].isalnum() and (len(word) > 1 or not word.isascii())


@cache
def _stemmer(language: str) -> "Stemmer.Stemmer | None":
    try:
        # Callers pass each distinct word once, so the stemmer's own cache would only cost time.
        return Stemmer.Stemmer("no" if language == "nb" else language, 0)
    except KeyError:
        return None
