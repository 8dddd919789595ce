"""The few sentences that stand for a view."""

from collections.abc import Mapping

import numpy as np

from pipeline.records.article import Article
from pipeline.records.quote import Quote, cite
from pipeline.tone import tone_name
from pipeline.views.members import Members

QUOTES = 3


def choose_quotes(members: Members, articles: Mapping[str, Article]) -> list[Quote]:
    return [
        cite(
            articles[members.article_ids[members.articles[row]]],
            int(members.starts[row]),
            int(members.ends[row]),
            tone_name(members.tones[row]),
        )
        for row in np.argsort(-members.merits, kind="stable")[:QUOTES]
    ]
