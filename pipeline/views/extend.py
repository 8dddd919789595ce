"""Brings views up to date without moving them, so that each stays the issue it was."""

from collections.abc import Sequence

import numpy as np
from msgspec import structs

from pipeline.arrays import BoolArray, FloatArray, IntArray
from pipeline.clean import usable_sentences
from pipeline.copies import Folding
from pipeline.records.article import Article
from pipeline.text.corpus import build_corpus
from pipeline.tone import score_tones
from pipeline.views.centres import SAME_ISSUE, find_views, place
from pipeline.views.labels import label_views
from pipeline.views.model import MinedViews, ViewModel, present
from pipeline.views.offer import Offer
from pipeline.views.outliers import OUTLIERS, find_outliers
from pipeline.views.ranking import cohesion
from pipeline.views.space import Embedder
from pipeline.views.vectors import NO_GROUP, count_articles
from pipeline.views.wording import Wording

# A new issue may arrive one article at a time, so the latest arrivals are read again.
RECENT_ARTICLES = 30
# Sentences that fit no view better than this many times the least fit may start a new one.
LOOSE_FIT = 1.3
# A new view raises an alert, and a few leftovers often agree by chance, so it needs more
# evidence than a view in a build. Reports must also dwell on it, not just share a word.
NEW_VIEW_ARTICLES = 2
NEW_VIEW_SENTENCES = 5
NEW_VIEW_COHESION = 0.3
NEW_VIEW_SENTENCES_A_REPORT = 2
# Among a few articles much looks unique, so an update displaces few outliers.
NEW_OUTLIERS = 2


def extend_views(
    model: ViewModel,
    added: Sequence[Article],
    folding: Folding,
    language: str,
    query_words: Sequence[str],
) -> MinedViews:
    """Places the added originals, and drops every article that is no longer an original."""
    originals = {article.id for article in folding.originals}
    recent = [folding.articles[id_] for id_ in model.recent if id_ in originals]
    fresh = [*recent, *added] if added else []
    settled = originals - {article.id for article in fresh}
    model = structs.replace(
        model,
        members=model.members.within(settled),
        outliers=model.outliers.within(settled),
        recent=[article.id for article in (*recent, *added)][-RECENT_ARTICLES:],
    )
    corpus = build_corpus(fresh, language)
    offer = Offer(Wording(corpus), usable_sentences(corpus), score_tones(corpus))
    embedder = Embedder(offer.wording, model.space)
    for block in offer.blocks:
        model = _add(model, offer, embedder, block, query_words)
    return present(model, folding)


def _add(
    model: ViewModel,
    offer: Offer,
    embedder: Embedder,
    sentences: IntArray,
    query_words: Sequence[str],
) -> ViewModel:
    vectors = embedder.vectors(sentences)
    centres, known = model.centres.astype(np.float32), len(model.labels)
    loose = place(vectors, centres, LOOSE_FIT * model.least_fit).views == NO_GROUP
    opened, depths = _new_centres(embedder, sentences[loose], vectors[loose], centres)
    placing = place(vectors, np.vstack([centres, opened]), model.least_fit)
    views, fits = placing
    is_new = views >= known
    used, numbers = np.unique(views[is_new] - known, return_inverse=True)
    views[is_new] = known + numbers
    labels = label_views(
        offer.wording, sentences[is_new], numbers, fits[is_new], query_words, model.labels
    )
    outliers = model.outliers.joined(
        find_outliers(offer, sentences, vectors, placing, NEW_OUTLIERS)
    )
    kept = views != NO_GROUP
    return structs.replace(
        model,
        centres=np.vstack([model.centres, opened[used].astype(np.float16)]),
        labels=model.labels + labels,
        depths=np.concatenate([model.depths, depths[used].astype(np.float16)]),
        members=model.members.joined(offer.members(sentences[kept], views[kept], fits[kept])),
        outliers=outliers.take(np.argsort(-outliers.merits, kind="stable")[:OUTLIERS]),
    )


def _new_centres(
    embedder: Embedder, sentences: IntArray, vectors: FloatArray, known: FloatArray
) -> tuple[FloatArray, FloatArray]:
    """The centres of the views that these sentences open, and their depths."""
    if len(sentences) < NEW_VIEW_SENTENCES:
        return known[:0], np.zeros(0)
    wording = embedder.wording
    centres, depths, (views, fits) = find_views(embedder, sentences, vectors)
    grouped = views != NO_GROUP
    views, articles = views[grouped], wording.corpus.sentence_articles[sentences[grouped]]
    sizes = np.bincount(views)
    reports = count_articles(views, articles, len(centres))
    dwelling = NEW_VIEW_SENTENCES_A_REPORT if wording.are_reports else 1
    strong: BoolArray = (
        (sizes >= NEW_VIEW_SENTENCES)
        & (reports >= NEW_VIEW_ARTICLES)
        & (sizes >= dwelling * reports)
        & (cohesion(views, fits[grouped], len(centres)) >= NEW_VIEW_COHESION)
        & ((centres @ known.T).max(axis=1, initial=0) < SAME_ISSUE)
    )
    return centres[strong], depths[strong]
