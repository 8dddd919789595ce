"""How well views match people's groupings of sentences, beside BERTopic."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import cache, partial
from statistics import fmean
from typing import Any

import numpy as np

from benchmarks.corpora import Row, as_articles, read_tasks
from benchmarks.measure import PEER_MODEL, adjusted_rand_index, print_table
from pipeline.analysis import analyze
from pipeline.models.transformer import embed_sentences
from pipeline.records.method import Method
from pipeline.records.quote import Span
from pipeline.text.corpus import build_corpus

SETS = ("arguments", "news-facts", "products", "restaurants")
# BERTopic's `min_topic_size`, its default first.
PEER_SIZES = (10, 5, 3)

Groups = Sequence[Sequence[Span]]


def score(rows: list[Row], groups: Groups) -> float:
    """Each gold span takes the group that overlaps it most. One in no group stands alone."""
    by_article = defaultdict(list)
    for number, spans in enumerate(groups):
        for span in spans:
            by_article[span.article].append((span, number))
    gold: list[Hashable] = []
    found: list[Hashable] = []
    for row in rows:
        for answer in row["gold"]:
            overlaps = Counter[int]()
            for span, number in by_article[row["id"]]:
                if (shared := min(span.end, answer["end"]) - max(span.start, answer["start"])) > 0:
                    overlaps[number] += shared
            gold.append(answer["label"])
            found.append(overlaps.most_common(1)[0][0] if overlaps else -len(gold))
    return adjusted_rand_index(gold, found)


def our_views(rows: list[Row], method: Method = Method()) -> Groups:
    return [view.sentences for view in analyze(as_articles(rows), method).report.views]


def peer_topics(rows: list[Row], size: int) -> Groups:
    from bertopic import BERTopic
    from umap import UMAP

    corpus = build_corpus(as_articles(rows), "en")
    sentences = np.arange(len(corpus.sentences))
    texts = tuple(map(corpus.text, sentences))
    # BERTopic's own UMAP settings, with a seed so that runs agree.
    umap = UMAP(n_neighbors=15, n_components=5, min_dist=0.0, metric="cosine", random_state=0)
    peer = BERTopic(min_topic_size=size, umap_model=umap)
    topics = np.array(peer.fit_transform(list(texts), _peer_vectors(texts))[0])
    return [corpus.spans(sentences[topics == topic]) for topic in range(topics.max() + 1)]


@cache
def _peer_vectors(texts: tuple[str, ...]) -> Any:
    return embed_sentences(texts, PEER_MODEL)


def set_scores(find: Callable[[list[Row]], Groups], tasks_a_set: int | None = None) -> list[float]:
    sets = (list(read_tasks(f"views/{name}").values())[:tasks_a_set] for name in SETS)
    return [fmean(score(rows, find(rows)) for rows in tasks) for tasks in sets]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-peer", action="store_true", help="leave BERTopic out")
    parser.add_argument("--tasks", type=int, help="only the first few tasks of each set")
    parser.add_argument("--sentence-model", help="also score this sentence-transformer")
    options = parser.parse_args()
    results = {"newsviews": set_scores(our_views, options.tasks)}
    if options.sentence_model:
        find = partial(our_views, method=Method(sentence_model=options.sentence_model))
        results[f"newsviews, {options.sentence_model}"] = set_scores(find, options.tasks)
    if not options.no_peer:
        by_size = [
            set_scores(partial(peer_topics, size=size), options.tasks) for size in PEER_SIZES
        ]
        results["BERTopic, default"] = by_size[0]
        results["BERTopic, best size for each set"] = list(map(max, *by_size))
    print_table(
        "Views: adjusted Rand index",
        ["", *SETS, "mean"],
        ([name, *scores, fmean(scores)] for name, scores in results.items()),
    )


if __name__ == "__main__":
    main()
