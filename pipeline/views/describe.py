"""From a group of sentences to the view that a reader sees."""

from collections.abc import Sequence
from statistics import fmean

import numpy as np

from pipeline.arrays import IntArray
from pipeline.copies import Folding
from pipeline.records.view import Member, View, view_tone
from pipeline.text.corpus import Corpus
from pipeline.tone import Tones, tone_name
from pipeline.views.labels import label_views
from pipeline.views.members import Members
from pipeline.views.offer import Offer
from pipeline.views.quotes import choose_quotes
from pipeline.views.wording import Wording


def describe_views(
    corpus: Corpus,
    groups: Sequence[IntArray],
    cohesions: Sequence[float],
    tones: Tones,
    folding: Folding,
    query_words: Sequence[str],
) -> list[View]:
    """Views for groups of sentences that another method has found and put in rank order."""
    if not groups:
        return []
    sentences = np.concatenate(groups)
    views = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    fits = np.ones(len(sentences))
    offer = Offer(Wording(corpus), np.ones(len(corpus.sentences), np.bool_), tones)
    labels = label_views(offer.wording, sentences, views, fits, query_words)
    members = offer.members(sentences, views, fits)
    return [
        describe_view(own, folding, view + 1, labels[view], cohesions[view])
        for view, own in enumerate(members.by_view(len(groups)))
    ]


def describe_view(
    members: Members, folding: Folding, rank: int, label: str, cohesion: float
) -> View:
    ids = [members.article_ids[place] for place in members.articles.tolist()]
    reports = [folding.articles[article] for article in dict.fromkeys(ids)]
    copies = [copy for report in reports for copy in folding.copies.get(report.id, ())]
    ratings = [report.rating for report in reports if report.rating is not None]
    tones = list(map(tone_name, members.tones.tolist()))
    counts = {name: tones.count(name) for name in map(tone_name, (1, -1, 0))}
    return View(
        id=f"v{rank}",
        rank=rank,
        label=label,
        cohesion=round(float(cohesion), 3),
        tone=view_tone(counts),
        tones=counts,
        reports=len(reports),
        outlets=len({article.voice for article in reports + copies}),
        share=round(len(reports) / len(folding.originals), 4),
        mean_rating=round(fmean(ratings), 2) if ratings else None,
        quotes=choose_quotes(members, folding.articles),
        sentences=list(map(Member, ids, members.starts.tolist(), members.ends.tolist(), tones)),
    )
