"""Describes the user's own clusters when there are too many articles to tokenise at once.

The articles are read twice, a slice at a time: to count the collection, then to describe.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from pipeline.clean import usable_sentences
from pipeline.clusters.background import NO_BACKGROUND, Background, count_background
from pipeline.clusters.describe import MOST_READ, Describer
from pipeline.clusters.excerpt import said_sentences
from pipeline.clusters.find import count_reference, unit_centres, unit_sizes
from pipeline.clusters.groups import (
    by_size,
    supplied_groups,
    theme_groups,
    whole_topic,
    with_themes,
)
from pipeline.clusters.overview import summarise_topic
from pipeline.clusters.reread import SLICE_CHARACTERS, Slice, read_in_slices
from pipeline.clusters.sampling import batches, spread_over
from pipeline.clusters.themes import FITTED_UNITS, find_themes
from pipeline.clusters.vectors import article_vectors
from pipeline.copies import Folding
from pipeline.records.article import Article
from pipeline.records.cluster import Cluster
from pipeline.records.method import Method
from pipeline.records.quote import Quote, Tone
from pipeline.text.corpus import Corpus, build_corpus
from pipeline.tone import score_tones, tone_name


class Batch(NamedTuple):
    stories: list[Cluster]
    themes: list[Cluster]
    summary: list[Quote]
    # The tone of each original, taken along the way to save reading them all a third time.
    tones: dict[str, Tone]


def _survey(originals: Sequence[Article], language: str) -> tuple[Background, dict[str, Tone]]:
    collection, tones = NO_BACKGROUND, {}
    for run in batches((len(article.text) for article in originals), SLICE_CHARACTERS):
        corpus = build_corpus(originals[run], language)
        said = said_sentences(corpus, usable_sentences(corpus))
        collection = count_background(corpus, said, collection)
        for article, tone in zip(corpus.articles, score_tones(corpus).articles, strict=True):
            tones[article.id] = tone_name(tone)
    return collection, tones


def describe_batch(
    folding: Folding, method: Method, language: str, reference: Corpus | None = None
) -> Batch:
    """`method.clusters_from` names the column."""
    units = by_size(supplied_groups(method.clusters_from or "", folding))
    if not units:
        return Batch([], [], [], {})
    collection, tones = _survey(folding.originals, language)
    backgrounds = collection, count_reference(reference)

    def describe(part: Slice) -> list[Cluster]:
        describer = Describer(
            part.corpus, part.said, score_tones(part.corpus), method, *backgrounds
        )
        return list(map(describer.describe, part.groups))

    def centres(part: Slice) -> csr_array:
        vectors = article_vectors(part.corpus, part.said, collection)
        return unit_centres(part.groups, part.corpus.articles, vectors)

    fitted = spread_over(units, FITTED_UNITS)
    fitted_centres = vstack(list(map(centres, read_in_slices(fitted, language, MOST_READ))), "csr")
    found = find_themes(fitted_centres, unit_sizes(fitted))
    stories, numbers = [], []
    for part in read_in_slices(units, language, MOST_READ):
        stories += describe(part)
        numbers.append(found.assign(centres(part), unit_sizes(part.groups)))

    broad = [*by_size(theme_groups(units, np.concatenate(numbers), folding)), whole_topic(folding)]
    *themes, topic = (
        cluster for part in read_in_slices(broad, language, MOST_READ) for cluster in describe(part)
    )
    stories = with_themes(stories, themes)
    summary = summarise_topic(stories, themes, folding, method, language) or topic.summary
    return Batch(stories, themes, summary, tones)
