"""From a finished analysis to the public keys, in one transaction."""

from collections.abc import Sequence
from datetime import datetime
from hashlib import sha256

from msgspec import msgpack
from msgspec.structs import replace
from redis import Redis
from redis.client import Pipeline

from pipeline.alerts import (
    FAILURES_FOR_ALERT,
    failure_event,
    public_coverage,
    report_event,
    view_events,
)
from pipeline.feedback import arrange, shown_views
from pipeline.lineage.follow import follow, lineup_of
from pipeline.records.article import Article
from pipeline.records.history import timestamp
from pipeline.records.lineage import Lineage
from pipeline.records.report import Report
from pipeline.records.topic import Topic
from store.crawl_state import DEFAULT_COLLECTORS, collector_key, collector_name, load_states
from store.events import failing_key, load_failing, write_changes, write_events, write_failing
from store.feedback import load_ledger
from store.reports.publication import (
    change_report,
    is_outdated,
    load_lineage,
    load_publication,
    write_lineage,
    write_publication,
)
from store.reports.writing import Arrangement, write_report
from store.topic_status import open_status
from store.topics import find_topic


def publish(
    redis: Redis,
    topic: Topic,
    report: Report,
    articles: Sequence[Article],
    now: datetime,
    ticket: int,
) -> int | None:
    """The revision that is public afterwards, or None if the ticket is outdated.

    A report that says what the last one said changes no public key and sends nothing.
    """
    name = topic.name
    report = _addressed(report, topic, articles, now)
    texts = {article.id: article.text for article in articles}
    rolling = not (topic.window.since or topic.window.until)

    def attempt(transaction: Pipeline) -> int | None:
        last = load_publication(redis, name)
        if is_outdated(redis, name, last, ticket):
            return None
        previous = load_lineage(redis, name)
        numbered = replace(report, revision=last.revision + 1, published_at=timestamp(now))
        followed, listing, lineage, changes = follow(
            numbered, texts, previous, now, rolling=rolling
        )
        findings, receipt = _digests(followed)
        publication = replace(last, published_ticket=ticket)
        if (findings, receipt) != (last.findings_digest, last.receipt_digest):
            lineup = lineup_of(lineage.views)
            placements = arrange(lineup, [one.action for one in load_ledger(redis, name).entries])
            shown = shown_views({view.id: view for view in followed.views}, placements, listing)
            arrangement = Arrangement(lineup, placements)
            write_report(
                redis, transaction, name, followed, listing, arrangement, shown, _ids(previous)
            )
            write_lineage(transaction, name, lineage)
            write_changes(transaction, name, changes)
            if findings != last.findings_digest:
                events = view_events(name, changes, placements) if previous else []
                write_events(transaction, [report_event(name, followed, placements, now), *events])
            publication = replace(
                publication,
                revision=followed.revision,
                findings_digest=findings,
                receipt_digest=receipt,
            )
        write_publication(transaction, name, publication)
        return publication.revision

    open_status(redis, name)
    return change_report(redis, name, attempt)


def alert_failing_collectors(redis: Redis, name: str, now: datetime) -> None:
    """Once for each unbroken run of failures."""
    topic = find_topic(redis, name)
    collectors = (topic.collectors or DEFAULT_COLLECTORS) if topic else ()

    def attempt(transaction: Pipeline) -> None:
        states, announced = load_states(redis, name), load_failing(redis, name)
        failing = {
            key: failure_event(name, key, collector_name(one), state.failures, state.error, now)
            for one in collectors
            if (state := states.get(key := collector_key(one)))
            and state.failures >= FAILURES_FOR_ALERT
        }
        transaction.multi()
        if failing.keys() != announced:
            write_events(transaction, [failing[key] for key in failing if key not in announced])
            write_failing(transaction, name, failing)

    redis.transaction(attempt, failing_key(name))


def _addressed(report: Report, topic: Topic, articles: Sequence[Article], now: datetime) -> Report:
    days = topic.days(now, supplied=any(article.supplied for article in articles))
    return replace(
        report,
        topic=topic.name,
        query=topic.query,
        since=days.since.isoformat() if days and days.since else None,
        until=days.until.isoformat() if days and days.until else None,
        coverage=public_coverage(report.coverage),
    )


def _digests(report: Report) -> tuple[str, str]:
    findings = (report.articles, report.views, report.outliers, report.stories, report.themes)
    rest = replace(report, articles=[], views=[], outliers=[], stories=[], themes=[])
    receipt = replace(rest, revision=0, published_at=None)
    return sha256(msgpack.encode(findings)).hexdigest(), sha256(msgpack.encode(receipt)).hexdigest()


def _ids(lineage: Lineage | None) -> list[str]:
    families = (lineage.views, lineage.stories, lineage.themes) if lineage else ()
    return [trace.id for family in families for trace in family.present]
