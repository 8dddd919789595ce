"""The curl examples of docs/web.md, run as written against `newsviews up`."""

import csv
import json
import re
import subprocess
import time
from datetime import UTC, datetime
from pathlib import Path

import httpx

from newsviews.demo.fiction import fictional_articles

PAGE = Path(__file__).parents[3] / "docs" / "web.md"
REVIEWS = "Review,Stars\nThe strap broke within a week.,1\nThe pockets are roomy.,5\n"


def wait_until_idle(dashboard):
    deadline = time.monotonic() + 120
    while any(t["progress"]["busy"] for t in httpx.get(f"{dashboard}api/topics").json()["items"]):
        assert time.monotonic() < deadline
        time.sleep(0.2)


def test_the_curl_examples(dashboard, site, tmp_path):
    site.add(fictional_articles(datetime.now(UTC).date()))
    (tmp_path / "reviews.csv").write_text(REVIEWS)
    replies = []
    for example in re.findall(r"^curl (.+)$", PAGE.read_text(), re.MULTILINE):
        line = example.replace("https://example.org", site.url)
        command = f"curl --silent --show-error --fail {line}".replace("localhost:8000/", dashboard)
        replies.append(subprocess.check_output(command, shell=True, cwd=tmp_path, text=True))
        wait_until_idle(dashboard)
    added, collected, _, _, table = replies
    assert json.loads(added)["status"]["state"] == "pending"
    assert json.loads(collected)["status"]["state"] == "ok"
    assert httpx.get(f"{dashboard}api/topics/ferry/views/v3").json()["label"] == "Crew pay"
    assert {row["rating"] for row in csv.DictReader(table.splitlines())} == {"1.0", "5.0"}
