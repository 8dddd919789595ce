"""The few earlier articles that each article is worth comparing with.

A sampled shingle points only to the first and the latest article that had it, so the work stays
linear, even among thousands of copies of one text.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence

import numpy as np

from pipeline.arrays import offsets_of, owners
from pipeline.copies.index import SHORT_WORDS, Sketch
from pipeline.records.article import Article
from pipeline.urls import article_id

# Of about 60 sampled shingles. A copy shares far more, a common phrase fewer.
_FEWEST_SHARED = 5
# Room for the true original beside the first users of a footer or a quotation.
_MOST_CANDIDATES = 4
_NAMELESS = frozenset({"", "-", "anon", "anonymous", "guest", "n/a", "unknown"})
# A URL with more different texts than this is a page of reviews, which tells no two apart.
_TEXTS_OF_ONE_ARTICLE = 3

# The places of a later and an earlier article.
Pairs = Iterator[tuple[int, int]]


def find_candidates(
    articles: Sequence[Article], sketches: Sequence[Sketch]
) -> dict[int, list[int]]:
    """For an article's place, the places of earlier ones, likeliest first."""
    candidates = defaultdict[int, list[int]](list)
    for pairs in (_same_wording(sketches), _same_origin(articles, sketches), _overlap(sketches)):
        for later, earlier in pairs:
            if earlier not in candidates[later]:
                candidates[later].append(earlier)
    return candidates


def _same_wording(sketches: Sequence[Sketch]) -> Pairs:
    first_with: dict[bytes, int] = {}
    for place, sketch in enumerate(sketches):
        if sketch.words >= SHORT_WORDS and first_with.setdefault(sketch.wording, place) != place:
            yield place, first_with[sketch.wording]


def _same_origin(articles: Sequence[Article], sketches: Sequence[Sketch]) -> Pairs:
    """Texts that start alike, by one author or at one URL. Only so does a short text fold."""
    authors = list(map(_named_author, articles))
    first_with: dict[Hashable, int] = {}
    for place, address in enumerate(_own_addresses(articles, sketches)):
        sketch, author = sketches[place], authors[place]
        for origin in filter(None, (author, address) if sketch.words else ()):
            for start in (sketch.wording, sketch.first_words):
                earlier = first_with.setdefault((origin, start), place)
                if earlier != place and len({author, authors[earlier]} - {None}) < 2:
                    yield place, earlier


def _named_author(article: Article) -> str | None:
    name = (article.author or "").strip().casefold()
    return None if name in _NAMELESS else name


def _own_addresses(articles: Sequence[Article], sketches: Sequence[Sketch]) -> list[str | None]:
    """Each article's address, blind to tracking and AMP forms, if it has one to itself.

    Reading a URL is slow, so a text that starts like no other is given none.
    """
    pages = [(article.url or "").partition("#")[0] for article in articles]
    starts = [sketch.first_words for sketch in sketches]
    texts_at = Counter(page for page, _ in set(zip(pages, starts, strict=True)))
    starting_so = Counter(starts)
    return [
        article_id(article.url)
        if article.url and starting_so[start] > 1 and texts_at[page] <= _TEXTS_OF_ONE_ARTICLE
        else None
        for article, page, start in zip(articles, pages, starts, strict=True)
    ]


def _overlap(sketches: Sequence[Sketch]) -> Pairs:
    hashes = np.frombuffer(b"".join(sketch.sample for sketch in sketches), dtype=np.uint32)
    holders = owners(offsets_of([len(sketch.sample) // hashes.itemsize for sketch in sketches]))
    by_hash = hashes.argsort(kind="stable")
    hashes, holders = hashes[by_hash], holders[by_hash].astype(np.int64)
    places, firsts = np.arange(len(hashes)), hashes.searchsorted(hashes)
    repeats, thirds = places[places > firsts], places[places > firsts + 1]
    codes = np.concatenate(
        (
            holders[repeats] * len(sketches) + holders[firsts[repeats]],
            holders[thirds] * len(sketches) + holders[thirds - 1],
        )
    )
    pairs, shared = np.unique(codes, return_counts=True)
    later, earlier = np.divmod(pairs, len(sketches))
    # Pairs are already grouped by `later`, so this only reorders each group.
    order = np.lexsort((-shared, later))
    ranks = np.arange(len(order)) - later.searchsorted(later)
    kept = order[(ranks < _MOST_CANDIDATES) & (shared[order] >= _FEWEST_SHARED)]
    return zip(later[kept].tolist(), earlier[kept].tolist(), strict=True)
