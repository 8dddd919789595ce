"""The terms under which a cluster's description is found. Needs no NumPy."""

from collections import defaultdict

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
    # Capitals are kept where they can be: they tell "US" and "WHO" from stop words.
    words = [word if word.isascii() else fold(word) or word for word in TOKEN.findall(text)]
    return {term for term in terms_of(words, language) if term}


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
