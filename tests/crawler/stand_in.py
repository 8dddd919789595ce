"""A web server on loopback whose pages a test makes up, and the pages of a news site."""

import threading
import time
from datetime import UTC, datetime
from email.utils import format_datetime
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

PROSE = (
    "Residents gathered at the town hall on the evening of the vote to hear what officials had "
    "to say, and many of them stayed for more than two hours to put their own questions. "
    "The council promised a written answer within a month, although several members doubted "
    "that the figures could be ready by then.",
    "Traders in the old market said that the uncertainty had already cost them customers, and "
    "that they would ask for a rebate on their rents. A spokeswoman for the mayor said that "
    "every claim would be looked at on its merits, and that nobody would be left waiting.",
)


class Request(NamedTuple):
    path: str
    query: dict
    headers: dict
    time: float


class Answer(NamedTuple):
    body: str | bytes = ""
    status: int = 200
    headers: dict | None = None


class Story(NamedTuple):
    slug: str
    day: str | None = "2024-03-05"
    subject: str = "ferry"

    @property
    def path(self):
        return f"/news/report-{self.slug}"

    @property
    def title(self):
        return f"Report {self.slug} on the {self.subject}"

    @property
    def paragraphs(self):
        return (f"The {self.subject} was the matter of report {self.slug} this week.", *PROSE)

    @property
    def text(self):
        return " ".join(self.paragraphs)

    @property
    def moment(self):
        return datetime.fromisoformat(f"{self.day}T12:00:00").replace(tzinfo=UTC)

    @property
    def body(self):
        return "".join(f"<p>{each}</p>" for each in self.paragraphs)

    def html(self, footer=""):
        date = f'<meta property="article:published_time" content="{self.day}T12:00:00Z">'
        return (
            f"<!doctype html><html><head><title>{self.title}</title>{date if self.day else ''}"
            f"</head><body><article><h1>{self.title}</h1>{self.body}</article>"
            f"<footer>{footer}</footer></body></html>"
        )


class StandIn(ThreadingHTTPServer):
    """`routes` maps a path to a body, an Answer, or a function from a Request to either."""

    request_queue_size = 128

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"{'https' if tls else 'http'}://{self.host}"
        self.routes = {}
        self.requests = []
        # Set when the test ends. A route that must never answer waits for it.
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """Crawlers that are killed, or that refuse a reply, hang up on purpose."""

    def asked(self, prefix):
        return [request for request in self.requests if request.path.startswith(prefix)]

    def publish(self, stories):
        self.routes.update({story.path: story.html() for story in stories})

    def publish_feed(self, stories, path="/feed.xml", *, dated=True):
        self.publish(stories)
        self.routes[path] = rss(self.item(story, dated=dated) for story in stories)
        return self.url + path

    def item(self, story, *, dated=True, extra=""):
        date = f"<pubDate>{format_datetime(story.moment)}</pubDate>" if dated and story.day else ""
        link = escape(self.url + story.path)
        return f"<item><title>{story.title}</title><link>{link}</link>{date}{extra}</item>"


def rss(items):
    return (
        '<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/">'
        f"<channel><title>News</title>{''.join(items)}</channel></rss>"
    )


def in_turn(*answers):
    """A route that gives each answer once, and then stays with the last."""
    left = list(answers)

    def route(request):
        answer = left.pop(0) if len(left) > 1 else left[0]
        return answer(request) if callable(answer) else answer

    return route


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        parts = urlsplit(self.path)
        request = Request(parts.path, dict(parse_qsl(parts.query)), self.headers, time.time())
        self.server.requests.append(request)
        answer = self.server.routes.get(request.path, Answer(status=404))
        answer = answer(request) if callable(answer) else answer
        body, status, headers = answer if isinstance(answer, Answer) else Answer(answer)
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        usual = {"Content-Type": "text/html; charset=utf-8", "Content-Length": len(body)}
        for name, value in (usual | (headers or {})).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass
