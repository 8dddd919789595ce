"""Describes groups whose articles are not in the corpus at hand, by reading just those again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pipeline.arrays import BoolArray
from pipeline.clean import usable_sentences
from pipeline.clusters.excerpt import said_sentences
from pipeline.clusters.groups import Group
from pipeline.clusters.sampling import batches, spread_over
from pipeline.records.article import publication_order
from pipeline.text.corpus import Corpus, build_corpus

# Tokens and their working arrays take about 60 bytes for each character of text.
SLICE_CHARACTERS = 3_000_000


@dataclass(frozen=True)
class Slice:
    groups: Sequence[Group]
    corpus: Corpus
    said: BoolArray


def read_in_slices(groups: Sequence[Group], language: str, most_read: int) -> Iterator[Slice]:
    """A few groups at a time. Of a large group, `most_read` articles stand for the rest."""
    samples = [spread_over(group.originals, most_read) for group in groups]
    sizes = (sum(len(article.text) for article in sample) for sample in samples)
    for run in batches(sizes, SLICE_CHARACTERS):
        articles = {article.id: article for sample in samples[run] for article in sample}
        corpus = build_corpus(sorted(articles.values(), key=publication_order), language)
        yield Slice(groups[run], corpus, said_sentences(corpus, usable_sentences(corpus)))
