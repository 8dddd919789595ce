"""Finding stories and themes by the words of their descriptions.

Each term lists the clusters that use it. A common term's list is a bitmap, so that a search for
common words among 100,000 clusters is a few operations on integers.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from redis import Redis

from pipeline.clusters.search import search_terms, terms_of_texts
from pipeline.errors import InputError
from pipeline.records.cluster import Cluster
from pipeline.records.report import Report
from pipeline.urls import content_id
from store.codec import pack, text
from store.reports.clusters import load_cluster_cards
from store.reports.index import (
    CHUNK,
    PAGE_SIZE,
    Fields,
    Page,
    chunks_of,
    find_field,
    find_in_map,
    index_key,
    list_fields,
    load_fields,
    map_fields,
    of_one_revision,
)

Postings = list[int] | bytes

MAX_SEARCH_LENGTH = 500
_LONGEST_LIST = 200
# Descriptions stemmed together. More would save little time, and all their words are held at once.
_BATCH = 5000


def search_fields(redis: Redis, name: str, report: Report) -> Fields:
    """Few descriptions change between reports, so the last report's terms are used again."""
    clusters, language = report.stories + report.themes, report.language
    headings = [" ".join((one.label, *one.keywords, *one.keyphrases)) for one in clusters]
    summaries = [" ".join(quote.text for quote in one.summary) for one in clusters]
    texts = {content_id(language, one): one for one in headings + summaries}
    known = find_field(redis, name, "stemmed", dict[str, str]) or {}
    unknown = [key for key in texts if key not in known]
    for start in range(0, len(unknown), _BATCH):
        batch = unknown[start : start + _BATCH]
        found = terms_of_texts([texts[key] for key in batch], language)
        known.update(zip(batch, map(" ".join, found), strict=True))
    stemmed = {one: known[key] for key, one in texts.items()}
    leading = _users(stemmed[heading] for heading in headings)
    anywhere = _users(
        f"{stemmed[a]} {stemmed[b]}" for a, b in zip(headings, summaries, strict=True)
    )
    postings = {
        term: (_postings(places), _postings(leading.get(term, [])))
        for term, places in anywhere.items()
    }
    return {
        **map_fields("terms", postings),
        **list_fields("searched", [cluster.id for cluster in clusters]),
        "stemmed": pack({key: known[key] for key in texts}),
        "language": language.encode(),
    }


@of_one_revision
def search_clusters(
    redis: Redis, name: str, words: str, offset: int = 0, limit: int = PAGE_SIZE
) -> Page[Cluster]:
    """Cards of the clusters that have every word, those with most of them as key words first."""
    if len(words) > MAX_SEARCH_LENGTH:
        raise InputError(f"a search has at most {MAX_SEARCH_LENGTH} characters")
    terms = search_terms(words, text(redis.hget(index_key(name), "language") or "en"))
    stored = (find_in_map(redis, name, "terms", term, tuple[Postings, Postings]) for term in terms)
    postings = list(filter(None, stored))
    if not terms or len(postings) < len(terms):
        return Page([], 0, offset)
    # Entry n holds the clusters in which exactly n of the terms so far are key words.
    tiers = [-1]
    for anywhere, leading in (map(_bits, pair) for pair in postings):
        tiers = [
            (same & anywhere & ~leading) | (fewer & leading)
            for same, fewer in zip([*tiers, 0], [0, *tiers], strict=True)
        ]
    total = sum(tier.bit_count() for tier in tiers)
    found = (place for tier in reversed(tiers) for place in _places(tier))
    places = list(islice(found, offset, offset + limit)) if chunks_of(offset, limit, total) else []
    numbers = sorted({place // CHUNK for place in places})
    chunks = load_fields(redis, name, [f"searched:{number}" for number in numbers], list[str])
    ids = [chunks[numbers.index(place // CHUNK)][place % CHUNK] for place in places]
    return Page(load_cluster_cards(redis, name, ids), total, offset)


def _users(descriptions: Iterable[str]) -> dict[str, list[int]]:
    places = defaultdict[str, list[int]](list)
    for place, terms in enumerate(descriptions):
        for term in set(terms.split()):
            places[term].append(place)
    return places


def _postings(places: list[int]) -> Postings:
    return places if len(places) <= _LONGEST_LIST else _bitmap(places)


def _bitmap(places: Sequence[int]) -> bytes:
    bitmap = bytearray(places[-1] // 8 + 1 if places else 0)
    for place in places:
        bitmap[place >> 3] |= 1 << (place & 7)
    return bytes(bitmap)


def _bits(postings: Postings) -> int:
    return int.from_bytes(postings if isinstance(postings, bytes) else _bitmap(postings), "little")


def _places(bits: int) -> Iterator[int]:
    bitmap = bits.to_bytes(bits.bit_length() // 8 + 1, "little")
    for byte in re.finditer(rb"[^\0]", bitmap):
        yield from (8 * byte.start() + bit for bit in range(8) if byte[0][0] >> bit & 1)
