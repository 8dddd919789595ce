"""How many of the top ten views keep their ids when a topic's last tenth of articles arrives.

`--labels` prints each pair, since only reading them shows that an id still means its issue.
"""

import sys
from collections.abc import Sequence
from datetime import UTC, datetime
from statistics import fmean
from typing import NamedTuple

from benchmarks.corpora import as_articles, read_tasks
from benchmarks.measure import print_table
from pipeline.analysis import analyze
from pipeline.lineage.follow import follow
from pipeline.records.article import Article, publication_order
from pipeline.records.view import View

TOP = 10


class Fate(NamedTuple):
    before: View
    after: View | None

    @property
    def sentences_kept(self) -> float:
        later = {(one.article, one.start) for one in self.after.sentences} if self.after else set()
        return fmean((one.article, one.start) in later for one in self.before.sentences)


def top_view_fates(articles: Sequence[Article], query: str, *, rebuild: bool) -> list[Fate]:
    ordered = sorted(articles, key=publication_order)
    texts = {article.id: article.text for article in ordered}
    now = datetime.now(UTC)
    earlier = analyze(ordered[: len(ordered) * 9 // 10], query=query)
    first = follow(earlier.report, texts, None, now)
    later = analyze(ordered, query=query, previous=None if rebuild else earlier.model).report
    views = {view.id: view for view in follow(later, texts, first.lineage, now).report.views}
    return [Fate(view, views.get(view.id)) for view in first.report.views[:TOP]]


def main() -> None:
    rows, pairs = [], []
    for term, articles in read_tasks("topics/search-terms").items():
        for way in ("refresh", "rebuild"):
            fates = top_view_fates(as_articles(articles), term, rebuild=way == "rebuild")
            kept = [fate for fate in fates if fate.after]
            on_top = sum(fate.after.rank <= TOP for fate in kept if fate.after)
            share = sum(fate.sentences_kept for fate in kept) / max(len(kept), 1)
            rows.append((term, way, len(kept), on_top, share))
            pairs += [
                (term, way, fate.before.label, fate.after and fate.after.label, fate.sentences_kept)
                for fate in fates
            ]
    header = ("Topic", "By", "Ids kept", "Still in the top ten", "Their sentences kept")
    print_table("The top ten views after the last tenth of the articles", header, rows)
    if "--labels" in sys.argv:
        print_table("Labels", ("Topic", "By", "Before", "After", "Sentences kept"), pairs)


if __name__ == "__main__":
    main()
