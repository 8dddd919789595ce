import threading
from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from pipeline.errors import NotFoundError
from pipeline.records.article import Article
from pipeline.records.topic import Topic
from pipeline.urls import article_id
from store import inbox
from store.agenda import load_agenda
from store.articles import count_articles, load_articles, load_some
from store.keys import topic_key
from store.quarantine import list_quarantined
from store.topics import save_topic
from workers.curation import apply_retention, remove_article, replay_quarantined
from workers.ingesting import ingest

NOW = datetime(2024, 3, 15, tzinfo=UTC)
URL = "https://example.org/ferry"
PAGE = Article(id=article_id(URL), url=URL, text="Three were hurt.", published="2024-03-01")
CORRECTED = replace(PAGE, text="Four were hurt.")
ROWS = [Article(id="7", text=text, supplied=True) for text in ("Good soup.", "Cold soup.")]


@pytest.fixture
def deliver(redis):
    save_topic(redis, Topic(name="ferry"))

    def delivered(*articles):
        for article in articles:
            inbox.push(redis, "ferry", article)
        ingest(redis, "ferry", NOW)
        return sorted(article.text for article in load_articles(redis, "ferry"))

    return delivered


def test_a_second_delivery_changes_nothing(redis, deliver):
    deliver(PAGE, CORRECTED, *ROWS)
    before = load_agenda(redis, "ferry"), load_articles(redis, "ferry")
    deliver(CORRECTED, *reversed(ROWS))
    assert (load_agenda(redis, "ferry"), load_articles(redis, "ferry")) == before
    assert count_articles(redis, "ferry") == 4


def test_a_corrected_page_is_a_new_revision_and_the_old_text_stands(redis, deliver):
    deliver(PAGE)
    assert deliver(CORRECTED) == [CORRECTED.text]
    assert load_some(redis, "ferry", [PAGE.id]) == {PAGE.id: PAGE}
    assert deliver(PAGE) == [PAGE.text]
    assert count_articles(redis, "ferry") == 2


def test_a_repeated_row_id_with_other_text_keeps_both(deliver):
    assert deliver(*ROWS) == ["Cold soup.", "Good soup."]


def test_a_new_headline_is_taken_and_asks_for_a_build(redis, deliver):
    deliver(PAGE)
    deliver(replace(PAGE, title="Crash"))
    assert [article.title for article in load_articles(redis, "ferry")] == ["Crash"]
    assert load_agenda(redis, "ferry").rebuilds == 1


def test_an_unreadable_entry_is_quarantined_and_the_rest_stored(redis, deliver):
    inbox.push_packed(redis, "ferry", b"not an article")
    assert deliver(replace(ROWS[0], published="last week"), PAGE) == [PAGE.text]
    held = list_quarantined(redis, "ferry")
    assert [record.step for record in held] == ["ingest", "ingest"]
    assert "last week" in held[1].error
    replay_quarantined(redis, "ferry", [held[0].id])
    assert inbox.count_waiting(redis, "ferry") == 1
    assert list_quarantined(redis, "ferry") == held[1:]


def test_a_removed_page_takes_its_revisions_and_stays_out(redis, deliver):
    deliver(PAGE, CORRECTED)
    remove_article(redis, "ferry", URL + "?utm_source=mail")
    assert count_articles(redis, "ferry") == 0
    assert deliver(PAGE, replace(PAGE, text="Five were hurt.")) == []
    with pytest.raises(NotFoundError):
        remove_article(redis, "ferry", URL)


def test_a_removed_row_stays_out_and_its_namesake_stays_in(redis, deliver):
    deliver(*ROWS)
    remove_article(redis, "ferry", "7")
    assert deliver(*ROWS) == ["Cold soup."]
    assert count_articles(redis, "ferry") == 1


def test_only_a_retention_rule_deletes_old_articles(redis, deliver):
    deliver(PAGE, CORRECTED, ROWS[0])
    assert apply_retention(redis, Topic(name="ferry"), NOW + timedelta(days=9999)) == 0
    weekly = Topic(name="ferry", retention="7d")
    assert apply_retention(redis, weekly, NOW) == 2
    assert deliver() == ["Good soup."]
    # With no date, its age counts from when it was stored.
    assert apply_retention(redis, weekly, NOW + timedelta(days=8)) == 1
    assert redis.keys("*:articles*") == []


def test_a_large_topic_learns_its_phrases_and_reads_old_and_new_alike(redis, deliver, fiction):
    many = [replace(each, id=f"{n}-{each.id}") for n in range(22) for each in fiction]
    deliver(*many)
    assert list(load_some(redis, "ferry", (each.id for each in many)).values()) == many
    first, last = (
        redis.hstrlen(topic_key("ferry", "articles"), f"{n}-{fiction[0].id}") for n in (0, 21)
    )
    assert last < first * 0.75


def test_producers_wait_while_the_inbox_is_full(redis, deliver):
    with redis.pipeline() as batch:
        for _ in range(inbox.MAX_WAITING):
            inbox.push(batch, "ferry", PAGE)
        batch.execute()
    producer = threading.Thread(target=inbox.wait_for_room, args=(redis, "ferry"), daemon=True)
    producer.start()
    producer.join(0.2)
    assert producer.is_alive()
    deliver()
    producer.join(60)
    assert not producer.is_alive()
