"""Mihalcea's similarity between sentences (the paper's section 2.4)."""

from collections.abc import Sequence

import numpy as np

from pipeline.arrays import FloatArray
from pipeline.models.wordnet.compiled import WordNet
from pipeline.paper.importance import Term
from pipeline.paper.wu_palmer import word_similarities


def sentence_similarities(
    sentences: Sequence[Sequence[Term]], wordnet: WordNet | None
) -> FloatArray:
    """Each term's best match in the other sentence, averaged by idf, then over both directions.

    Terms with one stem match fully. Without WordNet, no others match at all.
    """
    terms = list(dict.fromkeys(term for sentence in sentences for term in sentence))
    places = {term: place for place, term in enumerate(terms)}
    stems, idf = np.array([term.stem for term in terms]), np.array([term.idf for term in terms])
    matches: FloatArray = np.equal.outer(stems, stems).astype(np.float32)
    if wordnet:
        np.maximum(matches, word_similarities([term.word for term in terms], wordnet), out=matches)

    members = [[places[term] for term in sentence] for sentence in sentences]
    best = np.column_stack([matches[:, own].max(axis=1) for own in members])
    one_way = np.array([np.average(best[own], axis=0, weights=idf[own]) for own in members])
    both_ways: FloatArray = (one_way + one_way.T) / 2
    return both_ways
