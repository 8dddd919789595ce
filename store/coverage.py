"""The receipt: what each collector found and what became of it, in total and one by one."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime

from redis import Redis

from pipeline.errors import NotFoundError
from pipeline.records.coverage import (
    Coverage,
    Fate,
    Gap,
    Outcome,
    Receipt,
    ReportedOutcome,
    SourceHealth,
)
from pipeline.records.history import timestamp
from pipeline.records.report import ListedArticle
from pipeline.records.topic import Collector, Topic
from pipeline.urls import article_id, canonical_url
from store.articles import first_id, load_some
from store.crawl_state import (
    DEFAULT_COLLECTORS,
    CollectorState,
    collector_key,
    collector_name,
    load_states,
    topic_scope,
)
from store.inbox import count_waiting
from store.outcomes import Finding, Lead, findings_of_url, load_findings
from store.reports import load_listed
from store.topics import list_topics

_UNFINISHED = Gap(since=None, until=None, reason="its latest run has not finished")
# Their articles stay in the topic when an edit takes them out.
_FORMER_COLLECTORS = "former collectors"
_WHY_UNLISTED = {
    "out_of_window": "it was kept, but the window has moved on",
    "undated": "it was kept, but the topic now needs a date",
    "off_topic": "it was kept, but the query has changed",
    "pending": "it was kept, and waits for the next report",
    "failed": "it was kept, and then quarantined or removed",
}


def load_coverage(
    redis: Redis, topic: Topic, listed: Sequence[ListedArticle], now: datetime
) -> Coverage:
    """`listed` are the report's articles. When one is found twice, the second counts as folded."""
    collectors = _collectors(redis, topic)
    findings = {key: load_findings(redis, topic.name, key).values() for key in collectors}
    kept_ids = {finding.article_id for each in findings.values() for finding in each}
    unclaimed = defaultdict(list)
    for article in listed:
        unclaimed[article.id if article.id in kept_ids else first_id(article.id)].append(article)

    receipts = []
    for key, (collector, state) in collectors.items():
        counts: Counter[str] = Counter()
        unlisted = []
        for finding in findings[key]:
            if finding.outcome != "kept":
                counts[finding.outcome] += 1
            elif (articles := unclaimed.get(finding.article_id or "")) is None:
                unlisted.append(finding)
            else:
                counts["analysed" if articles and not articles.pop().copy_of else "folded"] += 1
        counts.update(_why_unlisted(redis, topic, unlisted, now))
        receipts.append(_receipt(collector, state, counts))
    if left := [article for articles in unclaimed.values() for article in articles]:
        copies = sum(article.copy_of is not None for article in left)
        receipts.append(
            Receipt(
                name=_FORMER_COLLECTORS, found=len(left), folded=copies, analysed=len(left) - copies
            )
        )
    complete = all(
        each.covered and not (each.error or each.gaps or each.pending) for each in receipts
    )
    return Coverage(complete=complete, collectors=receipts)


def explain_url(redis: Redis, url: str) -> list[Fate]:
    """In every topic whose collectors came upon it."""
    fates: list[Fate] = []
    for topic in list_topics(redis):
        found = [
            (collector_name(collector), finding)
            for key, (collector, _) in _collectors(redis, topic).items()
            for finding in findings_of_url(redis, topic.name, key, url)
        ]
        fates += (_fate(redis, topic, *each) for each in found or _stored_as(redis, topic, url))
    return fates


def source_health(redis: Redis) -> list[SourceHealth]:
    """Of each collector that has run."""
    return [
        SourceHealth(
            topic=topic.name,
            collector=collector_name(collector),
            last_success=state.last_success,
            failures=state.failures,
            error=state.error,
        )
        for topic in list_topics(redis)
        for collector, state in _collectors(redis, topic).values()
        if state
    ]


def _collectors(redis: Redis, topic: Topic) -> dict[str, tuple[Collector, CollectorState | None]]:
    states = load_states(redis, topic.name)
    # The settings can switch the default feeds off.
    defaults = [each for each in DEFAULT_COLLECTORS if collector_key(each) in states or not states]
    keyed = {collector_key(each): each for each in topic.collectors or defaults}
    return {key: (collector, states.get(key)) for key, collector in keyed.items()}


def _receipt(collector: Collector, state: CollectorState | None, counts: Counter[str]) -> Receipt:
    return Receipt(
        name=collector_name(collector),
        found=counts.total(),
        **counts,
        covered=bool(state and state.covered),
        error=state.error if state else None,
        gaps=state.gaps if state and state.finished else [_UNFINISHED],
        notes=state.notes if state else [],
    )


def _why_unlisted(
    redis: Redis, topic: Topic, kept: list[Finding], now: datetime
) -> Iterable[Outcome]:
    """The outcome of each article that was kept but is not in the report."""
    faults = [finding.date_fault(topic, now) for finding in kept]
    yield from filter(None, faults)
    rest = [finding for finding, fault in zip(kept, faults, strict=True) if not fault]
    # In this order, so that an article cannot slip from the inbox to the store unseen.
    waiting = count_waiting(redis, topic.name)
    stored = load_some(redis, topic.name, (finding.article_id or "" for finding in rest))
    scope = topic_scope(topic)
    for finding in rest:
        if finding.article_id in stored:
            yield "pending" if finding.scope == scope else "off_topic"
        else:
            yield "pending" if waiting else "failed"


def _stored_as(redis: Redis, topic: Topic, url: str) -> Iterator[tuple[str, Finding]]:
    """For an article that the topic holds, but none of its present collectors has found."""
    for article in load_some(redis, topic.name, [article_id(url)]).values():
        finding = Finding(
            lead=Lead(key=article.id, url=url),
            outcome="kept",
            scope="",
            time=time.time(),
            article_id=article.id,
            published=article.published,
            date_origin=article.date_origin,
            supplied=article.supplied,
        )
        yield _FORMER_COLLECTORS, finding


def _fate(redis: Redis, topic: Topic, collector: str, finding: Finding) -> Fate:
    outcome: ReportedOutcome = finding.outcome
    reason = finding.reason
    if outcome == "kept":
        try:
            original = load_listed(redis, topic.name, finding.article_id or "").copy_of
            outcome = "folded" if original else "analysed"
            reason = f"it is a copy of article {original}" if original else "it is in the report"
        except NotFoundError:
            (outcome,) = _why_unlisted(redis, topic, [finding], datetime.now(UTC))
            reason = _WHY_UNLISTED[outcome]
    return Fate(
        topic=topic.name,
        collector=collector,
        url=finding.lead.url and canonical_url(finding.lead.url),
        outcome=outcome,
        reason=reason,
        article=finding.article_id,
        published=finding.published,
        date_origin=finding.date_origin,
        time=timestamp(datetime.fromtimestamp(finding.time, UTC)),
    )
