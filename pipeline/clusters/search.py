"""The terms under which a cluster's description is found. Needs no NumPy."""

from collections import defaultdict
from collections.abc import Sequence

from pipeline.query.match import fold
from pipeline.records.cluster import Cluster
from pipeline.text.words import TOKEN, terms_of

# A key word says what a cluster is about; a word of its summary may be a passing mention.
_LABEL_WEIGHT = 3.0
_KEYWORD_WEIGHT = 3.0
_KEYPHRASE_WEIGHT = 2.0
_SUMMARY_WEIGHT = 1.0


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


def cluster_terms(cluster: Cluster, language: str) -> dict[str, float]:
    """How strongly each term points at the cluster. A search adds up the weights of its terms."""
    parts = (
        (cluster.label, _LABEL_WEIGHT),
        (" ".join(cluster.keywords), _KEYWORD_WEIGHT),
        (" ".join(cluster.keyphrases), _KEYPHRASE_WEIGHT),
        (" ".join(quote.text for quote in cluster.summary), _SUMMARY_WEIGHT),
    )
    weights = defaultdict[str, float](float)
    for text, weight in parts:
        for term in search_terms(text, language):
            weights[term] += weight
    return dict(sorted(weights.items()))
