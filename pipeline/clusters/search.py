"""The terms under which a cluster's description is found. Needs no NumPy."""

from collections.abc import Sequence

from pipeline.query.match import fold
from pipeline.text.words import TOKEN, terms_of


def search_terms(text: str, language: str) -> set[str]:
    """Stems without stop words, blind to case and accents."""
    return terms_of_texts([text], language)[0]


def terms_of_texts(texts: Sequence[str], language: str) -> list[set[str]]:
    """The search terms of each text. Every distinct word is stemmed once."""
    words = [set(TOKEN.findall(text)) for text in texts]
    distinct = list(set().union(*words))
    # Capitals are kept where they can be: they tell "US" and "WHO" from stop words.
    folded = [word if word.isascii() else fold(word) or word for word in distinct]
    terms = dict(zip(distinct, terms_of(folded, language), strict=True))
    return [set(filter(None, map(terms.get, own))) for own in words]
