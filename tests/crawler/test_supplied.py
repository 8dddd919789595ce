"""Named pages, review pages and files."""

import json

import pytest
from msgspec.structs import replace

from crawler.uploads import add_upload
from pipeline.records.article import Article
from pipeline.records.window import Window
from store.crawl_state import collector_key
from store.uploads import load_rows
from tests.crawler.conftest import counts
from tests.crawler.stand_in import Answer, Story


def review_pages(*pages):
    def route(request):
        number = min(int(request.query.get("page", 0)), len(pages) - 1)
        if pages[number] is None:
            return Answer(status=404)
        reviews = [
            {
                "@type": "Review",
                "author": name,
                "reviewBody": "Loud.",
                "reviewRating": {"ratingValue": 2},
            }
            for name in pages[number]
        ]
        script = f'<script type="application/ld+json">{json.dumps(reviews)}</script>'
        return f'{script}<a rel="next" href="?page={number + 1}">Next</a>'

    return route


def test_reviews_are_on_topic_taken_whole_and_followed_over_pages(crawler, site):
    site.routes["/kettle"] = review_pages(["Ann", "Bo"], ["Cy"])
    topic = crawler.topic("url", f"{site.url}/kettle", query="kettle", window=Window())
    assert counts(crawler.run(topic)) == {"analysed": 3}
    assert {(each.kind, each.rating) for each in crawler.inbox(topic)} == {("review", 2)}

    site.routes["/kettle"] = review_pages(["Di", "Ann"], ["Bo", "Cy"], None)
    receipt = crawler.run(topic)
    assert (counts(receipt), len(crawler.inbox(topic))) == ({"analysed": 4}, 4)
    assert "further reviews" in receipt.gaps[0].reason


def test_a_named_article_needs_no_window_and_is_fetched_once(crawler, site):
    site.publish([story := Story("a", "2014-01-01")])
    topic = crawler.topic("url", site.url + story.path, window=Window())
    for each in (topic, topic, replace(topic, name="other")):
        assert counts(crawler.run(each)) == {"analysed": 1}
    assert len(site.asked(story.path)) == 1


def test_a_list_of_urls_names_its_bad_lines(crawler, site, tmp_path):
    crawler.configure(allowed_hosts=(site.host,))
    site.publish([story := Story("a")])
    lines = ["# mine", site.url + story.path, "", "www.example", site.url + story.path]
    (tmp_path / "list.txt").write_text("\n".join(lines), encoding="utf-8-sig")
    receipt = crawler.run(crawler.topic("urls", tmp_path / "list.txt"))
    assert (receipt.found, receipt.notes) == (1, ["not an http or https URL: line 4"])


def test_a_file_s_skipped_rows_are_counted_until_they_are_mended(crawler, tmp_path):
    path = tmp_path / "rows.csv"
    path.write_text("id,text\n1,Far too loud.\n2,\n1,Boils fast.\n")
    topic = crawler.topic("file", path, query="", window=Window())
    receipt = crawler.run(topic)
    assert counts(receipt) == {"analysed": 2, "not_article": 1}
    assert receipt.notes[0].startswith("rows.csv, line 3")

    path.write_text("id,text\n1,Far too loud.\n2,It leaks.\n1,Boils fast.\n")
    receipt = crawler.run(topic)
    assert (counts(receipt), receipt.notes) == ({"analysed": 3}, [])


def test_uploaded_rows_wait_only_until_the_topic_wants_them(crawler):
    topic = crawler.topic("upload", "rows.csv", query="loud", window=Window())
    rows = [Article(id=text, text=text, supplied=True) for text in ("Too loud.", "It leaks.")]
    add_upload(crawler.redis, topic, "rows.csv", rows)
    assert counts(crawler.run(topic)) == {"analysed": 1, "off_topic": 1}
    waiting = load_rows(crawler.redis, topic.name, collector_key(topic.collectors[0]))
    assert list(waiting.values()) == rows[1:]
    assert counts(crawler.run(replace(topic, query=""))) == {"analysed": 2}


@pytest.mark.parametrize("kind", ["file", "opml", "urls"])
def test_the_error_of_a_missing_file_does_not_publish_its_folder(crawler, tmp_path, kind):
    receipt = crawler.run(crawler.topic(kind, f"{tmp_path}//gone.csv"))
    assert "No such file" in receipt.error
    assert tmp_path.name not in repr(receipt)
