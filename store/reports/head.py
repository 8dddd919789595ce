"""The report as dashboards read it, the overview that pages start from, and the whole report."""

from collections.abc import Sequence

from msgspec import Struct, json
from msgspec.structs import replace
from redis import Redis

from pipeline.lineage.volume import Bin
from pipeline.records.cluster import Cluster
from pipeline.records.report import ListedArticle, Report
from pipeline.records.view import View
from store.keys import public_topic_key
from store.reports.documents import load_documents, without
from store.reports.index import list_page, load_fields, no_report, of_one_revision

TOP_VIEWS = 50
TOP_CLUSTERS = 100


class Overview(Struct, frozen=True, kw_only=True):
    # With no articles, views, stories or themes.
    report: Report
    # The first view's label.
    leading: str | None = None
    hidden: int = 0
    bins: list[Bin]
    # The topic's articles in each bin, and from each of its leading outlets.
    volume: dict[str, int]
    outlets: dict[str, int]


def encode_head(
    report: Report, views: Sequence[View], stories: Sequence[Cluster], themes: Sequence[Cluster]
) -> bytes:
    """From an overview's report and the top cards."""
    lists = {
        "views": [without(view, "sentences") for view in views],
        "stories": [without(story, "articles") for story in stories],
        "themes": [without(theme, "articles") for theme in themes],
    }
    return json.encode(without(report, "articles") | lists)


def load_report_json(redis: Redis, name: str) -> bytes:
    stored = redis.get(public_topic_key(name, "report"))
    if not isinstance(stored, bytes):
        raise no_report(redis, name)
    return stored


def load_head(redis: Redis, name: str) -> Report:
    return json.decode(load_report_json(redis, name), type=Report)


def load_overview(redis: Redis, name: str) -> Overview:
    return load_fields(redis, name, ["overview"], Overview)[0]


@of_one_revision
def load_report(redis: Redis, name: str) -> Report:
    """Everything but the views that readers have hidden."""

    def ids(title: str) -> list[str]:
        return list_page(redis, name, title, list[str], 0, None).items

    return replace(
        load_overview(redis, name).report,
        articles=list_page(redis, name, "articles", list[ListedArticle], 0, None).items,
        views=load_documents(redis, name, ids("views"), View),
        stories=load_documents(redis, name, ids("stories"), Cluster),
        themes=load_documents(redis, name, ids("themes"), Cluster),
    )
