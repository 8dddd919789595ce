"""A story (articles on one event) or a theme (a broad group of stories)."""

from msgspec import Struct

from pipeline.records.history import History
from pipeline.records.quote import Quote


class Cluster(Struct, frozen=True, kw_only=True):
    id: str
    label: str
    # Copies too.
    articles: list[str] = []
    size: int
    cohesiveness: float
    keywords: list[str]
    keyphrases: list[str]
    summary: list[Quote]
    # The place in `summary` of the sentence that best stands for the cluster.
    lead: int = 0
    # For a story, the id of the theme that holds it.
    theme: str | None = None
    # For a cluster that the user supplied, its value in their column.
    name: str | None = None
    history: History = History()
