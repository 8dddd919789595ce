"""Scores views by independent support and cohesion. Copies play no part."""

from collections.abc import Mapping, Sequence

import numpy as np

from pipeline.arrays import BoolArray, FloatArray, IntArray
from pipeline.records.article import Article
from pipeline.views.members import Members
from pipeline.views.vectors import worth_of

# Ten articles from one outlet count as this power of ten: more than one voice, less than ten.
SAME_VOICE_POWER = 0.75
# Articles dwell on an issue, but mention a name or a stock phrase once in passing. Each further
# sentence counts, up to this many, so that one long article cannot carry a view.
DWELLING_SENTENCES = 5
# A reviewer who raises an aspect counts nearly the same however well they put it.
SHORT_TEXT_POWER = 0.25
# Merits already grow with cohesion, so it counts only lightly on its own.
COHESION_POWER = 0.3
# Where the best name for a view of reports is one short word, such as "Country", it is vague.
VAGUE_LETTERS = 9
VAGUE_WORTH = 0.65
# What is left of a view's standing, by its likeness to the nearest view above it.
NOVELTY_WORTH = {0.2: 1.0, 0.48: 0.35}


def cohesion(views: IntArray, fits: FloatArray, count: int) -> FloatArray:
    """The mean cosine between two sentences of each view, from their cosines to its centre."""
    sizes, lengths = np.bincount(views, minlength=count), np.bincount(views, fits, count)
    means: FloatArray = (lengths**2 - sizes) / np.maximum(sizes * (sizes - 1), 1)
    return means.clip(0, 1)


def rate_views(
    members: Members, articles: Mapping[str, Article], cohesions: FloatArray, are_reports: bool
) -> FloatArray:
    """For each view, how much the articles say about it, each in the voice of its outlet."""
    count = len(cohesions)
    merits = members.merits.astype(np.float32).clip(0) ** (1 if are_reports else SHORT_TEXT_POWER)
    voices = np.unique([articles[id_].voice for id_ in members.article_ids], return_inverse=True)[1]
    pairs, numbers, sizes = np.unique(
        members.articles.astype(np.int64) * count + members.views,
        return_inverse=True,
        return_counts=True,
    )
    said = np.bincount(numbers, merits) * np.minimum(DWELLING_SENTENCES / sizes, 1)
    backers, views = np.divmod(pairs, count)
    _, by_voice, reports = np.unique(
        voices[backers] * count + views, return_inverse=True, return_counts=True
    )
    said = said * reports[by_voice] ** (SAME_VOICE_POWER - 1)
    standings: FloatArray = np.bincount(views, said, count) * cohesions**COHESION_POWER
    return standings


def clarity(labels: Sequence[str]) -> FloatArray:
    vague = [label.isalpha() and len(label) <= VAGUE_LETTERS for label in labels]
    return np.where(vague, VAGUE_WORTH, 1)


def rank_views(standings: FloatArray, centres: FloatArray, shown: BoolArray) -> list[int]:
    """The strongest first, except that a view gives way when it is close to one above it."""
    centres = centres.astype(np.float32)
    novelty = worth_of(centres @ centres.T, NOVELTY_WORTH)
    scores, ranked = np.where(shown, standings, -1), []
    for _ in range(shown.sum()):
        ranked.append(best := int(scores.argmax()))
        scores = np.minimum(scores, standings * novelty[best])
        scores[best] = -1
    return ranked
