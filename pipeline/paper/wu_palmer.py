"""Wu-Palmer similarity between all pairs of some words, a row of synsets at a time."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from pipeline.arrays import FloatArray, offsets_of
from pipeline.models.wordnet.compiled import WordNet


def word_similarities(words: Sequence[str], wordnet: WordNet) -> FloatArray:
    """For each pair, the best of any two noun senses or any two verb senses, or 0 with none.

    Two senses score 2d / (2d + the steps from each to their lowest common subsumer), where d is
    that subsumer's depth. As in NLTK, ties make the result not quite symmetric.
    """
    senses = {place: own for place, word in enumerate(words) if (own := wordnet.senses(word))}
    lineages = [wordnet.lineage(synset) for own in senses.values() for synset in own]
    offsets = offsets_of(list(map(len, senses.values())))
    listed = defaultdict(list)
    for column, lineage in enumerate(lineages):
        for ancestor, steps in lineage:
            listed[ancestor].append((column, steps))
    descendants = {ancestor: np.array(pairs).T.copy() for ancestor, pairs in listed.items()}

    similarities = np.zeros((len(words), len(words)), np.float32)
    known = np.array(list(senses), np.intp)
    for place, first, last in zip(known, offsets[:-1], offsets[1:], strict=True):
        rows = np.zeros((last - first, len(lineages)), np.float32)
        for row, lineage in zip(rows, lineages[first:last], strict=True):
            # A lower subsumer comes later, and overwrites the scores of the senses below it.
            for ancestor, own_steps in lineage:
                columns, their_steps = descendants[ancestor]
                twice_depth = 2 * int(wordnet.arrays.depths[ancestor])
                row[columns] = twice_depth / (their_steps + (twice_depth + own_steps))
        similarities[place, known] = np.maximum.reduceat(rows.max(axis=0), offsets[:-1])
    return similarities
