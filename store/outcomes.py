"""What each collector of a topic has found, and what became of it."""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime

from msgspec import Struct, msgpack
from redis import Redis

from pipeline.records.article import Article
from pipeline.records.coverage import Outcome
from pipeline.records.topic import DateFault, Topic
from pipeline.urls import article_id, outlet
from store.keys import topic_key


class Lead(Struct, frozen=True, kw_only=True, array_like=True, gc=False):
    """Something that a collector came upon: a page to fetch, or an article that it was given."""

    # The same whenever the collector comes upon it again.
    key: str
    url: str | None = None
    has_page: bool = True
    # The collector's own date, and its name for where that came from.
    published: str | None = None
    date_origin: str | None = None
    # When the publisher last corrected it. A later time than before has it read again.
    updated: str = ""
    # How many links away from a site's front page, where links are followed.
    depth: int = 0
    # The text that came with it. Where there is a page, it serves only if that fails.
    article: Article | None = None
    # The listing's headline, for a page that has none.
    title: str = ""


class Finding(Struct, frozen=True, kw_only=True, array_like=True, gc=False):
    lead: Lead
    outcome: Outcome
    reason: str = ""
    # The query and window that it was judged by.
    scope: str
    time: float
    article_id: str | None = None
    published: str | None = None
    date_origin: str | None = None
    supplied: bool = False
    # Recognises the article if its address changes.
    text_digest: str = ""
    # Runs in which it failed in a way that seldom mends, such as HTTP 404.
    lasting_failures: int = 0

    def date_fault(self, topic: Topic, now: datetime) -> DateFault | None:
        dated = Article(id="", text="", published=self.published, supplied=self.supplied)
        return topic.date_fault(dated, now)


# Too short to gain from compression.
_DECODER = msgpack.Decoder(Finding)


def _key(name: str, collector_key: str) -> str:
    return topic_key(name, "outcomes", collector_key)


def load_findings(redis: Redis, name: str, collector_key: str) -> dict[str, Finding]:
    findings = map(_DECODER.decode, _stored(redis, name, collector_key))
    return {finding.lead.key: finding for finding in findings}


def findings_of_url(redis: Redis, name: str, collector_key: str, url: str) -> Iterator[Finding]:
    """By the address that was listed or by the page's own."""
    wanted = article_id(url)
    signs = (wanted.encode(), (outlet(url) or wanted).encode())
    for stored in _stored(redis, name, collector_key):
        # Spares decoding the findings of every other site.
        if any(sign in stored for sign in signs):
            finding = _DECODER.decode(stored)
            if wanted in (finding.article_id, article_id(finding.lead.url or "")):
                yield finding


def save_findings(
    transaction: Redis, name: str, collector_key: str, findings: Sequence[Finding]
) -> None:
    if findings:
        transaction.hset(
            _key(name, collector_key),
            mapping={finding.lead.key: msgpack.encode(finding) for finding in findings},
        )


def forget_findings(redis: Redis, name: str, collector_key: str, keys: Collection[str]) -> None:
    if keys:
        redis.hdel(_key(name, collector_key), *keys)


def forget_all_findings(redis: Redis, name: str, collector_key: str) -> None:
    redis.delete(_key(name, collector_key))


def _stored(redis: Redis, name: str, collector_key: str) -> list[bytes]:
    return [each for each in redis.hvals(_key(name, collector_key)) if isinstance(each, bytes)]
