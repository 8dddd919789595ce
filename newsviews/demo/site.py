"""Any articles as a news site on loopback: pages, one RSS feed, and Atom feeds by outlet."""

import hashlib
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import Any

from jinja2 import Environment, PackageLoader

from crawler.reach import moment_of
from pipeline.records.article import Article
from pipeline.records.topic import slug

_TEMPLATES = Environment(loader=PackageLoader("newsviews.demo"), autoescape=True, trim_blocks=True)
_HTML, _XML = "text/html; charset=utf-8", "application/xml; charset=utf-8"


class Site(ThreadingHTTPServer):
    # A crawler opens many connections at once, and the default of 5 makes them wait a second.
    request_queue_size = 128

    def __init__(self, notice: str) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.feed_url = f"{self.url}/feed.xml"
        # The path of each request, in order.
        self.requests: list[str] = []
        self._notice = notice
        self._stories: dict[str, Article] = {}

    @property
    def feed_urls(self) -> list[str]:
        return sorted({self.url + _feed_path(article) for article in self._stories.values()})

    def add(self, articles: Iterable[Article]) -> None:
        """Publishes more articles."""
        numbered = enumerate(articles, start=len(self._stories) + 1)
        self._stories = self._stories | {
            f"/news/{slug(article.title) or 'story'}-{number}": article
            for number, article in numbered
        }

    def page(self, path: str) -> tuple[str, str] | None:
        """The content type and text at a path."""
        if path in self._stories:
            return _HTML, self._render("story.html", article=self._stories[path])
        stories = list(self._stories.items())
        if path == "/":
            return _HTML, self._render("front.html", stories=stories)
        if path == "/feed.xml":
            return _XML, self._render("rss.xml", stories=stories)
        if of_outlet := [story for story in stories if _feed_path(story[1]) == path]:
            return _XML, self._render("atom.xml", stories=of_outlet)
        return None

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A crawler that is stopped drops its connections, which is no fault here."""
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)

    def _render(self, template: str, **values: object) -> str:
        page = _TEMPLATES.get_template(template)
        return page.render(root=self.url, notice=self._notice, moment=moment_of, **values)


class _Handler(BaseHTTPRequestHandler):
    server: Site
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        self.server.requests.append(self.path)
        page = self.server.page(self.path.partition("?")[0])
        if page is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        content_type, body = page[0], page[1].encode()
        tag = f'"{hashlib.sha256(body).hexdigest()[:16]}"'
        unchanged = self.headers["If-None-Match"] == tag
        self.send_response(HTTPStatus.NOT_MODIFIED if unchanged else HTTPStatus.OK)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", tag)
        self.end_headers()
        if not unchanged:
            self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """Requests are kept in `Site.requests`, not printed."""


@contextmanager
def serve_site(articles: Iterable[Article], notice: str = "") -> Iterator[Site]:
    with Site(notice) as site:
        site.add(articles)
        Thread(target=site.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True).start()
        try:
            yield site
        finally:
            site.shutdown()


def _feed_path(article: Article) -> str:
    return f"/feeds/{slug(article.source or '') or 'other'}.xml"
