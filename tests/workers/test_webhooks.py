import hashlib
import hmac
import json
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from msgspec.structs import replace

from pipeline.errors import InputError
from pipeline.records.feedback import Action
from tests.made_up import NOW, article, publish_news, steady_news
from workers.feedback import give_feedback
from workers.webhooks import check_webhooks, deliver_pending

NEW_VIEWS = [article(100 + n, "fog", *["ice"] * (n > 0), day=19) for n in range(4)]


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append((self.path, self.headers, body))
        status = self.server.statuses.pop(0) if self.server.statuses else 200
        if status is not None:
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def receiver():
    with ThreadingHTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.requests, server.statuses = [], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def signed(redis, settings, receiver):
    publish_news(redis, steady_news())
    publish_news(redis, steady_news() + NEW_VIEWS)
    return replace(settings, webhook_urls=(receiver.url + "/hush",), webhook_secret="key")


def deliver_eventually(redis, settings):
    deadline = time.monotonic() + 20
    while not (delivered := deliver_pending(redis, settings)) and time.monotonic() < deadline:
        time.sleep(0.05)
    return delivered


def labels(receiver):
    return [json.loads(body)["data"]["label"] for _, _, body in receiver.requests]


def test_alerts_are_signed_and_sent_once_with_the_streams_ids(redis, signed, receiver):
    assert [deliver_pending(redis, signed) for _ in range(2)] == [2, 0]
    rows = [row for _, row in redis.xrange("newsviews:v1:events") if row[b"type"] == b"view.new"]
    for (_, headers, body), row in zip(receiver.requests, rows, strict=True):
        signature = hmac.new(b"key", body, hashlib.sha256).hexdigest()
        assert headers["X-Newsviews-Signature"] == f"sha256={signature}"
        event = {field.decode(): value.decode() for field, value in row.items()}
        assert json.loads(body) == event | {"data": json.loads(event["data"])}
        assert headers["X-Newsviews-Id"] == event["id"]


@pytest.mark.parametrize("status", [500, 302, None], ids=["error", "redirect", "no reply"])
def test_a_failed_delivery_is_repeated_after_a_pause(redis, signed, receiver, status, caplog):
    receiver.statuses = [status]
    assert [deliver_pending(redis, signed) for _ in range(2)] == [0, 0]
    assert deliver_eventually(redis, signed) == 2
    assert labels(receiver) == ["fog", "fog", "ice"]
    assert receiver.requests[0][2] == receiver.requests[1][2]
    assert "127.0.0.1" in caplog.text and "hush" not in caplog.text


def test_a_refused_message_does_not_hold_up_the_next(redis, signed, receiver):
    receiver.statuses = [400]
    assert deliver_pending(redis, signed) == 1
    assert deliver_eventually(redis, signed) == 1
    assert labels(receiver) == ["fog", "ice", "fog"]


def test_a_failing_receiver_does_not_hold_up_another(redis, signed, receiver):
    receiver.statuses = [503]
    both = replace(signed, webhook_urls=(receiver.url + "/down", receiver.url + "/up"))
    assert deliver_pending(redis, both) == 2
    assert [path for path, _, _ in receiver.requests] == ["/down", "/up", "/up"]


def test_slack_gets_text_that_pings_nobody(redis, settings, receiver):
    publish_news(redis, steady_news())
    give_feedback(redis, "port", Action("rename", "v3", label="<!channel> & @all"), NOW)
    publish_news(redis, steady_news() + [article(100 + n, "tariffs", day=19) for n in range(20)])
    slack = replace(settings, slack_webhook_urls=(receiver.url,), web_url="https://nv.example/")
    assert deliver_pending(redis, slack) == 1
    heading, support, quote, link = json.loads(receiver.requests[0][2])["text"].split("\n")
    assert heading == "Surge in port: &lt;!channel&gt; &amp; @\u200ball"
    assert support == "34 independent reports, 7 outlets"
    assert quote.startswith("“tariffs ")
    assert link == "https://nv.example/topics/port/views/v3"


def test_webhooks_need_a_secret_and_a_web_address(settings):
    with pytest.raises(InputError, match="WEBHOOK_SECRET"):
        check_webhooks(replace(settings, webhook_urls=("http://127.0.0.1:9/",)))
    with pytest.raises(InputError, match="http or https"):
        check_webhooks(replace(settings, slack_webhook_urls=("hooks.example/a",)))
