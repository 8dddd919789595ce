"""The few earlier articles that each article is worth comparing with.

A sign of copying, such as a sampled shingle, points only to the first article that showed it.
So the work stays linear, even among thousands of copies of one text.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

import numpy as np

from pipeline.arrays import offsets_of, owners
from pipeline.copies.index import Sketch
from pipeline.records.article import Article
from pipeline.urls import article_id

# Different people write the same short text, so it folds only under one URL or author.
SHORT_WORDS = 50
# Of about 60 sampled shingles. A copy shares far more, a common phrase fewer.
_FEWEST_SHARED = 5
# Room for the true original beside the first users of a footer or a quotation.
_MOST_CANDIDATES = 4
_NAMELESS = frozenset({"", "-", "anon", "anonymous", "guest", "n/a", "unknown"})


def find_candidates(
    articles: Sequence[Article], sketches: Sequence[Sketch]
) -> dict[int, list[int]]:
    """For an article's place, the places of earlier ones, likeliest first."""
    candidates = defaultdict(list)
    for later, earlier in (*_with_same_mark(articles, sketches), *_with_shared_passages(sketches)):
        if earlier not in candidates[later]:
            candidates[later].append(earlier)
    return candidates


def named_author(article: Article) -> str | None:
    name = (article.author or "").strip().casefold()
    return None if name in _NAMELESS else name


def _with_same_mark(
    articles: Sequence[Article], sketches: Sequence[Sketch]
) -> Iterator[tuple[int, int]]:
    first_with: dict[Hashable, int] = {}
    for place, (article, sketch) in enumerate(zip(articles, sketches, strict=True)):
        for mark in _marks(article, sketch):
            earlier = first_with.setdefault(mark, place)
            if earlier != place and _may_be_one_writer(
                article, articles[earlier], sketch, sketches[earlier]
            ):
                yield place, earlier


def _marks(article: Article, sketch: Sketch) -> Iterator[Hashable]:
    if sketch.words >= SHORT_WORDS:
        yield sketch.wording
    if sketch.words:
        for origin in (named_author(article), article.url and article_id(article.url)):
            if origin:
                yield origin, sketch.wording
                yield origin, sketch.first_words


def _may_be_one_writer(first: Article, second: Article, *sketches: Sketch) -> bool:
    """Reviews on one page share its URL, but their authors tell them apart."""
    if all(sketch.words >= SHORT_WORDS for sketch in sketches):
        return True
    return len({named_author(first), named_author(second)} - {None}) < 2


def _with_shared_passages(sketches: Sequence[Sketch]) -> Iterator[tuple[int, int]]:
    samples = [sketch.sample if sketch.words >= SHORT_WORDS else b"" for sketch in sketches]
    hashes = np.frombuffer(b"".join(samples), dtype=np.uint32)
    holders = owners(offsets_of([len(sample) // hashes.itemsize for sample in samples]))
    _, first_places, groups = np.unique(hashes, return_index=True, return_inverse=True)
    first_holders = holders[first_places[groups]]
    codes = (holders.astype(np.int64) * len(samples) + first_holders)[holders != first_holders]
    pairs, shared = np.unique(codes, return_counts=True)
    later, earlier = np.divmod(pairs, len(samples))
    order = np.lexsort((-shared, later))
    ranks = np.arange(len(order)) - later.searchsorted(later)
    kept = order[(ranks < _MOST_CANDIDATES) & (shared[order] >= _FEWEST_SHARED)]
    return zip(later[kept].tolist(), earlier[kept].tolist(), strict=True)
