import csv
import io
import re
from datetime import timedelta

import jsonschema
import pytest
from msgspec.structs import replace
from redis import Redis

from newsviews.exports import FORMATS
from store.articles import store_articles
from store.quarantine import Quarantined, quarantine
from tests.made_up import NOW, article, steady_news

PORT = "/api/topics/port"


def labels(web, **parameters):
    return [view["label"] for view in web.get(f"{PORT}/views", params=parameters).json()["items"]]


def test_every_read_answers_as_the_openapi_document_says(web, port):
    document = web.get("/openapi.json").json()
    values = {
        "name": "port",
        "view": web.get(f"{PORT}/views").json()["items"][0]["id"],
        "cluster": web.get(f"{PORT}/stories").json()["items"][0]["id"],
    }
    parameters = {"query": "strike", "words": "dredging", "article": "a1", "since": "2024-01-01"}
    reads = {path: item["get"] for path, item in document["paths"].items() if "get" in item}
    assert len(reads) > 20
    for path, read in reads.items():
        reply = web.get(path.format(**values), params=parameters)
        assert reply.status_code == 200, path
        if content := read["responses"]["200"].get("content", {}).get("application/json"):
            schema = content["schema"] | {"components": document["components"]}
            jsonschema.Draft202012Validator(schema).validate(reply.json())


def test_the_report_is_the_one_that_dashboards_read(web, redis, port):
    assert web.get(f"{PORT}/report").content == redis.get("newsviews:v1:topic:port:report")


def test_lists_are_paged(web, port):
    view = web.get(f"{PORT}/views").json()["items"][0]["id"]
    pages = [
        web.get(f"{PORT}/views/{view}/sentences", params={"offset": offset, "limit": 25}).json()
        for offset in (0, 25, 50)
    ]
    assert [(len(page["items"]), page["total"]) for page in pages] == [(25, 40), (15, 40), (0, 40)]
    quotes = pages[0]["items"] + pages[1]["items"]
    assert len({quote["article"] for quote in quotes}) == 40
    assert all(quote["text"].startswith("dredging") for quote in quotes)


def test_an_etag_holds_until_the_answer_changes(web, port):
    first = web.get(f"{PORT}/views")
    known = {"If-None-Match": first.headers["ETag"]}
    unchanged = web.get(f"{PORT}/views", headers=known)
    assert (unchanged.status_code, unchanged.content) == (304, b"")
    assert web.head(f"{PORT}/views").headers["ETag"] == first.headers["ETag"]
    web.post(f"{PORT}/feedback", json={"kind": "hide", "view": first.json()["items"][0]["id"]})
    assert web.get(f"{PORT}/views", headers=known).status_code == 200


def test_feedback_takes_effect_and_can_be_undone(web, port):
    dredging, strike, tariffs = (view["id"] for view in web.get(f"{PORT}/views").json()["items"])
    before = labels(web)
    entries = [
        web.post(f"{PORT}/feedback", json=action).json()["id"]
        for action in (
            {"kind": "rename", "view": tariffs, "label": "Duties"},
            {"kind": "pin", "view": tariffs},
            {"kind": "merge", "view": strike, "into": dredging},
        )
    ]
    assert labels(web) == ["Duties", before[0]]
    assert [entry["id"] for entry in web.get(f"{PORT}/feedback").json()["items"]] == entries[::-1]
    for entry in entries:
        web.delete(f"{PORT}/feedback/{entry}")
    assert labels(web) == before


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "cause"),
    [
        ("GET", "/api/topics/absent/report", None, 404, "no topic named 'absent'"),
        ("GET", "/api/absent", None, 404, "nothing at this address"),
        ("GET", f"{PORT}/views/v99", None, 404, "no view 'v99'"),
        ("GET", f"{PORT}/views?limit=5000", None, 400, "limit: .* 200"),
        ("GET", f"{PORT}/changes?since=whenever", None, 400, "not a time such as"),
        ("GET", f"{PORT}/quote?article=a1&start=9&end=2", None, 400, "not a sentence"),
        ("GET", f"{PORT}/export?format=pdf", None, 400, "format: .*'md'"),
        ("GET", "/api/preview?query=(port", None, 400, "bracket"),
        ("PUT", PORT, None, 405, "Not Allowed"),
        ("POST", f"{PORT}/feedback", b"{", 400, "body is wrong"),
        ("POST", f"{PORT}/feedback", b'{"kind": "rename", "view": "v1"}', 400, "a label has"),
    ],
)
def test_errors_are_one_plain_line(web, port, method, path, body, status, cause):
    reply = web.request(method, path, content=body)
    assert reply.status_code == status
    assert re.search(cause, reply.json()["error"])


