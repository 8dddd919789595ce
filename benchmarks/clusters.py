"""Stories, themes and summaries beside their peers.

BERTopic, scikit-learn and sumy come with the `peers` extra. `--no-peer` leaves them out.
"""

import argparse
import re
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import pairwise
from statistics import mean

from benchmarks import cluster_peers as peers
from benchmarks.corpora import Row, as_articles, read_tasks
from benchmarks.measure import adjusted_rand_index, print_table
from pipeline.analysis import analyze
from pipeline.records.article import Article
from pipeline.records.method import Method

# Gives each article its cluster. One in no cluster gets a value of its own.
Grouper = Callable[[list[Article]], Sequence[Hashable]]
Summariser = Callable[[list[Article]], str]

SCORED_WORDS = 100


def our_clusters(articles: list[Article], level: str) -> list[str]:
    clusters = getattr(analyze(articles).report, level)
    cluster_of = {article: cluster.id for cluster in clusters for article in cluster.articles}
    return [cluster_of.get(article.id, article.id) for article in articles]


def our_summary(articles: list[Article], method: Method) -> str:
    return " ".join(quote.text for quote in analyze(articles, method).report.summary)


def grouping_score(corpus: str, group: Grouper) -> float:
    return mean(
        adjusted_rand_index([row["label"] for row in rows], group(as_articles(rows)))
        for rows in read_tasks(corpus).values()
    )


def summary_score(summarise: Summariser) -> float:
    """The share of the editors' bigrams in the summary's first words."""

    def bigrams(text: str, limit: int | None = None) -> set[tuple[str, str]]:
        return set(pairwise(re.findall(r"\w+", text.lower())[:limit]))

    def recall(rows: list[Row]) -> float:
        wanted = bigrams(rows[0]["reference"])
        return len(wanted & bigrams(summarise(as_articles(rows)), SCORED_WORDS)) / len(wanted)

    return mean(map(recall, read_tasks("summaries/roundups").values()))


def print_groupings(with_peers: bool) -> None:
    stories, themes = "stories/roundups", "stories/big-events"
    rows = [
        ("Target", 0.87, 0.88),
        (
            "newsviews: stories, and themes",
            grouping_score(stories, partial(our_clusters, level="stories")),
            grouping_score(themes, partial(our_clusters, level="themes")),
        ),
    ]
    groupers: dict[str, Grouper] = {
        "TF-IDF and average link, cut at 0.80": partial(peers.tfidf_link, cut=0.80),
        "The same, cut at 0.92": partial(peers.tfidf_link, cut=0.92),
        "BERTopic, default": partial(peers.bertopic, size=10),
        "BERTopic, size 2": partial(peers.bertopic, size=2),
    }
    for name, group in groupers.items() if with_peers else ():
        rows.append((name, grouping_score(stories, group), grouping_score(themes, group)))
    print_table("Stories and themes: adjusted Rand index", ["", stories, themes], rows)


def print_summaries(with_peers: bool) -> None:
    summarisers: dict[str, Summariser] = {
        "newsviews": partial(our_summary, method=Method()),
        "newsviews, the paper's method": partial(our_summary, method=Method(name="paper")),
        "The first two sentences of every article": peers.openings,
    }
    if with_peers:
        summarisers |= {"sumy's LexRank": peers.lexrank, "sumy's SumBasic": peers.sumbasic}
    rows = [(name, summary_score(summarise)) for name, summarise in summarisers.items()]
    print_table("Summaries: bigram recall", ["", "summaries/roundups"], [("Target", 0.17), *rows])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-peer", action="store_true", help="leave out the slow peers")
    options = parser.parse_args()
    print_groupings(not options.no_peer)
    print_summaries(not options.no_peer)


if __name__ == "__main__":
    main()
