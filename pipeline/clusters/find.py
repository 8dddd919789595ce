"""From a corpus to its stories, themes and summary."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from scipy.sparse import csr_array

from pipeline.arrays import BoolArray, IntArray
from pipeline.clean import usable_sentences
from pipeline.clusters.background import Background, count_background
from pipeline.clusters.describe import Describer
from pipeline.clusters.excerpt import said_sentences
from pipeline.clusters.groups import (
    Group,
    by_size,
    event_groups,
    supplied_groups,
    theme_groups,
    whole_topic,
    with_themes,
)
from pipeline.clusters.overview import summarise_topic
from pipeline.clusters.stories import StoryFinder
from pipeline.clusters.themes import find_themes
from pipeline.clusters.vectors import article_vectors, mean_vectors, unit_vectors
from pipeline.copies import Folding
from pipeline.errors import InputError
from pipeline.records.article import Article
from pipeline.records.cluster import Cluster
from pipeline.records.method import Method
from pipeline.records.quote import Quote
from pipeline.text.corpus import Corpus
from pipeline.tone import Tones


class ClusterModel(Struct, frozen=True):
    """What an update needs, so that it does not read the old articles again."""

    collection: Background
    reference: Background | None
    # The originals, and a row of `vectors` for each.
    ids: list[str]
    vectors: csr_array


class FoundClusters(Struct, frozen=True):
    stories: list[Cluster]
    themes: list[Cluster]
    summary: list[Quote]
    model: ClusterModel


def find_clusters(
    corpus: Corpus,
    usable: BoolArray,
    tones: Tones,
    folding: Folding,
    method: Method,
    reference: Corpus | None = None,
) -> FoundClusters:
    """The corpus holds the originals of `folding`."""
    said = said_sentences(corpus, usable)
    collection = count_background(corpus, said)
    vectors = article_vectors(corpus, said, collection)
    if method.clusters_from:
        units = supplied_groups(method.clusters_from, folding)
    else:
        events = StoryFinder(corpus.articles, vectors).group(np.arange(len(corpus.articles)))
        units = event_groups(events, folding)
    centres, sizes = unit_centres(units, corpus.articles, vectors), unit_sizes(units)
    grouped = theme_groups(units, find_themes(centres, sizes).assign(centres, sizes), folding)

    ids = [article.id for article in corpus.articles]
    model = ClusterModel(collection, count_reference(reference), ids, vectors)
    describe = Describer(corpus, said, tones, method, collection, model.reference).describe
    stories = [describe(unit) for unit in by_size(units) if unit.is_story]
    themes = [describe(group) for group in by_size(grouped)]
    stories = with_themes(stories, themes)
    summary = summarise_topic(stories, themes, folding, method, corpus.language)
    summary = summary or describe(whole_topic(folding)).summary
    return FoundClusters(stories, themes, summary, model)


def count_reference(reference: Corpus | None) -> Background | None:
    if reference is None:
        return None
    counted = count_background(reference, said_sentences(reference, usable_sentences(reference)))
    if not counted.counts.any():
        raise InputError("the reference collection has no words")
    return counted


def unit_centres(
    units: Sequence[Group], articles: Sequence[Article], vectors: csr_array
) -> csr_array:
    """One row of length 1 a unit, from those of its originals that are among `articles`."""
    rows = {article.id: row for row, article in enumerate(articles)}
    members: list[IntArray] = [
        np.array([rows[a.id] for a in unit.originals if a.id in rows], np.int64) for unit in units
    ]
    return unit_vectors(mean_vectors(unit_vectors(vectors), members))


def unit_sizes(units: Sequence[Group]) -> IntArray:
    return np.array([len(unit.articles) for unit in units], np.int64)
