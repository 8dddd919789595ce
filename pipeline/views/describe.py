"""From a group of sentences to the view that a reader sees."""

from collections.abc import Sequence
from statistics import fmean

import numpy as np

from pipeline.arrays import IntArray
from pipeline.copies import Folding
from pipeline.records.quote import Span, Tone
from pipeline.records.view import View, ViewTone
from pipeline.text.corpus import Corpus
from pipeline.tone import Tones, tone_name
from pipeline.views.labels import label_views
from pipeline.views.members import Members, list_members
from pipeline.views.quotes import choose_quotes
from pipeline.views.standalone import quotability

# A view leans when this share of its sentences takes a side, and is mixed when the smaller side
# has this share of those.
LEANING_SHARE = 0.4
MIXED_SHARE = 0.25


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
    labels = label_views(corpus, sentences, views, fits, query_words)
    members = list_members(corpus, tones, sentences, views, fits, quotability(corpus)[sentences])
    return [
        describe_view(own, folding, f"v{view + 1}", view + 1, labels[view], cohesions[view])
        for view, own in enumerate(members.by_view(len(groups)))
    ]


def describe_view(
    members: Members, folding: Folding, id_: str, rank: int, label: str, cohesion: float
) -> View:
    ids = [members.article_ids[place] for place in members.articles.tolist()]
    reports = [folding.articles[article] for article in dict.fromkeys(ids)]
    copies = [copy for report in reports for copy in folding.copies.get(report.id, ())]
    ratings = [report.rating for report in reports if report.rating is not None]
    counts = {tone_name(tone): int((members.tones == tone).sum()) for tone in (1, -1, 0)}
    return View(
        id=id_,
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
        sentences=list(map(Span, ids, members.starts.tolist(), members.ends.tolist())),
    )


def view_tone(counts: dict[Tone, int]) -> ViewTone:
    praise, complaint = counts["positive"], counts["negative"]
    if praise + complaint < LEANING_SHARE * sum(counts.values()):
        return "neutral"
    if min(praise, complaint) >= MIXED_SHARE * (praise + complaint):
        return "mixed"
    return "positive" if praise > complaint else "negative"
