"""Everything known about a topic at one moment."""

from msgspec import Struct

from pipeline.records.cluster import Cluster
from pipeline.records.coverage import Coverage
from pipeline.records.method import MethodName
from pipeline.records.quote import Quote, Tone
from pipeline.records.sweep import SweepRow
from pipeline.records.view import View

SCHEMA = 1


class ListedArticle(Struct, frozen=True, kw_only=True, gc=False):
    id: str
    title: str
    url: str | None
    source: str | None
    published: str | None
    tone: Tone
    copy_of: str | None


class Totals(Struct, frozen=True, kw_only=True):
    """Counts that hold for the whole report, even where its lists are cut short."""

    articles: int = 0
    copies: int = 0
    outlets: int = 0
    views: int = 0
    stories: int = 0
    themes: int = 0
    # Set where there was too much text, and views were mined from only this many articles.
    sampled: int | None = None


class Report(Struct, frozen=True, kw_only=True):
    schema: int = SCHEMA
    method: MethodName = "default"
    topic: str | None = None
    group: str | None = None
    query: str = ""
    revision: int = 1
    # The window's days, where there is one.
    since: str | None = None
    until: str | None = None
    published_at: str | None = None
    language: str = "en"
    # Whether most articles are reviews, which are shown as shares, praise and complaint.
    reviews: bool = False
    totals: Totals = Totals()
    articles: list[ListedArticle] = []
    views: list[View] = []
    outliers: list[Quote] = []
    stories: list[Cluster] = []
    themes: list[Cluster] = []
    summary: list[Quote] = []
    sweep: list[SweepRow] = []
    coverage: Coverage = Coverage()
