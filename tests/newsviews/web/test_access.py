import httpx
import pytest

from newsviews.web.server import create_server, listen
from pipeline.errors import InputError
from store.connection import Store

TOKEN = "a-long-random-secret"
PAGE = {"Accept": "text/html"}
READS = ("/", "/api/topics", "/metrics", "/openapi.json", "/topics/port/feed.atom")


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1", "[::1]:8000"])
def test_loopback_names_are_served(web, host):
    assert web.get("/api/topics", headers={"Host": host}).status_code == 200


def test_other_names_are_refused_unless_they_are_the_web_url(start_dashboard):
    web = start_dashboard(web_url="https://views.example")
    for host in ("other.example", "localhost.other.example", "127.0.0.1.other.example", "["):
        assert web.get("/api/topics", headers={"Host": host}).status_code == 403
    assert web.get("/api/topics", headers={"Host": "views.example"}).status_code == 200
    assert web.post("/sign-out", headers={"Origin": "https://views.example"}).status_code == 303


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
    ],
)
def test_another_website_can_neither_read_nor_change(web, port, headers):
    assert web.get("/api/topics", headers=headers).status_code == 403
    assert web.post("/topics/port/remove", headers=headers).status_code == 403
    assert web.get("/api/topics").json()["total"] == 1


def test_a_link_from_another_website_can_be_followed(web, port):
    followed = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    page = web.get("/topics/port", headers=followed)
    assert page.status_code == 200
    assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
    assert web.post("/topics/port/remove", headers=followed).status_code == 403


def test_away_from_loopback_it_does_not_start_without_a_token(redis, settings):
    with pytest.raises(InputError, match="NEWSVIEWS_WEB_TOKEN"):
        create_server(Store(redis, "", settings), "0.0.0.0")


def test_a_port_in_use_is_named():
    with listen("127.0.0.1", 0) as taken, pytest.raises(InputError, match="already in use"):
        listen("127.0.0.1", taken.getsockname()[1])


@pytest.mark.parametrize("host", ["0.0.0.0", "127.0.0.1"])
def test_the_token_guards_reading_and_writing(start_dashboard, port, host):
    web = start_dashboard(host, web_token=TOKEN)
    for path in READS:
        assert web.get(path).status_code == 401
        assert web.get(path, headers={"Authorization": "Bearer wrong"}).status_code == 401
        assert web.get(path, headers={"Authorization": f"Bearer {TOKEN}"}).status_code == 200
    assert web.delete("/api/topics/port").status_code == 401
    assert web.get("/topics/port/feed.atom", auth=httpx.BasicAuth("any", TOKEN)).status_code == 200
    assert web.get("/healthz").json() == {"status": "ok"}


def test_a_browser_signs_in_and_out(start_dashboard, port):
    web = start_dashboard("0.0.0.0", web_token=TOKEN)
    form = web.get("/topics/port", headers=PAGE, follow_redirects=True)
    assert 'name="back" value="/topics/port"' in form.text
    assert web.post("/sign-in", data={"token": "wröng"}).status_code == 403
    signed_in = web.post("/sign-in", data={"token": TOKEN, "back": "/topics/port"})
    assert signed_in.headers["Location"] == "/topics/port"
    assert "HttpOnly" in signed_in.headers["Set-Cookie"]
    assert TOKEN not in signed_in.headers["Set-Cookie"] + web.get("/topics/port").text
    assert web.get("/api/topics").status_code == 200
    web.post("/sign-out")
    assert web.get("/api/topics").status_code == 401


@pytest.mark.parametrize("back", ["//other.example", "/\\other.example", "https://other.example"])
def test_a_form_returns_only_to_this_site(web, port, back):
    assert web.post("/topics/port/pause", data={"back": back}).headers["Location"] == "/"


def test_limits_on_size_are_stated(web):
    declared = web.post("/api/topics", content=b" " * (2**20 + 1))
    undeclared = web.post("/api/topics", content=iter([b" " * 2**19] * 3))
    for reply in (declared, undeclared):
        assert (reply.status_code, reply.json()) == (
            413,
            {"error": "a request may hold at most 1 MB"},
        )
    upload = web.post("/api/uploads", files={"file": ("big.csv", b" " * 51 * 2**20)})
    assert upload.json() == {"error": "an upload may hold at most 50 MB"}
