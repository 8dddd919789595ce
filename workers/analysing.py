"""The analyze stage: from a topic's stored articles to its published report."""

import gc
import logging
import os
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from itertools import islice

from msgspec.structs import replace
from redis import Redis

from crawler.files.read import read_articles
from crawler.judging import is_on_topic
from pipeline.analysis import Analysis, analyze
from pipeline.errors import NewsviewsError, ServiceError
from pipeline.model import Model, decode_model, encode_model
from pipeline.records.article import Article
from pipeline.records.history import timestamp
from pipeline.records.topic import Topic
from store.agenda import Agenda, finish_analysis
from store.analysis_state import load_model, load_off_topic, save_model, save_off_topic
from store.articles import load_articles, load_some, stored_ids
from store.coverage import load_coverage
from store.crawl_state import load_states
from store.quarantine import Quarantined, quarantine, quarantined_ids
from store.reports.publication import take_ticket
from store.settings import Settings
from store.topic_status import record_failure, record_success
from workers.culprits import failure_of, find_culprits, time_limit
from workers.curation import apply_retention
from workers.publishing import publish

# Text that earns one more `step_seconds`: some 400 articles, which take a few seconds.
_CHARACTERS_A_STEP = 2_000_000
# A transformer reads about this many times slower than the static embeddings.
_TRANSFORMER_SLOWDOWN = 50
# One crash is most often a kill from outside, and a search costs as much as a build.
_EXCUSED_CRASHES = 1
# When more fail than this, the fault lies with the step and not with the articles.
_MAX_CULPRITS = 100
# A large report is millions of small objects and no cycles, which Python's default keeps scanning.
_ALLOCATIONS_A_COLLECTION = 200_000
_PLAIN_ARTICLES = [
    Article(id=subject, text=f"The council will close the {subject} for repairs next spring. " * 3)
    for subject in ("bridge", "school", "library")
]

logger = logging.getLogger(__name__)


def load_models() -> None:
    """Once in a worker, so that each job that it forks finds them loaded."""
    # The tokenizer's threads would not survive the fork.
    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    with suppress(NewsviewsError):
        analyze(_PLAIN_ARTICLES)
    gc.set_threshold(_ALLOCATIONS_A_COLLECTION)


def analyse_topic(
    redis: Redis, settings: Settings, topic: Topic, agenda: Agenda, now: datetime
) -> None:
    name = topic.name
    changed = agenda.changes > agenda.analysed
    outage = _outage(redis, topic, now)
    # In an outage the last good report stays, unless its articles have changed.
    if changed or not outage:
        _publish_report(redis, settings, topic, agenda, now)
    if agenda.unpublished and outage:
        record_failure(redis, name, outage)
    elif agenda.unpublished:
        record_success(redis, name, now, quiet=not changed)
    finish_analysis(redis, name, agenda, outage)


def _publish_report(
    redis: Redis, settings: Settings, topic: Topic, agenda: Agenda, now: datetime
) -> None:
    name, rebuild = topic.name, agenda.rebuilds > agenda.rebuilt
    ticket = take_ticket(redis, name)
    apply_retention(redis, topic, now)
    if rebuild:
        stored = load_some(redis, name, stored_ids(redis, name)).values()
        save_off_topic(redis, name, {each.id for each in stored if not is_on_topic(topic, each)})
    suspicious = agenda.crashes > _EXCUSED_CRASHES
    if suspicious:
        _quarantine_culprits(redis, settings, topic, now)
    model = None if rebuild or suspicious else load_model(redis, name)
    articles = _articles_to_analyse(redis, topic, now)
    analysis = _analyse(settings, topic, articles, decode_model(model) if model else None)
    coverage = load_coverage(redis, topic, analysis.report.articles, now)
    if publish(redis, topic, replace(analysis.report, coverage=coverage), articles, now, ticket):
        save_model(redis, name, encode_model(analysis.model))


def _articles_to_analyse(redis: Redis, topic: Topic, now: datetime) -> list[Article]:
    left_out = load_off_topic(redis, topic.name) | quarantined_ids(redis, topic.name)
    return [
        article
        for article in load_articles(redis, topic.name, topic.days(now))
        if article.id not in left_out and not topic.date_fault(article, now)
    ]


def _analyse(
    settings: Settings, topic: Topic, articles: Sequence[Article], previous: Model | None = None
) -> Analysis:
    method = topic.method
    reference = read_articles(method.reference).articles if method.reference else []
    steps = 1 + sum(len(each.text) for each in (*articles, *reference)) / _CHARACTERS_A_STEP
    if method.sentence_model:
        steps *= _TRANSFORMER_SLOWDOWN
    with time_limit(settings.step_seconds * steps):
        return analyze(articles, method, query=topic.query, reference=reference, previous=previous)


def _quarantine_culprits(redis: Redis, settings: Settings, topic: Topic, now: datetime) -> None:
    """The last tries crashed or hung. If they were only killed from outside, none is found."""

    def step(articles: Sequence[Article]) -> None:
        _analyse(settings, topic, articles)

    if cause := failure_of(step, _PLAIN_ARTICLES):
        raise ServiceError(f"analysis fails whatever the articles: it {cause}")
    suspects = _articles_to_analyse(redis, topic, now)
    culprits = list(islice(find_culprits(step, suspects), _MAX_CULPRITS + 1))
    if len(culprits) > _MAX_CULPRITS:
        raise ServiceError(f"analysis fails on over {_MAX_CULPRITS} articles: it {culprits[0][1]}")
    for article, cause in culprits:
        logger.warning("%s: quarantined article %s: analysis %s", topic.name, article.id, cause)
        record = Quarantined(
            topic=topic.name,
            id=article.id,
            step="analyze",
            error=f"analysis {cause}",
            time=timestamp(now),
            title=article.title,
            url=article.url,
        )
        quarantine(redis, record)


def _outage(redis: Redis, topic: Topic, now: datetime) -> str:
    """Why no collector covered the window. Empty where one did."""
    if any(state.covered for state in load_states(redis, topic.name).values()):
        return ""
    causes = (
        f"{receipt.name}: {receipt.error or ', '.join(gap.reason for gap in receipt.gaps)}"
        for receipt in load_coverage(redis, topic, [], now).collectors
    )
    return f"no collector could cover the window ({'; '.join(causes)})"
