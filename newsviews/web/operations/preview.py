"""What a query would match, tried on articles already collected. Nothing is fetched for it."""

from msgspec import Struct
from redis import Redis

from newsviews.wording import headline
from pipeline.query import format_query, matches, parse_query
from store.articles import sample_articles
from store.page_cache import sample_cached_articles
from store.topics import list_topics, load_topic

# The preview runs as the user types, so it tries only this many articles from each place.
_SAMPLE = 100
_SAMPLED_TOPICS = 3
_EXAMPLES = 5


class Example(Struct, frozen=True):
    headline: str
    source: str | None
    published: str | None


class Preview(Struct, frozen=True, kw_only=True):
    # With every operator and bracket written out.
    reads_as: str
    tried: int
    matched: int
    examples: list[Example]


def preview_query(redis: Redis, text: str, topic: str | None) -> Preview:
    """For a new topic, `topic` is None, and articles that other topics fetched are tried."""
    query = parse_query(text)
    topics = [load_topic(redis, topic)] if topic else list_topics(redis)[:_SAMPLED_TOPICS]
    sample = [] if topic else sample_cached_articles(redis, _SAMPLE)
    sample += [one for each in topics for one in sample_articles(redis, each.name, _SAMPLE)]
    tried = {article.id: article for article in sample}.values()
    matched = [article for article in tried if matches(query, article)]
    return Preview(
        reads_as=format_query(query),
        tried=len(tried),
        matched=len(matched),
        examples=[Example(headline(one), one.source, one.published) for one in matched[:_EXAMPLES]],
    )
