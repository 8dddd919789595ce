"""What a whole report costs, beside BERTopic on the same sentences, and as the topic grows."""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.corpora import Row, as_articles, read_rows, read_tasks, write_rows
from benchmarks.measure import NEWSVIEWS, PEER_MODEL, command_cost, cpu_seconds, print_table

SIZES = (100, 1000, 10_000)


def peer_sentences(rows: list[Row]) -> list[str]:
    from pipeline.text.sentences import sentence_spans

    texts = (row["text"] for row in rows)
    return [text[start:end] for text in texts for start, end in sentence_spans(text, "en")]


def run_peer(repeats: int) -> float:
    """The CPU time of the last of the runs. Loading the model and compiling are in the first."""
    from bertopic import BERTopic
    from sentence_transformers import SentenceTransformer

    model, sentences = SentenceTransformer(PEER_MODEL), peer_sentences(ebola())
    costs = [
        cpu_seconds(lambda: BERTopic(embedding_model=model).fit_transform(sentences))
        for _ in range(repeats)
    ]
    return costs[-1]


def warm_report(rows: list[Row], query: str = "", repeats: int = 3) -> float:
    """Other articles warm the process, so that no cache has seen these before the first run."""
    from threadpoolctl import threadpool_limits

    from pipeline.analysis import analyze

    articles = as_articles(rows)
    with threadpool_limits(1):
        analyze(as_articles(read_rows("stories/big-events")[:20]))
        return cpu_seconds(lambda: analyze(articles, query=query), repeats)


def ebola() -> list[Row]:
    return read_tasks("topics/search-terms")["ebola"]


def beside_bertopic(folder: Path, with_peer: bool) -> None:
    path = write_rows(folder / "ebola.jsonl", ebola())
    cold = min(command_cost([*NEWSVIEWS, "analyze", path, "--json"]) for _ in range(3))
    rows = {"newsviews": [warm_report(ebola(), "ebola", repeats=1), *cold]}
    if with_peer:
        peer_cold = command_cost([sys.executable, "-m", "benchmarks.report", "--peer-alone"])
        rows["BERTopic"] = [run_peer(repeats=2), *peer_cold]
        rows["times cheaper"] = [theirs / ours for ours, theirs in zip(*rows.values(), strict=True)]
    print_table(
        "The whole report for ebola",
        ["", "warm CPU s", "cold CPU s", "cold wall s", "peak MB"],
        ([name, *costs] for name, costs in rows.items()),
    )


def as_it_grows(folder: Path) -> None:
    news, rows = read_rows("scale/news-10k"), []
    for size in SIZES:
        path = write_rows(folder / "news.jsonl", news[:size])
        cost = command_cost([*NEWSVIEWS, "analyze", path, "--json"])
        warm = warm_report(news[:size], repeats=1)
        rows.append([size, 1000 * warm / size, *cost, cost.cpu_seconds / cost.wall_seconds])
    header = ["articles", "warm CPU ms each", "cold CPU s", "wall s", "peak MB", "cores used"]
    print_table("The whole report for scale/news-10k", header, rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-peer", action="store_true", help="leave BERTopic out")
    parser.add_argument("--peer-alone", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.peer_alone:
        run_peer(repeats=1)
        return
    with TemporaryDirectory() as folder:
        as_it_grows(Path(folder))
        beside_bertopic(Path(folder), not options.no_peer)


if __name__ == "__main__":
    main()