def test_a_redis_outage_is_named_without_its_password(start_dashboard, tmp_path):
    url = f"unix://:hunter2@{tmp_path}/absent.sock"
    web = start_dashboard(client=Redis.from_url(url), redis_url=url)
    for path in ("/healthz", "/api/topics", "/"):
        reply = web.get(path, headers={"Accept": "text/html"})
        assert reply.status_code == 503
        assert "cannot be reached" in reply.text
        assert "hunter2" not in reply.text


@pytest.mark.parametrize(("parting", "wrap"), [("\n", " "), ("\n\n", "\n")])
def test_a_quote_comes_with_its_paragraph_its_neighbours_and_its_copies(
    web, redis, publish_news, parting, wrap
):
    own = f"Before{wrap}it. The quote. After it."
    text = parting.join(["One.", "Two.", own, "Four.", "Five."])
    original = replace(article(1, "strike"), id="a/1", text=text)
    publish_news([replace(original, text="strike"), article(2, "strike")], copy_of={"a2": "a/1"})
    store_articles(redis, "port", [original], NOW)
    start = text.index("The quote.")
    passage = web.get(f"{PORT}/quote?article=a/1&start={start}&end={start + 10}").json()
    assert passage["before"] == ["Two.", f"Before{wrap}it. "]
    assert (passage["quote"], passage["after"]) == ("The quote.", [" After it.", "Four."])
    assert passage["abridged"]
    assert [copy["id"] for copy in passage["copies"]] == ["a2"]
    whole = web.get(f"{PORT}/quote?article=a/1").json()
    assert (len(whole["after"]), whole["abridged"]) == (5, False)


def test_volume_offers_its_peak_and_outlets_are_counted(web, publish_news):
    rush = [article(100 + n, "strike", day=5 + n % 2, source="wire.example") for n in range(16)]
    publish_news(steady_news() + rush)
    volume = web.get(f"{PORT}/volume").json()
    assert (sum(volume["articles"]), volume["peak"]) == (56, ["2024-03-06", "2024-03-07"])
    table = web.get(f"{PORT}/outlets").json()
    assert (table["outlets"][0], table["articles"][0]) == ("wire.example", 16)
    assert sorted(series["articles"][0] for series in table["views"]) == [0, 0, 16]


def test_an_even_flow_with_a_lull_has_no_peak(web, publish_news):
    publish_news([one for one in steady_news() if one.day != "2024-03-10"])
    assert web.get(f"{PORT}/volume").json()["peak"] is None


def test_a_hidden_view_is_in_no_export(web, publish_news):
    publish_news(steady_news(), grouped={"tariffs": "Kept from readers"})
    exports = [f"{PORT}/export?format={format}" for format in FORMATS if format != "jsonl"]
    assert all("Kept from readers" in web.get(path).text for path in exports)
    web.post(f"{PORT}/feedback", json={"kind": "hide", "view": "v3"})
    assert not any("Kept from readers" in web.get(path).text for path in exports)


def test_changes_are_those_since_the_chosen_time(web, publish_news):
    publish_news(steady_news())
    later = [article(100 + n, "spill", day=21) for n in range(4)]
    publish_news(steady_news() + later, now=NOW + timedelta(days=2))
    since = (NOW + timedelta(days=1)).date()
    changes = web.get(f"{PORT}/changes?since={since}").json()["items"]
    new = [one for one in changes if (one["subject"], one["kind"]) == ("view", "new")]
    assert [one["quote"]["text"].split()[0] for one in new] == ["spill"]
    assert web.get(f"{PORT}/changes?since=1h").json()["items"] == []


def test_a_table_for_a_spreadsheet_has_a_byte_order_mark_and_one_for_a_program_has_none(web, port):
    plain = web.get(f"{PORT}/export?format=rows-csv")
    assert plain.headers["Content-Disposition"] == 'attachment; filename="port-rows.csv"'
    assert {row["id"] for row in csv.DictReader(io.StringIO(plain.text))} == {
        f"a{number}" for number in range(40)
    }
    assert web.get("/topics/port/export?format=rows-csv").content == b"\xef\xbb\xbf" + plain.content


def test_metrics_count_what_is_there_and_quarantine_is_replayed(web, redis, port):
    for id in ("a1", "a2"):
        time = "2024-04-01T00:00:00Z"
        quarantine(redis, Quarantined(topic="port", id=id, step="analyze", error="hung", time=time))
    lines = web.get("/metrics").text.splitlines()
    assert 'newsviews_topic_articles{topic="port"} 40' in lines
    assert 'newsviews_workers{queue="crawl"} 0' in lines
    assert "newsviews_quarantined_articles 2" in lines
    assert web.get("/health").text.count(">Replay<") == 2
    web.post("/topics/port/replay", data={"article": "a1"})
    assert web.post(f"{PORT}/replay").json() == ["a2"]
    assert web.get("/api/health").json()["quarantine"] == []
