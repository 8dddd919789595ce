"""Puts views in order of independent support and cohesion."""

from collections.abc import Mapping

import numpy as np

from pipeline.records.article import Article
from pipeline.views.members import Members

# Ten articles from one outlet count as this power of ten: more than one voice, less than ten.
SAME_VOICE_POWER = 0.75


def cohesion(members: Members) -> float:
    """The mean cosine between two of a view's sentences, worked out from those to its centre."""
    size, fit = len(members), members.fits.mean(dtype=np.float64)
    return float(np.clip((size * fit**2 - 1) / max(size - 1, 1), 0, 1))


def standing(members: Members, articles: Mapping[str, Article]) -> float:
    """Each article backs a view as strongly as its best sentence states it. Copies add nothing."""
    order = np.argsort(-members.merits, kind="stable")
    places, best = np.unique(members.articles[order], return_index=True)
    by_voice: dict[str, list[float]] = {}
    for place, merit in zip(places.tolist(), members.merits[order[best]].tolist(), strict=True):
        by_voice.setdefault(articles[members.article_ids[place]].voice, []).append(merit)
    support = sum(sum(own) * len(own) ** (SAME_VOICE_POWER - 1) for own in by_voice.values())
    return float(support * cohesion(members) ** 0.5)
