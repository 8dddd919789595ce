"""Whether an article matches a query: whole words in title or body, blind to case and accents."""

import re
import unicodedata
from functools import lru_cache

from pipeline.query.tree import And, Not, Or, Phrase, Query, Word
from pipeline.records.article import Article

# The signs that end C++ or C# belong to the word.
WORD = re.compile(r"\w+(?:[+#]+(?!\w))?")

# Thai, Lao, Khmer, Japanese and Chinese put no spaces between words, and Korean joins its
# particles to them, so their letters mark no edge of a word.
_UNSPACED = "\u0e00-\u0eff\u1100-\u11ff\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
_SPACED_LETTER = rf"[^\W{_UNSPACED}]"
# Letters whose accent Unicode does not take apart.
_PLAIN = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"}
# Accents, Hebrew and Arabic vowel points, soft hyphens and word joiners.
_IGNORED = "\u0300-\u036f\u0591-\u05bd\u064b-\u0655\u00ad\u2060"
_ACCENTED = re.compile(f"[{_IGNORED}{''.join(_PLAIN)}]")


def matches(query: Query, article: Article) -> bool:
    return _holds(query, (fold(article.title), fold(article.text)))


def fold(text: str) -> str:
    """The text without case or accents."""
    if text.isascii():
        return text.lower()
    # Taken apart, the trade mark sign would become two more letters of the name before it.
    apart = unicodedata.normalize("NFKD", text.replace("™", " ")).casefold()
    return _ACCENTED.sub(lambda found: _PLAIN.get(found.group(), ""), apart)


def _holds(query: Query, texts: tuple[str, str]) -> bool:
    match query:
        case Word(text, prefix) | Phrase(text, prefix):
            return any(map(_pattern(text, prefix).search, texts))
        case Not(part):
            return not _holds(part, texts)
        case And(parts):
            return all(_holds(part, texts) for part in parts)
        case Or(parts):
            return any(_holds(part, texts) for part in parts)


@lru_cache(maxsize=8192)
def _pattern(term: str, prefix: bool) -> re.Pattern[str]:
    words = WORD.findall(fold(term))
    first, *others = map(re.escape, words)
    # The left edge is checked after the word, because a pattern that opens with plain letters
    # is searched for many times faster.
    left = f"(?<!{_SPACED_LETTER}{first})" if re.match(_SPACED_LETTER, words[0]) else ""
    open_ended = prefix or not re.match(_SPACED_LETTER, words[-1][-1])
    right = "" if open_ended else f"(?!{_SPACED_LETTER})"
    return re.compile(r"\W+".join([first + left, *others]) + right)
