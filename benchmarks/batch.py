"""Describing clusters that the user already has, through the command line, at the paper's size."""

import json
import random
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.corpora import Row, read_rows
from benchmarks.measure import NEWSVIEWS, command_cost, print_table
from pipeline.text.sentences import sentence_spans

CLUSTERS = (1000, 10_000, 100_000)
CLUSTER_SIZE = 9
# Enough real abstracts behind each cluster that its made-up ones are not copies of each other.
_SOURCES = 12


def generate_abstracts(clusters: int) -> Iterator[Row]:
    """Abstracts of the real length, made of sentences from a few real ones of one class."""
    classes: dict[str | None, list[list[str]]] = {}
    for row in read_rows("topics/abstracts"):
        sentences = [row["text"][start:end] for start, end in sentence_spans(row["text"], "en")]
        classes.setdefault(row.get("label"), []).append(sentences)
    chance = random.Random(0)
    pools = list(classes.values())
    for cluster in range(clusters):
        sources = chance.sample(chance.choices(pools, list(map(len, pools)))[0], _SOURCES)
        pool = [sentence for source in sources for sentence in source]
        for number, source in enumerate(sources[:CLUSTER_SIZE]):
            text = " ".join(chance.sample(pool, len(source)))
            yield {"id": f"{cluster}-{number}", "cluster": str(cluster), "text": text}


def main(sizes: Sequence[int]) -> None:
    rows = []
    for clusters in sizes:
        with TemporaryDirectory() as folder:
            path = Path(folder, "abstracts.jsonl")
            with path.open("w", encoding="utf-8") as file:
                file.writelines(json.dumps(row) + "\n" for row in generate_abstracts(clusters))
            cost = command_cost(
                [*NEWSVIEWS, "analyze", str(path), "--clusters-from", "cluster", "--json"]
            )
        each = 1000 * cost.cpu_seconds / clusters
        rows.append((clusters, round(cost.cpu_seconds), f"{each:.1f}", round(cost.peak_megabytes)))
    header = ["Clusters", "CPU seconds", "CPU ms a cluster", "Peak MB"]
    print_table(f"Batch: clusters of {CLUSTER_SIZE} abstracts, in under 4,096 MB", header, rows)


if __name__ == "__main__":
    main(list(map(int, sys.argv[1:])) or CLUSTERS)
