"""docs/dashboards.md and its two JSON files, held against what a real server is given."""

import hmac
import json
import os
import re
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import get_args

import pytest
from jsonschema import Draft202012Validator
from msgspec import to_builtins
from msgspec.structs import replace
from redis import Redis

from pipeline.alerts import ALERT_TYPES
from pipeline.records.event import EventType
from pipeline.records.topic import Collector
from store import reports, topic_status
from store.crawl_state import CollectorState, Reach, collector_key, save_state
from store.reader_account import READER, grant_reader
from store.reports.schema import report_schema
from tests.made_up import NOW, TOPIC, article, publish_news, steady_news
from workers.publishing import alert_failing_collectors
from workers.topics import add_topic

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "dashboards.md").read_text()
SCHEMA = json.loads((DOCS / "report.schema.json").read_text())
READER_CODE, SIGNATURE_CODE = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
PUBLIC = "newsviews:v1:"


def table(first_heading):
    """Each row's cells, under the name in its first."""
    lines = PAGE.split(f"| {first_heading} |")[1].split("\n\n")[0].splitlines()[2:]
    rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in lines)
    return {row[0].strip("`"): row[1:] for row in rows}


def names(cell):
    return re.findall(r"`(.+?)`", cell)


def run_reader(url, topic):
    command = [sys.executable, "-c", READER_CODE, topic]
    environment = os.environ | {"NEWSVIEWS_REDIS_URL": url}
    return subprocess.check_output(command, env=environment, text=True).splitlines()


@pytest.fixture
def reader_url(redis, redis_url):
    """A topic that has sent every type of event, and the read-only account."""
    feed = Collector("feed", "https://feeds.example/a")
    topic = replace(TOPIC, collectors=(feed,))
    later = steady_news() + [article(100 + n, "fog", "tariffs", day=19) for n in range(20)]
    publish_news(redis, steady_news(), topic=topic, grouped={"strike": "dredging"})
    publish_news(redis, later, topic=topic)
    publish_news(redis, steady_news(), topic=topic, grouped={"strike": "dredging"})
    save_state(
        redis, "port", collector_key(feed), CollectorState(scope="", reach=Reach(), failures=3)
    )
    alert_failing_collectors(redis, "port", NOW)
    grant_reader(redis, "sesame")
    yield re.sub("//.*@", f"//{READER}:sesame@", redis_url)
    redis.acl_deluser(READER)


@pytest.fixture
def reader(reader_url):
    with Redis.from_url(reader_url, decode_responses=True) as client:
        yield client


def test_the_public_keys_are_exactly_those_documented(redis, reader):
    found = {}
    for key in map(bytes.decode, redis.scan_iter(PUBLIC + "*")):
        kind = reader.type(key)
        rows = [row for _, row in reader.xrange(key)] if kind == "stream" else [{}]
        (fields,) = {frozenset(reader.hgetall(key) if kind == "hash" else row) for row in rows}
        pattern = re.sub(r":[vst]\d+$", ":ID", key.removeprefix(PUBLIC).replace(":port:", ":N:"))
        found[pattern] = (kind, fields)
    documented = table("Key after `newsviews:v1:`")
    assert found == {key: (row[0], set(names(row[1]))) for key, row in documented.items()}


def test_events_and_states_are_those_documented(reader):
    documented = table("`type`")
    assert set(documented) == set(get_args(EventType))
    assert {kind for kind, row in documented.items() if row[0]} == set(ALERT_TYPES)
    assert set(table("`state`")) == set(get_args(topic_status.State))
    rows = [row for _, row in reader.xrange(PUBLIC + "events")]
    assert len({row["id"] for row in rows}) == len(rows)
    assert {row["type"]: list(json.loads(row["data"])) for row in rows} == {
        kind: names(documented["view.new" if kind.startswith("view") else kind][1])
        for kind in documented
    }


def test_volume_rows_have_their_days_in_their_ids(reader):
    rows = reader.xrange(PUBLIC + "topic:port:volume")
    for entry, row in rows:
        midnight = datetime.fromtimestamp(int(entry.split("-")[0]) / 1000, UTC)
        assert midnight.isoformat() == row["day"] + "T00:00:00+00:00"
    view = json.loads(reader.get(PUBLIC + "topic:port:view:v1"))
    own = {row["day"]: int(row["articles"]) for _, row in rows if row["view"] == "v1"}
    assert own == view["history"]["volume"]


def test_the_report_holds_the_top_of_each_list_and_no_long_ones(redis):
    publish_news(redis, [article(n, f"issue{n % 60}z", day=n // 2) for n in range(240)])
    report = json.loads(redis.get(PUBLIC + "topic:port:report"))
    assert (len(report["views"]), report["totals"]["views"]) == (50, 60)
    assert (len(report["stories"]), report["totals"]["stories"]) == (100, 120)
    for part in (report, *report["views"], *report["stories"], *report["themes"]):
        assert not {"articles", "sentences"} & set(part)
    assert {"title", "url", "source", "published"} <= set(report["views"][0]["quotes"][0])


def test_the_schema_is_current():
    assert report_schema() == SCHEMA, "run python -m store.reports.schema > docs/report.schema.json"


def test_the_schema_fits_what_is_published(redis, reader):
    for key, record in [("report", "Report"), ("view:v1", "View"), ("story:s1", "Cluster")]:
        validator = Draft202012Validator(SCHEMA | {"$ref": f"#/$defs/{record}"})
        validator.validate(json.loads(reader.get(f"{PUBLIC}topic:port:{key}")))
        assert not validator.is_valid({})
    Draft202012Validator(SCHEMA).validate(to_builtins(reports.load_report(redis, "port")))


@pytest.mark.parametrize(("hours", "state"), [(1, "ok"), (-3, "stale")])
def test_the_ten_line_reader(redis, reader_url, hours, state):
    due = datetime.now(UTC) + timedelta(hours=hours)
    topic_status.set_next_run(redis, "port", due, rescheduled=True)
    lines = run_reader(reader_url, "port")
    assert len(READER_CODE.splitlines()) <= 10
    assert lines[0].startswith(state)
    assert lines[1:] == ["1 dredging 40", "2 tariffs 14"]


def test_a_topic_that_has_never_run_does_not_read_as_healthy(redis, reader_url):
    add_topic(redis, replace(TOPIC, name="unrun", schedule="1h"))
    assert run_reader(reader_url, "unrun") == ["pending with last success never"]


def test_the_signature_check():
    example = {}
    exec(SIGNATURE_CODE, example)
    signature = "sha256=" + hmac.digest(b"key", b"{}", "sha256").hex()
    assert example["is_genuine"](b"{}", signature, b"key")
    assert not example["is_genuine"](b"{ }", signature, b"key")


def test_every_grafana_query_answers_the_read_only_account(reader):
    dashboard = json.loads((DOCS / "grafana-dashboard.json").read_text())
    (topic,) = reader.execute_command(*dashboard["templating"]["list"][1]["query"].split())
    for panel in dashboard["panels"]:
        (target,) = panel["targets"]
        key = target["keyName"].replace("${topic}", topic)
        if target["command"] == "hmget":
            assert None not in reader.hmget(key, target["field"].split())
        else:
            assert getattr(reader, target["command"])(key)
