"""A short name for a cluster."""

from collections.abc import Sequence

import numpy as np

from pipeline.clusters.excerpt import Excerpt
from pipeline.clusters.keys import Key
from pipeline.clusters.wording import Wording
from pipeline.text.tokens import NO_TERM

_LABEL_PARTS = 3
_LONGEST_HEADLINE = 140
# A headline with fewer terms is a column's name or a teaser.
_HEADLINE_TERMS = 3


def label_by_keys(cluster: Excerpt, keywords: Sequence[Key]) -> str:
    """The leading key words, each within the name or set phrase that it usually comes in."""
    wording = Wording(cluster)
    parts: list[str] = []
    used: set[int] = set()
    for keyword in keywords:
        text, terms = wording.write(cluster.words.of(keyword.number), 1, join_words=True)
        if not terms & used:
            parts.append(text)
            used |= terms
        if len(parts) == _LABEL_PARTS:
            break
    return ", ".join(parts)


def label_by_headline(cluster: Excerpt) -> str:
    """The title whose words the story's articles use most. Empty where none will do."""
    corpus, words = cluster.corpus, cluster.words
    usage = words.spread * np.log1p(words.counts)
    best, label = 0.0, ""
    for article in cluster.articles.tolist() if len(usage) else ():
        terms = corpus.vocabulary.form_terms[corpus.titles.row(article)]
        terms = np.array(sorted(set(terms.tolist()) - {NO_TERM}))
        title = " ".join(corpus.articles[article].title.split())
        if len(terms) >= _HEADLINE_TERMS and len(title) <= _LONGEST_HEADLINE:
            places = words.distinct.searchsorted(terms).clip(max=len(usage) - 1)
            score = usage[places] @ (words.distinct[places] == terms) / np.sqrt(len(terms))
            if score > best:
                best, label = score, title
    return label
