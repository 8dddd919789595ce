"""The default summary of a broad topic, drawn from the summaries of its clusters."""

from collections.abc import Sequence

from pipeline.clusters.search import search_terms
from pipeline.clusters.summary import Draft, in_reading_order
from pipeline.copies import Folding
from pipeline.records.cluster import Cluster
from pipeline.records.method import Method
from pipeline.records.quote import Quote

# A topic with fewer themes or articles is about one thing.
_BROAD_THEMES, _BROAD_ARTICLES = 3, 15
# An event with this many independent reports can speak for its theme.
_MAIN_EVENT_REPORTS = 3


def summarise_topic(
    stories: Sequence[Cluster],
    themes: Sequence[Cluster],
    folding: Folding,
    method: Method,
    language: str,
) -> list[Quote]:
    """A lead sentence for each of the largest themes. Both lists come largest first.

    Empty where the topic is to be summarised as one cluster instead.
    """
    themes = [theme for theme in themes if theme.summary]
    is_broad = len(themes) >= _BROAD_THEMES and len(folding.originals) >= _BROAD_ARTICLES
    # The lead of every theme of reviews would be the majority's verdict.
    reviews = 2 * sum(a.kind == "review" for a in folding.originals) > len(folding.originals)
    if method.name == "paper" or reviews or not is_broad:
        return []
    main_events = {
        story.theme: story
        for story in reversed(() if method.clusters_from else stories)
        if story.summary
        and sum(a not in folding.copy_of for a in story.articles) >= _MAIN_EVENT_REPORTS
    }
    speakers = (main_events.get(theme.id, theme) for theme in themes)
    leads = [cluster.summary[cluster.lead] for cluster in speakers]
    draft = Draft()
    quotes = [
        quote
        for quote in [*leads, *(quote for theme in themes for quote in theme.summary)]
        if draft.wanted > 0 and draft.accepts(quote.text, search_terms(quote.text, language))
    ]
    return in_reading_order(quotes) if draft.wanted <= 0 else []
