"""The default method, from cleaned sentences to ranked views."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from msgspec import Struct
from scipy.cluster.hierarchy import fcluster, linkage

from pipeline.arrays import BoolArray
from pipeline.copies import Folding
from pipeline.records.method import Method
from pipeline.records.quote import Quote
from pipeline.records.view import View
from pipeline.text.corpus import Corpus
from pipeline.tone import Tones
from pipeline.views.describe import describe_views
from pipeline.views.vectors import sentence_vectors, unit_rows


class ViewModel(Struct, frozen=True):
    labels: list[str] = []


@dataclass(frozen=True)
class MinedViews:
    views: list[View]
    outliers: list[Quote]
    model: ViewModel


def mine_views(
    corpus: Corpus,
    usable: BoolArray,
    tones: Tones,
    folding: Folding,
    query_words: Sequence[str],
    method: Method,
) -> MinedViews:
    sentences = np.flatnonzero(usable)
    if len(sentences) < 3:
        return MinedViews([], [], ViewModel())
    vectors = sentence_vectors(corpus, sentences)
    sample = vectors[:: len(vectors) // 1500 + 1]
    groups = fcluster(
        linkage(np.clip(1 - sample @ sample.T, 0, 2)[np.triu_indices(len(sample), 1)], "average"),
        0.93,
        "distance",
    )
    centres = unit_rows(
        np.array([sample[groups == group].sum(axis=0) for group in np.unique(groups)])
    )
    nearest = (vectors @ centres.T).argmax(axis=1)
    found = sorted(
        (sentences[nearest == view] for view in np.unique(nearest)), key=len, reverse=True
    )
    cohesions = [
        float(np.linalg.norm(vectors[np.searchsorted(sentences, own)].mean(axis=0)))
        for own in found
    ]
    return MinedViews(
        describe_views(corpus, found, cohesions, tones, folding, query_words), [], ViewModel()
    )
